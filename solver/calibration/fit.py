"""Fitting the realisation to solved flops by ridge regression, and testing it on other pots.

One regression finds what the measures of luck are worth, from how a pot's flops differ from each
other. A second fits the realisation to each pot's mean over its flops, with that luck taken out.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from solver.calibration.sample import Measured
from solver.game.betting import SEATS
from solver.game.payoffs import Floats
from solver.preflop.all_ins import PRIOR, heads_up
from solver.preflop.realisation import KINDS, FlopPot, Realisation, features, roles

_RIDGE, _LUCK_RIDGE = 0.03, 0.0005
_ABSENT = 0.1  # how much of a seat's weight in the fit is spread over all classes alike
FOLDS = 8
WEIGHT_COUNT = 2 * len(roles(0, True)) * len(features())


class Miss(NamedTuple):
    """What a pot's flops paid beyond what was predicted for them, as shares of the pot."""

    kind: int
    held: Floats  # [seat, class]: the class's share of the range
    of_fit: Floats  # [deck, seat, class], by a fit that never saw the pot
    of_equity: Floats  # likewise, if every class realised exactly its equity


class Error(NamedTuple):
    """Root mean squares over the range and over pots, as shares of the pot."""

    pots: int
    net: float  # of a class's miss in one pot, without the luck that is left in that pot's flops
    ceiling: float  # `net`, if its square is really two standard errors larger
    raw: float  # like `net`, but with that luck
    equity_alone: float  # like `net`, with no fit
    every_class: float  # like `net`, but over all hands, whether or not they are in the range
    steady: float  # the part of `net` that a class keeps, on average, in all pots of one kind


class _Rows:
    """One pot as rows of both regressions."""

    def __init__(self, found: Measured, rake_growth: float, importance: float) -> None:
        flop, ranges = found.spot.flop, found.spot.ranges
        least, large = flop.rake_bounds(found.spot.game)
        kept = 1 - (least + rake_growth * (large - least)) / flop.pot
        inputs, equities = [], []
        for seat in SEATS:
            met = heads_up().meets * ranges[1 - seat]
            met /= met.sum(1, keepdims=True)
            own, other = (np.einsum(f"f{axes},hk->hf", features(), met) for axes in ("hk", "kh"))
            by_role = np.kron(roles(flop.kind, seat == 1), own)
            by_role -= np.kron(roles(flop.kind, seat == 0), other)
            inputs.append(np.kron(flop.depths, by_role))
            equities.append((met * heads_up().equities).sum(1))
        self.kind, self.live = flop.kind, found.live
        self.inputs = np.array(inputs)  # [seat, class, weight]
        self.held = ranges * PRIOR / (ranges @ PRIOR)[:, None]
        self.surprise = _surprise_inputs(flop, self.held)
        self.weights = importance * ((1 - _ABSENT) * self.held + _ABSENT / len(PRIOR))
        # Taking off the flop's own equity, rather than the usual one, cancels the plainest luck.
        self.gains = found.values - kept * found.equities
        self.luck = _luck_inputs(found, np.array(equities))

    def luck_moments(self) -> Floats:
        table = np.concatenate([self.luck, self.gains[..., None]], -1)
        return moments_of(table - self._mean(table), self.live * self.weights)

    def moments(self, luck_weights: Floats) -> Floats:
        gains = self._mean((self.gains - self.luck @ luck_weights)[..., None])
        table = np.concatenate([self.inputs, self.surprise, gains], -1)
        return moments_of(table, self.live.mean(0) * self.weights)

    def miss(self, luck_weights: Floats, weights: Floats) -> Miss:
        gains = self.gains - self.luck @ luck_weights
        both = (self.live * each for each in (gains - self.inputs @ weights, gains))
        by_deck = (np.array([each[::2].mean(0), each[1::2].mean(0)]) for each in both)
        return Miss(self.kind, self.held, *by_deck)

    def _mean(self, table: Floats) -> Floats:
        live = self.live[..., None] + 1e-9
        mean: Floats = (live * table).sum(0) / live.sum(0)
        return mean


def fit(measured: Sequence[Measured]) -> tuple[Realisation, list[Miss]]:
    """The fit to all the pots, and how each is missed by a fit to seven eighths of them."""
    growth = _rake_growth(measured)
    rows = [_Rows(each, growth, _importance(each, measured)) for each in measured]
    ordered = sorted(rows, key=lambda each: each.kind)
    folds = [ordered[at::FOLDS] for at in range(min(FOLDS, len(rows)))]
    of_luck = np.array([sum(each.luck_moments() for each in fold) for fold in folds])
    lucks = [solved(of_luck.sum(0) - own, _LUCK_RIDGE) for own in of_luck]
    pairs = zip(folds, lucks, strict=True)
    moments = np.array([sum(each.moments(luck) for each in fold) for fold, luck in pairs])
    missed: dict[_Rows, Miss] = {}
    for fold, luck, own in zip(folds, lucks, moments, strict=True):
        unseen = solved(moments.sum(0) - own, _RIDGE)[:WEIGHT_COUNT]
        missed |= {each: each.miss(luck, unseen) for each in fold}
    misses = [missed[each] for each in rows]
    errors = {name: error.net for name, error in errors_by_group(misses)}
    by_kind = tuple(round(errors.get(group_of(kind), 1.0), 4) for kind in range(len(KINDS)))
    weights = solved(moments.sum(0), _RIDGE)[:WEIGHT_COUNT].round(5)
    return Realisation(tuple(weights.tolist()), growth, by_kind), misses


def errors_by_group(misses: Sequence[Miss]) -> Iterator[tuple[str, Error]]:
    """One kind of pot has too few flops to measure its error well, so the margins use groups."""
    for name in dict.fromkeys(map(group_of, range(len(KINDS)))):
        if same := [each for each in misses if group_of(each.kind) == name]:
            yield name, error_of(same)


def error_of(misses: Sequence[Miss]) -> Error:
    """The two decks' luck is independent, so it drops out of the product of their misses."""
    held = np.array([each.held for each in misses]) / len(SEATS)
    first, second = np.stack([each.of_fit for each in misses], 1)
    plain = np.array([each.of_equity.prod(0) for each in misses])
    by_pot = (held * first * second).sum((1, 2))
    squares = (
        by_pot.mean(),
        by_pot.mean() + 2 * by_pot.std() / np.sqrt(len(misses)),
        (held * ((first + second) / 2) ** 2).sum() / len(misses),
        (held * plain).sum() / len(misses),
        (first * second @ PRIOR).mean(),
        _steady_square(misses),
    )
    return Error(len(misses), *np.sqrt(np.maximum(squares, 0)).tolist())


def _steady_square(misses: Sequence[Miss]) -> float:
    total = 0.0
    for kind in {each.kind for each in misses}:
        same = [each for each in misses if each.kind == kind]
        first, second = np.sum([each.held * each.of_fit for each in same], 0)
        total += (first * second / (sum(each.held for each in same) + 1e-12)).sum()
    return float(total / len(misses) / len(SEATS))


def group_of(kind: int) -> str:
    return "re-raised" if KINDS[kind].is_reraised else "limped or raised"


def _importance(found: Measured, measured: Sequence[Measured]) -> float:
    """Common pots count for somewhat more, as rare ones often have ranges like no others."""
    group = group_of(found.spot.flop.kind)
    chances = [each.spot.chance for each in measured if group_of(each.spot.flop.kind) == group]
    return float(found.spot.chance**0.25 / np.mean(np.power(chances, 0.25)))


def _rake_growth(measured: Sequence[Measured]) -> float:
    room = paid = 0.0
    for each in measured:
        least, large = each.spot.flop.rake_bounds(each.spot.game)
        room += (large - least) / each.spot.flop.pot
        paid += (each.rake - least) / each.spot.flop.pot * (large > least)
    return round(float(paid / room), 4) if room else 0.0


def _surprise_inputs(flop: FlopPot, held: Floats) -> Floats:
    """How absent each class is from its own range, as [seat, class, input].

    A hand that the opponent does not expect wins more, but would stop doing so if it joined the
    range. These inputs take up that gain and are then dropped, so that it does not draw weak hands
    into the solved ranges.
    """
    present = 0.3 * np.sqrt(np.minimum(held / PRIOR, 1))
    absent = (held * present).sum(1, keepdims=True) - present
    scales = (*flop.depths, flop.depths[0] * KINDS[flop.kind].is_reraised)
    inputs: Floats = absent[..., None] * np.array(scales)
    return inputs


def _luck_inputs(found: Measured, usual_equities: Floats) -> Floats:
    """Each measure of luck, times each thing that changes its worth: [flop, seat, class, input]."""
    flop = found.spot.flop
    luck = np.concatenate([(found.equities - usual_equities)[..., None], found.luck], -1)
    (level, depth), side = flop.depths, np.array([[-0.5], [0.5]])
    raiser, is_reraised = KINDS[flop.kind].raiser, KINDS[flop.kind].is_reraised
    scales = np.broadcast_arrays(
        *(level, depth, depth**2, side * depth, side * raiser * depth, is_reraised * depth),
        (usual_equities - 0.5) * depth,
    )
    inputs: Floats = luck[..., None, :] * np.stack(scales, -1)[..., None]
    return inputs.reshape(*found.live.shape, -1).astype(np.float32)


def moments_of(table: Floats, weights: Floats) -> Floats:
    """The weighted products of the inputs and, in the last column, what they are to predict."""
    rows = (table * np.sqrt(weights)[..., None]).reshape(-1, table.shape[-1])
    moments: Floats = rows.T @ rows
    return moments


def solved(moments: Floats, ridge: float) -> Floats:
    inputs = moments[:-1, :-1] + ridge * np.eye(len(moments) - 1)
    return np.linalg.solve(inputs, moments[:-1, -1]).astype(float)
