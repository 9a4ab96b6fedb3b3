"""A quiz told to a person, in plain characters, or to a program, with the events of a deck."""

from __future__ import annotations

from typing import Protocol

import msgspec
from click import echo

from trainer.cli.output import print_json
from trainer.drills.quiz_source import QuizDrill
from trainer.quiz.kinds import pose
from trainer.quiz.problem import Problem
from trainer.records.decision import GRADES
from trainer.records.quiz import QuizRecord
from trainer.records.quiz_summary import by_concept, slips
from trainer.records.wording import count

_MISTAKES_LISTED = 10


class QuizVoice(Protocol):
    def opening(self, drill: QuizDrill) -> None: ...
    def posed(self, problem: Problem, heading: str, deck: str) -> None: ...
    def ask(self, problem: Problem) -> None: ...
    def is_aside(self, text: str, problem: Problem) -> bool:
        """Whether the line was other than an answer, and has been dealt with. EOFError stops."""

    def previewed(self, text: str) -> None: ...
    def refuse(self, message: str) -> None: ...
    def graded(self, record: QuizRecord) -> None: ...
    def ended(self, record: QuizRecord) -> None: ...
    def summary(self, drill: QuizDrill) -> None: ...


class PlainQuizVoice:
    def __init__(self) -> None:
        self._lesson = self._how_to = ""

    def opening(self, drill: QuizDrill) -> None:
        quiz, self._lesson = drill.quiz, drill.quiz.lesson
        echo(f"{quiz.title}: {count(drill.hands, 'question')}.\n{quiz.lesson}\n{quiz.mark_text}")
        echo("Type ? for help or q to stop.")

    def posed(self, problem: Problem, heading: str, deck: str) -> None:
        echo("\n".join([f"\n{heading}. {problem.story}", *problem.details]))
        if problem.how_to != self._how_to:
            self._how_to = problem.how_to
            echo(problem.how_to)

    def ask(self, problem: Problem) -> None:
        echo(problem.ask)

    def is_aside(self, text: str, problem: Problem) -> bool:
        if text.lower() in ("q", "quit", "exit"):
            raise EOFError
        if is_help := text.lower() in ("?", "h", "help"):
            parts = [self._lesson, problem.story, *problem.details, problem.how_to]
            echo("\n".join(filter(None, parts)))
        return is_help

    def previewed(self, text: str) -> None:
        echo(f"That is {text}.")

    def refuse(self, message: str) -> None:
        echo(f"Not answered: {message}.")

    def graded(self, record: QuizRecord) -> None:
        verdict = record.verdict
        echo(f"{verdict.grade.capitalize()}: {verdict.headline}\nWhy: {verdict.why}")
        for part in verdict.working:
            echo(f"{part.heading}: {part.text}")

    def ended(self, record: QuizRecord) -> None:
        """The verdict has said it all."""

    def summary(self, drill: QuizDrill) -> None:
        tally = drill.tally
        echo(f"\nSummary: {count(tally.decisions, 'question')}.")
        if not drill.answers:
            return
        if (lost := drill.ev_lost) is not None:
            echo(f"EV lost: {lost:.2f} chips; per 100 hands, {tally.pots_per_100:.2f} pots.")
        echo(f"Grades: {', '.join(f'{grade} {tally.grades[grade]}' for grade in GRADES)}.")
        for name, times, correct in by_concept(drill.answers):
            echo(f"{name.capitalize()}: {correct} of {times} correct.")
        echo(drill.standing().text)
        if mistakes := [each for each in drill.answers if each.verdict.grade != "correct"]:
            echo("\nMistakes:")
            for each in mistakes[:_MISTAKES_LISTED]:
                brief = pose(each.question).brief
                echo(f"Question {each.hand_number}, {brief}: {each.verdict.slip}.")
            if len(mistakes) > _MISTAKES_LISTED:
                echo(f"And {len(mistakes) - _MISTAKES_LISTED:,} more.")
            echo("To try them again: akq review --last --plain")


class JsonQuizVoice:
    def __init__(self) -> None:
        self._deck = ""

    def opening(self, drill: QuizDrill) -> None:
        """A drill has no event of its own."""

    def posed(self, problem: Problem, heading: str, deck: str) -> None:
        self._deck = deck

    def ask(self, problem: Problem) -> None:
        asked = msgspec.to_builtins(problem.question)
        _event(
            "decision",
            kind=asked["kind"],
            deck=self._deck,
            seat=None,
            line=None,
            **problem.stakes._asdict(),
            **problem.facts,
            text=" ".join([problem.story, *problem.details, problem.ask]),
            question=asked,
        )

    def is_aside(self, text: str, problem: Problem) -> bool:
        return False

    def previewed(self, text: str) -> None:
        _event("count", text=text)

    def refuse(self, message: str) -> None:
        _event("error", message=message)

    def graded(self, record: QuizRecord) -> None:
        keys = msgspec.to_builtins(record.verdict)
        _event("grade", **keys.pop("figures"), **keys)

    def ended(self, record: QuizRecord) -> None:
        _event("result", won=None)

    def summary(self, drill: QuizDrill) -> None:
        tally = drill.tally
        _event(
            "summary",
            hands=tally.decisions,
            decisions=tally.decisions,
            ev_lost=drill.ev_lost,
            leak=None,
            leaks=[],
            passed=bool(drill.answers) and drill.standing().is_pass,
            saved=drill.context.store.health.is_saving,
            grades=tally.grades,
            concepts=[each._asdict() for each in by_concept(drill.answers)],
            slips=[{"name": name, "times": times} for name, times in slips(drill.answers)],
        )


def _event(name: str, **keys: object) -> None:
    print_json({"event": name, **keys})
