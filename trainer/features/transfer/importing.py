"""Reading a JSON export back, trusting nothing in it."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache, lru_cache
from typing import Any, BinaryIO, Generic, Protocol, TypeVar

import msgspec

from solver.errors import InputError
from trainer.decks.preflop import PreflopDeck, preflop_deck_of
from trainer.decks.topic import quizzes
from trainer.drill.kind import LARGEST_NUMBER, SavedDeck, check_numbers, kind_tagged
from trainer.features.hands.records import MOST_HANDS
from trainer.features.transfer.json_entries import NotAListError, entries
from trainer.records.answer import (
    Answer,
    AnyAnswer,
    DrillExtras,
    DrillRecord,
    HandRecord,
)
from trainer.records.question import question_decoder
from trainer.store.schema import FORMAT_VERSION

Record = TypeVar("Record")

MOST_ANSWERS, MOST_BYTES = 500_000, 5_000_000_000
_YEARS = range(1900, 9000)  # These cover any wrong clock, and leave room for a review to fall due.
_MINUTES_A_DAY = 24 * 60
_DECKS_HELD = 64
_ANY_DRILL = dict.fromkeys(("id", "started_at", "opponent", "seat", "planned_hands", "seed"))


class _Row(msgspec.Struct, Generic[Record]):
    record: Record
    ending: HandRecord | None
    drills: tuple[DrillExtras, ...] = ()


class _Record(msgspec.Struct):
    question: msgspec.Raw


class _Outline(msgspec.Struct):
    """The fields of an entry that say how to read the rest of it."""

    format: int
    record: _Record | None
    real_hand: msgspec.Raw = msgspec.Raw()


class Receiver(Protocol):
    """Takes an export's answers and drills as they are checked."""

    def add(self, record: AnyAnswer, ending: HandRecord | None) -> None: ...
    def add_drill(self, extras: DrillExtras) -> None: ...
    def has_first_attempt(self, answer_id: str) -> bool: ...


def read_export(
    file: BinaryIO,
    source: str,
    batch: Receiver,
    add_hand: Callable[[msgspec.Raw], object] = lambda _: None,
    is_saved: Callable[[str], bool] = lambda _: False,
) -> tuple[int, int]:
    """Check an export and add it to `batch`. Returns how many answers and own hands it has.

    `add_hand` takes each own hand. `is_saved` says whether the store has a first attempt's id.
    """
    with suppress(OSError):  # A pipe has no size, so only its entries are counted.
        if os.fstat(file.fileno()).st_size > MOST_BYTES:
            raise InputError(f"is over {MOST_BYTES / 1e9:g} GB, too large to import", file=source)
    retries: list[tuple[int, str]] = []
    number, answers, hands = 1, 0, 0
    try:
        for entry in entries(file):
            outline = msgspec.json.decode(entry, type=_Outline)
            if outline.format > FORMAT_VERSION:
                raise InputError("it comes from a newer akq, so upgrade to read it")
            if outline.record is None:
                add_hand(outline.real_hand)
                hands += 1
            else:
                if first := _add_answer(entry, outline.record, batch):
                    retries.append((number, first))
                answers += 1
            if answers > MOST_ANSWERS:
                raise InputError(f"an import holds at most {MOST_ANSWERS:,} answers")
            if hands > MOST_HANDS:
                raise InputError(f"an import holds at most {MOST_HANDS:,} of your own hands")
            number += 1
        for index, first in retries:
            if not (batch.has_first_attempt(first) or is_saved(first)):
                number = index
                raise InputError("it is a retry of a first attempt that is not in the export")
    except NotAListError as error:
        cause = f"is not the JSON that `akq export --format json` prints: {error}"
        raise InputError(cause, file=source) from None
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise InputError(str(error), file=source, key=f"entry {number}") from None
    return answers, hands


@cache
def _decoder(question: Any) -> msgspec.json.Decoder[_Row[AnyAnswer]]:
    return msgspec.json.Decoder(_Row[Answer[question, question.verdict_type]])


def _add_answer(entry: bytes, outline: _Record, batch: Receiver) -> str | None:
    """Check and add an answer. If it is a retry, return the id of its first attempt."""
    row = _decoder(type(question_decoder().decode(outline.question))).decode(entry)
    record = row.record
    _check_answer(record, row.ending)
    batch.add(record, row.ending)
    for extras in row.drills:
        deck = _check_drill(extras.drill)
        for hand in extras.quiet_hands:
            _check_ending(hand, deck)
        batch.add_drill(extras)
    return record.retry_of


def _check_answer(record: AnyAnswer, ending: HandRecord | None) -> None:
    asked, deck = record.question, _check_drill(record.drill)
    check_numbers(record, asked, record.verdict)
    _check_time(record.answered_at)
    if abs(record.utc_offset or 0) >= _MINUTES_A_DAY:
        raise InputError("its offset from UTC is a day or more")
    kind = kind_tagged(asked.kind)
    if kind.asked_in != record.drill.kind:
        raise InputError("its question is not of its drill's kind")
    kind.check(record, deck)
    if record.weight <= 0 or not 0 <= (record.verdict.pots_lost or 0) < LARGEST_NUMBER:
        raise InputError("its pot, weight or EV lost is out of range")
    if ending:
        _check_ending(ending, deck)


@lru_cache(_DECKS_HELD)
def _check_drill(drill: DrillRecord) -> SavedDeck | PreflopDeck | None:
    """Check a drill and return its deck, or None for a quiz. Drills of one game share a deck."""
    check_numbers(drill)
    _check_time(drill.started_at)
    if drill.kind == "deck":
        return _read_deck(msgspec.structs.replace(drill, **_ANY_DRILL))
    if drill.kind == "preflop":
        return preflop_deck_of(drill)
    if drill.deck not in quizzes():
        raise InputError(f"there is no quiz called {drill.deck!r}")
    return None


def _check_time(time: datetime) -> None:
    if time.tzinfo != UTC:
        raise InputError("its times must be in UTC")
    if time.year not in _YEARS:
        raise InputError(f"the year {time.year} is out of range")


def _check_ending(ending: HandRecord, deck: SavedDeck | PreflopDeck | None) -> None:
    if deck is None:
        raise InputError("a quiz has no hands")
    check_numbers(ending)
    if isinstance(deck, SavedDeck):
        deck.check_hand(ending.seat, ending.hand)
        deck.check_hand(1 - ending.seat, ending.villain_hand)
        deck.state_after(ending.line)
    else:
        deck.check_hands(ending)
    if ending.weight <= 0 or not 0 <= ending.scripted <= len(ending.line.split()):
        raise InputError("its hand's weight or script is out of range")


_read_deck = lru_cache(_DECKS_HELD)(SavedDeck)
