"""The cards that may come next, to pick one from, each with the seat that it helps."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from textual.geometry import Region

from solver.holdem.cards import CARDS, RANKS, SUITS
from trainer.features.explorer.next_cards import NextCards
from trainer.records.wording import SEAT_LABELS
from trainer.ui.widgets.canvas import MUTED, PLAIN, STRONG, Canvas, Pen, Picture
from trainer.ui.widgets.cards import suit_symbol

_SEAT_COLOURS = ("secondary", "primary")
_WIDEST_CELL = 8


@dataclass(frozen=True)
class Choice:
    cards: NextCards
    picked: str


def card_beside(card: str, across: int, down: int) -> str:
    rank, suit = RANKS.index(card[0]) + across, SUITS.index(card[1]) + down
    return RANKS[rank % len(RANKS)] + SUITS[suit % len(SUITS)]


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
