"""Copies of the progress file. They are ordered by number and compared by content, not by date."""

from __future__ import annotations

import sqlite3
import uuid
from contextlib import closing, suppress
from pathlib import Path

from solver.files import replacing
from trainer.store import schema
from trainer.store.checksums import check
from trainer.store.connections import FAILURES, connect, copy, read_only

KEPT = 3
_LARGE_BYTES = 30_000_000  # Copying more than this at every exit would be felt.
_ROWS_BETWEEN_LARGE = 200
# If two stores differ in anything but their review cards, one of these figures differs.
_SUMMARY = (
    "SELECT (SELECT count(*) FROM answers), count(*), sum(checksum), (SELECT count(*) FROM hands), "
    "(SELECT count(*) FROM gradings), (SELECT sum(checksum) FROM drills), "
    "(SELECT sum(checksum) FROM decisions) FROM real_hands"
)


class Backups:
    def __init__(self, store: Path) -> None:
        self._store, self.folder = store, store.parent / "backups"

    def all(self) -> list[Path]:
        """The backups, newest first, and then the copies that were made before a migration."""
        return self._numbered() + sorted(self.folder.glob("format-*.sqlite3"), reverse=True)

    def fullest(self) -> Path | None:
        """The backup with the most answers and own hands. A tie goes to the newest."""
        return max(self.all(), key=lambda path: len(_names_at(path) or ()), default=None)

    def is_due(self, source: sqlite3.Connection, spares_large: bool = False) -> bool:
        """Whether the store has changed since the last backup.

        With `spares_large`, a large store must have gained many answers or own hands.
        """
        if schema.is_empty(source):
            return False
        (now,) = source.execute(_SUMMARY).fetchall()
        for newest in self._numbered()[:1]:
            with suppress(*FAILURES), read_only(newest) as backup:
                (then,) = backup.execute(_SUMMARY).fetchall()
                if spares_large and self._store.stat().st_size >= _LARGE_BYTES:
                    return bool(
                        abs(now[0] - then[0]) + abs(now[1] - then[1]) >= _ROWS_BETWEEN_LARGE
                    )
                return tuple(now) != tuple(then)
        return True

    def add(self, source: sqlite3.Connection) -> None:
        """Make a checked backup, and delete the oldest unless they hold something that it lacks."""
        number = 1 + max(map(_number, self._numbered()), default=0)
        write_copy(source, self.folder / f"progress-{number:08}.sqlite3", is_checked=True)
        names = _names_in(source)
        for path in self._numbered()[KEPT:]:
            if _holds_only(path, names):
                with suppress(PermissionError):  # On Windows, another program may be reading it.
                    path.unlink()

    def keep_before_migration(self, source: sqlite3.Connection, version: int) -> None:
        path = self.folder / f"format-{version}.sqlite3"
        if path.exists() and not _holds_only(path, _names_in(source)):
            path = path.with_stem(f"{path.stem}-{uuid.uuid4().hex[:6]}")
        write_copy(source, path)

    def _numbered(self) -> list[Path]:
        return sorted(self.folder.glob("progress-*.sqlite3"), key=_number, reverse=True)


def write_copy(source: sqlite3.Connection, path: Path, is_checked: bool = False) -> None:
    path.parent.mkdir(exist_ok=True)
    with replacing(path) as partial, closing(connect(partial)) as target:
        copy(source, target)
        target.execute("PRAGMA journal_mode = DELETE").fetchall()  # A copy is one plain file.
        if is_checked:
            check(target)


def _number(backup: Path) -> int:
    number = backup.stem.split("-")[1]
    return int(number) if number.isdecimal() else 0


def _names_in(connection: sqlite3.Connection) -> set[str]:
    """The ids of a store's answers and the keys of its own hands, which format 1 did not have."""
    hands = " UNION ALL SELECT key FROM real_hands" * (schema.identity(connection)[1] > 1)
    return {name for (name,) in connection.execute(f"SELECT id FROM answers{hands}").fetchall()}


def _names_at(backup: Path) -> set[str] | None:
    with suppress(*FAILURES), read_only(backup) as connection:
        return _names_in(connection)
    return None


def _holds_only(backup: Path, names: set[str]) -> bool:
    """Whether a backup holds nothing but these ids and keys. One that cannot be read does not."""
    found = _names_at(backup)
    return found is not None and found <= names
