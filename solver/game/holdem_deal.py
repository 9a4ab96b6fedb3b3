"""The deal of hold'em: two cards each, and a board."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from solver.errors import InputError, located
from solver.game.betting import IP, OOP, SEAT_NAMES, State
from solver.game.deal import Deal, Holding, Range, Weights
from solver.holdem.card_text import read_combo
from solver.holdem.cards import (
    CELLS,
    COMBOS,
    SUITS,
    Board,
    cards_of,
    harmless_swaps,
    live_combos,
    streets_left,
    swap_to,
    swapped,
)
from solver.holdem.hand_names import class_of, describe, read_classes
from solver.holdem.hand_rank import best_hand
from solver.holdem.ranges import read_range, write_range
from solver.words import combos, weights_in_words

DEFAULT_TARGETS = {"river": 5e-4, "turn": 1e-3, "flop": 3e-3}
_LEFT = ("One round of betting is", "Two rounds of betting are", "Three rounds of betting are")


@dataclass(frozen=True)
class HoldemDeal(Deal):
    @property
    def street_names(self) -> tuple[str, ...]:
        return streets_left(self.board)

    @property
    def default_target(self) -> float:
        return DEFAULT_TARGETS[self.street_names[0]]

    def on(self, board: Board) -> Deal:
        return self if board == self.board else _later_deal(self, board)

    def with_suits(self, suits: str) -> Deal:
        swap = swap_to(suits)
        oop, ip = ({swapped(hand, swap): weight for hand, weight in w} for w in self.weights)
        oop_weights, ip_weights = (tuple((c, w[c]) for c in COMBOS if c in w) for w in (oop, ip))
        return HoldemDeal((oop_weights, ip_weights), tuple(swap[card] for card in self.board))

    def lead(self, mine: Holding, theirs: Holding, end: State) -> int:
        first, second = (best_hand(each.cards + end.board).hand_rank for each in (mine, theirs))
        return first - second

    def class_on(self, hand: Holding, board: Board) -> str:
        return class_of(hand.name, board, best_hand(hand.cards + board))

    def describe(self, hand: str) -> str:
        return describe(hand, self.board)

    @property
    def setting(self) -> list[str]:
        return [f"The board is {' '.join(self.board)}."]

    @property
    def rule(self) -> str:
        left = _LEFT[len(self.street_names) - 1]
        return f"The hold'em board is {' '.join(self.board)}. {left} left."

    @property
    def keys(self) -> dict[str, str]:
        return {"board": "".join(self.board)}

    def cards_of(self, hand: str) -> tuple[str, ...]:
        return cards_of(hand)

    def read_hand(self, text: str) -> str:
        with located(key="hand"):
            return read_combo(text)

    def with_hand(self, seat: int, hand: str, weight: float) -> Deal:
        """With cards to come, also add the hands that differ from this one only by suit.

        The solver can then still merge those suits.
        """
        ranges = [dict(each) for each in self.weights]
        swaps = harmless_swaps(self.board, ranges)[: None if self.has_cards_to_come else 1]
        ranges[seat] |= {swapped(hand, swap): weight for swap in swaps}
        oop, ip = (tuple((c, each[c]) for c in COMBOS if c in each) for each in ranges)
        return HoldemDeal((oop, ip), self.board)

    def select(self, seat: int, text: str | None) -> tuple[str, ...]:
        """Select hands by a range's text, or by a list of hand classes."""
        held = [each for each in self[seat] if each.weight]
        text = "random" if text is None else text
        classes = dict.fromkeys(holding.hand_class for holding in held)
        if named := read_classes(text.split(","), classes):
            return tuple(holding.name for holding in held if holding.hand_class in named)
        try:
            weights = read_range(text).weights
        except InputError as error:
            raise InputError(f"{error.cause}; or list classes from: {', '.join(classes)}") from None
        if min(weights.values()) < 1:
            raise InputError("takes no weights; the frequencies go in play")
        if not (hands := tuple(holding.name for holding in held if holding.name in weights)):
            raise InputError(f"{SEAT_NAMES[seat]} acts here, and holds none of these")
        return hands

    def range_text(self, seat: int) -> str:
        return write_range(dict(self.weights[seat]))

    def range_in_words(self, seat: int) -> str:
        # With the combos that the board blocks put back, whole hands read as "AKs".
        weights = dict(self.weights[seat])
        size = combos(weights.values())
        for cell, all_combos in CELLS.items():
            live = {weights.get(combo, 0) for combo in live_combos(cell, self.board)}
            if len(live) == 1 and any(live):
                weights |= dict.fromkeys(all_combos, live.pop())
        return f"{size} ({weights_in_words(write_range(weights))})"

    def _ranked(self, weights: Weights) -> Range:
        return river_range(self.board, dict(weights))

    def _why_absent(self, seat: int, hand: str) -> str:
        on_board = [card for card in cards_of(hand) if card in self.board]
        return f"{on_board[0]} is on the board" if on_board else "it is not in that range"


@dataclass(frozen=True)
class LaterDeal(HoldemDeal):
    """A deal after more cards have come. Its ranges keep the order of the first."""

    first: HoldemDeal

    def on(self, board: Board) -> Deal:
        return self if board == self.board else self.first.on(board)

    @property
    def first_board(self) -> Board:
        return self.first.board

    @cached_property
    def _ranges(self) -> tuple[Range, Range]:
        return self._in_first_order(OOP), self._in_first_order(IP)

    def _in_first_order(self, seat: int) -> Range:
        ranked = self._ranked(self.weights[seat])
        streets, found = len(self.board) - len(self.first.board) + 1, []
        live = {each.name: each for each in ranked}
        for hand in self.first[seat]:
            like = live.get(hand.name, ranked[-1])  # A blocked hand adds no class of its own.
            weight, hand_rank = hand.weight * (hand.name in live), like.hand_rank * streets
            found.append(Holding(hand.name, weight, hand.cards, hand_rank, like.hand_class))
        return tuple(found)


@lru_cache(64)
def _later_deal(first: HoldemDeal, board: Board) -> LaterDeal:
    oop, ip = (
        tuple(each for each in hands if {*cards_of(each[0])}.isdisjoint(board))
        for hands in first.weights
    )
    return LaterDeal((oop, ip), board, first)


def river_range(board: Board, weights: Mapping[str, float]) -> Range:
    """The combos that the board leaves, best first by what they have made so far."""
    holdings, known, on_board = [], {}, "".join(board)
    # The two suits of each combo that has a flush or a draw to one. Of others only ranks matter.
    flushing = {
        first + second
        for first in SUITS
        for second in SUITS
        if any((on_board + first + second).count(suit) >= len(board) for suit in SUITS)
    }
    for combo in COMBOS:
        if weights.get(combo, 0) > 0 and combo[:2] not in board and combo[2:] not in board:
            cards, kind = cards_of(combo), combo if combo[1::2] in flushing else combo[::2]
            if kind not in known:
                made = best_hand(cards + board)
                known[kind] = (made.hand_rank,), class_of(combo, board, made)
            holdings.append(Holding(combo, weights[combo], cards, *known[kind]))
    return tuple(sorted(holdings, key=lambda holding: holding.hand_rank, reverse=True))
