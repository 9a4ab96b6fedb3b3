"""The one loop that plays any drill without the full-screen app."""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import suppress

from solver.errors import InputError
from solver.progress import solving_line
from trainer.drill.drill import Drill
from trainer.drill.exercise import Exercise
from trainer.drill.source import CannotAskError, Source
from trainer.grading.problem import AnyProblem
from trainer.lines.json_presenter import JsonPresenter
from trainer.lines.output import showing_progress, warn
from trainer.lines.plain_presenter import PlainPresenter, StoppedError
from trainer.store.database import StoreError

_PREVIEW, _HINT = "count", ("hint", "l", "lesson")
Presenter = PlainPresenter | JsonPresenter


def run(
    source: Source,
    as_json: bool,
    asks_guess: bool = False,
    preface: Callable[[Source], None] | None = None,
) -> None:
    drill = Drill(source)
    presenter = JsonPresenter(drill) if as_json else PlainPresenter(drill)
    try:
        with suppress(StoppedError):  # Stopping early is an ordinary way to end a drill.
            if preface:
                preface(source)
            presenter.opening()
            while not drill.is_finished:
                _play_next(drill, presenter)
        with suppress(StoppedError):
            while drill.is_secret and asks_guess:
                _ask_guess(drill, presenter)
    except (KeyboardInterrupt, StoreError):
        presenter.summary(drill.source.judge(drill.summary()))
        raise
    presenter.summary(drill.source.judge(drill.summary()))


def _play_next(drill: Drill, presenter: Presenter) -> None:
    try:
        with showing_progress() as report:
            exercise = drill.draw(report)
    except CannotAskError as error:
        warn(str(error))
        drill.skip()
        return
    drill.begin(exercise)
    presenter.dealt(exercise)
    while problem := exercise.problem:
        answer = _ask(drill, presenter, exercise, problem)
        with showing_progress() as report:
            problem.prepare(answer, solving_line(report))
        presenter.graded(drill.answer(answer), problem)
        with showing_progress() as report:
            drill.prepare_next(solving_line(report))
        drill.play_on()
        assert drill.exercise is not None
        exercise = drill.exercise
    if exercise.retry_of is None:
        presenter.ended(exercise)


def _ask(drill: Drill, presenter: Presenter, exercise: Exercise, problem: AnyProblem) -> str:
    while True:
        presenter.ask(exercise, problem)
        text = next_input()
        try:
            if text.lower() in _HINT:
                presenter.hinted(drill.hint())
            elif text.lower().startswith(_PREVIEW):
                presenter.previewed(problem.preview(text[len(_PREVIEW) :]))
            elif (answer := presenter.hear(text, exercise, problem)) is not None:
                return answer
        except InputError as error:
            presenter.refuse(error, problem)


def _ask_guess(drill: Drill, presenter: Presenter) -> None:
    presenter.ask_guess()
    name = next_input().lower()
    try:
        drill.source.guess("" if name == "q" else name)
    except InputError as error:
        presenter.refuse(error, None)


def next_input() -> str:
    if not (sys.stdin and (text := sys.stdin.readline())):
        raise StoppedError
    return text.strip().lstrip("\ufeff")
