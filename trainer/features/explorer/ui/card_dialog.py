"""Picking the turn or the river, with the seat that each card helps."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Region
from textual.widgets import Static

from solver.game.betting import State
from solver.holdem.cards import CARDS, RANKS, SUITS, streets_left
from trainer.features.explorer.next_cards import NextCards
from trainer.records import wording
from trainer.records.wording import SEAT_LABELS
from trainer.ui.dialogs.dialog import Dialog
from trainer.ui.widgets.bars import KeyBar, TitleBar
from trainer.ui.widgets.canvas import MUTED, PLAIN, STRONG, Canvas, Pen, Picture
from trainer.ui.widgets.cards import suit_symbol

_SEAT_COLOURS = ("secondary", "primary")
_WIDEST_CELL = 8

_LEGEND = "Under each card is what it adds to OOP's share of the pot, in points, over both ranges."


class Choice(NamedTuple):
    cards: NextCards
    picked: str


class CardPicker(Picture[Choice]):
    """A row for each suit. A card's figure is what it adds to OOP's share of the pot, in points."""

    def __init__(self, pick: Callable[[str], object]) -> None:
        super().__init__()
        self._pick = pick

    def draw(self, canvas: Canvas, choice: Choice) -> None:
        cards, width = choice.cards, min(canvas.width // len(RANKS), _WIDEST_CELL)
        left, pitch = (canvas.width - width * len(RANKS) + 1) // 2, 2 + (canvas.height >= 15)
        for card in CARDS:
            x, y = left + width * RANKS.index(card[0]), pitch * SUITS.index(card[1])
            area = Region(x, y, width - 1, 2)
            self._paint_card(canvas, area, card, choice)
            canvas.on_click(area, partial(self._pick, card))
        for seat, label in enumerate(SEAT_LABELS if cards.shares else ()):
            y, sign = pitch * len(SUITS) + 3 - pitch + seat, "+−"[seat]
            x = canvas.write(left, y, f" {sign} ", Pen("ink", _SEAT_COLOURS[seat], True))
            best = " ".join(card[0] + suit_symbol(card[1]) for card in cards.best_for(seat))
            canvas.spans(x + 1, y, [(f"helps {label:<5}", STRONG), (best or "no card", PLAIN)])

    def _paint_card(self, canvas: Canvas, area: Region, card: str, choice: Choice) -> None:
        cards, is_picked = choice.cards, card == choice.picked
        name, figure, pen = card[0] + suit_symbol(card[1]), "", MUTED
        if card in cards.live:
            seat, shift = cards.helped_by(card), cards.shift(card)
            pen = Pen(on="panel") if seat is None else Pen("ink", _SEAT_COLOURS[seat])
            figure = "" if shift is None else f"{round(100 * shift):+}".replace("+0", "0")
        elif not is_picked:
            name = "·"
        top = Pen("background", "foreground", bold=True) if is_picked else pen._replace(bold=True)
        canvas.write(area.x, area.y, f"{'▶' * is_picked}{name}".center(area.width), top)
        canvas.write(area.x, area.y + 1, figure.replace("-", "−").center(area.width), pen)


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
        rank, suit = RANKS.index(self._picked[0]) + across, SUITS.index(self._picked[1]) + down
        self._pick(RANKS[rank % len(RANKS)] + SUITS[suit % len(SUITS)])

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
