"""Solving many real hands at once, each in a process of its own.

Threads would leave most cores idle, as much of a quick grading is Python. The standard
process pools fail inside Textual, and cannot stop a solve, so these are plain subprocesses.
"""

from __future__ import annotations

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress

import psutil

from solver.cores import limit_threads
from solver.errors import InputError
from solver.game.footprint import LowMemoryError, footprint_of
from solver.progress import Report, quiet
from trainer.features.hands.jobs import Job, Judged, Unsolved
from trainer.features.hands.played_deck import played_deck

_SECONDS_BETWEEN_TICKS = 0.1
_BYTES_A_WORKER = 350_000_000  # Python, numba and a quick solve
_OVER_FOOTPRINT = 1.3  # A full grading also solves replies, and guessed ranges.
_SHARE_OF_FREE_MEMORY = 0.8
_DIED = Unsolved("its solver was stopped, perhaps for lack of memory", is_lasting=False)

Outcome = Judged | Unsolved | RuntimeError


def attempt(job: Job, report: Report) -> Judged | Unsolved:
    from trainer.features.hands.as_played import judge  # Only solving needs numpy.

    try:
        return judge(job, report)
    except (LowMemoryError, MemoryError) as error:
        return Unsolved(str(error) or "it ran out of memory", is_lasting=False)
    except (InputError, ArithmeticError) as error:
        return Unsolved(str(error))


class _Worker:
    """A process that solves one job at a time. Its outcomes arrive in `finished`."""

    def __init__(self, finished: queue.SimpleQueue[tuple[_Worker, Outcome]]) -> None:
        # With -P and our own path, it imports this very akq, and nothing from the current folder.
        self.process = psutil.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
        )
        self._finished = finished

    def start(self, job: Job, threads: int) -> None:
        threading.Thread(target=self._ask, args=(job, threads), daemon=True).start()

    def _ask(self, job: Job, threads: int) -> None:
        outcome: Outcome = _DIED
        try:
            with suppress(EOFError, OSError, ValueError, pickle.UnpicklingError):
                pickle.dump((job, threads), self.process.stdin)
                self.process.stdin.flush()
                outcome = pickle.load(self.process.stdout)
        finally:
            self._finished.put((self, outcome))

    @property
    def bytes_held(self) -> int:
        with suppress(psutil.Error):
            return int(self.process.memory_info().rss)
        return 0

    def stop(self) -> None:
        with suppress(psutil.Error, OSError), self.process:
            self.process.kill()


def solve_apart(
    jobs: Iterable[Job], cores: int, tick: Callable[[], None]
) -> Generator[tuple[Job, Judged | Unsolved], None, None]:
    """Yield each job as it ends. They start in order, as many at once as cores and memory allow.

    `tick` is called several times a second. If it raises, or this is closed, every solve stops.
    """
    finished: queue.SimpleQueue[tuple[_Worker, Outcome]] = queue.SimpleQueue()
    idle: list[_Worker] = []
    busy: dict[_Worker, tuple[Job, int]] = {}  # each with the most bytes that it may need
    waiting = ((job, _bytes_needed(job)) for job in jobs)
    try:
        following = next(waiting, None)
        while following or busy:
            tick()
            if following and len(busy) < cores:
                (job, needed), room = following, _room(busy)
                if not busy or needed + sum(most for _, most in busy.values()) <= room:
                    worker = idle.pop() if idle else _Worker(finished)
                    busy[worker] = following
                    # Where memory holds only a few such solves, they share out the cores.
                    worker.start(job, threads=cores // min(max(room // needed, 1), cores))
                    following = next(waiting, None)
                    continue
            try:
                worker, outcome = finished.get(timeout=_SECONDS_BETWEEN_TICKS)
            except queue.Empty:
                continue
            if isinstance(outcome, RuntimeError):
                raise outcome
            job, _ = busy.pop(worker)
            if outcome is _DIED:
                worker.stop()
            else:
                idle.append(worker)
            yield job, outcome
    finally:
        for worker in (*idle, *busy):
            worker.stop()


def _bytes_needed(job: Job) -> int:
    if not job.is_quick:
        with suppress(InputError):  # The worker meets the same error, and reports it.
            game = played_deck(job.spot.played, job.spot.steps)[0].game
            return _BYTES_A_WORKER + round(_OVER_FOOTPRINT * footprint_of(game).bytes)
    return _BYTES_A_WORKER


def _room(busy: Iterable[_Worker]) -> int:
    """The bytes that all the solves together may hold. Other programs can change it at any time."""
    free = psutil.virtual_memory().available + sum(worker.bytes_held for worker in busy)
    return round(_SHARE_OF_FREE_MEMORY * free)


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Ctrl-C, the parent ends this process.
    asked, answers, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    while True:
        try:
            job, threads = pickle.load(asked)
        except EOFError:  # The parent has gone.
            return
        limit_threads(threads)
        outcome: Outcome
        try:
            outcome = attempt(job, quiet)
        except Exception:
            outcome = RuntimeError(f"in grading {job.key}:\n{traceback.format_exc()}")
        pickle.dump(outcome, answers)
        answers.flush()


if __name__ == "__main__":
    _serve()
