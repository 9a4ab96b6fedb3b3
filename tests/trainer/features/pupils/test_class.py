import json
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from trainer.cli import main

RELEASED = Path(__file__).parents[2] / "store" / "released"


def run(home, command, typed=""):
    result = CliRunner(env={"AKQ_HOME": str(home)}).invoke(main, command, typed)
    assert result.exit_code == 0, result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Two pupils who always bet or call, and one who checks or folds."""
    folder = tmp_path_factory.mktemp("class")
    for name, typed in {"amy": "b50\nc\n", "ben": "b50\nc\n", "cy": "x\nf\n"}.items():
        run(folder / name, "play kuhn --seat ip --hands 12 --seed 1 --json", typed * 30)
        run(folder / name, "review --hands 1 --json", typed * 5)
        (folder / f"{name}.json").write_text(run(folder / name, "export --json"))
    (folder / "table.csv").write_text(run(folder / "amy", "export"))
    return folder


def figures(decks):
    return [
        (d["name"], d["hands"], d["passed"], round(d["pots_lost_per_100"] or 0, 6)) for d in decks
    ]


def test_pupils_stand_side_by_side_and_the_coach_has_no_store(folder, akq, akq_json, home):
    files = sorted(folder.glob("*.json"))
    (found,) = akq_json("class", *files)
    assert [pupil["name"] for pupil in found["pupils"]] == ["amy", "ben", "cy"]
    for pupil in found["pupils"]:
        own = json.loads(run(folder / pupil["name"], "stats --json"))
        assert figures(pupil["decks"]) == figures(own["decks"])
    missed_by = [each["missed_by"] for each in found["hardest"]]
    assert missed_by[0][:2] == ["amy", "ben"] and ["cy"] in missed_by
    said = akq("class", *files).stdout
    assert "of 3 pupils asked: amy and ben" in said and max(map(len, said.splitlines())) < 80
    assert not home.exists()


@pytest.mark.parametrize("name", ["format-1", "format-2"])
def test_an_older_export_has_the_figures_that_its_import_has(name, akq_json):
    (pupil,) = akq_json("class", RELEASED / f"{name}.json")[0]["pupils"]
    akq_json("import", RELEASED / f"{name}.json")
    assert sorted(figures(pupil["decks"])) == sorted(figures(akq_json("stats")[0]["decks"]))


def test_each_bad_file_is_named_and_the_rest_are_shown(folder, tmp_path, akq):
    good = (folder / "amy.json").read_text()
    bad = {
        "cut.json": good[:-99],
        "blank.json": "",
        "noted.json": f"Hi!\n{good}",
        "odd.json": '[{"a": 1}]',
    }
    for name, text in (bad | {"new.json": "[]"}).items():
        (tmp_path / name).write_text(text)
    (tmp_path / "wide.json").write_text(json.dumps(json.loads(good), indent=1), "utf-16")
    others = [folder / "table.csv", tmp_path / "gone.json", folder]
    result = akq("class", *sorted(tmp_path.glob("*.json")), *others, "--json")
    found = json.loads(result.stdout)
    assert [(p["name"], len(p["decks"])) for p in found["pupils"]] == [("new", 0), ("wide", 1)]
    assert result.exit_code == 0 and len(found["unread"]) == 7
    for said in (*bad, "blank.json: is empty", "table.csv: is a CSV", "gone.json", "is a folder"):
        assert said in result.stderr
    assert "imported" not in result.stderr and result.stderr.count("is a CSV") == 1
    assert akq("class", folder / "table.csv").exit_code == 2


def test_files_of_one_name_are_told_apart_and_a_copy_counts_once(folder, tmp_path, akq, akq_json):
    for group in ("monday", "friday"):
        (tmp_path / group).mkdir()
        (tmp_path / group / "amy.json").write_bytes((folder / "amy.json").read_bytes())
    files = [tmp_path / group / "amy.json" for group in ("monday", "friday", "monday")]
    (found,) = akq_json("class", *files)
    assert [pupil["name"] for pupil in found["pupils"]] == ["monday/amy", "friday/amy"]
    assert found["hardest"] == akq_json("class", *files[:1], folder / "amy.json")[0]["hardest"]
    assert found["hardest"][0]["pupils_asked"] == 1
    assert "may be one pupil's" in akq("class", *files).stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Windows forbids these names")
def test_an_odd_name_stays_text_on_its_own_row(folder, tmp_path, akq, akq_json):
    name = "[bold]李 {0}\x1b[2J\n" + "é" * 90
    (file := tmp_path / f"{name}.json").write_bytes((folder / "amy.json").read_bytes())
    assert akq_json("class", file)[0]["pupils"][0]["name"] == name
    assert f"of pot  [bold]李 {{0}}\ufffd[2J {'é' * 90}\n" in akq("class", file).stdout
