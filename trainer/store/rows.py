"""Turning records into rows, and back.

The caller begins and commits the transaction. An insert leaves a row that is already saved as it
is, unless it says otherwise.
"""

from __future__ import annotations

import sqlite3
from collections.abc import Mapping
from typing import Any

import msgspec

from solver.errors import InputError
from trainer.records.answer import AnyAnswer, DrillRecord, HandRecord, answer_from
from trainer.records.question import question_decoder
from trainer.records.villain import VillainSpec
from trainer.store import schema
from trainer.store.checksums import checksum, insert, insertion, verified
from trainer.store.packing import Packer

IS_LAST_GRADING = (
    "NOT EXISTS (SELECT 1 FROM gradings AS later WHERE later.hand_key = gradings.hand_key "
    "AND (later.number, later.id) > (gradings.number, gradings.id))"
)
# The drills of hands that have been graded again since. Their mistakes no longer count.
SUPERSEDED = (
    "SELECT id FROM drills WHERE coalesce(part_of, id) IN "
    f"(SELECT id FROM gradings WHERE NOT {IS_LAST_GRADING})"
)
# These conditions say when a saved hand is replaced by another copy of it. The first releases kept
# no rake and misread some winnings, so a copy that has its rake is the better one. So is a copy
# that knows which seat was the player's.
_HAD_RAKE, _HAS_RAKE = (
    f"json_extract({row}.hand, '$.rake') NOT NULL" for row in ("real_hands", "excluded")
)
_OLD_HERO, _NEW_HERO = (f"json_extract({row}.hand, '$.hero')" for row in ("real_hands", "excluded"))
_IS_GRADED = "EXISTS (SELECT 1 FROM gradings WHERE hand_key = real_hands.key)"
IS_FULLER = f"({_HAS_RAKE} AND NOT ({_HAD_RAKE})) OR ({_OLD_HERO} IS NULL AND {_NEW_HERO} NOT NULL)"
# A hand that is read again may name another seat as the player's, until it has a grading.
IS_READ_BETTER = (
    f"real_hands.hand != excluded.hand AND ({_HAS_RAKE} OR NOT ({_HAD_RAKE})) "
    f"AND ({_OLD_HERO} IS {_NEW_HERO} OR ({_NEW_HERO} NOT NULL AND NOT {_IS_GRADED}))"
)

# In a merge, a decision's grade replaces a copy that has none, and a reason one that has neither.
_GAINS_GRADE = "decisions.grade IS NULL AND coalesce(excluded.grade, excluded.reason) NOT NULL"
_BETTER_COPY = {"real_hands": IS_FULLER, "decisions": _GAINS_GRADE}


def insert_drill(connection: sqlite3.Connection, drill: DrillRecord) -> None:
    opponent = {"villain": drill.opponent.name, "opponent": as_json(drill.opponent)}
    insert(connection, "games", {"hash": drill.game_hash, "definition": drill.game})
    insert(connection, "drills", msgspec.to_builtins(drill) | opponent | {"passed": False})


def insert_hand(connection: sqlite3.Connection, drill_id: str, ending: HandRecord) -> None:
    insert(connection, "hands", msgspec.structs.asdict(ending) | {"drill_id": drill_id})


def insert_answer(connection: sqlite3.Connection, record: AnyAnswer, packer: Packer) -> None:
    primer, verdict = packer.pack(record.drill.deck, msgspec.json.encode(record.verdict))
    row = {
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
        "utc_offset": record.utc_offset,
        "concept": record.verdict.concept,
        "habit": record.habit,
        "answer": record.answer,
        "question": as_json(record.question),
        "verdict": verdict,
        "primer": primer,
    }
    insert(connection, "answers", row)


def merger(table: str) -> str:
    """The SQL that adds a whole row of another store, checksum included, to this one."""
    return insertion(table, schema.columns(table), _BETTER_COPY.get(table))


def amend_drill(
    connection: sqlite3.Connection, drill_id: str, passed: bool = False, guess: str | None = None
) -> None:
    """Record a pass or a guess. One that is already recorded is never cleared."""
    if found := connection.execute("SELECT * FROM drills WHERE id = ?", (drill_id,)).fetchone():
        row = dict(verified("drills", found))
        row |= {"passed": row["passed"] or passed, "guess": guess or row["guess"]}
        row["checksum"] = checksum("drills", [*row.values()][:-1])
        connection.execute(
            "UPDATE drills SET passed = :passed, guess = :guess, checksum = :checksum "
            "WHERE id = :id",
            row,
        )


def schedule(connection: sqlite3.Connection, record: AnyAnswer) -> None:
    # Imported here, as it adds a tenth to the launch and Home does not need it.
    from trainer.store.scheduler import ReviewCard, reviewed

    key = record.card_key
    row = connection.execute("SELECT * FROM cards WHERE key = ?", (key,)).fetchone()
    before = ReviewCard(*verified("cards", row)[1:-1]) if row else None
    if card := reviewed(
        before, record.id, record.retry_of, record.verdict.grade, record.answered_at
    ):
        insert(connection, "cards", card._asdict() | {"key": key}, replaces_if="TRUE")


def hand_of(row: sqlite3.Row) -> HandRecord:
    return msgspec.convert(dict(verified("hands", row)), HandRecord)


def drill_of(row: Mapping[str, Any], game: str) -> DrillRecord:
    opponent = msgspec.json.decode(row["opponent"], type=VillainSpec)
    return msgspec.convert({**row, "game": game, "opponent": opponent}, DrillRecord)


def answer_of(row: Mapping[str, Any], verdict: bytes | str, drill: DrillRecord) -> AnyAnswer:
    question = question_decoder().decode(row["question"])
    parts = {
        "question": question,
        "verdict": msgspec.json.decode(verdict, type=question.verdict_type),
        "drill": drill,
        "is_hinted": bool(row.get("is_hinted")),
    }
    return answer_from({**row, **parts})


class Reader:
    """Reads records from their rows. It caches drills, so make a new one for each read."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection, self._packer = connection, Packer(connection)
        self._drills: dict[str, DrillRecord] = {}

    def drill(self, drill_id: str) -> DrillRecord:
        if drill_id not in self._drills:
            row = self.row("drills", "id", drill_id)
            game = self.row("games", "hash", row["game_hash"])["definition"]
            self._drills[drill_id] = drill_of(dict(row), game)
        return self._drills[drill_id]

    def answer(self, row: sqlite3.Row) -> AnyAnswer:
        """Read an answer from a row that the caller has verified."""
        try:
            return answer_of(dict(row), self._packer.unpack(row), self.drill(row["drill_id"]))
        except msgspec.MsgspecError as error:
            raise InputError(f"the saved answer {row['id']} cannot be read: {error}") from None

    def ending(self, answer: sqlite3.Row) -> HandRecord | None:
        found = self._connection.execute(
            "SELECT * FROM hands WHERE drill_id = ? AND number = ?",
            (answer["drill_id"], answer["hand_number"]),
        ).fetchone()
        return hand_of(found) if found else None

    def row(self, table: str, key: str, value: str) -> sqlite3.Row:
        query = f"SELECT * FROM {table} WHERE {key} = ?"
        return verified(table, self._connection.execute(query, (value,)).fetchone())


def as_json(part: msgspec.Struct) -> str:
    return msgspec.json.encode(part).decode()
