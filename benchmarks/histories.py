"""How fast hand histories are read, and in how much memory: `python benchmarks/histories.py`.

It times the whole of `akq hands --json`, which also saves and lists them, on the tests' hands.
Give a UTF-8 history to repeat its hands under new numbers instead. It needs a POSIX system.
"""

from __future__ import annotations

import itertools
import re
import runpy
import sys
import tempfile
from pathlib import Path

from usage import run

_DEALER = Path(__file__).parent.parent / "tests" / "trainer/features/hands/dealer.py"
_NUMBER = re.compile(r"(Hand #[A-Z]*)\d+")
_CHAT = 'ann0 said, "nice hand, well played, and good luck at the tables"\n'
_CASES = ((10_000, 0), (10_000, 200), (100_000, 0))  # hands, and lines of chat in each


def samples() -> list[str]:
    if sys.argv[1:]:
        return re.split(r"\n{2,}(?=Poker)", Path(sys.argv[1]).read_text("utf-8-sig"))
    deal = runpy.run_path(str(_DEALER))["deal"]
    return [deal(seed).text for seed in range(2000)]


def write(path: Path, texts: list[str], hands: int, chat: int) -> None:
    with path.open("w", encoding="utf-8") as file:
        for number, text in enumerate(itertools.islice(itertools.cycle(texts), hands), 1):
            file.write(_NUMBER.sub(rf"\g<1>{number}", text.strip(), 1) + f"\n{_CHAT * chat}\n\n")


def main() -> None:
    texts = samples()
    for hands, chat in _CASES:
        with tempfile.TemporaryDirectory() as scratch:
            write(path := Path(scratch, "hands.txt"), texts, hands, chat)
            size = f"{hands:,} hands in {path.stat().st_size / 1e6:.0f} MB"
            print(f"{size:<26}{run(Path(scratch, 'home'), 'hands', path, '--json')}")


if __name__ == "__main__":
    main()
