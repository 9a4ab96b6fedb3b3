"""Connections to a progress file or a copy of one, and transactions on them."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

from trainer.store import checksums, schema

Result = TypeVar("Result")

_SECONDS_TO_WAIT_FOR_LOCK = 10


def connect(target: Path | str) -> sqlite3.Connection:
    """By its plain name, since SQLite refuses the URI of a UNC path."""
    connection = sqlite3.connect(
        target, isolation_level=None, timeout=_SECONDS_TO_WAIT_FOR_LOCK, check_same_thread=False
    )
    connection.row_factory = sqlite3.Row
    connection.execute("PRAGMA foreign_keys = ON")
    return connection


@contextmanager
def read_only(path: Path) -> Iterator[sqlite3.Connection]:
    path.stat()  # SQLite would make a missing file.
    with closing(connect(path)) as connection:
        connection.execute("PRAGMA query_only = ON")
        yield connection


def in_transaction(
    connection: sqlite3.Connection, work: Callable[[sqlite3.Connection], Result]
) -> Result:
    # Taking the write lock first is what lets a second copy wait instead of failing.
    connection.execute("BEGIN IMMEDIATE")
    try:
        result = work(connection)
        connection.commit()
    except BaseException:
        connection.rollback()
        raise
    return result


def migrate(connection: sqlite3.Connection) -> None:
    """To today's format, from an older one or from nothing."""

    def upgrade(_: sqlite3.Connection) -> None:
        if schema.bring_up_to_date(connection):
            checksums.seal_all(connection)

    in_transaction(connection, upgrade)


def scratch(target: str) -> sqlite3.Connection:
    """An empty store, in a transaction, that takes rows in any order."""
    connection = connect(target)
    migrate(connection)
    connection.execute("PRAGMA foreign_keys = OFF")
    connection.execute(schema.HOLD_INDEXES)
    connection.execute("BEGIN")
    return connection
