"""Closing the gaps in a few hands' mixes, by small changes to the other seat's mixes.

A hand mixes two actions only if the opponent's range makes them worth the same. CFR is slow to get
that range exactly right where it is narrow, because an error there costs the opponent almost
nothing. But for the same reason a very small change corrects it, and this module solves for that
change. It is a Gauss-Newton step, within a few directions that are found one after another.

The later streets keep their strategies, and every EV comes from an exact best response.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable

import numpy as np

from solver.game.best_response import Strategies
from solver.game.betting import SEATS, State
from solver.game.mixes import COMMON, IN_A_MIX, Mixes
from solver.game.payoffs import Floats

Evaluate = Callable[[Strategies], Mixes]  # Each call costs about as much as an iteration of CFR.
Shift = dict[State, Floats]  # [action, hand]: the share by which each chance grows

# Decisions that are almost common, and actions that are almost in a mix, may become so by a shift.
_ALMOST = 0.9
_AIM = 0.7  # of the widest gap that may be left
_DIRECTIONS = 4
# The most that a chance changes while a direction is found, and while its effect is measured. The
# EVs are linear only in small changes, but much smaller ones would be lost in rounding.
_PROBE, _TRIAL = 0.05, 0.015
_COST_OF_MOVING = 1e-4  # for the square of a shift, against the square of a gap in pots
_LEAST_KEPT = 0.1  # of any chance
_LEAST_REACH = 0.1  # of the likeliest hand's, so that a rare hand does not take over the probe
_STEPS, _STEP_SIZE = 40, 0.3  # of Newton's method, which is damped as gaps open and close


def balanced(mixes: Mixes, evaluate: Evaluate, widest: float) -> Mixes:
    """Take one step towards strategies in which no mix has a gap over `widest`, in pots.

    A seat's EVs depend only on the other's strategy, so one evaluation serves both seats.
    """
    fits = [_Fit(mixes, seat, _AIM * widest) for seat in SEATS]
    for _ in range(_DIRECTIONS):
        if not (unmet := [fit for fit in fits if fit.widest_gap() > (1 + _AIM) / 2 * widest]):
            break
        probes = {key: chances for fit in unmet for key, chances in fit.probe().items()}
        probed = evaluate(mixes.strategies | probes)
        directions = [fit.answer_to(probed) for fit in unmet]
        tried = evaluate(_shifted(mixes.strategies, directions))
        for fit, direction in zip(unmet, directions, strict=True):
            fit.add(direction, tried)
    return evaluate(_shifted(mixes.strategies, (fit.shift() for fit in fits)))


def _shifted(strategies: Strategies, shifts: Iterable[Shift]) -> Strategies:
    """A shift multiplies chances, so no hand takes up an action that it did not take."""
    shifted = dict(strategies)
    for shift in shifts:
        for state, growth in shift.items():
            mass = strategies[state.key] * np.maximum(1 + growth, _LEAST_KEPT)
            shifted[state.key] = mass / mass.sum(0)
    return shifted


class _Fit:
    """A linear model of one seat's gaps, in the directions tried for the opponent's strategy."""

    def __init__(self, mixes: Mixes, seat: int, aim: float) -> None:
        self._mixes, self._aim = mixes, aim
        self._opposing = [s for s in mixes.start.walk() if s.is_choice and s.seat != seat]
        # By decision, the indices of each action in a mix, of each other action, and of the hand.
        self._pairs = {}
        for state in mixes.common_decisions(_ALMOST * COMMON):
            if state.seat == seat:
                is_mixed = mixes.strategies[state.key] >= _ALMOST * IN_A_MIX
                is_other = ~np.eye(len(state.menu), dtype=bool)[:, :, None]
                self._pairs[state] = np.nonzero(is_mixed[:, None] & is_other & mixes.is_here(state))
        self._gaps = self._gaps_in(mixes)
        self._directions: list[Shift] = []
        self._effects = np.zeros((0, len(self._gaps)))  # [direction, pair]
        self._amounts = np.zeros(0)  # [direction]

    def widest_gap(self) -> float:
        """The widest gap that the model expects after `shift`, or the aim if that is wider."""
        return self._aim + float(self._excess().max(initial=0))

    def probe(self) -> Strategies:
        """The seat's strategies, with each hand that has a gap leaning to its better action."""
        mixes, excess, moves = self._mixes, self._excess(), {}
        for state, (mixed, other, hands) in self._pairs.items():
            here, excess = np.split(excess, [len(hands)])
            reach = mixes.reach(state)
            lean = here / state.pot / np.maximum(reach[hands], _LEAST_REACH * reach.max())
            moves[state.key] = move = np.zeros_like(mixes.strategies[state.key])
            np.add.at(move, (mixed, hands), -lean)
            np.add.at(move, (other, hands), lean)
        scale = _PROBE / max(np.abs(move).max() for move in moves.values())
        return {key: mixes.strategies[key] + scale * move for key, move in moves.items()}

    def answer_to(self, probed: Mixes) -> Shift:
        """Find the direction in which the opponent would punish the probe.

        What the opponent gains the seat loses, so this direction closes the gaps fastest.
        """
        mixes, gains = self._mixes, {}
        for state in self._opposing:
            gain = probed.values(state) - mixes.values(state)
            gains[state] = gain - (gain * mixes.strategies[state.key]).sum(0)
        scale = _TRIAL / (np.abs(self._weighted(gains)).max() or 1.0)
        return {state: scale * gain for state, gain in gains.items()}

    def add(self, direction: Shift, tried: Mixes) -> None:
        """Learn the direction's effect from its trial, and choose all the amounts again."""
        self._directions.append(direction)
        effects = self._effects = np.vstack([self._effects, self._gaps_in(tried) - self._gaps])
        self._amounts = np.append(self._amounts, 0.0)
        moves = np.array([self._weighted(each) for each in self._directions])
        # The second term stops large amounts that cancel out, which would magnify the rounding.
        cost = _COST_OF_MOVING * (moves @ moves.T + (2 * _TRIAL) ** 2 * np.eye(len(moves)))
        for _ in range(_STEPS):
            excess = self._excess()
            active, slope = effects[:, excess > 0], effects @ excess + cost @ self._amounts
            self._amounts -= _STEP_SIZE * np.linalg.solve(active @ active.T + cost, slope)

    def shift(self) -> Shift:
        """The change to the opponent's strategy that the model finds best."""
        return {
            state: np.tensordot(self._amounts, [each[state] for each in self._directions], 1)
            for state in (self._opposing if self._directions else [])
        }

    def _excess(self) -> Floats:
        return np.maximum(self._gaps + self._amounts @ self._effects - self._aim, 0)

    def _gaps_in(self, mixes: Mixes) -> Floats:
        gaps = [np.zeros(0)]
        for state, (mixed, other, hands) in self._pairs.items():
            evs = np.nan_to_num(mixes.evs(state))
            gaps.append(evs[other, hands] - evs[mixed, hands])
        return np.concatenate(gaps)

    def _weighted(self, shift: Shift) -> Floats:
        """The shift as one vector, in which an action counts by how often its hand takes it."""
        mixes, parts = self._mixes, [np.zeros(1)]
        for state, growth in shift.items():
            reach = mixes.reach(state) / mixes.payoffs.weights[state.seat].max()
            parts.append((growth * np.sqrt(mixes.strategies[state.key] * reach)).ravel())
        return np.concatenate(parts)
