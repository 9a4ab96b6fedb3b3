"""The named preflop ranges, and which of them a seat holds after the betting before the flop."""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from solver.errors import InputError, located, printable, suggest
from solver.holdem.cards import COMBOS
from solver.holdem.ranges import ParsedRange, read_range
from solver.table.table import positions
from trainer.decks.file import read_table
from trainer.decks.topic import BUILT_IN_FOLDER

SHIPPED_RANGES = BUILT_IN_FOLDER / "preflop-ranges.toml"
CAVEAT = "The preflop ranges are assumptions, not solved."

Move = Literal["fold", "check", "call", "raise"]

_LONGEST_NAME = 60
_GROUPS = {"UTG": "early", "HJ": "early", "CO": "late", "BTN": "late"}


@dataclass(frozen=True)
class NamedRange:
    name: str
    text: str
    is_own: bool = False  # from the player's copy

    @property
    def share(self) -> float:
        """The range's share of all 1,326 combos."""
        return sum(read_range(self.text).weights.values()) / len(COMBOS)

    @property
    def label(self) -> str:
        return f"{self.name} ({'yours' if self.is_own else 'assumed'}, not solved)"


@dataclass(frozen=True)
class PreflopRanges:
    _by_key: Mapping[str, NamedRange]

    @property
    def all(self) -> list[NamedRange]:
        return list(self._by_key.values())

    def find(self, name: str) -> NamedRange | None:
        return self._by_key.get(_key(name))

    def named(self, name: str) -> NamedRange:
        if found := self.find(name):
            return found
        hint = suggest(name, [each.name for each in self.all])
        raise InputError(f"no range is named {name!r}; {hint}")

    def read(self, text: str) -> ParsedRange:
        """Read a range's name or range text. A misspelt name gets a suggestion."""
        if found := self.find(text):
            return read_range(found.text)
        try:
            return read_range(text)
        except InputError:
            names = {each.name.lower(): each.name for each in self.all}
            if close := difflib.get_close_matches(text[:_LONGEST_NAME].lower(), names, n=1):
                cause = f"no range has that name; did you mean {names[close[0]]!r}?"
                raise InputError(cause) from None
            raise

    def after(self, position: str, moves: Sequence[tuple[str, Move]], players: int) -> NamedRange:
        """The range that a seat takes to the flop. `moves` leaves out the blinds."""
        action, against = _last_action(position, moves)
        seat, other = _six_handed(position), _six_handed(against)
        whose = [f" vs {other}", f" vs {_GROUPS.get(other, 'blinds')}"] if against else []
        subjects = [*[f"heads-up {seat} "] * (players == 2), f"{seat} ", ""]
        names = [f"{subject}{action}{vs}" for subject in subjects for vs in (*whose, "")]
        # A history can show what no name fits, such as a check from a seat that posted late.
        names.append("BB check" if action == "check" else "SB open")
        return next(filter(None, map(self.find, names)))


@cache
def shipped_ranges() -> PreflopRanges:
    table = read_table(SHIPPED_RANGES)
    return _collected(NamedRange(name, str(text)) for name, text in table.items())


def load_ranges(own_file: Path) -> PreflopRanges:
    """The shipped ranges, overridden by those in the player's own file if it exists."""
    try:
        table = read_table(own_file)
    except FileNotFoundError:
        return shipped_ranges()
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", file=own_file) from None
    own: dict[str, NamedRange] = {}
    for written, text in table.items():
        name = " ".join(printable(written).split())
        with located(file=own_file, key=name):
            if not isinstance(text, str):
                raise InputError('must be a range in quotes, as in "BTN open" = "22+, A2s+"')
            if _key(name) in own:
                raise InputError("given twice")
            read_range(text)
        shipped = shipped_ranges().find(name)
        is_unchanged = shipped is not None and shipped.text == text
        own[_key(name)] = NamedRange(shipped.name if shipped else name, text, not is_unchanged)
    return _collected([*shipped_ranges().all, *own.values()])


def _collected(ranges: Iterable[NamedRange]) -> PreflopRanges:
    return PreflopRanges({_key(each.name): each for each in ranges})


def _key(name: str) -> str:
    """Normalise a name, so that "bb 3bet vs. late" matches "BB 3-bet vs late"."""
    return "".join(filter(str.isalnum, name.casefold()))


def _six_handed(position: str) -> str:
    return position if position in positions(6) else "UTG"


def _last_action(position: str, moves: Sequence[tuple[str, Move]]) -> tuple[str, str]:
    """Name the seat's last action as the range file does, with the seat that it responded to."""
    found = "check", ""
    raisers: list[str] = []
    limpers: list[str] = []
    for seat, move in moves:
        if seat == position and move != "fold":
            action = _action_name(move, len(raisers), seat in raisers, seat in limpers, limpers)
            found = action, (raisers or limpers or [""])[-1]
        if move == "raise":
            raisers.append(seat)
        elif move == "call" and not raisers:
            limpers.append(seat)
    return found


def _action_name(
    move: Move, raises: int, has_raised: bool, has_limped: bool, limpers: Sequence[str]
) -> str:
    match move, raises:
        case "check", _:
            return "check"
        case "raise", 0:
            return "isolate" if limpers else "open"
        case "raise", 1 if has_limped:
            return "limp-raise"
        case "raise", _:
            return f"{min(raises + 2, 5)}-bet"
        case _, 0:
            return "limp"
        case _, 1:
            return "limp-call" if has_limped else "call"
        case _, 2 if not has_raised:
            return "cold-call 3-bet"
    return f"call {min(raises + 1, 5)}-bet"
