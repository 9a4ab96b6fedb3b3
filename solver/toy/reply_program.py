"""The villain's choice of reply as a linear program, in sequence form (von Stengel, 1996).

Columns come in blocks of one a hand: the chance that a villain's hand takes each sequence of
actions, the player's value at each choice, and the player's gain. Money is in starting pots.
"""

from __future__ import annotations

from collections.abc import Callable

import highspy
import numpy as np

from solver.game.best_response import Strategies
from solver.game.betting import State
from solver.game.payoffs import Floats, Payoffs, per_match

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


class ReplyProgram:
    def __init__(self, root: State, payoffs: Payoffs, player: int, reach: Floats) -> None:
        """`reach` is the villain's at `root`."""
        self._payoffs, self._player = payoffs, player
        self._scale = reach.sum() * root.rules.pot
        self._ranged = np.diag(reach / self._scale)
        self._own, self._villains = np.eye(len(payoffs.weights[player])), np.eye(len(reach))
        self._lower: list[float] = []
        self._upper: list[float] = []
        self._rows: list[tuple[Terms, float]] = []  # each is at least 0, and at most its bound
        self._villain_actions: dict[str, list[int]] = {}

        self._gain = self._columns(self._own, 0, np.inf)
        self._pays = self._columns(self._own, -np.inf, np.inf)
        self._rows.append(({self._gain: self._own, self._pays: -self._own}, np.inf))
        self._at_least(self._pays, root, self._columns(self._villains, 1, 1))
        self._highs = self._load()

    def solve(
        self, allowed: Floats, gain_cost: Floats, pay_cost: Floats, on_step: Callable[[], None]
    ) -> Strategies | None:
        """Minimise the costs of each hand's value, and of its gain over `allowed`.

        None if the program is numerically too hard.
        """
        highs, hands = self._highs, len(allowed)
        for hand, value in enumerate(allowed / self._scale):
            highs.changeRowBounds(hand, -value, np.inf)
        costs = np.concatenate([gain_cost, pay_cost]) / gain_cost.max()
        highs.changeColsCost(2 * hands, np.arange(2 * hands, dtype=np.int32), costs)
        if not self._run(on_step):
            highs.clearSolver()  # The last basis can be a bad place to start from.
            if not self._run(on_step):
                return None
        columns, width = np.array(highs.getSolution().col_value), len(self._villains)
        strategies = {}
        for key, blocks in self._villain_actions.items():
            mass = np.array([columns[block : block + width] for block in blocks])
            mass[mass < _RESIDUE] = 0
            mass[0, ~mass.any(0)] = 1
            strategies[key] = per_match(mass, mass.sum(0))
        return strategies

    def _run(self, on_step: Callable[[], None]) -> bool:
        highs, status, seconds = self._highs, highspy.HighsModelStatus.kTimeLimit, _FIRST_STRETCH
        while status == highspy.HighsModelStatus.kTimeLimit:
            on_step()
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
        """The block `value` is no less than what going on to `state` is worth."""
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
            places = np.concatenate([at + np.arange(m.shape[1]) for at, m in terms.items()])
            row, column = np.nonzero(dense)
            counts.append(np.bincount(row, minlength=len(dense)))
            columns.append(places[column])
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
