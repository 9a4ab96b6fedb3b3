"""Records as rows, and back. Writing is inside a transaction of the store's."""

from __future__ import annotations

import sqlite3
from collections.abc import Mapping
from datetime import datetime

import msgspec

from solver.errors import InputError
from trainer.records.answer import AnyAnswer, DrillRecord, HandRecord, answer_from


def insert_all(
    connection: sqlite3.Connection,
    drill: DrillRecord,
    record: AnyAnswer | None,
    ending: HandRecord | None,
) -> None:
    """A row that is already there is left as it is."""
    opponent = {"villain": drill.opponent.name, "opponent": _json(drill.opponent)}
    row = msgspec.to_builtins(drill) | opponent
    _insert(connection, "games", {"hash": drill.game_hash, "definition": row.pop("game")})
    _insert(connection, "drills", row)
    if record:
        _insert(connection, "answers", _answer_row(record))
    if ending:
        _insert(connection, "hands", msgspec.to_builtins(ending) | {"drill_id": drill.id})


def answer_of(row: sqlite3.Row, drill: DrillRecord) -> AnyAnswer:
    try:
        parts = {name: msgspec.json.decode(row[name]) for name in ("question", "verdict")}
        return answer_from(
            dict(row) | parts | {"drill": drill, "is_hinted": bool(row["is_hinted"])}
        )
    except msgspec.MsgspecError as error:
        raise InputError(f"the saved answer {row['id']} cannot be read: {error}") from None


def sort_by_time(connection: sqlite3.Connection, table: str, column: str) -> None:
    """Queries take the order of rows for the order of play, which a merge upsets."""
    rows = connection.execute(f"SELECT rowid, {column} FROM {table} ORDER BY rowid").fetchall()
    ordered = sorted(rows, key=lambda row: datetime.fromisoformat(row[1]))
    moves = [(-to[0], row[0]) for to, row in zip(rows, ordered, strict=True) if to is not row]
    connection.executemany(f"UPDATE {table} SET rowid = ? WHERE rowid = ?", moves)
    connection.execute(f"UPDATE {table} SET rowid = -rowid WHERE rowid < 0")


def schedule(connection: sqlite3.Connection, record: AnyAnswer) -> None:
    # Imported here, as it adds a tenth to the launch and Home does not need it.
    from trainer.store.scheduler import ReviewCard, reviewed

    key = record.card_key
    row = connection.execute(
        "SELECT answer_id, due, schedule FROM cards WHERE key = ?", (key,)
    ).fetchone()
    if card := reviewed(ReviewCard(*row) if row else None, record):
        connection.execute("INSERT OR REPLACE INTO cards VALUES (?, ?, ?, ?)", (key, *card))


def _json(part: msgspec.Struct) -> str:
    return msgspec.json.encode(part).decode()


def _insert(connection: sqlite3.Connection, table: str, row: Mapping[str, object]) -> None:
    columns, places = ", ".join(row), ", ".join(f":{column}" for column in row)
    connection.execute(
        f"INSERT INTO {table} ({columns}) VALUES ({places}) ON CONFLICT DO NOTHING", row
    )


def _answer_row(record: AnyAnswer) -> dict[str, object]:
    return {
        "id": record.id,
        "kind": record.question.kind,
        "drill_id": record.drill.id,
        "hand_number": record.hand_number,
        "retry_of": record.retry_of,
        "answered_at": msgspec.to_builtins(record.answered_at),
        "grade": record.verdict.grade,
        "pots_lost": record.verdict.pots_lost,
        "weight": record.weight,
        "is_hinted": record.is_hinted,
        "concept": record.verdict.concept,
        "habit": record.habit,
        "answer": record.answer,
        "question": _json(record.question),
        "verdict": _json(record.verdict),
    }
