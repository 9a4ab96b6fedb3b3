"""Both ranges, on the whole screen."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from solver.holdem.cards import Board
from trainer.ui.dialogs.dialog import Dialog
from trainer.ui.widgets.bars import KeyBar, TitleBar
from trainer.ui.widgets.range_grids import NamedRange, RangeGrids


class RangesDialog(Dialog[None]):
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
