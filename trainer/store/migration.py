"""Bringing a progress file, or one row of it, from an older format to today's.

Format 1 had no checksums. Its rows get them only if they can be read, which cannot find a changed
digit.
"""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

import msgspec

from trainer.records.answer import DrillRecord, HandRecord
from trainer.records.villain import VillainSpec
from trainer.store import rows, schema
from trainer.store.checksums import checksum
from trainer.store.connections import connect, in_transaction

_ANY_DRILL = DrillRecord("", datetime.now(UTC), "", "", "", "", VillainSpec(), "", 0, "")
_CARD_KEYS = {"card_id", "state", "step", "stability", "difficulty", "due", "last_review"}


def migrate(connection: sqlite3.Connection) -> None:
    """Upgrade an older file, or make the tables of an empty one, in one transaction."""

    def upgrade(_: sqlite3.Connection) -> None:
        schema.bring_up_to_date(connection)
        for table, columns in schema.layout().columns.items():
            values = ", ".join(columns[:-1])
            connection.execute(
                f"UPDATE {table} SET checksum = first_checksum('{table}', {values}) "
                "WHERE checksum IS NULL"
            )

    connection.create_function("first_checksum", -1, _first_checksum)
    in_transaction(connection, upgrade)


def migrated(table: str, values: Sequence[Any]) -> Sequence[Any]:
    """Upgrade one row as `migrate` would. This is for a file too damaged to migrate whole."""
    if not (added := schema.layout().defaults[table][len(values) :]):
        return values
    filled = (*values, *added[:-1])
    return (*filled, _first_checksum(table, *filled))


def scratch(target: str) -> sqlite3.Connection:
    """Make an empty store that takes rows in any order, and begin a transaction in it."""
    connection = connect(target)
    migrate(connection)
    connection.executescript(f"PRAGMA foreign_keys = OFF; {schema.HOLD_INDEXES}; BEGIN")
    return connection


def _first_checksum(table: str, *values: Any) -> int | None:
    """Give a format 1 row its checksum. An unreadable row gets none, so it counts as damaged."""
    try:
        is_readable = _is_readable(table, dict(zip(schema.columns(table), values, strict=False)))
    except (ValueError, TypeError, LookupError, ArithmeticError, msgspec.MsgspecError):
        return None
    return checksum(table, values) if is_readable else None


def _is_readable(table: str, row: Mapping[str, Any]) -> bool:
    if any(isinstance(value, bytes) for value in row.values()):
        return False  # Format 1 held only text and numbers.
    if table == "games":
        return isinstance(json.loads(row["definition"]), dict)
    if table == "drills":
        return rows.drill_of(row, "").opponent.name == row["villain"] and row["passed"] in (0, 1)
    if table == "hands":
        return msgspec.convert(row, HandRecord).seat in (0, 1)
    if table == "cards":
        return isinstance(row["due"], float) and set(json.loads(row["schedule"])) >= _CARD_KEYS
    record = rows.answer_of(row, row["verdict"], _ANY_DRILL)
    record.question.columns(record.any_verdict, record.answer)  # It must make an export's row.
    return (record.verdict.grade, record.verdict.concept) == (row["grade"], row["concept"])
