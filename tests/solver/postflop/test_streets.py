"""Turns and flops."""

import itertools
import json
import random
import tracemalloc
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from phevaluator import evaluate_cards

from solver.engines import engine_for
from solver.equity.all_in import equity
from solver.game.best_response import as_policy, exploitability
from solver.game.betting import IP, OOP, SEATS, State
from solver.game.footprint import footprint_of
from solver.game.lines import read_line
from solver.holdem.cards import CARDS, SUITS, cards_of, combo_of, runouts_by_street
from solver.postflop.cfr import Cfr
from solver.postflop.layout import Layout
from solver.solve import solve
from tests.helpers import deck_of

KNOWN = {
    f"{street}: {known['name']}": known
    for street in ("turn", "flop")
    for known in json.loads((Path(__file__).parents[1] / f"{street}s.json").read_text())
}
# From postflop-solver: each seat's own value, and its best response's.
RAKED = json.loads((Path(__file__).parents[1] / "raked.json").read_text())
LONG = ("turn: single-raised pot", "flop: three-bet pot", "flop: big blind against button")
BETS = {"bets": [60], "raises": [100]}


def game_of(board, oop, ip, sizes=BETS, stack=400):
    seats = {"oop": {"range": oop} | sizes, "ip": {"range": ip} | sizes}
    return deck_of(board=board, pot=100, stack=stack, max_raises=1, **seats).game


@cache
def solved_reference(name):
    game = deck_of(**KNOWN[name]["deck"]).game
    return game, solve(game, game.deal.default_target)


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=pytest.mark.slow) if n in LONG else n for n in KNOWN]
)
def test_reference_values(name):
    game, solved = solved_reference(name)
    (least, most), pot = KNOWN[name]["oop_value_bounds"], game.rules.pot
    oop, ip = map(solved.equilibrium.value, SEATS)
    assert solved.exploitability <= {"turn": 1e-3, "flop": 3e-3}[name[:4]]
    assert least - solved.exploitability * pot <= oop <= most + solved.exploitability * pot
    assert oop + ip == pytest.approx(pot, rel=1e-5)


@pytest.mark.parametrize("known", RAKED, ids=lambda known: known["name"])
def test_raked_reference_values(known):
    """With rake the game has no single value, so the reference's figures bound it only nearly."""
    game = deck_of(**known["deck"]).game
    solved = solve(game, 1e-3)
    slack = 0.5 * solved.exploitability * game.rules.pot
    assert solved.exploitability <= 1e-3
    for seat, least, most in zip(SEATS, known["values"], known["best_responses"], strict=True):
        assert least - slack <= solved.equilibrium.value(seat) <= most + slack


@pytest.mark.slow
def test_the_big_blind_defends_the_flop_as_the_reference_does():
    name = "flop: big blind against button"
    (game, solved), known = solved_reference(name), KNOWN[name]["facing_flop_bet"]
    found = solved.equilibrium
    node, response = read_line(found.start, known["line"]), found.responses[OOP]
    present = found.own_reach(node) * found.payoffs.matches(OOP, response.opponent_reach(node))
    assert found.strategy(node) @ present / present.sum() == pytest.approx(
        known["shares"], abs=0.02
    )
    evs = response.evs(node, node.menu)[:, game.deal.index_of(OOP, "7s6s")]
    assert evs == pytest.approx(known["7s6s"]["ev"], abs=0.02 * game.rules.pot)


class EveryRunout:
    """A best response that deals every card, merges no suits and meets the hands in pairs."""

    def __init__(self, game, layout):
        self.layout, self.board = layout, game.deal.board
        self.names = [[hand.name for hand in hands] for hands in game.deal]
        self.ranges = [dict(each) for each in game.deal.weights]
        self.meets = np.array(
            [
                [{*cards_of(a)}.isdisjoint(cards_of(b)) for b in self.names[IP]]
                for a in self.names[OOP]
            ]
        )
        self.places = {
            (frozenset(each.board[: len(self.board)]), each.board[len(self.board) :]): (street, at)
            for street, runouts in enumerate(layout.runouts)
            for at, each in enumerate(runouts)
        }
        self.strategies, self.shares = cache(self._strategies), cache(self._shares)

    def _strategies(self, board, seat):
        for suits in itertools.permutations(SUITS):
            swap = str.maketrans(SUITS, "".join(suits))
            moved = tuple(card.translate(swap) for card in board)
            place = self.places.get((frozenset(moved[: len(self.board)]), moved[len(self.board) :]))
            if place is None:
                continue
            images = [{n: combo_of(*cards_of(n.translate(swap))) for n in r} for r in self.ranges]
            if all(
                r.get(i[n]) == r[n] for r, i in zip(self.ranges, images, strict=True) for n in r
            ):
                order = [self.names[seat].index(images[seat][n]) for n in self.names[seat]]
                return {k: s[:, order] for k, s in self.layout.strategies(seat, *place).items()}
        raise AssertionError(f"no board stands for {board}")

    def live(self, board, seat):
        return np.array([{*cards_of(name)}.isdisjoint(board) for name in self.names[seat]])

    def _shares(self, board):
        oop, ip = (
            np.array(
                [
                    0 if {*cards_of(n)} & {*board} else evaluate_cards(*board, *cards_of(n))
                    for n in names
                ]
            )
            for names in self.names
        )
        return (1 + np.sign(ip - oop[:, None])) / 2

    def values(self, state, board, seat, reach, best=True):
        meets = self.meets if seat == OOP else self.meets.T
        if state.is_over and not state.is_showdown:
            won = (state.pot - state.rake) * (state.seat == seat)
            return meets @ reach * (won - state.spent[seat])
        if len(board) < len(self.board) + state.street:
            boards = [(*board, card) for card in CARDS if card not in board]
            return sum(
                self.live(each, seat)
                * self.values(state, each, seat, reach * self.live(each, 1 - seat), best)
                for each in boards
            ) / (len(boards) - 4)
        state = state.past_card
        if state.is_over:
            share = self.shares(board) if seat == OOP else 1 - self.shares(board).T
            return (meets * (share * (state.pot - state.rake) - state.spent[seat])) @ reach
        if state.seat == seat:
            options = np.array([self.values(c, board, seat, reach, best) for c in state.children])
            own = self.strategies(board, seat)[state.key]
            return options.max(0) if best else (options * own).sum(0)
        chances = self.strategies(board, 1 - seat)[state.key]
        after = zip(state.children, chances, strict=True)
        return sum(self.values(each, board, seat, reach * chance, best) for each, chance in after)

    def exploitability(self, start):
        weights = [
            np.array([r[n] for n in names])
            for r, names in zip(self.ranges, self.names, strict=True)
        ]
        both = sum(weights[s] @ self.values(start, self.board, s, weights[1 - s]) for s in SEATS)
        dealt = (weights[OOP] @ self.meets @ weights[IP]) * start.rules.pot
        if not start.rules.rake:
            return (both / dealt - 1) / 2
        own = [weights[s] @ self.values(start, self.board, s, weights[1 - s], False) for s in SEATS]
        return (both - sum(own)) / dealt / 2


def weighted_at_random(seed, board):
    """From few cards, so that many hands block or are the same as each other."""
    rng = random.Random(seed)
    cards = rng.sample([card for card in CARDS if card not in board], 10)
    held = rng.sample([combo_of(*pair) for pair in itertools.combinations(cards, 2)], 19)
    return ",".join(f"{hand}:{rng.choice([1, 0.5, 0.13, 0.0003])}" for hand in held)


@pytest.mark.parametrize("precision", [np.uint16, pytest.param(np.float32, marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    ("board", "oop", "ip", "sizes"),
    [
        ("Kh7d3h9d", weighted_at_random(1, "Kh7d3h9d"), weighted_at_random(1, "Kh7d3h"), BETS),
        ("Jh8h4h2h", "QQ,AKo:0.5,T9s", "JJ,AQs,KQo:0.2", {"bets": [40, "all-in"], "raises": [70]}),
        ("8s8h5d5c", "AA,KQs,65s", "77,A5s,T9o", BETS),
        ("Qs9s5d2d", "AhKh,AcKc:0.5,99", "TT,JTs", BETS | {"river": {"bets": [25, 200]}}),
        ("Ts9s2s", "AA,QJs", "TT,AKs:0.3", {"bets": [150], "turn": {"bets": []}}),
        pytest.param(
            "7h7d2c",
            "AhAs",
            "AcKc,7s6s",
            {"bets": ["all-in"], "flop": {"bets": [50]}},
            marks=pytest.mark.slow,
        ),
    ],
    ids=["weights", "monotone", "two pair", "a suit apart", "flop", "one hand"],
)
def test_the_exploitability_is_that_of_every_runout(board, oop, ip, sizes, precision):
    game = game_of(board, oop, ip, sizes)
    start, payoffs = State(game.rules), engine_for(game).payoffs
    cfr = Cfr(Layout(start, payoffs, payoffs.weights, precision)).run(0, 30)
    assert 1e-5 < cfr.gap < 0.1
    assert EveryRunout(game, cfr.layout).exploitability(start) == pytest.approx(cfr.gap, abs=2e-6)


@pytest.mark.parametrize("line", ["", "x b40"])
@pytest.mark.parametrize(("rake", "cap"), [(0.1, np.inf), (0.05, 8)])
def test_the_exploitability_with_rake_is_that_of_every_runout(line, rake, cap):
    sizes = {"bets": [40, "all-in"], "raises": [70]}
    game = game_of("Jh8h4h2h", "QQ,AKo:0.5,T9s", "JJ,AKs,KQo:0.2", sizes)
    root = read_line(State(replace(game.rules, rake=rake, rake_cap=cap)), line)
    payoffs = engine_for(game).payoffs
    cfr = Cfr(Layout(root, payoffs, payoffs.weights, np.float32)).run(0, 30)
    assert 1e-5 < cfr.gap < 0.1
    assert EveryRunout(game, cfr.layout).exploitability(root) == pytest.approx(cfr.gap, abs=2e-6)


@pytest.mark.parametrize(
    ("board", "ranges", "boards"),
    [
        ("Kc8s4h", "AA,KQs", [1, 49, 49 * 48]),
        ("Jh8h4h2h", "AA,KQs", [1, 9 + 13]),
        ("Jh8h4h2h", "AA,KsQs", [1, 9 + 13 + 13]),
        ("Jh8h4h2h", "AA,KsQs,KdQd:0.5", [1, 48]),
        ("8s8h8d8c", "AA,KQs", [1, 12]),
    ],
)
def test_suits_merge_only_where_the_board_and_the_ranges_allow(board, ranges, boards):
    deal = game_of(board, "random", ranges).deal
    by_street = runouts_by_street(deal.board, [dict(each) for each in deal.weights])
    assert list(map(len, by_street)) == boards
    assert sum(each.copies for each in by_street[1]) == 52 - len(deal.board)


@pytest.mark.parametrize("board", ["Kh7d3h9d", "Js9s4d", "5c5d5h"])
def test_with_no_betting_the_value_is_the_equity(board):
    game = game_of(board, "22+,A2s+,KJo:0.3,AhQd", "TT-66:0.6,AQo+,87s,QsTs", {})
    expected = equity(*map(dict, game.deal.weights), game.deal.board).equity
    solved = solve(game, 1e-3)
    assert solved.equilibrium.value(OOP) == pytest.approx(100 * expected, abs=1e-4)
    assert solved.exploitability < 1e-6


@pytest.mark.slow
def test_a_turn_with_only_river_betting_is_the_weighted_sum_of_its_rivers():
    board, oop, ip = "Kh7d3h9d", "AA:0.5,AhQh,JTs", "KQs,88:0.3,6d5d"
    turn = game_of(board, oop, ip, {"river": {"bets": [75]}})
    total = pairs = 0
    for card in set(CARDS) - set(turn.deal.board):
        river = game_of(board + card, oop, ip, {"bets": [75]})
        dealt = sum(
            a.weight * b.weight for a in river.deal[0] for b in river.deal[1] if not a.blocks(b)
        )
        total, pairs = total + dealt * solve(river, 1e-5).equilibrium.value(OOP), pairs + dealt
    assert solve(turn, 2e-5).equilibrium.value(OOP) == pytest.approx(total / pairs, abs=100 * 6e-5)


def test_an_all_in_before_the_river_is_worth_its_equity():
    game = game_of("Kh7d3h", "AhQh,77", "KsKd", {"bets": ["all-in"]})
    found = solve(game, 3e-3).equilibrium
    node, hand = read_line(found.start, "x a"), game.deal.index_of(OOP, "AhQh")
    share = equity({"AhQh": 1}, {"KsKd": 1}, game.deal.board).equity
    evs = found.responses[OOP].evs(node, node.menu)[:, hand]
    assert evs == pytest.approx([0, share * 900 - 400], abs=1e-3)


@pytest.mark.slow
@pytest.mark.parametrize("board", ["Qs9h5d2c", "Js9s4d"])
def test_threads_change_nothing(board):
    game = game_of(board, "TT+,AQs+,76s", "99-77,KJs+,T8s")
    one, three = (solve(game, 0.02, threads=threads) for threads in (1, 3))
    assert (one.exploitability, one.iterations) == (three.exploitability, three.iterations)
    for key, strategy in one.equilibrium.strategies.items():
        assert np.array_equal(strategy, three.equilibrium.strategies[key])


@pytest.mark.parametrize("threads", [1, 2])
def test_a_solve_can_be_cancelled_within_an_iteration(threads):
    def report(progress):
        if progress.stage == "Solving":
            assert progress.detail == "iteration 0"
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solve(game_of("Js9s4d", "TT+", "AKs"), 1e-3, report, threads=threads)


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["turn: full ranges", "turn: monotone", "flop: small, four-bet pot"]
)
def test_the_memory_estimate_is_near_and_above_what_is_taken(name):
    game, _ = solved_reference(name)
    tracemalloc.start()
    solve(game, 0.5)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak <= footprint_of(game).bytes <= 1.5 * peak


@pytest.mark.parametrize("line", ["b60", "x b60", "x b33", "b60 r100"])
def test_a_turn_can_be_solved_from_the_middle_of_its_betting(line):
    game = game_of("Jh8h4h2c", "QQ,AKo:0.5,T9s", "JJ,AQs,KQo:0.2", stack=900)
    root, payoffs = read_line(State(game.rules), line), engine_for(game).payoffs
    cfr = Cfr(Layout(root, payoffs, payoffs.weights, np.float32)).run(0, 30)
    assert EveryRunout(game, cfr.layout).exploitability(root) == pytest.approx(cfr.gap, abs=2e-6)


@pytest.mark.parametrize("sizes", range(1, 18))
def test_any_number_of_exits_fills_the_lanes(sizes):
    seats = {
        "oop": {"range": "QQ,T9s"},
        "ip": {"range": "JJ,AQs", "bets": [*range(10, 10 + sizes)]},
    }
    game = deck_of(board="Jh8h4h2c7d", pot=100, stack=100, **seats).game
    start, payoffs = State(game.rules), engine_for(game).payoffs
    cfr = Cfr(Layout(start, payoffs, payoffs.weights, np.float32)).run(0, 200)
    exact = exploitability(start, payoffs, as_policy(cfr.strategies()))
    assert exact == pytest.approx(cfr.gap, abs=1e-6)
    assert exact < 0.01


def test_a_hand_of_tiny_weight_is_still_played_well():
    game = game_of("Kh7d3h9d", "AA,JTs,5c2s:0.000000001", "KQs,88", {"bets": ["all-in"]})
    found = solve(game, 1e-3).equilibrium
    folds = found.strategy(read_line(found.start, "x a"))[0]
    assert folds[game.deal.index_of(OOP, "5c2s")] > 0.99
