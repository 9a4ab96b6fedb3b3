"""A strategy on the 13×13 grid, with the line above it and the verdict below."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region, Size

from solver.game.payoffs import Floats
from solver.preflop.game import CLASSES
from trainer.features.preflop.records import Move, PreflopVerdict
from trainer.features.preflop.spot import Spot
from trainer.records.wording import share
from trainer.ui.lone_view import wrap
from trainer.ui.widgets.canvas import FELT_TEXT, MUTED, PLAIN, STRONG, Canvas, Pen
from trainer.ui.widgets.grid import SIDE, Cell, grid_size

_SIDE_WIDTH, _WIDEST = 24, 118
_MARKS = {"call": "=", "raise": "+"}
_ALL_IN_MARK = "*"


class Layout(NamedTuple):
    grid: Region
    side: Region
    panel: Region  # under both


def lay_out(canvas: Canvas, story: str, panel_rows: int) -> Layout:
    """Paint the story in as many rows as can be spared, and divide up the rest."""
    width = min(canvas.width - 2, _WIDEST)
    left, spare = (canvas.width - width) // 2, canvas.height - SIDE - panel_rows
    lines = wrap(story, width)
    if len(lines) > max(spare, 1):
        lines = lines[: max(spare, 1)]
        lines[-1] = f"{lines[-1].rpartition(' ')[0]}…"
    canvas.fill(Region(0, 0, canvas.width, len(lines)), "felt")
    for y, line in enumerate(lines):
        canvas.write(left, y, line, FELT_TEXT)
    spare -= len(lines)
    size = grid_size(Size(width - _SIDE_WIDTH - 2, SIDE + spare))
    spare -= size.height - SIDE
    grid = Region(left, len(lines) + (spare >= 2), *size)
    side = Region(grid.right + 2, grid.y, width - grid.width - 2, grid.height)
    top = grid.bottom + (spare >= 1)
    return Layout(grid, side, Region(left, top, width, max(canvas.height - top, 0)))


def colour_of(move: Move) -> str:
    if move.is_wager:
        return "aggressive" if move.all_in else "size-1"
    return "passive" if move.chips else "folding"


def mark_of(move: Move) -> str:
    """A character for the action, so that the grid can be read without colour."""
    return _ALL_IN_MARK if move.all_in else _MARKS.get(move.kind, "")


def cells_of(spot: Spot, chances: Floats) -> dict[str, Cell]:
    """A hand that only folds or checks is left plain, so that the edge of the range stands out."""
    cells = {}
    for name, mix, held in zip(CLASSES, chances.T.tolist(), spot.is_held, strict=True):
        parts = [(move, part) for move, part in zip(spot.moves, mix, strict=True) if part][::-1]
        if held:
            usual = max(parts, key=lambda each: each[1])[0]
            colours = [
                (colour_of(move), part) for move, part in parts if move.chips and part > 0.02
            ]
            cells[name] = Cell(colours, mark_of(usual))
    return cells


def paint_legend(canvas: Canvas, area: Region, y: int, spot: Spot, shares: Sequence[float]) -> int:
    for move, part in list(zip(spot.moves, shares, strict=True))[::-1]:
        ground = colour_of(move) if move.chips else "track"
        canvas.write(area.x, y, f" {mark_of(move):1} ", Pen("ink", ground))
        canvas.write(area.x + 4, y, f"{move.name.replace(' to', ''):<15}{share(part):>5}")
        y += 1
    return y


def paint_gains(
    canvas: Canvas, area: Region, y: int, verdict: PreflopVerdict, marks_choice: bool = True
) -> int:
    """Paint what each action gains with one hand. Returns the next free row."""
    heading = [f"{verdict.gain_heading}, bb"]
    if verdict.unit != "bb":
        heading = [verdict.gain_heading, "in prize money"]
    for line in heading:
        canvas.write(area.x, y, line, MUTED)
        y += 1
    for row, option in enumerate(verdict.options[::-1], y):
        is_chosen, is_best = marks_choice and option is verdict.chosen, verdict.is_best(option)
        pen, gain = STRONG if is_chosen or is_best else PLAIN, verdict.gain(option)
        if is_chosen:
            canvas.write(area.x, row, "▶".ljust(_SIDE_WIDTH), Pen(on="panel"))
        canvas.write(area.x + 1, row, "★" * is_best, Pen("primary"))
        canvas.write(area.x + 3, row, option.name.replace(" to", ""), pen)
        canvas.write(area.x + _SIDE_WIDTH - len(gain), row, gain, pen)
    return y + len(verdict.options)
