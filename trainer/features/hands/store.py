"""The player's own hands, and their gradings. No row is ever deleted."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

import msgspec

from trainer.features.hands.gradings import Grading, HandEntry, SavedHand
from trainer.features.hands.real_hand import OwnHand
from trainer.records.answer import AnyAnswer
from trainer.store import rows
from trainer.store.checksums import verified
from trainer.store.database import Database
from trainer.store.merging import reschedule_games
from trainer.store.packing import Packer

_AT_ONCE = 1000
_HANDS = msgspec.json.Decoder(OwnHand)
_GRADINGS = msgspec.json.Decoder(Grading)
_WITH_GRADING = f"real_hands LEFT JOIN gradings ON hand_key = key AND {rows.IS_LAST_GRADING}"
# Graded hands by their cost, then those that can be graded by their pot, then the latest.
_ORDER = (
    "lost DESC, reason NOT NULL, iif(reason IS NULL, big_blinds, 0) DESC, played_at DESC, key DESC"
)


class RealHands:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, hands: Sequence[OwnHand]) -> int:
        """Save hands just read, updating any that are saved already. Returns how many were new."""

        def insert(connection: sqlite3.Connection) -> int:
            last = "SELECT coalesce(max(rowid), 0) FROM real_hands"
            before = connection.execute(last).fetchone()[0]
            for hand in hands:
                rows.insert_real_hand(connection, hand, rows.KEEPS_RAKE)
            return int(connection.execute(last).fetchone()[0] - before)

        return self._database.write(insert)

    def save_grading(self, hand: OwnHand, grading: Grading, answers: Sequence[AnyAnswer]) -> None:
        """Save it in one transaction. The mistakes of any earlier grading leave the review."""

        def insert(connection: sqlite3.Connection) -> None:
            rows.insert_real_hand(connection, hand)
            rows.insert_grading(connection, hand.key, grading)
            packer = Packer(connection)
            for record in answers:
                rows.insert_drill(connection, record.drill)
                rows.insert_answer(connection, record, packer)
                rows.schedule(connection, record)
            earlier_games = connection.execute(
                "SELECT DISTINCT game_hash FROM drills WHERE coalesce(part_of, id) IN "
                "(SELECT id FROM gradings WHERE hand_key = ? AND id != ?)",
                (hand.key, grading.id),
            )
            reschedule_games(connection, [game for (game,) in earlier_games])

        self._database.write(insert)

    def count(self) -> int:
        return int(self._database.rows("SELECT count(*) FROM real_hands")[0][0])

    def reasons(self) -> dict[str | None, int]:
        """How many hands have each reason not to be graded. None counts the gradable ones."""
        return dict(
            map(tuple, self._database.rows("SELECT reason, count(*) FROM real_hands GROUP BY 1"))
        )

    def listed(self, number: str | None = None) -> list[str]:
        """The hands' keys, costliest first. `number` keeps those with that number at their site."""
        chosen = ":number IS NULL OR real_hands.id = :number"
        query = f"SELECT key FROM {_WITH_GRADING} WHERE {chosen} ORDER BY {_ORDER}"
        return [key for (key,) in self._database.rows(query, number=number)]

    def gradable(self) -> list[str]:
        """The keys of the hands that can be graded, largest pot first."""
        query = "SELECT key FROM real_hands WHERE reason IS NULL ORDER BY big_blinds DESC, key"
        return [key for (key,) in self._database.rows(query)]

    def hands(self, keys: Iterable[str]) -> Iterator[SavedHand]:
        for entry in self.entries(keys):
            yield SavedHand(entry.hand, entry.gradings[-1] if entry.gradings else None)

    def entries(self, keys: Iterable[str]) -> Iterator[HandEntry]:
        """Each hand with all its gradings, oldest first. Hands are read a thousand at a time."""
        waiting = iter(keys)
        while some := list(islice(waiting, _AT_ONCE)):
            yield from self._database.read(_reading(some))

    def withheld(self) -> list[str]:
        """The ids of the answers that an earlier release graded without grounds."""
        query = "SELECT hand_key FROM gradings WHERE NOT ifnull(json_extract(grading, :field), 0)"
        keys = {key for (key,) in self._database.rows(query, field="$.has_grounds")}
        return [each.answer_id for saved in self.hands(keys) for each in saved.withheld]

    def answers(self, grading: Grading) -> list[AnyAnswer]:
        """The grading's saved answers, in the order of play."""

        def read(connection: sqlite3.Connection) -> list[AnyAnswer]:
            reader, ids = rows.Reader(connection), [each.answer_id for each in grading.decisions]
            found = {row["id"]: row for row in _rows_with(connection, "answers", "id", ids)}
            return [reader.answer(verified("answers", found[key])) for key in ids if key in found]

        return self._database.read(read)


def _reading(keys: list[str]) -> Callable[[sqlite3.Connection], list[HandEntry]]:
    def read(connection: sqlite3.Connection) -> list[HandEntry]:
        gradings: dict[str, list[Grading]] = {}
        for row in _rows_with(connection, "gradings", "hand_key", keys, "ORDER BY number, id"):
            gradings.setdefault(row["hand_key"], []).append(_grading(row))
        hands = {
            row["key"]: _HANDS.decode(verified("real_hands", row)["hand"])
            for row in _rows_with(connection, "real_hands", "key", keys)
        }
        return [HandEntry(hands[key], tuple(gradings.get(key, ()))) for key in keys if key in hands]

    return read


def _rows_with(
    connection: sqlite3.Connection, table: str, column: str, values: list[str], order: str = ""
) -> list[sqlite3.Row]:
    query = f"SELECT * FROM {table} WHERE {column} IN (SELECT value FROM json_each(?)) {order}"
    return connection.execute(query, (json.dumps(values),)).fetchall()


def _grading(row: sqlite3.Row) -> Grading:
    return _GRADINGS.decode(verified("gradings", row)["grading"])
