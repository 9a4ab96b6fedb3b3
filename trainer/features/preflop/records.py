"""The questions that a preflop deck asks, and their verdicts, as they are saved."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import ClassVar

import msgspec

from solver.game.betting import Action
from solver.words import trimmed
from trainer.features.builds.records import Build, BuildVerdict
from trainer.records.decision import Decision, Option, Verdict
from trainer.records.grades import GRADE_LIMITS, Grade, grade_of
from trainer.records.wording import rate, share

PAST = {"fold": "folded", "check": "checked", "call": "called", "raise": "raised"}
_MARGIN_LEEWAY = 1.01  # A margin is an estimate, and its third figure decides no grade.


@dataclass(frozen=True)
class Move(Action):
    """An action before the flop, where a raise goes by its total in big blinds."""

    total: float = 0.0

    @property
    def label(self) -> str:
        is_sized = self.is_wager and not self.all_in
        return f"r{trimmed(self.total, 2)}bb" if is_sized else super().label

    @property
    def exact_label(self) -> str:
        return self.label

    @property
    def name(self) -> str:
        if self.all_in:
            return "all-in"
        return f"raise to {trimmed(self.total, 2)}bb" if self.is_wager else self.kind

    @property
    def verb(self) -> str:
        return "go all-in" if self.all_in else self.name


def figure(amount: float, pot: float, sign: str = "") -> str:
    """An EV, to about a hundredth of the blinds and antes."""
    places = max(0, 2 - math.floor(math.log10(pot)))
    return f"{round(amount, places) + 0.0:{sign},.{places}f}"


def worth(amount: float, pot: float, unit: str) -> str:
    """An EV with its unit, never rounded to nothing: "0.25bb" or "1.20 in prize money"."""
    text = figure(amount, pot)
    if amount > 0 and text == figure(0, pot):
        text = f"under {text[:-1]}1"
    return f"{text}bb" if unit == "bb" else f"{text} in prize money"


def is_inside(loss: float, margin: float, pot: float) -> bool:
    """Whether a loss is no more than its margin, as far as the margin is known and shown."""
    return loss <= _MARGIN_LEEWAY * margin or (
        margin > 0 and figure(loss, pot) == figure(margin, pot)
    )


def grade_beyond(loss: float, margin: float, pot: float) -> Grade:
    """The grade of the part of a loss that the margin does not forgive."""
    return "correct" if is_inside(loss, margin, pot) else grade_of((loss - margin) / pot)


class PreflopOption(Option, frozen=True):
    total: float
    margin: float = 0.0  # how far its loss against the best action may be out

    @property
    def action(self) -> Move:
        return Move(self.kind, self.chips, self.percent, self.all_in, total=self.total)

    @property
    def name(self) -> str:
        return self.action.name


class PreflopVerdict(Verdict, frozen=True):
    """Its `starting_pot` is the blinds and antes, in the unit of its EVs."""

    options: tuple[PreflopOption, ...]
    concept: str = "going all-in"  # type: ignore[assignment]

    def worth(self, amount: float) -> str:
        return worth(amount, self.starting_pot, self.unit)

    def gain(self, option: Option) -> str:
        """What an action gains over the most passive one."""
        return figure(option.ev - self.options[0].ev, self.starting_pot, "+" * (option.chips > 0))

    def is_close(self, option: PreflopOption) -> bool:
        """Whether the option cannot be told from the best, because the solve is too rough here."""
        # The action with the most EV has no margin of its own, and need not be the one named best.
        is_most = math.isclose(option.ev, self.best_ev)
        margin = self.options[self.best_index].margin if is_most else option.margin
        is_rough = margin > GRADE_LIMITS["correct"] * self.starting_pot
        return is_rough and is_inside(self.best_ev - option.ev, margin, self.starting_pot)

    @property
    def is_too_close(self) -> bool:
        """Whether the answer is not the one named best, and loses too little to tell."""
        is_other = self.chosen is not self.best and self.ev_lost > 0 and not self.sound_mix
        return is_other and self.is_close(self.options[self.chosen_index])

    def grade_for(self, ev: float) -> Grade:
        margin = next((each.margin for each in self.options if each.ev == ev), self.margin)
        return grade_beyond(self.best_ev - ev, margin, self.starting_pot)

    def is_best(self, option: Option) -> bool:
        is_level = self.grade_for(option.ev) == "correct"
        return option is self.best or (is_level and bool(option.frequency))

    @property
    def gain_heading(self) -> str:
        return f"Gain over a {self.options[0].kind}"

    @property
    def misstep(self) -> str:
        return "went all-in" if self.chosen.all_in else PAST[self.chosen.kind]

    @property
    def cost(self) -> str:
        if self.is_too_close:
            apart = self.worth(abs(self.signed_loss))
            return f"It loses {apart}, but that may be out by {self.worth(self.margin)}"
        if self.ev_lost <= self.margin:
            return super().cost
        lost = f"EV lost {self.worth(self.ev_lost)}"
        if grade_of(self.pots_lost) != self.grade:  # Explain why the grade is kinder.
            if self.grade == "correct":
                return f"{lost}; {figure(self.margin, self.starting_pot)} may be solver error"
            return f"{lost}; {self.worth(self.ev_lost - self.margin)} is beyond solver error"
        return lost + f" ({rate(100 * self.pots_lost)} of the starting pot)" * (self.pots_lost < 1)

    @property
    def slip(self) -> str:
        return f"{self.given}, which lost {self.worth(self.ev_lost)}"

    @property
    def comparison(self) -> str:
        chosen = self.chosen
        if self.falls_short and not self.is_too_close:
            return f"Best is {self.best.name}, by {self.worth(self.ev_lost)}."
        if not chosen.frequency and self.is_too_close:
            return f"The solution prefers {self.best.name}, but that is too close to call."
        if not chosen.frequency:
            return f"{chosen.name.capitalize()} is as good as any action here."
        return f"The equilibrium plays {chosen.name} {share(chosen.frequency)} of the time."

    @property
    def precision(self) -> str:
        doubt = f"These EVs may be out by {self.worth(self.margin)}"
        return f"{doubt}, so the grade forgives that much." if self.margin else ""


class PreflopDecision(Decision, frozen=True, tag="preflop"):
    """Its `pot` and `to_call` are big blinds, and its `hand_class` is a cell of the grid."""

    verdict_type: ClassVar[type] = PreflopVerdict

    position: str = ""
    situation: str = ""  # such as "first in"

    @property
    def seat_name(self) -> str:
        return self.position

    @property
    def subject(self) -> str:
        return self.hand_class

    @property
    def where(self) -> str:
        return f"{self.position}, {self.situation}"

    @property
    def brief(self) -> str:
        return f"{self.hand_class} as {self.where}"

    def habit(self, verdict: Verdict) -> str:
        """Single hands seldom come twice, so a habit is one wrong action in one situation."""
        return f"you {verdict.misstep} when {verdict.best.name} was best ({self.where})"

    def columns(self, verdict: Verdict, answer: str) -> dict[str, object]:
        return super().columns(verdict, answer) | {"question": self.brief}


class Miss(msgspec.Struct, frozen=True):
    """A class of hands that a build plays at a loss. Each mix gives a chance for each label."""

    hand: str
    play: dict[str, float]
    equilibrium: dict[str, float]
    loses: float  # its part of the build's loss


class RangeVerdict(BuildVerdict, frozen=True):
    misses: tuple[Miss, ...] = ()  # the costliest first
    advised: str = ""  # the whole strategy, once the advice in `why` is followed


class PreflopBuild(Build, frozen=True, tag="preflop-build"):
    verdict_type: ClassVar[type] = RangeVerdict

    position: str = ""
    situation: str = ""
    big_blind: int = 0  # If it is set, the amounts are told in chips, at this many a big blind.

    @property
    def where(self) -> str:
        return f"{self.position}, {self.situation}"

    def habit(self, verdict: BuildVerdict) -> str:
        return f"{self.position}'s range, {self.situation}: {verdict.fault}"

    @property
    def seat_name(self) -> str:
        return self.position
