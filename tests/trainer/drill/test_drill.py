import random
import sqlite3
from collections import Counter

import pytest

from solver.game.lines import read_action
from tests.helpers import after, deck_of, drill_of, fresh_grader, grader_of, hand_of, play
from trainer.drill.dealing import draw_hands
from trainer.grading.frequencies import frequencies
from trainer.store.database import StoreError
from trainer.store.store import FILE_NAME


def first(question):
    return question.actions[0]


def last(question):
    return question.actions[-1]


def cards(drill):
    return [(ending.seat, ending.hand, ending.villain_hand) for ending in drill.endings]


def test_a_seed_fixes_the_cards_whatever_the_player_does(context):
    grader, options = grader_of("akqjt9-raises"), {"seat": "alternate", "hands": 30}
    passive, wild = (play(context, grader, choose, seed=0, **options) for choose in (first, last))
    assert cards(passive) == cards(wild) != cards(play(context, grader, first, seed=1, **options))
    assert [ending.seat for ending in wild.endings[:4]] == [1, 0, 1, 0]


def test_deals_follow_both_weights_and_card_removal():
    deal = deck_of(
        cards="AKQ", pot=1, stack=1, oop={"range": "A:0.5,K"}, ip={"range": "A,Q"}
    ).game.deal
    rng = random.Random(0)
    dealt = Counter(draw_hands(deal, rng) for _ in range(10_000))
    expected = {(0, 1): 2000, (1, 0): 4000, (1, 1): 4000}
    assert dealt == pytest.approx(expected, abs=150)


def test_the_villain_that_plays_is_the_one_that_grades():
    grader = grader_of("akqjt9")
    node = grader.start.children[0]
    bet = read_action(node, "b87")
    hands = [
        hand_of(grader, 1, (held, 1), node, str(seed))
        for seed in range(1500)
        for held in (0, 2, 3, 4, 5)
    ]
    winnings = [after(hand, bet).ending.won for hand in hands]
    assert sum(winnings) / len(hands) == pytest.approx(
        grader.verdict(node, 1, bet).chosen.ev, abs=0.7
    )


def test_forced_moves_are_not_asked_and_quiet_deals_still_count(context):
    drill = play(context, grader_of("akq"), first, seat="oop", hands=40, seed=1)
    assert {record.question.line for record in drill.answers} == {"x b41.42"}
    assert 0 < drill.tally.decisions < drill.tally.hands == 40
    saved = context.store.stats.tallies()[0].tally
    assert (saved.hands, saved.grades) == (40, drill.tally.grades)
    assert saved.pots_lost == pytest.approx(drill.tally.pots_lost)


def test_a_hand_can_ask_on_every_street(context):
    deck = deck_of(
        cards="AKQ",
        pot=1,
        stack=13,
        streets=3,
        oop={"range": "K"},
        ip={"range": "A,Q", "bets": [100]},
    )
    drill = play(context, fresh_grader(deck), first, seat="ip", hands=1, seed=1)
    assert [record.question.line for record in drill.answers] == ["x", "x x x", "x x x x x"]


def test_an_answer_that_cannot_be_saved_changes_nothing(context, home):
    drill = drill_of(context, grader_of("akq"), seat="ip")
    drill.begin(hand := drill.draw())
    other = sqlite3.connect(home / FILE_NAME, isolation_level=None)
    other.execute(
        "CREATE TRIGGER full BEFORE INSERT ON hands BEGIN SELECT raise(FAIL, 'full'); END"
    )
    with pytest.raises(StoreError, match="could not be saved: full"):
        drill.answer("x")
    assert (drill.exercise, drill.answers, context.store.stats.tallies()) == (hand, [], [])
    other.execute("DROP TRIGGER full")
    other.close()
    drill.answer("x")
    assert context.store.stats.tallies()[0].tally.decisions == 1


def test_frequencies_group_typed_sizes_with_the_nearest_of_the_equilibrium(context):
    habits = {"A": "b120", "K": "b70", "9": "b33"}
    drill = play(
        context, grader_of("akqjt9"), lambda q: habits.get(q.hand, "x"), seat="ip", hands=60, seed=1
    )
    rows = {
        row.hand: {a.name: (a.player, round(a.equilibrium, 2)) for a in row.actions}
        for row in frequencies(drill.answers, drill.source.deck.game.deal)
    }
    assert list(rows) == list("AKQJT9")
    assert rows["A"] == {"bet ~124%": (1, 1)}
    assert rows["K"] == {"bet ~29%": (0, 1), "other bet": (1, 0)}
    assert rows["9"] == {"check": (0, 0.22), "bet ~29%": (1, 0.23), "bet ~124%": (0, 0.55)}
