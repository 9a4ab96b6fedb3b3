import random
from collections import Counter

import numpy as np
import pytest

from solver.holdem.flop_classes import texture_of
from solver.holdem.suits import swap_to, swapped
from tests.helpers import as_saved, deck_of, mostly_slow
from trainer.decks import rebuild
from trainer.decks.flops import flop_in_turn, flop_of, flops, with_caveat
from trainer.decks.solutions import (
    FLOPS_FOLDER,
    SHIPPED_FOLDER,
    shipped_equilibrium,
    shipped_path,
)

STALE = "a shipped flop is stale: run `python -m trainer.decks.rebuild flops`"


def test_the_library_is_varied_and_small():
    assert len(flops()) >= 20
    pots = Counter(flop.pot_name for flop in flops().values())
    assert len(pots) == 3 and min(pots.values()) >= 6
    for pot in pots:
        assert len({texture_of(f.board) for f in flops().values() if f.pot_name == pot}) == 4
    files = [*FLOPS_FOLDER.iterdir(), *SHIPPED_FOLDER.iterdir()]
    assert sum(path.stat().st_size for path in files) < 20e6


def test_each_flop_has_its_solution_and_there_is_no_other():
    wanted = {shipped_path(flop.deck, FLOPS_FOLDER) for flop in flops().values()}
    assert set(FLOPS_FOLDER.iterdir()) == wanted, STALE


@pytest.mark.parametrize("name", mostly_slow(flops(), "flop-ak4"))
def test_each_is_solved_to_its_target_with_two_sizes_and_a_raise(name):
    found = shipped_equilibrium(flops()[name].deck)
    assert found.error <= 0.003
    raiser = next(state for state in found.start.walk() if state.is_choice)
    assert len(raiser.menu) == (2 if name == "flop-k84" else 3)
    assert raiser.children[-1].menu[-1].kind == "raise"


def test_other_suits_and_another_chip_play_the_same():
    flop = flops()["flop-k84"]
    shuffled = flop.shuffled(random.Random(1))
    assert shuffled.board != flop.board
    saved = as_saved(shuffled.plain_deck)
    assert flop_of(saved).name == flop.name
    old, new = shipped_equilibrium(flop.deck), shipped_equilibrium(saved)
    indices = {hand.name: at for at, hand in enumerate(saved.game.deal[1])}
    order = [
        indices[swapped(hand.name, swap_to(shuffled.suits))] for hand in flop.deck.game.deal[1]
    ]
    before, after = (e.responses[1].evs(s := e.start.children[0], s.menu) for e in (old, new))
    np.testing.assert_allclose(after[:, order] * flop.big_blind, before, atol=1e-3)


def test_every_flop_comes_before_any_comes_again():
    among = list(flops().values())
    assert {flop_in_turn(among, "1", index) for index in range(len(among))} == set(among)


def test_a_rebuild_that_was_stopped_carries_on(tmp_path, monkeypatch):
    seats = {"oop": {"range": "QQ, 76s"}, "ip": {"range": "AKs", "bets": [100]}}
    decks = [deck_of(board=f"Ks9h8h{turn}", pot=9, stack=9, **seats) for turn in ("2c", "3c")]
    rebuild.rebuild_flops(tmp_path, decks[:1], threads=1)
    (tmp_path / "stale.bin").touch()
    solved, solve_into = [], rebuild.solve_into
    monkeypatch.setattr(rebuild, "solve_into", lambda *a: solved.append(a[1]) or solve_into(*a))
    rebuild.rebuild_flops(tmp_path, decks, threads=1)
    assert solved == decks[1:]
    assert set(tmp_path.iterdir()) == {shipped_path(deck, tmp_path) for deck in decks}


def test_a_flop_knows_its_positions_even_from_a_saved_drill():
    deck = flops()["flop-k73"].deck
    assert deck.positions == with_caveat(as_saved(deck)).positions == ("BB", "BTN")
