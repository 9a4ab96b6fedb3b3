"""A step's tests: which are passed, and a fresh draw of the next, never in the lesson's game."""

from __future__ import annotations

import json
import random
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import Generic, NamedTuple, TypeVar

from solver.errors import InputError
from solver.game.betting import SEAT_NAMES, State
from solver.progress import Report, solving_line
from solver.solve import solve_exactly
from trainer.decks.catalogue import Step, Variant
from trainer.decks.deck import Deck, choice_after, deck_from_table
from trainer.decks.flops import flop_of, flops
from trainer.decks.topic import Topic
from trainer.drill.context import Context
from trainer.drill.exercise import Coaching, LoneQuestion
from trainer.drill.source import new_record
from trainer.features.builds.problem import BuildProblem
from trainer.features.builds.range_build import build_problem
from trainer.features.builds.records import BuildAnswer
from trainer.features.course.meter import shape_of
from trainer.features.course.shortcuts import (
    Mark,
    copies,
    fair_mark,
    given_in,
    habits,
    shown_in,
    solution_of,
)
from trainer.grading.grader import Grader
from trainer.grading.problem import AnyProblem
from trainer.records.tally import TEST_ENDING
from trainer.records.villain import VillainSpec
from trainer.records.wording import chips

_POTS = (20, 40, 60, 80, 120, 160, 200)
_RANGES = "The help (?) lists both ranges."

MOST_TRIES = 3  # A sitting ends after this many misses at one test.
ROOMY = 0.5  # A draw that allows less than this share of the step's usual loss is a last resort.


D = TypeVar("D", bound=Topic)


def deck_for(deck: Deck, variant: Variant, rng: random.Random) -> Deck:
    """Return the step's deck with a variant's game. It keeps the lesson, which is the hint."""
    if variant.flop:
        game = flops()[variant.flop].plain_deck.game
    elif deck.name in flops():
        game = deck.game
    else:
        game = deck_from_table(_table(deck, variant, rng), deck.name, "decks/course.toml").game
    return replace(deck, title=deck.title + TEST_ENDING, game=game, draws=(), line=None)


def _table(deck: Deck, variant: Variant, rng: random.Random) -> dict[str, object]:
    table, rules = json.loads(deck.definition), deck.game.rules
    pot = rng.choice([pot for pot in _POTS if pot != rules.pot])
    behind = variant.stack / 100 if variant.stack else rules.stack / rules.pot
    for seat in SEAT_NAMES:
        if variant.bets and table[seat]["bets"]:
            table[seat]["bets"] = list(variant.bets)
    table["oop"]["range"] = variant.oop or table["oop"]["range"]
    # With only the listed sizes the game is quick to solve, and the player can work it out.
    return {**table, "pot": pot, "stack": pot * behind, "fixed_sizes": True}


def node_of(gto: Grader, line: str, report: Report) -> tuple[Grader, State]:
    """Return the node after a line, with its grader. A bare `b` is the bet that is made most."""
    state = gto.start
    if line.endswith("b"):
        before = choice_after(state, line[:-1])
        made = gto.equilibrium.strategy(before) @ gto.equilibrium.own_reach(before)
        state = before.children[1 + int(made[1:].argmax())]
    else:
        state = choice_after(state, line)
    return gto.reach(state, state.seat, solving_line(report)), state


def what_is_new(test: BuildProblem) -> str:
    """Say what the player needs to know of a drawn game, beyond what any build shows."""
    deck, state = test.gto.deck, test.state
    deal = deck.game.deal
    if flop := flop_of(deck) if deal.has_cards_to_come else None:
        return f"another {'river' if state.cards else 'flop'}. {flop.pot.story} {_RANGES}"
    told = ["the bets differ from the lesson's."]
    if state.rules.streets > 1:
        told.append(f"Each player began with {chips(state.rules.stack, state.rules)} to bet.")
    if not state.to_call and any(action.kind == "raise" for action in state.children[1].menu):
        told.append("The villain may raise.")
    mine, theirs = (deal.range_in_words(seat) for seat in (state.seat, 1 - state.seat))
    if deal.board:
        told.append(_RANGES)
    elif mine == theirs:
        told.append("The villain was dealt one of the other cards.")
    else:
        told.append(f"You hold {mine}, and the villain {theirs}.")
    return " ".join(told)


class Drawn(NamedTuple):
    posed: AnyProblem
    deck: Topic
    seat: str
    what_is_new: str
    to_pass: str


class Tests(ABC, Generic[D]):
    """A saved answer belongs to the test whose line has its shape, whatever game was drawn."""

    def __init__(
        self,
        deck: D,
        step: Step,
        context: Context,
        seed: int,
        earlier: Sequence[BuildAnswer],
        starts_afresh: bool,
    ) -> None:
        self._deck, self._step, self._context, self._seed = deck, step, context, seed
        self._shapes = [shape_of(line) for line in step.tests]
        self._answers = list(earlier)
        self._first_counted = len(earlier) if starts_afresh else 0
        self._misses = 0  # At this test, in this sitting.

    @property
    def passed(self) -> tuple[bool, ...]:
        counted = self._answers[self._first_counted :]
        shapes = {shape_of(each.question.line) for each in counted if _passes(each)}
        return tuple(shape in shapes for shape in self._shapes)

    @property
    def has_next(self) -> bool:
        return not all(self.passed) and self._misses < MOST_TRIES

    def note(self, answer: BuildAnswer) -> bool:
        """Record an answer to the open test, and return whether it passed."""
        self._answers.append(answer)
        self._misses = 0 if _passes(answer) else self._misses + 1
        return _passes(answer)

    def draw(self, position: int, report: Report) -> LoneQuestion:
        number, tests = self.passed.index(False), self._step.tests
        test = self._test(number, random.Random(f"{self._seed} test {position}"), report)
        which = f"Test {number + 1} of {len(tests)}" if len(tests) > 1 else "The test"
        again = f", try {self._misses + 1} of {MOST_TRIES}" if self._misses else ""
        words = (
            f"{which}{again}: {test.what_is_new}",
            self._step.tips[number] if self._step.tips else "",
            f"To pass, {test.to_pass}.",
        )
        nobody = VillainSpec()
        return LoneQuestion(
            topic=test.deck,
            record=new_record(test.deck, self._context, self._seed, 0, nobody, test.seat, "course"),
            number=position,
            posed=test.posed,
            coaching=Coaching(" ".join(filter(None, words))),
        )

    def _tries_at(self, number: int) -> list[BuildAnswer]:
        return [a for a in self._answers if shape_of(a.question.line) == self._shapes[number]]

    @abstractmethod
    def _test(self, number: int, rng: random.Random, report: Report) -> Drawn: ...


class Exam(Tests[Deck]):
    """The tests of a deck with two seats."""

    def _test(self, number: int, rng: random.Random, report: Report) -> Drawn:
        posed = self._fair_test(number, rng, report)
        seat = SEAT_NAMES[posed.state.seat]
        return Drawn(posed, posed.gto.deck, seat, what_is_new(posed), posed.to_pass)

    def _fair_test(self, number: int, rng: random.Random, report: Report) -> BuildProblem:
        """Draw games until one is passed by its solution, and by no shortcut."""
        step, line = self._step, self._step.tests[number]
        usual = Mark(step.leak / 100, step.alike / 100)
        asked = self._tries_at(number)
        shown = [solution_of(self._build(self._deck, line, report)), *map(shown_in, asked[-1:])]
        # Where it can, a draw also defeats the player's own last try, and the answer before.
        recent = [*map(given_in, asked[-1:]), *map(shown_in, asked[-2:-1])]
        fair: list[tuple[Mark, BuildProblem]] = []
        games = step.games_for(number)
        for variant in rng.sample(games, len(games)):
            build = self._build(deck_for(self._deck, variant, rng), variant.line or line, report)
            if mark := fair_mark(build, usual, [*copies(shown, build), *habits(build)]):
                fair.append((mark, build))
                strict = fair_mark(build, mark, copies(recent, build))
                if strict and strict.loss >= ROOMY * usual.loss:
                    fair = [(strict, build)]
                    break
        if not fair:
            raise InputError(f"no fair test of {self._deck.name} could be drawn")
        mark, build = max(fair, key=lambda each: each[0].loss)
        return build_problem(build.gto, build.state, *mark)

    def _build(self, deck: Deck, line: str, report: Report) -> BuildProblem:
        # A toy game is solved by linear programs, so that a beginner need not wait for numba.
        is_new_toy = deck is not self._deck and not deck.game.rules.board
        gto = Grader(deck, solve_exactly(deck.game)) if is_new_toy else None
        return build_problem(*node_of(gto or self._context.grader(deck, report), line, report))


def _passes(answer: BuildAnswer) -> bool:
    return answer.is_correct and not answer.is_hinted
