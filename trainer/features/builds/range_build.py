"""A build on a turn or a flop. Finding a leak there would take a new solve, so EV lost is used."""

from __future__ import annotations

from collections.abc import Mapping

import msgspec
import numpy as np

from solver.errors import InputError
from solver.game.betting import State
from solver.game.engine import Step
from solver.game.payoffs import Floats, per_match
from solver.words import listing
from trainer.features.builds.advice import Advice, Chances
from trainer.features.builds.problem import BuildProblem
from trainer.features.builds.records import LEAST_SHOWN, BuildVerdict, leak_share, rough_name
from trainer.features.builds.verdict import grade_of_range, rows_of
from trainer.grading.grader import Grader
from trainer.records.grades import GRADE_LIMITS

# The most that a range may lose and be correct, as a share of the pot a hand. It is more than for
# one hand, since a range that is stated by class cannot follow every suit.
CORRECT_RANGE = 0.01
_MUCH_ALIKE = 0.8  # of the range


class RangeBuild(BuildProblem):
    """Grades by looking up EVs. Its arrays are shaped [action, hand], over the node's menu."""

    measure = (
        "In a deck with cards to come, a build is graded by its EV lost against the equilibrium. "
        "What an opponent could win by adjusting to it is not measured."
    )
    on_testing = "Enter shows what it loses"
    takes_any_size = False

    def __init__(
        self, gto: Grader, state: State, allowed: float = CORRECT_RANGE, alike: float = 0.0
    ) -> None:
        super().__init__(gto, state, allowed)
        self.question = msgspec.structs.replace(self.question, alike=alike)
        response, self.usual = gto.responses[state.seat], gto.equilibrium.strategy(state)
        self.evs: Floats = np.nan_to_num(response.evs(state, state.menu))
        met = gto.equilibrium.payoffs.matches(state.seat, response.opponent_reach(state))
        if not (dealt := self.reach * met).any():
            raise InputError(
                f"the villain never takes the line {state.text!r}, so no strategy there can lose"
            )
        self.dealt: Floats = dealt / dealt.sum()  # how often each hand is the one held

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
        self.strategy(typed)
        return super().read(typed)

    def strategy(self, answer: str) -> Floats:
        menu, chances = self.state.menu, self.chances(answer)
        if typed := [action.label for action in chances if action not in menu]:
            labels = listing([action.label for action in menu])
            raise InputError(f"{typed[0]} is not solved here; use {labels}")
        return np.array([chances.get(action, 0 * self.dealt) for action in menu])

    def defence(self, kept: Mapping[str, float]) -> Floats:
        """The strategy that folds all but `kept`, and calls or raises those as is best for each."""
        shares = np.array([kept.get(each.name, 0.0) for each in self.deal[self.state.seat]])
        chances: Floats = np.eye(len(self.evs))[:, 1 + self.evs[1:].argmax(0)] * shares
        chances[0] = 1 - shares
        return chances

    def losses(self, chances: Floats) -> Floats:
        """The chips lost a hand by each action and hand, beyond the solution's own error."""
        behind = self.evs.max(0) - self.evs
        lost, error = self.dealt * chances * behind, (self.dealt * self.usual * behind).sum(0)
        beyond: Floats = lost * per_match(np.maximum(lost.sum(0) - error, 0), lost.sum(0))
        return beyond

    def unlike(self, chances: Floats) -> Floats:
        """The share of the range, in each class, that does not play as the solver plays it."""
        yours, usual = (self.buckets.mean(each, self.dealt) for each in (chances, self.usual))
        shares: Floats = self.buckets.total(self.dealt) * np.abs(yours - usual).sum(0) / 2
        return shares

    def prepare(self, answer: str, on_step: Step = lambda: None) -> None:
        self.keep(answer, *self._verdict_on(self.strategy(answer)))

    def _loss_of(self, chances: Chances) -> float:
        rows = [chances.get(action, 0 * self.dealt) for action in self.state.menu]
        return float(self.losses(np.array(rows)).sum())

    def _verdict_on(self, chances: Floats) -> tuple[BuildVerdict, Advice | None]:
        buckets, menu, pot = self.buckets, self.state.menu, self.state.grading_pot
        lost = self.losses(chances)
        costs = buckets.total(lost.sum(0))
        rows = rows_of(buckets, menu, (chances, self.usual), self.dealt, costs)
        unlike = self.unlike(chances)
        loss, alike = float(lost.sum()), 1 - float(unlike.sum())
        grade = grade_of_range(loss / pot, self.question.allowed)
        is_costly = grade != "correct"
        overall = (
            f"Overall, you {self._shares(chances)}. The solver would {self._shares(self.usual)}."
        )
        adviser, advice = self.adviser(dict(zip(menu, chances, strict=True)), self.dealt), None
        fault, why = "", f"That loses little, and {alike:.0%} of it is the solver's play."
        if is_costly:
            fault = f"the wrong hands {menu[int(lost.sum(1).argmax())].kind}"
            advice = adviser.best(loss, self.question.allowed * pot, self._loss_of)
        elif alike < self.question.alike:
            # A class that plays as the solver does loses nothing, so the loss cannot rise.
            fault, advice = "another plan", adviser.copying([int(unlike.argmax())], self._loss_of)
            overall = f"You play {alike:.0%} of your range as the solver does. {overall}"
        elif alike < _MUCH_ALIKE:
            nearer = adviser.copying([int((costs if loss else unlike).argmax())], self._loss_of)
            why = f"That loses little, but an opponent who adjusts may win more. {nearer.text}"
        verdict = BuildVerdict(
            grade="inaccuracy" if fault and grade == "correct" else grade,
            leak=loss,
            mean_ev_lost=loss,
            starting_pot=pot,
            fault=fault,
            why=why,
            counter=(overall,),
            givers=buckets.words((costs * (costs >= costs.max() / 5))[buckets.of], "and")
            * is_costly,
            rows=rows,
            is_ev_only=True,
            allowed=self.question.allowed,
        )
        return verdict, advice

    def _shares(self, chances: Floats) -> str:
        shares = zip(self.state.menu, chances @ self.dealt, strict=True)
        told = [f"{rough_name(a)} with {share:.0%}" for a, share in shares if share >= LEAST_SHOWN]
        return listing(told, "and")


def build_problem(
    gto: Grader, state: State, allowed: float | None = None, alike: float = 0.0
) -> BuildProblem:
    """Make the build that suits the deck. `gto` must be the grader of `state`'s street."""
    if gto.deck.game.deal.has_cards_to_come:
        return RangeBuild(gto, state, CORRECT_RANGE if allowed is None else allowed, alike)
    return BuildProblem(gto, state, GRADE_LIMITS["correct"] if allowed is None else allowed)
