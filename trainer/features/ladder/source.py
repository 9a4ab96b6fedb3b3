"""A match on the ladder: a few hands at each of four tables, drawn afresh, for a medal."""

from __future__ import annotations

import itertools
import random
from collections.abc import Mapping, Sequence
from dataclasses import replace

from solver.game.betting import SEATS
from solver.progress import Report, quiet
from trainer.decks.catalogue import load_deck
from trainer.decks.ladder_spots import Spot
from trainer.drill.context import Context
from trainer.drill.exercise import Coaching
from trainer.drill.hand import Hand
from trainer.drill.source import Source
from trainer.drill.summary import Summary
from trainer.features.ladder.dealing import Stakes, Table, deal
from trainer.features.ladder.opponents import Opponent, finished_matches, points
from trainer.grading.decision_problem import HOW_TO
from trainer.records.answer import AnyAnswer, DrillRecord
from trainer.records.tally import MATCH, MatchTally
from trainer.records.villain import VillainSpec
from trainer.records.wording import count
from trainer.villains.roster import named

_TABLES, _SPOT_TRIES, _SMALL_RISK = 4, 8, 0.005


class MedalSource(Source):
    """What every match has: its opening, its hint, and the medal in its summary."""

    noun, how_to = "Hand", HOW_TO
    length: int
    record: DrillRecord  # That of its first hand.

    def __init__(self, opponent: Opponent, context: Context) -> None:
        super().__init__(context)
        self.opponent, self.title, self.length = opponent, opponent.full_title, opponent.length
        self.plan = opponent.advice.strip()  # The summary gives it after a poor match.

    @property
    def opening(self) -> list[str]:
        heading = f"{self.title}: a match of {count(self.length, 'hand')}."
        return [heading, self.opponent.spot, self.opponent.terms]

    def coached(self, hand: Hand, *words: str) -> Hand:
        """Add the coach's words, which open with the flaw in the first hand only, and the hint."""
        opponent = self.opponent
        said = " ".join([*[f"This villain {opponent.plays}."] * (hand.number == 1), *words])
        # The deck's own lesson teaches the equilibrium, which is the wrong hint here.
        topic = replace(
            hand.topic,
            name=f"{opponent.name} match",
            title=self.title,
            tagline=f"It {opponent.plays}",
            lesson=opponent.advice.strip(),
        )
        return replace(hand, topic=topic, coaching=Coaching(said) if said else None)

    def facts_of(self, score: float | None) -> dict[str, object]:
        opponent = self.opponent
        return {
            "match": {"opponent": opponent.name, "score": score, "medal": opponent.medal(score)}
        }

    def with_medal(self, summary: Summary) -> Summary:
        """Add the medal. It comes from the saved match, so the ladder always agrees with it."""
        opponent, played = self.opponent, self.opponent.among(finished_matches(self.context.store))
        score = opponent.best(each for each in played if each.id == self.record.id)
        facts, plan = {**summary.facts, **self.facts_of(score)}, f"The plan: {self.plan}"
        summary = replace(summary, facts=facts, again="rematch", footnote="Press d for a rematch.")
        if score is None:
            unfinished = f"A medal takes all {self.length} hands of the match."
            return replace(summary, notes=(unfinished, *[plan] * bool(summary.mistakes)))
        earlier = [each for each in played if each.id != self.record.id]
        medal = opponent.medal(score)
        figure = f"{medal or 'no'} medal".capitalize()
        said = (
            f"{figure}: {opponent.told(score)}.",
            _compared(opponent, score, earlier),
            opponent.aim(score),
        )
        return replace(
            summary,
            notes=(" ".join(filter(None, said)), *[plan] * (medal in (None, "bronze"))),
            figures=((figure, opponent.brief(score)),),
        )


class MatchSource(MedalSource):
    """A match against a flawed villain."""

    first_words = ""  # What to say with the first hand that counts.

    def __init__(
        self,
        opponent: Opponent,
        context: Context,
        seed: int | None = None,
        report: Report = quiet,
        mode: str = MATCH,
    ) -> None:
        super().__init__(opponent, context)
        seed = context.rng.getrandbits(48) if seed is None else seed
        villain, suspects = self._villains(seed, report)
        rng = random.Random(f"{seed} match")
        tables = {
            spot: Table(spot, villain, context, seed, self.length, mode, report)
            for spot in opponent.spots
        }
        stakes = {spot: [table.stakes(each) for each in suspects] for spot, table in tables.items()}
        dealt = _deal(stakes, opponent.hands // _TABLES, rng)
        self._deals = [(tables[spot], index) for spot, index in dealt]
        true = suspects.index(villain)
        self._on_offer = [float(stakes[spot][true].on_offer[index]) for spot, index in dealt]
        self._lost: list[float] = []  # In pots, for each hand that has been played and counts.
        self._villain, self._record_ids = villain, {table.record.id for table, _ in self._deals}
        self.record = self._deals[0][0].record

    def _villains(self, seed: int, report: Report) -> tuple[VillainSpec, list[VillainSpec]]:
        """Return the villain, and every villain that the player might think it is."""
        opponent = self.opponent
        villain = named(load_deck(opponent.deck), opponent.villain, opponent.strength)
        return villain, [villain]

    def draw(self, position: int, report: Report) -> Hand:
        at = position - self.opponent.watch - 1
        table, index = self._deals[at]
        pack = table.pack and f"The pack is {table.pack}."
        words = []
        if at == 0:
            words = [self.first_words, pack]
        elif self._deals[at - 1][0] is not table:
            words = ["A new table.", pack or "Look again at the board, the pot and your seat."]
        return self.coached(table.hand_with(index, position), *filter(None, words))

    def note(self, answer: AnyAnswer) -> None:
        if answer.drill.id in self._record_ids and answer.retry_of is None:
            self._lost.append(answer.verdict.pots_lost or 0.0)

    def _score_after(self, hands: int) -> int:
        """The score after that many hands, if those not yet played are played at their best."""
        return points(sum(self._on_offer[:hands]) - sum(self._lost), sum(self._on_offer))

    @property
    def scoreline(self) -> str:
        opponent, score = self.opponent, self._score_after(len(self._lost))
        held, above = opponent.medal(score), opponent.next_medal(score)
        if above and self._score_after(opponent.hands) >= opponent.marks[above]:
            return f"Score {score}, {above} at {opponent.marks[above]:g}"
        return f"Score {score}, {held or 'no medal in reach'}"

    @property
    def score_facts(self) -> Mapping[str, object]:
        return self.facts_of(self._score_after(len(self._lost)))

    def describe(self, summary: Summary) -> Summary:
        totals = {
            "won": sum(ending.won for ending in summary.endings),
            "expected": sum(ending.expected for ending in summary.endings),
        }
        return self.with_medal(replace(summary, villain=self._villain, facts=totals))


def _deal(
    stakes: Mapping[Spot, Sequence[Stakes]], hands: int, rng: random.Random
) -> list[tuple[Spot, int]]:
    """Draw spots in both seats, and their hands. Spots that cannot test the skill go back."""
    choices = [
        rng.sample(spots, _TABLES)
        for spots in itertools.combinations(stakes, _TABLES)
        if {spot.seat for spot in spots} == {*SEATS}
    ]
    tried = []
    for spots in rng.sample(choices, _SPOT_TRIES):
        tried.append((dealt := deal([stakes[spot] for spot in spots], hands, rng), spots))
        if dealt.risk <= _SMALL_RISK:
            break
    dealt, spots = min(tried, key=lambda each: each[0].risk)
    return [(spot, index) for spot, held in zip(spots, dealt.hands, strict=True) for index in held]


def _compared(opponent: Opponent, score: float, earlier: Sequence[MatchTally]) -> str:
    best = opponent.best(earlier)
    if best is None or best == score:
        return ""
    lead = "That is a new best: before" if score > best else "At your best"
    return f"{lead}, {opponent.told(best)}."
