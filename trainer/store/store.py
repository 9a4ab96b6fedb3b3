"""Saving and finding progress. It knows records, and nothing of how they are graded."""

from __future__ import annotations

import functools
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from pathlib import Path

import msgspec

from trainer.records.answer import AnyAnswer, DrillExtras, DrillRecord, HandRecord, Mistake
from trainer.records.villain import VillainSpec
from trainer.store import rows
from trainer.store.database import Database
from trainer.store.stats import Stats

FILE_NAME = "progress.sqlite3"
# Questions with no EV come after those with one, by grade.
_WORST = "instr('inaccuracy mistake blunder', grade) DESC"
_PARTS = (
    "SELECT id FROM drills WHERE coalesce(part_of, id) = "
    "(SELECT coalesce(part_of, id) FROM drills WHERE id = :drill)"
)


class Store:
    """Any thread may use it."""

    def __init__(self, folder: Path) -> None:
        self._database = Database(folder / FILE_NAME)
        self.stats = Stats(self._database)

    @property
    def is_saving(self) -> bool:
        return self._database.is_saving

    def listen(self, tell: Callable[[str], object]) -> None:
        """`tell` gets any bad news of the file, past and to come, on whichever thread meets it."""
        self._database.listen(tell)

    def close(self) -> None:
        self._database.close()

    def save(
        self, drill: DrillRecord, record: AnyAnswer | None = None, ending: HandRecord | None = None
    ) -> None:
        """Commit an answer, the end of a hand, or both at once."""

        def insert(connection: sqlite3.Connection) -> None:
            rows.insert_all(connection, drill, record, ending)
            if record:
                rows.schedule(connection, record)

        self._database.write(insert)

    def merge(
        self, answers: Sequence[tuple[AnyAnswer, HandRecord | None]], drills: Sequence[DrillExtras]
    ) -> int:
        """Add whatever is not here yet, all at once. Returns how many answers that was."""

        def insert(connection: sqlite3.Connection) -> int:
            count = "SELECT count(*) FROM answers"
            (before,) = connection.execute(count).fetchone()
            for record, ending in sorted(answers, key=lambda each: bool(each[0].retry_of)):
                rows.insert_all(connection, record.drill, record, ending)
            for each in drills:
                for ending in each.quiet_hands or (None,):
                    rows.insert_all(connection, each.drill, None, ending)
                connection.execute(
                    "UPDATE drills SET passed = max(passed, ?), guess = coalesce(guess, ?) "
                    "WHERE id = ?",
                    (each.passed, each.drill.guess, each.drill.id),
                )
            rows.sort_by_time(connection, "drills", "started_at")
            if added := int(connection.execute(count).fetchone()[0] - before):
                rows.sort_by_time(connection, "answers", "answered_at")
                connection.execute("DELETE FROM cards")
                for record, _ in self.records():
                    rows.schedule(connection, record)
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
        found = self._database.rows(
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
        return [msgspec.convert(dict(row), HandRecord) for row in reversed(found)]

    def save_pass(self, drill_id: str) -> None:
        update = "UPDATE drills SET passed = 1 WHERE id = ?"
        self._database.write(lambda connection: connection.execute(update, (drill_id,)))

    def due_count(self, now: datetime) -> int:
        query = "SELECT count(*) FROM cards WHERE due <= :now"
        return int(self._database.rows(query, now=now.timestamp())[0][0])

    def due(self, now: datetime, most: int = 200) -> list[Mistake]:
        """The latest mistake of each card that is due, costliest first."""
        found = self._database.rows(
            "SELECT answers.*, 0 AS put_right, 1 AS times "
            "FROM cards JOIN answers ON id = answer_id "
            f"WHERE due <= :now ORDER BY pots_lost DESC, {_WORST}, answered_at DESC LIMIT :most",
            now=now.timestamp(),
            most=most,
        )
        return self._mistakes(found)

    def records(self) -> Iterator[tuple[AnyAnswer, HandRecord | None]]:
        """Every answer, retries too, in the order given; each with the end of its hand."""
        drill, last = functools.cache(self.drill), 0
        query = "SELECT rowid, * FROM answers WHERE rowid > :last ORDER BY rowid LIMIT 1000"
        while found := self._database.rows(query, last=last):
            yield from (
                (rows.answer_of(row, drill(row["drill_id"])), self._ending(row)) for row in found
            )
            last = found[-1]["rowid"]

    def mistakes(
        self, drill_id: str | None = None, most: int = 200, by_kind: bool = False
    ) -> list[Mistake]:
        """Costliest first. Over all drills: the first `most`, those since put right last.

        `by_kind` gives only the costliest of those that are alike, with their number.
        """
        scope = f"drill_id IN ({_PARTS})" if drill_id else ":drill IS NULL"
        alike = "game_hash, villain, habit" if by_kind else "place"
        order = f"put_right AND :drill IS NULL, cost DESC, {_WORST}, place DESC"
        found = self._database.rows(
            f"""
            WITH chosen AS (
                SELECT answers.rowid AS place, max(coalesce(pots_lost, 0)), count(*) AS times,
                total(pots_lost) AS cost, answers.rowid IN (
                    SELECT (SELECT rowid FROM answers WHERE id = latest.retry_of) FROM (
                        SELECT retry_of, grade, max(rowid) FROM answers WHERE retry_of NOT NULL
                        GROUP BY retry_of
                    ) AS latest WHERE grade = 'correct'
                ) AS put_right
                FROM answers JOIN drills ON drill_id = drills.id
                WHERE retry_of IS NULL AND grade != 'correct' AND {scope}
                GROUP BY {alike} ORDER BY {order} LIMIT :most
            )
            SELECT answers.*, put_right, times FROM chosen JOIN answers ON answers.rowid = place
            ORDER BY {order}
            """,
            drill=drill_id,
            most=most if drill_id is None else -1,
        )
        return self._mistakes(found)

    def _mistakes(self, found: list[sqlite3.Row]) -> list[Mistake]:
        drills = {key: self.drill(key) for key in {row["drill_id"] for row in found}}
        return [
            Mistake(
                rows.answer_of(row, drills[row["drill_id"]]),
                self._ending(row),
                bool(row["put_right"]),
                row["times"],
            )
            for row in found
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
        found = self._database.rows(
            "SELECT * FROM hands WHERE drill_id = :drill AND number = :number",
            drill=answer["drill_id"],
            number=answer["hand_number"],
        )
        return msgspec.convert(dict(found[0]), HandRecord) if found else None
