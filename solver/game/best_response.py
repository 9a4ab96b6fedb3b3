"""Exact best response. It shares no code with CFR, and needs no numba: grading uses it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from solver.game.betting import IP, OOP, SEATS, Action, State
from solver.game.payoffs import Floats, Payoffs, per_match

# The chance of each menu action for each hand of the seat to act, shaped [action, hand].
Policy = Callable[[State], Floats]
# A policy written out as a table, by `State.key`.
Strategies = dict[str, Floats]
# Sizes that are off the menu, by `State.key`. A policy has their rows after the menu's.
Added = Mapping[str, tuple[Action, ...]]


def as_policy(strategies: Strategies) -> Policy:
    return lambda state: strategies[state.key]


class Reach:
    """How much of each of a seat's hands arrives at a state."""

    def __init__(
        self,
        weights: Floats,
        seat: int,
        policy: Policy,
        start: str = "",
        added: Added | None = None,
    ) -> None:
        """`weights` is the reach at the state whose key is `start`."""
        self._seat, self._policy, self.added = seat, policy, added or {}
        self._known = {start: weights}

    @classmethod
    def of(cls, payoffs: Payoffs, seat: int, policy: Policy, added: Added | None = None) -> Reach:
        return cls(payoffs.arriving[seat], seat, policy, payoffs.start, added)

    def replaced_at(self, state: State, reach: Floats) -> Reach:
        """A copy in which `reach` arrives at the state, and plays on by the same policy."""
        other = Reach(reach, self._seat, self._policy, state.key, self.added)
        earlier = (each.key for each in state.history()[:-1])
        other._known |= {key: self._known[key] for key in earlier if key in self._known}
        return other

    def children(self, state: State) -> tuple[State, ...]:
        """The states after the menu's actions, and then those after the added sizes."""
        return (*state.children, *map(state.after, self.added.get(state.key, ())))

    def __call__(self, state: State) -> Floats:
        if state.key not in self._known:
            parent, action = state.parent, state.line[-1]
            assert parent is not None
            reach = self(parent)
            if parent.seat == self._seat and reach.any():
                menu = parent.menu + self.added.get(parent.key, ())
                reach = reach * (self._policy(parent)[menu.index(action)] if action in menu else 0)
            self._known[state.key] = reach
        return self._known[state.key]


class BestResponse:
    """The most that each of a seat's hands can win against a fixed opponent."""

    def __init__(self, payoffs: Payoffs, seat: int, opponent_reach: Reach) -> None:
        self.payoffs, self.seat, self.opponent_reach = payoffs, seat, opponent_reach
        self._known: dict[str, Floats] = {}

    @classmethod
    def against(
        cls, opponent: Policy, payoffs: Payoffs, seat: int, added: Added | None = None
    ) -> BestResponse:
        return cls(payoffs, seat, Reach.of(payoffs, 1 - seat, opponent, added))

    def values(self, state: State) -> Floats:
        """Each hand's winnings over the whole hand, totalled over the opponent's reach."""
        if state.key not in self._known:
            reach = self.opponent_reach(state)
            if not reach.any():
                values = np.zeros_like(self.payoffs.weights[self.seat])
            elif state.is_over or state.awaits_card:
                values = self.payoffs.winnings(self.seat, state, reach)
            else:
                options = np.array([self.values(child) for child in self.children(state)])
                values = self._choose(state, options) if state.seat == self.seat else options.sum(0)
            self._known[state.key] = values
        return self._known[state.key]

    def children(self, state: State) -> tuple[State, ...]:
        return self.opponent_reach.children(state)

    def value(self, start: State) -> float:
        return float(self.payoffs.arriving[self.seat] @ self.values(start))

    def evs(self, state: State, actions: Sequence[Action]) -> Floats:
        """Return the EVs from this decision on, shaped [action, hand].

        An EV is NaN for a hand that no opposing hand can meet here.
        """
        matches = self.payoffs.matches(self.seat, self.opponent_reach(state))
        values = np.array([self.values(state.after(action)) for action in actions])
        evs = per_match(values, matches, otherwise=np.nan) + state.spent[self.seat]
        # A fold is worth exactly 0, where the line above would leave a rounding error.
        evs[np.outer([action.kind == "fold" for action in actions], matches > 0)] = 0.0
        return evs

    def _choose(self, state: State, options: Floats) -> Floats:
        best: Floats = options.max(0)
        return best


class FixedResponse(BestResponse):
    """The values of a seat that follows a policy, where `BestResponse` chooses the best."""

    def __init__(
        self,
        payoffs: Payoffs,
        seat: int,
        own: Policy,
        opponent: Policy,
        added: Added | None = None,
    ) -> None:
        super().__init__(payoffs, seat, Reach.of(payoffs, 1 - seat, opponent, added))
        self._own = own

    def _choose(self, state: State, options: Floats) -> Floats:
        mixed: Floats = (options * self._own(state)).sum(0)
        return mixed


def expected_rake(start: State, payoffs: Payoffs, reaches: Sequence[Reach]) -> float:
    """The chips that the house takes from an average hand, given each seat's reach.

    The hand must end on this street, since the later streets' betting is not known here.
    """
    total, pending = 0.0, [start] if start.rules.is_raked else []
    for state in pending:
        assert not state.awaits_card
        oop, ip = (reach(state) for reach in reaches)
        if state.is_over:
            total += state.rake * float(oop @ payoffs.matches(OOP, ip))
        elif oop.any() and ip.any():
            pending += reaches[state.seat].children(state)
    return total


def exploitability(start: State, payoffs: Payoffs, policy: Policy) -> float:
    """The mean of what the two best responses gain, as a share of the starting pot."""
    responses = [BestResponse.against(policy, payoffs, seat) for seat in SEATS]
    reaches = [responses[IP].opponent_reach, responses[OOP].opponent_reach]
    # The seats' own values add up to the pot less the rake, so neither has to be worked out.
    both = sum(each.value(start) for each in responses) + expected_rake(start, payoffs, reaches)
    return max(0.0, (both / start.rules.pot - 1) / 2)
