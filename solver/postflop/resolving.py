"""Solving the rest of a hand again, safely (Brown and Sandholm, 2017).

The villain's range is known. The player's is the one that the solution brings, with a trace of
every other hand, and a gadget adds more of any hand that would win more than its bound. The
bound is the counterfactual value that the earlier solve gave the hand.
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from solver.game.best_response import Reach, Strategies, as_policy
from solver.game.betting import OOP
from solver.game.engine import Step
from solver.game.payoffs import Floats, per_match
from solver.game.reply_rule import Subgame
from solver.holdem.cards import FULL_BOARD
from solver.postflop.cfr import Cfr
from solver.postflop.every_river import EveryRiver, EveryRiverLayout
from solver.postflop.gadget import Gadget
from solver.postflop.layout import Layout
from solver.postflop.pruning import prunings
from solver.postflop.runout_payoffs import RunoutPayoffs
from solver.progress import sharing

# The work to spend, in the units of `Cfr.work`, and the fewest and the most iterations. Both are
# listed by the number of streets that are left.
_WORK = {1: 16_000_000, 2: 60_000_000, 3: 800_000_000}
_ITERATIONS = {1: (300, 3_000), 2: (120, 600), 3: (120, 300)}
# A river's error in chips grows with its pot, so it gets these iterations for each pot that the
# turn began with, up to a limit.
_SETTLING_ITERATIONS, _MOST_SETTLING = 70, 600
_TRACE = 0.01  # of the player's range
_VILLAINS_TRACE = 1e-9  # so that a hand which only a flawed villain brings here has a strategy
_SHARE_WITHOUT_GADGET = 0.2  # of the iterations, since a hand's early gains are only noise
_PULL = {1: 300.0, 2: 300.0, 3: 1_500.0}  # the gadget's step times the iterations
_PRUNING_MAY_ADD = {1: 1e-5, 2: 1e-4, 3: 1e-4}  # of the pot


class _Run:
    """CFR under the gadget.

    `allowed` holds the bounds, in the units of `BestResponse.values`. With None there is no gadget.
    `base` is the range that the solution gives the player, which may be empty.
    """

    def __init__(
        self,
        kind: type[Layout],
        subgame: Subgame,
        base: Floats,
        allowed: Floats | None,
        threads: int,
    ) -> None:
        root, payoffs, player = subgame.root, subgame.payoffs, subgame.player
        self.pot = root.pot - root.to_call
        self.range = _scaled(_scaled(base) + _TRACE * _scaled(payoffs.weights[player]))
        trace = _VILLAINS_TRACE * subgame.reach.sum() * _scaled(payoffs.weights[1 - player])
        villains = subgame.reach + trace
        reaches = (self.range, villains) if player == OOP else (villains, self.range)
        self._gadget = None if allowed is None else Gadget(subgame, allowed, 0.0, self.range)
        self.cfr = Cfr(kind(root, payoffs, reaches, np.float32, self._gadget), threads)

    def iterate(self, times: int, on_step: Step) -> None:
        self.cfr.iterate(int(_SHARE_WITHOUT_GADGET * times), on_step)
        if gadget := self._gadget:
            root = gadget.subgame.root
            step = _PULL[root.rules.streets - root.street] / times * root.rules.pot / self.pot
            self.cfr.layout.load(replace(gadget, step=step))
        self.cfr.iterate(times - self.cfr.iterations, on_step)


class Resolve:
    """A subgame, which is solved as this object is made. `_Run` explains the arguments."""

    def __init__(
        self, subgame: Subgame, base: Floats, allowed: Floats | None, threads: int, on_step: Step
    ) -> None:
        self._subgame, self._base, self._allowed = subgame, base, allowed
        self._threads, self._on_step = threads, on_step
        self._streets = subgame.root.rules.streets - subgame.root.street
        run = _Run(Layout, subgame, base, allowed, threads)
        self._cfr, self._range, self._pot = run.cfr, run.range, run.pot
        affordable = _WORK[self._streets] / run.cfr.work
        iterations = int(np.clip(affordable, *_ITERATIONS[self._streets]))
        run.iterate(iterations, sharing(on_step, lambda: run.cfr.iterations / iterations))
        self.strategies = self._pruned()
        self.error = run.cfr.measure(on_step) * subgame.root.rules.pot / run.pot

    def keep_values(self, seat: int, opponents: Floats, effort: int = 1) -> None:
        """Leave the seat's counterfactual values in the payoffs, if cards are to come."""
        subgame, on_step = self._subgame, self._on_step
        if isinstance(payoffs := subgame.payoffs, RunoutPayoffs):
            self._cfr.layout.weigh(1 - seat, opponents)
            values = self._cfr.values_by_card(seat, on_step)
            reach = Reach(opponents, 1 - seat, as_policy(self.strategies), subgame.root.key)
            payoffs.set_totals(seat, values, reach)
            if seat == subgame.player:
                settle_rivers(subgame, self._base, self.strategies, self._threads, on_step, effort)

    def _pruned(self) -> Strategies:
        layout, found = self._cfr.layout, self._cfr.strategies()
        most = self._paid() + _PRUNING_MAY_ADD[self._streets] * self._pot
        for strategies in prunings(self._subgame.root, found):
            layout.adopt(strategies)
            if self._paid() <= most:
                return strategies
        layout.adopt(found)
        return found

    def _paid(self) -> float:
        """The chips that the villain pays the player's range, plus what hands gain over bounds."""
        subgame = self._subgame
        pays = self._cfr.best_values(subgame.player, self._on_step)
        pays += subgame.matches * subgame.root.rules.pot / 2
        gain = 0.0 if self._allowed is None else subgame.mean_gain(pays, self._allowed)
        return float(self._range @ pays / subgame.reach.sum()) + gain * subgame.root.rules.pot


def settle_rivers(
    subgame: Subgame,
    base: Floats,
    strategies: Strategies,
    threads: int,
    on_step: Step,
    effort: int = 1,
) -> None:
    """On a turn, set the player's EVs to what the rivers will pay once they are solved again.

    The turn's own solve leaves its rivers loose for the hands that never get there, and would
    pay those far more. So each river is given a short run of the solve that play will give it. The
    bounds stay as they were, or that run and play would not be solving the same game.
    """
    root, payoffs, player = subgame.root, subgame.payoffs, subgame.player
    if not isinstance(payoffs, RunoutPayoffs) or len(payoffs.deal.board) != FULL_BOARD - 1:
        return
    own = Reach(base, player, as_policy(strategies), root.key)
    villains = Reach(subgame.reach, 1 - player, as_policy(strategies), root.key)
    for due in (state for state in root.walk() if state.awaits_card and villains(state).any()):
        rivers = EveryRiver(payoffs, player, due.past_card, villains(due))
        bounds = payoffs.counterfactual_values[player][due.key].bounds
        allowed = (bounds - due.spent[player]) * rivers.matches
        run = _Run(EveryRiverLayout, rivers, own(due), allowed, threads)
        pots = due.pot / root.grading_pot
        run.iterate(effort * min(round(_SETTLING_ITERATIONS * pots), _MOST_SETTLING), on_step)
        payoffs.set_totals(player, {due: run.cfr.best_values(player, on_step)}, villains, bounds)


def _scaled(reach: Floats) -> Floats:
    return per_match(reach, reach.sum(keepdims=True))
