"""A puzzle's entry in the table of question kinds."""

from __future__ import annotations

from typing import TYPE_CHECKING

from solver.progress import Report
from trainer.drill.context import Context
from trainer.drill.kind import Kind, as_retry, check_decision
from trainer.features.preflop import kind as preflop
from trainer.features.preflop.records import PreflopVerdict
from trainer.features.puzzles.records import PreflopPuzzle, Puzzle
from trainer.records.answer import Answer
from trainer.records.decision import Verdict

if TYPE_CHECKING:
    from trainer.drill.exercise import Exercise


def _pose_again(
    first: Answer[Puzzle, Verdict], variant: int, context: Context, report: Report
) -> Exercise:
    from trainer.features.puzzles.source import posed_again, puzzle_exercise

    asked = first.question
    problem = posed_again(asked, first.drill, variant, context, report)
    saved_as = {"hand": asked.hand, "line": asked.line}
    return puzzle_exercise(problem, saved_as=saved_as, **as_retry(first))


def _pose_preflop_again(
    first: Answer[PreflopPuzzle, PreflopVerdict], variant: int, context: Context, report: Report
) -> Exercise:
    from trainer.features.puzzles.preflop import PreflopPuzzleProblem
    from trainer.features.puzzles.source import puzzle_exercise

    asked = first.question
    tags = asked.puzzle, asked.theme, asked.difficulty
    spot, combo = preflop.dealt_again(first, variant, context, report)
    return puzzle_exercise(
        PreflopPuzzleProblem(spot, combo, asked.actions, tags), **as_retry(first)
    )


KINDS = [
    Kind(Puzzle, "trainer.features.puzzles.ui.view:PuzzleView", _pose_again, check_decision),
    Kind(PreflopPuzzle, preflop.VIEW, _pose_preflop_again, preflop.check_decision, "preflop"),
]
