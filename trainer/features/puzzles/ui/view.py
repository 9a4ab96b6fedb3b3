"""A puzzle is answered as a hand is, but the two ranges take the place of the table."""

from __future__ import annotations

from typing import cast

from textual.app import ComposeResult

from trainer.decks.deck import deck_of
from trainer.drill.exercise import Exercise, LoneQuestion
from trainer.drill.hand import steps_of
from trainer.features.puzzles.problem import PuzzleProblem
from trainer.features.puzzles.records import Puzzle
from trainer.features.puzzles.ui.sheet import Sheet, Shown
from trainer.records.answer import DecisionAnswer, Mistake
from trainer.ui.destinations import Explore
from trainer.ui.range_grids import RangesDialog, ranges_of
from trainer.ui.screen import go
from trainer.ui.table.view import TableView

_PICK_A_SIZE = "The sizes are in per cent of the pot. Pick one with ← or →, and press b."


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
        problem = cast("PuzzleProblem", exercise.problem)
        has_sizes = sum(action.is_wager for action in problem.state.offered) > 1
        super().ask(exercise, problem.question.note or _PICK_A_SIZE * has_sizes)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        asked = cast("PuzzleProblem | None", self._asked)
        if action == "explore" and not (asked and asked.question.origin):
            return False  # The explorer would solve a made-up game anew, and might not agree.
        if action == "ranges" and not asked:
            return False
        return super().check_action(action, parameters)

    def action_explore(self) -> None:
        asked = cast("PuzzleProblem", self._asked)
        go(self, Explore(asked.grader.deck, (asked.node.state, asked.index)))

    def action_ranges(self) -> None:
        node = cast("PuzzleProblem", self._asked).node
        ranges = ranges_of(
            node.deal, [each.tolist() for each in node.shares_left], node.grader.deck.positions
        )
        self.app.push_screen(RangesDialog(node.deal.board, ranges, "as they stand"))

    def _show_hand(self, exercise: Exercise) -> None:
        lone = cast("LoneQuestion", exercise)
        problem = cast("PuzzleProblem", lone.posed)
        self._deck, news = problem.grader.deck, problem.rating_news * lone.is_answered
        deal, positions = problem.node.deal, self._deck.positions
        self._sheet.show(Shown(problem.question, deal, problem.state, news, positions))

    def replay(self, mistake: Mistake) -> None:
        first = cast("DecisionAnswer", mistake.record)
        *_, state, _ = steps_of(first, None)
        deal = deck_of(first.drill).game.deal.on(state.board)
        self._sheet.show(Shown(cast("Puzzle", first.question), deal, state))
        super().replay(mistake)
