"""Reading hand histories into the store."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from solver.errors import InputError, printable
from solver.progress import Progress, Report, quiet
from solver.table.table import BettingError
from trainer.features.hands.archives import UnreadableError
from trainer.features.hands.files import Text
from trainer.features.hands.question import Question
from trainer.features.hands.records import MOST_HANDS, HandHistory
from trainer.features.hands.sites.notation import HandError, does_not_add_up
from trainer.features.hands.sites.readers import SITES, find_hands
from trainer.features.hands.store import HandStore
from trainer.records.wording import count

_AT_ONCE = 1000
_MOST_NAMED = 10
_NO_HANDS = f"it holds no hand history in the layout of {SITES}"
_A_SUMMARY = "it is the summary of a tournament, and holds no hands"
_SUMMARY_TITLE = re.compile(r"Tournament (?:summary|#\d)", re.IGNORECASE)
_LINES_OF_TITLE = 3


class Skipped(NamedTuple):
    """A hand that could not be read, or a file that could not."""

    id: str | None
    reason: str
    file: str
    line: int | None = None  # where the hand starts; None for a whole file

    @property
    def text(self) -> str:
        hand = f", hand #{self.id}" if self.id else ""
        return f"{self.file}{f', line {self.line:,}' if self.line else ''}{hand}: {self.reason}"


@dataclass
class Reading:
    keys: dict[str, None] = field(default_factory=dict)  # of the hands, once each and in order
    added: int = 0
    skipped: list[Skipped] = field(default_factory=list)
    question: Question = field(default_factory=Question)  # of who the player is

    @property
    def text(self) -> str:
        known = len(self.keys) - self.added
        told = f"Read {count(len(self.keys), 'hand')}"
        if known:
            told += f": {self.added:,} new, {known:,} already saved"
        files = sum(each.line is None for each in self.skipped)
        for number, noun in ((len(self.skipped) - files, "hand"), (files, "file")):
            told += f". Skipped {count(number, noun)}" * bool(number)
        return f"{told}."


def hands_in(text: Text, question: Question | None = None) -> Iterator[HandHistory | Skipped]:
    name, is_empty, failure = printable(text.name), True, ""
    question = question or Question()
    start: list[str] = []

    def lines() -> Iterator[str]:
        nonlocal failure
        try:
            for line in islice(text.lines, _LINES_OF_TITLE):
                start.append(line)
                yield line
            yield from text.lines
        except UnreadableError as error:  # The hands up to there still count.
            failure = printable(str(error))

    for found in find_hands(lines()):
        is_empty = False
        try:
            yield question.settle(found.read(), name)
        except HandError as error:
            yield Skipped(found.id, printable(str(error)), name, found.line)
        except BettingError as error:
            yield Skipped(found.id, str(does_not_add_up(error.cause)), name, found.line)
    if failure or is_empty:
        is_summary = any(map(_SUMMARY_TITLE.search, start))
        yield Skipped(None, failure or (_A_SUMMARY if is_summary else _NO_HANDS), name)


def read_into(
    store: HandStore, texts: Iterable[Text], report: Report = quiet, players: Sequence[str] = ()
) -> Reading:
    """Read hands and save them as they come. `players` are the player's names at the tables.

    Raises InputError if the texts hold no hand at all, not even one that had to be skipped.
    """
    reading, seen = Reading(question=Question(players)), 0
    found = (each for text in texts for each in hands_in(text, reading.question))
    while some := list(islice(found, _AT_ONCE)):
        if (seen := seen + len(some)) > MOST_HANDS:
            raise InputError(
                f"at most {MOST_HANDS:,} hands are read at once. Those are saved; "
                "read the rest separately"
            )
        reading.skipped += [each for each in some if isinstance(each, Skipped)]
        if hands := [each for each in some if isinstance(each, HandHistory)]:
            reading.keys |= dict.fromkeys(hand.key for hand in hands)
            reading.added += store.add(hands)
        if len(some) == _AT_ONCE:
            report(Progress("Reading", detail=count(seen, "hand")))
    if not reading.keys and not any(each.line for each in reading.skipped):
        if len(reading.skipped) == 1:
            raise InputError(reading.skipped[0].reason, file=reading.skipped[0].file)
        raise InputError(_nothing_read(reading.skipped))
    reading.question.drop_answered(store)
    return reading


def _nothing_read(skipped: list[Skipped]) -> str:
    """Say that no hand was read, naming any files that failed, since those may hold the hands."""
    failed = [each.text for each in skipped if each.reason != _NO_HANDS]
    if not failed:
        return f"no file there holds a hand history in the layout of {SITES}"
    more = [f"and {len(failed) - _MOST_NAMED:,} more"] * (len(failed) > _MOST_NAMED)
    return "\n".join(["no hand could be read there:", *failed[:_MOST_NAMED], *more])
