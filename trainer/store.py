"""Saving and finding progress. It knows questions, answers and verdicts, and nothing of poker."""

from __future__ import annotations

import sqlite3
from collections.abc import Mapping
from pathlib import Path

import msgspec

from trainer.database import Database
from trainer.records import Decision, DrillRecord, HandRecord, Mistake, Record, Verdict
from trainer.tally import DrillTally, Tally

FILE_NAME = "progress.sqlite3"


class Store:
    def __init__(self, folder: Path) -> None:
        self._database = Database(folder / FILE_NAME)

    def close(self) -> None:
        self._database.close()

    def save(
        self, drill: DrillRecord, record: Record | None = None, ending: HandRecord | None = None
    ) -> None:
        """Commit an answer, the end of a hand, or both at once."""
        row = msgspec.to_builtins(drill)
        game = {"hash": drill.game_hash, "definition": row.pop("game")}
        with self._database.transaction() as connection:
            _insert(connection, "games", game)
            _insert(connection, "drills", row)
            if record:
                _insert(connection, "answers", _answer_row(record))
            if ending:
                _insert(connection, "hands", msgspec.to_builtins(ending) | {"drill_id": drill.id})

    def tallies(self) -> list[DrillTally]:
        """Every drill, oldest first, counting first attempts only."""
        graded: dict[str, Tally] = {}
        for row in self._database.rows(
            "SELECT drill_id, grade, count(*), total(pots_lost) FROM answers "
            "WHERE retry_of IS NULL GROUP BY drill_id, grade"
        ):
            drill_id, grade, count, pots_lost = row
            graded[drill_id] = graded.get(drill_id, Tally()) + Tally(0, {grade: count}, pots_lost)
        return [
            DrillTally(drill_id, deck, title, Tally(hands) + graded.get(drill_id, Tally()))
            for drill_id, deck, title, hands in self._database.rows(
                "SELECT id, deck, title, (SELECT count(*) FROM hands WHERE drill_id = id) "
                "FROM drills ORDER BY started_at, rowid"
            )
        ]

    def retry_count(self) -> int:
        return int(
            self._database.rows("SELECT count(*) FROM answers WHERE retry_of NOT NULL")[0][0]
        )

    def mistakes(self, drill_id: str | None = None, most: int = 200) -> list[Mistake]:
        """Costliest first. Over all drills: the first `most`, those since put right last."""
        rows = self._database.rows(
            """
            SELECT *, coalesce((
                SELECT grade = 'correct' FROM answers WHERE retry_of = first.id
                ORDER BY answered_at DESC, rowid DESC LIMIT 1
            ), 0) AS put_right
            FROM answers AS first
            WHERE retry_of IS NULL AND grade != 'correct' AND (:drill IS NULL OR drill_id = :drill)
            ORDER BY put_right AND :drill IS NULL, pots_lost DESC, answered_at DESC
            LIMIT :most
            """,
            drill=drill_id,
            most=most if drill_id is None else -1,
        )
        drills = {key: self._drill(key) for key in {row["drill_id"] for row in rows}}
        return [
            Mistake(
                _record(row, drills[row["drill_id"]]), self._ending(row), bool(row["put_right"])
            )
            for row in rows
        ]

    def _drill(self, drill_id: str) -> DrillRecord:
        (row,) = self._database.rows(
            "SELECT drills.*, definition AS game FROM drills JOIN games ON hash = game_hash "
            "WHERE id = :id",
            id=drill_id,
        )
        return msgspec.convert(dict(row), DrillRecord)

    def _ending(self, answer: sqlite3.Row) -> HandRecord | None:
        rows = self._database.rows(
            "SELECT * FROM hands WHERE drill_id = :drill AND number = :number",
            drill=answer["drill_id"],
            number=answer["hand_number"],
        )
        return msgspec.convert(dict(rows[0]), HandRecord) if rows else None


def _insert(connection: sqlite3.Connection, table: str, row: Mapping[str, object]) -> None:
    columns, places = ", ".join(row), ", ".join(f":{column}" for column in row)
    connection.execute(
        f"INSERT INTO {table} ({columns}) VALUES ({places}) ON CONFLICT DO NOTHING", row
    )


def _answer_row(record: Record) -> dict[str, object]:
    return {
        "id": record.id,
        "kind": record.question.__struct_config__.tag,
        "drill_id": record.drill.id,
        "hand_number": record.hand_number,
        "retry_of": record.retry_of,
        "answered_at": msgspec.to_builtins(record.answered_at),
        "grade": record.verdict.grade,
        "pots_lost": record.verdict.pots_lost,
        "answer": record.answer,
        "question": msgspec.json.encode(record.question).decode(),
        "verdict": msgspec.json.encode(record.verdict).decode(),
    }


def _record(row: sqlite3.Row, drill: DrillRecord) -> Record:
    parts = {
        "drill": drill,
        "question": msgspec.json.decode(row["question"], type=Decision),
        "verdict": msgspec.json.decode(row["verdict"], type=Verdict),
    }
    return msgspec.convert(dict(row) | parts, Record)
