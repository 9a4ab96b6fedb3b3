"""Playing a quiz, and retrying its mistakes, without the full-screen app."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from click import echo

from solver.errors import InputError
from trainer.cli.quiz_voices import JsonQuizVoice, PlainQuizVoice, QuizVoice
from trainer.cli.typed_line import read_line
from trainer.drills.options import Context
from trainer.drills.quiz_source import QuizDrill, retry
from trainer.quiz.kinds import SLOW, pose
from trainer.quiz.problem import Problem
from trainer.records.quiz import QuizRecord
from trainer.store.database import StoreError

_PREVIEW = "count"


def quiz_voice(as_json: bool) -> QuizVoice:
    return JsonQuizVoice() if as_json else PlainQuizVoice()


def play_quiz(drill: QuizDrill, as_json: bool) -> None:
    voice = quiz_voice(as_json)
    voice.opening(drill)
    if drill.quiz.name in SLOW:
        echo("Starting the equity evaluator, which can take a few seconds.", err=True)
    try:
        with suppress(EOFError):  # Stopping early is an ordinary way to end a drill.
            while not drill.is_finished:
                problem = drill.draw(number := drill.next_number)
                voice.posed(problem, f"Question {number} of {drill.hands}", drill.quiz.name)
                voice.ended(_ask(voice, problem, partial(drill.answer, problem)))
    except KeyboardInterrupt:
        voice.summary(drill)
        raise
    voice.summary(drill)


def retry_question(first: QuizRecord, place: str, context: Context, voice: QuizVoice) -> QuizRecord:
    problem = pose(first.question)
    problem.prepare()
    voice.posed(problem, f"Mistake {place}, from {first.drill.title}", first.drill.deck)
    return _ask(voice, problem, lambda typed: retry(first, problem, typed, context))


def _ask(voice: QuizVoice, problem: Problem, answer: Callable[[str], QuizRecord]) -> QuizRecord:
    while True:
        voice.ask(problem)
        text = read_line()
        try:
            if text.lower().startswith(_PREVIEW):
                voice.previewed(problem.preview(text[len(_PREVIEW) :]))
            elif not voice.is_aside(text, problem):
                record = answer(text)
                voice.graded(record)
                return record
        except StoreError:
            raise  # Typing it again would not help.
        except InputError as error:
            voice.refuse(str(error))
