"""Mixing two replies of the villain's, above all for a typed size that lies near a listed one.

Many replies to a listed size are about equally good, and they pay differently to the hands that
never take it. A fresh solve for a size next to it can land on another of them, and a hand's price
would then jump. So within a narrow band the villain mixes in its reply to the listed size, and more
of it the nearer the size is.

The band is 1% of the pot after the bet, which from a bet of 100% reaches 98% and 102%. Inside it,
the mix can give a hand about 0.3% of the pot more than the reply rule alone would.
"""

from __future__ import annotations

import numpy as np

from solver.game.best_response import Strategies
from solver.game.betting import Action, State

# The band reaches this share of the pot after the listed bet, to each side. The listed reply is a
# little wrong for any other size, and so a wider band would let hands gain by it.
_BAND = 0.01
_CALL = 1  # its index on the menu of a seat that faces a bet


def mixed(root: State, first: Strategies, second: Strategies, first_share: float) -> Strategies:
    """The strategy of a seat that follows `first` with that chance, and otherwise `second`.

    `first` has only that seat's nodes. The mix pays a hand at most the mix of what the two pay it.
    """
    found: Strategies = {}
    pending = [(root, np.array(first_share), np.array(1 - first_share))]
    for state, by_first, by_second in pending:
        if state.key not in first:
            pending += ((child, by_first, by_second) for child in state.children)
            continue
        one, other = by_first * first[state.key], by_second * second[state.key]
        mass = np.where((one + other).any(0), one + other, first[state.key])
        found[state.key] = mass / mass.sum(0)
        pending += zip(state.children, one, other, strict=True)
    return found


def near_listed_sizes(after: State, reply: Strategies, known: Strategies) -> Strategies:
    """`reply` is the villain's strategy from `after` on, and `known` has the listed replies."""

    def distance(listed: State) -> float:
        return abs(listed.line[-1].percent - after.line[-1].percent)

    assert after.parent is not None
    siblings = (each for each in after.parent.children if each.line[-1].is_wager)
    listed = sorted((each for each in siblings if each.key in known), key=distance)
    if not listed:
        return reply
    # Between two listed sizes that are close together, the band ends halfway.
    band = min([_BAND * (100 + listed[0].line[-1].percent), *map(distance, listed[1:])])
    if (way := distance(listed[0]) / band) >= 1:
        return reply
    own_share = way**3 * (10 - 15 * way + 6 * way**2)  # It is level at both ends of the band.
    return mixed(after, reply, _copied(after, listed[0], known), own_share)


def _copied(after: State, listed: State, known: Strategies) -> Strategies:
    """The villain's strategy after the listed size, moved to the lines after the typed one."""
    copied, pending = {}, [(after, listed)]
    for state, twin in pending:
        if state.is_over:
            continue
        for action, child in zip(state.menu, state.children, strict=True):
            pending.append((child, twin if twin.is_over else twin.children[_index(action, twin)]))
        if state.seat == after.seat:
            copied[state.key] = chances = np.zeros((len(state.menu), known[listed.key].shape[1]))
            if (
                twin.is_over
            ):  # The listed line was all-in already, so only a sliver is left to call.
                chances[_CALL] = 1
            for at, action in enumerate(twin.menu):
                chances[_index(action, state)] += known[twin.key][at]
    return copied


def _index(action: Action, state: State) -> int:
    """Return the action's index on the state's menu, or that of the nearest one in chips.

    Two menus can differ where a raise is capped at the stack on one line and not on the other.
    """
    labels = [each.label for each in state.menu]
    if action.label in labels:
        return labels.index(action.label)
    return min(range(_CALL, len(labels)), key=lambda at: abs(state.menu[at].chips - action.chips))
