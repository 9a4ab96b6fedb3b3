"""Playing cards, with ranks drawn in half-cell pixels."""

from __future__ import annotations

from textual.geometry import Region, Size

from trainer.ui.canvas import Canvas, Pen

LARGE, SMALL = Size(11, 9), Size(7, 5)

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
    """`area` is of size LARGE or SMALL. No rank draws the back."""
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
