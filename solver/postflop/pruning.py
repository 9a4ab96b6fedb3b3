"""Clearing away the residue that CFR leaves on a large river's unused actions."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator

import numpy as np

from solver.game.best_response import BestResponse, Strategies, as_policy, exploitability
from solver.game.betting import SEATS, State
from solver.game.matchups import Ints
from solver.game.payoffs import Floats, Payoffs

# Boldest first: the least chance that some hand must have of getting to an action and taking it,
# and the least chance that any one hand may keep.
_THRESHOLDS = ((5e-2, 1e-2), (5e-2, 1e-3), (5e-2, 1e-4), (1e-2, 1e-4), (1e-3, 1e-5))
_DUST = (1e-6, 1e-9)
_SELDOM = (2e-2, 1e-3)
_MOST_MENDINGS = 4
CLEAR_LOSS = 2e-3  # of the pot: well inside the grade "correct"


def prunings(root: State, strategies: Strategies) -> Iterator[Strategies]:
    """Ever more timid ones, down to none. The caller takes the first that still meets its bound."""
    for for_action, for_hand in _THRESHOLDS:
        yield _pruned(root, strategies, for_action, for_hand)
    yield strategies


def pruned_for_grading(
    start: State,
    payoffs: Payoffs,
    strategies: Strategies,
    most_exploitable: float,
    on_step: Callable[[], None],
) -> tuple[Strategies, float]:
    """The boldest pruning that no grade contradicts, or else the nearest; and its `worst_loss`."""
    best, least = strategies, math.inf
    for pruned in prunings(start, strategies):
        on_step()
        if exploitability(start, payoffs, as_policy(pruned)) > most_exploitable:
            continue
        for seldom in _SELDOM:
            on_step()
            kept = _without_losers(start, payoffs, pruned, seldom)
            loss = worst_loss(start, payoffs, kept)
            if loss < least and exploitability(start, payoffs, as_policy(kept)) <= most_exploitable:
                best, least = kept, loss
            if least <= CLEAR_LOSS:
                return best, least
    return best, least


def mended(
    start: State,
    payoffs: Payoffs,
    strategies: Strategies,
    most_exploitable: float,
    on_step: Callable[[], None],
) -> Strategies:
    """Have hands stop doing whatever clearly loses, if that leaves the whole more consistent.

    CFR cannot settle a choice that almost never comes up, as against a hand of tiny weight.
    """
    if worst_loss(start, payoffs, strategies) <= CLEAR_LOSS:
        return strategies
    best = kept = _pruned(start, strategies, *_DUST)
    least = worst_loss(start, payoffs, best)
    for _ in range(_MOST_MENDINGS):
        if least <= CLEAR_LOSS:
            break
        on_step()
        kept = _without_losers(start, payoffs, kept, seldom=math.inf)
        loss = worst_loss(start, payoffs, kept)
        if loss < least and exploitability(start, payoffs, as_policy(kept)) <= most_exploitable:
            best, least = kept, loss
    return best


def worst_loss(start: State, payoffs: Payoffs, strategies: Strategies) -> float:
    """The most EV that any hand loses by anything that it does, as a share of the pot."""
    losses = (
        loss[taken > 0].max(initial=0) for _, taken, loss in _turns(start, payoffs, strategies)
    )
    return float(max(losses, default=0))


def _turns(
    start: State, payoffs: Payoffs, strategies: Strategies
) -> Iterator[tuple[str, Floats, Floats]]:
    """Each choice, with the chance of getting to and taking each action, and the EV that loses."""
    responses = [BestResponse.against(as_policy(strategies), payoffs, seat) for seat in SEATS]
    for state in start.walk():
        if state.is_choice:
            arrives = responses[1 - state.seat].opponent_reach(state) / payoffs.weights[state.seat]
            evs = np.nan_to_num(responses[state.seat].evs(state, state.menu))
            yield state.key, strategies[state.key] * arrives, (evs.max(0) - evs) / start.rules.pot


def _without_losers(
    start: State, payoffs: Payoffs, strategies: Strategies, seldom: float
) -> Strategies:
    kept = dict(strategies)
    for key, taken, loss in _turns(start, payoffs, strategies):
        mass = strategies[key] * ((loss < CLEAR_LOSS / 2) | (taken >= seldom))
        kept[key] = _scaled_to_one(mass, loss.argmin(0))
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
        kept[state.key] = chances = _scaled_to_one(mass, (is_taken * (1 + chances)).argmax(0))
        for child, chance in zip(state.children, chances, strict=True):
            pending.append((child, arrivals | {state.seat: arrives * chance}))
    return kept


def _scaled_to_one(mass: Floats, fallback: Ints) -> Floats:
    """A hand with no mass left takes its `fallback` action."""
    mass[fallback, np.arange(mass.shape[1])] += ~mass.any(0)
    chances: Floats = mass / mass.sum(0)
    return chances
