"""A small flop, solved as the shipped ones are."""

from functools import cache

import numpy as np
import pytest

from benchmarks.flops import common_decisions, losses, solved_longer
from solver.game.betting import IP, OOP, State
from solver.game.lines import read_line
from solver.game.mixes import EVERY_HAND_TARGET, IN_A_MIX, Mixes
from solver.packing import pack, unpack
from solver.postflop import engine, multi_street
from solver.postflop.cfr import Cfr
from solver.postflop.lanes import WIDTH
from solver.postflop.layout import Layout
from solver.progress import counting
from solver.solve import solve_for_play
from tests.helpers import deck_of

pytestmark = pytest.mark.slow

DECK = deck_of(
    board="Jh7h2h",
    pot=10,
    stack=40,
    max_raises=0,
    oop={"range": "88, 22, K9s, T8s, QTo", "bets": [75], "flop": {"bets": []}},
    ip={"range": "AA, 99, AJs, 65s, AQo", "bets": [75], "flop": {"bets": [33, 200]}},
)


def solved():
    return solve_for_play(DECK.game, target=EVERY_HAND_TARGET).equilibrium


@cache
def stored():
    return pack(solved())


@pytest.fixture
def flop():
    return unpack(DECK.game, stored())


def test_little_is_forgiven_and_it_covers_the_error_against_a_longer_solve(flop):
    truth = solved_longer(DECK, 1_000)
    assert truth.error < flop.error / 4 and len(common_decisions(flop)) >= 2
    for state in common_decisions(flop):
        is_taken = (flop.strategy(state) >= IN_A_MIX) | (truth.strategy(state) >= IN_A_MIX)
        errors, margin = np.abs(losses(flop, state) - losses(truth, state)), flop.forgiven(state)
        assert margin.max() <= 0.005 and (errors <= margin)[is_taken].all()


def test_only_hands_that_never_take_a_line_are_valued_below_their_bounds(flop):
    due = read_line(flop.start, "x b33 c")
    values = flop.payoffs.counterfactual_values[OOP][due.key]
    is_lowered = (values.bounds - values.evs).max(0) > 1e-4
    calls = flop.strategy(due.parent)[1]
    assert is_lowered.any() and calls[is_lowered].max() < 0.02


def test_an_action_that_no_hand_takes_costs_more_by_the_rule(flop, monkeypatch):
    monkeypatch.setattr(engine, "reply_to_unused", lambda *_: None)
    state = read_line(flop.start, "x")
    assert not flop.strategy(state)[-1].any()
    by_rule, by_cfr = losses(flop, state)[-1], losses(solved(), state)[-1]
    assert by_rule.mean() > by_cfr.mean() + 0.01


def test_a_typed_size_is_worth_what_a_listed_one_beside_it_is_and_reports_progress(flop):
    state, reports = read_line(flop.start, "x"), []
    flop.prepare(after := read_line(flop.start, "x b33.1"), counting(reports.append, "Pricing"))
    listed, typed = flop.responses[IP].evs(state, [state.menu[1], after.line[-1]])
    uses_it = flop.strategy(state)[1] >= IN_A_MIX
    apart = np.abs(typed - listed)[uses_it] / state.pot
    assert apart.mean() <= 0.003 and apart.max() <= 0.015
    shares = [each.done for each in reports if each.done is not None]
    assert shares == sorted(shares) and shares[0] < 0.5 and shares[-1] == 1
    turn = flop.reach(read_line(flop.start, "x b33.1 c 3c"), IP)
    assert turn.start.pot == pytest.approx(16.62)


@pytest.mark.parametrize("precision", [np.uint16, np.float32])
def test_fading_leaves_the_reply_to_an_unused_action_its_whole_past(precision):
    start, payoffs = State(DECK.game.rules), engine.PostflopEngine(DECK.game).payoffs
    cfr = Cfr(Layout(start, payoffs, payoffs.weights, precision)).run(0.005, 500)
    stage, before = cfr.layout.stages[0], cfr.strategies()
    old = stage.sides[OOP].strategy_sum.copy()
    multi_street._fade_averages(cfr.layout, Mixes(start, payoffs, before))
    is_changed = (stage.sides[OOP].strategy_sum != old).reshape(-1, stage.sides[OOP].actions, WIDTH)
    for line, is_faded in (("x b33", True), ("x b200", False)):
        key = read_line(start, line).key
        assert is_changed[:, stage.sequences[OOP].of_node[key]].any() == is_faded
        np.testing.assert_allclose(cfr.strategies()[key], before[key], atol=1e-3)
