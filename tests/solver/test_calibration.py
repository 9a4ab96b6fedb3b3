from collections import Counter

import numpy as np
import pytest

from solver.calibration.absent import fit_surprise
from solver.calibration.fit import Miss, error_of, fit
from solver.calibration.luck import distinct_flops
from solver.calibration.sample import Measured, Spot, deal_flops
from solver.preflop import surprise
from solver.preflop.all_ins import PRIOR, heads_up
from solver.preflop.game import CLASSES, PreflopGame
from solver.preflop.realisation import KINDS, FlopPot, shipped

GAME = PreflopGame((100, 100), raises=(2.5, "3.5x"))


def test_a_series_of_pots_is_dealt_every_rank_about_equally():
    flops = [flop for turn in range(17) for flop in deal_flops((1, 1), turn)]
    ranks = Counter(card // 4 for flop in flops for card in distinct_flops()[0][flop])
    # Six decks are dealt, each but for one card.
    assert len(ranks) == 13 and 21 <= min(ranks.values()) <= max(ranks.values()) <= 24


def test_the_error_leaves_out_luck_but_not_misses_that_cancel_between_pots():
    rng, held = np.random.default_rng(0), np.array([PRIOR, PRIOR])
    misses = []
    for bias in (0.03, -0.03) * 50:
        missed = bias + rng.normal(0, 0.05, (2, *held.shape))
        misses.append(Miss(1, held, missed, 2 * missed))
    error = error_of(misses)
    assert (error.net, error.equity_alone) == pytest.approx((0.03, 0.06), rel=0.05)
    assert error.raw == pytest.approx(np.hypot(0.03, 0.05 / np.sqrt(2)), rel=0.05)


def made_up_pot(rng, kind):
    """Flops that pay what the shipped fit says, and a swing that the one measure of luck shows."""
    flop, ranges = FlopPot((0, 1), kind, 10.0, rng.uniform(10, 100)), rng.random((2, len(CLASSES)))
    met = heads_up().meets * ranges[::-1, None]
    met /= met.sum(2, keepdims=True)
    tables = [
        sum(depth * shipped().gains(kind, side, at) for at, depth in enumerate(flop.depths))
        for side in (False, True)
    ]
    luck = rng.normal(0, 0.3, (4, *ranges.shape))
    equities = (met * heads_up().equities).sum(2) + 0 * luck
    values = equities + (met * tables).sum(2) + luck * flop.depths[1]
    spot = Spot(GAME, flop, 1, ranges, 1.0)
    return Measured(spot, 0.0, values, equities, np.ones_like(luck), luck[..., None])


@pytest.mark.slow
def test_the_fit_finds_a_known_realisation_under_the_luck():
    rng = np.random.default_rng(0)
    _, misses = fit([made_up_pot(rng, kind) for kind in [*range(len(KINDS))] * 8])
    error = error_of(misses)
    assert error.raw < 0.02 < 0.05 < error.equity_alone


def test_the_fit_finds_a_known_surprise_under_the_luck():
    rng, spots, misses = np.random.default_rng(0), [], []
    for _ in range(32):
        flop = FlopPot((0, 1), 1, 10.0, rng.uniform(10, 100))
        ranges = 1.0 * (rng.random((2, len(CLASSES))) < rng.uniform(0.1, 0.5))
        gains = np.array([surprise.shipped().gains(flop, s == 1, ranges[s]) for s in (0, 1)])
        missed = gains + rng.normal(0, 0.05, (2, *gains.shape))
        spots.append(Spot(GAME, flop, 1, ranges, 1.0))
        misses.append(Miss(1, ranges, missed, missed))
    (cover,) = fit_surprise(spots, misses, shipped())[1].values()
    assert cover.error_after < 0.02 < 0.06 < cover.error_before
    assert cover.covered_before < 0.5 < cover.covered
