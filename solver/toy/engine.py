"""The engine for toy games, and for rivers with as few hands."""

from __future__ import annotations

from functools import cached_property

from solver.game.best_response import Policy, Strategies
from solver.game.betting import ALL_IN, SEATS, State
from solver.game.engine import Assumed, Engine, ForcedAction, Found, Locked, Step
from solver.game.matchups import DenseMatchups
from solver.game.payoffs import Floats
from solver.game.reply_rule import Subgame
from solver.game.symmetry import Symmetry
from solver.game.toy_deal import ToyDeal
from solver.progress import Report
from solver.toy.least_loss import LeastLossProgram
from solver.toy.replies import Replier
from solver.toy.reply_program import EquilibriumSet, ReplyProgram


class ToyEngine(Engine):
    matchups = DenseMatchups
    precision = "<f8"
    play_target = ToyDeal.default_target
    mix_tolerance = 1e-6
    curve_sizes = (
        *(1, 2, 3, 5, 7.5, 10, 12.5, 15, 17.5, 20, 22.5, 25, 27.5, 30, 33, 36, 40, 45, 50, 55, 60),
        *(66, 70, 75, 80, 90, 100, 110, 125, 140, 150, 175, 200, 225, 250, 300, 350, 400, 500, 650),
        *(800, 1000, 1500, 2500, 5000, ALL_IN),
    )
    curve_work = 6_000

    @cached_property
    def _symmetry(self) -> Symmetry:
        return Symmetry(self.payoffs)

    def warm_up(self, target: float) -> None:
        from solver.toy.solve import warm_up  # Loads numba.

        warm_up(self.payoffs)

    def solve(self, target: float, polish: bool, report: Report) -> Found:
        from solver.toy.solve import solve

        return solve(self.game, self.payoffs, target, polish, report)

    def reply_to(self, after: State, reach: Floats, allowed: Floats, on_step: Step) -> Strategies:
        replier = Replier(self.payoffs, self._symmetry, 1 - after.seat, on_step=on_step)
        return replier.reply_to(after, reach, allowed)

    def minimax(self, root: State, seat: int, reach: Floats) -> Strategies:
        return Replier(self.payoffs, self._symmetry, 1 - seat).minimax(root, reach)

    def exact_strategies(self, start: State) -> Strategies:
        oop, ip = (self.minimax(start, seat, self.payoffs.weights[seat]) for seat in SEATS)
        return oop | ip

    def best_continuation(
        self, root: State, reach: Floats, locked: Locked, elsewhere: Floats, on_step: Step
    ) -> Strategies:
        subgame = Subgame(self.payoffs, 1 - root.seat, root, reach)
        return ReplyProgram(subgame, on_step, locked).safest(elsewhere)

    def least_loss(self, forced: ForcedAction, on_step: Step) -> Assumed:
        return LeastLossProgram(forced, on_step).solve()

    def all_equilibria(self, start: State, seat: int, shipped: Policy) -> EquilibriumSet:
        return EquilibriumSet(start, self.payoffs, seat, shipped)
