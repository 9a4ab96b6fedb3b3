"""The real command, on pipes and on a pseudo-terminal."""

import os
import select
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.trainer.store.test_survival import heed_permissions

pytestmark = pytest.mark.slow


pty, termios = pytest.importorskip("pty"), pytest.importorskip("termios")

AKQ = [sys.executable, "-m", "trainer"]
ROOT = Path(__file__).parents[3]
SLOW = (
    'cards = "AKQJT98765432"\npot = 1\nstack = 50\nstreets = 3\nmax_raises = 1\n'
    "[oop]\nbets = [30, 90]\nraises = [100]\n[ip]\nbets = [30, 90]\nraises = [100]\n"
)


@pytest.fixture(autouse=True)
def heeds_ctrl_c():
    """A shell's background job ignores SIGINT, and so would every command that a test starts."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def read_until(descriptor, text):
    seen = b""
    while text not in seen:
        assert select.select([descriptor], [], [], 60)[0], seen[-500:]
        seen += os.read(descriptor, 1 << 16)
    return seen


def test_with_no_terminal_it_points_to_plain():
    done = subprocess.run(AKQ, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert (done.returncode, "--plain" in done.stderr) == (2, True)


def test_a_closed_pipe_ends_quietly():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*AKQ, "play", "akq", "--plain"], **pipes) as game:
        game.stdout.readline()
        game.stdout.close()
        game.stdin.write(b"x\n" * 20)
        game.stdin.close()
        assert game.stderr.read() == b""


def test_ctrl_c_stops_a_solve_without_a_traceback(deck_file):
    with subprocess.Popen([*AKQ, "solve", deck_file(SLOW)], stderr=subprocess.PIPE) as solving:
        read_until(solving.stderr.fileno(), b"Solving")
        solving.send_signal(signal.SIGINT)
        assert b"Traceback" not in solving.stderr.read()
    assert solving.returncode == 130


@pytest.mark.parametrize("ending", ["ctrl-c", signal.SIGINT, signal.SIGTERM])
def test_the_terminal_is_restored_when_a_solve_is_cut_short(deck_file, ending):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    before, streams = (
        termios.tcgetattr(theirs),
        dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
    )
    environment = os.environ | {"TERM": "xterm-256color"}
    with subprocess.Popen([*AKQ, "play", deck_file(SLOW)], env=environment, **streams) as app:
        try:
            read_until(ours, b"cancel")
            assert termios.tcgetattr(theirs) != before
            os.write(ours, b"\x03") if ending == "ctrl-c" else app.send_signal(ending)
            assert b"Traceback" not in read_until(ours, b"\x1b[?1049l")
            app.wait(60)
        finally:
            app.kill()
    assert termios.tcgetattr(theirs) == before
    os.close(ours)
    os.close(theirs)


def test_bare_akq_opens_home_or_names_what_is_wrong():
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    assert subprocess.run(AKQ, env=os.environ | {"AKQ_THEME": "pink"}, **streams).returncode == 2
    read_until(ours, b"Error: AKQ_THEME must be light or dark")
    with subprocess.Popen(AKQ, **streams) as app:
        try:
            read_until(ours, b"Clairvoyance")
            os.write(ours, b"q")
            read_until(ours, b"\x1b[?1049l")
            assert app.wait(60) == 0
        finally:
            app.kill()
    os.close(ours)
    os.close(theirs)


def test_it_solves_and_plays_from_a_read_only_install(tmp_path, deck_file):
    install = tmp_path / "install"
    for package in ("decks", "solver", "trainer"):
        shutil.copytree(ROOT / package, install / package, ignore=shutil.ignore_patterns("__py*"))
    folders = [install, *(path for path in install.rglob("*") if path.is_dir())]
    for folder in folders:
        folder.chmod(0o555)
    deck = deck_file('cards = "AKQ"\npot = 3\nstack = 9\nseat = "ip"\n[ip]\nbets = [60]\n')
    nowhere = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"), str(install))
    done = subprocess.run(
        [*AKQ, "play", deck, "--json", "--hands", "1"],
        input=b"b60\n",
        cwd=install,
        env=os.environ | nowhere,
        capture_output=True,
        preexec_fn=heed_permissions,
    )
    for folder in folders:
        folder.chmod(0o755)
    assert b'"event": "grade"' in done.stdout, done.stderr
    assert not list(install.rglob("__pycache__"))
