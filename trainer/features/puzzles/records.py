"""A puzzle: one decision, saved with all that was on the screen to reason it out."""

from __future__ import annotations

import re
from typing import Annotated, Literal, NamedTuple, get_args

import msgspec

from solver.errors import InputError, suggest
from trainer.features.preflop.records import PreflopDecision
from trainer.records.decision import Decision, Verdict
from trainer.records.villain import GTO, VillainSpec

# The modes of a puzzle drill. A rush in the line modes has no clock, so it has its own best score.
RATED, RUSH, UNTIMED_RUSH = "puzzle", "rush", "untimed rush"

PostflopTheme = Literal[
    "value sizing", "thin value", "bluffing", "bluff-catching", "blockers", "raising", "exploiting"
]
PreflopTheme = Literal["opening", "facing a raise", "re-raised pots", "all-in or fold"]
Theme = Literal[PostflopTheme, PreflopTheme]
THEMES: tuple[Theme, ...] = get_args(Theme)
POSTFLOP_THEMES: tuple[Theme, ...] = get_args(PostflopTheme)
Difficulty = Annotated[int, msgspec.Meta(ge=0, le=10_000)]  # on the scale of the rating
Share = Annotated[float, msgspec.Meta(ge=0, le=1)]


def theme_named(text: str) -> Theme:
    """Find a theme by name, ignoring case, spaces and hyphens."""
    known = {re.sub(r"[\W_]", "", theme): theme for theme in THEMES}
    if theme := known.get(re.sub(r"[\W_]", "", text.lower())):
        return theme
    raise InputError(f"no theme is named {text!r}; {suggest(text, THEMES)}")


class RangeRow(msgspec.Struct, frozen=True):
    """Hands of about the same strength, and their share of each range at this node."""

    name: str
    lead: Literal[-1, 0, 1]  # the player's hand ranks below them, level or above
    yours: Share
    theirs: Share
    unblocked: Share  # of the villain's hands that the player's cards do not rule out


class Puzzle(Decision, frozen=True, kw_only=True, tag="puzzle"):
    puzzle: str  # an id, which is the same whenever the same question is asked
    theme: Theme
    difficulty: Difficulty
    villain: str
    origin: str  # the built-in deck that it is from; empty if its game was made up
    ranges: Annotated[tuple[RangeRow, ...], msgspec.Meta(min_length=1)]  # strongest first
    outlook: str  # what betting can still follow
    note: str  # how a flawed villain plays here, or the price of the bet

    @property
    def title(self) -> str:
        return self.theme if self.villain == GTO else f"{self.theme}: {self.villain}"

    @property
    def where(self) -> str:
        return f"{self.theme}, {super().where}"

    def name_of(self, row: RangeRow) -> str:
        """The row's name, with "better", "equal" or "worse" added if its class is split."""
        if row.name == self.hand or sum(each.name == row.name for each in self.ranges) == 1:
            return row.name
        return f"{row.name} ({('equal', 'worse', 'better')[row.lead]})"

    def card_key(self, verdict: Verdict, villain: VillainSpec) -> str:
        return self.puzzle

    def habit(self, verdict: Verdict) -> str:
        """Group mistakes by theme, because the same game seldom comes twice."""
        return f"{self.theme}: you {verdict.misstep}"


class PreflopPuzzle(PreflopDecision, frozen=True, kw_only=True, tag="preflop-puzzle"):
    puzzle: str
    theme: Theme
    difficulty: Difficulty

    def card_key(self, verdict: Verdict, villain: VillainSpec) -> str:
        return self.puzzle


AnyPuzzle = Puzzle | PreflopPuzzle


class Attempt(NamedTuple):
    """The parts of an answer that the rating is computed from."""

    puzzle: str
    theme: Theme
    difficulty: int
    is_right: bool
    is_rated: bool  # False in a rush, or after the hint
