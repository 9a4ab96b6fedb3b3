"""Asks and grades one decision before the flop."""

from __future__ import annotations

from dataclasses import dataclass

import msgspec
from msgspec.structs import replace

from solver.game.engine import Step
from solver.holdem.cards import cell_of
from solver.preflop.game import CLASS_INDEX
from solver.preflop.nodes import Action, Node, read_action
from solver.words import listing
from trainer.drill.exercise import LoneQuestion
from trainer.features.preflop import telling
from trainer.features.preflop.reasons import explain
from trainer.features.preflop.records import (
    Move,
    PreflopDecision,
    PreflopOption,
    PreflopVerdict,
    grade_beyond,
)
from trainer.features.preflop.spot import Spot
from trainer.grading.decision_problem import grade_keys, verdict_in_brief
from trainer.grading.mixes import mix_of
from trainer.grading.problem import Problem
from trainer.records.grades import NOISE
from trainer.records.wording import aligned, share

HOW_TO = (
    "Type one of the actions listed: f folds, c calls and a goes all-in. Where another size is "
    "offered, type the total in big blinds, such as 3.2, or a multiple of the bet, such as 4x. "
    "Type w for the arithmetic, ? for help or q to stop."
)


class PreflopProblem(Problem[PreflopDecision, PreflopVerdict]):
    refusal, how_to = "Not played", HOW_TO

    def __init__(self, spot: Spot, combo: str, roll: int | None = None) -> None:
        self.spot, self.hand, node = spot, CLASS_INDEX[cell_of(combo)], spot.node
        self._priced: dict[str, Spot] = {}  # by the label of an unlisted raise
        self.question = PreflopDecision(
            seat=node.seat,
            hand=combo,
            line=node.key,
            pot=node.pot,
            to_call=node.to_call,
            actions=tuple(move.label for move in spot.moves),
            roll=roll,
            hand_class=cell_of(combo),
            street="preflop",
            position=node.position,
            situation=telling.situation(node),
        )

    @property
    def takes_any_size(self) -> bool:
        return self.spot.node.takes_any_size

    @property
    def offered(self) -> list[Move]:
        return [move for move in self.spot.moves if move.label in self.question.actions]

    @property
    def aside(self) -> str:
        """A line that the view adds to the verdict."""
        return ""

    def move(self, typed: str) -> Move:
        return self.spot.move_of(self._action(typed))

    def after(self, answer: str) -> Node:
        return self.spot.node.after(self._action(answer))

    def _action(self, typed: str) -> Action:
        return read_action(self.spot.node, typed, self.takes_any_size)

    def is_prepared(self, answer: str) -> bool:
        action = self._action(answer)
        return action in self.spot.actions or action.label in self._priced

    def prepare(self, answer: str, on_step: Step = lambda: None) -> None:
        if not self.is_prepared(answer):
            action = self._action(answer)
            self._priced[action.label] = self.spot.with_raise(action)

    def read(self, typed: str) -> str:
        return self.move(typed).label

    def preview(self, typed: str) -> str:
        return self.move(typed).name

    def mark(self, answer: str) -> PreflopVerdict:
        move, pot = self.move(answer), self.spot.deck.pot
        spot = self.spot if move in self.spot.moves else self._priced[move.label]
        options = tuple(self._option(spot, each) for each in spot.moves)
        listed = [each for each in options if each.action in self.spot.moves]
        chosen, best_ev = spot.index_of(move), max(each.ev for each in listed)
        # Of actions that are level, name the one that the equilibrium takes most.
        level = [each for each in listed if each.ev >= best_ev - max(each.margin, NOISE * pot)]
        best = max(level, key=lambda each: (each.frequency or 0, each.ev))
        loss, margin = best_ev - options[chosen].ev, options[chosen].margin
        verdict = PreflopVerdict(
            grade=grade_beyond(loss, margin, pot),
            ev_lost=loss if loss > NOISE * pot else 0.0,
            starting_pot=pot,
            options=options,
            chosen_index=chosen,
            best_index=options.index(best),
            concept=spot.concept,
            residue=best_ev - best.ev,
            unit=spot.deck.unit,
            margin=margin,
        )
        mix = mix_of(verdict)
        if mix and mix.action == "a" and not mix.size:
            mix = replace(mix, verb="push")
        elif mix and mix.size:
            mix = replace(mix, size=spot.read(mix.action).name)
        verdict = replace(verdict, mix=mix)
        why, working = explain(spot, self.hand, verdict)
        return replace(verdict, why=why, working=working)

    def _option(self, spot: Spot, move: Move) -> PreflopOption:
        row = spot.index_of(move)
        return PreflopOption(
            kind=move.kind,
            chips=move.chips,
            percent=move.percent,
            all_in=move.all_in,
            ev=float(spot.evs[row, self.hand]),
            frequency=float(spot.chances[row, self.hand]) if spot.present[self.hand] else None,
            in_equilibrium=bool(spot.frequencies[row]),
            total=move.total,
            margin=float(spot.margins[row, self.hand]),
        )

    @property
    def story(self) -> list[str]:
        asked = self.question
        you = self.spot.who_you_are()
        return [
            f"{you}, and hold {asked.hand} ({asked.hand_class}).",
            telling.story(self.spot.node),
        ]

    @property
    def prompt(self) -> list[str]:
        asked = self.question
        roll = [f"Your roll is {asked.roll}."] if asked.roll else []
        choices = listing([*asked.actions, *["another size"] * self.takes_any_size])
        return [telling.stakes(self.spot.node), *roll, f"Your action: {choices}?"]

    def help(self) -> list[str]:
        return [*self.spot.deck.rules, *super().help()]

    def told(self, verdict: PreflopVerdict, in_full: bool, is_counted: bool = True) -> list[str]:
        lines = verdict_in_brief(verdict, self.question.roll, is_counted)
        lines += (f"  {row}" for row in gain_table(verdict))
        if in_full:
            lines += filter(None, [verdict.comparison, verdict.precision])
            lines += (f"{part.heading}: {part.text}" for part in verdict.working)
        return lines

    @property
    def facts(self) -> dict[str, object]:
        own = {"any_size": self.takes_any_size, "board": ""}
        return msgspec.structs.asdict(self.question) | own | self.spot.facts

    def verdict_facts(self, verdict: PreflopVerdict) -> dict[str, object]:
        rolled = verdict.rolled(roll) if (roll := self.question.roll) else None
        return grade_keys(verdict) | {
            "rolled": rolled.action.label if rolled else None,
            "ev_unit": verdict.unit,
        }


@dataclass(frozen=True, kw_only=True)
class PreflopHand(LoneQuestion):
    """A hand that ends with the player's decision. It is not played out, so it wins nothing."""

    @property
    def result_facts(self) -> dict[str, object]:
        asked = self.posed.question
        unplayed = dict.fromkeys(("won", "expected", "villain_hand"))
        return unplayed | {
            "seat": asked.position,
            "hand": asked.hand,
            "line": asked.line,
            "board": "",
        }


def gain_table(verdict: PreflopVerdict) -> list[str]:
    unit = "bb" if verdict.unit == "bb" else "prize money"
    rows = [("Action", f"{verdict.gain_heading}, {unit}", "Equilibrium", "")]
    for option in verdict.options:
        frequency = "-" if option.frequency is None else share(option.frequency)
        rows.append((option.name, verdict.gain(option), frequency, verdict.marks(option)))
    return aligned(rows, "<>><")
