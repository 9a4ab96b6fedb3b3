from itertools import product

import numpy as np
import pytest
from scipy import stats

from solver.game.betting import IP, OOP
from tests.helpers import grader_of, mostly_slow
from tests.trainer.simulated import BLUFFERS, exact_price, observations_of, sizer, with_flaw
from trainer.grading.leaks.report import leak_report
from trainer.grading.leaks.significance import at_least, at_most, fisher
from trainer.records.leaks import Observation

KINDS = {
    "never bluffs": "under-bluffing",
    "always bluffs": "over-bluffing",
    "folds": "under-defending",
    "calls": "over-defending",
}
FLAWS = [
    (name, seat, flaw)
    for name in BLUFFERS
    for seat in (OOP, IP)
    for flaw in KINDS
    if name == "kuhn" or ("bluffs" in flaw) == (seat == IP)
]


def report_on(grader, observations):
    return leak_report(observations, grader.equilibrium)


def reports(name, seat, player, hands=200, runs=100):
    grader = grader_of(name)
    return [
        report_on(grader, observations_of(grader, seat, player, hands, run)) for run in range(runs)
    ]


def share_told(reports, kind=None):
    return np.mean([any(kind in (None, leak.kind) for leak in report.leaks) for report in reports])


def instead(name, **by_line):
    """The shipped solution, with other chances of the last action at some lines."""
    gto = grader_of(name).equilibrium.strategy

    def policy(state):
        chances = by_line.get(state.key or "start")
        return gto(state) if chances is None else np.array([1 - np.array(chances), chances])

    return policy


def kuhn(alpha, bluffs=None):
    opening = [3 * alpha, 0, alpha if bluffs is None else bluffs]
    return instead("kuhn", start=opening, **{"x b50": [1, alpha + 1 / 3, 0]})


@pytest.mark.parametrize(
    ("name", "seat"),
    mostly_slow(product([*BLUFFERS, "akqjt9-raises"], [OOP, IP]), ("clairvoyance", IP)),
)
def test_the_shipped_equilibrium_is_seldom_told_of_a_leak(name, seat):
    assert share_told(reports(name, seat, grader_of(name).villain, runs=200)) <= 0.05


@pytest.mark.slow
@pytest.mark.parametrize("alpha", [0, 0.05, 1 / 6, 1 / 3])
def test_nor_is_any_other_in_kuhn(alpha):
    assert exact_price(grader_of("kuhn"), OOP, kuhn(alpha)) == pytest.approx(0, abs=1e-9)
    assert share_told(reports("kuhn", OOP, kuhn(alpha), runs=200)) <= 0.05


@pytest.mark.slow
def test_nor_are_equal_calling_frequencies_in_akqjt9():
    small, large = (3 - 2 * 0.291) / (3 * 1.291), (4 - 1.2361) / (4 * 2.2361)
    calls = {"x b29.1": [1, 1, *[small] * 3, 0], "x b123.61": [1, *[large] * 4, 0]}
    assert share_told(reports("akqjt9", OOP, instead("akqjt9", **calls), runs=200)) <= 0.05


@pytest.mark.slow
@pytest.mark.parametrize(("name", "seat", "flaw"), FLAWS)
def test_a_flaw_is_named_in_200_hands_and_priced_in_2000(name, seat, flaw):
    grader = grader_of(name)
    player = with_flaw(grader, seat, flaw)
    assert share_told(reports(name, seat, player), KINDS[flaw]) >= 0.95
    exact, pot = exact_price(grader, seat, player), grader.start.rules.pot
    errors = [abs(report.price - exact) for report in reports(name, seat, player, 2000, runs=40)]
    assert np.mean(np.array(errors) <= max(0.15 * exact, 0.01 * pot)) >= 0.95


def test_the_shipped_kuhn_bluffs_enough_for_never_bluffing_to_show():
    assert grader_of("kuhn").villain(grader_of("kuhn").start)[1, 2] >= 1 / 6


@pytest.mark.parametrize("runs", mostly_slow([20, 200], 20))
@pytest.mark.parametrize(
    ("flaw", "seat", "price"),
    [
        ("never bluffs", IP, 1 / 3),
        ("always bluffs", IP, 1 / 3),
        ("folds", OOP, 2 / 3),
        ("calls", OOP, 1 / 6),
    ],
)
def test_clairvoyance_prices_and_halfway_flaws(flaw, seat, price, runs):
    grader = grader_of("clairvoyance")
    assert reports("clairvoyance", seat, with_flaw(grader, seat, flaw), runs=1)[
        0
    ].price == pytest.approx(price)
    halfway = with_flaw(grader, seat, flaw, part=0.5)
    assert share_told(reports("clairvoyance", seat, halfway, runs=runs), KINDS[flaw]) >= 0.85


def test_a_flaw_on_top_of_another_equilibrium_is_not_overpriced():
    player = kuhn(1 / 3, bluffs=0)
    prices = [report.price for report in reports("kuhn", OOP, player, 2000, runs=10)]
    assert np.mean(prices) == pytest.approx(exact_price(grader_of("kuhn"), OOP, player), abs=0.01)


def test_a_leak_gives_the_evidence_the_price_and_the_fix():
    observations = [Observation(OOP, "K", "x b50 f", 14), Observation(OOP, "K", "x b50 c", 1)]
    (leak,) = report_on(grader_of("clairvoyance"), observations).leaks
    assert leak.text.endswith(
        "you folded the king 14 times in 15. An opponent who notices bluffs more with the queen, "
        "and wins 30% of the pot a hand from you. Call with the king about 2 times in 3."
    )


@pytest.mark.parametrize(("ace", "king"), [(2, 1), (1, 1)])
def test_always_betting_the_best_hands_is_named_for_the_checks_that_it_leaves(ace, king):
    grader = grader_of("akqjt9-raises")

    def player(state):
        chances = grader.villain(state).copy()
        if not state.line:
            chances[:, :2] = np.eye(3)[:, [ace, king]]
        return chances

    leak = reports("akqjt9-raises", OOP, player, runs=1)[0].leaks[0]
    assert leak.kind == "weak checking range"
    assert "you always bet the ace or king" in leak.text
    assert "attacks your checks" in leak.text


def test_with_too_few_hands_it_says_so():
    report = report_on(grader_of("clairvoyance"), [Observation(OOP, "K", "x b50 f", 2)])
    assert report.lines == ["Too few hands to show a leak: 2."]
    assert not report_on(grader_of("kuhn"), [Observation(OOP, "A", "x x", 1)]).is_enough


def test_one_slip_of_the_finger_is_no_leak():
    observations = [Observation(IP, "A", "x x", 1), Observation(IP, "A", "x b50 c", 30)]
    assert not report_on(grader_of("clairvoyance"), observations).leaks


@pytest.mark.parametrize("runs", mostly_slow([4, 30], 4))
@pytest.mark.parametrize(
    "player",
    [
        sizer(A=[150], K=[30], nine=[70, 70, 70, 0]),
        sizer(A=[123.61], K=[29.1], nine=[29.1, 29.1, 29.1, 0]),
        sizer(A=[125], K=[30], nine=[140, 140, 30, 0]),
        sizer(A=range(100, 120), K=range(25, 35), nine=[*range(130, 150), *[30] * 8, *[0] * 8]),
    ],
)
def test_sizes_that_give_the_hand_away(player, runs):
    found = reports("akqjt9", IP, player, runs=runs)
    assert share_told(found, "size tell") >= 0.9
    assert np.median([report.price for report in found]) > 2


@pytest.mark.parametrize("runs", mostly_slow([8, 100], 8))
def test_sizes_that_wander_for_all_hands_alike_are_no_tell(runs):
    large, small = [*range(105, 145, 2)], [*range(26, 34)]
    player = sizer(A=large, K=small, nine=[*large, *small, *[0] * 8])
    assert share_told(reports("akqjt9", IP, player, runs=runs)) <= 0.05


def test_a_typed_size_that_can_be_raised_is_priced():
    observations = [Observation(IP, "K", "x b60 f", 40), Observation(IP, "9", "x x", 40)]
    (leak,) = report_on(grader_of("akqjt9-raises"), observations).leaks
    assert 1 < leak.cost < 50


def test_tails_agree_with_scipy():
    assert at_most(3, 40, 0.3) == pytest.approx(stats.binom.cdf(3, 40, 0.3))
    assert at_least(1300, 2000, 0.6) == pytest.approx(stats.binom.sf(1299, 2000, 0.6))
    assert fisher(9, 12, 2, 15) == pytest.approx(
        stats.fisher_exact([[9, 3], [2, 13]], "greater").pvalue
    )


def test_a_stray_slip_is_not_charged_to_another_habit():
    grader = grader_of("akqjt9")
    habits = {"A": "b123.61", "K": "b29.1", "Q": "b29.1", "J": "x", "T": "x"}
    seen = [Observation(1, hand, f"x {action}", 12) for hand, action in habits.items()]
    (gto,), (slipped,) = (
        leak_report([*seen, Observation(1, "9", line, 1)], grader.equilibrium).leaks
        for line in ("x b123.61", "x a")
    )
    assert slipped.kind == "betting too thin"
    assert "you always bet the queen, in 12 chances" in slipped.text
    assert slipped.cost == pytest.approx(gto.cost)
