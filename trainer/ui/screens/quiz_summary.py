"""The end of a quiz."""

from __future__ import annotations

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from solver.errors import InputError
from trainer.drills.quiz_source import QuizDrill, Standing
from trainer.records import wording
from trainer.records.decision import grade_of
from trainer.records.quiz_summary import by_concept, slips
from trainer.ui.dialogs.quiz_reading import help_on
from trainer.ui.screens import mistake_list
from trainer.ui.screens.base import Page, pane
from trainer.ui.screens.mistake_list import MistakeList
from trainer.ui.widgets.bars import HELP, Hint, KeyBar, TitleBar
from trainer.ui.widgets.canvas import MUTED, STRONG, Pen
from trainer.ui.widgets.scoreboard import Scoreboard, Tile


class QuizScoreboard(Scoreboard):
    def __init__(self, drill: QuizDrill, standing: Standing | None) -> None:
        super().__init__(drill.tally, pot=1.0)
        self._standing = standing

    def tiles(self) -> list[Tile]:
        tally, tiles = self._tally, list[Tile]()
        if (rate := tally.pots_per_100) is not None:
            pen = Pen(grade_of(rate / 100), bold=True)
            tiles.append(((f"{rate:.2f} pots", pen), "EV lost per 100 hands"))
        right = f"{wording.share(tally.accuracy or 0)} correct"
        tiles.append(((right, STRONG), f"in {wording.count(tally.decisions, 'question')}"))
        if standing := self._standing:
            passed = ("✓ Passed", Pen("correct", bold=True))
            figure = passed if standing.is_pass else ("Not passed yet", MUTED)
            tiles.append((figure, f"step {standing.quiz.step} of the course"))
        return tiles


class QuizSummary(Page):
    BINDINGS: ClassVar[list[BindingType]] = [("p", "again", "Play again")]

    def __init__(self, drill: QuizDrill) -> None:
        super().__init__()
        self._drill = drill

    def compose(self) -> ComposeResult:
        drill = self._drill
        try:
            standing = drill.standing()
        except InputError as error:
            standing = None
            self.complain(str(error))
        yield TitleBar(drill.quiz.title, "summary")
        yield QuizScoreboard(drill, standing)
        yield Horizontal(
            MistakeList(self.trainer.context.store, drill.record.id),
            pane("Correct answers", Static(self._findings(standing)), "findings"),
        )
        has_mistakes = drill.tally.correct < drill.tally.decisions
        yield KeyBar(
            *(mistake_list.HINTS if has_mistakes else ()),
            Hint("p", "play again", "p"),
            HELP,
            Hint("esc", "home", "escape"),
        )

    def on_screen_resume(self) -> None:
        self.query_one(MistakeList).reload()

    def action_help(self) -> None:
        if self.is_active:
            self.app.push_screen(help_on(self._drill.quiz, {}))

    def action_again(self) -> None:
        if self.is_active:
            self.action_leave()
            self.trainer.start_quiz(self._drill.quiz, self._drill.hands)

    def _findings(self, standing: Standing | None) -> Content:
        answers = self._drill.answers
        scores = [
            Content.assemble(f"{each.name:<19}", (f"{each.correct} of {each.times}", "bold"))
            for each in by_concept(answers)
        ]
        habits = [
            Content.assemble(slip, (f"  ×{times}", "$muted")) for slip, times in slips(answers)
        ]
        parts = [Content("\n").join(scores), Content("\n").join(habits)]
        if standing:
            style = "bold $correct" if standing.is_pass else "$secondary"
            parts.insert(1, Content.styled(standing.text, style))
        return Content("\n\n").join(filter(None, parts))
