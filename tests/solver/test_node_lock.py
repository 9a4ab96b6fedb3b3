"""A locked node's leak, against a search that shares nothing with the engines but the payoffs."""

from functools import cache

import numpy as np
import pytest
from scipy.optimize import linprog

from solver.equilibrium import Equilibrium
from solver.game.lines import read_action, read_line
from solver.node_lock import NodeLock
from solver.postflop.continuation import TARGET_GAP
from solver.postflop.engine import PostflopEngine
from solver.toy.engine import ToyEngine
from tests.helpers import deck_of, fresh_grader, grader_of, mostly_slow

BOTH_BET = {"bets": [50, 150], "raises": [100]}
DECKS = {
    "both bet": {"cards": "AKQJT", "max_raises": 2, "oop": BOTH_BET, "ip": BOTH_BET},
    "two streets": {"cards": "AKQJ", "streets": 2, "max_raises": 0}
    | {"oop": {"bets": [60]}, "ip": {"bets": [60]}},
}


@cache
def equilibrium_of(name):
    return fresh_grader(deck_of(pot=10, stack=200, **DECKS[name])).equilibrium


def random_play(equilibrium, state, typed, seed):
    actions = [*state.menu, *(read_action(state, size) for size in typed)]
    hands = len(equilibrium.payoffs.weights[state.seat])
    chances = np.random.default_rng(seed).dirichlet([0.5] * len(actions), hands).T
    return dict(zip(actions, chances, strict=True))


def least_conceded(equilibrium, node, locked):
    """One linear program over the whole tree, a hand at a time: the opponent's winnings."""
    payoffs, seat, other = equilibrium.payoffs, node.seat, 1 - node.seat
    weights, theirs = payoffs.weights[seat], payoffs.weights[other]
    on_the_way = {after.parent.key: after.line[-1] for after in node.history()[1:]}
    bounds, at_most, equal = [(1, 1)], [], []

    def columns(count, lower):
        bounds.extend([(lower, None)] * count)
        return range(len(bounds) - count, len(bounds))

    def worth(state, reach, is_free):
        """`reach` has a (column, factor) a hand. Gives (column, pay for each opposing hand)."""
        if state.is_over:
            pays = payoffs.winnings(other, state, np.diag(weights))
            return [(column, factor * pays[:, at]) for at, (column, factor) in enumerate(reach)]
        if state.seat == other:
            values = list(zip(columns(len(theirs), None), np.eye(len(theirs)), strict=True))
            for action in {*state.menu, on_the_way.get(state.key, state.menu[0])}:
                terms = worth(state.after(action), reach, is_free) + [(c, -e) for c, e in values]
                at_most.extend([(c, pay[hand]) for c, pay in terms] for hand in range(len(theirs)))
            return values
        if is_free:
            blocks = [columns(len(weights), 0) for _ in state.menu]
            for at, (column, factor) in enumerate(reach):
                equal.append([(column, -factor), *((block[at], 1) for block in blocks)])
            onward = zip(state.children, ([(c, 1) for c in block] for block in blocks), strict=True)
        else:
            is_free = state.key == node.key
            play = (
                locked
                if is_free
                else dict(zip(state.menu, equilibrium.strategy(state), strict=True))
            )
            onward = (
                (
                    state.after(action),
                    [(c, f * p) for (c, f), p in zip(reach, chances, strict=True)],
                )
                for action, chances in play.items()
            )
        return [term for child, its in onward for term in worth(child, its, is_free)]

    def matrix(rows):
        dense = np.zeros((len(rows), len(bounds)))
        for at, row in enumerate(rows):
            for column, factor in row:
                dense[at, column] += factor
        return dense

    total = [
        (c, pay @ theirs) for c, pay in worth(equilibrium.start, [(0, 1)] * len(weights), False)
    ]
    zeros = [np.zeros(len(rows)) for rows in (at_most, equal)]
    return linprog(
        matrix([total])[0], matrix(at_most), zeros[0], matrix(equal), zeros[1], bounds
    ).fun


@pytest.mark.parametrize(
    ("name", "line", "typed"),
    [
        ("both bet", "", ["b29"]),
        ("both bet", "x", ["b80", "b300"]),
        ("both bet", "b50", ["r60"]),
        ("both bet", "x b150", []),
        ("both bet", "x b90", ["r70"]),
        ("two streets", "x", ["b25"]),
        ("two streets", "x b60", []),
        ("two streets", "x x", ["b200"]),
        ("two streets", "x x x b60", []),
    ],
)
def test_the_opponent_wins_what_one_program_over_the_whole_game_says(name, line, typed):
    equilibrium = equilibrium_of(name)
    equilibrium.prepare(state := read_line(equilibrium.start, line))
    for seed in range(2):
        lock = NodeLock(equilibrium, state, locked := random_play(equilibrium, state, typed, seed))
        least = least_conceded(equilibrium, state, locked)
        assert lock.after.winnings == pytest.approx(least, abs=1e-6)
        assert lock.gain > 0.01
        assert lock.losses.sum() == pytest.approx(lock.gain, abs=1e-3)


@pytest.mark.parametrize("name", DECKS)
def test_the_equilibrium_leaks_nothing_at_any_node(name):
    equilibrium = equilibrium_of(name)
    for state in equilibrium.start.walk():
        if state.is_choice and equilibrium.own_reach(state).any():
            locked = dict(zip(state.menu, equilibrium.strategy(state), strict=True))
            assert NodeLock(equilibrium, state, locked).gain == pytest.approx(0, abs=2e-4)


@cache
def small_river():
    oop = BOTH_BET | {"range": "AA, KQs, 99, 76s, A5s, JTs"}
    ip = BOTH_BET | {"range": "KK, AKs, QQ, 98s, 65s, QJs"}
    deck = deck_of(board="Kh9d5c2s2h", pot=100, stack=500, max_raises=2, oop=oop, ip=ip)
    return fresh_grader(deck).equilibrium


def with_matrices(equilibrium):
    assert isinstance(equilibrium.engine, PostflopEngine)
    return Equilibrium(
        ToyEngine(equilibrium.engine.game), equilibrium.start, equilibrium.strategies
    )


@pytest.mark.parametrize(
    ("deck", "line", "typed"),
    mostly_slow(
        [
            (None, "", "b29"),
            (None, "x", "b80"),
            (None, "b50", "r60"),
            ("river-block", "x b75", "r50"),
        ],
        (None, "x", "b80"),
        (None, "b50", "r60"),
    ),
)
def test_a_river_is_within_its_target_of_the_linear_program(deck, line, typed):
    equilibrium = grader_of(deck).equilibrium if deck else small_river()
    state = read_line(equilibrium.start, line)
    locked = random_play(equilibrium, state, [typed], seed=0)
    found, exact = (
        NodeLock(e, state, locked).gain for e in (equilibrium, with_matrices(equilibrium))
    )
    assert -1e-6 <= found - exact <= TARGET_GAP * state.rules.pot
