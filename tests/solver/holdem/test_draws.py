import random

import pytest

from solver.game.holdem_deal import HoldemDeal, river_range
from solver.holdem.card_text import read_board, read_combo
from solver.holdem.cards import CARDS, COMBOS, cards_of, combo_of
from solver.holdem.draws import Draw, draws_of
from solver.holdem.hand_names import class_of, describe
from solver.holdem.hand_rank import Category, best_hand


@pytest.mark.parametrize(
    ("combo", "board", "name", "hand_class"),
    [
        ("7s6s", "Kc8s4h", "gutshot, backdoor flush draw", "gutshot"),
        ("QsJs", "Kc8s4h", "no pair, two backdoor draws", "backdoor draw"),
        ("Qd2d", "Kc8s4h", "no pair", "air"),
        ("KsQs", "Kc8s4h", "top pair, backdoor flush draw", "top pair"),
        ("Ah9h", "Kh7d3h", "ace high, nut flush draw", "nut flush draw"),
        ("Ah9h", "Kh7d3h9d", "second pair, nut flush draw", "pair plus draw"),
        ("AdQh", "Kh7d3h9d", "ace high", "ace high"),  # No backdoor draw is left on the turn.
        ("Kh2h", "Ah7d3h", "nut flush draw", "nut flush draw"),
        ("5h4h", "Kh7d3h", "flush draw, gutshot", "combo draw"),
        ("KdQc", "8h5s2d", "two overcards", "overcards"),
        ("Td9c", "Jh8s2c", "open-ender", "open-ender"),
        ("9d7c", "Jh8s5h", "double gutshot", "open-ender"),
        ("Ad7c", "5h4s3h", "ace high, double gutshot", "open-ender"),
        ("3d2c", "Kh5s4h", "open-ender", "open-ender"),  # The ace is its low end.
        ("Ad2c", "9h4s3h", "ace high, gutshot", "gutshot"),
        ("AdKc", "QhJs2h", "ace high, gutshot", "gutshot"),
        ("Qh2c", "Kh8h4h", "flush draw", "flush draw"),
        ("3h2c", "Kh8h4h", "low flush draw, backdoor straight draw", "low flush draw"),
        ("Qd2c", "Kh8h4h", "no pair", "air"),
        ("Qh2h", "Kh8h4h", "flush", "flush"),
        ("Qd2c", "Kh8h4h3h", "no pair", "air"),  # The flush draw is the board's.
        ("Kd2c", "9h8s7d6c", "king high", "air"),  # So is the open-ender.
        ("Jd2c", "9h8s7d6c", "gutshot", "gutshot"),
        ("6d2c", "Jh9s8d7c", "gutshot", "gutshot"),  # A ten puts a better straight on the board.
        ("7h6h", "8h8s5h", "flush draw, open-ender", "combo draw"),
        ("Qd2c", "8h8s4h", "no pair", "air"),
        ("6h5h", "9h8s7h", "straight, flush draw", "straight"),
        ("4h4s", "8h8s4d", "full house", "full house"),
    ],
)
def test_names_and_classes(combo, board, name, hand_class):
    combo, board = read_combo(combo), read_board(board)
    assert describe(combo, board) == name
    assert class_of(combo, board, best_hand(cards_of(combo) + board)) == hand_class


def has_own(category, hole, board):
    """Whether the hand holds a straight or flush that is not the board's, by trying each."""
    if category == Category.FLUSH:
        return any([c[1] for c in hole + board].count(card[1]) >= 5 for card in hole)

    def top(cards):
        ranks = {card[0] for card in cards}
        return max((n for n in range(10) if ranks >= {*"A23456789TJQKA"[n : n + 5]}), default=-1)

    return top(hole + board) > top(board)


def test_outs_are_the_cards_that_make_a_straight_or_flush():
    rng, kinds = random.Random(15), set()
    for _ in range(600):
        # A short pack makes draws, pairs and suited boards common.
        ranks = rng.choice(("A2345678", "56789TJQ", "A89TJQK", "A23456789TJQK"))
        pack = [c for c in CARDS if c[0] in ranks and c[1] in rng.choice(("sh", "shd", "shdc"))]
        cards = rng.sample(pack, rng.choice((5, 6)))
        hole, board = tuple(cards[:2]), tuple(cards[2:])
        made = best_hand(cards).category
        wanted = [kind for kind in (Category.STRAIGHT, Category.FLUSH) if kind > made]
        outs = {
            card
            for card in CARDS
            if card not in cards and any(has_own(kind, hole, (*board, card)) for kind in wanted)
        }
        draws = draws_of(combo_of(*hole), board)
        assert {*draws.outs} == outs, cards
        if draws.flush != Draw.FULL:
            assert len(outs) == {Draw.FULL: 8, Draw.GUTSHOT: 4}.get(draws.straight, 0), cards
        kinds.update(draws.names)
    assert len(kinds) == 8


@pytest.mark.parametrize("board", ["Kh7d3h", "Kc8s4h", "9h8h7d2d"])
def test_a_range_classes_each_combo_as_it_would_be_alone(board):
    board = read_board(board)
    for held in river_range(board, dict.fromkeys(COMBOS, 1.0)):
        assert held.hand_class == class_of(held.name, board, best_hand(held.cards + board))


def test_classes_are_selected_as_players_write_them():
    hands = tuple((read_combo(hand), 1.0) for hand in ("Qh9h", "6s5s", "5s4c", "KsKd", "Th9s"))
    deal = HoldemDeal((hands, hands), read_board("Kh7h4d"))
    assert deal.select(0, "Flush Draws, OESD") == ("Qh9h", "6s5s")
    assert deal.select(0, "sets,open enders") == ("KsKd", "6s5s")
