import math
import random

import pytest
from msgspec.structs import replace

from tests.trainer.features.hands.written import DEFENDED, hand_of
from trainer.decks.preflop_ranges import shipped_ranges
from trainer.features.hands.played_deck import played_deck
from trainer.features.hands.rake import Paid, estimate, with_rake
from trainer.features.hands.spots import by_position
from trainer.features.hands.store import HandStore


def paid_at(rate, cap, big_blind, seed):
    """As a site takes it, rounded down to a cent. Most pots are small."""
    draw = random.Random(seed)
    pots = (round(big_blind * 4 * draw.paretovariate(0.8), 2) for _ in range(200))
    return [Paid(pot, min(math.floor(100 * rate * pot + 1e-9) / 100, cap)) for pot in pots]


@pytest.mark.parametrize(
    ("rate", "cap", "big_blind"), [(0.05, 3, 1), (0.045, 2, 0.25), (0.035, 0.3, 0.05), (0.06, 4, 5)]
)
def test_the_rate_and_cap_of_a_site_are_found_from_its_hands(rate, cap, big_blind):
    hands = [each for each in paid_at(rate, cap, big_blind, seed=1) if each.rake]
    for own in (None, min(hands), max(hands)):
        assert estimate(own, hands) == pytest.approx((rate, cap))


@pytest.mark.parametrize("others", [[], paid_at(0.05, 3, 1, seed=2)], ids=["alone", "among others"])
@pytest.mark.parametrize(
    "own", [Paid(8.55, 0.42), Paid(200.5, 3), Paid(200.5, 1), Paid(40, 3), Paid(30, 1.05)]
)
def test_a_hand_pays_on_its_own_pot_what_its_file_shows(own, others):
    rate, cap = estimate(own, others)
    assert min(rate * own.pot, cap) == pytest.approx(own.rake, abs=0.01)


def test_a_lone_large_pot_is_taken_to_be_at_the_cap():
    assert estimate(Paid(200.5, 3), []) == (0.05, 3)
    assert estimate(Paid(8.55, 0.42), []) == (0.05, math.inf)


def test_the_deck_has_the_rake_in_big_blinds_and_a_note_names_it():
    hand = replace(hand_of(DEFENDED), rake=0.2)
    spot, note = with_rake(by_position(hand, shipped_ranges()).played, hand, [])
    deck, end = played_deck(spot)
    assert end.rake * hand.big_blind == pytest.approx(0.2)
    assert "a rake of 5%, capped at 0.4bb" in note and "$0.20 taken from this pot" in note
    assert "rake of 5%" in " ".join(deck.rules)


@pytest.mark.parametrize("changes", [{"rake": 0.0}, {"rake": None}, {"is_tournament": True}])
def test_a_hand_that_shows_no_rake_is_solved_with_none(changes):
    hand = replace(hand_of(DEFENDED), **changes)
    spot, note = with_rake(by_position(hand, shipped_ranges()).played, hand, [])
    assert not played_deck(spot)[0].game.rules.is_raked
    assert bool(note) == (hand.rake is None)


def test_only_raked_cash_hands_of_the_same_site_and_stakes_are_evidence(context):
    own, store = replace(hand_of(DEFENDED), rake=0.4), HandStore(context.store)
    unlike = [{"site": "Other"}, {"big_blind": 1.0}, {"currency": "€"}, {"is_tournament": True}]
    unlike += [{"rake": 0.0}, {"rake": None}]
    store.add(
        [
            replace(own, id="before", rake=0.1),
            own,
            *(replace(own, id=str(at), **changes) for at, changes in enumerate(unlike)),
            replace(own, id="after", rake=0.2),
        ]
    )
    assert store.raked_like(own) == [(own.pot, 0.1), (own.pot, 0.2)]
