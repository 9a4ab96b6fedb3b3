"""A player who does as a toy deck's lesson says can pass the tests that its step draws."""

import math
import random
from collections import Counter

import pytest

from solver.progress import quiet
from solver.solve import solve_exactly
from trainer.decks.catalogue import load_deck, steps
from trainer.features.builds.range_build import build_problem
from trainer.features.course.exam import ROOMY, deck_for, node_of
from trainer.features.course.shortcuts import (
    Mark,
    as_stated,
    copies,
    fair_mark,
    habits,
    score_of,
    solution_of,
)
from trainer.grading.grader import Grader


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


def to_the_nearest_step(plan, passive, nudge):
    """Round each share to 5% by itself. `as_stated` rounds their running total instead."""
    rounded = {}
    for card, mix in plan.items():
        mix = {
            action: round(20 * share + nudge) / 20
            for action, share in mix.items()
            if action != passive
        }
        rounded[card] = mix | {passive: 1 - sum(mix.values())}
    return rounded


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name, step in steps().items() if step.step <= 10])
def test_the_method_meets_the_strictest_mark_that_a_draw_can_set(name, context):
    step, deck = steps()[name], load_deck(name)
    usual = Mark(step.leak / 100, 0)
    for number, line in enumerate(step.tests):
        lesson = solution_of(build_problem(*node_of(context.grader(deck), line, quiet)))
        marks = {}
        for variant in step.games_for(number):
            drawn = deck_for(deck, variant, random.Random(0))
            test = build_problem(*node_of(Grader(drawn, solve_exactly(drawn.game)), line, quiet))
            marks[test] = fair_mark(test, usual, [*copies([lesson], test), *habits(test)])
            assert marks[test], (line, variant)
            # No mark is stricter than the stated solution, or than a roomy one if that is on hand.
            least = max(ROOMY * usual.loss, score_of(as_stated(solution_of(test)), test).loss)
            plan = method(name, test)
            either_way = (to_the_nearest_step(plan, test.state.menu[0], n) for n in (-0.01, 0.01))
            for typed in (plan, as_stated(plan), *either_way):
                assert score_of(typed, test).loss <= least + 1e-9, (line, variant)
        for missed in marks:
            again = (fair_mark(t, marks[t], copies([solution_of(missed)], t)) for t in marks)
            assert any(mark and mark.loss >= ROOMY * usual.loss for mark in again), line
