"""Solving the rest of a hand again, safely (Brown and Sandholm, 2017).

The villain's range is known. The player's is the one that the solution brings, with a trace of
every other hand, and a gadget adds more of any hand that would win more than it was promised.
"""

from __future__ import annotations

import numpy as np

from solver.game.best_response import Reach, Strategies, as_policy
from solver.game.betting import OOP
from solver.game.engine import Step
from solver.game.payoffs import Floats, per_match
from solver.game.reply_rule import Subgame
from solver.postflop.cfr import Cfr
from solver.postflop.gadget import Gadget
from solver.postflop.layout import Layout
from solver.postflop.multi_street import promise
from solver.postflop.pruning import prunings
from solver.postflop.runout_payoffs import RunoutPayoffs

# By the streets that are left. Work is in the units of `Cfr.work`.
_WORK = {1: 16_000_000, 2: 200_000_000, 3: 0}
_ITERATIONS = {1: (300, 3_000), 2: (120, 600), 3: (80, 80)}
_TRACE = 0.01  # of the player's range
_VILLAINS_TRACE = 1e-9  # so that a hand which only a flawed villain brings here has a strategy
_SHARE_WITHOUT_GADGET = 0.2  # of the iterations: what a hand gains in the first means nothing
_PULL = 300.0
_PRUNING_MAY_ADD = {1: 1e-5, 2: 1e-4, 3: 1e-4}  # of the pot


class Resolve:
    """Making one solves. `allowed` is as `BestResponse.values`; with None there is no gadget."""

    def __init__(
        self, subgame: Subgame, base: Floats, allowed: Floats | None, threads: int, on_step: Step
    ) -> None:
        """`base` is the player's range by the solution, which may be empty."""
        self._subgame, self._allowed, self._on_step = subgame, allowed, on_step
        root, payoffs, player = subgame.root, subgame.payoffs, subgame.player
        self._streets = root.rules.streets - root.street
        self._pot = root.pot - root.to_call
        self._range = _scaled(_scaled(base) + _TRACE * _scaled(payoffs.weights[player]))
        villains = subgame.reach + _VILLAINS_TRACE * subgame.reach.sum() * _scaled(
            payoffs.weights[1 - player]
        )
        reaches = (self._range, villains) if player == OOP else (villains, self._range)
        gadget = None if allowed is None else Gadget(subgame, allowed, 0.0, self._range)
        self._cfr = cfr = Cfr(Layout(root, payoffs, reaches, np.float32, gadget), threads)
        iterations = int(np.clip(_WORK[self._streets] / cfr.work, *_ITERATIONS[self._streets]))
        cfr.iterate(int(_SHARE_WITHOUT_GADGET * iterations), on_step)
        if allowed is not None:
            cfr.layout.load(
                Gadget(
                    subgame, allowed, _PULL / iterations * root.rules.pot / self._pot, self._range
                )
            )
        cfr.iterate(iterations - cfr.iterations, on_step)
        self.strategies = self._pruned()
        self.error = cfr.measure(on_step) * root.rules.pot / self._pot

    def promise(self, seat: int, opponents: Floats) -> None:
        """Leave the seat's values after each card in the payoffs, if cards are to come."""
        root, payoffs = self._subgame.root, self._subgame.payoffs
        if isinstance(payoffs, RunoutPayoffs):
            self._cfr.layout.weigh(1 - seat, opponents)
            values = self._cfr.values_by_card(seat, self._on_step)
            reach = Reach(opponents, 1 - seat, as_policy(self.strategies), root.key)
            promise(payoffs, seat, values, reach)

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
        """In chips: what the villain pays the player's range, plus what any hand gains."""
        subgame = self._subgame
        pays = self._cfr.best_values(subgame.player, self._on_step)
        pays += subgame.matches * subgame.root.rules.pot / 2
        gain = 0.0 if self._allowed is None else subgame.mean_gain(pays, self._allowed)
        return float(self._range @ pays / subgame.reach.sum()) + gain * subgame.root.rules.pot


def _scaled(reach: Floats) -> Floats:
    return per_match(reach, reach.sum(keepdims=True))
