"""The table of a hold'em river: the board between the two hands."""

from __future__ import annotations

from textual.geometry import Region, Size

from solver.holdem.cards import cards_of
from solver.holdem.hand_names import describe
from solver.words import combos
from trainer.records import wording
from trainer.ui.table import scene as parts
from trainer.ui.table.scene import Scene
from trainer.ui.widgets.canvas import FELT_BOLD, FELT_FAINT, FELT_TEXT, GOLD, Canvas, Span, width_of
from trainer.ui.widgets.cards import SUITED, SUITED_MINI, draw_suited, row_width


def paint_full(canvas: Canvas, scene: Scene) -> None:
    middle, top = canvas.width // 2, parts.paint_cloth(canvas, margin=canvas.width >= 100)
    offset = min(middle - 11, 36)
    for seat, centre in ((scene.seat, middle - offset), (1 - scene.seat, middle + offset)):
        canvas.centre(centre, top, *_name(scene, seat))
        _paint_hand(canvas, scene, seat, centre - row_width(2, SUITED) // 2, top + 1, SUITED)
        for y, words in enumerate(_description(scene, seat).split(", "), top + 7):
            canvas.centre(centre, y, (words, GOLD))
        canvas.centre(centre, top + 9, *parts.stack(scene, seat))
        held = combos(holding.weight for holding in scene.game.deal[seat])
        canvas.centre(centre, top + 10, (held, FELT_FAINT))
    board = Region(middle - row_width(5, SUITED) // 2, top + 1, row_width(5, SUITED), SUITED.height)
    canvas.slab(board.grow((1, 1, 1, 1)), "felt-shade", bevel=0)
    draw_suited(canvas, board.x, board.y, scene.game.deal.board, SUITED)
    canvas.centre(middle, top + 8, *parts.pot(scene))
    parts.paint_bets(canvas, scene, top + 8, row_width(5, SUITED) // 2 - 1)
    parts.paint_outcome(canvas, scene, top + 10)
    parts.paint_moves(canvas, scene, top + 12, canvas.width - 10)


def paint_compact(canvas: Canvas, scene: Scene) -> None:
    middle, top = canvas.width // 2, parts.paint_strip(canvas)
    area = Region(max(middle - 46, 3), top, 2 * min(46, middle - 3), 0)
    for seat in (scene.seat, 1 - scene.seat):

        def x_for(width: int, is_left: bool = seat == scene.seat) -> int:
            return area.x if is_left else area.right - width

        name = [*_name(scene, seat), (" · ", FELT_FAINT), *parts.stack(scene, seat)]
        canvas.spans(x_for(width_of(name)), top, name)
        _paint_hand(canvas, scene, seat, x_for(row_width(2, SUITED_MINI)), top + 1, SUITED_MINI)
        words = _description(scene, seat)
        canvas.write(x_for(len(words)), top + 4, words, GOLD)
    board_width = row_width(5, SUITED_MINI)
    draw_suited(canvas, middle - board_width // 2, top + 1, scene.game.deal.board, SUITED_MINI)
    parts.paint_bets(canvas, scene, top + 2, area.width // 2 - row_width(2, SUITED_MINI) - 2)
    if scene.ending:
        parts.paint_outcome(canvas, scene, top)
    else:
        canvas.centre(middle, top, *parts.pot(scene))
    parts.paint_moves(canvas, scene, top + 5, canvas.width - 4)


def _name(scene: Scene, seat: int) -> list[Span]:
    who = "You" if seat == scene.seat else "Villain"
    return [(who, FELT_BOLD), (" · ", FELT_FAINT), (wording.SEAT_LABELS[seat], FELT_TEXT)]


def _description(scene: Scene, seat: int) -> str:
    hand = scene.shown_hand(seat)
    return describe(hand, scene.game.deal.board) if hand else ""


def _paint_hand(canvas: Canvas, scene: Scene, seat: int, x: int, y: int, size: Size) -> None:
    hand = scene.shown_hand(seat)
    draw_suited(canvas, x, y, cards_of(hand) if hand else (None, None), size)
