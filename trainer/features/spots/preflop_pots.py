"""The pot and the stacks that named ranges imply, at the sizes of the shipped flops."""

from __future__ import annotations

import re
from collections.abc import Sequence

from trainer.decks.preflop_ranges import NamedRange

_STACK = 100.0  # big blinds, as are all amounts here
_BLINDS = {"sb": 0.5, "bb": 1.0}
# What each player has put in. The first of these words that a name holds is its action.
_PUT_IN = {
    "5-?bet": _STACK,
    "4-?bet": 23.0,
    "3-?bet|limp-raise": 10.5,
    "isolate|limp-call": 4.0,
    "open|call": 2.5,
    "limp|check": 1.0,
}


def pot_and_stack(ranges: Sequence[NamedRange]) -> tuple[float, float] | None:
    """On the flop. None if no name tells an action, or if the players are already all-in."""
    names = " / ".join(each.name for each in ranges).lower()
    put_in = next((bb for word, bb in _PUT_IN.items() if re.search(rf"\b({word})\b", names)), None)
    if put_in is None or put_in == _STACK:
        return None
    folded = [bb for seat, bb in _BLINDS.items() if not re.search(rf"\b{seat}\b", names)]
    dead = 0.0 if "heads-up" in names else sum(folded)
    return 2 * put_in + dead, _STACK - put_in
