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
    connection: sqlite3.Connection, table: str, row: Mapping[str, object], replaces: bool = False
) -> None:
    """Unless it `replaces`, a row that is already there is left as it is."""
    values = [*map(row.get, schema.columns(table)[:-1])]
    values.append(checksum(table, values))
    connection.execute(insertion(table, len(values), replaces), values)


@cache
def insertion(table: str, width: int, replaces: bool = False) -> str:
    into = f"INTO {table} VALUES ({', '.join('?' * width)})"
    return f"REPLACE {into}" if replaces else f"INSERT {into} ON CONFLICT DO NOTHING"


def seal_all(connection: sqlite3.Connection) -> None:
    connection.create_function("checksum_of", -1, lambda table, *row: checksum(table, row))
    for table, columns in schema.layout(schema.FORMAT_VERSION).columns.items():
        if columns[-1] == "checksum":
            values = ", ".join(columns[:-1])
            connection.execute(f"UPDATE {table} SET checksum = checksum_of('{table}', {values})")
