"""No term appears in the course before it is explained, and every lesson fits its place."""

import re
import textwrap

import pytest

from tests.helpers import deck_of
from trainer.decks.catalogue import load_topic, steps
from trainer.decks.glossary import GLOSSARY, OPENING, TERMS, new_terms, terms_in


def test_a_meaning_is_one_sentence_that_uses_only_earlier_terms():
    assert len(TERMS) == len(GLOSSARY)
    known = set()
    for term in GLOSSARY:
        known.add(term.name)
        assert set(terms_in(term.meaning)) <= known, term.name
        assert re.findall(r"\.(?!\d)", term.meaning) == ["."], term.name


def test_the_course_explains_each_term_where_it_first_appears():
    known = {term.name for term in OPENING}
    for name in steps():
        topic, new = load_topic(name), new_terms(name)
        assert set(new) == set(terms_in(f"{topic.tagline}. {topic.lesson}")) - known, name
        assert len(new) <= 3, name
        known |= set(new)
        assert set(terms_in(" ".join(new.values()))) <= known, name
    assert "Leak" in new_terms("clairvoyance")
    assert new_terms("mine.toml") == {}


@pytest.mark.parametrize("name", steps())
def test_a_lesson_fits_with_its_new_terms(name):
    topic = load_topic(name)
    terms = "\n".join(f"{term}: {meaning}" for term, meaning in new_terms(name).items())
    lines = f"{topic.lesson.strip()}\n\n{terms}".strip().splitlines()
    assert sum(len(textwrap.wrap(line, 74, break_on_hyphens=False)) or 1 for line in lines) <= 16
    assert len(topic.tagline) <= 33


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("CHECK-RAISED by the\nnuts", ["The nuts", "Check-raise"]),
        ("Your pot\n  odds", ["Pot odds"]),
        ("A block bet", ["Block bet"]),
        ("It blocks a set", ["Blocker", "Set"]),
        ("AsQs on Kc 8s 4h", ["Suit letters"]),
        ("AQs, JJ+", ["Shorthand"]),
        ("As every bet sets a price, think of the unit", []),
    ],
)
def test_terms_are_found_in_their_forms_and_not_inside_plain_words(text, names):
    assert terms_in(text) == {name: TERMS[name] for name in names}


def test_the_rules_say_who_may_do_what():
    deck = deck_of(
        cards="AKQ",
        pot=100,
        stack=1000,
        max_raises=1,
        oop={"range": "A:0.5,K", "raises": [100]},
        ip={"bets": [30, 125, "all-in"]},
    )
    rules = " ".join(deck.rules)
    assert "It may not bet, but may raise 100% of the pot." in rules
    assert "It may bet 30%, 125% of the pot or all-in, but not raise." in rules
    assert "holds A (33% of the time) or K (67%)" in rules
