"""Part of a figure is another figure: -447 must never show as -44."""

import itertools
import re

import pytest
from textual.geometry import Region

from solver.holdem.cards import CELLS
from trainer.ui.range_grids import NamedRange, RangeGrids
from trainer.ui.widgets.canvas import Canvas
from trainer.ui.widgets.grid import Cell, draw_grid
from trainer.ui.widgets.theme import DARK, LIGHT

GAMES = {
    "toy": 'cards = "AKQJ"\n[oop]\nraises = [100]\n[ip]\nbets = [33.33, 123.45]',
    "river": 'board = "Kh7d3h9d4d"\n[oop]\nrange = "K9s,99"\n[ip]\nrange = "88,65s"\nbets = [75]',
}


def rows_of(canvas):
    return ["".join(character for character, _ in row) for row in canvas._cells]


@pytest.mark.parametrize("figure", ["-447", "1,234,567.89", "-0.25", "+12.5%", "<1%"])
def test_a_figure_shows_whole_or_not_at_all(figure):
    for x, covered in itertools.product(range(-14, 16), range(-1, 14)):
        canvas = Canvas(14, 1)
        canvas.write(x, 0, figure)
        canvas.write(covered, 0, "|")
        canvas.hide_cut_figures()
        is_whole = 0 <= x <= 14 - len(figure) and not x <= covered < x + len(figure)
        assert re.sub("[ |…]", "", rows_of(canvas)[0]) == figure * is_whole


@pytest.mark.slow
@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
@pytest.mark.parametrize(("game", "pot"), [("toy", 447), ("river", 98765), ("toy", 98765)])
async def test_large_and_negative_figures_have_room(
    launch, deck_file, monkeypatch, game, pot, size
):
    hidden, hide = [], Canvas.hide_cut_figures
    monkeypatch.setattr(Canvas, "hide_cut_figures", lambda canvas: hidden.extend(hide(canvas)))
    path, seen = deck_file(f"pot = {pot}\nstack = {pot * 99}\n{GAMES[game]}"), ""
    async with launch(path, size=size, hands=3) as player:
        tour = ["a", "e", "down", "v", "escape", "space", "a", "space", "a", "escape", "escape"]
        for key in (*tour, "p", "down"):
            hidden.clear()
            await player.press(key)
            seen += player.sees
            assert not hidden, f"{hidden} after {key}\n{player.sees}"
            assert not re.search(r"\d[.,]?…", player.sees), player.sees
    assert re.search(r"\d,\d{3}", seen) and re.search(r"-\d", seen) and "Costliest habits" in seen


@pytest.mark.parametrize("width", [52, 65, 78, 91])
@pytest.mark.parametrize("height", [13, 26])
@pytest.mark.parametrize("note", ["", "²", "50%", "b150"])
def test_grid_labels_do_not_touch(width, height, note):
    canvas = Canvas(width, height)
    draw_grid(canvas, Region(0, 0, width, height), dict.fromkeys(CELLS, Cell(note=note)))
    cell = width // 13
    assert {gap for row in rows_of(canvas) for gap in row[cell - 1 :: cell]} == {" "}


@pytest.mark.parametrize("theme", [DARK, LIGHT], ids=lambda theme: theme.name)
def test_the_colours_of_the_actions_are_far_apart(theme):
    names = ["passive", "folding", *(f"size-{place}" for place in range(1, 6))]
    colours = {name: bytes.fromhex(theme.variables[name][1:]) for name in names}
    for first, second in itertools.combinations(names, 2):
        apart = sum(abs(a - b) for a, b in zip(colours[first], colours[second], strict=True))
        assert apart >= 100, (first, second)


def test_a_long_class_name_loses_whole_words():
    grids, canvas = RangeGrids(), Canvas(80, 18)
    grids.board = ("Kh", "7d", "3h")
    grids.draw(canvas, [NamedRange("OOP", {"QsQd": 1, "AsKs": 1})])
    assert "50% high pocket… " in "\n".join(rows_of(canvas))
