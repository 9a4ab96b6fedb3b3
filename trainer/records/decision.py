"""A decision in a hand, and the verdict on it, as they were shown."""

from __future__ import annotations

from typing import ClassVar, Literal

import msgspec

from solver.game.betting import SEAT_NAMES, Action, Kind
from trainer.records.grades import NOISE, RESIDUE, Grade, Working, grade_of
from trainer.records.question import Asked
from trainer.records.villain import VillainSpec
from trainer.records.wording import SEAT_LABELS, action_name, ev, odds, share, situation


class Option(msgspec.Struct, frozen=True):
    kind: Kind
    chips: float
    percent: float
    all_in: bool
    ev: float
    frequency: float | None  # the equilibrium's with this hand; None if that never gets here
    in_equilibrium: bool  # whether any hand takes it

    @property
    def action(self) -> Action:
        return Action(self.kind, self.chips, self.percent, self.all_in)


Concept = Literal["value sizing", "bluffing", "bluff-catching", "raising"]
CONCEPTS: tuple[Concept, ...] = ("value sizing", "bluffing", "bluff-catching", "raising")


class Mix(msgspec.Struct, frozen=True):
    """Where the equilibrium mixes: the player's count in this drill, and the share to aim for."""

    action: str  # a label; a bare "b" or "r" is any of several sizes
    verb: str  # for that action with this hand: "bluff", "call"
    times: int
    of: int
    aim: float

    @property
    def text(self) -> str:
        did = {"bet": "bet", "raise": "raised"}.get(self.verb, f"{self.verb}ed")
        return f"You have {did} {self.times} of {self.of}; aim for {odds(self.aim)}."


class Verdict(msgspec.Struct, frozen=True):
    grade: Grade
    ev_lost: float  # chips, never below 0
    starting_pot: float
    options: tuple[Option, ...]  # the menu, and the player's size if it is not on it
    chosen_index: int
    best_index: int
    curve: tuple[tuple[float, float], ...] = ()  # (size, EV), after a bet or raise
    is_exploit: bool = False  # whether the villain was other than the equilibrium
    concept: Concept = "value sizing"
    why: str = ""
    working: tuple[Working, ...] = ()
    mix: Mix | None = None

    @property
    def chosen(self) -> Option:
        return self.options[self.chosen_index]

    @property
    def best(self) -> Option:
        return self.options[self.best_index]

    @property
    def pots_lost(self) -> float:
        return self.ev_lost / self.starting_pot

    @property
    def signed_loss(self) -> float:
        """Below 0 where a typed size beat the menu."""
        return self.best.ev - self.chosen.ev

    @property
    def beat_menu(self) -> bool:
        return self.signed_loss < -NOISE * self.starting_pot

    @property
    def falls_short(self) -> bool:
        """Whether there is a better action to point to."""
        return bool(self.ev_lost) and not self.is_best(self.chosen)

    def is_best(self, option: Option) -> bool:
        """The best action, or one that is as good and in the equilibrium's mix."""
        within = NOISE if self.is_exploit else RESIDUE
        is_level = abs(self.best.ev - option.ev) <= within * self.starting_pot
        return option is self.best or (is_level and bool(option.frequency))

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
        return grade_of((self.best.ev - ev) / self.starting_pot)

    @property
    def given(self) -> str:
        return action_name(self.chosen.action)

    @property
    def did(self) -> str:
        """To follow the question's subject."""
        return self.given

    @property
    def slip(self) -> str:
        """What went wrong, for a list of mistakes."""
        return f"{self.given}. {self.cost}"

    @property
    def cost(self) -> str:
        lost = ev(self.ev_lost, self.starting_pot)
        return f"EV lost {lost} chips, {self.pots_lost:.2%} of the pot"

    @property
    def comparison(self) -> str:
        """How the chosen action stands to the best one."""
        chosen, best, pot = self.chosen, self.best, self.starting_pot
        mine = f"{action_name(chosen.action).capitalize()} is worth {ev(chosen.ev, pot)}"
        theirs = f"{action_name(best.action)}, worth {ev(best.ev, pot)}"
        usual = max(self.options, key=lambda option: option.frequency or 0)
        if self.beat_menu:
            return f"{mine}: better than the menu's best, {theirs}."
        if self.is_exploit:
            exploit = f". Best is {theirs}" if self.ev_lost else ", the most against this villain"
            if not usual.frequency:
                return f"{mine}{exploit}."
            return f"{mine}{exploit}. Equilibrium: {action_name(usual.action)}."
        if self.falls_short:
            return f"{mine}. Best is {theirs}."
        if chosen.frequency is None:
            return f"{mine}, the most you can get from here."
        if chosen.frequency > 1 - 1e-6:
            return f"{mine}, and the equilibrium always does it."
        if chosen.frequency > 0:
            return (
                f"{mine}. The equilibrium mixes, and does it {share(chosen.frequency)} of the time."
            )
        return f"{mine}, as much as the equilibrium's {action_name(usual.action)}."

    def roll_advice(self, roll: int | None) -> str:
        if roll is None or (option := self.rolled(roll)) is None:
            return ""
        return f"Roll {roll} says {action_name(option.action)}"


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
    hand_class: str = ""  # its bucket in review and leaks
    read: str = ""  # what a shark had noticed of the player by then

    @property
    def subject(self) -> str:
        return self.hand

    @property
    def where(self) -> str:
        return f"{SEAT_LABELS[self.seat]}, {situation(self.line)}"

    @property
    def brief(self) -> str:
        return f"{self.hand} {situation(self.line)}"

    def card_key(self, verdict: Verdict, villain: VillainSpec) -> str:
        return f"{self.seat}|{self.hand_class}|{self.line}|{villain.true_name}"

    def habit(self, verdict: Verdict) -> str:
        """Loose enough for typed sizes to add up."""
        chosen, best = verdict.chosen, verdict.best
        did: str = chosen.kind
        if chosen.action.is_wager and best.action.is_wager:
            did += " too big" if chosen.chips > best.chips else " too small"
        where = situation(self.line, places=0)
        return f"{SEAT_LABELS[self.seat]} with {self.hand_class}, {where}: {did}"

    def columns(self, verdict: Verdict, answer: str) -> dict[str, object]:
        return {
            "seat": SEAT_NAMES[self.seat],
            "hand": self.hand,
            "line": self.line,
            "pot": self.pot,
            "to_call": self.to_call,
            "action": answer,
            "ev": verdict.chosen.ev,
            "best": verdict.best.action.label,
            "best_ev": verdict.best.ev,
        }
