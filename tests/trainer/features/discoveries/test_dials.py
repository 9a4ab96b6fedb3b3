"""Each discovery finds what its words say, and its figures agree with the closed forms."""

import re
import textwrap

import pytest

from tests.helpers import mostly_slow
from trainer.decks.catalogue import steps
from trainer.features.discoveries.discovery import dials_of
from trainer.features.discoveries.script import scripts

# The settings that each question's words were written for. A new solve may change a figure, but if
# it changes one of these, then the words in decks/discoveries.toml must change too.
FOUND = {
    "clairvoyance": ["3 in 9", "6 in 9"],
    "price": ["2", "6", "4 in 10"],
    "akq": ["40%", "king", "2"],
    "akqjt9": ["125%", "30%", "king", "5", "3"],
    "akqjt9-raises": ["6 in 11", "ace"],
    "kuhn": ["king", "3 in 9"],
    "traps": ["150%", "40%"],
    "thirteen": ["90%", "25%", "ten"],
    "streets": ["100%", "100%"],
    "exploit": ["nit", "station", "maniac"],
    "hunted": ["5 in 10", "5 in 10"],
    "river-akqjt9": ["125%", "25%"],
    "arithmetic": ["25%", "60%", "40%"],
    "all-in": ["AsKs", "TT+, AQ+"],
    "defend-preflop": ["30%", "AQs"],
    "defend-flop": ["gutshot"],
    "river-polar": ["150%", "25% or 50%"],
    "river-thin": ["AJ"],
    "river-overbet": ["500%", "5"],
    "river-block": ["20%", "set"],
    "river-check-raise": ["straight", "87"],
    "river-short": ["20%", "ace high"],
    "river-catch": ["QsTh"],
    "river-missed": ["QsQh"],
    "river-big-bluff": ["AcQs"],
    "river-paired": ["125%", "QQ"],
    "river-four-flush": ["QsQh"],
    "river-split": ["ATs"],
    "turn-draw": ["JsTs"],
    "flop-k84": ["76s"],
    "flop-k73": ["Ah9h"],
    "flop-ak4": ["Ah Kd 4c"],
    "flop-865": ["8h 6h 5d"],
    "push-fold": ["BTN", "T9o", "Q9o"],
    "bubble": ["K8o", "TT"],
}
QUICK = [name for name in FOUND if not re.search("flop|turn|all-in", name)]


def test_every_step_has_a_short_discovery_whose_words_hold_no_figure():
    assert list(scripts()) == list(steps()) == list(FOUND)
    for name, questions in scripts().items():
        assert 1 <= len(questions) <= 5, name
        for asked in questions:
            assert not re.search(r"\b\d", asked.ask + asked.found), name


@pytest.mark.parametrize("name", mostly_slow(FOUND, *QUICK))
def test_each_question_has_the_answer_that_its_words_explain(name, context):
    for dial, expected in zip(dials_of(name, context), FOUND[name], strict=True):
        assert {dial.readings[at].setting for at in dial.answers} <= set(expected.split(" or "))
        for words in (dial.ask, f"✓ {dial.reply(dial.answers[0])}"):
            assert len(textwrap.wrap(words, 76, break_on_hyphens=False)) <= 3, words
        for at, reading in enumerate(dial.readings):
            assert dial.read(reading.setting) == at
            assert dial.reply(at).startswith("Not") == (at not in dial.answers)


def test_the_size_curves_are_the_closed_forms(context):
    ace, king, *_ = dials_of("akqjt9", context)
    for dial, showdown, cost in ((ace, 5, 1), (king, 4, 3)):
        for reading in dial.readings:
            bet = float(reading.setting.rstrip("%")) / 100
            ev = (showdown + 5 * bet / (1 + bet) - cost * bet) / 5
            assert reading.value == pytest.approx(100 * ev, abs=0.01)
    for reading in ace.readings:  # The villain's ace would call too, when the player is bluffing.
        calls = 1 + sum(bar.amount for bar in reading.bars)
        assert calls / 5 == pytest.approx(100 / (100 + float(reading.setting[:-1])), abs=1e-3)


def test_a_frequency_is_priced_against_the_best_response(context):
    bluffs, _ = dials_of("clairvoyance", context)
    for times, reading in enumerate(bluffs.readings):
        share = times / 9
        assert reading.value == pytest.approx(min(1 + share, 1.5 - share / 2))
    said = [bluffs.readings[times].says for times in (2, 3, 4)]
    assert "always folds" in said[0] and "only guess" in said[1] and "always calls" in said[2]


def test_a_miss_points_toward_the_answer(context):
    size, hand, _ = dials_of("akq", context)
    assert "higher" in size.reply(0) and "lower" in size.reply(9)
    assert "later" in hand.reply(0) and "earlier" in hand.reply(2)
