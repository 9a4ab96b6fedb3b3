import random
from contextlib import closing

import msgspec

from tests.helpers import grader_of, play
from trainer.store import packing
from trainer.store.connections import read_only
from trainer.store.store import FILE_NAME, Store


def test_a_decision_takes_under_a_kilobyte_and_comes_back_as_shown(context, home):
    rng, empty = random.Random(0), (home / FILE_NAME).stat().st_size
    grader = grader_of("akqjt9")
    drill = play(context, grader, lambda asked: rng.choice(asked.actions), hands=150, seed=1)
    assert (home / FILE_NAME).stat().st_size - empty < 1000 * len(drill.answers)
    assert [record for record, _ in context.store.records()] == list(drill.answers)


def test_packing_follows_a_change_of_wording(context, tmp_path, monkeypatch):
    monkeypatch.setattr(packing, "_ANSWERS_A_PRIMER", 20)
    (first,) = play(context, grader_of("akq"), lambda _: "x", seat="ip", hands=1).answers
    wordings = [random.Random(seed).randbytes(400).hex() + " ♠" for seed in (1, 2)]
    saved = [
        msgspec.structs.replace(
            first, id=str(n), verdict=msgspec.structs.replace(first.verdict, why=wordings[n // 30])
        )
        for n in range(60)
    ]
    with closing(Store(tmp_path)) as store:
        for record in saved:
            store.save(record.drill, record)
        assert [record for record, _ in store.records()] == saved
    with read_only(tmp_path / FILE_NAME) as connection:
        sizes = [size for (size,) in connection.execute("SELECT length(verdict) FROM answers")]
    assert sizes[30] > 400 > 100 > max(sizes[29], sizes[59])
