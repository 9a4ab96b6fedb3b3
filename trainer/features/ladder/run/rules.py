"""The run's rules, and the runs that the player has saved."""

from __future__ import annotations

from collections import Counter

from trainer.features.ladder.opponents import points
from trainer.records.tally import RUN
from trainer.store.store import Store

NAME, TITLE = "run", "Endless run"
HANDS, LIVES, MARK = 8, 3, 50  # A round's hands, a run's lives, and the score that keeps one.
ABOUT = (
    "Meet made-up villains, one after another. Watch a few showdowns, name the flaw, and then use "
    f"it for {HANDS} hands. The flaws get weaker as you climb, and later villains fight back."
)
TERMS = (
    f"Each round of hands scores up to 100 points. You have {LIVES} lives: a wrong read costs one, "
    f"and so does a round under {MARK}."
)


def best_run(store: Store) -> int | None:
    """Return the most points of any saved run, if there is one. Only whole rounds count."""
    rounds = store.database.rows(
        """
        SELECT coalesce(part_of, drills.id), total(on_offer) / json_extract(definition, '$.pot'),
        total(pots_lost) FROM drills CROSS JOIN games ON hash = game_hash
        CROSS JOIN hands ON hands.drill_id = drills.id
        CROSS JOIN answers INDEXED BY first_attempts
        ON answers.drill_id = drills.id AND hand_number = number AND retry_of IS NULL
        WHERE mode = :run GROUP BY drills.rowid HAVING count(*) = planned_hands
        """,
        run=RUN,
    )
    scores: Counter[str] = Counter()
    for run, on_offer, lost in rounds:
        scores[run] += points(on_offer - lost, on_offer)
    return max(scores.values(), default=None)
