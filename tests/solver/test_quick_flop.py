"""The quick flop, which samples the rivers."""

from collections import Counter
from functools import cache

import numpy as np
import pytest

from solver.chain.assumed import AssumedRanges
from solver.engines import engine_for
from solver.errors import InputError
from solver.game.best_response import BestResponse, as_policy
from solver.game.betting import IP, OOP, SEATS, State
from solver.game.game import Played
from solver.game.lines import read_line
from solver.holdem.cards import runouts_by_street
from solver.postflop.cfr import Cfr
from solver.postflop.sampled_rivers import CorrectedPasses, SampledLayout, sample_rivers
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
        assert np.abs(own - exact).mean() < quick.margins(state).min() <= quick.tolerance(state)


def test_a_trace_of_a_hand_has_its_value():
    quick, full = quick_and_full()
    deal, start = quick.payoffs.deal, full.start
    exact = full.responses[OOP].evs(start, start.menu).max(0)
    for hand in ("7s2s", "7h2h"):
        index = deal.index_of(OOP, hand)
        assert quick.hand_values(OOP)[index] == pytest.approx(exact[index], abs=4)


@pytest.mark.slow
@pytest.mark.parametrize("line", ["x b60 c 2c", "x b60 c 2c x x 7d"])
def test_a_later_street_has_a_margin_that_covers_a_full_solve(line):
    state = read_line(quick_and_full()[0].start, line)
    quick, full = (each.reach(state, OOP) for each in quick_and_full())
    own, exact = (each.responses[OOP].evs(state, state.menu) for each in (quick, full))
    errors = np.abs((own.max(0) - own) - (exact.max(0) - exact)).max(0)
    hands = np.flatnonzero(np.isfinite(errors))
    assert np.mean([errors[at] <= quick.tolerance(state, at) for at in hands]) >= 0.9
    assert 0.01 * state.pot < quick.tolerance(state) < 0.06 * state.pot


@cache
def with_an_unused_shove():
    return quick_flop(game_of(sizes={"bets": [60]}, stack=1500, at={"": [60, "all-in"]}))


def test_the_margin_is_wider_for_a_bet_that_no_hand_makes_and_after_it():
    quick = with_an_unused_shove()
    bet, shove = (read_line(quick.start, line) for line in ("b60", "a"))
    assert quick.reply_tolerance(shove) > 3 * quick.reply_tolerance(bet)
    assert quick.tolerance(quick.start) < quick.reply_tolerance(shove) / 3
    assert quick.tolerance(shove) / shove.pot > 3 * quick.tolerance(bet) / bet.pot


def test_the_margin_is_wider_for_a_hand_that_is_never_there():
    quick = with_an_unused_shove()
    state = read_line(quick.start, "b60 c 2c")
    turn = quick.reach(state, IP)
    state = read_line(quick.start, "b60 c 2c x")
    margins, deal = turn.margins(state), turn.payoffs.deal
    assert margins[deal.index_of(IP, "8d8c")] > margins[deal.index_of(IP, "JhJd")]


def test_a_street_with_a_guessed_range_keeps_a_margin():
    quick = quick_flop(game_of(stack=1500, at={"x x 2c": [60, "all-in"]}))
    state = read_line(quick.start, "x x 2c a")
    quick.assumer = AssumedRanges(Played(IP, "JhJd", state.key))
    guessed = quick.reach(state, IP)
    assert guessed.is_guessed
    assert 0.05 < guessed.tolerance(state) / (state.pot + state.to_call) < 0.1


@pytest.mark.parametrize("board", ["Kc8s4h", "Js9s4d", "8h5h2h"])
@pytest.mark.parametrize("seat", SEATS)
def test_the_kernels_pay_an_all_in_its_exact_equity(board, seat):
    game = game_of(board, {"bets": ["all-in"]}, stack=150, rake=5, rake_cap=15)
    root, payoffs = read_line(State(game.rules), "a"), engine_for(game).payoffs
    layout = SampledLayout(root, payoffs, payoffs.weights, np.uint16, 9_000_000)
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


@pytest.mark.parametrize("count", [4, 12])
def test_every_card_is_about_as_often_a_river(count):
    flops, turns, _ = runouts_by_street(("Kc", "8s", "4h"), [])
    rivers = sample_rivers(flops[0], turns, count)
    assert len({river.board for river in rivers}) == count * len(turns)
    assert all(len(set(river.board)) == 5 for river in rivers)
    counts = Counter(river.board[-1] for river in rivers)
    assert len(counts) == 49
    assert all(abs(times - count) <= 1 for times in counts.values())


def test_a_turn_is_refused():
    with pytest.raises(InputError, match="three cards"):
        quick_flop(game_of("Js9s4d2c"))
