"""Totals over the saved history. They count first attempts only."""

from __future__ import annotations

import json

from trainer.records.grades import GRADES
from trainer.records.leaks import Observation
from trainer.records.tally import Cost, DrillTally, Score, Tally
from trainer.records.villain import FLAWLESS, MYSTERY
from trainer.store.database import Database

_ANSWERS_OF_GAME = (
    "drills JOIN answers INDEXED BY first_attempts ON drill_id = drills.id AND retry_of IS NULL "
    "WHERE (:game IS NULL OR game_hash = :game)"
)
_ANSWERS_OF_QUIZ = (
    "drills CROSS JOIN answers INDEXED BY first_attempts ON drill_id = drills.id "
    "AND retry_of IS NULL WHERE drills.kind = 'quiz' AND (:game IS NULL OR game_hash = :game)"
)


class Stats:
    def __init__(self, database: Database) -> None:
        self._rows = database.rows

    def tallies(self) -> list[DrillTally]:
        """Every drill, oldest first."""
        counts = ", ".join(f"sum(grade = '{grade}')" for grade in GRADES)
        graded = {
            row[0]: row[1:]
            for row in self._rows(
                f"SELECT drill_id, {counts}, total(pots_lost), total(weight), "
                "total(weight * (grade = 'correct')), total(weight * pots_lost) "
                "FROM answers WHERE retry_of IS NULL GROUP BY drill_id"
            )
        }
        dealt = {
            row[0]: row[1:]
            for row in self._rows("SELECT drill_id, count(*), total(weight) FROM hands GROUP BY 1")
        }
        priced = f"SELECT drill_id, count(pots_lost) FROM {_ANSWERS_OF_QUIZ} GROUP BY 1"
        dealt |= {drill: (hands, float(hands)) for drill, hands in self._rows(priced, game=None)}
        drills = []
        for row in self._rows(
            "SELECT id, started_at, deck, title, game_hash, villain, passed, kind "
            "FROM drills ORDER BY rowid"
        ):
            (hands, weight), sums = dealt.get(row[0], (0, 0.0)), graded.get(row[0], (0,) * 8)
            drills.append(
                DrillTally._make((*row, Tally._make((hands, *sums[:5], weight, *sums[5:]))))
            )
        return drills

    def retry_count(self) -> int:
        return int(self._rows("SELECT count(*) FROM answers WHERE retry_of NOT NULL")[0][0])

    def concepts(self, game_hash: str | None) -> list[Cost]:
        sums = "count(*), total(weight * pots_lost)"
        query = f"SELECT concept, {sums} FROM {_ANSWERS_OF_GAME} AND pots_lost NOT NULL GROUP BY 1"
        return [Cost(*row) for row in self._rows(query, game=game_hash)]

    def habits(self, game_hash: str | None, most: int = 5) -> list[Cost]:
        """The kinds of mistake that have cost most."""
        rows = self._rows(
            "SELECT iif(:game IS NULL, title || ', ', '') || habit, count(*), "
            f"total(weight * pots_lost) FROM {_ANSWERS_OF_GAME} AND habit NOT NULL "
            "AND pots_lost NOT NULL GROUP BY game_hash, habit ORDER BY 3 DESC LIMIT :most",
            game=game_hash,
            most=most,
        )
        return [Cost(*row) for row in rows]

    def scores(self, game_hash: str | None) -> list[Score]:
        """Of the quizzes' questions, by concept."""
        query = (
            f"SELECT concept, count(*), sum(grade = 'correct') FROM {_ANSWERS_OF_QUIZ} GROUP BY 1"
        )
        return [Score(*row) for row in self._rows(query, game=game_hash)]

    def slips(self, game_hash: str | None, most: int = 5) -> list[tuple[str, int]]:
        """The commonest kinds of mistake among questions that have no EV to lose."""
        rows = self._rows(
            f"SELECT habit, count(*) FROM {_ANSWERS_OF_QUIZ} AND habit NOT NULL "
            "AND pots_lost IS NULL GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT :most",
            game=game_hash,
            most=most,
        )
        return [(habit, times) for habit, times in rows]

    def latest_answers(self, game_hash: str, most: int) -> tuple[int, int, float]:
        """Of a quiz: how many there are, how many were correct, and the pots that they lost."""
        rows = self._rows(
            f"SELECT grade = 'correct', coalesce(pots_lost, 0) FROM {_ANSWERS_OF_QUIZ} "
            "AND NOT is_hinted ORDER BY answers.rowid DESC LIMIT :most",
            game=game_hash,
            most=most,
        )
        return len(rows), sum(row[0] for row in rows), sum(row[1] for row in rows)

    def course_credit(self, deck: str) -> list[tuple[str, str]]:
        """The kind and line of each right answer, given with no hint, in a deck's course step."""
        rows = self._rows(
            "SELECT answers.kind, json_extract(question, '$.line') FROM drills JOIN answers "
            "ON drill_id = drills.id AND retry_of IS NULL WHERE deck = :deck AND mode = 'course' "
            "AND grade = 'correct' AND NOT is_hinted",
            deck=deck,
        )
        return [(kind, line) for kind, line in rows]

    def is_passed(self, deck: str) -> bool:
        return bool(self._rows("SELECT 1 FROM drills WHERE deck = :deck AND passed", deck=deck))

    def misses(self, game_hash: str, latest: int = 500) -> dict[tuple[int, str], float]:
        """By seat and hand class: the share of the latest decisions that were not correct."""
        rows = self._rows(
            "SELECT json_extract(question, '$.seat'), json_extract(question, '$.hand_class'), "
            "sum(grade != 'correct') / (count(*) + 1.0) FROM answers WHERE rowid IN "
            f"(SELECT answers.rowid FROM {_ANSWERS_OF_GAME} ORDER BY 1 DESC LIMIT :latest) "
            "GROUP BY 1, 2",
            game=game_hash,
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
        """A game's latest hands against a villain, and the pots that they lost a hand.

        A deal that a seed has brought round again counts once. One that was played with the
        hint, or in a drill that was narrowed to a line or some hands, does not count.
        """
        rows = self._rows(
            """
            SELECT hands.seat, hand, line, scripted, weight, (
                SELECT total(weight * pots_lost) FROM answers
                WHERE drill_id = hands.drill_id AND hand_number = number AND retry_of IS NULL
            ) AS lost
            FROM (
                SELECT hands.*, max(drills.rowid) AS place
                FROM drills JOIN hands ON drill_id = id WHERE game_hash = :game
                AND iif(json_extract(opponent, '$.is_mystery'), :mystery, villain) = :villain
                AND NOT EXISTS (
                    SELECT 1 FROM answers WHERE drill_id = drills.id AND hand_number = number
                    AND retry_of IS NULL AND is_hinted
                )
                AND mode = 'play'
                GROUP BY seed, number ORDER BY place DESC, number DESC LIMIT :hands
            ) AS hands
            """,
            game=game_hash,
            mystery=MYSTERY,
            villain=villain,
            hands=hands,
        )
        lost, weight = (sum(row[column] for row in rows) for column in ("lost", "weight"))
        return [
            Observation(row[0], row[1], row[2], 1, row[3]) for row in rows
        ], lost / weight if rows else 0.0

    def results(self, game_hash: str) -> list[tuple[float, float, float]]:
        """The actual and expected winnings and the weight of a game's hands, oldest first."""
        rows = self._rows(
            "SELECT won, expected, weight FROM drills JOIN hands ON drill_id = id "
            "WHERE game_hash = :game ORDER BY drills.rowid, number",
            game=game_hash,
        )
        return [(won, expected, weight) for won, expected, weight in rows]
