from dataclasses import replace
from datetime import UTC, datetime, timedelta, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import grader_of, play
from trainer.features.today.streak import days_in_a_row, streak

WEST, EAST, YEARS = -8, 11, 2000


def at(day, hour=12, zone=0):
    """That hour of that day of March, on a clock in that zone."""
    start = datetime(2027, 3, 1, tzinfo=timezone(timedelta(hours=zone)))
    return start + timedelta(days=day - 1, hours=hour)


def times(*moments):
    return [at(*each) if isinstance(each, tuple) else at(each) for each in moments]


# What was played, in order, with the present last; and the streak.
CASES = {
    "nothing played": (times(1), 0),
    "today is not over": (times(1, 2, 3), 2),
    "played today": (times(1, 2, 3, 3), 3),
    "yesterday was missed": (times(1, 2, 4), 0),
    "a new start": (times(1, 2, 4, 4), 1),
    "two minutes, two dates": (times((1, 23.98, WEST), (2, 0.01, WEST), (2, 1, WEST)), 2),
    "two dates in UTC, one at home": (times((1, 9, WEST), (1, 20, WEST), (1, 21, WEST)), 1),
    "one date missed in 26 hours": (times((1, 23), (3, 1), (3, 2)), 1),
    "east, over a date": (times((1, 22, WEST), (2, 22, WEST), (4, 9, EAST), (4, 10, EAST)), 3),
    "east, and not yet played": (times((1, 22, WEST), (2, 22, WEST), (4, 9, EAST)), 2),
    "east, and a day missed": (times((2, 22, WEST), (5, 9, EAST), (5, 10, EAST)), 1),
    "west, into yesterday": (times((1, 9, EAST), (2, 9, EAST), (1, 20, WEST)), 2),
    "west, a date twice": (
        times((1, 9, EAST), (2, 9, EAST), (1, 20, WEST), (2, 9, WEST), (3, 9, WEST), (3, 9, WEST)),
        3,
    ),
    "west, and a day missed": (times((2, 9, EAST), (1, 20, WEST), (4, 9, WEST), (4, 9, WEST)), 1),
    "years ahead for a day": (times(1, 2, YEARS, 4, 4), 4),
    "years ahead, and put right at once": (times(1, 2, YEARS, 3), 3),
    "years ahead for three days": (times(1, YEARS, YEARS + 1, YEARS + 2, 5, 5), 5),
    "years ahead within a day": (times(1, (2, 9), YEARS, (2, 15), (2, 16)), 2),
    "a day ahead": (times(1, 2, (4, 20), (4, 9), 5, 5), 5),
    "years behind for a day": (times(1, 2, -YEARS, 4, 4), 4),
    "years behind now": (times(1, 2, 3, -YEARS), 3),
    "years behind, and playing": (times(1, 2, 3, -YEARS, 1 - YEARS), 3),
    "four days behind for a day": (times(1, 2, 3, 4, 5, 2, 7, 7), 7),
    "a wrong clock hides no missed day": (times(1, 2, YEARS, 5, 5), 1),
    "nor a later one": (times(1, YEARS, 3, 4, 6, 6), 1),
    "nor keeps a streak alive": (times(1, YEARS, 3, 9), 0),
    "a clock that drifts": (times(1, (3, 12.1), (3, 12), (3, 13)), 1),
}


@pytest.mark.parametrize("case", CASES)
def test_days_in_a_row(case):
    (*played, now), expected = CASES[case]
    assert days_in_a_row(played, now) == expected


@given(st.lists(st.integers(-12, 14), min_size=1, max_size=12))
def test_playing_every_24_hours_keeps_the_streak_wherever_the_player_goes(zones):
    played = [at(day).astimezone(timezone(timedelta(hours=z))) for day, z in enumerate(zones)]
    assert days_in_a_row(played, played[-1]) == len({each.date() for each in played})


def test_the_streak_goes_by_the_saved_zone_and_an_import_rebuilds_it(
    context, akq, akq_json, tmp_path, monkeypatch
):
    there = timezone(timedelta(hours=13, minutes=45))
    midnight = datetime.now(there).replace(hour=0, minute=0)
    for minutes in (-24 * 60 - 5, -5, 0):  # The last two are in one hour of UTC.
        when = (midnight + timedelta(minutes=minutes)).astimezone(UTC)
        abroad = replace(context, clock=lambda when=when: when, zone=there)
        play(abroad, grader_of("akq"), lambda _: "x", seat="ip", hands=1)
    assert streak(replace(context, zone=UTC)) == 3
    akq("export", "--output", tmp_path / "all.json")
    monkeypatch.setenv("AKQ_HOME", str(tmp_path / "other"))
    assert akq_json("stats")[0]["streak"] == 0
    akq("import", tmp_path / "all.json")
    assert akq_json("stats")[0]["streak"] == 3
    assert "3 days in a row" in akq("stats").stdout


def test_an_import_refuses_an_offset_that_no_zone_has(context, akq, tmp_path):
    play(replace(context, zone=UTC), grader_of("akq"), lambda _: "x", seat="ip", hands=1)
    exported = akq("export", "--json").stdout.replace('"utc_offset":0', '"utc_offset":1440')
    result = akq("import", typed=exported)
    assert result.exit_code == 2 and "offset from UTC" in result.stderr
