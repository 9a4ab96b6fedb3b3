"""A deck's hands, dealt against a villain."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from statistics import fmean
from typing import cast

import msgspec
import numpy as np

from solver.errors import InputError, suggest
from solver.game.betting import SEAT_NAMES, State
from solver.progress import Report, quiet, solving_line
from solver.words import listing
from trainer.decks.deck import ALTERNATE, Deck, seats_of
from trainer.drill.context import Context, Options
from trainer.drill.dealing import draw_hands, sampling_weights_of
from trainer.drill.hand import Hand
from trainer.drill.homework import Homework, OneAction, PlayedDeal
from trainer.drill.source import Source, new_record
from trainer.drill.standing import Standing
from trainer.drill.start import Start, starts_of
from trainer.drill.summary import Exploit, Summary, over_streets, risk_of
from trainer.drill.villain_source import VillainSource
from trainer.grading.decision_problem import HOW_TO
from trainer.grading.frequencies import frequencies
from trainer.grading.grader import Grader
from trainer.grading.leaks.by_street import street_leaks
from trainer.grading.leaks.report import leak_report, price_as_played
from trainer.records.answer import AnyAnswer, DecisionAnswer, HandRecord
from trainer.records.grades import NOISE
from trainer.records.leaks import LeakReport, Observation
from trainer.records.villain import FLAWLESS, GTO, SHARK
from trainer.records.wording import count
from trainer.villains.reads import SHARK_SEES, seen_of_villain
from trainer.villains.roster import choose, flawed_on_offer, named, seats_meeting

# If a homework's deals cannot yet tell skill from always taking one action, more are dealt.
_EXTRA_HANDS, _MOST_EXTRA_HANDS = 5, 300


class DeckSource(Source):
    noun, how_to = "Hand", HOW_TO
    length: int
    pot: float

    def __init__(
        self,
        deck: Deck,
        options: Options,
        context: Context,
        report: Report = quiet,
        mode: str = "play",
    ) -> None:
        super().__init__(context)
        seed = deck.seed if options.seed is None else options.seed
        seed = context.rng.getrandbits(48) if seed is None else seed
        self._named = deck.villain_named(
            deck.villain if options.villain is None else options.villain
        )
        self.deck = deck = random.Random(f"{seed} deck").choice(deck.variants())
        self.gto = context.grader(deck, report)
        line = deck.line if options.line is None else options.line
        only = deck.only if options.only is None else options.only
        seat, self._starts = options.seat or self._default_seat(), list[Start]()
        if line is not None or only is not None:
            free = options.seat or (seat if line is None else ALTERNATE)
            self._starts = starts_of(self.gto, seats_of(free), line, only, report)
            seat = SEAT_NAMES[self._starts[0].seat] if len(self._starts) == 1 else ALTERNATE
        rng, equilibrium = random.Random(f"{seed} villain"), self.gto.equilibrium
        villain = options.own_villain or choose(
            deck, equilibrium, self._named, options.strength, seat, rng
        )
        self.title, self.detail = deck.title, f"against {villain.shown_name}"
        self.length, self.pot = options.hands or deck.hands, deck.game.rules.pot
        if mode == "play" and (options.line, options.only, options.own_villain) != (None,) * 3:
            mode = "narrowed"
        self.record = new_record(deck, context, seed, self.length, villain, seat, mode)
        self.is_slow = deck.game.deal.has_cards_to_come
        self._seats, self._rolls = seats_of(seat), options.rolls
        self._villains = VillainSource(self.gto, self.record, context.store)
        self._endings: list[HandRecord] = []
        self._mark = deck.mark if mode == "play" else None
        if self._mark and self._mark.villain != self._named:
            self._mark = None
        self._answers: dict[int, list[DecisionAnswer]] = {}  # Kept only if there is a mark.
        self._news: dict[int, str] = {}
        self._sampling_weights: dict[int, list[float]] = {}
        if options.focus:
            misses = context.store.stats.misses(deck.game_hash)
            for each in self._seats:
                self._sampling_weights[each] = sampling_weights_of(self.gto, each, misses)
        for start in self._starts:
            if not start.chances(self._grader_at(start, report)).any():
                cause = f"the villain never takes the line {start.state.text!r} against those hands"
                raise InputError(cause, key="from")

    @property
    def draws_ahead(self) -> bool:
        return self.is_slow and self.record.opponent.name != SHARK

    def draw(self, position: int, report: Report) -> Hand:
        if self._starts:
            start = self._starts[(position - 1) % len(self._starts)]
            return self.hand_from(start, position, report)
        seat = self._seats[(position - 1) % len(self._seats)]
        grader, weights = self._villains.grader(seat), self._sampling_weights.get(seat, [])
        grader = grader.reach(grader.start, seat, solving_line(report))
        indices = draw_hands(self.deck.game.deal, self._cards(position), seat, weights)
        weight = 1 / weights[indices[seat]] if weights else 1.0
        held = indices[seat], indices[1 - seat]
        value = grader.best_value(seat)
        return self._hand(position, grader, seat, held, grader.start, weight, value, report)

    def hand_from(self, start: Start, position: int, report: Report = quiet) -> Hand:
        grader = self._grader_at(start, report)
        chances = start.chances(grader)
        weights = np.array(self._sampling_weights.get(start.seat, np.ones_like(chances)))
        held = start.draw(grader, self._cards(position), weights)
        weight = float(np.average(weights, weights=chances) / weights[held[0]])
        value = start.best_value(grader)
        return self._hand(position, grader, start.seat, held, start.state, weight, value, report)

    def _cards(self, position: int) -> random.Random:
        """Return a generator seeded by the hand's number, so that play cannot change a card."""
        return random.Random(f"{self.record.seed} {position} cards")

    def _grader_at(self, start: Start, report: Report) -> Grader:
        """Return the villain's grader, or the equilibrium's if a shark has given up the line."""
        grader = self._villains.grader(start.seat)
        grader = grader.reach(start.state, start.seat, solving_line(report))
        has_given_up = self.record.opponent.name == SHARK and not start.chances(grader).any()
        return self.gto.at(start.state, start.seat) if has_given_up else grader

    def _hand(
        self,
        position: int,
        grader: Grader,
        seat: int,
        held: tuple[int, int],
        state: State,
        weight: float,
        expected: float,
        report: Report,
    ) -> Hand:
        hand = Hand(
            topic=self.deck,
            record=self.record,
            number=position,
            weight=weight,
            grader=grader,
            seat=seat,
            index=held[0],
            villain_index=held[1],
            state=state,
            scripted=len(state.line),
            seed=f"{self.record.seed} {position}",
            expected=expected,
            read=next(iter(self._villains.reads(seat)), ""),
        )
        hand = hand.played_on(self._rolls).readied(solving_line(report))
        # A scripted size that is off the menu has no equilibrium play to compare with.
        if hand.state.is_over or hand.state.key not in hand.grader.equilibrium.strategies:
            return hand
        return replace(hand, on_offer=hand.grader.on_offer(hand.state, hand.index))

    def note(self, answer: AnyAnswer) -> None:
        if self._mark:
            self._answers.setdefault(answer.hand_number, []).append(cast("DecisionAnswer", answer))

    def learn(self, ending: HandRecord) -> None:
        self._endings.append(ending)
        self._villains.learn(ending)
        if ending.number == self.length < self.record.planned_hands + _MOST_EXTRA_HANDS:
            self._deal_on_if_undecided()

    def news_at(self, position: int) -> str:
        return self._news.get(position, "")

    @property
    def opening(self) -> list[str]:
        deck, is_shark = self.deck, self.record.opponent.name == SHARK
        heading = f"{self.title}: {count(self.length, 'hand')} {self.detail}."
        return [heading, deck.lesson, deck.mark_text, *deck.rules, SHARK_SEES * is_shark]

    def reads(self, position: int) -> list[str]:
        """What the player has seen of a mystery villain, or a shark of the player."""
        if not self.record.opponent.is_mystery:
            return self.reads_of(self._seats[(position - 1) % len(self._seats)])
        seen = seen_of_villain(self._endings, self.gto.equilibrium, self.deck.game.deal)
        return [f"So far it has {listing(seen, 'and')}."] if seen else []

    def reads_of(self, seat: int) -> list[str]:
        return self._villains.reads(seat)

    def aside(self, reads: list[str]) -> str:
        if self.record.opponent.name == SHARK:
            return f"Shark: {reads[0]}" if reads else SHARK_SEES
        return super().aside(reads)

    @property
    def suspects(self) -> Mapping[str, str]:
        is_secret = self.record.opponent.is_mystery and self.record.guess is None
        return self._flawed if is_secret else {}

    def guess(self, name: str) -> None:
        if name and name not in self.suspects:
            raise InputError(f"{name!r} is not a suspect; {suggest(name, self.suspects)}")
        self.context.store.save_guess(self.record.id, name)
        self.record = msgspec.structs.replace(self.record, guess=name)

    def describe(self, summary: Summary) -> Summary:
        answers, villain = cast("tuple[DecisionAnswer, ...]", summary.answers), self.record.opponent
        hands, decisions = count(summary.completed, "hand"), count(len(answers), "decision")
        return replace(
            summary,
            headline=f"Summary: {hands}, {decisions}.",
            villain=villain,
            guess=self.record.guess or None,
            withheld=answers if villain.is_mystery else (),
            frequencies=tuple(frequencies(answers, self.deck.game.deal)),
            seat_names=self.deck.seat_names,
        )

    def judge(self, summary: Summary) -> Summary:
        name = self.record.opponent.name
        alike = Counter(
            (ending.seat, ending.hand, ending.line, ending.scripted) for ending in summary.endings
        )
        seen = [Observation(*key[:3], times, key[3]) for key, times in alike.items()]
        answers = cast("tuple[DecisionAnswer, ...]", summary.answers)
        standing = self._standing() if seen else None
        if standing and standing.is_pass:
            self.context.store.save_pass(self.record.id)
        return replace(
            summary,
            standing=standing,
            leaks=self._leaks(seen, answers) if name in FLAWLESS else self._leaks([], []),
            exploit=self._exploit(summary, seen) if seen and name != GTO else None,
        )

    @cached_property
    def _flawed(self) -> dict[str, str]:
        names = flawed_on_offer(self.deck, self.gto.equilibrium, self._seats)
        return {name: named(self.deck, name).blurb for name in names}

    def _default_seat(self) -> str:
        """Return the deck's seat, unless only one seat can exploit the villain's flaw."""
        seats = seats_meeting(self.deck, self.gto.equilibrium, self._named)
        return SEAT_NAMES[seats[0]] if len(seats) == 1 else self.deck.seat

    def _leaks(self, seen: list[Observation], answers: Sequence[DecisionAnswer]) -> LeakReport:
        if self.deck.game.deal.has_cards_to_come:
            return street_leaks(answers, self.pot)
        return leak_report(seen, self.gto.equilibrium)

    def _deal_on_if_undecided(self) -> None:
        standing = self._standing()
        if not (standing and standing.meets_mark and standing.comparison):
            return
        if standing.comparison.outcome == "undecided":
            reason = standing.comparison.reason
            self._news[self.length] = f"{reason} Dealing {_EXTRA_HANDS} more."
            self.length += _EXTRA_HANDS

    def _standing(self) -> Standing | None:
        """Measure the pass over the mark's number of hands, plus any extra that were dealt."""
        if (mark := self._mark) is None:
            return None
        store, game = self.context.store, self.deck.game_hash
        hands = mark.hands + max(0, len(self._endings) - self.record.planned_hands)
        seen, pots_lost = store.stats.latest(game, mark.villain, hands)
        leaks = None
        if mark.leak is not None:
            is_pooled = self.deck.game.deal.has_cards_to_come
            leaks = self._leaks(seen, store.decisions([game], hands) if is_pooled else [])
        deals = [PlayedDeal(each, self._answers.get(each.number, ())) for each in self._endings]
        unaided = [each for each in deals if not any(a.is_hinted for a in each.answers)]
        comparison = self._homework.compare(unaided[-hands:])
        return Standing(mark, "hands", len(seen), pots_lost, leaks=leaks, comparison=comparison)

    @cached_property
    def _homework(self) -> Homework:
        if self.deck.game.deal.has_cards_to_come:  # Its later streets are not solved yet.
            return Homework(lambda _: None, None)
        weights = self.gto.equilibrium.payoffs.weights
        starts = self._starts or [Start(s, self.gto.start, weights[s]) for s in self._seats]

        @cache
        def error_rate(play: OneAction) -> float:
            return fmean(play.error_rate(self._grader_at(each, quiet), each) for each in starts)

        return Homework(error_rate, self.gto if self.record.opponent.name in FLAWLESS else None)

    def _exploit(self, summary: Summary, seen: list[Observation]) -> Exploit:
        answers = cast("tuple[DecisionAnswer, ...]", summary.answers)
        finished = [each for each in answers if each.hand_number <= summary.completed]
        if self.deck.game.deal.has_cards_to_come:
            return over_streets(finished, summary.completed)
        on_offer = sum(ending.on_offer * ending.weight for ending in summary.endings)
        on_offer *= on_offer > NOISE * self.pot * summary.completed
        return Exploit(
            on_offer=on_offer,
            taken=on_offer - sum(each.verdict.ev_lost * each.weight for each in finished),
            risk=fmean(risk_of(self._villains.grader(seat), seat) for seat in self._seats),
            risk_as_played=price_as_played(seen, self.gto.equilibrium),
            hands=summary.completed,
        )
