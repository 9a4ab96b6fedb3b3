"""Totals across drills and decks. They are in pots, because decks differ in their chips."""

from __future__ import annotations

import re
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from trainer.records.grades import GRADES, Grade

PUZZLES = "puzzles"  # The deck that every puzzle is saved under, whatever its game.
HOLDEM = "holdem"  # the deck of every hand that is dealt from all the shipped flops
# The deck of every hand that is dealt from the blinds, and the mode of its part before the flop.
TABLE = "table"
OPPONENTS = "opponents"  # The deck that the games of matches and runs are saved under.
FIRST_PASS = "real-hand-quick"  # the deck of a real hand whose flop gets only the quick solve
REAL = "real"  # the mode of a drill that holds the grades of a hand that was really played
# The modes of a match on the ladder: played by itself, and as the end of the day's practice.
MATCH, DAILY_MATCH = MATCH_MODES = "match", "today"
RUN = "run"  # The mode of the endless run of made-up villains.
TEST_ENDING = ": a drawn test"  # It ends the title of a game that the course drew for a test.
_DRAW = re.compile(rf"(: [\d.e+-]+% of [\d.e+-]+|{TEST_ENDING})$")  # See also `Deck.variants`.


class Tally(NamedTuple):
    """Counts of hands and decisions, and the EV lost in them.

    Rates are weighted, to undo the bias of a focused drill. A quiz question counts as a decision,
    and also as a hand if it has an EV to lose.
    """

    hands: int = 0
    correct: int = 0
    inaccuracy: int = 0
    mistake: int = 0
    blunder: int = 0
    pots_lost: float = 0.0
    weighted_hands: float = 0.0
    weighted_decisions: float = 0.0
    weighted_correct: float = 0.0
    weighted_lost: float = 0.0

    def with_hand(self, weight: float) -> Tally:
        return add([self, Tally(hands=1, weighted_hands=weight)])

    def with_decision(self, grade: Grade, pots_lost: float, weight: float) -> Tally:
        if grade not in GRADES:
            return self
        a, b, c, d = (int(grade == each) for each in GRADES)
        return add(
            [self, Tally(0, a, b, c, d, pots_lost, 0, weight, weight * a, weight * pots_lost)]
        )

    @property
    def grades(self) -> dict[Grade, int]:
        return {grade: getattr(self, grade) for grade in GRADES}

    @property
    def decisions(self) -> int:
        return sum(self.grades.values())

    @property
    def pots_per_100(self) -> float | None:
        return 100 * self.weighted_lost / self.weighted_hands if self.hands else None

    def per_100(self, pots: float) -> float:
        """Turn a weighted sum of pots into per cent of the pot a hand."""
        return 100 * pots / (self.weighted_hands or 1)

    @property
    def accuracy(self) -> float | None:
        return self.weighted_correct / self.weighted_decisions if self.decisions else None


class DrillTally(NamedTuple):
    id: str
    started_at: str
    deck: str
    title: str
    game_hash: str
    villain: str
    passed: bool
    kind: str  # as in `DrillRecord`
    tally: Tally
    part_of: str | None = None

    @property
    def deck_title(self) -> str:
        return undrawn(self.title)


class MatchTally(NamedTuple):
    """A match on the ladder that was played to its end. Its sums are in pots."""

    id: str  # of its first drill record
    is_holdem: bool
    villain: str  # "mystery", whichever it turned out to be
    mode: str
    hands: int  # The hands that count toward the score.
    on_offer: float  # what the best play would have gained on equilibrium play
    lost: float
    ended_at: datetime
    utc_offset: int | None

    @property
    def taken(self) -> float:
        """The profit that the player took. It is negative if they did worse than equilibrium."""
        return self.on_offer - self.lost


class Cost(NamedTuple):
    name: str
    times: int
    pots_lost: float  # weighted, as for `Tally`


class Habit(NamedTuple):
    name: str
    times: int
    pots_lost: float  # weighted, as for `Tally`
    villain: str  # empty in a quiz

    @property
    def text(self) -> str:
        return f"{self.name} against {self.villain}" if self.villain else self.name


class Score(NamedTuple):
    name: str
    times: int
    correct: int


def add(tallies: Iterable[Tally]) -> Tally:
    return Tally._make(map(sum, zip(Tally(), *tallies, strict=True)))


def total(drills: Iterable[DrillTally]) -> Tally:
    return add(drill.tally for drill in drills)


def undrawn(title: str) -> str:
    """Return the title without the pot and bet that the deck drew."""
    return _DRAW.sub("", title)


def deck_key(deck: str, title: str, game_hash: str) -> tuple[str, ...]:
    """Return a key that is the same for drills that count as one deck.

    That is usually the game's hash, since a file can change and two files can share a name. But all
    the draws of one deck count together, as do all puzzles, all the shipped flops, all hands
    from the blinds and all the games against opponents.
    """
    if deck in (PUZZLES, HOLDEM, TABLE, OPPONENTS):
        return (deck,)
    return (game_hash,) if undrawn(title) == title else (deck, undrawn(title))


def by_deck(drills: Iterable[DrillTally]) -> list[list[DrillTally]]:
    decks: dict[tuple[str, ...], list[DrillTally]] = {}
    for drill in drills:
        decks.setdefault(deck_key(drill.deck, drill.title, drill.game_hash), []).append(drill)
    return list(decks.values())


def whole_drills(parts: Iterable[DrillTally]) -> list[DrillTally]:
    """Join the parts of each mixed drill into one tally, named after the first part."""
    drills: dict[str, list[DrillTally]] = {}
    for part in parts:
        drills.setdefault(part.part_of or part.id, []).append(part)
    return [_joined(each) if len(each) > 1 else each[0] for each in drills.values()]


def _joined(parts: list[DrillTally]) -> DrillTally:
    villains = dict.fromkeys(part.villain for part in parts if part.villain)
    is_passed = any(part.passed for part in parts)
    whole = parts[0]._replace(villain=", ".join(villains), passed=is_passed, tally=total(parts))
    is_today = whole.deck == PUZZLES != parts[-1].deck  # Only Today follows puzzles with hands.
    return whole._replace(title="Today") if is_today else whole
