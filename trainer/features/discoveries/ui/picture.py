"""The picture of a dial: the EV of each setting tried so far, beside the villain's answer."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import partial

from textual.geometry import Region

from trainer.features.discoveries.dial import Dial
from trainer.ui.widgets.canvas import CHOSEN, MUTED, PLAIN, STRONG, Canvas, Pen

_LEAST_COLUMN = 0.08  # Of the chart's height, so that the lowest setting still shows.
_WIDEST_COLUMN = 12


class DialPicture:
    def __init__(
        self, canvas: Canvas, dial: Dial, at: int, seen: Collection[int], is_found: bool
    ) -> None:
        """Only the settings in `seen` show their EV."""
        self._canvas, self._dial, self._at, self._seen = canvas, dial, at, seen
        self._is_found, self._values = is_found, [each.value for each in dial.readings]

    def paint(self, area: Region, turn_to: Callable[[int], object]) -> None:
        left, right = area.split_vertical(area.width * 4 // 7)
        left, right = left.grow((0, -2, 0, 0)), right.grow((0, 0, 0, -1))
        self._canvas.write(left.x, left.y, self._dial.measure, STRONG)
        self._canvas.write(right.x, right.y, self._dial.picture, STRONG)
        left, right = (each.grow((-1, 0, 0, 0)) for each in (left, right))
        (self._paint_chart if self._dial.is_scale else self._paint_list)(left, turn_to)
        if self._at in self._seen:
            self._paint_bars(right)
        else:
            self._canvas.write(right.x, right.y + 1, "Shown once you answer.", MUTED)

    def _colour(self, at: int) -> str:
        if at != self._at:
            return "rule" if self._dial.is_scale else "muted"
        return "correct" if self._is_found and at in self._dial.answers else "primary"

    def _paint_chart(self, area: Region, turn_to: Callable[[int], object]) -> None:
        """From the top: a row for the figure, the columns, the dial and its name."""
        canvas, dial, many = self._canvas, self._dial, len(self._values)
        step = max(1, min(area.width // many, _WIDEST_COLUMN))
        width, floor, rows = max(1, step - 1), area.bottom - 4, area.height - 4
        marked = [*self._values, *([dial.baseline[1]] if dial.baseline else [])]
        low, span = min(marked), max(marked) - min(marked) or 1

        def eighths(value: float) -> int:
            return round(8 * rows * (_LEAST_COLUMN + (1 - _LEAST_COLUMN) * (value - low) / span))

        def write_over(at: int, y: int, text: str, pen: Pen) -> None:
            x = area.x + at * step + width // 2 - len(text) // 2
            canvas.write(max(area.x, min(x, area.right - len(text))), y, text, pen)

        if dial.baseline and self._seen:
            name, value = dial.baseline
            canvas.write(area.x, floor - (eighths(value) - 1) // 8, "╌" * many * step, MUTED)
            canvas.write(area.right - len(name) - 2, area.y - 1, f"╌ {name}", MUTED)
        canvas.write(area.x, floor + 1, "─" * (many * step - 1), Pen("rule"))
        for at, value in enumerate(self._values):
            x = area.x + at * step
            for column in range(x, x + width) if at in self._seen else ():
                canvas.column(column, floor, eighths(value), self._colour(at))
            write_over(at, floor + 1, *(("●", Pen("primary")) if at == self._at else ("┬", MUTED)))
            canvas.on_click(Region(x, area.y, step, area.height), partial(turn_to, at))
        if self._at in self._seen:
            value = self._values[self._at]
            write_over(self._at, floor - (eighths(value) + 7) // 8, dial.figure(value), STRONG)
        chosen = f" {dial.readings[self._at].setting} "
        has_room = step > max(len(each.setting) for each in dial.readings) + 1
        for at in range(many) if has_room else (0, many - 1):
            label = dial.readings[at].setting
            if has_room or abs(at - self._at) * step > len(chosen) + len(label) - width // 2:
                write_over(at, floor + 2, label, MUTED)
        write_over(self._at, floor + 2, chosen, CHOSEN)
        canvas.write(area.x, floor + 3, dial.moves, MUTED)

    def _paint_list(self, area: Region, turn_to: Callable[[int], object]) -> None:
        canvas, dial = self._canvas, self._dial
        names = max(len(each.setting) for each in dial.readings) + 5
        figures = max(len(dial.figure(value)) for value in self._values) + 1
        for at, y in enumerate(_rows(area, len(self._values))):
            is_chosen, value = at == self._at, self._values[at]
            label = f"{'▸' if is_chosen else ' '} {dial.readings[at].setting} "
            canvas.write(area.x, y, label, CHOSEN if is_chosen else PLAIN)
            canvas.on_click(Region(area.x, y, area.width, 1), partial(turn_to, at))
            track = Region(area.x + names, y, area.width - names - figures, 1)
            shown = value if at in self._seen else 0.0
            _signed_bar(canvas, track, shown, self._values, self._colour(at))
            text = dial.figure(value) if at in self._seen else "?"
            canvas.write(area.right - len(text), y, text, STRONG if is_chosen else MUTED)

    def _paint_bars(self, area: Region) -> None:
        canvas, dial = self._canvas, self._dial
        every = [bar for reading in dial.readings for bar in reading.bars]
        names = max(len(bar.name) for bar in every) + 1
        figures = max(len(bar.text) for bar in every) + 1
        scale = [1.0] if dial.has_share_bars else [bar.amount for bar in every]
        bars = dial.readings[self._at].bars
        for bar, y in zip(bars, _rows(area, len(bars)), strict=False):
            canvas.write(area.x, y, bar.name)
            track = Region(area.x + names, y, area.width - names - figures, 1)
            _signed_bar(canvas, track, bar.amount, scale, "secondary")
            canvas.write(area.right - len(bar.text), y, bar.text)


def _rows(area: Region, many: int) -> range:
    """The rows for a list, spaced out if there is room."""
    gap = 2 if 2 * many <= area.height else 1
    top = area.y + (many < area.height)
    return range(top, min(top + gap * many, area.bottom), gap)


def _signed_bar(
    canvas: Canvas, track: Region, value: float, scale: Sequence[float], colour: str
) -> None:
    """Draw a bar from 0, on a track that spans all the values in `scale`."""
    low, high = min(0, *scale), max(0, *scale)
    per_cell = (high - low or 1) / max(track.width - 1, 1)
    zero, cells = round(-low / per_cell), round(abs(value) / per_cell)
    canvas.write(track.x, track.y, "─" * (track.width - 1), Pen("track"))
    canvas.write(track.x + zero - cells * (value < 0), track.y, "▇" * cells, Pen(colour))
    if round(low / per_cell) and not (value > 0 and cells):
        canvas.write(track.x + zero, track.y, "▏", MUTED)
