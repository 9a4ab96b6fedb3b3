import random

import numpy as np
import pytest

from solver.game.betting import IP, OOP, SEATS
from tests.helpers import (
    BUILT_IN,
    deck_of,
    fresh_grader,
    grade_line,
    grader_of,
    hand_of,
    mostly_slow,
    prepared,
)
from trainer.records.grades import grade_of

TWO_STREETS = {
    "cards": "AKQJ",
    "pot": 3,
    "stack": 8,
    "streets": 2,
    "max_raises": 1,
    "oop": {"range": "A:0.3,K,Q,J:0.7", "bets": [50]},
    "ip": {"bets": [75], "raises": [100]},
}


def erratic(state):
    dice = random.Random(state.key)
    mass = np.array([[dice.random() for _ in range(6)] for _ in state.menu])
    return mass / mass.sum(0)


def expected_winnings_and_losses(grader, seat):
    """Over every deal and line, for a player who mixes at random and types sizes too."""
    deal = grader.deck.game.deal

    def expect(state, places):
        if state.is_over:
            return np.array([hand_of(grader, seat, places, state).ending.won, 0])
        if state.seat != seat:
            chances = grader.villain(state)[:, places[1 - seat]]
            children = zip(state.children, chances, strict=True)
            return sum(chance * expect(child, places) for child, chance in children if chance)
        actions = [*state.menu, *([state.wager(61.7)] if state.takes_any_size else [])]
        dice = random.Random(f"{state.key} {places[seat]}")
        mix = np.array([dice.random() for _ in actions])
        return sum(
            chance / mix.sum() * expect(prepared(grader, state.after(action)), places)
            + chance
            / mix.sum()
            * np.array([0, grader.verdict(state, places[seat], action).signed_loss])
            for action, chance in zip(actions, mix, strict=True)
        )

    weights = {
        (first, second): oop.weight * ip.weight
        for first, oop in enumerate(deal[OOP])
        for second, ip in enumerate(deal[IP])
        if oop.name != ip.name
    }
    totals = sum(weight * expect(grader.start, places) for places, weight in weights.items())
    return totals / sum(weights.values())


def assert_identity(grader, seat):
    winnings, lost = expected_winnings_and_losses(grader, seat)
    best, pot = grader.responses[seat].value(grader.start), grader.start.rules.pot
    assert lost > 0.001 * pot
    assert winnings == pytest.approx(best - lost, abs=1e-7 * pot)


@pytest.mark.parametrize("seat", SEATS)
@pytest.mark.parametrize("name", mostly_slow(BUILT_IN, "clairvoyance", "akq", "akqjt9", "kuhn"))
def test_winnings_are_the_best_response_less_ev_lost(name, seat):
    assert_identity(grader_of(name), seat)


@pytest.mark.parametrize("seat", mostly_slow(SEATS, IP))
def test_the_identity_holds_over_two_streets(seat):
    assert_identity(fresh_grader(deck_of(**TWO_STREETS)), seat)


@pytest.mark.parametrize("seat", mostly_slow(SEATS, IP))
def test_the_identity_holds_for_any_villain(seat):
    gto = grader_of("akqjt9-raises")
    assert_identity(gto.against(erratic), seat)


@pytest.mark.parametrize(
    ("pots_lost", "grade"),
    [
        (0.005, "correct"),
        (0.0051, "inaccuracy"),
        (0.02 + 1e-12, "inaccuracy"),
        (0.0201, "mistake"),
        (0.08, "mistake"),
        (0.0801, "blunder"),
    ],
)
def test_grade_boundaries(pots_lost, grade):
    assert grade_of(pots_lost) == grade


def test_a_typed_size_can_beat_the_menu():
    grader = fresh_grader(deck_of(cards="AKQJT9", pot=100, stack=1000, ip={"bets": [50]}))
    verdict = grade_line(grader, "A", "x b120")
    assert (verdict.beat_menu, verdict.ev_lost, verdict.grade) == (True, 0, "correct")
    assert verdict.best.action.label == "b50"
    assert verdict.signed_loss == pytest.approx(-5.6, abs=0.1)


def test_every_action_in_a_mix_loses_exactly_nothing():
    for line in ("x b50 c", "x b50 f"):
        verdict = grade_line(grader_of("clairvoyance"), "K", line)
        assert verdict.ev_lost == 0
        assert [option.frequency for option in verdict.options] == pytest.approx([1 / 3, 2 / 3])


def test_no_frequency_is_claimed_where_the_equilibrium_never_gets():
    verdict = grade_line(grader_of("akqjt9-raises"), "J", "b30 r100 f")
    assert [option.frequency for option in verdict.options] == [None, None]


def test_a_bet_comes_with_its_curve_and_a_check_without():
    grader = grader_of("akqjt9")
    curve = dict(grade_line(grader, "K", "x b100").curve)
    assert max(curve, key=curve.get) == 29.1
    assert (min(curve), max(curve), curve[100]) == (1, 1000, pytest.approx(70))
    assert not grade_line(grader, "K", "x x").curve
