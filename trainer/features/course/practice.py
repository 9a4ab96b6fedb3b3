"""The hands of a step, dealt so that the plays which its meter needs come up soon."""

from __future__ import annotations

import random
from dataclasses import dataclass, replace

import numpy as np

from solver.game.betting import SEATS
from solver.progress import Report, quiet
from trainer.decks.catalogue import Dealt, Step
from trainer.decks.deck import ALTERNATE, Deck
from trainer.drill.context import Context, Options
from trainer.drill.deck_source import DeckSource
from trainer.drill.hand import Hand
from trainer.drill.start import Start, starts_of
from trainer.features.course.meter import Meter
from trainer.grading.hand_strength import weak
from trainer.records.villain import FLAWLESS, GTO, MYSTERY

MOST_HANDS = 20  # A sitting ends here, so that the lesson can be read again.
_ROLLS = range(1, 101)
_CLEARANCES = (8, 3, 0)  # How far a roll stays from the edge of its band, the widest first.


@dataclass(frozen=True)
class NextHand:
    source: DeckSource
    start: Start
    play: str  # The play that the hand and its roll should call for, or "" for any.

    def deal(self, position: int, report: Report) -> Hand:
        hand = self.source.hand_from(self._start_for_play(), position, report)
        if hand.problem is None:
            return hand
        verdict = hand.grader.verdict(hand.state, hand.index, hand.state.menu[0])
        picks = {roll: verdict.rolled(roll) for roll in _ROLLS}
        kind = "bet" if self.play in ("bluff", "value") else self.play
        fitting = [roll for roll, pick in picks.items() if pick and pick.kind == kind] or _ROLLS
        # A player who knows the frequency only roughly should still be able to follow the roll.
        for gap in _CLEARANCES:
            clear = [
                roll
                for roll in fitting
                if picks[max(roll - gap, 1)] is picks[roll] is picks[min(roll + gap, 100)]
            ]
            if clear:
                break
        return replace(hand, roll=random.Random(f"{hand.seed} first roll").choice(clear))

    def _start_for_play(self) -> Start:
        """Weight each hand by how often the equilibrium makes the play with it."""
        start, state = self.start, self.start.state
        if not self.play or self.source.record.opponent.name not in FLAWLESS:
            return start
        equilibrium = self.source.gto.at(state, start.seat).equilibrium
        kind = "bet" if self.play in ("bluff", "value") else self.play
        is_kind = np.array([action.kind == kind for action in state.menu])
        reach = start.reach * equilibrium.strategy(state)[is_kind].sum(0)
        if kind == "bet":
            reach = reach * (weak(equilibrium, state) == (self.play == "bluff"))
        return replace(start, reach=reach) if reach.any() else start


class Practice:
    """Goes round the step's deals. Once only needed plays are missing, it deals only those."""

    def __init__(self, deck: Deck, step: Step, context: Context, seed: int, report: Report) -> None:
        self._deck, self._step, self._context, self._seed = deck, step, context, seed
        self._rng, self._games = random.Random(f"{seed} step"), deck.variants()
        self._game = self._games[0]
        self._turn = self._hands = 0
        self._sources: dict[tuple[Deck, str], DeckSource] = {}
        self._starts: dict[tuple[Deck, Dealt], Start] = {}
        for dealt in step.deals:  # Whatever needs solving is solved now, so that no hand waits.
            self._prepared(dealt, report)

    def next_hand(self, meter: Meter) -> NextHand | None:
        """Return None once the meter is full, or the sitting has had enough hands."""
        if meter.is_full or self._hands == MOST_HANDS:
            return None
        self._hands += 1
        others = [
            game for game in self._games if game.game.rules.bets != self._game.game.rules.bets
        ]
        self._game = self._rng.choice(others or self._games)
        while True:
            dealt = self._step.deals[self._turn % len(self._step.deals)]
            self._turn += 1
            plays = [need.play for need in meter.needs if need[:2] == (dealt.line, dealt.hands)]
            if plays or meter.free:
                return NextHand(*self._prepared(dealt), self._rng.choice(plays) if plays else "")

    def _prepared(self, dealt: Dealt, report: Report = quiet) -> tuple[DeckSource, Start]:
        game, usual = self._game, GTO if self._deck.villain == MYSTERY else self._deck.villain
        if (key := (game, dealt.villain or usual)) not in self._sources:
            options = Options(ALTERNATE, MOST_HANDS, key[1], self._seed, rolls=True)
            self._sources[key] = DeckSource(game, options, self._context, report, mode="course")
        source = self._sources[key]
        if (game, dealt) not in self._starts:
            (start,) = starts_of(source.gto, SEATS, dealt.line, dealt.hands or None, report)
            self._starts[game, dealt] = (
                start if dealt.hands else start.at_close_decisions(source.gto)
            )
        return source, self._starts[game, dealt]
