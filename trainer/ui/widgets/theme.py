"""Colours, and the choice of light or dark. Widgets name these, and never a colour itself."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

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

# Each colour in the dark theme, and in the light one. The first table has Textual's own names.
_BASE = {
    "primary": ("#e9b949", "#855c00"),
    "secondary": ("#6cb6ff", "#1a5fb4"),
    "foreground": ("#e3e8ee", "#1b2230"),
    "background": ("#0e1319", "#fbfaf6"),
    "panel": ("#1a222d", "#ebe8df"),
    "success": ("#4fd18b", "#14713f"),
    "warning": ("#f0d264", "#7a6200"),
    "error": ("#ff6b6b", "#b3232e"),
}
_VARIABLES = {
    "muted": ("#8d9aab", "#556070"),
    "rule": ("#334052", "#c4c0b4"),
    "ink": ("#10151c", "#ffffff"),
    "correct": ("#4fd18b", "#14713f"),
    "inaccuracy": ("#f0d264", "#7a6200"),
    "mistake": ("#ff9f52", "#a84a00"),
    "blunder": ("#ff6b6b", "#b3232e"),
    "depends": ("#b48cff", "#7433b8"),
    "correct-dim": ("#2b8159", "#7fbf9b"),
    "inaccuracy-dim": ("#93823f", "#cdb95f"),
    "mistake-dim": ("#9c6236", "#e0a06b"),
    "blunder-dim": ("#853d43", "#de9297"),
    "track": ("#232d3b", "#dcd8cc"),
    "passive": ("#4fd18b", "#14713f"),
    "aggressive": ("#ff8f6b", "#b23c17"),
    "size-1": ("#ffe97a", "#857400"),
    "size-2": ("#ff9330", "#d4500a"),
    "size-3": ("#f75f8a", "#96103c"),
    "size-4": ("#b48cff", "#8a3fd6"),
    "size-5": ("#d5d9e0", "#6b6f78"),
    "folding": ("#6cb6ff", "#1a5fb4"),
    "block-cursor-background": ("#323841", "#dbe6f5"),
    "block-cursor-foreground": ("#ffffff", "#10151c"),
    "block-cursor-blurred-background": ("#1a222d", "#ebe8df"),
    "scrollbar": ("#334052", "#c4c0b4"),
    "scrollbar-background": ("#0e1319", "#fbfaf6"),
}
# The table and the cards look the same in any light.
_IN_BOTH = {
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
    "block-cursor-text-style": "none",
}


def _theme(name: str, is_light: bool) -> Theme:
    base: dict[str, Any] = {key: pair[is_light] for key, pair in _BASE.items()}
    base |= {"accent": base["primary"], "surface": base["background"]}
    variables = _IN_BOTH | {key: pair[is_light] for key, pair in _VARIABLES.items()}
    return Theme(name=name, dark=not is_light, variables=variables, **base)


DARK, LIGHT = _theme("akq-dark", is_light=False), _theme("akq-light", is_light=True)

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
            shade = 2 * index + 1 if len(sizes) < 3 else index
            colour = _SIZE_PALETTE[shade % len(_SIZE_PALETTE)]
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
