"""The first pass against full solves: `python benchmarks/real_hands.py HISTORIES [HANDS]`.

It grades a seeded sample of the real hands in a file or folder both ways, on one thread. It prints
the processor time, and how often the full solve's loss is inside the first pass's margin.
"""

import random
import statistics
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from solver.cores import limit_threads
from trainer.decks.preflop_ranges import shipped_ranges
from trainer.drill.context import Context
from trainer.features.hands import files
from trainer.features.hands.as_played import judge
from trainer.features.hands.grading import job_for
from trainer.features.hands.jobs import Job
from trainer.features.hands.reading import read_into
from trainer.features.hands.spots import by_position
from trainer.features.hands.store import HandStore
from trainer.folders import Folders
from trainer.records.decision import Verdict
from trainer.records.grades import MISTAKES
from trainer.store.store import Store


class Timed(NamedTuple):
    seconds: float
    verdicts: list[Verdict]


def timed(job: Job) -> Timed:
    began = time.process_time()
    verdicts = [each.verdict for each in judge(job).decisions]
    return Timed(time.process_time() - began, verdicts)


def compare(quick: Sequence[Timed], full: Sequence[Timed]) -> None:
    for name, hands in (("First pass", quick), ("Full solve", full)):
        seconds = [each.seconds for each in hands]
        mean, median = statistics.mean(seconds), statistics.median(seconds)
        print(f"{name}: mean {mean:.1f} s, median {median:.1f} s, slowest {max(seconds):.1f} s")
    pairs = [
        pair
        for rough, exact in zip(quick, full, strict=True)
        for pair in zip(rough.verdicts, exact.verdicts, strict=True)
    ]
    priced = [(rough, exact) for rough, exact in pairs if not (rough.bounds or exact.bounds)]
    inside = sum(abs(rough.ev_lost - exact.ev_lost) <= rough.margin for rough, exact in priced)
    print(f"{len(quick)} hands, {len(pairs)} decisions, {len(priced)} with a loss in both")
    print(f"Inside the margin: {inside} ({inside / len(priced):.0%})")
    error = statistics.mean(abs(rough.pots_lost - exact.pots_lost) for rough, exact in priced)
    margin = statistics.mean(rough.margin / rough.starting_pot for rough, _ in priced)
    print(f"Mean error {error:.1%} of the pot, and mean margin {margin:.1%}")
    mistakes = [rough for rough, exact in pairs if exact.grade in MISTAKES]
    found = sum(rough.grade in MISTAKES for rough in mistakes)
    missed = sum(rough.grade == "correct" and not rough.doubt for rough in mistakes)
    print(f"Of {len(mistakes)} mistakes, the first pass named {found} and called {missed} correct")
    false = sum(rough.grade in MISTAKES and exact.grade not in MISTAKES for rough, exact in pairs)
    print(f"It named {false} that the full solve did not")


def report(histories: Path, hands: int) -> None:
    limit_threads(1)
    with tempfile.TemporaryDirectory() as home, closing(Store(Path(home))) as progress:
        context, store = Context(Folders.under(Path(home)), progress), HandStore(progress)
        read_into(store, files.texts_in([histories]))
        keys = sorted(store.gradable())
        random.Random(1).shuffle(keys)
        jobs = [
            job_for(saved, by_position(saved.hand, shipped_ranges()), True, context)
            for saved in store.hands(keys[:hands])
            if not saved.reason
        ]
        timed(jobs[0])  # This loads the kernels.
        compare([*map(timed, jobs)], [timed(job._replace(is_quick=False)) for job in jobs])


if __name__ == "__main__":
    report(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 25)
