"""Amounts and cards as hand histories write them, and the error for a hand that cannot be read."""

from __future__ import annotations

import re
from datetime import UTC, datetime
from functools import lru_cache

SIGN = r"[^\d\s()\[\]/|.,+-]{0,4}"  # of a currency
MONEY = rf"{SIGN}(\d(?:[\d,.]{{0,20}}\d)?){SIGN}"  # Its one group is the figure.
_LOCAL_SIGN = r"(?:[A-Z]{0,2}\$|\?|[^\x00-\x7f]{1,3})"
# Some clients write an amount as their language does, with spaces: `1 250,50 €` or `$ 10`.
LOCAL_MONEY = rf"(?:{_LOCAL_SIGN} ?)?(\d(?:[\d,.' ]{{0,20}}\d)?)(?: ?{_LOCAL_SIGN})?"
TIME = re.compile(r"(\d{4})[/.-](\d\d?)[/.-](\d\d?)[ ,T-]+(\d\d?):(\d\d?)(?::(\d\d?))?")

_FIGURE = re.compile(
    r"(?P<whole>\d+|[1-9]\d{0,2}(?P<mark>[,.' ])\d{3}(?:(?P=mark)\d{3})*)"
    r"(?:(?!(?P=mark))[.,](?P<part>\d\d?))?"
)
# These are the signs as they arrive from an old Windows file that is read as UTF-8.
_WINDOWS_SIGNS = {sign.encode("cp1252").decode(errors="surrogateescape"): sign for sign in "€£¥"}
_SUITS = str.maketrans("SHDC", "shdc")


class HandError(Exception):
    """Why a hand cannot be read. It quotes no player's name."""


def does_not_add_up(what: str) -> HandError:
    return HandError(f"it does not add up: {what}")


def bomb_pot() -> HandError:
    return HandError("it is a bomb pot, which has no blinds and no play before the flop")


def other_game(name: str) -> HandError:
    return HandError(f"it is another game than no-limit hold'em: {name}")


@lru_cache(4096)
def cents(figure: str) -> int:
    """Read an amount. A comma or point before three digits marks thousands, and is else decimal."""
    if not (found := _FIGURE.fullmatch(figure)):
        raise HandError(f"the amount {figure} cannot be read")
    whole = found["whole"].replace(found["mark"] or ",", "")
    return int(whole + (found["part"] or "").ljust(2, "0"))


def currency_of(amount: str) -> str:
    """The sign of the currency in which an amount is written. Chips have none."""
    sign = amount.strip("0123456789,.' ")
    sign = _WINDOWS_SIGNS.get(sign, sign)
    return sign if sign.isprintable() else "¤"


def time_in(text: str) -> str:
    """Find a date that starts with the year, and its time, and write them as a hand keeps them."""
    if not (found := TIME.search(text)):
        raise HandError("its first line is cut short, or has no date")
    try:
        return datetime(*map(int, found.groups("0"))).isoformat(" ")  # type: ignore[arg-type]
    except ValueError:
        raise HandError("its date is not a real one") from None


def utc_time(text: str) -> str:
    """Read a time in ISO 8601, and write it as a hand keeps it. With no zone it is in UTC."""
    try:
        time = datetime.fromisoformat(text.strip())
        time = time.astimezone(UTC) if time.tzinfo else time
    except (ValueError, OverflowError):
        raise HandError("its time is not written like 2025-08-09T04:23:19Z") from None
    return time.replace(microsecond=0, tzinfo=None).isoformat(" ")


def cards_in(text: str) -> tuple[str, ...]:
    """Split a list of cards. A ten can be written `10`, and a card in upper or lower case."""
    return tuple(re.findall(r"[^\[\], ]+", text.replace("10", "T").upper().translate(_SUITS)))
