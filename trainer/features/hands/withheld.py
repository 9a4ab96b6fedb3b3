"""The saved answers that the review must leave out. The store finds this module by its name."""

from __future__ import annotations

from trainer.features.hands.store import HandStore
from trainer.store.store import Store


def answer_ids(store: Store) -> list[str]:
    """The ids of the answers that an earlier release graded without grounds."""
    query = "SELECT hand_key FROM gradings WHERE NOT ifnull(json_extract(grading, :field), 0)"
    keys = {key for (key,) in store.database.rows(query, field="$.has_grounds")}
    return [each.answer_id for saved in HandStore(store).hands(keys) for each in saved.withheld]
