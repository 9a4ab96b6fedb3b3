"""A puzzle is answered as a hand is, but the two ranges take the place of the table."""

from __future__ import annotations

from typing import cast

from textual.app import ComposeResult

from trainer.decks.deck import deck_of
from trainer.drills.exercise import Exercise, LoneQuestion
from trainer.drills.review import steps_of
from trainer.puzzles.problem import PuzzleProblem
from trainer.records.answer import DecisionAnswer, Mistake
from trainer.records.puzzle import Puzzle
from trainer.ui.destinations import Explore, go
from trainer.ui.dialogs.ranges import RangesDialog
from trainer.ui.puzzle.sheet import Sheet, Shown
from trainer.ui.table.view import TableView
from trainer.ui.widgets.range_grids import ranges_of


class PuzzleView(TableView):
    DEFAULT_CSS = """
    PuzzleView Sheet { height: 1fr; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._sheet = Sheet()

    def compose(self) -> ComposeResult:
        yield self._sheet
        yield self._panel

    def ask(self, exercise: Exercise, aside: str = "") -> None:
        super().ask(exercise, cast("PuzzleProblem", exercise.problem).question.note)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        asked = cast("PuzzleProblem | None", self._asked)
        if action == "explore" and not (asked and asked.question.origin):
            return False  # The explorer would solve a made-up game anew, and might not agree.
        if action == "ranges" and not asked:
            return False
        return super().check_action(action, parameters)

    def action_explore(self) -> None:
        asked = cast("PuzzleProblem", self._asked)
        go(self, Explore(asked.grader.deck, (asked.node.state, asked.place)))

    def action_ranges(self) -> None:
        node = cast("PuzzleProblem", self._asked).node
        ranges = ranges_of(node.deal, node.shares_left)
        self.app.push_screen(RangesDialog(node.deal.board, ranges, "as they stand"))

    def _show_hand(self, exercise: Exercise) -> None:
        lone = cast("LoneQuestion", exercise)
        problem = cast("PuzzleProblem", lone.posed)
        self._deck, news = problem.grader.deck, problem.rating_news * lone.is_answered
        self._sheet.show(Shown(problem.question, problem.node.deal, problem.state, news))

    def replay(self, mistake: Mistake) -> None:
        first = cast("DecisionAnswer", mistake.record)
        *_, state, _ = steps_of(first, None)
        self._sheet.show(
            Shown(cast("Puzzle", first.question), deck_of(first.drill).game.deal, state)
        )
        super().replay(mistake)
