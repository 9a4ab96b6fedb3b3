"""A quiz's questions, drawn from a seed, and how the player has lately done in it."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from solver.progress import Progress, Report
from trainer.decks.topic import Topic
from trainer.drill.context import Context, Options
from trainer.drill.exercise import LoneQuestion
from trainer.drill.source import Source, new_record
from trainer.drill.standing import Comparison, Standing
from trainer.drill.summary import Summary
from trainer.features.quizzes.all_in import AllInProblem, draw_all_in
from trainer.features.quizzes.arithmetic import SumProblem, draw_sum
from trainer.features.quizzes.flop_defence import draw_flop, pose_flop
from trainer.features.quizzes.problem import QuizProblem
from trainer.features.quizzes.records import AllIn, Defence, QuizQuestion, Sum
from trainer.features.quizzes.three_bet_defence import draw_three_bet, pose_three_bet
from trainer.records.question import Asked
from trainer.records.tally import Score
from trainer.records.villain import VillainSpec
from trainer.records.wording import count
from trainer.store.stats import QUIZ_ANSWERS
from trainer.store.store import Store

_NOBODY = VillainSpec(name="")
_ONE_ANSWER = Comparison(
    "matched", "You gave the same answer nearly every time. Fit each one to its own question."
)


class Marked(NamedTuple):
    answer: str
    is_correct: bool
    pots_lost: float


def latest_answers(store: Store, game_hash: str, most: int) -> list[Marked]:
    """Return a quiz's latest answers that count toward a pass.

    One given with the hint does not count. Nor does one whose answer was shown before, because the
    seed was repeated or because the quiz always starts with that question.
    """
    rows = store.database.rows(
        "SELECT answer, grade = 'correct', coalesce(pots_lost, 0) FROM answers WHERE rowid IN ("
        f"SELECT min(answers.rowid) FROM {QUIZ_ANSWERS} "
        "GROUP BY question, CASE hand_number WHEN 1 THEN '' ELSE seed || ' ' || hand_number END"
        ") AND NOT is_hinted ORDER BY rowid DESC LIMIT :most",
        games=json.dumps([game_hash]),
        most=most,
    )
    return [Marked(answer, bool(is_correct), lost) for answer, is_correct, lost in rows]


class QuizSource(Source):
    how_to = "Type ? for help or q to stop."
    length: int

    def __init__(self, quiz: Topic, options: Options, context: Context) -> None:
        super().__init__(context)
        self.quiz, self.title, self.length = quiz, quiz.title, options.hands or quiz.hands
        self.topic = quiz
        self.is_slow = quiz.name in SLOW
        seed = context.rng.getrandbits(48) if options.seed is None else options.seed
        self.record = new_record(quiz, context, seed, self.length, _NOBODY)

    def draw(self, position: int, report: Report) -> LoneQuestion:
        if self.is_slow and position == 1:
            report(Progress(SLOW[self.quiz.name], detail="it can take a few seconds"))
        problem = pose(self.question_at(position))
        return LoneQuestion(topic=self.quiz, record=self.record, number=position, posed=problem)

    def question_at(self, position: int) -> QuizQuestion:
        return DRAWS[self.quiz.name](self.record.seed, position)

    @property
    def opening(self) -> list[str]:
        heading = f"{self.title}: {count(self.length, 'question')}."
        return [heading, self.quiz.lesson, self.quiz.mark_text]

    def describe(self, summary: Summary) -> Summary:
        asked = Counter(each.verdict.concept for each in summary.answers)
        right = Counter(each.verdict.concept for each in summary.answers if each.is_correct)
        habits = Counter(filter(None, (each.habit for each in summary.answers)))
        scores = tuple(Score(name, times, right[name]) for name, times in asked.items())
        return replace(summary, scores=scores, slips=tuple(habits.most_common()))

    def judge(self, summary: Summary) -> Summary:
        store, mark = self.context.store, self.quiz.mark
        assert mark is not None
        latest = mark.hands if summary.answers else 0  # A drill with no answer passes nothing.
        answers = latest_answers(store, self.quiz.game_hash, latest)
        right = Counter(each.answer.lower() for each in answers if each.is_correct)
        pots_lost = sum(each.pots_lost for each in answers) / max(len(answers), 1)
        standing = Standing(mark, "answers", len(answers), pots_lost, right.total())
        if standing.meets_mark and 0 < mark.correct <= max(right.values()):
            standing = replace(standing, comparison=_ONE_ANSWER)
        if standing.is_pass:
            store.save_pass(self.record.id)
        return replace(summary, standing=standing)


# A question depends only on the seed and its number, and never on the player's answers.
DRAWS: dict[str, Callable[[str, int], QuizQuestion]] = {
    "arithmetic": draw_sum,
    "all-in": draw_all_in,
    "defend-preflop": draw_three_bet,
    "defend-flop": draw_flop,
}
# Those that are slow to draw, each with what the player waits for at the first question.
SLOW = {
    "all-in": "Starting the equity evaluator",
    "defend-preflop": "Loading the solution",
    "defend-flop": "Loading the solver's flop",
}
_PROBLEMS: dict[type, Callable[[Any], QuizProblem[Any]]] = {
    Sum: SumProblem,
    AllIn: AllInProblem,
    Defence: lambda asked: (pose_flop if asked.board else pose_three_bet)(asked),
}


def pose(question: Asked) -> QuizProblem[Any]:
    return _PROBLEMS[type(question)](question)
