"""Drawing pots from solved preflop games, and solving one random flop for each."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import msgspec
import numpy as np

from solver.calibration.luck import BY_CLASS, Luck, distinct_flops
from solver.game.betting import SEATS, Rules, StreetSizes
from solver.game.deal import Weights
from solver.game.game import Game
from solver.game.holdem_deal import HoldemDeal
from solver.game.payoffs import Floats
from solver.holdem.cards import CARDS, COMBOS, Board, live_combos
from solver.holdem.suits import harmless_swaps, swapped
from solver.preflop.all_ins import PRIOR
from solver.preflop.classes import CLASSES
from solver.preflop.nodes import Node
from solver.preflop.payoffs import flop_pots
from solver.preflop.realisation import KINDS, FlopPot
from solver.preflop.solution import Solution
from solver.quick_flop import quick_flop

_TRACE = 1e-4  # the weight of a class that is not in the range
_LEAST_WEIGHT = 0.02
_KEPT = {
    "": 1 / 3,
    "s": 1 / 2,
    "o": 1 / 4,
}  # the share of a class's combos that is solved
_NARROWEST_RANGE = 0.01
_INDEX = {combo: at for at, combo in enumerate(COMBOS)}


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
