"""The range behind an action that the solution never takes. Each engine finds it.

The seat must take the action with a small share of its range, and picks the hands that lose least
by it. What they lose depends on the reply, and the reply on those hands, so the two are found
together, as an equilibrium of what follows the action. docs/real-hands.md gives the reasons.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from solver.game.best_response import Strategies
from solver.game.betting import State
from solver.game.payoffs import Floats, Payoffs, per_match


@dataclass(frozen=True)
class ForcedAction:
    """An action that the solution never takes, and that a share of a range must now take.

    The payoffs begin at `root`, which follows the action, but have the ranges from before it.
    """

    payoffs: Payoffs
    seat: int  # the seat that takes the action
    root: State
    other_evs: Floats  # each hand's EV by its best other action, in chips over the whole hand
    share: float  # how much of the seat's range must take the action

    @cached_property
    def matches(self) -> Floats:
        return self.payoffs.matches(self.seat, self.payoffs.arriving[1 - self.seat])

    @cached_property
    def held(self) -> Floats:
        """How often the seat holds each hand before the action."""
        met = self.payoffs.arriving[self.seat] * self.matches
        return per_match(met, met.sum(keepdims=True))


class Assumed(NamedTuple):
    taking: Floats  # each hand's chance of the action
    strategies: Strategies  # for both seats, from the root on
    error: float = 0.0  # the exploitability, as a share of the pot that grades use
