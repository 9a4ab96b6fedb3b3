"""What 100,000 saved decisions cost: `python benchmarks/long_history.py`.

It plays a few thousand, copies their export under new ids, imports that, and times the screens.
Give a folder to keep the played ones for the next run. It needs a POSIX system.
"""

from __future__ import annotations

import itertools
import random
import re
import shutil
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from responsiveness import launched, seconds_until
from usage import AKQ, run

from trainer.decks.catalogue import load_deck
from trainer.decks.deck import Deck
from trainer.drill.context import Context, Options
from trainer.drill.deck_source import DeckSource
from trainer.drill.drill import Drill
from trainer.features.hands.gradings import Grading, SavedHand
from trainer.features.hands.records import Spot, TypedHand
from trainer.features.hands.store import HandStore
from trainer.folders import Folders
from trainer.records.tally import total
from trainer.store.store import FILE_NAME, Store

_DECISIONS, _PLAYED, _PLAYED_ON_RIVERS, _HANDS_A_DRILL, _RUNS = 100_000, 2000, 400, 50, 5
_RIVERS = ("river-catch", "river-thin", "river-polar")
_DECKS = ("clairvoyance", "akq", "akqjt9", "akqjt9-raises", "kuhn")
# Each screen's key, and text that shows only once its figures have come.
_SCREENS = {
    "Progress, first frame": ("p", "Drills"),
    "its concepts and habits": ("", "×"),
    "one deck, with its leaks": ("\x1b[B", "who notices"),
    "a drill's mistakes": ("\r\r", "put right"),
}


def play(deck: Deck, hands: int, context: Context) -> Drill:
    """Play a drill, picking actions at random."""
    drill = Drill(DeckSource(deck, Options(hands=hands), context))
    while not drill.is_finished:
        drill.begin(drill.draw())
        while drill.exercise and (problem := drill.exercise.problem):
            drill.answer(context.rng.choice(problem.question.actions))
    return drill


def fill(home: Path, names: tuple[str, ...], decisions: int) -> int:
    """Play those decks until the store has that many decisions, and return how many it has."""
    with closing(Store(home)) as store:
        context = Context(Folders.under(home), store, rng=random.Random(0))
        decks = [load_deck(name) for name in names]
        saved = total(store.stats.tallies()).decisions
        while saved < decisions:
            saved += play(context.rng.choice(decks), _HANDS_A_DRILL, context).tally.decisions
        return saved


def time_screens(home: Path) -> list[float]:
    times = [seconds_until("Clairvoyance", AKQ, str(home))]
    with launched(AKQ, str(home)) as terminal:
        terminal.wait_for("Clairvoyance")
        time.sleep(1)  # A player's glance at Home.
        terminal.wait_for_quiet()
        began = 0.0
        for keys, text in _SCREENS.values():
            began = time.perf_counter() if keys else began
            terminal.send(keys)
            terminal.wait_for(text)
            times.append(time.perf_counter() - began)
    return times


def multiply(export: Path, target: Path) -> None:
    """Only the first copy has the list of drills, and so the hands with no decision."""
    first, *rest = (line.strip(b"[],\n") for line in export.read_bytes().splitlines())
    ids = re.compile(rb'("[0-9a-f]{28})[0-9a-f]{4}"')
    copies = (ids.sub(rb'\g<1>%04x"' % copy, entry) for copy in itertools.count() for entry in rest)
    with target.open("wb") as file:
        file.write(b"[" + ids.sub(rb'\g<1>0000"', first))
        file.writelines(b",\n" + entry for entry in itertools.islice(copies, _DECISIONS - 1))
        file.write(b"]")


def size_of(home: Path, decisions: int) -> str:
    with tempfile.TemporaryDirectory() as empty:
        Store(Path(empty)).close()
        added = (home / FILE_NAME).stat().st_size - Path(empty, FILE_NAME).stat().st_size
    return f"{decisions:,} decisions add {added / decisions:.0f} bytes each"


def seconds_to_open(home: Path, is_sealed: bool) -> float:
    """A file that is not sealed, as after a kill, has every row checked."""
    if not is_sealed:
        (home / FILE_NAME).with_suffix(".seal").unlink()
    began = time.perf_counter()
    with closing(Store(home)):
        return time.perf_counter() - began


def seconds_to_grade_again(home: Path) -> float:
    """How long saving a hand's second grading holds the write lock. Any answers serve for it."""
    played = Spot(board="AhKh4c", pot=5, stack=9, ranges=("", ""), seat=0, cards="JhTh", action="")
    hand = TypedHand(played, "", ("Ah", "Kh", "4c"), 5, "5")
    with closing(Store(home)) as store:
        context = Context(Folders.under(home), store, rng=random.Random(0))
        for number in (1, 2):
            drill = play(load_deck(_RIVERS[0]), 3, context)
            grading = Grading(
                drill.answers[0].drill.id, number, played, ("", ""), is_by_position=True
            )
            began = time.perf_counter()
            HandStore(store).save_grading(SavedHand(hand), grading, drill.answers)
        return time.perf_counter() - began


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(sys.argv[1] if sys.argv[1:] else scratch)
        toys, rivers, home = folder / "toys", folder / "rivers", folder / "long"
        print(f"{'toy games, played':<32}{size_of(toys, fill(toys, _DECKS, _PLAYED))}")
        print(f"{'rivers, played':<32}{size_of(rivers, fill(rivers, _RIVERS, _PLAYED_ON_RIVERS))}")
        short, long = Path(scratch, "short.json"), Path(scratch, "long.json")
        run(toys, "export", "--output", short)
        multiply(short, long)
        shutil.rmtree(home, ignore_errors=True)
        print(f"{f'import of {long.stat().st_size / 1e6:.0f} MB':<32}{run(home, 'import', long)}")
        print(f"{'imported':<32}{size_of(home, _DECISIONS)}")
        print(f"{'stats, which checks every row':<32}{run(home, 'stats')}")
        runs = [time_screens(home) for _ in range(_RUNS)]
        for name, times in zip(("launch to Home", *_SCREENS), zip(*runs, strict=True), strict=True):
            print(f"{name:<32}{1000 * statistics.median(times):.0f} ms, median of {_RUNS}")
        for name, is_sealed in (("opening the store", True), ("the same, with no seal", False)):
            seconds = statistics.median(seconds_to_open(home, is_sealed) for _ in range(_RUNS))
            print(f"{name:<32}{1000 * seconds:.0f} ms, median of {_RUNS}")
        print(f"{'saving a second grading':<32}{1000 * seconds_to_grade_again(home):.0f} ms")


if __name__ == "__main__":
    main()
