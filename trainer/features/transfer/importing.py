"""Reading a JSON export back, trusting nothing in it."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache, lru_cache, partial
from typing import Any, BinaryIO, Generic, TypeVar, cast

import msgspec

from solver.errors import InputError
from solver.game.betting import SEATS, State
from solver.game.lines import read_line
from solver.holdem.cards import CARDS, cards_of
from solver.holdem.ranges import read_range, without
from trainer.decks.deck import deck_of
from trainer.decks.quizzes import quizzes
from trainer.features.builds.records import Build
from trainer.features.builds.strategy_text import read_groups
from trainer.features.hands.exported import read_hand_entry
from trainer.features.hands.real_hand import MOST_HANDS
from trainer.features.quizzes.records import AllIn, Defence, Sum
from trainer.features.transfer.json_entries import NotAListError, entries
from trainer.records.answer import (
    Answer,
    AnyAnswer,
    BuildAnswer,
    DecisionAnswer,
    DrillExtras,
    DrillRecord,
    HandRecord,
    Question,
)
from trainer.records.decision import Decision
from trainer.store.merging import Batch
from trainer.store.schema import FORMAT_VERSION

Record = TypeVar("Record")

MOST_ANSWERS, MOST_BYTES = 500_000, 5_000_000_000
_LARGEST_NUMBER = 1e18  # SQLite's whole numbers end just above it.
_YEARS = range(1900, 9000)  # Any clock's, with room for a review to fall due.
_MINUTES_A_DAY = 24 * 60
_DECKS_HELD, _LINES_HELD = 64, 512
_ANY_DRILL = dict.fromkeys(("id", "started_at", "opponent", "seat", "planned_hands", "seed"))


class _Row(msgspec.Struct, Generic[Record]):
    record: Record
    ending: HandRecord | None
    drills: tuple[DrillExtras, ...] = ()


class _Record(msgspec.Struct):
    question: msgspec.Raw


class _Outline(msgspec.Struct):
    """What says how to read the rest."""

    format: int
    record: _Record | None
    real_hand: msgspec.Raw = msgspec.Raw()


_QUESTIONS = msgspec.json.Decoder(Question)


def read_export(file: BinaryIO, source: str, batch: Batch, is_saved: Callable[[str], bool]) -> int:
    """Into `batch`. Returns how many answers there were. `is_saved` knows older first attempts."""
    with suppress(OSError):  # A pipe has no size, and is held to the number of answers.
        if os.fstat(file.fileno()).st_size > MOST_BYTES:
            raise InputError(f"is over {MOST_BYTES / 1e9:g} GB, too large to import", file=source)
    retries: list[tuple[int, str]] = []
    number = 1
    try:
        for entry in entries(file):
            if first := _add_entry(entry, batch):
                retries.append((number, first))
            if number - batch.real_hands > MOST_ANSWERS:
                raise InputError(f"an import holds at most {MOST_ANSWERS:,} answers")
            if batch.real_hands > MOST_HANDS:
                raise InputError(f"an import holds at most {MOST_HANDS:,} of your own hands")
            number += 1
        count = number - 1 - batch.real_hands
        for index, first in retries:
            if not (batch.has_first_attempt(first) or is_saved(first)):
                number = index
                raise InputError("it is a retry of a first attempt that is not in the export")
    except NotAListError as error:
        cause = f"is not the JSON that `akq export --format json` prints: {error}"
        place_told = f", at entry {number}" if number > 1 else ""
        raise InputError(cause + place_told, file=source) from None
    except (ValueError, ArithmeticError, RecursionError) as error:
        cause = f"{error}; nothing was imported"
        raise InputError(cause, file=source, key=f"entry {number}") from None
    return count


@cache
def _decoder(question: Any) -> msgspec.json.Decoder[_Row[AnyAnswer]]:
    return msgspec.json.Decoder(_Row[Answer[question, question.verdict_type]])


def _add_entry(entry: str, batch: Batch) -> str | None:
    """Returns the id of the first attempt, if it is a retry."""
    outline = msgspec.json.decode(entry, type=_Outline)
    if outline.format > FORMAT_VERSION:
        raise InputError("it comes from a newer akq, so upgrade to import it")
    if outline.record is None:
        batch.add_real_hand(read_hand_entry(outline.real_hand))
        return None
    row = _decoder(type(_QUESTIONS.decode(outline.record.question))).decode(entry)
    record = row.record
    _check_answer(record, row.ending)
    batch.add(record, row.ending)
    for extras in row.drills:
        deck = _check_drill(extras.drill)
        for hand in extras.quiet_hands:
            _check_ending(hand, deck)
        batch.add_drill(extras)
    return record.retry_of


def _check_numbers(*parts: msgspec.Struct) -> None:
    for part in parts:
        for name in _number_fields(type(part)):
            if abs(getattr(part, name) or 0) >= _LARGEST_NUMBER:
                raise InputError(f"its {name} is too large")


@cache
def _number_fields(kind: Any) -> list[str]:
    numbers = {int, float, int | None, float | None}
    return [field.name for field in msgspec.structs.fields(kind) if field.type in numbers]


def _check_answer(record: AnyAnswer, ending: HandRecord | None) -> None:
    asked, deck = record.question, _check_drill(record.drill)
    _check_numbers(record, asked, record.verdict)
    _check_time(record.answered_at)
    if abs(record.utc_offset or 0) >= _MINUTES_A_DAY:
        raise InputError("its offset from UTC is a day or more")
    if deck and isinstance(asked, Build):
        _check_build(cast("BuildAnswer", record), deck)
    elif deck and isinstance(asked, Decision):
        _check_decision(cast("DecisionAnswer", record), deck)
    elif not deck and isinstance(asked, Sum | AllIn | Defence):
        _check_quiz(asked)
    else:
        raise InputError("its question is not of its drill's kind")
    if record.weight <= 0 or not 0 <= (record.verdict.pots_lost or 0) < _LARGEST_NUMBER:
        raise InputError("its pot, weight or EV lost is out of range")
    if ending:
        _check_ending(ending, deck)


@lru_cache(_DECKS_HELD)
def _check_drill(drill: DrillRecord) -> _Deck | None:
    """Returns its deck, which the drills of one game share. A quiz has none."""
    _check_numbers(drill)
    _check_time(drill.started_at)
    if drill.kind == "deck":
        return _read_deck(msgspec.structs.replace(drill, **_ANY_DRILL))
    if drill.deck not in quizzes():
        raise InputError(f"there is no quiz called {drill.deck!r}")
    return None


def _check_time(time: datetime) -> None:
    if time.tzinfo != UTC:
        raise InputError("its times must be in UTC")
    if time.year not in _YEARS:
        raise InputError(f"the year {time.year} is out of range")


def _check_quiz(asked: Sum | AllIn | Defence) -> None:
    if isinstance(asked, AllIn):
        steps = [asked.to_call, asked.pot - asked.to_call]
    else:
        _check_numbers(asked.wager)
        pot, bet, raise_to = msgspec.structs.astuple(asked.wager)
        steps = [pot, bet, *([] if raise_to is None else [raise_to - bet])]
    if min(steps) <= 0:
        raise InputError("its pot or bet is out of range")
    if isinstance(asked, AllIn):
        _check_cards(tuple(cards_of(asked.hand)), 2, asked.against)
    elif isinstance(asked, Defence):
        _check_cards(asked.board, 3 if asked.board else 0, asked.range)


def _check_cards(cards: tuple[str, ...], count: int, range_text: str) -> None:
    if not len(cards) == len({*cards} & {*CARDS}) == count:
        raise InputError(f"{' '.join(cards)!r} is not {count} different cards")
    if not without(_read_range(range_text).weights, cards):
        raise InputError("its range is empty")


def _check_decision(record: DecisionAnswer, deck: _Deck) -> None:
    asked, verdict = record.question, record.verdict
    _check_hand(asked.seat, asked.hand, deck)
    _check_choice(asked, deck)
    deck.state_after(f"{asked.line} {record.answer}")
    if not {verdict.chosen_index, verdict.best_index} <= {*range(len(verdict.options))}:
        raise InputError("its verdict names an action that it does not list")
    if min(verdict.starting_pot, asked.pot) <= 0 or asked.to_call < 0:
        raise InputError("its pot, weight or EV lost is out of range")


def _check_build(record: BuildAnswer, deck: _Deck) -> None:
    asked, verdict = record.question, record.verdict
    _check_choice(asked, deck)
    read_groups(deck.deal, deck.state_after(asked.line), record.answer)
    if min(verdict.starting_pot, asked.pot) <= 0 or min(verdict.leak, asked.allowed) < 0:
        raise InputError("its pot or leak is out of range")


def _check_choice(asked: Decision | Build, deck: _Deck) -> None:
    state = deck.state_after(asked.line)
    if not state.is_choice or state.seat != asked.seat:
        raise InputError("its seat has no choice after its line")


def _check_ending(ending: HandRecord, deck: _Deck | None) -> None:
    if not deck:
        raise InputError("a quiz has no hands")
    _check_numbers(ending)
    _check_hand(ending.seat, ending.hand, deck)
    _check_hand(1 - ending.seat, ending.villain_hand, deck)
    deck.state_after(ending.line)
    if ending.weight <= 0 or not 0 <= ending.scripted <= len(ending.line.split()):
        raise InputError("its hand's weight or script is out of range")


def _check_hand(seat: int, hand: str, deck: _Deck) -> None:
    if seat not in SEATS or hand not in deck.hands[seat]:
        raise InputError(f"{hand!r} is not a hand of its seat")


class _Deck:
    """What the checks need of a saved deck. Entries repeat their lines, so it remembers them."""

    def __init__(self, drill: DrillRecord) -> None:
        msgspec.json.decode(drill.game, type=dict)
        game = deck_of(drill).game
        self.deal = game.deal
        self.hands = [frozenset(dict(game.deal.weights[seat])) for seat in SEATS]
        self.state_after = lru_cache(_LINES_HELD)(partial(read_line, State(game.rules)))


_read_deck = lru_cache(_DECKS_HELD)(_Deck)
_read_range = lru_cache(_DECKS_HELD)(read_range)
