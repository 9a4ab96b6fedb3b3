"""What the trainer says and sums in a raked game."""

import re
from functools import cache

import numpy as np
import pytest

from solver.game.lines import read_line
from tests.helpers import deck_of, fresh_grader, hand_of
from tests.trainer.grading.test_explain import assert_adds_up, part
from trainer.grading.explain import explained
from trainer.grading.explain.contrast import Contrast
from trainer.grading.explain.gap import gap_by_cause
from trainer.grading.leaks.pricing import CounterPlay
from trainer.records.wording import price_of_call


@cache
def clairvoyance(cap=1000):
    """IP bets the pot of 100 with the nuts or a bluff, and the rake is 10%."""
    ip = {"range": "KsKd,6c5c,6d5d", "bets": [100]}
    table = {"board": "Kh9d3h2cJs", "pot": 100, "stack": 500, "oop": {"range": "QsQd"}, "ip": ip}
    return fresh_grader(deck_of(**table, rake=10, rake_cap=cap))


def verdict_on(grader, hand, line):
    return explained(grader, *grader.last_decision(hand, line))


@pytest.mark.parametrize(("cap", "pot", "needed"), [(1000, 270, "37%"), (20, 280, "36%")])
def test_pot_odds_are_after_rake_and_a_call_at_them_breaks_even(cap, pot, needed):
    grader = clairvoyance(cap)
    told = price_of_call(read_line(grader.start, "x b100"))
    assert told == f"Call 100 to win {pot - 100} after rake: you need {needed} equity."
    verdict = verdict_on(grader, "QsQd", "x b100 c")
    assert_adds_up(verdict)
    assert verdict.chosen.ev == pytest.approx(0, abs=0.01)
    assert f"a pot of {pot} chips after rake" in part(verdict, "Pot odds")
    assert "10% of the pot" in part(verdict, "Rake")
    most = re.search(r"up to a price of ([\d.]+)", part(verdict, "What would change it"))[1]
    assert float(most) == pytest.approx(100, abs=0.1)


def test_a_bluff_wins_the_pot_less_its_rake():
    grader = clairvoyance()
    verdict = verdict_on(grader, "6c5c", "x b100")
    assert_adds_up(verdict)
    assert (
        "to win 90 chips after rake, so as a pure bluff it needs 52.6% folds. It gets 52.6%."
        in part(verdict, "Break-even")
    )


def test_the_causes_of_a_mistake_add_up_to_its_cost():
    grader = clairvoyance()
    state, hand, action = grader.last_decision("KsKd", "x x")
    verdict = grader.verdict(state, hand, action)
    causes = gap_by_cause(Contrast(grader, state, hand, verdict), verdict.best, verdict.chosen)
    assert verdict.ev_lost == pytest.approx(0.9 / 1.9 * (270 - 100 - 90), abs=0.01)
    assert sum(causes.values()) == pytest.approx(verdict.ev_lost)


@pytest.mark.parametrize(("line", "won", "rake"), [("x b100 c", 170, 30), ("x b100 f", 90, 10)])
def test_winnings_are_after_rake(line, won, rake):
    grader = clairvoyance()
    hand = hand_of(grader, 1, (0, 0), read_line(grader.start, line))
    assert hand.ending.won == pytest.approx(won)
    assert hand.outcome.endswith(f"You win {won} after rake. The rake was {rake}.")


def test_a_leak_counts_the_rake_that_only_the_house_wins():
    """Both seats play the board, so a bet only raises the rake from 10 to 30, or 10 a seat."""
    table = {"board": "AsKsQsJsTs", "pot": 100, "stack": 500, "oop": {"range": "2c2d"}}
    found = fresh_grader(deck_of(**table, ip={"range": "3c3d", "bets": [100]}, rake=10)).equilibrium
    node = found.start.children[0]
    assert CounterPlay(found, 1, {}).gain == pytest.approx(0, abs=1e-3)
    for size, leak in ((100.0, 10), (50.0, 5)):
        always = {node.key: {node.wager(size): np.ones(1)}}
        assert CounterPlay(found, 1, always).gain == pytest.approx(leak, abs=0.05)
