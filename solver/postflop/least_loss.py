"""`Engine.least_loss` for large ranges: CFR, with one seat's range learnt as it goes."""

from __future__ import annotations

import numpy as np

from solver.game.best_response import Reach, as_policy
from solver.game.betting import OOP, SEATS
from solver.game.engine import Assumed, ForcedAction, Step
from solver.game.payoffs import Floats, per_match
from solver.game.reply_rule import Subgame
from solver.postflop.cfr import Cfr
from solver.postflop.kernels import UPDATE
from solver.postflop.layout import Layout
from solver.postflop.resolving import settle_rivers
from solver.postflop.runout_payoffs import RunoutPayoffs
from solver.postflop.sampled_rivers import CorrectedPasses, SampledLayout

# By the streets that are left: the exploitability to reach, and the most iterations.
_GOALS = {1: (2e-5, 4_000), 2: (1e-3, 600), 3: (3e-3, 150)}
_QUICK_GOALS = {1: (1e-4, 1_000), 2: (4e-3, 120), 3: (1e-2, 60)}
_SAMPLED_WORK = 1_500_000  # as in `SampledLayout`
# The other seat's range gets this trace of every hand, so that each has a strategy and a value.
_TRACE = 1e-3
_LEAST_REGRET, _RESIDUE = 1e-12, 1e-4


def least_loss(forced: ForcedAction, threads: int, on_step: Step, is_quick: bool) -> Assumed:
    """See `Engine.least_loss`. This also leaves any later streets' values in the payoffs.

    A quick one samples a flop's rivers, and leaves a turn's unsettled, as the quick flop does.
    """
    root, payoffs, seat = forced.root, forced.payoffs, forced.seat
    streets = root.rules.streets - root.street
    cfr = _RangeCfr(forced, threads, is_sampled=is_quick and streets == 3)
    goal, limit = (_QUICK_GOALS if is_quick else _GOALS)[streets]
    cfr.run(goal, limit, on_step)
    taking, strategies = cfr.average, cfr.strategies()
    taking[taking < _RESIDUE * taking.max()] = 0
    if isinstance(payoffs, RunoutPayoffs):
        reaches = [payoffs.arriving[each] * (taking if each == seat else 1) for each in SEATS]
        for each, reach in enumerate(reaches):
            cfr.layout.weigh(each, reach)
            opponent = Reach(reach, each, as_policy(strategies), root.key)
            payoffs.set_totals(1 - each, cfr.values_by_card(1 - each, on_step), opponent)
            if not is_quick:
                subgame = Subgame(payoffs, 1 - each, root, reach)
                settle_rivers(subgame, reaches[1 - each], strategies, threads, on_step)
    return Assumed(taking, strategies, cfr.gap)


class _RangeCfr(Cfr):
    """CFR that also learns which of the forced seat's hands take the action.

    A hand's chance of taking it is in proportion to its regret for not taking it, and at most 1.
    Regret is counted from the loss of the hands that take the action only in part, since those are
    the ones that would make room for another.
    """

    def __init__(self, forced: ForcedAction, threads: int, is_sampled: bool) -> None:
        payoffs, seat = forced.payoffs, forced.seat
        self._forced, self._seat, self._whole = forced, seat, payoffs.arriving[seat]
        others, dealt = payoffs.arriving[1 - seat], payoffs.weights[1 - seat]
        self._others = others + _TRACE * others.sum() * dealt / dealt.sum()
        self._matches = payoffs.matches(seat, self._others)
        reaches = (self._whole, self._others) if seat == OOP else (self._others, self._whole)
        if is_sampled:
            layout = SampledLayout(forced.root, payoffs, reaches, np.float32, _SAMPLED_WORK)
            super().__init__(layout, passes=CorrectedPasses(layout, threads))
        else:
            super().__init__(Layout(forced.root, payoffs, reaches, np.float32), threads)
        self._can_start_warm = False  # The forced range has to be learnt in every iteration.
        self._regrets = np.full(len(self._whole), _LEAST_REGRET)
        self._taking = self._in_proportion()
        self._sum, self._weight = 0 * self._taking, 0.0
        self._enter(self._taking)

    @property
    def average(self) -> Floats:
        return self._sum / self._weight

    def iterate(self, times: int, on_step: Step) -> None:
        self._enter(self._taking)
        for done in range(self.iterations, self.iterations + times):
            for seat in SEATS:
                self._passes.run(UPDATE, (2 * done + seat, 2 * done + seat + 1), on_step)
                if seat == self._seat:
                    self._learn(self._losses(self.layout.values(seat)), done)
                else:  # This pass adds the forced seat's play to its average, with this weight.
                    self._sum += (weight := (done + 1.0) ** 4) * self._taking
                    self._weight += weight
            self.iterations += 1
            on_step()

    def measure(self, on_step: Step) -> float:
        """Find the gap, in which the forced seat's best response also chooses its hands."""
        forced, reach = self._forced, self._enter(self.average)
        losses = self._losses(self.best_values(self._seat, on_step))
        order = losses.argsort()
        taken = np.diff(np.minimum(forced.held[order].cumsum(), forced.share), prepend=0)
        least = taken @ losses[order] / forced.share
        won = self._others @ self.best_values(1 - self._seat, on_step)
        met = reach * self._matches
        if forced.root.rules.is_raked:  # What neither seat wins goes to the house.
            won -= self._others @ self.average_values(1 - self._seat, on_step)
            won -= reach @ self.average_values(self._seat, on_step)
        most = (met @ forced.other_evs + won) / met.sum()
        self.gap = max(float(most - forced.root.rules.pot / 2 - least), 0.0) / 2
        self.gap /= forced.root.grading_pot
        return self.gap

    def _losses(self, values: Floats) -> Floats:
        """Each hand's loss by the action, in chips, from values counted from an even split."""
        evs = per_match(values, self._matches) + self._forced.root.rules.pot / 2
        return self._forced.other_evs - evs

    def _learn(self, losses: Floats, done: int) -> None:
        held, taking = self._forced.held, self._taking
        partly = held * taking * (taking < 1)
        bar = partly @ losses / partly.sum() if partly.any() else losses[held > 0].max()
        discount, pot = done**1.5 / (done**1.5 + 1.5), self._forced.root.pot
        self._regrets = np.maximum(discount * self._regrets + (bar - losses) / pot, _LEAST_REGRET)
        self._taking = self._in_proportion()
        self._enter(self._taking)

    def _in_proportion(self) -> Floats:
        """Scale the regrets into chances, none above 1, that together make up the share."""
        held, share = self._forced.held, self._forced.share
        regrets = self._regrets * (held > 0)
        is_full = np.zeros(len(held), bool)
        while rest := held @ (regrets * ~is_full):
            taking = np.minimum(regrets * (share - held @ is_full) / rest, 1)
            if not (filled := (taking >= 1) & ~is_full).any():
                return np.where(is_full, 1, taking)
            is_full |= filled
        return is_full.astype(float)

    def _enter(self, taking: Floats) -> Floats:
        """Set the seat's range to the hands that take the action, and return that range.

        It keeps the scale of the whole range, so that no hand is heavier than the layout allows.
        """
        self.layout.weigh(self._seat, reach := taking * self._whole, self._whole.sum())
        return reach
