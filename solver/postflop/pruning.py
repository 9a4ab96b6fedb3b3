"""Clearing away the residue that CFR leaves on a large river's unused actions."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.game.best_response import BestResponse, Strategies, as_policy, exploitability
from solver.game.betting import SEATS, State
from solver.game.matchups import Ints
from solver.game.payoffs import Floats, Payoffs

# Each pair is one way to prune, boldest first. An action is dropped unless some hand gets to it and
# takes it with the first chance. A single hand drops an action that it takes with less than the
# second.
_THRESHOLDS = ((5e-2, 1e-2), (5e-2, 1e-4), (1e-2, 1e-4), (1e-3, 1e-5), (1e-6, 1e-9))
CLEAR_LOSS = 2e-3  # of the pot: well inside the grade "correct"
_SELDOM = 1e-3
_CHANCE_PER_LOSS = 20


class _Choice(NamedTuple):
    """One node. The arrays are [action, hand]."""

    state: State
    chances: Floats
    taken: Floats  # the chance that the hand both gets here and takes the action
    loss: Floats  # the EV that the action loses, in starting pots

    def traces(self) -> NDArray[np.bool_]:
        """The losing actions that CFR has almost, but not quite, given up."""
        return (self.loss >= CLEAR_LOSS / 2) & (self.taken < _SELDOM)

    def fading(self) -> NDArray[np.bool_]:
        """The losing actions whose chance is small beside their loss, which CFR is giving up."""
        loss_here = self.loss * self.state.rules.pot / self.state.pot
        return (self.loss >= 1.5 * CLEAR_LOSS) & (self.chances < _CHANCE_PER_LOSS * loss_here)

    def losers(self) -> NDArray[np.bool_]:
        return self.loss >= CLEAR_LOSS / 2


@dataclass(frozen=True)
class Profile:
    """Both seats' strategies, and what the exact best responses find in them, in pots."""

    start: State
    payoffs: Payoffs
    strategies: Strategies

    @cached_property
    def exploitability(self) -> float:
        return exploitability(self.start, self.payoffs, as_policy(self.strategies))

    @cached_property
    def worst_loss(self) -> float:
        """The most EV that any hand loses by anything that it does."""
        losses = (each.loss[each.taken > 0].max(initial=0) for each in self._choices)
        return float(max(losses, default=0))

    def updated(self, strategies: Strategies) -> Profile:
        return replace(self, strategies=self.strategies | strategies) if strategies else self

    def pruned(self, most_exploitable: float) -> Iterator[Profile]:
        """Yield each pruning that keeps within the bound, boldest first, and then no pruning."""
        candidates = map(self.updated, prunings(self.start, self.strategies))
        yield from (each for each in candidates if each.exploitability <= most_exploitable)
        yield self

    def cleaned(self, most_pruned: float, most_mended: float, tries: int) -> Profile:
        """Return the boldest pruning whose losses are all small once it is mended.

        If none of those tried is, return the one with the least loss.
        """
        found = []
        for pruned in itertools.islice(self.pruned(most_pruned), tries):
            found.append(pruned.mended(most_mended))
            if found[-1].worst_loss <= CLEAR_LOSS:
                break
        return min(found, key=lambda profile: profile.worst_loss)

    def mended(self, most_exploitable: float) -> Profile:
        """Have hands stop doing what clearly loses, so that no grade contradicts the strategy.

        Dropping an action changes the ranges, and so what the other seat's actions lose. So the
        smallest changes are tried first, and the result with the least loss is returned. The last
        steps settle the choices that almost never come up, such as against a hand of tiny weight.
        """
        best = kept = self
        for to_drop in (_Choice.traces, _Choice.fading, *[_Choice.losers] * 4):
            if best.worst_loss <= CLEAR_LOSS:
                break
            kept = kept._without(to_drop)
            if kept.exploitability > most_exploitable:
                break
            if kept.worst_loss < best.worst_loss:
                best = kept
        return best

    def _without(self, to_drop: Callable[[_Choice], NDArray[np.bool_]]) -> Profile:
        kept = {
            each.state.key: _scaled_to_one(each.chances * ~to_drop(each), each.loss.argmin(0))
            for each in self._choices
        }
        return self.updated(kept)

    @cached_property
    def _choices(self) -> list[_Choice]:
        found, policy = [], as_policy(self.strategies)
        responses = [BestResponse.against(policy, self.payoffs, seat) for seat in SEATS]
        for state in self.start.walk():
            if state.is_choice:
                reach = responses[1 - state.seat].opponent_reach(state)
                chances = self.strategies[state.key]
                taken = chances * reach / self.payoffs.weights[state.seat]
                evs = np.nan_to_num(responses[state.seat].evs(state, state.menu))
                found.append(_Choice(state, chances, taken, (evs.max(0) - evs) / state.rules.pot))
        return found


def prunings(root: State, strategies: Strategies) -> Iterator[Strategies]:
    """Yield the strategies pruned less and less. The caller takes the first within its bound."""
    for for_action, for_hand in _THRESHOLDS:
        yield _pruned(root, strategies, for_action, for_hand)


def _pruned(root: State, strategies: Strategies, for_action: float, for_hand: float) -> Strategies:
    kept: Strategies = {}
    pending: list[tuple[State, dict[int, Floats]]] = [(root, {})]
    for state, arrivals in pending:
        if state.key not in strategies:  # The strategies may be those of one seat alone.
            pending += ((child, arrivals) for child in state.children)
            continue
        chances = strategies[state.key]
        arrives = arrivals.get(state.seat, np.ones(chances.shape[1]))
        most = (chances * arrives).max(1, keepdims=True)
        is_taken = most >= for_action * most.max()
        mass = chances * (chances >= for_hand) * is_taken
        kept[state.key] = chances = _scaled_to_one(mass, (is_taken * (1 + chances)).argmax(0))
        for child, chance in zip(state.children, chances, strict=True):
            pending.append((child, arrivals | {state.seat: arrives * chance}))
    return kept


def _scaled_to_one(mass: Floats, fallback: Ints) -> Floats:
    """Turn masses into chances. A hand with no mass left takes its `fallback` action."""
    mass[fallback, np.arange(mass.shape[1])] += ~mass.any(0)
    chances: Floats = mass / mass.sum(0)
    return chances
