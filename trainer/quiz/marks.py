"""The part of a range that the player has marked so far."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from solver.holdem.cards import CELLS, VALUES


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
