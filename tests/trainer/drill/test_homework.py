import json
import random

import pytest

from tests.helpers import deck_of, drill_of, fresh_grader, judged, mostly_slow, play_out
from trainer.decks.catalogue import load_deck
from trainer.drill import deck_source

HOMEWORK = """
cards = "AKQJT9"
pot = 100
stack = 1000
seat = "oop"
hands = 12
seed = 1
[ip]
bets = [30, 125]
[pass]
ev_lost = 2
"""
PUPILS = {
    "calls": ("call", "check"),
    "folds": ("fold", "check"),
    "bets": ("bet", "raise", "call", "check"),
}
DECKS = [
    ("kuhn", "alternate", "gto"),
    ("akqjt9", "ip", "station"),
    ("akq", "alternate", "shark"),
    ("clairvoyance", "ip", "gto"),
    ("river-catch", "oop", "gto"),
]


def homework(name, ev_lost=2, **keys):
    table = json.loads(load_deck(name).definition) | {"hands": 12, "pass": {"ev_lost": ev_lost}}
    return fresh_grader(deck_of(**table | keys))


def always(kinds):
    return lambda asked: next(a for k in kinds for a in asked.state.menu if a.kind == k).exact_label


def skilled():
    rng = random.Random(1)

    def choose(asked):
        chances = asked.grader.best_play(asked.state)[:, asked.index]
        return rng.choices(asked.state.menu, chances)[0].exact_label

    return choose


def sit(context, grader, pupil, seed=1):
    drill = play_out(drill_of(context, grader, seed=seed), pupil)
    return drill, judged(drill).standing


@pytest.mark.parametrize(("name", "seat", "villain"), mostly_slow(DECKS, DECKS[0]))
def test_no_one_action_passes_even_the_easiest_mark_but_skill_does(context, name, seat, villain):
    grader = homework(name, ev_lost=100, seat=seat, villain=villain)
    for seed, kinds in enumerate(PUPILS.values()):
        _, standing = sit(context, grader, always(kinds), seed)
        assert standing.meets_mark and "You did not clearly beat" in standing.text
    assert not context.store.stats.passed_decks()
    assert sit(context, grader, skilled(), seed=9)[1].is_pass
    sit(context, grader, always(PUPILS["calls"]), seed=10)
    assert [each.passed for each in context.store.stats.tallies()] == [0, 0, 0, 1, 0]


def test_always_betting_a_typed_size_does_not_pass(context):
    _, standing = sit(context, homework("akqjt9", ev_lost=100, seat="ip"), lambda _: "b21")
    assert not standing.is_pass and "always betting" in standing.text


@pytest.mark.parametrize(("typed", "seed"), [("c", 1), ("f", 4)])
def test_lucky_deals_are_dealt_on_and_do_not_pass(akq_json, deck_file, typed, seed):
    *events, summary = akq_json(
        "play", deck_file(HOMEWORK), "--seed", seed, typed=f"{typed}\n" * 300
    )
    news = [each["dealing_on"] for each in events if "dealing_on" in each]
    assert news[0].startswith("12 hands could not tell your play from")
    assert summary["hands"] == 12 + 5 * len(news)
    assert summary["passed"] is False and summary["pass_note"].startswith("Not passed")


def test_stopping_while_it_deals_on_is_no_pass(akq, deck_file):
    path = deck_file(HOMEWORK)
    told = akq("play", path, "--plain", typed="c\n" * 300).stdout
    asked = told[: told.index("Dealing 5 more.")].count("Your action")
    told = akq("play", path, "--plain", typed="c\n" * asked).stdout
    assert "Hand 13 of 17" in told and "Not passed. 1" in told and "could not tell" in told


def test_a_deck_where_one_action_is_best_ends_and_says_so(context):
    grader = homework("akqjt9", seat="oop", only="A", villain="maniac")
    drill, standing = sit(context, grader, skilled())
    assert drill.completed == 12 and not standing.is_pass
    assert "calling every bet is as good as the best play" in standing.text


def test_dealing_on_has_an_end(context, monkeypatch):
    monkeypatch.setattr(deck_source, "_MOST_EXTRA_HANDS", 5)
    drill, standing = sit(context, homework("clairvoyance", seat="oop", hands=2), skilled())
    assert drill.completed == 7 and "7 hands could not tell" in standing.text


def test_a_missed_mark_is_named_and_deals_no_more(context):
    drill, standing = sit(context, homework("akqjt9", seat="oop"), always(["fold"]), seed=2)
    assert drill.completed == 12 and "Your mistakes cost too much" in standing.text


def test_one_slip_leaves_a_good_pupil_the_chance_to_pass(context):
    skill, slips = skilled(), ["x"]

    def pupil(asked):
        return slips.pop() if slips and asked.question.hand == "A" else skill(asked)

    assert sit(context, homework("akqjt9", ev_lost=100, seat="ip"), pupil)[1].is_pass
    assert not slips
