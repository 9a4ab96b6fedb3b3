"""Turn and flop decks, played to the end."""

import random

import pytest

from solver.game.betting import IP, OOP
from solver.game.lines import read_line
from tests.helpers import grader_of, judged, mostly_slow, play, retry
from trainer.features.explorer.next_cards import NextCards
from trainer.grading.leaks.by_street import street_leaks

TURN = """
board = "Kc4d7s9h"
pot = 100
stack = 300
max_raises = 1
oop = { range = "T9s, AJs, 44, 86s", bets = [75], raises = [60] }
ip = { range = "A5s, 76s, JTs, AKs", bets = [75], raises = [60] }
"""


def graded(akq_json, deck, hand, line):
    return akq_json("grade", deck, "--hand", hand, "--line", line)[0]


def test_a_hand_goes_on_to_the_river_and_its_mistake_is_asked_again(akq_json):
    options = "--from", "x b50", "--only", "JhTh", "--hands", 1, "--seed", 3
    events = akq_json("play", "turn-draw", *options, typed="c\nb20\n")
    turn, river = (each for each in events if each["event"] == "decision")
    assert (turn["board"], river["board"][:8], len(river["board"])) == ("Ks9h8h2c",) * 2 + (10,)
    assert river["line"] == f"x b50 c {river['board'][8:]}"
    call, bet = (each for each in events if each["event"] == "grade")
    assert call["grade"] == "correct" and bet["pots_lost"] == pytest.approx(bet["ev_lost"] / 200)
    again = graded(akq_json, "turn-draw", "JhTh", f"{river['line']} b20")
    assert again["ev"] == pytest.approx(bet["ev"])
    akq_json("play", "turn-draw", *options, typed="f\n")
    asked, verdict, *_ = akq_json("review", "--last", typed="c\n")
    assert asked["hand"] == "JhTh"
    assert verdict["ev"] / asked["pot"] == pytest.approx(call["ev"] / turn["pot"])


@pytest.mark.parametrize(
    "villain", mostly_slow(["station", "shark", "nit", "maniac", "mystery"], "station", "shark")
)
def test_any_villain_plays_to_the_summary(akq_json, deck_file, villain):
    typed = "".join(random.Random(1).choices(["x\n", "c\n", "b75\n", "b30\n"], k=60))
    options = "--villain", villain, "--hands", 3, "--seed", 1
    *events, summary = akq_json("play", deck_file(TURN), *options, typed=typed)
    assert any(len(each["board"]) == 10 for each in events if each["event"] == "decision")
    exploit = summary["exploit"]
    assert summary["hands"] == 3 and exploit["risk"] is None
    assert exploit["on_offer"] - exploit["taken"] == pytest.approx(summary["ev_lost"])


@pytest.mark.parametrize(
    ("deck", "hand", "line", "words"),
    [
        ("flop-k73", "As3s", "x b25", "protects your hand"),
        ("turn-draw", "JhTh", "x b50 f", "a draw with 15 outs. The price is right"),
        ("turn-draw", "5h4h", "x b50 f", "short of the price, but you make it up when you hit"),
        # This draw makes up about half by bluffing the flush, so either ending is true of it.
        ("turn-draw", "JsTs", "x b50 f", "8 outs. That is short of the price, but you make it up"),
        ("turn-draw", "QsJs", "x b50 c", "usually behind, with only 4 outs"),
        ("flop-k73", "6h5h", "x b67", "emi-bluff"),
    ],
)
def test_a_reason_knows_the_draw(akq_json, deck, hand, line, words):
    assert words in graded(akq_json, deck, hand, line)["why"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("x b25 c x", "the turn card comes here"),
        ("x b25 c Kh x", "Kh is already on the board"),
        ("x b25 c 9d", "end it with the action to grade"),
    ],
)
def test_a_line_that_cannot_be_graded_says_why(akq, line, cause):
    result = akq("grade", "flop-k73", "--hand", "Ah9h", "--line", line)
    assert result.exit_code == 2 and cause in result.stderr


def test_no_action_of_the_solutions_own_mix_is_marked_down():
    grader = grader_of("flop-k73")
    for line in ("x", "x b25", "x b67"):
        state = read_line(grader.start, line)
        chances = grader.equilibrium.strategy(state)
        for place in range(0, chances.shape[1], 7):
            for action, chance in zip(state.menu, chances[:, place], strict=True):
                assert chance < 0.1 or grader.verdict(state, place, action).grade == "correct"


def test_a_leak_is_pooled_by_street_and_kind_of_hand(context):
    grader = grader_of("turn-draw")
    folds = play(context, grader, lambda _: "f", line="x b50", only="open-ender", hands=12, seed=1)
    (leak,) = judged(folds).leaks.leaks
    assert leak.kind == "under-defending"
    assert leak.text.startswith("On the turn, facing a bet: you always folded draws, in 12 chances")
    right = [retry(context, each, each.verdict.best.action.label) for each in folds.answers]
    assert street_leaks(right).leaks == ()


def test_the_cards_that_fill_the_draws_help_the_seat_that_holds_them():
    equilibrium = grader_of("turn-draw").equilibrium
    cards = NextCards(equilibrium, read_line(equilibrium.start, "x b50 c"))
    assert [cards.helped_by(card) for card in ("Qh", "7h", "2d", "8s")] == [OOP, OOP, IP, IP]
    assert cards.about("Ks") == "is on the board."
