"""The villain's reply to an action, whether or not the equilibrium ever takes it.

The rule: of the replies that minimise what the player's hands gain over their equilibrium values,
use the one that pays the strong hands least. docs/method.md gives the reasons.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from solver.game.best_response import BestResponse, Reach, Strategies, as_policy
from solver.game.betting import State
from solver.game.payoffs import Floats, Payoffs
from solver.toy.reply_program import ReplyProgram

TOLERANCE = 2e-6  # of the pot: what paying strong hands less may add to the player's gain
# What a chip paid counts for beside a chip gained. Too small a figure would let the rounding in an
# equilibrium decide between replies.
_PAY_COSTS = (1e-2, 1e-3, 1e-4)
_TIE_BREAK = 0.02


class NoReplyError(ArithmeticError):
    pass


@dataclass(frozen=True)
class Reply:
    strategies: Strategies  # the villain's, from the action on
    pays: Floats  # each of the player's hands, as `BestResponse.values`


@dataclass
class Replier:
    """Finds the replies to one seat, the player's."""

    payoffs: Payoffs
    player: int
    tolerance: float = TOLERANCE
    on_step: Callable[[], None] = lambda: None

    def reply_to(self, after: State, reach: Floats, allowed: Floats) -> Strategies:
        """As `Engine.reply_to`."""
        strategies = dict(Subgame(self, after, reach).reply(allowed).strategies)
        self.revise(strategies, after, reach)
        return strategies

    def revise(self, strategies: Strategies, state: State, reach: Floats) -> None:
        """Apply the rule to every choice of the player's from `state` on, earliest first."""
        if state.is_over or not reach.any():
            return
        if state.seat != self.player:
            for child, chance in zip(state.children, strategies[state.key], strict=True):
                self.revise(strategies, child, reach * chance)
            return
        if state.is_choice:
            response = self.response(strategies, state, reach)
            allowed = response.values(state)
            for child in state.children:
                if any(later.is_choice and later.seat != self.player for later in child.walk()):
                    standing = Reply({}, response.values(child))
                    strategies.update(
                        Subgame(self, child, reach).reply(allowed, standing).strategies
                    )
        for child in state.children:
            self.revise(strategies, child, reach)

    def response(self, strategies: Strategies, state: State, reach: Floats) -> BestResponse:
        villain = Reach(reach, 1 - self.player, as_policy(strategies), start=state.key)
        return BestResponse(self.payoffs, self.player, villain)


class Subgame:
    """What follows one action of the player's, against the villain's range at that point."""

    def __init__(self, replier: Replier, root: State, reach: Floats) -> None:
        self._replier, self._root, self._reach = replier, root, reach
        self._player, payoffs = replier.player, replier.payoffs
        self._matches = payoffs.matches(self._player, reach)
        # Scaled so that gains are per time that the villain gets here, however seldom that is.
        weights = payoffs.weights[self._player]
        self._weights = weights / (weights @ self._matches)

    @cached_property
    def _program(self) -> ReplyProgram:
        return ReplyProgram(self._root, self._replier.payoffs, self._player, self._reach)

    def gain(self, reply: Reply, allowed: Floats) -> float:
        """What the player's hands get above `allowed`, in pots."""
        return float(self._weights @ np.maximum(reply.pays - allowed, 0)) / self._root.rules.pot

    def safest(self, allowed: Floats) -> Reply:
        """Some reply that minimises the gain."""
        if reply := self._solve(allowed, np.zeros_like(allowed)):
            return reply
        raise NoReplyError(f"the reply to {self._root.text!r} could not be computed")

    def minimax(self) -> Reply:
        """A strategy that holds the player's whole range to the least."""
        # Allowed less than any hand can get, all that the player wins counts as gain.
        return self.safest(-(self._root.rules.pot + self._root.rules.stack) * self._matches)

    def reply(self, allowed: Floats, standing: Reply | None = None) -> Reply:
        """The reply by the rule. `standing` is one already known to give no gain."""
        assert self._root.parent is not None
        payoffs, street = self._replier.payoffs, self._root.parent.street
        equity = payoffs.equity(self._player, street, self._reach)
        # Hands often trade value one for one, so no two may count the same: else a grade would
        # hang on which of two equal replies the program happened to stop at.
        standing_in_deck = payoffs.equity(self._player, street, payoffs.weights[1 - self._player])
        order = np.argsort(np.argsort(standing_in_deck, kind="stable")) / len(equity)
        strong = equity > 0.5 + 1e-9
        stress = np.where(strong, (2 * equity - 1) * (1 + _TIE_BREAK * order**2), 0)
        first = self._paying_least(allowed, stress, standing or self.safest(allowed))
        # The rule is silent on the other hands, such as which of two middling ones calls. Treat
        # them in the same way, second.
        held = np.where(strong, first.pays, np.maximum(allowed, first.pays))
        stress = np.where(strong, 0, np.sign(self._matches) * np.exp(2 * order - 2))
        return self._paying_least(held, stress, first)

    def _paying_least(self, allowed: Floats, stress: Floats, safest: Reply) -> Reply:
        if not stress.any():
            return safest
        most_gain = self.gain(safest, allowed) + self._replier.tolerance
        for cost in _PAY_COSTS:
            reply = self._solve(allowed, cost * stress)
            if reply and self.gain(reply, allowed) <= most_gain:
                return reply
        return safest

    def _solve(self, allowed: Floats, pay_cost: Floats) -> Reply | None:
        weights, replier = self._weights, self._replier
        strategies = self._program.solve(allowed, weights, weights * pay_cost, replier.on_step)
        return None if strategies is None else self._priced(strategies)

    def _priced(self, strategies: Strategies) -> Reply:
        response = self._replier.response(strategies, self._root, self._reach)
        return Reply(strategies, response.values(self._root))
