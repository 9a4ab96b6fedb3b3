import pytest

from tests.helpers import grader_of, play, play_out
from trainer.decks.catalogue import load_deck
from trainer.drill.context import Options
from trainer.drill.deck_source import DeckSource
from trainer.drill.drill import Drill
from trainer.features.progress.history import leaks_of_deck, leaks_over, study
from trainer.records.tally import by_deck


def play_price(context, typed, hands):
    for seed in (1, 2, 3):
        source = DeckSource(load_deck("price"), Options("ip", hands, seed=seed), context)
        play_out(Drill(source), lambda problem: problem.question.actions[typed])
    (played,) = by_deck(context.store.stats.tallies())
    assert len({drill.game_hash for drill in played}) == 3
    return played


def test_the_draws_of_a_deck_are_one_row_and_one_habit(context, akq_json):
    played = play_price(context, 0, hands=8)
    (stats,) = akq_json("stats")
    ((deck,), (habit,)) = stats["decks"], stats["habits"]
    assert (deck["title"], deck["drills"], deck["hands"]) == ("Price", 3, 24)
    assert habit["pots_lost_per_100"] == pytest.approx(deck["pots_lost_per_100"])
    # With no bet, a hand wins the pot or nothing, whatever its size.
    assert {won for won, _, _ in study(played, context).results} == {0, 1}


def test_the_leak_of_a_deck_that_draws_is_the_mean_of_its_draws(context):
    played = play_price(context, -1, hands=40)
    reports = [leaks_over(drill.id, context) for drill in played]
    pooled, mean = (
        leaks_of_deck(played, context),
        sum(r.price / r.starting_pot for r in reports) / 3,
    )
    assert pooled.hands == 120 and mean > 0
    assert pooled.price / pooled.starting_pot == pytest.approx(mean)


def test_habits_are_kept_apart_by_villain(context, akq):
    for villain in ("gto", "station"):
        play(context, grader_of("clairvoyance"), lambda _: "x", seat="ip", villain=villain, seed=1)
    first, second = context.store.stats.habits(None)
    assert first.name == second.name
    assert (first.villain, second.villain) == ("station", "gto")
    assert "check) against station" in akq("stats").stdout
