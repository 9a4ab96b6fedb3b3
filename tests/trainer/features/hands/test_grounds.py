"""A grade is given only where the opposite one could have been found."""

import csv
import io
import re
import shutil
from datetime import timedelta
from pathlib import Path

import pytest

from solver.progress import quiet
from tests.trainer import store as store_tests
from tests.trainer.features.hands.written import DEFENDED, RUN_TWICE
from trainer.features.hands import gradings, telling
from trainer.features.hands.backlog import Backlog
from trainer.features.hands.grading import grade_typed
from trainer.features.hands.overview import whole_overview
from trainer.features.hands.records import Spot
from trainer.features.hands.store import HandStore
from trainer.store.store import FILE_NAME

# The villain never shoves ten pots here: the big blind has too many sets and straights.
RIVER = {
    "board": "Ks8h3c5d2s",
    "street": "river",
    "pot": 9.5,
    "stack": 95.5,
    "unit": "bb",
    "ranges": ("K9s, K7s, 88, 55, 64s, 98s, 76s", "AK, KQ, 33, QJs, JTs, T9s"),
    "seat": 0,
}
DEEP = re.sub(r"\(\$[\d.]+ in chips", "($160 in chips", DEFENDED)
TOURNAMENT = (
    DEFENDED.replace("#501:  Hold'em No Limit ($0.25/$0.50 USD)", "#77: Tournament #9, $1+$1 USD")
    .replace("USD - ", "USD Hold'em No Limit - Level I (0.25/0.50) - ")
    .replace("$", "")
)


@pytest.fixture
def graded_river(context):
    def run(cards, action, **changes):
        played = Spot(**RIVER | changes, cards=cards, action=action)
        saved = grade_typed(played, context, quiet)
        return saved, HandStore(context.store).answers(saved.grading)[-1].verdict

    return run


def test_a_bluff_catch_against_a_guessed_range_depends(graded_river, context, akq, akq_json):
    saved, verdict = graded_river("Kd9d", "x a c")
    assert verdict.grade == "depends" and verdict.bounds == pytest.approx((0, 95.5), abs=1e-3)
    # The call pays 95.5 for a pot of 200.5, and beats nothing but the bluffs.
    assert verdict.why == (
        "This call needs the villain to bluff 48% of the time, and loses 95.5bb if it never does."
    )
    assert "1 more decision depends on how the villain plays" in telling.outcome(saved)
    (found,) = akq_json("hands")
    call = found["decisions"][-1]
    assert (call["grade"], call["ev_lost"], found["depends"]) == ("depends", None, 1)
    assert call["bounds"] == pytest.approx([0, 95.5], abs=1e-3)
    assert [each["decisions"] for each in found["by_street"]] == [1]
    due = context.store.due(context.clock() + timedelta(days=30))
    assert call["answer_id"] not in {each.record.id for each in (*due, *context.store.mistakes())}
    row = list(csv.DictReader(io.StringIO(akq("export").stdout)))[-1]
    assert (row["grade"], row["ev_lost"], row["pots_lost"]) == ("depends", "", "")


def test_so_does_the_fold_and_it_survives_an_export(
    graded_river, akq, akq_json, tmp_path, monkeypatch
):
    _, verdict = graded_river("Kd9d", "x a f")
    assert verdict.grade == "depends" and verdict.bounds[1] > 20
    assert verdict.why.startswith("This fold needs the villain to bluff at most 48% of the time")
    expected, exported = akq_json("hands"), akq("export", "--json").stdout
    monkeypatch.setenv("AKQ_HOME", str(tmp_path / "other"))
    akq_json("import", typed=exported)
    assert akq_json("hands") == expected


@pytest.mark.parametrize(
    ("cards", "action", "grade", "lost"),
    [
        ("6d4d", "x a f", "blunder", 105),  # the nuts, which win the pot and the bet
        ("6d4d", "x a c", "correct", 0),
        ("7d6d", "x a c", "blunder", 95.5),  # It loses even to the bluffs.
        ("7d6d", "x a f", "correct", 0),
    ],
)
def test_what_every_range_agrees_on_is_graded(graded_river, cards, action, grade, lost):
    saved, verdict = graded_river(cards, action)
    assert "never or hardly ever" in saved.grading.notes[-1]
    assert (verdict.grade, verdict.bounds) == (grade, None)
    assert verdict.ev_lost == pytest.approx(lost, abs=1e-3)
    assert verdict.why.startswith("Against the assumed range") and "every hand" not in verdict.why


@pytest.mark.slow
def test_a_guess_on_one_street_reaches_the_next(graded_river):
    _, verdict = graded_river("Kd9d", "x b600 c x b50 c", street="turn", stack=200)
    assert verdict.grade == "depends" and verdict.bounds[1] > 10


def test_as_played_gives_the_bounds_and_no_loss(akq_json):
    (found,) = akq_json("grade", "kuhn", "--hand", "K", "--line", "b400 c", "--as-played")
    assert (found["grade"], found["ev_lost"], found["pots_lost"]) == ("depends", None, None)
    # The guess holds only aces. With queens among them, the call of 8 wins a pot of 10.
    assert found["bounds"] == pytest.approx([0, 8]) and "bluff 44% of the time" in found["why"]


def test_a_stack_far_from_any_solved_game_is_graded_only_with_both_ranges(
    akq, akq_json, history, monkeypatch
):
    history.write_text(DEEP)
    (listed,) = akq_json("hands", history, "--grade", "all")
    (hand,) = listed["hands"]
    assert (hand["gradable"], hand["ranges"], listed["graded_now"]) == (False, {}, [])
    assert listed["not_graded"] == {hand["reason"]: 1} and "too deep" in hand["reason"]
    for flags in ([], ["--villain-range", "AcKc"], ["--again"]):
        refused = akq("hands", "--grade", "501", *flags)
        assert refused.exit_code == 2 and "was 320bb deep" in refused.stderr

    # So deep a flop is slow to solve, so a short one stands in for it.
    monkeypatch.setattr(gradings, "SOLVED_DEPTHS", (40, 300))
    both = "--my-range", "heads-up BTN call 3-bet", "--villain-range", "AcKc, 7c6c"
    (found,) = akq_json("hands", "-", "--grade", "HD502", *both, typed=RUN_TWICE)
    assert found["graded"] == 1 and found["hands"][0]["gradable"]


@pytest.mark.slow
def test_tournaments_and_cash_never_share_a_total(graded, akq, akq_json, context):
    (before,) = akq_json("hands")
    (after,) = akq_json("hands", "-", "--grade", "all", typed=TOURNAMENT)
    assert after["hands"][0]["tournament"] and after["by_street"] == []
    (both,) = akq_json("hands")
    assert both["by_street"] == before["by_street"] and both["by_kind"] == before["by_kind"]
    # It is the same hand, but a tournament has no rake, so the pot that was given up is larger.
    cash, tournament = before["by_street"][-1], both["tournaments"]["by_street"][-1]
    bet, fold = (
        each["ev_lost"]
        for each in both["decisions"]
        if (each["id"], each["street"]) == ("77", "river")
    )
    assert fold == pytest.approx(27.1, abs=0.01) and fold > cash["big_blinds"]
    assert tournament["big_blinds"] == pytest.approx(bet + fold)
    assert tournament["decisions"] == cash["decisions"] == 2
    assert "Tournaments:" in akq("hands").stdout
    assert whole_overview(HandStore(context.store)).graded == 2


def test_each_hand_keeps_its_rake(akq_json, history):
    assert [hand["rake"] for hand in akq_json("hands", history)[0]["hands"]] == [0.4, 4, 0.4]


@pytest.fixture
def released(home):
    """Progress from the release that trusted guessed ranges, and ranges for other depths."""
    home.mkdir()
    shutil.copy(Path(store_tests.__file__).parent / "released/format-2.sqlite3", home / FILE_NAME)


def test_old_grades_without_grounds_stay_saved_but_leave_the_totals(released, akq_json, context):
    (found,) = akq_json("hands")
    hands = {hand["id"]: hand for hand in found["hands"]}
    withheld = [each for each in found["decisions"] if each["withheld"]]
    assert {(each["id"], each["street"], each["action"], each["grade"]) for each in withheld} >= {
        ("HD700002", "river", "c", "correct"),
        ("HD700003", "flop", "f", "blunder"),
    }
    assert sum(each["id"] == "HD700002" for each in withheld) == 1
    standing = [each for each in found["decisions"] if not each["withheld"]]
    assert sum(each["decisions"] for each in found["by_street"]) == len(standing)
    assert hands["HD700003"]["gradable"] and all(e["margin"] >= 0 for e in found["decisions"])
    store = context.store
    waiting = [key.split(":")[1] for key in Backlog(context).first_pass()]
    assert {"HD700002", "HD700003"} <= {*waiting} and len(waiting) == found["waiting"]
    due = store.due(later := context.clock() + timedelta(days=9999))
    reviewed = {each.record.id for each in (*due, *store.mistakes())}
    assert reviewed.isdisjoint(each["answer_id"] for each in withheld)
    assert reviewed & {each["answer_id"] for each in standing}
    assert store.due_count(later) == len(due)
