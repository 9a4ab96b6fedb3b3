"""The player's attempts at puzzles, from the saved history."""

from __future__ import annotations

from trainer.features.puzzles.records import RATED, RUSH, Attempt
from trainer.store.stats import PUZZLE_ANSWERS
from trainer.store.store import Store


def puzzle_attempts(store: Store) -> list[Attempt]:
    """The first attempts at puzzles, oldest first."""
    keys = (f"json_extract(question, '$.{key}')" for key in ("puzzle", "theme", "difficulty"))
    rows = store.database.rows(
        f"SELECT {', '.join(keys)}, grade = 'correct', mode = :rated AND NOT is_hinted "
        f"FROM {PUZZLE_ANSWERS} AND answers.kind = 'puzzle' ORDER BY answers.rowid",
        rated=RATED,
    )
    return [Attempt._make(row) for row in rows]


def rush_best(store: Store, mode: str = RUSH) -> int:
    """The most puzzles solved in one rush."""
    scores = (
        f"SELECT sum(grade = 'correct') AS score FROM {PUZZLE_ANSWERS} AND mode = :mode "
        "GROUP BY coalesce(part_of, drills.id)"
    )
    return int(
        store.database.rows(f"SELECT coalesce(max(score), 0) FROM ({scores})", mode=mode)[0][0]
    )
