"""The strategy at one node: a table of its actions, a stacked bar a hand, and the hold'em grid."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from textual.geometry import Region

from solver.game.betting import State
from solver.game.payoffs import Floats
from trainer.features.explorer.explorer import Row
from trainer.records import wording
from trainer.records.grades import NOISE
from trainer.ui.widgets.canvas import CHOSEN, MUTED, PLAIN, STRONG, Canvas, Pen, Picture
from trainer.ui.widgets.grid import Cell, draw_grid
from trainer.ui.widgets.theme import Swatch, swatches_of

_WIDTH_FOR_EVS = 34


@dataclass(frozen=True)
class Strategy:
    state: State
    rows: Sequence[Row]
    row: int  # This, `action` and `cell` are what the player has picked.
    action: int
    cell: str
    cells: Mapping[str, Floats]
    overall: Floats  # how often the whole range takes each action

    @property
    def swatches(self) -> list[Swatch]:
        return swatches_of(self.state.menu, (self.overall > 0).tolist())

    def ev_text(self, ev: float) -> str:
        return "–" if np.isnan(ev) else wording.ev(ev, self.state.rules.pot)


def _share(fraction: float) -> str:
    return "–" if np.isnan(fraction) else wording.share(fraction)


def _first_in_view(picked: int, count: int, room: int) -> int:
    return min(max(picked - room // 2, 0), max(count - room, 0))


def _paint_more(canvas: Canvas, first: int, count: int) -> None:
    """Show arrows in the heading if rows are scrolled out of view."""
    canvas.write(0, 0, "↑" * (first > 0) + "↓" * (count - first >= canvas.height), MUTED)


class _OfStrategy(Picture[Strategy]):
    def __init__(self, pick: Callable[..., None]) -> None:
        """`pick` takes the `row`, `action` or `cell` that was clicked."""
        super().__init__()
        self._pick = pick


class ActionTable(_OfStrategy):
    """Every action: how often the range and the picked hand take it, and its EV for that hand."""

    def draw(self, canvas: Canvas, shown: Strategy) -> None:
        menu, row = shown.state.menu, shown.rows[shown.row]
        best = row.evs.max() - NOISE * shown.state.rules.pot
        columns = [
            ["range", *map(_share, shown.overall)],
            ["hand", *("–" if row.absence else _share(chance) for chance in row.chances)],
            ["EV", *map(shown.ev_text, row.evs)],
        ]
        names, tails = self._fitted(shown, columns, canvas.width - 3)
        right = canvas.width - 1 - len(tails[0])
        canvas.write(right, 0, tails[0], MUTED)
        first = _first_in_view(shown.action, len(menu), canvas.height - 1)
        _paint_more(canvas, first, len(menu))
        for at, (mark, colour) in list(enumerate(shown.swatches))[first:]:
            y, is_picked = 1 + at - first, at == shown.action
            pen = STRONG if is_picked else PLAIN if shown.overall[at] else MUTED
            canvas.write(0, y, mark, Pen("ink", colour))
            canvas.write(right, y, tails[at + 1], pen)
            canvas.write(
                1, y, f"{'▶' if is_picked else ' '}{names[at]}", CHOSEN if is_picked else pen
            )
            if row.evs[at] >= best:
                canvas.write(canvas.width - 1, y, "★", Pen("primary"))
            canvas.on_click(Region(0, y, canvas.width, 1), partial(self._pick, action=at))

    @staticmethod
    def _fitted(
        shown: Strategy, columns: list[list[str]], room: int
    ) -> tuple[list[str], list[str]]:
        """Fit the table by shortening the names, and then by dropping the hand's column."""
        in_words = [wording.action_name(action) for action in shown.state.menu]
        short = [action.label for action in shown.state.menu]
        for names, kept in ((in_words, columns), (short, columns), (short, columns[::2])):
            padded = [[text.rjust(max(map(len, each))) for text in each] for each in kept]
            tails = [" ".join(texts) for texts in zip(*padded, strict=True)]
            if all(len(n) + len(t.lstrip()) < room for n, t in zip(names, tails[1:], strict=True)):
                break
        return names, tails


class StrategyGrid(_OfStrategy):
    def draw(self, canvas: Canvas, shown: Strategy) -> None:
        menu, is_tall = shown.state.menu, canvas.height >= 26
        marks, colours = zip(*shown.swatches, strict=True)
        notes = [action.label.partition(".")[0] for action in menu] if is_tall else marks
        cells = {
            name: Cell([*zip(colours, mix.tolist(), strict=True)][::-1], notes[mix.argmax()])
            for name, mix in shown.cells.items()
        }
        room = Region(0, 0, canvas.width, canvas.height)
        draw_grid(canvas, room, cells, shown.cell, lambda cell: self._pick(cell=cell))


class StrategyBars(_OfStrategy):
    """Every hand: its equity, its mix and, where there is room, the picked action's EV."""

    def draw(self, canvas: Canvas, shown: Strategy) -> None:
        rows, has_evs = shown.rows, canvas.width >= _WIDTH_FOR_EVS
        evs = ["EV", *(shown.ev_text(row.evs[shown.action]) for row in rows)]
        heading, *tails = (ev.rjust(max(map(len, evs)) + 1) * has_evs for ev in evs)
        names_end = max(4, *(len(row.name) + 1 for row in rows))
        left, right = names_end + 6, canvas.width - len(heading)
        canvas.write(left - 7, 0, "equity", MUTED)
        canvas.write(left + 1, 0, "strategy", MUTED)
        canvas.write(right, 0, heading, MUTED)
        room = canvas.height - 1
        pitch = 2 if room >= 2 * len(rows) else 1
        first = _first_in_view(shown.row, len(rows), room)
        _paint_more(canvas, first, len(rows))
        for at, row in enumerate(rows[first:], first):
            y, is_picked = 1 + pitch * (at - first), at == shown.row
            pen = STRONG if is_picked else MUTED if row.absence else PLAIN
            canvas.write(0, y, f"{'▶' if is_picked else ' '}{row.name}", pen)
            if row.hand is None or left + len(row.absence) > right:
                canvas.write(names_end + 1, y, row.absence, MUTED)
            else:
                canvas.write(names_end, y, f"{_share(row.equity):>5}", pen)
                canvas.write(right, y, tails[at], pen)
                if row.absence:
                    canvas.write(left, y, row.absence, MUTED)
                else:
                    self._paint_bar(canvas, shown, at, Region(left, y, right - left, 1))
            canvas.on_click(Region(0, y, canvas.width, 1), partial(self._pick, row=at))

    def _paint_bar(self, canvas: Canvas, shown: Strategy, row: int, area: Region) -> None:
        chances = shown.rows[row].chances
        edges = np.round(np.cumsum([0, *chances]) * area.width).astype(int).tolist()
        for at, (action, swatch) in enumerate(zip(shown.state.menu, shown.swatches, strict=True)):
            if (width := edges[at + 1] - edges[at]) <= 0:
                continue
            name, chance = wording.action_name(action), wording.share(chances[at])
            labels = (
                f"{name}: {chance}",
                f"{action.label} {chance}",
                action.label,
                swatch.mark,
                "",
            )
            text, x = next(label for label in labels if len(label) < width), area.x + edges[at]
            canvas.write(x, area.y, f"▏{text}".ljust(width), Pen("ink", swatch.colour))
            canvas.on_click(Region(x, area.y, width, 1), partial(self._pick, row=row, action=at))
