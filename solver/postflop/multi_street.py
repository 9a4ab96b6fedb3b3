"""Solving a turn or a flop. Only its first street is kept, with the values of what follows.

Plain CFR never meets a hand on a line that the hand does not take, so the opponent's later play can
pay that hand far too much. In play, each later street is solved with a trace of every hand in the
player's range, which prices such a hand strictly. A flop's solve therefore ends with some
iterations under the same rule, and the hands that are absent from a line take their EVs from those.
"""

from __future__ import annotations

import math
import time

import numpy as np

from solver.game.balancing import balanced
from solver.game.best_response import Reach, Strategies, as_policy
from solver.game.betting import SEATS, State
from solver.game.engine import Found, Step
from solver.game.mixes import EVERY_HAND_TARGET, Mixes, absent_hands
from solver.postflop.arrays import Precision
from solver.postflop.cfr import Cfr
from solver.postflop.kernels import BEST, DOWN, UPDATE
from solver.postflop.lanes import WIDTH, packed, unpacked
from solver.postflop.layout import ByExit, Layout, Stage
from solver.postflop.passes import Passes
from solver.postflop.pruning import prunings
from solver.postflop.runout_payoffs import RunoutPayoffs
from solver.progress import Report, counting, solving

# In play the trace is 1%, but for a whole solve. Here it has few iterations, so it is heavier.
_TRACE = 0.035
_SHARE_OF_ITERATIONS = 0.1

_SHARE_FOR_CFR = 0.999  # of the target; the rest is for rounding
# Beyond these, rounding undoes what an iteration gains.
_MOST_ITERATIONS: dict[Precision, int] = {np.uint16: 2_000, np.float32: 50_000, np.float64: 200_000}
# For play, a game that is quick to solve goes on past its target, for some seconds.
POLISH_TO, _POLISH_PACKED_TO, _POLISH_WORK = 2e-4, 1e-3, 300_000_000
_PRUNING_MAY_ADD = 0.25  # of the exploitability
# In multiples of the target: the exploitability at which the hands are checked, the widest
# gap that may be left in a mix, and the loss for which an action is taken out of one.
_CHECK_AT, _WIDEST_GAP, _CLEAR_LOSS = 0.7, 4.7, 4.2
_GROWTH_A_CHECK, _MOST_FOR_EVERY_HAND = 0.2, 1_000  # iterations
# The iterations grow by this factor after a fade, before the next one or the limit. An average of
# fewer would not smooth out CFR's swings.
_GROWTH_A_FADE = 1.4
_PLAYED = 0.002  # the least share of the deals that reach a line which is played
_FADED_TO, _ROWS_AT_ONCE = 1 / 16, 10_000
_MOST_MENDINGS = 6
_STALLED = 0.85  # Balancing has stalled if a step leaves this share of the widest gap.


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


def solve(
    start: State,
    payoffs: RunoutPayoffs,
    target: float,
    polish: bool,
    precision: Precision,
    threads: int,
    report: Report,
) -> Found:
    """Solve every runout, and leave the counterfactual values of the later streets in `payoffs`."""
    began, is_flop_for_play = time.perf_counter(), polish and start.rules.streets == 3
    cfr = Cfr(Layout(start, payoffs, payoffs.weights, precision), threads)
    limit = _MOST_ITERATIONS[precision]
    on_step = solving(report, cfr, target, limit)
    cfr.run(_SHARE_FOR_CFR * target, limit, on_step)
    strategies = cfr.strategies()
    if polish:
        limit = min(_POLISH_WORK // cfr.work, limit)
        goal = _POLISH_PACKED_TO if precision is np.uint16 else POLISH_TO
        cfr.run(goal, limit, solving(report, cfr, goal, limit))
        if is_flop_for_play and target <= EVERY_HAND_TARGET:
            strategies = _solve_every_hand(start, payoffs, cfr, target, on_step)
        else:
            strategies = _pruned(start, cfr, target, on_step)
    error = cfr.measure(on_step) if start.rules.is_raked else None
    values, iterations = [cfr.values_by_card(seat, on_step) for seat in SEATS], cfr.iterations
    traced = []
    if is_flop_for_play:
        traced = values_with_traces(cfr, threads, counting(report, "Pricing unused actions"))
    del cfr, on_step  # Free the rivers to make room for the equities.
    for seat in SEATS:
        payoffs.set_totals(seat, values[seat], Reach.of(payoffs, 1 - seat, as_policy(strategies)))
    if traced:
        strategies = price_absent_hands(start, payoffs, strategies, traced)
    return Found(start, strategies, iterations, time.perf_counter() - began, error)


def _solve_every_hand(
    start: State, payoffs: RunoutPayoffs, cfr: Cfr, target: float, on_step: Step
) -> Strategies:
    """Iterate until no hand's mix has a wide gap at any common decision.

    Exploitability is a mean over the whole range, so it can hide a large error in a few hands, or
    in all the hands at a rare decision. The layout adopts the strategies that are returned.
    """
    sums, faded_at = [side.strategy_sum for side in cfr.layout.stages[0].sides], 0
    while True:
        cfr.run(_CHECK_AT * target, _MOST_FOR_EVERY_HAND, on_step)
        # A faded average can be more exploitable than it was, and the target must still be met.
        cfr.run(_SHARE_FOR_CFR * target, _MOST_ITERATIONS[cfr.layout.precision], on_step)
        averages = [each.copy() for each in sums]
        strategies, gap = _mended(start, payoffs, cfr, target, on_step)
        if gap <= _WIDEST_GAP * target or cfr.iterations >= _MOST_FOR_EVERY_HAND:
            return strategies
        for each, average in zip(sums, averages, strict=True):
            each[:] = average  # Mending replaced the running average, which CFR needs back.
        if _GROWTH_A_FADE * faded_at <= cfr.iterations <= _MOST_FOR_EVERY_HAND / _GROWTH_A_FADE:
            _fade_averages(cfr.layout, Mixes(start, payoffs, cfr.strategies()))
            faded_at = cfr.iterations
        cfr.iterate(round(_GROWTH_A_CHECK * cfr.iterations), on_step)
        cfr.measure(on_step)


def _fade_averages(layout: Layout, mixes: Mixes) -> None:
    """Let the iterations to come outweigh those so far, on the lines that are played.

    At a rare decision the strategies are still drifting, and their average lags far behind them.
    The reply to an unused action swings instead, and only its long average deters that action.
    """
    played = set(mixes.common_decisions(_PLAYED))
    unused = {state for state in mixes.start.walk() if state.is_choice} - played
    for stage in layout.stages:
        for side, sequences in zip(stage.sides, stage.sequences, strict=True):
            kept = np.ones((side.actions, 1), np.float32)
            for node in stage.street.nodes:
                if node.key in sequences.of_node and unused.isdisjoint(node.history()):
                    kept[sequences.of_node[node.key]] = _FADED_TO
            blocks = side.strategy_sum.reshape(-1, max(side.actions, 1), WIDTH)
            for sums in np.array_split(blocks, len(side.strategy_sum) // _ROWS_AT_ONCE + 1):
                if sums.size:
                    is_packed = sums.dtype == np.uint16
                    sums[:] = packed(kept * unpacked(sums)) if is_packed else kept * sums


def _mended(
    start: State, payoffs: RunoutPayoffs, cfr: Cfr, target: float, on_step: Step
) -> tuple[Strategies, float]:
    """Mend the first street's strategies, and return the best result with its widest EV gap.

    Most gaps are closed by balancing the opponent's range. One that stays open is taken to be an
    action that the hand is giving up, and is removed. The layout adopts the result.
    """

    def evaluate(strategies: Strategies) -> Mixes:
        cfr.layout.adopt(strategies)
        valued = payoffs.detached()
        for seat in SEATS:
            opponent = Reach.of(valued, 1 - seat, as_policy(strategies))
            valued.set_totals(seat, cfr.values_by_card(seat, on_step), opponent)
        return Mixes(start, valued, strategies)

    widest = _WIDEST_GAP * target
    best = mixes = evaluate(_pruned(start, cfr, target, on_step))
    last_gap = math.inf
    for _ in range(_MOST_MENDINGS):
        if (gap := mixes.widest_gap()) <= widest:
            break
        if gap <= _STALLED * last_gap:
            mixes, last_gap = balanced(mixes, evaluate, widest), gap
        elif mended := mixes.mended(_CLEAR_LOSS * target):
            # This upsets the opponent's mixes, so they are balanced again at once.
            mixes = balanced(evaluate(mixes.strategies | mended), evaluate, widest)
            last_gap = math.inf
        else:
            break
        if cfr.measure(on_step) > _SHARE_FOR_CFR * target:
            break
        best = min(best, mixes, key=Mixes.widest_gap)
    cfr.layout.adopt(best.strategies)
    return best.strategies, best.widest_gap()


def _pruned(start: State, cfr: Cfr, target: float, on_step: Step) -> Strategies:
    """Clear CFR's residue from the first street, if that costs little. The layout adopts it."""
    most_exploitable = max(min((1 + _PRUNING_MAY_ADD) * cfr.gap, _SHARE_FOR_CFR * target), cfr.gap)
    found = cfr.strategies()
    for strategies in prunings(start, found):
        cfr.layout.adopt(strategies)
        if cfr.measure(on_step) <= most_exploitable:
            return strategies
    cfr.layout.adopt(found)
    return found
