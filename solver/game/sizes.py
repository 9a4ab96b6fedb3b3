"""Bet sizes, and amounts of chips, as players and other tools write them."""

from __future__ import annotations

import math
import re
from decimal import Decimal
from typing import Literal, NamedTuple

from solver.errors import InputError
from solver.holdem.card_text import quoted

ALL_IN = math.inf
UNITS = ("bb", "$")  # what a deck may call its chips
MOST_STREETS = 6

_NUMBER = r"(?:\d+(?:\.\d*)?|\.\d+)"
_SMALLEST_BARE_SIZE = 5
_SPELLINGS = (
    (r"×", "x"),
    (r"^half[ -]?pot$", "1/2"),
    (r"(%|/ ?\d+) ?(of )?(the )?pot$", r"\1"),
    (r" ?chips?$", "c"),
    # Three digits after a comma could be thousands, so only one or two are taken as decimals.
    (r"^((?:\d?e|\$ ?)?\d+),(\d{1,2}(?: ?(?:[%xc$]|bb|x pot))?)$", r"\1.\2"),
)


class Relative(NamedTuple):
    """A size whose share of the pot depends on the node."""

    kind: Literal["multiple", "chips", "geometric"]
    # By the kind: a multiple of the bet faced, chips, or streets (0 means all that are left).
    amount: float
    most: float = ALL_IN  # per cent, for a geometric size
    unit: str = ""  # the unit that the chips were written in, which must be the deck's

    def percent(self, pot: float, faced: float, behind: float, streets_left: int) -> float:
        """`pot` and `behind` are as after a call, and `faced` is the opponent's total bet."""
        if self.kind == "geometric":
            growth = math.pow(1 + 2 * behind / pot, 1 / (self.amount or streets_left))
            percent = min(50 * (growth - 1), self.most)
        else:
            total = self.amount * (faced if self.kind == "multiple" else 1)
            percent = 100 * (total - faced) / pot
        # Rounding gives a round size the same key as if it had been written in per cent.
        return round(percent, 2) if abs(round(percent, 2) - percent) < 1e-10 else percent

    def __str__(self) -> str:
        """Text that reads back as this size."""
        if self.kind == "geometric":
            most = "" if self.most == ALL_IN else f"{_exact(self.most)}%"
            return f"{_exact(self.amount) if self.amount else ''}e{most}"
        if self.unit == "$":
            return f"${_exact(self.amount)}"
        return _exact(self.amount) + ("x" if self.kind == "multiple" else self.unit or "c")


Size = float | Relative  # A float is per cent of the pot.


def read_size(text: str, *, unit_known: bool = False) -> Size:
    """Read a size: `75`, `75%`, `62,5`, `3/4`, `pot`, `a`, `2.5x`, `20c`, `18bb` or `2e75%`."""
    plain = _plain(text)
    if re.fullmatch(r"a|all[ _-]?in", plain):
        return ALL_IN
    if relative := _read_relative(plain):
        return relative
    if re.fullmatch(r"[2-6]e\+?\d{2,3}", plain):
        raise InputError(f"{plain} lacks a per cent sign; write {plain.replace('+', '')}%")
    if pots := re.fullmatch(rf"(?:({_NUMBER}) ?x ?)?pot", plain):
        percent, unit_known = 100 * float(pots[1] or 1), True
    elif fraction := re.fullmatch(rf"({_NUMBER}) ?/ ?({_NUMBER})", plain):
        top, bottom = map(float, fraction.groups())
        percent, unit_known = 100 * top / bottom if bottom else math.nan, True
    elif number := re.fullmatch(rf"(-?{_NUMBER}(?:e[+-]?\d+)?) ?(%?)", plain):
        percent, unit_known = float(number[1]), unit_known or bool(number[2])
    else:
        percent = math.nan
    if not math.isfinite(percent):
        raise InputError(f"{quoted(text)} is not a size; write per cent of the pot, such as 75")
    if percent <= 0:
        raise InputError(f"a size must be above 0, not {text.strip()}")
    if percent < _SMALLEST_BARE_SIZE and not unit_known:
        raise InputError(
            f"{plain} is ambiguous, as sizes are per cent of the pot; "
            f'write {percent * 100:g} or "{plain}%"'
        )
    return percent


def read_chips(text: str) -> tuple[float, str] | None:
    """The amount and the unit, if any, of `7.5`, `86.2bb` or `$1,250`. None if it is not one."""
    plain = _plain(text)
    if re.fullmatch(r"\$ ?[1-9]\d{0,2}(,\d{3})+|\$? ?[1-9]\d{0,2}(,\d{3})+\.\d+ ?(bb)?", plain):
        plain = plain.replace(",", "")
    found = re.fullmatch(rf"(\$)? ?({_NUMBER}) ?(?(1)|(bb|\$|))", plain)
    return (float(found[2]), found[1] or found[3]) if found else None


def fitted(size: Size, unit: str, *, is_raise: bool) -> Size:
    """Return the size as the rules hold it, without a unit. Refuse one that cannot apply."""
    if not isinstance(size, Relative):
        return size
    if size.kind == "multiple" and not is_raise:
        raise InputError(
            f"{size} is a size for a raise; to bet that many pots, write {100 * size.amount:g}%"
        )
    if size.unit not in ("", unit):
        amount = _exact(size.amount)
        counts = f"counts in {unit}" if unit else "has no unit"
        raise InputError(
            f"{size} is no size here, as this deck {counts}; write {amount}c for chips, or"
            f" {amount}%"
        )
    return size._replace(unit="")


def _plain(text: str) -> str:
    plain = " ".join(text.lower().split())
    for pattern, usual in _SPELLINGS:
        plain = re.sub(pattern, usual, plain)
    return plain


def _read_relative(plain: str) -> Relative | None:
    if found := re.fullmatch(rf"(\d*)e(?:({_NUMBER}) ?%)?", plain):
        if found[1] and not 1 <= float(found[1]) <= MOST_STREETS:
            raise InputError(
                f"{quoted(plain)} is not a size; the number before e is of streets, from 1 to"
                f" {MOST_STREETS}"
            )
        size = Relative("geometric", float(found[1] or 0), float(found[2] or ALL_IN))
        figure = float(found[2] or 100)
        if 0 < figure < 1:
            raise InputError(f"{quoted(plain)} caps the size at under 1% of the pot")
    elif found := re.fullmatch(rf"({_NUMBER}) ?([xc])", plain):
        size = Relative("multiple" if found[2] == "x" else "chips", figure := float(found[1]))
        if size.kind == "multiple" and figure <= 1:
            raise InputError(f"a raise is to more than the bet faced, so {plain} is no size")
    elif (chips := read_chips(plain)) and chips[1]:
        size = Relative("chips", figure := chips[0], unit=chips[1])
    else:
        return None
    if not 0 < figure < 1e15:
        raise InputError(f"a size must be above 0 and have at most 15 digits, not {quoted(plain)}")
    return size


def _exact(number: float) -> str:
    """Write every digit, and no exponent, since an `e` would read as a geometric size."""
    return format(Decimal(repr(number)).normalize(), "f")
