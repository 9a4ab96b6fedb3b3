"""One node's build, asked again and again so that the player can adjust it."""

from __future__ import annotations

from typing import Protocol, cast

from solver.errors import InputError, located
from solver.game.betting import State
from solver.progress import Report, counting, quiet
from trainer.decks.deck import choice_after, seats_of
from trainer.decks.topic import Topic
from trainer.drill.context import Context
from trainer.drill.exercise import LoneQuestion
from trainer.drill.source import Source, new_record
from trainer.features.builds.problem import BuildProblem
from trainer.features.builds.range_build import build_problem
from trainer.features.builds.records import Build
from trainer.grading.grader import Grader
from trainer.grading.problem import AnyProblem
from trainer.records.villain import VillainSpec

_SELDOM = 0.01  # of hands dealt, or of a range


class AnyBuild(Protocol):
    applies_advice: bool

    @property
    def question(self) -> Build: ...


class BuildSource(Source):
    noun, length = "Attempt", None

    def __init__(
        self, topic: Topic, problem: AnyBuild, context: Context, detail: str, aim: str = ""
    ) -> None:
        super().__init__(context)
        self.deck, self.title, self.detail, self._aim = topic, topic.title, detail, aim
        problem.applies_advice = True
        self.problem, seat = cast("AnyProblem", problem), problem.question.seat_name
        self.record = new_record(topic, context, 0, 0, VillainSpec(), seat, "build")

    def draw(self, position: int, report: Report) -> LoneQuestion:
        return LoneQuestion(
            topic=self.deck, record=self.record, number=position, posed=self.problem
        )

    @property
    def opening(self) -> list[str]:
        return [f"{self.title}.", *self.deck.rules, *filter(None, [self._aim])]


def build_at(gto: Grader, line: str | None, report: Report = quiet) -> BuildProblem:
    """Make the build after `line`, or where the deck's drills start. It may solve typed sizes."""
    line = gto.deck.line if line is None else line
    if line is None:
        return build_problem(gto, _first_that_matters(gto))
    with located(key=f"line {line!r}"):
        state = choice_after(gto.start, line)
    on_step = counting(report, "Finding the villain's replies")
    return build_problem(gto.reach(state, state.seat, on_step), state)


def _first_that_matters(gto: Grader) -> State:
    """Find the earliest common choice of the deck's seat at which its hands play differently."""
    equilibrium, seats = gto.equilibrium, seats_of(gto.deck.seat)

    def order(state: State) -> tuple[bool, bool, int, float]:
        reach, villains = equilibrium.own_reach(state), gto.responses[state.seat].opponent_reach
        dealt = reach * equilibrium.payoffs.matches(state.seat, villains(state))
        chance = float(dealt.sum())
        is_pure = bool((equilibrium.strategy(state) @ dealt).max() >= (1 - _SELDOM) * chance)
        return state.seat not in seats, is_pure or chance < _SELDOM, len(state.line), -chance

    if not (choices := [state for state in gto.start.walk() if state.is_choice]):
        raise InputError("nobody has a choice in this deck, so there is nothing to build")
    return min(choices, key=order)
