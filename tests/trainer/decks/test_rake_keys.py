import json

import pytest

from solver.errors import InputError
from tests.helpers import as_saved, deck_of

RIVER = {
    "board": "Kh9d3h2cJs",
    "pot": 100,
    "stack": 500,
    "oop": {"range": "QQ"},
    "ip": {"range": "KK,65s", "bets": [100]},
}


@pytest.mark.parametrize("keys", [{"rake": 7}, {"rake": 5.75, "rake_cap": 3}])
def test_a_saved_deck_keeps_its_rake(keys):
    deck = deck_of(**RIVER, **keys)
    assert deck.game.rules.rake == keys["rake"] / 100
    assert as_saved(deck).game == deck.game
    assert keys.items() <= json.loads(deck.definition).items()


@pytest.mark.parametrize("keys", [{"rake": 0}, {"rake": 0, "rake_cap": 3}])
def test_a_rake_of_nothing_is_the_unraked_game(keys):
    assert deck_of(**RIVER, **keys).definition == deck_of(**RIVER).definition
    assert "rake" not in deck_of(**RIVER).definition


def test_a_solution_is_shared_only_where_the_cap_is_the_same_share_of_the_pot():
    def hash_of(pot, cap):
        return deck_of(**RIVER | {"pot": pot, "stack": 5 * pot}, rake=5, rake_cap=cap).solution_hash

    assert hash_of(100, 6) == hash_of(200, 12)
    assert len({hash_of(100, 6), hash_of(200, 6), deck_of(**RIVER).solution_hash}) == 3


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"rake": -1}, "rake: must be from 0 to 50"),
        ({"rake": 100}, "rake: must be from 0 to 50"),
        ({"rake": "five"}, "rake: must be a number"),
        ({"rake": 5, "rake_cap": -3}, "rake_cap: must be from 0"),
        ({"rake_cap": 3}, "a cap needs a rake"),
    ],
)
def test_a_bad_rake_is_refused_with_its_cause(keys, cause):
    with pytest.raises(InputError, match=cause):
        deck_of(**RIVER, **keys)


def test_a_toy_game_has_no_rake():
    with pytest.raises(InputError, match="only a hold'em deck"):
        deck_of(cards="AKQ", pot=2, stack=10, rake=5)


@pytest.mark.parametrize(
    ("keys", "warning"),
    [({"rake": 0.05}, "for 5%, write 5"), ({"rake": 5, "rake_cap": 0}, "no rake is taken")],
)
def test_a_likely_slip_is_pointed_out(keys, warning):
    assert warning in deck_of(**RIVER, **keys).warnings[0]


def test_the_rules_say_that_there_is_a_rake():
    rules = " ".join(deck_of(**RIVER, rake=5, rake_cap=3, unit="bb").rules)
    assert "a rake of 5% of the pot, up to 3bb" in rules
    assert "rake" not in " ".join(deck_of(**RIVER).rules)
