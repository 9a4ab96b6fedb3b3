"""A betting tree cut into its streets."""

from __future__ import annotations

from typing import NamedTuple

from solver.game.betting import State


class Street(NamedTuple):
    """One round of betting, under every line that leads to it.

    A line that is all-in passes through each street that is left, as both entry and exit.
    So does a fold at the root, since the other exits do not tell which hands made that fold.
    """

    entries: list[State]
    nodes: list[State]  # where a seat acts, breadth first
    exits: list[State]  # where the round ends with both seats in; they lead to the next street


def streets_from(root: State) -> list[Street]:
    streets, entries = [], [root]
    for number in range(root.street, root.rules.streets):
        nodes, exits, pending = [], [], list(entries)
        for state in pending:
            if state.street == number and not state.is_over:
                nodes.append(state)
                pending += state.children
            elif state.street > number or state.is_showdown or state.parent is root:
                exits.append(state)
        streets.append(Street(entries, nodes, exits))
        entries = [state.past_card for state in exits]
    return streets
