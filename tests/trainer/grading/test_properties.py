"""Seeded property tests of the size and deck parsers, and of the game."""

import json
import math
import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver.errors import InputError
from solver.game.lines import read_action, read_size
from tests.helpers import after, as_saved, deck_of, grader_of, hand_of
from trainer.drill.dealing import draw_hands

ANYTHING = st.recursive(
    st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=2)
    ),
    max_leaves=4,
)
DECKS = [
    {"cards": "AKQJ", "oop": {"range": "A:0.5,K"}, "ip": {"range": "A,Q,J"}},
    {"board": "Kh7d3h9d4d", "oop": {"range": "TT-88"}, "ip": {"range": "AA,65s:0.5"}},
]
KEYS = "title lesson seat villain villains hands seed pass draw cards board pot stack max_raises streets fixed_sizes oop ip oop.range oop.raises ip.bets pass.leak draw.pots".split()  # noqa: E501, SIM905


@given(st.integers(500, 99999), st.sampled_from(["{}", " {} %", "{}%"]), st.sampled_from(".,"))
def test_a_size_reads_the_same_however_it_is_written(hundredths, form, point):
    written = f"{hundredths // 100}{point}{hundredths % 100:02}"
    assert read_size(form.format(written)) == pytest.approx(hundredths / 100)


@given(st.text("0123456789.,/%-+e potalin", max_size=9) | st.text(max_size=5))
def test_any_text_is_a_positive_size_or_a_clear_error(text):
    with suppress(InputError):
        assert read_size(text) > 0


@settings(max_examples=300)
@given(st.sampled_from(DECKS), st.sampled_from(KEYS), ANYTHING)
def test_any_value_of_any_key_makes_a_deck_or_a_clear_error(base, key, value):
    table = json.loads(json.dumps(base)) | {"pot": 10, "stack": 50}
    table["ip"]["bets"] = [50]
    *outer, last = key.split(".")
    (table.setdefault(outer[0], {}) if outer else table)[last] = value
    try:
        deck = deck_of(**table)
    except InputError as error:
        assert str(error).startswith("test.toml: ") and "\x1b" not in str(error)
        return
    assert 0 < deck.game.rules.pot < math.inf and 0 < deck.game.rules.stack < math.inf
    assert as_saved(deck).game == deck.game


@settings(max_examples=150)
@given(
    st.sampled_from(["kuhn", "akqjt9", "akqjt9-raises", "streets", "river-paired", "river-split"]),
    st.sampled_from(["gto", "nit", "station", "maniac", "honest"]),
    st.integers(0, 1),
    st.integers(0, 10**6),
)
def test_any_hand_conserves_chips_offers_legal_actions_and_loses_no_negative_ev(
    name, villain, seat, seed
):
    grader, rng = grader_of(name, villain), random.Random(seed)
    deal, rules = grader.deck.game.deal, grader.start.rules
    places = draw_hands(deal, rng)
    hand = hand_of(grader, seat, places, grader.start, str(seed)).played_on(rolls=False)
    assert not deal[0][places[0]].blocks(deal[1][places[1]])
    while not (state := hand.state).is_over:
        for action in state.offered:
            assert read_action(state, action.label) == action
            assert 0 <= action.chips <= state.behind(seat) and (
                action.kind != "check" or not state.to_call
            )
        typed = [state.wager(rng.choice([41.5, 170.25]))] if state.takes_any_size else []
        action = rng.choice([*state.offered, *typed])
        hand = after(hand, action)
        verdict = grader.verdict(state, hand.index, action)
        assert 0 <= verdict.ev_lost < math.inf
        assert verdict.beat_menu <= (action not in state.menu)
    opposite = hand_of(grader, 1 - seat, places, state)
    assert hand.ending.won + opposite.ending.won == pytest.approx(rules.pot)
