"""Every figure and claim in a quiz's lesson, against the code that grades it."""

import pytest

from tests.trainer.decks.lesson import figures_in
from trainer.decks.topic import quizzes
from trainer.features.quizzes.all_in import AllInProblem
from trainer.features.quizzes.flop_defence import draw_flop
from trainer.features.quizzes.records import AllIn, Wager
from trainer.features.quizzes.source import pose
from trainer.features.quizzes.three_bet_defence import draw_three_bet

RAISE = Wager(1.5, 3, 10.5)


def check(name, *values):
    assert figures_in(quizzes()[name].lesson) == [f"{value:.0f}" for value in values]


def call(hand, against):
    return AllInProblem(AllIn(hand, against, RAISE.middle, RAISE.to_call)).mark("c").figures


def test_arithmetic():
    half = Wager(100, 50)
    check("arithmetic", half.bet, half.pot, 100 * half.pot_odds)


def test_all_in():
    close = call("AsQs", "JJ+, AK")
    check("all-in", 100 * close["needed"], 100 * close["equity"])
    assert close["ev"] < 0 < call("AsQs", "TT+, AQ+")["ev"]
    assert max(call("JsJh", "QQ")["equity"], call("AsQh", "AK")["equity"]) < 0.3
    assert call("AsQs", "TT")["equity"] == pytest.approx(0.5, abs=0.05)


def test_flop():
    check("defend-flop")
    flop = pose(draw_flop("", 1))
    pairs = flop.mark("pairs").figures
    assert pairs["defended"] < pairs["solver"] < pairs["minimum"]
    assert "7s6s" in flop.held.classes["gutshots"] and flop.solver["7s6s"] > 0.99


def test_three_bet():
    check("defend-preflop", 100 * RAISE.minimum_defence)
    problems = [pose(draw_three_bet("", number)) for number in range(1, 16)]
    kept = {each.question.brief: each.held.share(each.solver) for each in problems}
    assert problems[0].question.wager == RAISE
    in_position, out_of_position = (kept[f"CO's open, three-bet by {s}"] for s in ("BB", "BTN"))
    assert in_position > out_of_position + 0.08 and out_of_position > RAISE.minimum_defence
