"""Colours, and the choice of light or dark. Widgets name these, and never a colour itself."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from textual.theme import Theme

from solver.errors import InputError
from solver.game.betting import Action
from trainer.records.grades import Grade
from trainer.ui.widgets.canvas import Pen, Span

GRADE_MARKS: dict[Grade, str] = {
    "correct": "✓",
    "inaccuracy": "?!",
    "mistake": "?",
    "blunder": "??",
    "depends": "~",
}

DARK = Theme(
    name="akq-dark",
    primary="#e9b949",
    secondary="#6cb6ff",
    accent="#e9b949",
    foreground="#e3e8ee",
    background="#0e1319",
    surface="#0e1319",
    panel="#1a222d",
    success="#4fd18b",
    warning="#f0d264",
    error="#ff6b6b",
    dark=True,
    variables={
        "muted": "#8d9aab",
        "rule": "#334052",
        "ink": "#10151c",
        "felt": "#12503c",
        "felt-shade": "#0c3a2c",
        "felt-text": "#f0f7f3",
        "felt-muted": "#9ccbb7",
        "gold": "#f5ce6b",
        "card": "#f7f3e8",
        "card-ink": "#1b2230",
        "card-red": "#c0303a",
        "card-blue": "#1c5fbf",
        "card-green": "#177340",
        "card-back": "#9c2f3c",
        "card-pattern": "#c9636c",
        "correct": "#4fd18b",
        "inaccuracy": "#f0d264",
        "mistake": "#ff9f52",
        "blunder": "#ff6b6b",
        "depends": "#b48cff",
        "correct-dim": "#2b8159",
        "inaccuracy-dim": "#93823f",
        "mistake-dim": "#9c6236",
        "blunder-dim": "#853d43",
        "track": "#232d3b",
        "passive": "#4fd18b",
        "aggressive": "#ff8f6b",
        "size-1": "#ffe97a",
        "size-2": "#ff9330",
        "size-3": "#f75f8a",
        "size-4": "#b48cff",
        "size-5": "#d5d9e0",
        "folding": "#6cb6ff",
        "block-cursor-background": "#323841",
        "block-cursor-foreground": "#ffffff",
        "block-cursor-text-style": "none",
        "block-cursor-blurred-background": "#1a222d",
        "scrollbar": "#334052",
        "scrollbar-background": "#0e1319",
    },
)

LIGHT = Theme(
    name="akq-light",
    primary="#855c00",
    secondary="#1a5fb4",
    accent="#855c00",
    foreground="#1b2230",
    background="#fbfaf6",
    surface="#fbfaf6",
    panel="#ebe8df",
    success="#14713f",
    warning="#7a6200",
    error="#b3232e",
    dark=False,
    # The table and the cards look the same in any light.
    variables=DARK.variables
    | {
        "muted": "#556070",
        "rule": "#c4c0b4",
        "ink": "#ffffff",
        "correct": "#14713f",
        "inaccuracy": "#7a6200",
        "mistake": "#a84a00",
        "blunder": "#b3232e",
        "depends": "#7433b8",
        "correct-dim": "#7fbf9b",
        "inaccuracy-dim": "#cdb95f",
        "mistake-dim": "#e0a06b",
        "blunder-dim": "#de9297",
        "track": "#dcd8cc",
        "passive": "#14713f",
        "aggressive": "#b23c17",
        "size-1": "#857400",
        "size-2": "#d4500a",
        "size-3": "#96103c",
        "size-4": "#8a3fd6",
        "size-5": "#6b6f78",
        "folding": "#1a5fb4",
        "block-cursor-background": "#dbe6f5",
        "block-cursor-foreground": "#10151c",
        "block-cursor-blurred-background": "#ebe8df",
        "scrollbar": "#c4c0b4",
        "scrollbar-background": "#fbfaf6",
    },
)

_PASSIVE_COLOURS = {"fold": "folding", "check": "passive", "call": "passive"}
_SIZE_COLOURS = ((20, "size-1"), (40, "size-2"), (70, "size-3"), (140, "size-4"))
_SIZE_PALETTE = [f"size-{index}" for index in range(1, 6)]
_SIZE_MARKS = "¹²³⁴⁵⁶⁷⁸⁹"
_FILE_NAME = "theme.txt"
_LIGHT_BACKGROUNDS = ("7", "15")  # as COLORFGBG numbers them


def colour_of(action: Action) -> str:
    if not action.is_wager:
        return _PASSIVE_COLOURS[action.kind]
    return next((colour for most, colour in _SIZE_COLOURS if action.percent <= most), "size-5")


class Swatch(NamedTuple):
    mark: str
    colour: str


def swatches_of(menu: Sequence[Action], is_used: Sequence[bool]) -> list[Swatch]:
    """Colour each action. Sizes are coloured by their order, so that close sizes look different.

    In a long menu, only the sizes in use are counted.
    """
    sizes = [action for action in menu if action.is_wager]
    if len(sizes) > len(_SIZE_PALETTE):
        sizes = [action for action in sizes if is_used[menu.index(action)]]
    swatches = []
    for action in menu:
        if not action.is_wager:
            swatches.append(Swatch("×" if action.kind == "fold" else "=", colour_of(action)))
        elif action in sizes:
            index = sizes.index(action)
            # One or two sizes take the colours that stand out most.
            colour = _SIZE_PALETTE[
                (2 * index + 1 if len(sizes) < 3 else index) % len(_SIZE_PALETTE)
            ]
            swatches.append(Swatch(_SIZE_MARKS[index : index + 1] or "⁺", colour))
        else:
            swatches.append(Swatch(" ", "rule"))
    return swatches


def badge_of(grade: Grade) -> Span:
    return f" {GRADE_MARKS[grade]} {grade.upper()} ", Pen("ink", grade, bold=True)


def prefers_light(folder: Path) -> bool:
    """Whether to use the light theme: the player's last choice, or else the terminal's hint."""
    if asked := os.environ.get("AKQ_THEME", "").strip().lower():
        if asked not in ("light", "dark"):
            raise InputError(f"AKQ_THEME must be light or dark, not {asked!r}")
        return asked == "light"
    with suppress(OSError):
        return (folder / _FILE_NAME).read_bytes().strip() == b"light"
    return os.environ.get("COLORFGBG", "").rpartition(";")[2] in _LIGHT_BACKGROUNDS


def remember(folder: Path, is_light: bool) -> None:
    with suppress(OSError):  # If it cannot be saved, the choice lasts until the player quits.
        (folder / _FILE_NAME).write_text("light\n" if is_light else "dark\n")
