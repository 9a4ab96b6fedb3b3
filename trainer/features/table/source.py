"""Deals hands from the blinds, at a table whose other seats play the solved `preflop` game."""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from solver.progress import Report, quiet
from trainer.decks.catalogue import preflop_deck
from trainer.decks.deck import ALTERNATE
from trainer.decks.holdem import FULL_TABLE, PREFLOP, STREETS
from trainer.drill.context import Context, Options
from trainer.drill.source import Source, new_record
from trainer.drill.summary import Summary
from trainer.features.preflop.spot import Spot, solved_in
from trainer.features.table.cards import Cards
from trainer.features.table.hand import TableHand
from trainer.grading.leaks.by_street import street_leaks
from trainer.records.answer import AnyAnswer, DecisionAnswer
from trainer.records.tally import TABLE, Score
from trainer.records.villain import GTO, VillainSpec
from trainer.records.wording import count

# A fold is dealt less often the more that playing the hand would lose: by a factor of e for each
# `_CLOSE` big blinds. Even the plainest keeps the share `_PLAIN` of its usual chance.
_CLOSE, _PLAIN = 0.04, 0.01
_DEALING = "Most plain folds are skipped, so you win more here than you would at a real table."


class TableSource(Source):
    noun = "Hand"
    length: int

    def __init__(self, options: Options, context: Context, report: Report = quiet) -> None:
        super().__init__(context)
        self.title, self.length = FULL_TABLE.title, options.hands or FULL_TABLE.hands
        self._options, self._plays_flop = options, options.street != PREFLOP
        self.detail = "against the solver" if self._plays_flop else "before the flop"
        deck = preflop_deck(PREFLOP)
        self._solved, seat = solved_in(context, deck, report), options.seat or ALTERNATE
        self._seat = deck.seat_named(seat)
        seed = context.rng.getrandbits(48) if options.seed is None else options.seed
        saved = replace(deck, name=TABLE, title=self.title)
        self.record = new_record(saved, context, seed, self.length, VillainSpec(), seat, TABLE)
        self._lost = 0.0

    def draw(self, position: int, report: Report) -> TableHand:
        """Shuffle until the player has a decision that is worth asking.

        Only what the player can see decides that, so the other seats' ranges stay as solved.
        """
        solution, seat = self._solved.solution, self._seat_at(position)
        for shuffle in itertools.count():
            seed = f"{self.record.seed} {position} {shuffle}"
            cards = Cards.shuffled(len(solution.game.stacks), seed)
            node = cards.played_on(solution, solution.start, seat)
            if node.is_choice and node.seat == seat and solution.has_grounds(node):
                spot, hand = self._solved.at(node), cards.class_of(seat)
                if random.Random(f"{seed} keep").random() < _interest(spot, hand):
                    break
        return TableHand(
            topic=FULL_TABLE,
            record=self.record,
            number=position,
            context=self.context,
            solved=self._solved,
            cards=cards,
            seat=seat,
            first=node,
            node=node,
            expected=float(spot.evs[:, hand].max()) - spot.sunk,
            rolls=self._options.rolls,
            plays_flop=self._plays_flop,
        )

    def _seat_at(self, position: int) -> int:
        """The player starts on the button, which then moves to the left."""
        positions = self._solved.deck.game.positions
        moving = (positions.index("BTN") - (position - 1)) % len(positions)
        return moving if self._seat is None else self._seat

    @property
    def opening(self) -> list[str]:
        heading = f"{self.title}: {count(self.length, 'hand')} {self.detail}."
        return [heading, FULL_TABLE.lesson, *self._solved.deck.rules, _DEALING]

    def note(self, answer: AnyAnswer) -> None:
        self._lost += answer.verdict.ev_lost or 0.0

    @property
    def scoreline(self) -> str:
        return f"EV lost so far {self._lost:.2f}bb"

    def describe(self, summary: Summary) -> Summary:
        answers = cast("tuple[DecisionAnswer, ...]", summary.answers)
        on = {
            street: found
            for street in (PREFLOP, *STREETS)
            if (found := [each for each in answers if each.question.street == street])
        }
        lost = {street: sum(each.verdict.ev_lost for each in on[street]) for street in on}
        by_street = ", ".join(f"{street} {amount:.2f}bb" for street, amount in lost.items())
        won = sum(ending.won for ending in summary.endings)
        hands, decisions = count(summary.completed, "hand"), count(len(answers), "decision")
        return replace(
            summary,
            headline=f"Summary: {hands}, {decisions}.",
            villain=VillainSpec(GTO),
            figures=((f"{self._lost:.2f}bb", "of EV lost"), (f"{won:+.1f}bb", "winnings")),
            notes=(f"EV lost by street: {by_street}.", *_too_close(answers)) if answers else (),
            scores=tuple(Score(s, len(on[s]), sum(a.is_correct for a in on[s])) for s in on),
            footnote=_DEALING,
            facts={
                "won": won,
                "expected": sum(ending.expected for ending in summary.endings),
                "ev_unit": "bb",
                "ev_lost_by_street": lost,
            },
        )

    def judge(self, summary: Summary) -> Summary:
        answers = cast("tuple[DecisionAnswer, ...]", summary.answers)
        if not (later := [each for each in answers if each.question.street != PREFLOP]):
            return summary
        pot = sum(each.verdict.starting_pot for each in later) / len(later)
        return replace(summary, leaks=street_leaks(later, pot))


def _interest(spot: Spot, hand: int) -> float:
    """The chance that a deal is kept. It is 1 for a hand that the solution never folds."""
    if spot.moves[0].kind != "fold":
        return 1.0
    folds, evs = float(spot.chances[0, hand]), spot.evs[:, hand]
    loss_by_playing = max(float(evs[0] - evs[1:].max()), 0.0)
    return 1 - folds + folds * max(math.exp(-loss_by_playing / _CLOSE), _PLAIN)


def _too_close(answers: Sequence[DecisionAnswer]) -> list[str]:
    close = sum(each.verdict.is_too_close for each in answers)
    told = f"On the flop, {close:,} of the correct answers {'was' if close == 1 else 'were'}"
    return [f"{told} too close to call."] * bool(close)
