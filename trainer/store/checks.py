"""Telling a sound progress file, of any format, from a damaged one."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import closing
from datetime import UTC, datetime
from typing import Any

import msgspec

from trainer.records.answer import DrillRecord, HandRecord
from trainer.records.villain import VillainSpec
from trainer.store import rows, schema
from trainer.store.checksums import DamagedError, checksum

_DAMAGED = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_UNWRITABLE = ("SQLITE_FULL", "SQLITE_READONLY", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_PERM")
_BUSY = ("SQLITE_BUSY", "SQLITE_LOCKED")
_ANY_DRILL = DrillRecord(
    "", datetime.min.replace(tzinfo=UTC), "", "", "", "", VillainSpec(), "", 0, ""
)
_CARD_KEYS = {"card_id", "state", "step", "stability", "difficulty", "due", "last_review"}


def check(connection: sqlite3.Connection, every_row: bool = True) -> None:
    """Raises `DamagedError`. Without `every_row`, it looks only at the tables' definitions."""
    connection.execute("SAVEPOINT checking")  # Another copy may be migrating the file.
    try:
        _check(connection, every_row)
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if is_unwritable(error) or _code(error).startswith(_BUSY):
            raise
        raise DamagedError(str(error)) from error
    finally:
        connection.rollback()


def is_sound(table: str, columns: Sequence[str], values: Sequence[Any]) -> bool:
    if columns[-1] == "checksum":
        return bool(checksum(table, values[:-1]) == values[-1])
    try:
        return _reads_back(table, dict(zip(columns, values, strict=True)))
    except (ValueError, TypeError, LookupError, ArithmeticError, msgspec.MsgspecError):
        return False


def is_unwritable(error: Exception) -> bool:
    return isinstance(error, OSError) or _code(error).startswith(_UNWRITABLE)


def is_damage(error: Exception, connection: sqlite3.Connection | None) -> bool:
    """Damage can look like any error, so where the error does not say, the file is checked."""
    if isinstance(error, DamagedError | UnicodeDecodeError) or _code(error).startswith(_DAMAGED):
        return True
    try:
        if connection and not _code(error).startswith(_BUSY):
            check(connection)
    except sqlite3.Error as found:
        return isinstance(found, DamagedError)
    return False


def _code(error: Exception) -> str:
    return getattr(error, "sqlite_errorname", None) or ""


def _check(connection: sqlite3.Connection, every_row: bool) -> None:
    version = schema.identity(connection)[1]
    if not 0 < version <= schema.FORMAT_VERSION:
        raise DamagedError("it has no known format")
    layout = schema.layout(version)
    if not layout.definitions <= schema.definitions(connection):
        raise DamagedError("its tables have changed")
    if not every_row:
        return
    connection.execute(schema.HOLD_INDEXES)
    if connection.execute("PRAGMA integrity_check(1)").fetchall()[0][0] != "ok":
        raise DamagedError("it fails its integrity check")
    if connection.execute("PRAGMA foreign_key_check").fetchall():
        raise DamagedError("a row is missing")
    for table, columns in layout.columns.items():
        # An open cursor would keep the file open after its connection was closed.
        with closing(connection.cursor()) as cursor:
            cursor.row_factory = None
            found = cursor.execute(f"SELECT * FROM {table}")
            if not all(is_sound(table, columns, row) for row in found):
                raise DamagedError(f"a row of {table} has changed")


def _reads_back(table: str, row: Mapping[str, Any]) -> bool:
    """All that can be asked of a row of format 1, which has no checksum."""
    if any(isinstance(value, bytes) for value in row.values()):
        return False
    if table == "games":
        return isinstance(json.loads(row["definition"]), dict)
    if table == "drills":
        return rows.drill_of(row, "").opponent.name == row["villain"] and row["passed"] in (0, 1)
    if table == "hands":
        return msgspec.convert(row, HandRecord).seat in (0, 1)
    if table == "cards":
        return row["due"] + 0 == row["due"] and set(json.loads(row["schedule"])) >= _CARD_KEYS
    record = rows.answer_of(row, row["verdict"], _ANY_DRILL)
    record.question.columns(record.any_verdict, record.answer)  # It must make an export's row.
    return (record.verdict.grade, record.verdict.concept) == (row["grade"], row["concept"])
