"""Drawing pots from solved preflop games, and solving a few flops for each."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from solver.calibration.luck import BY_CLASS, Luck, distinct_flops, index_of
from solver.game.betting import SEATS, Rules, StreetSizes
from solver.game.deal import Weights
from solver.game.game import Game
from solver.game.holdem_deal import HoldemDeal
from solver.game.payoffs import Floats
from solver.holdem.cards import (
    CARDS,
    COMBOS,
    FLOP_CARDS,
    Board,
    harmless_swaps,
    live_combos,
    swapped,
)
from solver.preflop.all_ins import PRIOR
from solver.preflop.game import CLASSES, PreflopGame
from solver.preflop.payoffs import flop_pots
from solver.preflop.realisation import KINDS, FlopPot
from solver.preflop.solution import Solution
from solver.quick_flop import quick_flop

_DECKS, _FLOPS_A_DECK = 2, 3  # for each pot
_TRACE = 1e-4  # the weight of a class that is not in the range
_LEAST_WEIGHT = 0.02
_COMBOS_A_RANGE = 180  # A wider range is thinned to about this many, besides its suited hands.
_NARROWEST_RANGE = 0.005
_INDEX = {combo: at for at, combo in enumerate(COMBOS)}


class Spot(NamedTuple):
    """A pot that goes to the flop. Whatever is by seat has the one out of position first."""

    game: PreflopGame
    flop: FlopPot
    raises: int
    ranges: Floats  # [seat, class]
    chance: float


class Solved(NamedTuple):
    """One seat's hands on one flop."""

    combos: list[int]  # indices in `COMBOS`
    weights: Floats
    values: Floats  # as shares of the pot
    equities: Floats


class Measured(NamedTuple):
    """The solved flops of one pot. Those at even and at odd places are drawn independently."""

    spot: Spot
    rake: float  # what the two seats paid on average, in chips
    # These are [flop, seat, class].
    values: Floats  # as shares of the pot
    equities: Floats
    live: Floats  # how likely the class is to see this flop, relative to its usual
    luck: Floats  # with a last axis for the measures


def spots_of(solution: Solution) -> list[Spot]:
    """The two-way flops that both seats reach with a real range."""
    spots = []
    for end in solution.start.walk():
        if end.sees_flop and len(end.in_hand) == 2:
            (flop,) = flop_pots(end)
            sizes = [float(solution.reach(end, seat) @ PRIOR) for seat in end.game.seats]
            if all(sizes) and min(sizes[seat] for seat in flop.seats) > _NARROWEST_RANGE:
                ranges = np.array([solution.reach(end, seat) for seat in flop.seats])
                ranges /= ranges.max(1, keepdims=True)
                ranges[ranges < _LEAST_WEIGHT] = 0
                spots.append(Spot(end.game, flop, len(end.raisers), ranges, math.prod(sizes)))
    return spots


def draw(rng: np.random.Generator, spots: Sequence[Spot]) -> Spot:
    """Large and common pots are likeliest."""
    weights = np.sqrt([spot.chance * spot.flop.pot for spot in spots])
    return spots[rng.choice(len(spots), p=weights / weights.sum())]


def deal_flops(seed: Sequence[int], turn: int) -> list[int]:
    """The flops for one pot of a series, as indices in `distinct_flops`.

    A series deals its flops from decks that are shuffled only when they run out, so every card
    comes about equally often, and every class hits the flop about as often as it should.
    """
    flops = []
    for count in range(turn * _FLOPS_A_DECK, (turn + 1) * _FLOPS_A_DECK):
        shuffle, place = divmod(count, len(CARDS) // FLOP_CARDS)
        for deck in range(_DECKS):
            cards = np.random.default_rng([*seed, deck, shuffle]).permutation(len(CARDS))
            flops.append(index_of(cards[FLOP_CARDS * place :][:FLOP_CARDS].tolist()))
    return flops


def measure(rng: np.random.Generator, spot: Spot, flops: list[int], luck: Luck) -> Measured:
    solved, rakes = zip(*(_solve(rng, spot, flop) for flop in flops), strict=True)
    return by_class(spot, float(np.mean(rakes)), flops, solved, luck)


def by_class(
    spot: Spot, rake: float, flops: list[int], solved: Sequence[Sequence[Solved]], luck: Luck
) -> Measured:
    by_seat = []
    for seat in SEATS:
        lucks, live = luck.on(flops, spot.ranges[seat], spot.ranges[1 - seat])
        rows = []
        for both, on_flop in zip(solved, lucks, strict=True):
            combos, weights, values, equities = both[seat]
            means = BY_CLASS[combos] * weights[:, None]
            means /= means.sum(0) + 1e-30
            rows.append(means.T @ np.nan_to_num([values, equities, *on_flop[:, combos]]).T)
        by_seat.append(np.dstack([live, rows]))
    table = np.stack(by_seat, 1)
    return Measured(spot, rake, table[..., 1], table[..., 2], table[..., 0], table[..., 3:])


def _solve(rng: np.random.Generator, spot: Spot, flop: int) -> tuple[list[Solved], float]:
    """Both seats' hands on a flop, and the rake that they pay."""
    board = tuple(CARDS[card] for card in distinct_flops()[0][flop])
    oop, ip = (_with_traces(rng, each, board) for each in spot.ranges)
    solution = quick_flop(Game(_rules(spot), HoldemDeal((oop, ip), board)))
    payoffs = solution.payoffs
    seats = [
        Solved(
            [_INDEX[hand.name] for hand in payoffs.deal[seat]],
            payoffs.weights[seat],
            solution.hand_values(seat) / spot.flop.pot,
            payoffs.equity(seat, 0, payoffs.weights[1 - seat]),
        )
        for seat in SEATS
    ]
    return seats, spot.flop.pot - sum(solution.value(seat) for seat in SEATS)


def _with_traces(rng: np.random.Generator, weights: Floats, board: Board) -> Weights:
    """Some combos of every class, drawn at random, that share the weight of all of its combos.

    A solve's time grows with the number of combos. Those that differ only by suits which the flop
    treats alike are drawn together, so that the solver can still merge those suits.
    """
    swaps = harmless_swaps(board, [])
    share = _COMBOS_A_RANGE / (weights @ PRIOR * len(COMBOS))
    held: dict[str, float] = defaultdict(float)
    for name, weight in zip(CLASSES, weights, strict=True):
        combos = live_combos(name, board)
        kept = weight * max(share, 0.5 if name.endswith("s") else 0.0)
        drawn = rng.permutation(len(combos))[: max(math.ceil(len(combos) * kept), 1)]
        for at in drawn:
            twins = {swapped(combos[at], swap) for swap in swaps}
            for twin in twins:
                held[twin] += (weight or _TRACE) * len(combos) / len(drawn) / len(twins)
    most = max(held.values())
    return tuple((combo, float(held[combo] / most)) for combo in COMBOS if combo in held)


def _rules(spot: Spot) -> Rules:
    """A bet and a raise on every street. A caller out of position checks the flop."""
    flop = spot.flop
    leads = () if KINDS[flop.kind].raiser == 1 else (35.0,)
    turn = StreetSizes(bets=((75.0,), (75.0,)), raises=((70.0,), (70.0,)))
    river = StreetSizes(bets=((90.0,), (90.0,)), raises=((100.0,), (100.0,)))
    return Rules(
        flop.pot,
        flop.stack,
        bets=(leads, (35.0,)),
        raises=((70.0,), (70.0,)),
        max_raises=1,
        streets=3,
        later_sizes=(turn, river),
        rake=spot.game.rake,
        rake_cap=spot.game.rake_cap,
    )
