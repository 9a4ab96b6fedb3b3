"""The names of the built-in villains, and what a drill records of its opponent."""

from __future__ import annotations

import msgspec

GTO, SHARK, MYSTERY = "gto", "shark", "mystery"
SUPPOSED = "supposed"  # The villain that plays the frequencies tried in the explorer.
# Each flaw's strength, unless the player sets it.
FLAWS = {"nit": 0.5, "station": 0.5, "maniac": 0.5, "honest": 1.0}
BLURBS = {
    GTO: "plays the equilibrium",
    "nit": "folds too much",
    "station": "calls too much",
    "maniac": "bluffs too much",
    "honest": "never bluffs",
    MYSTERY: "has one of those flaws, and you name it",
    SHARK: "learns your habits and punishes them",
}
# Exploiting a flaw is no leak, so only hands against these count toward one.
FLAWLESS = (GTO, SHARK)


class Fix(msgspec.Struct, frozen=True):
    """Frequencies that a deck's own villain plays with some hands at a line."""

    line: tuple[str, ...]  # labels; a bare "b" or "r" stands for any size
    hands: tuple[str, ...]
    play: tuple[tuple[str, float], ...]


class VillainSpec(msgspec.Struct, frozen=True):
    """The saved description of a villain, which is enough to make it again."""

    name: str = GTO
    strength: float = 1.0
    fixes: tuple[Fix, ...] = ()
    blurb: str = ""
    is_mystery: bool = False

    @property
    def shown_name(self) -> str:
        return MYSTERY if self.is_mystery else self.true_name

    @property
    def true_name(self) -> str:
        is_usual = self.strength == FLAWS.get(self.name, 1.0)
        return self.name if is_usual else f"{self.name} at {100 * self.strength:g}%"
