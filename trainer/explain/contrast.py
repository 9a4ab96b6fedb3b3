"""The two actions that an explanation sets side by side, and the figures that it uses."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from solver.betting import State
from trainer import strength, wording
from trainer.explain.matchup import Matchup
from trainer.grading import Grader
from trainer.records import Concept, Option, Verdict
from trainer.strength import Hands


class Answers(NamedTuple):
    """How often the villain meets a bet in each way. The first three add up to 1."""

    folds: float
    worse: float  # stays in with a worse hand
    better: float  # with any other
    raises: float


def percent(fraction: float) -> str:
    # The nudge makes two figures that are equal but for rounding print alike.
    return f"{100 * fraction + 1e-6:.1f}".removesuffix(".0") + "%"


class Contrast(Matchup):
    """The player's action and the best or, if that lost nothing, the best of another kind."""

    def __init__(self, grader: Grader, state: State, hand: int, verdict: Verdict) -> None:
        super().__init__(grader, state, hand)
        self.verdict, self.chosen, self.other = verdict, verdict.chosen, verdict.best
        deal = grader.deck.game.deal
        self.names = [holding.name for holding in deal[1 - state.seat]]
        self.card = deal[state.seat][hand].name
        if not verdict.ev_lost:
            unlike = (option for option in verdict.options if option.kind != self.chosen.kind)
            self.other = max(unlike, key=self._merit)
        self.wager = next((o for o in (self.chosen, self.other) if o.action.is_wager), None)
        self.passive = max((o for o in verdict.options if not o.action.is_wager), key=self._merit)

    @property
    def concept(self) -> Concept:
        if self.state.to_call:
            raises = "raise" in (self.chosen.kind, self.verdict.best.kind)
            return "raising" if raises else "bluff-catching"
        is_weak = strength.weak(self.grader.equilibrium, self.state)[self.hand]
        return "bluffing" if is_weak else "value sizing"

    @property
    def pot_odds(self) -> float:
        return self.state.to_call / (self.state.pot + self.state.to_call)

    @property
    def call_ends_hand(self) -> bool:
        return self.state.children[1].is_over

    @property
    def call_ev(self) -> float:
        return self.verdict.options[1].ev

    def answers(self, wager: Option) -> Answers:
        stays, is_worse = self.chance_of(wager.action, "call", "raise"), self.lead > 0
        folds, raises = (
            float(self.chance_of(wager.action, kind).sum()) for kind in ("fold", "raise")
        )
        return Answers(folds, float(stays @ is_worse), float(stays @ ~is_worse), raises)

    def break_even(self, wager: Option) -> float:
        """The folds that a hand with no other way to win needs."""
        return wager.chips / (wager.chips + self.state.pot)

    def chips(self, amount: float) -> str:
        return wording.chips(amount, self.state.rules.pot)

    def hands(self, among: Hands, joiner: str = "or") -> str:
        places = np.flatnonzero(among)
        if len(places) > 3 and places[-1] - places[0] + 1 == len(places):
            return f"{self.names[places[0]]} to {self.names[places[-1]]}"
        return wording.listing([self.names[at] for at in places], joiner)

    def _merit(self, option: Option) -> tuple[float, float, bool]:
        ev = round(option.ev / self.state.rules.pot, 5)
        return ev, option.frequency or 0, option.in_equilibrium
