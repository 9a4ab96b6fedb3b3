"""A table of up to nine seats, with the player at the bottom."""

from __future__ import annotations

from collections.abc import Sequence

from textual.geometry import Region

from solver.preflop.game import BIG_BLIND
from solver.preflop.nodes import Node
from solver.words import trimmed
from trainer.decks.preflop import PreflopDeck, bb
from trainer.features.preflop.telling import steps_to
from trainer.ui.widgets.canvas import FELT_FAINT, GOLD, Canvas, Pen
from trainer.ui.widgets.cards import SUITED, SUITED_MEDIUM, SUITED_MINI, draw_suited, row_width

_SEAT_WIDTH = 14
_WIDEST, _TALLEST = 104, 22
# Where the other seats go, clockwise from the player: shares of the way across and down.
_LEFT, _RIGHT = [(0, 0.68), (0, 0.3)], [(1, 0.3), (1, 0.68)]
_PLACES: dict[int, Sequence[tuple[float, float]]] = {
    1: [(0.5, 0)],
    2: [(0.15, 0), (0.85, 0)],
    3: [(0, 0.5), (0.5, 0), (1, 0.5)],
    4: [(0, 0.5), (0.28, 0), (0.72, 0), (1, 0.5)],
    5: [(0, 0.68), (0.1, 0), (0.5, 0), (0.9, 0), (1, 0.68)],
    6: [*_LEFT, (0.32, 0), (0.68, 0), *_RIGHT],
    7: [*_LEFT, (0.22, 0), (0.5, 0), (0.78, 0), *_RIGHT],
    8: [*_LEFT, (0.11, 0), (0.37, 0), (0.63, 0), (0.89, 0), *_RIGHT],
}


def paint_table(
    canvas: Canvas, room: Region, deck: PreflopDeck, node: Node, cards: Sequence[str]
) -> None:
    width, height = min(room.width - 2, _WIDEST), min(room.height, _TALLEST)
    area = Region(
        room.x + (room.width - width) // 2, room.y + (room.height - height) // 2, width, height
    )
    _paint_oval(canvas, area.shrink((1, 5, 1, 5)))
    seats, middle = len(deck.game.stacks), area.x + width // 2
    for step, (across, down) in enumerate(_PLACES[seats - 1], 1):
        x, y = area.x + round(across * (width - _SEAT_WIDTH)), area.y + round(down * (height - 2))
        _paint_seat(canvas, x, y, node, (node.seat + step) % seats)
    _paint_seat(canvas, middle - _SEAT_WIDTH // 2, area.bottom - 2, node, node.seat)
    size = next((s for s in (SUITED, SUITED_MEDIUM) if height >= s.height + 7), SUITED_MINI)
    top = area.bottom - 2 - size.height
    draw_suited(canvas, middle - row_width(2, size) // 2, top, cards, size)
    y = (area.y + 2 + top - bool(deck.game.payouts)) // 2
    dead = bb(sum(node.table.dead) / BIG_BLIND)
    antes = f", with BB's ante of {dead}" if deck.game.big_blind_ante else f", with {dead} of antes"
    pot = ("Pot ", FELT_FAINT), (bb(node.pot), GOLD), (antes * any(node.table.dead), FELT_FAINT)
    canvas.centre(middle, y, *pot)
    if deck.game.payouts:
        prizes = f"Prizes {deck.prizes}"
        fits = len(prizes) <= width - 2 * _SEAT_WIDTH - 2
        brief = f"{len(deck.game.payouts)} places are paid"
        canvas.centre(middle, y + 1, (prizes if fits else brief, FELT_FAINT))


def _paint_oval(canvas: Canvas, area: Region) -> None:
    for down, y in enumerate(area.line_range):
        from_edge = min(down, area.height - 1 - down)
        inset = (7, 3, 1, 0)[min(from_edge, 3)]
        row = Region(area.x + inset, y, area.width - 2 * inset, 1)
        canvas.fill(row, "felt-shade")
        if from_edge:
            canvas.fill(row.shrink((0, 3, 0, 3)), "felt")


def _paint_seat(canvas: Canvas, x: int, y: int, node: Node, seat: int) -> None:
    """Paint a seat's position and starting stack, over what it has done."""
    game, is_player = node.game, seat == node.seat
    actions = [after.line[-1] for before, after in steps_to(node) if before.seat == seat]
    bet = trimmed(node.table.wagered[seat] / BIG_BLIND, 2)
    ground, ink = "track", "foreground"
    if seat not in node.in_hand:
        status, ground, ink = "folded", "panel", "muted"
    elif is_player:
        status, ground, ink = "you" if bet == "0" else f"you, {bet} in", "primary", "ink"
    elif actions or not node.behind(seat):
        did = f"{actions[-1].kind}s" if node.behind(seat) else "all-in"
        status, ground, ink = f"{did} {bet}", "aggressive", "ink"
    else:
        status = "to act" if bet == "0" else f"posts {bet}"
    canvas.fill(Region(x, y, _SEAT_WIDTH, 2), ground)
    stack, is_in = f"{trimmed(game.stacks[seat], 1)}bb", seat in node.in_hand
    canvas.write(x + 1, y, game.positions[seat], Pen(ink, bold=is_in))
    canvas.write(x + _SEAT_WIDTH - 1 - len(stack), y, stack, Pen(ink, bold=is_in))
    canvas.centre(x + _SEAT_WIDTH // 2, y + 1, (status, Pen(ink)))
