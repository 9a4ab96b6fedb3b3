"""Merging imported or salvaged progress into a store.

Queries take the order of the rows as the order of play, so a merge must keep that order.
"""

from __future__ import annotations

import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import datetime

from solver.errors import InputError
from trainer.records.answer import AnyAnswer, DrillExtras, HandRecord
from trainer.records.grades import Grade
from trainer.store import rows, schema
from trainer.store.checksums import insert
from trainer.store.migration import scratch
from trainer.store.packing import Packer

History = dict[str, str]  # This maps each id to its time, in the order of play.
_Review = tuple[str, str | None, Grade, datetime]  # the card's key, `retry_of`, the grade and when

TIMES = {"drills": "started_at", "answers": "answered_at"}  # the tables whose order matters
_STANDS = f"drill_id NOT IN ({rows.SUPERSEDED})"


class Batch:
    """Progress being imported. It waits in a temporary file, so the store is locked briefly."""

    def __init__(self) -> None:
        self.connection = scratch("")
        self.connection.execute("DROP INDEX first_attempts")  # Nothing is totalled here.
        self._packer = Packer(self.connection)
        self._drills: set[str] = set()
        self._reviews: dict[str, _Review] = {}

    def close(self) -> None:
        self.connection.close()

    def add(self, record: AnyAnswer, ending: HandRecord | None) -> None:
        if record.id in self._reviews:
            return
        if record.drill.id not in self._drills:
            self._drills.add(record.drill.id)
            rows.insert_drill(self.connection, record.drill)
        if ending:
            rows.insert_hand(self.connection, record.drill.id, ending)
        rows.insert_answer(self.connection, record, self._packer)
        self._reviews[record.id] = _review_of(record)

    def add_drill(self, extras: DrillExtras) -> None:
        rows.insert_drill(self.connection, extras.drill)
        rows.amend_drill(self.connection, extras.drill.id, extras.passed, extras.drill.guess)
        for ending in extras.quiet_hands:
            rows.insert_hand(self.connection, extras.drill.id, ending)

    def has_first_attempt(self, answer_id: str) -> bool:
        return answer_id in self._reviews and self._reviews[answer_id][1] is None

    def merge_into(self, store: sqlite3.Connection) -> int:
        """Add the batch within the caller's transaction. Returns how many answers were new."""
        ours, source = {table: _history(store, table) for table in TIMES}, self.connection
        store.execute(schema.HOLD_INDEXES)
        store.execute("PRAGMA defer_foreign_keys = ON")
        added = self._reviews.keys() - ours["answers"].keys()
        plain = source.cursor()
        plain.row_factory = None
        tables = ("games", "drills", "hands", "real_hands", "gradings", "decisions")
        for table in (*tables, *(("primers", "answers") if added else ())):
            statement = rows.merger(table)
            store.executemany(statement, plain.execute(f"SELECT * FROM {table} ORDER BY rowid"))
        # A hand with no result has its rows made again, from the grading that now stands.
        store.executemany(
            "DELETE FROM results WHERE hand_key = ?", plain.execute("SELECT key FROM real_hands")
        )
        for row in source.execute("SELECT * FROM drills WHERE passed OR guess NOT NULL"):
            rows.amend_drill(store, row["id"], row["passed"], row["guess"])
        for table in filter(ours.get, TIMES):
            put_in_order(store, table, interleaved(ours[table], _history(source, table)))
        if added:
            reschedule(store, {key: self._reviews[key] for key in added})
        return len(added)


def interleaved(ours: History, theirs: History) -> History:
    """Merge two histories by time, keeping the order within each even if its clock went back."""
    merged, waiting = History(), list(reversed(theirs))
    for key, time in ours.items():
        while waiting:
            other = waiting[-1]
            if other not in merged:
                if other in ours or (key not in theirs and not _is_before(theirs[other], time)):
                    break
                merged[other] = theirs[other]
            waiting.pop()
        merged[key] = time
    return merged | {key: theirs[key] for key in reversed(waiting)}


def put_in_order(connection: sqlite3.Connection, table: str, order: History) -> None:
    """Put a table's rows in this order.

    The first row that is out of order moves to the end, and so does every row after it.
    """
    rowids = dict(connection.execute(f"SELECT id, rowid FROM {table}").fetchall())
    end, reached = max(rowids.values(), default=0), 0
    for key in filter(rowids.__contains__, order):
        if rowids[key] > reached:
            reached = rowids[key]
        else:
            reached = end = end + 1
            connection.execute(f"UPDATE {table} SET rowid = ? WHERE rowid = ?", (end, rowids[key]))


def reschedule(connection: sqlite3.Connection, known: Mapping[str, _Review]) -> None:
    """Make every review card again. The answers in `known` need not be read from the store."""
    connection.execute("DELETE FROM cards")
    found = connection.execute(f"SELECT id FROM answers WHERE {_STANDS} ORDER BY rowid")
    _make_cards(connection, [key for (key,) in found], known)


def reschedule_games(connection: sqlite3.Connection, game_hashes: Iterable[str]) -> None:
    """Make the review cards of these games again, without reading any other game's answers."""
    for game in game_hashes:
        # A card's key starts with its game's hash and a bar, and "}" is the character after "|".
        connection.execute("DELETE FROM cards WHERE key > ? AND key < ?", (f"{game}|", f"{game}}}"))
        found = connection.execute(
            f"""
            WITH firsts AS (
                SELECT id FROM answers WHERE retry_of IS NULL
                AND drill_id IN (SELECT id FROM drills WHERE game_hash = ?)
            )
            SELECT id FROM answers WHERE (id IN firsts OR retry_of IN firsts) AND {_STANDS}
            ORDER BY +rowid
            """,
            (game,),
        )
        _make_cards(connection, [key for (key,) in found], {})


def _make_cards(
    connection: sqlite3.Connection, answer_ids: list[str], known: Mapping[str, _Review]
) -> None:
    from trainer.store.scheduler import ReviewCard, reviewed  # It is slow to import.

    reader, cards = rows.Reader(connection), dict[str, ReviewCard]()
    for answer_id in answer_ids:
        with suppress(InputError):  # A kind of question from a later akq gets no card.
            key, retry_of, grade, time = known.get(answer_id) or _review_of(
                reader.answer(reader.row("answers", "id", answer_id))
            )
            if card := reviewed(cards.get(key), answer_id, retry_of, grade, time):
                cards[key] = card
    for key, card in cards.items():
        insert(connection, "cards", card._asdict() | {"key": key})


def _review_of(record: AnyAnswer) -> _Review:
    return record.card_key, record.retry_of, record.verdict.grade, record.answered_at


def _history(connection: sqlite3.Connection, table: str) -> History:
    return dict(connection.execute(f"SELECT id, {TIMES[table]} FROM {table} ORDER BY rowid"))


def _is_before(one: str, other: str) -> bool:
    """Compare two UTC times as text. The "Z" is dropped, as a whole second has no fraction."""
    return one.removesuffix("Z") < other.removesuffix("Z")
