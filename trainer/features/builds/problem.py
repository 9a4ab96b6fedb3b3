"""A build, as a question: what does every hand do at this node?"""

from __future__ import annotations

from functools import partial

import msgspec

from solver.errors import InputError, printable
from solver.game.betting import SEAT_NAMES, Action, State
from solver.game.engine import Step
from solver.game.payoffs import Floats
from solver.words import listing
from trainer.features.builds.advice import Advice, Adviser, Chances, TrialLock
from trainer.features.builds.draft import Draft
from trainer.features.builds.held_range import HeldRange
from trainer.features.builds.records import Build, BuildVerdict, Part, Play, in_words, leak_share
from trainer.features.builds.strategy_text import example, read_chances
from trainer.features.builds.verdict import verdict_on
from trainer.grading.buckets import Buckets
from trainer.grading.grader import Grader
from trainer.grading.problem import Problem
from trainer.records import wording
from trainer.records.grades import GRADE_LIMITS

_FIRST_SIZE = 100.0  # per cent of the pot


class BuildProblem(Problem[Build, BuildVerdict]):
    refusal = "Not graded"
    measure = (
        "The leak is what an opponent who knows your strategy wins from it, beyond what it wins "
        "against perfect play."
    )
    on_testing = "Enter shows what a perfect opponent wins from it"
    # Whether a key follows the advice. It is off in a test or a retry, which it would give away.
    applies_advice = False

    def __init__(self, gto: Grader, state: State, allowed: float = GRADE_LIMITS["correct"]) -> None:
        """`allowed` is a share of the pot. The line up to `state` must be prepared."""
        self.gto, self.state, self.deal = gto, state, gto.deal
        self.reach = gto.equilibrium.own_reach(state)
        if not has_hands(gto, state):
            raise InputError(
                f"in the equilibrium no hand of {SEAT_NAMES[state.seat]} takes the line "
                f"{state.text!r}, so no strategy there can leak"
            )
        self.buckets = Buckets(self.deal[state.seat])
        held = self.buckets.total(self.reach)
        self.classes = [name for name, some in zip(self.buckets.names, held, strict=True) if some]
        hands = zip(self.deal[state.seat], self.reach.tolist(), strict=True)
        fits = {each.name: [each.hand_class] for each in self.deal[state.seat]}
        self.held = HeldRange({h.name: reach for h, reach in hands if reach}, self.classes, fits)
        offered = tuple(action.label for action in state.offered)
        self.question = Build(state.seat, state.key, state.pot, state.to_call, offered, allowed)
        self._verdicts: dict[str, BuildVerdict] = {}
        self._advised: dict[BuildVerdict, str] = {}
        self._last_advised: str | None = None

    @property
    def first_actions(self) -> tuple[Action, ...]:
        """The actions that a draft starts with. Sizes that the solver found are not given away."""
        state = self.state
        if state.rules.found_bets and state.takes_any_size and not state.wagers:
            return state.offered[0], state.wager(_FIRST_SIZE)
        return state.offered

    def chances(self, answer: str) -> dict[Action, Floats]:
        return read_chances(self.deal, self.state, answer)

    def read(self, typed: str) -> str:
        self.chances(typed)
        return printable(typed.strip())

    def read_shorthand(self, typed: str) -> str:
        if self.applies_advice and typed.strip().lower() in ("a", "apply"):
            if self._last_advised is None:
                raise InputError("there is no advice to apply until a strategy goes wrong")
            return self._last_advised
        if not typed.strip():  # A stray Enter must not count as checking every hand.
            raise InputError(f"say what some hand does, as in {example(self.deal, self.state)}")
        return self.read(typed)

    def preview(self, typed: str) -> str:
        overall = (
            Part(action, float(chances @ self.reach / self.reach.sum()))
            for action, chances in self.chances(typed).items()
        )
        return f"a strategy to {in_words(tuple(overall))}"

    def is_prepared(self, answer: str) -> bool:
        return answer in self._verdicts

    def prepare(self, answer: str, on_step: Step = lambda: None) -> None:
        if self.is_prepared(answer):
            return
        lock = TrialLock(self.gto.equilibrium, self.state, self.chances(answer), on_step)
        self.gto.price(self.state, list(lock.locked), on_step)
        verdict, advice = verdict_on(lock, self.question.allowed), None
        if verdict.fault:
            exact, bound = (partial(way, on_step=on_step) for way in (lock.leak_of, lock.bound_of))
            advice = self.adviser(lock.locked, self.reach).best(
                verdict.leak,
                self.question.allowed * verdict.starting_pot,
                exact if lock.later_decisions else bound,
                bound if lock.is_slow else None,
            )
        self.keep(answer, verdict, advice)

    def adviser(self, stated: Chances, weights: Floats) -> Adviser:
        usual = zip(self.state.menu, self.gto.equilibrium.strategy(self.state), strict=True)
        return Adviser(self.buckets, weights, stated, dict(usual))

    def keep(self, answer: str, verdict: BuildVerdict, advice: Advice | None) -> None:
        """Hold the verdict for `mark`, with the advice as its `why`."""
        if advice:
            before, after = verdict.as_share(verdict.leak), verdict.as_share(advice.leak)
            effect = f" That cuts the {'loss' if verdict.is_ev_only else 'leak'} to {after}."
            verdict = msgspec.structs.replace(verdict, why=advice.text + effect * (after != before))
            draft = Draft(self.held, self.state.offered)
            draft.load({action: each[self.reach > 0] for action, each in advice.chances.items()})
            self._advised[verdict] = draft.text
        self._verdicts[answer] = verdict

    def mark(self, answer: str) -> BuildVerdict:
        self._last_advised = self.advised(self._verdicts[answer])
        return self._verdicts[answer]

    def advised(self, verdict: BuildVerdict) -> str | None:
        """The whole strategy once the verdict's advice is followed. None if it gave none."""
        return self._advised.get(verdict)

    @property
    def situation(self) -> str:
        state = self.state
        moves = wording.moves(state, state.seat) or ["You act first"]
        told = f"{'. '.join(moves)}. The pot is {wording.pot_in_words(state)}."
        if state.rules.is_raked:
            told += f" The rake is {wording.rake_in_words(state.rules)}."
        return " ".join([*self.gto.deck.game.deal.setting, told])  # Later cards are in the moves.

    @property
    def villains_hands(self) -> str:
        """List a toy villain's hands. In hold'em, only say whether a range is model-written."""
        if self.buckets.is_bucketed:
            return self.gto.deck.caveat
        return f"Villain holds {self.deal.range_in_words(1 - self.state.seat)}."

    @property
    def story(self) -> list[str]:
        seat = wording.seat_name(self.state.seat, self.gto.deck.positions)
        return [f"Build a strategy as {seat}. {self.situation} {self.villains_hands}".strip()]

    @property
    def prompt(self) -> list[str]:
        others = ["any other size"] if self.takes_any_size else []
        return [
            f"You can hold {listing(self.classes)}. "
            f"Your actions: {listing([*self.question.actions, *others])}.",
            "What does each hand do?",
        ]

    @property
    def how_to(self) -> str:
        return (
            f"Write it as in {example(self.deal, self.state)}. The share after the colon says how "
            f"often; whatever is left {self.state.menu[0].kind}s. Type ? for help or q to stop."
        )

    def help(self) -> list[str]:
        actions = "x checks, f folds, c calls, b75 bets 75% of the pot, r100 raises, a is all-in."
        more = "Type w for every hand of the last verdict."
        return [*self.gto.deck.rules, self.measure, self.aim, actions, self.how_to, more]

    @property
    def aim(self) -> str:
        return f"Aim to {self.to_pass}."

    @property
    def to_pass(self) -> str:
        return f"leak at most {leak_share(self.question.allowed)} of the pot"

    @property
    def short_aim(self) -> str:
        return f"Aim for {leak_share(self.question.allowed)} or less."

    @property
    def takes_any_size(self) -> bool:
        return self.state.takes_any_size

    def told(self, verdict: BuildVerdict, in_full: bool) -> list[str]:
        lines = [f"{verdict.grade.capitalize()}: it {verdict.verb}s {verdict.cost}.", verdict.why]
        if verdict.grade != "correct":
            lines[0] += f" {self.aim}"
        if self.applies_advice and self.advised(verdict):
            lines[1] += " Type a to apply this advice."
        if verdict.grade == "correct" and not in_full:
            return lines
        lines += filter(None, (*verdict.counter, verdict.who_pays))
        lines += (
            f"With {row.hand}: {row.told(verdict.starting_pot)}"
            for row in verdict.rows
            if in_full or in_words(row.yours) != in_words(row.equilibrium)
        )
        return [*lines, verdict.unadjusted] if in_full else lines

    @property
    def facts(self) -> dict[str, object]:
        return msgspec.structs.asdict(self.question) | {
            "kind": self.question.kind,
            "seat": SEAT_NAMES[self.state.seat],
            "line": self.state.text,
            "hand": None,
            "hands": self.held.hands,
            "classes": self.classes,
            "rules": self.gto.deck.rules,
            "any_size": self.takes_any_size,
            "board": "".join(self.deal.board),
        }

    def verdict_facts(self, verdict: BuildVerdict) -> dict[str, object]:
        play = self.advised(verdict)
        return {
            "grade": verdict.grade,
            "leak": None if verdict.is_ev_only else verdict.leak,
            "ev_lost": verdict.mean_ev_lost,
            "starting_pot": verdict.starting_pot,
            "why": verdict.why,
            "advice": {"text": verdict.why, "play": play} if play else None,
            "counter": list(verdict.counter),
            "rows": [
                {
                    "hand": row.hand,
                    "play": _by_label(row.yours),
                    "equilibrium": _by_label(row.equilibrium),
                    "loses": row.loses,
                }
                for row in verdict.rows
            ],
        }


def has_hands(gto: Grader, state: State) -> bool:
    """Whether the equilibrium brings the seat to act here with a hand that can be dealt."""
    payoffs, reach = gto.equilibrium.payoffs, gto.equilibrium.own_reach(state)
    return bool(payoffs.matches(1 - state.seat, reach).any())


def _by_label(play: Play) -> dict[str, float]:
    return {part.action.label: part.chance for part in play}
