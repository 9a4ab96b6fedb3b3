"""Questions, answers and verdicts, as they were shown. These are saved as they stand, so a field
may be added, with a default, but never renamed or removed."""

from __future__ import annotations

from datetime import datetime
from typing import Literal, NamedTuple

import msgspec

from solver.game.betting import Action, Kind
from trainer.records.villain import VillainSpec

Grade = Literal["correct", "inaccuracy", "mistake", "blunder"]
# The most that each grade may lose, as a share of the starting pot.
GRADE_LIMITS: dict[Grade, float] = {"correct": 0.005, "inaccuracy": 0.02, "mistake": 0.08}
GRADES: tuple[Grade, ...] = (*GRADE_LIMITS, "blunder")
NOISE = 1e-6  # of the pot: EVs closer than this are equal
RESIDUE = 1e-3  # of the pot: how far apart the actions of a mix can be left on a large river


def grade_of(pots_lost: float) -> Grade:
    within = (grade for grade, most in GRADE_LIMITS.items() if pots_lost <= most + NOISE)
    return next(within, "blunder")


class Decision(msgspec.Struct, frozen=True, tag="decision", tag_field="kind"):
    """A question that is a node in a betting tree."""

    seat: int
    hand: str
    line: str  # with exact sizes
    pot: float
    to_call: float
    actions: tuple[str, ...]  # those offered
    roll: int | None = None  # 1 to 100, if the player mixes by it
    hand_class: str = ""  # its bucket in review and leaks


class Option(msgspec.Struct, frozen=True):
    kind: Kind
    chips: float
    percent: float
    all_in: bool
    ev: float
    frequency: float | None  # the equilibrium's with this hand; None if that never gets here
    in_equilibrium: bool  # whether any hand takes it

    @property
    def action(self) -> Action:
        return Action(self.kind, self.chips, self.percent, self.all_in)


Concept = Literal["value sizing", "bluffing", "bluff-catching", "raising"]
CONCEPTS: tuple[Concept, ...] = ("value sizing", "bluffing", "bluff-catching", "raising")


class Outcome(msgspec.Struct, frozen=True):
    event: str
    chance: float
    worth: float


class Working(msgspec.Struct, frozen=True):
    """One part of an explanation. Its outcomes, if any, add up to an action's EV."""

    heading: str
    text: str = ""
    outcomes: tuple[Outcome, ...] = ()


class Verdict(msgspec.Struct, frozen=True):
    grade: Grade
    ev_lost: float  # chips, never below 0
    starting_pot: float
    options: tuple[Option, ...]  # the menu, and the player's size if it is not on it
    chosen_index: int
    best_index: int
    curve: tuple[tuple[float, float], ...] = ()  # (size, EV), after a bet or raise
    is_exploit: bool = False  # whether the villain was other than the equilibrium
    concept: Concept = "value sizing"
    why: str = ""
    working: tuple[Working, ...] = ()

    @property
    def chosen(self) -> Option:
        return self.options[self.chosen_index]

    @property
    def best(self) -> Option:
        return self.options[self.best_index]

    @property
    def pots_lost(self) -> float:
        return self.ev_lost / self.starting_pot

    @property
    def signed_loss(self) -> float:
        """Below 0 where a typed size beat the menu."""
        return self.best.ev - self.chosen.ev

    @property
    def beat_menu(self) -> bool:
        return self.signed_loss < -NOISE * self.starting_pot

    @property
    def falls_short(self) -> bool:
        """Whether there is a better action to point to."""
        return bool(self.ev_lost) and not self.is_best(self.chosen)

    def is_best(self, option: Option) -> bool:
        """The best action, or one that is as good and in the equilibrium's mix."""
        within = NOISE if self.is_exploit else RESIDUE
        is_level = abs(self.best.ev - option.ev) <= within * self.starting_pot
        return option is self.best or (is_level and bool(option.frequency))

    def rolled(self, roll: int) -> Option | None:
        """The equilibrium's action for a roll of 1 to 100: the higher, the more aggressive."""
        reached = 0.0
        for option in self.options:
            reached += 100 * (option.frequency or 0)
            if roll - 0.5 <= reached:
                return option
        return None

    def grade_for(self, ev: float) -> Grade:
        return grade_of((self.best.ev - ev) / self.starting_pot)


class DrillRecord(msgspec.Struct, frozen=True):
    id: str
    started_at: datetime
    deck: str
    title: str
    game_hash: str
    game: str  # the deck without its prose, so that its hands outlive its file
    opponent: VillainSpec
    seat: str
    planned_hands: int
    seed: str
    guess: str | None = None  # at a mystery villain
    kind: Literal["deck", "quiz"] = "deck"  # A quiz has no seat, and its opponent no name.


class HandRecord(msgspec.Struct, frozen=True):
    """A deal that was played to its end."""

    number: int
    seat: int
    hand: str
    villain_hand: str
    line: str
    won: float  # pot collected less chips bet
    expected: float  # the seat's best-response value, less this hand's EV lost
    on_offer: float  # what the best play gains on equilibrium play, from the first decision
    weight: float = 1.0  # what it counts for in rates: not 1 where a focused drill dealt it


class Record(msgspec.Struct, frozen=True):
    id: str
    drill: DrillRecord
    hand_number: int
    answered_at: datetime
    question: Decision
    answer: str
    verdict: Verdict
    retry_of: str | None = None  # the id of the first attempt
    weight: float = 1.0  # as for its hand


class Observation(NamedTuple):
    """Finished hands that went the same way for the player."""

    seat: int
    hand: str
    line: str
    times: int


LeakKind = Literal[
    "under-bluffing",
    "over-bluffing",
    "under-defending",
    "over-defending",
    "size tell",
    "missing value",
    "betting too thin",
]


class Leak(msgspec.Struct, frozen=True):
    kind: LeakKind
    seat: int
    line: str
    text: str
    cost: float  # chips a hand, in that seat


class LeakReport(msgspec.Struct, frozen=True):
    hands: int
    leaks: tuple[Leak, ...]  # costliest first
    price: float  # of all together, in chips a hand over both seats
    starting_pot: float
    is_enough: bool  # hands, for finding no leak to mean something
