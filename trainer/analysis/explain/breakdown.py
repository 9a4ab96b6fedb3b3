"""An action's EV, taken apart by the villain's hand and its answer."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from solver.game.betting import Action, Kind, State
from solver.game.payoffs import Floats
from trainer.analysis.grading import Grader
from trainer.analysis.hand_strength import HandMask


@dataclass(frozen=True)
class Branch:
    """Arrays are over the villain's hands."""

    answer: Action | None  # None where the villain has no say
    takes: Floats  # the chance that each hand answers so
    chance: Floats  # that the villain holds the hand and answers so
    worth: Floats  # to the player then, with best play afterwards


class Breakdown:
    """One hand of the player's at one node, against each hand of the villain's."""

    def __init__(self, grader: Grader, state: State, hand: int) -> None:
        self.grader, self.state, self.hand = grader, state, hand
        seat, self._payoffs = state.seat, grader.equilibrium.payoffs
        self._branches: dict[Action, list[Branch]] = {}
        self._response = grader.responses[seat]
        self.unblocked = self._response.opponent_reach(state)
        self.blocked: HandMask = self._payoffs.blocked(seat, hand)
        held = self.unblocked * ~self.blocked
        self.held: Floats = held / held.sum()
        self.lead: Floats = self._payoffs.lead(seat, state.street, hand)

    @property
    def equity(self) -> float:
        return float(self.held @ (1 + self.lead) / 2)

    def branches(self, action: Action) -> list[Branch]:
        if action not in self._branches:
            self._branches[action] = self._branch_out(action)
        return self._branches[action]

    def _branch_out(self, action: Action) -> list[Branch]:
        after, sunk = self.state.after(action), self.state.spent[self.state.seat]
        if not after.is_choice or after.seat == self.state.seat:
            return [Branch(None, np.ones_like(self.held), self.held, self._worth(after) + sunk)]
        answers = zip(after.menu, after.children, self.grader.villain(after), strict=True)
        return [
            Branch(answer, takes, self.held * takes, self._worth(child) + sunk)
            for answer, child, takes in answers
            if (self.held * takes).any()
        ]

    def chance_of(self, action: Action, *answers: Kind) -> Floats:
        found = [b.chance for b in self.branches(action) if b.answer and b.answer.kind in answers]
        return sum(found, 0 * self.held)

    def _worth(self, state: State) -> Floats:
        seat = self.state.seat
        if not self._response.opponent_reach(state).any():
            return 0 * self.held
        if state.is_over:
            share = np.full_like(self.held, state.seat == seat)
            if state.is_showdown:
                share = (1 + self._payoffs.lead(seat, state.street, self.hand)) / 2
            return share * state.pot - state.spent[seat]
        if state.seat == seat:
            return self._worth(
                max(state.children, key=lambda c: self._response.values(c)[self.hand])
            )
        answers = zip(state.children, self.grader.villain(state), strict=True)
        return sum((takes * self._worth(child) for child, takes in answers), 0 * self.held)
