"""The terms of the rule by which the villain answers an action. Each engine minimises them.

1. Minimise the weighted sum of the squares of what the player's hands gain over their allowance.
2. Holding those gains, minimise the weighted sum of the squares of what the hands are paid, counted
   from the most that they can lose. Strong hands count for most.

Both sums are strictly convex, so each hand has one price. docs/method.md gives the reasons.

Every hand of the player's counts at its deck weight, even one that never gets here. In the second
step that weight is multiplied by max(0, 2 × equity − 1) + 0.001. So in AKQJT9 the villain calls
just enough, with better hands first.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from solver.game.best_response import BestResponse, Reach, Strategies, as_policy
from solver.game.betting import State
from solver.game.payoffs import Floats, Payoffs, per_match

_LEAST_STRENGTH = 1e-3


@dataclass(frozen=True)
class Subgame:
    """All that follows `root`, where the villain arrives with `reach`.

    Every hand of the player's counts at its deck weight, even one that never gets here.
    """

    payoffs: Payoffs
    player: int
    root: State
    reach: Floats

    @cached_property
    def matches(self) -> Floats:
        return self.payoffs.matches(self.player, self.reach)

    @cached_property
    def shares(self) -> Floats:
        """How often the player holds each hand when the villain gets here."""
        met = self.payoffs.weights[self.player] * self.matches
        return per_match(met, met.sum(keepdims=True))

    @cached_property
    def strength(self) -> Floats:
        """How far each hand is ahead of the villain's range: its weight in the rule's step 2."""
        street = (self.root.parent or self.root).street
        equity = self.payoffs.equity(self.player, street, self.reach)
        return np.maximum(2 * equity - 1, 0) + _LEAST_STRENGTH

    @property
    def most_lost(self) -> float:
        """The most that a hand can lose, in pots: what it has put in, since it can give up."""
        return self.root.spent[self.player] / self.root.rules.pot

    def choices(self, strategies: Strategies) -> Iterator[Choice]:
        """Yield the subgame after each action of the player's that the villain answers.

        Each comes with its allowance, which is what the player's hands are worth before the action.
        The earliest come first, and the caller may put a new reply into `strategies` at each one.
        """
        pending = [(self.root, self.reach)]
        for state, reach in pending:
            if not reach.any() or not has_choice(state, 1 - self.player):
                continue
            if state.seat != self.player:
                pending += zip(state.children, reach * strategies[state.key], strict=True)
                continue
            pending += ((child, reach) for child in state.children)
            if state.is_choice:
                allowed = replace(self, root=state, reach=reach).pays(strategies)
                for child in state.children:
                    if has_choice(child, 1 - self.player):
                        yield replace(self, root=child, reach=reach), allowed

    def pays(self, strategies: Strategies) -> Floats:
        """What the villain's strategies pay each hand, in totals like `BestResponse.values`."""
        villain = Reach(self.reach, 1 - self.player, as_policy(strategies), start=self.root.key)
        return BestResponse(self.payoffs, self.player, villain).values(self.root)

    def in_pots(self, values: Floats) -> Floats:
        """Turn totals over the villain's reach into EVs, as shares of the starting pot."""
        return per_match(values, self.matches) / self.root.rules.pot

    def gains(self, pays: Floats, allowed: Floats) -> Floats:
        return self.in_pots(np.maximum(pays - allowed, 0))

    def mean_gain(self, pays: Floats, allowed: Floats) -> float:
        return float(self.shares @ self.gains(pays, allowed))


Choice = tuple[Subgame, Floats]  # a subgame and its allowance, as `Subgame.choices` yields them


def has_choice(root: State, seat: int) -> bool:
    return any(state.is_choice and state.seat == seat for state in root.walk())
