import pytest

from tests.helpers import grader_of
from trainer.features.builds.source import build_at

BALANCED = "A = b50; Q = b50:1/3"


def of_kind(events, name):
    return [event for event in events if event["event"] == name]


def test_play_grades_a_strategy_and_saves_nothing(akq_json, home):
    (graded,) = akq_json("build", "clairvoyance", "--line", "x b50", "--play", "K = c")
    assert (graded["leak"], graded["ev_lost"]) == (pytest.approx(1 / 6), 0)
    assert not (home / "progress.sqlite3").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(("--play", "K = b50"), "holds A, Q"), (("--line", "x x", "--play", ""), "nothing is left")],
)
def test_bad_input_exits_with_its_cause(akq, arguments, cause):
    result = akq("build", "clairvoyance", *arguments)
    assert result.exit_code == 2
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("deck", "line"), [("clairvoyance", "x"), ("kuhn", ""), ("river-check-raise", "x b66")]
)
def test_with_no_line_it_is_the_first_choice_that_matters(deck, line):
    assert build_at(grader_of(deck), None).state.text == line


def test_the_same_node_is_asked_until_the_input_ends(akq_json):
    events = akq_json("build", "clairvoyance", typed=f"A = b50\nnonsense\n{BALANCED}\n")
    asked = {"kind": "build", "seat": "ip", "line": "x", "pot": 2, "to_call": 0}
    asked |= {"actions": ["x", "b50"], "hands": ["A", "Q"]}
    assert [{key: each[key] for key in asked} for each in of_kind(events, "decision")] == [
        asked
    ] * 4
    assert [each["leak"] for each in of_kind(events, "grade")] == pytest.approx([1 / 3, 0])
    assert len(of_kind(events, "error")) == 1


def test_plain_mode_coaches(akq):
    told = akq("build", "clairvoyance", "--plain", typed="\nA = b50\nw\nq\n").stdout
    assert "say what some hand does" in told
    assert "leaks 16.7% of the pot a hand" in told
    assert "Equilibrium: the same" in told


def test_a_build_is_exported_imported_counted_and_retried(akq, akq_json, tmp_path, monkeypatch):
    akq_json("build", "clairvoyance", typed="A = b50\n")
    assert "leaks 16.7%" in akq("export").stdout
    exported = akq("export", "--format", "json").stdout
    monkeypatch.setenv("AKQ_HOME", str(tmp_path / "another"))
    assert akq("import", typed=exported.replace('"A = b50"', '"J = b50"')).exit_code == 2
    assert akq_json("import", typed=exported) == [{"added": 1, "known": 0}]
    (stats,) = akq_json("stats")
    assert (stats["hands"], stats["decisions"]) == (0, 1)
    assert "clairvoyance" in akq("stats").stdout
    events = akq_json("review", "--all", typed=f"{BALANCED}\n")
    assert [each["grade"] for each in of_kind(events, "grade")] == ["correct"]
