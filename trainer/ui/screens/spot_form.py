"""The form for a river of the player's own."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Input, Static

from solver.errors import InputError
from solver.holdem.card_text import read_board
from solver.holdem.cards import Board
from solver.holdem.ranges import read_range, without
from trainer.decks.spot import LABELS, Spot
from trainer.drills.context import Context
from trainer.ui.background import complain
from trainer.ui.destinations import Play, go
from trainer.ui.dialogs.waiting import wait_for
from trainer.ui.screens.base import TrainerScreen
from trainer.ui.widgets.bars import KeyBar, TitleBar
from trainer.ui.widgets.range_grids import NamedRange, RangeGrids

_ROWS = (
    ("board", "title"),
    ("oop.range",),
    ("ip.range",),
    ("pot", "stack"),
    ("oop.bets", "ip.bets", "raises"),
)
_START = {"pot": "100", "stack": "300", "oop.bets": "33, 75", "ip.bets": "50, 100", "raises": "100"}
_EXAMPLES = {
    "board": "Kh 7d 3h 9d 4d",
    "title": "optional",
    "oop.range": "paste a range, such as TT-77, KQs-K9s, KQo:0.5",
    "ip.range": "paste a range, such as JJ+, AQs+, [50]T8s[/50]",
    "pot": "100, 12.5bb or $27.50",
    "stack": "behind each seat",
    "oop.bets": "none",
    "ip.bets": "none",
    "raises": "none",
}


class Field(Input):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "app.focus_next", "next field"),
        Binding("enter", "submit", "solve and play"),
    ]

    def on_paste(self, event: events.Paste) -> None:
        # Input keeps only the first line of a paste, and ranges often come a hand a line.
        event.text = re.sub(r"\s*[\r\n]+\s*", " ", event.text).replace("\t", " ").strip()


class SpotForm(TrainerScreen):
    DEFAULT_CSS = """
    SpotForm {
        .fields { height: 1; margin-right: 1; }
        &.tall .fields { margin-top: 1; }
        .label { width: 12; padding-right: 1; text-align: right; color: $muted; }
        Field { width: 1fr; padding: 0 1; background: $panel; }
        Field:focus { background: $rule; }
        RangeGrids { height: 1fr; }
        &.tall RangeGrids { margin-top: 1; }
        #message { height: 2; margin: 0 1; }
    }
    """

    def __init__(self, context: Context, draft: dict[str, str]) -> None:
        """`draft` keeps what has been typed, for when the form is opened again."""
        super().__init__(context)
        self._draft, self._grids, self._message = draft, RangeGrids(), Static(id="message")

    def compose(self) -> ComposeResult:
        yield TitleBar("Your own spot", "a hold'em river")
        for row in _ROWS:
            with Horizontal(classes="fields"):
                for key in row:
                    yield Static(LABELS[key], classes="label")
                    value = self._draft.setdefault(key, _START.get(key, ""))
                    yield Field(value, _EXAMPLES.get(key, ""), name=key, compact=True)
        yield self._message
        yield self._grids
        yield KeyBar()

    def on_input_changed(self, changed: Input.Changed) -> None:
        assert changed.input.name is not None
        self._draft[changed.input.name] = changed.value
        board: Board = ()
        with suppress(InputError):
            board = read_board(self._draft["board"])
        ranges, warnings = [], []
        for seat in ("oop", "ip"):
            weights: dict[str, float] = {}
            try:
                if text := self._draft[f"{seat}.range"].strip():
                    parsed = read_range(text)
                    weights = without(parsed.weights, board)
                    warnings += [f"{seat.upper()} range: {each}" for each in parsed.warnings]
            except InputError as error:
                warnings.append(f"{seat.upper()} range: {error}")
            ranges.append(NamedRange(seat.upper(), weights))
        self._grids.board = board
        self._grids.show(ranges)
        self._message.update(Content.styled("; ".join(warnings), "$warning"))

    def on_input_submitted(self) -> None:
        if not self.is_active:
            return
        try:
            spot = Spot(self._draft)
        except InputError as error:
            label = LABELS.get(error.key, "Sizes")
            self._message.update(Content.styled(f"{label}: {error.cause}", "bold $error"))
            for field in self.query(Field):
                if field.name == error.key:
                    field.focus()
            return
        solve = partial(self.context.grader, spot.deck)
        wait_for(self, spot.deck.title, solve, lambda _: self._play(spot))

    def _play(self, spot: Spot) -> None:
        folder, deck = self.context.folders.decks, spot.deck
        try:
            deck = spot.save(folder)
            self.notify(f"Saved as {deck.name}", markup=False, timeout=2)
        except InputError as error:
            complain(self, error)
        go(self, Play(deck), leaves=True)
