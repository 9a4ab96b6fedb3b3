"""A game is betting rules plus a deal. Plain data, so that listing decks needs no numpy."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from solver.game.betting import ALL_IN, Rules
from solver.game.deal import Deal
from solver.holdem.cards import CARDS

QUICK_SIZES = (25.0, 33.0, 50.0, 75.0, 100.0, 125.0, 150.0, 200.0, ALL_IN)


class Played(NamedTuple):
    """A hand that was really played. The villain is taken to have played as it did."""

    seat: int
    hand: str
    line: str  # up to the player's last decision


@dataclass(frozen=True)
class Game:
    rules: Rules
    deal: Deal
    any_size: bool = False  # the solver searches for IP's bets; the rules list the quick sizes
    played: Played | None = None

    def __post_init__(self) -> None:
        if self.rules.board != self.deal.first_board:
            object.__setattr__(self, "rules", replace(self.rules, board=self.deal.first_board))

    @property
    def as_first_solved(self) -> Game:
        """The game without the settings that matter only to later streets' solves.

        Games that differ only in those settings then find the same stored solution.
        """
        sizes_at = tuple(
            each for each in self.rules.sizes_at if {*each[0].split()}.isdisjoint(CARDS)
        )
        later = self.rules.lookahead_sizes or self.rules.later_sizes
        rules = replace(self.rules, sizes_at=sizes_at, later_sizes=later, lookahead_sizes=())
        return replace(self, rules=rules, played=None)

    def with_suits(self, suits: str) -> Game:
        """The same game, with the suits s, h, d and c changed to the four in `suits`."""
        return replace(self, deal=self.deal.with_suits(suits))
