"""Asks and grades one decision in a hand."""

from __future__ import annotations

from collections.abc import Sequence

import msgspec

from solver.game.betting import SEAT_NAMES, Action, State
from solver.game.engine import Step
from solver.game.lines import read_action, sized_action
from solver.game.sizes import read_size
from solver.holdem.cards import FLOP_CARDS
from solver.words import listing
from trainer.decks.glossary import TERMS
from trainer.grading.explain import explained
from trainer.grading.grader import Grader
from trainer.grading.guessed_range import against_guess
from trainer.grading.mixes import does_roll_apply
from trainer.grading.problem import Problem
from trainer.records import wording
from trainer.records.decision import Decision, Option, Verdict
from trainer.records.wording import action_name, share

EV_AGAINST_GUESS = "EV against the guess, % of pot"
HOW_TO = (
    "Type x to check, f to fold, c to call, b75 to bet 75% of the pot, r100 to raise, "
    "a for all-in, ? for help or q to stop."
)


class DecisionProblem(Problem[Decision, Verdict]):
    refusal, how_to = "Not played", HOW_TO

    def __init__(
        self, grader: Grader, state: State, index: int, roll: int | None = None, read: str = ""
    ) -> None:
        """`index` picks the hand from its range. The line up to `state` must be prepared."""
        self.grader, self.state, self.index = grader, state, index
        self._deal, self._against_guess = grader.deal, dict[Action, Verdict]()
        holding = self._deal[state.seat][index]
        self.question = Decision(
            seat=state.seat,
            hand=holding.name,
            line=state.key,
            pot=state.pot,
            to_call=state.to_call,
            actions=tuple(action.label for action in state.offered),
            roll=roll if roll and does_roll_apply(grader, state) else None,
            hand_class=holding.hand_class,
            read=read,
            street=self._deal.street_names[0] if grader.deck.game.deal.has_cards_to_come else "",
            positions=grader.deck.positions,
        )

    def action(self, answer: str) -> Action:
        return read_action(self.state, answer)

    def read(self, typed: str) -> str:
        return self.action(typed).exact_label

    def read_shorthand(self, typed: str) -> str:
        if typed[:1].isdigit() or typed.lower() == "pot":
            return sized_action(self.state, read_size(typed)).exact_label
        return self.read(typed)

    def preview(self, typed: str) -> str:
        return action_name(self.action(typed))

    def is_prepared(self, answer: str) -> bool:
        action = self.action(answer)
        if self._is_guess_played_out and action not in self._against_guess:
            return False
        return self.grader.is_priced(self.state, action)

    def is_slow_to_prepare(self, answer: str) -> bool:
        return len(self.state.board) == FLOP_CARDS and not self.is_prepared(answer)

    def prepare(self, answer: str, on_step: Step = lambda: None) -> None:
        self.grader.price(self.state, [action := self.action(answer)], on_step)
        if self._is_guess_played_out:
            self._judge_guess(action, on_step)

    def mark(self, answer: str) -> Verdict:
        if self.grader.equilibrium.is_guessed:
            return self._judge_guess(self.action(answer), lambda: None)
        return explained(self.grader, self.state, self.index, self.action(answer))

    @property
    def _is_guess_played_out(self) -> bool:
        """Whether the later streets are played out for each guess at a range, which takes time."""
        return self.grader.equilibrium.is_guessed and self._deal.has_cards_to_come

    def _judge_guess(self, action: Action, on_step: Step) -> Verdict:
        if action not in self._against_guess:
            verdict = against_guess(self.grader, self.state, self.index, action, on_step)
            self._against_guess[action] = verdict
        return self._against_guess[action]

    @property
    def prompt(self) -> list[str]:
        state, asked = self.state, self.question
        stack = wording.at_table(state.behind(state.seat), state.rules)
        price = f" {wording.price_of_call(state)}" if state.to_call else ""
        others = ["any other size"] if state.takes_any_size else []
        held = [*self._deal.setting, f"You have {self._deal.in_words(asked.hand)}."]
        return [
            *([" ".join(held)] if state.cards else []),
            f"Pot {wording.pot_in_words(state)}. Your stack is {stack}.{price}",
            *([f"Your roll is {asked.roll}."] if asked.roll else []),
            f"Your action: {listing([*asked.actions, *others])}?",
        ]

    def help(self) -> list[str]:
        terms = [f"{term}: {meaning}" for term, meaning in TERMS.items()]
        more = "Type w for every EV of the last verdict, and its arithmetic."
        return [*self.grader.deck.rules, *terms, HOW_TO, more]

    def told(self, verdict: Verdict, in_full: bool, is_counted: bool = True) -> list[str]:
        """Pass `is_counted=False` outside a drill, where no running count of a mix is kept."""
        lines = verdict_in_brief(verdict, self.question.roll, is_counted)
        if not in_full:
            left = len(verdict.options) - len(verdict.rows)
            more = [f"  Type w for {wording.count(left, 'more size')}."] if left else []
            return [*lines, *(f"  {row}" for row in ev_table(verdict, verdict.rows)), *more]
        lines += [verdict.comparison, *(f"  {row}" for row in ev_table(verdict, verdict.options))]
        lines += filter(None, [verdict.precision])
        for part in verdict.working:
            lines.append(f"{part.heading}: {part.text}".rstrip())
            lines += [f"  {row}" for row in part.sums(verdict.starting_pot, verdict.unit)]
        return lines

    @property
    def facts(self) -> dict[str, object]:
        return msgspec.structs.asdict(self.question) | {
            "seat": SEAT_NAMES[self.state.seat],
            "line": self.state.text,
            "unit": self.state.rules.unit or None,
            "any_size": self.state.takes_any_size,
            "board": "".join(self._deal.board),
        }

    def verdict_facts(self, verdict: Verdict) -> dict[str, object]:
        rolled = verdict.rolled(roll) if (roll := self.question.roll) else None
        return grade_keys(verdict) | {"rolled": rolled.action.label if rolled else None}


def verdict_in_brief(verdict: Verdict, roll: int | None, is_counted: bool) -> list[str]:
    """The grade, the reason, and what the roll picked."""
    headline = f"{verdict.grade.capitalize()}: {verdict.cost}."
    if verdict.is_too_close:
        headline = f"Too close to call. {verdict.cost}."
    if mix := verdict.sound_mix:
        headline = f"A mix: {mix.text if is_counted else mix.aim_text}"
        headline += f" {verdict.cost}." * verdict.falls_short
    return [headline, f"Why: {verdict.why}", *filter(None, [verdict.roll_advice(roll)])]


def grade_keys(verdict: Verdict) -> dict[str, object]:
    return {
        "ev_lost": None if verdict.bounds else verdict.ev_lost,
        "bounds": verdict.bounds,
        "grade": verdict.grade,
        "action": verdict.chosen.action.label,
        "ev": verdict.chosen.ev,
        "best": verdict.best.action.label,
        "best_ev": verdict.best_ev,
        "pots_lost": None if verdict.bounds else verdict.pots_lost,
        "margin": verdict.margin,
        "too_close": verdict.is_too_close,
        "beat_menu": verdict.beat_menu,
        "concept": verdict.concept,
        "why": verdict.why,
        "mix": msgspec.to_builtins(verdict.mix),
        "working": msgspec.to_builtins(verdict.working),
        "options": [
            {"action": option.action.label, "ev": option.ev, "frequency": option.frequency}
            for option in verdict.options
        ],
    }


def ev_table(verdict: Verdict, options: Sequence[Option]) -> list[str]:
    rows = [["Action", EV_AGAINST_GUESS if verdict.bounds else "EV, % of pot", "Equilibrium", ""]]
    for option in options:
        frequency = "-" if option.frequency is None else share(option.frequency)
        ev = wording.in_pots(option.ev, verdict.starting_pot)
        rows.append([action_name(option.action), ev, frequency, verdict.marks(option)])
    if verdict.bounds:  # The frequencies would only repeat the guess, as if it were known.
        return wording.aligned([(name, ev, marks) for name, ev, _, marks in rows], "<><")
    return wording.aligned(rows, "<>><")
