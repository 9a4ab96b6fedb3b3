"""What a flop is worth: a class's equity in the pot, and what the later betting adds or takes.

That addition is a smooth function of both classes, position, the kind of pot and the depth. What
one seat gains by it the other loses. `python -m solver.calibration` fits it to solved flops.
"""

from __future__ import annotations

import functools
import math
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from solver.game.payoffs import Floats
from solver.holdem.cards import VALUES
from solver.preflop.all_ins import DATA, heads_up
from solver.preflop.game import CLASSES, PreflopGame
from solver.preflop.nodes import Node

SHIPPED: Path = DATA / "realisation.json"
# The rake is estimated between that on the flop's pot and that on a pot this many times larger.
_LARGE_POT = 4


class Kind(NamedTuple):
    name: str
    raiser: int  # who raised last: 1 in position, -1 out of position, or 0 for neither
    is_reraised: bool


KINDS = (
    Kind("limped", 0, False),
    Kind("raised in position", 1, False),
    Kind("raised out of position", -1, False),
    Kind("re-raised in position", 1, True),
    Kind("re-raised out of position", -1, True),
)


class FlopPot(NamedTuple):
    """Two seats that go to a flop with chips behind."""

    seats: tuple[int, int]  # out of position, and in position
    kind: int  # its index in `KINDS`
    pot: float
    stack: float

    @classmethod
    def between(cls, end: Node, one: int, other: int) -> FlopPot:
        count, button = len(end.game.stacks), end.table.button
        oop, ip = sorted((one, other), key=lambda seat: (seat - button - 1) % count)
        raiser = {oop: -1, ip: 1}.get(end.raisers[-1], 0) if end.raisers else 0
        shape = (raiser, bool(raiser) and len(end.raisers) > 1)
        kind = [each[1:] for each in KINDS].index(shape)
        return cls((oop, ip), kind, end.pot, min(end.behind(oop), end.behind(ip)))

    @property
    def depths(self) -> tuple[float, float]:
        """Two measures of depth that are 0 all-in. The first levels off, and the second grows."""
        ratio = self.stack / self.pot
        return ratio / (ratio + 1), math.log1p(ratio) / 3

    def rake_bounds(self, game: PreflopGame) -> tuple[float, float]:
        large = min(_LARGE_POT * self.pot, self.pot + 2 * self.stack)
        return min(game.rake * self.pot, game.rake_cap), min(game.rake * large, game.rake_cap)


class Realisation(msgspec.Struct, frozen=True):
    weights: tuple[float, ...]  # [depth, role, feature], flattened
    rake_growth: float  # where the rake lies between its bounds, from 0 to 1
    errors: tuple[float, ...]  # for each kind of pot, on unseen flops, as a share of the pot

    def rake(self, flop: FlopPot, game: PreflopGame) -> float:
        least, large = flop.rake_bounds(game)
        return least + self.rake_growth * (large - least)

    def gains(self, kind: int, in_position: bool, depth: int) -> Floats:
        """The pots that the later betting adds, for a depth of 1: [own class, opponent's]."""
        weights = np.reshape(self.weights, (2, -1, len(features())))[depth]
        own, other = (
            np.tensordot(roles(kind, side) @ weights, features(), 1)
            for side in (in_position, not in_position)
        )
        gains: Floats = own - other.T
        return gains


@functools.cache
def shipped() -> Realisation:
    return msgspec.json.decode(SHIPPED.read_bytes(), type=Realisation)


def roles(kind: int, in_position: bool) -> Floats:
    """How much of each set of weights a seat takes. Every seat takes the first set."""
    side = 1 if in_position else -1
    _, raiser, is_reraised = KINDS[kind]
    own_kind = [0.5 * side * (each == kind) for each in range(len(KINDS))]
    return np.array([2, side, side * raiser, is_reraised, side * raiser * is_reraised, *own_kind])


@functools.cache
def features() -> Floats:
    """What the fit knows of a class and its matchup, as [feature, own class, opponent's]."""
    high, low = (np.array([(VALUES[name[at]] - 2) / 12 for name in CLASSES]) for at in (0, 1))
    suited = np.array([name.endswith("s") for name in CLASSES], float)
    straights = np.array([_straights(name) / 4 for name in CLASSES])
    pair = 1.0 * (high == low)
    unpaired, ace = 1 - pair, (high == 1) * (1 - pair)
    edge = 2 * heads_up().equities - 1
    strength = 2 * (edge * heads_up().meets).sum(1)
    of_class = [
        *(np.full(len(CLASSES), 2.0), strength, strength**2),
        *(pair, pair * (2 * high - 1), pair * high**4, pair * high**16),
        *(suited, suited * (2 * low - 1), suited * ace, suited * straights),
        *(unpaired * (2 * high - 1), unpaired * (2 * low - 1), unpaired * low**4),
        *(straights, ace, ace * low**8),
    ]
    of_matchup = [edge, edge**2, *(edge * each[:, None] for each in (suited, pair, strength))]
    return np.array([*(each[:, None] + 0 * edge for each in of_class), *of_matchup])


def _straights(name: str) -> int:
    """How many straights use both of the cards."""
    values = {VALUES[name[0]], VALUES[name[1]]}
    runs = ({14 if v == 1 else v for v in range(start, start + 5)} for start in range(1, 11))
    return sum(values <= run for run in runs) if len(values) == 2 else 0
