"""A draft as sliders: a row for each hand or class, or the grid with one hand's beside it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from textual.geometry import Region, Size

from solver.game.betting import Action
from trainer.features.builds.draft import STOPS, Draft
from trainer.records.wording import action_name, share
from trainer.ui.widgets.canvas import CHOSEN, KEY, MUTED, PLAIN, STRONG, Canvas, Pen
from trainer.ui.widgets.grid import SIDE, Cell, draw_grid, grid_size
from trainer.ui.widgets.theme import colour_of

# Called on a click with the class or cell, the column, and the share if it was on a slider.
Pick = Callable[[str, int, float | None], object]

_NARROWEST, _WIDEST = 12, 34  # of a slider with its figure
_FIGURE, _REST, _BESIDE_GRID = 6, 6, 24


def paint_rows(canvas: Canvas, area: Region, draft: Draft, pick: Pick) -> int:
    """Paint a row of sliders for each hand or class. Returns the next free row."""
    names, has_classes = list(draft.held.classes), bool(draft.held.cells)
    name_width = max(*map(len, names), 4) + 3 + 5 * has_classes
    room = area.width - name_width - _REST
    columns = _window(len(draft.actions), room // _NARROWEST, draft.column)
    width, left = min(room // len(columns), _WIDEST), area.x + name_width
    right = left + width * len(columns)
    step = 2 if 2 * len(names) < area.height else 1
    rows = _window(len(names), area.height - 1, names.index(draft.hand_class))

    canvas.write(area.x + 2, area.y, "Hand", MUTED)
    if has_classes:
        canvas.write(left - 6, area.y, "held", MUTED)
    for x, column in zip(range(left, right, width), columns, strict=True):
        end = _paint_heading(canvas, x, area.y, draft.actions[column], column == draft.column)
        canvas.on_click(
            Region(x, area.y, end - x, 1), partial(pick, draft.hand_class, column, None)
        )
    canvas.write(right, area.y, draft.rest.kind.rjust(_REST), MUTED)
    if columns.start:
        canvas.write(left - 1, area.y, "‹", KEY)
    if columns.stop < len(draft.actions):
        canvas.write(right, area.y, "›", KEY)

    y = area.y
    for row in rows:
        name, y = names[row], y + step
        hands, is_here = draft.held.classes[name], name == draft.hand_class
        shares, line = draft.shares(hands), Region(area.x, y, right + _REST - area.x, 1)
        if is_here:
            canvas.fill(line, "panel")
        canvas.write(area.x, y, "▶" if is_here else _more(row, rows, len(names)), KEY)
        canvas.write(area.x + 2, y, name, STRONG if is_here or not has_classes else PLAIN)
        if has_classes:
            canvas.write(
                left - 6, y, share(draft.held.sizes[name] / draft.held.whole).rjust(4), MUTED
            )
        for x, column in zip(range(left, right, width), columns, strict=True):
            is_live = is_here and column == draft.column
            slid = partial(pick, name, column)
            _paint_slider(
                canvas, Region(x, y, width, 1), draft.actions[column], shares[column], is_live, slid
            )
        canvas.write(right, y, share(max(1 - shares.sum(), 0)).rjust(_REST), MUTED)
        canvas.on_click(line, partial(pick, name, draft.column, None))
    return y + 1


def paint_grid(canvas: Canvas, area: Region, draft: Draft, pick: Pick) -> int:
    """Paint the grid, with the chosen cell's sliders beside it. Returns the next free row."""
    cells, colours = {}, [colour_of(action) for action in (*draft.actions, draft.rest)]
    for name, hands in draft.held.cells.items():
        shares = draft.shares(hands).tolist()
        cells[name] = Cell(list(zip(colours, [*shares, 1 - sum(shares)], strict=True)))
    size = grid_size(Size(area.width - _BESIDE_GRID, area.height - 1))
    room = Region(area.x, area.y + (area.height > SIDE), *size)
    draw_grid(canvas, room, cells, draft.cell, lambda name: pick(name, draft.column, None))

    x, y = room.right + 2, room.y
    if not draft.selected:
        canvas.write(x, y, f"You never have {draft.cell}.", MUTED)
        return room.bottom
    canvas.write(x, y, f"▶ {draft.cell}", STRONG)
    mix, width = draft.shares(draft.selected), min(area.right - x, _WIDEST)
    for column in _window(len(draft.actions), (room.height - 3) // 2, draft.column):
        action, is_live, y = draft.actions[column], column == draft.column, y + 2
        _paint_heading(canvas, x, y, action, is_live)
        slid = partial(pick, draft.cell, column)
        _paint_slider(canvas, Region(x, y + 1, width, 1), action, mix[column], is_live, slid)
        canvas.on_click(Region(x, y, width, 1), partial(slid, None))
    rest = f"{draft.rest.kind} {share(max(1 - mix.sum(), 0))} of the time"
    canvas.write(x, y + 2, rest, Pen(colours[-1]))
    return room.bottom


def _paint_heading(canvas: Canvas, x: int, y: int, action: Action, is_live: bool) -> int:
    pen = CHOSEN if is_live else Pen(colour_of(action), bold=True)
    return canvas.write(x, y, action_name(action), pen)


def _paint_slider(
    canvas: Canvas,
    area: Region,
    action: Action,
    chance: float,
    is_live: bool,
    slid: Callable[[float | None], object],
) -> None:
    track = area.width - _FIGURE - 1
    knob = round(chance * (track - 1))
    canvas.write(area.x, area.y, "─" * track, Pen("rule"))
    canvas.write(area.x, area.y, "━" * (knob + (chance > 0)), Pen(colour_of(action)))
    if is_live:
        canvas.write(area.x + knob, area.y, "●", KEY)
    pen = CHOSEN if is_live else STRONG if chance else MUTED
    canvas.write(area.x + track + 1, area.y, share(chance).rjust(4), pen)
    for cell in range(track):
        stop = min(STOPS, key=lambda stop: abs(stop - cell / (track - 1)))
        canvas.on_click(Region(area.x + cell, area.y, 1, 1), partial(slid, stop))
    canvas.on_click(area, partial(slid, None))


def _window(count: int, most: int, cursor: int) -> range:
    """The indices of as many items as fit, with the cursor among them."""
    most = min(max(most, 1), count)
    first = min(max(cursor - most // 2, 0), count - most)
    return range(first, first + most)


def _more(row: int, shown: range, count: int) -> str:
    if row == shown.start > 0:
        return "↑"
    return "↓" if row + 1 == shown.stop < count else " "
