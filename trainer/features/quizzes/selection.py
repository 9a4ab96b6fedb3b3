"""The hands that continue: marked on the grid, or typed, as in `pairs, gutshots except 65o`."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from solver.errors import InputError
from solver.holdem.cards import CELLS, VALUES
from solver.holdem.ranges import read_range, write_range

Classes = Mapping[str, Sequence[str]]

# Other ways to say a class.
_ALIASES = {
    "pairs": "pairs or better",
    "pairs+": "pairs or better",
    "open-ended": "open-enders",
    "oesd": "open-enders",
    "backdoors": "backdoor draws",
    "strong": "strong hands",
    "offsuit": "offsuit hands",
}


class Selection(NamedTuple):
    kept: dict[str, float]  # the share of each combo that continues, if above 0
    notes: tuple[str, ...]


def read_selection(typed: str, classes: Classes, fitting: Classes) -> Selection:
    """`classes` share out the player's range, and `fitting` has every hand that fits each.

    "Backdoor draws" takes top pair with one too, but "except backdoor draws" does not drop it.
    """
    whole = [combo for combos in classes.values() for combo in combos]
    wanted, *unwanted = re.split(r"(?i)\b(?:except|but not|but|minus)\b", typed)
    named, notes = _read(wanted, fitting, whole)
    kept = {combo: named[combo] for combo in whole if combo in named}
    if named and not kept:
        raise InputError("none of those hands is in your range; to fold everything, type none")
    if outside := len(named) - len(kept):
        notes.append(f"{outside:,} of the combos named are not in your range, and do not count")
    for text in unwanted:
        for combo, weight in _read(text, classes, whole)[0].items():
            if combo in kept:
                kept[combo] -= weight
    return Selection({combo: share for combo, share in kept.items() if share > 0}, tuple(notes))


def write_selection(kept: Mapping[str, float], classes: Classes) -> str:
    """Text that reads back to `kept`. Only an unbroken run of classes from the top is named."""
    whole = list(itertools.takewhile(lambda n: all(kept.get(c) == 1 for c in classes[n]), classes))
    named = {combo for name in whole for combo in classes[name]}
    rest = write_range({combo: share for combo, share in kept.items() if combo not in named})
    return ", ".join(filter(None, [*(name for name in whole if classes[name]), rest])) or "none"


def _names(classes: Classes, whole: list[str]) -> dict[str, Sequence[str]]:
    names: dict[str, Sequence[str]] = {"all": whole, "none": (), **classes}
    names |= {alias: classes[name] for alias, name in _ALIASES.items() if name in classes}
    if "pairs or better" not in classes:  # Before the flop, the best pairs are in other classes.
        names["pairs"] = [combo for combo in whole if combo[0] == combo[2]]
    return names


def _read(text: str, classes: Classes, whole: list[str]) -> tuple[dict[str, float], list[str]]:
    names = _names(classes, whole)
    found: dict[str, float] = {}
    is_named = False
    for name in sorted(names, key=len, reverse=True):
        words = r"[\s_-]?".join(map(re.escape, re.split("[ -]", name.removesuffix("s"))))
        text, times = re.subn(rf"(?i)(?<![\w-]){words}s?(?![\w+:-])", " ", text)
        if times:
            is_named = True
            found |= dict.fromkeys(names[name], 1.0)
    text = re.sub(r"(?i)\band\b|(?<!\S)[+&](?!\S)", " ", text)
    if not text.strip(" ,;."):
        if not is_named:
            raise InputError(f"name some hands, or classes: {', '.join(classes)}, all or none")
        return found, []
    try:
        parsed = read_range(text)
    except InputError as error:
        raise InputError(f"{error}. The classes are {', '.join(classes)}") from None
    return found | parsed.weights, list(parsed.warnings)


class Marks:
    def __init__(self, combos: Iterable[str], kept: Mapping[str, float] | None = None) -> None:
        held = set(combos)
        self.kept = dict(kept or {})
        self.cells = {
            cell: live for cell, each in CELLS.items() if (live := [c for c in each if c in held])
        }

    def count(self, combos: Iterable[str]) -> float:
        return sum(self.kept.get(combo, 0.0) for combo in combos)

    def toggle(self, combos: Sequence[str]) -> None:
        """Marks them all, unless they all are marked."""
        if self.count(combos) < len(combos):
            self.kept |= dict.fromkeys(combos, 1.0)
        else:
            for combo in combos:
                del self.kept[combo]

    def and_better(self, cell: str) -> list[str]:
        """The combos of `77+` or `ATs+`."""

        def fits(other: str) -> bool:
            is_alike = other[2:] == cell[2:] and (len(cell) == 2 or other[0] == cell[0])
            return is_alike and VALUES[other[1]] >= VALUES[cell[1]]

        return [combo for other, combos in self.cells.items() if fits(other) for combo in combos]
