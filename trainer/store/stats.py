"""Totals over the saved history. They count first attempts only."""

from __future__ import annotations

import json
from collections.abc import Sequence
from datetime import datetime

import msgspec

from trainer.records.grades import DEPENDS, GRADES
from trainer.records.leaks import Observation
from trainer.records.tally import (
    PUZZLES,
    REAL,
    TABLE,
    Cost,
    DrillTally,
    Habit,
    Score,
    Tally,
    deck_key,
    undrawn,
)
from trainer.records.villain import FLAWLESS, MYSTERY, VillainSpec
from trainer.store.database import Database

Games = Sequence[str] | None  # These are hashes of games, and None means every game.

_IS_PRACTICE = f"mode != '{REAL}'"  # The player's real hands have totals of their own.
_IN_GAMES = (
    f"{_IS_PRACTICE} AND (:games IS NULL OR game_hash IN (SELECT value FROM json_each(:games)))"
)
_FIRST_ATTEMPTS = "answers INDEXED BY first_attempts ON drill_id = drills.id AND retry_of IS NULL"
_IS_GRADED = f"grade != '{DEPENDS}'"
_ANSWERS = f"drills JOIN {_FIRST_ATTEMPTS} WHERE {_IN_GAMES} AND {_IS_GRADED}"
QUIZ_ANSWERS, _PREFLOP_ANSWERS = (
    f"drills CROSS JOIN {_FIRST_ATTEMPTS} WHERE drills.kind = '{kind}' AND {_IN_GAMES}"
    for kind in ("quiz", "preflop")
)
# A hand from the blinds may have several answers, and is counted by its ending instead.
_UNPLAYED_PREFLOP = f"{_PREFLOP_ANSWERS} AND mode != '{TABLE}'"
PUZZLE_ANSWERS = f"drills CROSS JOIN {_FIRST_ATTEMPTS} WHERE deck = '{PUZZLES}'"
# Answers that belong to no hand: a quiz's, and a deck's builds.
_QUESTIONS = f"{_ANSWERS} AND (drills.kind = 'quiz' OR pots_lost IS NULL)"


class Stats:
    def __init__(self, database: Database) -> None:
        self._rows = database.rows

    def tallies(self) -> list[DrillTally]:
        """Every drill's totals, oldest first. A mixed drill comes in parts; see `whole_drills`."""
        counts = ", ".join(f"sum(grade = '{grade}')" for grade in GRADES)
        graded = {
            row[0]: row[1:]
            for row in self._rows(
                f"SELECT drill_id, {counts}, total(pots_lost), total(weight), "
                "total(weight * (grade = 'correct')), total(weight * pots_lost) "
                f"FROM answers WHERE retry_of IS NULL AND {_IS_GRADED} GROUP BY drill_id"
            )
        }
        dealt = {
            row[0]: row[1:]
            for row in self._rows("SELECT drill_id, count(*), total(weight) FROM hands GROUP BY 1")
        }
        priced = " UNION ALL ".join(
            f"SELECT drill_id, count(pots_lost) FROM {each} GROUP BY 1"
            for each in (QUIZ_ANSWERS, _UNPLAYED_PREFLOP, PUZZLE_ANSWERS)
        )
        dealt |= {drill: (hands, float(hands)) for drill, hands in self._rows(priced, games=None)}
        drills = []
        for *row, part_of in self._rows(
            "SELECT id, started_at, deck, title, game_hash, villain, passed, kind, part_of "
            f"FROM drills WHERE {_IS_PRACTICE} ORDER BY rowid"
        ):
            (hands, weight), sums = dealt.get(row[0], (0, 0.0)), graded.get(row[0], (0,) * 8)
            tally = Tally._make((hands, *sums[:5], weight, *sums[5:]))
            drills.append(DrillTally._make((*row, tally, part_of)))
        return drills

    def is_empty(self) -> bool:
        return not self._rows("SELECT 1 FROM drills LIMIT 1")

    def passed_decks(self) -> set[str]:
        return {deck for (deck,) in self._rows("SELECT DISTINCT deck FROM drills WHERE passed")}

    def times_played(self) -> list[tuple[datetime, int | None]]:
        """The first and last answer of each hour of practice, in order, with its UTC offset."""
        rows = self._rows(
            "SELECT min(answered_at), max(answered_at), utc_offset FROM answers "
            "WHERE retry_of NOT NULL "
            f"OR drill_id NOT IN (SELECT id FROM drills WHERE NOT {_IS_PRACTICE}) "
            "GROUP BY substr(answered_at, 1, 13), utc_offset ORDER BY min(rowid)"
        )
        return [(msgspec.convert(time, datetime), row[2]) for row in rows for time in row[:2]]

    def retry_count(self) -> int:
        return int(self._rows("SELECT count(*) FROM answers WHERE retry_of NOT NULL")[0][0])

    def concepts(self, games: Games) -> list[Cost]:
        sums = "count(*), total(weight * pots_lost)"
        query = f"SELECT concept, {sums} FROM {_ANSWERS} AND pots_lost NOT NULL GROUP BY 1"
        return [Cost(*row) for row in self._rows(query, games=_listed(games))]

    def habits(self, games: Games, most: int = 5) -> list[Habit]:
        """The kinds of mistake that have cost most, each in one deck against one villain."""
        found: dict[tuple[str, ...], Habit] = {}
        for deck, title, game_hash, opponent, habit, times, lost in self._rows(
            "SELECT deck, title, game_hash, opponent, habit, count(*), total(weight * pots_lost) "
            f"FROM {_ANSWERS} AND habit NOT NULL AND pots_lost NOT NULL "
            "GROUP BY game_hash, opponent, habit",
            games=_listed(games),
        ):
            villain = msgspec.json.decode(opponent, type=VillainSpec).true_name
            name = habit if games else f"{undrawn(title)}, {habit}"
            key = (*deck_key(deck, title, game_hash), villain, habit)
            before = found.get(key, Habit(name, 0, 0.0, villain))
            found[key] = Habit(name, before.times + times, before.pots_lost + lost, villain)
        return sorted(found.values(), key=lambda each: -each.pots_lost)[:most]

    def scores(self, games: Games) -> list[Score]:
        """How many quiz questions and builds were answered, and answered correctly, by concept."""
        query = f"SELECT concept, count(*), sum(grade = 'correct') FROM {_QUESTIONS} GROUP BY 1"
        return [Score(*row) for row in self._rows(query, games=_listed(games))]

    def slips(self, games: Games, most: int = 5) -> list[tuple[str, int]]:
        """The commonest kinds of mistake among questions that have no EV to lose."""
        rows = self._rows(
            f"SELECT habit, count(*) FROM {_ANSWERS} AND habit NOT NULL "
            "AND pots_lost IS NULL GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT :most",
            games=_listed(games),
            most=most,
        )
        return [(habit, times) for habit, times in rows]

    def is_passed(self, deck: str) -> bool:
        return bool(self._rows("SELECT 1 FROM drills WHERE deck = :deck AND passed", deck=deck))

    def misses(self, game_hash: str, latest: int = 500) -> dict[tuple[int, str], float]:
        """The share of the latest decisions that were not correct, by seat and hand class."""
        rows = self._rows(
            "SELECT json_extract(question, '$.seat'), json_extract(question, '$.hand_class'), "
            "sum(grade != 'correct') / (count(*) + 1.0) FROM answers WHERE rowid IN "
            f"(SELECT answers.rowid FROM {_ANSWERS} AND pots_lost NOT NULL "
            "ORDER BY 1 DESC LIMIT :latest) GROUP BY 1, 2",
            games=_listed([game_hash]),
            latest=latest,
        )
        return {(seat, hand): share for seat, hand, share in rows}

    def observations(self, game_hash: str) -> list[Observation]:
        """All of a game's hands that count toward a leak."""
        rows = self._rows(
            "SELECT hands.seat, hand, line, count(*), scripted "
            "FROM drills JOIN hands ON drill_id = id "
            "WHERE game_hash = :game AND villain IN (SELECT value FROM json_each(:flawless)) "
            "GROUP BY hands.seat, hand, line, scripted",
            game=game_hash,
            flawless=json.dumps(FLAWLESS),
        )
        return [Observation(*row) for row in rows]

    def latest(self, game_hash: str, villain: str, hands: int) -> tuple[list[Observation], float]:
        """A game's latest hands against a villain, and their mean EV lost, in pots a hand.

        A deal that was repeated with the same seed counts once. A deal does not count if it was
        played with the hint, or in a drill that was narrowed to a line or some hands.
        """
        rows = self._rows(
            """
            SELECT hands.seat, hand, line, scripted, weight, (
                SELECT total(weight * pots_lost) FROM answers
                WHERE drill_id = hands.drill_id AND hand_number = number AND retry_of IS NULL
            ) AS lost
            FROM (
                SELECT hands.*, max(drills.rowid) AS latest
                FROM drills JOIN hands ON drill_id = id WHERE game_hash = :game
                AND iif(json_extract(opponent, '$.is_mystery'), :mystery, villain) = :villain
                AND NOT EXISTS (
                    SELECT 1 FROM answers WHERE drill_id = drills.id AND hand_number = number
                    AND retry_of IS NULL AND is_hinted
                )
                AND mode = 'play'
                GROUP BY seed, number ORDER BY latest DESC, number DESC LIMIT :hands
            ) AS hands
            """,
            game=game_hash,
            mystery=MYSTERY,
            villain=villain,
            hands=hands,
        )
        lost, weight = (sum(row[column] for row in rows) for column in ("lost", "weight"))
        observed = [Observation(row[0], row[1], row[2], 1, row[3]) for row in rows]
        return observed, lost / weight if rows else 0.0

    def results(self, games: Games) -> list[tuple[str, float, float, float]]:
        """Each hand's game, actual and expected winnings in chips, and weight; oldest first."""
        rows = self._rows(
            "SELECT game_hash, won, expected, weight FROM drills JOIN hands ON drill_id = id "
            f"WHERE {_IN_GAMES} ORDER BY drills.rowid, number",
            games=_listed(games),
        )
        return [(game, won, expected, weight) for game, won, expected, weight in rows]


def _listed(games: Games) -> str | None:
    return None if games is None else json.dumps(list(games))
