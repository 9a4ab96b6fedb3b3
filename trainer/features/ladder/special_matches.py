"""The last two matches on the ladder: the mystery and the shark."""

from __future__ import annotations

import random
from collections.abc import Mapping
from dataclasses import replace
from typing import cast

import msgspec
import numpy as np

from solver.game.betting import SEATS
from solver.progress import Report, quiet
from trainer.decks.catalogue import load_deck
from trainer.decks.deck import ALTERNATE
from trainer.drill.context import Context, Options
from trainer.drill.deck_source import DeckSource
from trainer.drill.hand import Hand
from trainer.drill.start import starts_of
from trainer.drill.summary import Summary
from trainer.features.ladder.opponents import Opponent, SharkOpponent, ladder
from trainer.features.ladder.source import MatchSource, MedalSource
from trainer.records.answer import AnyAnswer, DecisionAnswer, HandRecord
from trainer.records.tally import MATCH
from trainer.records.villain import FLAWS, MYSTERY, SHARK, VillainSpec
from trainer.villains.roster import named

_GOLDEN_RATIO = (1 + 5**0.5) / 2


def match_against(
    opponent: Opponent, context: Context, seed: int | None = None, report: Report = quiet
) -> MedalSource:
    if opponent.villain == SHARK:
        return SharkMatch(opponent, context, seed, report)
    kind = MysteryMatch if opponent.villain == MYSTERY else MatchSource
    return kind(opponent, context, seed, report)


class MysteryMatch(MatchSource):
    """Some whole hands in which to find the flaw, and then a match whose score is kept back."""

    scoreline = "Score hidden"

    def __init__(
        self, opponent: Opponent, context: Context, seed: int | None, report: Report
    ) -> None:
        super().__init__(opponent, context, seed, report)
        self.record = self._watched.record
        hands = opponent.hands
        self.first_words = f"The last {hands} hands count. Lean on the flaw that you found."
        # The summary reveals the flaw, so its plan is the one against that flaw.
        self.plan = ladder()[self._villain.name].advice.strip()

    def _villains(self, seed: int, report: Report) -> tuple[VillainSpec, list[VillainSpec]]:
        deck, strength = load_deck(self.opponent.deck), self.opponent.strength
        options = Options(ALTERNATE, self.length, MYSTERY, seed, strength)
        self._watched = DeckSource(deck, options, self.context, report, MATCH)
        suspects = (named(deck, name, strength) for name in FLAWS)
        hidden = [msgspec.structs.replace(each, is_mystery=True) for each in suspects]
        return self._watched.record.opponent, hidden

    def draw(self, position: int, report: Report) -> Hand:
        watch = self.opponent.watch
        if position > watch:
            return super().draw(position, report)
        words = [f"Use the first {watch} hands to find it. They do not count."] * (position == 1)
        return self.coached(self._watched.draw(position, report), *words)

    def detail_at(self, position: int) -> str:
        return "finding its flaw" * (position <= self.opponent.watch)

    def learn(self, ending: HandRecord) -> None:
        if ending.number <= self.opponent.watch:
            self._watched.learn(ending)

    def reads(self, position: int) -> list[str]:
        seen = self._watched.reads(position)
        if position <= self.opponent.watch:
            return seen
        return [read.replace("So far it has", "While you watched, it") for read in seen]

    @property
    def suspects(self) -> Mapping[str, str]:
        return self._watched.suspects

    def guess(self, name: str) -> None:
        self._watched.guess(name)

    @property
    def score_facts(self) -> Mapping[str, object]:
        return self.facts_of(None)

    def describe(self, summary: Summary) -> Summary:
        withheld = cast("tuple[DecisionAnswer, ...]", summary.answers)
        guess = self._watched.record.guess or None
        return super().describe(replace(summary, guess=guess, withheld=withheld))


class SharkMatch(MedalSource):
    """It stays at one table, because the shark learns each game's habits apart."""

    def __init__(
        self, opponent: Opponent, context: Context, seed: int | None, report: Report
    ) -> None:
        super().__init__(opponent, context)
        options = Options("ip", self.length, SHARK, seed, rolls=True)
        self._table = table = DeckSource(load_deck(opponent.deck), options, context, report, MATCH)
        self.record, self.pot = table.record, table.pot
        self._taken, self._played = 0.0, 0
        (self._start,) = starts_of(table.gto, SEATS, "x", None, report)
        # The cards are spread evenly over the range, so that no match is lucky.
        chances = self._start.chances(table.gto)
        steps = (np.arange(self.length) + 0.5) / self.length
        self._held: list[int] = np.searchsorted(np.cumsum(chances / chances.sum()), steps).tolist()
        random.Random(f"{self.record.seed} order").shuffle(self._held)

    def draw(self, position: int, report: Report) -> Hand:
        only = 1.0 * (np.arange(len(self._start.reach)) == self._held[position - 1])
        hand = self._table.hand_from(replace(self._start, reach=only), position)
        return self.coached(replace(hand, roll=self._even_roll(position)))

    def _even_roll(self, position: int) -> int:
        """Spread each holding's rolls evenly, so that a run of them cannot mislead the shark."""
        *earlier, index = self._held[:position]
        first = random.Random(f"{self.record.seed} first roll").random()
        return 1 + int(100 * ((first + earlier.count(index) * _GOLDEN_RATIO) % 1))

    def note(self, answer: AnyAnswer) -> None:
        self._taken -= answer.verdict.pots_lost or 0.0

    def learn(self, ending: HandRecord) -> None:
        self._taken += ending.on_offer / self._table.pot
        self._played += 1
        self._table.learn(ending)

    def reads(self, position: int) -> list[str]:
        return self._table.reads(position)

    def aside(self, reads: list[str]) -> str:
        return self._table.aside(reads)

    @property
    def scoreline(self) -> str:
        opponent, score = self.opponent, SharkOpponent.score_of(self._taken, self._played)
        medal = opponent.next_medal(score) or "gold"
        return f"It wins {abs(score):g}%, {medal} up to {-opponent.marks[medal]:g}%"

    @property
    def score_facts(self) -> Mapping[str, object]:
        return self.facts_of(SharkOpponent.score_of(self._taken, self._played))

    def describe(self, summary: Summary) -> Summary:
        return self.with_medal(self._table.describe(summary))

    def judge(self, summary: Summary) -> Summary:
        """Add the leaks. The medal replaces the share taken."""
        return replace(self._table.judge(summary), exploit=None)
