"""A decision in a hand, and the verdict on it, as they were shown."""

from __future__ import annotations

import math
from typing import ClassVar, Literal

import msgspec

from solver.game.betting import SEAT_NAMES, Action, Kind
from trainer.records.grades import DEPENDS, NOISE, RESIDUE, Grade, Working, grade_of
from trainer.records.question import Asked
from trainer.records.villain import VillainSpec
from trainer.records.wording import (
    SEAT_LABELS,
    action_name,
    card_name,
    class_name,
    how_often,
    in_chips,
    odds,
    of_pot,
    share,
    situation,
)

MOST_ROWS = 6  # The most actions that a verdict lists.
_LEAST_SHARE = 0.02  # An action that is taken less than this is no part of a mix worth learning.
_LEAST_ESTIMATED_SHARE = 0.1  # In a quick solve, a rarer action may be only its error.


class Option(msgspec.Struct, frozen=True):
    kind: Kind
    chips: float
    percent: float
    all_in: bool
    ev: float
    frequency: float | None  # In equilibrium, with this hand. None if it never gets here.
    in_equilibrium: bool  # Whether any hand takes this action in equilibrium.

    @property
    def action(self) -> Action:
        return Action(self.kind, self.chips, self.percent, self.all_in)

    @property
    def name(self) -> str:
        return action_name(self.action)


Concept = Literal["value sizing", "bluffing", "bluff-catching", "raising"]
CONCEPTS: tuple[Concept, ...] = ("value sizing", "bluffing", "bluff-catching", "raising")
Role = Literal["value", "bluff-catcher", "bluff"]


class Mix(msgspec.Struct, frozen=True):
    """How often the player has taken one action of a mix, and how often they should."""

    action: str  # a label; a bare "b" or "r" is any of several sizes
    verb: str  # for that action with this hand: "bluff", "call"
    times: int
    of: int
    aim: float
    size: str = ""  # of the action, in words, where the mix is of sizes alone

    @property
    def text(self) -> str:
        count = f"{self.times} of {self.of}; aim for {odds(self.aim)}."
        if self.size:
            return f"You have chosen {self.size} in {count}"
        return f"You have {_past(self.verb)} {count}"

    @property
    def aim_text(self) -> str:
        """The advice alone, for when no count is kept."""
        action = f"choose {self.size}" if self.size else self.verb
        return f"Aim to {action} {how_often(self.aim)}."


def _past(verb: str) -> str:
    return {"bet": "bet", "raise": "raised"}.get(verb, f"{verb}ed")


class Verdict(msgspec.Struct, frozen=True):
    grade: Grade
    ev_lost: float  # chips, never below 0
    starting_pot: float  # In hold'em, the pot at the start of that street.
    options: tuple[Option, ...]  # the menu, and the player's size if it is not on it
    chosen_index: int
    best_index: int
    curve: tuple[tuple[float, float], ...] = ()  # (size, EV), after a bet or raise
    is_exploit: bool = False  # whether the villain was other than the equilibrium
    concept: Concept = "value sizing"
    why: str = ""
    working: tuple[Working, ...] = ()
    mix: Mix | None = None
    residue: float = 0.0  # Chips by which another action of the mix beats the one named best.
    unit: str = ""  # of the deck's chips
    margin: float = 0.0  # chips of a loss that may be the solve's error, which the grade forgives
    # Where the grade is `depends`: the least and the most that it loses over the ranges tried.
    # `ev_lost` is then 0, so that it adds to no total.
    bounds: tuple[float, float] | None = None
    is_estimate: bool = False  # whether the EVs come from a quick solve, whose margin is wide

    @property
    def chosen(self) -> Option:
        return self.options[self.chosen_index]

    @property
    def best(self) -> Option:
        return self.options[self.best_index]

    @property
    def best_ev(self) -> float:
        return self.best.ev + self.residue

    @property
    def usual(self) -> Option | None:
        """The action that the equilibrium takes most with this hand."""
        usual = max(self.options, key=lambda option: option.frequency or 0)
        return usual if usual.frequency else None

    @property
    def chances_by_kind(self) -> tuple[float, float, float] | None:
        """How often this hand folds, checks or calls, and bets or raises, if it ever gets here."""
        if self.chosen.frequency is None:
            return None
        folds, calls, raises = (
            round(sum(each.frequency or 0.0 for each in self.options if each.kind in kinds), 4)
            for kinds in (("fold",), ("check", "call"), ("bet", "raise"))
        )
        return folds, calls, raises

    @property
    def mixed(self) -> list[Option]:
        return [each for each in self.options if (each.frequency or 0) >= _LEAST_SHARE]

    @property
    def sound_mix(self) -> Mix | None:
        """The mix, if the answer was a correct part of it. The verdict's heading then says so."""
        if self.is_estimate and (self.chosen.frequency or 0) < _LEAST_ESTIMATED_SHARE:
            return None
        is_beside_it = self.mix and self.mix.size and not self.chosen.action.is_wager
        return self.mix if self.grade == "correct" and not is_beside_it else None

    @property
    def rows(self) -> list[Option]:
        """The actions to show: the player's, the best, the equilibrium's, and then the nearest."""

        def rank(index: int) -> tuple[bool, float, bool, int]:
            option = self.options[index]
            is_marked = index in (self.chosen_index, self.best_index)
            distance = min(abs(index - self.chosen_index), abs(index - self.best_index))
            return not is_marked, -(option.frequency or 0), option.action.is_wager, distance

        kept = sorted(range(len(self.options)), key=rank)[:MOST_ROWS]
        return [self.options[index] for index in sorted(kept)]

    @property
    def pots_lost(self) -> float:
        return self.ev_lost / self.starting_pot

    @property
    def signed_loss(self) -> float:
        """The best listed action's EV less the chosen one's. It is negative if a typed size won."""
        return self.best_ev - self.chosen.ev

    @property
    def beat_menu(self) -> bool:
        return self.signed_loss < -max(NOISE * self.starting_pot, self.margin)

    @property
    def falls_short(self) -> bool:
        """Whether there is a better action to point to."""
        return self.ev_lost > self.margin and not self.is_best(self.chosen)

    @property
    def is_too_close(self) -> bool:
        """Whether it passed, but an estimate's error could hide a clearly better action."""
        if not self.is_estimate or self.grade != "correct" or self.sound_mix:
            return False
        most_lost = self._rival.ev + self.margin - self.chosen.ev
        return grade_of(most_lost / self.starting_pot) != "correct"

    @property
    def doubt(self) -> float:
        """For an estimate, the width in chips of the losses that a full solve could find.

        It is 0 if the answer would be correct whatever that solve found.
        """
        if not self.is_estimate:
            return 0.0
        if self.bounds:  # It counts in no total, unless it turns out wrong against every range.
            return self.bounds[0] and self.bounds[0] + self.margin
        most = self._rival.ev - self.chosen.ev + self.margin
        if grade_of(most / self.starting_pot) == "correct":
            return 0.0
        return most - max(self.ev_lost - self.margin, 0.0)

    @property
    def _rival(self) -> Option:
        """The best of the actions that were not chosen."""
        others = (each for each in self.options if each is not self.chosen)
        return max(others, key=lambda each: each.ev)

    def is_best(self, option: Option) -> bool:
        """Whether the option is the best, or is as good and in the equilibrium's mix.

        Against a flaw no mix breaks a tie, so every option within the margin counts.
        """
        if self.bounds:
            return False
        if self.is_exploit and self.margin:
            return self.best_ev - option.ev <= self.margin
        level = max((NOISE if self.is_exploit else RESIDUE) * self.starting_pot, self.margin)
        is_level = abs(self.best_ev - option.ev) <= level
        is_played = option in self.mixed if self.is_estimate else bool(option.frequency)
        return option is self.best or (is_level and is_played)

    def marks(self, option: Option) -> str:
        applying = {"yours": option is self.chosen, "best": self.is_best(option)}
        return ", ".join(mark for mark, applies in applying.items() if applies)

    def rolled(self, roll: int) -> Option | None:
        """The equilibrium's action for a roll of 1 to 100: the higher, the more aggressive."""
        reached = 0.0
        for option in self.options:
            reached += 100 * (option.frequency or 0)
            if roll - 0.5 <= reached:
                return option
        return None

    def grade_for(self, ev: float) -> Grade:
        lost = self.best_ev - ev - self.margin
        return DEPENDS if self.bounds else grade_of(lost / self.starting_pot)

    @property
    def given(self) -> str:
        return self.chosen.name

    @property
    def did(self) -> str:
        """The answer, worded to follow the question's subject."""
        return self.given

    @property
    def misstep(self) -> str:
        """The wrong answer, without its size: "folded", "bet too big"."""
        chosen, best = self.chosen, self.best
        if chosen.action.is_wager and best.action.is_wager:
            return f"{_past(chosen.kind)} too {'big' if chosen.chips > best.chips else 'small'}"
        return _past(chosen.kind)

    @property
    def slip(self) -> str:
        """What went wrong, for a list of mistakes."""
        return f"{self.given}, which lost {of_pot(self.ev_lost, self.starting_pot)}"

    @property
    def cost(self) -> str:
        pot = self.starting_pot
        if self.bounds:
            return f"It may lose up to {in_chips(self.bounds[1], pot, self.unit)}"
        if self.is_too_close:
            return f"This solve may be out by {of_pot(self.margin, pot)}"
        if not self.ev_lost:
            return "Better than any listed size" if self.beat_menu else "No EV lost"
        if self.ev_lost <= self.margin:
            return "Level with the best, as far as this solve can tell"
        if of_pot(self.ev_lost, pot) == of_pot(0, pot):
            return "Almost no EV lost"
        if pot == 100 and not self.unit:  # The chips would be the same figure again.
            return f"EV lost {of_pot(self.ev_lost, pot)}"
        places = 2 if self.unit == "$" else max(0, 2 - math.floor(math.log10(self.ev_lost)))
        lost = in_chips(round(self.ev_lost, places), pot, self.unit)  # to three figures
        return f"EV lost {of_pot(self.ev_lost, pot)} ({lost})"

    @property
    def comparison(self) -> str:
        """A sentence that compares the chosen action with the best one."""
        chosen, best, pot = self.chosen, self.best, self.starting_pot
        mine = f"{action_name(chosen.action).capitalize()} is worth {of_pot(chosen.ev, pot)}"
        theirs = f"{action_name(best.action)}, worth {of_pot(best.ev, pot)}"
        if self.bounds:
            return f"{mine} against the guessed range. The EVs below rest on that guess too."
        if self.is_too_close:
            worth = f"{self._rival.name}, worth {of_pot(self._rival.ev, pot)}"
            return f"{mine}, too close to call against {worth}."
        if self.beat_menu:
            return f"{mine}: more than the best listed action, {theirs}."
        if self.falls_short:
            return f"{mine}. Best is {theirs}."
        if self.margin and self.ev_lost and not chosen.frequency:
            return f"{mine}, too close to call against {theirs}."
        rivals = [each for each in self.options if each is not chosen and self.is_best(each)]
        if self.is_exploit and self.margin and rivals:
            rival = max(rivals, key=lambda each: each.ev)
            worth = f"{action_name(rival.action)}, worth {of_pot(rival.ev, pot)}"
            return f"{mine}, too close to call against {worth}."
        if self.is_exploit:
            return f"{mine}, the most against this villain."
        if not chosen.frequency:
            return f"{mine}, the most you can get from here."
        return f"{mine}. The equilibrium does it {share(chosen.frequency)} of the time."

    @property
    def precision(self) -> str:
        if not self.margin:
            return ""
        return (
            f"These EVs may be out by about {of_pot(self.margin, self.starting_pot)}, "
            "so the grade forgives that much."
        )

    def roll_advice(self, roll: int | None) -> str:
        """How the roll picks an action of the mix, and whether the player took it."""
        if roll is None or self.mix is None or (rolled := self.rolled(roll)) is None:
            return ""
        if self.grade_for(rolled.ev) != "correct":
            return ""
        played = [each for each in self.options if each.frequency]
        alike = [each for each in played if each.kind == self.chosen.kind]
        taken = min(alike, key=lambda each: abs(each.chips - self.chosen.chips), default=None)
        before = sum(each.frequency or 0 for each in played[: played.index(rolled)])
        low, high = (math.floor(100 * (before + s) + 0.5) for s in (0, rolled.frequency or 0))
        band = f"{low + 1} to {high}" if low else f"{high} or less"
        band = f"{low + 1} or more" if high >= 100 else band
        verb = self.mix.verb if rolled.action.is_wager else rolled.kind
        has_sizes = sum(each.kind == rolled.kind for each in played) > 1
        size = f" {rolled.name.split()[-1]}" * has_sizes
        followed = "You followed it." if taken is rolled else "You did not follow it."
        if self.grade != "correct" and self.chosen.kind == rolled.kind:
            followed = "Your size was the mistake."
        return f"Roll {roll}: {verb}{size} on {band}. {followed}"


class Decision(Asked, frozen=True, tag="decision"):
    """A question that is a node of a betting tree."""

    verdict_type: ClassVar[type] = Verdict

    seat: int
    hand: str
    line: str  # with exact sizes
    pot: float
    to_call: float
    actions: tuple[str, ...]  # those offered
    roll: int | None = None  # 1 to 100, if the player mixes by it
    hand_class: str = ""  # The group that the hand counts under in review and leaks.
    read: str = ""  # what a shark had noticed of the player by then
    street: str = ""  # The street's name, in a game of several streets.
    positions: tuple[str, ...] = ()  # as in `Deck`

    @property
    def seat_name(self) -> str:
        """The seat, as JSON and exports name it."""
        return SEAT_NAMES[self.seat]

    @property
    def seat_label(self) -> str:
        """The seat as the player sees it: its position, where the table has them."""
        return (self.positions or SEAT_LABELS)[self.seat]

    @property
    def subject(self) -> str:
        return self.hand

    @property
    def where(self) -> str:
        return f"{self.seat_label}, {situation(self.line, street=self.street)}"

    @property
    def brief(self) -> str:
        return f"{self.hand} {situation(self.line, street=self.street)}"

    def card_key(self, verdict: Verdict, villain: VillainSpec) -> str:
        return f"{self.seat}|{self.hand_class}|{self.line}|{villain.true_name}"

    def habit(self, verdict: Verdict) -> str:
        """Name the mistake without its exact size, so that typed sizes add up to one habit."""
        held = (
            f"the {card_name(self.hand)}"
            if self.hand_class == self.hand
            else class_name(self.hand_class)
        )
        where = situation(self.line, 0, self.street)
        return f"you {verdict.misstep} with {held} ({self.seat_label}, {where})"

    def columns(self, verdict: Verdict, answer: str) -> dict[str, object]:
        return {
            "seat": self.seat_name,
            "hand": self.hand,
            "line": self.line,
            "pot": self.pot,
            "to_call": self.to_call,
            "action": answer,
            "ev": verdict.chosen.ev,
            "best": verdict.best.action.label,
            "best_ev": verdict.best_ev,
        } | dict.fromkeys(("ev_lost", "pots_lost") if verdict.bounds else ())
