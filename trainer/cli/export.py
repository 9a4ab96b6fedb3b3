"""`akq export`: every saved decision, for a spreadsheet or a program."""

from __future__ import annotations

import csv
import io
import sys

import msgspec

from solver.game.betting import SEAT_NAMES
from solver.words import trimmed
from trainer.quiz.kinds import pose
from trainer.records.answer import Saved
from trainer.records.decision import HandRecord, Record
from trainer.records.quiz import QuizRecord
from trainer.store.schema import FORMAT_VERSION
from trainer.store.store import Store

COLUMNS = (
    *("id", "time", "drill", "deck", "title", "villain", "hand_number", "seat", "hand", "line"),
    *("pot", "to_call", "action", "ev", "best", "best_ev", "ev_lost", "pots_lost", "grade"),
    *("concept", "first_attempt", "weight", "villain_hand", "won", "why", "kind", "question"),
)
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")  # noqa: RUF001


def print_export(store: Store, as_json: bool) -> None:
    sys.stdout.flush()
    output = sys.stdout.buffer
    if as_json:
        output.write(b"[")
        for number, (record, ending) in enumerate(store.records()):
            whole = _row(record, ending) | {"record": record, "ending": ending}
            whole |= {"format": FORMAT_VERSION} | ({} if number else {"drills": store.extras()})
            output.write((b",\n" if number else b"") + msgspec.json.encode(whole))
        output.write(b"]\n")
        return
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    writer.writerows(map(_cell, _row(*saved).values()) for saved in store.records())
    # Without the mark, spreadsheets misread accents; with it, some programs misread the header.
    output.write(text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig"))


def _row(record: Saved, ending: HandRecord | None) -> dict[str, object]:
    return _hand_row(record, ending) if isinstance(record, Record) else _quiz_row(record)


def _quiz_row(record: QuizRecord) -> dict[str, object]:
    """What a question lacks, its EV above all, is left empty."""
    problem, verdict, drill = pose(record.question), record.verdict, record.drill
    return dict.fromkeys(COLUMNS) | {
        "id": record.id,
        "time": f"{record.answered_at:%Y-%m-%d %H:%M:%S}",
        "drill": drill.id,
        "deck": drill.deck,
        "title": drill.title,
        "hand_number": record.hand_number,
        **problem.stakes._asdict(),
        "action": verdict.given,
        "ev": verdict.figures.get("ev"),
        "best": verdict.best,
        "best_ev": verdict.figures.get("best_ev"),
        "ev_lost": verdict.ev_lost,
        "pots_lost": verdict.pots_lost,
        "grade": verdict.grade,
        "concept": verdict.concept,
        "first_attempt": record.retry_of is None,
        "weight": record.weight,
        "why": verdict.why,
        "kind": record.question.__struct_config__.tag,
        "question": problem.brief,
    }


def _hand_row(record: Record, ending: HandRecord | None) -> dict[str, object]:
    asked, verdict, drill = record.question, record.verdict, record.drill
    ending = None if record.retry_of else ending
    values = (
        *(record.id, f"{record.answered_at:%Y-%m-%d %H:%M:%S}", drill.id, drill.deck, drill.title),
        *(drill.opponent.true_name, record.hand_number, SEAT_NAMES[asked.seat], asked.hand),
        *(asked.line, asked.pot, asked.to_call, record.answer, verdict.chosen.ev),
        *(verdict.best.action.label, verdict.best.ev, verdict.ev_lost, verdict.pots_lost),
        *(verdict.grade, verdict.concept, record.retry_of is None, record.weight),
        *(ending and ending.villain_hand, ending and ending.won, verdict.why),
        *(asked.__struct_config__.tag, None),
    )
    return dict(zip(COLUMNS, values, strict=True))


def _cell(value: object) -> object:
    if isinstance(value, float):
        return trimmed(value, 8)
    if isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS):
        return f"'{value}"
    return value
