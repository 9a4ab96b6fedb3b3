"""Playing cards, with ranks drawn in half-cell pixels."""

from __future__ import annotations

import os
from collections.abc import Sequence

from textual.geometry import Region, Size

from solver.holdem.cards import FULL_BOARD, Board
from trainer.ui.widgets.canvas import FELT_FAINT, Canvas, Pen

LARGE, SMALL = Size(11, 9), Size(7, 5)
SUITED, SUITED_MEDIUM, SUITED_MINI = Size(7, 6), Size(5, 5), Size(4, 3)

_SUITS = {
    "s": ("♠", "card-ink"),
    "h": ("♥", "card-red"),
    "d": ("♦", "card-blue"),
    "c": ("♣", "card-green"),
}

_LARGE_RANKS = {
    "A": "..###.. .##.##. ##...## ##...## ####### ##...## ##...## ##...##",
    "K": "##...## ##..##. ##.##.. ####... ####... ##.##.. ##..##. ##...##",
    "Q": ".#####. ##...## ##...## ##...## ##...## ##.#.## ##..##. .###.##",
    "J": "...#### ....##. ....##. ....##. ....##. ##..##. ##..##. .####..",
    "T": "####### #.###.# ..###.. ..###.. ..###.. ..###.. ..###.. .#####.",
    "9": ".#####. ##...## ##...## ##...## .###### .....## ....##. .####..",
    "8": ".#####. ##...## ##...## .#####. ##...## ##...## ##...## .#####.",
    "7": "####### ##...## ....##. ...##.. ..##... ..##... ..##... ..##...",
    "6": "..####. .##.... ##..... ######. ##...## ##...## ##...## .#####.",
    "5": "####### ##..... ##..... ######. .....## .....## ##...## .#####.",
    "4": "...###. ..####. .##.##. ##..##. ####### ....##. ....##. ....##.",
    "3": ".#####. ##...## .....## ..####. .....## .....## ##...## .#####.",
    "2": ".#####. ##...## .....## ...###. .###... ##..... ##..... #######",
}
_SMALL_RANKS = {
    "A": ".###. #...# #...# ##### #...# #...#",
    "K": "#...# #..#. ###.. #..#. #...# #...#",
    "Q": ".###. #...# #...# #.#.# #..#. .##.#",
    "J": "..### ...#. ...#. ...#. #..#. .##..",
    "T": "##### ..#.. ..#.. ..#.. ..#.. ..#..",
    "9": ".###. #...# #...# .#### ....# .###.",
    "8": ".###. #...# .###. #...# #...# .###.",
    "7": "##### ....# ...#. ..#.. ..#.. ..#..",
    "6": ".###. #.... ####. #...# #...# .###.",
    "5": "##### #.... ####. ....# ....# ####.",
    "4": "#..#. #..#. #..#. ##### ...#. ...#.",
    "3": "####. ....# .###. ....# ....# ####.",
    "2": ".###. #...# ...#. ..#.. .#... #####",
}
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


def draw_card(canvas: Canvas, area: Region, rank: str | None, ink: str = "card-ink") -> None:
    """Draw a toy card in an area of size LARGE or SMALL. With no rank, draw its back."""
    canvas.slab(area, "card" if rank else "card-back")
    inner = area.shrink((1, 1, 1, 1))
    if rank is None:
        for y in inner.line_range:
            pattern = ("╱╲" if (y - inner.y) % 2 else "╲╱") * inner.width
            canvas.write(inner.x, y, pattern[: inner.width], Pen("card-pattern"))
        return
    pen, is_large = Pen(ink, bold=True), area.size == LARGE
    if is_large:
        canvas.write(inner.x, inner.y, rank, pen)
        canvas.write(inner.right - len(rank), inner.bottom - 1, rank, pen)
    if rank not in _LARGE_RANKS:
        canvas.centre(area.x + area.width // 2, area.y + area.height // 2, (rank, pen))
        return
    pixels = (_LARGE_RANKS if is_large else _SMALL_RANKS)[rank].split()
    if is_large:
        blank = "." * len(pixels[0])
        pixels = [blank, *pixels, blank]
    for row, (upper, lower) in enumerate(zip(pixels[::2], pixels[1::2], strict=True)):
        text = "".join(_HALVES[top + bottom] for top, bottom in zip(upper, lower, strict=True))
        canvas.write(inner.x + is_large, inner.y + is_large + row, text, Pen(ink))


def row_width(cards: int, size: Size) -> int:
    return cards * (size.width + 1) - 1


def suit_symbol(suit: str) -> str:
    # The player can ask for letters, because some fonts draw the suits too wide.
    return suit if os.environ.get("AKQ_SUITS", "").lower() == "letters" else _SUITS[suit][0]


def draw_board(canvas: Canvas, x: int, y: int, board: Board, size: Size) -> None:
    """Draw the board, with an outline for each card to come, so that dealt cards never move."""
    draw_suited(canvas, x, y, board, size)
    inner = size.width - 2
    rows = [f"╭{'─' * inner}╮", *[f"│{' ' * inner}│"] * (size.height - 2), f"╰{'─' * inner}╯"]
    for index in range(len(board), FULL_BOARD):
        for down, text in enumerate(rows):
            canvas.write(x + index * (size.width + 1), y + down, text, FELT_FAINT)


def draw_suited(canvas: Canvas, x: int, y: int, cards: Sequence[str | None], size: Size) -> None:
    """A row of hold'em cards, of one of the SUITED sizes. None draws a back."""
    for index, card in enumerate(cards):
        area = Region(x + index * (size.width + 1), y, *size)
        if card is None:
            draw_card(canvas, area, None)
            continue
        symbol, ink = suit_symbol(card[1]), _SUITS[card[1]][1]
        if size == SUITED:
            draw_card(canvas, area, card[0], ink)
            canvas.write(area.x + 2, area.bottom - 2, f"{card[0]} {symbol}", Pen(ink, bold=True))
        elif size == SUITED_MEDIUM:
            canvas.slab(area, "card", bevel=0)
            for step, text in enumerate((card[0], symbol, card[0]), 1):
                canvas.write(area.x + step, area.y + step, text, Pen(ink, bold=True))
        else:
            canvas.slab(area, "card", bevel=0)
            canvas.write(area.x + 1, area.y + 1, card[0] + symbol, Pen(ink, bold=True))
