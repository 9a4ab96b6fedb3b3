import functools
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from solver.errors import InputError
from solver.preflop.all_ins import PRIOR, heads_up
from solver.preflop.game import CLASS_INDEX, PreflopGame, read_class
from solver.preflop.nodes import read_line, start_of
from solver.preflop.solution import Solution
from solver.preflop.solve import solve

CASES = json.loads(Path(__file__).with_name("push_fold.json").read_text())
HEADS_UP = PreflopGame((10, 10))
BUBBLE = PreflopGame((20, 4, 25, 12), payouts=(50, 30, 20))
solved = functools.cache(solve)


@pytest.mark.parametrize("case", CASES, ids=lambda case: str(case["deck"]["stacks"]))
def test_it_matches_the_reference(case):
    keys = {key: tuple(each) if key != "ante" else each for key, each in case["deck"].items()}
    solution = solved(PreflopGame(**keys))
    push = read_line(solution.game, case["line"])
    call = read_line(solution.game, case["line"] + " a")
    assert solution.values(push)[push.seat] == pytest.approx(case["small_blind_value"], abs=1e-4)
    assert solution.gap < 1e-5
    for node, share, name in ((push, "pushes", "push"), (call, "calls", "call")):
        assert solution.shares(node)[1] == pytest.approx(case[share], abs=0.005)
        fold, play = solution.evs(node)
        for hand, gain in case[f"{name}_over_fold"].items():
            assert (play - fold)[CLASS_INDEX[hand]] == pytest.approx(gain, abs=0.02)


def test_the_values_add_up_to_the_prizes():
    assert solved(BUBBLE).values().sum() == pytest.approx(100)


def test_a_call_with_side_pots_is_worth_its_equities():
    # The big blind risks 2 for a main pot of 6, whatever the other two play for on the side.
    solution = solved(PreflopGame((9, 7, 2)))
    node = read_line(solution.game, "a c")
    assert solution.evs(node)[1] == pytest.approx(6 * solution.equities(node) - 2, abs=1e-4)
    assert solution.values().sum() == pytest.approx(0, abs=1e-6)
    assert solution.margins(node).max(0).min() > 0.03


def test_a_called_all_in_pays_capped_rake():
    solution = solve(PreflopGame((10, 10), rake=0.1, rake_cap=1.5))
    node = read_line(solution.game, "a")
    assert solution.evs(node)[1] == pytest.approx(18.5 * solution.equities(node) - 10)
    called = solution.present(node) @ solution.strategy(node)[1]
    assert solution.values().sum() == pytest.approx(-1.5 * called, abs=1e-6)


def test_the_heads_up_table_has_card_removal_and_known_equities():
    aces, kings = CLASS_INDEX["AA"], CLASS_INDEX["KK"]
    assert heads_up().meets[aces, aces] == pytest.approx(1 / 1225)
    assert heads_up().equities[aces, kings] == pytest.approx(0.8195, abs=1e-4)
    assert heads_up().equities[aces] @ heads_up().meets[aces] == pytest.approx(0.8520, abs=1e-4)


def test_the_leak_of_pushing_everything_is_what_the_best_calls_win():
    solution, (meets, *_) = solved(HEADS_UP), heads_up()
    calls = np.maximum(20 * (meets * heads_up().equities).sum(1) - 10, -1) @ PRIOR
    leak = solution.leak(solution.start, np.array([[0.0], [1.0]]).repeat(169, 1))
    assert leak.total == pytest.approx(calls - solution.values()[1], abs=1e-5)
    assert min(leak) > 0


def test_the_solution_itself_has_no_leak():
    solution = solved(BUBBLE)
    node = read_line(BUBBLE, "f a")
    assert solution.leak(node, solution.strategy(node)).total == pytest.approx(0, abs=1e-9)


def test_a_stored_solution_reads_back_the_same_and_only_for_its_game():
    solution, node = solved(BUBBLE), read_line(BUBBLE, "a c")
    data = solution.to_bytes()
    assert (Solution.from_bytes(BUBBLE, data).evs(node) == solution.evs(node)).all()
    for game, stored in ((HEADS_UP, data), (BUBBLE, data[:-9])):
        with pytest.raises(ValueError):
            Solution.from_bytes(game, stored)


def test_a_report_can_cancel():
    def report(progress):
        if progress.done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solve(HEADS_UP, report)


@pytest.mark.parametrize(
    "stacks", [(20, 4, 25, 12, 6), (1, 1, 1, 9, 9), (0.4, 0.2, 9, 0.3), (9, 0.5, 9), (10, 1)]
)
def test_no_more_than_three_reach_a_showdown(stacks):
    ends = [node for node in start_of(PreflopGame(stacks)).walk() if node.is_over]
    assert max(len(end.in_hand) for end in ends) == min(3, len(stacks))
    assert not any(end.sees_flop for end in ends)


def test_lines_and_hands_are_read_as_people_write_them():
    assert read_line(BUBBLE, "Fold all in a CALL").key == "f a c c"
    assert [read_class(text) for text in ("kas", "AhKd", "2c2d")] == ["AKs", "AKo", "22"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("c", "action 1 .*CO cannot call here; choose from f, a"),
        ("f r3bb", "BTN cannot raise to 3"),
        ("a c c c", "at most 3 players"),
        ("f f f f", "already over"),
        ("f z", "not an action"),
    ],
)
def test_a_bad_line_says_why(line, message):
    with pytest.raises(InputError, match=message):
        read_line(BUBBLE, line)


@pytest.mark.parametrize(
    ("keys", "named"),
    [
        ({"stacks": (10,) * 10}, "stacks"),
        ({"stacks": (10, float("nan"))}, "stacks"),
        ({"stacks": (0.5, 10)}, "stacks"),
        ({"ante": -1}, "ante"),
        ({"ante": 0.1, "big_blind_ante": 1}, "big_blind_ante"),
        ({"payouts": (50, 30, 20)}, "payouts"),
        ({"payouts": (30, 50)}, "payouts"),
        ({"raises": (1.5,)}, "raises"),
        ({"raises": ("pot",)}, "raises"),
    ],
)
def test_a_game_past_the_limits_names_its_key(keys, named):
    with pytest.raises(InputError) as caught:
        PreflopGame(**{"stacks": (10, 10)} | keys)
    assert caught.value.key == named


def test_lines_need_no_numpy_and_solving_no_numba():
    code = (
        "import sys, solver.preflop.nodes, solver.preflop.game;"
        "assert 'numpy' not in sys.modules;"
        "import solver.preflop.solve; assert 'numba' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[3])
