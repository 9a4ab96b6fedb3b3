"""Launch to first frame, and key to verdict, of real processes on a real pseudo-terminal.

Run `python benchmarks/responsiveness.py`. It needs a POSIX system. A "pasted" size arrives
together with the key that bets it, so it cannot be priced ahead.
"""

from __future__ import annotations

import fcntl
import os
import pty
import select
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

AKQ = str(Path(sys.executable).with_name("akq"))
_BARE_APP = """
from textual.app import App
from textual.widgets import Static
class Bare(App):
    def compose(self):
        yield Static("Bare frame")
Bare().run()
"""
_LAUNCHES, _HANDS = 20, 30
_SECONDS_TO_GIVE_UP, _SECONDS_OF_QUIET = 30, 0.1


class Terminal:
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor

    def send(self, keys: str) -> None:
        os.write(self._descriptor, keys.encode())

    def wait_for(self, text: str) -> None:
        seen = b""
        while text.encode() not in seen:
            if not select.select([self._descriptor], [], [], _SECONDS_TO_GIVE_UP)[0]:
                raise TimeoutError(f"{text!r} never showed")
            seen += os.read(self._descriptor, 1 << 16)

    def wait_for_quiet(self) -> bytes:
        seen = b""
        while select.select([self._descriptor], [], [], _SECONDS_OF_QUIET)[0]:
            seen += os.read(self._descriptor, 1 << 16)
        return seen


@contextmanager
def launched(command: Sequence[str], home: str) -> Iterator[Terminal]:
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", 40, 120, 0, 0))
    environment = os.environ | {"AKQ_HOME": home, "TERM": "xterm-256color"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed copy has its bytecode.
    with subprocess.Popen(
        command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment
    ) as app:
        try:
            yield Terminal(ours)
        finally:
            app.kill()
            os.close(ours)
            os.close(theirs)


def seconds_until(text: str, command: Sequence[str], home: str) -> float:
    began = time.perf_counter()
    with launched(command, home) as terminal:
        terminal.wait_for(text)
        return time.perf_counter() - began


def report_launches(home: str) -> None:
    runs = {
        "bare Textual app": ("Bare frame", [sys.executable, "-c", _BARE_APP]),
        "akq, to Home": ("Opponents", [AKQ]),
        "akq play akqjt9, to the first hand": ("Your turn", [AKQ, "play", "akqjt9"]),
    }
    rounds = [[seconds_until(*run, home) for run in runs.values()] for _ in range(_LAUNCHES + 1)]
    columns = list(zip(*rounds[1:], strict=True))
    for name, times in zip(runs, columns, strict=True):
        # Round by round, as a machine's speed can drift by more than the difference.
        ratio = statistics.median(each / bare for each, bare in zip(times, columns[0], strict=True))
        print(f"{name:<58}{1000 * statistics.median(times):5.0f} ms  {ratio:.2f} times bare")


def report_verdicts(name: str, arguments: Sequence[str], way: str, home: str) -> None:
    times: list[float] = []
    with launched([AKQ, "play", *arguments, "--hands", "999", "--seed", "1"], home) as terminal:
        terminal.wait_for("end drill")
        terminal.wait_for_quiet()
        while len(times) < _HANDS:
            size = f"{41.3 + 7 * len(times):.1f}"
            if way == "typed":
                terminal.send(size)
                terminal.wait_for_quiet()
            began = time.perf_counter()
            terminal.send({"quick": "b", "typed": "\r", "pasted": f"{size}\r"}[way])
            terminal.wait_for("EV, % of pot")
            times.append(time.perf_counter() - began)
            terminal.wait_for_quiet()
            terminal.send(" ")
            if b"Fold" in terminal.wait_for_quiet():
                for key in "f ":
                    terminal.send(key)
                    terminal.wait_for_quiet()
    median, slowest = 1000 * statistics.median(times), 1000 * max(times)
    print(f"{name:<58}{median:5.0f} ms  slowest of {_HANDS}: {slowest:.0f} ms")


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        for deck, seat in (("akqjt9", "ip"), ("akqjt9-raises", "oop")):
            for way in ("quick", "typed", "pasted"):
                report_verdicts(
                    f"key to verdict, {deck}, {way} size", [deck, "--seat", seat], way, home
                )
        for villain in ("station", "shark"):
            for deck, seat in (("akqjt9", "ip"), ("akqjt9-raises", "oop")):
                arguments = [deck, "--seat", seat, "--villain", villain]
                report_verdicts(
                    f"against {villain}, {deck}, pasted size", arguments, "pasted", home
                )
        for way in ("quick", "pasted"):
            arguments = ["river-paired", "--seat", "oop"]
            report_verdicts(f"key to verdict, river-paired, {way} size", arguments, way, home)
        report_launches(home)


if __name__ == "__main__":
    main()
