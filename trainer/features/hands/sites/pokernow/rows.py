"""The rows of a PokerNow log in the order of play, however a spreadsheet has saved them.

A row has an entry, its time, and a number that rises through the log. The site writes the newest
first. The rows are sorted in a temporary database, so that a long log needs no more memory.
"""

from __future__ import annotations

import csv
import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

START, STACKS = "-- starting hand #", "Player stacks: "

_HEADER = re.compile(r"\W*(?:(?:entry|at|order)(?:\W+|$)){2,3}", re.I)
_ENTRY = re.compile(r"-- (?:start|end)ing hand #\d| @ [\w-]+\"* (?:folds|checks|calls|posts)")
_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?(?:Z|[+-]\d\d:?\d\d)?")
_DELIMITERS = ",;\t|"
# A spreadsheet that expects semicolons takes the whole row for one cell.
_IN_ONE_CELL = re.compile(rf"(.*),({_TIME.pattern})(?:,(.*))?")
_ORDER = re.compile(r"\d{1,18}")  # A spreadsheet may round it to 1.66E+14, which is of no use.


class Row(NamedTuple):
    line: int
    entry: str
    at: str


def is_log(start: Sequence[str]) -> bool:
    return any(_HEADER.fullmatch(x) or (_ENTRY.search(x) and _TIME.search(x)) for x in start)


class Log:
    """The rows of one file, which can be gone through more than once."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.undated: int | None = None  # the first line of a hand whose time cannot be read
        self._database = sqlite3.connect("", check_same_thread=False)
        self._database.execute("CREATE TABLE log (part, line, entry, at, number)")
        self._database.executemany("INSERT INTO log VALUES (?, ?, ?, ?, ?)", self._rows_in(lines))
        self._order = "number, line DESC" if self._is_numbered() else f"at, line {self._way()}"

    def parts(self) -> list[int]:
        """Logs that were joined into one file are told apart by their headers."""
        self._database.execute("CREATE INDEX by_part ON log (part)")
        return [part for (part,) in self._database.execute("SELECT DISTINCT part FROM log")]

    def rows(self, part: int) -> Iterator[Row]:
        query = f"SELECT line, entry, at FROM log WHERE part = ? ORDER BY {self._order}"
        for line, entry, at in self._database.execute(query, (part,)):
            yield Row(line, entry.decode(errors="surrogatepass"), at)

    def close(self) -> None:
        self._database.close()

    def _rows_in(self, lines: Iterable[str]) -> Iterator[tuple[int, int, bytes, str, int | None]]:
        part, delimiter = 0, ","
        for number, written in enumerate(lines, 1):
            line = written.replace("\xa0", " ").lstrip("\ufeff")
            if not (cells := _cells(line, delimiter)):
                for other in _DELIMITERS:
                    if cells := _cells(line, other):
                        delimiter = other
                        break
            if cells:
                entry, at, order = cells
                yield part, number, entry.encode(errors="surrogatepass"), at, order
            elif _HEADER.fullmatch(line):
                part += 1
            elif START in line:
                self.undated = self.undated or number

    def _is_numbered(self) -> bool:
        """Whether the rows' numbers are whole. Rounding makes many of them the same."""
        query = "SELECT count(number) = count(*) AND count(DISTINCT number) >= count(DISTINCT at)"
        return bool(self._database.execute(f"{query} FROM log").fetchone()[0])

    def _way(self) -> str:
        """Which way rows of the same time run. A hand's stacks follow its first row at once."""
        query = "SELECT min(line) FROM log WHERE substr(entry, 1, ?) = ? GROUP BY at HAVING at = ?"
        first = "SELECT at FROM log WHERE substr(entry, 1, ?) = ? LIMIT 1"
        at = self._database.execute(first, (len(START), START.encode())).fetchone() or ("",)
        start, stacks = (
            self._database.execute(query, (len(words), words.encode(), *at)).fetchone() or (0,)
            for words in (START, STACKS)
        )
        return "ASC" if start < stacks else "DESC"


def _cells(line: str, delimiter: str) -> tuple[str, str, int | None] | None:
    """A row's entry, time and number, in whatever order its columns stand."""
    try:  # Each line is read alone, so that a stray quotation mark spoils no other.
        written = next(csv.reader([line], delimiter=delimiter), [])
    except csv.Error:
        return None
    cells = [*filter(None, map(str.strip, written))]
    if len(cells) > 3 and written[1].startswith(" "):  # The entry's own commas are not quoted.
        cells = [line.strip()] if _IN_ONE_CELL.fullmatch(line.strip()) else cells
    if len(cells) == 1 and (whole := _IN_ONE_CELL.fullmatch(cells[0])):
        cells = [*whole.groups("")]
    entry, at, order = "", "", None
    for cell in cells:
        if not cell[:1].isdigit():
            entry = entry or cell
        elif _TIME.fullmatch(cell):
            at = cell
        elif _ORDER.fullmatch(cell):
            order = int(cell)
        elif " @ " in cell:  # It starts with a player's name, which has lost its quotation marks.
            entry = cell
    return (entry.lstrip("'"), at, order) if entry and at else None
