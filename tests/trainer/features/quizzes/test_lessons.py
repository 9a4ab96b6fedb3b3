"""Every figure and claim in a quiz's lesson, against the code that grades it."""

import pytest

from tests.trainer.decks.lesson import figures_in
from trainer.decks.topic import quizzes
from trainer.features.quizzes.all_in import AllInProblem
from trainer.features.quizzes.flop_defence import draw_flop
from trainer.features.quizzes.records import AllIn, Wager
from trainer.features.quizzes.source import pose
from trainer.features.quizzes.three_bet_defence import FIRST_THREE_BET, draw_three_bet

RAISE = FIRST_THREE_BET.wager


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


def test_three_bet():
    check("defend-preflop", 100 * RAISE.minimum_defence)
    drawn = [draw_three_bet("seed", number).wager.minimum_defence for number in range(2, 42)]
    assert sum(drawn) / len(drawn) == pytest.approx(RAISE.minimum_defence, abs=0.04)
    assert pose(FIRST_THREE_BET).mark("QQ+, AK").slip == "defended too little"


def test_flop():
    check("defend-flop")
    flop = pose(draw_flop("", 1))
    pairs = flop.mark("pairs").figures
    assert pairs["defended"] < pairs["solver"] < pairs["minimum"]
    assert "7s6s" in flop.held.classes["gutshots"] and flop.solver["7s6s"] > 0.99
