"""A match on the ladder: the same hands every time, in a new order, for a medal."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from solver.game.betting import SEATS
from solver.progress import Report, quiet
from trainer.decks.catalogue import load_deck
from trainer.drill.context import Context
from trainer.drill.deck_source import DeckSource
from trainer.drill.exercise import Coaching
from trainer.drill.hand import Hand
from trainer.drill.options import Options
from trainer.drill.start import Start, starts_of
from trainer.drill.summary import Summary
from trainer.features.ladder.opponents import Opponent
from trainer.features.ladder.stats import finished_matches
from trainer.records.tally import MATCH, MatchTally
from trainer.records.villain import MYSTERY, SHARK
from trainer.records.wording import count

_GOLDEN_RATIO = (1 + 5**0.5) / 2


class MatchSource(DeckSource):
    def __init__(
        self,
        opponent: Opponent,
        context: Context,
        seed: int | None = None,
        report: Report = quiet,
        mode: str = MATCH,
    ) -> None:
        self._is_shark = opponent.villain == SHARK
        seat, villain, strength = opponent.seat, opponent.villain, opponent.strength
        options = Options(seat, opponent.length, villain, seed, strength, rolls=self._is_shark)
        super().__init__(load_deck(opponent.deck), options, context, report, mode)
        self.opponent, self.title, self.detail = (
            opponent,
            opponent.full_title,
            "a match on the ladder",
        )
        # The deck's own lesson teaches the equilibrium, which is the wrong hint here.
        self._topic = replace(
            self.deck,
            name=f"{opponent.name} match",
            title=opponent.full_title,
            tagline=f"It {opponent.plays}",
            lesson=opponent.advice.strip(),
        )
        starts = [starts_of(self.gto, SEATS, line, None, report)[0] for line in opponent.lines]
        self._deals = [one for start in starts for one in self._spread(start)]
        random.Random(f"{self.record.seed} order").shuffle(self._deals)

    def _spread(self, start: Start) -> list[Start]:
        """Return a start for each hand, at even steps through the range, so no match is lucky."""
        many = self.opponent.hands // len(self.opponent.lines)
        chances = start.chances(self._grader_at(start, quiet))
        indices = np.searchsorted(
            np.cumsum(chances / chances.sum()), (np.arange(many) + 0.5) / many
        )
        return [replace(start, reach=1.0 * (np.arange(len(chances)) == at)) for at in indices]

    def draw(self, position: int, report: Report) -> Hand:
        opponent, said = self.opponent, ""
        if position <= opponent.watch:
            hand = super().draw(position, report)
        else:
            hand = self.hand_from(self._deals[position - opponent.watch - 1], position)
        if hand.roll:
            hand = replace(hand, roll=self._even_roll(position))
        if opponent.watch and position == 1:
            said = f"Use the first {opponent.watch} hands to find its flaw. They do not count."
        elif opponent.watch and position == opponent.watch + 1:
            said = f"The last {opponent.hands} hands count. Lean on the flaw that you have found."
        return replace(hand, topic=self._topic, coaching=Coaching(said) if said else None)

    def _even_roll(self, position: int) -> int:
        """Spread each holding's rolls evenly, so that a run of them cannot mislead the shark."""
        *earlier, index = (each.reach.argmax() for each in self._deals[:position])
        first = random.Random(f"{self.record.seed} first roll").random()
        return 1 + int(100 * ((first + earlier.count(index) * _GOLDEN_RATIO) % 1))

    @property
    def opening(self) -> list[str]:
        opponent = self.opponent
        heading = f"{self.title}: a match of {count(self.length, 'hand')}. It {opponent.plays}."
        return [heading, opponent.spot, opponent.terms, *self.deck.rules]

    def detail_at(self, position: int) -> str:
        return "finding its flaw" if position <= self.opponent.watch else self.detail

    def aside(self, reads: list[str]) -> str:
        if self.opponent.villain in (MYSTERY, SHARK):
            return super().aside(reads)
        return f"This villain {self.opponent.plays}."

    def describe(self, summary: Summary) -> Summary:
        return self.with_medal(super().describe(summary))

    def with_medal(self, summary: Summary) -> Summary:
        """Add the medal.

        It comes from the saved match, so the ladder and an import always agree.
        """
        opponent, played = self.opponent, self.opponent.among(finished_matches(self.context.store))
        score = opponent.best(each for each in played if each.id == self.record.id)
        medal = opponent.medal(score)
        facts = {"match": {"opponent": opponent.name, "score": score, "medal": medal}}
        summary = replace(summary, facts={**summary.facts, **facts})
        if score is None:
            return replace(summary, notes=(f"A medal takes all {self.length} hands of the match.",))
        earlier = [each for each in played if each.id != self.record.id]
        figure = f"{medal or 'no'} medal".capitalize()
        said = (
            f"{figure}: {opponent.told(score)}.",
            _compared(opponent, score, earlier),
            opponent.aim(score),
        )
        return replace(
            summary,
            notes=(" ".join(filter(None, said)),),
            figures=((figure, opponent.brief(score)),),
        )

    def judge(self, summary: Summary) -> Summary:
        """Judge only against the shark, for its leaks. The medal replaces the share taken."""
        return replace(super().judge(summary), exploit=None) if self._is_shark else summary


def _compared(opponent: Opponent, score: float, earlier: Sequence[MatchTally]) -> str:
    best = opponent.best(earlier)
    if best is None or best == score:
        return ""
    lead = "That is a new best: before" if score > best else "At your best"
    return f"{lead}, {opponent.told(best)}."
