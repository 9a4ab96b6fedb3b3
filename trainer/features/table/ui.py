"""The end of a hand that is over before the flop is played."""

from __future__ import annotations

from typing import cast

from textual.content import Content
from textual.geometry import Region

from solver.holdem.cards import FULL_BOARD, cards_of
from trainer.decks.preflop import bb
from trainer.drill.exercise import Exercise
from trainer.features.table import telling
from trainer.features.table.hand import End, TableHand
from trainer.ui.lone_view import LoneView, wrap
from trainer.ui.widgets.canvas import FELT_BOLD, FELT_FAINT, GOLD, MUTED, STRONG, Canvas
from trainer.ui.widgets.cards import SUITED_MEDIUM, draw_suited, row_width

_TEXT_ROWS, _TALLEST_FELT, _WIDEST_SEAT = 6, 20, 26
_CARD = SUITED_MEDIUM


class ResultView(LoneView[TableHand]):
    ENTER_ANSWERS = False

    def show_note(self, note: Content, exercise: Exercise) -> None:
        self.screen.set_focus(self)
        self.show(cast("TableHand", exercise))

    def draw(self, canvas: Canvas, hand: TableHand) -> None:
        felt = Region(0, 0, canvas.width, min(canvas.height - _TEXT_ROWS, _TALLEST_FELT))
        canvas.fill(felt, "felt")
        middle, top = canvas.width // 2, (felt.height - 2 * _CARD.height - 4) // 2
        if hand.end == End.ALL_IN:
            left = middle - row_width(FULL_BOARD, _CARD) // 2
            draw_suited(canvas, left, top, hand.cards.board, _CARD)
        news = f"Pot {bb(hand.node.pot)}" if hand.won is None else telling.result(hand.won)
        canvas.centre(middle, top + _CARD.height, (news, GOLD))
        _paint_hands(canvas, top + _CARD.height + 2, hand)
        story = ". ".join(hand.moves) + "."
        outcome = "Everyone else has folded." if hand.end == End.FOLD else hand.outcome
        texts = (story, MUTED), (outcome, STRONG)
        lines = [(line, pen) for text, pen in texts for line in wrap(text, canvas.width - 4)]
        for y, line in enumerate(lines, felt.bottom + (len(lines) < _TEXT_ROWS)):
            canvas.centre(middle, y, line)


def _paint_hands(canvas: Canvas, y: int, hand: TableHand) -> None:
    """Paint the cards of each seat that is still in, face down unless they were shown."""
    seats = hand.node.in_hand
    width = min(canvas.width // len(seats), _WIDEST_SEAT)
    for place, seat in enumerate(seats):
        x = (canvas.width + width * (2 * place + 1 - len(seats))) // 2
        held, position = hand.cards.hands[seat], hand.node.game.positions[seat]
        is_shown = seat == hand.seat or position in hand.shown
        cards = cards_of(held) if is_shown else (None, None)
        draw_suited(canvas, x - row_width(2, _CARD) // 2, y, cards, _CARD)
        name = f"You, {position}" if seat == hand.seat else position
        canvas.centre(x, y + _CARD.height, (name, FELT_BOLD))
        if hand.end == End.ALL_IN:
            made = telling.made(held, hand.cards.board)
            canvas.centre(x, y + _CARD.height + 1, (made, FELT_FAINT))
