"""A build, in which the player states what every hand does at one node, and its verdict."""

from __future__ import annotations

from fractions import Fraction
from typing import ClassVar

import msgspec

from solver.game.betting import SEAT_NAMES, Action
from solver.words import listing, trimmed
from trainer.records.answer import Answer
from trainer.records.grades import Grade
from trainer.records.question import Asked
from trainer.records.villain import VillainSpec
from trainer.records.wording import SEAT_LABELS, action_name, count, rate_beside, situation

_TINY = 0.001
LEAST_SHOWN = 0.005  # An action that is taken less often is left out of a mix in words.


class Part(msgspec.Struct, frozen=True):
    """One action of a mix."""

    action: Action
    chance: float


Play = tuple[Part, ...]  # the most passive first


class HandRow(msgspec.Struct, frozen=True):
    """A toy hand, or a class of hands."""

    hand: str
    yours: Play
    equilibrium: Play
    loses: float  # its part of the leak, in chips for each hand dealt; below 0 if it gains

    def told(self, pot: float) -> str:
        yours, usual = in_words(self.yours), in_words(self.equilibrium)
        text = f"You {yours}. Equilibrium: {'the same' if yours == usual else usual}."
        if (part := leak_share(abs(self.loses) / pot)) == "0%":
            return text
        return f"{text} It {'loses' if self.loses > 0 else 'gains'} {part} of the pot a hand."


class BuildVerdict(msgspec.Struct, frozen=True):
    grade: Grade
    leak: float  # in chips for each hand dealt in the seat
    mean_ev_lost: float  # in the same unit, but against the equilibrium
    starting_pot: float
    fault: str  # the kind of error, worded so that errors can be grouped; empty if correct
    why: str  # what to change
    counter: tuple[str, ...]  # what the villain does to win the leak, the costliest first
    givers: str  # the hands that pay for it
    rows: tuple[HandRow, ...]
    is_ev_only: bool = False  # If so, the leak was not computed, and `leak` repeats the EV lost.
    allowed: float | None = None  # The pass mark, as a share of the pot. Old verdicts lack it.

    # A build is no hand, so it adds nothing to the EV lost over hands.
    ev_lost: ClassVar[None] = None
    pots_lost: ClassVar[None] = None
    concept: ClassVar[str] = "building"

    def as_share(self, leak: float) -> str:
        """Show a leak in chips as a share of the pot, on the right side of the pass mark."""
        fraction = leak / self.starting_pot
        if self.allowed is None or fraction < _TINY:
            return leak_share(fraction)
        return rate_beside(100 * fraction, 100 * self.allowed)

    @property
    def verb(self) -> str:
        return "lose" if self.is_ev_only else "leak"

    @property
    def cost(self) -> str:
        return f"{self.as_share(self.leak)} of the pot a hand"

    @property
    def who_pays(self) -> str:
        return f"You pay for it when you hold {self.givers}." if self.givers else ""

    @property
    def unadjusted(self) -> str:
        lost = leak_share(self.mean_ev_lost / self.starting_pot)
        return f"EV lost, against a villain who never adjusts: {lost} of the pot a hand."

    @property
    def given(self) -> str:
        """The answer in brief. A strategy is too long for a list, so this gives its leak."""
        return f"{'loss' if self.is_ev_only else 'leak'} {self.as_share(self.leak)}"

    @property
    def did(self) -> str:
        """The words that follow the question's subject in a list of mistakes."""
        return f"· {self.verb}s {self.cost}"

    @property
    def slip(self) -> str:
        return f"{self.fault}. It {self.verb}s {self.cost}"


class Build(Asked, frozen=True, tag="build"):
    verdict_type: ClassVar[type] = BuildVerdict
    subject = "strategy"

    seat: int
    line: str  # with exact sizes
    pot: float
    to_call: float
    actions: tuple[str, ...]  # those offered
    allowed: float  # the most leak that is correct, as a share of the starting pot
    alike: float = 0.0  # the least share of the range that must play as the solver plays its class

    @property
    def seat_name(self) -> str:
        """The seat, as JSON and exports name it."""
        return SEAT_NAMES[self.seat]

    @property
    def where(self) -> str:
        return f"{SEAT_LABELS[self.seat]}, {situation(self.line)}"

    def card_key(self, verdict: BuildVerdict, villain: VillainSpec) -> str:
        return f"build|{self.line}"

    def habit(self, verdict: BuildVerdict) -> str:
        where = situation(self.line, places=0)
        return f"{SEAT_LABELS[self.seat]}'s strategy, {where}: {verdict.fault}"

    def columns(self, verdict: BuildVerdict, answer: str) -> dict[str, object]:
        return {
            "seat": self.seat_name,
            "line": self.line,
            "pot": self.pot,
            "to_call": self.to_call,
            "action": answer,
            "question": f"{self.brief}: {verdict.verb}s {verdict.cost}",
        }


BuildAnswer = Answer[Build, BuildVerdict]


def leak_share(fraction: float) -> str:
    """A share of the pot to one decimal, or to two where one would show nothing."""
    return f"{trimmed(100 * fraction, 2 if abs(fraction) < _TINY else 1)}%"


def rough_name(action: Action) -> str:
    """Name the action as a verb, with its size rounded to a whole per cent."""
    if action.is_wager and not action.all_in and action.percent >= 10:
        return f"{action.kind} {action.percent:.0f}%"
    return "go all-in" if action.all_in else action_name(action)


def how_often(chance: float) -> str:
    """Write "about 1 time in 3", because a per cent could be mistaken for the size beside it."""
    near = Fraction(chance).limit_denominator(10)
    if abs(near - chance) > 0.005 or near in (0, 1):
        return f"about {count(round(100 * chance), 'time')} in 100"
    return f"about {count(near.numerator, 'time')} in {near.denominator}"


def in_words(play: Play) -> str:
    parts = [part for part in play if part.chance >= LEAST_SHOWN]
    if len(parts) == 1:
        return f"always {rough_name(parts[0].action)}"
    told = [f"{rough_name(p.action)} {how_often(p.chance)}" for p in parts if p.action.chips]
    rest = [f", and otherwise {p.action.kind}" for p in parts if not p.action.chips]
    return (", ".join(told) if rest else listing(told, "and")) + "".join(rest)
