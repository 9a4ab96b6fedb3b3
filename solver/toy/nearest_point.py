"""The point of a polyhedron nearest the origin, by Wolfe's method (1976).

It minimises a sum of squares through a few linear programs, each starting from the last one's
basis, and ends on the exact answer.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from solver.game.payoffs import Floats

_SETTLED = 1e-13  # in the units of the point
_MOST_VERTICES = 200


def least_squares(
    matrix: Floats, offset: Floats, cheapest: Callable[[Floats], Floats], first: Floats
) -> Floats:
    """The z that minimises |matrix @ z + offset|, among those of a polyhedron.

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
