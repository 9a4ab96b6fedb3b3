import itertools
import json
import random
from pathlib import Path

import pytest
from phevaluator import evaluate_cards

from solver.equity.all_in import equity
from solver.errors import InputError
from solver.holdem.card_text import read_board
from solver.holdem.cards import CARDS, cards_of, combo_of
from solver.holdem.ranges import read_range
from solver.progress import quiet

KNOWN = json.loads(Path(__file__).with_name("equities.json").read_text(encoding="utf-8"))


def equity_of(first, second, board="", report=quiet):
    return equity(read_range(first).weights, read_range(second).weights, read_board(board), report)


def dealt_one_by_one(first, second, board):
    wins = ties = whole = 0.0
    for mine, theirs in itertools.product(first, second):
        seen = {*cards_of(mine), *cards_of(theirs), *board}
        if len(seen) < 4 + len(board):
            continue
        weight = first[mine] * second[theirs]
        for rest in itertools.combinations(sorted(set(CARDS) - seen), 5 - len(board)):
            own, other = (evaluate_cards(*cards_of(each), *board, *rest) for each in (mine, theirs))
            wins += weight * (own < other)
            ties += weight * (own == other)
            whole += weight
    return (wins + ties / 2) / whole, wins / whole, ties / whole


@pytest.mark.parametrize("known", KNOWN, ids=lambda known: known["note"])
def test_known_equities_from_both_sides(known):
    hero, villain, board = known["hero"], known["villain"], known["board"]
    assert equity_of(hero, villain, board).equity == pytest.approx(known["equity"], abs=1e-9)
    assert equity_of(villain, hero, board).equity == pytest.approx(1 - known["equity"], abs=1e-9)


@pytest.mark.parametrize("size", [3, 4, 5])
@pytest.mark.parametrize(
    "pool",
    [CARDS, CARDS[:16], CARDS[::2], CARDS[::4], (*CARDS[:4], *CARDS[32:])],
    ids=["any cards", "four ranks", "two suits", "one suit", "wheel cards"],
)
def test_equity_equals_dealing_every_runout(pool, size):
    rng = random.Random(size)
    board = tuple(rng.sample(pool, size))
    first, second = (
        {combo_of(*rng.sample(rng.choice([pool, CARDS]), 2)): rng.random() for _ in range(count)}
        for count in rng.sample([3 ** (size - 2) + 1, 3 ** (size - 2) + 3], 2)
    )
    expected = dealt_one_by_one(first, second, board)
    assert equity(first, second, board) == pytest.approx(expected, abs=1e-12)


def test_a_range_before_the_flop_is_the_weighted_mean_of_its_pairs():
    first, second = {"AhKh": 1.0, "7s7h": 0.3}, {"Ah5h": 0.6, "Ks7d": 0.2, "6h5h": 0.9}
    pairs = [pair for pair in itertools.product(first, second) if pair != ("AhKh", "Ah5h")]
    chances = [first[mine] * second[theirs] for mine, theirs in pairs]
    total = sum(each * equity_of(*pair).win for each, pair in zip(chances, pairs, strict=True))
    assert equity(first, second, ()).win == pytest.approx(total / sum(chances), abs=1e-12)


def test_certain_outcomes_are_exact():
    assert equity_of("AsKs", "random:0.3", "QsJsTs") == (1, 1, 0)
    assert equity_of("random:0.3", "AsKs", "QsJsTs") == (0, 0, 0)
    assert equity_of("random:0.7", "22+:0.1", "AsKsQsJsTs") == (0.5, 0, 1)


def test_tiny_weights_do_not_vanish():
    tiny = equity_of("AhKh, AsQs:1e-200", "AhAs, KhKs:1e-300", "2c7d9s")
    assert tiny == pytest.approx(equity_of("AsQs", "KhKs", "2c7d9s"))


@pytest.mark.parametrize(
    ("first", "second", "board", "cause"),
    [
        ("AhKh", "AhQh,KhKs", "", "cannot be dealt together"),
        ("AA", "AA", "As2c3d", "cannot be dealt together"),
        ("AhKh", "QQ", "Ah2c3d", "first range"),
        ("KK", "QQ", "QhQcQd", "second range"),
        ("AA", "KK", "2c3d", "3, 4 or 5 cards"),
    ],
)
def test_what_cannot_be_dealt_is_refused(first, second, board, cause):
    with pytest.raises(InputError, match=cause):
        equity_of(first, second, board)


def test_a_long_run_reports_in_small_steps_and_can_be_stopped():
    shares = []

    def report(progress):
        shares.append(progress.done or 0)
        if shares[-1] > 0.1:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        equity_of("random", "random", report=report)
    assert all(0 <= later - earlier < 0.02 for earlier, later in itertools.pairwise(shares))
