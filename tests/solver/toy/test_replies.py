import numpy as np
import pytest
from scipy.optimize import minimize

from solver.game.best_response import exploitability
from solver.game.betting import IP, OOP
from solver.game.lines import read_line
from solver.solve import solve_for_play
from tests.helpers import BUILT_IN, deck_of, grade_line, grader_of, mostly_slow, priced_evs
from tests.solver.toy.test_values import random_deck

SIZES = [1, 1.7, 8, 24.99, 25, 29.1, 33, 47.31, 66.667, 100, 123.6, 149.99, 150, 275, 400, 999]


def ev_of(hand, size):
    return grade_line(grader_of("akqjt9"), hand, f"x b{size}").chosen.ev / 100


@pytest.mark.parametrize("size", [size for size in SIZES if size <= 400])
def test_the_size_curve_of_the_ace(size):
    b = size / 100
    assert ev_of("A", size) == pytest.approx((5 + 5 * b / (1 + b) - b) / 5, abs=1e-6)


@pytest.mark.parametrize("size", [size for size in SIZES if size <= 150])
def test_the_size_curve_of_the_king(size):
    b = size / 100
    assert ev_of("K", size) == pytest.approx((4 + 5 * b / (1 + b) - 3 * b) / 5, abs=1e-6)


@pytest.mark.parametrize("size", SIZES)
def test_the_villain_calls_just_enough_and_with_better_hands_first(size):
    equilibrium = grader_of("akqjt9").equilibrium
    equilibrium.prepare(after := read_line(equilibrium.start, f"x b{size}"))
    calls = equilibrium.strategy(after)[1]
    expected = np.clip(5 / (1 + size / 100) - np.arange(6), 0, 1)
    assert calls == pytest.approx([1, *expected[1:]], abs=1e-6)


def test_a_bet_that_the_equilibrium_never_makes_is_called_only_by_the_nuts():
    equilibrium = grader_of("clairvoyance").equilibrium
    assert equilibrium.strategy(read_line(equilibrium.start, "b50")).tolist() == [[0, 1], [1, 0]]


def test_a_check_that_the_equilibrium_never_makes_gets_a_sound_reply():
    oop, ip = {"range": "K,T:0.2", "bets": [30]}, {"range": "A:0.1,Q,J", "bets": [100]}
    deck = deck_of(cards="AKQJT", pot=1, stack=1, oop=oop, ip=ip)
    equilibrium = solve_for_play(deck.game).equilibrium
    assert not equilibrium.strategy(equilibrium.start)[0].any()
    # K is paid least if A bets, with as many bluffs as a pot-size bet can carry.
    ace, queen, jack = equilibrium.strategy(read_line(equilibrium.start, "x"))[1]
    assert (ace, queen + jack) == pytest.approx((1, 0.1 / 2))


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_shipped_villain_is_unexploitable_and_has_no_residue(name):
    equilibrium = grader_of(name).equilibrium
    assert exploitability(equilibrium.start, equilibrium.payoffs, equilibrium.strategy) < 1e-9
    for state in equilibrium.start.walk():
        if not state.is_over:
            chances = equilibrium.strategy(state)
            assert chances.sum(0) == pytest.approx(1)
            assert not ((chances > 0) & (chances < 1e-4)).any(), state.text


@pytest.mark.parametrize("line", ["", "x", "b30", "x b30", "x b125"])
def test_a_size_next_to_a_listed_one_is_worth_about_the_same(line):
    equilibrium = grader_of("akqjt9-raises").equilibrium
    state = read_line(equilibrium.start, line)
    for listed in (action for action in state.menu if action.is_wager):
        typed = state.wager(listed.percent + 0.02)
        on_menu, beside = priced_evs(equilibrium, state, [listed, typed])
        assert beside == pytest.approx(on_menu, abs=0.1)


@pytest.mark.parametrize("line", mostly_slow(["", "x", "b30", "x b30"], "x b30"))
def test_no_ev_jumps_from_one_size_to_the_next(line):
    equilibrium = grader_of("akqjt9-raises").equilibrium
    state = read_line(equilibrium.start, line)
    actions = [state.wager(float(size)) for size in np.arange(state.min_percent, 140, 0.7)]
    evs = priced_evs(equilibrium, state, actions)
    assert np.nanmax(abs(np.diff(evs, axis=0))) < 1.0


def half_street_prices(size, allowed):
    """IP's EVs in AKQJT9 by the rule, from a general optimiser over OOP's calls."""
    wins = np.sign(np.subtract.outer(range(6), range(6))).T
    meets = 1 - np.eye(6)

    def pays(calls):
        return 1 + (wins * (size + 0.5) - 0.5 * meets) @ calls / 5

    def least(objective, limits):
        options = {"ftol": 1e-16, "maxiter": 500}
        constraints = {"type": "ineq", "fun": limits}
        return minimize(
            objective,
            np.full(6, 0.5),
            bounds=[(0, 1)] * 6,
            constraints=constraints,
            options=options,
        ).x

    safest = least(lambda calls: 1e3 * (np.maximum(pays(calls) - allowed, 0) ** 2).sum(), np.abs)
    held = np.maximum(allowed, pays(safest)) + 1e-9
    strength = np.maximum(wins.sum(1) / 5, 0) + 0.001
    return pays(least(lambda calls: strength @ (pays(calls) + size) ** 2, lambda c: held - pays(c)))


@pytest.mark.parametrize(("listed", "size"), [(400, 20), (400, 60), (400, 200), (50, 120)])
def test_prices_are_those_of_a_general_optimiser_where_some_gain_cannot_be_avoided(listed, size):
    deck = deck_of(cards="AKQJT9", pot=1, stack=10, ip={"bets": [listed]})
    equilibrium = solve_for_play(deck.game).equilibrium
    node = equilibrium.start.children[0]
    allowed = equilibrium.responses[IP].evs(node, node.menu).max(0)
    (evs,) = priced_evs(equilibrium, node, [node.wager(float(size))])
    assert (evs - allowed).max() > 1e-3
    assert evs == pytest.approx(half_street_prices(size / 100, allowed), abs=1e-4)


@pytest.mark.parametrize(("line", "calls"), [("x b100", 0.5), ("x b25", 0.8)])
def test_combos_that_nothing_tells_apart_play_alike(line, calls):
    seats = {"oop": {"range": "KK"}, "ip": {"range": "AA,QQ", "bets": [100]}}
    deck = deck_of(board="2c2d2h3s3c", pot=100, stack=100, **seats)
    equilibrium = solve_for_play(deck.game).equilibrium
    equilibrium.prepare(after := read_line(equilibrium.start, line))
    assert equilibrium.strategy(after)[1] == pytest.approx([calls] * 6, abs=1e-6)


def test_combos_alike_but_for_their_suits_play_alike():
    """Each of OOP's kings blocks a different one of IP's bluffs."""
    seats = {"oop": {"range": "KsKh,KdKc"}, "ip": {"range": "AA:0.2,KsQs,KdQd", "bets": [100]}}
    deck = deck_of(board="2c2d2h3s3c", pot=100, stack=100, **seats)
    equilibrium = solve_for_play(deck.game).equilibrium
    first, second = equilibrium.strategy(read_line(equilibrium.start, "x b100"))[1]
    assert first == pytest.approx(second) == 0.5


@pytest.mark.filterwarnings("error")
def test_a_range_of_one_hand_that_blocks_a_bet_raises_no_warning():
    oop, ip = {"range": "Qd6d", "raises": [50]}, {"range": "76s", "bets": [50], "raises": [100]}
    deck = deck_of(board="2s2h2d2cAh", pot=1, stack=1, max_raises=1, oop=oop, ip=ip)
    assert solve_for_play(deck.game).exploitability < 1e-9


def test_a_tiny_game_that_will_not_settle_is_not_polished_for_long():
    oop, ip = {"range": "AcKd"}, {"range": "A2s:0.01,T9s:0.01,AA,76s:0.01", "bets": [10]}
    solved = solve_for_play(deck_of(board="7s7h7dKcKh", pot=500, stack=1, oop=oop, ip=ip).game)
    assert solved.iterations < 250_000
    assert solved.exploitability < 1e-7


@pytest.mark.parametrize("seed", mostly_slow(range(100, 108), 104, 105))
def test_own_decks_play_no_action_that_loses_ev(seed):
    equilibrium = solve_for_play(deck_of(**random_deck(seed)).game).equilibrium
    start = equilibrium.start
    assert exploitability(start, equilibrium.payoffs, equilibrium.strategy) < 1e-6
    for state in start.walk():
        if state.is_choice:
            own, other = (
                equilibrium.responses[seat] for seat in (state.seat, OOP + IP - state.seat)
            )
            assert equilibrium.strategy(state).sum(0) == pytest.approx(1)
            evs = np.nan_to_num(own.evs(state, state.menu))
            played = equilibrium.strategy(state) * other.opponent_reach(state) > 0
            assert (evs.max(0) - evs)[played].max(initial=0) < 1e-4 * start.rules.pot, state.text
