"""Progress from each release. `released/` has its store, and the exports that it made of that."""

import csv
import io
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.helpers import retry
from tests.trainer.cli.test_recorded_drills import assert_holds
from trainer.drill.context import Context
from trainer.features.hands.store import HandStore
from trainer.folders import Folders
from trainer.store import schema
from trainer.store.store import FILE_NAME, Store

RELEASED = Path(__file__).with_name("released")
pytestmark = pytest.mark.parametrize("version", [1, 2, 3])
# By format: the answers and own hands in its export, and what its release's `akq stats` counted.
ANSWERS, OWN_HANDS = {1: 11, 2: 25, 3: 47}, {1: 0, 2: 5, 3: 5}
COUNTED = {1: (11, 10, 1, 7), 2: (9, 12, 1, 10), 3: (15, 18, 1, 13)}


def counts(stats):
    return tuple(stats[key] for key in ("hands", "decisions", "retries", "drills"))


@pytest.fixture
def released(version):
    return RELEASED / f"format-{version}.sqlite3"


@pytest.fixture
def installed(released, home):
    home.mkdir()
    return Path(shutil.copyfile(released, home / FILE_NAME))


def query(path, statement):
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as connection:
        connection.row_factory = sqlite3.Row
        return [dict(row) for row in connection.execute(statement)]


def layout(path):
    return query(path, "SELECT name, sql FROM sqlite_master ORDER BY name")


def contents(path):
    tables = query(path, "SELECT name FROM sqlite_master WHERE type = 'table'")
    return {t["name"]: query(path, f"SELECT * FROM {t['name']} ORDER BY rowid") for t in tables}


def version_of(path):
    return query(path, "PRAGMA user_version")[0]["user_version"]


def assert_exports_as_released(akq, released, version):
    recorded = json.loads(released.with_suffix(".json").read_bytes())
    found = json.loads(akq("export", "--format", "json").stdout_bytes)
    assert len(recorded) == ANSWERS[version] + OWN_HANDS[version]
    for entries in (found, recorded):  # Own hands come last, in no promised order.
        entries.sort(key=lambda entry: entry["id"] if entry["kind"] == "real-hand" else "")
    assert_holds(found, [row | {"format": schema.FORMAT_VERSION} for row in recorded], "json")
    found, recorded = (
        list(csv.DictReader(io.StringIO(each.decode("utf-8-sig"))))
        for each in (akq("export").stdout_bytes, released.with_suffix(".csv").read_bytes())
    )
    assert_holds(found, recorded, "csv")


def test_the_steps_to_a_released_format_never_change(released, version, tmp_path, monkeypatch):
    monkeypatch.setattr(schema, "STEPS", schema.STEPS[:version])
    monkeypatch.setattr(schema, "FORMAT_VERSION", version)
    with closing(sqlite3.connect(tmp_path / FILE_NAME, isolation_level=None)) as connection:
        schema.bring_up_to_date(connection)
    assert layout(tmp_path / FILE_NAME) == layout(released)


def test_a_migration_keeps_every_row_and_gives_the_tables_of_a_new_store(
    released, installed, home, tmp_path
):
    for folder in (home, tmp_path / "new"):
        Store(folder).close()
    assert version_of(installed) == schema.FORMAT_VERSION
    assert layout(installed) == layout(tmp_path / "new" / FILE_NAME)
    assert all(contents(released).values())
    assert_holds(contents(installed), contents(released), "store")


def test_a_store_is_backed_up_as_it_was_before_it_is_migrated(released, installed, home, version):
    for _ in range(2):
        Store(home).close()
    backup = home / "backups" / released.name
    if version == schema.FORMAT_VERSION:
        (backup,) = (home / "backups").glob("progress-*")
    assert (version_of(backup), layout(backup)) == (version, layout(released))
    assert contents(backup) == contents(released)


def test_a_store_opens_whole_and_takes_more(akq, akq_json, installed, version):
    hands, decisions, retries, drills = COUNTED[version]
    assert counts(*akq_json("stats")) == (hands, decisions, retries, drills)
    akq_json("play", "akq", "--hands", 1, typed="x\n")
    assert counts(*akq_json("stats")) == (hands + 1, decisions + 1, retries, drills + 1)
    assert not list(installed.parent.glob("damaged-*"))


def test_a_stores_mistakes_can_be_retried(akq_json, installed, home):
    with closing(Store(home)) as store:
        # A real hand would have its flop solved again, which takes too long here.
        mistakes = [each for each in store.mistakes() if each.record.drill.mode == "play"]
        context = Context(Folders.under(home), store)
        typed = {"arithmetic": "25", "defence": "all"}
        for each in mistakes:
            if (question := each.record.question).kind != "defence" or not question.board:
                again = retry(context, each.record, typed.get(question.kind, each.record.answer))
                assert again.retry_of == each.record.id
        assert store.stats.retry_count() > 4


def test_a_store_exports_what_its_release_did_but_for_added_keys(akq, released, installed, version):
    assert_exports_as_released(akq, released, version)


def test_the_export_of_a_release_is_imported_whole(akq, akq_json, released, version):
    (told,) = akq_json("import", released.with_suffix(".json"))
    assert (told["added"], told["known"]) == (ANSWERS[version], 0)
    assert told.get("hands_added", 0) == OWN_HANDS[version]
    assert_exports_as_released(akq, released, version)


def test_the_export_of_a_release_adds_nothing_to_its_migrated_store(
    akq_json, released, installed, version
):
    (told,) = akq_json("import", released.with_suffix(".json"))
    assert (told["added"], told["known"], told.get("hands_added", 0)) == (0, ANSWERS[version], 0)
    with closing(Store(installed.parent)) as store:
        HandStore(store).catch_up()  # An import leaves its hands' results to be made again.
    found, saved = contents(installed), contents(released)
    for tables in (found, saved):
        tables.get("results", []).sort(key=lambda row: row["hand_key"])
    assert_holds(found, saved, "store")
