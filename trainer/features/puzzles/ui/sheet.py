"""Draws what a puzzle is reasoned from: the hand, the line, and both ranges by strength."""

from __future__ import annotations

import textwrap
from typing import NamedTuple

from msgspec.structs import replace
from textual.geometry import Region

from solver.game.betting import State
from solver.game.deal import Deal
from trainer.features.puzzles.records import Puzzle, RangeRow
from trainer.records import wording
from trainer.ui.table.felt import paint_moves, pot_spans
from trainer.ui.widgets.canvas import (
    FELT_BOLD,
    FELT_FAINT,
    FELT_TEXT,
    GOLD,
    KEY,
    MUTED,
    PLAIN,
    STRONG,
    Canvas,
    Pen,
    Picture,
    Span,
    width_of,
)
from trainer.ui.widgets.cards import SUITED_MINI, draw_suited, row_width

_FELT_ROWS, _WIDEST = 4, 110
_NAME_WIDTH, _SHARE_WIDTH = 29, 5
_COLUMNS = (("yours", "primary"), ("theirs", "secondary"), ("unblocked", "secondary"))


class Shown(NamedTuple):
    asked: Puzzle
    deal: Deal
    state: State
    news: str = ""  # the change in rating, once the puzzle is answered
    positions: tuple[str, ...] = ()


class Sheet(Picture[Shown]):
    def draw(self, canvas: Canvas, shown: Shown) -> None:
        width = min(canvas.width - 2, _WIDEST)
        last = textwrap.wrap(shown.news or shown.asked.outlook, width)
        spare = canvas.height - _FELT_ROWS - len(shown.asked.ranges) - 1 - max(len(last), 1)
        gap = int(spare >= 4)
        left, top = (canvas.width - width) // 2, gap * (spare - 4) // 2
        felt = Region(left - 1, top, width + 2, _FELT_ROWS + 2 * gap)
        if gap:
            canvas.slab(felt, "felt", bevel=2)
        else:
            canvas.fill(felt, "felt")
        _paint_hand(canvas, Region(left + gap, top + gap, width - 2 * gap, _FELT_ROWS), shown)
        first = felt.bottom + (spare >= 3)
        rows = min(len(shown.asked.ranges) + 1, canvas.height - first - len(last))
        _paint_ranges(canvas, Region(left, first, width, rows), shown.asked)
        for y, line in enumerate(last, min(first + rows + (spare >= 2), canvas.height - len(last))):
            canvas.centre(canvas.width // 2, y, (line, KEY if shown.news else MUTED))


def _paint_hand(canvas: Canvas, area: Region, shown: Shown) -> None:
    asked, deal, state, *_ = shown
    cards, y = deal.cards_of(asked.hand), area.y
    if deal.board:
        draw_suited(canvas, area.x, y, cards, SUITED_MINI)
        x = area.x + (area.width - row_width(len(deal.board), SUITED_MINI)) // 2 + 5
        draw_suited(canvas, x, y, deal.board, SUITED_MINI)
    else:
        canvas.slab(Region(area.x + 1, y, 5, 3), "card", bevel=0)
        canvas.write(area.x + 3, y + 1, asked.hand, Pen("card-ink", bold=True))
    x = area.x + row_width(2, SUITED_MINI) + 1 - 2 * (not deal.board)
    seat = (shown.positions or wording.SEAT_LABELS)[asked.seat]
    canvas.spans(x, y, [("You", FELT_BOLD), (" · ", FELT_FAINT), (seat, FELT_TEXT)])
    made = deal.describe(asked.hand) or f"the {wording.card_name(asked.hand)}"
    for line, words in enumerate(made.split(", ")[:2], y + 1):
        canvas.write(x, line, words, GOLD)
    stack = wording.at_table(state.behind(asked.seat), state.rules)
    corner: list[list[Span]] = [
        [(asked.title, FELT_BOLD)],
        pot_spans(state),
        [("stack ", FELT_FAINT), (stack, FELT_TEXT)],
    ]
    for row, spans in enumerate(corner, y):
        canvas.spans(area.right - width_of(spans), row, spans)
    paint_moves(canvas, state, asked.seat, y + 3, area.width)


def _paint_ranges(canvas: Canvas, area: Region, asked: Puzzle) -> None:
    rows = fitted([replace(row, name=asked.name_of(row)) for row in asked.ranges], area.height - 1)
    names = min(max(len(row.name) for row in rows) + 3, _NAME_WIDTH)
    names = max(names, len("Best first") + 2)
    width = (area.width - names) // len(_COLUMNS)
    top = max(getattr(row, column) for row in rows for column, _ in _COLUMNS) or 1
    given = "Given your cards" if asked.hand != asked.hand_class else "Given your card"
    canvas.write(area.x, area.y, "Best first", MUTED)
    for at, heading in enumerate(("Your range", "Villain's range", given)):
        indent = heading == given or width > len(heading) + 1  # Two must not run together.
        canvas.write(area.x + names + at * width + indent, area.y, heading, STRONG)
    for y, row in enumerate(rows, area.y + 1):
        if is_own := row.lead == 0 and row.name.startswith(asked.hand_class):
            canvas.write(area.x, y, "▶".ljust(area.width), Pen("primary", "panel"))
        canvas.write(area.x + 2, y, row.name[: names - 2], STRONG if is_own else PLAIN)
        for at, (column, colour) in enumerate(_COLUMNS):
            x, part = area.x + names + at * width, getattr(row, column)
            figure = wording.share(part) if part else "–"
            canvas.write(x + _SHARE_WIDTH - 1 - len(figure), y, figure, PLAIN if part else MUTED)
            canvas.bar(x + _SHARE_WIDTH, y, width - _SHARE_WIDTH - 1, part / top, colour)


def fitted(rows: list[RangeRow], most: int) -> list[RangeRow]:
    """Join the smallest neighbouring rows until they fit, but never across the player's hand."""
    runs = [[row] for row in rows]

    def size(at: int) -> float:
        return sum(each.yours + each.theirs for each in runs[at] + runs[at + 1])

    while len(runs) > most and (
        pairs := [
            at for at in range(len(runs) - 1) if runs[at][0].lead == runs[at + 1][0].lead != 0
        ]
    ):
        at = min(pairs, key=size)
        runs[at : at + 2] = [runs[at] + runs[at + 1]]
    return [_joined(run) for run in runs]


def _joined(run: list[RangeRow]) -> RangeRow:
    first, last = (each.name.partition(" (")[0] for each in (run[0], run[-1]))
    name = run[0].name if len(run) == 1 else f"{first}{', ' if len(run) == 2 else ' to '}{last}"
    if len(name) > _NAME_WIDTH - 3:
        name = f"{first} and {('lower', 'others')[run[0].lead < 0]}"
    yours, theirs, unblocked = (sum(getattr(each, key) for each in run) for key, _ in _COLUMNS)
    return RangeRow(name, run[0].lead, yours, theirs, unblocked)
