"""The matches that the player has finished, from the saved history."""

from __future__ import annotations

import msgspec

from trainer.records.tally import MATCH_MODES, OPPONENTS, MatchTally
from trainer.records.villain import MYSTERY
from trainer.store.store import Store


def finished_matches(store: Store) -> list[MatchTally]:
    """The finished matches, oldest first.

    A match has a drill record for each of its tables, or just one if an earlier release saved it.
    Every hand counts, with its one decision, except those in which a mystery is watched.
    """
    rows = store.database.rows(
        f"""
        WITH played AS (
            SELECT drills.rowid AS place, coalesce(part_of, drills.id) AS whole, planned_hands,
            scripted OR deck = :opponents AS counts, answered_at, utc_offset, pots_lost,
            on_offer / json_extract(definition, '$.pot') AS on_offer, number
            FROM drills CROSS JOIN games ON hash = game_hash
            CROSS JOIN hands ON hands.drill_id = drills.id
            LEFT JOIN answers INDEXED BY first_attempts ON (scripted OR deck = :opponents)
            AND answers.drill_id = drills.id AND hand_number = number AND retry_of IS NULL
            WHERE mode IN {MATCH_MODES}
        ), matches AS (
            SELECT first_value(place) OVER hands AS first, *,
            last_value(answered_at) OVER hands AS ended_at,
            last_value(utc_offset) OVER hands AS last_offset
            FROM played WINDOW hands AS (
                PARTITION BY whole ORDER BY number
                ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING
            )
        )
        SELECT id, json_extract(definition, '$.board') NOT NULL,
        iif(json_extract(opponent, '$.is_mystery'), :mystery, villain), mode, sum(counts),
        total(on_offer * counts), total(pots_lost), ended_at, last_offset
        FROM matches JOIN drills ON drills.rowid = first JOIN games ON hash = game_hash
        GROUP BY first HAVING count(*) = drills.planned_hands AND ended_at NOT NULL ORDER BY first
        """,
        mystery=MYSTERY,
        opponents=OPPONENTS,
    )
    return msgspec.convert([tuple(row) for row in rows], list[MatchTally], strict=False)
