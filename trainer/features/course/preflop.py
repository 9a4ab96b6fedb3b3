"""A step of the course before the flop: single decisions, and then ranges to paint."""

from __future__ import annotations

import random
from dataclasses import dataclass, replace

import numpy as np

from solver.errors import InputError
from solver.game.payoffs import Floats
from solver.preflop.game import CLASSES
from solver.progress import Report, quiet
from trainer.decks.deck import ALTERNATE
from trainer.decks.preflop import PreflopDeck, preflop_deck_of
from trainer.decks.solutions import load_preflop
from trainer.drill.context import Context
from trainer.drill.source import new_record
from trainer.features.course.exam import Drawn, Tests
from trainer.features.course.practice import MOST_HANDS
from trainer.features.course.source import AnyStep
from trainer.features.preflop.build import RangeProblem
from trainer.features.preflop.dealer import draw_combo
from trainer.features.preflop.problem import HOW_TO, PreflopHand, PreflopProblem
from trainer.features.preflop.spot import Solved, Spot, solved_in
from trainer.records.answer import AnyAnswer, DrillRecord
from trainer.records.tally import TEST_ENDING
from trainer.records.villain import VillainSpec

_CLEAR_MISS = 1.2  # A shortcut must lose this many times what the test allows.
_SHORT = 5  # A stack of this many big blinds or fewer is not varied, as one more changes too much.
_EDGE = 0.15  # The course deals from a wider edge of the range than a drill does.


@dataclass(frozen=True)
class NextDecision:
    spot: Spot
    play: str  # The kind of action that the hand should call for, or "" for any.
    record: DrillRecord

    def deal(self, position: int, report: Report) -> PreflopHand:
        rng = random.Random(f"{self.record.seed} {position} cards")
        combo = draw_combo(self.spot, rng, kind=self.play, edge=_EDGE)
        posed = PreflopProblem(self.spot, combo, rng.randint(1, 100))
        return PreflopHand(topic=self.spot.deck, record=self.record, number=position, posed=posed)


class PreflopStep(AnyStep[PreflopDeck]):
    how_to = HOW_TO

    def __init__(
        self,
        deck: PreflopDeck,
        context: Context,
        seed: int | None = None,
        report: Report = quiet,
        tests_only: bool = False,
    ) -> None:
        super().__init__(deck, RangeTests, context, seed, tests_only)
        self._solved, self._hands = solved_in(context, deck, report), 0
        self._rng = random.Random(f"{self._seed} step")
        self._record = new_record(
            deck, context, self._seed, MOST_HANDS, VillainSpec(), ALTERNATE, "course"
        )
        self._deal_on()

    def note(self, answer: AnyAnswer) -> None:
        super().note(answer)
        self._deal_on()

    def _deal_on(self) -> None:
        """Go round the step's deals. Once only needed plays are missing, deal only those."""
        meter, deals = self._meter, self._step.deals
        self._next_hand = None
        if not (self._tests_only or meter.is_full or self._hands == MOST_HANDS):
            line, play = deals[self._hands % len(deals)].line, ""
            if not meter.free:
                line, _, play = self._rng.choice(meter.needs)
            spot = self._solved.reached(self.deck.choice_after(line))
            self._next_hand, self._hands = NextDecision(spot, play, self._record), self._hands + 1
        self.is_slow = self._next_hand is None  # A test's game has to be solved.


class RangeTests(Tests[PreflopDeck]):
    def _test(self, number: int, rng: random.Random, report: Report) -> Drawn:
        """Draw tables until one is passed by no shortcut."""
        line, allowed = self._step.tests[number], self._step.leak / 100

        def strategy_in(deck: PreflopDeck, line: str) -> Floats:
            return solved(deck).at(deck.choice_after(line)).chances

        def solved(deck: PreflopDeck) -> Solved:
            return Solved(deck, load_preflop(deck, self._context.folders.cache, report))

        shown = [strategy_in(preflop_deck_of(a.drill), line) for a in self._tries_at(number)[-1:]]
        games = self._step.games_for(number)
        for variant in rng.sample(games, len(games)):
            stacks = tuple(s + rng.randint(0, 1) * (s > _SHORT) for s in variant.stacks)
            game = replace(self._deck.game, stacks=stacks, big_blind_ante=variant.ante)
            deck = replace(self._deck, title=self._deck.title + TEST_ENDING, game=game)
            posed = RangeProblem(solved(deck).reached(deck.choice_after(line)), allowed)
            # The lesson's answer is that of the same position, once the seats before it fold.
            folds = "f " * (len(self._deck.game.stacks) - len(stacks))
            shortcuts = [*shown, strategy_in(self._deck, folds + line), *_habits(posed.spot)]
            if min(map(posed.loss, shortcuts)) > _CLEAR_MISS * allowed:
                new = "the stacks are new" + ("." if variant.ante else ", and there is no ante.")
                return Drawn(posed, deck, posed.question.position, new, posed.to_pass)
        raise InputError(f"no fair test of {self._deck.name} could be drawn")


def _habits(spot: Spot) -> list[Floats]:
    """Each action, taken with every hand."""
    return [np.outer(action, np.ones(len(CLASSES))) for action in np.eye(len(spot.moves))]
