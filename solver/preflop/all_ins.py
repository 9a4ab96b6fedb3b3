"""How the classes fare all-in: exactly for two players, and by a sample for three.

The figures ship as data, and `python -m solver.preflop.make_all_ins` makes them again.
"""

from __future__ import annotations

import functools
import itertools
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.game.payoffs import Floats
from solver.holdem.cards import RANKS, cell_of
from solver.holdem.ranges import read_range
from solver.preflop.game import CLASS_INDEX, CLASSES, COMBO_COUNTS

Singles = NDArray[np.float32]

DATA = Path(__file__).with_name("data")
BOARDS = 1_712_304  # that can come once two hands are dealt
STEPS = 2000  # A three-way chance is stored as a whole number of these parts.
PRIOR: Floats = np.array(COMBO_COUNTS) / sum(COMBO_COUNTS)  # the chance of being dealt each class
_OTHER_COMBOS = 1225  # that a second player can hold

# How far a class's share of a three-way pot may be out. `benchmarks/preflop.py` measures it.
THREE_WAY_ERROR = 0.015

# In a three-way pot the player's own class is exact, but each opponent's is known only by its
# group. The groups are finest among the strong hands, which are the ones that get there.
GROUPS = (
    *("AA", "KK", "QQ", "JJ", "TT", "99", "88-77", "66-55", "44-22"),
    *("AKs", "AKo", "AQs", "AQo", "AJs-ATs", "AJo", "ATo", "A9s-A6s", "A5s-A2s", "A9o-A7o"),
    *("A6o-A2o", "KQs-KTs", "KQo-KTo", "K9s-K2s", "K9o-K2o", "QJs-Q8s, JTs-J8s, T9s-T8s"),
    "QJo-Q8o, JTo-J8o, T9o-T8o",
    "Q7s-Q2s, J7s-J2s, T7s-T2s",
    "Q7o-Q2o, J7o-J2o, T7o-T2o",
    "92s+, 82s+, 72s+, 62s+, 52s+, 42s+, 32s",
    "92o+, 82o+, 72o+, 62o+, 52o+, 42o+, 32o",
)


def _places(players: int) -> list[tuple[int, ...]]:
    every = itertools.product(range(players), repeat=players)
    return [places for places in every if len({*places}) == max(places) + 1]


# By the number of players, every way that a showdown can end: each one's place, with 0 the best.
OUTCOMES = {players: _places(players) for players in (1, 2, 3)}


def _measures() -> Floats:
    def share(*places: int) -> float:
        return (places[0] == min(places)) / places.count(min(places))

    shares = np.array([(1, share(a, b, c), share(a, b), share(a, c)) for a, b, c in OUTCOMES[3]]).T
    return np.concatenate([shares, np.linalg.svd(shares)[2][len(shares) :]])


# What is measured of a three-way showdown, as [measure, outcome], for the first of its players:
# 1, its share of the main pot, and its share of a side pot with each opponent. Chips need no more.
# The rest complete a basis of the outcomes, which prizes need.
MEASURES = _measures()
_FROM_OUTCOMES = np.linalg.inv(MEASURES)


class HeadsUp(NamedTuple):
    """Each table is [own class, opponent's class]."""

    meets: Floats  # the chance that the opponent holds that class, given one's own
    wins: Floats
    ties: Floats

    @property
    def equities(self) -> Floats:
        return self.wins + self.ties / 2


@functools.cache
def heads_up() -> HeadsUp:
    with np.load(DATA / "heads_up.npz") as stored:
        pairs, wins = stored["pairs"].astype(float), stored["wins"].astype(float)
    wins /= pairs * BOARDS
    return HeadsUp(pairs / pairs.sum(1, keepdims=True), wins, 1 - wins - wins.T)


def chances_seen(reach: Floats) -> Floats:
    """The chance that a seat plays as `reach` says, for each class that another seat may hold.

    It equals `reach @ heads_up().meets.T`, in a sixth of the arithmetic.
    """
    by_card, by_class = _card_removal(reach.dtype)
    chances: Floats = reach @ by_card @ by_class
    chances += reach * (1 / _OTHER_COMBOS)  # The very same combo was taken away twice.
    return chances


@functools.cache
def _card_removal(dtype: np.dtype[np.float64]) -> tuple[Floats, Floats]:
    """Each of a hand's two cards leaves half of all combos, less those that hold that card."""
    held = np.array([[name[:2].count(rank) for rank in RANKS] for name in CLASSES])
    left = np.array(COMBO_COUNTS)[:, None] * (1 / 2 - held / 4) / _OTHER_COMBOS
    return left.astype(dtype), np.ascontiguousarray(held.T, dtype)


def three_way(first: Floats, second: Floats, measures: int = len(MEASURES)) -> Floats:
    """The first `measures` of `MEASURES` for each class, as [row, measure, class].

    The two opposing ranges are [row, class] of reaches. Each figure is weighted in proportion to
    the chance that the class meets them, so measure 0 is what to divide by.
    """
    members, table = _three_way_table(measures)
    one, other = (each @ members for each in (first, second))
    one, other = ((x / x.sum(1, keepdims=True) + 1e-12).astype(np.float32) for x in (one, other))
    pairs = (one[:, :, None] * other[:, None, :]).reshape(len(one), len(table))
    weights: Floats = (pairs @ table).reshape(len(one), measures, len(CLASSES))
    return weights


def in_measures(results: Floats) -> Floats:
    """Write three-way results, [row, outcome], as sums of the fewest measures: [row, measure]."""
    amounts: Floats = results @ _FROM_OUTCOMES
    is_used = np.abs(amounts).max(0, initial=0) > 1e-9 * np.abs(results).max(initial=0)
    return amounts[:, : next(count for count in (2, 4, len(MEASURES)) if not is_used[count:].any())]


def reordered(order: tuple[int, ...]) -> list[int]:
    """For each outcome among players who are listed in this order, its index in the usual order."""
    usual, players = OUTCOMES[len(order)], range(len(order))
    return [usual.index(tuple(each[order.index(at)] for at in players)) for each in usual]


@functools.cache
def _three_way_table(measures: int) -> tuple[Singles, Singles]:
    """Each class's weight in each group, and a table of [pair of groups, measure and class]."""
    members = np.zeros((len(CLASSES), len(GROUPS)))
    for group, text in enumerate(GROUPS):
        for combo in read_range(text).weights:
            members[CLASS_INDEX[cell_of(combo)], group] += 1
    with np.load(DATA / "three_way.npz") as stored:
        half = stored["chances"].transpose(2, 0, 1) / np.float32(STEPS)
    table = np.empty((len(GROUPS), len(GROUPS), measures, len(CLASSES)), np.float32)
    wanted = MEASURES[:measures].astype(np.float32)
    first, second = np.triu_indices(len(GROUPS))
    table[first, second] = wanted @ half
    table[second, first] = wanted[:, reordered((0, 2, 1))] @ half
    return members.astype(np.float32), table.reshape(len(GROUPS) ** 2, -1)
