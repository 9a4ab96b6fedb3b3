"""The hands that a seat holds at one node, grouped by class and by cell of the grid.

It also reads and writes the short form of a strategy against a bet, which only says what continues:
`pairs, gutshots except 65o`.
"""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from solver.errors import InputError
from solver.holdem import flop_classes
from solver.holdem.cards import CELLS, COMBOS, VALUES, cell_of
from solver.holdem.ranges import read_range, without, write_range
from solver.words import listing, whole_number
from trainer.records.wording import percent

PREMIUMS = "QQ+, AK"
_BEFORE_FLOP = {
    "premiums": PREMIUMS,
    "strong hands": "JJ-TT, AQs",
    "middle pairs": "99-77",
    "suited broadways": "ATs+, KTs+, QTs+, JTs",
    "small pairs": "66-22",
    "suited aces": "A2s+",
    "other suited": "K9s-K2s, Q9s-Q2s, J9s-J2s, T2s+, 92s+, 82s+, 72s+, 62s+, 52s+, 42s+, 32s",
    "offsuit hands": "A2o+, K2o+, Q2o+, J2o+, T2o+, 92o+, 82o+, 72o+, 62o+, 52o+, 42o+, 32o",
}
_EXAMPLES = 3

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


class HeldRange:
    """Hands count by their weight. It needs no solution, so any saved question can be shown."""

    def __init__(
        self, weights: Mapping[str, float], names: Sequence[str], fits: Mapping[str, Sequence[str]]
    ) -> None:
        """`fits` gives the classes that each hand fits. The hand is listed under the first."""
        self.weights, self.hands = weights, list(weights)
        self.classes = {name: [h for h in weights if name == fits[h][0]] for name in names}
        self._fitting = {name: [h for h in weights if name in fits[h]] for name in names}
        self.sizes = {name: self.size(dict.fromkeys(c, 1.0)) for name, c in self.classes.items()}
        self.whole = sum(self.sizes.values())
        cells = {name: [c for c in combos if c in weights] for name, combos in CELLS.items()}
        self.cells = {name: combos for name, combos in cells.items() if combos}

    @classmethod
    def from_text(cls, text: str, board: Sequence[str]) -> HeldRange:
        """Use the broad classes of a flop, or of preflop. Empty ones stay, to keep their keys."""
        weights = without(read_range(text).weights, board)
        if not board:
            return cls(weights, tuple(_BEFORE_FLOP), _before_flop())
        fits = {combo: flop_classes.classes_of(combo, tuple(board)) for combo in weights}
        return cls(weights, flop_classes.CLASSES, fits)

    def selection(self, typed: str) -> Selection:
        """Read the hands that continue.

        A class adds every hand that fits it, but removes only those listed under it. So "backdoor
        draws" includes a top pair that has one, and "except backdoor draws" does not drop it.
        """
        whole = [combo for combos in self.classes.values() for combo in combos]
        wanted, *unwanted = re.split(r"(?i)\b(?:except|but not|but|minus)\b", typed)
        named, notes = _read(wanted, self._fitting, whole)
        kept = {combo: named[combo] for combo in whole if combo in named}
        if named and not kept:
            raise InputError("none of those hands is in your range; to fold everything, type none")
        if outside := len(named) - len(kept):
            notes.append(f"{outside:,} of the combos named are not in your range, and do not count")
        for text in unwanted:
            for combo, weight in _read(text, self.classes, whole)[0].items():
                if combo in kept:
                    kept[combo] -= weight
        return Selection({combo: part for combo, part in kept.items() if part > 0}, tuple(notes))

    def size(self, shares: Mapping[str, float], among: Iterable[str] | None = None) -> float:
        combos = shares if among is None else among
        size = sum(self.weights[combo] * shares.get(combo, 0.0) for combo in combos)
        return int(size) if size == int(size) else size  # JSON shows a whole count as an integer.

    def share(self, kept: Mapping[str, float]) -> float:
        return self.size(kept) / self.whole

    def count(self, kept: Mapping[str, float]) -> str:
        size = self.size(kept)
        counts = f"{whole_number(size)} of {whole_number(self.whole)}"
        return f"{counts} combos, {percent(size / self.whole)}"

    def examples(self, combos: Sequence[str]) -> str:
        """Name the first few combos, using a cell's name where all of its combos are included."""
        among, live = set(combos), set(self.hands)
        names = list(
            dict.fromkeys(
                cell_of(combo) if live.intersection(CELLS[cell_of(combo)]) <= among else combo
                for combo in combos
            )
        )
        return listing([*names[:_EXAMPLES], *["more"] * (len(names) > _EXAMPLES)], "and")

    def and_better(self, cell: str) -> list[str]:
        """The combos of the cell and the better ones of its kind, as in `77+` or `ATs+`."""

        def fits(other: str) -> bool:
            is_alike = other[2:] == cell[2:] and (len(cell) == 2 or other[0] == cell[0])
            return is_alike and VALUES[other[1]] >= VALUES[cell[1]]

        return [combo for other, combos in self.cells.items() if fits(other) for combo in combos]


@cache
def _before_flop() -> dict[str, tuple[str, ...]]:
    held = {name: read_range(text).weights for name, text in _BEFORE_FLOP.items()}
    return {combo: tuple(name for name in held if combo in held[name]) for combo in COMBOS}


class Selection(NamedTuple):
    kept: dict[str, float]  # the share of each combo that continues, if above 0
    notes: tuple[str, ...]


def write_selection(kept: Mapping[str, float], classes: Classes) -> str:
    """Write text that reads back as `kept`. It names only an unbroken run of the top classes."""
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
