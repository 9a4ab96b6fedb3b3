"""What each action at a choice is worth to each class, and how sure that is."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from solver.game.payoffs import Floats
from solver.preflop.all_ins import Singles
from solver.preflop.payoffs import Payoffs, Ranges


class Outlook(NamedTuple):
    """What follows each action. Each array is [action, class], or [class] for a single action."""

    evs: Floats
    errors: Floats  # how far the payoffs that it leads to may be out, on average
    multiway: Floats  # the chance of a three-way flop

    def of_best(self) -> Outlook:
        """For each class, the outlook of its best action."""
        best = self.evs.argmax(0)[None]
        return Outlook(*(np.take_along_axis(each, best, 0)[0] for each in self))


def by_sequence(payoffs: Payoffs, ranges: Ranges, seat: int, strategy: Floats) -> Floats:
    """The counterfactual figures of an outlook, as [figure, sequence, class]. Refresh first."""
    own, paid = payoffs.tree.seats[seat], payoffs.seats[seat]
    figures = (paid.values, paid.errors, paid.multiway)
    return np.array([own.back_up(figure(ranges), strategy) for figure in figures])


def outlooks(payoffs: Payoffs, ranges: Ranges, strategies: Sequence[Floats]) -> dict[str, Singles]:
    """By the key of each choice in the tree, its outlook as [figure, action, class]."""
    payoffs.refresh(ranges)
    found: dict[str, Singles] = {}
    for seat, own in enumerate(payoffs.tree.seats):
        if not own.nodes:
            continue
        figures = by_sequence(payoffs, ranges, seat, strategies[seat])[:, 1:].reshape(
            -1, *own.shape
        )
        figures /= ranges.chance_of(payoffs.seats[seat].others_at(own.nodes))[:, None]
        for at, node in enumerate(own.nodes):
            found[node.key] = figures[:, at, : len(node.actions)].astype(np.float32)
    return found
