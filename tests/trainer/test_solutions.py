import subprocess
import sys

import numpy as np
import pytest

from solver.size_curve import curve_actions
from tests.helpers import deck_of, fresh_grader
from trainer import solutions
from trainer.decks import built_in_decks
from trainer.rebuild import rebuild
from trainer.solutions import SHIPPED_FOLDER, is_stored, load_equilibrium, shipped_path

STALE = "a shipped solution is stale: run `python -m trainer.rebuild`"
MINE = deck_of(cards="AKQ", pot=3, stack=9, ip={"bets": [60]})


def test_shipped_solutions_are_those_of_todays_decks():
    assert set(SHIPPED_FOLDER.iterdir()) == set(map(shipped_path, built_in_decks())), STALE
    assert all(is_stored(shipped_path(deck), deck) for deck in built_in_decks()), STALE


def test_shipped_solutions_grade_as_todays_solver_would(tmp_path, monkeypatch):
    shipped = [load_equilibrium(deck, tmp_path) for deck in built_in_decks()]
    (tmp_path / "gone.json").touch()
    rebuild(tmp_path)
    assert not (tmp_path / "gone.json").exists()
    monkeypatch.setattr(solutions, "SHIPPED_FOLDER", tmp_path)
    for deck, old in zip(built_in_decks(), shipped, strict=True):
        new = load_equilibrium(deck, tmp_path)
        assert old.strategies.keys() == new.strategies.keys(), STALE
        for state in (state for state in old.start.walk() if state.is_choice):
            actions = [*state.menu, *curve_actions(state)]
            before, after = (each.responses[state.seat].evs(state, actions) for each in (old, new))
            np.testing.assert_allclose(before, after, atol=1e-4 * state.rules.pot, err_msg=STALE)


@pytest.mark.parametrize("deck", built_in_decks(), ids=lambda deck: deck.name)
def test_every_curve_is_shipped(deck):
    grader = fresh_grader(deck)
    for state in grader.start.walk():
        if state.is_choice and grader.responses[state.seat].opponent_reach(state).any():
            assert grader.is_curve_priced(state), state.text


def test_play_loads_neither_numba_nor_the_ui():
    program = (
        "import sys; from trainer.cli import main\n"
        "main(['play', 'akqjt9-raises', '--json', '--seat', 'oop'], standalone_mode=False)\n"
        "assert not {'numba', 'textual'} & set(sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", program], input=b"b61.7\n", capture_output=True)
    assert done.returncode == 0, done.stderr
    assert b'"action": "b61.7"' in done.stdout


def times_solved(cache):
    stages = []
    load_equilibrium(MINE, cache, lambda progress: stages.append(progress.stage))
    return stages.count("Starting the solver")


def test_an_own_deck_is_solved_once(tmp_path):
    assert [times_solved(tmp_path), times_solved(tmp_path)] == [1, 0]


@pytest.mark.parametrize("damage", [lambda b: b[:99], lambda b: b.replace(b"1.0", b"0.1", 1)])
def test_a_damaged_cache_is_solved_again(tmp_path, damage):
    times_solved(tmp_path)
    (path,) = tmp_path.glob("solutions/*")
    path.write_bytes(damage(path.read_bytes()))
    assert [times_solved(tmp_path), times_solved(tmp_path)] == [1, 0]


def test_a_cache_from_another_method_is_solved_again(tmp_path, monkeypatch):
    times_solved(tmp_path)
    monkeypatch.setattr(solutions, "METHOD", solutions.METHOD + 1)
    assert times_solved(tmp_path) == 1


def test_play_goes_on_with_a_warning_if_nothing_can_be_cached(tmp_path):
    (tmp_path / "file").touch()
    warnings = []
    assert load_equilibrium(MINE, tmp_path / "file", warn=warnings.append).strategies
    assert "could not be cached" in warnings[0]
