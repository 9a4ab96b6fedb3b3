import itertools
import math
import random
import re

import pytest
from msgspec.structs import replace

from tests.trainer.features.report import players
from tests.trainer.features.report.players import decisions, report_on
from trainer.features.report import telling
from trainer.features.report.filters import Filters
from trainer.features.report.leaks import Spot
from trainer.features.report.report import HandsReport
from trainer.grading.leaks.significance import at_least_of_unlike

FORM = r"You .+ \d+% of the time\. With those cards the solver .+\. That costs [\d.]+ big blinds"


@pytest.fixture
def leaks_of(context):
    return lambda rows, **filters: report_on(context.store, rows, **filters).leaks


def test_the_tail_of_unlike_coins_is_never_understated():
    rng = random.Random(0)
    for trials in (8, 60, 450):
        chances = [rng.random() ** 3 for _ in range(trials)]
        exact = [1.0]
        for p in chances:
            exact = [a * (1 - p) + b * p for a, b in zip([*exact, 0], [0, *exact], strict=True)]
        mean, variance = sum(chances), sum(p * (1 - p) for p in chances)
        for times in range(0, trials + 1, 1 + trials // 40):
            bound = at_least_of_unlike(times, trials, mean, variance)
            assert bound >= math.fsum(exact[times:]) * (1 - 1e-9)
        assert at_least_of_unlike(trials, trials, mean, variance) < 1e-3


@pytest.mark.parametrize(("hands", "seeds"), [(60, 5), (600, 3), (4000, 1)])
def test_a_player_who_follows_the_solver_has_no_leak(leaks_of, hands, seeds):
    assert not any(leaks_of(decisions(hands, seed)) for seed in range(seeds))


def test_a_huge_sample_does_not_make_a_leak_of_two_points(leaks_of):
    made = replace(decisions(1)[0], street="preflop", situation="opening", role=None, price=0.3)
    made = replace(made, folds=0.83, calls=0.0, raises=0.17, lost=0.03, won=None)
    rows = [replace(made, action="raise")] * 19 + [replace(made, action="fold")] * 81
    assert not leaks_of(rows * 60)
    assert leaks_of((rows + rows[:19]) * 10)


def test_a_planted_leak_is_named_once_with_its_own_figures(context):
    rows = decisions(4000, 1, players.folds_to_the_button)
    (leak,) = report_on(context.store, rows).leaks
    there = [row for row in rows if (row.position, row.opponent) == ("BB", "BTN")]
    folded = [row for row in there if row.action == "fold"]
    cost = 100 * sum(row.lost for row in folded if row.folds < 0.05) / len(rows)
    assert telling.text(leak) == (
        f"You fold the big blind to a button open {len(folded) / len(there):.0%} of the time. "
        f"With those cards the solver folds {sum(r.folds for r in there) / len(there):.0%}. "
        f"That costs {cost:.1f} big blinds per 100 hands."
    )
    assert telling.sample(leak) == f"{len(folded)} of {len(there)} times"
    assert all(rows[int(key)] in folded for key in leak.numbers)


def test_a_habit_against_every_opener_is_one_leak(leaks_of):
    def habit(made, rng):
        return 0 if (made.street, made.position) == ("preflop", "BB") else None

    (leak,) = leaks_of(decisions(3000, 2, habit))
    assert telling.text(leak).startswith("You fold the big blind to an open 100% of the time.")


def test_a_wrong_mix_is_found_and_said_to_cost_no_ev(leaks_of):
    (leak,) = leaks_of(decisions(4000, 3, players.never_bluffs_the_river, loss=0))
    assert telling.habit(leak) == "You bluff the river with weak hands 0% of the time."
    assert leak.cost == 0 and "costs nothing against the solver" in telling.text(leak)
    assert telling.advice(leak).startswith("Bluff more")


def test_the_right_share_of_the_wrong_hands_is_a_leak(leaks_of):
    def habit(made, rng):
        is_there = (made.position, made.situation) == ("CO", "opening")
        return rng.choices([0, 2], [0.56, 0.44])[0] if is_there else None

    (leak,) = leaks_of(decisions(3000, 4, habit))
    assert (leak.kind, leak.spot.position) == ("mistakes", "CO")
    assert re.match(FORM, telling.text(leak))


def test_river_calls_that_lose_are_a_leak_even_if_every_grade_depends(leaks_of):
    call = next(row for row in decisions(2000) if row.won is not None)
    call = replace(call, grade="depends", lost=None)
    won, lost = replace(call, won=1.0), replace(call, won=0.0)
    assert not leaks_of([won] * 25 + [lost] * 75)
    (leak,) = leaks_of([won] * 10 + [lost] * 90)
    assert "10% of the time. At the prices that you paid, you need 30%." in telling.text(leak)
    assert leak.cost == pytest.approx(100 * (0.3 - 0.1) * 20)


def test_a_part_graded_database_gives_the_whole_ones_rate_and_says_so(context):
    def habit(made, rng):
        return 0 if (made.street, made.situation) == ("turn", "facing a bet") else None

    rows = decisions(4000, 5, habit)
    rows = [replace(row, lost=row.lost * (3 if row.pot == "three-bet" else 1)) for row in rows]
    whole = report_on(context.store, rows)
    (full,) = whole.leaks
    waiting = {"grade": None, "lost": None, "folds": None, "calls": None, "raises": None}
    is_reached = itertools.cycle([True, False, False])
    rows = [r if r.pot == "three-bet" or next(is_reached) else replace(r, **waiting) for r in rows]
    part = report_on(context.store, rows)
    assert part.leaks[0].cost == pytest.approx(full.cost, rel=0.2)
    assert "estimates" in part.estimate_note and not whole.estimate_note


def test_filters_narrow_the_view_and_never_mix_cash_with_tournaments(context):
    store = context.store
    players.save(store, decisions(4000, 1, players.folds_to_the_button), "a", day="2025-03-01")
    players.save(store, decisions(200, 2), "b", stakes="$0.25", day="2025-04-01")
    players.save(store, decisions(300, 3), "c", stakes="")

    def on(**filters):
        return HandsReport(store, Filters(**filters))

    assert [on().hands, on(is_tournament=True).hands] == [4200, 300]
    assert on(stakes="$0.25").hands == on(since="2025-04-01").hands == 200
    assert on(position="BB").leaks[0].cost == pytest.approx(on().leaks[0].cost)
    for filters in ({"position": "CO"}, {"street": "flop"}, {"pot": "three-bet"}):
        assert 0 < on(**filters).hands == on(**filters).decisions < 4200
        assert not on(**filters).leaks
    report = on()
    whole = report.losses[None, None].per_100
    assert sum(period.lost for period in report.periods) == pytest.approx(whole * 42)
    assert sum(report.losses[each, None].per_100 for each in report.positions) == pytest.approx(
        whole
    )


def test_a_hand_known_only_from_its_showdown_is_left_out(context):
    players.save(context.store, decisions(10))
    query = "UPDATE results SET position = NULL WHERE id < '3'"
    context.store.database.write(lambda connection: connection.execute(query))
    report = HandsReport(context.store, Filters())
    assert (report.hands, report.decisions) == (7, 7)


@pytest.mark.parametrize(
    ("spot", "told"),
    [
        (Spot("preflop", True, "opening", "UTG"), "under the gun when first in"),
        (
            Spot("preflop", True, "facing a three-bet", "BTN", "SB"),
            "on the button against a small blind three-bet",
        ),
        (
            Spot("turn", True, "facing a raise", role="bluff-catcher"),
            "against a turn raise with medium hands",
        ),
    ],
)
def test_a_spot_is_told_in_a_players_words(spot, told):
    assert telling.where(spot) == told
