"""Grades, and the working that any verdict shows."""

from __future__ import annotations

from typing import Literal

import msgspec

from trainer.records.wording import aligned, ev, of_pot

Grade = Literal["correct", "inaccuracy", "mistake", "blunder", "depends"]
# The most that each grade may lose, as a share of the starting pot.
GRADE_LIMITS: dict[Grade, float] = {"correct": 0.005, "inaccuracy": 0.02, "mistake": 0.08}
GRADES: tuple[Grade, ...] = (*GRADE_LIMITS, "blunder")  # The grades that count in totals.
MISTAKES = GRADES[1:]
# The grade of a decision that turns on a guess at the villain's range: neither right nor wrong.
DEPENDS: Grade = "depends"
NOISE = 1e-6  # EVs that differ by less than this share of the pot are equal.
RESIDUE = 1e-3  # On a large river, the actions of a mix can differ by this share of the pot.


def grade_of(pots_lost: float) -> Grade:
    within = (grade for grade, most in GRADE_LIMITS.items() if pots_lost <= most + NOISE)
    return next(within, "blunder")


class Outcome(msgspec.Struct, frozen=True):
    event: str
    chance: float
    worth: float


class Working(msgspec.Struct, frozen=True):
    """One part of an explanation. Its outcomes, if any, add up to an action's EV."""

    heading: str
    text: str = ""
    outcomes: tuple[Outcome, ...] = ()

    def sums(self, pot: float, unit: str = "") -> list[str]:
        """A row for each outcome, and one for their total."""
        rows = []
        for each in self.outcomes:
            worth, product = ev(each.worth, pot), ev(each.chance * each.worth, pot)
            rows.append((each.event, f"{each.chance:.2%}", "x", worth, "=", product))
        whole = sum(each.chance * each.worth for each in self.outcomes)
        total = (f"EV in {unit or 'chips'} ({of_pot(whole, pot)})", "", "", "", "", ev(whole, pot))
        return aligned([*rows, total], "<>>>>>") if rows else []
