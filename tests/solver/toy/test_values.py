import json
import math
import random
from pathlib import Path

import numpy as np
import pytest

from solver.game.best_response import BestResponse
from solver.game.betting import IP, OOP
from solver.game.lines import read_line
from solver.solve import solve
from tests.helpers import deck_of, mostly_slow, priced_evs
from tests.solver.reference import Reference

TOY_GAMES = json.loads((Path(__file__).parents[1] / "toy_games.json").read_text())
TARGET = 5e-6
HALF_STREET = {"pot": 100, "stack": 1000, "ip": {"bets": "any"}}


def solved(**table):
    return solve(deck_of(**table).game, TARGET, polish=True).equilibrium


def value(equilibrium, seat):
    return equilibrium.responses[seat].value(equilibrium.start) / equilibrium.start.rules.pot


def chances(equilibrium, line, label):
    state = read_line(equilibrium.start, line)
    return equilibrium.strategy(state)[[action.label for action in state.menu].index(label)]


def as_toml(table):
    def entries(keys):
        return [f"{k} = {json.dumps(v)}" for k, v in keys.items() if not isinstance(v, dict)]

    seats = [[f"[{seat}]", *entries(table[seat])] for seat in ("oop", "ip") if seat in table]
    return "\n".join(entries(table) + [line for seat in seats for line in seat])


def random_deck(seed):
    rng = random.Random(seed)
    cards, streets = "AKQJT98"[: rng.randint(3, 7)], rng.choice([1, 1, 2])

    def seat():
        held = sorted(rng.sample(cards, rng.randint(2, len(cards))), key=cards.index)
        return {
            "range": ",".join(f"{card}:{rng.choice([1, 1, 0.5, 0.13, 0.01])}" for card in held),
            "bets": sorted(rng.sample([10, 33, 75, 150], rng.randint(0, 2)))
            + ["all-in"] * rng.randint(0, 1),
            "raises": rng.choice([[], [100], [5, "all-in"]]),
        }

    rules = {"pot": rng.choice([1, 7.5, 200]), "max_raises": rng.randint(0, 3 - streets)}
    stack = rules["pot"] * rng.choice([0.6, 3, 12])
    return {"cards": cards, "streets": streets, "stack": stack, "oop": seat(), "ip": seat()} | rules


@pytest.mark.parametrize("game", TOY_GAMES, ids=lambda game: game["name"])
def test_reference_values(game, akq_json, deck_file):
    (result,) = akq_json("solve", deck_file(as_toml(game["deck"])))
    pot = game["deck"]["pot"]
    assert result["value"]["oop"] == pytest.approx(game["oop_value"], abs=1e-5 * pot)
    assert result["value"]["oop"] + result["value"]["ip"] == pytest.approx(pot)
    assert Reference(game["deck"]).oop_value() == pytest.approx(game["oop_value"], abs=1e-7)


@pytest.mark.parametrize("seed", mostly_slow(range(30), *range(8)))
def test_random_decks_agree_with_an_independent_linear_program(seed, akq_json, deck_file):
    table = random_deck(seed)
    (result,) = akq_json("solve", deck_file(as_toml(table)))
    reference = Reference(table)
    assert result["value"]["oop"] == pytest.approx(reference.oop_value(), abs=1e-5 * table["pot"])
    assert result["exploitability"] <= 0.0005
    true_percent = 100 * reference.exploitability(result["nodes"])
    assert result["exploitability"] == pytest.approx(true_percent, abs=1e-9)


def test_clairvoyance():
    game = next(game for game in TOY_GAMES if game["name"] == "clairvoyance")
    equilibrium = solved(**game["deck"])
    assert chances(equilibrium, "x", "a") == pytest.approx([1, 1 / 3])
    assert chances(equilibrium, "x a", "c") == pytest.approx([2 / 3])


def test_kuhn_is_one_of_the_known_family():
    equilibrium = solved(cards="AKQ", pot=2, stack=10, oop={"bets": [50]}, ip={"bets": [50]})
    ace, king, alpha = chances(equilibrium, "", "b50")
    assert 0 <= alpha <= 1 / 3 + 1e-9
    assert (ace, king) == pytest.approx((3 * alpha, 0), abs=1e-6)
    assert chances(equilibrium, "x b50", "c")[1] == pytest.approx(alpha + 1 / 3, abs=1e-6)
    assert 2 * value(equilibrium, OOP) - 1 == pytest.approx(-1 / 18)


def test_the_search_finds_the_one_size_of_akq():
    equilibrium, size = solved(cards="AKQ", **HALF_STREET), math.sqrt(2) - 1
    assert equilibrium.start.rules.found_bets == pytest.approx([100 * size], abs=0.006)
    assert chances(equilibrium, "x", "b41.42") == pytest.approx([1, 0, 0.293], abs=5e-4)
    assert chances(equilibrium, "x b41.42", "c") == pytest.approx([1, size, 0], abs=5e-4)
    assert value(equilibrium, IP) == pytest.approx(0.528595, abs=1e-6)


def test_the_search_finds_the_two_sizes_of_akqjt9():
    equilibrium = solved(cards="AKQJT9", **HALF_STREET)
    small, large = math.sqrt(5 / 3) - 1, math.sqrt(5) - 1
    assert equilibrium.start.rules.found_bets == pytest.approx(
        [100 * small, 100 * large], abs=0.006
    )
    assert chances(equilibrium, "x", "b123.61") == pytest.approx([1, 0, 0, 0, 0, 0.553], abs=5e-4)
    assert chances(equilibrium, "x", "b29.1") == pytest.approx([0, 1, 0, 0, 0, 0.225], abs=5e-4)
    calls_large = chances(equilibrium, "x b123.61", "c")[1:5].mean()
    assert calls_large == pytest.approx((4 - large) / (4 * (1 + large)), abs=1e-4)
    calls_small = chances(equilibrium, "x b29.1", "c")[2:5].mean()
    assert calls_small == pytest.approx((3 - 2 * small) / (3 * (1 + small)), abs=1e-4)
    assert value(equilibrium, IP) == pytest.approx(0.559397, abs=1e-6)


def most_gained_by_typing(equilibrium):
    node, response = equilibrium.start.children[0], equilibrium.responses[IP]
    typed = [node.wager(float(size)) for size in np.geomspace(1, node.max_percent, 40)]
    gains = priced_evs(equilibrium, node, typed) - response.evs(node, node.menu).max(0)
    return np.nanmax(gains) / node.rules.pot


@pytest.mark.slow
def test_a_best_size_between_two_printable_ones_is_found_as_one():
    ranges = {"oop": {"range": "K,Q,J:0.5,9"}, "ip": {"range": "K,J:0.1", "bets": "any"}}
    equilibrium = solved(cards="AKQJT9", pot=10, stack=2, **ranges)
    assert equilibrium.start.rules.found_bets[0] == pytest.approx(100 / 9, abs=1e-4)
    assert most_gained_by_typing(equilibrium) < 1e-5


@pytest.mark.parametrize("seed", mostly_slow(range(12), 7))
def test_no_grid_of_sizes_beats_the_search(seed):
    table = random_deck(seed)
    table |= {"streets": 1, "oop": {"range": table["oop"]["range"]}}
    grid = [round(1.12**step, 2) for step in range(62)]
    on_grid = Reference(table | {"ip": table["ip"] | {"bets": [*grid, "all-in"]}}).oop_value()
    result = solve(deck_of(**table | {"ip": table["ip"] | {"bets": "any"}}).game, TARGET)
    assert result.exploitability < 1e-6
    assert most_gained_by_typing(result.equilibrium) < 1e-5
    assert -1e-6 < on_grid / table["pot"] - value(result.equilibrium, OOP) < 1e-3


def test_a_check_raise_kills_the_small_bet():
    table = {"cards": "AKQJT9", "pot": 1, "stack": 10, "max_raises": 1, "ip": {"bets": [30, 125]}}
    naive, wary = solved(**table), solved(**table, oop={"raises": [100]})
    assert value(naive, IP) == pytest.approx(0.5594, abs=5e-5)
    assert value(wary, IP) == pytest.approx(0.5509, abs=5e-5)
    assert not chances(wary, "x", "b30").any()
    assert chances(wary, "x", "x")[1] == 1

    def naive_bets_and_best_calls(state):
        if state.key == "x":
            return naive.strategy(state)
        # Facing the raise, A calls, and so does K as often as keeps a bluff from gaining.
        size = state.line[1].percent / 100
        risk, reward = 1 + 3 * size, 1 + size
        calls = reward / (risk + reward) * (1 + size / (1 + size))
        calling = np.array([calls if size > 1 else 1, calls, 0, 0, 0, 0])
        calling[0] = 1
        return np.array([1 - calling, calling])

    punisher = BestResponse.against(naive_bets_and_best_calls, wary.payoffs, OOP)
    assert 1 - punisher.value(wary.start) == pytest.approx(0.5327, abs=1e-4)


def test_with_raises_oop_uses_both_sizes_and_protects_the_small_one():
    seat = {"bets": [30, 125], "raises": [100]}
    equilibrium = solved(cards="AKQJT9", pot=1, stack=10, max_raises=1, oop=seat, ip=seat)
    assert chances(equilibrium, "", "b30")[0] > 0.01
    assert chances(equilibrium, "", "b125")[0] > 0.01


def test_three_streets_of_clairvoyance_are_bet_geometrically():
    polar = {"range": "A:0.2,Q:0.8", "bets": [50, 100, 150]}
    equilibrium = solved(cards="AKQ", pot=1, stack=13, streets=3, oop={"range": "K"}, ip=polar)
    assert value(equilibrium, IP) == pytest.approx(0.675, abs=1e-7)
    assert chances(equilibrium, "x", "b100")[0] == 1
    assert chances(equilibrium, "x b100 c x", "b100")[0] == 1
    assert chances(equilibrium, "x b100 c x b100 c x", "a")[0] == 1
