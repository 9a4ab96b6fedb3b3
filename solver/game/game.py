"""A game is betting rules plus a deal. Plain data, so that listing decks needs no numpy."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from solver.game.betting import ALL_IN, Rules
from solver.holdem.cards import COMBOS, Board, cards_of
from solver.holdem.hand_names import class_of
from solver.holdem.hand_rank import best_hand

QUICK_SIZES = (25.0, 33.0, 50.0, 75.0, 100.0, 125.0, 150.0, 200.0, ALL_IN)


@dataclass(frozen=True)
class Holding:
    name: str
    weight: float
    cards: tuple[str, ...]  # holdings that share a card exclude each other
    hand_rank: tuple[int, ...]  # by street; the higher wins a showdown
    hand_class: str = ""  # leaks and review bucket by class; a toy hand is its own

    def blocks(self, other: Holding) -> bool:
        return any(card in other.cards for card in self.cards)


Range = tuple[Holding, ...]
Deal = tuple[Range, Range]


@dataclass(frozen=True)
class Game:
    rules: Rules
    deal: Deal
    any_size: bool = False  # the solver searches for IP's bets; the rules list the quick sizes
    board: Board = ()  # of a hold'em river; none in a toy game


def toy_range(cards: str, weights: Mapping[str, float], streets: int) -> Range:
    """One card a hand. `cards` is the whole deck, best first."""
    return tuple(
        Holding(card, weights[card], (card,), (len(cards) - place,) * streets, card)
        for place, card in enumerate(cards)
        if weights.get(card, 0) > 0
    )


def river_range(board: Board, weights: Mapping[str, float]) -> Range:
    """The combos that the board leaves, best first."""
    holdings = []
    for combo in COMBOS:
        if weights.get(combo, 0) > 0 and set(cards := cards_of(combo)).isdisjoint(board):
            made = best_hand(cards + board)
            hand_class = class_of(combo, board, made)
            holdings.append(Holding(combo, weights[combo], cards, (made.hand_rank,), hand_class))
    return tuple(sorted(holdings, key=lambda holding: holding.hand_rank, reverse=True))
