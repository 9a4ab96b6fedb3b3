"""Figures and lists as they are written in every message for the player."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence


def trimmed(number: float, places: int, thousands: str = "") -> str:
    """Write a number to at most `places` decimals, with no trailing zeros and never as "-0"."""
    text = f"{round(number, places) + 0.0:{thousands}.{places}f}"
    return text.rstrip("0").rstrip(".") if places else text


def listing(items: Sequence[str], joiner: str = "or") -> str:
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def megabytes(count: float) -> str:
    return f"{max(count / 1e6, 1):,.0f} MB"


def duration(seconds: float) -> str:
    """Write a wait roughly: in whole seconds, minutes or hours."""
    if seconds < 90:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 2 * 3600 else f"{seconds / 3600:,.0f} hours"


def rounds(count: int) -> str:
    return "one round" if count == 1 else f"{count} rounds"


def rough_share(fraction: float) -> str:
    """Write a part of a range in whole per cent, but never as none or all of it."""
    return "<1%" if fraction < 0.005 else ">99%" if 0.995 <= fraction < 1 else f"{fraction:.0%}"


def weights_in_words(range_text: str) -> str:
    """Write a range's weights as percentages, so that "JJ:0.25" reads "JJ 25%"."""
    return re.sub(r":(\d*\.?\d+(?:e-\d+)?)", lambda m: f" {rough_share(float(m[1]))}", range_text)


def whole_number(weight: float) -> str:
    """Write a weighted count of hands without its fraction."""
    return "under 1" if 0 < weight <= 0.5 else f"{weight:,.0f}"


def combos(weights: Iterable[float]) -> str:
    amount = whole_number(sum(weights))
    return f"{amount} combo{'' if amount in ('1', 'under 1') else 's'}"
