import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from tests.trainer.store.test_damage import records_in
from tests.trainer.store.test_formats import RELEASED
from trainer.store import backups
from trainer.store.store import FILE_NAME


@pytest.fixture
def drill(akq_json):
    return lambda hands: akq_json("play", "akq", "--hands", hands, typed="x\n" * hands)


def numbers(home):
    return sorted(int(path.stem[-8:]) for path in (home / "backups").glob("progress-*"))


@pytest.mark.parametrize("years", [-10, 10])
def test_backups_go_on_whatever_their_dates(akq, drill, home, years):
    for hands in (2, 5):
        drill(hands)
        for path in (home / "backups").iterdir():
            os.utime(path, (time.time() + years * 3e7,) * 2)
    akq("stats")
    assert numbers(home) == [1, 2]
    (home / FILE_NAME).write_bytes(b"junk" * 999)
    assert len(records_in(home)) == 7


def test_a_large_store_is_backed_up_by_its_count_of_answers(drill, home, monkeypatch):
    monkeypatch.setattr(backups, "_LARGE_BYTES", 0)
    monkeypatch.setattr(backups, "_ROWS_BETWEEN_LARGE", 4)
    made = []
    for _ in range(3):
        drill(2)
        made.append(len(numbers(home)))
    assert made == [1, 1, 2]


@pytest.mark.parametrize("is_damaged", [False, True])
def test_a_backup_is_kept_while_it_holds_answers_that_the_store_lacks(
    akq, drill, home, tmp_path, is_damaged
):
    drill(6)
    akq("export", "--output", tmp_path / "all.json")
    (home / FILE_NAME).unlink()
    if is_damaged:
        (first,) = (home / "backups").iterdir()
        first.write_bytes(b"?" + first.read_bytes()[1:])
    for _ in range(5):
        drill(1)
    assert numbers(home) == [1, 4, 5, 6]
    akq("import", tmp_path / "all.json")
    assert numbers(home) == [5, 6, 7]


def test_a_copy_that_a_kill_left_is_cleared_and_one_under_way_is_not(drill, home):
    with subprocess.Popen([sys.executable, "-c", ""]) as gone:
        pass
    (home / "backups").mkdir(parents=True)
    left, live = (home / "backups" / f"{pid}-a.partial" for pid in (gone.pid, os.getpid()))
    left.touch()
    live.touch()
    drill(1)
    assert (left.exists(), live.exists()) == (False, True)


def test_backups_are_read_on_a_network_share(akq, drill, home, monkeypatch):
    # As for \\server\share on Windows, where SQLite refuses the URI.
    monkeypatch.setattr(Path, "as_uri", lambda path: f"file://server{path}")
    drill(3)
    akq("stats")
    assert numbers(home) == [1]
    (home / FILE_NAME).write_bytes(b"junk" * 999)
    assert len(records_in(home)) == 3


def test_a_second_migration_keeps_the_backup_of_the_first(akq, home):
    home.mkdir()
    for change in ("SELECT 1", "DELETE FROM cards; DELETE FROM answers"):
        shutil.copyfile(RELEASED / "format-1.sqlite3", home / FILE_NAME)
        with closing(sqlite3.connect(home / FILE_NAME)) as connection:
            connection.executescript(change)
        akq("stats")
    (home / FILE_NAME).write_bytes(b"")
    assert len(records_in(home)) == 11
