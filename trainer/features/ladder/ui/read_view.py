"""A read: the villain's showdowns beside sound play, and the flaws to pick from."""

from __future__ import annotations

from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Region

from trainer.drill.exercise import Exercise
from trainer.features.ladder.run.problem import ReadProblem
from trainer.features.ladder.run.records import READS, ReadVerdict, Watched
from trainer.records.answer import AnyAnswer
from trainer.ui.dialogs.reading import ReadingDialog, working_of
from trainer.ui.lone_view import FIRST_ANSWER, LoneView, paragraph, wrap
from trainer.ui.widgets.canvas import (
    CHOSEN,
    FELT_BOLD,
    FELT_FAINT,
    FELT_TEXT,
    GOLD,
    KEY,
    PLAIN,
    STRONG,
    Canvas,
    Pen,
)
from trainer.ui.widgets.theme import GRADE_MARKS

_WIDEST, _ROOMY, _LEFT_READS = 96, 24, 4
_CARD = Pen("card-ink", "card", bold=True)
_PICK_HELP = "Pick a flaw, or drop it. Enter then states the read."


class ReadView(LoneView[ReadProblem]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("1", "pick(1)", "pick", key_display=f"1-{len(READS)}", tooltip=_PICK_HELP),
        *(Binding(f"{n}", f"pick({n})", show=False) for n in range(2, len(READS) + 1)),
        Binding("enter", "answer", "state your read"),
        FIRST_ANSWER,
    ]

    def __init__(self) -> None:
        super().__init__()
        self._picked: list[int] = []

    def ask(self, exercise: Exercise, aside: str = "") -> None:
        self._picked = []
        super().ask(exercise, aside)

    def action_pick(self, number: int) -> None:
        if self.problem is None:
            return
        if number in self._picked:
            self._picked.remove(number)
        else:
            self._picked = [*self._picked, number][-len(self.posed.question.flaws) :]
        self.touched()

    def action_answer(self) -> None:
        self.submit(" ".join(map(str, self._picked)))

    def working(self) -> ReadingDialog:
        assert self.graded is not None
        return working_of("The read", "\n\n".join([*self.posed.story, self.graded.verdict.why]), ())

    def row(self, answer: AnyAnswer, is_secret: bool) -> Content:
        grade = answer.verdict.grade
        return Content.assemble(f"{'the read':<16}", (GRADE_MARKS[grade], f"${grade}"))

    def draw(self, canvas: Canvas, problem: ReadProblem) -> None:
        width, gap = min(canvas.width - 2, _WIDEST), int(canvas.height >= _ROOMY)
        area = Region((canvas.width - width) // 2, 0, width, canvas.height)
        top = paragraph(canvas, area, gap, problem.situation, STRONG) + gap
        y = self._paint_showdowns(canvas, area, top, problem.question.watched) + gap
        if self.graded:
            verdict: ReadVerdict = self.graded.any_verdict
            headline = f"{GRADE_MARKS[verdict.grade]} {problem.headline(verdict)}"
            y = paragraph(canvas, area, y, headline, Pen(verdict.grade, bold=True))
            paragraph(canvas, area, y + 1, verdict.why)
        else:
            y = paragraph(canvas, area, y, *(self.notice or (f"{problem.ask} It…", STRONG)))
            self._paint_reads(canvas, area, y)

    def _paint_showdowns(
        self, canvas: Canvas, area: Region, top: int, watched: tuple[Watched, ...]
    ) -> int:
        """Paint a column for each decision. Returns the next free row."""
        column = (area.width - 2) // len(watched)
        rules = [wrap(f"Sound play {each.sound}.", column - 2) for each in watched]
        first = top + 3 + max(map(len, rules))
        bottom = first + max(len(each.showdowns) for each in watched) + 2
        canvas.slab(Region(area.x, top, area.width, bottom - top), "felt")
        for at, (each, rule) in enumerate(zip(watched, rules, strict=True)):
            x = area.x + 2 + at * column
            canvas.write(x, top + 1, each.decision[: column - 1], GOLD)
            for y, line in enumerate(rule, top + 2):
                canvas.write(x, y, line, FELT_FAINT)
            for y, shown in enumerate(each.showdowns, first):
                is_telling = bool(self.graded and shown.shows)
                did = f"It {shown.did} with ", FELT_BOLD if is_telling else FELT_TEXT
                canvas.spans(x, y, [did, (f" {shown.card} ", _CARD), (" ◀" * is_telling, GOLD)])
        return bottom

    def _paint_reads(self, canvas: Canvas, area: Region, top: int) -> None:
        for number, words in enumerate(READS.values(), 1):
            side, row = divmod(number - 1, _LEFT_READS)
            x, is_picked = area.x + side * (area.width // 2), number in self._picked
            text = f"{'●' if is_picked else '○'} {words} ", CHOSEN if is_picked else PLAIN
            end = canvas.spans(x, top + row, [(f"{number} ", KEY), text])
            canvas.on_click(Region(x, top + row, end - x, 1), partial(self.action_pick, number))
