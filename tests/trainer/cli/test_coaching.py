import csv
import io
import json
import re

import pytest

DECK = 'title = {}\nseat = "ip"\ncards = "AKQ"\npot = 100\nstack = 1000\n[ip]\nbets = "any"\n'


def exported(akq):
    return list(csv.DictReader(io.StringIO(akq("export").stdout_bytes.decode("utf-8-sig"))))


@pytest.mark.parametrize(
    ("title", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("-2, +3", "'-2, +3"),
        ('Café, "déjà vu"', 'Café, "déjà vu"'),
    ],
)
def test_text_stays_text_in_a_spreadsheet(akq, akq_json, deck_file, title, cell):
    path = deck_file(DECK.format(json.dumps(title)))
    events = akq_json("play", path, "--hands", 3, "--seed", 38, typed="a\n" * 3)
    rows, grades = exported(akq), [event for event in events if event["event"] == "grade"]
    assert [row["title"] for row in rows] == [cell] * 3
    assert [float(row["ev"]) for row in rows] == pytest.approx([each["ev"] for each in grades])
    assert min(each["ev"] for each in grades) < 0  # A minus sign on a number is left alone.
    assert [row["title"] for row in json.loads(akq("export", "--format", "json").stdout)] == [
        title
    ] * 3


def test_an_export_tells_retries_apart_and_may_be_empty(akq, akq_json):
    assert (exported(akq), json.loads(akq("export", "--json").stdout)) == ([], [])
    akq_json("play", "clairvoyance", "--seat", "oop", "--hands", 1, typed="b50\n")
    akq_json("review", typed="x\n")
    assert [row["first_attempt"] for row in exported(akq)] == ["True", "False"]


def test_a_new_deck_plays_is_listed_and_is_never_overwritten(akq, akq_json, home):
    (made,) = akq_json("new", "week-1")
    assert made["path"] == str(home / "decks" / "week-1.toml")
    assert "week-1.toml" in [deck["name"] for deck in akq_json("decks")[0]]
    assert akq_json("play", "week-1", "--hands", 1, typed="x\n")[-1]["decisions"] == 1
    again = akq("new", "week-1")
    assert (again.exit_code, "already there" in again.stderr) == (2, True)


def test_the_commented_keys_of_a_new_deck_work_too(akq_json, tmp_path):
    path = tmp_path / "mine.toml"
    akq_json("new", path)
    path.write_text(re.sub(r"(?m)^# (\[|\w+ = )", r"\1", path.read_text()))
    assert akq_json("play", path, "--villain", "scared")[-1]["villain"] == "scared"
