"""Finds where the equilibrium mixes actions, and counts how often the player takes each."""

from __future__ import annotations

from collections.abc import Hashable

import numpy as np
from msgspec.structs import replace

from solver.game.betting import State
from trainer.grading.grader import Grader
from trainer.grading.leaks.significance import at_least, at_most
from trainer.grading.observations import SAME_SIZE_RATIO, nearest
from trainer.records.answer import AnyAnswer
from trainer.records.decision import Decision, Mix, Verdict
from trainer.records.grades import GRADE_LIMITS

_ONE_ROLL = 0.005  # An action that is taken less often than this gets no number of the roll.
_UNLIKELY = 0.1  # A count is off if luck would produce it less often than this.
_FEWEST_FOR_NEVER = 4  # "Never" or "always" is also off, after this many chances.


def mix_of(verdict: Verdict) -> Mix | None:
    """Return this decision's mix, or None if the solution is pure or a flaw favours one action."""
    mixed = verdict.mixed
    if len(mixed) < 2 or any(verdict.grade_for(each.ev) != "correct" for each in mixed):
        return None
    # A flaw's margin is wide, and a gap inside it is no evidence that the mix still holds.
    most = GRADE_LIMITS["correct"] * verdict.starting_pot
    if verdict.is_exploit and verdict.margin and verdict.best_ev - min(o.ev for o in mixed) > most:
        return None
    kind, chosen = mixed[-1].kind, verdict.chosen
    alike = [each for each in verdict.options if each.kind == kind and each.frequency]
    verb = "bluff" if kind == "bet" and verdict.concept == "bluffing" else kind
    if mixed[0].kind == kind:  # The solution mixes only between sizes.
        usual = max(alike, key=lambda each: each.frequency or 0)
        taken = nearest(chosen.action, [each.action for each in alike], SAME_SIZE_RATIO)
        size = "all-in" if usual.all_in else f"{usual.percent:.0f}% of the pot"
        times = int(taken == usual.action)
        return Mix(usual.action.label, verb, times, 1, usual.frequency or 0, size)
    action = alike[0].action.label if len(alike) == 1 else kind[0]
    aim = sum(each.frequency or 0 for each in alike)
    return Mix(action, verb, int(chosen.kind == kind), 1, aim)


def does_roll_apply(grader: Grader, state: State) -> bool:
    """Whether the equilibrium's play here is still correct against this villain, with every hand.

    Judging the whole range keeps the roll's presence from giving away one hand's answer.
    """
    equilibrium = grader.equilibrium
    if grader.villain == equilibrium.strategy:
        return True
    if not (reach := equilibrium.own_reach(state)).any():
        return False
    evs = np.nan_to_num(grader.responses[state.seat].evs(state, state.menu))
    is_wrong = evs.max(0) - evs > GRADE_LIMITS["correct"] * state.grading_pot
    is_taken = (equilibrium.strategy(state) >= _ONE_ROLL) & (reach > 0)
    return not (is_wrong & is_taken).any()


def is_off(mix: Mix) -> bool:
    is_pure = mix.times in (0, mix.of) and mix.of >= _FEWEST_FOR_NEVER and 0.25 <= mix.aim <= 0.75
    tail = min(at_most(mix.times, mix.of, mix.aim), at_least(mix.times, mix.of, mix.aim))
    return is_pure or (tail < _UNLIKELY and mix.of > 2)


class MixCounts:
    """One drill's running counts, by game, node and class of hand."""

    def __init__(self) -> None:
        self._latest: dict[Hashable, tuple[Decision, Mix]] = {}

    def counted(self, answer: AnyAnswer) -> AnyAnswer:
        """Add the drill's earlier counts to the answer's mix. Call `keep` once it is saved."""
        if (key := _key(answer)) not in self._latest:
            return answer
        before, mix = self._latest[key][1], answer.any_verdict.mix
        mix = replace(mix, times=before.times + mix.times, of=before.of + mix.of)
        return replace(answer, verdict=replace(answer.any_verdict, mix=mix))

    def keep(self, answer: AnyAnswer) -> None:
        if (key := _key(answer)) and isinstance(answer.question, Decision):
            self._latest[key] = answer.question, answer.any_verdict.mix

    @property
    def off(self) -> list[tuple[Decision, Mix]]:
        return [(asked, mix) for asked, mix in self._latest.values() if is_off(mix)]


def _key(answer: AnyAnswer) -> Hashable | None:
    asked, verdict = answer.question, answer.verdict
    if not (isinstance(asked, Decision) and isinstance(verdict, Verdict) and verdict.mix):
        return None
    # The combos of a class need not mix alike, and only those that do are counted together.
    aim = round(verdict.mix.aim, 1)
    return answer.drill.game_hash, asked.line, asked.hand_class, verdict.mix.action, aim
