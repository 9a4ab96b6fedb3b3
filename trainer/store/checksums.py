"""Each row's checksum. SQLite's own check passes a changed byte inside a row."""

from __future__ import annotations

import sqlite3
import zlib
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

import msgspec

from trainer.store import schema

_encode = msgspec.msgpack.Encoder().encode
_NOT_NUMBERS = frozenset((str, bytes, type(None)))


class DamagedError(sqlite3.DatabaseError):
    pass


def checksum(table: str, values: Iterable[Any]) -> int:
    """Part of the format. Numbers count as floats, and NaN as NULL, as SQLite keeps them."""
    plain = [
        value if type(value) in _NOT_NUMBERS else float(value) + 0.0 if value == value else None
        for value in values
    ]
    return zlib.crc32(_encode((table, plain))) - 2**31  # SQLite keeps this in four bytes.


def verified(table: str, row: sqlite3.Row | None) -> sqlite3.Row:
    """The row starts with the table's columns. None is one that another row refers to."""
    last = len(schema.columns(table)) - 1
    if row is None or checksum(table, row[:last]) != row[last]:
        raise DamagedError(f"a row of {table} has changed")
    return row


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
    """The SQL that inserts a row, whose key is its first column.

    A saved row with the same key stays, unless the SQL condition `replaces_if` holds. In that
    condition, `excluded` names the new row.
    """
    into = f"INSERT INTO {table} VALUES ({', '.join('?' * len(columns))}) ON CONFLICT"
    if replaces_if is None:
        return f"{into} DO NOTHING"
    changes = ", ".join(f"{name} = excluded.{name}" for name in columns[1:])
    return f"{into} ({columns[0]}) DO UPDATE SET {changes} WHERE {replaces_if}"


def seal_all(connection: sqlite3.Connection) -> None:
    connection.create_function("checksum_of", -1, lambda table, *row: checksum(table, row))
    for table, columns in schema.layout(schema.FORMAT_VERSION).columns.items():
        if columns[-1] == "checksum":
            values = ", ".join(columns[:-1])
            connection.execute(f"UPDATE {table} SET checksum = checksum_of('{table}', {values})")
