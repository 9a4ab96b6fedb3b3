"""An action on a river has one price, wherever it is shown and however its size is typed."""

import numpy as np
import pytest

from solver.game.lines import read_line
from solver.postflop.blending import mixed
from solver.postflop.pruning import Profile
from solver.solve import solve, solve_for_play
from tests.helpers import deck_of, grader_of, mostly_slow, priced_evs
from tests.solver.postflop.test_replies import solved
from tests.solver.postflop.test_values import RIVERS
from trainer.decks.catalogue import built_in_decks

MOST_ERROR = 0.005  # of the pot
SHIPPED = [
    deck.name
    for deck in built_in_decks()
    if deck.game.deal.board and not deck.game.deal.has_cards_to_come
]


def jump(found, line, step):
    """How far any hand's price moves from the line's last size to one beside it, in pots."""
    after = read_line(found.start, line)
    state, listed = after.parent, after.line[-1]
    typed = state.wager(listed.percent + step)
    one, other = priced_evs(found, state, [listed, typed])
    return np.nan_to_num(abs(one - other)).max() / state.rules.pot


@pytest.mark.parametrize("name", mostly_slow(SHIPPED, "river-paired"))
def test_a_solve_at_the_default_target_has_the_prices_of_the_shipped_solution(name):
    """If this fails after a change to the solver, run `python -m trainer.decks.rebuild`."""
    grader = grader_of(name)
    shipped, game = grader.equilibrium, grader.deck.game
    fresh = solve(game, game.deal.default_target).equilibrium
    for state in filter(lambda each: each.is_choice, shipped.start.walk()):
        one, other = (e.responses[state.seat].evs(state, state.menu) for e in (fresh, shipped))
        assert one == pytest.approx(other, abs=MOST_ERROR * game.rules.pot, nan_ok=True)


@pytest.mark.parametrize("name", SHIPPED)
def test_no_hand_of_a_shipped_river_takes_an_action_that_loses(name):
    found = grader_of(name).equilibrium
    assert Profile(found.start, found.payoffs, found.strategies).worst_loss < MOST_ERROR


@pytest.mark.parametrize("name", mostly_slow(RIVERS, "forced check"))
def test_no_hand_of_a_reference_river_takes_an_action_that_loses(name):
    found = solved(name)
    assert Profile(found.start, found.payoffs, found.strategies).worst_loss < MOST_ERROR


# These sizes' prices lie furthest from those of a fresh solve for the size beside them.
@pytest.mark.parametrize(
    ("name", "line"),
    mostly_slow(
        [
            ("river-paired", "b100 a"),
            ("river-paired", "b100"),
            ("river-block", "b75 r100"),
            ("river-short", "x a"),
            ("full ranges", "x a"),
            ("full ranges", "b33 r100"),
            ("paired", "b50"),
            ("board straight", "x a"),
            ("deep raise cap", "x b100"),
        ],
        ("river-paired", "b100 a"),
        ("river-block", "b75 r100"),
    ),
)
def test_a_typed_size_next_to_a_listed_one_has_nearly_its_price(name, line):
    found = solved(name) if name in RIVERS else grader_of(name).equilibrium
    assert max(jump(found, line, step) for step in (-0.1, 0.1)) < MOST_ERROR


def test_a_size_that_leaves_a_sliver_for_one_more_raise_has_nearly_the_listed_price():
    """After a bet of 100%, a pot-size raise is exactly all-in. After 99.9%, it is not."""
    sizes = {"bets": [100], "raises": [100]}
    oop = sizes | {"range": "AA, KQs, 99, 76s, A5s, JTs"}
    ip = sizes | {"range": "KK, AKs, QQ, 98s, 65s, QJs"}
    deck = deck_of(board="Kh9d5c2s2h", pot=100, stack=400, oop=oop, ip=ip)
    found = solve_for_play(deck.game).equilibrium
    assert read_line(found.start, "b99.9 r100").menu[-1].all_in
    assert max(jump(found, line, -0.1) for line in ("b100", "x b100")) < MOST_ERROR


def test_a_mix_of_two_strategies_takes_each_line_as_often_as_they_do_on_average():
    found, draw = grader_of("river-paired").equilibrium, np.random.default_rng(0)
    first, second = (
        {
            state.key: draw.dirichlet(np.ones(len(state.menu)), 3).T
            for state in found.start.walk()
            if state.menu and state.seat == found.start.seat
        }
        for _ in range(2)
    )

    def check_raises(strategies):
        return strategies[""][0] * strategies["x b50"][2]

    expected = 0.3 * check_raises(first) + 0.7 * check_raises(second)
    assert check_raises(mixed(found.start, first, second, 0.3)) == pytest.approx(expected)
