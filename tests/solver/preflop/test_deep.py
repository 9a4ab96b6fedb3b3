import numpy as np
import pytest

from solver.errors import InputError
from solver.preflop import surprise
from solver.preflop.all_ins import PRIOR, heads_up
from solver.preflop.game import CLASS_INDEX, PreflopGame
from solver.preflop.nodes import read_line, start_of
from solver.preflop.payoffs import Payoffs, flop_pots
from solver.preflop.realisation import KINDS, shipped
from solver.preflop.solve import PROMISED_GAP, Cfr, solve
from solver.preflop.tree import Tree

USUAL = (2.5, "3.5x", "2.3x")
SIX = PreflopGame((100,) * 6, raises=(3, "3.5x", "2.3x"))
HEADS_UP = PreflopGame((100, 100), raises=USUAL)


def rough(game):
    cfr = Cfr(Payoffs(Tree(game)))
    for _ in range(30):
        cfr.iterate()
    return cfr.solution()


@pytest.mark.parametrize(
    ("line", "labels"),
    [
        ("", "f r3bb"),
        ("f f f f", "f c r3bb"),
        ("f f f f c", "x r3bb"),
        ("f r3bb f", "f c r10.5bb"),
        ("f r3bb f r10.5bb f f", "f c r24.15bb a"),
        ("f r3bb f r10.5bb f f r24.15bb", "f c a"),
        ("r3bb c c", "f r10.5bb a"),
    ],
)
def test_the_actions_on_offer(line, labels):
    assert " ".join(action.label for action in read_line(SIX, line).actions) == labels


@pytest.mark.parametrize(
    ("game", "line", "seats", "kind", "pot"),
    [
        (SIX, "f r3bb f r10.5bb f f c", (1, 3), "re-raised in position", 22.5),
        (SIX, "f f f f raise call", (4, 5), "raised out of position", 6),
        (HEADS_UP, "2.5 c", (1, 0), "raised in position", 5),
        (HEADS_UP, "c x", (1, 0), "limped", 2),
    ],
)
def test_a_flop_knows_who_has_position(game, line, seats, kind, pot):
    (flop,) = flop_pots(read_line(game, line))
    assert (flop.seats, KINDS[flop.kind].name, flop.pot) == (seats, kind, pot)


def test_no_more_than_three_see_a_flop_whatever_the_stacks():
    game = PreflopGame((2, 40, 7, 25, 1.5), ante=0.1, raises=(2, "3x"))
    assert max(len(node.in_hand) for node in start_of(game).walk() if node.is_over) == 3


@pytest.mark.slow
def test_a_deep_game_settles_and_its_margin_is_the_error_of_the_fit():
    solution, node = solve(HEADS_UP), read_line(HEADS_UP, "r2.5bb")
    assert solution.gap < PROMISED_GAP / 10
    assert solution.values()[0] > 0
    fold, call, *_ = solution.margins(node)[:, CLASS_INDEX["72o"]]
    called = read_line(HEADS_UP, "r2.5bb c")
    gains = surprise.shipped().gains(*flop_pots(called), False, solution.reach(called, node.seat))
    error = np.hypot(shipped().errors[1], gains[CLASS_INDEX["72o"]])
    assert (fold, call) == pytest.approx((0, 5 * error), abs=0.002)
    assert solution.strategy(node)[0, CLASS_INDEX["AA"]] == 0


def test_the_two_views_of_a_seats_value_agree():
    solution = rough(HEADS_UP)
    by_class = (solution.evs(solution.start) * solution.strategy(solution.start)).sum(0)
    assert solution.values() == pytest.approx([by_class @ PRIOR, -by_class @ PRIOR], abs=1e-6)


def test_three_way_flops_keep_the_chips_and_are_flagged():
    game = PreflopGame((30, 12, 40), raises=(2, "3x"))
    solution = rough(game)
    assert solution.values().sum() == pytest.approx(0, abs=1e-6)
    fold, call, *_ = solution.multiway_chances(read_line(game, "r2bb c"))
    assert not fold.any() and call == pytest.approx(1)


def test_rake_is_paid_only_on_a_flop():
    game = PreflopGame((50, 50), raises=USUAL, rake=0.05, rake_cap=3)
    solution = rough(game)
    assert solution.values(read_line(game, "r2.5bb f")) == pytest.approx([1, -1])
    assert -1 < solution.values(read_line(game, "r2.5bb c")).sum() < -0.25


def test_the_shipped_fit_rewards_position_and_suits():
    def gains(in_position):
        table = sum(0.9 * shipped().gains(1, in_position, depth) for depth in (0, 1))
        return (table * heads_up().meets).sum(1)

    assert gains(True) @ PRIOR > 0.02
    assert np.isclose(gains(True) @ PRIOR, -gains(False) @ PRIOR)
    assert gains(False)[CLASS_INDEX["76s"]] > gains(False)[CLASS_INDEX["76o"]] + 0.02


@pytest.mark.parametrize(
    ("keys", "named"),
    [
        ({"stacks": (100,) * 7}, "stacks"),
        ({"stacks": (100,) * 6, "ante": 2}, "ante"),
        ({"stacks": (30,) * 3, "payouts": (2, 1)}, "raises"),
    ],
)
def test_a_game_that_cannot_be_solved_is_refused(keys, named):
    with pytest.raises(InputError) as caught:
        PreflopGame(raises=USUAL, **keys)
    assert caught.value.key == named
