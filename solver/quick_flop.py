"""A first answer for any flop game in about a second, with a margin for its error.

`postflop/sampled_rivers.py` has the method, and `benchmarks/quick_flop.py` measures the error.
Importing this module loads numba.
"""

from __future__ import annotations

import functools

import numpy as np

from solver.equilibrium import Equilibrium, fill_unreached
from solver.errors import InputError
from solver.game.best_response import Reach, as_policy
from solver.game.betting import SEATS, Rules, State
from solver.game.game import Game
from solver.game.holdem_deal import HoldemDeal
from solver.game.matchups import SweptMatchups
from solver.game.payoffs import Floats, per_match
from solver.holdem.cards import FLOP_CARDS
from solver.jit.waiting import while_compiling
from solver.postflop.arrays import Precision, precision_for
from solver.postflop.cfr import Cfr
from solver.postflop.engine import PostflopEngine
from solver.postflop.runout_payoffs import RunoutPayoffs
from solver.postflop.sampled_rivers import CorrectedPasses, SampledLayout
from solver.progress import Report, quiet, solving

# How far the EV that an action loses may be from a full solve's, as a share of the pot once any bet
# is called. The benchmark says how often that holds.
MARGIN = 0.025
_TARGET = 5e-3  # the exploitability of the sampled game, as a share of the pot
_LEAST_ITERATIONS, _MOST_ITERATIONS = 40, 200


class QuickFlop(Equilibrium):
    """An estimate of a flop's equilibrium, which can be used in place of the full solve.

    `strategy(state)` has the flop's strategies, `responses[seat].evs(state, actions)` each hand's
    EVs, and `value(seat)` the value of the game. `reach` solves the later streets as in play.
    """

    def hand_values(self, seat: int) -> Floats:
        """What each of the seat's hands wins from the start, in chips and after rake.

        A hand's own weight does not matter, so a trace of a hand is valued like any other. A hand
        that blocks the whole opposing range has NaN.
        """
        response = self.responses[seat]
        matches = self.payoffs.matches(seat, response.opponent_reach(self.start))
        return per_match(response.values(self.start), matches, otherwise=np.nan)

    def margin(self, state: State) -> float:
        """The chips by which an action's loss may be out, at a decision on the flop."""
        return MARGIN * (state.pot + state.to_call)

    def tolerance(self, state: State, index: int | None = None) -> float:
        """As for any equilibrium, but never less than the margin."""
        return max(super().tolerance(state, index), self.margin(state))


def quick_flop(game: Game, report: Report = quiet, *, threads: int = 1) -> QuickFlop:
    """Solve a flop over a sample of its rivers. The same game always gives the same result."""
    if len(game.deal.board) != FLOP_CARDS:
        raise InputError("a quick solve needs a hold'em board of three cards")
    engine, start = PostflopEngine(game, threads), State(game.rules)
    payoffs = engine.payoffs
    assert isinstance(payoffs, RunoutPayoffs)
    precision = precision_for(game.rules, payoffs, _TARGET)
    while_compiling(lambda: _warm_up(precision), report)
    cfr = _sampled_cfr(start, payoffs, precision, threads)
    on_step = solving(report, cfr, _TARGET, _MOST_ITERATIONS)
    cfr.iterate(_LEAST_ITERATIONS, on_step)
    cfr.measure(on_step)
    strategies = cfr.run(_TARGET, _MOST_ITERATIONS, on_step).strategies()
    for seat in SEATS:
        opponent = Reach.of(payoffs, 1 - seat, as_policy(strategies))
        payoffs.set_totals(seat, cfr.values_by_card(seat, on_step), opponent)
    fill_unreached(start, payoffs, strategies)
    return QuickFlop(engine, start, strategies, cfr.gap)


def _sampled_cfr(start: State, payoffs: RunoutPayoffs, precision: Precision, threads: int) -> Cfr:
    layout = SampledLayout(start, payoffs, precision)
    return Cfr(layout, passes=CorrectedPasses(layout, threads))


@functools.cache
def _warm_up(precision: Precision) -> None:
    """Compile the kernels, or load them from numba's cache."""
    hands = (("AsAh", 1.0), ("KsKh", 1.0))
    payoffs = RunoutPayoffs(HoldemDeal((hands, hands), ("9d", "7d", "4d")), SweptMatchups)
    start = State(Rules(1.0, 1.0, bets=((), (50.0,)), streets=3))
    _sampled_cfr(start, payoffs, precision, 1).run(target=0, limit=1)
