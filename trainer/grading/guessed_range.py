"""Grading a decision when the villain's range is a guess.

A villain who does what the solution never does is given the hands that lose least by it. That range
is balanced by construction, so every bluff-catcher breaks even against it, at any price. The
decision is therefore also priced with fewer bluffs, down to none, and with more, up to twice as
many. It is called right or wrong only if all those ranges agree.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from solver.game.betting import Action, State
from solver.game.engine import Step
from solver.game.payoffs import Floats
from trainer.grading.explain import with_reasons
from trainer.grading.grader import Grader
from trainer.grading.hand_strength import HandMask
from trainer.records.decision import Verdict
from trainer.records.grades import DEPENDS, NOISE, Working, grade_of
from trainer.records.wording import action_name, in_chips, share

# An action can be the best one only in between two extremes, so ranges in between are tried too.
_RANGES_TRIED = 7
_HARDLY_ANY = 0.01  # of a range
# A bet is a bluff if it has less equity than this when it is called. The higher bar is for the
# hands that the player beats, so that a thin bet with a blocker does not pass for a value bet.
_CLEAR_VALUE, _HOPELESS = 2 / 3, 0.1
_HALVINGS = 12  # These find a break-even point to well within the per cent that is shown.


class _Trial(NamedTuple):
    bluffs: float  # their share of the hands that the player can be up against
    grader: Grader
    verdict: Verdict


class _Ranges:
    """The guessed range, split into value hands and bluffs so that they can be remixed."""

    def __init__(
        self, grader: Grader, state: State, index: int, action: Action, on_step: Step
    ) -> None:
        self._grader, self._state, self._index, self._action = grader, state, index, action
        self._on_step = on_step
        payoffs = grader.equilibrium.payoffs
        self._unblocked = ~payoffs.blocked(state.seat, index)
        guess = grader.responses[state.seat].opponent_reach(state)
        dealt, is_bluff = payoffs.weights[1 - state.seat], _bluffs(grader, state, index)
        self.guessed_share = self._weight(guess * is_bluff) / self._weight(guess)
        # A guess can lack one kind of hand altogether. The villain's whole range then supplies it.
        self._value, self._bluffs = (
            self._scaled((guess if held >= _HARDLY_ANY else dealt) * kind)
            for kind, held in ((~is_bluff, 1 - self.guessed_share), (is_bluff, self.guessed_share))
        )

    @property
    def shares_to_try(self) -> list[float]:
        if not (self._value.any() and self._bluffs.any()):
            return []
        usual, state = self.guessed_share, self._state
        if usual < _HARDLY_ANY:
            # Doubling zero bluffs would test nothing, so use the share that balances the bet.
            usual = state.pot_odds if state.to_call else 0.5
        shares: list[float] = np.linspace(0, 2 * usual / (1 + usual), _RANGES_TRIED).tolist()
        return shares

    def trial(self, bluffs: float) -> _Trial:
        reach = (1 - bluffs) * self._value + bluffs * self._bluffs
        grader = self._grader.against_range(self._state.after(self._action), reach, self._on_step)
        return _Trial(bluffs, grader, grader.verdict(self._state, self._index, self._action))

    def break_even(self, worst: _Trial, towards: float) -> float | None:
        """Find the share of bluffs at which the action ties with the best action of `worst`."""

        def is_behind(bluffs: float) -> bool:
            verdict = self.trial(bluffs).verdict
            rival = verdict.options[worst.verdict.best_index]
            return rival.ev - verdict.chosen.ev > NOISE * verdict.starting_pot

        behind, level = worst.bluffs, towards
        if is_behind(level):
            return None
        for _ in range(_HALVINGS):
            middle = (behind + level) / 2
            behind, level = (middle, level) if is_behind(middle) else (behind, middle)
        return level

    def _weight(self, reach: Floats) -> float:
        return float(reach @ self._unblocked)

    def _scaled(self, reach: Floats) -> Floats:
        return reach / weight if (weight := self._weight(reach)) else 0 * reach


def against_guess(
    grader: Grader, state: State, index: int, action: Action, on_step: Step = lambda: None
) -> Verdict:
    """Return the explained verdict. Its grade is `depends` unless every range tried agrees."""
    ranges = _Ranges(grader, state, index, action, on_step)
    guess = _Trial(ranges.guessed_share, grader, grader.verdict(state, index, action))
    trials = [guess, *map(ranges.trial, ranges.shares_to_try)]
    pot = state.grading_pot
    # On a tie, `min` and `max` take the first trial, which is the guess itself.
    least, worst = (
        pick(trials, key=lambda trial: round(trial.verdict.ev_lost / pot, 5)) for pick in (min, max)
    )
    # A trial's own margin is wide where it was played out, and must not make a decision right.
    # Nor must a quick solve's.
    forgiven = 0.0 if guess.verdict.is_estimate else guess.verdict.margin
    if grade_of((worst.verdict.ev_lost - forgiven) / pot) == "correct":
        shown = guess
    elif all(trial.verdict.grade != "correct" for trial in trials):
        shown = least
    else:
        verdict = with_reasons(grader, state, index, guess.verdict)
        return replace(
            verdict,
            grade=DEPENDS,
            ev_lost=0.0,
            bounds=(least.verdict.ev_lost, worst.verdict.ev_lost),
            mix=None,
            why=_what_it_turns_on(ranges, state, least, worst),
            working=(_ranges_tried(state, trials), *verdict.working),
        )
    premise = "" if shown is guess else _even_if(state, shown.bluffs)
    verdict = with_reasons(shown.grader, state, index, shown.verdict, premise)
    return replace(verdict, working=(*verdict.working, _ranges_tried(state, trials)))


def _bluffs(grader: Grader, state: State, index: int) -> HandMask:
    """The villain's bluffs or, where the player faces no bet, its weak hands."""
    equilibrium, payoffs = grader.equilibrium, grader.equilibrium.payoffs
    arriving, villain = equilibrium.own_reach(state), 1 - state.seat
    ranges = [payoffs.weights[state.seat], arriving]
    if state.to_call and arriving.any():
        ranges.append(arriving * (1 - equilibrium.strategy(state)[0]))
    equity = np.zeros_like(payoffs.weights[villain])
    for reach in ranges:  # Each hand is measured against the narrowest range that it can meet.
        can_meet = payoffs.matches(villain, reach) > 0
        equity = np.where(can_meet, payoffs.equity(villain, state.street, reach), equity)
    is_beaten = payoffs.lead(state.seat, state.street, index) > 0
    bar = np.where(is_beaten, _CLEAR_VALUE, _HOPELESS) if state.to_call else 0.5 - NOISE
    found = equity < bar
    guess = grader.responses[state.seat].opponent_reach(state) * ~payoffs.blocked(state.seat, index)
    if guess @ ~found < _HARDLY_ANY * guess.sum() < guess @ ~is_beaten:
        return is_beaten  # The player's range is so strong that even the villain's best is behind.
    return found


def _what_it_turns_on(ranges: _Ranges, state: State, least: _Trial, worst: _Trial) -> str:
    subject = f"This {worst.verdict.chosen.kind}"
    loses = f"loses {_chips(state, worst.verdict.ev_lost)}"
    needs_more = least.bluffs > worst.bluffs
    point = ranges.break_even(worst, least.bluffs) or ranges.break_even(worst, float(needs_more))
    if state.to_call:
        case = f"it bluffs {share(worst.bluffs)} of the time" if worst.bluffs else "it never does"
        if not point:
            return f"{subject} turns on how often the villain bluffs, and {loses} if {case}."
        needs = f"the villain to bluff {'' if needs_more else 'at most '}{share(point)} of the time"
    else:
        case = f"{share(worst.bluffs) if worst.bluffs else 'none'} are"
        if not point:
            turns_on = "how many of the villain's hands are weak"
            return f"{subject} turns on {turns_on}, and {loses} if {case}."
        bound = "at least" if needs_more else "at most"
        needs = f"{bound} {share(point)} of the villain's hands to be weak"
    return f"{subject} needs {needs}, and {loses} if {case}."


def _even_if(state: State, bluffs: float) -> str:
    return f"Even with {share(bluffs) if bluffs else 'no'} {_weak(state)} in the assumed range"


def _ranges_tried(state: State, trials: list[_Trial]) -> Working:
    def told(trial: _Trial) -> str:
        verdict = trial.verdict
        cost = f"{_chips(state, verdict.ev_lost)} ({action_name(verdict.best.action)} is best)"
        cost = cost if verdict.ev_lost else "nothing"
        return f"with {share(trial.bluffs)} {_weak(state)}, {cost}"

    guess, *others = trials
    cases = {share(trial.bluffs): told(trial) for trial in (*others[:1], guess, *others[-1:])}
    return Working(
        "The villain's range is a guess",
        "The villain did what the solution never does, so its range is guessed to have "
        f"{share(guess.bluffs)} {_weak(state)}. Your {guess.verdict.chosen.kind} loses: "
        f"{'; '.join(cases.values())}.",
    )


def _weak(state: State) -> str:
    return "bluffs" if state.to_call else "weak hands"


def _chips(state: State, amount: float) -> str:
    return in_chips(amount, state.grading_pot, state.rules.unit)
