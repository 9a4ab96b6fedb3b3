"""Progress survives, with real processes and real files."""

import ctypes
import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from tests.helpers import grader_of, mostly_slow, play
from trainer.records.tally import total
from trainer.store import backups, connections, database, schema
from trainer.store.database import StoreError
from trainer.store.store import FILE_NAME, Store

resource = pytest.importorskip("resource")

PLAY = ["play", "akq", "--json", "--hands"]
# Forks a game for each line of input, to spare fifty starts of Python.
FORKER = """
import os, sys
import trainer.store.scheduler, trainer.lines.line_by_line
from trainer.cli import main
for number in sys.stdin:
    if child := os.fork():
        print(child, flush=True)
        os.waitpid(child, 0)
        print("gone", flush=True)
        continue
    sys.stdin, sys.stdout = open("moves"), open(f"shown-{number.strip()}", "w")
    main(sys.argv[1:])
"""


def start(hands, **options):
    command = [sys.executable, "-m", "trainer", *PLAY, str(hands)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(command, text=True, **pipes, **options)


def finish(game, moves):
    shown, warned = game.communicate(moves)
    assert game.returncode == 0, warned
    return json.loads(shown.splitlines()[-1]), warned


def decisions_in(home):
    with closing(Store(home)) as store:
        return total(store.stats.tallies()).decisions


@pytest.mark.parametrize("kills", mostly_slow([6, 50], 6))
def test_kills_lose_no_decision_whose_verdict_was_shown(home, tmp_path, kills):
    rng, saved, shown_in_all = random.Random(1), 0, 0
    (tmp_path / "moves").write_text("x\nb50\na\n" * 9999)
    command = [sys.executable, "-c", FORKER, *PLAY, "29997"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OMP_NUM_THREADS": "1"}
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, cwd=tmp_path, env=environment, **pipes) as forker:
        for kill in range(kills):
            print(kill, file=forker.stdin, flush=True)
            child, output = int(forker.stdout.readline()), tmp_path / f"shown-{kill}"
            while not (output.exists() and output.stat().st_size):
                time.sleep(0.002)
            time.sleep(rng.uniform(0, 0.05))
            os.kill(child, 9)
            assert forker.stdout.readline() == "gone\n"
            shown, before, saved = (
                output.read_text().count('"event": "grade"'),
                saved,
                decisions_in(home),
            )
            assert saved - before in (shown, shown + 1)
            shown_in_all += shown
    assert shown_in_all > 0
    assert not list(home.glob("damaged-*"))


@pytest.mark.slow
@pytest.mark.parametrize("hands", mostly_slow([15, 60], 15))
def test_two_copies_at_once_both_keep_their_histories(home, hands):
    games = [start(hands), start(hands)]
    for _ in range(hands):
        for game, move in zip(games, ("x", "b50"), strict=True):
            print(move, file=game.stdin, flush=True)
    assert [finish(game, "")[0]["decisions"] for game in games] == [hands, hands]
    with closing(Store(home)) as store:
        drills = {}
        for record, ending in store.records():
            drills.setdefault(record.drill.id, []).append((record.answer, ending.number))
    assert sorted(drills.values()) == [[(m, n) for n in range(1, hands + 1)] for m in ("b50", "x")]


@pytest.mark.slow
def test_play_goes_on_when_the_disk_fills(home):
    finish(start(3), "x\n" * 3)
    most = (home / FILE_NAME).stat().st_size + 12_000
    game = start(40, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (most, most)))
    summary, warned = finish(game, "b50\n" * 40)
    assert (summary["decisions"], summary["saved"]) == (40, False)
    assert warned.count("Progress is not being saved") == 1
    assert 3 < decisions_in(home) < 43


def heed_permissions():
    if os.geteuid() == 0:
        drop_capability, override_permissions = 24, 1
        assert ctypes.CDLL(None).prctl(drop_capability, override_permissions, 0, 0, 0) == 0


@pytest.mark.slow
@pytest.mark.parametrize("earlier", mostly_slow([0, 3], 3))
def test_play_goes_on_in_a_read_only_folder(home, earlier):
    home.mkdir()
    if earlier:
        finish(start(earlier), "x\n" * earlier)
    home.chmod(0o555)
    summary, warned = finish(start(5, preexec_fn=heed_permissions), "b50\n" * 5)
    home.chmod(0o755)
    assert (summary["decisions"], summary["saved"]) == (5, False)
    assert "Progress is not being saved" in warned
    assert decisions_in(home) == earlier


DAMAGE = {
    "junk": lambda content: b"not a database" * 99,
    "cut short": lambda content: content[: len(content) // 2],
    "emptied": lambda content: b"",
    "a page lost": lambda content: content[:8192] + bytes(4096) + content[12288:],
}


@pytest.mark.parametrize("damage", mostly_slow(DAMAGE, "a page lost"))
def test_a_damaged_store_is_set_aside_and_the_newest_backup_restored(akq, akq_json, home, damage):
    for _ in range(5):
        akq_json("play", "akq", "--hands", 2, typed="x\nx\n")
    assert len(list((home / "backups").iterdir())) == backups.KEPT
    damaged = DAMAGE[damage]((home / FILE_NAME).read_bytes())
    (home / FILE_NAME).write_bytes(damaged)
    summary, warned = finish(start(1), "x\n")
    (aside,) = home.glob("damaged-*")
    assert aside.read_bytes() == damaged
    assert str(aside) in warned and "is restored" in warned
    assert (summary["saved"], decisions_in(home)) == (True, 11)


def test_a_damaged_backup_is_passed_over(akq, akq_json, home):
    for _ in range(2):
        akq_json("play", "akq", "--hands", 2, typed="x\nx\n")
    for path in (home / FILE_NAME, max((home / "backups").iterdir())):
        path.write_bytes(b"junk" * 999)
    assert akq_json("stats")[0]["decisions"] == 2


def test_with_no_backup_play_starts_afresh(akq, home):
    home.mkdir()
    (home / FILE_NAME).write_bytes(b"junk" * 999)
    result = akq("play", "akq", "--json", "--hands", 1, typed="x\n")
    assert "no undamaged backup" in result.stderr
    assert (len(list(home.glob("damaged-*"))), decisions_in(home)) == (1, 1)


def test_a_store_with_most_of_its_pages_gone_is_mended(akq_json, home):
    akq_json("play", "akq", "--hands", 9, typed="x\n" * 9)
    content = (home / FILE_NAME).read_bytes()
    (home / FILE_NAME).write_bytes(content[:12288] + bytes(len(content) - 12288))
    assert akq_json("stats")[0]["decisions"] == 9
    assert list(home.glob("damaged-*"))


@pytest.mark.parametrize("last_step", ["SELECT 1", "SELECT nonsense"])
def test_a_migration_backs_up_first_and_is_all_or_nothing(context, home, monkeypatch, last_step):
    play(context, grader_of("akq"), lambda _: "x", seat="ip", hands=3)
    context.store.close()
    today, before = schema.FORMAT_VERSION, (home / FILE_NAME).read_bytes()
    monkeypatch.setattr(schema, "FORMAT_VERSION", today + 2)
    steps = [*schema.STEPS, "CREATE TABLE notes (note, checksum)", last_step]
    monkeypatch.setattr(schema, "STEPS", steps)
    if last_step == "SELECT 1":
        assert decisions_in(home) == 3
        with closing(sqlite3.connect(home / FILE_NAME)) as upgraded:
            assert schema.identity(upgraded)[1] == today + 2
            assert upgraded.execute("SELECT note FROM notes").fetchall() == []
    else:
        with pytest.raises(StoreError, match="nonsense"):
            Store(home)
        assert (home / FILE_NAME).read_bytes() == before
    with closing(sqlite3.connect(home / "backups" / f"format-{today}.sqlite3")) as backup:
        assert schema.identity(backup)[1] == today
        assert backup.execute("SELECT count(*) FROM answers").fetchone() == (3,)


def answer(game):
    """Answer one question of a running game, and wait for its verdict."""
    print("x", file=game.stdin, flush=True)
    while (event := json.loads(game.stdout.readline())["event"]) != "grade":
        assert event != "summary"


@pytest.mark.slow
def test_a_killed_run_is_backed_up_by_the_next_at_any_size(home, tmp_path, monkeypatch):
    finish(start(2), "x\n" * 2)
    with start(9) as game:
        answer(game)
        game.kill()
    (tmp_path / "alone").mkdir()
    shutil.copy(home / FILE_NAME, tmp_path / "alone")
    assert decisions_in(tmp_path / "alone") == 3  # The file is whole without its log.
    monkeypatch.setattr(backups, "_LARGE_BYTES", 0)
    Store(home).close()
    (home / FILE_NAME).unlink()
    assert decisions_in(home) == 3


@pytest.mark.slow
@pytest.mark.parametrize("damage", ["a row", "junk"])
def test_damage_is_mended_once_while_another_copy_plays(akq, home, damage):
    finish(start(3), "x\n" * 3)
    with start(200) as game:
        answer(game)
        content = (home / FILE_NAME).read_bytes()
        changed = content.replace(b"gto", b"gtx", 1)
        with (home / FILE_NAME).open("r+b") as file:
            file.write(changed if damage == "a row" else DAMAGE[damage](content))
            file.truncate()
        print("x\n" * 20, file=game.stdin, flush=True, end="")
        found = akq("stats", "--json")
        summary, warned = finish(game, "x\n" * 5)
    assert (found.exit_code, summary["decisions"], summary["saved"]) == (0, 26, True)
    assert (found.stderr + warned).count("was damaged") == 1
    # Only the answer that was given after the backup and before the damage can be lost.
    assert decisions_in(home) >= 3 + 25


@pytest.mark.parametrize("damage", ["junk", "emptied"])
def test_a_ruined_file_is_mended_while_another_copy_is_idle(impatient, akq, context, home, damage):
    akq("play", "akq", "--json", "--hands", 2, typed="x\n" * 2)
    assert total(context.store.stats.tallies()).decisions == 2
    (home / FILE_NAME).write_bytes(DAMAGE[damage](b""))
    assert "was damaged" in akq("stats").stderr
    play(context, grader_of("akq"), lambda _: "x", seat="ip", hands=3)
    assert (decisions_in(home), len(list(home.glob("damaged-*")))) == (5, 1)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(connections, "_SECONDS_A_TRY", 0.01)
    monkeypatch.setattr(database, "_SECONDS_TO_WAIT", 0)


def test_a_reader_holds_up_no_drill(akq, akq_json, home, impatient):
    akq_json("play", "akq", "--hands", 2, typed="x\n" * 2)
    with closing(sqlite3.connect(home / FILE_NAME)) as reader:
        reader.executescript("BEGIN; SELECT * FROM answers")
        assert reader.in_transaction
        summary = akq_json("play", "akq", "--hands", 3, typed="x\n" * 3)[-1]
        assert (summary["decisions"], summary["saved"], decisions_in(home)) == (3, True, 5)
    assert decisions_in(home) == 5


def test_a_writer_is_waited_for_and_at_last_the_player_is_advised(impatient, context, monkeypatch):
    store, path = context.store, context.folders.data / FILE_NAME
    with closing(sqlite3.connect(path)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        with pytest.raises(StoreError, match="Close any database tool"):
            store.save_pass("any")
        monkeypatch.setattr(database, "_SECONDS_TO_WAIT", 30)
        store.database.listen(lambda news: "wait its turn" in news and writer.rollback())
        play(context, grader_of("akq"), lambda _: "x", seat="ip", hands=2)
    assert total(store.stats.tallies()).decisions == 2
