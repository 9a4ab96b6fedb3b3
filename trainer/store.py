"""Saving and finding progress. It knows records, and nothing of how they are graded."""

from __future__ import annotations

import sqlite3
from collections.abc import Mapping
from pathlib import Path

import msgspec

from trainer.database import Database
from trainer.records import Decision, DrillRecord, HandRecord, Mistake, Record, Sighting, Verdict
from trainer.tally import DrillTally, Tally
from trainer.villains.kinds import SOUND, Opponent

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
        opponent = {"villain": drill.opponent.name, "opponent": _json(drill.opponent)}
        row = msgspec.to_builtins(drill) | opponent
        game = {"hash": drill.game_hash, "definition": row.pop("game")}
        with self._database.transaction() as connection:
            _insert(connection, "games", game)
            _insert(connection, "drills", row)
            if record:
                _insert(connection, "answers", _answer_row(record))
            if ending:
                _insert(connection, "hands", msgspec.to_builtins(ending) | {"drill_id": drill.id})

    def save_guess(self, drill_id: str, guess: str) -> None:
        with self._database.transaction() as connection:
            connection.execute("UPDATE drills SET guess = ? WHERE id = ?", (guess, drill_id))

    def sightings(self, game_hash: str) -> list[Sighting]:
        """All of a game's hands that count toward a leak."""
        rows = self._database.rows(
            "SELECT hands.seat, hand, line, count(*) FROM drills JOIN hands ON drill_id = id "
            "WHERE game_hash = :game AND villain IN (SELECT value FROM json_each(:sound)) "
            "GROUP BY hands.seat, hand, line",
            game=game_hash,
            sound=msgspec.json.encode(SOUND).decode(),
        )
        return [Sighting(*row) for row in rows]

    def hands_before(
        self, drill: DrillRecord, number: int, seat: int, most: int
    ) -> list[HandRecord]:
        """The latest in this game and seat against the same villain, oldest first."""
        rows = self._database.rows(
            """
            SELECT hands.* FROM drills JOIN hands ON drill_id = id
            WHERE game_hash = :game AND villain = :villain AND hands.seat = :seat
            AND (drills.rowid, number)
                < (coalesce((SELECT rowid FROM drills WHERE id = :id), 9e18), :number)
            ORDER BY drills.rowid DESC, number DESC LIMIT :most
            """,
            game=drill.game_hash,
            villain=drill.opponent.name,
            seat=seat,
            id=drill.id,
            number=number,
            most=most,
        )
        return [msgspec.convert(dict(row), HandRecord) for row in reversed(rows)]

    def results(self, game_hash: str) -> list[tuple[float, float]]:
        """The actual and the expected winnings of each of a game's hands, oldest first."""
        rows = self._database.rows(
            "SELECT won, expected FROM drills JOIN hands ON drill_id = id WHERE game_hash = :game "
            "ORDER BY drills.rowid, number",
            game=game_hash,
        )
        return [(won, expected) for won, expected in rows]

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
            DrillTally(key, deck, title, game, Tally(hands) + graded.get(key, Tally()))
            for key, deck, title, game, hands in self._database.rows(
                "SELECT id, deck, title, game_hash, "
                "(SELECT count(*) FROM hands WHERE drill_id = id) FROM drills ORDER BY rowid"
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
        drills = {key: self.drill(key) for key in {row["drill_id"] for row in rows}}
        return [
            Mistake(
                _record(row, drills[row["drill_id"]]), self._ending(row), bool(row["put_right"])
            )
            for row in rows
        ]

    def drill(self, drill_id: str) -> DrillRecord:
        (row,) = self._database.rows(
            "SELECT drills.*, definition AS game FROM drills JOIN games ON hash = game_hash "
            "WHERE id = :id",
            id=drill_id,
        )
        opponent = msgspec.json.decode(row["opponent"], type=Opponent)
        return msgspec.convert(dict(row) | {"opponent": opponent}, DrillRecord)

    def _ending(self, answer: sqlite3.Row) -> HandRecord | None:
        rows = self._database.rows(
            "SELECT * FROM hands WHERE drill_id = :drill AND number = :number",
            drill=answer["drill_id"],
            number=answer["hand_number"],
        )
        return msgspec.convert(dict(rows[0]), HandRecord) if rows else None


def _json(part: msgspec.Struct) -> str:
    return msgspec.json.encode(part).decode()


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
        "question": _json(record.question),
        "verdict": _json(record.verdict),
    }


def _record(row: sqlite3.Row, drill: DrillRecord) -> Record:
    parts = {
        "drill": drill,
        "question": msgspec.json.decode(row["question"], type=Decision),
        "verdict": msgspec.json.decode(row["verdict"], type=Verdict),
    }
    return msgspec.convert(dict(row) | parts, Record)
