"""How quick the app stays with 100,000 saved decisions: `python benchmarks/long_history.py`.

It plays them first, which takes a few minutes; give a folder to keep them for the next run.
"""

from __future__ import annotations

import random
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from responsiveness import AKQ, launched, seconds_until

from trainer.decks.catalogue import load_deck
from trainer.drills.context import Context
from trainer.drills.deck_source import DeckSource
from trainer.drills.drill import Drill
from trainer.drills.options import Options
from trainer.folders import Folders
from trainer.records.tally import total
from trainer.store.store import Store

_DECISIONS, _HANDS_A_DRILL, _RUNS = 100_000, 50, 5
_DECKS = ("clairvoyance", "akq", "akqjt9", "akqjt9-raises", "kuhn")
# Each screen's key, and text that shows only once its figures have come.
_SCREENS = {
    "Progress, first frame": ("p", "All decks"),
    "its concepts and habits": ("", "decisions"),
    "one deck, with its leaks": ("\x1b[B", "who notices"),
    "a drill's mistakes": ("\r\r", "put right"),
}


def fill(home: Path) -> int:
    """With the drills of a player who picks actions at random."""
    rng = random.Random(0)
    with closing(Store(home)) as store:
        context = Context(Folders.under(home), store, rng=rng)
        decks = [load_deck(name) for name in _DECKS]
        saved = total(store.stats.tallies()).decisions
        while saved < _DECISIONS:
            drill = Drill(DeckSource(rng.choice(decks), Options(hands=_HANDS_A_DRILL), context))
            while not drill.is_finished:
                drill.begin(drill.draw())
                while drill.exercise and (problem := drill.exercise.problem):
                    drill.answer(rng.choice(problem.question.actions))
            saved += drill.tally.decisions
        return saved


def time_screens(home: Path) -> list[float]:
    times = [seconds_until("Clairvoyance", [AKQ], str(home))]
    with launched([AKQ], str(home)) as terminal:
        terminal.wait_for("leak")
        time.sleep(1)  # A player's glance at Home.
        terminal.wait_for_quiet()
        began = 0.0
        for keys, text in _SCREENS.values():
            began = time.perf_counter() if keys else began
            terminal.send(keys)
            terminal.wait_for(text)
            times.append(time.perf_counter() - began)
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(sys.argv[1] if sys.argv[1:] else scratch)
        saved = fill(home)
        size = sum(path.stat().st_size for path in home.glob("progress.*"))
        print(f"{saved:,} decisions, {size / 1e6:.0f} MB; medians of {_RUNS}")
        runs = [time_screens(home) for _ in range(_RUNS)]
        for name, times in zip(("launch to Home", *_SCREENS), zip(*runs, strict=True), strict=True):
            print(f"{name:<32}{1000 * statistics.median(times):5.0f} ms")


if __name__ == "__main__":
    main()
