"""Deals rated puzzles at the player's level."""

from __future__ import annotations

import threading
from collections.abc import Mapping
from concurrent import futures
from dataclasses import replace
from functools import partial
from typing import Any, cast

import msgspec

from solver.game.lines import read_action, read_line
from solver.progress import Progress, Report, solving_line
from trainer.decks.deck import Deck, deck_of
from trainer.decks.preflop import PreflopDeck
from trainer.decks.topic import hash_of
from trainer.drill.context import Context
from trainer.drill.exercise import Exercise, LoneQuestion
from trainer.drill.source import Source, new_record
from trainer.drill.summary import Summary
from trainer.drill.variation import variation_of
from trainer.drill.villain_source import fixed_grader
from trainer.features.preflop.spot import solved_in
from trainer.features.puzzles import games
from trainer.features.puzzles.dealer import Dealer, Wish
from trainer.features.puzzles.games import (
    step_reached,
    step_teaching,
    themes_at,
    what_is_to_come,
)
from trainer.features.puzzles.node import Node
from trainer.features.puzzles.preflop import PreflopPuzzleProblem, TableCandidate
from trainer.features.puzzles.problem import HOW_TO, PuzzleProblem
from trainer.features.puzzles.rating import CAVEAT, Ratings, fitting, puzzle_attempts
from trainer.features.puzzles.records import (
    RATED,
    THEMES,
    AnyPuzzle,
    Attempt,
    Puzzle,
    Theme,
    theme_named,
)
from trainer.features.puzzles.streets import FIRST_DUE, Streets
from trainer.features.puzzles.themes import LESSONS, NOT_RATED, READING
from trainer.records.answer import AnyAnswer, DrillRecord
from trainer.records.tally import PUZZLES, Score
from trainer.records.villain import GTO, VillainSpec
from trainer.records.wording import count

_MADE_AHEAD = 2  # So the latest answer does not yet affect the next puzzle.
_WEAKEST_COMES_TIMES = 2.5
_SECONDS_BETWEEN_REPORTS = 0.1

AnyPuzzleProblem = PuzzleProblem | PreflopPuzzleProblem


class PuzzleSource(Source):
    """Makes puzzles ahead in a thread. With a seed, timing never changes which are dealt."""

    title, noun, how_to, is_slow = "Puzzles", "Puzzle", HOW_TO, True
    mode = RATED

    def __init__(
        self,
        context: Context,
        length: int | None = None,
        theme: str | None = None,
        seed: int | None = None,
    ) -> None:
        super().__init__(context)
        self.length, self.theme = length, theme_named(theme) if theme is not None else None
        self.detail = self.theme or ""
        self._seed = context.rng.getrandbits(48) if seed is None else seed
        self._earlier = puzzle_attempts(context.store)
        self._passed = context.store.stats.passed_decks()
        self.ratings = Ratings(self._earlier)
        self.rating_before = self.rating
        self._streets = Streets(self._seed, waits=seed is not None)
        is_long = length is None or length >= FIRST_DUE
        streets = self._streets if is_long else None
        load_table = partial(solved_in, context)
        self._dealer = Dealer(self._seed, self.ratings.seen, context.grader, load_table, streets)
        self._maker = futures.ThreadPoolExecutor(1, "puzzles")
        self._made: dict[int, futures.Future[AnyPuzzleProblem]] = {}
        self._ordered, self._lock = 0, threading.Lock()
        self.attempts: list[Attempt] = []
        self._order(_MADE_AHEAD)

    @property
    def rating(self) -> int:
        return self.ratings.overall

    @property
    def step(self) -> int:
        """The step of the course that puzzles are dealt up to. A chosen theme brings its own."""
        reached = step_reached(self._passed, [*self._earlier, *self.attempts])
        return max(reached, step_teaching(self.theme)) if self.theme else reached

    @property
    def themes(self) -> list[Theme]:
        return [self.theme] if self.theme else themes_at(self.step, self._passed)

    def close(self) -> None:
        """Stop making puzzles."""
        self._maker.shutdown(wait=False, cancel_futures=True)
        self._streets.close()

    def draw(self, position: int, report: Report) -> Exercise:
        self._order(position)
        while not futures.wait([self._made[position]], _SECONDS_BETWEEN_REPORTS).done:
            report(Progress("Making a puzzle"))
        problem = self._made[position].result()
        deck, seat = _deck_of(problem), problem.question.seat_name
        villain = problem.villain if isinstance(problem, PuzzleProblem) else VillainSpec()
        record = msgspec.structs.replace(
            new_record(deck, self.context, self._seed, 1, villain, seat, self.mode),
            deck=PUZZLES,
            title=PuzzleSource.title,
            # This differs from the game's hash, so that a deck's totals and pass ignore puzzles.
            game_hash=hash_of(PUZZLES + deck.definition),
        )
        return puzzle_exercise(problem, record=record, number=position)

    def note(self, answer: AnyAnswer) -> None:
        asked, is_rated = cast("AnyPuzzle", answer.question), self.mode == RATED
        tags = asked.puzzle, asked.theme, asked.difficulty
        self.attempts.append(Attempt(*tags, answer.is_correct, is_rated and not answer.is_hinted))
        self.ratings.add(self.attempts[-1])
        self._made.pop(len(self.attempts) - 1, None)
        self._order(len(self.attempts) + _MADE_AHEAD)

    def wishes(self, position: int) -> Mapping[Theme, Wish]:
        weights = {self.ratings.weakest: _WEAKEST_COMES_TIMES}
        return {t: Wish(weights.get(t, 1), fitting(self.ratings.of(t))) for t in self.themes}

    def _order(self, last: int) -> None:
        with self._lock:
            while self._ordered < min(last, self.length or last):
                self._ordered += 1
                self._made[self._ordered] = self._maker.submit(
                    self._make, self.wishes(self._ordered), self.step
                )

    def _make(self, wishes: Mapping[Theme, Wish], step: int) -> AnyPuzzleProblem:
        found = self._dealer.deal(wishes, step)
        problem = (
            PreflopPuzzleProblem.of(found, self.ratings)
            if isinstance(found, TableCandidate)
            else PuzzleProblem.of(found, self.ratings)
        )
        problem.tells_rating = self.mode == RATED
        return problem

    @property
    def opening(self) -> list[str]:
        what = f"Puzzles on {self.theme}" if self.theme else "Puzzles"
        starts = "is" if self.ratings.rated else "starts at"
        first = f"{what}: one decision each. Your rating {starts} {self.rating}."
        return [first, CAVEAT, what_is_to_come(self.step)]

    @property
    def news(self) -> list[str]:
        """What these puzzles have done to the rating."""
        before, now, weakest = self.rating_before, self.rating, self.ratings.weakest
        moved = f"{'rose' if now > before else 'fell'} from {before} to" * (now != before)
        advice = [f"The theme to work on is {weakest}."] if weakest else []
        return [f"Your rating {moved or 'stays at'} {now}.", *advice]

    def describe(self, summary: Summary) -> Summary:
        return replace(
            summary,
            headline=f"Summary: {self.solved} of {count(len(self.attempts), 'puzzle')} right.",
            scores=self.scores,
            notes=tuple(filter(None, [*self.news, what_is_to_come(self.step)])),
            footnote=CAVEAT,
            figures=((f"{self.rating} ({self.rating - self.rating_before:+})", "your rating"),),
            facts={"rating": self.rating, "rating_before": self.rating_before},
        )

    @property
    def solved(self) -> int:
        return sum(each.is_right for each in self.attempts)

    @property
    def scores(self) -> tuple[Score, ...]:
        results = {t: [each.is_right for each in self.attempts if each.theme == t] for t in THEMES}
        return tuple(Score(theme, len(each), sum(each)) for theme, each in results.items() if each)


def _deck_of(problem: AnyPuzzleProblem) -> Deck | PreflopDeck:
    return problem.grader.deck if isinstance(problem, PuzzleProblem) else problem.spot.deck


def puzzle_exercise(problem: AnyPuzzleProblem, **fields: Any) -> Exercise:
    """Wrap a puzzle as an exercise whose hint is the lesson of its theme."""
    theme = problem.question.theme
    reading = READING if isinstance(problem, PuzzleProblem) else NOT_RATED
    topic = replace(
        _deck_of(problem),
        name=PUZZLES,
        title=theme.capitalize(),
        tagline="How to think about it",
        lesson=f"{LESSONS[theme]}\n\n{reading}",
        mark=None,
    )
    return LoneQuestion(posed=problem, topic=topic, **fields)


def posed_again(
    asked: Puzzle, record: DrillRecord, variant: int, context: Context, report: Report
) -> PuzzleProblem:
    deck = replace(deck_of(record), name=asked.origin)
    variation = variation_of(deck, asked.line, variant, renames_suits=asked.villain == GTO)
    load = partial(context.grader, report=report) if asked.origin else games.solved
    gto = variation.grader(deck, load)
    state = read_line(gto.start, variation.line(asked.line))
    grader = fixed_grader(gto.reach(state, asked.seat, solving_line(report)), record.opponent)
    labels = [action.label for action in state.menu]
    actions = [state.menu[labels.index(read_action(state, a).label)] for a in asked.actions]
    tags = asked.puzzle, asked.theme, asked.difficulty
    index = grader.locate(state, variation.hand(asked.hand))
    return PuzzleProblem(Node(grader, state), index, actions, record.opponent, tags)
