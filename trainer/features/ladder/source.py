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
from trainer.features.ladder.rungs import Rung
from trainer.features.ladder.stats import finished_matches
from trainer.records.tally import MATCH, MatchTally
from trainer.records.villain import MYSTERY, SHARK
from trainer.records.wording import count

_GOLDEN_RATIO = (1 + 5**0.5) / 2


class MatchSource(DeckSource):
    def __init__(
        self,
        rung: Rung,
        context: Context,
        seed: int | None = None,
        report: Report = quiet,
        mode: str = MATCH,
    ) -> None:
        self._is_shark = rung.villain == SHARK
        options = Options(rung.seat, rung.length, rung.villain, seed, rung.strength, self._is_shark)
        super().__init__(load_deck(rung.deck), options, context, report, mode)
        self.rung, self.title, self.detail = rung, rung.full_title, "a match on the ladder"
        # The deck's own lesson teaches the equilibrium, which is the wrong hint here.
        self._topic = replace(
            self.deck,
            name=f"{rung.name} match",
            title=rung.full_title,
            tagline=f"It {rung.plays}",
            lesson=rung.advice.strip(),
        )
        starts = [starts_of(self.gto, SEATS, line, None, report)[0] for line in rung.lines]
        self._deals = [one for start in starts for one in self._spread(start)]
        random.Random(f"{self.record.seed} order").shuffle(self._deals)

    def _spread(self, start: Start) -> list[Start]:
        """One for each hand to deal, at even steps through the range, so no deal is a lucky one."""
        many = self.rung.hands // len(self.rung.lines)
        chances = start.chances(self._grader_at(start, quiet))
        indices = np.searchsorted(
            np.cumsum(chances / chances.sum()), (np.arange(many) + 0.5) / many
        )
        return [replace(start, reach=1.0 * (np.arange(len(chances)) == at)) for at in indices]

    def draw(self, position: int, report: Report) -> Hand:
        rung, said = self.rung, ""
        if position <= rung.watch:
            hand = super().draw(position, report)
        else:
            hand = self.hand_from(self._deals[position - rung.watch - 1], position)
        if hand.roll:
            hand = replace(hand, roll=self._even_roll(position))
        if rung.watch and position == 1:
            said = f"Use the first {rung.watch} hands to find its flaw. They do not count."
        elif rung.watch and position == rung.watch + 1:
            said = f"The last {rung.hands} hands count. Lean on the flaw that you have found."
        return replace(hand, topic=self._topic, coaching=Coaching(said) if said else None)

    def _even_roll(self, position: int) -> int:
        """Each holding's rolls are spread evenly, so that no run of them can feed the shark."""
        *earlier, index = (each.reach.argmax() for each in self._deals[:position])
        first = random.Random(f"{self.record.seed} first roll").random()
        return 1 + int(100 * ((first + earlier.count(index) * _GOLDEN_RATIO) % 1))

    @property
    def opening(self) -> list[str]:
        rung = self.rung
        heading = f"{self.title}: a match of {count(self.length, 'hand')}. It {rung.plays}."
        return [heading, rung.spot, rung.terms, *self.deck.rules]

    def detail_at(self, position: int) -> str:
        return "finding its flaw" if position <= self.rung.watch else self.detail

    def aside(self, reads: list[str]) -> str:
        if self.rung.villain in (MYSTERY, SHARK):
            return super().aside(reads)
        return f"This villain {self.rung.plays}."

    def describe(self, summary: Summary) -> Summary:
        return self.with_medal(super().describe(summary))

    def with_medal(self, summary: Summary) -> Summary:
        """From what is saved, so that the ladder and an import always agree with it."""
        rung, played = self.rung, self.rung.among(finished_matches(self.context.store))
        score = rung.best(each for each in played if each.id == self.record.id)
        medal = rung.medal(score)
        facts = {"match": {"opponent": rung.name, "score": score, "medal": medal}}
        summary = replace(summary, facts={**summary.facts, **facts})
        if score is None:
            return replace(summary, notes=(f"A medal takes all {self.length} hands of the match.",))
        earlier = [each for each in played if each.id != self.record.id]
        figure = f"{medal or 'no'} medal".capitalize()
        said = f"{figure}: {rung.told(score)}.", _compared(rung, score, earlier), rung.aim(score)
        return replace(
            summary,
            notes=(" ".join(filter(None, said)),),
            figures=((figure, rung.brief(score)),),
        )

    def judge(self, summary: Summary) -> Summary:
        """The medal stands in for the share taken. Only what the shark feeds on is a leak."""
        return replace(super().judge(summary), exploit=None) if self._is_shark else summary


def _compared(rung: Rung, score: float, earlier: Sequence[MatchTally]) -> str:
    best = rung.best(earlier)
    if best is None or best == score:
        return ""
    return f"{'That is a new best: before' if score > best else 'At your best'}, {rung.told(best)}."
