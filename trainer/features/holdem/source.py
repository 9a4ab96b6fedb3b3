"""Hands from all the shipped flops, each in new suits."""

from __future__ import annotations

import itertools
import random
from collections import Counter
from dataclasses import dataclass, fields, replace
from statistics import fmean
from typing import cast

from solver.game.betting import SEAT_NAMES
from solver.progress import Report, solving_line
from trainer.decks.deck import ALTERNATE, Deck, seats_of
from trainer.decks.flops import Flop, flop_in_turn, flops_of
from trainer.decks.holdem import ALL_FLOPS, STREETS
from trainer.drill.context import Context, Options
from trainer.drill.deck_source import DeckSource
from trainer.drill.hand import Hand
from trainer.drill.source import Source
from trainer.drill.start import Start
from trainer.drill.summary import Summary
from trainer.grading.decision_problem import HOW_TO
from trainer.grading.leaks.by_street import street_leaks
from trainer.records.answer import DecisionAnswer
from trainer.records.tally import Score
from trainer.records.villain import GTO
from trainer.records.wording import count
from trainer.villains.roster import named

_Decisions = tuple[DecisionAnswer, ...]


@dataclass(frozen=True, kw_only=True)
class OneStreetHand(Hand):
    """On every street but one, the equilibrium plays the player's cards."""

    street: int

    def played_on(self, rolls: bool) -> Hand:
        hand = super().played_on(rolls)
        if hand.problem is None or (state := hand.state).street == self.street:
            return hand
        chances = hand.grader.equilibrium.strategy(state)[:, self.index].tolist()
        dice = random.Random(f"{self.seed} {len(state.line)}")
        return replace(hand, state=dice.choices(state.children, chances)[0]).played_on(rolls)


class HoldemSource(Source):
    noun, how_to, is_slow = "Hand", HOW_TO, True
    length: int

    def __init__(self, options: Options, context: Context) -> None:
        super().__init__(context)
        self.title, self.length = ALL_FLOPS.title, options.hands or ALL_FLOPS.hands
        self._options, self._flops = options, flops_of(options.pot)
        self._seed = context.rng.getrandbits(48) if options.seed is None else options.seed
        name = ALL_FLOPS.villain_named(options.villain or GTO)
        self._villain = named(self._flops[0].deck, name, options.strength)
        self.detail = f"against {self._villain.shown_name}"

    def draw(self, position: int, report: Report) -> Hand:
        rng, options = random.Random(f"{self._seed} {position} holdem"), self._options
        seats = seats_of(options.seat or ALTERNATE)
        deal = Options(
            seat=SEAT_NAMES[seats[(position - 1) % len(seats)]],
            hands=self.length,
            seed=rng.getrandbits(48),
            rolls=options.rolls,
            own_villain=None if self._villain.name == GTO else self._villain,
        )
        # A game in these suits seldom comes again, so its grader is not kept.
        context = replace(self.context, graders={})
        source = DeckSource(_deck_of(self._flop(position).shuffled(rng)), deal, context, report)
        if options.street is None:
            return source.draw(position, report)
        hands = (source.draw(number, report) for number in itertools.count(1))
        narrowed = (_on_street(hand, STREETS.index(options.street), report) for hand in hands)
        return replace(next(filter(None, narrowed)), number=position)

    @property
    def opening(self) -> list[str]:
        heading = f"{self.title}: {count(self.length, 'hand')} {self.detail}."
        return [heading, ALL_FLOPS.lesson, *ALL_FLOPS.rules, self._narrowing]

    def heading(self, position: int) -> str:
        return f"{super().heading(position)}. {self._flop(position).pot.story.rstrip('.')}"

    def detail_at(self, position: int) -> str:
        villain = f", {self.detail}" * (self._villain.name != GTO)
        return self._flop(position).pot.title.lower() + villain if position else self.detail

    def setting_at(self, position: int) -> str:
        return f"{self._flop(position).pot.story} {self._narrowing}".strip()

    def describe(self, summary: Summary) -> Summary:
        answers = cast("_Decisions", summary.answers)
        streets = [each.question.street for each in answers]
        right = Counter(itertools.compress(streets, (each.is_correct for each in answers)))
        won, expected = (sum(result[side] for result in summary.results) for side in (0, 1))
        hands, decisions = count(summary.completed, "hand"), count(len(answers), "decision")
        return replace(
            summary,
            headline=f"Summary: {hands}, {decisions}.",
            villain=self._villain if self._villain.name == GTO else None,  # No exploit is priced.
            scores=tuple(Score(s, streets.count(s), right[s]) for s in STREETS if s in streets),
            facts={"villain": self._villain.name, "won": won, "expected": expected},
        )

    def judge(self, summary: Summary) -> Summary:
        if summary.villain is None:
            return summary
        answers = cast("_Decisions", summary.answers)
        pot = fmean([each.verdict.starting_pot for each in answers] or [1])
        return replace(summary, leaks=street_leaks(answers, pot))

    def _flop(self, position: int) -> Flop:
        return flop_in_turn(self._flops, str(self._seed), position - 1)

    @property
    def _narrowing(self) -> str:
        street = self._options.street
        return f"You play the {street}, and the solver your other streets." if street else ""


def _deck_of(flop: Flop) -> Deck:
    """Return the flop's deck, renamed so that all the flops count as one deck in Progress."""
    return replace(flop.plain_deck, name=ALL_FLOPS.name, title=ALL_FLOPS.title)


def _on_street(dealt: Hand, street: int, report: Report) -> Hand | None:
    """Play the hand up to the player's first decision on a street. None if there is none."""
    parts = {each.name: getattr(dealt, each.name) for each in fields(dealt)}
    hand = OneStreetHand(**parts, street=street).played_on(dealt.roll is not None)
    if (hand := hand.readied(solving_line(report))).problem is None:
        return None
    state, grader = hand.state, hand.grader
    start = Start(hand.seat, state, grader.equilibrium.own_reach(state))
    return replace(
        hand,
        scripted=len(state.line),
        expected=start.best_value(grader),
        on_offer=grader.on_offer(state, hand.index),
    )
