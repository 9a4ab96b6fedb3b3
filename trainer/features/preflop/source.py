"""The drills of a preflop deck: single decisions, and one range to build again and again."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from solver.errors import InputError, located
from solver.game.payoffs import Floats
from solver.holdem.cards import CELLS
from solver.preflop.game import CLASSES
from solver.progress import Report, quiet
from trainer.decks.deck import ALTERNATE
from trainer.decks.preflop import PreflopDeck, hands_named
from trainer.drill.context import Context, Options
from trainer.drill.exercise import LoneQuestion
from trainer.drill.source import Source, new_record
from trainer.drill.summary import Summary
from trainer.features.preflop.build import RangeProblem, range_at
from trainer.features.preflop.problem import HOW_TO, PreflopHand, PreflopProblem
from trainer.features.preflop.records import PreflopDecision
from trainer.features.preflop.spot import Solved, Spot, solved_in
from trainer.records.tally import Score
from trainer.records.villain import VillainSpec
from trainer.records.wording import count

_EDGE = 0.08  # A hand's weight falls by a factor of e for each 8% of hands with closer EVs.
_PLAIN = 0.02  # Every hand keeps this weight, so that an easy one is dealt now and then.
_SELDOM = 0.005  # An action that less of the range takes is not singled out for dealing.

_NEAR_THE_EDGE = "Most hands are dealt near the edge of a range, so they are harder than usual."


class Dealer:
    """Goes round the seats that were asked for. Each meets its situations as often as in play."""

    def __init__(self, solved: Solved, seat: str, line: str | None, only: str | None) -> None:
        deck = solved.deck
        deck.check_drill(seat, line, only)
        chosen, self._combos = deck.seat_named(seat), CELLS if only is None else hands_named(only)
        if line is None:
            spots = [spot for spot in solved.spots() if spot.chance > 0]
        else:
            with located(key="from"):
                spots = [solved.reached(deck.choice_after(line))]
        dealt = np.array([name in self._combos for name in CLASSES])
        by_seat: dict[int, list[Spot]] = {}
        for spot in spots:
            if chosen in (None, spot.node.seat) and spot.present[dealt].any():
                by_seat.setdefault(spot.node.seat, []).append(spot)
        if not by_seat:
            raise InputError("the solution has no decision for that seat with those hands")
        self._seats = [by_seat[each] for each in sorted(by_seat)]

    def deal(self, seed: str, number: int) -> tuple[Spot, str]:
        """Every seat comes once in each orbit, in an order that the seed fixes."""
        orbit, turn = divmod(number - 1, len(self._seats))
        spots = random.Random(f"{seed} orbit {orbit}").sample(self._seats, len(self._seats))[turn]
        rng = random.Random(f"{seed} {number} cards")
        (spot,) = rng.choices(spots, [each.chance or 1 for each in spots])
        return spot, draw_combo(spot, rng, self._combos)


def draw_combo(
    spot: Spot,
    rng: random.Random,
    combos: Mapping[str, Sequence[str]] = CELLS,
    kind: str = "",
    edge: float = _EDGE,
) -> str:
    """Draw an action, of this kind if one is given, and then a close hand that takes it.

    Each action is as likely as any other, so always folding is right only about half the time.
    """
    dealt = spot.present * [len(combos.get(name, ())) / len(CELLS[name]) for name in CLASSES]
    taking = spot.chances * dealt / dealt.sum()
    rows = [row for row, each in enumerate(taking) if each.sum() >= _SELDOM]
    row = rng.choice([row for row in rows if spot.moves[row].kind == kind] or rows)
    (name,) = rng.choices(CLASSES, (taking[row] * _nearness(spot, taking[row], edge)).tolist())
    return rng.choice(combos[name])


def _nearness(spot: Spot, shares: Floats, edge: float) -> Floats:
    """Weigh each hand by how few of these hands have a closer decision."""
    second, best = np.sort(np.nan_to_num(spot.evs), axis=0)[-2:]
    order = np.argsort(best - second, kind="stable")
    closer = np.empty_like(shares)
    closer[order] = np.cumsum(shares[order]) - shares[order]
    weights: Floats = np.exp(-closer / edge) + _PLAIN
    return weights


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
        line = deck.line if options.line is None else options.line
        only = deck.only if options.only is None else options.only
        seat = options.seat or (deck.seat if line is None else ALTERNATE)
        self._dealer = Dealer(solved_in(context, deck, report), seat, line, only)
        mode = "play" if (options.line, options.only) == (None, None) else "narrowed"
        self.record = new_record(deck, context, seed, self.length, VillainSpec(), seat, mode)
        self._rolls, self.pot = options.rolls, deck.pot

    def draw(self, position: int, report: Report) -> PreflopHand:
        spot, combo = self._dealer.deal(self.record.seed, position)
        roll = random.Random(f"{self.record.seed} {position} roll").randint(1, 100)
        posed = PreflopProblem(spot, combo, roll if self._rolls else None)
        return PreflopHand(topic=self.deck, record=self.record, number=position, posed=posed)

    @property
    def opening(self) -> list[str]:
        heading = f"{self.title}: {count(self.length, 'hand')}."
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


class RangeSource(Source):
    noun, detail, length = "Attempt", "build a range", None

    def __init__(
        self, deck: PreflopDeck, line: str | None, context: Context, report: Report = quiet
    ) -> None:
        super().__init__(context)
        self.deck, self.title = deck, deck.title
        self.problem: RangeProblem = range_at(solved_in(context, deck, report), line)
        self.problem.applies_advice = True
        seat = self.problem.question.position
        self.record = new_record(deck, context, 0, 0, VillainSpec(), seat, "build")

    def draw(self, position: int, report: Report) -> LoneQuestion:
        return LoneQuestion(
            topic=self.deck, record=self.record, number=position, posed=self.problem
        )

    @property
    def opening(self) -> list[str]:
        return [f"{self.title}.", *self.deck.rules]
