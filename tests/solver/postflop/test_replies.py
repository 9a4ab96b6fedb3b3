import subprocess
import sys
from functools import cache

import numpy as np
import pytest
import tomli

from solver.engines import engine_for
from solver.game.best_response import exploitability
from solver.game.betting import IP, OOP, State
from solver.game.lines import read_line
from solver.game.reply_rule import Subgame
from solver.postflop.engine import PostflopEngine
from solver.postflop.pruning import Profile
from solver.solve import solve, solve_for_play
from solver.toy.engine import ToyEngine
from tests.helpers import deck_of, grader_of
from tests.solver.postflop.test_values import RIVERS, random_river
from tests.solver.toy.test_values import as_toml
from trainer.decks.catalogue import load_deck
from trainer.decks.solutions import load_equilibrium
from trainer.decks.topic import BUILT_IN_FOLDER


@cache
def solved(name):
    table = RIVERS[name]["deck"] if name in RIVERS else random_river(name)
    return solve_for_play(deck_of(**table).game).equilibrium


def exact_reply(found, after):
    """By the linear programs of the toy engine, which take a second or so at this size."""
    response = found.responses[after.parent.seat]
    reach, allowed = response.opponent_reach(after), response.values(after.parent)
    return ToyEngine(found.engine.game).reply_to(after, reach, allowed, lambda: None)


def clairvoyant(bets):
    """IP has one set for every three hands of air, and OOP a bluff-catcher that blocks neither."""
    ip = {"range": "KK:1,65:0.5625", "bets": bets}
    table = {"board": "Kh9d3h2cJs", "pot": 100, "stack": 500, "oop": {"range": "QQ,TT,88"}}
    return solve_for_play(deck_of(**table, ip=ip).game).equilibrium


@pytest.mark.parametrize("size", [10, 25, 77.7, 100])
def test_a_size_that_is_not_used_is_called_just_enough(size):
    """The pot-size bet gains nothing from smaller ones, typed or (25%) listed."""
    found = clairvoyant([25, 100])
    assert isinstance(found.engine, PostflopEngine)
    found.prepare(after := read_line(found.start, f"x b{size}"))
    calls = found.strategy(after)[1]
    assert calls.mean() == pytest.approx(1 / (1 + size / 100), abs=2e-3)


@pytest.mark.parametrize(
    "name",
    [
        *("forced check", "paired", 1, 2, 3, 18),
        pytest.param(4, marks=pytest.mark.slow),
        42,  # On this one and the next two, CFR alone leaves a contradiction.
        *(pytest.param(seed, marks=pytest.mark.slow) for seed in (54, 66)),
    ],
)
def test_the_villain_is_an_equilibrium_and_no_grade_contradicts_it(name):
    found = solved(name)
    assert exploitability(found.start, found.payoffs, found.strategy) < 5e-5
    assert Profile(found.start, found.payoffs, found.strategies).worst_loss < 2.5e-3


def test_a_choice_that_comes_up_only_against_a_tiny_weight_is_made_well():
    """Holding the ace of spades, OOP can meet nothing but IP's one-in-a-billion 65."""
    oop, ip = {"range": "AQ,QQ"}, {"range": "AsAh,AsKs,6c5c:0.000000001", "bets": [50]}
    game = deck_of(board="Kh9d3h2cJs", pot=100, stack=50, oop=oop, ip=ip).game
    found = solve_for_play(game).equilibrium
    assert Profile(found.start, found.payoffs, found.strategies).worst_loss < 2.5e-3


def test_a_reply_to_a_range_that_no_hand_can_meet_is_still_a_strategy():
    game = deck_of(
        board="Kh9d3h2cJs",
        pot=100,
        stack=500,
        oop={"range": "AsQs,22+"},
        ip={"range": "AsKs", "bets": [50]},
    ).game
    engine = engine_for(game)
    payoffs, after = engine.payoffs, read_line(State(game.rules), "x b20")
    reach = payoffs.weights[OOP] * payoffs.blocked(IP, 0)
    reply = engine.reply_to(after, reach, np.zeros(1), lambda: None)
    assert reply[after.key].sum(0) == pytest.approx(1)


def test_unused_actions_are_never_taken_at_all():
    found = solved("paired")
    shares = [
        found.strategy(state) @ reach / reach.sum()
        for state in found.start.walk()
        if state.is_choice and (reach := found.own_reach(state)).any()
    ]
    assert (np.concatenate(shares) == 0).any()
    assert not any(((share > 0) & (share < 1e-4)).any() for share in shares)


@pytest.mark.parametrize(
    ("name", "line"),
    [("forced check", "x b10"), ("forced check", "x b250"), (1, "b44"), (2, "b61")],
)
def test_a_typed_size_gains_no_more_than_a_linear_program_allows(name, line):
    found = solved(name)
    after = read_line(found.start, line)
    found.prepare(after)
    player = after.parent.seat
    response = found.responses[player]
    reach, allowed = response.opponent_reach(after), response.values(after.parent)
    subgame = Subgame(found.payoffs, player, after, reach)
    least = subgame.gains(subgame.pays(exact_reply(found, after)), allowed)
    gains = subgame.gains(response.values(after), allowed)
    assert subgame.shares @ gains == pytest.approx(subgame.shares @ least, abs=1.5e-4)
    assert gains == pytest.approx(least, abs=5e-3)


@pytest.mark.parametrize("line", ["x b25", "x b50", "x b150", "x b250", "x a"])
def test_strong_hands_are_paid_what_the_exact_rule_pays_them(line):
    found = solved("forced check")
    after, response = read_line(found.start, line), found.responses[IP]
    found.prepare(after)
    subgame = Subgame(found.payoffs, IP, after, response.opponent_reach(after))
    apart = subgame.in_pots(response.values(after) - subgame.pays(exact_reply(found, after)))
    assert abs(np.average(apart, weights=subgame.shares * subgame.strength)) < 1e-3
    assert abs(apart[subgame.strength > 0.1]).max() < 0.01


def test_a_rough_solve_prices_a_lead_near_to_what_grades_do():
    """CFR's own reply pays Ah5h 37 for it, and the rule's 23."""
    game = load_deck("river-paired").game
    hand = game.deal.index_of(OOP, "Ah5h")
    for found in (solve(game, 4e-4).equilibrium, grader_of("river-paired").equilibrium):
        evs = found.responses[OOP].evs(found.start, found.start.menu)
        assert evs[-1, hand] == pytest.approx(23.2, abs=2.5)


def test_combos_that_differ_only_in_suits_that_no_range_tells_apart_have_one_price():
    """The shipped deck does tell them apart: IP holds As9s there, and no Ac9c."""
    table = tomli.loads((BUILT_IN_FOLDER / "river-polar.toml").read_text())
    table["ip"]["range"] += ", Ac9c"
    game = deck_of(**table).game
    found = solve_for_play(game).equilibrium
    node = found.start.children[0]
    evs = found.responses[IP].evs(node, node.menu)
    spade, club = (evs[:, game.deal.index_of(IP, hand)] for hand in ("9s9h", "9h9c"))
    assert spade == pytest.approx(club, abs=1e-4 * node.rules.pot)


def test_combos_that_nothing_tells_apart_play_alike():
    found = clairvoyant([25, 100])
    for line in ("x b25", "x b60", "x b100"):
        found.prepare(after := read_line(found.start, line))
        assert np.ptp(found.strategy(after)[1]) < 1e-3


def test_pricing_can_be_cancelled_and_then_done():
    def cancel():
        raise KeyboardInterrupt

    found = solved("forced check")
    after = read_line(found.start, "x b88")
    with pytest.raises(KeyboardInterrupt):
        found.prepare(after, cancel)
    assert not found.is_prepared(after)
    found.prepare(after)
    assert found.is_prepared(after)


def test_a_curve_has_few_sizes_and_all_those_of_the_menu():
    found = solved("forced check")
    node = found.start.children[0]
    assert set(node.menu[1:]) < set(found.engine.curve_actions(node))
    assert len(found.engine.curve_actions(node)) <= 10


def test_a_stored_river_grades_as_it_did_fresh_and_without_numba(deck_file, home):
    path = deck_file(as_toml(RIVERS["forced check"]["deck"]))
    fresh, loaded = (load_equilibrium(load_deck(str(path)), home / "cache") for _ in range(2))
    for key, chances in fresh.strategies.items():
        assert (loaded.strategies[key] == chances).all()
        assert chances == pytest.approx(solved("forced check").strategies[key], abs=1e-6)
    program = (
        "import sys; from trainer.cli import main\n"
        "main(['play', sys.argv[1], '--json', '--seat', 'ip'], standalone_mode=False)\n"
        "assert 'numba' not in sys.modules"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, path], input=b"b75\n", capture_output=True
    )
    assert done.returncode == 0, done.stderr
    assert b'"event": "grade"' in done.stdout
