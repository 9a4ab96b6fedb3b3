import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.errors import InputError
from solver.game.lines import read_line
from tests.helpers import deck_of, fresh_grader, grader_of, prepared
from trainer.features.builds.problem import BuildProblem

REFERENCE = json.loads((Path(__file__).parent / "builds.json").read_text())


def problem_at(grader, line, **options):
    grader = grader_of(grader) if isinstance(grader, str) else grader
    return BuildProblem(grader, prepared(grader, read_line(grader.start, line)), **options)


def verdict_on(problem, play):
    problem.prepare(answer := problem.read(play))
    return problem.mark(answer)


def shares(problem, text):
    return {a.label: pytest.approx(list(each)) for a, each in problem.chances(text).items()}


@pytest.mark.parametrize("case", REFERENCE, ids=lambda case: case["name"])
def test_leaks_match_the_reference(case):
    verdict = verdict_on(
        problem_at(fresh_grader(deck_of(**case["deck"])), case["line"]), case["play"]
    )
    assert verdict.leak == pytest.approx(case["leak"], abs=1e-5 * case["deck"]["pot"])
    parts = sum(row.loses for row in verdict.rows)
    assert parts == pytest.approx(case["leak"], abs=1e-4 * case["deck"]["pot"])


@pytest.mark.parametrize(
    ("line", "play", "counter", "givers", "advice"),
    [
        (
            "x",
            "A = b50",
            "too few bluffs, so the villain folds more with K",
            "A",
            "Q, bet 50% about 1 time in 3",
        ),
        (
            "x",
            "A, Q = b50",
            "too many weak hands, so the villain calls more with K",
            "Q",
            "Q, bet 50%",
        ),
        (
            "x b50",
            "K = c",
            "call too much, so the villain stops bluffing with Q",
            "K",
            "2 times in 3",
        ),
        ("x b50", "", "fold too much, so the villain bluffs more with Q", "K", "2 times in 3"),
    ],
)
def test_the_verdict_says_what_the_villain_does_and_who_pays(line, play, counter, givers, advice):
    verdict = verdict_on(problem_at("clairvoyance", line), play)
    assert counter in verdict.counter[0]
    assert verdict.givers == givers
    assert advice in verdict.why
    assert verdict.mean_ev_lost == 0


def test_ev_lost_is_for_each_hand_dealt():
    # Half the hands are aces, and a check gives up the 2/3 of a chip that a bet is paid.
    verdict = verdict_on(problem_at("clairvoyance", "x"), "")
    assert verdict.mean_ev_lost == pytest.approx(1 / 3)
    assert verdict.pots_lost is None


def test_a_typed_size_is_priced_by_its_closed_form():
    # A balanced bet of b wins b(1 - b) / 6(1 + b) of the pot more than checking does.
    def extra(b):
        return b * (1 - b) / 6 / (1 + b)

    problem = problem_at("akq", "x")
    verdict = verdict_on(problem, "A = b75; Q = b75:3/7")
    assert verdict.leak / verdict.starting_pot == pytest.approx(
        extra(2**0.5 - 1) - extra(0.75), abs=1e-5
    )


def test_sizes_that_beat_the_menu_leak_nothing():
    grader = fresh_grader(deck_of(cards="AKQ", pot=1, stack=9, max_raises=0, ip={"bets": [90]}))
    verdict = verdict_on(problem_at(grader, "x"), "A = b50; Q = b50:1/3")
    assert (verdict.leak, verdict.grade) == (0, "correct")
    assert "beat the deck's" in verdict.why


@pytest.mark.parametrize(
    ("play", "allowed", "grade"),
    [("0.5", 0.0417, "correct"), ("0.5", 0.0416, "mistake"), ("0.34", 0.001, "inaccuracy")],
)
def test_it_is_correct_only_within_what_is_allowed(play, allowed, grade):
    problem = problem_at("clairvoyance", "x", allowed=allowed)
    assert verdict_on(problem, f"A = b50; Q = b50:{play}").grade == grade


def test_a_line_that_no_hand_takes_is_refused():
    with pytest.raises(InputError, match="no hand of ip takes the line"):
        problem_at("akqjt9-raises", "x b77 r100")


@pytest.mark.parametrize(
    "text",
    [
        "A = b100; Q = b100:0.25 b30:1/2",
        "a=bet 100%\nq = bet pot : 25 %, bet 30 : 1 in 2;",
        "A, K, Q = b100; K = x; Q = x:,25 b100:0,25 b30",
    ],
)
def test_a_strategy_may_be_written_as_people_type_it(text):
    expected = {"x": [0, 1, 0.25], "b30": [0, 0, 0.5], "b100": [1, 0, 0.25]}
    assert shares(problem_at("akq", "x"), text) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A b50", "write hands, = and what they do"),
        ("A = b50 Q = b50", "semicolon"),
        ("J = b50", "holds A, K, Q"),
        ("A = c", "no call is allowed"),
        ("A = b50:55", "write 55%"),
        ("A = b50:1/0", "not a share"),
        ("A = b50:-1", "not a share"),
        ("A = b50:0.7 b100:0.7", "add up to 1.4"),
        ("A = b50 b100", "how often each"),
        ("A = b50:0.1 b50:0.2", "twice"),
        ("A = " + " ".join(f"b{size}:0.01" for size in range(10, 27)), "at most 16 sizes"),
    ],
)
def test_a_bad_strategy_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        problem_at("akq", "x").read(text)


@given(st.text("AKQ=;: bxa0159./%,", max_size=20))
def test_any_text_is_a_whole_strategy_or_is_refused(text):
    try:
        chances = problem_at("akq", "x").chances(f"A = b{text}")
    except InputError:
        return
    assert sum(chances.values()) == pytest.approx(1)


def test_a_river_takes_classes_and_range_text_and_the_later_group_wins():
    problem = problem_at("river-overbet", "x")
    hands = [each.name for each in problem.deal[problem.state.seat]]
    chances = problem.chances("set, two pair = a; KK = b50:1/4")
    by_label = {a.label: dict(zip(hands, each, strict=True)) for a, each in chances.items()}
    assert [by_label[label]["AhAd"] for label in ("x", "b50", "a")] == [0, 0, 1]
    assert [by_label[label]["KsKh"] for label in ("x", "b50", "a")] == [0.75, 0.25, 0]
