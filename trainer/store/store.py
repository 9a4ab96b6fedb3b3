"""Saving and finding progress. It knows records, and nothing of how they are graded."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar, cast

from trainer.discovery import feature_modules
from trainer.records.answer import (
    AnyAnswer,
    DecisionAnswer,
    DrillExtras,
    DrillRecord,
    HandRecord,
    Mistake,
)
from trainer.records.grades import MISTAKES
from trainer.records.tally import MATCH_MODES, REAL
from trainer.records.villain import FLAWLESS
from trainer.store import rows
from trainer.store.checksums import verified
from trainer.store.database import Database
from trainer.store.merging import Batch
from trainer.store.packing import Packer
from trainer.store.stats import Stats

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

FILE_NAME = "progress.sqlite3"
# Questions with no EV come after those with one, by grade.
_WORST = "instr('inaccuracy mistake blunder', grade) DESC"
_PARTS = (
    "SELECT id FROM drills WHERE coalesce(part_of, id) = "
    "(SELECT coalesce(part_of, id) FROM drills WHERE id = :drill)"
)
# A card that was reviewed later than now was scheduled by a clock that cannot be trusted.
_IS_DUE = "(due <= :now OR reviewed > :now)"
_WITHHELD = "(SELECT value FROM json_each(:withheld))"
_CARDS = f"(SELECT * FROM cards WHERE answer_id NOT IN {_WITHHELD})"


def _mending(
    method: Callable[Concatenate[Store, Arguments], Result],
) -> Callable[Concatenate[Store, Arguments], Result]:
    """If the method meets a damaged row, the file is mended and the method is run again."""

    def run(store: Store, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        return store.database.read(lambda _: method(store, *args, **kwargs))

    return run


class Store:
    """The saved progress in one folder. Any thread may use it."""

    def __init__(self, folder: Path) -> None:
        self.database = Database(folder / FILE_NAME)
        self.stats = Stats(self.database)

    @property
    def is_saving(self) -> bool:
        return self.database.is_saving

    def close(self) -> None:
        self.database.close()

    def save(
        self, drill: DrillRecord, record: AnyAnswer | None = None, ending: HandRecord | None = None
    ) -> None:
        """Commit an answer, the end of a hand, or both at once."""

        def insert(connection: sqlite3.Connection) -> None:
            rows.insert_drill(connection, drill)
            if ending:
                rows.insert_hand(connection, drill.id, ending)
            if record:
                rows.insert_answer(connection, record, Packer(connection))
                rows.schedule(connection, record)

        self.database.write(insert)

    def merge(self, batch: Batch) -> int:
        """Add whatever is not here yet, all at once. Returns how many answers that was."""
        return self.database.write(batch.merge_into)

    def answer_ids(self) -> set[str]:
        return {key for (key,) in self.database.rows("SELECT id FROM answers")}

    def has_first_attempt(self, answer_id: str) -> bool:
        query = "SELECT 1 FROM answers WHERE id = :id AND retry_of IS NULL"
        return bool(self.database.rows(query, id=answer_id))

    @_mending
    def extras(self) -> list[DrillExtras]:
        """Each drill's pass and its hands with no decision, which no answer of an export holds."""
        quiet: dict[str, list[HandRecord]] = {}
        for row in self.database.rows(
            "SELECT * FROM hands WHERE NOT EXISTS (SELECT 1 FROM answers WHERE retry_of IS NULL "
            "AND answers.drill_id = hands.drill_id AND hand_number = number) ORDER BY number"
        ):
            quiet.setdefault(row["drill_id"], []).append(rows.hand_of(row))
        return [
            DrillExtras(self.drill(key), bool(passed), tuple(quiet.get(key, ())))
            for key, passed in self.database.rows("SELECT id, passed FROM drills ORDER BY rowid")
        ]

    def save_guess(self, drill_id: str, guess: str) -> None:
        self.database.write(lambda opened: rows.amend_drill(opened, drill_id, guess=guess))

    @_mending
    def hands_before(
        self, drill: DrillRecord, number: int, seat: int, most: int
    ) -> list[HandRecord]:
        """The latest hands in this game and seat against the same villain, oldest first.

        A match counts only its own hands, so that every match starts level.
        """
        found = self.database.rows(
            """
            SELECT hands.* FROM drills JOIN hands ON drill_id = id
            WHERE game_hash = :game AND villain = :villain AND hands.seat = :seat
            AND (id = :id OR NOT :is_match)
            AND (drills.rowid, number)
                < (coalesce((SELECT rowid FROM drills WHERE id = :id), 9e18), :number)
            ORDER BY drills.rowid DESC, number DESC LIMIT :most
            """,
            game=drill.game_hash,
            villain=drill.opponent.name,
            seat=seat,
            id=drill.id,
            is_match=drill.mode in MATCH_MODES,
            number=number,
            most=most,
        )
        return [rows.hand_of(row) for row in reversed(found)]

    @_mending
    def decisions(self, games: Sequence[str], hands: int) -> list[DecisionAnswer]:
        """The first attempts in those games' latest hands against a flawless villain."""
        found = self.database.rows(
            """
            SELECT answers.* FROM (
                SELECT drill_id, number FROM drills JOIN hands ON drill_id = id
                WHERE game_hash IN (SELECT value FROM json_each(:games)) AND mode != :real
                AND villain IN (SELECT value FROM json_each(:flawless))
                ORDER BY drills.rowid DESC, number DESC LIMIT :hands
            ) AS latest JOIN answers ON answers.drill_id = latest.drill_id
            AND hand_number = number AND retry_of IS NULL
            """,
            games=json.dumps(games),
            flawless=json.dumps(FLAWLESS),
            real=REAL,
            hands=hands,
        )
        return [cast("DecisionAnswer", record) for record, _ in self._records(found)]

    @_mending
    def course_answers(self, deck: str) -> list[AnyAnswer]:
        """The first attempts at a deck's step of the course, in the order of play."""
        found = self.database.rows(
            "SELECT answers.* FROM drills JOIN answers ON drill_id = drills.id "
            "AND retry_of IS NULL WHERE deck = :deck AND mode = 'course' ORDER BY answers.rowid",
            deck=deck,
        )
        return [record for record, _ in self._records(found)]

    def save_pass(self, drill_id: str) -> None:
        self.database.write(lambda opened: rows.amend_drill(opened, drill_id, passed=True))

    def due_count(self, now: datetime) -> int:
        query = f"SELECT count(*) FROM {_CARDS} WHERE {_IS_DUE}"
        return int(self._for_review(query, now=now.timestamp())[0][0])

    def next_due(self) -> datetime | None:
        """When the earliest review is due, which may be in the past."""
        soonest = self._for_review(f"SELECT min(due) FROM {_CARDS}")[0][0]
        return None if soonest is None else datetime.fromtimestamp(soonest, UTC)

    @_mending
    def due(self, now: datetime, most: int = 200) -> list[Mistake]:
        """The latest mistake of each card that is due, costliest first."""
        found = self._for_review(
            "SELECT answers.*, 0 AS put_right, 1 AS times "
            f"FROM {_CARDS} JOIN answers ON id = answer_id "
            f"WHERE {_IS_DUE} ORDER BY pots_lost DESC, {_WORST}, answers.rowid DESC LIMIT :most",
            now=now.timestamp(),
            most=most,
        )
        return self._mistakes(found)

    def records(self) -> Iterator[tuple[AnyAnswer, HandRecord | None]]:
        """Every answer with the end of its hand, retries included, in the order of play."""
        last = None
        while found := self._records_after(last):
            yield from found
            last = found[-1][0].id

    @_mending
    def _records_after(self, last: str | None) -> list[tuple[AnyAnswer, HandRecord | None]]:
        found = self.database.rows(
            "SELECT * FROM answers WHERE rowid > coalesce("
            "(SELECT rowid FROM answers WHERE id = :last), 0) ORDER BY rowid LIMIT 1000",
            last=last,
        )
        return self._records(found)

    @_mending
    def mistakes(
        self, drill_id: str | None = None, most: int = 200, by_kind: bool = False
    ) -> list[Mistake]:
        """The mistakes of one drill, or the first `most` of all drills, costliest first.

        Over all drills, mistakes that a retry has put right come last. With `by_kind`, only the
        costliest mistake of each kind is returned, with the number of mistakes of that kind.
        """
        scope = f"drill_id IN ({_PARTS})" if drill_id else ":drill IS NULL"
        scope += f" AND drill_id NOT IN ({rows.SUPERSEDED}) AND answers.id NOT IN {_WITHHELD}"
        alike = "game_hash, villain, habit" if by_kind else "place"
        order = f"put_right AND :drill IS NULL, cost DESC, {_WORST}, place DESC"
        found = self._for_review(
            f"""
            WITH chosen AS (
                SELECT answers.rowid AS place, max(coalesce(pots_lost, 0)), count(*) AS times,
                total(pots_lost) AS cost, answers.rowid IN (
                    SELECT (SELECT rowid FROM answers WHERE id = latest.retry_of) FROM (
                        SELECT retry_of, grade, max(rowid) FROM answers WHERE retry_of NOT NULL
                        GROUP BY retry_of
                    ) AS latest WHERE grade NOT IN {MISTAKES}
                ) AS put_right
                FROM answers JOIN drills ON drill_id = drills.id
                WHERE retry_of IS NULL AND grade IN {MISTAKES} AND {scope}
                GROUP BY {alike} ORDER BY {order} LIMIT :most
            )
            SELECT answers.*, put_right, times FROM chosen JOIN answers ON answers.rowid = place
            ORDER BY {order}
            """,
            drill=drill_id,
            most=most if drill_id is None else -1,
        )
        return self._mistakes(found)

    def _for_review(self, query: str, **parameters: object) -> list[sqlite3.Row]:
        """Run a query with `:withheld`, the answers that features keep out of the review."""
        withheld = [key for rule in feature_modules("withheld") for key in rule.answer_ids(self)]
        return self.database.rows(query, withheld=json.dumps(withheld), **parameters)

    def _mistakes(self, found: list[sqlite3.Row]) -> list[Mistake]:
        return [
            Mistake(record, ending, bool(row["put_right"]), row["times"])
            for row, (record, ending) in zip(found, self._records(found), strict=True)
        ]

    def _records(self, found: list[sqlite3.Row]) -> list[tuple[AnyAnswer, HandRecord | None]]:
        def read(connection: sqlite3.Connection) -> list[tuple[AnyAnswer, HandRecord | None]]:
            reader = rows.Reader(connection)
            return [(reader.answer(row), reader.ending(row)) for row in found]

        for row in found:  # This is outside `read`, so that damage makes the caller query again.
            verified("answers", row)
        return self.database.read(read)

    def drill(self, drill_id: str) -> DrillRecord:
        return self.database.read(lambda connection: rows.Reader(connection).drill(drill_id))
