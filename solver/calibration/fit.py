"""Fitting the realisation to solved flops by ridge regression, and testing it on other flops."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from solver.calibration.sample import Measured
from solver.game.betting import SEATS
from solver.game.payoffs import Floats
from solver.preflop.all_ins import PRIOR, heads_up
from solver.preflop.realisation import KINDS, Realisation, features, roles

_RIDGE, _LUCK_RIDGE = 0.3, 0.002
_ABSENT = 0.3  # how much of a seat's weight in the fit is spread over all classes alike
_FOLDS = 3
WEIGHT_COUNT = 2 * len(roles(0, True)) * len(features())


class Error(NamedTuple):
    """Root mean squares over the range, as shares of the pot, on flops that the fit never saw."""

    flops: int
    raw: float  # of each class's mean miss, which includes the luck left in the test's own flops
    net: float  # without that luck
    equity_alone: float  # likewise, if every class realised exactly its equity


class _Rows(NamedTuple):
    """One solved flop as rows of the regression. Each array begins [seat, class]."""

    kind: int
    inputs: Floats  # the realisation's, and then those of luck
    gains: Floats  # the share of the pot won beyond the class's equity
    live: Floats
    held: Floats  # the class's share of the range


def fit(measured: Sequence[Measured]) -> tuple[Realisation, list[Error]]:
    """The fit to all the flops, and its error in pots without and with a re-raise.

    For the errors, each third of the flops is predicted by a fit to the other two thirds.
    """
    growth = _rake_growth(measured)
    rows = [_rows_of(each, growth) for each in measured]
    by_kind = [[each for each in rows if each.kind == kind] for kind in range(len(KINDS))]
    folds = [[each for same in by_kind for each in same[at::_FOLDS]] for at in range(_FOLDS)]
    moments = [_moments(fold) for fold in folds]
    total = np.sum(moments, axis=0)
    tests = [(_solved(total - own), fold) for own, fold in zip(moments, folds, strict=True)]
    errors = [_error(is_reraised, tests) for is_reraised in (False, True)]
    weights = tuple(_solved(total)[:WEIGHT_COUNT].round(5).tolist())
    by_kind_of_pot = tuple(round(errors[kind.is_reraised].net, 4) for kind in KINDS)
    return Realisation(weights, growth, by_kind_of_pot), errors


def _rake_growth(measured: Sequence[Measured]) -> float:
    raked = [each for each in measured if each.rake_bounds[0]]
    room = sum((each.rake_bounds[1] - each.rake_bounds[0]) / each.flop.pot for each in raked)
    paid = sum((each.rake - each.rake_bounds[0]) / each.flop.pot for each in raked)
    return round(paid / room, 4) if room else 0.0


def _rows_of(found: Measured, rake_growth: float) -> _Rows:
    flop, (least, large), ranges = found.flop, found.rake_bounds, np.array(found.ranges)
    kept = 1 - (least + rake_growth * (large - least)) / flop.pot
    inputs, gains = [], []
    for seat in SEATS:
        met = heads_up().meets * ranges[1 - seat]
        met /= met.sum(1, keepdims=True)
        own, other = (np.einsum(f"f{axes},hk->hf", features(), met) for axes in ("hk", "kh"))
        by_role = np.kron(roles(flop.kind, seat == 1), own)
        by_role -= np.kron(roles(flop.kind, seat == 0), other)
        depth, side = flop.depths[1], seat - 0.5
        raiser = side * KINDS[flop.kind].raiser
        luck = np.kron([1, depth, depth**2, side * depth, raiser], np.array(found.luck[seat]).T)
        inputs.append(np.hstack([np.kron(flop.depths, by_role), luck]))
        gains.append(found.values[seat] - kept * (met * heads_up().equities).sum(1))
    held = ranges * PRIOR / (ranges @ PRIOR)[:, None]
    return _Rows(flop.kind, np.array(inputs), np.array(gains), np.array(found.live), held)


def _moments(rows: Sequence[_Rows]) -> Floats:
    """The weighted products of the inputs and, in the last column, the gains."""
    table = np.vstack([np.vstack(np.dstack([each.inputs, each.gains])) for each in rows])  # type: ignore[call-overload]
    weights = [each.live * ((1 - _ABSENT) * each.held + _ABSENT / len(PRIOR)) for each in rows]
    moments: Floats = table.T * np.ravel(weights) @ table
    return moments


def _solved(moments: Floats) -> Floats:
    ridge = np.where(np.arange(len(moments) - 1) < WEIGHT_COUNT, _RIDGE, _LUCK_RIDGE)
    return np.linalg.solve(moments[:-1, :-1] + np.diag(ridge), moments[:-1, -1]).astype(float)


def _error(is_reraised: bool, tests: Sequence[tuple[Floats, Sequence[_Rows]]]) -> Error:
    """With too few flops to tell, every error is a whole pot."""
    squares, flops = [], 0
    kinds = [at for at, kind in enumerate(KINDS) if kind.is_reraised == is_reraised]
    for (weights, fold), kind in itertools.product(tests, kinds):
        if len(rows := [each for each in fold if each.kind == kind]) > 1:
            luck_only = weights * (np.arange(len(weights)) >= WEIGHT_COUNT)
            squares.append((*_mean_squares(rows, weights), _mean_squares(rows, luck_only)[1]))
            flops += len(rows)
    return Error(flops, *np.sqrt(np.maximum(np.mean(squares or [(1.0, 1.0, 1.0)], 0), 0)).tolist())


def _mean_squares(rows: Sequence[_Rows], weights: Floats) -> tuple[float, float]:
    """The square of each class's mean miss, over the range: as it is, and without the luck.

    Luck on one flop is independent of luck on another, so it drops out of the products of the
    misses on different flops.
    """
    shares = np.array([each.live * each.held for each in rows]) + 1e-12
    misses = shares * np.array([each.gains - each.inputs @ weights for each in rows])
    whole, total = shares.sum(0), misses.sum(0)
    raw = (total**2 / whole).sum() / whole.sum()
    pairs = whole**2 - (shares**2).sum(0)
    net = ((total**2 - (misses**2).sum(0)) / whole).sum() / (pairs / whole).sum()
    return float(raw), float(net)
