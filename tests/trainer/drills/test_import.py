import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from trainer.store import schema
from trainer.store.store import FILE_NAME, Store

FIXTURES = Path(__file__).parents[1] / "store" / "released"


def dump(home):
    with closing(sqlite3.connect(home / FILE_NAME)) as connection:
        tables = ("games", "drills", "hands", "answers", "cards")
        return {
            each: sorted(connection.execute(f"SELECT * FROM {each}"), key=str) for each in tables
        }


@pytest.fixture
def exported(akq, akq_json, home, tmp_path, monkeypatch):
    """The file of a first machine. `AKQ_HOME` is then that of a second."""
    akq_json("play", "akq", "--seat", "oop", "--hands", 12, "--seed", 1, typed="c\n" * 12)
    akq_json("play", "river-catch", "--hands", 4, "--seed", 1, typed="f\n" * 4)
    akq_json("play", "all-in", "--hands", 2, "--seed", 1, typed="c\nc\n")
    akq_json("review", typed="f\n")
    with closing(Store(home)) as store:
        store.save_pass(store.stats.tallies()[0].id)
    path = tmp_path / "export.json"
    path.write_bytes(akq("export", "--format", "json").stdout_bytes)
    monkeypatch.setenv("AKQ_HOME", str(tmp_path / "second"))
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_progress_moves_whole_and_twice_changes_nothing(
    akq_json, exported, home, tmp_path, encoding
):
    entries = len(json.loads(exported.read_bytes()))
    exported.write_text(exported.read_text("utf-8"), encoding)
    assert akq_json("import", exported) == [{"added": entries, "known": 0}]
    assert dump(tmp_path / "second") == dump(home)
    assert len(dump(home)["hands"]) > entries  # Some hands had no decision.
    assert akq_json("import", exported) == [{"added": 0, "known": entries}]
    assert dump(tmp_path / "second") == dump(home)


def test_two_histories_merge_in_order_of_time(akq_json, exported, tmp_path):
    akq_json("play", "kuhn", "--seat", "oop", "--hands", 1, typed="b50\n")
    akq_json("import", exported)
    with closing(Store(tmp_path / "second")) as store:
        assert [each.deck for each in store.stats.tallies()] == [
            "akq",
            "river-catch",
            "all-in",
            "kuhn",
        ]
        times = [record.answered_at for record, _ in store.records()]
    assert times == sorted(times)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: "id,time\r\n", "is not the JSON"),
        (lambda text: text[:-50], "is not the JSON"),
        (lambda text: "[1]", "entry 1"),
        (lambda text: text.replace('"format":1', '"format":99'), "newer akq"),
        (lambda text: text.replace('"answer":"f"', '"answer":"x"'), "no check is allowed"),
        (lambda text: text.replace('"best_index":', '"best_index":9'), "does not list"),
        (lambda text: text.replace('"retry_of":"', '"retry_of":"0'), "FOREIGN KEY"),
    ],
)
def test_a_bad_export_is_named_and_nothing_is_imported(akq, akq_json, exported, spoil, cause):
    exported.write_text(spoil(exported.read_text("utf-8")), "utf-8")
    result = akq("import", exported)
    assert (result.exit_code, cause in result.stderr) == (2, True), result.stderr
    assert akq_json("stats")[0]["decisions"] == 0


def test_escape_codes_in_an_export_are_not_kept(akq, akq_json, exported):
    exported.write_text(exported.read_text("utf-8").replace('"AKQ"', '"\\u001b[2JAKQ"'), "utf-8")
    akq_json("import", exported)
    assert akq_json("stats")[0]["decks"][0]["title"] == "\ufffd[2JAKQ"


def layout(home):
    with closing(sqlite3.connect(home / FILE_NAME)) as connection:
        return sorted(connection.execute("SELECT name, sql FROM sqlite_master"), key=str)


def test_the_tables_change_only_with_the_format_version(home, tmp_path):
    Store(home).close()
    shutil.copy(FIXTURES / f"format-{schema.FORMAT_VERSION}.sqlite3", tmp_path / FILE_NAME)
    assert layout(home) == layout(tmp_path)


@pytest.mark.parametrize("version", range(1, schema.FORMAT_VERSION + 1))
def test_a_store_of_each_format_opens_whole(akq, akq_json, home, version):
    home.mkdir()
    shutil.copy(FIXTURES / f"format-{version}.sqlite3", home / FILE_NAME)
    (stats,) = akq_json("stats")
    assert (stats["hands"], stats["decisions"], stats["retries"], stats["drills"]) == (11, 10, 1, 7)
    assert len(json.loads(akq("export", "--json").stdout)) == stats["decisions"] + 1
    retried = akq_json("review", "--all", typed="x\nf\n25\nall\n" * 20)[-1]
    assert retried["retries"] == retried["mistakes"] > 3
