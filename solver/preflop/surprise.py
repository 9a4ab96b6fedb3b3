"""What a class wins on the flop beyond its realisation, when it is absent from its own range.

The opponent does not expect such a hand, and pays it off. The gain would fade if the class joined
the range, so it is in no strategy or EV. It only widens margins, and a new fit of it leaves stored
solutions valid. `python -m solver.calibration` fits it.
"""

from __future__ import annotations

import functools
from pathlib import Path

import msgspec
import numpy as np

from solver.game.payoffs import Floats
from solver.preflop.all_ins import DATA, PRIOR, heads_up
from solver.preflop.realisation import FlopPot, traits

SHIPPED: Path = DATA / "surprise.json"
_RARE_RANK = 0.05  # A rank that less of the range holds is mostly unexpected.


class Surprise(msgspec.Struct, frozen=True):
    weights: tuple[float, ...]  # one for each of `inputs`

    def gains(self, flop: FlopPot, in_position: bool, reach: Floats) -> Floats:
        """Each class's gain as a share of the pot, where `reach` is the seat's own range."""
        # In the measured pots, a class that is in the range a fifth of the time keeps about 40%.
        absence = 1 - np.cbrt(reach / reach.max())
        gains: Floats = absence * np.maximum(inputs(flop, in_position, reach) @ self.weights, 0)
        return gains


@functools.cache
def shipped() -> Surprise:
    return msgspec.json.decode(SHIPPED.read_bytes(), type=Surprise)


def inputs(flop: FlopPot, in_position: bool, reach: Floats) -> Floats:
    """What the fit knows of each class and of how unlike the range it is, as [class, input]."""
    high, low, suited, straights, pair = traits()
    held = reach * PRIOR / (reach @ PRIOR)
    new_high, new_low = np.exp(-(_holders() @ held) / _RARE_RANK)
    edge = heads_up().equities @ held - 0.5  # over its own range
    width = reach @ PRIOR / reach.max()
    columns = np.broadcast_arrays(
        *(1.0, in_position - 0.5, np.sqrt(width), high, low, suited, straights, pair),
        *(new_high, new_low, pair * new_high, (1 - pair) * new_high * new_low),
        *(edge, np.maximum(edge, 0)),
    )
    table = np.stack(columns, 1)
    return np.hstack([depth * table for depth in flop.depths])


@functools.cache
def _holders() -> Floats:
    """Whether another class has the rank of a class's high or low card: [card, class, other]."""
    high, low, *_ = traits()
    return np.array([(own[:, None] == high) | (own[:, None] == low) for own in (high, low)], float)
