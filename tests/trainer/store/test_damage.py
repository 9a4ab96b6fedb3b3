"""One changed byte is found, mended, told, and kept out of the backups."""

import os
import random
import re
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.helpers import grader_of, mostly_slow, play
from tests.trainer.store.test_formats import RELEASED
from trainer.cli import main
from trainer.drill.context import Context
from trainer.features.hands.store import HandStore
from trainer.features.puzzles.rating import puzzle_attempts
from trainer.folders import Folders
from trainer.store import database, seal
from trainer.store.checksums import check, checksum
from trainer.store.connections import read_only
from trainer.store.store import FILE_NAME, Store

FAR_OFF = datetime(2900, 1, 1, tzinfo=UTC)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A released store, migrated, with more played since. Its newest backup holds it all."""
    folder = tmp_path_factory.mktemp("played")
    shutil.copyfile(RELEASED / "format-1.sqlite3", folder / FILE_NAME)
    arguments = "play akq --seat ip --hands 14 --seed 1 --json"
    result = CliRunner(env={"AKQ_HOME": str(folder)}).invoke(main, arguments, "b77\n" * 14)
    assert result.exit_code == 0
    return folder


@pytest.fixture
def store_file(played, home):
    shutil.copytree(played, home)
    return home / FILE_NAME


def flip(path, offset, mask=1):
    content = bytearray(path.read_bytes())
    content[offset] ^= mask
    path.write_bytes(content)


def offset_of(path, table, column, text):
    """Of some text of a table's last row, in the page of that table."""
    with read_only(path) as connection:
        query = f"SELECT {column} FROM {table} ORDER BY rowid DESC"
        value = connection.execute(query).fetchall()[0][0]
    value = value if isinstance(value, bytes) else value.encode()
    return path.read_bytes().rindex(value) + value.index(text)


def records_in(home):
    with closing(Store(home)) as store:
        return [record for record, _ in store.records()]


def assert_backups_are_sound(home):
    for backup in (home / "backups").glob("progress-*"):
        with read_only(backup) as connection:
            check(connection)


@pytest.mark.parametrize("hits", mostly_slow([3, 30], 3))
def test_no_changed_byte_changes_what_is_shown(akq, played, store_file, home, hits):
    """The file holds new ids and times in each run, so no seed fixes which flips do damage."""
    commands = [("stats", "--json"), ("export", "--json"), ("review", "--all", "--json")]
    expected, content = [akq(*each).stdout for each in commands], store_file.read_bytes()
    used = [offset for offset, byte in enumerate(content) if byte and offset >= 100]
    rng, mended = random.Random(hits), 0
    for number in range(20 + 2 * hits):
        shutil.rmtree(home)
        shutil.copytree(played, home)
        offset, mask = rng.choice(used), rng.choice([1 << rng.randrange(8), rng.randrange(1, 256)])
        flip(store_file, offset, mask)
        told = ""
        for which in range(number, number + 3):  # Each command takes its turn at being first.
            result = akq(*commands[which % 3])
            assert result.stdout == expected[which % 3], (offset, mask, result.stderr)
            told += result.stderr
        assert told.count("was damaged") == len(list(home.glob("damaged-*"))) <= 1
        assert_backups_are_sound(home)
        mended += "was damaged" in told
        if mended == hits:
            break
    assert mended == hits  # The rest fell in space that is not in use.


@pytest.mark.parametrize("text", [b"AKQ!", b"pots_lost REAL", b"CREATE TABLE cards", b"retries"])
def test_answers_outlive_a_changed_mark_or_name_with_no_backup(akq, store_file, home, text):
    before = records_in(home)
    shutil.rmtree(home / "backups")
    flip(store_file, store_file.read_bytes().index(text) + 1)
    told = akq("stats").stderr
    assert f"was damaged. Answers read from it: {len(before)}." in told
    assert records_in(home) == before


def test_answers_beyond_a_lost_page_are_still_read(store_file, home):
    before = records_in(home)
    shutil.rmtree(home / "backups")
    content = store_file.read_bytes()
    start = content.index(before[13].id.encode() + b"decision") // 4096 * 4096
    page = content[start : start + 4096]
    store_file.write_bytes(content.replace(page, bytes(4096)))
    outside = [record for record in before if record.id.encode() + b"decision" not in page]
    assert records_in(home) == outside and outside[-1] == before[-1]


def test_answers_since_the_backup_are_kept_and_a_damaged_one_is_restored(akq, store_file, home):
    offset = offset_of(store_file, "answers", "verdict", b"")
    verdict = store_file.read_bytes()[offset : offset + 40]
    shutil.move(home / "backups", home / "earlier")
    akq("play", "kuhn", "--seat", "oop", "--hands", 2, "--json", typed="b50\n" * 2)
    before = records_in(home)
    shutil.rmtree(home / "backups")
    shutil.move(home / "earlier", home / "backups")
    flip(store_file, store_file.read_bytes().rindex(verdict) + 20)
    told = akq("stats").stderr
    assert f"from it: {len(before) - 1}." in told and "restored: 1 more. Lost: 0." in told
    assert records_in(home) == before


def test_an_answer_that_is_in_no_backup_is_counted_as_lost(akq, store_file, home):
    before = records_in(home)
    shutil.rmtree(home / "backups")
    flip(store_file, offset_of(store_file, "answers", "answered_at", b"T") + 5)
    assert "no undamaged backup. Lost: 1." in akq("stats").stderr
    assert records_in(home) == before[:-1]


def test_a_migration_does_not_vouch_for_a_damaged_row(akq, home):
    home.mkdir()
    path = Path(shutil.copyfile(RELEASED / "format-1.sqlite3", home / FILE_NAME))
    flip(path, path.read_bytes().rindex(b'"starting_pot"') + 3)
    assert "Answers read from it: 10." in akq("stats").stderr
    assert len(records_in(home)) == 10
    assert_backups_are_sound(home)


def totals(store):
    stats, hands = store.stats, HandStore(store)
    return (
        *(stats.tallies(), stats.concepts(None), stats.results(None), stats.passed_decks()),
        *(puzzle_attempts(store), store.due_count(FAR_OFF), hands.reasons(), hands.listed()),
    )


CHANGES = [
    "UPDATE answers SET pots_lost = 9",
    "UPDATE answers SET grade = 'correct' WHERE kind = 'puzzle'",
    "UPDATE hands SET won = 999",
    "UPDATE drills SET passed = 1",
    "UPDATE cards SET due = 1e12, reviewed = 0",
    "UPDATE real_hands SET reason = 'none'",
    "UPDATE gradings SET lost = -lost",
]


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("is_open", [False, True])
def test_no_total_includes_a_changed_figure(home, change, is_open):
    home.mkdir()
    shutil.copyfile(RELEASED / "format-2.sqlite3", home / FILE_NAME)
    with closing(Store(home)) as store:
        before, told = totals(store), []
        store.database.listen(told.append)
        if not is_open:
            store.close()
        with closing(sqlite3.connect(home / FILE_NAME)) as connection, connection:
            connection.execute(change)
        assert totals(store) == before
    assert len(told) == 1 and "was damaged" in told[0]


def test_a_byte_that_changes_by_itself_in_an_index_reaches_no_total(store_file, home, monkeypatch):
    monkeypatch.setattr(seal.Seal, "_stamp", lambda _: b"no trace")
    with closing(Store(home)) as store:
        before = totals(store)
        drill_id = store.stats.tallies()[-1].id
    content = store_file.read_bytes()
    entry = re.search(drill_id.encode() + rb".?blunder", content, re.DOTALL)
    flip(store_file, entry.end() - 1)
    with closing(Store(home)) as store:
        assert totals(store) == before
    assert len(list(home.glob("damaged-*"))) == 1


def test_a_file_that_only_akq_has_changed_is_not_checked_again(akq, store_file, home, monkeypatch):
    akq("play", "akq", "--json", "--hands", 1, typed="x\n")
    checks = []
    monkeypatch.setattr(database, "check", checks.append)
    with closing(Store(home)) as first, closing(Store(home)) as second:
        play(Context(Folders.under(home), first), grader_of("akq"), lambda _: "x", hands=2)
        assert totals(second) == totals(first)
    Store(home).close()
    assert checks == []
    flip(store_file, -1)
    Store(home).close()
    assert len(checks) == 1


def test_recovery_needs_no_rename_and_another_copy_plays_on(context, home, monkeypatch):
    play(context, grader_of("akq"), lambda _: "x", seat="ip", hands=3)
    flip(home / FILE_NAME, (home / FILE_NAME).read_bytes().index(b"pots_lost REAL"))

    def refuse(*_):
        raise PermissionError(13, "The file is being used by another process")

    for name in ("rename", "replace"):
        monkeypatch.setattr(os, name, refuse)
    told = []
    with closing(Store(home)) as second:
        second.database.listen(told.append)
        assert second.is_saving and "read from it: 3." in told[-1]
    play(context, grader_of("akq"), lambda _: "x", seat="ip", hands=2)
    assert context.store.is_saving and len(records_in(home)) == 5


def test_a_file_that_cannot_be_mended_is_left_and_play_goes_on(store_file, home, monkeypatch):
    before = records_in(home)
    flip(store_file, 0)
    damaged = store_file.read_bytes()

    def refuse(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(shutil, "copyfile", refuse)
    with closing(Store(home)) as store:
        assert not store.is_saving
        assert [record for record, _ in store.records()] == before
    assert store_file.read_bytes() == damaged


def test_the_checksum_never_changes_and_ignores_how_sqlite_keeps_a_number():
    saved = checksum("hands", ["é", 2, -0.0, True, None, b"\0"])
    assert saved == checksum("hands", ["é", 2.0, 0, 1, None, b"\0"]) == -330008517
