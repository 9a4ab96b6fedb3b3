"""The summary of any drill. A part that does not apply is left empty."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from trainer.drill.exploit import Exploit
from trainer.drill.standing import Standing, StepStanding
from trainer.grading.frequencies import HandFrequencies
from trainer.records.answer import AnyAnswer, DecisionAnswer, HandRecord
from trainer.records.decision import Decision, Mix
from trainer.records.grades import GRADES, Grade
from trainer.records.leaks import LeakReport
from trainer.records.tally import Score, Tally
from trainer.records.villain import VillainSpec


@dataclass(frozen=True)
class Summary:
    headline: str
    noun: str  # What one exercise is called.
    completed: int  # exercises
    answers: tuple[AnyAnswer, ...]
    endings: tuple[HandRecord, ...]
    tally: Tally  # This field and the next leave out retries.
    ev_lost: float | None  # chips
    pot: float | None  # if every exercise started from the same one
    off_mixes: tuple[tuple[Decision, Mix], ...]  # Mixes that the player is plainly getting wrong.
    # From `Source.describe`:
    villain: VillainSpec | None = None
    guess: str | None = None
    withheld: tuple[DecisionAnswer, ...] = ()  # grades that a mystery kept back
    frequencies: tuple[HandFrequencies, ...] | None = None
    scores: tuple[Score, ...] = ()
    slips: tuple[tuple[str, int], ...] = ()  # kinds of mistake, commonest first
    mistakes_to_retry: int | None = None
    is_brief: bool = False  # whether the headline says it all
    notes: tuple[str, ...] = ()  # sentences to say first
    footnote: str = ""  # A sentence to say last.
    figures: tuple[tuple[str, str], ...] = ()  # to lead the scoreboard, each with its caption
    facts: Mapping[str, object] = field(default_factory=dict)  # more keys of the `summary` event
    # From `Source.judge`:
    leaks: LeakReport | None = None
    exploit: Exploit | None = None
    standing: Standing | StepStanding | None = None  # Set if the drill counts toward a pass.

    @property
    def grades(self) -> dict[Grade, int]:
        """How many answers got each grade, retries included."""
        counted = Counter(answer.verdict.grade for answer in self.answers)
        return {grade: counted[grade] for grade in GRADES}

    @property
    def mistakes(self) -> list[tuple[AnyAnswer, int]]:
        """The costliest mistake of each kind, with how many there were of that kind."""
        wrong = (each for each in self.answers if each.is_mistake and not each.retry_of)
        alike: dict[tuple[str, str | None], list[AnyAnswer]] = {}
        for each in sorted(wrong, key=lambda each: -(each.verdict.pots_lost or 0)):
            alike.setdefault((each.card_key, each.habit), []).append(each)
        return [(group[0], len(group)) for group in alike.values()]

    @property
    def results(self) -> list[tuple[float, float, float]]:
        return [(ending.won, ending.expected, ending.weight) for ending in self.endings]

    @property
    def mix_lines(self) -> list[str]:
        return [
            f"With {asked.hand_class}, {asked.where}: {mix.text}" for asked, mix in self.off_mixes
        ]

    @property
    def reveal(self) -> str:
        """Who a mystery villain was."""
        if not (self.villain and self.villain.is_mystery):
            return ""
        truth = f"{self.villain.true_name}, which {self.villain.blurb}."
        if not self.guess:
            return f"The villain was {truth}"
        is_right = self.guess == self.villain.name
        return f"Right: it was {truth}" if is_right else f"Not {self.guess}: it was {truth}"
