"""The classes of a range, and which of its hands are plainly better than which.

The order is partial on purpose: it leaves alone any two hands that good players might rank either
way. No hand counts as better than one of an earlier class, so classes from the top are in order.
"""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from functools import cache
from typing import NamedTuple, Protocol, TypeVar

from solver.holdem import flop_classes
from solver.holdem.cards import CELLS, VALUES, Board, cell_of
from solver.holdem.flop_classes import Draw, FlopHand, Showing, flop_hand
from solver.holdem.ranges import read_range

Kind = TypeVar("Kind", bound=Hashable)

_BEFORE_FLOP = {
    "premiums": "QQ+, AK",
    "strong hands": "JJ-TT, AQs",
    "middle pairs": "99-77",
    "suited broadways": "ATs+, KTs+, QTs+, JTs",
    "small pairs": "66-22",
    "suited aces": "A2s+",
    "other suited": "K9s-K2s, Q9s-Q2s, J9s-J2s, T2s+, 92s+, 82s+, 72s+, 62s+, 52s+, 42s+, 32s",
    "offsuit hands": "A2o+, K2o+, Q2o+, J2o+, T2o+, 92o+, 82o+, 72o+, 62o+, 52o+, 42o+, 32o",
}
_STRONG_CLASSES = 2


class Order(Protocol[Kind]):
    """Hands of one kind are level."""

    @property
    def classes(self) -> tuple[str, ...]: ...
    def kind_of(self, combo: str) -> Kind: ...
    def classes_of(self, kind: Kind) -> Sequence[str]: ...
    def is_strong(self, kind: Kind) -> bool: ...
    def outranks(self, better: Kind, worse: Kind) -> bool: ...


def place_of(order: Order[Kind], kind: Kind) -> int:
    """Of the first class that fits."""
    return order.classes.index(order.classes_of(kind)[0])


class BeforeFlop:
    classes = tuple(_BEFORE_FLOP)

    def kind_of(self, combo: str) -> str:
        return cell_of(combo)

    def classes_of(self, kind: str) -> Sequence[str]:
        return _classes_of_cells()[kind]

    def is_strong(self, kind: str) -> bool:
        return place_of(self, kind) < _STRONG_CLASSES

    def outranks(self, better: str, worse: str) -> bool:
        if better == worse:
            return False
        if self.is_strong(better) and place_of(self, better) < place_of(self, worse):
            return True
        high, low, other_high, other_low = (VALUES[rank] for rank in better[:2] + worse[:2])
        is_solid = low >= VALUES["8"] if high == low else better in ("AJs", "KQs", "KJs")
        if is_solid and other_low < other_high <= low:  # 99 over 98s, and KQs over T9s
            return True
        if high == low or other_high == other_low:
            return high == low and other_high == other_low < high
        if better[2] == "o" and worse[2] == "s":
            return False
        # A small suited hand may be kept as a bluff or for its straights, ahead of a higher one.
        is_comparable = worse[2] == "o" or other_low >= VALUES["9"]
        return is_comparable and high == other_high and low >= other_low


class OnFlop(NamedTuple):
    flop: Board

    @property
    def classes(self) -> tuple[str, ...]:
        return flop_classes.CLASSES

    def kind_of(self, combo: str) -> FlopHand:
        return flop_hand(combo, self.flop)

    def classes_of(self, kind: FlopHand) -> Sequence[str]:
        return kind.classes

    def is_strong(self, kind: FlopHand) -> bool:
        return kind.showing >= Showing.TOP_PAIR

    def outranks(self, better: FlopHand, worse: FlopHand) -> bool:
        if better == worse:
            return False
        draw = max(worse.flush, worse.straight)
        strong_draw = Draw.GUTSHOT if worse.showing >= Showing.PAIR else Draw.FULL
        if self.is_strong(better) and worse.showing < better.showing and draw < strong_draw:
            return True
        if worse.showing > Showing.ACE_HIGH:
            return False  # Between pairs it is kickers, outs and blockers.
        has_draws = better.flush >= worse.flush and better.straight >= worse.straight
        if has_draws and (better.showing >= Showing.PAIR or _is_higher(better, worse)):
            return True
        if worse.showing == Showing.ACE_HIGH or draw > Draw.BACKDOOR:
            return False
        if better.showing >= Showing.PAIR or Draw.FULL in (better.flush, better.straight):
            return True
        top, middle, _ = sorted((VALUES[card[0]] for card in self.flop), reverse=True)
        is_hopeless = not draw and worse.values[0] < top and worse.values[1] < middle
        return is_hopeless and (better.showing > Showing.NOTHING or better.straight > Draw.BACKDOOR)


def _is_higher(better: FlopHand, worse: FlopHand) -> bool:
    """Low kickers are too close to call."""
    if better.values != worse.values and better.values[1] < VALUES["T"]:
        return False
    return all(mine >= theirs for mine, theirs in zip(better.values, worse.values, strict=True))


class Inversion(NamedTuple):
    """Each maps combos to how much of them is in the wrong place. The worst come first."""

    folded: dict[str, float]  # while a plainly weaker hand continues
    kept: dict[str, float]  # while a plainly better one folds
    beaten: list[str]  # those of `kept` that the first of `folded` is better than
    strong: float  # combos of `folded` that are strong hands

    @property
    def swaps(self) -> float:
        return min(sum(self.folded.values()), sum(self.kept.values()))


def inversion(
    order: Order[Kind], kinds: Mapping[str, Kind], kept: Mapping[str, float]
) -> Inversion:
    """`kinds` has the whole range, and `kept` the share of each combo that continues."""
    folded = {combo: 1 - kept.get(combo, 0) for combo in kinds if kept.get(combo, 0) < 1}
    going, staying = ({kinds[combo] for combo in side} for side in (folded, kept))
    places = {kind: place_of(order, kind) for kind in going | staying}
    pairs = {
        (a, b) for a in going for b in staying if places[a] <= places[b] and order.outranks(a, b)
    }
    wronged, favoured = {a for a, _ in pairs}, {b for _, b in pairs}

    def place(combo: str) -> tuple[int, bool]:
        return places[kinds[combo]], not order.is_strong(kinds[combo])

    better = sorted((combo for combo in folded if kinds[combo] in wronged), key=place)
    worse = sorted((combo for combo in kept if kinds[combo] in favoured), key=place)[::-1]
    return Inversion(
        {combo: folded[combo] for combo in better},
        {combo: kept[combo] for combo in worse},
        [combo for combo in worse if (kinds[better[0]], kinds[combo]) in pairs],
        sum(folded[combo] for combo in better if order.is_strong(kinds[combo])),
    )


@cache
def _classes_of_cells() -> dict[str, list[str]]:
    held = {name: read_range(text).weights for name, text in _BEFORE_FLOP.items()}
    return {cell: [name for name in held if CELLS[cell][0] in held[name]] for cell in CELLS}
