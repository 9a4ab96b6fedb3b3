"""Checked copies of the progress file, and setting a damaged one aside."""

from __future__ import annotations

import shutil
import sqlite3
import time
import uuid
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

KEPT = 3
_LARGE_BYTES = 30_000_000  # Copying more than this at every exit would be felt.
_SECONDS_A_DAY = 86_400


def is_intact(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok")


class Backups:
    def __init__(self, store: Path) -> None:
        self._store, self._folder = store, store.parent / "backups"

    def newest_first(self) -> list[Path]:
        return sorted(self._folder.glob("progress-*.sqlite3"), reverse=True)

    def is_due(self) -> bool:
        store, newest = self._store.stat(), self.newest_first()[:1]
        made = newest[0].stat().st_mtime if newest else 0
        is_affordable = store.st_size < _LARGE_BYTES or time.time() - made > _SECONDS_A_DAY
        return is_affordable and store.st_mtime >= made

    def rotate(self, source: sqlite3.Connection) -> None:
        # Numbered rather than dated, so that a wrong clock cannot make an old one the newest.
        numbers = (path.stem.partition("-")[2] for path in self.newest_first())
        number = 1 + max((int(each) for each in numbers if each.isdecimal()), default=0)
        self.copy(source, f"progress-{number:08}")
        for path in self.newest_first()[KEPT:]:
            path.unlink(missing_ok=True)
        for path in self._folder.glob("*.partial*"):  # left by a kill
            if time.time() - path.stat().st_mtime > _SECONDS_A_DAY:
                path.unlink(missing_ok=True)

    def copy(self, source: sqlite3.Connection, name: str) -> None:
        """A copy that fails its check is thrown away, so damage never displaces a good backup."""
        self._folder.mkdir(exist_ok=True)
        partial = self._folder / f"{uuid.uuid4().hex}.partial"
        try:
            with closing(sqlite3.connect(partial)) as target:
                source.backup(target)
                if not is_intact(target):
                    raise DamagedError("it fails its integrity check")
            partial.replace(self._folder / f"{name}.sqlite3")
        finally:
            partial.unlink(missing_ok=True)

    def newest_intact(self) -> Path | None:
        return next(filter(_opens, self.newest_first()), None)

    def replace_damaged(self) -> str:
        """Returns what happened, for the player."""
        store, backup, tag = self._store, self.newest_intact(), uuid.uuid4().hex[:6]
        aside = store.with_name(f"damaged-{datetime.now(UTC):%Y%m%d}-{tag}.sqlite3")
        restored = store.with_name(f"{tag}.partial")
        try:
            if backup:  # First, so that a full disk leaves everything where it was.
                shutil.copyfile(backup, restored)
            store.rename(aside)
            if (journal := Path(f"{store}-journal")).exists():
                journal.rename(f"{aside}-journal")
            if backup:
                restored.replace(store)
        finally:
            restored.unlink(missing_ok=True)
        told = f"The progress file was damaged. It is kept as {aside}"
        if not backup:
            return f"{told}. There was no undamaged backup, so progress starts afresh."
        made = datetime.fromtimestamp(backup.stat().st_mtime)
        return f"{told}, and the backup of {made:%d %b %Y, %H:%M} is restored."


class DamagedError(sqlite3.DatabaseError):
    pass


def read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True))


def _opens(path: Path) -> bool:
    try:
        with read_only(path) as connection:
            return path.stat().st_size > 0 and is_intact(connection)
    except (sqlite3.Error, OSError):
        return False
