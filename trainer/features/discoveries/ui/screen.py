"""What comes before a step's hands: its discovery, where nothing is graded, and its lesson."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Region

from trainer.decks.topic import Topic
from trainer.drill.context import Context
from trainer.features.discoveries.dial import Dial
from trainer.features.discoveries.discovery import dials_of, mark_done
from trainer.features.discoveries.ui.picture import DialPicture
from trainer.ui.destinations import Host
from trainer.ui.dialogs.reading import ReadingDialog, lesson_parts
from trainer.ui.lone_view import paragraph, wrap
from trainer.ui.screen import TrainerScreen, leave
from trainer.ui.widgets.bars import KeyBar, TitleBar
from trainer.ui.widgets.canvas import FELT_TEXT, MUTED, PLAIN, STRONG, Canvas, Drawing, Pen
from trainer.ui.widgets.cards import SUITED_MINI, draw_suited, row_width

_WIDEST, _TALLEST = 108, 32
_TEXT_ROWS = 3  # For the question, and again for the coach's reply.


class DialView(Drawing):
    DEFAULT_CSS = "DialView { height: 1fr; }"

    def __init__(self, dial: Dial) -> None:
        super().__init__()
        self.ask(dial)

    def ask(self, dial: Dial) -> None:
        self.dial, self.at, self.reply, self.is_found = dial, 0, "", False
        self._seen: set[int] = set() if dial.question.predict else {0}
        self.repaint()

    def turn_to(self, at: int) -> None:
        self.at = max(0, min(at, len(self.dial.readings) - 1))
        if self._seen:
            self._seen.add(self.at)
        if not self.is_found:
            self.reply = ""
        self.repaint()

    def settle(self) -> None:
        self.reply, self.is_found = self.dial.reply(self.at), self.at in self.dial.answers
        self._seen.update(range(len(self.dial.readings)) if self.is_found else [self.at])
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        width, height = min(canvas.width - 2, _WIDEST), min(canvas.height, _TALLEST)
        area = Region((canvas.width - width) // 2, (canvas.height - height) // 3, width, height)
        dial, top = self.dial, area.y + _TEXT_ROWS + 1
        self._paint_words(canvas, Region(area.x, area.y, width, _TEXT_ROWS), dial.ask, "secondary")
        if dial.board:
            left = area.x + len(" Board ")
            felt_width = left - area.x + row_width(len(dial.board), SUITED_MINI) + 1
            canvas.fill(Region(area.x, top - 1, felt_width, SUITED_MINI.height), "felt")
            canvas.write(area.x + 1, top, "Board", FELT_TEXT)
            draw_suited(canvas, left, top - 1, dial.board, SUITED_MINI)
            top += SUITED_MINI.height - 1
        reply = Region(area.x, area.bottom - _TEXT_ROWS, width, _TEXT_ROWS)
        says = Region(area.x, reply.y - 2, width, 2)
        picture = DialPicture(canvas, dial, self.at, self._seen, self.is_found)
        picture.paint(Region(area.x, top, width, says.y - top), self.turn_to)
        if self._seen:
            text = dial.readings[self.at].says
            paragraph(canvas, says, says.bottom - len(wrap(text, width)), text)
        if self.is_found:
            self._paint_words(canvas, reply, f"✓ {self.reply}", "correct")
        else:
            keys = "←→" if dial.is_scale else "↑↓"
            text = self.reply or f"Move with {keys}, and press Enter on your answer."
            canvas.write(reply.x, reply.y + 1, text, STRONG if self.reply else MUTED)

    def _paint_words(self, canvas: Canvas, area: Region, text: str, colour: str) -> None:
        canvas.fill(area, "panel")
        for y in area.line_range:
            canvas.write(area.x, y, "▌", Pen(colour))
        inner = area.grow((0, 0, 0, -2))
        paragraph(canvas, inner, area.y + (len(wrap(text, inner.width)) == 1), text, PLAIN)


class DiscoveryScreen(TrainerScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,down", "turn(1)", "move", key_display="←→↑↓", tooltip="Move the dial."),
        Binding("left,up", "turn(-1)", show=False),
        Binding("enter", "settle", "answer", tooltip="Answer. Nothing here is scored."),
        Binding("space,enter", "go_on", "go on"),
        leave("skip to the lesson"),
    ]

    def __init__(
        self, context: Context, topic: Topic, dials: Sequence[Dial], then: Callable[[], object]
    ) -> None:
        """`then` is called once the screen has closed, whether it was finished or skipped."""
        super().__init__(context)
        self._topic, self._dials, self._number, self._then = topic, dials, 1, then
        self._title_bar, self.view = TitleBar(topic.title, "Find it out"), DialView(dials[0])

    def compose(self) -> ComposeResult:
        yield self._title_bar
        yield self.view
        yield KeyBar()

    def on_mount(self) -> None:
        self._show_number()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("settle", "go_on") or self.view.is_found == (action == "go_on")

    def action_turn(self, by: int) -> None:
        self.view.turn_to(self.view.at + by)

    def action_settle(self) -> None:
        self.view.settle()
        self.refresh_bindings()

    def action_go_on(self) -> None:
        if self._number == len(self._dials):
            self.action_leave()
            return
        self.view.ask(self._dials[self._number])
        self._number += 1
        self._show_number()
        self.refresh_bindings()

    def action_leave(self) -> None:
        if self.is_active:
            self.app.pop_screen()
            mark_done(self.context.folders.data, self._topic.name)
            self._then()

    def _show_number(self) -> None:
        self._title_bar.show_status(Content(f"Question {self._number}/{len(self._dials)}"))


class StepLesson(ReadingDialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "close", "start"),
        Binding("escape,q,space", "close"),
        Binding("d,D", "discover", "find it out again"),
    ]

    def __init__(self, host: Host, topic: Topic) -> None:
        super().__init__(topic.title, lesson_parts(topic))
        self._host, self._topic = host, topic

    def action_discover(self) -> None:
        host, topic = self._host, self._topic
        work = partial(dials_of, topic.name, host.context)
        screen_for = partial(DiscoveryScreen, host.context, topic, then=lambda: None)
        host.load(topic.title, work, lambda dials: host.push_screen(screen_for(dials)))
