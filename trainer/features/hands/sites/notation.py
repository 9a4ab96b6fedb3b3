"""Amounts and cards as hand histories write them, and the error for a hand that cannot be read."""

from __future__ import annotations

import re
from functools import lru_cache

SIGN = r"[^\d\s()\[\]/|.,+-]{0,4}"  # of a currency
MONEY = rf"{SIGN}(\d(?:[\d,.]{{0,20}}\d)?){SIGN}"  # Its one group is the figure.

_FIGURE = re.compile(r"(\d{1,3}(?:,\d{3})+|\d+)(?:\.(\d\d?))?|(\d+),(\d\d?)")
_SUITS = str.maketrans("SHDC", "shdc")


class HandError(Exception):
    """Why a hand cannot be read. It quotes no player's name."""


def does_not_add_up(what: str) -> HandError:
    return HandError(f"it does not add up: {what}")


@lru_cache(4096)
def cents(figure: str) -> int:
    """Read an amount. A comma before three digits marks thousands, and any other is decimal."""
    if not (found := _FIGURE.fullmatch(figure)):
        raise HandError(f"the amount {figure} cannot be read")
    whole, part = found[1] or found[3], found[2] or found[4] or ""
    return int(whole.replace(",", "") + part.ljust(2, "0"))


def cards_in(text: str) -> tuple[str, ...]:
    """Split a list of cards. A ten can be written `10`, and a card in upper or lower case."""
    return tuple(re.findall(r"[^\[\], ]+", text.replace("10", "T").upper().translate(_SUITS)))
