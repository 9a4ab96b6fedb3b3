"""The quick flop, which samples the rivers."""

from collections import Counter
from functools import cache

import numpy as np
import pytest

from solver.engines import engine_for
from solver.errors import InputError
from solver.game.best_response import BestResponse, as_policy
from solver.game.betting import IP, OOP, SEATS, State
from solver.game.lines import read_line
from solver.holdem.cards import runouts_by_street
from solver.postflop.cfr import Cfr
from solver.postflop.sampled_rivers import RIVERS, CorrectedPasses, SampledLayout, sample_rivers
from solver.quick_flop import quick_flop
from solver.solve import solve
from tests.helpers import deck_of

OOP_RANGE, IP_RANGE = "QQ+,99,AKs,A5s,KQs:0.5,T9s,72s:0.0001", "JJ-88,AQs,KJs,JTs,76s:0.5"


def game_of(board="Js9s4d", sizes=None, **keys):
    sizes = {"bets": [60]} if sizes is None else sizes
    seats = {"oop": {"range": OOP_RANGE} | sizes, "ip": {"range": IP_RANGE} | sizes}
    return deck_of(**{"board": board, "pot": 100, "stack": 400} | seats | keys).game


@cache
def quick_and_full():
    game = game_of(rake=5, rake_cap=15)
    return quick_flop(game), solve(game, 2e-3).equilibrium


@pytest.mark.slow
def test_the_evs_and_values_are_near_those_of_a_full_solve():
    quick, full = quick_and_full()
    for seat in SEATS:
        assert quick.value(seat) == pytest.approx(full.value(seat), abs=1)
    assert 85 < quick.value(OOP) + quick.value(IP) < 95
    for line in ("", "x", "b60", "x b60"):
        state = read_line(quick.start, line)
        own, exact = (each.responses[state.seat].evs(state, state.menu) for each in (quick, full))
        assert np.abs(own - exact).mean() < quick.margin(state) <= quick.tolerance(state)


def test_a_trace_of_a_hand_has_its_value():
    quick, full = quick_and_full()
    deal, start = quick.payoffs.deal, full.start
    exact = full.responses[OOP].evs(start, start.menu).max(0)
    for hand in ("7s2s", "7h2h"):
        index = deal.index_of(OOP, hand)
        assert quick.hand_values(OOP)[index] == pytest.approx(exact[index], abs=4)


def test_the_later_streets_are_solved_as_in_play():
    quick, _ = quick_and_full()
    state = read_line(quick.start, "x x 2c x x 7d")
    river = quick.reach(state, OOP)
    assert river.earlier.earlier is quick
    assert river.strategy(state).sum(0) == pytest.approx(1)


@pytest.mark.parametrize("board", ["Kc8s4h", "Js9s4d", "8h5h2h"])
@pytest.mark.parametrize("seat", SEATS)
def test_the_kernels_pay_an_all_in_its_exact_equity(board, seat):
    game = game_of(board, {"bets": ["all-in"]}, stack=150, rake=5, rake_cap=15)
    root, payoffs = read_line(State(game.rules), "a"), engine_for(game).payoffs
    layout = SampledLayout(root, payoffs, np.uint16)
    cfr = Cfr(layout, passes=CorrectedPasses(layout, 1)).run(0, 3)
    payoffs.begin_at(root, payoffs.weights)
    response = BestResponse.against(as_policy(cfr.strategies()), payoffs, seat)
    even_split = payoffs.matches(seat, payoffs.weights[1 - seat]) * 50
    found = cfr.best_values(seat, lambda: None) + even_split
    assert found == pytest.approx(response.values(root), abs=1e-3)


def test_the_same_game_gives_the_same_result_on_any_threads():
    quick, _ = quick_and_full()
    again = quick_flop(quick.engine.game, threads=3)
    assert np.array_equal(quick.hand_values(IP), again.hand_values(IP))


def test_every_card_is_about_as_often_a_river():
    flops, turns, _ = runouts_by_street(("Kc", "8s", "4h"), [])
    rivers = sample_rivers(flops[0], turns)
    assert len({river.board for river in rivers}) == RIVERS * len(turns)
    assert all(len(set(river.board)) == 5 for river in rivers)
    counts = Counter(river.board[-1] for river in rivers)
    assert len(counts) == 49
    assert all(abs(count - RIVERS) <= 1 for count in counts.values())


def test_a_turn_is_refused():
    with pytest.raises(InputError, match="three cards"):
        quick_flop(game_of("Js9s4d2c"))
