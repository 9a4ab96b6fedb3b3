"""One shuffle of the pack, and how the solved seats play the cards that it gives them."""

from __future__ import annotations

import random
from dataclasses import dataclass

from solver.holdem.cards import CARDS, FULL_BOARD, Board, cards_of, cell_of, combo_of
from solver.holdem.hand_rank import best_hand
from solver.preflop.game import BIG_BLIND, CLASS_INDEX
from solver.preflop.nodes import Node
from solver.preflop.solution import Solution
from solver.table.pots import winnings


@dataclass(frozen=True)
class Cards:
    """Every card is fixed at the deal, so nothing that the player does can change one."""

    hands: tuple[str, ...]  # by seat
    board: Board
    seed: str  # of the seats' mixing

    @classmethod
    def shuffled(cls, seats: int, seed: str) -> Cards:
        pack = random.Random(f"{seed} pack").sample(CARDS, 2 * seats + FULL_BOARD)
        hands = tuple(combo_of(*pack[2 * seat : 2 * seat + 2]) for seat in range(seats))
        *flop, turn, river = pack[2 * seats :]
        return cls(hands, (*sorted(flop, key=CARDS.index), turn, river), seed)

    def class_of(self, seat: int) -> int:
        return CLASS_INDEX[cell_of(self.hands[seat])]

    def played_on(self, solution: Solution, node: Node, player: int) -> Node:
        """Play the other seats, up to the player's next choice or the end of the betting."""
        while player in node.in_hand and not node.is_over:
            if node.seat == player and node.is_choice:
                break
            chances = solution.strategy(node)[:, self.class_of(node.seat)].tolist()
            dice = random.Random(f"{self.seed} preflop {len(node.line)}")
            node = node.after(dice.choices(node.actions, chances)[0])
        return node

    def won_at(self, end: Node, seat: int) -> float:
        """What the seat wins over the whole hand, in big blinds, if there is no more betting."""
        if seat not in end.in_hand:
            return 0.0 - end.put_in(seat)  # A plain minus would give -0.0 in the JSON.
        made = {each: best_hand(cards_of(self.hands[each]) + self.board) for each in end.in_hand}
        best_first = sorted({*made.values()}, reverse=True)
        order = [[each for each in made if made[each] == hand] for hand in best_first]
        game = end.game
        return winnings(end.table, order, game.rake, game.rake_cap * BIG_BLIND)[seat] / BIG_BLIND
