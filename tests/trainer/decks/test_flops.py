import json
import random
import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.flops import common_decisions
from solver.errors import InputError
from solver.game.betting import State
from solver.game.lines import read_line
from solver.game.mixes import EVERY_HAND_TARGET
from solver.holdem.cards import swap_to, swapped
from solver.holdem.flop_classes import texture_of
from tests.helpers import as_saved, deck_of, grade_line, grader_of, mostly_slow
from trainer.decks import rebuild, solutions
from trainer.decks.deck import deck_from_table, definition_of
from trainer.decks.flops import as_shipped_today, flop_in_turn, flop_of, flops, with_caveat
from trainer.decks.solutions import (
    FLOPS_FOLDER,
    SHIPPED_FOLDER,
    shipped_equilibrium,
    shipped_path,
)
from trainer.features.hands.played_deck import played_deck
from trainer.features.hands.records import Spot

STALE = "a shipped flop is stale: run `python -m trainer.decks.rebuild flops`"


def test_the_library_is_varied_and_small():
    assert len(flops()) >= 20
    pots = Counter(flop.pot_name for flop in flops().values())
    assert {flop.pot.kind for flop in flops().values()} == {
        "single-raised",
        "three-bet",
        "four-bet",
    }
    assert {"sb-bb", "utg-bb"} < set(pots)
    for pot in ("btn-bb", "co-btn", "sb-btn"):
        assert pots[pot] >= 6
        assert len({texture_of(f.board) for f in flops().values() if f.pot_name == pot}) == 4
    files = [*FLOPS_FOLDER.iterdir(), *SHIPPED_FOLDER.iterdir()]
    assert sum(path.stat().st_size for path in files) < 20e6


def test_each_flop_has_its_solution_and_there_is_no_other():
    wanted = {shipped_path(flop.deck, FLOPS_FOLDER) for flop in flops().values()}
    assert set(FLOPS_FOLDER.iterdir()) == wanted, STALE


@pytest.mark.parametrize("name", mostly_slow(flops(), "flop-ak4"))
def test_a_grade_forgives_no_hand_over_half_a_per_cent_at_a_common_decision(name):
    found = shipped_equilibrium(flops()[name].deck)
    assert found.error <= EVERY_HAND_TARGET
    for state in common_decisions(found):
        assert found.forgiven(state).max() <= 0.005, state.text


@pytest.mark.parametrize("name", ["flop-k73", "flop-qj7", "flop-k88"])
def test_the_street_being_played_has_a_small_and_a_large_bet_and_the_river_an_overbet(name):
    start = State(flops()[name].deck.game.rules)
    for line in ("x", "x x 2s", "x x 2s x", "x x 2s x x 5s", "x x 2s x x 5s x"):
        sizes = [action.percent for action in read_line(start, line).menu[1:]]
        assert sizes[0] <= 40 and any(67 <= size <= 100 for size in sizes)
        assert (sizes[-1] > 100) == ("5s" in line)
    assert len(read_line(start, "x x").past_card.menu) == 2


def test_only_a_later_street_has_a_lookahead():
    seats = {"oop": {"range": "AA", "turn": {"lookahead": [50]}}, "ip": {"range": "QQ"}}
    with pytest.raises(InputError, match="only a later street has one"):
        deck_of(board="Ks9h8h2c", pot=9, stack=9, **seats)


def spot_on_k73(action, **changes):
    flop = flops()["flop-k73"]
    facts = {"board": "3sKs7c", "pot": 5.5, "stack": 97.5, "unit": "bb", "raiser": 1}
    ranges = flop.range_text(0), flop.range_text(1)
    return Spot(**facts | changes, ranges=ranges, seat=0, cards="7h6h", action=action)


def test_a_real_hand_in_any_suits_and_order_uses_the_shipped_solution(context, monkeypatch):
    monkeypatch.setattr(solutions, "solve_for_play", None)
    deck, end = played_deck(spot_on_k73("x b1.38bb f"))
    verdict = grade_line(context.grader(deck), "7h6h", end.key)
    shipped = grade_line(grader_of("flop-k73"), "7s6s", "x b25 f")
    assert verdict.ev_lost == pytest.approx(shipped.ev_lost) and shipped.ev_lost > 1


@pytest.mark.parametrize(
    ("action", "changes"),
    [("x b33 f", {}), ("b25 c", {}), ("x b25 f", {"stack": 80}), ("x b25 f", {"rake": 5})],
)
def test_a_real_hand_that_differs_from_the_shipped_game_is_its_own_game(action, changes):
    assert flop_of(played_deck(spot_on_k73(action, **changes))[0]) is None


def as_first_released(name, **ip_on_flop):
    """A shipped flop as it was saved when every later street had one size."""
    table = json.loads(definition_of(flops()[name].deck.game.as_first_solved))
    return deck_from_table(table | {"ip": table["ip"] | ip_on_flop}, name, "saved")


@pytest.mark.parametrize(
    ("name", "ip_on_flop", "line"),
    [("flop-k73", {}, "x b25 c 9d x b75"), ("flop-k88", {"bets": [40]}, "b25 c 2s x b60")],
)
def test_an_answer_saved_with_fewer_sizes_is_reviewed_with_no_new_solve(name, ip_on_flop, line):
    today = as_shipped_today(as_first_released(name, **ip_on_flop), line)
    state = read_line(shipped_equilibrium(today).start, line)
    assert state.line[-1] in state.parent.menu


def test_an_answer_to_a_size_that_is_no_longer_shipped_keeps_its_own_game():
    saved = as_first_released("flop-qj7", bets=[50])
    assert as_shipped_today(saved, "x b50") is saved and flop_of(saved) is None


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


def test_a_rebuild_by_name_solves_only_those_flops_and_tells_their_accuracy(tmp_path, capsys):
    seats = {"oop": {"range": "QQ, 76s"}, "ip": {"range": "AKs", "bets": [100]}}
    decks = [
        replace(deck_of(board=f"Ks9h8h{turn}", pot=9, stack=9, **seats), name=turn)
        for turn in ("2c", "3c")
    ]
    for name in ("2c.old.bin", "3c.old.bin"):
        (tmp_path / name).touch()
    rebuild.rebuild_flops(tmp_path, decks, threads=1, names=["2c"])
    assert set(tmp_path.iterdir()) == {shipped_path(decks[0], tmp_path), tmp_path / "3c.old.bin"}
    told = capsys.readouterr().out
    assert re.fullmatch(r"2c: \d+ CPU s, exploitable by 0\.0.*, forgives up to 0\..*\n", told)


def test_a_flop_knows_its_positions_even_from_a_saved_drill():
    deck = flops()["flop-k73"].deck
    assert deck.positions == with_caveat(as_saved(deck)).positions == ("BB", "BTN")


def test_a_lookahead_may_have_fewer_raises_and_the_flops_solution_is_then_shared():
    def deck(**river):
        seats = {"oop": {"range": "AA"}, "ip": {"range": "KK", "river": river}}
        return deck_of(board="Qs9h5d", pot=10, stack=90, **seats)

    ahead = deck(raises=[60], lookahead_raises=[])
    assert ahead.solution_hash == deck(lookahead=[], bets=[50]).solution_hash
    assert ahead.solution_hash != deck(raises=[60]).solution_hash
    assert deck_of(**json.loads(definition_of(ahead.game))).game == ahead.game
