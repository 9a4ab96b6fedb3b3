import random
from collections import Counter

import pytest

from tests.helpers import grader_of, mostly_slow, play
from trainer.drill.dealing import draw_hands, sampling_weights_of


def test_close_and_missed_hands_are_dealt_more():
    grader = grader_of("akq")
    ace, king, queen = sampling_weights_of(grader, 0, {})
    assert king > 1 > ace == queen  # Only K has a real choice when it is bet into.
    assert sampling_weights_of(grader, 0, {(0, "A"): 0.5})[0] > 2 * ace


def test_the_villains_range_is_not_skewed():
    deal, rng = grader_of("akq").deck.game.deal, random.Random(1)
    dealt = Counter(draw_hands(deal, rng, 1, [0.1, 2.8, 0.1]) for _ in range(6000))
    assert (dealt[0, 1] + dealt[2, 1]) / 6000 == pytest.approx(2.8 / 3, abs=0.015)
    assert dealt[0, 1] / dealt[2, 1] == pytest.approx(1, abs=0.08)


@pytest.mark.sweep
@pytest.mark.parametrize("hands", mostly_slow([100, 900], 100))
def test_reported_rates_are_not_skewed(context, hands):
    def drill(hands, focus):
        def habit(asked):
            return "b100" if asked.hand == "K" else {"A": "b41.42", "Q": "x"}[asked.hand]

        return play(context, grader_of("akq"), habit, seat="ip", hands=hands, seed=3, focus=focus)

    drill(30, focus=False)
    focused = drill(hands, focus=True)
    noise = (900 / hands) ** 0.5
    assert focused.tally.blunder > hands / 2
    # K is dealt 1 time in 3, and betting the pot with it loses half a pot.
    assert focused.tally.pots_per_100 == pytest.approx(100 / 6, rel=0.12 * noise)
    assert focused.tally.accuracy == pytest.approx(2 / 3, abs=0.04 * noise)
    assert context.store.stats.tallies()[-1].tally == pytest.approx(focused.tally)
