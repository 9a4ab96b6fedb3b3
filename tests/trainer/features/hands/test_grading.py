import json
import shutil
from datetime import timedelta

import pytest

from solver.progress import quiet
from tests.trainer.features.hands.written import DEFENDED, RUN_TWICE, hand_of
from tests.trainer.store.test_damage import flip, offset_of
from trainer.decks.preflop_ranges import shipped_ranges
from trainer.decks.solved_games import range_text
from trainer.features.hands.grading import grade_typed
from trainer.features.hands.preflop_lines import line_to_flop
from trainer.features.hands.records import Spot
from trainer.features.hands.spots import by_position, cautions
from trainer.features.hands.store import HandStore
from trainer.records.grades import MISTAKES
from trainer.store.store import FILE_NAME

# Folding the nuts gives up the pot of 9bb, the 4bb bet and the 14bb raise. The file shows a
# rake of 4.7%, which would also have been taken from the 10bb call.
FOLDED_POT = (0.5 + 2 * (2.5 + 1.8 + 14)) * (1 - 0.047) - 10


def test_a_hand_is_solved_with_its_real_pot_and_stack_and_the_ranges_of_its_positions():
    spot = by_position(hand_of(DEFENDED), shipped_ranges())
    assert spot.range_names == ("BB call vs CO", "CO open")
    assert (spot.played.pot, spot.played.stack, spot.played.seat) == (5.5, 77.5, 0)
    assert spot.played.action == "x b1.8c c x x b4c r14c f"
    assert cautions(hand_of(DEFENDED), spot) == []
    short = by_position(hand_of(RUN_TWICE), shipped_ranges())
    assert short.range_names == ("heads-up BB 3-bet", "heads-up BTN call 3-bet")
    assert (short.played.pot, short.played.stack, short.played.seat) == (18, 21, 1)
    assert short.played.ranges[0] != shipped_ranges().named(short.range_names[0]).text
    narrow = short.with_ranges("QQ", "AA", shipped_ranges())
    assert "showed AcKc, which is outside" in cautions(hand_of(RUN_TWICE), narrow)[0]


def test_a_range_is_the_solved_one_for_that_very_line():
    spot = by_position(hand_of(DEFENDED), shipped_ranges())
    line = line_to_flop(hand_of(DEFENDED))
    for text, seat in zip(spot.played.ranges, line.seats, strict=True):
        assert text == range_text(line.solution.reach(line.end, seat))


def test_only_the_play_before_the_flop_is_graded_on_request(akq_json, akq, history):
    (found,) = akq_json("hands", history, "--grade", "all", "--street", "preflop")
    assert {each["street"] for each in found["decisions"]} == {"preflop"}
    assert (found["preflop"]["graded"], found["waiting"]) == (len(found["decisions"]), 2)
    assert "Preflop, fold: " in akq("hands", "--grade", "500").stdout


def test_reading_lists_every_hand_and_a_second_time_changes_nothing(akq_json, akq, history, home):
    history.write_text(history.read_text() + DEFENDED.replace("501", "9").replace("8.55", "9"))
    (history.parent / "notes.txt").write_text("Fold more.")
    (first,) = akq_json("hands", history, history.parent / "notes.txt")
    keys = ("id", "cards", "board", "pot", "big_blind", "gradable", "reason")
    assert [tuple(map(hand.get, keys)) for hand in first["hands"]] == [
        ("501", "JhTh", "AhKh4c7dQh", 8.55, 0.5, True, None),
        ("HD502", "QsQd", "9c5d2s3h8d", 600, 10, True, None),
        ("500", "JhTh", "AhKh4c7dQh", 8.55, 0.5, False, "you folded before the flop"),
    ]
    assert [each["id"] for each in first["skipped"]] == ["9"] and len(first["skipped_files"]) == 1
    assert (first["added"], first["decisions"]) == (3, [])
    exported = akq("export", "--json").stdout
    assert "0 new, 3 already saved" in akq("hands", history).stdout
    assert akq("export", "--json").stdout == exported
    assert b"Olive" not in (home / FILE_NAME).read_bytes()


def test_a_mistake_is_priced_in_big_blinds_and_reviewed_apart_from_drills(graded, akq, akq_json):
    (found,) = akq_json("hands", "--grade", "#501")
    streets = [each["street"] for each in found["decisions"]]
    assert streets == ["preflop", "flop", "flop", "turn", "river", "river"]
    fold = found["decisions"][-1]
    assert (fold["id"], fold["action"], fold["grade"]) == ("501", "f", "blunder")
    assert fold["ev_lost"] == pytest.approx(FOLDED_POT, abs=0.01)
    assert "a rake of 4.7% and no cap" in found["hands"][0]["notes"][-1]
    lost = sum(each["ev_lost"] for each in found["decisions"])
    for totals in (found["by_street"], found["by_kind"]):
        assert sum(each["big_blinds"] for each in totals) == pytest.approx(lost)
    told = akq("hands", "--grade", "501").stdout
    assert "you (BB call vs CO), villain (CO open)" in told and "Not judged: multiway" in told
    (stats,) = akq_json("stats")
    assert (stats["decisions"], stats["pots_lost"], stats["decks"]) == (0, 0, [])
    asked, verdict, *_ = akq_json("review", "--all", typed="a\n")
    assert (asked["hand"], asked["board"]) == ("JhTh", "AhKh4c7dQh")
    assert verdict["ev"] == pytest.approx(FOLDED_POT, abs=0.01)


@pytest.mark.slow
def test_grades_under_other_ranges_take_the_place_of_the_first(graded, akq_json, context):
    def mistakes():
        due = context.store.due(context.clock() + timedelta(days=30))
        return {each.record.id for each in due}, {e.record.id for e in context.store.mistakes()}

    before, _ = mistakes()
    (found,) = akq_json("hands", "--grade", "501", "--my-range", "As4s, 9c9d")
    (hand,) = found["hands"]
    assert hand["ranges"]["you"]["name"] == "as typed" and "outside" in hand["notes"][0]
    now = {each["answer_id"] for each in found["decisions"] if each["grade"] in MISTAKES} - {None}
    assert before and now and not before & now and mistakes() == (now, now)
    assert akq_json("hands", "--grade", "all")[0]["graded_now"] == []


def test_export_import_and_mending_carry_hands_and_grades(graded, akq, akq_json, history, home):
    akq("hands", history)
    expected, exported = akq_json("hands"), akq("export", "--json").stdout
    for table, column in (("real_hands", "hand"), ("gradings", "grading")):
        flip(home / FILE_NAME, offset_of(home / FILE_NAME, table, column, b"JhTh"))
        assert akq_json("hands") == expected
    ranges = (home / "preflop-ranges.toml").read_text()
    shutil.rmtree(home)
    assert [akq_json("import", typed=exported)[0]["hands_added"] for _ in range(2)] == [3, 0]
    (home / "preflop-ranges.toml").write_text(ranges)
    assert akq_json("hands") == expected
    entries = json.loads(exported)
    entries[-1]["real_hand"]["hand"]["hero"] = 11
    refused = akq("import", typed=json.dumps(entries))
    assert refused.exit_code == 2 and "a player that it does not list" in refused.stderr


def test_a_typed_hand_is_one_hand_whatever_its_ranges(context):
    facts = {"board": "AhKh4c7dQh", "street": "river", "pot": 10, "stack": 20, "unit": "bb"}
    for villain in ("AcKc", "AcKc, 5c5d"):
        hand = Spot(**facts, ranges=("JhTh", villain), seat=0, cards="JhTh", action="x b50 f")
        saved = grade_typed(hand, context, quiet)
    assert (HandStore(context.store).count(), saved.grading.number) == (1, 2)
    assert saved.hand.pot_text == "10bb" and saved.grading.decisions[-1].ev_lost >= 15


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--grade 7", "no hand there is #7"),
        ("--grade 500 --my-range AA", "you folded before the flop"),
        ("--quick", "goes with --grade"),
        ("--minutes 1", "goes with --grade all"),
        ("--grade all --my-range AA", "a range is for one hand"),
        ("--grade 501 --villain-range AhKh", "no hand of it can be held"),
        ("--grade 501 --villain-range CO-opens", "CO open"),
        ("nowhere.txt", "cannot be read"),
    ],
)
def test_what_cannot_be_done_says_why(akq, history, flags, cause):
    result = akq("hands", history, *flags.split())
    assert result.exit_code == 2 and cause in result.stderr
