"""The box in which a raise of any size is typed before the flop."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from textual.widgets import Input

from solver.errors import InputError
from trainer.ui.widgets.canvas import MUTED, Canvas, Pen
from trainer.ui.widgets.figure_input import FigureInput

_WIDTH, _LABEL = 9, "Or type a raise: "


class SizeBox(FigureInput):
    """Its parent is a drawing, which places it with `paint_around`."""

    DEFAULT_CSS = f"""
    SizeBox {{ width: {_WIDTH}; }}
    """
    HELP = "Raise to a size that you type: a total such as 3.2, or a multiple such as 4x."

    def __init__(self) -> None:
        super().__init__("[0-9.,]")

    def reset(self, is_open: bool) -> None:
        """Empty the box, and either give it the keys or hide it."""
        with self.prevent(Input.Changed):
            self.clear()
        self.display = is_open
        if is_open:
            self.screen.set_focus(self)

    def paint_around(self, canvas: Canvas, x: int, y: int, preview: Callable[[str], str]) -> None:
        """Put the box at this point, between its label and how its text would be read."""
        self.styles.offset = (x, y)
        canvas.write(x - len(_LABEL), y, _LABEL, MUTED)
        with suppress(InputError):  # The error is shown only if the player presses Enter.
            canvas.write(x + _WIDTH + 1, y, f"= {preview(self.value)}", Pen("secondary"))
