"""The matches that the player has finished, from the saved history."""

from __future__ import annotations

import msgspec

from trainer.records.tally import MATCH_MODES, MatchTally
from trainer.records.villain import MYSTERY
from trainer.store.store import Store


def finished_matches(store: Store) -> list[MatchTally]:
    """The finished matches, oldest first. Only scripted hands count, with one decision each."""
    rows = store.database.rows(
        f"""
        SELECT drills.id, deck, iif(json_extract(opponent, '$.is_mystery'), :mystery, villain),
        mode, count(*), total(on_offer) / json_extract(definition, '$.pot'), total(pots_lost),
        answered_at, utc_offset, max(number)
        FROM drills CROSS JOIN games ON hash = game_hash
        CROSS JOIN hands ON hands.drill_id = drills.id AND scripted
        CROSS JOIN answers INDEXED BY first_attempts
        ON answers.drill_id = drills.id AND hand_number = number AND retry_of IS NULL
        WHERE mode IN {MATCH_MODES}
        AND planned_hands = (SELECT count(*) FROM hands WHERE drill_id = drills.id)
        GROUP BY drills.rowid ORDER BY drills.rowid
        """,
        mystery=MYSTERY,
    )
    return msgspec.convert([row[:-1] for row in rows], list[MatchTally])
