"""A puzzle's entry in the table of question kinds."""

from __future__ import annotations

from typing import TYPE_CHECKING

from solver.progress import Report
from trainer.drill.context import Context
from trainer.drill.kind import Kind, as_retry, check_decision
from trainer.features.puzzles.records import Puzzle
from trainer.records.answer import Answer
from trainer.records.decision import Verdict

if TYPE_CHECKING:
    from trainer.drill.exercise import Exercise


def _pose_again(first: Answer[Puzzle, Verdict], context: Context, report: Report) -> Exercise:
    from trainer.features.puzzles.source import posed_again, puzzle_exercise

    problem = posed_again(first.question, first.drill, context, report)
    return puzzle_exercise(problem, **as_retry(first))


KINDS = [Kind(Puzzle, "trainer.features.puzzles.ui.view:PuzzleView", _pose_again, check_decision)]
