"""Connections to a progress file or a copy of one, their transactions, and how they fail."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

Result = TypeVar("Result")

# Everything that a failing file can raise. Damaged text gives a `UnicodeDecodeError`.
FAILURES = (sqlite3.Error, OSError, UnicodeDecodeError)
_UNWRITABLE = ("SQLITE_FULL", "SQLITE_READONLY", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_PERM")
_SECONDS_A_TRY = 3  # SQLite waits this long for a lock. Then `Database` decides whether to go on.


def is_busy(error: Exception) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")


def is_unwritable(error: Exception) -> bool:
    code: str = getattr(error, "sqlite_errorname", "")
    return isinstance(error, OSError) or code.startswith(_UNWRITABLE)


def connect(target: Path | str, uri: bool = False) -> sqlite3.Connection:
    connection = sqlite3.connect(
        target, _SECONDS_A_TRY, isolation_level=None, check_same_thread=False, uri=uri
    )
    connection.row_factory = sqlite3.Row
    connection.execute("PRAGMA foreign_keys = ON")
    return connection


def beside(path: Path, ending: str) -> Path:
    """The name of one of SQLite's companion files, such as the write-ahead log, "-wal"."""
    return path.with_name(path.name + ending)


def read_only(path: Path) -> closing[sqlite3.Connection]:
    """Open a file without changing it, even in a folder that cannot be written to."""
    # In such a folder, SQLite opens a file that has no log only if it is declared immutable.
    how = "" if beside(path, "-wal").exists() else "&immutable=1"
    # Quoting the slashes too keeps SQLite from taking a network share's server for a URI's host.
    return closing(connect(f"file:{quote(os.fsencode(path), safe='')}?mode=ro{how}", uri=True))


def in_transaction(
    connection: sqlite3.Connection, work: Callable[[sqlite3.Connection], Result]
) -> Result:
    connection.execute("BEGIN IMMEDIATE")  # SQLite waits for the write lock only if it comes first.
    with connection:
        return work(connection)


def unless_held(connection: sqlite3.Connection, statement: str) -> None:
    """Run a statement that can be left for later, without waiting for any other program."""
    connection.execute("PRAGMA busy_timeout = 0")
    with suppress(sqlite3.OperationalError):
        connection.execute(statement).fetchall()
    connection.execute(f"PRAGMA busy_timeout = {1000 * _SECONDS_A_TRY:.0f}")


def copy(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """Replace all of the target's content in one transaction."""

    def stop_if_busy(status: int, *_: int) -> None:  # Python would wait for ever.
        if status == sqlite3.SQLITE_BUSY:
            error = sqlite3.OperationalError("database is locked")
            error.sqlite_errorname = "SQLITE_BUSY"
            raise error

    source.backup(target, progress=stop_if_busy)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Lock an empty file against other processes. The lock ends if this process is killed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists() and path.stat().st_size:
        os.truncate(path, 0)  # SQLite would refuse to lock a file that has junk in it.
    with closing(connect(path)) as connection:
        connection.executescript("PRAGMA journal_mode = OFF; BEGIN IMMEDIATE")
        yield
