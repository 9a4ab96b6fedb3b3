"""Clearing away the residue that CFR leaves on a large river's unused actions."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from solver.best_response import BestResponse, Strategies, as_policy
from solver.betting import SEATS, State
from solver.payoffs import Floats, Payoffs

# Boldest first: the least chance that some hand must have of getting to an action and taking it,
# and the least chance that any one hand may keep.
_THRESHOLDS = ((5e-2, 1e-2), (5e-2, 1e-3), (1e-2, 1e-4), (1e-3, 1e-5))
_SELDOM = 0.02
_CLEAR_LOSS = 1e-3  # of the pot


def prunings(root: State, strategies: Strategies) -> Iterator[Strategies]:
    """Ever more timid ones, down to none. The caller takes the first that is still sound."""
    for for_action, for_hand in _THRESHOLDS:
        yield _pruned(root, strategies, for_action, for_hand)
    yield strategies


def without_losers(start: State, payoffs: Payoffs, strategies: Strategies) -> Strategies:
    """Without what a hand seldom does and clearly loses by: a grade would contradict it."""
    responses = [BestResponse.against(as_policy(strategies), payoffs, seat) for seat in SEATS]
    kept = dict(strategies)
    for state in start.walk():
        if state.is_choice:
            chances, seat = strategies[state.key], state.seat
            arrives = responses[1 - seat].opponent_reach(state) / payoffs.weights[seat]
            evs = np.nan_to_num(responses[seat].evs(state, state.menu))
            loses = evs < evs.max(0) - _CLEAR_LOSS * state.rules.pot
            mass = chances * ~(loses & (chances * arrives < _SELDOM))
            mass[evs.argmax(0), np.arange(mass.shape[1])] += ~mass.any(0)
            kept[state.key] = mass / mass.sum(0)
    return kept


def _pruned(root: State, strategies: Strategies, for_action: float, for_hand: float) -> Strategies:
    kept: Strategies = {}
    pending: list[tuple[State, dict[int, Floats]]] = [(root, {})]
    for state, arrivals in pending:
        if state.is_over:
            continue
        chances = strategies[state.key]
        arrives = arrivals.get(state.seat, np.ones(chances.shape[1]))
        most = (chances * arrives).max(1, keepdims=True)
        is_taken = most >= for_action * most.max()
        mass = chances * (chances >= for_hand) * is_taken
        mass[(is_taken * (1 + chances)).argmax(0), np.arange(mass.shape[1])] += ~mass.any(0)
        kept[state.key] = chances = mass / mass.sum(0)
        for child, chance in zip(state.children, chances, strict=True):
            pending.append((child, arrivals | {state.seat: arrives * chance}))
    return kept
