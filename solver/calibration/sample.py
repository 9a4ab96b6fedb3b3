"""Drawing pots from solved preflop games, solving one random flop for each, and measuring its luck.

A flop's luck is how much better or worse than usual it is for each hand.
A hand's value swings by whole pots from flop to flop. These measures of luck average exactly 0
over all flops, so the fit can use them to cancel most of that swing (they are control variates).
"""

from __future__ import annotations

import functools
import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from solver.game.betting import SEATS, Rules, StreetSizes
from solver.game.deal import Weights
from solver.game.game import Game
from solver.game.holdem_deal import HoldemDeal
from solver.game.payoffs import Floats
from solver.holdem.cards import CARDS, COMBOS, SUITS, Board, harmless_swaps, live_combos, swapped
from solver.preflop.all_ins import PRIOR
from solver.preflop.game import CLASSES
from solver.preflop.make_all_ins import CLASS_OF, hand_ranks_on
from solver.preflop.nodes import Node
from solver.preflop.payoffs import flop_pots
from solver.preflop.realisation import KINDS, FlopPot
from solver.preflop.solution import Solution
from solver.quick_flop import quick_flop

# A river hand is put in a band by the share of all hands that it beats. The top bands are finest.
_EDGES = np.array([0.15, 0.3, 0.42, 0.53, 0.62, 0.7, 0.77, 0.83, 0.88, 0.92, 0.95, 0.975, 0.99])
_POWERS = np.array([1, 2, 4, 10, 30])
BY_CLASS = np.eye(len(CLASSES), dtype=np.float32)[CLASS_OF]  # [combo, class]

_TRACE = 1e-4  # the weight of a class that is not in the range
_LEAST_WEIGHT = 0.02
_KEPT = {
    "": 1 / 3,
    "s": 1 / 2,
    "o": 1 / 4,
}  # the share of a class's combos that is solved
_NARROWEST_RANGE = 0.01
_INDEX = {combo: at for at, combo in enumerate(COMBOS)}


@functools.cache
def distinct_flops() -> tuple[list[tuple[int, ...]], Floats]:
    """The 1,755 flops that differ by more than suit, as indices in `CARDS`, and their chances."""
    counts: Counter[tuple[int, ...]] = Counter()
    for flop in itertools.combinations(range(len(CARDS)), 3):
        by_suit = sorted([c // 4 for c in flop if c % 4 == suit] for suit in range(len(SUITS)))
        counts[tuple(sorted(4 * r + s for s, ranks in enumerate(by_suit) for r in ranks))] += 1
    return list(counts), np.array([*counts.values()]) / counts.total()


def count_bands() -> NDArray[np.uint8]:
    """How often each combo ends in each band, [flop, combo, band], over 49 runouts a flop."""
    rng, bands = np.random.default_rng(0), len(_EDGES) + 1
    counts = np.zeros((len(distinct_flops()[0]), len(COMBOS), bands), np.uint8)
    for at, flop in enumerate(distinct_flops()[0]):
        # Each card comes once as the turn and once as the river.
        turns = rng.permutation(np.setdiff1d(np.arange(len(CARDS)), flop))
        boards = np.column_stack([np.tile(flop, (len(turns), 1)), turns, np.roll(turns, 1)])
        ranks = hand_ranks_on(boards)
        blocked = (ranks[0] < 0).sum()
        limits = np.sort(ranks)[:, (blocked + _EDGES * (len(COMBOS) - blocked)).astype(int)]
        band = sum((ranks > limit[:, None]).view(np.uint8) for limit in limits.T)
        cells = (np.arange(len(COMBOS)) * bands + band)[ranks >= 0]
        counts[at] = np.bincount(cells, minlength=counts[at].size).reshape(-1, bands)
    return counts


class Luck:
    def __init__(self, counts: NDArray[np.uint8]) -> None:
        totals = counts.sum(2, keepdims=True, dtype=np.float32)
        self._live, self._shares = np.sign(totals[..., 0]), counts / np.maximum(totals, 1)

    def on(self, flop: int, opposing: Floats) -> Floats:
        """Each combo's luck on one flop against a range of classes, as [measure, combo]."""
        held = opposing[CLASS_OF].astype(np.float32) @ self._shares  # [flop, band]
        size = held.sum(1, keepdims=True)
        beaten = (held.cumsum(1) - held / 2) / size
        powers = (beaten[:, None] ** _POWERS[:, None]).astype(np.float32)
        moments = list((powers @ self._shares.transpose(0, 2, 1)).transpose(1, 0, 2))
        equity, squared = moments[0], moments[0] ** 2
        measures = [*moments, squared, squared * equity, squared * squared, moments[3] ** 2]
        chances = (distinct_flops()[1] * size[:, 0]).astype(np.float32)
        usual = np.array([chances @ each for each in measures]) @ BY_CLASS
        usual /= chances @ self._live @ BY_CLASS
        luck: Floats = np.array([each[flop] for each in measures]) - usual[:, CLASS_OF]
        return luck


class Spot(NamedTuple):
    end: Node
    flop: FlopPot
    ranges: list[Floats]
    chance: float


class Measured(msgspec.Struct):
    """One solved flop. Each list is by seat, out of position first, and ends in the classes."""

    flop: FlopPot
    rake_bounds: tuple[float, float]
    rake: float  # what the two seats paid, in chips
    ranges: list[list[float]]
    values: list[list[float]]  # as shares of the pot
    luck: list[list[list[float]]]
    live: list[list[float]]  # how likely the class is to see this flop, relative to its usual


def spots_of(solution: Solution) -> list[Spot]:
    """The two-way flops that both seats reach with a real range."""
    spots = []
    for end in solution.start.walk():
        if end.sees_flop and len(end.in_hand) == 2:
            (flop,) = flop_pots(end)
            sizes = [float(solution.reach(end, seat) @ PRIOR) for seat in end.game.seats]
            if all(sizes) and min(sizes[seat] for seat in flop.seats) > _NARROWEST_RANGE:
                ranges = [solution.reach(end, seat) for seat in flop.seats]
                spots.append(Spot(end, flop, ranges, float(np.prod(sizes))))
    return spots


def draw(rng: np.random.Generator, games: Sequence[list[Spot]], kind: int) -> Spot:
    """Draw a game, and then one of its pots of this kind. Large and common pots are likeliest."""
    of_kind = [[spot for spot in spots if spot.flop.kind == kind] for spots in games]
    choices = [spots for spots in of_kind if spots] or [spots for spots in games if spots]
    spots = choices[rng.integers(len(choices))]
    weights = np.sqrt([spot.chance * spot.flop.pot for spot in spots])
    return spots[rng.choice(len(spots), p=weights / weights.sum())]


def measure(rng: np.random.Generator, spot: Spot, luck: Luck) -> Measured:
    flops, chances = distinct_flops()
    index = int(rng.choice(len(flops), p=chances))
    board = tuple(CARDS[card] for card in flops[index])
    ranges = [
        np.where(each < _LEAST_WEIGHT * each.max(), 0, each / each.max()) for each in spot.ranges
    ]
    oop, ip = (_with_traces(rng, each, board) for each in ranges)
    solved = quick_flop(Game(_rules(spot), HoldemDeal((oop, ip), board)))
    rake = spot.flop.pot - sum(solved.value(seat) for seat in SEATS)
    found = Measured(spot.flop, spot.flop.rake_bounds(spot.end.game), rake, [], [], [], [])
    live = np.array([len(live_combos(name, board)) for name in CLASSES]) / BY_CLASS.sum(0)
    for seat in SEATS:
        hands = solved.payoffs.deal[seat]
        combos = [_INDEX[hand.name] for hand in hands]
        means = BY_CLASS[combos] * np.array([[hand.weight] for hand in hands])
        means /= means.sum(0) + 1e-30
        opposing = ranges[1 - seat]
        found.ranges.append(ranges[seat].tolist())
        found.values.append((solved.hand_values(seat) @ means / spot.flop.pot).tolist())
        found.luck.append((luck.on(index, opposing)[:, combos] @ means).tolist())
        found.live.append((live * (opposing * live @ PRIOR) / (opposing @ PRIOR)).tolist())
    return found


def _with_traces(rng: np.random.Generator, weights: Floats, board: Board) -> Weights:
    """A few combos of every class, drawn at random, that share the weight of all of its combos.

    A solve's time grows with the number of combos. Those that differ only by suits which the flop
    treats alike are drawn together, so that the solver can still merge those suits.
    """
    swaps = harmless_swaps(board, [])
    held: dict[str, float] = defaultdict(float)
    for name, weight in zip(CLASSES, weights, strict=True):
        combos = live_combos(name, board)
        count = math.ceil(len(combos) * _KEPT[name[2:]]) if weight else 1
        drawn = rng.permutation(len(combos))[:count]
        for at in drawn:
            twins = {swapped(combos[at], swap) for swap in swaps}
            for twin in twins:
                held[twin] += (weight or _TRACE) * len(combos) / len(drawn) / len(twins)
    most = max(held.values())
    return tuple((combo, float(held[combo] / most)) for combo in COMBOS if combo in held)


def _rules(spot: Spot) -> Rules:
    """One size a street, and one raise on the flop. A caller out of position checks the flop."""
    flop, game = spot.flop, spot.end.game
    leads = () if KINDS[flop.kind].raiser == 1 else (40.0,)
    later = tuple(StreetSizes(((size,), (size,)), ((), ())) for size in (80.0, 100.0))
    return Rules(
        flop.pot,
        flop.stack,
        bets=(leads, (40.0,)),
        raises=((70.0,), (70.0,)),
        max_raises=1,
        streets=3,
        later_sizes=later,
        rake=game.rake,
        rake_cap=game.rake_cap,
    )
