"""A game is betting rules plus a deal. Plain data, so that listing decks needs no numpy."""

from __future__ import annotations

from dataclasses import dataclass

from solver.game.betting import ALL_IN, Rules
from solver.game.deal import Deal

QUICK_SIZES = (25.0, 33.0, 50.0, 75.0, 100.0, 125.0, 150.0, 200.0, ALL_IN)


@dataclass(frozen=True)
class Game:
    rules: Rules
    deal: Deal
    any_size: bool = False  # the solver searches for IP's bets; the rules list the quick sizes
