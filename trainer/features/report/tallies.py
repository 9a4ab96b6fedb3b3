"""The totals behind a report. SQL adds them up, since there may be 100,000 hands."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

from trainer.features.report.filters import Filters
from trainer.records.grades import DEPENDS
from trainer.store.database import Database

# A move is an index: to fold, to check or call, or to bet or raise.
FOLD, CALL, RAISE = MOVES = range(3)
GRADED, WAITING, UNGRADED = "graded", "waiting", "ungraded"

_USUAL = 0.98  # A move that the solver makes this often with the hand is part of no habit.
# A move that the solver makes this often loses nothing, whatever a rough solve says, unless it
# is graded as a mistake. Such noise is never negative, so it would add up. No total here has it.
_MIXED = 0.05
_MOST_HANDS_BY_THE_SECOND = 5000

# A cross join makes SQLite narrow the decisions first, and look up only the hands of the rest.
_FROM = "decisions CROSS JOIN results USING (hand_key)"
_IS_GRADED = "lost NOT NULL"
_IS_MISTAKE = f"(grade != 'correct' AND {_IS_GRADED})"
_MOVE_OF = "CASE WHEN {0} = 'fold' THEN 0 WHEN {0} IN ('check', 'call') THEN 1 ELSE 2 END"
_MOVE = _MOVE_OF.format("action")
# The solver's likeliest move. Where its chances are unknown, it is the one with the most EV.
_BEST = f"""CASE WHEN folds IS NULL THEN {_MOVE_OF.format("best")}
    WHEN folds > max(calls, raises) THEN 0 WHEN calls > raises THEN 1 ELSE 2 END"""
_CHANCE = """CASE WHEN action = 'fold' THEN folds WHEN action IN ('check', 'call') THEN calls
    ELSE raises END"""
_LOST = f"iif(lost > 0 AND ({_IS_MISTAKE} OR {_CHANCE} < {_MIXED}), lost, 0)"
_PLACE = """street, decisions.pot, decisions.position, situation,
    iif(street = 'preflop', opponent, NULL), role, price NOT NULL"""


class Place(NamedTuple):
    """All that a report tells apart about where a decision was made."""

    street: str
    pot: str
    position: str
    situation: str
    opponent: str | None  # before the flop
    role: str | None  # of the hand, after the flop
    is_facing: bool  # whether there was something to call


class Cell(NamedTuple):
    """The decisions in one place that had one move and stand alike."""

    place: Place
    move: int
    standing: str  # `GRADED`, `DEPENDS`, `WAITING` or `UNGRADED`
    better: int | None  # If they are mistakes, this is the solver's move.
    times: int
    pots: float  # their sizes, added up
    lost: float
    surely_lost: float  # beyond the margins
    compared: int  # those for which the solver's chances are known
    means: tuple[float, ...]  # by move: how many times the solver would make it
    variances: tuple[float, ...]

    @property
    def mistakes(self) -> int:
        return 0 if self.better is None else self.times


class Departure(NamedTuple):
    """A decision that was a mistake, or that the solver often makes otherwise."""

    place: Place
    move: int
    key: str
    id: str
    number: int
    cards: str
    best: int  # a move
    chance: float  # of the solver's making the same move
    lost: float
    is_mistake: bool


class RiverCall(NamedTuple):
    key: str
    id: str
    number: int
    place: Place
    price: float
    won: float  # the share of the pot
    pot: float  # in big blinds


class Period(NamedTuple):
    start: str
    hands: int
    won: float
    lost: float


class Errors(NamedTuple):
    """The graded decisions before the flop with one class of hands."""

    times: int
    mistakes: int
    off_chart: int  # those that lost by a move that the solver does not make
    lost: float
    too_tight: float  # what the folds lost


class Tallies:
    def __init__(self, database: Database, filters: Filters) -> None:
        self._database, self._filters = database, filters
        self._where = f"{filters.played} AND {filters.narrowing}"
        self._departures: dict[str, Mapping[tuple[Place, int], list[Departure]]] = {}

    def _rows(self, query: str) -> list[Any]:
        return [*map(tuple, self._database.rows(query, **self._filters.values))]

    @cached_property
    def _decisions(self) -> str:
        """The decisions in view, as a table and a condition. It skips a join that drops nothing."""
        has_any = "EXISTS (SELECT 1 FROM decisions WHERE hand_key = results.hand_key)"
        left_out = f"NOT ({self._filters.played}) AND {has_any}"
        if self._rows(f"SELECT 1 FROM results WHERE {left_out} LIMIT 1"):
            return f"{_FROM} WHERE {self._where}"
        return f"decisions WHERE {self._filters.narrowing}"

    def hands(self) -> tuple[int, int]:
        """How many hands were played, and how many of those are in view."""
        query = f"SELECT count(*), total({self._filters.shown}) FROM results"
        ((played, shown),) = self._rows(f"{query} WHERE {self._filters.played}")
        return played, int(shown)

    def keys(self) -> list[str]:
        """The hands in view, by what their mistakes lost, and then by what was won or lost.

        If nothing narrows the view, typed hands lead, and hands that have no result come last.
        """
        filters = self._filters
        others = (
            "results.position IS NULL" if filters == Filters(filters.is_tournament) else "FALSE"
        )
        rows = self._rows(f"""
            SELECT hand_key FROM results LEFT JOIN (
                SELECT hand_key, total(lost) AS lost FROM decisions
                WHERE {_IS_MISTAKE} AND {filters.narrowing} GROUP BY 1
            ) USING (hand_key)
            WHERE ({filters.played} AND {filters.shown}) OR {others}
            ORDER BY hand_key LIKE 'typed:%' DESC, lost DESC, abs(won) DESC, played_at DESC
        """)
        return [key for (key,) in rows]

    def cells(self) -> list[Cell]:
        standing = f"""CASE WHEN {_IS_GRADED} THEN '{GRADED}' WHEN grade NOT NULL THEN '{DEPENDS}'
            WHEN reason IS NULL THEN '{WAITING}' ELSE '{UNGRADED}' END"""
        # SQLite sorts by one text much faster than by as many columns.
        rows = self._rows(f"""
            SELECT {_PLACE}, {_MOVE}, {standing}, iif({_IS_MISTAKE}, {_BEST}, NULL), count(*),
                total(pot_size),
                total({_LOST}), total(max({_LOST} - coalesce(margin, 0), 0)),
                count(folds), total(folds), total(calls), total(raises),
                total(folds * (1 - folds)), total(calls * (1 - calls)), total(raises * (1 - raises))
            FROM {self._decisions}
            GROUP BY street || decisions.pot || decisions.position || situation || (price IS NULL)
                || coalesce(iif(street = 'preflop', opponent, role), '') || action
                || iif({_IS_MISTAKE}, {_BEST}, coalesce(grade, reason IS NULL) || '.')
        """)
        return [Cell._make((Place(*r[:7]), *r[7:15], r[15:18], r[18:])) for r in rows]

    def departures(self, street: str) -> Mapping[tuple[Place, int], list[Departure]]:
        """A street's departures, by place and move. There are many, so they are read once."""
        if street not in self._departures:
            found = defaultdict(list)
            for row in self._rows(f"""
                SELECT {_PLACE}, {_MOVE}, hand_key, id, number, cards, {_BEST},
                    coalesce({_CHANCE}, 0), {_LOST}, {_IS_MISTAKE}
                FROM {_FROM} WHERE street = '{street}' AND {_IS_GRADED}
                    AND ({_CHANCE} < {_USUAL} OR {_IS_MISTAKE}) AND {self._where}
            """):
                place = Place._make(row[:7])
                found[place, row[7]].append(Departure(place, *row[7:]))
            self._departures[street] = found
        return self._departures[street]

    def progress(self) -> tuple[int, int]:
        """How many decisions there are, and how many have a grade."""
        query = f"SELECT count(*), count(grade) FROM {self._decisions}"
        ((decisions, graded),) = self._rows(query)
        return decisions, graded

    def river_calls(self) -> list[RiverCall]:
        """Every call whose outcome is known, graded or not."""
        rows = self._rows(f"""
            SELECT hand_key, results.id, number, {_PLACE}, price, decisions.won,
                (SELECT big_blinds FROM real_hands WHERE key = hand_key)
            FROM {_FROM} WHERE decisions.won NOT NULL AND {self._where}
        """)
        return [RiverCall._make((*row[:3], Place(*row[3:10]), *row[10:])) for row in rows]

    def reasons(self) -> list[tuple[str, int]]:
        """Why decisions have no grade, commonest first."""
        return self._rows(f"""
            SELECT reason, count(*) FROM {_FROM} WHERE reason NOT NULL AND {self._where}
            GROUP BY 1 ORDER BY 2 DESC, 1
        """)

    def preflop_errors(self) -> dict[str, Errors]:
        rows = self._rows(f"""
            SELECT cards, count(*), count(iif({_IS_MISTAKE}, 1, NULL)),
                count(nullif({_LOST}, 0)), total({_LOST}), total({_LOST} * (action = 'fold'))
            FROM {self._decisions} AND street = 'preflop' AND {_IS_GRADED} GROUP BY 1
        """)
        return {cards: Errors(*figures) for cards, *figures in rows}

    def periods(self, hands: int) -> list[Period]:
        """The hands in view that have a date, in order: by the hour if there are many."""
        start = f"substr(played_at, 1, {13 if hands > _MOST_HANDS_BY_THE_SECOND else 19})"
        query = f"SELECT {start}, total({_LOST}) FROM {_FROM} WHERE lost > 0 AND {self._where}"
        lost = dict(self._rows(f"{query} GROUP BY 1"))
        rows = self._rows(f"""
            SELECT {start}, count(*), total(won) FROM results
            WHERE played_at != '' AND {self._filters.played} AND {self._filters.shown}
            GROUP BY 1 ORDER BY 1
        """)
        return [Period(start, times, won, lost.get(start, 0.0)) for start, times, won in rows]

    def choices(self, column: str) -> dict[str, int]:
        """Each value of an expression over `results`, with its number of hands in this game."""
        rows = self._rows(f"""
            SELECT {column}, count(*) FROM results
            WHERE position NOT NULL AND is_tournament = :is_tournament GROUP BY 1 ORDER BY 1
        """)
        return dict(rows)
