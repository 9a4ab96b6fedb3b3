"""Saving and finding progress. It knows records, and nothing of how they are graded."""

from __future__ import annotations

import functools
import sqlite3
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path

import msgspec

from trainer.records.answer import DrillExtras, Mistake, Saved, decoded
from trainer.records.decision import DrillRecord, HandRecord
from trainer.records.villain import VillainSpec
from trainer.store import rows as store_rows
from trainer.store.database import Database
from trainer.store.stats import Stats

FILE_NAME = "progress.sqlite3"
# Questions with no EV come after those with one, by grade.
_COSTLIEST = "pots_lost DESC, instr('inaccuracy mistake blunder', grade) DESC"


class Store:
    def __init__(self, folder: Path) -> None:
        self._database = Database(folder / FILE_NAME)
        self.stats, self.health = Stats(self._database), self._database.health

    def close(self) -> None:
        self._database.close()

    def save(
        self, drill: DrillRecord, record: Saved | None = None, ending: HandRecord | None = None
    ) -> None:
        """Commit an answer, the end of a hand, or both at once."""

        def insert(connection: sqlite3.Connection) -> None:
            store_rows.insert_all(connection, drill, record, ending)
            if record:
                store_rows.schedule(connection, record)

        self._database.write(insert)

    def merge(
        self, answers: Sequence[tuple[Saved, HandRecord | None]], drills: Sequence[DrillExtras]
    ) -> int:
        """Add whatever is not here yet, all at once. Returns how many answers that was."""

        def insert(connection: sqlite3.Connection) -> int:
            count = "SELECT count(*) FROM answers"
            (before,) = connection.execute(count).fetchone()
            for record, ending in sorted(answers, key=lambda each: bool(each[0].retry_of)):
                store_rows.insert_all(connection, record.drill, record, ending)
            for each in drills:
                for ending in each.quiet_hands or (None,):
                    store_rows.insert_all(connection, each.drill, None, ending)
                connection.execute(
                    "UPDATE drills SET passed = max(passed, ?), guess = coalesce(guess, ?) "
                    "WHERE id = ?",
                    (each.passed, each.drill.guess, each.drill.id),
                )
            store_rows.sort_by_time(connection, "drills", "started_at")
            if added := int(connection.execute(count).fetchone()[0] - before):
                store_rows.sort_by_time(connection, "answers", "answered_at")
                connection.execute("DELETE FROM cards")
                for record, _ in self.records():
                    store_rows.schedule(connection, record)
            return added

        return self._database.write(insert)

    def extras(self) -> list[DrillExtras]:
        quiet: dict[str, list[HandRecord]] = {}
        for row in self._database.rows(
            "SELECT * FROM hands WHERE NOT EXISTS (SELECT 1 FROM answers WHERE retry_of IS NULL "
            "AND answers.drill_id = hands.drill_id AND hand_number = number)"
        ):
            quiet.setdefault(row["drill_id"], []).append(msgspec.convert(dict(row), HandRecord))
        return [
            DrillExtras(self.drill(key), bool(passed), tuple(quiet.get(key, ())))
            for key, passed in self._database.rows("SELECT id, passed FROM drills ORDER BY rowid")
        ]

    def save_guess(self, drill_id: str, guess: str) -> None:
        update = "UPDATE drills SET guess = ? WHERE id = ?"
        self._database.write(lambda connection: connection.execute(update, (guess, drill_id)))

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

    def save_pass(self, drill_id: str) -> None:
        update = "UPDATE drills SET passed = 1 WHERE id = ?"
        self._database.write(lambda connection: connection.execute(update, (drill_id,)))

    def due_count(self, now: datetime) -> int:
        query = "SELECT count(*) FROM cards WHERE due <= :now"
        return int(self._database.rows(query, now=now.timestamp())[0][0])

    def due(self, now: datetime, most: int = 200) -> list[Mistake]:
        """The latest mistake of each card that is due, costliest first."""
        rows = self._database.rows(
            "SELECT answers.*, 0 AS put_right FROM cards JOIN answers ON id = answer_id "
            f"WHERE due <= :now ORDER BY {_COSTLIEST}, answered_at DESC LIMIT :most",
            now=now.timestamp(),
            most=most,
        )
        return self._mistakes(rows)

    def records(self) -> Iterator[tuple[Saved, HandRecord | None]]:
        """Every answer, retries too, in the order given; each with the end of its hand."""
        drill, last = functools.cache(self.drill), 0
        query = "SELECT rowid, * FROM answers WHERE rowid > :last ORDER BY rowid LIMIT 1000"
        while rows := self._database.rows(query, last=last):
            yield from (
                (decoded(dict(row), drill(row["drill_id"])), self._ending(row)) for row in rows
            )
            last = rows[-1]["rowid"]

    def mistakes(self, drill_id: str | None = None, most: int = 200) -> list[Mistake]:
        """Costliest first. Over all drills: the first `most`, those since put right last."""
        scope = "drill_id = :drill" if drill_id else ":drill IS NULL"
        rows = self._database.rows(
            f"""
            WITH chosen AS (
                SELECT rowid AS place, rowid IN (
                    SELECT (SELECT rowid FROM answers WHERE id = latest.retry_of) FROM (
                        SELECT retry_of, grade, max(rowid) FROM answers WHERE retry_of NOT NULL
                        GROUP BY retry_of
                    ) AS latest WHERE grade = 'correct'
                ) AS put_right
                FROM answers WHERE retry_of IS NULL AND grade != 'correct' AND {scope}
                ORDER BY put_right AND :drill IS NULL, {_COSTLIEST}, place DESC LIMIT :most
            )
            SELECT answers.*, put_right FROM chosen JOIN answers ON answers.rowid = place
            ORDER BY put_right AND :drill IS NULL, {_COSTLIEST}, place DESC
            """,
            drill=drill_id,
            most=most if drill_id is None else -1,
        )
        return self._mistakes(rows)

    def _mistakes(self, rows: list[sqlite3.Row]) -> list[Mistake]:
        drills = {key: self.drill(key) for key in {row["drill_id"] for row in rows}}
        return [
            Mistake(
                decoded(dict(row), drills[row["drill_id"]]),
                self._ending(row),
                bool(row["put_right"]),
            )
            for row in rows
        ]

    def drill(self, drill_id: str) -> DrillRecord:
        (row,) = self._database.rows(
            "SELECT drills.*, definition AS game FROM drills JOIN games ON hash = game_hash "
            "WHERE id = :id",
            id=drill_id,
        )
        opponent = msgspec.json.decode(row["opponent"], type=VillainSpec)
        return msgspec.convert(dict(row) | {"opponent": opponent}, DrillRecord)

    def _ending(self, answer: sqlite3.Row) -> HandRecord | None:
        rows = self._database.rows(
            "SELECT * FROM hands WHERE drill_id = :drill AND number = :number",
            drill=answer["drill_id"],
            number=answer["hand_number"],
        )
        return msgspec.convert(dict(rows[0]), HandRecord) if rows else None
