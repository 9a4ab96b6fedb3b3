"""The table: both seats, the pot and the action so far, for a toy game or hold'em."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass

from textual.geometry import Region, Size

from solver.game.betting import State
from solver.game.game import Game
from solver.game.toy_deal import dealt
from solver.holdem.cards import cards_of
from solver.holdem.hand_names import describe
from solver.words import whole_number
from trainer.records import wording
from trainer.records.answer import HandRecord
from trainer.ui.table.line import line_rows
from trainer.ui.widgets.canvas import (
    FELT_BOLD,
    FELT_FAINT,
    FELT_TEXT,
    GOLD,
    Canvas,
    Pen,
    Picture,
    Span,
    width_of,
)
from trainer.ui.widgets.cards import (
    LARGE,
    SMALL,
    SUITED,
    SUITED_MEDIUM,
    SUITED_MINI,
    draw_board,
    draw_card,
    draw_suited,
    row_width,
)

LEAST_HEIGHT, LOW_HEIGHT, FULL_HEIGHT = 6, 12, 15
_WIDTH_FOR_LARGE_HANDS = 104  # Any narrower, and large hole cards would line up with the board.


@dataclass(frozen=True)
class Scene:
    game: Game
    state: State
    seat: int  # the player's
    hand: str
    ending: HandRecord | None = None  # given only once the hand is over
    seat_names: tuple[str, ...] = wording.SEAT_LABELS  # empty until they have been explained

    def shown_hand(self, seat: int) -> str | None:
        if seat == self.seat:
            return self.hand
        return self.ending.villain_hand if self.ending else None


class Felt(Picture[Scene]):
    CHANGES_LITTLE = True

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        is_table = canvas.height >= LOW_HEIGHT
        if scene.game.deal.board:
            paint = _paint_holdem if is_table else _paint_holdem_compact
        else:
            paint = _paint_toy if is_table else _paint_toy_compact
        paint(canvas, scene)


def _paint_cloth(canvas: Canvas, margin: bool = True) -> int:
    """Paint the cloth of a table at least LOW_HEIGHT high. Return the first row to draw on."""
    whole = Region(0, 0, canvas.width, canvas.height)
    spare = canvas.height - (FULL_HEIGHT if canvas.height >= FULL_HEIGHT else LOW_HEIGHT)
    canvas.slab(whole.shrink((0, 1, 0, 1)), "felt-shade", bevel=2)
    inset = (1, 4 if margin else 1) if spare >= 2 else (0, 1)
    canvas.slab(whole.shrink(inset * 2), "felt", bevel=2)
    return 1 + spare // 2


def _paint_strip(canvas: Canvas) -> int:
    """Paint the cloth of a table under LOW_HEIGHT high."""
    whole = Region(0, 0, canvas.width, canvas.height)
    if canvas.height >= LEAST_HEIGHT + 2:
        canvas.slab(whole.shrink((0, 1, 0, 1)), "felt", bevel=2)
    else:
        canvas.fill(whole, "felt")
    return (canvas.height - LEAST_HEIGHT) // 2


def pot_spans(state: State) -> list[Span]:
    pot = wording.at_table(state.pot, state.rules)
    wager = wording.open_wager(state)
    return [("POT ", FELT_FAINT), (pot, GOLD), (wager and f" with {wager}", FELT_FAINT)]


def _pot_or_result(scene: Scene) -> list[Span]:
    ending, state = scene.ending, scene.state
    return [(ending.result(state.rules), FELT_BOLD)] if ending else pot_spans(state)


def _chips(scene: Scene, amount: float) -> str:
    return wording.at_table(amount, scene.state.rules)


def _stack(scene: Scene, seat: int) -> list[Span]:
    return [("stack ", FELT_FAINT), (_chips(scene, scene.state.behind(seat)), FELT_TEXT)]


def _paint_bets(canvas: Canvas, scene: Scene, y: int, reach: int) -> None:
    """Paint each seat's chips on this street, `reach` cells either side of the middle."""
    state, middle = scene.state, canvas.width // 2
    for seat in (scene.seat, 1 - scene.seat):
        if (amount := state.spent[seat] - state.spent_before_street) > 0:
            spans = [("● ", Pen("gold")), (_chips(scene, amount), FELT_BOLD)]
            x = middle - reach if seat == scene.seat else middle + reach - width_of(spans)
            canvas.spans(x, y, spans)


def _paint_outcome(canvas: Canvas, scene: Scene, y: int) -> None:
    rules = scene.state.rules
    if scene.ending:
        canvas.centre(canvas.width // 2, y, (scene.ending.result(rules), FELT_BOLD))
    elif rules.streets > 1 and not scene.state.board:
        street = f"street {scene.state.street + 1} of {rules.streets}"
        canvas.centre(canvas.width // 2, y, (street, FELT_FAINT))


def paint_moves(
    canvas: Canvas, state: State, seat: int, y: int, width: int, most_rows: int = 1
) -> None:
    """Paint the action so far, with its last row at `y`."""
    rows = line_rows(state, seat, width, most_rows)
    for row, spans in enumerate(rows, y + 1 - len(rows)):
        canvas.centre(canvas.width // 2, row, *spans)


def _paint_toy(canvas: Canvas, scene: Scene) -> None:
    middle, top = canvas.width // 2, _paint_cloth(canvas)
    spare, offset = canvas.height - FULL_HEIGHT, min(canvas.width * 11 // 40, 30)
    card = LARGE if spare >= 0 else SMALL
    foot, pot_row = top + card.height, top + card.height // 3
    for seat, centre in ((scene.seat, middle - offset), (1 - scene.seat, middle + offset)):
        draw_card(canvas, Region(centre - card.width // 2, top + 1, *card), scene.shown_hand(seat))
        name = _toy_name(scene, seat)
        rows = _range(scene, seat, min(2 * offset, middle - offset) * 2 - 4, 2)
        if len(rows) == 1:
            rows.insert(0, _stack(scene, seat))
        else:
            name += [(" · ", FELT_FAINT), *_stack(scene, seat)]
        for y, spans in zip((top, foot + 1, foot + 2), (name, *rows), strict=True):
            canvas.centre(centre, y, *spans)
    wager = wording.open_wager(scene.state)
    canvas.centre(middle, pot_row, (f"POT with {wager}" if wager else "POT", FELT_FAINT))
    canvas.centre(middle, pot_row + 1, (_chips(scene, scene.state.pot), GOLD))
    _paint_bets(canvas, scene, top + card.height * 2 // 3, offset - card.width // 2 - 2)
    _paint_outcome(canvas, scene, foot - 1)
    paint_moves(canvas, scene.state, scene.seat, foot + 3 + (spare >= 4), canvas.width - 10)


def _paint_toy_compact(canvas: Canvas, scene: Scene) -> None:
    middle, top, inner = canvas.width // 2, _paint_strip(canvas), 12
    room = middle - inner - SMALL.width - 4
    for seat in (scene.seat, 1 - scene.seat):
        is_left = seat == scene.seat
        x = middle - inner - SMALL.width if is_left else middle + inner
        draw_card(canvas, Region(x, top, *SMALL), scene.shown_hand(seat))
        rows = [_toy_name(scene, seat), _stack(scene, seat), *_range(scene, seat, room, 3)]
        for row, spans in enumerate(rows, top + (len(rows) < 5)):
            canvas.spans(x - 2 - width_of(spans) if is_left else x + SMALL.width + 2, row, spans)
    canvas.centre(middle, top + 1, *pot_spans(scene.state))
    _paint_bets(canvas, scene, top + 2, inner - 1)
    _paint_outcome(canvas, scene, top + 3)
    paint_moves(canvas, scene.state, scene.seat, top + 5, canvas.width - 4)


def _toy_name(scene: Scene, seat: int) -> list[Span]:
    hand = scene.shown_hand(seat)
    shown = [(" · ", FELT_FAINT), (hand, GOLD)] if hand else []
    return [*_name(scene, seat, FELT_FAINT), *shown]


def _range(scene: Scene, seat: int, width: int, most_rows: int) -> list[list[Span]]:
    # A no-break space keeps each card on the same row as its share.
    words = [f"{name}\xa0{share}".strip() for name, share in dealt(scene.game.deal[seat])]
    is_even = all(len(word) == 1 for word in words)
    text = (" " if is_even else ", ").join(words)
    if is_even and len(text) + len("range ") > width * most_rows:
        text = "".join(words)
    rows = textwrap.wrap(f"range {text}", max(width, 8), max_lines=most_rows, placeholder=" …")
    rows = [row.replace("\xa0", " ") for row in rows]
    first: list[Span] = [("range", FELT_FAINT), (rows[0].removeprefix("range"), FELT_TEXT)]
    return [first, *([(row, FELT_TEXT)] for row in rows[1:])]


def _paint_holdem(canvas: Canvas, scene: Scene) -> None:
    middle, top = canvas.width // 2, _paint_cloth(canvas, margin=canvas.width >= 100)
    offset, is_full = min(middle - 11, 38), canvas.height >= FULL_HEIGHT
    size = SUITED if is_full and canvas.width >= _WIDTH_FOR_LARGE_HANDS else SUITED_MEDIUM
    board = Region(middle - row_width(5, SUITED) // 2, top + 1, row_width(5, SUITED), SUITED.height)
    canvas.slab(board.grow((1, 1, 1, 1)), "felt-shade", bevel=0)
    draw_board(canvas, board.x, board.y, scene.state.board, SUITED)
    for seat, centre in ((scene.seat, middle - offset), (1 - scene.seat, middle + offset)):
        canvas.centre(centre, top, *_name(scene, seat))
        _paint_hand(canvas, scene, seat, centre - row_width(2, size) // 2, top + 1, size)
        first, room = top + 1 + size.height, min(offset - board.width // 2, middle - offset)
        name = _rows_of_name(scene, seat, 2 * room - 1, top + 8 + is_full - first)
        for y, words in enumerate(name, first):
            canvas.centre(centre, y, (words, GOLD))
        canvas.centre(centre, top + 8 + is_full, *_stack(scene, seat))
        if is_full and not scene.state.cards:
            held = whole_number(sum(holding.weight for holding in scene.game.deal[seat]))
            canvas.centre(centre, top + 10, (f"range: {held} hands", FELT_FAINT))
    if is_full:
        canvas.centre(middle, top + 8, *pot_spans(scene.state))
        _paint_bets(canvas, scene, top + 9, board.width // 2 - 1)
        _paint_outcome(canvas, scene, top + 10)
    else:  # The line of moves has the bets.
        canvas.centre(middle, top + 8, *_pot_or_result(scene))
    last_row = top + (12 if is_full else 9)
    paint_moves(canvas, scene.state, scene.seat, last_row, canvas.width - 10, 1 + is_full)


def _paint_holdem_compact(canvas: Canvas, scene: Scene) -> None:
    middle, top = canvas.width // 2, _paint_strip(canvas)
    area = Region(max(middle - 46, 3), top, 2 * min(46, middle - 3), 0)
    headline = _pot_or_result(scene)
    for seat, is_right in ((scene.seat, False), (1 - scene.seat, True)):
        edge = area.right if is_right else area.x
        who, stack = [*_name(scene, seat), (" · ", FELT_FAINT)], _stack(scene, seat)
        room = (area.width - width_of(headline)) // 2
        fitting = (each for each in (who + stack, who + stack[1:]) if width_of(each) < room)
        name = next(fitting, who[:-1])
        canvas.spans(edge - is_right * width_of(name), top, name)
        x = edge - is_right * row_width(2, SUITED_MINI)
        _paint_hand(canvas, scene, seat, x, top + 1, SUITED_MINI)
        is_alone = scene.shown_hand(1 - seat) is None
        words = _description(scene, seat, area.width if is_alone else area.width // 2 - 1)
        canvas.write(edge - is_right * len(words), top + 4, words, GOLD)
    board_width = row_width(5, SUITED_MINI)
    draw_board(canvas, middle - board_width // 2, top + 1, scene.state.board, SUITED_MINI)
    _paint_bets(canvas, scene, top + 2, area.width // 2 - row_width(2, SUITED_MINI) - 2)
    canvas.centre(middle, top, *headline)
    paint_moves(canvas, scene.state, scene.seat, top + 5, canvas.width - 4)


def _name(scene: Scene, seat: int, pen: Pen = FELT_TEXT) -> list[Span]:
    who = "You" if seat == scene.seat else "Villain"
    label = [(" · ", FELT_FAINT), (scene.seat_names[seat], pen)] if scene.seat_names else []
    return [(who, FELT_BOLD), *label]


def _description(scene: Scene, seat: int, width: int) -> str:
    """Describe a seat. The last parts matter least, and are dropped if they do not fit."""
    parts = _parts_of_name(scene, seat)
    while len(parts) > 1 and len(", ".join(parts)) > width:
        del parts[-1]
    return ", ".join(parts)


def _rows_of_name(scene: Scene, seat: int, width: int, most: int) -> list[str]:
    rows: list[str] = []
    for part in _parts_of_name(scene, seat):
        wrapped = textwrap.wrap(part, max(width, len("nut-flush blocker")))
        if rows and len(rows) + len(wrapped) > most:
            break
        rows += wrapped
    return rows


def _parts_of_name(scene: Scene, seat: int) -> list[str]:
    hand = scene.shown_hand(seat)
    return describe(hand, scene.state.board).split(", ") if hand else []


def _paint_hand(canvas: Canvas, scene: Scene, seat: int, x: int, y: int, size: Size) -> None:
    hand = scene.shown_hand(seat)
    draw_suited(canvas, x, y, cards_of(hand) if hand else (None, None), size)
