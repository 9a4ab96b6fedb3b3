"""One deal, played against a villain."""

from __future__ import annotations

import random
from dataclasses import dataclass, replace
from functools import cached_property

from solver.game.betting import SEAT_NAMES, State
from solver.game.deal import Deal, Holding
from solver.game.engine import Step
from solver.game.lines import read_action, read_line
from solver.holdem.cards import CARDS
from trainer.decks.deck import deck_of
from trainer.drill.exercise import Exercise
from trainer.grading.decision_problem import DecisionProblem
from trainer.grading.grader import Grader
from trainer.records import wording
from trainer.records.answer import AnyAnswer, DecisionAnswer, HandRecord


@dataclass(frozen=True, kw_only=True)
class Hand(Exercise):
    """A hand in play. A retry deals the villain no cards, and so ends after one decision."""

    kind = "decision"

    grader: Grader  # Against this hand's villain, on the last street that is solved.
    seat: int  # the player's
    index: int  # of the player's holding in its range
    state: State
    villain_index: int | None = None
    seed: str = ""  # of the villain's mixing, and of the rolls
    roll: int | None = None  # for the decision at hand, if the player mixes by one
    expected: float = 0.0  # This field and the next two are as in `HandRecord`.
    on_offer: float = 0.0
    scripted: int = 0
    read: str = ""  # as in `Decision`
    villain_acts: tuple[str, ...] = ()  # If scripted, the villain takes the first legal one.
    is_cut_short: bool = False
    is_waiting: bool = False  # Whether the street that was just dealt has yet to be solved.

    @property
    def deal(self) -> Deal:
        """The deal, on the board as it now stands."""
        return self.grader.deal.on(self.state.board)

    @property
    def holding(self) -> Holding:
        return self.grader.deal[self.seat][self.index]

    @cached_property
    def problem(self) -> DecisionProblem | None:
        if self.state.is_over or self.is_cut_short or self.is_waiting:
            return None
        # A roll shows only where the villain's flaw makes no difference, which would be a clue.
        roll = None if self.record.opponent.is_mystery else self.roll
        return DecisionProblem(self.grader, self.state, self.index, roll, self.read)

    @property
    def is_ready(self) -> bool:
        return not self.is_waiting

    def readied(self, on_step: Step) -> Hand:
        hand = self
        while hand.is_waiting:
            grader = hand.grader.reach(hand.state, hand.seat, on_step)
            hand = replace(hand, grader=grader, is_waiting=False).played_on(hand.roll is not None)
        return hand

    def after(self, answer: AnyAnswer) -> Hand:
        state = self.state.after(read_action(self.state, answer.answer))
        expected = self.expected - answer.any_verdict.signed_loss
        return replace(self, state=state, expected=expected).played_on(self.roll is not None)

    def played_on(self, rolls: bool) -> Hand:
        """Make the villain's moves and the forced ones, up to the player's choice or a card."""
        if self.villain_index is None:
            return replace(self, is_cut_short=True)
        state = self.state
        while state.menu and not (state.seat == self.seat and state.is_choice):
            labels = [action.label for action in state.menu]
            if act := next((each for each in self.villain_acts if each in labels), None):
                state = state.children[labels.index(act)]
            elif state.is_choice:
                chances = self.grader.villain(state)[:, self.villain_index].tolist()
                dice = random.Random(f"{self.seed} {len(state.line)}")
                state = dice.choices(state.children, chances)[0]
            else:
                state = state.children[0]
        is_waiting = state.awaits_card
        while state.cards_left:  # one card, or all that are left after an all-in
            state = state.dealt(self.next_card(state, self.villain_index))
        roll = random.Random(f"{self.seed} roll {len(state.line)}").randint(1, 100)
        return replace(self, state=state, roll=roll if rolls else None, is_waiting=is_waiting)

    def next_card(self, state: State, villain_index: int) -> str:
        """Return the next board card. The pack's order comes from the seed, and not the play."""
        held = self.holding.cards + self.grader.deal[1 - self.seat][villain_index].cards
        pack = random.Random(f"{self.seed} board").sample(CARDS, len(CARDS))
        return next(card for card in pack if card not in held + state.board)

    @property
    def story(self) -> list[str]:
        deal = self.deal.on(self.deal.first_board)  # The moves tell the later cards.
        seat = wording.seat_name(self.seat, self.grader.deck.positions)
        held = deal.in_words(self.holding.name)
        names_seats = self.coaching is None or self.coaching.names_seats
        told = f"You are {seat} with {held}." if names_seats else f"You have {held}."
        return [" ".join([*deal.setting, told])]

    @property
    def moves(self) -> list[str]:
        return wording.moves(self.state, self.seat)

    @cached_property
    def ending(self) -> HandRecord | None:
        state = self.state
        if not state.is_over or self.villain_index is None:
            return None
        mine, theirs = self.holding, self.grader.deal[1 - self.seat][self.villain_index]
        if state.is_showdown:
            lead = self.deal.lead(mine, theirs, state)
            share = 0.5 if lead == 0 else float(lead > 0)
        else:
            share = float(state.seat == self.seat)
        return HandRecord(
            number=self.number,
            seat=self.seat,
            hand=mine.name,
            villain_hand=theirs.name,
            line=state.key,
            won=share * state.raked_pot - state.spent[self.seat],
            expected=self.expected,
            on_offer=self.on_offer,
            weight=self.weight,
            scripted=self.scripted,
        )

    @property
    def outcome(self) -> str:
        if (ending := self.ending) is None:
            return ""
        held = self.deal.in_words(ending.villain_hand)
        is_news = self.state.is_showdown and self.state.cards
        own = f" You had {self.deal.in_words(ending.hand)}." if is_news else ""
        rules, rake = self.state.rules, self.state.rake
        taken = f" The rake was {wording.chips(rake, rules)}." if rake else ""
        return f"Villain had {held}.{own} {ending.result(rules)}.{taken}"

    @property
    def result_facts(self) -> dict[str, object]:
        if (ending := self.ending) is None:
            return super().result_facts
        return {
            "won": ending.won,
            "seat": SEAT_NAMES[ending.seat],
            "hand": ending.hand,
            "villain_hand": ending.villain_hand,
            "line": self.state.text,
            "board": "".join(self.state.board),
            "expected": ending.expected,
        }


def steps_of(record: DecisionAnswer, ending: HandRecord | None) -> list[State]:
    """Return each state of a saved hand, as far as it was played. This needs no solution."""
    line = ending.line if ending else f"{record.question.line} {record.answer}"
    return read_line(State(deck_of(record.drill).game.rules), line).history()
