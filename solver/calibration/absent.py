"""Fitting the surprise to what the realisation misses of classes that are absent from a range."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from solver.calibration.fit import FOLDS, Miss, group_of, moments_of, solved
from solver.calibration.sample import Spot
from solver.game.betting import SEATS
from solver.game.payoffs import Floats
from solver.preflop.all_ins import PRIOR
from solver.preflop.realisation import Realisation
from solver.preflop.surprise import Surprise, inputs

_RIDGE = 0.003
# Half of the weight goes by combos and half by classes, or pairs and suited hands count for little.
_WEIGHTS = (PRIOR + 1 / len(PRIOR)) / 2


class Cover(NamedTuple):
    """How absent classes fare in pots that neither fit saw. Amounts are shares of the pot."""

    pots: int
    mean_gain: float  # over the realisation
    error_before: float  # a root mean square, without the luck of the flops
    error_after: float  # likewise, once the surprise is taken off
    margin: float  # on average
    covered_before: float  # the share of gains that are within the realisation's error alone
    covered: float  # the share that are within the margin


def fit_surprise(
    spots: Sequence[Spot], misses: Sequence[Miss], realisation: Realisation
) -> tuple[Surprise, dict[str, Cover]]:
    """The fit to all the pots, and by group of pots how fits to seven eighths cover the rest."""
    weights = np.array([(spot.ranges == 0) * _WEIGHTS for spot in spots])
    missed = np.stack([each.of_fit for each in misses], 1)  # [deck, pot, seat, class]
    known = [[inputs(spot.flop, bool(s), spot.ranges[s]) for s in SEATS] for spot in spots]
    table = np.concatenate([known, missed.mean(0)[..., None]], -1)
    moments = np.array([moments_of(table[at::FOLDS], weights[at::FOLDS]) for at in range(FOLDS)])
    unseen = [_fitted(moments.sum(0) - own) for own in moments]
    gains = np.array(
        [
            [unseen[at % FOLDS].gains(spot.flop, bool(s), spot.ranges[s]) for s in SEATS]
            for at, spot in enumerate(spots)
        ]
    )
    errors = np.array([realisation.errors[spot.flop.kind] for spot in spots])[:, None, None]
    groups = np.array([group_of(spot.flop.kind) for spot in spots])
    covers = {}
    for name in sorted(set(groups.tolist())):
        same = groups == name
        covers[name] = _cover(missed[:, same], gains[same], errors[same], weights[same])
    return _fitted(moments.sum(0)), covers


def _fitted(moments: Floats) -> Surprise:
    return Surprise(tuple(solved(moments, _RIDGE).round(5).tolist()))


def _cover(missed: Floats, gains: Floats, errors: Floats, weights: Floats) -> Cover:
    def mean(values: Floats) -> float:
        return float((values * weights).sum() / weights.sum())

    # The two decks' luck is independent, so it drops out of the product of their misses.
    before, after = (max(mean(each.prod(0)), 0) ** 0.5 for each in (missed, missed - gains))
    measured, margins = missed.mean(0), np.hypot(errors, gains)
    covered = (mean(1.0 * (measured <= each)) for each in (errors, margins))
    return Cover(len(gains), mean(measured), before, after, mean(margins), *covered)
