"""How long a real hand takes to grade, by the clock: `python benchmarks/real_hands.py`.

Each is 100 big blinds deep and goes to the river, and nothing of it is solved beforehand.
"""

import tempfile
import time
from contextlib import closing
from pathlib import Path

from trainer.drill.context import Context
from trainer.features.hands.as_played import grade_spot
from trainer.features.hands.spots import Assumptions
from trainer.features.spots.fields import Fields
from trainer.features.spots.typed_hand import typed_hand
from trainer.folders import Folders
from trainer.store.store import Store

_KEYS = ("oop.range", "ip.range", "pot", "stack", "board", "seat", "cards", "action")
_OPEN = ("BB call vs BTN", "BTN open", "5.5bb", "97.5bb")
_CUTOFF = ("CO open", "BTN call vs CO", "6.5bb", "97.5bb")
_THREE_BET = ("SB 3-bet vs late", "BTN call 3-bet", "22bb", "89.5bb")
_HANDS = {
    "the big blind calls down": (*_OPEN, "Kc8s4h9d2s", "oop", "Ah8h", "x b35% c x b70% c x b80% c"),
    "the button is check-raised": (*_OPEN, "Qs9h5d2c7c", "ip", "AhQd", "x b30% r55% c b60% c x x"),
    "the big blind leads": (*_OPEN, "Ac7d2hJs3s", "ip", "KhKd", "b18% c b45% c x b50% c"),
    "cutoff against button": (*_CUTOFF, "Td8c3s2hKs", "oop", "AhTh", "b45% c x b65% c x x"),
    "three-bet pot": (*_THREE_BET, "Jd7s2c5hQs", "ip", "AsJs", "b28% c x b40% c x x"),
}


def report() -> None:
    for name, texts in _HANDS.items():
        hand = typed_hand(Fields(dict(zip(_KEYS, texts, strict=True))))
        with tempfile.TemporaryDirectory() as home, closing(Store(Path(home))) as store:
            began = time.perf_counter()
            _, answers = grade_spot(
                Assumptions(hand, ("", ""), False), 1, Context(Folders.under(Path(home)), store)
            )
            print(f"{name}: {len(answers)} decisions in {time.perf_counter() - began:.0f} s")


if __name__ == "__main__":
    report()
