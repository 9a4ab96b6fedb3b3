"""Picking the turn or the river, with the seat that each card helps."""

from __future__ import annotations

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from solver.game.betting import State
from solver.holdem.cards import streets_left
from trainer.features.explorer.next_cards import NextCards
from trainer.features.explorer.ui.card_picker import CardPicker, Choice, card_beside
from trainer.records import wording
from trainer.ui.dialogs.dialog import Dialog
from trainer.ui.widgets.bars import KeyBar, TitleBar

_LEGEND = "Under each card is what it adds to OOP's share of the pot, in points, over both ranges."


class NextCardDialog(Dialog[str]):
    DEFAULT_CSS = """
    NextCardDialog {
        background: $background;
        Static { height: 3; padding: 0 1; }
        #heading { height: 4; padding: 1 1 0 1; }
        CardPicker { height: 1fr; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "move(1, 0)", "pick", key_display="↑↓←→"),
        Binding("left", "move(-1, 0)"),
        Binding("up", "move(0, -1)"),
        Binding("down", "move(0, 1)"),
        Binding("enter", "deal", "deal it"),
        Binding("escape,q,backspace", "close", "back"),
    ]

    def __init__(self, due: State, cards: NextCards, picked: str = "") -> None:
        super().__init__()
        self._due, self._cards, self._picked = due, cards, picked or cards.live[0]
        self._picker, self._about = CardPicker(self._clicked), Static()

    def compose(self) -> ComposeResult:
        due = self._due
        yield TitleBar(f"Pick the {streets_left(due.board)[1]}", f"on {' '.join(due.board)}")
        where = wording.situation(due.key).capitalize()
        pot = f"{where}: the pot is {wording.chips(due.pot, due.rules)}."
        yield Static(Content.assemble((pot, "bold"), (f"\n{_LEGEND}", "$muted")), id="heading")
        yield self._picker
        yield self._about
        yield KeyBar()

    def on_mount(self) -> None:
        self._pick(self._picked)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "deal" or self._picked in self._cards.live

    def action_move(self, across: int, down: int) -> None:
        self._pick(card_beside(self._picked, across, down))

    def action_deal(self) -> None:
        self.action_close(self._picked)

    def _clicked(self, card: str) -> None:
        if card == self._picked and card in self._cards.live:
            self.action_deal()
        else:
            self._pick(card)

    def _pick(self, card: str) -> None:
        self._picked = card
        self._picker.show(Choice(self._cards, card))
        self._about.update(Content.assemble((f"{card} ", "bold"), self._cards.about(card)))
        self.refresh_bindings()
