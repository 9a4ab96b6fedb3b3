"""The chain of solves, against a best response that deals every card."""

from functools import cache

import numpy as np
import pytest

from benchmarks.streets import Enumerated, exploitability, responses_to, typed_errors
from solver.equilibrium import NotPreparedError
from solver.game.betting import IP, OOP, SEATS
from solver.game.lines import read_line
from solver.packing import pack, unpack
from solver.postflop import engine, resolving
from solver.quick_flop import quick_flop
from solver.solve import solve_for_play
from tests.helpers import deck_of

TURN = deck_of(
    board="Qs9h5d2c",
    pot=100,
    stack=400,
    max_raises=0,
    oop={"range": "55, Q9s, QJs, JTs, 76s, A9s", "bets": [75]},
    ip={"range": "AQs, KK, KJs, T8s, 88, A4s", "bets": [75]},
).game


@cache
def stored():
    return pack(solve_for_play(TURN).equilibrium)


@pytest.fixture
def turn():
    return unpack(TURN, stored())


@pytest.mark.slow
def test_the_villain_as_played_is_sound_and_each_ev_is_what_the_rivers_pay(turn):
    responses = responses_to(turn)
    assert 0 <= exploitability(responses) <= 0.003
    errors = [error for each in responses for error in each.errors()]
    errors += typed_errors(responses[OOP])
    assert {"b45", "b75", "x b75 c"} <= {each.line for each in errors}
    assert max(errors).size <= 0.005


@pytest.mark.slow
def test_without_settling_its_rivers_a_turn_overrates_its_hands(monkeypatch):
    monkeypatch.setattr(resolving, "settle_rivers", lambda *_: None)
    response = responses_to(solve_for_play(TURN).equilibrium)[OOP]
    assert max(response.errors()).size > 0.005


def game_with_lookahead(board):
    """Nobody bets before the turn. The river has an overbet that its lookahead lacks."""
    sizes = {"flop": {"bets": []}, "bets": [75], "river": {"bets": [200], "lookahead": [25]}}
    oop, ip = {"range": "55, 76s, JTs"} | sizes, {"range": "KK, AQs"} | sizes
    return deck_of(board=board, pot=100, stack=600, max_raises=0, oop=oop, ip=ip).game


def turn_of(flop):
    return flop.reach(read_line(flop.start, "x x 2c"), OOP)


def flop_with_lookahead():
    return solve_for_play(game_with_lookahead("Qs9s5s")).equilibrium


@pytest.mark.slow
def test_a_turn_in_play_and_a_size_typed_on_it_are_valued_with_the_rivers_real_sizes():
    turn = turn_of(flop_with_lookahead())
    response = Enumerated(turn, OOP, turn.payoffs.arriving[IP])
    assert max([response.error_of(turn.start.children[0]), *typed_errors(response)]).size <= 0.005
    assert turn.tolerance(turn.start) < 0.01 * turn.start.pot


@pytest.mark.slow
def test_a_turn_that_keeps_the_lookahead_has_a_margin_for_it(monkeypatch):
    turn_deck = solve_for_play(game_with_lookahead("Qs9s5s2c")).equilibrium
    quick = turn_of(quick_flop(game_with_lookahead("Qs9s5s")))
    monkeypatch.setattr(engine, "_MOST_FOR_REAL_RIVERS", 0)
    for turn in (turn_deck, quick, turn_of(flop_with_lookahead())):
        river = turn.engine.as_solved(turn.start).children[0].children[0].past_card
        assert [action.label for action in river.menu] == ["x", "b25"]
        assert turn.tolerance(turn.start) >= 0.06 * turn.start.pot


def test_looking_up_a_river_never_solves_it(turn):
    river = read_line(turn.start, "x b75 c Kd")
    with pytest.raises(NotPreparedError):
        turn.at(river, OOP)
    solved = turn.reach(river, OOP)
    assert turn.at(river, OOP) is solved and not turn.is_reached(river, IP)
    assert solved.start.board == ("Qs", "9h", "5d", "2c", "Kd")


def test_an_all_in_is_worth_its_exact_equity():
    seats = {"oop": {"range": "JhTh", "bets": ["all-in"]}, "ip": {"range": "AsKd"}}
    game = deck_of(board="Ks9h8h2c", pot=100, stack=50, **seats).game
    found = solve_for_play(game).equilibrium
    # Nine hearts, and three more queens and sevens, are 15 of the 44 rivers.
    shove = found.responses[OOP].evs(found.start, found.start.menu)[1, 0]
    assert shove == pytest.approx(200 * 15 / 44 - 50, abs=1e-3)


def test_a_stored_turn_fits_its_game_in_any_suits(turn):
    renamed = unpack(TURN.with_suits("cdsh"), stored())
    assert renamed.start.board == ("Qc", "9d", "5s", "2h")
    for seat in SEATS:
        assert renamed.value(seat) == pytest.approx(turn.value(seat))
    due = read_line(turn.start, "x b75 c")
    values = turn.payoffs.counterfactual_values[OOP][due.key]
    assert not np.array_equal(values.bounds, values.evs)


def test_other_bytes_are_no_solution():
    with pytest.raises(ValueError, match="damaged"):
        unpack(TURN, stored()[:-9])
    other = deck_of(board="Qs9h5d3c", pot=100, stack=400, oop={"range": "AA"}, ip={"range": "KK"})
    with pytest.raises(ValueError, match="another game"):
        unpack(other.game, stored())
