"""Mending a damaged progress file from its own sound rows and those of its backups."""

from __future__ import annotations

import hashlib
import os
import shutil
import sqlite3
import uuid
from contextlib import closing, suppress
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from trainer.store import rows, schema
from trainer.store.backups import Backups
from trainer.store.checksums import insert
from trainer.store.connections import connect, read_only, scratch
from trainer.store.merging import TIMES, History, interleaved, put_in_order, reschedule
from trainer.store.pages import sound_rows


class Salvage(NamedTuple):
    connection: sqlite3.Connection  # to a sound store in memory
    account: str  # for the player
    digest: bytes | None  # of the damaged file, before it was read


def salvage(path: Path, backups: Backups) -> Salvage:
    digest, store = _digest(path), scratch(":memory:")
    # The first copy of a row stands, and one of format 1 may be damaged unseen.
    sources = sorted([*backups.all(), path], key=lambda source: not _has_checksums(source))
    taken = {source: _take_rows(store, source) for source in sources}
    own, saved = taken.pop(path), list(taken.values())
    # What a row refers to is needed to read it, so it goes if that could not be found.
    while orphans := store.execute("PRAGMA foreign_key_check").fetchall():
        for table, rowid, *_ in orphans:
            store.execute(f"DELETE FROM {table} WHERE rowid = ?", (rowid,))
    for table in TIMES:
        order = History()
        for source in (*saved, own):  # No checksum covers a row's place, so backups go first.
            order = interleaved(order, source[table])
        put_in_order(store, table, order)
    reschedule(store, {})
    store.commit()
    store.execute("PRAGMA foreign_keys = ON")
    answers = {key for (key,) in store.execute("SELECT id FROM answers")}
    kept = len(answers & own["answers"].keys())
    account = _account(kept, len(answers) - kept, _listed(path, "answers"), saved)
    return Salvage(store, account + _account_of_hands(store, _listed(path, "real_hands")), digest)


def install(mended: Salvage, path: Path, backups: Backups) -> Path | None:
    """Returns where the damaged file is kept, or None if another copy has changed it meanwhile.

    The file is written in place, since Windows will not rename one that anything has open.
    """
    aside = path.with_name(f"damaged-{datetime.now(UTC):%Y%m%d}-{uuid.uuid4().hex[:6]}.sqlite3")
    if _digest(path) != mended.digest:
        return None
    try:  # First, so that a full disk or a kill leaves all that there was.
        shutil.copyfile(path, aside)
    except OSError:
        aside.unlink(missing_ok=True)
        raise
    if not schema.is_empty(mended.connection):
        with suppress(PermissionError):  # A virus scanner may hold the new backup.
            backups.add(mended.connection)
    if _digest(path) != mended.digest:
        aside.unlink()
        return None
    os.truncate(path, 0)
    with closing(connect(path)) as target:
        mended.connection.backup(target)
    return aside


def _has_checksums(path: Path) -> bool:
    return any("checksum" in row for _, _, row in islice(sound_rows(path), 1))


def _take_rows(store: sqlite3.Connection, path: Path) -> dict[str, History]:
    placed: dict[str, list[tuple[int, str, str]]] = {table: [] for table in TIMES}
    for table, rowid, row in sound_rows(path):
        if table != "cards":
            with suppress(sqlite3.IntegrityError):  # Format 1 can have a NULL unseen.
                insert(store, table, schema.defaults(table) | row)
        if table == "drills":
            rows.amend_drill(store, row["id"], row["passed"], row["guess"])
        if table in TIMES:
            placed[table].append((rowid, row["id"], row[TIMES[table]]))
    return {table: {key: time for _, key, time in sorted(placed[table])} for table in TIMES}


def _account(kept: int, restored: int, listed: int | None, saved: list[dict[str, History]]) -> str:
    told = f"Answers read from it: {kept:,}. "
    if any(backup["drills"] for backup in saved):
        told += f"Whatever else the backups hold is restored: {restored:,} more."
    else:
        told += "There was no undamaged backup."
    if listed is None:
        return f"{told} Any others are lost."
    return f"{told} Lost: {max(0, listed - kept - restored):,}."


def _account_of_hands(store: sqlite3.Connection, listed: int | None) -> str:
    kept = store.execute("SELECT count(*) FROM real_hands").fetchone()[0]
    lost = max(0, (listed or 0) - kept)
    told = f" Your own hands kept: {kept:,}." * bool(kept or lost)
    return told + f" Read their files again for the {lost:,} lost." * bool(lost)


def _listed(path: Path, table: str) -> int | None:
    """By the file's index, which damage to a row leaves whole."""
    with suppress(sqlite3.Error, OSError, UnicodeDecodeError), read_only(path) as connection:
        return int(connection.execute(f"SELECT count(*) FROM {table}").fetchall()[0][0])
    return None


def _digest(path: Path) -> bytes | None:
    with suppress(OSError), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()
    return None
