import pytest

ANSWERS = "c\nx\n" * 5  # One of the two is always refused.


def of_kind(events, kind):
    return [each for each in events if each["event"] == kind]


@pytest.mark.slow
def test_a_seed_gives_the_same_events_and_an_import_rebuilds_the_rating(
    akq, akq_json, tmp_path, monkeypatch
):
    command = ("puzzles", "--hands", 5, "--seed", 7)
    assert akq_json("stats")[0]["rating"] is None
    events = akq_json(*command, typed=ANSWERS)
    asked, grades, (stats,) = (
        of_kind(events, "decision"),
        of_kind(events, "grade"),
        akq_json("stats"),
    )
    assert len({each["puzzle"] for each in asked}) == len(grades) == 5
    for each in asked:
        assert each["difficulty"] > 0 and sum(each["ranges"]["theirs"].values()) == pytest.approx(1)
    assert stats["rating"] == grades[-1]["rating"] == events[-1]["rating"]
    assert {theme["name"] for theme in stats["themes"]} == {each["theme"] for each in asked}
    assert "rating is personal" in akq("stats").stdout
    akq("export", "--format", "json", "--output", export := tmp_path / "export.json")

    monkeypatch.setenv("AKQ_HOME", str(tmp_path / "second"))
    assert akq_json(*command, typed=ANSWERS) == events
    monkeypatch.setenv("AKQ_HOME", str(tmp_path / "third"))
    akq_json("import", export)
    assert akq_json("stats") == [stats]
    missed = sum(each["grade"] != "correct" for each in grades)
    assert akq_json("review", "--all", typed=ANSWERS)[-1]["mistakes"] == missed > 0


def test_plain_tells_both_ranges_and_takes_only_the_sizes_listed(akq):
    said = akq(
        "puzzles", "--plain", "--hands", 1, "--theme", "Thin_Value", typed="b1.23\nx\n"
    ).output
    for words in ("Theme: thin value", "Your range here", "villain's range here", "Not played"):
        assert words in said
    assert "Your rating is now" in said


def test_a_rush_in_plain_has_no_clock(akq):
    said = akq("puzzles", "--plain", "--rush", "--hands", 2, typed=ANSWERS).stdout
    assert "There is no clock" in said and "of 3 missed" in said


def test_an_unknown_theme_is_refused_with_the_nearest(akq):
    result = akq("puzzles", "--json", "--theme", "blufing")
    assert result.exit_code == 2 and "bluffing" in result.stderr
