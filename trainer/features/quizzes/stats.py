"""How the player has lately done in a quiz, from the saved history."""

from __future__ import annotations

import json
from typing import NamedTuple

from trainer.store.stats import QUIZ_ANSWERS
from trainer.store.store import Store


class Marked(NamedTuple):
    answer: str
    is_correct: bool
    pots_lost: float


def latest_answers(store: Store, game_hash: str, most: int) -> list[Marked]:
    """Return a quiz's latest answers that count toward a pass.

    One given with the hint does not count. Nor does one whose answer was shown before, because the
    seed was repeated or because the quiz always starts with that question.
    """
    rows = store.database.rows(
        "SELECT answer, grade = 'correct', coalesce(pots_lost, 0) FROM answers WHERE rowid IN ("
        f"SELECT min(answers.rowid) FROM {QUIZ_ANSWERS} "
        "GROUP BY question, CASE hand_number WHEN 1 THEN '' ELSE seed || ' ' || hand_number END"
        ") AND NOT is_hinted ORDER BY rowid DESC LIMIT :most",
        games=json.dumps([game_hash]),
        most=most,
    )
    return [Marked(answer, bool(is_correct), lost) for answer, is_correct, lost in rows]
