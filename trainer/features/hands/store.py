"""Saving and finding the player's own hands and their gradings, none of which is ever deleted.

The tables `results` and `decisions` repeat them in a form that SQL can total. They follow from a
`SavedHand`, and only the grades before the flop are kept nowhere else.
"""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice

import msgspec
from msgspec.structs import replace

from solver.progress import Progress, Report, quiet
from trainer.features.hands.decisions import PREFLOP, Decision, pot_kind
from trainer.features.hands.gradings import Grading, SavedHand
from trainer.features.hands.rake import Paid
from trainer.features.hands.records import Hand, HandHistory
from trainer.records.answer import AnyAnswer
from trainer.records.decision import Verdict
from trainer.records.grades import MISTAKES
from trainer.store import rows
from trainer.store.checksums import insert, verified
from trainer.store.merging import reschedule_games
from trainer.store.packing import Packer
from trainer.store.store import Store

_AT_ONCE = 1000
_RAKED_TO_EACH_SIDE = 250
_HANDS = msgspec.json.Decoder(Hand)
_GRADINGS = msgspec.json.Decoder(Grading)
_HERO = "SELECT json_extract(hand, '$.hero') FROM real_hands WHERE key = ?"
_HAS_CHANGED = "decisions.checksum != excluded.checksum"
_IS_WAITING = "grade IS NULL AND reason IS NULL"
_WITH_LOSSES = f"""
    real_hands LEFT JOIN gradings ON hand_key = key AND {rows.IS_LAST_GRADING} LEFT JOIN (
        SELECT hand_key AS key, sum(lost) AS by_mistakes FROM decisions
        WHERE grade IN {MISTAKES} GROUP BY 1
    ) USING (key)
"""
_AMONG = "(:keys IS NULL OR {} IN (SELECT value FROM json_each(:keys)))"
# Graded hands by the cost of their mistakes, then those that can be graded by their pot, then the
# latest. A typed hand has no rows in `decisions`, so its whole loss counts.
_ORDER = """
    coalesce(by_mistakes, iif(key LIKE 'typed:%', lost, NULL), 0) DESC, lost DESC, reason NOT NULL,
    iif(reason IS NULL, big_blinds, 0) DESC, played_at DESC, key DESC
"""


class HandStore:
    def __init__(self, store: Store) -> None:
        self._database = store.database

    def add(self, hands: Sequence[Hand]) -> int:
        """Save hands just read, updating any that are saved already. Returns how many were new."""

        def save(connection: sqlite3.Connection) -> int:
            new = 0
            for hand in hands:
                key, changes = hand.key, connection.total_changes
                known = connection.execute(_HERO, (key,)).fetchone()
                _insert_hand(connection, hand, rows.IS_READ_BETTER)
                if not known:
                    new += 1
                    _insert_rows(connection, SavedHand(hand))
                elif connection.total_changes > changes:
                    if isinstance(hand, HandHistory) and hand.hero != known[0]:
                        connection.execute("DELETE FROM decisions WHERE hand_key = ?", (key,))
                    _renew_rows(connection, [key])
            return new

        return self._database.write(save)

    def catch_up(self, report: Report = quiet) -> None:
        """Give rows in `results` and `decisions` to the hands that lack them.

        A migration, an import and a mending leave such hands, so call this before a query.
        """
        if self._database.rows("SELECT count(*) FROM results")[0][0] == self.count():
            return
        query = "SELECT key FROM real_hands WHERE key NOT IN (SELECT hand_key FROM results)"
        keys = [key for (key,) in self._database.rows(f"{query} ORDER BY rowid")]
        for start in range(0, len(keys), _AT_ONCE):
            report(Progress("Listing your decisions", start / len(keys)))
            self._database.write(partial(_renew_rows, keys=keys[start : start + _AT_ONCE]))

    def decisions(self, key: str) -> list[Decision]:
        """Every decision that the player made in a hand, in the order of play."""
        return [each for saved in self.hands([key]) for each in saved.rows]

    def with_preflop(self, is_waiting: bool) -> list[str]:
        """The keys of the hands with a decision before the flop, or with one still to grade."""
        self.catch_up()
        chosen = f"street = '{PREFLOP}'" + f" AND {_IS_WAITING}" * is_waiting
        query = f"SELECT hand_key FROM decisions NOT INDEXED WHERE {chosen}"
        return list(dict.fromkeys(key for (key,) in self._database.rows(query)))

    def save_preflop(
        self, graded: Mapping[str, Sequence[Decision]], answers: Sequence[AnyAnswer] = ()
    ) -> None:
        """Save preflop decisions by their hand's key, and the answers that go to the review."""

        def save(connection: sqlite3.Connection) -> None:
            for key, decisions in graded.items():
                _insert_decisions(connection, key, decisions)
            _insert_answers(connection, answers)

        self._database.write(save)

    def save_grading(
        self, saved: SavedHand, grading: Grading, answers: Sequence[AnyAnswer]
    ) -> SavedHand:
        """Save a grading and its answers at once. Mistakes of earlier gradings leave the review."""

        def save(connection: sqlite3.Connection) -> None:
            insert_saved(connection, SavedHand(saved.hand, (grading,)))
            _renew_rows(connection, [saved.hand.key])
            _insert_answers(connection, answers)
            earlier_games = connection.execute(
                "SELECT DISTINCT game_hash FROM drills WHERE coalesce(part_of, id) IN "
                "(SELECT id FROM gradings WHERE hand_key = ? AND id != ?)",
                (saved.hand.key, grading.id),
            )
            reschedule_games(connection, [game for (game,) in earlier_games])

        self._database.write(save)
        return SavedHand(saved.hand, (*saved.gradings, grading), saved.preflop)

    def count(self) -> int:
        return int(self._database.rows("SELECT count(*) FROM real_hands")[0][0])

    def reasons(self, keys: Collection[str] | None = None) -> dict[str | None, int]:
        """How many hands have each reason not to be graded. None counts the gradable ones."""
        query = f"SELECT reason, count(*) FROM real_hands WHERE {_AMONG.format('key')} GROUP BY 1"
        return dict(map(tuple, self._database.rows(query, keys=_as_json(keys))))

    def longest_id(self, keys: Collection[str]) -> int:
        query = f"SELECT ifnull(max(length(id)), 0) FROM real_hands WHERE {_AMONG.format('key')}"
        return int(self._database.rows(query, keys=_as_json(keys))[0][0])

    def preflop_totals(self, keys: Collection[str] | None = None) -> list[sqlite3.Row]:
        """Each `is_tournament`, `grade` and `reason`, with its decisions and their loss."""
        self.catch_up()
        query = f"""
            SELECT is_tournament, grade, reason, count(*), total(lost)
            FROM decisions JOIN results USING (hand_key)
            WHERE street = '{PREFLOP}' AND {_AMONG.format("hand_key")} GROUP BY 1, 2, 3
        """
        return self._database.rows(query, keys=_as_json(keys))

    def listed(self, number: str | None = None) -> list[str]:
        """The hands' keys, costliest first.

        With `number`, only hands with that number at their site.
        """
        chosen = ":number IS NULL OR real_hands.id = :number COLLATE NOCASE"
        query = f"SELECT key FROM {_WITH_LOSSES} WHERE {chosen} ORDER BY {_ORDER}"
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
        return self._database.read(partial(_read_answers, grading=grading))


def insert_saved(connection: sqlite3.Connection, saved: SavedHand) -> None:
    """Add a hand with all its gradings, within the caller's transaction."""
    _insert_hand(connection, saved.hand)
    for grading in saved.gradings:
        _insert_grading(connection, saved.hand.key, grading)
    _insert_decisions(connection, saved.hand.key, saved.preflop)


def _insert_answers(connection: sqlite3.Connection, answers: Sequence[AnyAnswer]) -> None:
    packer = Packer(connection)
    for record in answers:
        rows.insert_drill(connection, record.drill)
        rows.insert_answer(connection, record, packer)
        rows.schedule(connection, record)


def _insert_decisions(
    connection: sqlite3.Connection, key: str, decisions: Iterable[Decision]
) -> None:
    for each in decisions:
        row = msgspec.structs.asdict(each) | {"hand_key": key}
        insert(connection, "decisions", row, _HAS_CHANGED)


def _insert_rows(connection: sqlite3.Connection, saved: SavedHand) -> int:
    """Save a hand's result and its decisions. Returns how many decisions it has."""
    hand, key, decisions = saved.hand, saved.hand.key, saved.rows
    result: dict[str, object] = {"hand_key": key, "id": hand.id, "played_at": hand.played_at}
    result |= {"stakes": "", "is_tournament": False}
    if isinstance(hand, HandHistory):
        result |= {"stakes": hand.stakes, "is_tournament": hand.is_tournament}
        if hand.hero is not None and hand.cards and not hand.is_shown_only:
            result |= {"position": hand.players[hand.hero].position, "pot": pot_kind(hand)}
            result |= {"won": hand.won / hand.big_blind}
    insert(connection, "results", result, replaces_if="TRUE")
    _insert_decisions(connection, key, decisions)
    return len(decisions)


def _renew_rows(connection: sqlite3.Connection, keys: list[str]) -> None:
    for saved in _read_hands(connection, keys):
        connection.execute(
            "DELETE FROM decisions WHERE hand_key = ? AND number >= ?",
            (saved.hand.key, _insert_rows(connection, _filled_in(connection, saved))),
        )


def _filled_in(connection: sqlite3.Connection, saved: SavedHand) -> SavedHand:
    """An earlier release kept a decision's margin and the solver's chances only in its answer."""
    if not (last := saved.grading) or all(each.margin is not None for each in last.decisions):
        return saved
    verdicts = {each.id: each.verdict for each in _read_answers(connection, last)}
    decisions = []
    for each in last.decisions:
        if isinstance(verdict := verdicts.get(each.answer_id), Verdict):
            chances = None if verdict.bounds else verdict.chances_by_kind
            decisions.append(replace(each, margin=verdict.margin, chances=chances))
        else:
            decisions.append(each)
    return replace(saved, gradings=(replace(last, decisions=tuple(decisions)),))


def _read_answers(connection: sqlite3.Connection, grading: Grading) -> list[AnyAnswer]:
    reader, ids = rows.Reader(connection), [each.answer_id for each in grading.decisions]
    found = {row["id"]: row for row in _rows_with(connection, "answers", "id", ids)}
    return [reader.answer(verified("answers", found[key])) for key in ids if key in found]


def _insert_hand(
    connection: sqlite3.Connection, hand: Hand, replaces_if: str = rows.IS_FULLER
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
    preflop: dict[str, list[Decision]] = {}
    chosen = f"AND street = '{PREFLOP}' AND NOT ({_IS_WAITING}) ORDER BY number"
    for row in _rows_with(connection, "decisions", "hand_key", keys, chosen):
        decision = msgspec.convert(dict(verified("decisions", row)), Decision, strict=False)
        preflop.setdefault(row["hand_key"], []).append(decision)
    return [
        SavedHand(hands[key], tuple(gradings.get(key, ())), tuple(preflop.get(key, ())))
        for key in keys
        if key in hands
    ]


def _as_json(keys: Collection[str] | None) -> str | None:
    return None if keys is None else json.dumps(list(keys))


def _rows_with(
    connection: sqlite3.Connection, table: str, column: str, values: list[str], ending: str = ""
) -> list[sqlite3.Row]:
    query = f"SELECT * FROM {table} WHERE {column} IN (SELECT value FROM json_each(?)) {ending}"
    return connection.execute(query, (json.dumps(values),)).fetchall()
