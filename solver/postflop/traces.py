"""Pricing the flop actions that a hand never takes.

Plain CFR never meets a hand on a line that the hand does not take, so the opponent's later play can
pay that hand far too much. In play, each later street is solved with a trace of every hand in the
player's range, which prices such a hand strictly. A flop's solve therefore ends with some
iterations under the same rule, and the hands that are absent from a line take their EVs from those.
"""

from __future__ import annotations

import numpy as np

from solver.game.best_response import Reach, Strategies, as_policy
from solver.game.betting import SEATS, State
from solver.game.engine import Step
from solver.game.mixes import Mixes, absent_hands
from solver.postflop.cfr import Cfr
from solver.postflop.kernels import BEST, DOWN, UPDATE
from solver.postflop.lanes import WIDTH
from solver.postflop.layout import ByExit, Stage
from solver.postflop.passes import Passes
from solver.postflop.runout_payoffs import RunoutPayoffs

# In play the trace is 1%, but for a whole solve. Here it has few iterations, so it is heavier.
_TRACE = 0.035
_SHARE_OF_ITERATIONS = 0.1


def values_with_traces(cfr: Cfr, threads: int, on_step: Step) -> list[ByExit]:
    """Go on solving the later streets with the traces, and return each seat's values by card."""
    passes, more = _TracedPasses(cfr.layout, threads), round(_SHARE_OF_ITERATIONS * cfr.iterations)
    passes.run(UPDATE, (2 * cfr.iterations, 2 * (cfr.iterations + more)), on_step)
    return [cfr.values_by_card(seat, on_step) for seat in SEATS]


def price_absent_hands(
    start: State, payoffs: RunoutPayoffs, strategies: Strategies, traced: list[ByExit]
) -> Strategies:
    """Lower the EVs of the hands that are absent from a line to their `traced` values.

    The bounds stay as they were, so the turn's solve is asked for no more than the flop's achieved.
    Returns the strategies, in which those hands now take their best actions.
    """
    reaches = [Reach.of(payoffs, seat, as_policy(strategies)) for seat in SEATS]
    for seat in SEATS:
        for due, totals in traced[seat].items():
            own, opposing = reaches[seat](due), reaches[1 - seat](due)
            bounds = payoffs.counterfactual_values[seat][due.key].bounds
            lower = payoffs.evs_of(seat, due, totals, opposing)
            # Compare totals over all the cards. Taking each card's minimum would add up the noise.
            gain = ((lower - bounds) * payoffs.matches_by_card(seat, opposing)).sum(0)
            is_lowered = absent_hands(own, payoffs.weights[seat]) & (gain < 0) & own.any()
            payoffs.set_evs(seat, due, np.where(is_lowered, lower, bounds), opposing, bounds)
    return strategies | Mixes(start, payoffs, strategies).with_absent_hands_at_best()


class _TracedPasses(Passes):
    """These passes update only the turn and the river. The flop keeps to its average strategy."""

    def _visit_street(self, job: int, number: int, stage: Stage, halves: int) -> None:
        if not stage.links.is_first:
            super()._visit_street(job, number, stage, halves)
        elif halves == DOWN:
            super()._visit_street(BEST, number, stage, halves)
            weights = stage.sides[1 - number % 2].weights.ravel()
            # The opponent's reach at each exit, as [batch, hand, exit].
            reach = stage.links.exit_reach.reshape(-1, stage.links.stride, WIDTH)[:, : len(weights)]
            reach += _TRACE / weights.sum() * weights[:, None] * reach.sum(1, keepdims=True)
