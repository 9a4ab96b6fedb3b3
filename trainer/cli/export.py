"""`akq export`: every saved decision, for a spreadsheet or a program."""

from __future__ import annotations

import csv
import io
import sys

import msgspec

from solver.words import trimmed
from trainer.records.answer import AnyAnswer, HandRecord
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


def _row(record: AnyAnswer, ending: HandRecord | None) -> dict[str, object]:
    """What a question lacks, its EV above all, is left empty."""
    verdict, drill, ending = record.verdict, record.drill, None if record.retry_of else ending
    return dict.fromkeys(COLUMNS) | {
        "id": record.id,
        "time": f"{record.answered_at:%Y-%m-%d %H:%M:%S}",
        "drill": drill.id,
        "deck": drill.deck,
        "title": drill.title,
        "villain": drill.opponent.true_name or None,
        "hand_number": record.hand_number,
        **record.question.columns(record.any_verdict, record.answer),
        "ev_lost": verdict.ev_lost,
        "pots_lost": verdict.pots_lost,
        "grade": verdict.grade,
        "concept": verdict.concept,
        "first_attempt": record.retry_of is None,
        "weight": record.weight,
        "villain_hand": ending and ending.villain_hand,
        "won": ending and ending.won,
        "why": verdict.why,
        "kind": record.question.kind,
    }


def _cell(value: object) -> object:
    if isinstance(value, float):
        return trimmed(value, 8)
    if isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS):
        return f"'{value}"
    return value
