"""A dial with every setting worked out, so that moving it computes nothing."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from solver.errors import InputError
from solver.holdem.cards import Board
from trainer.features.discoveries.script import Question

# Settings that differ by less than this share of the dial's whole span are equally good.
_TIE = 0.005


class Bar(NamedTuple):
    name: str
    amount: float
    text: str  # The amount in words.


class Reading(NamedTuple):
    """What the player sees at one setting."""

    setting: str
    value: float
    says: str
    bars: tuple[Bar, ...]


@dataclass(frozen=True, kw_only=True)
class Dial:
    question: Question
    readings: tuple[Reading, ...]
    moves: str  # What the settings are.
    measure: str  # What the values are.
    picture: str  # What the bars are.
    pot: float
    board: Board = ()
    figures: dict[str, str]  # These fill the blanks in the question's words.
    is_scale: bool = True  # Whether the settings are rising numbers, rather than names.
    is_gain: bool = False  # Whether the values are gains and losses, which are shown with a sign.
    has_share_bars: bool = True  # If not, the bars are amounts on a scale of their own.
    baseline: tuple[str, float] | None = None  # A named value to compare the others with.

    @cached_property
    def answers(self) -> list[int]:
        """The settings that meet the goal, the best first."""
        values = [each.value for each in self.readings]
        tie, goal = _TIE * (max(values) - min(values)), self.question.goal
        if goal == "last":
            return [max(at for at, value in enumerate(values) if value > -tie)]
        misses = [{"most": -each, "least": each, "zero": abs(each)}[goal] for each in values]
        ranked = sorted(range(len(values)), key=misses.__getitem__)
        return [at for at in ranked if misses[at] <= min(misses) + tie]

    @property
    def ask(self) -> str:
        return self.question.ask.format_map(self.figures)

    def reply(self, at: int) -> str:
        """What the coach says when the player settles on a setting."""
        if at in self.answers:
            return self.question.found.format_map(
                self.figures | {"answer": self.readings[at].setting}
            )
        is_later = self.answers[0] > at
        if self.is_scale:
            return f"Not yet. Go {'higher' if is_later else 'lower'}, and watch what changes."
        return f"Not that one. Try one {'later' if is_later else 'earlier'} in the list."

    def figure(self, value: float) -> str:
        return figure(value, self.pot, self.is_gain)

    def read(self, typed: str) -> int:
        """Find the setting that was typed. A name may also be given by its place in the list."""
        for at, each in enumerate(self.readings):
            name = each.setting.lower()
            short = name.split()[0].rstrip("%") if self.is_scale else str(at + 1)
            if typed.lower() in (name, short):
                return at
        raise InputError(f"{typed!r} is not on the dial. {self.how_to.rstrip('.')}")

    @property
    def how_to(self) -> str:
        names = [each.setting for each in self.readings]
        if self.is_scale:
            numbers = ", ".join(name.split()[0].rstrip("%") for name in names)
            return f"{self.moves}: type one of {numbers}."
        listed = "; ".join(f"{place} for {name}" for place, name in enumerate(names, 1))
        return f"{self.moves}: type {listed}."


def figure(chips: float, pot: float, signed: bool = False) -> str:
    """Round chips finely enough to tell neighbouring settings apart, and no more."""
    places = 2 if pot < 20 else 1
    rounded = round(chips, places)
    return f"{rounded:{'+' * signed},.{places}f}" if rounded else "0"
