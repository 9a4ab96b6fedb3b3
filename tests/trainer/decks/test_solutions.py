import os
import subprocess
import sys

import numpy as np
import pytest

from solver.engines import engine_for
from solver.game.best_response import exploitability
from solver.toy.engine import ToyEngine
from tests.helpers import deck_of, fresh_grader, mostly_slow
from trainer.decks import solutions
from trainer.decks.rebuild import rebuild, shipped_games
from trainer.decks.solutions import SHIPPED_FOLDER, file_name, is_stored, load_equilibrium

STALE = "a shipped solution is stale: run `python -m trainer.decks.rebuild`"
MINE = deck_of(cards="AKQ", pot=3, stack=9, ip={"bets": [60]})
SHIPPED = shipped_games()
TWO_SEATS = [deck for deck in SHIPPED.values() if deck.kind == "deck"]
SMALL = [deck for deck in TWO_SEATS if isinstance(engine_for(deck.game), ToyEngine)]


def name_of(deck):
    return deck.name


def test_shipped_solutions_are_those_of_todays_decks():
    assert set(SHIPPED_FOLDER.iterdir()) == set(SHIPPED), STALE
    assert all(is_stored(path, deck) for path, deck in SHIPPED.items()), STALE


@pytest.mark.parametrize("only", mostly_slow(["kuhn", "river-short", None], "kuhn", "river-short"))
def test_shipped_solutions_grade_as_todays_solver_would(tmp_path, monkeypatch, only):
    decks = [deck for deck in TWO_SEATS if only in (None, deck.name)]
    assert decks
    shipped = [load_equilibrium(deck, tmp_path) for deck in decks]
    (tmp_path / "gone.bin").touch()
    rebuild(tmp_path, decks, workers=1)
    assert not (tmp_path / "gone.bin").exists()
    monkeypatch.setattr(solutions, "SHIPPED_FOLDER", tmp_path)
    for deck, old in zip(decks, shipped, strict=True):
        new, is_exact = load_equilibrium(deck, tmp_path), isinstance(old.engine, ToyEngine)
        assert old.strategies.keys() == new.strategies.keys(), STALE
        for state in (state for state in old.start.walk() if state.is_choice):
            actions = [*state.menu, *(old.engine.curve_actions(state) if is_exact else ())]
            before, after = (each.responses[state.seat].evs(state, actions) for each in (old, new))
            within = (1e-4 if is_exact else 2e-3) * state.rules.pot
            np.testing.assert_allclose(before, after, atol=within, err_msg=STALE)


def test_every_shipped_villain_is_within_its_target(tmp_path):
    for deck in TWO_SEATS:
        found = load_equilibrium(deck, tmp_path)
        reached = exploitability(found.start, found.payoffs, found.strategy)
        assert reached <= found.engine.play_target, deck.name


@pytest.mark.parametrize("deck", SMALL, ids=name_of)
def test_every_curve_of_a_small_game_is_shipped(deck):
    grader = fresh_grader(deck)
    for state in grader.start.walk():
        if state.is_choice and grader.responses[state.seat].opponent_reach(state).any():
            assert grader.is_curve_priced(state), state.text


@pytest.mark.slow
def test_a_rebuild_on_two_cores_writes_the_same_files(tmp_path):
    decks = [deck for deck in SMALL if deck.name in ("kuhn", "clairvoyance")]
    for workers in (1, 2):
        rebuild(tmp_path / str(workers), decks, workers)
    one, two = ({p.name: p.read_bytes() for p in (tmp_path / n).iterdir()} for n in "12")
    assert len(one) == 2
    assert one == two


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


@pytest.mark.slow
def test_an_own_deck_is_solved_once(tmp_path):
    assert [times_solved(tmp_path), times_solved(tmp_path)] == [1, 0]


@pytest.mark.parametrize(
    "damage", [lambda b: b[:99], lambda b: b[:99] + bytes([b[99] ^ 1]) + b[100:]]
)
def test_a_damaged_cache_is_solved_again(tmp_path, damage):
    times_solved(tmp_path)
    (path,) = tmp_path.glob("solutions/*")
    path.write_bytes(damage(path.read_bytes()))
    assert [times_solved(tmp_path), times_solved(tmp_path)] == [1, 0]


def test_a_cache_from_another_method_is_solved_again(tmp_path, monkeypatch):
    times_solved(tmp_path)
    monkeypatch.setattr(solutions, "METHOD", solutions.METHOD + 1)
    assert times_solved(tmp_path) == 1


def test_the_cache_drops_the_solution_that_has_gone_unused_for_longest(tmp_path, monkeypatch):
    decks = [deck_of(cards="AKQ", pot=3, stack=9, ip={"bets": [size]}) for size in (60, 70, 80)]
    first, second, third = (tmp_path / "solutions" / file_name(deck) for deck in decks)
    for age, deck, path in ((1, decks[0], first), (2, decks[1], second)):
        load_equilibrium(deck, tmp_path)
        os.utime(path, (age, age))
    (notes := first.with_name("notes.txt")).write_text("not a solution" * 1000)
    monkeypatch.setattr(solutions, "MOST_CACHED_BYTES", 2.5 * first.stat().st_size)
    load_equilibrium(decks[0], tmp_path)
    load_equilibrium(decks[2], tmp_path)
    assert set(first.parent.iterdir()) == {first, third, notes}


def test_play_goes_on_with_a_warning_if_nothing_can_be_cached(tmp_path):
    (tmp_path / "file").touch()
    warnings = []
    assert load_equilibrium(MINE, tmp_path / "file", warn=warnings.append).strategies
    assert "could not be cached" in warnings[0]
