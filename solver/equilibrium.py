"""A solved game, ready to be played. Only a size typed on a large river loads numba."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from solver.game.best_response import BestResponse, Strategies
from solver.game.betting import SEATS, Rules, Sizes, State
from solver.game.payoffs import Floats, Payoffs
from solver.toy.replies import Replier


def start_of(rules: Rules, payoffs: Payoffs, found_bets: Sizes) -> State:
    return State(replace(rules, found_bets=found_bets, coarse_curves=not payoffs.is_small))


class Equilibrium:
    """`strategies` holds both seats over the menu, and any replies to other sizes found so far."""

    def __init__(self, start: State, payoffs: Payoffs, strategies: Strategies) -> None:
        self.start, self.payoffs, self.strategies = start, payoffs, strategies
        self.responses = [BestResponse.against(self.strategy, payoffs, seat) for seat in SEATS]

    def strategy(self, state: State) -> Floats:
        """For any line in which the seat to act has kept to the menu."""
        if state.key not in self.strategies:
            for after in state.history()[1:]:
                self.prepare(after)
        return self.strategies[state.key]

    def own_reach(self, state: State) -> Floats:
        """Of the seat to act."""
        return self.responses[1 - state.seat].opponent_reach(state)

    def is_prepared(self, after: State) -> bool:
        # The villain always acts next after a bet or raise, and only those can be off the menu.
        if not after.line[-1].is_wager or after.key in self.strategies:
            return True
        return not self.own_reach(after).any()  # It never gets here, so it has no reply.

    def prepare(self, after: State, on_step: Callable[[], None] = lambda: None) -> None:
        """Find the reply to the last action, if it is not known."""
        if self.is_prepared(after):
            return
        before = after.parent
        assert before is not None
        response = self.responses[before.seat]
        replier = Replier(self.payoffs, before.seat, on_step=on_step)
        found = replier.reply_to(after, response.opponent_reach(before), response.values(before))
        self.strategies.update(found)
