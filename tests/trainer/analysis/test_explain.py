import re
from itertools import product

import numpy as np
import pytest

from tests.helpers import deck_of, fresh_grader, grader_of, mostly_slow
from trainer.analysis.explain import explained
from trainer.drills.villain_source import fixed_grader
from trainer.villains.roster import named

OWN = deck_of(
    cards="AKQJ",
    pot=7,
    stack=30,
    streets=2,
    max_raises=1,
    oop={"range": "A:0.3,K,Q:0.7,J", "bets": [60], "raises": [80]},
    ip={"range": "A,Q,J:0.2", "bets": [40, "all-in"]},
)


def explain(deck, hand, line, villain="gto"):
    grader = grader_of(deck, villain)
    return explained(grader, *grader.last_decision(hand, line))


def part(verdict, heading):
    return next(each.text for each in verdict.working if each.heading == heading)


def assert_adds_up(verdict):
    tables = [each for each in verdict.working if each.outcomes]
    assert len(tables) == 2
    graded = {option.action.label: option.ev for option in verdict.options}
    totals = [sum(each.chance * each.worth for each in table.outcomes) for table in tables]
    near = 1e-7 * verdict.starting_pot
    assert totals[0] == pytest.approx(verdict.chosen.ev, abs=near)
    if verdict.falls_short:
        assert totals[1] - totals[0] == pytest.approx(verdict.ev_lost, abs=near)
    assert any(totals[1] == pytest.approx(ev, abs=near) for ev in graded.values())
    for table in tables:
        assert sum(each.chance for each in table.outcomes) == pytest.approx(1)
    said = " ".join([verdict.why, *(each.text for each in verdict.working)])
    assert not re.search(r"\bnan\b|\binf\b|None", said), said
    if quoted := re.search(r"needs ([\d.]+)% folds to match a \w+; it gets ([\d.]+)%", verdict.why):
        margin, is_wager_best = float(quoted[2]) - float(quoted[1]), verdict.best.action.is_wager
        assert margin == 0 or not verdict.falls_short or (margin > 0) == is_wager_best, verdict.why
    assert 20 < len(verdict.why) <= 156  # two rows of the narrowest screen


def every_verdict(grader):
    payoffs = grader.equilibrium.payoffs
    for state in (state for state in grader.start.walk() if state.is_choice):
        reach = grader.responses[state.seat].opponent_reach(state)
        typed = [state.wager(83.7)] if state.takes_any_size and len(state.line) < 2 else []
        grader.price(state, typed, lambda: None)
        for hand in np.flatnonzero(payoffs.matches(state.seat, reach)).tolist():
            for action in (*state.menu, *typed):
                yield explained(grader, state, hand, action)


@pytest.mark.parametrize(
    ("deck", "villain"),
    mostly_slow(
        product(
            ["clairvoyance", "kuhn", "akqjt9", "akqjt9-raises", "own"],
            ["gto", "nit", "station", "maniac", "honest"],
        ),
        ("clairvoyance", "honest"),
        ("kuhn", "gto"),
        ("kuhn", "maniac"),
        ("akqjt9", "station"),
        ("own", "nit"),
    ),
)
def test_the_arithmetic_adds_up_to_the_graded_evs(deck, villain, own_grader):
    gto = own_grader if deck == "own" else grader_of(deck)
    verdicts = list(every_verdict(fixed_grader(gto, named(gto.deck, villain))))
    assert verdicts
    for verdict in verdicts:
        assert_adds_up(verdict)


@pytest.fixture(scope="module")
def own_grader():
    return fresh_grader(OWN)


def test_a_bet_too_large_is_set_beside_the_best_size():
    verdict = explain("akqjt9", "K", "x b100")
    # Of the five other cards, A always calls and Q half the time.
    assert verdict.why == "Worse hands stay in 10% of the time, better 20%; at 29.1%, 37% and 20%."
    assert verdict.concept == "value sizing"
    assert part(verdict, "The villain holds").startswith("A 20%, Q 20%, J 20%, T 20%, 9 20%.")
    assert "needs 50% folds" in part(verdict, "Break-even")
    assert part(verdict, "Blocker").startswith("Your K removes 16.7% of its range")
    # K's curve, (4 + 5b/(1+b) - 3b)/5, meets a check's 4/5 at b = 2/3.
    assert "No size above about 67% does better than a check" in part(verdict, "Where it flips")


def test_a_call_is_explained_by_pot_odds_against_the_villain_faced():
    gto, honest = (explain("clairvoyance", "K", "x b50 c", each) for each in ("gto", "honest"))
    assert gto.why == "A call needs 25% equity and you have 25%: you beat Q."
    assert honest.why == "A call needs 25% equity and you have 0%: you beat nothing here."
    assert "right up to a price of 1; it is 1" in part(gto, "Where it flips")
    assert gto.concept == "bluff-catching"


def test_a_bluff_is_explained_by_its_break_even_point():
    verdict = explain("clairvoyance", "Q", "x b50", "station")
    assert verdict.why == "Bet 50% needs 33.3% folds to match a check; it gets 16.7%."
    assert "tie at 33.3% folds" in part(verdict, "Where it flips")
    assert verdict.concept == "bluffing"


def test_the_command_line_gives_the_why_and_the_working(akq, akq_json):
    (graded,) = akq_json("grade", "akq", "--hand", "K", "--line", "x b50")
    assert graded["why"] == explain("akq", "K", "x b50").why
    assert graded["working"][1]["outcomes"][0].keys() == {"event", "chance", "worth"}
    told = akq("play", "akq", "--plain", "--hands", 2, typed="x\nw\nx\n").stdout
    assert told.index("Why: ") < told.index("The villain holds: ")
