"""A cheap start for a turn or a flop, in which rivers that are alike share their regrets.

Each iteration visits only one river of each group, and the members take turns. Hands stand in order
of strength on every river, so what the hand at some index learns on one is about right for the hand
at that index on the others. Nothing is added to the average strategy, and every river then goes on
from its own copy of the regrets, so the solve still converges to the equilibrium of the whole game.
"""

from __future__ import annotations

import numpy as np

from solver.game.engine import Step
from solver.game.matchups import Ints
from solver.holdem.cards import SUITS, Runout
from solver.postflop.arrays import Side
from solver.postflop.boards import numbered
from solver.postflop.kernels import UPDATE
from solver.postflop.lanes import WIDTH
from solver.postflop.layout import Layout
from solver.postflop.passes import Passes

_RIVERS_A_GROUP = 4
_ITERATIONS = 24  # With more, the noise of taking turns builds up regrets that are slow to fade.
WORTH = 14  # The regrets are then about as good as after this many whole iterations.


def warm_start(layout: Layout, passes: Passes, on_step: Step) -> None:
    """Give a new layout its first regrets."""
    *stages, rivers = (
        stage._replace(links=stage.links._replace(averages=False)) for stage in layout.stages
    )
    groups = _groups(layout.runouts[-1])
    members, sizes = groups.argsort(kind="stable"), np.bincount(groups)
    firsts, table = sizes.cumsum() - sizes, rivers.links.boards.copy()
    copies = np.bincount(groups, table[:, 2])
    shared = [_sharing(side, groups, firsts) for side in rivers.sides]
    stages.append(rivers._replace(sides=shared, links=rivers.links._replace(boards=table)))
    passes = passes.over(stages)
    for iteration in range(_ITERATIONS):
        table[:, 2:] = 0  # A board with no copies is skipped, so none can be left to open a slot.
        table[members[firsts + (np.arange(len(sizes)) + iteration) % sizes], 2] = copies
        for number in (2 * iteration, 2 * iteration + 1):
            rivers.links.entry_values[:] = 0
            passes.run(UPDATE, (number, number + 1), on_step)
    for side, sharing in zip(rivers.sides, shared, strict=True):
        lengths = -(-side.boards[:, 0] // WIDTH)
        blocks = np.column_stack([side.boards[:, 1], sharing.boards[:, 1], lengths])
        for own, source, rows in (blocks.astype(int) * side.actions).tolist():
            side.regret[own : own + rows] = side.regret[source : source + rows]
        on_step()


def _groups(rivers: list[Runout]) -> Ints:
    """Number each river's group.

    Its members follow the same turn and are near in rank. They all pair the board or none does,
    and they all bring the same flush or none.
    """
    ranks, suits = np.divmod(numbered(river.board for river in rivers), len(SUITS))
    pairs = (ranks[:, :-1] == ranks[:, -1:]).any(1)
    flush = np.where((suits == suits[:, -1:]).sum(1) >= 3, suits[:, -1], len(SUITS))
    parents = np.array([river.parent for river in rivers])
    kinds = 2 * (parents * (len(SUITS) + 1) + flush) + pairs
    order = kinds.argsort(kind="stable")  # The rivers of a turn are already in order of rank.
    _, firsts, of_river, sizes = np.unique(kinds[order], True, True, True)
    parts = np.maximum(np.rint(sizes / _RIVERS_A_GROUP).astype(int), 1)
    place, groups = np.arange(len(rivers)) - firsts[of_river], np.empty(len(rivers), int)
    groups[order] = (parts.cumsum() - parts)[of_river] + place * parts[of_river] // sizes[of_river]
    return groups


def _sharing(side: Side, groups: Ints, firsts: Ints) -> Side:
    """A copy in which each group uses the regrets of its member with the most hands."""
    largest = np.lexsort((-side.boards[:, 0], groups))[firsts]
    boards = side.boards.copy()
    boards[:, 1] = side.boards[largest[groups], 1]
    return side._replace(boards=boards)
