"""A puzzle: one decision, saved with all that was on the screen to reason it out."""

from __future__ import annotations

import re
from typing import Annotated, Literal, NamedTuple, get_args

import msgspec

from solver.errors import InputError, suggest
from trainer.records.decision import Decision, Verdict
from trainer.records.villain import GTO, VillainSpec

# The modes of their drills. A rush in the line modes has no clock, and so a best of its own.
RATED, RUSH, UNTIMED_RUSH = "puzzle", "rush", "untimed rush"

Theme = Literal[
    "value sizing", "thin value", "bluffing", "bluff-catching", "blockers", "raising", "exploiting"
]
THEMES: tuple[Theme, ...] = get_args(Theme)
Share = Annotated[float, msgspec.Meta(ge=0, le=1)]


def theme_named(text: str) -> Theme:
    """Case, spaces and hyphens are free."""
    known = {re.sub(r"[\W_]", "", theme): theme for theme in THEMES}
    if theme := known.get(re.sub(r"[\W_]", "", text.lower())):
        return theme
    raise InputError(f"no theme is named {text!r}; {suggest(text, THEMES)}")


class Rung(msgspec.Struct, frozen=True):
    """Hands of about one strength, and their share of each range as it stands."""

    name: str
    lead: Literal[-1, 0, 1]  # the player's hand ranks below them, level or above
    yours: Share
    theirs: Share
    unblocked: Share  # of the villain's hands that the player's cards do not rule out


class Puzzle(Decision, frozen=True, kw_only=True, tag="puzzle"):
    puzzle: str  # the same for the same question
    theme: Theme
    difficulty: Annotated[int, msgspec.Meta(ge=0, le=10_000)]  # on the scale of the rating
    villain: str
    origin: str  # the built-in deck that it is from; empty if its game was made up
    ranges: Annotated[tuple[Rung, ...], msgspec.Meta(min_length=1)]  # strongest first
    outlook: str  # what betting can still follow
    note: str  # how a flawed villain plays here, or the price of the bet

    @property
    def title(self) -> str:
        return self.theme if self.villain == GTO else f"{self.theme}: {self.villain}"

    @property
    def where(self) -> str:
        return f"{self.theme}, {super().where}"

    def name_of(self, rung: Rung) -> str:
        """Where a class is split around the player's hand, it says which part."""
        if rung.name == self.hand or sum(each.name == rung.name for each in self.ranges) == 1:
            return rung.name
        return f"{rung.name} ({('equal', 'worse', 'better')[rung.lead]})"

    def card_key(self, verdict: Verdict, villain: VillainSpec) -> str:
        return self.puzzle

    def habit(self, verdict: Verdict) -> str:
        """A game seldom comes twice, so it goes by the theme."""
        return f"{self.theme}: you {verdict.misstep}"


class Attempt(NamedTuple):
    """What the rating needs of an answer."""

    puzzle: str
    theme: Theme
    difficulty: int
    is_right: bool
    is_rated: bool  # not in a rush, or with the hint
