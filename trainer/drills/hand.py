"""One deal, played against a villain."""

from __future__ import annotations

import random
from dataclasses import dataclass, replace

from solver.game.best_response import Policy
from solver.game.betting import Action, State
from solver.game.deal import Deal, Holding
from trainer.records.decision import HandRecord


@dataclass(frozen=True)
class Hand:
    deal: Deal
    number: int
    seat: int  # the player's
    places: tuple[int, int]  # of each seat's holding in its range
    state: State
    seed: str  # seeds the villain's mixing
    expected: float = 0.0  # these three as in `HandRecord`
    on_offer: float = 0.0
    weight: float = 1.0

    @property
    def place(self) -> int:
        return self.places[self.seat]

    def holding(self, seat: int) -> Holding:
        return self.deal[seat][self.places[seat]]

    def after(self, action: Action, villain: Policy, loss: float = 0.0) -> Hand:
        moved = replace(self, state=self.state.after(action), expected=self.expected - loss)
        return moved.played_on(villain)

    def played_on(self, villain: Policy) -> Hand:
        """Make the villain's moves and the forced ones, up to the player's next choice."""
        state = self.state
        while not state.is_over and not (state.seat == self.seat and state.is_choice):
            if state.is_choice:
                chances = villain(state)[:, self.places[state.seat]].tolist()
                dice = random.Random(f"{self.seed} {len(state.line)}")
                state = dice.choices(state.children, chances)[0]
            else:
                state = state.children[0]
        return replace(self, state=state)

    @property
    def roll(self) -> int:
        return random.Random(f"{self.seed} roll {len(self.state.line)}").randint(1, 100)

    @property
    def ending(self) -> HandRecord | None:
        state, mine, theirs = self.state, self.holding(self.seat), self.holding(1 - self.seat)
        if not state.is_over:
            return None
        if state.is_showdown:
            lead = mine.hand_rank[state.street] - theirs.hand_rank[state.street]
            share = 0.5 if lead == 0 else float(lead > 0)
        else:
            share = float(state.seat == self.seat)
        won = share * state.pot - state.spent[self.seat]
        return HandRecord(
            self.number,
            self.seat,
            mine.name,
            theirs.name,
            state.key,
            won,
            self.expected,
            self.on_offer,
            self.weight,
        )
