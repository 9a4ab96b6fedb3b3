"""Both hold'em ranges, side by side: on the grid, and by hand class."""

from __future__ import annotations

import textwrap
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Region
from textual.widgets import Static

from solver.game.deal import Deal
from solver.game.holdem_deal import river_range
from solver.holdem.cards import CELLS, Board, live_combos
from solver.holdem.hand_names import class_step
from solver.words import combos
from trainer.records import wording
from trainer.ui.dialogs.dialog import Dialog
from trainer.ui.widgets.bars import KeyBar, TitleBar
from trainer.ui.widgets.canvas import MUTED, STRONG, Canvas, Picture
from trainer.ui.widgets.grid import Cell, draw_grid, grid_size

_CLASS_WIDTH = 19
_ROWS_FOR_CLASSES = 4


class NamedRange(NamedTuple):
    name: str
    weights: Mapping[str, float]  # by combo, less any that the board blocks


class RangeGrids(Picture[Sequence[NamedRange]]):
    board: Board = ()

    def draw(self, canvas: Canvas, ranges: Sequence[NamedRange]) -> None:
        half = (canvas.width + 1) // 2
        room = Region(0, 1, half - 1, canvas.height - _ROWS_FOR_CLASSES)
        for side, (name, weights) in enumerate(ranges):
            x = side * half + (room.width - grid_size(room.size).width) // 2
            canvas.spans(x, 0, [(name, STRONG), (f"  {combos(weights.values())}", MUTED)])
            grid = draw_grid(canvas, room.translate((x, 0)), self._cells(weights))
            if weights and not any(weights.values()):
                canvas.write(x, grid.bottom, "The solution never takes this line.", MUTED)
            elif len(self.board) >= 3 and canvas.height - grid.bottom > 1:
                below = Region(x, grid.bottom, grid.width, canvas.height - grid.bottom)
                self._paint_classes(canvas, below, weights)

    def _cells(self, weights: Mapping[str, float]) -> dict[str, Cell]:
        cells = {}
        for name, held in CELLS.items():
            if weight := sum(weights.get(combo, 0) for combo in held):
                share = weight / len(live_combos(name, self.board))
                note = wording.share(share) if share < 0.995 else ""
                cells[name] = Cell([("secondary", share)], note)
        return cells

    def _paint_classes(self, canvas: Canvas, area: Region, weights: Mapping[str, float]) -> None:
        shares: defaultdict[str, float] = defaultdict(float)
        whole = sum(weights.values())
        for holding in river_range(self.board, weights):
            shares[holding.hand_class] += holding.weight / whole
        columns = max((area.width + 1) // (_CLASS_WIDTH + 1), 1)
        largest = sorted(shares, key=lambda name: -shares[name])[: max(area.height, 0) * columns]
        rows, width = -(-len(largest) // columns), (area.width + 1) // columns
        for at, name in enumerate(sorted((n for n in shares if n in largest), key=class_step)):
            words = textwrap.shorten(name, max(width - 5, 1), placeholder="…")
            spans = [(f"{wording.share(shares[name]):>4} ", MUTED), (words, STRONG)]
            canvas.spans(area.x + at // rows * width, area.y + at % rows, spans)


class RangesDialog(Dialog[None]):
    """Both ranges, on the whole screen."""

    DEFAULT_CSS = """
    RangesDialog {
        background: $background;
        RangeGrids { height: 1fr; }
        #caveat { padding: 0 1; color: $muted; }
        &.tall RangeGrids { margin-top: 1; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q,space", "close", "back")]

    def __init__(
        self, board: Board, ranges: Sequence[NamedRange], when: str, caveat: str = ""
    ) -> None:
        super().__init__()
        self._caveat = caveat
        self._detail, self._grids = f"{when}, on {' '.join(board)}", RangeGrids()
        self._grids.board = board
        self._grids.show(ranges)

    def compose(self) -> ComposeResult:
        yield TitleBar("Ranges", self._detail)
        yield self._grids
        if self._caveat:
            yield Static(Content(self._caveat), id="caveat")
        yield KeyBar()


def ranges_of(
    deal: Deal, shares: Sequence[Sequence[float]] = (), positions: Sequence[str] = ()
) -> list[NamedRange]:
    """Return both ranges. `shares` is how much of each hand is left: by default, all of it."""
    return [
        NamedRange(
            wording.seat_name(seat, positions),
            {h.name: h.weight * (shares[seat][at] if shares else 1) for at, h in enumerate(hands)},
        )
        for seat, hands in enumerate(deal)
    ]
