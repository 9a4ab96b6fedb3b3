"""The line at the top of every screen, and the keys at the bottom."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.geometry import Region
from textual.widgets import Static

from trainer.ui.widgets.canvas import MUTED, Canvas, Drawing, Pen


class Hint(NamedTuple):
    shown: str
    meaning: str
    key: str | None = None  # what a click on it presses


HELP = Hint("?", "help", "question_mark")
BACK = Hint("esc", "back", "escape")


class KeyBar(Drawing):
    """Textual's Footer mounts a widget a key, which is too slow to do with each verdict."""

    def __init__(self, *hints: Hint) -> None:
        super().__init__()
        self._hints: Sequence[Hint] = hints

    def show(self, *hints: Hint) -> None:
        self._hints = hints
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        x = 1
        for shown, meaning, key in self._hints:
            end = canvas.spans(x, 0, [(shown, Pen("primary", bold=True)), (f" {meaning}", MUTED)])
            if key:
                canvas.on_click(Region(x, 0, end - x, 1), partial(self.app.simulate_key, key))
            x = end + (3 if canvas.width >= 100 else 2)


class TitleBar(Horizontal):
    def __init__(self, title: str, detail: str = "") -> None:
        super().__init__()
        self._title = Content.assemble(
            (" akq ", "bold $ink on $primary"), " ", (title, "bold"), (f"  {detail}", "$muted")
        )
        self._status = Static(id="status")

    def compose(self) -> ComposeResult:
        yield Static(self._title, id="title")
        yield self._status

    def show_status(self, status: Content) -> None:
        self._status.update(status)
