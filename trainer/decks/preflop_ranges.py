"""The named preflop ranges, and which of them a seat holds after the betting before the flop."""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

from solver.errors import InputError, located, printable, suggest
from solver.holdem.cards import COMBOS
from solver.holdem.ranges import ParsedRange, read_range
from solver.table.table import positions
from trainer.decks.file import read_table
from trainer.decks.topic import BUILT_IN_FOLDER

SOLVED_RANGES = BUILT_IN_FOLDER / "preflop-ranges.toml"
USUAL_GAME = "preflop"
MODEL_WRITTEN = "model-written"

Move = Literal["fold", "check", "call", "raise"]

_LONGEST_NAME = 60
_GROUPS = {"UTG": "early", "HJ": "early", "CO": "late", "BTN": "late"}
_ABOUT_A_COPY = """\
# Your own preflop ranges. A range that you edit here replaces the shipped ones of that name, at
# every depth. A line that you leave as it is, or delete, changes nothing. Nor do the shipped flops
# change with this file.
#
# A name is a seat, its last action before the flop, and whose raise that answered:
#
#   seat     UTG, HJ, CO, BTN, SB or BB. At a larger table every seat before HJ counts as UTG.
#   vs       a seat, or early (UTG, HJ), late (CO, BTN) or blinds (SB, BB).
#
# The most exact name is used: "CO call vs HJ" if there is one, then "CO call vs early", "CO call",
# "call vs early" and "call". A hand with :0.5 is played that way half of the time.

"""


@dataclass(frozen=True)
class NamedRange:
    name: str
    text: str
    is_own: bool = False  # from the player's copy
    game: str = ""  # the solved game that it comes from, if any

    @property
    def share(self) -> float:
        """The range's share of all 1,326 combos."""
        return sum(read_range(self.text).weights.values()) / len(COMBOS)

    @property
    def is_model_written(self) -> bool:
        return not (self.is_own or self.game)

    @property
    def source(self) -> str:
        if self.game:
            return f"solved in {self.game}"
        return "yours" if self.is_own else MODEL_WRITTEN

    @property
    def label(self) -> str:
        return f"{self.name} ({self.source})"


@dataclass(frozen=True)
class PreflopRanges:
    _by_key: Mapping[str, NamedRange]

    @property
    def all(self) -> list[NamedRange]:
        return list(self._by_key.values())

    def in_game(self, game: str) -> PreflopRanges:
        """The ranges of another solved game. The player's own stay, whatever the game."""
        return _collected([*shipped_ranges(game).all, *(each for each in self.all if each.is_own)])

    def name_of(self, text: str) -> str | None:
        """The name of the range with this text, here or in any other solved game."""
        return next(
            (each.name for each in (*self.all, *_ever_shipped()) if each.text == text), None
        )

    def as_file(self) -> str:
        """The text of a copy for the player to edit."""
        lines = (f'"{each.name}" = "{each.text}"  # {each.source}\n' for each in self.all)
        return _ABOUT_A_COPY + "".join(lines)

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
def model_ranges() -> PreflopRanges:
    table = read_table(BUILT_IN_FOLDER / "model-ranges.toml")
    return _collected(NamedRange(name, str(text)) for name, text in table.items())


@cache
def shipped_ranges(game: str = USUAL_GAME) -> PreflopRanges:
    """The ranges of a solved game, and model-written ones for the names that it has none for."""
    games, solved = _solved_ranges(), []
    for name, entry in games[game].items():
        source = game if isinstance(entry, str) else entry["from"]
        solved.append(NamedRange(name, games[source][name], game=source))
    return _collected([*model_ranges().all, *solved])


@cache
def _solved_ranges() -> dict[str, Any]:
    return read_table(SOLVED_RANGES)


@cache
def _ever_shipped() -> list[NamedRange]:
    every = (*map(shipped_ranges, _solved_ranges()), model_ranges())
    return [each for ranges in every for each in ranges.all]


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
        own[_key(name)] = NamedRange(shipped.name if shipped else name, text, is_own=True)
    # A line that was never edited would otherwise hold its name to one depth, or to an old release.
    unedited = {(each.name, each.text) for each in _ever_shipped()}
    edited = (each for each in own.values() if (each.name, each.text) not in unedited)
    return _collected([*shipped_ranges().all, *edited])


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
