"""The 13×13 grid of hold'em hands: pairs on the diagonal, and suited hands above it."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from textual.geometry import Region, Size

from solver.holdem.cards import CELLS, RANKS
from trainer.ui.widgets.canvas import Canvas, Pen

SIDE = len(RANKS)
_NAMES = list(CELLS)
_WIDEST_CELL = 7


class Cell(NamedTuple):
    parts: Sequence[tuple[str, float]] = ()  # colours from the left, each with its share
    note: str = ""  # beside or under the name, as far as there is room


def grid_size(room: Size) -> Size:
    """Return the size of the largest grid that fits."""
    width = min(max(room.width // SIDE, 3), _WIDEST_CELL)
    return Size(SIDE * width, SIDE * (2 if room.height >= 2 * SIDE and width > 3 else 1))


def moved(cell: str, columns: int, rows: int) -> str:
    row, column = divmod(_NAMES.index(cell), SIDE)
    return _NAMES[(row + rows) % SIDE * SIDE + (column + columns) % SIDE]


def draw_grid(
    canvas: Canvas,
    room: Region,
    cells: Mapping[str, Cell],
    cursor: str | None = None,
    clicked: Callable[[str], object] | None = None,
) -> Region:
    """Draw the grid, and return its area. A hand that is not in `cells` shows as a dot."""
    size = grid_size(room.size)
    width, height = size.width // SIDE, size.height // SIDE
    for index, name in enumerate(_NAMES):
        row, column = divmod(index, SIDE)
        area = Region(room.x + column * width, room.y + row * height, width, height)
        ground = "panel" if (row + column) % 2 else "track"
        _draw_cell(canvas, area, name, cells.get(name), ground, name == cursor)
        if clicked:
            canvas.on_click(area, partial(clicked, name))
    return Region(room.x, room.y, *size)


def _draw_cell(
    canvas: Canvas, area: Region, name: str, cell: Cell | None, ground: str, is_cursor: bool
) -> None:
    # The last column stays blank, to part the labels. Where that leaves no room for "s" and "o",
    # the side of the diagonal tells.
    room = area.width - 1
    label, note = (name[:room], cell.note) if cell else (" ·", "")
    if area.height > 1:
        rows = [label, note if len(note) <= room else ""]
    elif len(label) + len(note) <= room:
        rows = [label + note.rjust(room - len(label))]
    else:
        rows = [name[:2] + note if len(note) == 1 else label]
    colours = _columns(cell.parts if cell else (), area.width)
    for y, text in enumerate(rows, area.y):
        for x, (character, colour) in enumerate(zip(text.ljust(area.width), colours, strict=False)):
            pen = Pen("ink", colour) if colour else Pen("muted", ground)
            canvas.write(area.x + x, y, character, pen)
    if is_cursor:
        text = f"▶{name}" if area.width > 3 else f"▶{name[:2]}"
        canvas.write(area.x, area.y, text, Pen("background", "foreground", bold=True))


def _columns(parts: Sequence[tuple[str, float]], width: int) -> list[str | None]:
    """Colour a cell's columns. At least one is coloured, so a rare hand does not look missing."""
    edges = list(itertools.accumulate(share for _, share in parts))
    found = [
        next((part[0] for part, edge in zip(parts, edges, strict=True) if middle < edge), None)
        for middle in ((column + 0.5) / width for column in range(width))
    ]
    if edges and edges[-1] > 0 and found[0] is None:
        found[0] = max(parts, key=lambda part: part[1])[0]
    return found
