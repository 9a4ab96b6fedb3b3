"""The drill of a preflop deck, in which each hand is one decision."""

from __future__ import annotations

import random
from collections import Counter
from dataclasses import replace

from solver.progress import Report, quiet
from trainer.decks.deck import ALTERNATE
from trainer.decks.preflop import PreflopDeck
from trainer.drill.context import Context, Options
from trainer.drill.source import Source, new_record
from trainer.drill.summary import Summary
from trainer.features.preflop.dealer import Dealer
from trainer.features.preflop.problem import HOW_TO, PreflopHand, PreflopProblem
from trainer.features.preflop.records import PreflopDecision
from trainer.features.preflop.situations import situation_named
from trainer.features.preflop.spot import solved_in
from trainer.records.tally import Score
from trainer.records.villain import VillainSpec
from trainer.records.wording import count

_NEAR_THE_EDGE = "Most hands are dealt near the edge of a range, so they are harder than usual."


def _is_decks_seat(deck: PreflopDeck, seat: str | None) -> bool:
    chosen = deck.seat_named(seat or ALTERNATE)
    return deck.line is None or chosen in (None, deck.choice_after(deck.line).seat)


class PreflopSource(Source):
    noun, how_to = "Hand", HOW_TO
    length: int

    def __init__(
        self, deck: PreflopDeck, options: Options, context: Context, report: Report = quiet
    ) -> None:
        super().__init__(context)
        self.deck, self.title, self.length = deck, deck.title, options.hands or deck.hands
        seed = deck.seed if options.seed is None else options.seed
        seed = context.rng.getrandbits(48) if seed is None else seed
        # A situation or a seat that the player picks replaces the decision that the deck starts at.
        spot = options.situation, options.against
        keeps_deck = spot == (None, None) and _is_decks_seat(deck, options.seat)
        line = deck.line if options.line is None and keeps_deck else options.line
        only = deck.only if options.only is None else options.only
        seat = options.seat or (deck.seat if line is None and deck.line is None else ALTERNATE)
        self._dealer = Dealer(solved_in(context, deck, report), seat, line, only, *spot)
        mode = "play" if {options.line, options.only, *spot} == {None} else "narrowed"
        against = options.against and f"against {options.against.upper()}"
        named = options.situation and situation_named(options.situation)
        self.detail = ", ".join(filter(None, (named, against)))
        self.record = new_record(deck, context, seed, self.length, VillainSpec(), seat, mode)
        self._rolls, self.pot = options.rolls, deck.pot

    def draw(self, position: int, report: Report) -> PreflopHand:
        spot, combo = self._dealer.deal(self.record.seed, position)
        roll = random.Random(f"{self.record.seed} {position} roll").randint(1, 100)
        posed = PreflopProblem(spot, combo, roll if self._rolls else None)
        return PreflopHand(topic=self.deck, record=self.record, number=position, posed=posed)

    @property
    def opening(self) -> list[str]:
        title = ", ".join(filter(None, (self.title, self.detail)))
        heading = f"{title}: {count(self.length, 'hand')}."
        return [heading, self.deck.lesson, *self.deck.rules, _NEAR_THE_EDGE]

    def describe(self, summary: Summary) -> Summary:
        asked, right = Counter[tuple[int, str]](), Counter[tuple[int, str]]()
        for answer in summary.answers:
            question = answer.question
            assert isinstance(question, PreflopDecision)
            asked[question.seat, question.position] += 1
            right[question.seat, question.position] += answer.is_correct
        habits = Counter(filter(None, (each.habit for each in summary.answers)))
        return replace(
            summary,
            scores=tuple(Score(key[1], asked[key], right[key]) for key in sorted(asked)),
            slips=tuple(habits.most_common()),
            footnote=f"{self.deck.what_the_pot_is} {_NEAR_THE_EDGE}",
            facts={"won": None, "expected": None, "ev_unit": self.deck.unit},
        )
