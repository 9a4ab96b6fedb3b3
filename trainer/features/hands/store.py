"""Saving and finding the player's own hands and their gradings. No row is ever deleted."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice

import msgspec

from trainer.features.hands.gradings import Grading, SavedHand
from trainer.features.hands.rake import Paid
from trainer.features.hands.records import Hand, HandHistory
from trainer.records.answer import AnyAnswer
from trainer.store import rows
from trainer.store.checksums import insert, verified
from trainer.store.merging import reschedule_games
from trainer.store.packing import Packer
from trainer.store.store import Store

_AT_ONCE = 1000
_RAKED_TO_EACH_SIDE = 250
_HANDS = msgspec.json.Decoder(Hand)
_GRADINGS = msgspec.json.Decoder(Grading)
_WITH_GRADING = f"real_hands LEFT JOIN gradings ON hand_key = key AND {rows.IS_LAST_GRADING}"
# Graded hands by their cost, then those that can be graded by their pot, then the latest.
_ORDER = (
    "lost DESC, reason NOT NULL, iif(reason IS NULL, big_blinds, 0) DESC, played_at DESC, key DESC"
)


class HandStore:
    def __init__(self, store: Store) -> None:
        self._database = store.database

    def add(self, hands: Sequence[Hand]) -> int:
        """Save hands just read, updating any that are saved already. Returns how many were new."""

        def save(connection: sqlite3.Connection) -> int:
            last = "SELECT coalesce(max(rowid), 0) FROM real_hands"
            before = connection.execute(last).fetchone()[0]
            for hand in hands:
                _insert_hand(connection, hand, rows.KEEPS_RAKE)
            return int(connection.execute(last).fetchone()[0] - before)

        return self._database.write(save)

    def save_grading(
        self, saved: SavedHand, grading: Grading, answers: Sequence[AnyAnswer]
    ) -> SavedHand:
        """Save a grading and its answers at once. Mistakes of earlier gradings leave the review."""

        def save(connection: sqlite3.Connection) -> None:
            insert_saved(connection, SavedHand(saved.hand, (grading,)))
            packer = Packer(connection)
            for record in answers:
                rows.insert_drill(connection, record.drill)
                rows.insert_answer(connection, record, packer)
                rows.schedule(connection, record)
            earlier_games = connection.execute(
                "SELECT DISTINCT game_hash FROM drills WHERE coalesce(part_of, id) IN "
                "(SELECT id FROM gradings WHERE hand_key = ? AND id != ?)",
                (saved.hand.key, grading.id),
            )
            reschedule_games(connection, [game for (game,) in earlier_games])

        self._database.write(save)
        return SavedHand(saved.hand, (*saved.gradings, grading))

    def count(self) -> int:
        return int(self._database.rows("SELECT count(*) FROM real_hands")[0][0])

    def reasons(self) -> dict[str | None, int]:
        """How many hands have each reason not to be graded. None counts the gradable ones."""
        return dict(
            map(tuple, self._database.rows("SELECT reason, count(*) FROM real_hands GROUP BY 1"))
        )

    def listed(self, number: str | None = None) -> list[str]:
        """The hands' keys, costliest first.

        With `number`, only hands with that number at their site.
        """
        chosen = ":number IS NULL OR real_hands.id = :number"
        query = f"SELECT key FROM {_WITH_GRADING} WHERE {chosen} ORDER BY {_ORDER}"
        return [key for (key,) in self._database.rows(query, number=number)]

    def gradable(self) -> list[str]:
        """The keys of the hands that can be graded, largest pot first."""
        query = "SELECT key FROM real_hands WHERE reason IS NULL ORDER BY big_blinds DESC, key"
        return [key for (key,) in self._database.rows(query)]

    def hands(self, keys: Iterable[str]) -> Iterator[SavedHand]:
        """Read the hands with these keys, a thousand at a time."""
        waiting = iter(keys)
        while some := list(islice(waiting, _AT_ONCE)):
            yield from self._database.read(partial(_read_hands, keys=some))

    def raked_like(self, hand: HandHistory) -> list[Paid]:
        """The pots and rakes of other cash hands at the same site and stakes.

        They are those saved just before and after it, since a site's rake changes over the years.
        """
        query = """
            SELECT json_extract(hand, '$.pot'), json_extract(hand, '$.rake') FROM real_hands
            WHERE rowid {} coalesce((SELECT rowid FROM real_hands WHERE key = :key), 0)
                AND json_extract(hand, '$.site') = :site
                AND json_extract(hand, '$.currency') = :currency
                AND json_extract(hand, '$.big_blind') = :big_blind
                AND json_extract(hand, '$.rake') > 0 AND NOT json_extract(hand, '$.is_tournament')
            ORDER BY rowid {} LIMIT :most
        """
        values = {name: getattr(hand, name) for name in ("key", "site", "currency", "big_blind")}
        return [
            Paid(*row)
            for side in (("<", "DESC"), (">", "ASC"))
            for row in self._database.rows(query.format(*side), most=_RAKED_TO_EACH_SIDE, **values)
        ]

    def answers(self, grading: Grading) -> list[AnyAnswer]:
        """The grading's saved answers, in the order of play."""

        def read(connection: sqlite3.Connection) -> list[AnyAnswer]:
            reader, ids = rows.Reader(connection), [each.answer_id for each in grading.decisions]
            found = {row["id"]: row for row in _rows_with(connection, "answers", "id", ids)}
            return [reader.answer(verified("answers", found[key])) for key in ids if key in found]

        return self._database.read(read)


def insert_saved(connection: sqlite3.Connection, saved: SavedHand) -> None:
    """Add a hand with all its gradings, within the caller's transaction."""
    _insert_hand(connection, saved.hand)
    for grading in saved.gradings:
        _insert_grading(connection, saved.hand.key, grading)


def _insert_hand(
    connection: sqlite3.Connection, hand: Hand, replaces_if: str = rows.GAINS_RAKE
) -> None:
    names = ("key", "id", "played_at", "big_blinds", "reason")
    row = {name: getattr(hand, name) for name in names}
    insert(connection, "real_hands", row | {"hand": rows.as_json(hand)}, replaces_if)


def _insert_grading(connection: sqlite3.Connection, hand_key: str, grading: Grading) -> None:
    row = {
        "id": grading.id,
        "hand_key": hand_key,
        "number": grading.number,
        "lost": None if grading.failure else grading.lost * (grading.played.unit == "bb"),
        "grading": rows.as_json(grading),
    }
    insert(connection, "gradings", row)


def _read_hands(connection: sqlite3.Connection, keys: list[str]) -> list[SavedHand]:
    gradings: dict[str, list[Grading]] = {}
    for row in _rows_with(connection, "gradings", "hand_key", keys, "ORDER BY number, id"):
        grading = _GRADINGS.decode(verified("gradings", row)["grading"])
        gradings.setdefault(row["hand_key"], []).append(grading)
    hands = {
        row["key"]: _HANDS.decode(verified("real_hands", row)["hand"])
        for row in _rows_with(connection, "real_hands", "key", keys)
    }
    return [SavedHand(hands[key], tuple(gradings.get(key, ()))) for key in keys if key in hands]


def _rows_with(
    connection: sqlite3.Connection, table: str, column: str, values: list[str], order: str = ""
) -> list[sqlite3.Row]:
    query = f"SELECT * FROM {table} WHERE {column} IN (SELECT value FROM json_each(?)) {order}"
    return connection.execute(query, (json.dumps(values),)).fetchall()
