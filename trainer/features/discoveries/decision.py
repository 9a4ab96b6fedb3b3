"""One decision of a solved deck, seen by some of the player's hands."""

from __future__ import annotations

import numpy as np

from solver.game.betting import Action, State
from solver.game.lines import read_action
from solver.game.payoffs import Floats
from trainer.features.discoveries.dial import Bar
from trainer.grading.grader import Grader
from trainer.records.wording import card_name

_MOST_BARS = 7
_LEAST_SHOWN = 0.005  # Of the villain's range. Less than this is the solve's noise.


class Decision:
    def __init__(self, grader: Grader, state: State, hands: str) -> None:
        self._grader, self.state, self._seat = grader, state, state.seat
        self._response = grader.responses[state.seat]
        self._payoffs = self._response.payoffs
        self._villains = self._response.opponent_reach(state)
        self._own = among(grader, state.seat, hands)
        if (arriving := self._own * grader.equilibrium.own_reach(state)).any():
            self._own = arriving
        self._met = self._own @ self._payoffs.matches(self._seat, self._villains)

    def action(self, text: str) -> Action:
        action = read_action(self.state, text)
        self._grader.equilibrium.prepare(self.state.after(action))
        return action

    def ev(self, action: Action) -> float:
        evs = np.nan_to_num(self._response.evs(self.state, [action])[0])
        return self.mean(evs)

    @property
    def equity(self) -> float:
        return self.mean(self._payoffs.equity(self._seat, self.state.street, self._villains))

    def folds(self, wager: Action) -> float:
        return self._share(self._replies(wager)[0])

    def who_stays(self, wager: Action) -> tuple[Bar, ...]:
        """How often each of the villain's commonest classes calls or raises, the best first."""
        seen = self._payoffs.matches(1 - self._seat, self._own)
        held, folded = self._villains * seen, self._replies(wager)[0] * seen
        classes = np.array([hand.hand_class for hand in self._grader.deal[1 - self._seat]])
        weights = {str(name): held[classes == name].sum() for name in dict.fromkeys(classes)}
        common = sorted(weights, key=lambda name: -weights[name])
        shown = common[: _MOST_BARS if self.state.board else None]
        return tuple(
            share_bar(card_name(name), 1 - folded[classes == name].sum() / weight)
            for name, weight in weights.items()
            if name in shown and weight > _LEAST_SHOWN * held.sum()
        )

    def outcomes(self, action: Action) -> tuple[Bar, ...]:
        """What follows a bet or raise, or what a call is up against."""
        if not action.is_wager:
            needed = self.state.to_call / (self.state.pot + self.state.to_call)
            return price_bars(self.equity, needed)
        folds, calls, *raises = self._replies(action)
        bars = [share_bar("folds", self._share(folds))]
        if self._grader.deal.has_cards_to_come:
            bars.append(share_bar("calls", self._share(calls)))
        else:
            hands = np.flatnonzero(self._own).tolist()
            leads = np.array([self._payoffs.lead(self._seat, self.state.street, h) for h in hands])
            for name, lead in (("calls with worse", 1), ("calls with better", -1)):
                bars.append(share_bar(name, self._own[hands] @ (leads == lead) @ calls / self._met))
            if (ties := 1 - sum(bar.amount for bar in bars) - sum(map(self._share, raises))) > 1e-6:
                bars.append(share_bar("calls and ties", ties))
        if raises:
            bars.append(share_bar("raises", sum(map(self._share, raises))))
        return tuple(bars)

    def _replies(self, wager: Action) -> list[Floats]:
        """The villain's range after each of its replies: a fold, a call and then any raises."""
        return [self._response.opponent_reach(each) for each in self.state.after(wager).children]

    def _share(self, villains: Floats) -> float:
        return float(self._own @ self._payoffs.matches(self._seat, villains) / self._met)

    def mean(self, by_hand: Floats) -> float:
        weights = self._own * self._payoffs.matches(self._seat, self._villains)
        return float(weights @ np.where(weights > 0, by_hand, 0) / self._met)


def among(grader: Grader, seat: int, hands: str) -> Floats:
    """The weights of the seat's hands that the text names, and 0 for its other hands."""
    names = set(grader.deal.select(seat, hands or None))
    chosen = np.array([hand.name in names for hand in grader.deal[seat]])
    weights: Floats = grader.equilibrium.payoffs.weights[seat] * chosen
    return weights


def price_bars(equity: float, needed: float) -> tuple[Bar, ...]:
    return share_bar("you have", equity), share_bar("you need", needed)


def share_bar(name: str, share: float) -> Bar:
    return Bar(name, float(share), f"{abs(share):.0%}")
