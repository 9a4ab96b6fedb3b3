"""Solving a river whose ranges are too large for matrices."""

from __future__ import annotations

import itertools
import math
import time
from dataclasses import replace

import numpy as np

from solver.game.best_response import Reach, Strategies, as_policy, exploitability
from solver.game.betting import SEATS, Rules, State
from solver.game.engine import Found
from solver.game.game import Game
from solver.game.holdem_deal import DEFAULT_TARGETS
from solver.game.matchups import DenseMatchups
from solver.game.payoffs import Payoffs
from solver.game.toy_deal import ToyDeal
from solver.postflop.cfr import RiverCfr
from solver.postflop.layout import Layout, Precision
from solver.postflop.pruning import CLEAR_LOSS, mended, pruned_for_grading, prunings, worst_loss
from solver.postflop.replies import TOLERANCE, TYPED_WORK, RiverReplier
from solver.postflop.size_search import search_sizes
from solver.progress import Report, counting, solving

# Work is in the units of `RiverCfr.work`, of which some 80 million take a second.
_MOST_WORK, _MOST_ITERATIONS = 20_000_000_000, 2_000_000
_SHARE_FOR_CFR = 0.95  # of the target
# The default target alone would not give the value of the game to 0.01% of the pot.
_VALUE_TO, _VALUE_WORK = 5e-5, 20_000_000
_POLISH_TO, _POLISH_WORK, _POLISH_ITERATIONS = 3e-7, 400_000_000, 200_000
_PRUNING_MAY_COST = 5e-6
_REPLY_WORK, _POLISHED_REPLY_WORK = 4_000_000, 100_000_000  # for all the replies together
_MOST_TRIES, _NODES_TRIED = 16, 3_000  # Each try at a cheaper reply checks the whole tree.
_TRY_WORK = 4_000_000
_FLOAT32_REACHES, _FLOAT32_POTS_BEHIND = 2e-6, 100


def warm_up(precision: Precision = np.float32) -> None:
    hands = tuple(dict.fromkeys("AKQ", 1.0).items())
    payoffs = Payoffs(ToyDeal((hands, hands), (), "AKQ"), DenseMatchups)
    start = State(Rules(pot=1.0, stack=1.0, bets=((), (50.0,))))
    RiverCfr(Layout(start, payoffs, payoffs.weights, precision)).run(target=0, limit=1)


def solve(game: Game, payoffs: Payoffs, target: float, polish: bool, report: Report) -> Found:
    warm_up(precision_for(game.rules, target))
    began = time.perf_counter()
    found_bets = search_sizes(game.rules, payoffs, report) if game.any_size else ()
    searching = time.perf_counter() - began
    start = State(replace(game.rules, found_bets=found_bets))
    river = RiverSolve(start, payoffs, target, report)
    river.reach_target()
    strategies = river.with_replies(river.polished() if polish else river.pruned(), polish)
    return Found(start, strategies, river.cfr.iterations, searching + river.seconds)


def precision_for(rules: Rules, target: float) -> Precision:
    is_deep = rules.stack > _FLOAT32_POTS_BEHIND * rules.pot  # Rounding grows with the stakes.
    return np.float64 if is_deep or target < _FLOAT32_REACHES else np.float32


class RiverSolve:
    """`reach_target`, then `pruned` or `polished`, then `with_replies`."""

    def __init__(self, start: State, payoffs: Payoffs, target: float, report: Report) -> None:
        self._start, self._payoffs, self._target, self._report = start, payoffs, target, report
        precision = precision_for(start.rules, target)
        self.cfr = RiverCfr(Layout(start, payoffs, payoffs.weights, precision))
        self._replying = counting(report, "Finding the villain's replies")
        self.seconds = 0.0  # in CFR and its convergence checks

    def reach_target(self) -> None:
        self._run(_SHARE_FOR_CFR * self._target, min(_MOST_WORK // self.cfr.work, _MOST_ITERATIONS))
        if math.isclose(self._target, DEFAULT_TARGETS["river"]):
            self._run(_VALUE_TO, _VALUE_WORK // self.cfr.work)

    def pruned(self) -> Strategies:
        found = self.cfr.strategies()
        reached = self._gap(found)
        most = max(reached, min(2 * reached, (reached + self._target) / 2))
        return next(each for each in prunings(self._start, found) if self._gap(each) <= most)

    def polished(self) -> Strategies:
        """Go on until even on rare lines no hand does what a grade would call a loss."""
        cfr = self.cfr
        limit = min(_POLISH_WORK // cfr.work, _POLISH_ITERATIONS)
        self._run(_POLISH_TO, limit // 2)
        while True:
            found = cfr.strategies()
            most = 2 * self._gap(found) + _PRUNING_MAY_COST
            on_step = solving(self._report, cfr, _POLISH_TO)
            kept, loss = pruned_for_grading(self._start, self._payoffs, found, most, on_step)
            if loss <= CLEAR_LOSS or cfr.iterations >= limit:
                break
            self._run(-1.0, min(2 * cfr.iterations, limit))
        kept = mended(self._start, self._payoffs, kept, max(most, self._target / 2), on_step)
        loss = worst_loss(self._start, self._payoffs, kept)
        return self._paying_least(kept, most, max(loss, CLEAR_LOSS))

    def _paying_least(self, strategies: Strategies, most: float, most_loss: float) -> Strategies:
        """The rule for actions that are taken, too, where its reply is as good an equilibrium."""
        start, payoffs, on_step = self._start, self._payoffs, self._replying
        states = sorted(start.walk(), key=lambda state: len(state.line))
        nodes = [s for s in states if s.parent and s.parent.is_choice and s.is_choice]
        tries = min(_MOST_TRIES, _NODES_TRIED // len(states))
        taken = (node for node in nodes if self._is_reached(node, strategies))
        for after in list(itertools.islice(taken, tries)):
            if not self._is_reached(after, strategies):
                continue
            replier = RiverReplier(payoffs, 1 - after.seat, on_step, _PRUNING_MAY_COST, _TRY_WORK)
            if reply := replier.cheaper_reply(strategies, start, after):
                kept, loss = pruned_for_grading(start, payoffs, strategies | reply, most, on_step)
                if loss <= most_loss:
                    strategies = kept
        return strategies

    def _is_reached(self, state: State, strategies: Strategies) -> bool:
        weights, policy = self._payoffs.weights, as_policy(strategies)
        return all(Reach(weights[seat], seat, policy)(state).any() for seat in SEATS)

    def with_replies(self, strategies: Strategies, polish: bool) -> Strategies:
        most = max(self._target, 1.1 * self._gap(strategies))
        work = _POLISHED_REPLY_WORK if polish else _REPLY_WORK
        for replier in self._repliers(strategies, min(TOLERANCE, most / 5), work):
            reach = self._payoffs.weights[1 - replier.player]
            revised = strategies | replier.replies(strategies, self._start, reach)
            # Each reply may give up a little, and together that could pass the target.
            if self._gap(revised) <= most:
                strategies = revised
        return strategies

    def _repliers(self, strategies: Strategies, tolerance: float, work: int) -> list[RiverReplier]:
        """One for each seat, with the work shared among all the replies to be found."""
        repliers = [
            RiverReplier(self._payoffs, player, self._replying, tolerance) for player in SEATS
        ]
        count = sum(
            len(list(replier.unused(strategies, self._start, reach)))
            for replier, reach in zip(repliers, self._payoffs.weights[::-1], strict=True)
        )
        share = min(work / max(count, 1), 2 * TYPED_WORK)
        return [replace(replier, work=share) for replier in repliers]

    def _run(self, goal: float, limit: int) -> None:
        began = time.perf_counter()
        self.cfr.run(goal, limit, solving(self._report, self.cfr, goal if goal > 0 else _POLISH_TO))
        self.seconds += time.perf_counter() - began

    def _gap(self, strategies: Strategies) -> float:
        return exploitability(self._start, self._payoffs, as_policy(strategies))
