"""Asking for hand histories, and for other ranges."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import ClassVar
from urllib.parse import urlparse
from urllib.request import url2pathname

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.suggester import SuggestFromList
from textual.widgets import Input, Static

from solver.errors import InputError
from solver.holdem.card_text import read_board
from solver.holdem.ranges import read_range, without
from trainer.decks.preflop_ranges import PreflopRanges
from trainer.features.hands.files import Text, pasted, texts_in
from trainer.features.hands.gradings import OWN_RANGE
from trainer.features.hands.spots import Assumptions
from trainer.ui.dialogs.dialog import Dialog
from trainer.ui.range_grids import NamedRange, RangeGrids
from trainer.ui.widgets.bars import KeyBar, TitleBar

_CANCEL = Binding("escape", "close", "cancel", key_display="esc")
_HOW_TO_ADD = (
    "Type or drop the path of a hand-history file, folder or zip, or paste the hands themselves. "
    "It reads PokerStars, GGPoker, Winamax, 888, WPN (ACR), Ignition, PokerNow and Open Hand "
    "History. Opponents' names are not saved."
)
_HOW_TO_CHANGE = (
    "Type a range's name (→ completes it), or paste a range such as 22+, ATs+, KQo:0.5."
)


def texts_of(given: str) -> Iterable[Text]:
    """Take pasted hands, or a path, which the terminal may have quoted or escaped."""
    if re.search(r"[\r\n]", given := given.strip()):
        return [pasted(given)]
    if not given:
        raise InputError("give a path, or paste some hands")
    bare = given.strip("\"'")
    if bare.startswith("file://"):
        bare = url2pathname(urlparse(bare).path)
    for written in (given, bare, re.sub(r"\\(.)", r"\1", bare)):
        with suppress(OSError, RuntimeError):
            if (path := Path(written).expanduser()).exists():
                return texts_in([path])
    return texts_in([Path(bare)])


class _PathInput(Input):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "submit", "read")]

    def on_paste(self, event: events.Paste) -> None:
        if re.search(r"[\r\n]", event.text.strip()):
            event.prevent_default()
            event.stop()
            self.post_message(self.Submitted(self, event.text))


class AddDialog(Dialog[Iterable[Text]]):
    DEFAULT_CSS = """
    #adding {
        width: 72;
        max-width: 100%;
        height: auto;
        border: round $primary;
        background: $background;
        Static { margin: 0 1; }
        Input { margin: 1 1 0 1; padding: 0 1; background: $panel; }
        #message { min-height: 1; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [_CANCEL]

    def compose(self) -> ComposeResult:
        with Vertical(id="adding") as box:
            box.border_title = "Add hands"
            yield Static(_HOW_TO_ADD)
            yield _PathInput(placeholder="~/Downloads/hands.zip", compact=True)
            yield Static(id="message")
            yield KeyBar()

    def on_input_submitted(self, submitted: Input.Submitted) -> None:
        try:
            self.action_close(texts_of(submitted.value))
        except InputError as error:
            self.query_one("#message", Static).update(Content.styled(str(error), "bold $error"))


class _RangeInput(Input):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "app.focus_next", "other range"),
        Binding("enter", "submit", "grade with these"),
    ]

    def on_paste(self, event: events.Paste) -> None:
        event.text = " ".join(event.text.split())  # Input keeps only the first line.


class RangesForm(Dialog[Assumptions]):
    DEFAULT_CSS = """
    RangesForm {
        background: $background;
        align: left top;
        Horizontal { height: 1; margin-right: 1; }
        .label { width: 10; padding-right: 1; text-align: right; color: $muted; }
        Input { width: 1fr; padding: 0 1; background: $panel; }
        Input:focus { background: $rule; }
        #message { height: 2; margin: 0 1; }
        RangeGrids { height: 1fr; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [_CANCEL]

    def __init__(self, spot: Assumptions, named: PreflopRanges) -> None:
        super().__init__()
        self._spot, self._named = spot, named
        self._grids, self._message = RangeGrids(), Static(id="message")
        self._grids.board = read_board(spot.played.board)[:3]
        self._seats = spot.played.seat, 1 - spot.played.seat
        names = SuggestFromList([each.name for each in named.all], case_sensitive=False)
        self._inputs = [
            _RangeInput(self._written(seat), compact=True, suggester=names) for seat in self._seats
        ]

    def compose(self) -> ComposeResult:
        yield TitleBar("Assumed ranges", "what each of you takes to the flop")
        for label, field in zip(("You", "Villain"), self._inputs, strict=True):
            yield Horizontal(Static(label, classes="label"), field)
        yield self._message
        yield self._grids
        yield KeyBar()

    def on_input_changed(self) -> None:
        if spot := self._read("$warning"):
            self._message.update(Content.styled(_HOW_TO_CHANGE, "$muted"))
            texts = (spot.played.ranges[seat] for seat in self._seats)
            weights = (without(read_range(text).weights, self._grids.board) for text in texts)
            self._grids.show([*map(NamedRange, ("You", "Villain"), weights)])

    def on_input_submitted(self) -> None:
        if spot := self._read("bold $error"):
            self.action_close(spot)

    def _written(self, seat: int) -> str:
        if self._spot.lacks_ranges:
            return ""
        name = self._spot.range_names[seat]
        return self._spot.played.ranges[seat] if name == OWN_RANGE else name

    def _read(self, style: str) -> Assumptions | None:
        mine, theirs = (field.value for field in self._inputs)
        try:
            return self._spot.with_ranges(mine, theirs, self._named)
        except InputError as error:
            cause = str(error)
            self._message.update(Content.styled(cause[0].upper() + cause[1:], style))
            return None
