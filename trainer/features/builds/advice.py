"""Finds the one change to a build that lowers its leak most, by computing the leak of each.

Copying the equilibrium with one hand is not enough: with the other hands as they were, that can
leak more. Arrays are shaped [action, hand], over the player's actions and the node's menu.

A change moves one hand or class toward the equilibrium's mix or toward one action, in twentieths of
the way, or moves every hand of one size to a size that the equilibrium uses. If no change removes a
tenth of the leak or makes the build correct, the advice names a few hands that halve it by
following the equilibrium together. Where later decisions are slow to solve, the changes are ranked
with those held fixed, and only the best two are solved. With cards to come, the same search uses EV
lost.
"""

from __future__ import annotations

import copy
import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from solver.game.betting import Action, State
from solver.game.engine import Step
from solver.game.payoffs import Floats
from solver.node_lock import Exploitation, NodeLock
from solver.words import listing
from trainer.features.builds.draft import STOPS
from trainer.features.builds.records import LEAST_SHOWN, how_often, rough_name
from trainer.features.builds.strategy_text import MOST_SIZES
from trainer.grading.buckets import Buckets

Chances = Mapping[Action, Floats]
Measure = Callable[[Chances], float]  # A strategy's leak or EV lost, in chips.

_NOTCHES = 20  # between a hand's present play and one that it may move toward
_LEAST_HELP = 0.1  # of the leak. If no single change mends this much, several hands change at once.
_LEVEL = 1e-3  # of the leak. Between changes this close, the one that was tried first wins.
_FINALISTS = 2
_LEAST_PART = 0.02  # An action that the equilibrium takes less often is not advised.
_MOST_SPELT_OUT = 2  # hands in one piece of advice
_MOST_QUICKLY_SOLVED = 40  # the player's later decisions, times the hands


class Advice(NamedTuple):
    text: str
    chances: Chances  # the whole strategy, once the advice is followed
    leak: float  # of that strategy


class Adviser:
    def __init__(
        self, buckets: Buckets, weights: Floats, stated: Chances, equilibrium: Chances
    ) -> None:
        """`weights` says how often each hand is the one held at the node."""
        self._buckets, self._weights = buckets, weights
        self._actions = sorted({**equilibrium, **stated}, key=lambda action: action.chips)
        self._stated, self._usual = (
            np.array([play.get(action, 0 * weights) for action in self._actions])
            for play in (stated, equilibrium)
        )
        self._stated_means = buckets.mean(self._stated, weights)
        self._usual_means = buckets.mean(self._usual, weights)
        self._held: list[int] = np.flatnonzero(buckets.total(weights)).tolist()

    def best(
        self, leak: float, allowed: float, measure: Measure, estimate: Measure | None = None
    ) -> Advice:
        """Return the best change. A quick `estimate` picks the few that a slow `measure` checks."""
        rough = estimate or measure
        tried = [*self._plays_of_one_class(leak, rough), *self._changes_of_size(rough)]
        if estimate:
            finalists = sorted(tried, key=lambda each: each.leak)[:_FINALISTS]
            tried = [each._replace(leak=measure(each.chances)) for each in finalists]
        enough = max((1 - _LEAST_HELP) * leak, allowed)
        if helpful := [each for each in tried if each.leak <= enough]:
            least = max(min(each.leak for each in helpful) + _LEVEL * leak, 0)
            return next(each for each in helpful if each.leak <= least)
        # The leak is about 0 once every class follows the equilibrium, so this always helps.
        advice = self.copying(self._fewest_to_copy(max(leak / 2, allowed), rough), measure)
        return advice if advice.leak <= enough else self.copying(self._held, measure)

    def copying(self, classes: Sequence[int], measure: Measure) -> Advice:
        """Advise the equilibrium's play, combo by combo, with these classes."""
        classes, chances = sorted(classes), self._chances(self._copied(classes))
        if len(classes) > _MOST_SPELT_OUT:
            names = listing([self._buckets.names[at] for at in classes], "and")
            names = "every hand" if classes == self._held else names
            text = f"Play {names} as the equilibrium does."
        else:
            text = " ".join(self._copy_in_words(at) for at in classes)
        together = "Changing one hand alone helps little. " * (len(classes) > 1)
        return Advice(together + text, chances, measure(chances))

    def _plays_of_one_class(self, leak: float, measure: Measure) -> Iterator[Advice]:
        """For each class, the best of its equilibrium play and the moves toward any one action."""
        is_used = (self._stated + self._usual) @ self._weights > 0
        pure = np.eye(len(self._actions))[is_used]
        to_beat = leak
        for at in self._held:
            usual = self._usual_means[:, at] * (self._usual_means[:, at] >= _LEAST_PART)
            found: list[Advice] = []
            for target in (usual / usual.sum(), *pure):
                found += self._moves_toward(at, target, leak, to_beat, measure)
                to_beat = min([to_beat, *(each.leak for each in found)])
            least = min((each.leak for each in found), default=0) + _LEVEL * leak
            yield from [each for each in found if each.leak <= least][:1]

    def _moves_toward(
        self, at: int, target: Floats, leak: float, to_beat: float, measure: Measure
    ) -> list[Advice]:
        """The whole move and the best part of it, or nothing if no part can get under `to_beat`."""
        start, is_in_class = self._stated_means[:, at], self._buckets.of == at

        @cache
        def moved(notches: int) -> Advice:
            mix = _rounded(start + (target - start) * notches / _NOTCHES)
            strategy = np.where(is_in_class, mix[:, None], self._stated)
            chances = self._chances(strategy)
            is_legal = sum(action.is_wager for action in chances) <= MOST_SIZES
            text = self._play_in_words(at, mix)
            return Advice(text, chances, measure(chances) if is_legal else np.inf)

        # A leak is convex in the strategy: it never falls faster than it does at first. The slope
        # is taken before rounding, which would blur so short a move.
        nudged = self._stated + is_in_class * (target[:, None] - self._stated) / _NOTCHES
        if leak - _NOTCHES * (leak - measure(self._chances(nudged))) >= to_beat:
            return []
        low, high = 1, _NOTCHES
        while low < high:
            middle = high - 1 if high == _NOTCHES and low == 1 else (low + high) // 2
            if moved(middle + 1).leak <= moved(middle).leak:
                low = middle + 1
            else:
                high = middle
        return [moved(_NOTCHES), moved(low)]

    def _changes_of_size(self, measure: Measure) -> Iterator[Advice]:
        """Each way to move all the hands at one size to a size that the equilibrium uses."""
        is_wager = [action.is_wager for action in self._actions]
        used = (np.flatnonzero(p @ self._weights * is_wager) for p in (self._stated, self._usual))
        for old, new in itertools.product(*used):
            before, after = (rough_name(self._actions[at]) for at in (old, new))
            if before != after:
                strategy = self._stated.copy()
                strategy[new], strategy[old] = strategy[new] + strategy[old], 0
                chances = self._chances(strategy)
                yield Advice(f"Wherever you {before}, {after} instead.", chances, measure(chances))

    def _fewest_to_copy(self, aim: float, measure: Measure) -> list[int]:
        """Start from the whole equilibrium, and give back each class that the aim can spare."""
        apart = self._buckets.total(np.abs(self._stated - self._usual).sum(0) * self._weights)
        copied = list(self._held)
        for at in sorted(self._held, key=lambda each: apart[each]):
            fewer = [each for each in copied if each != at]
            chances = self._chances(self._copied(fewer))
            is_legal = sum(action.is_wager for action in chances) <= MOST_SIZES
            if fewer and is_legal and (not apart[at] or measure(chances) <= aim):
                copied = fewer
        return copied

    def _copied(self, classes: Sequence[int]) -> Floats:
        return np.where(np.isin(self._buckets.of, classes), self._usual, self._stated)

    def _chances(self, strategy: Floats) -> Chances:
        rows = zip(self._actions, strategy, strict=True)
        return {action: row for action, row in rows if not action.chips or row @ self._weights > 0}

    def _copy_in_words(self, at: int) -> str:
        mix = self._usual_means[:, at]
        is_held = (self._buckets.of == at) & (self._weights > 0)
        if np.ptp(self._usual[:, is_held], axis=1).max() < _LEAST_PART:
            return self._play_in_words(at, mix)
        return f"{self._play_in_words(at, mix)[:-1]}, choosing the combos as the solver does."

    def _play_in_words(self, at: int, mix: Floats) -> str:
        name = self._buckets.names[at]
        shares = zip(self._actions, mix.tolist(), strict=True)
        parts = [(action, share) for action, share in shares if share >= LEAST_SHOWN]
        if len(parts) == 1:
            return f"With {name}, always {rough_name(parts[0][0])}."
        told = [f"{rough_name(a)} {how_often(share)}" for a, share in parts if a.chips]
        return f"With {name}, {listing(told, 'and')}."


def _rounded(mix: Floats) -> Floats:
    """Round a mix to shares that a player can set: a slider's stops, or whole points."""
    stops = np.array(STOPS)[np.abs(mix[:, None] - STOPS).argmin(1)]
    rounded: Floats = np.where(np.abs(stops - mix) <= LEAST_SHOWN, stops, mix.round(2))
    rounded[0 if rounded[0] >= _LEAST_PART else rounded.argmax()] += 1 - rounded.sum()
    return np.maximum(rounded, 0)


class TrialLock(NodeLock):
    """A locked node that can also price the strategies which are tried in the search for advice."""

    def leak_of(self, chances: Chances, on_step: Step) -> float:
        return max(NodeLock(self.equilibrium, self.state, dict(chances), on_step).gain, 0)

    @property
    def later_decisions(self) -> int:
        later = (each for action in self.actions for each in self.state.after(action).walk())
        return sum(each.is_choice and each.seat == self.state.seat for each in later)

    @property
    def is_slow(self) -> bool:
        """Whether solving the later decisions of every trial would keep the player waiting."""
        return self.later_decisions * len(self.reach) > _MOST_QUICKLY_SOLVED

    def bound_of(self, chances: Chances, on_step: Step) -> float:
        """The most that a strategy can leak, found without solving. It may use no new size.

        Later decisions are played as they were solved for this lock, or as in the equilibrium,
        whichever leaks less. If the player has none, this is the leak itself.
        """
        on_step()
        rows = np.array([chances.get(action, 0 * self.reach) for action in self.actions])
        ways = (True, False) if len(self._strategies) > 1 else (True,)
        return max(min(self._gain_with(rows, keeps_solved) for keeps_solved in ways), 0)

    def _gain_with(self, rows: Floats, keeps_solved: bool) -> float:
        node, usual = self.state, self.equilibrium.strategies

        def policy(state: State) -> Floats:
            if state.key == node.key:
                return rows
            if state.key not in self._strategies or state.key not in usual:
                return self._policy(state)
            # The solve says nothing useful of a hand that did not take the action before.
            was_there = self.chances[self.actions.index(state.line[len(node.line)])] > 0
            return np.where(was_there & keeps_solved, self._policy(state), usual[state.key])

        trial = copy.copy(self)
        added = self.after.response.opponent_reach.added
        trial.after = Exploitation(self.equilibrium, node.seat, policy, added)
        return trial.gain
