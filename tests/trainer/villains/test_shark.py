import random
from itertools import product

import numpy as np
import pytest

from solver.game.best_response import FixedResponse
from solver.game.betting import IP, OOP
from solver.game.lines import read_line
from tests.helpers import (
    BUILT_IN,
    costs_the_same,
    drill_of,
    grade_line,
    grader_of,
    mostly_slow,
    play,
)
from tests.trainer.simulated import exact_price, one_hand, sizer, with_flaw
from trainer.records.answer import HandRecord
from trainer.villains.memory import Memory
from trainer.villains.shark import Shark

OPPOSITES = [("never bluffs", "always bluffs", IP), ("folds", "calls", OOP)]
SWITCHES = [*OPPOSITES, *((second, first, seat) for first, second, seat in OPPOSITES)]
QUICK_SWITCH = ("folds", "calls", OOP, 200, 2)


def sharks_through(grader, seat, spells, seed):
    """The shark as it stands at each hand, against each player for its number of hands."""
    rng, memory = random.Random(seed), Memory(grader.start, seat, grader.deal, [])
    sharks = []
    for player, hands in spells:
        for _ in range(hands):
            sharks.append(Shark(grader.equilibrium, memory.frozen()))
            _, hand, line = one_hand(grader, seat, player, sharks[-1], rng)
            memory.learn(HandRecord(0, seat, hand, "", line, 0, 0, 0))
    return sharks


def mean_gain(grader, seat, player, sharks):
    equilibrium, start = grader.equilibrium, grader.start
    values = [
        FixedResponse(equilibrium.payoffs, 1 - seat, each, player).value(start) for each in sharks
    ]
    return np.mean(values) - equilibrium.responses[1 - seat].value(start)


@pytest.mark.parametrize(
    ("flaw", "next_flaw", "seat", "hands", "seeds"),
    mostly_slow([QUICK_SWITCH, *((*each, 1000, 4) for each in SWITCHES)], QUICK_SWITCH),
)
def test_it_takes_the_price_and_regains_it_after_a_switch(flaw, next_flaw, seat, hands, seeds):
    grader = grader_of("clairvoyance")
    first, second = (with_flaw(grader, seat, each) for each in (flaw, next_flaw))
    runs = [
        sharks_through(grader, seat, [(first, hands), (second, 150)], seed) for seed in range(seeds)
    ]
    early = [shark for sharks in runs for shark in sharks[100:200]]
    assert mean_gain(grader, seat, first, early) >= 0.8 * exact_price(grader, seat, first)
    late = [sharks[-1] for sharks in runs]
    assert mean_gain(grader, seat, second, late) >= 0.8 * exact_price(grader, seat, second)
    assert mean_gain(grader, seat, first, runs[0][:2]) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize(
    ("name", "seat"), mostly_slow(product(BUILT_IN, [OOP, IP]), ("kuhn", OOP), ("akq", IP))
)
def test_it_gives_an_equilibrium_player_under_one_per_cent(name, seat):
    grader = grader_of(name)
    sharks = sharks_through(grader, seat, [(grader.villain, 300)], seed=0)
    assert mean_gain(grader, seat, grader.villain, sharks[::5]) > -0.01 * grader.start.rules.pot


@pytest.mark.parametrize(
    ("value", "bluff"), mostly_slow([(150, 70), (125, 160), (123.61, 29.1)], (125, 160))
)
def test_it_punishes_sizes_that_give_the_hand_away(value, bluff):
    grader = grader_of("akqjt9")
    sharks = sharks_through(grader, IP, [(sizer(A=[value], nine=[bluff]), 200)], seed=1)[100::10]

    def ev(shark, hand, size):
        return grade_line(grader.against(shark), hand, f"x b{size}").chosen.ev

    assert np.mean([ev(shark, "A", value) for shark in sharks]) < 106
    assert np.mean([ev(shark, "9", bluff) for shark in sharks]) < -0.5 * bluff


def test_it_remembers_between_drills_and_says_what_it_saw(context):
    grader, options = grader_of("clairvoyance"), {"seat": "oop", "villain": "shark", "seed": 1}
    first = play(context, grader, lambda question: question.actions[0], hands=40, **options)
    later = drill_of(context, grader, **options)
    later.begin(hand := later.draw())
    node = read_line(grader.start, "x")
    assert hand.grader.villain(node).tolist() == first.draw().grader.villain(node).tolist()
    assert hand.grader.villain(node)[1].tolist() == [1, 1]
    assert later.reads() == [
        "You folded to 100% of its 50%-pot bets, so it bets more with the queen."
    ]


def test_it_is_frozen_for_the_hand_and_never_sees_the_card_in_play(context):
    grader, node = grader_of("clairvoyance"), read_line(grader_of("clairvoyance").start, "x b50")
    play(context, grader, lambda _: "b50", seat="ip", villain="shark", hands=7, seed=1)
    drills = [drill_of(context, grader, seat="ip", villain="shark", seed=seed) for seed in range(6)]
    for drill in drills:
        drill.begin(drill.draw())
    assert {drill.exercise.holding.name for drill in drills} == {"A", "Q"}
    for drill in drills:
        drill.answer("b50")
    assert len({str(drill.exercise.grader.villain(node)) for drill in drills}) == 1


@pytest.mark.slow
def test_a_retry_meets_the_shark_as_it_was(context):
    grader = grader_of("clairvoyance")
    play(context, grader, lambda q: q.actions[0], seat="oop", villain="shark", hands=30, seed=2)
    play(
        context, grader, lambda q: q.actions[bool(q.to_call)], seat="oop", villain="shark", hands=60
    )
    mistakes = context.store.mistakes()
    assert len(mistakes) > 10
    for mistake in mistakes:
        assert costs_the_same(context, mistake.record)
