"""A build on a turn or a flop. A leak there would take a new solve, so it is graded by EV lost."""

from __future__ import annotations

import msgspec
import numpy as np

from solver.errors import InputError
from solver.game.betting import State
from solver.game.engine import Step
from solver.game.payoffs import Floats
from solver.words import listing
from trainer.features.builds.problem import BuildProblem
from trainer.features.builds.range_losses import CORRECT_RANGE, RangeLosses, grade_of_range
from trainer.features.builds.records import (
    LEAST_SHOWN,
    BuildVerdict,
    HandRow,
    leak_share,
    rough_name,
)
from trainer.features.builds.verdict import advice_on, play_of
from trainer.grading.grader import Grader
from trainer.records.grades import GRADE_LIMITS

_MUCH_ALIKE = 0.8  # of the range


class RangeBuild(BuildProblem):
    measure = (
        "In a deck with cards to come, a build is graded by its EV lost against the equilibrium. "
        "What an opponent could win by adjusting to it is not measured."
    )
    on_testing = "Enter shows what it loses"

    def __init__(
        self, gto: Grader, state: State, allowed: float = CORRECT_RANGE, alike: float = 0.0
    ) -> None:
        """`alike` is as in `Build`."""
        super().__init__(gto, state, allowed)
        self.question = msgspec.structs.replace(self.question, alike=alike)
        self._losses = RangeLosses(gto.equilibrium, state)
        if not self._losses.dealt.any():
            raise InputError(
                f"the villain never takes the line {state.text!r}, so no strategy there can lose"
            )

    @property
    def takes_any_size(self) -> bool:
        return False

    @property
    def to_pass(self) -> str:
        if alike := self.question.alike:
            return f"play at least {alike:.0%} of your range as the solver does"
        return f"lose at most {leak_share(self.question.allowed)} of the pot"

    @property
    def short_aim(self) -> str:
        alike = self.question.alike
        return f"Match {alike:.0%} of the solver's play." if alike else super().short_aim

    def read(self, typed: str) -> str:
        self._losses.on_menu(self.chances(typed))
        return super().read(typed)

    def prepare(self, answer: str, on_step: Step = lambda: None) -> None:
        self._verdicts[answer] = self._verdict_on(self._losses.on_menu(self.chances(answer)))

    def _verdict_on(self, chances: Floats) -> BuildVerdict:
        losses, buckets, menu = self._losses, self.buckets, self.state.menu
        pot, lost, held = self.state.grading_pot, losses.of(chances), buckets.total(losses.dealt)
        yours, usual = (buckets.mean(each, losses.dealt) for each in (chances, losses.usual))
        costs, unlike = buckets.total(lost.sum(0)), held * np.abs(yours - usual).sum(0) / 2
        rows = {
            at: HandRow(
                buckets.names[at],
                play_of(menu, yours[:, at]),
                play_of(menu, usual[:, at]),
                float(costs[at]),
            )
            for at in np.flatnonzero(held).tolist()
        }
        loss, alike = float(lost.sum()), 1 - float(unlike.sum())
        grade = grade_of_range(loss / pot, self.question.allowed)
        is_costly = grade != "correct"
        overall = (
            f"Overall, you {self._shares(chances)}. The solver would {self._shares(losses.usual)}."
        )
        if is_costly:
            fault = f"the wrong hands {menu[int(lost.sum(1).argmax())].kind}"
            why = advice_on(rows[int(costs.argmax())], is_class=True)
        elif alike < self.question.alike:
            fault, why = "another plan", advice_on(rows[int(unlike.argmax())], is_class=True)
            overall = f"You play {alike:.0%} of your range as the solver does. {overall}"
        else:
            fault, why = "", f"That loses little, and {alike:.0%} of it is the solver's play."
            if alike < _MUCH_ALIKE:
                advice = advice_on(rows[int((costs if loss else unlike).argmax())], is_class=True)
                why = f"That loses little, but an opponent who adjusts may win more. {advice}"
        return BuildVerdict(
            grade="inaccuracy" if fault and grade == "correct" else grade,
            leak=loss,
            mean_ev_lost=loss,
            starting_pot=pot,
            fault=fault,
            why=why,
            counter=(overall,),
            givers=buckets.words((costs * (costs >= costs.max() / 5))[buckets.of], "and")
            * is_costly,
            rows=tuple(rows.values()),
            is_ev_only=True,
        )

    def _shares(self, chances: Floats) -> str:
        shares = zip(self.state.menu, chances @ self._losses.dealt, strict=True)
        return listing(
            [
                f"{rough_name(each)} with {share:.0%}"
                for each, share in shares
                if share >= LEAST_SHOWN
            ],
            "and",
        )


def build_problem(
    gto: Grader, state: State, allowed: float | None = None, alike: float = 0.0
) -> BuildProblem:
    """`gto` is of the street that `state` is on. With no `allowed`, what is correct anywhere."""
    if gto.deck.game.deal.has_cards_to_come:
        return RangeBuild(gto, state, CORRECT_RANGE if allowed is None else allowed, alike)
    return BuildProblem(gto, state, GRADE_LIMITS["correct"] if allowed is None else allowed)
