"""Raked games, whose two values add up to less than the pot."""

from functools import cache

import numpy as np
import pytest

from solver.game.best_response import as_policy, exploitability
from solver.game.betting import IP, OOP, SEATS, State
from solver.game.lines import read_action, read_line
from solver.node_lock import NodeLock
from solver.solve import solve, solve_for_play
from tests.helpers import deck_of

BOTH_BET = {"bets": [50, 150], "raises": [100]}
RIVER = {
    "board": "Kh9d5c2s2h",
    "pot": 100,
    "stack": 500,
    "max_raises": 2,
    "oop": BOTH_BET | {"range": "AA, KQs, 99, 76s, A5s, JTs"},
    "ip": BOTH_BET | {"range": "KK, AKs, QQ, 98s, 65s, QJs"},
}


def raked(table, rake, cap=1e9):
    return deck_of(**table, rake=100 * rake, rake_cap=cap).game


def clairvoyance(bet, rake):
    ip = {"range": "KsKd,6c5c:1,6d5d:1", "bets": [100 * bet]}
    table = {"board": "Kh9d3h2cJs", "pot": 100, "stack": 500, "oop": {"range": "QsQd"}, "ip": ip}
    return raked(table, rake)


@cache
def raked_river():
    return solve_for_play(raked(RIVER, 0.1, 25)).equilibrium


@pytest.mark.parametrize(("bet", "rake"), [(0.5, 0.05), (1, 0.1), (2, 0.03)])
def test_the_clairvoyance_game_has_its_closed_form(bet, rake):
    found = solve_for_play(clairvoyance(bet, rake)).equilibrium
    node = found.start.children[0]
    nuts, *bluffs = found.strategy(node)[1]
    assert sum(bluffs) / (nuts + sum(bluffs)) == pytest.approx(
        bet / (1 + 2 * bet) / (1 - rake), abs=2e-5
    )
    calls = found.strategy(node.children[1])[1, 0]
    assert calls == pytest.approx((1 - rake) / (1 - rake + bet), abs=2e-5)


def test_an_uncalled_bet_is_not_raked_and_the_cap_holds():
    found = raked_river()
    payoffs, nuts = found.payoffs, found.payoffs.deal.index_of(IP, "KsKd")
    for line, won in (("x b150 f", 100 - 10), ("x b50 c", 150 - 20), ("x b150 c", 250 - 25)):
        winnings = payoffs.winnings(IP, read_line(found.start, line), payoffs.weights[OOP])
        assert (winnings / payoffs.matches(IP, payoffs.weights[OOP]))[nuts] == pytest.approx(won)


def test_exploitability_is_what_the_best_responses_gain_over_the_seats_own_values():
    found, draw = raked_river(), np.random.default_rng(0)
    assert found.error < 1e-5
    noisy = {
        key: draw.dirichlet(np.ones(len(chances)), chances.shape[1]).T
        for key, chances in found.strategies.items()
    }
    other = type(found)(found.engine, found.start, noisy)
    gains = [other.responses[seat].value(other.start) - other.value(seat) for seat in SEATS]
    assert exploitability(found.start, found.payoffs, as_policy(noisy)) == pytest.approx(
        np.mean(gains) / 100
    )


@pytest.mark.parametrize("board", ["Kh9d5c2s2h", pytest.param("Kh9d5c2s", marks=pytest.mark.slow)])
def test_a_rake_that_is_always_at_its_cap_is_a_smaller_pot(board):
    """Bets are all-in, so that they are the same number of chips in both games."""
    seats = {s: {"range": RIVER[s]["range"], "bets": ["all-in"]} for s in ("oop", "ip")}
    table = {"board": board, "stack": 150} | seats
    capped = solve(raked(table | {"pot": 100}, 0.5, 10), 1e-4)
    smaller = solve(deck_of(pot=90, **table).game, 1e-4).equilibrium
    assert 0 < capped.exploitability <= 1e-4
    values = [capped.equilibrium.value(seat) for seat in SEATS]
    assert sum(values) == pytest.approx(90, abs=1e-3)
    assert values == pytest.approx([smaller.value(seat) for seat in SEATS], abs=0.03)


@pytest.mark.parametrize("line", ["", "x", "b50", "x b150"])
def test_a_raked_equilibrium_leaks_nothing_and_other_play_does(line):
    found = raked_river()
    state = read_line(found.start, line)
    usual = dict(zip(state.menu, found.strategy(state), strict=True))
    assert NodeLock(found, state, usual).gain == pytest.approx(0, abs=0.02)
    every_hand = np.ones(len(found.own_reach(state)))
    typed = read_action(state, "r60" if state.wagers else "b80")
    assert NodeLock(found, state, {typed: every_hand}).gain > 0.5


def test_chips_that_only_the_house_wins_are_a_leak():
    """Both seats play the board, so a bet changes nothing but the rake."""
    table = {"board": "AsKsQsJsTs", "pot": 100, "stack": 100, "oop": {"range": "2c2d"}}
    game = raked(table | {"ip": {"range": "3c3d", "bets": [100]}}, 0.1)
    found = solve_for_play(game).equilibrium
    node = State(game.rules).children[0]
    assert found.strategy(node)[:, 0] == pytest.approx([1, 0])
    assert NodeLock(found, node, {node.menu[1]: np.ones(1)}).gain == pytest.approx(10)
