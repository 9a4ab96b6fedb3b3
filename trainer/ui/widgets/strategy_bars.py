"""The strategy at one node: its actions, a stacked bar a hand, and the hold'em grid."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from textual.geometry import Region

from solver.game.betting import Action, State
from solver.game.payoffs import Floats
from trainer.drills.explorer import Row
from trainer.records import wording
from trainer.ui.widgets.canvas import (
    CHOSEN,
    MUTED,
    PLAIN,
    STRONG,
    Canvas,
    Pen,
    Picture,
)
from trainer.ui.widgets.grid import Cell, draw_grid
from trainer.ui.widgets.theme import colour_of

_WIDTH_FOR_FREQUENCIES = 34


@dataclass(frozen=True)
class Strategy:
    state: State
    rows: Sequence[Row]
    row: int  # the one picked, as are the action and the cell
    action: int
    cell: str
    cells: Mapping[str, Floats]


def _mark(action: Action) -> str:
    return "▲" if action.is_wager else "×" if action.kind == "fold" else "="


class _OfStrategy(Picture[Strategy]):
    def __init__(self, pick: Callable[..., None]) -> None:
        """`pick` takes the `row`, `action` or `cell` that was clicked."""
        super().__init__()
        self._pick = pick


class ActionLegend(_OfStrategy):
    def draw(self, canvas: Canvas, shown: Strategy) -> None:
        labels = [wording.action_name(action) for action in shown.state.menu]
        first = 0
        while (
            first < shown.action
            and sum(len(a) + 4 for a in labels[first : shown.action + 1]) > canvas.width - 3
        ):
            first += 1
        x = canvas.write(0, 0, "‹" if first else "", MUTED)
        for at in range(first, len(labels)):
            if x + len(labels[at]) + 4 > canvas.width and at > shown.action:
                canvas.write(x, 0, "›", MUTED)
                break
            action, label = shown.state.menu[at], (f" {labels[at]} ", PLAIN)
            if at == shown.action:
                label = (f"[{labels[at]}]", CHOSEN)
            end = canvas.spans(x, 0, [(_mark(action), Pen("ink", colour_of(action))), label])
            canvas.on_click(Region(x, 0, end - x, 1), partial(self._pick, action=at))
            x = end + 1


class StrategyGrid(_OfStrategy):
    def draw(self, canvas: Canvas, shown: Strategy) -> None:
        menu, is_tall = shown.state.menu, canvas.height >= 26
        cells = {
            name: Cell(
                [*zip(map(colour_of, menu), chances.tolist(), strict=True)][::-1],
                menu[chances.argmax()].label.partition(".")[0]
                if is_tall
                else _mark(menu[chances.argmax()]),
            )
            for name, chances in shown.cells.items()
        }
        room = Region(0, 0, canvas.width, canvas.height)
        draw_grid(canvas, room, cells, shown.cell, lambda cell: self._pick(cell=cell))


class StrategyBars(_OfStrategy):
    def draw(self, canvas: Canvas, shown: Strategy) -> None:
        rows, pot = shown.rows, shown.state.rules.pot
        evs = [row.evs[shown.action] for row in rows]
        figures = ["–" if np.isnan(ev) else wording.ev(ev, pot) for ev in evs]
        width = max(5, *map(len, figures)) + 1
        chances = ["freq", *(wording.share(row.chances[shown.action]) for row in rows)]
        heading, *tails = (
            f"{chance:>5} " * (canvas.width >= _WIDTH_FOR_FREQUENCIES) + figure.rjust(width)
            for chance, figure in zip(chances, ["EV", *figures], strict=True)
        )
        left, right = max(len(row.name) for row in rows) + 2, canvas.width - len(heading)
        canvas.write(right, 0, heading, MUTED)
        room = canvas.height - 1
        pitch = 2 if room >= 2 * len(rows) else 1
        first = min(max(shown.row - room // 2, 0), max(len(rows) - room, 0))
        for at, row in enumerate(rows[first:], first):
            y, is_picked = 1 + pitch * (at - first), at == shown.row
            pen = STRONG if is_picked else MUTED if row.absence else PLAIN
            canvas.write(0, y, f"{'▶' if is_picked else ' '}{row.name}", pen)
            if left + len(row.absence) <= right and row.hand is not None:
                canvas.write(right, y, tails[at], pen)
            if row.absence:
                canvas.write(left, y, row.absence, MUTED)
            else:
                self._paint_bar(canvas, shown, at, Region(left, y, right - left, 1))
            canvas.on_click(Region(0, y, canvas.width, 1), partial(self._pick, row=at))

    def _paint_bar(self, canvas: Canvas, shown: Strategy, row: int, area: Region) -> None:
        chances = shown.rows[row].chances
        edges = np.round(np.cumsum([0, *chances]) * area.width).astype(int).tolist()
        for at, action in enumerate(shown.state.menu):
            if (width := edges[at + 1] - edges[at]) <= 0:
                continue
            name, chance = wording.action_name(action), wording.share(chances[at])
            labels = (f"{name}: {chance}", f"{action.label} {chance}", action.label, "")
            text, x = next(label for label in labels if len(label) < width), area.x + edges[at]
            canvas.write(x, area.y, f"▏{text}".ljust(width), Pen("ink", colour_of(action)))
            canvas.on_click(Region(x, area.y, width, 1), partial(self._pick, row=row, action=at))
