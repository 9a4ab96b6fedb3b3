import json
import random

import pytest

from solver.game.lines import read_line
from tests.helpers import deck_of, fresh_grader, grader_of, judged, play
from trainer.decks.catalogue import built_in_decks, course, load_deck, steps
from trainer.drill.context import Options
from trainer.drill.deck_source import DeckSource
from trainer.features.course.steps import next_step

HOMEWORK = """
lesson = "Bet your aces."
seat = "ip"
villain = "station"
hands = 6
seed = 77
cards = "AKQ"
pot = 100
stack = 1000
[ip]
bets = "any"
[pass]
ev_lost = 1
"""


def by_the_book(grader, bluffs=True):
    rng = random.Random(5)

    def choose(asked):
        state = read_line(grader.start, asked.line)
        place = grader.locate(state, asked.hand)
        if asked.hand == "Q" and not bluffs:
            return "x"
        return rng.choices(state.menu, grader.equilibrium.strategy(state)[:, place])[0].exact_label

    return choose


def standing(context, choose, hands, over=40, **options):
    """Of a deck file of the player's own, with step 1's game and a `[pass]` table."""
    table = json.loads(load_deck("clairvoyance").definition)
    deck = deck_of(**table, **{"pass": {"ev_lost": 0.5, "leak": 2, "hands": over}})
    return judged(play(context, fresh_grader(deck), choose, hands=hands, **options)).standing


def test_the_toy_steps_are_in_order_with_a_lesson_and_a_test():
    assert [each.step for each in steps().values()][:11] == [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10]
    for deck in built_in_decks():
        assert deck.lesson and steps()[deck.name].tests


def test_a_pass_takes_enough_hands_of_the_deck_as_it_is_set(context):
    choose = by_the_book(grader_of("clairvoyance"))
    assert "30 of 40 hands" in standing(context, choose, 30).text
    assert standing(context, choose, 12, only="A") is None
    assert "31 of 40 hands" in standing(context, choose, 1).text
    assert standing(context, choose, 12).is_pass


def test_a_step_that_was_passed_by_its_old_mark_stays_passed(context):
    drill = play(context, grader_of("clairvoyance"), lambda asked: asked.actions[0], hands=1)
    context.store.save_pass(drill.id)
    assert next_step(course(), context.store.stats.tallies()).name == "price"


def test_a_leak_fails_a_player_who_loses_no_ev(context):
    result = standing(context, by_the_book(grader_of("clairvoyance"), bluffs=False), 100, over=100)
    assert (result.pots_lost, result.is_pass) == (0, False)


def test_lost_ev_fails_a_player(context):
    result = standing(context, lambda asked: asked.actions[0], 40)
    assert result.pots_lost > 0.05
    assert result.text.startswith("Not passed")


def test_price_draws_its_pot_and_bet_anew(context):
    decks = [DeckSource(load_deck("price"), Options("ip"), context).deck for _ in range(30)]
    assert len({deck.game.rules.pot for deck in decks}) > 4
    assert len({deck.game.rules.bets for deck in decks}) > 4


def test_a_homework_is_the_same_for_everyone(akq_json, deck_file, monkeypatch, tmp_path):
    deals, summaries = [], []
    for pupil, action in (("first", "x"), ("second", "b50")):
        monkeypatch.setenv("AKQ_HOME", str(tmp_path / pupil))
        events = akq_json("play", deck_file(HOMEWORK), typed=f"{action}\n" * 9)
        deals.append(
            [
                (e["seat"], e["hand"], e["villain_hand"])
                for e in events
                if "won" in e and "hand" in e
            ]
        )
        summaries.append(events[-1])
    assert deals[0] == deals[1] and len(deals[0]) == 6
    assert [(each["villain"], each["passed"]) for each in summaries] == [("station", False)] * 2


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (("ev_lost = 1", "ev_lost = 1\nleak = 2"), "pass.leak"),
        (("station", "statoin"), "did you mean 'station'"),
        (("seed = 77", "seed = 7.5"), "seed"),
    ],
)
def test_a_broken_homework_is_named(akq, deck_file, change, named):
    result = akq("play", deck_file(HOMEWORK.replace(*change)), "--json")
    assert result.exit_code == 2
    assert named in result.stderr


def test_a_homework_is_not_passed_on_one_deal_nor_dealt_with_focus(akq, akq_json, deck_file):
    path = deck_file(HOMEWORK.replace("ev_lost = 1", "ev_lost = 100").replace("= 6", "= 3"))
    notes = [
        akq_json("play", path, "--hands", n, typed="x\n" * n)[-1]["pass_note"] for n in (1, 1, 1, 3)
    ]
    assert ["1 of 3 hands" in note for note in notes] == [True, True, True, False]
    assert "--focus would change" in akq("play", path, "--focus", "--json").stderr
