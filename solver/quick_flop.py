"""A first answer for any flop game in about a second, with a margin for its error.

`postflop/sampled_rivers.py` has the method, and `benchmarks/quick_flop.py` measures the error.
`benchmarks/quick_hands.py` does so for the later streets. Importing this module loads numba.
"""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from solver.equilibrium import Equilibrium, fill_unreached
from solver.errors import InputError
from solver.game.best_response import Reach, as_policy
from solver.game.betting import SEATS, Rules, State
from solver.game.game import Game
from solver.game.holdem_deal import HoldemDeal
from solver.game.matchups import SweptMatchups
from solver.game.mixes import absent_hands
from solver.game.payoffs import Floats, per_match
from solver.holdem.cards import FLOP_CARDS, FULL_BOARD
from solver.jit.waiting import while_compiling
from solver.postflop.arrays import Precision, precision_for
from solver.postflop.cfr import Cfr
from solver.postflop.engine import LaterStreetEngine, PostflopEngine
from solver.postflop.runout_payoffs import RunoutPayoffs
from solver.postflop.sampled_rivers import CorrectedPasses, SampledLayout
from solver.progress import Report, quiet, solving

_TARGET = 5e-3  # the exploitability of the sampled game, as a share of the pot
_LEAST_ITERATIONS, _MOST_ITERATIONS = 60, 200
# The size of the sample of rivers, as in `SampledLayout`. Real hands come by the thousand.
_WORK, _WORK_FOR_A_REAL_HAND = 9_000_000, 4_000_000
_TURN_ITERATIONS, _FEW_COMBOS = 100, 150  # The combos are those of both ranges.

# How far the EV that an action loses may be from a full solve's, on the flop, the turn and the
# river. These and the rest are shares of the pot once any bet is called. The benchmarks say how
# often they hold.
_MARGINS = (0.01, 0.015, 0.03)
_FOR_ABSENT_HANDS = 1.5  # times as wide, for a hand that the solution does not bring to a decision


class _Doubt(NamedTuple):
    """What a rare action adds to the margin.

    The fewer hands take an action, the less CFR settles which they are, and the reply to them.
    """

    scale: float
    least_share: float

    def at(self, share: float) -> float:
        return self.scale * (1 / math.sqrt(max(share, self.least_share)) - 1)


# The opponent's rare action leaves its whole range in doubt. The seat's own leaves only the reply.
_OWN, _OPPONENTS = _Doubt(0.0025, 1e-3), _Doubt(0.007, 1e-4)
# Where a real villain's action is rarer than this, its range is assumed, and is not CFR's residue.
_GUESSED = _OPPONENTS._replace(least_share=0.02)


class _QuickEngine(PostflopEngine):
    """Solves a turn briefly, as more work would be lost in the error of the ranges that reach it.

    Narrow ranges gain more by the whole of play's solve, and it takes them little time.
    """

    is_quick = True

    def __init__(self, game: Game, threads: int = 1) -> None:
        super().__init__(game, threads)
        if sum(map(len, game.deal.weights)) > _FEW_COMBOS:
            self.turn_iterations, self.settling_effort = _TURN_ITERATIONS, 0


class QuickFlop(Equilibrium):
    """An estimate of a flop's equilibrium, which can be used in place of the full solve.

    `strategy(state)` has the flop's strategies, `responses[seat].evs(state, actions)` each hand's
    EVs, and `value(seat)` the value of the game. The later streets that `reach` solves are of this
    class too: a turn is solved quickly, and each has a margin for the streets before it.
    """

    later_engine: type[PostflopEngine] = _QuickEngine
    is_estimate = True

    def hand_values(self, seat: int) -> Floats:
        """What each of the seat's hands wins from the start, in chips and after rake.

        A hand's own weight does not matter, so a trace of a hand is valued like any other. A hand
        that blocks the whole opposing range has NaN.
        """
        response = self.responses[seat]
        matches = self.payoffs.matches(seat, response.opponent_reach(self.start))
        return per_match(response.values(self.start), matches, otherwise=np.nan)

    def margins(self, state: State) -> Floats:
        """For each hand at a decision, the chips by which a common action's loss may be out."""
        opponents = _GUESSED if self.is_guessed else _OPPONENTS
        doubts = (
            (_OWN if seat == state.seat else opponents).at(share)
            for seat, share in self._shares_back_from(state)
        )
        is_absent = absent_hands(self.own_reach(state), self.payoffs.weights[state.seat])
        usual = _MARGINS[state.street] * np.where(is_absent, _FOR_ABSENT_HANDS, 1.0)
        return (usual + max(doubts, default=0.0)) * (state.pot + state.to_call)

    def tolerance(self, state: State, index: int | None = None) -> float:
        """As for any equilibrium, but never less than the margin."""
        least = super().tolerance(state, index)
        if not state.is_choice:
            return least
        margins = self.margins(state)
        return max(least, float(margins.min() if index is None else margins[index]))

    def reply_tolerance(self, state: State) -> float:
        """After a bet or a raise, this is its own margin, which is wide if few hands make it."""
        least, before = super().reply_tolerance(state), state.parent
        if before is None or state.key == self.start.key or not state.line[-1].is_wager:
            return least
        pot = before.pot + before.to_call
        # A river bet turns on which hands call it, so its error grows with its size.
        at_stake = state.pot + state.to_call if len(state.board) == FULL_BOARD else pot
        rarity = _OWN.at(_share_taking(self, before, state))
        return max(least, _MARGINS[before.street] * at_stake + rarity * pot)

    def _shares_back_from(self, state: State) -> Iterator[tuple[int, float]]:
        """For each action of the line, its seat and the share of that range which takes it."""
        part: Equilibrium | None = self
        while part:
            for before, after in itertools.pairwise(part.history(state)):
                yield before.seat, _share_taking(part, before, after)
            state, part = part.start, part.earlier


class QuickFlopForPlay(QuickFlop):
    """A quick flop whose strategy a villain really plays.

    The villain's range on the turn is then known, and is no estimate of a full solve's. So the
    later streets are solved and graded as they are after any other flop.
    """

    later_engine, later_kind = LaterStreetEngine, Equilibrium


def _share_taking(part: Equilibrium, before: State, after: State) -> float:
    reach = part.responses[1 - before.seat].opponent_reach
    return float(reach(after).sum() / total) if (total := reach(before).sum()) else 0.0


def quick_flop(
    game: Game, report: Report = quiet, *, threads: int = 1, for_play: bool = False
) -> QuickFlop:
    """Solve a flop over a sample of its rivers. The same game always gives the same result."""
    if len(game.deal.board) != FLOP_CARDS:
        raise InputError("a quick solve needs a hold'em board of three cards")
    engine, start = _QuickEngine(game, threads), State(game.rules)
    payoffs = engine.payoffs
    assert isinstance(payoffs, RunoutPayoffs)
    precision = precision_for(game.rules, payoffs, _TARGET)
    while_compiling(lambda: _warm_up(precision), report)
    work = _WORK_FOR_A_REAL_HAND if game.played else _WORK
    cfr = _sampled_cfr(start, payoffs, precision, work, threads)
    on_step = solving(report, cfr, _TARGET, _MOST_ITERATIONS)
    cfr.iterate(_LEAST_ITERATIONS, on_step)
    cfr.measure(on_step)
    strategies = cfr.run(_TARGET, _MOST_ITERATIONS, on_step).strategies()
    for seat in SEATS:
        opponent = Reach.of(payoffs, 1 - seat, as_policy(strategies))
        payoffs.set_totals(seat, cfr.values_by_card(seat, on_step), opponent)
    fill_unreached(start, payoffs, strategies)
    return (QuickFlopForPlay if for_play else QuickFlop)(engine, start, strategies, cfr.gap)


def _sampled_cfr(
    start: State, payoffs: RunoutPayoffs, precision: Precision, work: int, threads: int
) -> Cfr:
    layout = SampledLayout(start, payoffs, payoffs.weights, precision, work)
    return Cfr(layout, passes=CorrectedPasses(layout, threads))


@functools.cache
def _warm_up(precision: Precision) -> None:
    """Compile the kernels, or load them from numba's cache."""
    hands = (("AsAh", 1.0), ("KsKh", 1.0))
    payoffs = RunoutPayoffs(HoldemDeal((hands, hands), ("9d", "7d", "4d")), SweptMatchups)
    start = State(Rules(1.0, 1.0, bets=((), (50.0,)), streets=3))
    _sampled_cfr(start, payoffs, precision, _WORK, 1).run(target=0, limit=1)
