import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from solver.errors import InputError
from trainer.cli import main
from trainer.drills.exported import read_export
from trainer.store.store import FILE_NAME, Store


def dump(home):
    with closing(sqlite3.connect(home / FILE_NAME)) as connection:
        tables = ("games", "drills", "hands", "answers", "cards")
        return {
            each: sorted(connection.execute(f"SELECT * FROM {each}"), key=str) for each in tables
        }


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    """The folder of a first machine, with its export in it."""
    folder = tmp_path_factory.mktemp("first")

    def akq(command, typed=""):
        result = CliRunner(env={"AKQ_HOME": str(folder)}).invoke(main, f"{command} --json", typed)
        assert result.exit_code == 0, result.stderr
        return result.stdout_bytes

    akq("play akq --seat oop --hands 12 --seed 1", "c\n" * 12)
    akq("play river-catch --hands 4 --seed 1", "f\n" * 4)
    akq("play all-in --hands 2 --seed 1", "c\nc\n")
    akq("review", "f\n")
    with closing(Store(folder)) as store:
        store.save_pass(store.stats.tallies()[0].id)
    (folder / "export.json").write_bytes(akq("export"))
    return folder


@pytest.fixture
def exported(first, tmp_path):
    return Path(shutil.copy(first / "export.json", tmp_path))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_progress_moves_whole_and_twice_changes_nothing(akq_json, exported, first, home, encoding):
    entries = len(json.loads(exported.read_bytes()))
    exported.write_text(exported.read_text("utf-8"), encoding)
    assert akq_json("import", exported) == [{"added": entries, "known": 0}]
    assert dump(home) == dump(first)
    assert len(dump(first)["hands"]) > entries  # Some hands had no decision.
    assert akq_json("import", exported) == [{"added": 0, "known": entries}]
    assert dump(home) == dump(first)


def test_two_histories_merge_in_order_of_time(akq_json, exported, home):
    akq_json("play", "kuhn", "--seat", "oop", "--hands", 1, typed="b50\n")
    akq_json("import", exported)
    with closing(Store(home)) as store:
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
        (lambda text: re.sub(r'"format":\d+', '"format":99', text), "newer akq"),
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


def test_an_error_in_an_export_has_its_file_and_entry_as_fields(exported):
    rows = json.loads(exported.read_bytes())
    rows[2]["record"]["weight"] = 0
    with pytest.raises(InputError) as refusal:
        read_export(json.dumps(rows).encode(), "mine.json")
    assert (refusal.value.file, refusal.value.key) == ("mine.json", "entry 3")
    assert refusal.value.cause.startswith("its pot, weight or EV lost is out of range")
