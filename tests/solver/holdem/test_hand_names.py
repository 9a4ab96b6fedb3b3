import pytest

from solver.holdem.card_text import read_board
from solver.holdem.hand_names import describe

NAMES = {
    "Kh7d3h9d4d": {
        "Ad9s": "second pair, nut-flush blocker",
        "Ah9h": "second pair",
        "AdQh": "ace high, nut-flush blocker",
        "Ad2d": "nut flush",
        "QdJd": "flush",
        "6s5s": "nut straight",
        "9s9h": "set",
        "Ks9s": "two pair",
        "AsAh": "overpair",
        "QsQd": "high pocket pair, flush blocker",
        "8s8h": "low pocket pair",
        "Ks2s": "top pair",
        "8s7s": "third pair",
        "As3s": "low pair",
        "QsJs": "no pair",
    },
    "JhJc8d5s2c": {
        "JsJd": "quads",
        "8s8h": "full house",
        "AsJs": "trips",
        "8s5h": "second pair",
        "AsAh": "overpair",
        "KsQs": "king high",
    },
    "Ks9s6s2d4s": {
        "AsQh": "nut flush",
        "AhQs": "second-nut flush",
        "TsTh": "high flush",
        "8s8h": "low flush",
        "KhKd": "set",
    },
    "9h8c7d6s5h": {
        "AsAh": "playing the board",
        "JsTs": "nut straight",
        "AsTs": "straight",
    },
    "Qs9h5c4d2s": {"AhKh": "ace high", "6s6h": "low pocket pair, straight blocker"},
    "2c2d2h3s3c": {"AsAh": "twos full of aces", "AsKh": "playing the board", "As2s": "quads"},
    "7s7h7d7c2s": {"JsJh": "low kicker", "As3h": "ace kicker"},
    "KsKh9s9h2d": {"3s3h": "counterfeited pair"},
    "7h6h5hKsKd": {"9h8h": "straight flush"},
}


@pytest.mark.parametrize("board", NAMES)
def test_a_hand_is_named_by_what_it_adds_to_the_board(board):
    assert {hand: describe(hand, read_board(board)) for hand in NAMES[board]} == NAMES[board]
