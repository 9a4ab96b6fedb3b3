"""Facing a bet with a whole range: which hands continue?"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping
from typing import ClassVar, NamedTuple

from solver.holdem.cards import COMBOS
from solver.holdem.ranges import read_range
from solver.words import weights_in_words, whole_number
from trainer.features.builds.held_range import HeldRange, Selection
from trainer.features.quizzes.arithmetic import ratio_of
from trainer.features.quizzes.problem import QuizProblem
from trainer.features.quizzes.records import Defence
from trainer.records.grades import Working
from trainer.records.wording import amount, percent

# Hands near 0 EV cost little, but keeping this much more or less of the range is exploitable.
FAR_OFF = 0.15
SAME_TOTAL = 0.04  # of the range
LEADS = {  # What a headline starts with, after each slip.
    "": "",
    "defended too little": "Too tight. ",
    "defended too much": "Too loose. ",
    "kept the wrong hands": "Wrong hands. ",
}


class Faults(NamedTuple):
    """The combos that are wrongly folded or wrongly kept, with their shares, worst first."""

    folded: dict[str, float]
    kept: dict[str, float]


class DefenceProblem(QuizProblem[Defence]):
    ask = "Which hands continue, by a call or a raise?"
    example: ClassVar[str]  # a sample answer, to show the notation
    caveat: ClassVar[str]

    def __init__(self, question: Defence) -> None:
        super().__init__(question)
        self.held = HeldRange.from_text(question.range, question.board)

    @abstractmethod
    def faults(self, kept: Mapping[str, float]) -> Faults: ...

    @property
    def width(self) -> str:
        share = sum(read_range(self.question.range).weights.values()) / len(COMBOS)
        return f"{share:.0%} of hands"

    @property
    def how_to(self) -> str:
        return (
            f"Name classes, hands or both, as in: {self.example}. "
            "Start the line with count to see how many combos that is, without answering."
        )

    @property
    def details(self) -> list[str]:
        counts = ", ".join(f"{name} {whole_number(size)}" for name, size in self.held.sizes.items())
        whole = whole_number(self.held.whole)
        return [
            f"Your range: {weights_in_words(self.question.range)}.",
            f"Its {whole} combos, each counted in the first class that fits: {counts}.",
        ]

    @property
    def own_facts(self) -> dict[str, object]:
        return {
            "actions": [name for name, combos in self.held.classes.items() if combos],
            "board": "".join(self.question.board),
            "range": self.question.range,
            "combos": self.held.whole,
            "classes": self.held.sizes,
        }

    def selection(self, answer: str) -> Selection:
        return self.held.selection(answer)

    def preview(self, answer: str) -> str:
        kept, notes = self.selection(answer)
        return "; ".join([self.held.count(kept), *notes])

    def sums(self, selection: Selection) -> list[Working]:
        wager, share = self.question.wager, self.held.share(selection.kept)
        return [
            Working("Minimum", minimum_sum(self.question)),
            Working(
                "A pure bluff",
                f"{percent(1 - share)} x {amount(wager.reward)} - {percent(share)} x "
                f"{amount(wager.risk)} = {round(wager.bluff_earns(share), 2) + 0.0:+.2f} "
                "big blinds, ignoring blockers",
            ),
            Working(
                "Defended", f"{'. '.join([self.held.count(selection.kept), *selection.notes])}."
            ),
        ]

    def figures(self, kept: Mapping[str, float]) -> dict[str, float]:
        wager, share = self.question.wager, self.held.share(kept)
        return {
            "defended": share,
            "minimum": wager.minimum_defence,
            "bluff_earns": wager.bluff_earns(share),
            "combos": share * self.held.whole,
            "folded_out_of_order": self.held.size(self.faults(kept).folded),
        }


def far_off(share: float, solver: float) -> str:
    """A warning, if the share kept is so far from the solver's that an opponent would adapt."""
    if abs(share - solver) <= FAR_OFF:
        return ""
    counter = "bluff more" if share < solver else "stop bluffing and bet thinner"
    return f"That costs little yet, but an opponent would {counter}. Keep about {solver:.0%}."


def slip_of(share: float, solver: float) -> str:
    if abs(share - solver) <= SAME_TOTAL:
        return "kept the wrong hands"
    return "defended too little" if share < solver else "defended too much"


def minimum_sum(question: Defence) -> str:
    return ratio_of("minimum defence", question.wager).text
