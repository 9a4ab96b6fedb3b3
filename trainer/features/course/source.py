"""A step of the course: hands that hold real decisions, and then builds as its test."""

from __future__ import annotations

import random
import re
from dataclasses import replace
from typing import cast

from solver.game.betting import SEATS, State
from solver.progress import Report, quiet, solving_line
from trainer.decks.catalogue import RIGHT_NEEDED, steps
from trainer.decks.deck import ALTERNATE, Deck, choice_after
from trainer.decks.glossary import new_terms
from trainer.drill.context import Context
from trainer.drill.deck_source import DeckSource
from trainer.drill.exercise import Coaching, Exercise, LoneQuestion
from trainer.drill.options import Options
from trainer.drill.source import Source
from trainer.drill.standing import StepStanding
from trainer.drill.start import starts_of
from trainer.drill.summary import Summary
from trainer.features.builds.range_build import build_problem
from trainer.grading.decision_problem import HOW_TO
from trainer.grading.frequencies import frequencies
from trainer.records.answer import AnyAnswer, DecisionAnswer, HandRecord, against
from trainer.records.villain import FLAWLESS, GTO, MYSTERY
from trainer.records.wording import count

# A sitting ends at either limit, so that the lesson can be read again. Progress is kept.
_MOST_HANDS, _MOST_TRIES = 20, 3


class StepSource(Source):
    """One step. Right answers add up over sittings, and a wrong one takes nothing away."""

    how_to, length = HOW_TO, None

    def __init__(
        self, deck: Deck, context: Context, seed: int | None = None, report: Report = quiet
    ) -> None:
        super().__init__(context)
        self.deck, self.topic, self._step = deck, deck, steps()[deck.name]
        self.title = f"Step {self._step.step}: {deck.title}"
        seed = context.rng.getrandbits(48) if seed is None else seed
        rng, games = random.Random(f"{seed} step"), deck.variants()
        parts: dict[tuple[Deck, str], DeckSource] = {}

        def part(game: Deck, villain: str) -> DeckSource:
            if (game, villain) not in parts:
                options = Options(ALTERNATE, _MOST_HANDS, villain, seed, rolls=True)
                parts[game, villain] = DeckSource(game, options, context, report, mode="course")
            return parts[game, villain]

        # All is loaded now, so that no question has to wait.
        self._deals = []
        for number, game in enumerate(_each_a_new_bet(games, _MOST_HANDS, rng)):
            dealt = self._step.deals[number % len(self._step.deals)]
            source = part(game, dealt.villain or (GTO if deck.villain == MYSTERY else deck.villain))
            (start,) = starts_of(source.gto, SEATS, dealt.line, dealt.hands or None, report)
            self._deals.append(
                (source, start if dealt.hands else start.at_close_decisions(source.gto))
            )
        tested = [game for game in games if not self._step.bets or _bet(game) in self._step.bets]
        tries = _MOST_TRIES * len(self._step.tests)
        self._tests = [part(game, GTO) for game in _each_a_new_bet(tested, tries, rng)]
        stats = context.store.stats
        earned = [] if stats.is_passed(deck.name) else stats.course_credit(deck.name)
        self._right = sum(kind == "decision" for kind, _ in earned)
        self._built = {_without_sizes(line) for kind, line in earned if kind == "build"}
        self._hands = self._builds = self._misses = 0  # In this sitting. Misses are on this test.

    @property
    def standing(self) -> StepStanding:
        tests = tuple(_without_sizes(line) in self._built for line in self._step.tests)
        return StepStanding(self._right, RIGHT_NEEDED, tests)

    def has_next(self, position: int) -> bool:
        if self._right < RIGHT_NEEDED:
            return self._hands < _MOST_HANDS
        return not self.standing.is_pass and self._misses < _MOST_TRIES

    def draw(self, position: int, report: Report) -> Exercise:
        if self._right < RIGHT_NEEDED:
            source, start = self._deals[self._hands]
            return source.hand_from(start, position, report)
        source, tests = self._tests[self._builds], self._step.tests
        number = self.standing.tests.index(False)
        state = choice_after(source.gto.start, tests[number])
        which = f"Test {number + 1} of {len(tests)}" if len(tests) > 1 else "The test"
        again = f", try {self._misses + 1} of {_MOST_TRIES}" if self._misses else ""
        gto = source.gto.reach(state, state.seat, solving_line(report))
        posed = build_problem(gto, state, self._step.leak / 100, self._step.alike / 100)
        task = f"set what each hand does. {posed.to_pass.capitalize()} to pass."
        return LoneQuestion(
            topic=source.deck,
            record=source.record,
            number=position,
            posed=posed,
            coaching=Coaching(f"{which}{again}: {task}"),
        )

    def note(self, answer: AnyAnswer) -> None:
        counts = answer.is_correct and not answer.is_hinted
        if answer.question.kind == "decision":
            self._right += counts
            return
        self._builds, self._misses = self._builds + 1, 0 if counts else self._misses + 1
        if counts:
            self._built.add(_without_sizes(self._step.tests[self.standing.tests.index(False)]))
        if self.standing.is_pass:
            self.context.store.save_pass(answer.drill.id)

    def learn(self, ending: HandRecord) -> None:
        self._deals[self._hands][0].learn(ending)
        self._hands += 1

    @property
    def opening(self) -> list[str]:
        terms = [f"{term}: {meaning}" for term, meaning in new_terms(self.deck.name).items()]
        return [f"{self.title}.", self.deck.lesson, *terms, self._step.mark_text, *self.deck.rules]

    def heading(self, position: int) -> str:
        return f"{super().heading(position)} {self.detail_at(position)}".strip()

    def detail_at(self, position: int) -> str:
        source = self._source_at(position)
        return against(source.record) if source and source.record.opponent.name != GTO else ""

    def reads(self, position: int) -> list[str]:
        source = self._source_at(position)
        if source is None or source.record.opponent.name not in FLAWLESS:
            return [f"This villain {source.record.opponent.blurb}."] if source else []
        return source.reads_of(self._deals[position - 1][1].seat)

    def describe(self, summary: Summary) -> Summary:
        decisions = [each for each in summary.answers if each.question.kind == "decision"]
        tries = count(len(summary.answers) - len(decisions), "build")
        return replace(
            summary,
            headline=f"Summary: {count(len(decisions), 'decision')}, {tries}.",
            frequencies=tuple(
                frequencies(cast("list[DecisionAnswer]", decisions), self.deck.game.deal)
            ),
            standing=self.standing,
        )

    def _source_at(self, position: int) -> DeckSource | None:
        """Return the source of the hand at a position, or None at a test.

        Hands come before tests.
        """
        is_hand = position <= self._hands or self._right < RIGHT_NEEDED
        return self._deals[position - 1][0] if is_hand and position else None


def _each_a_new_bet(games: list[Deck], many: int, rng: random.Random) -> list[Deck]:
    """Draw `many` of a deck's variants, so that no two in a row have the same bet."""
    drawn: list[Deck] = []
    for _ in range(many):
        others = [game for game in games if not drawn or _bet(game) != _bet(drawn[-1])]
        drawn.append(rng.choice(others or games))
    return drawn


def _bet(deck: Deck) -> float:
    start = State(deck.game.rules)
    return max((*start.listed_sizes, *start.children[0].listed_sizes), default=0)


def _without_sizes(line: str) -> str:
    return re.sub(r"[\d.]+", "", line)
