"""The rule of `solver.game.reply_rule` in a small game, where it can be met exactly.

The replies, with what they pay, are the feasible set of a linear program. Each step asks for the
point of that set nearest to an origin, which Wolfe's method finds from a few solutions of the
program. The second step holds the gains by a fine on any excess, since a hard limit would let the
rounding in an equilibrium decide between replies. The reply is then averaged over each group of
hands that are alike.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from solver.game.best_response import Strategies
from solver.game.betting import State
from solver.game.payoffs import Floats, Payoffs
from solver.game.reply_rule import Subgame
from solver.game.symmetry import Symmetry
from solver.toy.reply_program import NoReplyError, ReplyProgram

TOLERANCE = 2e-6  # of the pot: what the second step may add to the player's gain
# The second step holds the gains by a fine on any excess. With a hard limit, or a heavier fine than
# is needed, the rounding in an equilibrium would decide between replies.
_FINES = (1e2, 1e3, 1e4, 1e5)

_SETTLED = 1e-13  # in the units of the point
_MOST_VERTICES = 200


@dataclass
class Replier:
    """Finds the villain's replies to the actions of the player's seat."""

    payoffs: Payoffs
    symmetry: Symmetry
    player: int
    tolerance: float = TOLERANCE
    on_step: Callable[[], None] = lambda: None

    def reply_to(self, after: State, reach: Floats, allowed: Floats) -> Strategies:
        """As `Engine.reply_to`."""
        subgame = self._subgame(after, reach)
        program = ReplyProgram(subgame, self.on_step)
        safest = self._gaining_least(subgame, program, allowed)
        held = np.maximum(allowed, subgame.pays(safest))
        strategies = self._paying_least(subgame, program, held) or safest
        self.revise(strategies, after, reach)
        return strategies

    def minimax(self, root: State, reach: Floats) -> Strategies:
        """A strategy of the villain's that holds the player's whole range to the least."""
        subgame = self._subgame(root, reach)
        return self._alike(subgame, ReplyProgram(subgame, self.on_step).minimax())

    def revise(self, strategies: Strategies, state: State, reach: Floats) -> None:
        """Apply the rule to every choice of the player's from `state` on, earliest first."""
        for subgame, allowed in self._subgame(state, reach).choices(strategies):
            # The standing reply gives no gain, so the first step is done.
            program = ReplyProgram(subgame, self.on_step)
            strategies.update(self._paying_least(subgame, program, allowed))

    def _gaining_least(
        self, subgame: Subgame, program: ReplyProgram, allowed: Floats
    ) -> Strategies:
        program.allow(allowed)
        roots = np.sqrt(subgame.shares)
        first = program.cheapest(subgame.shares)
        found = _least_squares(np.diag(roots), 0 * roots, program.cheapest, first)
        return self._alike(subgame, program.strategies(found))

    def _paying_least(self, subgame: Subgame, program: ReplyProgram, held: Floats) -> Strategies:
        """Take the rule's second step. The result is empty if no reply keeps to `held`."""
        program.allow(held)
        roots = np.sqrt(subgame.shares * subgame.strength)
        offset = np.append(roots * subgame.most_lost, 1)
        for fine in _FINES:
            # The fine is one more square in the sum: (1 + fine × excess)² is nearly linear.
            matrix = np.block(
                [[np.diag(0 * roots), np.diag(roots)], [fine * subgame.shares, 0 * roots]]
            )
            try:
                first = program.cheapest(np.append(roots, 1) @ matrix)
                found = _least_squares(matrix, offset, program.cheapest, first)
            except NoReplyError:
                continue
            strategies = self._alike(subgame, program.strategies(found))
            if subgame.mean_gain(subgame.pays(strategies), held) <= self.tolerance:
                return strategies
        return {}

    def _subgame(self, root: State, reach: Floats) -> Subgame:
        return Subgame(self.payoffs, self.player, root, reach)

    def _alike(self, subgame: Subgame, strategies: Strategies) -> Strategies:
        return self.symmetry.averaged(strategies, subgame.root, 1 - self.player, subgame.reach)


def _least_squares(
    matrix: Floats, offset: Floats, cheapest: Callable[[Floats], Floats], first: Floats
) -> Floats:
    """The z that minimises |matrix @ z + offset|, among those of a polyhedron.

    This is Wolfe's method (1976). It takes a few linear programs, each starting from the last one's
    basis, and ends on the exact answer.

    `cheapest(costs)` gives a vertex that minimises `costs @ z`, and `first` is any point. Only the
    leading entries of z count, as many as the matrix has columns; the others are carried along.
    """
    width = matrix.shape[1]
    corral, shares = first[None], np.ones(1)
    for _ in range(_MOST_VERTICES):
        best = shares @ corral
        point = matrix @ best[:width] + offset
        length = float(np.linalg.norm(point))
        if length <= _SETTLED:
            break
        vertex = cheapest(point @ matrix)
        if point @ matrix @ (best - vertex)[:width] <= _SETTLED * length:
            break
        corral = np.vstack([corral, vertex])
        shares = _nearest_mix(corral[:, :width] @ matrix.T + offset, np.append(shares, 0))
        if not shares[-1]:  # Only rounding made the vertex look better.
            break
        corral, shares = corral[shares > 0], shares[shares > 0]
    return shares @ corral


def _nearest_mix(points: Floats, shares: Floats) -> Floats:
    """Find the mix of the points that is nearest the origin, starting from `shares`.

    It moves towards the nearest point of their plane, and drops each point whose share runs out on
    the way.
    """
    kept = np.arange(len(points))
    while True:
        base = points[kept[0]]
        steps = np.linalg.lstsq((points[kept[1:]] - base).T, -base, rcond=None)[0]
        goal = np.zeros_like(shares)
        goal[kept] = 1 - steps.sum(), *steps
        falling = np.flatnonzero(goal < 0)
        if not len(falling):
            return goal
        reaches = shares[falling] / (shares - goal)[falling]
        shares = np.maximum(shares + reaches.min() * (goal - shares), 0)
        kept = kept[kept != falling[reaches.argmin()]]
