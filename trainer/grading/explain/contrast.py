"""Picks the two actions that an explanation compares, and breaks their EVs down."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from solver.game.betting import Action, Kind, State
from solver.game.payoffs import Floats
from solver.holdem.hand_names import class_step
from trainer.grading import hand_strength
from trainer.grading.buckets import Buckets
from trainer.grading.grader import Grader
from trainer.grading.hand_strength import HandMask
from trainer.grading.observations import apart
from trainer.records import wording
from trainer.records.decision import Concept, Option, Verdict
from trainer.records.grades import NOISE, grade_of

_RANKED = ("pair", "set", "straight", "flush", "house", "high")  # endings of classes
_SELDOM_AHEAD = 0.25  # A bet with a pair is a bluff if the pair is ahead less often than this.


@dataclass(frozen=True)
class Branch:
    """One reply of the villain's to an action. Each array has an entry for each of its hands."""

    answer: Action | None  # None where the villain does not act next
    takes: Floats  # how often each hand replies this way
    chance: Floats  # the chance that the villain holds the hand and replies this way
    worth: Floats  # the player's EV after the reply, with best play from there


class Breakdown:
    """How one hand of the player's fares at one node against each hand of the villain's."""

    def __init__(self, grader: Grader, state: State, hand: int) -> None:
        self.grader, self.state, self.hand = grader, state, hand
        seat, self._payoffs = state.seat, grader.equilibrium.payoffs
        self._branches: dict[Action, list[Branch]] = {}
        self._response = grader.responses[seat]
        self.unblocked = self._response.opponent_reach(state)
        self.blocked: HandMask = self._payoffs.blocked(seat, hand)
        held = self.unblocked * ~self.blocked
        self.held: Floats = held / held.sum()
        self.mine, self.theirs = grader.deal[seat][hand], grader.deal[1 - seat]
        self.shares = self._shares_at(state)
        self.lead: Floats = self.against_each * ~self.blocked  # 1 ahead now, -1 behind

    @property
    def equity(self) -> float:
        return float(self.held @ self.shares)

    @property
    def against_each(self) -> Floats:
        """Like `lead`, but including the hands that the player blocks."""
        street = self.state.street
        theirs = np.array([holding.hand_rank[street] for holding in self.theirs])
        signs: Floats = np.sign(self.mine.hand_rank[street] - theirs).astype(float)
        return signs

    @property
    def is_unmade(self) -> bool:
        """Whether it is a hold'em hand with no pair of its own."""
        return class_step(self.mine.hand_class) > 0

    @property
    def is_behind(self) -> bool:
        """Whether, before the river, the hand must improve or bluff in order to win."""
        return float(self.held @ (self.lead > 0)) < (0.5 if self.is_unmade else _SELDOM_AHEAD)

    def best_at(self, state: State) -> State:
        """Where the player's best action leads."""
        return max(state.children, key=lambda child: self._response.values(child)[self.hand])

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

    def worth_by_hand(self, action: Action) -> Floats:
        return sum((each.takes * each.worth for each in self.branches(action)), 0 * self.held)

    def _worth(self, state: State) -> Floats:
        seat = self.state.seat
        reach = self._response.opponent_reach(state) * ~self.blocked
        if not reach.any():
            return 0 * self.held
        if state.is_fold:
            won = (state.seat == seat) * state.raked_pot
            return np.full_like(self.held, won - state.spent[seat])
        if state.is_showdown or state.awaits_card:
            worth = self._shares_at(state) * state.raked_pot - state.spent[seat]
            if state.awaits_card:  # The later betting is known only over the whole range.
                worth += (self._response.values(state)[self.hand] - reach @ worth) / reach.sum()
            return worth
        if state.seat == seat:
            return self._worth(self.best_at(state))
        answers = zip(state.children, self.grader.villain(state), strict=True)
        return sum((takes * self._worth(child) for child, takes in answers), 0 * self.held)

    def _shares_at(self, state: State) -> Floats:
        """The hand's equity against each of the villain's."""
        return (1 + self._payoffs.lead(self.state.seat, state.street, self.hand)) / 2


class Answers(NamedTuple):
    """How often the villain meets a bet in each way. The first four add up to 1."""

    folds: float
    worse: float  # stays in with a worse hand
    better: float
    ties: float
    raises: float


def concept_of(grader: Grader, state: State, hand: int, verdict: Verdict) -> Concept:
    if state.to_call:
        raises = "raise" in (verdict.chosen.kind, verdict.best.kind)
        return "raising" if raises else "bluff-catching"
    if grader.deal.has_cards_to_come:
        return "bluffing" if Breakdown(grader, state, hand).is_behind else "value sizing"
    return "bluffing" if hand_strength.weak(grader.equilibrium, state)[hand] else "value sizing"


class Contrast(Breakdown):
    """The chosen action, and the `other` one that the explanation compares it with.

    For a mistake, `other` is the most similar correct action. For a correct answer, it is the
    strongest alternative.
    """

    def __init__(self, grader: Grader, state: State, hand: int, verdict: Verdict) -> None:
        super().__init__(grader, state, hand)
        self.verdict, self.chosen = verdict, verdict.chosen
        self.has_cards_to_come = grader.deal.has_cards_to_come
        self.is_assumed = grader.deck.game.played is not None  # A real villain's range is assumed.
        self.buckets = Buckets(self.theirs)
        self.other = self._rival() if verdict.grade == "correct" else self._mend()
        self.wager = next((o for o in (self.chosen, self.other) if o.action.is_wager), None)
        self.passive = max((o for o in verdict.options if not o.action.is_wager), key=self._merit)
        # The solution cannot tell apart EVs that differ by fewer chips than this.
        self.tolerance = max(grader.equilibrium.tolerance(state), verdict.margin)

    def _mend(self) -> Option:
        verdict, chosen = self.verdict, self.chosen
        call = verdict.options[1]
        if chosen.kind == "fold" and grade_of(call.ev / verdict.starting_pot) != "correct":
            return call
        mends = [each for each in verdict.options if verdict.is_best(each)]
        if not chosen.action.is_wager:
            return verdict.best
        if sizes := [each for each in mends if each.action.is_wager]:
            return min(sizes, key=lambda each: apart(each.percent, chosen.percent))
        return mends[-1]  # A call is nearer to a raise than a fold is.

    def _rival(self) -> Option:
        verdict, chosen = self.verdict, self.chosen
        unlike = [each for each in verdict.options if each.kind != chosen.kind]
        if verdict.mix and (mixed := [each for each in verdict.mixed if each in unlike]):
            return max(mixed, key=lambda each: each.frequency or 0)
        if chosen.kind in ("fold", "call") and not verdict.falls_short:
            return unlike[0]
        return max(unlike, key=self._merit)

    def counterpart(self, option: Option) -> Option:
        """The other one of the two actions that are compared."""
        return self.other if option is self.chosen else self.chosen

    def is_bluff(self, wager: Option) -> bool:
        """Whether the bet profits mainly from folds."""
        if self.has_cards_to_come:
            return self.is_behind
        answers = self.answers(wager)
        is_seldom_paid = answers.worse <= (answers.better + answers.ties) / 10
        folds_out = float(self.chance_of(wager.action, "fold") @ (self.lead < 0))
        return is_seldom_paid and self.equity < 0.5 and (folds_out > NOISE or self.equity < 0.1)

    @property
    def call_ends_hand(self) -> bool:
        return self.state.children[1].is_over

    def answers(self, wager: Option) -> Answers:
        stays = self.chance_of(wager.action, "call", "raise")
        folds, raises = (
            float(self.chance_of(wager.action, kind).sum()) for kind in ("fold", "raise")
        )
        worse, better, ties = (float(stays @ (self.lead == sign)) for sign in (1, -1, 0))
        return Answers(folds, worse, better, ties, raises)

    def folds_to_tie(self, wager: Option, passive: Option) -> float | None:
        """Return the fold rate at which the bet ties with the passive action, if there is one.

        It assumes that the same hands continue, however often the villain folds.
        """
        pot, folds = self.state.pot_to_win, self.answers(wager).folds
        if folds > 1 - NOISE:
            return None
        when_met = (wager.ev - folds * pot) / (1 - folds)
        if abs(pot - when_met) < NOISE * pot:
            return None
        tie = (passive.ev - when_met) / (pot - when_met)
        return tie if NOISE < tie < 1 - NOISE else None

    def chips(self, amount: float) -> str:
        return wording.in_chips(amount, self.state.rules.pot, self.state.rules.unit)

    def hands(self, among: HandMask, most: int = 3) -> str:
        indices, names = np.flatnonzero(among), self.buckets.names
        is_run = len(indices) > 3 and np.ptp(indices) + 1 == len(indices)
        if is_run and not self.buckets.is_bucketed:
            return f"{names[indices[0]]} to {names[indices[-1]]}"
        return self.buckets.words(self.held * among, most=most)

    def example(self, chances: Floats) -> str:
        """Name the villain's commonest class by `chances`, told apart from the player's own."""
        named, own = self.buckets.commonest(chances), self.mine.hand_class
        if named != wording.class_name(own) or not own.endswith(_RANKED) or "nut" in own:
            return named
        alike = (chances > 0) & [each.hand_class == own for each in self.theirs]
        sides = {*self.against_each[alike].tolist()}
        if sides not in ({1}, {-1}):
            return named
        return f"a {'weaker' if 1 in sides else 'better'} {own}"

    def but_for_blockers(self, amounts: Floats) -> float:
        """Average `amounts` over the villain's range as if the player blocked none of it."""
        return float(self.unblocked @ amounts / self.unblocked.sum())

    def blocked_by(self, card: str) -> Floats:
        """The part of the villain's range that one of the player's cards rules out."""
        return self.unblocked * [card in holding.cards for holding in self.theirs]

    def folds_to(self, wager: Option) -> Floats:
        folds: Floats = self.grader.villain(self.state.after(wager.action))[0]
        return folds

    def _merit(self, option: Option) -> tuple[float, float, bool]:
        ev = round(option.ev / self.state.rules.pot, 5)
        return ev, option.frequency or 0, option.in_equilibrium
