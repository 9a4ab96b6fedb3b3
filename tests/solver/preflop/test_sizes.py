import numpy as np
import pytest

from solver.errors import InputError
from solver.preflop.game import CLASS_INDEX, PreflopGame
from solver.preflop.nodes import read_action, read_line, start_of
from solver.preflop.solve import solve

USUAL = (2.5, "3.5x", "2.3x")
SIX, THREE = (PreflopGame((100,) * seats, raises=USUAL) for seats in (6, 3))
ACES, TRASH = CLASS_INDEX["AA"], CLASS_INDEX["72o"]


@pytest.fixture(scope="module")
def solution():
    return solve(THREE)


@pytest.mark.parametrize(
    ("line", "key"),
    [
        ("f 3.2 f r11BB", "f r3.2bb f r11bb"),
        ("r2.503bb 3x", "r2.5bb r7.5bb"),
        ("all in c", "a c"),
        ("r100bb", "a"),
    ],
)
def test_a_line_takes_any_legal_size(line, key):
    assert read_line(SIX, line).key == key


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("r1.5bb", "from 2 to 100"),
        ("r101bb", "from 2 to 100"),
        ("r4bb r6bb", "from 7 to 100"),
        ("r3bb c c r20bb", "at most 3 players"),
    ],
)
def test_an_illegal_size_says_what_is_legal(line, message):
    with pytest.raises(InputError, match=message):
        read_line(SIX, line)


def test_an_action_is_from_the_list_unless_any_size_is_asked_for():
    with pytest.raises(InputError, match="choose from f, r2"):
        read_action(start_of(SIX), "3")


@pytest.mark.slow
def test_prices_meet_the_listed_one_and_none_beats_the_equilibrium(solution):
    node = solution.start
    listed, best = solution.evs(node)[1], solution.evs(node).max(0)
    prices = {total: solution.price(node, node.raise_to(total)) for total in (2, 2.51, 6, 100)}
    assert prices[2.51].evs == pytest.approx(listed, abs=0.02)
    # With a fixed range, the others would call an all-in so widely that aces gained several blinds.
    assert max((price.evs - best).max() for price in prices.values()) < 0.25
    assert all(price.evs[TRASH] < best[TRASH] for price in prices.values())
    assert best[TRASH] - prices[100].evs[TRASH] > 10 * prices[100].margins[TRASH]


@pytest.mark.slow
def test_play_goes_on_after_unlisted_raises(solution):
    folds = [solution.shares(read_line(THREE, f"{to} f"))[0] for to in (2, 2.5, 4)]
    assert folds == sorted(folds)
    node = read_line(THREE, "r4bb f r13bb")
    assert solution.has_grounds(node) and solution.evs(node)[0] == pytest.approx(-4)
    assert solution.strategy(node)[0, ACES] == 0 and solution.strategy(node)[0, TRASH] == 1
    assert solution.leak(node, np.eye(len(node.actions))[:, [0] * 169]).loss > 1


@pytest.mark.slow
def test_a_margin_has_only_the_error_that_the_two_actions_meet(solution):
    node = read_line(THREE, "r2.5bb f r8.75bb")
    fold, call, _, all_in = solution.margins(node)[:, TRASH]
    assert fold == 0 and all_in < 0.02 and call > 0.2
