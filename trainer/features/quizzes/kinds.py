"""From a quiz to its questions, and from a question to the problem that can mark it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from trainer.features.quizzes.all_in import AllInProblem, draw_all_in
from trainer.features.quizzes.arithmetic import SumProblem, draw_sum
from trainer.features.quizzes.flop_defence import draw_flop, pose_flop
from trainer.features.quizzes.problem import QuizProblem
from trainer.features.quizzes.records import AllIn, Defence, QuizQuestion, Sum
from trainer.features.quizzes.three_bet_defence import ThreeBetDefence, draw_three_bet
from trainer.records.question import Asked

# Each takes a seed and the question's number, and nothing that the player does.
DRAWS: dict[str, Callable[[str, int], QuizQuestion]] = {
    "arithmetic": draw_sum,
    "all-in": draw_all_in,
    "defend-preflop": draw_three_bet,
    "defend-flop": draw_flop,
}
# Those that are slow to draw, each with what the player waits for at the first question.
SLOW = {"all-in": "Starting the equity evaluator", "defend-flop": "Loading the solver's flop"}
_PROBLEMS: dict[type, Callable[[Any], QuizProblem[Any]]] = {
    Sum: SumProblem,
    AllIn: AllInProblem,
    Defence: lambda asked: (pose_flop if asked.board else ThreeBetDefence)(asked),
}


def pose(question: Asked) -> QuizProblem[Any]:
    return _PROBLEMS[type(question)](question)
