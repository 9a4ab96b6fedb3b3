"""How the player has lately done in a quiz, from the saved history."""

from __future__ import annotations

import json

from trainer.store.stats import QUIZ_ANSWERS
from trainer.store.store import Store


def latest_answers(store: Store, game_hash: str, most: int) -> tuple[int, int, float]:
    """Count a quiz's latest unhinted answers and the correct ones, and total the pots lost."""
    rows = store.database.rows(
        f"SELECT grade = 'correct', coalesce(pots_lost, 0) FROM {QUIZ_ANSWERS} "
        "AND NOT is_hinted ORDER BY answers.rowid DESC LIMIT :most",
        games=json.dumps([game_hash]),
        most=most,
    )
    return len(rows), sum(row[0] for row in rows), sum(row[1] for row in rows)
