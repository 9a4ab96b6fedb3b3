"""A player who does as a toy deck's lesson says can pass the tests that its step draws."""

import math
import random
from collections import Counter

import pytest

from solver.progress import quiet
from trainer.decks.catalogue import load_deck, steps
from trainer.features.builds.range_build import build_problem
from trainer.features.course.shortcuts import score_of
from trainer.features.course.variants import deck_for, node_of


def price(bet):
    return bet.percent / (100 + bet.percent)


def value_bets(name, problem):
    """The size that the lesson gives each card that bets for value."""
    bets = [each for each in problem.state.menu if each.is_wager]

    def nearest(**sizes):
        return {
            card: min(reversed(bets), key=lambda bet: abs(bet.percent - size))
            for card, size in sizes.items()
            if card == "A" or bets[0].percent < 2 * size
        }

    match name:
        case "akqjt9":
            return nearest(A=125, K=30)
        case "akqjt9-raises":
            shared = [bet for bet in bets if 50 <= bet.percent < 100]
            return dict.fromkeys("AK", shared[-1]) if shared else {"A": bets[-1]}
        case "traps":  # This is the curve through the lesson's two figures.
            ace, king = (each.weight for each in problem.gto.deal[0])
            return nearest(A=100 * (math.sqrt((ace + king) / ace) - 1))
        case "thirteen":
            return nearest(**{card: 230 / 2**place for place, card in enumerate("AKQJT")})
        case "streets":
            rules = problem.state.rules
            return nearest(A=50 * ((1 + 2 * rules.stack / rules.pot) ** (1 / 3) - 1))
        case "exploit" if bets[0].percent < 50:
            return dict.fromkeys("AK", bets[0])
    return nearest(A=40)


def method(name, problem):
    state, passive = problem.state, problem.state.menu[0]
    if state.to_call:
        defence = 1 - state.to_call / state.pot
        calls = 2 * defence - 1 if name == "kuhn" else defence
        return {"A": {state.menu[1]: 1}, "K": {state.menu[1]: calls, passive: 1 - calls}}
    often, plan, bluffs = 1 if state.line else 0.5, {}, Counter()
    for card, bet in value_bets(name, problem).items():
        plan[card] = {bet: often, passive: 1 - often}
        # Over three streets, there is one ace for four queens.
        bluffs[bet] += ((1 + price(bet)) ** 3 - 1) / 4 if name == "streets" else often * price(bet)
    total = bluffs.total()
    for used, card in zip(range(math.ceil(total)), reversed(problem.classes), strict=False):
        share = min(1, total - used)
        plan[card] = {bet: share * n / total for bet, n in bluffs.items()} | {passive: 1 - share}
    return plan


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name, step in steps().items() if step.step <= 10])
def test_the_method_meets_the_usual_mark(name, context):
    step, misses = steps()[name], []
    for line in step.tests:
        for variant in step.games:
            deck = deck_for(load_deck(name), variant, random.Random(0))
            problem = build_problem(*node_of(context.grader(deck), line, quiet))
            if 100 * score_of(method(name, problem), problem).loss > step.leak:
                misses.append((line, variant.bets))
    # With raises the solution mixes its sizes, and a rule that one can remember misses one draw.
    assert len(misses) <= (name == "akqjt9-raises"), misses
