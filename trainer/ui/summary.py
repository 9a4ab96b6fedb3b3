"""The end of a drill."""

from __future__ import annotations

from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.geometry import Region

from trainer import wording
from trainer.decks import Deck
from trainer.drill import Drill
from trainer.frequencies import HandFrequencies, frequencies
from trainer.records import GRADES, grade_of
from trainer.ui import mistake_list
from trainer.ui.bars import HELP, Hint, KeyBar, TitleBar
from trainer.ui.canvas import MUTED, STRONG, Canvas, Drawing, Pen, Span
from trainer.ui.mistake_list import MistakeList
from trainer.ui.page import Page
from trainer.ui.theme import GRADE_MARKS


class Scoreboard(Drawing):
    def __init__(self, drill: Drill) -> None:
        super().__init__()
        self._drill = drill

    def paint(self, canvas: Canvas) -> None:
        tiles = self._tiles()
        width = (canvas.width + 1) // len(tiles)
        for place, (figure, caption) in enumerate(tiles):
            area = Region(place * width, 0, width - 1, 4)
            canvas.slab(area, "panel", bevel=0)
            canvas.centre(area.x + area.width // 2, 1, figure)
            canvas.centre(area.x + area.width // 2, 2, (caption, MUTED))
        self._paint_grades(canvas, width * len(tiles) - 1)

    def _tiles(self) -> list[tuple[Span, str]]:
        drill, tally, pot = self._drill, self._drill.tally, self._drill.deck.game.rules.pot
        rate, accuracy = tally.pots_per_100, tally.accuracy
        lost = "–" if rate is None else f"{wording.ev(rate * pot, pot)} chips"
        return [
            ((lost, Pen(grade_of((rate or 0) / 100), bold=True)), "EV lost per 100 hands"),
            (
                ("–" if accuracy is None else f"{wording.share(accuracy)} correct", STRONG),
                f"of {wording.count(tally.decisions, 'decision')}",
            ),
            (
                (f"{wording.ev(drill.ev_lost, pot)} chips lost", STRONG),
                f"in EV, over {wording.count(tally.hands, 'hand')}",
            ),
        ]

    def _paint_grades(self, canvas: Canvas, width: int) -> None:
        tally, counted, legend = self._drill.tally, 0, []
        for grade in GRADES:
            times = tally.grades.get(grade, 0)
            if times:
                start = round(width * counted / tally.decisions)
                counted += times
                canvas.write(start, 4, "▆" * (width - start), Pen(grade))
            pen = Pen(grade) if times else MUTED
            legend.append((f"  {GRADE_MARKS[grade]} {grade} {times}  ", pen))
        canvas.centre(width // 2, 5, *legend)


class FrequencyTable(Drawing):
    def __init__(self, rows: list[HandFrequencies]) -> None:
        super().__init__()
        self._rows = rows
        turns = len({(row.seat, row.line) for row in rows})
        self.styles.height = max(2 * turns + sum(len(row.actions) for row in rows), 1)

    def paint(self, canvas: Canvas) -> None:
        if not self._rows:
            canvas.write(0, 0, "No decisions to compare.", MUTED)
            return
        column = max((canvas.width - 19) // 2, 6)
        yours, theirs, y, turn = 19, 19 + column, 0, None
        canvas.write(yours + 1, 0, "You", Pen("primary"))
        canvas.write(theirs, 0, "Equilibrium" if column >= 11 else "Equil.", Pen("secondary"))
        for row in self._rows:
            if turn != (row.seat, row.line):
                turn, y = (row.seat, row.line), y + 2
                heading = f"{wording.SEAT_LABELS[row.seat]}, {wording.situation(row.line)}"
                canvas.write(0, y - 1, heading, STRONG)
            canvas.spans(0, y, [(row.hand, STRONG), (f" ×{row.times}", MUTED)])
            for action in row.actions:
                canvas.write(7, y, action.name)
                for x, share, colour in (
                    (yours, action.player, "primary"),
                    (theirs, action.equilibrium, "secondary"),
                ):
                    canvas.write(
                        x, y, f"{wording.share(share):>4}", Pen(colour) if share else MUTED
                    )
                    canvas.bar(x + 5, y, column - 6, share, colour)
                y += 1


class SummaryScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [("p", "again", "Play again")]

    def __init__(self, drill: Drill) -> None:
        super().__init__()
        self._drill = drill

    @property
    def deck_in_view(self) -> Deck:
        return self._drill.deck

    def compose(self) -> ComposeResult:
        drill = self._drill
        yield TitleBar(drill.deck.title, f"against {drill.plan.villain} · summary")
        yield Scoreboard(drill)
        with Horizontal():
            yield MistakeList(self.trainer.world.store, drill.record.id)
            with VerticalScroll(classes="pane") as pane:
                pane.border_title = "Frequencies"
                yield FrequencyTable(frequencies(drill.answers, drill.deck.game.deal))
        has_mistakes = any(record.verdict.grade != "correct" for record in drill.answers)
        yield KeyBar(
            *(mistake_list.HINTS if has_mistakes else ()),
            Hint("tab", "pane", "tab"),
            Hint("p", "play again", "p"),
            HELP,
            Hint("esc", "home", "escape"),
        )

    def on_screen_resume(self) -> None:
        self.query_one(MistakeList).reload()

    def action_again(self) -> None:
        if self.is_active:
            self.action_leave()
            self.trainer.start_drill(self._drill.deck, replace(self._drill.plan, seed=None))
