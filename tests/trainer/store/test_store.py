import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.helpers import costs_the_same, fresh_grader, grader_of, play, retry
from trainer.decks.catalogue import load_deck
from trainer.drill.hand import steps_of
from trainer.store.database import StoreError
from trainer.store.schema import FORMAT_VERSION
from trainer.store.store import FILE_NAME, Store


def test_mistakes_come_back_as_they_were_shown_and_costliest_first(context):
    drill = play(context, grader_of("akqjt9"), lambda _: "b87.654", seat="ip", hands=15, seed=2)
    saved = [mistake.record for mistake in context.store.mistakes(drill.id)]
    shown = [record for record in drill.answers if record.verdict.grade != "correct"]
    assert {record.id: record for record in saved} == {record.id: record for record in shown}
    losses = [record.verdict.ev_lost for record in saved]
    assert losses == sorted(losses, reverse=True)
    assert len(set(losses)) > 2


def test_a_retry_is_kept_apart_from_first_attempts(context):
    grader = grader_of("akq")
    play(context, grader, lambda _: "a", seat="ip", hands=6, seed=2)
    before, worst = context.store.stats.tallies(), context.store.mistakes()[0].record
    assert retry(context, worst, worst.verdict.best.action.exact_label).verdict.grade == "correct"
    assert (context.store.stats.tallies(), context.store.stats.retry_count()) == (before, 1)
    assert [m.record.id for m in context.store.mistakes() if m.put_right] == [worst.id]
    assert context.store.mistakes()[-1].record == worst


def test_a_hand_is_replayed_and_retried_after_its_deck_has_gone(context, home, deck_file):
    path = deck_file('cards = "AKQJ"\npot = 7\nstack = 30\n[ip]\nrange = "K,Q:0.5"\nbets = [40]')
    drill = play(context, fresh_grader(load_deck(str(path))), lambda _: "b333", seat="ip", hands=1)
    path.unlink()
    shutil.rmtree(home / "cache", ignore_errors=True)
    (mistake,) = context.store.mistakes()
    assert steps_of(mistake.record, mistake.ending)[-1].key == drill.exercise.state.key
    context.graders.clear()
    assert costs_the_same(context, mistake.record)


def foreign(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE recipes (name)")


def newer(path):
    Store(path.parent).close()
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(f"PRAGMA user_version = {FORMAT_VERSION + 1}")


@pytest.mark.parametrize(("make", "cause"), [(foreign, "not an akq"), (newer, "newer akq")])
def test_a_file_that_cannot_be_used_is_named_and_left_alone(tmp_path, make, cause):
    path = tmp_path / FILE_NAME
    make(path)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=f"{FILE_NAME}.*{cause}") as refusal:
        Store(tmp_path)
    assert (refusal.value.file, cause in refusal.value.cause) == (str(path), True)
    assert path.read_bytes() == before
