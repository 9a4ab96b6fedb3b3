"""A run of hands. The full-screen app and the line-by-line modes all drive this one object."""

from __future__ import annotations

import random
import uuid
from collections.abc import Callable
from dataclasses import replace

import msgspec

from solver.errors import InputError, suggest
from solver.game.betting import SEATS, Action
from solver.progress import Report, quiet
from solver.words import listing
from trainer.analysis.explain import explained
from trainer.analysis.grading import Grader
from trainer.decks.deck import Deck
from trainer.decks.solutions import load_equilibrium
from trainer.drills.dealing import draw_places
from trainer.drills.focus import sampling_weights_of
from trainer.drills.hand import Hand
from trainer.drills.options import Context, Options
from trainer.drills.villain_source import VillainSource
from trainer.folders import Folders
from trainer.records.decision import Decision, DrillRecord, HandRecord, Record
from trainer.records.tally import Tally
from trainer.villains.reads import seen_of_villain
from trainer.villains.roster import choose, flawed_on_offer, suited


def load_grader(
    deck: Deck,
    folders: Folders,
    report: Report = quiet,
    warn: Callable[[str], None] = lambda _: None,
) -> Grader:
    """Against the equilibrium. Solves the deck first if it has no stored solution."""
    grader = Grader(deck, load_equilibrium(deck, folders.cache, report, warn))
    for seat in SEATS:
        grader.best_value(seat)  # Now, so that the first hand does not wait for it.
    return grader


class Drill:
    """Call `deal`, then `answer` until the hand has an ending; repeat until `is_finished`.

    Both commit before they return, and change nothing if they cannot.
    """

    hand: Hand
    grader: Grader  # against the villain as it plays this hand

    def __init__(self, gto: Grader, options: Options, context: Context) -> None:
        options = suited(gto.deck, gto.equilibrium, options)
        self.gto, self.deck, self.options, self.context = gto, gto.deck, options, context
        seed = str(context.rng.getrandbits(48) if options.seed is None else options.seed)
        opponent = choose(self.deck, gto.equilibrium, options, random.Random(f"{seed} villain"))
        self.record = DrillRecord(
            id=uuid.uuid4().hex,
            started_at=context.clock(),
            deck=self.deck.name,
            title=self.deck.title,
            game_hash=self.deck.game_hash,
            game=self.deck.definition,
            opponent=opponent,
            seat=options.seat,
            planned_hands=options.hands,
            seed=seed,
        )
        self.villain_source = VillainSource(gto, self.record, context.store)
        self._sampling_weights: dict[int, list[float]] = {}
        if options.focus:
            misses = context.store.stats.misses(self.deck.game_hash)
            self._sampling_weights = {
                seat: sampling_weights_of(gto, seat, misses) for seat in options.seats
            }
        self.answers: list[Record] = []
        self.endings: list[HandRecord] = []
        self.tally = Tally()

    @property
    def is_finished(self) -> bool:
        return len(self.endings) >= self.options.hands

    @property
    def ev_lost(self) -> float:
        return self.tally.pots_lost * self.deck.game.rules.pot

    @property
    def results(self) -> list[tuple[float, float, float]]:
        return [(ending.won, ending.expected, ending.weight) for ending in self.endings]

    @property
    def question(self) -> Decision:
        hand, state = self.hand, self.hand.state
        return Decision(
            seat=hand.seat,
            hand=hand.holding(hand.seat).name,
            line=state.key,
            pot=state.pot,
            to_call=state.to_call,
            actions=tuple(action.label for action in state.offered),
            roll=hand.roll if self.options.rolls else None,
            hand_class=hand.holding(hand.seat).hand_class,
        )

    @property
    def is_secret(self) -> bool:
        """While it is, nothing that depends on who the villain is may be shown."""
        return self.record.opponent.is_mystery and self.record.guess is None

    @property
    def suspects(self) -> list[str]:
        return flawed_on_offer(self.deck, self.gto.equilibrium, self.options.seats)

    def guess(self, name: str) -> None:
        """Name the mystery villain, or pass with an empty name. Either ends the secret."""
        if name and name not in self.suspects:
            raise InputError(f"{name!r} is not a suspect; {suggest(name, self.suspects)}")
        self.context.store.save_guess(self.record.id, name)
        self.record = msgspec.structs.replace(self.record, guess=name)

    def reads(self) -> list[str]:
        """What the player has seen of a mystery villain, or a shark of the player."""
        if not self.record.opponent.is_mystery:
            return self.villain_source.reads(self.hand.seat)
        seen = seen_of_villain(self.endings, self.gto.equilibrium, self.deck.game.deal)
        return [f"So far it has {listing(seen, 'and')}."] if seen else []

    def deal(self) -> Hand:
        number, deal, seats = len(self.endings) + 1, self.deck.game.deal, self.options.seats
        seat = seats[len(self.endings) % len(seats)]
        self.grader = grader = self.villain_source.grader(seat)
        # Seeded by the hand's number, so that nothing the player does can change the cards.
        seed = f"{self.record.seed} {number}"
        sampling_weights = self._sampling_weights.get(seat, [])
        places = draw_places(deal, random.Random(f"{seed} cards"), seat, sampling_weights)
        hand = Hand(deal, number, seat, places, grader.start, seed, grader.best_value(seat))
        hand = replace(
            hand, weight=1 / sampling_weights[hand.place] if sampling_weights else 1.0
        ).played_on(grader.villain)
        if not hand.state.is_over:
            hand = replace(hand, on_offer=grader.on_offer(hand.state, hand.place))
        self._commit(hand, None)
        return self.hand

    def answer(self, action: Action) -> Record:
        hand = self.hand
        self.gto.equilibrium.prepare(hand.state.after(action))
        record = Record(
            id=uuid.uuid4().hex,
            drill=self.record,
            hand_number=hand.number,
            answered_at=self.context.clock(),
            question=self.question,
            answer=action.exact_label,
            verdict=explained(self.grader, hand.state, hand.place, action),
            weight=hand.weight,
        )
        self._commit(hand.after(action, self.grader.villain, record.verdict.signed_loss), record)
        return record

    def _commit(self, hand: Hand, record: Record | None) -> None:
        ending = hand.ending
        if record or ending:
            self.context.store.save(self.record, record, ending)
        self.hand = hand
        if record:
            self.answers.append(record)
            verdict = record.verdict
            self.tally = self.tally.with_decision(verdict.grade, verdict.pots_lost, record.weight)
        if ending:
            self.endings.append(ending)
            self.villain_source.learn(ending)
            self.tally = self.tally.with_hand(ending.weight)
