"""Opening the SQLite file that holds progress, and transactions on it."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from trainer.errors import InputError

APPLICATION_ID = int.from_bytes(b"AKQ!")
FORMAT_VERSION = 1
_SECONDS_TO_WAIT_FOR_LOCK = 10

_SCHEMA = """
CREATE TABLE games (hash TEXT PRIMARY KEY, definition TEXT NOT NULL);
CREATE TABLE drills (
    id TEXT PRIMARY KEY,
    started_at TEXT NOT NULL,
    deck TEXT NOT NULL,
    title TEXT NOT NULL,
    game_hash TEXT NOT NULL REFERENCES games,
    villain TEXT NOT NULL,
    seat TEXT NOT NULL,
    planned_hands INTEGER NOT NULL,
    seed TEXT NOT NULL,
    opponent TEXT NOT NULL,
    guess TEXT,
    passed INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE hands (
    drill_id TEXT NOT NULL REFERENCES drills,
    number INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    hand TEXT NOT NULL,
    villain_hand TEXT NOT NULL,
    line TEXT NOT NULL,
    won REAL NOT NULL,
    expected REAL NOT NULL,
    on_offer REAL NOT NULL,
    weight REAL NOT NULL,
    PRIMARY KEY (drill_id, number)
);
CREATE TABLE answers (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    drill_id TEXT NOT NULL REFERENCES drills,
    hand_number INTEGER NOT NULL,
    retry_of TEXT REFERENCES answers,
    answered_at TEXT NOT NULL,
    grade TEXT NOT NULL,
    pots_lost REAL NOT NULL,
    weight REAL NOT NULL,
    concept TEXT NOT NULL,
    habit TEXT,
    answer TEXT NOT NULL,
    question TEXT NOT NULL,
    verdict TEXT NOT NULL
);
CREATE TABLE cards (
    key TEXT PRIMARY KEY,
    answer_id TEXT NOT NULL REFERENCES answers,
    due REAL NOT NULL,
    schedule TEXT NOT NULL
);
CREATE INDEX first_attempts
    ON answers (drill_id, hand_number, grade, pots_lost, weight, concept, habit, retry_of)
    WHERE retry_of IS NULL;
CREATE INDEX drills_of_game ON drills (game_hash);
CREATE INDEX retries ON answers (retry_of) WHERE retry_of IS NOT NULL
"""


class StoreError(InputError):
    pass


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        with self._naming_the_file("opened"):
            path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(
                path, isolation_level=None, timeout=_SECONDS_TO_WAIT_FOR_LOCK
            )
            try:
                self._prepare()
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        self._connection.close()

    def rows(self, query: str, **parameters: object) -> list[sqlite3.Row]:
        with self._naming_the_file("read"):
            return self._connection.execute(query, parameters).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All of it is on the disk when this ends, or none of it."""
        with self._naming_the_file("saved"):
            # Taking the write lock first is what lets a second copy wait instead of failing.
            self._connection.execute("BEGIN IMMEDIATE")
            try:
                yield self._connection
                self._connection.commit()
            except BaseException:
                self._connection.rollback()
                raise

    def _prepare(self) -> None:
        self._connection.row_factory = sqlite3.Row
        self._connection.execute("PRAGMA foreign_keys = ON")
        if self._identity() == (0, 0, 0):
            with self.transaction() as connection:
                if self._identity() == (0, 0, 0):  # Another copy may have got here first.
                    for statement in _SCHEMA.split(";"):
                        connection.execute(statement)
                    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                    connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        application, version, _ = self._identity()
        if application != APPLICATION_ID:
            raise StoreError(f"{self.path}: is not an akq progress file; it was left as it is")
        if version > FORMAT_VERSION:
            raise StoreError(
                f"{self.path}: was saved by a newer akq (format {version}; this one reads up to "
                f"{FORMAT_VERSION}); it was left as it is, so upgrade to open it"
            )

    def _identity(self) -> tuple[int, int, int]:
        application, version, objects = self._connection.execute(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        return application, version, objects

    @contextmanager
    def _naming_the_file(self, verb: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise StoreError(f"{self.path}: progress could not be {verb}: {cause}") from error
