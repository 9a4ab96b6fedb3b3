import json
from types import SimpleNamespace

import psutil
import pytest

from solver.errors import InputError
from solver.game.betting import ALL_IN
from tests.helpers import deck_of

TURN = """
board = "Kh7d3h9d"
pot = 100
stack = 400
max_raises = 1
[oop]
range = "AA,AhQh,JTs"
raises = [60]
[oop.river]
bets = [75]
raises = []
[ip]
range = "KQs,88,6d5d"
bets = [50]
"""
SMALL = {"board": "Kc8s4h", "pot": 100, "stack": 900}


def test_solve_shows_the_first_street(akq, akq_json, deck_file):
    (found,) = akq_json("solve", deck_file(TURN), "--threads", 2)
    assert list(found["nodes"]) == ["", "x", "x b50", "x b50 r60"]
    assert found["exploitability"] <= 0.1
    assert sum(found["value"].values()) == pytest.approx(100)
    assert found["nodes"]["x b50"]["actions"] == ["f", "c", "r60"]
    assert found["nodes"]["x b50"]["ev"]["AsAh"][0] == 0
    assert found["nodes"]["x b50"]["equity"]["AsAh"] is None
    shown = akq("solve", deck_file(TURN)).stdout
    assert "IP, after check" in shown
    assert "Equity" not in shown
    assert "Only the turn is shown" in shown


def test_a_turns_build_is_graded_by_ev_lost_where_the_villain_comes(akq, akq_json, deck_file):
    (folds,) = akq_json("build", "turn-draw", "--line=x b50", "--play=gutshot = c")
    (calls,) = akq_json("build", "turn-draw", "--line=x b50", "--play=combo draw = c; JTs = c")
    assert folds["ev_lost"] > 3 * calls["ev_lost"] > 0
    refused = akq("build", deck_file(TURN), "--line=x b50", "--play=AA = c")
    assert refused.exit_code == 2 and "the villain never takes the line" in refused.stderr


def test_a_street_overrides_only_the_keys_that_it_gives():
    oop = {"bets": [50], "raises": [60], "turn": {"bets": []}, "river": {"raises": ["all-in"]}}
    deck = deck_of(**SMALL, oop=oop | {"range": "AA"}, ip={"range": "KK", "flop": {"bets": [33]}})
    assert [deck.game.rules.sizes_on(street) for street in range(3)] == [
        (((50,), (33,)), ((60,), ())),
        (((), ()), ((60,), ())),
        (((50,), ()), ((ALL_IN,), ())),
    ]
    assert deck_of(**json.loads(deck.definition)).game == deck.game
    assert "On the turn it may not bet, but may raise 60% of the pot." in deck.rules


def test_tables_that_repeat_the_lists_make_the_same_game():
    plain = deck_of(**SMALL, ip={"bets": [50]})
    spelt_out = deck_of(**SMALL, ip={name: {"bets": [50]} for name in ("flop", "turn", "river")})
    assert plain.game_hash == spelt_out.game_hash


def test_a_table_for_a_street_that_is_past_is_warned_of():
    deck = deck_of(**SMALL | {"board": "Kc8s4h2d"}, ip={"flop": {"bets": [50]}})
    assert deck.warnings == (
        "test.toml: ip.flop: this deck starts on the turn, so the table is not used",
    )
    assert deck.game.rules.bets == ((), ())


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"board": "Kc8s"}, "three, four or five cards"),
        ({"streets": 2}, "a flop has 3 rounds of betting"),
        ({"ip": {"bets": "any"}}, "half-street game"),
        ({"ip": {"turn": {"range": "AA"}}}, "ip.turn.range: unknown key"),
        ({"ip": {"turn": {"bets": [0.5]}}}, "ip.turn.bets: 0.5 is ambiguous"),
        ({"ip": {"turn": [75]}}, "must be a table"),
    ],
)
def test_bad_keys(keys, message):
    with pytest.raises(InputError, match=message):
        deck_of(**SMALL | keys)


def test_a_toy_game_has_no_sizes_by_street():
    with pytest.raises(InputError, match="only a deck with a board"):
        deck_of(cards="AKQ", pot=1, stack=9, streets=2, ip={"turn": {"bets": [50]}})


def test_a_flop_past_the_limit_is_refused_with_its_cost_and_what_to_cut():
    seat = {"bets": [33, 75], "raises": [60]}
    with pytest.raises(InputError, match=r"MB and about \d+ min .* 8,000 MB; cut sizes"):
        deck_of(**SMALL, max_raises=1, oop=seat, ip=seat)


def test_a_deck_past_the_free_memory_is_refused(akq, deck_file, monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=2e6))
    result = akq("solve", deck_file(TURN.replace("Kh7d3h9d", "Kh7d3h")))
    assert result.exit_code == 2
    assert "only 2 MB of memory is free; cut sizes" in result.stderr
