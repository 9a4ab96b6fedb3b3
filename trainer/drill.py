"""A run of hands. The full-screen app and the line-by-line modes all drive this one object."""

from __future__ import annotations

import random
import uuid
from collections.abc import Callable

from solver.betting import IP, OOP, Action, State
from solver.progress import Report, quiet
from trainer.decks import ALTERNATE, Deck
from trainer.folders import Folders
from trainer.game_keys import SEAT_NAMES
from trainer.grading import Grader
from trainer.hand import Hand, draw_places
from trainer.plan import Plan, World
from trainer.records import Decision, DrillRecord, HandRecord, Record
from trainer.solutions import load_equilibrium
from trainer.tally import Tally
from trainer.villains import Villain


def load_grader(
    deck: Deck,
    villain: str,
    folders: Folders,
    report: Report = quiet,
    warn: Callable[[str], None] = lambda _: None,
) -> Grader:
    """Solves the deck first if it has no stored solution."""
    equilibrium = load_equilibrium(deck, folders.cache, report, warn)
    return Grader(deck, equilibrium, Villain(deck.villain_named(villain), equilibrium.strategy))


def question_at(state: State, hand: str) -> Decision:
    actions = tuple(action.label for action in state.offered)
    return Decision(state.seat, hand, state.key, state.pot, state.to_call, actions)


class Drill:
    """Call `deal`, then `answer` until the hand has an ending; repeat until `is_finished`.

    Both commit before they return, and change nothing if they cannot.
    """

    hand: Hand

    def __init__(self, grader: Grader, plan: Plan, world: World) -> None:
        self.grader, self.deck, self.plan, self._world = grader, grader.deck, plan, world
        self.record = DrillRecord(
            id=uuid.uuid4().hex,
            started_at=world.clock(),
            deck=self.deck.name,
            title=self.deck.title,
            game_hash=self.deck.game_hash,
            game=self.deck.definition,
            villain=grader.villain.name,
            seat=plan.seat,
            planned_hands=plan.hands,
            seed=str(world.rng.getrandbits(48) if plan.seed is None else plan.seed),
        )
        self.answers: list[Record] = []
        self.endings: list[HandRecord] = []
        self.tally = Tally()

    @property
    def is_finished(self) -> bool:
        return len(self.endings) >= self.plan.hands

    @property
    def ev_lost(self) -> float:
        return self.tally.pots_lost * self.deck.game.rules.pot

    @property
    def question(self) -> Decision:
        return question_at(self.hand.state, self.hand.holding(self.hand.seat).name)

    def deal(self) -> Hand:
        number, deal = len(self.endings) + 1, self.deck.game.deal
        if self.plan.seat == ALTERNATE:
            seat = IP if number % 2 else OOP
        else:
            seat = SEAT_NAMES.index(self.plan.seat)
        # Seeded by the hand's number, so that nothing the player does can change the cards.
        luck = f"{self.record.seed} {number}"
        places = draw_places(deal, random.Random(f"{luck} cards"))
        hand = Hand(deal, number, seat, places, self.grader.start, luck)
        self._commit(hand.played_on(self.grader.villain), None)
        return self.hand

    def answer(self, action: Action) -> Record:
        hand = self.hand
        record = Record(
            id=uuid.uuid4().hex,
            drill=self.record,
            hand_number=hand.number,
            answered_at=self._world.clock(),
            question=self.question,
            answer=action.exact_label,
            verdict=self.grader.verdict(hand.state, hand.place, action),
        )
        self._commit(hand.after(action, self.grader.villain), record)
        return record

    def _commit(self, hand: Hand, record: Record | None) -> None:
        ending = hand.ending
        if record or ending:
            self._world.store.save(self.record, record, ending)
        self.hand = hand
        if record:
            self.answers.append(record)
            self.tally += Tally(0, {record.verdict.grade: 1}, record.verdict.pots_lost)
        if ending:
            self.endings.append(ending)
            self.tally += Tally(hands=1)
