"""The SQLite file that holds progress: opening it, writing to it, and carrying on if it fails.

The file has a write-ahead log, so that no reader holds up a save. Copies of akq also share a lock
file, which each holds while it opens, writes, mends or resets the store. SQLite's own lock would
not do for that, since it cannot be taken on a badly damaged file or kept while one is replaced.
"""

from __future__ import annotations

import shutil
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path

from solver.errors import InputError
from solver.files import replacing
from trainer.store import connections, recovery, schema
from trainer.store.backups import Backups, write_copy
from trainer.store.checksums import DamagedError, check
from trainer.store.connections import FAILURES, Result, connect, is_busy, is_unwritable, unless_held
from trainer.store.migration import migrate, scratch
from trainer.store.seal import Seal

_MOST_REMEDIES = 2
_SECONDS_TO_WAIT = 60  # This outlasts another copy's import or mending of a long history.


class StoreError(InputError):
    pass


class Database:
    """The open progress file. It is checked before it is read, and again after an outside change.

    A damaged file is mended. If the file cannot be written, play goes on with a copy in memory.
    """

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()  # SQLite keeps its log beside the file that a link leads to.
        self._backups, self._seal = Backups(path), Seal(self.path)
        self.is_saving = True  # When this is false, the connection is to a copy in memory.
        self._connection: sqlite3.Connection | None = None
        self._inode: int | None = None  # It changes if the file is replaced while it is open.
        self._has_written = self._has_turn = False
        self._is_checked = False  # This is true if opening the file checked every row.
        self._lock = threading.RLock()  # All threads share the one connection.
        self._untold: list[str] = []
        self._tell: Callable[[str], object] = self._untold.append
        self._attempt("opened", self._connected)

    def listen(self, tell: Callable[[str], object]) -> None:
        """Pass each warning about the file to `tell`, earlier ones too. Any thread may call it."""
        self._tell = tell
        while self._untold:
            tell(self._untold.pop(0))

    def close(self) -> None:
        """Back up what this copy has saved, and seal the file for the next launch."""
        with self._lock:
            try:
                if self._connection and (self._has_written or self._seal.awaits_digest()):
                    self._attempt("backed up", self._finish)
            except StoreError as error:
                self._tell(str(error))
            finally:
                self._disconnect()

    def rows(self, query: str, **parameters: object) -> list[sqlite3.Row]:
        return self.read(lambda opened: opened.execute(query, parameters).fetchall())

    def read(self, work: Callable[[sqlite3.Connection], Result]) -> Result:
        """Run `work` with a connection. If it meets damage, it is run again after the mending."""
        return self._attempt("read", lambda: work(self._connected()))

    def changes(self) -> tuple[int, ...]:
        """A value that differs once this copy of akq, or another, has written to the file."""
        return self.read(
            lambda opened: (opened.total_changes, *opened.execute("PRAGMA data_version").fetchone())
        )

    def check(self) -> None:
        """Check every row now, even if the file's seal is intact, and mend any damage."""
        if not self._is_checked:
            self.read(check)

    def write(self, work: Callable[[sqlite3.Connection], Result]) -> Result:
        """Commit all of `work` or none of it. As for `read`, it may be run more than once."""

        def commit() -> Result:
            with self._turn():
                result = connections.in_transaction(connection := self._connected(), work)
                if self.is_saving:
                    # Emptying the log keeps the file whole by itself, even if akq is then killed.
                    unless_held(connection, "PRAGMA wal_checkpoint(TRUNCATE)")
                    self._has_written = True
                    self._seal.renew()
                return result

        return self._attempt("saved", commit)

    def reset(self) -> Path | None:
        """Empty the store. Returns the copy that is kept, or None if there was nothing to keep."""
        kept = recovery.new_name(self.path, "reset") / self.path.name

        def start_afresh() -> Path | None:
            with self._turn(), closing(scratch(":memory:")) as empty:
                connection = self._connected()
                if not self.is_saving:
                    raise StoreError("was not reset, as it cannot be written", file=self.path)
                if self._backups.all() or not schema.is_empty(connection):
                    write_copy(connection, kept)
                    # The backups go too, or a later restore or mending would undo the reset.
                    with suppress(FileNotFoundError):
                        self._backups.folder.rename(kept.with_name(self._backups.folder.name))
                    empty.commit()
                    connections.copy(empty, connection)
                return kept if kept.exists() else None

        return self._attempt("reset", start_afresh)

    def _attempt(self, verb: str, work: Callable[[], Result]) -> Result:
        """Run `work`, waiting for other programs and applying a remedy for any failure."""
        remedy: Callable[[], None] | None = None
        remedies, began, has_waited = 0, time.monotonic(), False
        with self._lock:
            while True:
                try:
                    if remedy:
                        remedy()
                        remedy, began = None, time.monotonic()
                    return work()
                except FAILURES as error:
                    if is_busy(error):
                        self._wait(verb, time.monotonic() - began, has_waited)
                        has_waited = True
                    elif not self.is_saving or (remedies := remedies + 1) > _MOST_REMEDIES:
                        cause = f"progress could not be {verb}: {_cause(error)}"
                        raise StoreError(cause, file=self.path) from error
                    elif is_unwritable(error):
                        remedy = partial(self._go_on_in_memory, _cause(error))
                    else:  # Damage can look like any error, so every row is checked.
                        remedy = partial(self._open, trusts_seal=False)

    def _wait(self, verb: str, waited: float, has_told: bool) -> None:
        if waited > _SECONDS_TO_WAIT:
            raise StoreError(
                f"progress could not be {verb}, as another program is holding this file. Close "
                "any database tool or other akq that is using it, and try again",
                file=self.path,
            )
        if not has_told:
            self._tell("Another program is using the progress file, so akq has to wait its turn.")
        time.sleep(0.05)  # SQLite reports some locks at once, without waiting for them itself.

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """Hold the lock that copies of akq share. It may be taken again while it is held."""
        had_turn, lock = self._has_turn, self.path.with_suffix(".lock")
        with connections.locked(lock) if self.is_saving and not had_turn else nullcontext():
            self._has_turn = True
            try:
                yield
            finally:
                self._has_turn = had_turn

    def _connected(self) -> sqlite3.Connection:
        if not self._is_current():
            with self._turn():
                if not self._is_current():  # Another copy may have been about to renew the seal.
                    self._open()
        assert self._connection
        return self._connection

    def _is_current(self) -> bool:
        """Whether the connection is to a file that nothing but akq has changed or replaced."""
        if not (self._connection and self.is_saving):
            return bool(self._connection)
        return self._seal.is_intact() and self._inode == self.path.stat().st_ino

    def _open(self, trusts_seal: bool = True) -> None:
        """Connect to a sound file in today's format, restoring or mending it if need be."""
        with self._turn():
            self._disconnect()
            if not self.path.exists() and (backup := self._backups.fullest()):
                recovery.clear(self.path)
                with replacing(self.path) as restored:
                    shutil.copyfile(backup, restored)
                self._tell(
                    f"Your progress file was missing, so it is restored from its fullest backup, "
                    f"{backup}. To start afresh instead, run `akq reset`."
                )
            digest = self._seal.matching_digest() if trusts_seal else None
            try:
                self._connect(is_sound=bool(digest))
            except FAILURES as error:
                if is_busy(error) or is_unwritable(error):
                    raise
                self._mend()
                self._connect(is_sound=True)
                digest = None
            self._seal.renew(None if self._is_checked else digest)

    def _connect(self, is_sound: bool) -> None:
        connection = connect(self.path)
        try:
            version = self._format_of(connection)
            if version < schema.FORMAT_VERSION:
                if version:
                    self._backups.keep_before_migration(connection, version)
                migrate(connection)
                is_sound = False
            # A file that is not sealed may be from a run that was killed before its backup.
            if not (is_sound or self._back_up(connection)):
                check(connection)
            unless_held(connection, "PRAGMA journal_mode = WAL")
            schema.identity(connection)  # Reading opens the log, while this copy has its turn.
            self._inode, self._is_checked = self.path.stat().st_ino, not is_sound
        except BaseException:
            connection.close()
            raise
        self._connection = connection

    def _format_of(self, connection: sqlite3.Connection) -> int:
        """The file's format, or 0 if it is new. A file that akq must not touch is refused."""
        application, version, objects = schema.identity(connection)
        if not objects and self._backups.all():
            raise DamagedError("it is empty")
        if (application or objects) and application != schema.APPLICATION_ID:
            if schema.definitions(connection) & schema.layout().definitions:
                raise DamagedError("it has akq's tables without akq's mark")
            raise StoreError("is not an akq progress file; it was left as it is", file=self.path)
        if version > schema.FORMAT_VERSION:
            raise StoreError(
                f"was saved by a newer akq (format {version}; this one reads up to "
                f"{schema.FORMAT_VERSION}); it was left as it is, so upgrade to open it",
                file=self.path,
            )
        return version if objects else 0

    def _mend(self) -> None:
        store, account = recovery.salvage(self.path, self._backups.all())
        with closing(store):
            aside = recovery.set_aside(self.path)
            self._back_up(store)
            recovery.install(store, self.path)
        self._tell(f"The progress file was damaged. {account} It is kept as {aside}.")

    def _go_on_in_memory(self, cause: str) -> None:
        self._disconnect()
        store = connect(":memory:")
        try:
            with connections.read_only(self.path) as saved:
                connections.copy(saved, store)
            self._format_of(store)
            migrate(store)
            check(store)
        except FAILURES:
            store.close()
            store, account = recovery.salvage(self.path, self._backups.all())
            if self.path.exists():
                self._tell(f"The progress file could not be read whole. {account}")
        self._connection, self.is_saving = store, False
        self._tell(
            f"Progress is not being saved: {self.path}: {cause}. You can play on, "
            "but what you play now will be gone when you quit."
        )

    def _finish(self) -> None:
        if not self.is_saving:
            return
        with self._turn():
            if self._has_written:
                self._back_up(self._connected(), spares_large=True)
            self._has_written, is_last_writer = False, self._seal.awaits_digest()
            self._disconnect()
            if is_last_writer:
                self._seal.renew(self._seal.digest())

    def _back_up(self, connection: sqlite3.Connection, spares_large: bool = False) -> bool:
        """Make a backup if one is due. Returns whether one was made, which checks every row."""
        try:
            if is_due := self._backups.is_due(connection, spares_large):
                self._backups.add(connection)
        except FAILURES as error:
            if not is_unwritable(error):
                raise
            self._tell(f"Your progress is saved, but could not be backed up: {_cause(error)}.")
            return False
        return is_due

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None


def _cause(error: Exception) -> str:
    return str(error.strerror if isinstance(error, OSError) else error)
