"""The SQLite file that holds progress: opening it, writing to it, and carrying on if it fails."""

from __future__ import annotations

import sqlite3
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from solver.errors import InputError
from trainer.store import schema
from trainer.store.backups import Backups, DamagedError, is_intact, read_only

Result = TypeVar("Result")

_SECONDS_TO_WAIT_FOR_LOCK = 10
_BYTES_CHECKED_AT_ONCE = 4_000_000  # A larger file is checked as it is read and backed up.
_MOST_REMEDIES = 3
_DAMAGED = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_UNWRITABLE = ("SQLITE_FULL", "SQLITE_READONLY", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_PERM")


class StoreError(InputError):
    pass


class Database:
    """A damaged file gives way to its backup, and an unwritable one to a copy in memory."""

    def __init__(self, path: Path) -> None:
        self.path, self._backups = path, Backups(path)
        self.is_saving = True  # If not, the connection is to a copy in memory.
        self._connection: sqlite3.Connection | None = None
        self._inode: int | None = None  # of the file that was opened
        self._has_written = False
        self._lock = threading.RLock()  # All threads share the one connection.
        self._untold: list[str] = []
        self._tell: Callable[[str], object] = self._untold.append
        try:
            self._attempt("opened", lambda _: None)
        except BaseException:
            self._disconnect()
            raise

    def listen(self, tell: Callable[[str], object]) -> None:
        self._tell = tell
        while self._untold:
            tell(self._untold.pop(0))

    def close(self) -> None:
        with self._lock:
            try:
                if self._has_written and self.is_saving:
                    self._has_written = False
                    self._attempt("backed up", self._back_up)
            except StoreError as error:
                self._tell(str(error))
            finally:
                self._disconnect()

    def rows(self, query: str, **parameters: object) -> list[sqlite3.Row]:
        return self._attempt("read", lambda opened: opened.execute(query, parameters).fetchall())

    def write(self, work: Callable[[sqlite3.Connection], Result]) -> Result:
        """All of it is committed when this returns, or none. `work` may be run more than once."""
        result = self._attempt("saved", lambda connection: _in_transaction(connection, work))
        self._has_written = True
        return result

    def _attempt(self, verb: str, work: Callable[[sqlite3.Connection], Result]) -> Result:
        remedies = 0
        with self._lock:
            while True:
                try:
                    return work(self._connected())
                except (sqlite3.Error, OSError) as error:
                    remedies += 1
                    if remedies > _MOST_REMEDIES or not self._remedy(error):
                        cause = f"progress could not be {verb}: {_cause(error)}"
                        raise StoreError(cause, file=self.path) from error

    def _remedy(self, error: Exception) -> bool:
        code = getattr(error, "sqlite_errorname", "")
        is_damaged = isinstance(error, DamagedError) or code.startswith(_DAMAGED)
        if not self.is_saving:
            return False
        if self._inode and self._inode != self._inode_now():
            return True  # Another copy of akq has seen to it.
        if not (is_damaged or isinstance(error, OSError) or code.startswith(_UNWRITABLE)):
            return False
        self._disconnect()
        if is_damaged:
            with suppress(OSError):
                self._tell(self._backups.replace_damaged())
                return True
        self._go_on_in_memory(_cause(error), is_damaged)
        return True

    def _go_on_in_memory(self, cause: str, is_damaged: bool) -> None:
        copy, self.is_saving = _connect(":memory:"), False
        with suppress(sqlite3.Error, OSError):  # With nothing to read, it starts empty.
            if source := self._backups.newest_intact() if is_damaged else self.path:
                with read_only(source) as saved:
                    saved.backup(copy)
        self._tell(
            f"Progress is not being saved: {self.path}: {cause}. You can play on, "
            "but what you play now will be gone when you quit."
        )
        self._prepare(copy, None)
        self._connection = copy

    def _inode_now(self) -> int | None:
        """It changes when the file is replaced."""
        with suppress(OSError):
            return self.path.stat().st_ino
        return None

    def _connected(self) -> sqlite3.Connection:
        if self._connection and (not self.is_saving or self._inode == self._inode_now()):
            return self._connection
        self._disconnect()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        size = self.path.stat().st_size if self.path.exists() else None
        connection = _connect(str(self.path))
        self._inode = self._inode_now()
        try:
            self._prepare(connection, size)
        except BaseException:
            connection.close()
            raise
        self._connection = connection
        return connection

    def _prepare(self, connection: sqlite3.Connection, size: int | None) -> None:
        application, version, objects = schema.identity(connection)
        if size is not None and not objects and self._backups.newest_first():
            raise DamagedError("it is empty")
        if (application or objects) and application != schema.APPLICATION_ID:
            raise StoreError("is not an akq progress file; it was left as it is", file=self.path)
        if version > schema.FORMAT_VERSION:
            raise StoreError(
                f"was saved by a newer akq (format {version}; this one reads up to "
                f"{schema.FORMAT_VERSION}); it was left as it is, so upgrade to open it",
                file=self.path,
            )
        if objects and version < 1:
            raise DamagedError("it has no format version")
        if size and size <= _BYTES_CHECKED_AT_ONCE and not is_intact(connection):
            raise DamagedError("it fails its integrity check")
        if size is None and self.is_saving and (older := self._backups.newest_first()):
            self._tell(
                f"{self.path} was missing, so progress starts afresh. To go back instead, quit and "
                f"copy {older[0]} over it."
            )
        if version < schema.FORMAT_VERSION:
            if objects and self.is_saving:
                self._backups.copy(connection, f"format-{version}")
            _in_transaction(connection, schema.bring_up_to_date)
        elif size and size <= _BYTES_CHECKED_AT_ONCE:
            with suppress(StoreError):  # For the last run, if it was killed before it could.
                self._back_up(connection)

    def _back_up(self, connection: sqlite3.Connection) -> None:
        try:
            has_drills = connection.execute("SELECT 1 FROM drills").fetchone()
            if has_drills and self.is_saving and self._backups.is_due():
                self._backups.rotate(connection)
        except (sqlite3.OperationalError, OSError) as error:  # The progress itself is saved.
            raise StoreError(f"could not be backed up: {_cause(error)}", file=self.path) from error

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = self._inode = None


def _connect(target: str) -> sqlite3.Connection:
    connection = sqlite3.connect(
        target, isolation_level=None, timeout=_SECONDS_TO_WAIT_FOR_LOCK, check_same_thread=False
    )
    connection.row_factory = sqlite3.Row
    connection.execute("PRAGMA foreign_keys = ON")
    return connection


def _in_transaction(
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


def _cause(error: Exception) -> str:
    return str(error.strerror if isinstance(error, OSError) else error)
