import json
import random
import tracemalloc
from pathlib import Path

import numpy as np
import pytest

from solver.engines import engine_for
from solver.game.best_response import FixedResponse
from solver.game.betting import OOP
from solver.game.footprint import footprint_of
from solver.game.holdem_deal import DEFAULT_TARGETS
from solver.holdem.cards import CARDS, combo_of
from solver.postflop.engine import PostflopEngine
from solver.solve import solve, solve_for_play
from tests.helpers import deck_of, grader_of, mostly_slow, priced_evs
from tests.solver.reference import RiverReference
from tests.solver.toy.test_values import as_toml

RIVERS = {
    known["name"]: known
    for known in json.loads((Path(__file__).parents[1] / "rivers.json").read_text())
}
BOTH_BET = {"bets": [50, 150], "raises": [100]}


def random_river(seed, combos=(17, 26)):
    """From few cards, so that many hands block, tie with, or are the same as each other."""
    rng = random.Random(seed)
    cards = rng.sample(CARDS, 5 + rng.choice([9, 12, 20]))
    live = [combo_of(a, b) for at, a in enumerate(cards[5:], 6) for b in cards[at:]]

    def seat():
        held = rng.sample(live, rng.randint(*combos))
        return {
            "range": ",".join(f"{hand}:{rng.choice([1, 1, 0.5, 0.13, 0.0003])}" for hand in held),
            "bets": sorted(rng.sample([20, 75, 150], rng.randint(1, 2))),
            "raises": rng.choice([[], [100], ["all-in"]]),
        }

    rules = {"pot": 200, "stack": rng.choice([120, 900, 30_000]), "max_raises": rng.randint(0, 2)}
    return {"board": "".join(cards[:5]), "oop": seat(), "ip": seat()} | rules


def oop_value(found):
    return FixedResponse(found.payoffs, OOP, found.strategy, found.strategy).value(found.start)


def river(board="Kh7d3h9d4d", oop="random", ip="random", sizes=BOTH_BET):
    seats = {"oop": {"range": oop} | sizes, "ip": {"range": ip} | sizes}
    return deck_of(board=board, pot=100, stack=400, max_raises=1, **seats).game


@pytest.mark.parametrize("name", RIVERS)
def test_reference_values_at_the_default_target(name):
    known = RIVERS[name]
    solved = solve(deck_of(**known["deck"]).game, DEFAULT_TARGETS["river"])
    assert oop_value(solved.equilibrium) == pytest.approx(known["oop_value"], abs=1e-4 * 1000)
    assert solved.exploitability <= DEFAULT_TARGETS["river"]


@pytest.mark.parametrize("seed", mostly_slow(range(8), 0, 1, 2, 3))
def test_random_rivers_agree_with_an_independent_linear_program(seed, akq_json, deck_file):
    table = random_river(seed, (17, 26) if seed else (5, 9))
    (result,) = akq_json("solve", deck_file(as_toml(table)), "--target", 0.002)
    reference = RiverReference(table)
    assert result["value"]["oop"] == pytest.approx(reference.oop_value(), abs=4e-5 * table["pot"])
    assert result["exploitability"] <= 0.002
    true_percent = 100 * reference.exploitability(result["nodes"])
    assert result["exploitability"] == pytest.approx(true_percent, abs=1e-8)


@pytest.mark.slow
def test_a_target_beyond_single_precision_is_met():
    solved = solve(deck_of(**RIVERS["forced check"]["deck"]).game, 2e-8)
    assert solved.exploitability <= 2e-8
    assert oop_value(solved.equilibrium) == pytest.approx(366.08009, abs=1e-4)


@pytest.mark.parametrize(
    ("game", "value"),
    [
        (river("AsKsQsJsTs", "22+", "22+"), 50),
        (river("Kh7d3h9c2s", "KK,99,77,33", "AQ,AJ"), 100),
        (river("Kh7d3h9c2s", "AQ,AJ", "KsKd"), 0),
        (river("Kh7d3h9c2s", "AQ,AJ", "KK", sizes={}), 0),
    ],
    ids=["always tied", "always ahead", "always behind", "no betting"],
)
def test_rivers_with_a_foregone_result(game, value):
    found = solve_for_play(game).equilibrium
    assert isinstance(found.engine, PostflopEngine)
    assert oop_value(found) == pytest.approx(value, abs=1e-3)


def test_a_hand_that_is_never_dealt_has_a_strategy_but_no_ev():
    game = river(oop="22+", ip="AsKs,AsQs,As2s")
    found = solve_for_play(game).equilibrium
    evs = found.responses[OOP].evs(found.start, found.start.menu)
    assert np.isnan(evs).any(0).tolist() == ["As" in hand.cards for hand in game.deal[OOP]]
    for chances in found.strategies.values():
        assert chances.sum(0) == pytest.approx(1)


def test_six_pairs_on_a_board_of_trips_are_akqjt9():
    pairs = "AsAh,KsKh,QsQh,JsJh,TsTh,9s9h"
    seats = {"oop": {"range": pairs}, "ip": {"range": pairs, "bets": "any"}}
    found = solve_for_play(deck_of(board="2c2d2h3s3c", pot=100, stack=1000, **seats).game)
    toy, equilibrium = grader_of("akqjt9").equilibrium, found.equilibrium
    assert equilibrium.start.rules.found_bets == toy.start.rules.found_bets
    turns = [each.start.children[0] for each in (toy, equilibrium)]
    on_toy, on_river = (
        priced_evs(each, node, [node.wager(size) for size in (7.0, 61.3, 100.0, 333.0)])
        for each, node in zip((toy, equilibrium), turns, strict=True)
    )
    assert on_river == pytest.approx(on_toy, abs=1e-4)


@pytest.mark.slow
def test_any_size_on_a_large_river_is_as_good_as_a_fine_grid():
    table = RIVERS["forced check"]["deck"]
    grid = [round(8 * 1.1**step, 2) for step in range(44)] + ["all-in"]
    on_grid, searched = (
        solve(deck_of(**table | {"ip": table["ip"] | {"bets": bets}}).game, 2e-5).equilibrium
        for bets in (grid, "any")
    )
    assert oop_value(searched) == pytest.approx(oop_value(on_grid), abs=3e-4 * table["pot"])
    assert 0 < len(searched.start.rules.found_bets) < 16


def test_a_solve_can_be_cancelled_part_way():
    def report(progress):
        if progress.stage == "Solving" and progress.done > 0.3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solve(river(), 1e-5, report)


def test_the_memory_estimate_is_near_and_above_what_full_ranges_take():
    game = deck_of(**RIVERS["full ranges"]["deck"]).game
    engine_for(game).warm_up(1e-3)
    tracemalloc.start()
    solve(game, 1e-3)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    estimate = footprint_of(game).bytes
    assert peak <= estimate <= min(3 * peak, 20e6)
