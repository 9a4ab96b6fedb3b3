import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from tests.helpers import grader_of, play
from tests.trainer.store.test_damage import records_in
from tests.trainer.store.test_formats import RELEASED
from trainer.store import backups
from trainer.store.store import FILE_NAME, Store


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


def put_another_store_in_place(home):
    Store(home / "other").close()
    (home / "other" / FILE_NAME).replace(home / FILE_NAME)


def test_a_backup_is_kept_while_it_holds_answers_that_the_store_lacks(akq, drill, home, tmp_path):
    drill(6)
    akq("export", "--output", tmp_path / "all.json")
    put_another_store_in_place(home)
    for _ in range(5):
        drill(1)
    assert numbers(home) == [1, 4, 5, 6]
    akq("import", tmp_path / "all.json")
    assert numbers(home) == [5, 6, 7]


def test_a_copy_that_a_kill_left_is_cleared_and_one_under_way_is_not(drill, home):
    with subprocess.Popen([sys.executable, "-c", ""]) as gone:
        pass
    (home / "backups").mkdir(parents=True)
    left, live = (home / "backups" / f"{pid}-{0:032}.partial" for pid in (gone.pid, os.getpid()))
    left.touch()
    live.touch()
    drill(1)
    assert (left.exists(), live.exists()) == (False, True)


def test_backups_are_read_whatever_their_folder_is_called(akq, drill, tmp_path, monkeypatch):
    # A path that starts with two slashes stands for a network share, which a URI would misread.
    monkeypatch.setenv("AKQ_HOME", f"/{(home := tmp_path / 'é 100% #1')}")
    drill(3)
    akq("stats")
    assert numbers(home) == [1]
    (home / FILE_NAME).write_bytes(b"junk" * 999)
    assert len(records_in(home)) == 3


def test_a_missing_store_is_restored_from_the_fullest_backup(akq, akq_json, drill, home):
    drill(6)
    put_another_store_in_place(home)
    drill(2)
    (home / FILE_NAME).unlink()
    told = akq("stats").stderr
    assert "missing" in told and "progress-00000001.sqlite3" in told and "akq reset" in told
    assert (akq_json("stats")[0]["decisions"], akq("stats").stderr) == (6, "")


@pytest.mark.parametrize(
    "damage", [lambda _: b"junk" * 999, lambda old: old.replace(b"gto", b"gtx")]
)
def test_a_damaged_backup_does_not_stop_a_restore(drill, home, damage):
    drill(2)
    drill(1)
    newest = max((home / "backups").iterdir())
    newest.write_bytes(damage(newest.read_bytes()))
    (home / FILE_NAME).unlink()
    assert len(records_in(home)) == 2


def test_a_backup_of_an_older_format_is_restored_too(home):
    (home / "backups").mkdir(parents=True)
    shutil.copy(RELEASED / "format-1.sqlite3", home / "backups")
    assert len(records_in(home)) == 11


def test_a_reset_keeps_a_copy_and_nothing_undoes_it(akq, akq_json, drill, home):
    assert akq_json("reset") == [{"copy": None, "answers": 0, "own_hands": 0}]
    drill(3)
    before = records_in(home)
    (told,) = akq_json("reset")
    assert (told["answers"], records_in(home), akq("stats").stderr) == (3, [], "")
    (home / FILE_NAME).unlink()
    assert records_in(home) == []
    drill(1)
    (home / FILE_NAME).write_bytes(b"junk" * 999)
    assert len(records_in(home)) == 1
    assert "with 1 answer, is kept" in akq("reset").stdout
    shutil.copy(told["copy"], home)
    assert records_in(home) == before


def test_another_copy_plays_on_after_a_reset(akq, context, home):
    play(context, grader_of("akq"), lambda _: "x", seat="ip", hands=3)
    akq("reset")
    play(context, grader_of("akq"), lambda _: "x", seat="ip", hands=2)
    context.store.close()
    (home / FILE_NAME).unlink()
    assert len(records_in(home)) == 2


def test_a_second_migration_keeps_the_backup_of_the_first(akq, home):
    home.mkdir()
    for change in ("SELECT 1", "DELETE FROM cards; DELETE FROM answers"):
        shutil.copyfile(RELEASED / "format-1.sqlite3", home / FILE_NAME)
        with closing(sqlite3.connect(home / FILE_NAME)) as connection:
            connection.executescript(change)
        akq("stats")
    (home / FILE_NAME).write_bytes(b"")
    assert len(records_in(home)) == 11
