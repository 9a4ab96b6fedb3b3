"""Node locking: what a best-responding opponent wins when one node is played as stated.

The seat's decisions after the node are the best that can follow it, and all its others keep to
the equilibrium. The opponent may change everything, its choices before the node included.

With rake, a seat can lose chips that its opponent does not win. So the leak also counts the extra
rake that the seat's strategy pays against the equilibrium. It is then the sum of what the seat
loses to the equilibrium and what the opponent gains by adjusting, just as it is without rake.
"""

from __future__ import annotations

from functools import cached_property

import numpy as np

from solver.equilibrium import Equilibrium
from solver.game.best_response import (
    Added,
    BestResponse,
    FixedResponse,
    Policy,
    Reach,
    Strategies,
    expected_rake,
)
from solver.game.betting import OOP, State
from solver.game.engine import Locked, Step
from solver.game.payoffs import Floats, per_match

_LEAST_TIE = 2e-5  # of the pot: the opponent does not change its play for less


class Exploitation:
    """The best response to a seat's strategy, in the game with the `added` sizes."""

    def __init__(self, equilibrium: Equilibrium, seat: int, policy: Policy, added: Added) -> None:
        self._equilibrium, self._seat, self._policy, self._added = equilibrium, seat, policy, added
        self.response = BestResponse.against(policy, equilibrium.payoffs, 1 - seat, added=added)
        self.winnings = self.response.value(equilibrium.start)  # the opponent's, a hand
        self._counters: Strategies = {}

    @cached_property
    def rake(self) -> float:
        """The chips that the house takes a hand, while the opponent keeps to the equilibrium."""
        found, own = self._equilibrium, self.response.opponent_reach
        other = Reach.of(found.payoffs, 1 - self._seat, found.strategy)
        reaches = (own, other) if self._seat == OOP else (other, own)
        return expected_rake(found.start, found.payoffs, reaches)

    def options(self, state: State) -> Floats:
        """The opponent's values at a node of its own, [action, hand]."""
        return np.array([self.response.values(each) for each in self.response.children(state)])

    def usual(self, state: State) -> Floats | None:
        """Return the equilibrium's strategy, if it has one here, with rows for added sizes."""
        if (chances := self._equilibrium.strategies.get(state.key)) is None:
            return None
        return np.pad(chances, ((0, len(self._added.get(state.key, ()))), (0, 0)))

    def counter(self, state: State) -> Floats:
        """The opponent's strategy. It keeps to the equilibrium wherever that is as good."""
        if state.key not in self._counters:
            equilibrium, options = self._equilibrium, self.options(state)
            met = equilibrium.payoffs.matches(state.seat, self.response.opponent_reach(state))
            tie = max(equilibrium.engine.mix_tolerance, _LEAST_TIE) * state.rules.pot * met
            usual = self.usual(state)
            kept = (options >= options.max(0) - tie) * (0.0 if usual is None else usual)
            kept[options.argmax(0), np.arange(len(met))] += ~kept.any(0)
            self._counters[state.key] = per_match(kept, kept.sum(0))
        return self._counters[state.key]

    @cached_property
    def victim(self) -> FixedResponse:
        """The seat's own values against `counter`."""
        payoffs = self._equilibrium.payoffs
        return FixedResponse(payoffs, self._seat, self._policy, self.counter, added=self._added)


class NodeLock:
    """One node played as stated. Creating a lock solves the play that follows it.

    The line to `state` must be prepared, and some hand must get there.
    """

    def __init__(
        self, equilibrium: Equilibrium, state: State, locked: Locked, on_step: Step = lambda: None
    ) -> None:
        self.equilibrium, self.state = equilibrium, state
        self.reach = equilibrium.own_reach(state)
        self.locked = {action: each for action, each in locked.items() if each @ self.reach > 0}
        typed = tuple(action for action in self.locked if action not in state.menu)
        self.actions = state.menu + typed
        self.chances = np.array([self.locked.get(a, 0 * self.reach) for a in self.actions])
        # A typed size of the opponent's joins its choices, or it could never bring play here.
        added = {
            after.parent.key: after.line[-1:]
            for after in state.history()
            if after.parent and after.line[-1] not in after.parent.menu
        }
        self.before = Exploitation(equilibrium, state.seat, equilibrium.strategy, added)
        self._strategies = {state.key: self.chances}
        for action in typed if state.rules.is_raked else ():
            equilibrium.prepare(state.after(action), on_step)  # The rake depends on the reply.
        later = (each for action in self.locked for each in state.after(action).walk())
        if any(each.is_choice and each.seat == state.seat for each in later):
            self._strategies |= equilibrium.engine.best_continuation(
                state, self.reach, self.locked, self._elsewhere(), on_step
            )
        self.after = Exploitation(equilibrium, state.seat, self._policy, added | {state.key: typed})

    @property
    def gain(self) -> float:
        """The leak, in chips for each hand dealt. It is below 0 if typed sizes beat the menu."""
        return self.after.winnings - self.before.winnings + self.after.rake - self.before.rake

    @property
    def losses(self) -> Floats:
        """What the seat loses to the opponent's counter-strategy, by the hand that it holds."""
        start, weights = self.equilibrium.start, self.equilibrium.payoffs.weights[self.state.seat]
        return weights * (self.before.victim.values(start) - self.after.victim.values(start))

    def _policy(self, state: State) -> Floats:
        if not state.is_choice:
            return np.ones((1, len(self.reach)))
        found = self._strategies.get(state.key)
        return self.equilibrium.strategy(state) if found is None else found

    def _elsewhere(self) -> Floats:
        """What each opposing hand must be paid from the node on for it to come here."""
        state, response = self.state, self.before.response
        met = self.equilibrium.payoffs.matches(response.seat, self.reach)
        needed = np.full(len(met), -np.inf)
        for after in state.history()[1:]:
            assert after.parent is not None
            others = [each for each in response.children(after.parent) if each.key != after.key]
            for values in map(response.values, others):
                is_own = after.parent.seat == response.seat
                needed = np.maximum(needed, values) if is_own else needed - values
        # No hand that comes can lose more than it has put in.
        elsewhere: Floats = np.maximum(
            needed, -(state.spent[response.seat] + state.rules.pot) * met
        )
        return elsewhere
