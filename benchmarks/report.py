"""The time and memory of the report on 100,000 hands: `python benchmarks/report.py`.

The hands are the tests' cash hands, and every decision gets a made-up grade, since real ones would
take days. Give a folder to keep that store in, and later runs reuse it. It needs a POSIX system.
"""

from __future__ import annotations

import asyncio
import random
import resource
import runpy
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

from msgspec.structs import replace
from usage import run

from trainer.drill.context import Context
from trainer.features.hands.decisions import PREFLOP, Decision, decisions_in
from trainer.features.hands.files import pasted
from trainer.features.hands.reading import read_into
from trainer.features.hands.records import HandHistory
from trainer.features.hands.store import HandStore
from trainer.folders import Folders
from trainer.store.store import Store

_DEALER = Path(__file__).parent.parent / "tests" / "trainer/features/hands/dealer.py"
_HANDS, _AT_ONCE = 100_000, 1000
_MOVES = {"fold": 0, "check": 1, "call": 1, "bet": 2, "raise": 2}


def graded(made: Decision, rng: random.Random) -> Decision:
    """The solver disagrees with a third of the decisions, and most of those are mistakes."""
    chances = [rng.random() * (made.price is not None), rng.random(), rng.random()]
    chances[_MOVES[made.action]] = 0 if (is_off := rng.random() < 1 / 3) else 50
    folds, calls, raises = (each / sum(chances) for each in chances)
    lost = is_off * rng.random() * made.pot_size / 10
    return replace(
        made,
        role=None if made.street == PREFLOP else rng.choice(["value", "bluff-catcher", "bluff"]),
        folds=folds,
        calls=calls,
        raises=raises,
        best="call" if is_off else made.action,
        lost=lost,
        margin=0.05,
        grade="mistake" if lost > 0.05 else "correct",
    )


def fill(home: Path) -> None:
    deal, rng = runpy.run_path(str(_DEALER))["deal"], random.Random(0)
    with closing(Store(home / "samples")) as store:
        read_into(samples := HandStore(store), [pasted("".join(deal(n).text for n in range(3000)))])
        hands = [saved.hand for saved in samples.hands(samples.listed())]
    cash = [hand for hand in hands if isinstance(hand, HandHistory) and not hand.is_tournament]
    with closing(Store(home)) as store:
        for start in range(0, _HANDS, _AT_ONCE):
            times = {
                n: datetime(2025, 1, 1) + timedelta(minutes=5 * n)
                for n in range(start, start + _AT_ONCE)
            }
            some = [
                replace(rng.choice(cash), id=str(n), played_at=str(t)) for n, t in times.items()
            ]
            HandStore(store).add(some)
            rows = {hand.key: [graded(each, rng) for each in decisions_in(hand)] for hand in some}
            HandStore(store).save_preflop(rows)


async def open_screen(home: Path) -> None:
    """From the key on Home until the leaks are drawn, and then each of the other pages."""
    from trainer.app.app import TrainerApp

    app = TrainerApp(Context(Folders.under(home), Store(home)))
    async with app.run_test(size=(120, 40)) as pilot:
        for key, name in zip(("", "g", *["tab"] * 4), ("Home", *_PAGES), strict=True):
            began = time.process_time()
            await pilot.press(*filter(None, [key]))
            await pilot.pause()
            await app.workers.wait_for_complete()
            await pilot.pause()
            print(f"  {name:<22}{time.process_time() - began:.2f} s of CPU")
    print(f"  {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB at most")


_PAGES = ("Leaks", "Positions", "Preflop", "Over time", "Hands")


def main() -> None:
    if sys.argv[2:]:  # Each step is a process of its own, so that its memory is counted alone.
        home = Path(sys.argv[1])
        fill(home) if sys.argv[2] == "fill" else asyncio.run(open_screen(home))
        return
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(sys.argv[1] if sys.argv[1:] else scratch)
        if not (home / "samples").exists():
            subprocess.run([sys.executable, __file__, home, "fill"], check=True)
        for flags in ([], ["--json"], ["--position", "BB"]):
            print(f"{' '.join(['akq report', *flags]):<26}{run(home, 'report', *flags)}")
        print("The screen:", flush=True)
        subprocess.run([sys.executable, __file__, home, "screen"], check=True)


if __name__ == "__main__":
    main()
