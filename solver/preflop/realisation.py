"""What a flop is worth: a class's equity in the pot, and what the later betting adds or takes.

That addition is a smooth function of both classes, position, the kind of pot and the depth. What
one seat gains by it the other loses. `python -m solver.calibration` fits it to solved flops.
"""

from __future__ import annotations

import functools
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
        """Two measures of depth that are 0 all-in. The first levels off soon, the second late."""
        ratio = self.stack / self.pot
        return ratio / (ratio + 0.7), 0.7 * ratio / (ratio + 8)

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
    """How much of each set of weights a seat takes.

    The fit keeps all weights small alike, so a set with a small factor needs more evidence.
    """
    side = 1 if in_position else -1
    _, raiser, is_reraised = KINDS[kind]
    initiative, is_limped = side * raiser, not raiser
    details = (initiative * is_reraised, side * is_reraised, is_limped, side * is_limped)
    return np.array([2, side, 0.5 * initiative, is_reraised, *(0.3 * each for each in details)])


@functools.cache
def traits() -> Floats:
    """Each class's high card, low card, suitedness, straights and pairing, all from 0 to 1."""
    high, low = (np.array([(VALUES[name[at]] - 2) / 12 for name in CLASSES]) for at in (0, 1))
    suited = np.array([name.endswith("s") for name in CLASSES], float)
    straights = np.array([_straights(name) / 4 for name in CLASSES])
    return np.array([high, low, suited, straights, high == low])


@functools.cache
def features() -> Floats:
    """What the fit knows of a class and its matchup, as [feature, own class, opponent's]."""
    high, low, suited, straights, pair = traits()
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
    # How much of its edge a class turns into bets depends on what sort of hand it is.
    sorts = [suited, pair, ace, strength, strength**2, pair * (2 * high - 1), pair * high**4]
    sorts += [unpaired * (2 * high - 1), unpaired * (2 * low - 1)]
    of_matchup = [edge, edge**2, edge**3, *(edge * each[:, None] for each in sorts)]
    by_class = (each[:, None] + 0 * edge for each in of_class)
    return np.array([*by_class, *of_matchup, *_dominations(high, low)])


def _dominations(high: Floats, low: Floats) -> list[Floats]:
    """The ways in which one class is over another, as tables of 0 and 1."""
    own_high, own_low, pair = high[:, None], low[:, None], high == low
    own_pair, no_pairs = pair[:, None], ~pair[:, None] & ~pair
    ways = (
        no_pairs & (own_high == high) & (own_low > low),  # AK against AQ
        no_pairs & (own_low == high),  # AK against KQ
        no_pairs & (own_low == low) & (own_high > high),  # AQ against KQ
        own_pair & pair & (own_high > high),  # KK against QQ
        own_pair & ~pair & (own_high >= high),  # KK against KQ
        ~own_pair & pair & (own_low > high),  # AK against QQ
    )
    return [1.0 * way for way in ways]


def _straights(name: str) -> int:
    """How many straights use both of the cards."""
    values = {VALUES[name[0]], VALUES[name[1]]}
    runs = ({14 if v == 1 else v for v in range(start, start + 5)} for start in range(1, 11))
    return sum(values <= run for run in runs) if len(values) == 2 else 0
