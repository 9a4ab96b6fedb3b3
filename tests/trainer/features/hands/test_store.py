"""Saving a hand of the player's own a second time, and grading it again."""

from contextlib import closing
from datetime import timedelta

import pytest
from msgspec.structs import replace

from tests.helpers import grader_of, play, retry
from tests.trainer.features.hands.written import DEFENDED, hand_of
from trainer.features.hands.gradings import Grading, SavedHand
from trainer.features.hands.records import Spot
from trainer.features.hands.store import HandStore, insert_saved
from trainer.store import rows
from trainer.store.merging import Batch, reschedule

PLAYED = Spot(board="AhKh4c", pot=5, stack=9, ranges=("", ""), seat=0, cards="JhTh", action="")


@pytest.fixture
def read_well():
    return replace(hand_of(DEFENDED), rake=0.4)


@pytest.fixture
def misread(read_well):
    return replace(read_well, rake=None, won=-21.0)


def saved_hands(store):
    return [saved.hand for saved in HandStore(store).hands(HandStore(store).listed())]


def test_a_hand_that_is_read_again_is_brought_up_to_date_and_is_not_new(
    context, misread, read_well
):
    add = HandStore(context.store).add
    assert [add([misread, misread]), add([read_well])] == [1, 0]
    assert saved_hands(context.store) == [read_well]
    assert add([corrected := replace(read_well, won=3.0), misread]) == 0
    context.store.database.check()
    assert saved_hands(context.store) == [corrected]


def test_an_import_fills_in_a_missing_rake_and_never_takes_one_away(context, misread, read_well):
    HandStore(context.store).add([misread])
    for hand in (read_well, misread, replace(read_well, rake=9.0)):
        with closing(Batch()) as batch:
            insert_saved(batch.connection, SavedHand(hand))
            context.store.merge(batch)
        assert saved_hands(context.store) == [read_well]


def test_grading_again_reads_only_the_answers_of_that_hands_games(context, read_well, monkeypatch):
    store, database = context.store, context.store.database

    def cards():
        return [*map(tuple, database.rows("SELECT * FROM cards ORDER BY key"))]

    def grade(number, drill):
        grading = Grading(drill.id, number, PLAYED, ("", ""), is_by_position=True)
        HandStore(store).save_grading(SavedHand(read_well), grading, drill.answers)

    other = play(context, grader_of("akqjt9"), lambda _: "a", seat="ip", hands=6, seed=2)
    first = play(context, grader_of("akq"), lambda _: "a", seat="ip", hands=6, seed=2)
    retry(context, store.mistakes(first.id)[0].record, "x")
    second = play(context, grader_of("akq"), lambda _: "x", seat="ip", hands=6, seed=2)
    retry(context, store.mistakes(second.id)[0].record, "x")
    grade(1, first)
    read, answer = set(), rows.Reader.answer
    monkeypatch.setattr(
        rows.Reader, "answer", lambda self, row: read.add(row["drill_id"]) or answer(self, row)
    )
    grade(2, second)
    assert read == {second.id}
    due = store.due(context.clock() + timedelta(days=1))
    assert {each.record.drill.id for each in due} == {other.id, second.id}
    in_part = cards()
    database.write(lambda connection: reschedule(connection, {}))
    assert cards() == in_part
