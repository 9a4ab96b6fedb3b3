"""Writing rows with checksums, and checking them. SQLite's own check misses a changed value."""

from __future__ import annotations

import sqlite3
import zlib
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from functools import cache
from typing import Any

import msgspec

from trainer.store import schema

_encode = msgspec.msgpack.Encoder().encode
_NOT_NUMBERS = frozenset((str, bytes, type(None)))


class DamagedError(sqlite3.DatabaseError):
    pass


def checksum(table: str, values: Iterable[Any]) -> int:
    """A row's checksum, which is part of the file's format and so must never change.

    Every number counts as a float, and NaN counts as NULL, as it does in SQLite.
    """
    plain = [
        value if type(value) in _NOT_NUMBERS else float(value) + 0.0 if value == value else None
        for value in values
    ]
    return zlib.crc32(_encode((table, plain))) - 2**31  # SQLite keeps this in four bytes.


def is_sound(table: str, row: Sequence[Any]) -> bool:
    return bool(checksum(table, row[:-1]) == row[-1])


def verified(table: str, row: sqlite3.Row | None) -> sqlite3.Row:
    """Return the row, or raise if it is damaged or missing. It may have extra columns last."""
    if row is None or not is_sound(table, row[: len(schema.columns(table))]):
        raise DamagedError(f"a row of {table} has changed")
    return row


def check(connection: sqlite3.Connection) -> None:
    """Look at every table, index and row of a store in today's format, and raise at any damage."""
    if not schema.layout().definitions <= schema.definitions(connection):
        raise DamagedError("its tables have changed")
    connection.execute(schema.HOLD_INDEXES)
    if connection.execute("PRAGMA integrity_check(1)").fetchall()[0][0] != "ok":
        raise DamagedError("it fails its integrity check")
    if connection.execute("PRAGMA foreign_key_check").fetchall():
        raise DamagedError("a row is missing")
    for table in schema.layout().columns:
        # An open cursor would keep the file open after its connection was closed.
        with closing(connection.cursor()) as cursor:
            cursor.row_factory = None
            if not all(is_sound(table, row) for row in cursor.execute(f"SELECT * FROM {table}")):
                raise DamagedError(f"a row of {table} has changed")


def insert(
    connection: sqlite3.Connection,
    table: str,
    row: Mapping[str, object],
    replaces_if: str | None = None,
) -> None:
    """Save a row with its checksum. `replaces_if` is as for `insertion`."""
    columns = schema.columns(table)
    values = [*map(row.get, columns[:-1])]
    values.append(checksum(table, values))
    connection.execute(insertion(table, columns, replaces_if), values)


@cache
def insertion(table: str, columns: tuple[str, ...], replaces_if: str | None = None) -> str:
    """The SQL that inserts a row, whose key is its first column, or for a decision its first two.

    A saved row with the same key stays, unless the SQL condition `replaces_if` holds. In that
    condition, `excluded` names the new row.
    """
    into = f"INSERT INTO {table} VALUES ({', '.join('?' * len(columns))}) ON CONFLICT"
    if replaces_if is None:
        return f"{into} DO NOTHING"
    changes = ", ".join(f"{name} = excluded.{name}" for name in columns[1:])
    key = ", ".join(columns[: 2 if table == "decisions" else 1])
    return f"{into} ({key}) DO UPDATE SET {changes} WHERE {replaces_if}"
