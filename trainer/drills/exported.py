"""Reading a JSON export back, trusting nothing in it."""

from __future__ import annotations

from datetime import UTC, datetime
from functools import cache
from typing import Any, cast

import msgspec

from solver.errors import InputError, printable
from solver.game.betting import SEATS, State
from solver.game.lines import read_line
from trainer.analysis.strategy_text import read_groups
from trainer.decks.deck import Deck, deck_of
from trainer.decks.file import text_of
from trainer.records.answer import (
    AnyAnswer,
    BuildAnswer,
    DecisionAnswer,
    DrillExtras,
    HandRecord,
    answer_from,
)
from trainer.records.build import Build
from trainer.records.decision import Decision
from trainer.store.schema import FORMAT_VERSION


class _Row(msgspec.Struct):
    record: dict[str, Any]
    ending: HandRecord | None
    format: int
    drills: tuple[DrillExtras, ...] = ()


def read_export(
    content: bytes, source: str
) -> tuple[list[tuple[AnyAnswer, HandRecord | None]], list[DrillExtras]]:
    """What `Store.merge` takes."""
    try:
        rows = msgspec.json.decode(text_of(content), type=list[msgspec.Raw])
    except (ValueError, RecursionError) as error:
        cause = f"is not the JSON that `akq export --format json` prints: {error}"
        raise InputError(cause, file=source) from None
    answers, drills, deck = [], list[DrillExtras](), cache(deck_of)
    for number, raw in enumerate(rows, 1):
        try:
            row = _read_row(raw)
            record = answer_from(row.record)
            if isinstance(record.question, Decision | Build) != (record.drill.kind == "deck"):
                raise InputError("its question is not of its drill's kind")
            _check_time(record.answered_at, record.drill.started_at)
            if isinstance(record.question, Build):
                _check_build(cast("BuildAnswer", record), row.ending, deck(record.drill))
            elif isinstance(record.question, Decision):
                _check_decision(cast("DecisionAnswer", record), row.ending, deck(record.drill))
            for extras in row.drills:
                _check_time(extras.drill.started_at)
                for hand in extras.quiet_hands:
                    _check_ending(hand, deck(extras.drill))
        except (ValueError, ArithmeticError, RecursionError) as error:
            cause = f"{error}; nothing was imported"
            raise InputError(cause, file=source, key=f"entry {number}") from None
        answers.append((record, row.ending))
        drills += row.drills
    return answers, drills


def _read_row(raw: msgspec.Raw) -> _Row:
    row = _cleaned(msgspec.json.decode(raw))
    if isinstance(row, dict) and row.get("format", FORMAT_VERSION) not in range(FORMAT_VERSION + 1):
        raise InputError("it comes from a newer akq, so upgrade to import it")
    return msgspec.convert(row, _Row)


def _cleaned(value: Any) -> Any:
    if isinstance(value, dict):
        return {printable(key): _cleaned(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_cleaned(each) for each in value]
    return printable(value) if isinstance(value, str) else value


def _check_time(*times: datetime) -> None:
    if any(time.tzinfo != UTC for time in times):
        raise InputError("its times must be in UTC")


def _check_decision(record: DecisionAnswer, ending: HandRecord | None, deck: Deck) -> None:
    asked, verdict = record.question, record.verdict
    _check_hand(asked.seat, asked.hand, f"{asked.line} {record.answer}", deck)
    if not {verdict.chosen_index, verdict.best_index} <= {*range(len(verdict.options))}:
        raise InputError("its verdict names an action that it does not list")
    if min(verdict.starting_pot, record.weight) <= 0 or verdict.ev_lost < 0:
        raise InputError("its pot, weight or EV lost is out of range")
    if ending:
        _check_ending(ending, deck)


def _check_build(record: BuildAnswer, ending: HandRecord | None, deck: Deck) -> None:
    asked, verdict = record.question, record.verdict
    state = read_line(State(deck.game.rules), asked.line)
    if not state.is_choice or state.seat != asked.seat:
        raise InputError("its seat has no choice after its line")
    read_groups(deck.game.deal, state, record.answer)
    if min(verdict.starting_pot, record.weight) <= 0 or min(verdict.leak, asked.allowed) < 0:
        raise InputError("its pot, weight or leak is out of range")
    if ending:
        _check_ending(ending, deck)


def _check_ending(ending: HandRecord, deck: Deck) -> None:
    _check_hand(ending.seat, ending.hand, ending.line, deck)
    _check_hand(1 - ending.seat, ending.villain_hand, "", deck)
    if ending.weight <= 0:
        raise InputError("its weight is out of range")


def _check_hand(seat: int, hand: str, line: str, deck: Deck) -> None:
    if seat not in SEATS or hand not in dict(deck.game.deal.weights[seat]):
        raise InputError(f"{hand!r} is not a hand of its seat")
    read_line(State(deck.game.rules), line)
