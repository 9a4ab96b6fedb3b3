"""The villain's choice of reply as a linear program, in sequence form (von Stengel, 1996).

Columns come in blocks of one a hand: the chance that a villain's hand takes each sequence of
actions, the player's value at each choice, and the player's gain. Money is in starting pots.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

import highspy
import numpy as np

from solver.game.best_response import BestResponse, Policy, Strategies
from solver.game.betting import State
from solver.game.engine import Locked
from solver.game.payoffs import Floats, Payoffs, per_match
from solver.game.reply_rule import Subgame

Terms = dict[int, Floats]  # a block's first column -> coefficients [row, column of the block]
_RESIDUE = 1e-7
_OPTIONS = {
    "output_flag": False,
    "threads": 1,
    "primal_feasibility_tolerance": 1e-9,
    "dual_feasibility_tolerance": 1e-9,
    "small_matrix_value": 1e-12,
}
_FIRST_STRETCH = 0.4  # seconds of solving before the caller gets a chance to cancel

_SLACK = 2e-8  # of the pot: a strategy that gives up no more than this is an equilibrium
_SETTLED = 2e-5
_MOST_STEPS = 8


class NoReplyError(ArithmeticError):
    """The program is numerically too hard."""


class ReplyProgram:
    """The linear program whose solutions are the villain's replies in one subgame.

    A *solution* has a value for each column. It starts with each hand's gain and then what each
    hand is paid, both as EVs in pots.
    """

    def __init__(
        self,
        subgame: Subgame,
        on_step: Callable[[], None] = lambda: None,
        locked: Locked | None = None,
    ) -> None:
        """With `locked`, the villain acts at the root and must play those chances there."""
        payoffs, player, root, reach = subgame.payoffs, subgame.player, subgame.root, subgame.reach
        self._payoffs, self._player, self._on_step = payoffs, player, on_step
        self._subgame, self._locked = subgame, locked
        self._scale = reach.sum() * root.rules.pot
        self._ranged = np.diag(reach / self._scale)
        self._own, self._villains = np.eye(len(payoffs.weights[player])), np.eye(len(reach))
        self._to_evs = np.tile(subgame.in_pots(np.full(len(self._own), self._scale)), 2)
        self._lower: list[float] = []
        self._upper: list[float] = []
        self._rows: list[tuple[Terms, float]] = []  # each is at least 0, and at most its bound
        self._villain_actions: dict[str, list[int]] = {}

        self._gain = self._columns(self._own, 0, np.inf)
        self._pays = self._columns(self._own, -np.inf, np.inf)
        self._rows.append(({self._gain: self._own, self._pays: -self._own}, np.inf))
        self._at_least(self._pays, root, self._columns(self._villains, 1, 1))
        self._highs = self._load()

    def allow(self, allowed: Floats) -> None:
        """Count each hand's gain from these values, which are like `BestResponse.values`."""
        for hand, value in enumerate(allowed / self._scale):
            self._highs.changeRowBounds(hand, -value, np.inf)

    def cheapest(self, costs: Floats) -> Floats:
        """The solution that minimises these costs of its first entries."""
        highs, to_evs = self._highs, self._to_evs
        costs = np.append(costs, np.zeros(len(to_evs) - len(costs))) * to_evs
        # A cost that rounding has made negative would leave the program unbounded.
        costs = per_match(np.maximum(costs, 0), costs.max(keepdims=True))
        highs.changeColsCost(len(costs), np.arange(len(costs), dtype=np.int32), costs)
        if not self._run():
            highs.clearSolver()  # The last basis can be a bad place to start from.
            if not self._run():
                raise NoReplyError(f"the reply to {self._subgame.root.text!r} could not be found")
        solution = np.array(highs.getSolution().col_value)
        solution[: len(to_evs)] *= to_evs
        return solution

    def safest(self, allowed: Floats) -> Strategies:
        """Some reply that minimises the plain sum of the gains."""
        self.allow(allowed)
        return self.strategies(self.cheapest(self._subgame.shares))

    def minimax(self) -> Strategies:
        """Some reply that holds the player's whole range to the least."""
        shares = self._subgame.shares
        return self.strategies(self.cheapest(np.append(0 * shares, shares)))

    def strategies(self, solution: Floats) -> Strategies:
        strategies, width = {}, len(self._villains)
        for key, blocks in self._villain_actions.items():
            mass = np.array([solution[block : block + width] for block in blocks])
            mass[mass < _RESIDUE] = 0
            mass[0, ~mass.any(0)] = 1
            strategies[key] = per_match(mass, mass.sum(0))
        return strategies

    def _run(self) -> bool:
        highs, status, seconds = self._highs, highspy.HighsModelStatus.kTimeLimit, _FIRST_STRETCH
        while status == highspy.HighsModelStatus.kTimeLimit:
            self._on_step()
            highs.setOptionValue("time_limit", highs.getRunTime() + seconds)
            seconds *= 1.2  # Setting up again takes time too, so equal stretches might never end.
            highs.run()
            status = highs.getModelStatus()
        return status == highspy.HighsModelStatus.kOptimal

    def _columns(self, identity: Floats, lower: float, upper: float) -> int:
        first = len(self._lower)
        self._lower += [lower] * len(identity)
        self._upper += [upper] * len(identity)
        return first

    def _at_least(self, value: int, state: State, sequence: int) -> None:
        """Add rows that keep the block `value` at or above the worth of going on to `state`."""
        terms = {value: self._own}
        self._subtract_worth(terms, state, sequence)
        self._rows.append((terms, np.inf))

    def _subtract_worth(self, terms: Terms, state: State, sequence: int) -> None:
        if state.is_over:
            winnings = self._payoffs.winnings(self._player, state, self._ranged)
            terms[sequence] = terms.get(sequence, 0) - winnings
        elif not state.is_choice and state.seat == self._player:
            self._subtract_worth(terms, state.children[0], sequence)
        elif state.seat == self._player:
            value = self._columns(self._own, -np.inf, np.inf)
            terms[value] = -self._own
            for child in state.children:
                self._at_least(value, child, sequence)
        elif self._locked and state is self._subgame.root:
            for action, chances in self._locked.items():
                fixed = self._columns(self._villains, 0, 0)
                self._lower[fixed:] = self._upper[fixed:] = chances.tolist()
                self._subtract_worth(terms, state.after(action), fixed)
        else:
            sequences = [self._columns(self._villains, 0, np.inf) for _ in state.children]
            self._villain_actions[state.key] = sequences
            self._rows.append(
                ({sequence: -self._villains} | dict.fromkeys(sequences, self._villains), 0)
            )
            for child, longer in zip(state.children, sequences, strict=True):
                self._subtract_worth(terms, child, longer)

    def _load(self) -> highspy.Highs:
        highs = highspy.Highs()  # type: ignore[no-untyped-call]
        for name, setting in _OPTIONS.items():
            highs.setOptionValue(name, setting)
        highs.addVars(len(self._lower), np.array(self._lower), np.array(self._upper))
        counts, columns, values, upper = [], [], [], []
        for terms, bound in self._rows:
            dense = np.hstack(list(terms.values()))
            indices = np.concatenate([at + np.arange(m.shape[1]) for at, m in terms.items()])
            row, column = np.nonzero(dense)
            counts.append(np.bincount(row, minlength=len(dense)))
            columns.append(indices[column])
            values.append(dense[row, column])
            upper += [bound] * len(dense)
        starts = np.cumsum(np.concatenate([[0], *counts]), dtype=np.int32)
        highs.addRows(
            len(upper),
            np.zeros(len(upper)),
            np.array(upper, dtype=float),
            int(starts[-1]),
            starts[:-1],
            np.concatenate(columns).astype(np.int32),
            np.concatenate(values),
        )
        return highs


class EquilibriumSet(ReplyProgram):
    """All of one seat's equilibrium strategies, to ask how low or high a frequency can be."""

    def __init__(self, start: State, payoffs: Payoffs, seat: int, shipped: Policy) -> None:
        other = 1 - seat
        super().__init__(Subgame(payoffs, other, start, payoffs.weights[seat]))
        self._shipped, self._seat = shipped, seat
        self._response = BestResponse.against(shipped, payoffs, other)
        most = self._response.value(start) + _SLACK * start.rules.pot
        weights = payoffs.weights[other]
        pays = self._pays + np.arange(len(weights), dtype=np.int32)
        self._highs.addRow(-np.inf, most / self._scale, len(pays), pays, weights)

    def ratio_range(
        self, state: State, above: Floats, below: Floats
    ) -> tuple[float, float, float] | None:
        """As `AllEquilibria.ratio_range`."""
        arrives = self._response.opponent_reach(state) / self._payoffs.weights[self._seat]
        shipped = self._shipped(state) * arrives
        if (total := float((below * shipped).sum())) <= 0:
            return None
        ratio, scale = float((above * shipped).sum()) / total, below.max()
        blocks = self._villain_actions[state.key]
        ends = [self._push(blocks, above / scale, below / scale, ratio, way) for way in (1, -1)]
        return ends[0], ratio, ends[1]

    def _push(
        self, blocks: Sequence[int], above: Floats, below: Floats, ratio: float, way: int
    ) -> float:
        """Find the least ratio if `way` is 1, or the greatest if -1, by Dinkelbach's method."""
        columns = np.add.outer(blocks, np.arange(above.shape[1])).astype(np.int32).ravel()
        for _ in range(_MOST_STEPS):
            costs = way * (above - ratio * below).ravel()
            self._highs.changeColsCost(len(columns), columns, costs)
            is_solved = self._run()
            found = np.array(self._highs.getSolution().col_value)[columns]
            self._highs.changeColsCost(len(columns), columns, 0 * costs)
            if not is_solved:
                self._highs.clearSolver()
                return 0.0 if way > 0 else 1.0  # Better to miss a leak than to invent one.
            if costs @ found > -_SETTLED:
                break
            ratio = float(above.ravel() @ found / (below.ravel() @ found))
        return ratio
