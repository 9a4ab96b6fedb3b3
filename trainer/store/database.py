"""The SQLite file that holds progress: opening it, writing to it, and carrying on if it fails."""

from __future__ import annotations

import sqlite3
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from solver.errors import InputError
from trainer.store import recovery, schema
from trainer.store.backups import Backups
from trainer.store.checks import check, is_damage, is_unwritable
from trainer.store.checksums import DamagedError
from trainer.store.connections import connect, in_transaction, migrate, read_only

Result = TypeVar("Result")

_BYTES_CHECKED_AT_ONCE = 4_000_000  # A larger file is checked as it is read and backed up.
_MOST_REMEDIES = 3


class StoreError(InputError):
    pass


class Database:
    """A damaged file is mended, and an unwritable one gives way to a copy in memory."""

    def __init__(self, path: Path) -> None:
        self.path, self._backups = path, Backups(path)
        self.is_saving = True  # If not, the connection is to a copy in memory.
        self._connection: sqlite3.Connection | None = None
        self._inode: int | None = None  # of the file that was opened
        self._has_written = False
        self._is_checked = False  # in full, when it was opened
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
        return self.read(lambda opened: opened.execute(query, parameters).fetchall())

    def read(self, work: Callable[[sqlite3.Connection], Result]) -> Result:
        """`work` may be run more than once."""
        return self._attempt("read", work)

    def check(self) -> None:
        if not self._is_checked:
            self.read(check)

    def write(self, work: Callable[[sqlite3.Connection], Result]) -> Result:
        """All of it is committed when this returns, or none. `work` may be run more than once."""
        result = self._attempt("saved", lambda connection: in_transaction(connection, work))
        self._has_written = True
        return result

    def _attempt(self, verb: str, work: Callable[[sqlite3.Connection], Result]) -> Result:
        remedies = 0
        with self._lock:
            while True:
                try:
                    return work(self._connected())
                except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
                    remedies += 1
                    if remedies > _MOST_REMEDIES or not self._remedy(error):
                        cause = f"progress could not be {verb}: {_cause(error)}"
                        raise StoreError(cause, file=self.path) from error

    def _remedy(self, error: Exception) -> bool:
        if not self.is_saving:
            return False
        if self._inode and self._inode != self._inode_now():
            return True  # The file has been replaced, so the new one is tried.
        if is_unwritable(error):
            self._disconnect()
            self._go_on_in_memory(self._copy_in_memory(), _cause(error))
        elif is_damage(error, self._connection):
            self._disconnect()
            self._mend()
        else:
            return False
        return True

    def _mend(self) -> None:
        salvage = recovery.salvage(self.path, self._backups)
        try:
            aside = recovery.install(salvage, self.path, self._backups)
        except (sqlite3.Error, OSError) as error:
            self._tell(f"The progress file was damaged. {salvage.account}")
            self._go_on_in_memory(salvage.connection, _cause(error))
            return
        salvage.connection.close()
        if aside:
            self._tell(f"The progress file was damaged. {salvage.account} It is kept as {aside}.")

    def _copy_in_memory(self) -> sqlite3.Connection:
        copy = connect(":memory:")
        try:
            with read_only(self.path) as saved:
                check(saved)
                saved.backup(copy)
            migrate(copy)
        except (sqlite3.Error, OSError):
            copy.close()
            return recovery.salvage(self.path, self._backups).connection
        return copy

    def _go_on_in_memory(self, copy: sqlite3.Connection, cause: str) -> None:
        self._connection, self.is_saving = copy, False
        self._tell(
            f"Progress is not being saved: {self.path}: {cause}. You can play on, "
            "but what you play now will be gone when you quit."
        )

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
        connection = connect(self.path)
        self._inode = self._inode_now()
        try:
            self._prepare(connection, size)
        except BaseException:
            connection.close()
            raise
        self._connection = connection
        return connection

    def _prepare(self, connection: sqlite3.Connection, size: int | None) -> None:
        try:
            application, version, objects = schema.identity(connection)
        except sqlite3.OperationalError as error:
            if getattr(error, "sqlite_errorname", "") != "SQLITE_ERROR":
                raise
            raise DamagedError("its header cannot be read") from error
        if size is not None and not objects and self._backups.all():
            raise DamagedError("it is empty")
        if (application or objects) and application != schema.APPLICATION_ID:
            if schema.definitions(connection) >= schema.layout(version).definitions > frozenset():
                raise DamagedError("it has akq's tables without akq's mark")
            raise StoreError("is not an akq progress file; it was left as it is", file=self.path)
        if version > schema.FORMAT_VERSION:
            raise StoreError(
                f"was saved by a newer akq (format {version}; this one reads up to "
                f"{schema.FORMAT_VERSION}); it was left as it is, so upgrade to open it",
                file=self.path,
            )
        is_old = version < schema.FORMAT_VERSION
        # A migration gives every row a new checksum, which must not vouch for damage.
        self._is_checked = is_old or (size or 0) <= _BYTES_CHECKED_AT_ONCE
        if objects:
            check(connection, every_row=self._is_checked)
        if size is None and (older := self._backups.all()):
            self._tell(
                f"{self.path} was missing, so progress starts afresh. To go back instead, quit and "
                f"copy {older[0]} over it."
            )
        if is_old:
            if objects:
                self._backups.copy(connection, f"format-{version}")
            migrate(connection)
        elif self._is_checked:
            with suppress(StoreError):  # For the last run, if it was killed before it could.
                self._back_up(connection)

    def _back_up(self, connection: sqlite3.Connection) -> None:
        try:
            is_wanted = self.is_saving and not schema.is_empty(connection)
            if is_wanted and self._backups.is_due(connection):
                self._backups.rotate(connection)
        except (sqlite3.OperationalError, OSError) as error:  # The progress itself is saved.
            raise StoreError(f"could not be backed up: {_cause(error)}", file=self.path) from error

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = self._inode = None


def _cause(error: Exception) -> str:
    return str(error.strerror if isinstance(error, OSError) else error)
