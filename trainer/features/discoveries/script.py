"""The questions of `decks/discoveries.toml`. Each names a dial, and holds no answer."""

from __future__ import annotations

from functools import cache
from typing import Literal

import msgspec

from trainer.decks.file import read_table
from trainer.decks.topic import BUILT_IN_FOLDER

# The setting to find: where the EV is highest, lowest or nearest to 0, or the last not below 0.
Goal = Literal["most", "least", "zero", "last"]


class Question(
    msgspec.Struct, frozen=True, kw_only=True, tag_field="dial", forbid_unknown_fields=True
):
    ask: str
    found: str  # Said once the setting is found.
    goal: Goal = "most"
    predict: bool = False  # If so, the picture is hidden until the player has answered once.


class InDeck(Question, frozen=True, kw_only=True):
    """A question about the player's decision after `line`, in the step's deck or in `deck`."""

    line: str
    deck: str = ""
    draw: tuple[float, float] | None = None  # The pot and the bet, in a deck that draws them.


class SizeDial(InDeck, frozen=True, kw_only=True, tag="size"):
    """Moves the size that `hands` bet. With no `sizes`, it moves over the deck's menu."""

    hands: str
    sizes: tuple[float, ...] = ()


class HandDial(InDeck, frozen=True, kw_only=True, tag="hand"):
    """Moves over `hands`, and shows what each gains by `action` rather than `instead`."""

    hands: tuple[str, ...]
    action: str
    instead: str


class VillainDial(InDeck, frozen=True, kw_only=True, tag="villain"):
    """Like the hand dial, but the hand stays and the villain changes."""

    villains: tuple[str, ...]
    hands: str
    action: str
    instead: str


class FrequencyDial(InDeck, frozen=True, kw_only=True, tag="frequency"):
    """Moves how many times in `of` the `hands` take `action`, against a best response.

    The picture shows the choice of the villain's `watch` hands after the line `watch_after`.
    """

    hands: str
    action: str
    of: int
    watch: str
    watch_after: str


class BluffsDial(InDeck, frozen=True, kw_only=True, tag="bluffs"):
    """Moves the number of `bluffs` beside `count` bets with `value`, and prices a call of them."""

    size: float
    value: str
    count: int
    bluffs: str
    watch: str
    goal: Goal = "zero"


class StackDial(InDeck, frozen=True, kw_only=True, tag="stack"):
    """Moves the size that is bet and called on every street, and shows the stack that is left."""

    sizes: tuple[float, ...]
    goal: Goal = "zero"


class FlopDial(Question, frozen=True, kw_only=True, tag="flop"):
    """Moves over solved flops, and shows the whole range's equity and strategy after `line`."""

    decks: tuple[str, ...]
    line: str


class PriceDial(Question, frozen=True, kw_only=True, tag="price"):
    """Moves how often a caller wins, or how often a bluff is defended against."""

    moves: Literal["wins", "defence"]
    pot: float
    bet: float
    raise_to: float | None = None
    goal: Goal = "zero"


class AllInDial(Question, frozen=True, kw_only=True, tag="all-in"):
    """Moves over hands that face an all-in before the flop, or over the ranges that make it."""

    hands: tuple[str, ...]
    ranges: tuple[str, ...]
    pot: float
    to_call: float


class TableDial(Question, frozen=True, kw_only=True, tag="table"):
    """In a preflop deck, moves over hands or over lines, and shows the gain over a fold."""

    hands: tuple[str, ...]
    lines: tuple[str, ...]
    deck: str = ""  # The step's own, unless this names another.
    for_chips: bool = False  # If so, the deck's prizes are left out.
    goal: Goal = "last"


AnyQuestion = (
    SizeDial
    | HandDial
    | VillainDial
    | FrequencyDial
    | BluffsDial
    | StackDial
    | FlopDial
    | PriceDial
    | AllInDial
    | TableDial
)


@cache
def scripts() -> dict[str, tuple[AnyQuestion, ...]]:
    """Each step's questions, by the name of its deck or quiz."""
    table = read_table(BUILT_IN_FOLDER / "discoveries.toml")
    return msgspec.convert(table, dict[str, tuple[AnyQuestion, ...]])
