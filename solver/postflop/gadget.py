"""The gadget for solving a subgame again, given the player's counterfactual values."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from solver.game.payoffs import Floats, per_match
from solver.game.reply_rule import Subgame
from solver.postflop.arrays import FEW_PAIRS

GADGET_ROWS = 6
ALLOWED, FLOOR, STEP, STRENGTH, BASE, OWED = range(GADGET_ROWS)


@dataclass(frozen=True)
class Gadget:
    """Lets the player's range follow its values, so that the villain's play meets the reply rule.

    On each iteration a hand enters with its deck weight times

        owed + strength × (EV + the most that it can lose),

    where `owed` has just grown by `step` × (EV − allowed), and is never negative. The second term
    is the slope of the rule's second sum. The first is a Lagrange multiplier: it settles where the
    hand gains nothing. Where some gain cannot be avoided it grows in proportion to that gain, which
    is the slope of the first sum, and comes to outweigh the second.

    With a `base`, that range replaces the second term.
    """

    subgame: Subgame
    allowed: Floats  # totals, like those of `BestResponse.values`
    step: float
    base: Floats | None = None  # a range whose weights add up to 1

    def rows(self) -> dict[int, Floats]:
        """Return the gadget's rows by hand, or by card and hand where every river is solved.

        They are in the kernels' units. Both ranges add up to 1, and values are in pots, counted
        from an even split and totalled over the villain's range.
        """
        subgame, total = self.subgame, self.subgame.reach.sum()
        weights, matches = subgame.payoffs.weights[subgame.player], subgame.matches / total
        # A hand that meets almost nothing would have its rounding error blown up into an EV, so
        # the divisor has a floor.
        per_ev = per_match(weights / weights.sum(), np.maximum(matches, FEW_PAIRS * matches.max()))
        return {
            ALLOWED: self.allowed / total / subgame.root.rules.pot - matches / 2,
            FLOOR: -(subgame.most_lost + 0.5) * matches,
            STEP: self.step * per_ev,
        } | ({STRENGTH: subgame.strength * per_ev} if self.base is None else {BASE: self.base})
