"""Checked copies of the progress file. They go by number and content, never by a clock."""

from __future__ import annotations

import os
import sqlite3
import uuid
from contextlib import closing, suppress
from pathlib import Path

from trainer.store import schema
from trainer.store.checks import check
from trainer.store.connections import connect, read_only
from trainer.store.pages import sound_rows

KEPT = 3
_LARGE_BYTES = 30_000_000  # Copying more than this at every exit would be felt.
_ROWS_BETWEEN_LARGE = 200  # of answers and real hands
_SUMMARY = (
    "SELECT (SELECT count(*) FROM answers), (SELECT count(*) FROM hands), "
    "(SELECT count(*) FROM real_hands), (SELECT count(*) FROM gradings), "
    "(SELECT sum(checksum) FROM real_hands), sum(checksum) FROM drills"
)
_NAMED_BY = {"answers": "id", "real_hands": "key"}  # what no old backup may take with it
_UNREADABLE = (sqlite3.Error, OSError, UnicodeDecodeError)


class Backups:
    def __init__(self, store: Path) -> None:
        self._store, self._folder = store, store.parent / "backups"

    def newest_first(self) -> list[Path]:
        return sorted(self._folder.glob("progress-*.sqlite3"), key=_number, reverse=True)

    def all(self) -> list[Path]:
        """With those made before a migration."""
        return self.newest_first() + sorted(self._folder.glob("format-*.sqlite3"), reverse=True)

    def is_due(self, source: sqlite3.Connection) -> bool:
        (now,) = source.execute(_SUMMARY).fetchall()
        for newest in self.newest_first()[:1]:
            with suppress(*_UNREADABLE), read_only(newest) as backup:
                (then,) = backup.execute(_SUMMARY).fetchall()
                if self._store.stat().st_size < _LARGE_BYTES:
                    return tuple(now) != tuple(then)
                return bool(abs(now[0] - then[0]) + abs(now[2] - then[2]) >= _ROWS_BETWEEN_LARGE)
        return True

    def rotate(self, source: sqlite3.Connection) -> None:
        self.add(source)
        names = _names_in(source)
        for path in self.newest_first()[KEPT:]:
            if not _holds_more(path, names):
                with suppress(PermissionError):  # On Windows, another copy may be reading it.
                    path.unlink(missing_ok=True)
        for path in self._folder.glob("*.partial*"):
            if _is_abandoned(path):
                path.unlink(missing_ok=True)

    def add(self, source: sqlite3.Connection) -> None:
        self.copy(source, f"progress-{1 + max(map(_number, self.newest_first()), default=0):08}")

    def copy(self, source: sqlite3.Connection, name: str) -> None:
        """A copy that fails its check is thrown away, so damage never reaches a backup."""
        self._folder.mkdir(exist_ok=True)
        partial = self._folder / f"{os.getpid()}-{uuid.uuid4().hex}.partial"
        try:
            with closing(connect(partial)) as target:
                source.backup(target)
                check(target)
            path = self._folder / f"{name}.sqlite3"
            if path.exists() and _holds_more(path, _names_in(source)):
                path = path.with_stem(f"{name}-{uuid.uuid4().hex[:6]}")
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


def _number(backup: Path) -> int:
    number = backup.stem.split("-")[1]
    return int(number) if number.isdecimal() else 0


def _names_in(connection: sqlite3.Connection) -> set[str]:
    """Of its answers and real hands. Format 1 has no table for the latter."""
    tables = [*_NAMED_BY] if schema.identity(connection)[1] > 1 else ["answers"]
    query = " UNION ALL ".join(f"SELECT {_NAMED_BY[table]} FROM {table}" for table in tables)
    return {name for (name,) in connection.execute(query).fetchall()}


def _holds_more(backup: Path, names: set[str]) -> bool:
    with suppress(*_UNREADABLE), read_only(backup) as connection:
        if _names_in(connection) <= names:
            return False
    # It may be damaged, and then only its sound rows count. One that cannot be opened is kept.
    return not os.access(backup, os.R_OK) or any(
        table in _NAMED_BY and row[_NAMED_BY[table]] not in names
        for table, _, row in sound_rows(backup)
    )


def _is_abandoned(partial: Path) -> bool:
    import psutil  # Only a kill leaves one, so most runs are spared the import.

    process = partial.name.partition("-")[0]
    return not (process.isdecimal() and psutil.pid_exists(int(process)))
