"""A share of the whole, typed as people write one: 25, 25%, 1/4, 0.25, 3:1 or 33,3."""

from __future__ import annotations

import re
import unicodedata

from solver.errors import InputError
from trainer.records.wording import percent

FORMS = "25, 25%, 1/4 or 0.25"
_NUMBER = r"(\d{1,9}(?:\.\d{0,20})?|\.\d{1,20})"
_PER_CENT = r" ?(?:%|per ?cent|pct)"
_LEAST_BARE = 5  # No answer is so few per cent, and "3" may well be short for 3:1.


def read_share(typed: str, is_under_half: bool) -> float:
    """Odds do not say which side is meant, unless the answer `is_under_half` by its nature."""
    text = _tidy(typed)
    if not text:
        raise InputError(f"type a share, such as {FORMS}")
    if found := re.fullmatch(rf"{_NUMBER} ?(?::|to|-to-) ?{_NUMBER}", text):
        return _from_odds(text, float(found[1]), float(found[2]), is_under_half)
    if found := re.fullmatch(rf"(\d{{1,2}}) (\d)/([1-9])(?:{_PER_CENT})?", text):
        share = (int(found[1]) + int(found[2]) / int(found[3])) / 100
    elif found := re.fullmatch(rf"{_NUMBER} ?(?:/|in|out of) ?{_NUMBER}", text):
        top, bottom = float(found[1]), float(found[2])
        if not bottom:
            raise InputError(f"{text} divides by 0")
        if top > bottom:
            raise InputError(f"{text} is over 100%; for odds, type {found[1]}:{found[2]}")
        share = top / bottom
    elif found := re.fullmatch(_NUMBER + _PER_CENT, text):
        share = float(found[1]) / 100
    elif re.fullmatch(_NUMBER, text):
        share = _from_bare(text)
    else:
        raise InputError(f"{typed.strip()[:30]!r} is not a share; type one such as {FORMS}")
    if share > 1:
        raise InputError(f"{text} is over 100%")
    return share


def _tidy(typed: str) -> str:
    spaced = re.sub("(?=[¼-¾⅐-⅞])", " ", typed)  # or 33⅓ would become 331/3
    text = unicodedata.normalize("NFKC", spaced).replace("\u2044", "/").replace(",", ".")
    return " ".join(text.lower().split())


def _from_bare(text: str) -> float:
    number = float(text)
    if 1 <= number < _LEAST_BARE:
        other = "100%" if number == 1 else f"odds of {number:g}:1"
        raise InputError(f"{text} could mean {number:g}% or {other}; type the one you mean")
    return number if number < 1 else number / 100


def _from_odds(text: str, first: float, second: float, is_under_half: bool) -> float:
    if not (first and second):
        raise InputError(f"{text} is not odds: both sides must be above 0")
    share = min(first, second) / (first + second)
    if is_under_half or first == second:
        return share
    raise InputError(
        f"{text} could mean {percent(share)} or {percent(1 - share)} here; type the one you mean"
    )
