"""A grid of cells to draw on, and the widget that shows one. Drawing off the edge is harmless."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from itertools import groupby
from operator import itemgetter
from typing import ClassVar, Generic, NamedTuple, TypeVar

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

LEVELS = "▁▂▃▄▅▆▇█"
Shown = TypeVar("Shown")
_FIGURE = re.compile(r"[-−+<>]?\d+(?:[.,]\d+)*%?")


class Pen(NamedTuple):
    """A style whose colours are theme variables. With no background, the one underneath stays."""

    colour: str = "foreground"
    on: str | None = None
    bold: bool = False


PLAIN, STRONG, MUTED = Pen(), Pen(bold=True), Pen("muted")
KEY, CHOSEN = Pen("primary", bold=True), Pen("ink", "primary", bold=True)
FELT_TEXT, FELT_BOLD, FELT_FAINT = Pen("felt-text"), Pen("felt-text", bold=True), Pen("felt-muted")
GOLD = Pen("gold", bold=True)
Span = tuple[str, Pen]


def width_of(spans: Sequence[Span]) -> int:
    return sum(len(text) for text, _ in spans)


class Canvas:
    """A grid of cells, one for each character. A deck's own prose goes in a `Static` instead.

    Part of a number reads as another number, so one that is cut off or drawn over shows as "…".
    """

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.hotspots: list[tuple[Region, Callable[[], object]]] = []
        self._cells = [[(" ", PLAIN)] * width for _ in range(height)]
        self._figures: list[tuple[int, int, str, list[tuple[str, Pen]]]] = []  # with their cells

    def write(self, x: int, y: int, text: str, pen: Pen = PLAIN) -> int:
        """Write text, and return the column after it."""
        if 0 <= y < self.height:
            row, span = self._cells[y], slice(max(x, 0), max(x + len(text), 0))
            inks = [pen if pen.on else _over(pen, under.on) for _, under in row[span]]
            row[span] = zip(text[max(-x, 0) :], inks, strict=False)
            for figure in _FIGURE.finditer(text):
                start, end = max(x + figure.start(), 0), max(x + figure.end(), 0)
                self._figures.append((start, y, figure[0], row[start:end]))
        return x + len(text)

    def spans(self, x: int, y: int, spans: Sequence[Span]) -> int:
        for text, pen in spans:
            x = self.write(x, y, text, pen)
        return x

    def link(self, x: int, y: int, spans: Sequence[Span], act: Callable[[], object]) -> int:
        """Write spans that act when they are clicked, and return the column after them."""
        self.on_click(Region(x, y, width_of(spans), 1), act)
        return self.spans(x, y, spans)

    def centre(self, middle: int, y: int, *spans: Span) -> None:
        self.spans(middle - width_of(spans) // 2, y, spans)

    def fill(self, area: Region, colour: str) -> None:
        area = area.intersection(Region(0, 0, self.width, self.height))
        for y in area.line_range:
            self._cells[y][area.x : area.right] = [(" ", Pen(on=colour))] * area.width

    def slab(self, area: Region, colour: str, bevel: int = 1) -> None:
        """A filled shape whose first and last rows are half high, with cut corners."""
        self.fill(Region(area.x, area.y + 1, area.width, area.height - 2), colour)
        for y, half in ((area.y, "▄"), (area.bottom - 1, "▀")):
            self.write(area.x + bevel, y, half * (area.width - 2 * bevel), Pen(colour))

    def bar(self, x: int, y: int, width: int, fraction: float, colour: str) -> None:
        """Draw a bar on a faint track. Any fraction above 0 gets at least half a cell."""
        halves = max(round(2 * width * min(fraction, 1)), fraction > 0)
        self.write(x, y, "─" * width, Pen("track"))
        self.write(x, y, "━" * (halves // 2) + "╸" * (halves % 2), Pen(colour))

    def column(self, x: int, floor: int, eighths: int, colour: str) -> None:
        """Draw a column that stands on the row `floor` and is `eighths` eighths of a cell high."""
        pen = Pen(colour)
        for row, left in enumerate(range(eighths, 0, -8)):
            if 0 <= x < self.width and 0 <= floor - row < self.height:
                cells = self._cells[floor - row]
                cells[x] = LEVELS[min(left, 8) - 1], _over(pen, cells[x][1].on)

    def buttons(
        self,
        row: Region,
        buttons: Sequence[tuple[str, str, str, int]],
        press: Callable[[str], object],
    ) -> None:
        """Draw buttons centred in the row. Each has a key, a label, a colour and a least width."""
        widths = [max(least, len(label) + 7) for _, label, _, least in buttons]
        if sum(widths) + 2 * (len(buttons) - 1) > row.width:
            widths = [len(label) + 6 for _, label, _, _ in buttons]
        x = row.x + (row.width - sum(widths) - 2 * (len(buttons) - 1)) // 2
        for (key, label, colour, _), width in zip(buttons, widths, strict=True):
            area = Region(x, row.y, width, row.height)
            self.slab(area, colour, bevel=0)
            spans = [(f" {key} ", Pen(colour, "ink", True)), (f" {label}", Pen("ink", bold=True))]
            self.spans(x + (width - width_of(spans)) // 2, row.y + 1, spans)
            self.on_click(area, partial(press, key))
            x += width + 2

    def on_click(self, area: Region, act: Callable[[], object]) -> None:
        self.hotspots.append((area, act))

    def hide_cut_figures(self) -> list[str]:
        """Replace each cut-off number with "…", and return those numbers. Call this last."""
        hidden = []
        for start, y, figure, cells in self._figures:
            row = self._cells[y]
            left = [x for x, cell in enumerate(cells, start) if row[x] is cell]
            if 0 < len(left) < len(figure):
                hidden.append(figure)
                for x in left:
                    row[x] = ("…" if x == left[0] else " ", row[x][1])
        return hidden

    def strips(self, base: Style, colours: Mapping[str, str]) -> list[Strip]:
        @cache
        def style_of(pen: Pen) -> Style:
            return _style(base, colours[pen.colour], pen.on and colours[pen.on], pen.bold)

        def strip_of(row: list[tuple[str, Pen]]) -> Strip:
            runs = groupby(row, itemgetter(1))
            return Strip(
                [Segment("".join(map(itemgetter(0), run)), style_of(pen)) for pen, run in runs],
                self.width,
            )

        return [strip_of(row) for row in self._cells]


@cache
def _over(pen: Pen, background: str | None) -> Pen:
    return pen._replace(on=background)


@cache
def _style(base: Style, colour: str, background: str | None, bold: bool) -> Style:
    return base + Style(color=colour, bgcolor=background, bold=bold)


class Drawing(Widget):
    """A widget drawn on a canvas. A subclass defines `paint`, and calls `repaint` on a change."""

    CHANGES_LITTLE: ClassVar[bool] = False  # If so, it pays to send only the rows that differ.
    _canvas: Canvas | None = None
    _strips: Sequence[Strip] = ()

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def repaint(self) -> None:
        if not (self.CHANGES_LITTLE and self._canvas):
            self._canvas = None
            self.refresh()
            return
        width, before = self._canvas.width, self._strips
        self._draw(width, len(before))
        if rows := [y for y, strip in enumerate(self._strips) if strip != before[y]]:
            self.refresh(*(Region(0, y, width, 1) for y in rows))

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._canvas = None

    def render_lines(self, crop: Region) -> list[Strip]:
        size = self.size
        if self._canvas is None or (self._canvas.width, self._canvas.height) != size:
            self._draw(*size)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        return self._strips[y] if y < len(self._strips) else Strip.blank(self.size.width)

    def on_click(self, event: events.Click) -> None:
        if self._canvas and (point := event.get_content_offset(self)) is not None:
            for area, act in self._canvas.hotspots:
                if area.contains_point(point):
                    act()
                    return

    def _draw(self, width: int, height: int) -> None:
        self._canvas = Canvas(width, height)
        self.paint(self._canvas)
        self._canvas.hide_cut_figures()
        self._strips = self._canvas.strips(self.visual_style.rich_style, self.app.theme_variables)


class Picture(Drawing, Generic[Shown]):
    """A drawing of one value, which subclasses `draw`. It is blank until it is shown one."""

    shown: Shown | None = None

    def show(self, shown: Shown) -> None:
        self.shown = shown
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        if self.shown is not None:
            self.draw(canvas, self.shown)

    def draw(self, canvas: Canvas, shown: Shown) -> None:
        raise NotImplementedError
