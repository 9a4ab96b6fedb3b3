"""The summary of any drill. A part that does not apply is left empty."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from trainer.drill.standing import Standing, StepStanding
from trainer.grading.frequencies import HandFrequencies
from trainer.grading.grader import Grader
from trainer.grading.leaks.pricing import CounterPlay
from trainer.records import wording
from trainer.records.answer import AnyAnswer, DecisionAnswer, HandRecord
from trainer.records.decision import Decision, Mix
from trainer.records.grades import GRADES, NOISE, Grade, grade_of
from trainer.records.leaks import LeakReport
from trainer.records.tally import Score, Tally
from trainer.records.villain import FLAWLESS, SHARK, VillainSpec
from trainer.records.wording import SEAT_LABELS, count, rate, share, situation


@dataclass(frozen=True)
class Exploit:
    """The profit from a villain's flaw. Amounts are chips for the drill, and risks chips a hand."""

    on_offer: float  # what the best play would have gained on equilibrium play
    taken: float  # below 0 if the player did worse than equilibrium play
    # With cards to come both risks are None, because each would take a new solve.
    risk: float | None  # what the best play would lose to an opponent who countered it
    risk_as_played: float | None  # the same for the player's own frequencies
    hands: int

    @property
    def share_taken(self) -> float | None:
        return self.taken / self.on_offer if self.on_offer else None

    def lines(self, pot: float) -> list[str]:
        if self.share_taken is None:
            return ["In these hands the villain gave nothing away."]
        offered, taken = (
            f"{wording.of_pot(abs(each) / max(self.hands, 1), pot)} a hand"
            for each in (self.on_offer, self.taken)
        )
        told = [f"With the best play, the villain's flaws were worth {offered} to you."]
        if self.taken < 0:
            told.append(f"You did worse than if you had ignored them, by {taken}.")
        if self.risk_as_played is not None:
            own = wording.pot_share(self.risk_as_played / pot)
            told.append(f"If the villain adapts, your play loses {own} of the pot a hand.")
        return told


def over_streets(answers: Sequence[DecisionAnswer], hands: int) -> Exploit:
    """Measure a hand of several streets by its decisions, as later streets are not solved ahead."""
    on_offer = lost = 0.0
    for answer in answers:
        verdict = answer.verdict
        usual = sum((each.frequency or 0) * (verdict.best_ev - each.ev) for each in verdict.options)
        on_offer += answer.weight * usual * (usual > NOISE * verdict.starting_pot)
        lost += answer.weight * verdict.ev_lost
    return Exploit(on_offer, on_offer - lost, None, None, hands)


def risk_of(grader: Grader, seat: int) -> float:
    """What the best play against this villain loses a hand, if the villain counters it."""
    mixes = {
        state.key: dict(zip(state.menu, grader.best_play(state), strict=True))
        for state in grader.start.walk()
        if state.seat == seat and state.is_choice
    }
    return CounterPlay(grader.equilibrium, seat, mixes).gain


class Figure(NamedTuple):
    name: str  # "EV lost"
    value: str  # "1.2% of the pot a hand"
    grade: Grade | None = None  # Set if the figure is a cost.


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
    seat_names: tuple[str, ...] = SEAT_LABELS  # The positions, where the table has them.
    scores: tuple[Score, ...] = ()
    slips: tuple[tuple[str, int], ...] = ()  # kinds of mistake, commonest first
    mistakes_to_retry: int | None = None
    is_brief: bool = False  # whether the headline says it all
    notes: tuple[str, ...] = ()  # sentences to say first
    footnote: str = ""  # A sentence to say last.
    again: Literal["drill again", "rematch", "new run"] = "drill again"  # What a replay is called.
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
    def is_against_flaw(self) -> bool:
        return self.villain is not None and self.villain.name not in FLAWLESS

    @property
    def is_against_shark(self) -> bool:
        return self.villain is not None and self.villain.name == SHARK

    @property
    def score(self) -> Figure | None:
        """The one figure that sums up the drill, unless its source gives `figures` of its own.

        Against a flawed villain it is how much of the flaw was used. Otherwise it is the larger of
        EV lost and the leak.
        """
        if self.is_against_flaw and self.exploit and self.exploit.share_taken is not None:
            taken = share(max(self.exploit.share_taken, 0))
            return Figure("Exploited", f"{taken} of what the villain's flaws were worth")
        if (leaks := self.leaks) and leaks.leaks and not leaks.is_floor:
            leak = leaks.price / leaks.starting_pot
            if 100 * leak > (self.tally.pots_per_100 or 0):
                return Figure("Leak", f"{leaks.score} of the pot a hand", grade_of(leak))
        return self.ev_score

    @property
    def ev_score(self) -> Figure | None:
        if (lost := self.tally.pots_per_100) is None:
            return None
        return Figure("EV lost", f"{rate(lost)} of the pot a hand", grade_of(lost / 100))

    @property
    def exploit_lines(self) -> list[str]:
        if not (self.exploit and self.pot):
            return []
        if not self.is_against_shark:
            return self.exploit.lines(self.pot)
        # The shark has no flaw. What it gives away is only its answer to the player's own habits.
        if self.exploit.share_taken is None:
            return ["The shark found no habit to punish."]
        return ["The shark adapted to you. EV lost is what you gave up against its new play."]

    @property
    def leak_lines(self) -> list[str]:
        """What the leak report says, except "no leak" where the shark has plainly found one."""
        has_adapted = self.is_against_shark and self.exploit and self.exploit.on_offer
        if not self.leaks or self.is_against_flaw or (has_adapted and not self.leaks.leaks):
            return []
        return self.leaks.lines

    @property
    def hint_note(self) -> str:
        if not (hinted := sum(answer.is_hinted for answer in self.answers)):
            return ""
        return f"{count(hinted, 'answer')} had the hint, and so counted toward no pass or rating."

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
            f"With {asked.hand_class}, {self.seat_names[asked.seat]}, "
            f"{situation(asked.line, street=asked.street)}: {mix.text}"
            for asked, mix in self.off_mixes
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
