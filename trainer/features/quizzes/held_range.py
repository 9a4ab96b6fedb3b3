"""The range that a defence asks about, in the classes by which it can be answered."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from solver.holdem import flop_classes
from solver.holdem.cards import CELLS, COMBOS, cell_of
from solver.holdem.ranges import read_range, without
from solver.words import listing
from trainer.features.quizzes.records import Defence
from trainer.features.quizzes.selection import Selection, read_selection
from trainer.records.wording import amount, percent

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


class HeldRange:
    """Combos are counted by weight. It needs no solution, so any saved question can be shown."""

    def __init__(self, question: Defence) -> None:
        board = question.board
        self.weights = without(read_range(question.range).weights, board)
        self.combos = list(self.weights)
        names = flop_classes.CLASSES if board else tuple(_BEFORE_FLOP)
        fits = {
            combo: flop_classes.classes_of(combo, board) if board else _before_flop()[combo]
            for combo in self.combos
        }
        # Every class, even an empty one, so that each keeps its place.
        self.classes = {name: [c for c in fits if name == fits[c][0]] for name in names}
        self._fitting = {name: [c for c in fits if name in fits[c]] for name in names}
        self.sizes = {name: self.size(dict.fromkeys(c, 1.0)) for name, c in self.classes.items()}
        self.whole = sum(self.sizes.values())

    def selection(self, answer: str) -> Selection:
        return read_selection(answer, self.classes, self._fitting)

    def size(self, shares: Mapping[str, float], among: Iterable[str] | None = None) -> float:
        combos = shares if among is None else among
        size = sum(self.weights[combo] * shares.get(combo, 0.0) for combo in combos)
        return int(size) if size == int(size) else size  # JSON has always had whole counts so.

    def share(self, kept: Mapping[str, float]) -> float:
        return self.size(kept) / self.whole

    def count(self, kept: Mapping[str, float]) -> str:
        size = self.size(kept)
        return f"{amount(size)} of {amount(self.whole)} combos, {percent(size / self.whole)}"

    def examples(self, combos: Sequence[str]) -> str:
        """The first few, by cell where all of a cell is meant, and otherwise by combo."""
        among, live = set(combos), set(self.combos)
        names = list(
            dict.fromkeys(
                cell_of(combo) if live.intersection(CELLS[cell_of(combo)]) <= among else combo
                for combo in combos
            )
        )
        return listing([*names[:_EXAMPLES], *["more"] * (len(names) > _EXAMPLES)], "and")


@cache
def _before_flop() -> dict[str, tuple[str, ...]]:
    held = {name: read_range(text).weights for name, text in _BEFORE_FLOP.items()}
    return {combo: tuple(name for name in held if combo in held[name]) for combo in COMBOS}
