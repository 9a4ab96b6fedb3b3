"""From a quiz to its questions, and from a question to the problem that can mark it."""

from __future__ import annotations

from collections.abc import Callable

from trainer.quiz.all_in import AllInProblem, draw_all_in
from trainer.quiz.arithmetic import SumProblem, draw_sum
from trainer.quiz.defence import DefenceProblem
from trainer.quiz.defence_spots import draw_flop, draw_three_bet
from trainer.quiz.problem import Problem
from trainer.records.quiz import AllIn, Defence, Question, Sum

# Each takes a seed and the question's number, and nothing that the player does.
DRAWS: dict[str, Callable[[str, int], Question]] = {
    "arithmetic": draw_sum,
    "all-in": draw_all_in,
    "defend-preflop": draw_three_bet,
    "defend-flop": draw_flop,
}
SLOW = {"all-in"}  # to draw


def pose(question: Question) -> Problem:
    match question:
        case Sum():
            return SumProblem(question)
        case AllIn():
            return AllInProblem(question)
        case Defence():
            return DefenceProblem(question)
