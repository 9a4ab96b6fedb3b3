"""Making a sound store from what SQLite can still read of a damaged file and of its backups.

An answer is lost only if no backup has it, and it is damaged or so is something needed to read it:
its drill, game or primer, its table's definition, or the file's header.
"""

from __future__ import annotations

import shutil
import sqlite3
import uuid
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from typing import Any

from trainer.store import rows, schema
from trainer.store.checksums import check, is_sound
from trainer.store.connections import FAILURES, beside, connect, copy, read_only
from trainer.store.merging import TIMES, History, interleaved, put_in_order, reschedule
from trainer.store.migration import migrated, scratch

_MOST_ROWS_SKIPPED = 25_000  # This is about as many as one damaged page of a tree can hide.
_LEAST_BYTES_A_ROW = 50


def salvage(path: Path, backups: Sequence[Path]) -> tuple[sqlite3.Connection, str]:
    """Return a store in memory with every sound row, and an account of it for the player."""
    store = scratch(":memory:")
    taken: set[tuple[Any, ...]] = set()
    own, *saved = (_take_rows(store, source, taken) for source in (path, *backups))
    # A row cannot be read without the rows that it refers to, so it is lost with them.
    while orphans := store.execute("PRAGMA foreign_key_check").fetchall():
        for table, rowid, *_ in orphans:
            store.execute(f"DELETE FROM {table} WHERE rowid = ?", (rowid,))
    for table in TIMES:
        order = History()
        for source in (*saved, own):  # No checksum covers a row's position, so backups go first.
            order = interleaved(order, source[table])
        put_in_order(store, table, order)
    reschedule(store, {})
    store.commit()
    store.execute("PRAGMA foreign_keys = ON")
    return store, _account(store, path, own["answers"], any(each["drills"] for each in saved))


def new_name(path: Path, kind: str) -> Path:
    """A name beside the progress file, for something that is kept for the player."""
    return path.with_name(f"{kind}-{date.today():%Y%m%d}-{uuid.uuid4().hex[:6]}")


def set_aside(path: Path) -> Path:
    """Copy a damaged file byte for byte, with its write-ahead log if that holds anything."""
    aside = new_name(path, "damaged").with_suffix(".sqlite3")
    try:
        shutil.copyfile(path, aside)
    except OSError:
        aside.unlink(missing_ok=True)
        raise
    if (log := beside(path, "-wal")).exists() and log.stat().st_size:
        shutil.copyfile(log, beside(aside, "-wal"))
    return aside


def install(store: sqlite3.Connection, path: Path) -> None:
    """Put a sound store in the file's place. Other copies of akq may have the file open."""
    try:  # SQLite does this in place and in one transaction, unless the header is damaged.
        with closing(connect(path)) as target:
            copy(store, target)
            check(target)
    except FAILURES:  # Any other copy of akq sees that the file is a new one, and opens that.
        clear(path)
        with closing(connect(path)) as target:
            copy(store, target)


def clear(path: Path) -> None:
    """Delete a file with its journals, which SQLite would apply to the next file of that name."""
    for ending in ("", "-wal", "-shm", "-journal"):
        beside(path, ending).unlink(missing_ok=True)


def _take_rows(
    store: sqlite3.Connection, path: Path, taken: set[tuple[Any, ...]]
) -> dict[str, History]:
    """Add a file's sound rows to the store, and return the order in which the file had them."""
    ordered: dict[str, list[tuple[int, str, str]]] = {table: [] for table in TIMES}
    for table, columns in schema.layout().columns.items():
        if table in ("cards", "results"):
            continue  # They are made again, from the answers and from the player's own hands.
        for rowid, *values in _readable_rows(path, table):
            row = dict(zip(columns, migrated(table, values), strict=False))
            # The files share most of their rows, and each needs checking only once.
            if (mark := (table, row[columns[0]], row["checksum"])) not in taken:
                if not is_sound(table, [*row.values()]):
                    continue
                taken.add(mark)
                with suppress(sqlite3.IntegrityError):  # Damage to format 1 can leave a NULL.
                    store.execute(rows.merger(table), [*row.values()])
                if table == "drills":
                    rows.amend_drill(store, row["id"], row["passed"], row["guess"])
            if table in TIMES:
                ordered[table].append((rowid, row["id"], str(row[TIMES[table]])))
    return {table: {key: time for _, key, time in sorted(ordered[table])} for table in TIMES}


def _readable_rows(path: Path, table: str) -> Iterator[sqlite3.Row]:
    """Scan a table until SQLite meets damage, and then ask for each later row by its rowid."""
    query, rowid = f"SELECT rowid, * FROM {table}", 0
    with suppress(*FAILURES), read_only(path) as connection:
        # This makes SQLite put up with a file that is cut short, or another table's definition.
        connection.execute("PRAGMA writable_schema = ON")
        connection.execute(f"{query} LIMIT 0")  # If the table cannot be found, this ends it.
        with suppress(*FAILURES):
            for row in connection.execute(query):
                rowid += 1  # A damaged rowid could be anything, so the count is used instead.
                yield row
            return
        found_at, reach = rowid, min(path.stat().st_size // _LEAST_BYTES_A_ROW, _MOST_ROWS_SKIPPED)
        while (rowid := rowid + 1) < found_at + reach:
            with suppress(*FAILURES):
                for row in connection.execute(f"{query} WHERE rowid = ?", (rowid,)).fetchall():
                    found_at = rowid
                    yield row


def _account(store: sqlite3.Connection, path: Path, own: History, has_backup: bool) -> str:
    answers = {key for (key,) in store.execute("SELECT id FROM answers")}
    restored, listed = len(answers - own.keys()), _listed(path, "answers")
    told = [f"Answers read from it: {len(answers) - restored:,}."]
    if has_backup:
        told.append(f"Whatever else the backups hold is restored: {restored:,} more.")
    else:
        told.append("There was no undamaged backup.")
    if listed is None:
        told.append("Any others are lost.")
    else:
        told.append(f"Lost: {max(0, listed - len(answers)):,}.")
    hands = store.execute("SELECT count(*) FROM real_hands").fetchone()[0]
    if hands:
        told.append(f"Your own hands kept: {hands:,}.")
    if (lost := (_listed(path, "real_hands") or 0) - hands) > 0:
        told.append(f"Read your own hands' files again for the {lost:,} lost.")
    return " ".join(told)


def _listed(path: Path, table: str) -> int | None:
    """Count a table's rows by its index, which damage to a row leaves whole."""
    with suppress(*FAILURES), read_only(path) as connection:
        return int(connection.execute(f"SELECT count(*) FROM {table}").fetchall()[0][0])
    return None
