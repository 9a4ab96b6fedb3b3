"""One street's betting in sequence form, for one seat, as tables that the kernels follow."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from solver.game.betting import State
from solver.game.streets import Street
from solver.postflop.lanes import FIELDS, HALF, SCALE


class Sequences:
    """A *sequence* is the seat's own actions along a line. Each has a row of `Scratch.line`.

    First come the rows of the seat's actions, then a row of zeros, and then a row for each entry.
    After those, each exit has a row for its *matches*, which are how much of the other range a hand
    meets there. The last rows hold partial sums. Lists of rows are padded with the row of zeros, so
    that the lanes which hold no exit stay 0.

    No sequence leads to more than one exit, so an exit's value is written straight into that row.
    A fold has no exit. Its matches follow from those of the exits around it, and `terms` add its
    value in. They also take away the rake.
    """

    def __init__(self, street: Street, seat: int, is_first: bool) -> None:
        self._seat = seat
        choices = [node for node in street.nodes if node.seat == seat and node.is_choice]
        self.actions = sum(len(node.menu) for node in choices)
        self._zeros, self.rows = self.actions, self.actions + 1
        entry_rows, match_rows = self._take(len(street.entries)), self._take(len(street.exits))

        self.of_node: dict[str, slice] = {}
        before = dict(zip(street.entries, entry_rows, strict=True))
        nodes, first = [], 0
        for node in street.nodes:
            if node.seat == seat and node.is_choice:
                last = first + len(node.menu)
                nodes.append((before[node], first, last, 0))
                self.of_node[node.key] = slice(first, last)
                before.update(zip(node.children, range(first, last), strict=True))
                first = last
            else:
                before.update(dict.fromkeys(node.children, before[node]))
        self.nodes = _table(nodes)  # the row before each, its first action, and its last + 1
        # A fold at the root shares the bettor's sequence with the call, and has no value to add.
        exit_rows = [
            self._zeros if state.is_fold and state.seat == seat else before[state]
            for state in street.exits
        ]
        self.entry_rows, self.exit_rows, self.match_rows = (
            np.array([*rows, *[self._zeros] * (-len(rows) % HALF)], np.uint32) * SCALE
            for rows in (entry_rows, exit_rows, match_rows)
        )

        self._matches: dict[State, int] = dict(zip(street.exits, match_rows, strict=True))
        self._written = set(exit_rows)
        self._terms: list[tuple[int, int, int, int]] = []
        self._factors: list[float] = []
        for node in street.nodes:
            if node.wagers:
                self._add_fold(node, before[node.children[0]])
        # An all-in passes through each street that is left, and pays its rake on the first of them.
        for state in street.exits:
            if state.is_showdown and state.rake and (is_first or state not in street.entries):
                self._add(before[state], -_rake_of(state) / 2, self._matches[state])
        for entry in street.entries:
            if before[entry] not in self._written:
                self._add(before[entry], 0.0, self._zeros)
        order = _spaced_out(self._terms, self.rows)
        self.terms = _table(self._terms)[order]  # row = base + factor × (plus − minus)
        self.factors = np.array(self._factors)[order]

    def _take(self, count: int) -> range:
        self.rows += count
        return range(self.rows - count, self.rows)

    def _add(self, row: int, factor: float, plus: int, minus: int | None = None) -> None:
        base = row if row in self._written else self._zeros
        self._append(row, base, factor, plus, self._zeros if minus is None else minus)

    def _append(self, row: int, base: int, factor: float, plus: int, minus: int) -> None:
        self._terms.append((row, base, plus, minus))
        self._factors.append(factor)
        self._written.add(row)

    def _add_fold(self, node: State, row: int) -> None:
        fold, call, *raises = node.children
        won = _at_risk(fold) - _rake_of(fold) if fold.seat == self._seat else -_at_risk(fold)
        if node.seat == self._seat:
            self._add(row, won, self._matches_at(node))
        elif fold in self._matches:
            self._add(row, won, self._matches[fold])
        else:  # The hands that fold are those that neither call nor raise.
            self._add(row, won, self._matches_at(node), self._matches_at(call))
            for other in raises:
                self._add(row, -won, self._matches_at(other))

    def _matches_at(self, state: State) -> int:
        """The seat's own actions do not change the matches, so follow its check or call."""
        if state in self._matches:
            return self._matches[state]
        if state.seat == self._seat:
            row = self._matches_at(state.children[1 if state.wagers else 0])
        elif state.wagers:
            assert state.parent is not None
            row = self._matches_at(state.parent)
        elif not state.is_choice:
            row = self._matches_at(state.children[0])
        else:
            row, *others = map(self._matches_at, state.children)
            total = self._take(1)[0]
            for other in others:
                self._append(total, row, 1.0, other, self._zeros)
                row = total
        self._matches[state] = row
        return row


def _spaced_out(terms: list[tuple[int, int, int, int]], rows: int) -> list[int]:
    """An order with the same results, in which a term seldom has to wait for the one before it.

    Each term follows those that wrote the rows it reads. A partial sum is whole before it is read.
    """
    writes, depths = [0] * rows, []
    for row, base, plus, minus in terms:
        writes[row] = 1 + max(writes[row], writes[base], writes[plus], writes[minus])
        depths.append(writes[row])
    return sorted(range(len(terms)), key=depths.__getitem__)


def showdown_stake(state: State) -> float:
    """What a win at this showdown pays more than a tie, in starting pots.

    The winner pays all of the rake and a tie splits it. That is the same as both seats paying half,
    which `Sequences` adds as a term, and then playing for a stake that is smaller by that half.
    """
    return _at_risk(state) - _rake_of(state) / 2


def _at_risk(state: State) -> float:
    return 0.5 + min(state.spent) / state.rules.pot


def _rake_of(state: State) -> float:
    return state.rake / state.rules.pot


def _table(rows: list[tuple[int, int, int, int]]) -> NDArray[np.uint32]:
    return np.array(rows, np.uint32).reshape(-1, FIELDS) * SCALE
