"""`akq grade --as-played`."""

import pytest

# OOP bluff-catches. IP holds the nuts a third of the time, and else nothing.
POLAR = """
board = "Ks9h8h2c2d"
pot = 100
stack = 1000
max_raises = 0
oop = { range = "QsQd" }
ip = { range = "KdKc, 4s3s, 4d3d", bets = [100] }
"""


@pytest.fixture
def grade(akq_json, deck_file):
    def run(hand, line, deck=POLAR):
        path = deck_file(deck) if "\n" in deck else deck
        return akq_json("grade", path, "--hand", hand, "--line", line, "--as-played")[0]

    return run


def test_the_size_played_is_in_the_tree_and_not_rounded(grade, akq, deck_file):
    refused = akq("grade", deck_file(POLAR), "--hand", "KhKd", "--line", "x b237 c")
    assert refused.exit_code == 2
    # The villain's bluffs are 237 in 574 of that bet, which a call with the same hand splits.
    assert grade("QsQd", "x b237 c")["ev"] == pytest.approx(0, abs=0.05)
    assert grade("4h3h", "x b237 c")["ev"] == pytest.approx(237 / 2 - 237, abs=0.05)


def test_a_hand_outside_the_range_is_graded_with_a_note(grade):
    found = grade("2s2h", "x b100 f")
    assert found["best"] == "c" and found["ev_lost"] == pytest.approx(200)
    assert "outside the range" in found["notes"][0]
    assert grade("QsQd", "x b100 f")["notes"] == []


def test_an_action_that_is_never_taken_comes_from_the_hands_that_lose_least(grade):
    # Nobody bets four pots in Kuhn poker. A bluff would run into the ace half the time.
    found = grade("K", "b400 c", "kuhn")
    assert "hands that lose least by it: A (100%)" in found["notes"][0]
    assert found["ev"] == pytest.approx(-8)
    assert grade("A", "b400 f", "kuhn")["ev_lost"] == pytest.approx(10)


def test_a_turn_is_followed_through_its_card(grade):
    found = grade("JhTh", "b30 c Qd x b80 f", "turn-draw")
    # The straight cannot lose, so a fold gives up the pot of 160 and the bet of 128.
    assert (found["action"], found["grade"]) == ("f", "blunder") and found["ev_lost"] >= 288 - 1e-3


@pytest.mark.parametrize(
    ("hand", "line", "cause"),
    [
        ("KsQs", "x b50 c", "Ks is on the board"),
        ("QsQd", "x b50 x", "there is 50 to call"),
        ("QsQd", "x b50 r10", "the minimum raise is to 100"),
        ("QsQd", "", "the line is empty"),
    ],
)
def test_what_was_never_played_is_refused(akq, deck_file, hand, line, cause):
    result = akq("grade", deck_file(POLAR), "--hand", hand, "--line", line, "--as-played")
    assert result.exit_code == 2 and cause in result.stderr
