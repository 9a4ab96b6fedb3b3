import os
import random
import re
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from solver.holdem.cards import CELLS
from solver.preflop.game import CLASS_INDEX, CLASSES
from solver.preflop.solve import solve
from solver.progress import quiet
from solver.table.pots import prizes
from trainer.decks.catalogue import preflop_deck
from trainer.drill.drill import Drill
from trainer.features.course.entry import TakeStep
from trainer.features.preflop.build import RangeProblem
from trainer.features.preflop.dealer import Dealer
from trainer.features.preflop.figures import call_of, steal_of
from trainer.features.preflop.problem import PreflopProblem
from trainer.features.preflop.spot import load_solved
from trainer.features.preflop.telling import stakes


@cache
def solved(name):
    return load_solved(preflop_deck(name), Path(os.devnull), quiet, pytest.fail)  # It is shipped.


def spot_of(name, line):
    return solved(name).reached(solved(name).deck.choice_after(line))


def why(name, line, hand):
    return PreflopProblem(spot_of(name, line), CELLS[hand][0]).mark("f").why


@pytest.mark.parametrize("name", ["push-fold", "bubble"])
def test_a_reason_agrees_with_its_grade_and_fits_the_screen(name):
    rng = random.Random(0)
    for spot in solved(name).spots():
        for hand in rng.sample(CLASSES, 6):
            problem, move = PreflopProblem(spot, CELLS[hand][0]), spot.moves[1]
            gains, verdict = spot.gain(move, problem.hand) > 0, problem.mark("f")
            assert problem.mark(verdict.best.action.label).grade == "correct"
            assert len(verdict.why) <= 4 * 72
            if move.kind == "call":
                call = call_of(spot, problem.hand, move)
                assert (call.equity > call.needs) == gains
            else:
                steal = steal_of(spot, problem.hand, move)
                assert (steal.folds > steal.needs) == gains
                end = spot.solution.chance_of(_all_fold(spot.after(move)), spot.node)
                own = spot.solution.chance_of(spot.after(move), spot.node)
                assert steal.folds == pytest.approx((end / own)[problem.hand], abs=1e-3)


def _all_fold(node):
    return node if node.is_over else _all_fold(node.children[0])


def test_the_bubbles_reasons_say_what_the_prizes_change():
    # BB has 12, of which 1 is its ante, and BTN covers it. SB's half is dead.
    folded, won = (
        prizes(s, (50, 30, 20), s)[3] for s in ([10, 24.5, 3.5, 10], [10, 11, 3.5, 23.5])
    )
    told = why("bubble", "f a f", "AKo")
    assert told.startswith("Fold.") and f"Pot odds ask for only {10 / 23.5:.0%}" in told
    assert f"you risk {folded:.2f} in prize money to gain {won - folded:.2f}" in told
    assert stakes(spot_of("bubble", "f a f").node) == "A call costs 10bb to win 13.5bb."
    assert re.search(r"^Push.*scare callers off.*you would fold", why("bubble", "f", "94o"))
    assert re.search(r"^Fold.*being called cost you more.*would push", why("bubble", "", "87s"))


def test_the_lessons_figures_are_the_solutions():
    first, small_blind = (spot_of("push-fold", line).frequencies[1] for line in ("", "f f f f"))
    assert re.findall(r"(\d+)%", preflop_deck("push-fold").lesson) == [
        str(5 * round(20 * share)) for share in (first, small_blind)
    ]
    assert spot_of("bubble", "f").frequencies[1] > 0.9


def test_hands_are_dealt_to_every_seat_near_the_edge_and_on_both_sides_of_it():
    dealer, seats, folds, ranks = (
        Dealer(solved("push-fold"), "alternate", None, None),
        set(),
        [],
        [],
    )
    for number in range(1, 241):
        problem = PreflopProblem(*dealer.deal("seed", number))
        spot, gaps = problem.spot, abs(np.diff(problem.spot.evs, axis=0)[0])
        seats.add(spot.node.seat)
        folds.append(spot.chances[0, problem.hand])
        ranks.append(spot.present[gaps < gaps[problem.hand]].sum())
    assert len(seats) == 6 and 0.4 < np.mean(folds) < 0.6
    assert np.median(ranks) < 0.2  # An even deal would give a half.


def test_a_build_loses_what_its_hands_do_and_reads_back_as_written():
    problem = RangeProblem(spot := spot_of("push-fold", "f f f f a"))
    chances = spot.chances.copy()
    assert problem.mark(problem.text(chances)).leak == pytest.approx(0, abs=1e-6)
    chances[:, (aces := CLASS_INDEX["AA"])] = 0.75, 0.25
    assert problem.chances(problem.text(chances)) == pytest.approx(chances)
    lost = 0.75 * spot.present[aces] * spot.gain(spot.moves[1], aces)
    assert problem.mark(problem.text(chances)).mean_ev_lost == pytest.approx(lost, abs=1e-4)


def sit(context, name, choose, **step):
    drill = Drill(TakeStep(name, 1, **step).source(context))
    while not drill.is_finished:
        drill.begin(exercise := drill.draw())
        drill.answer(exercise.problem.read(choose(exercise.problem)))
    return drill


@pytest.mark.parametrize("name", ["push-fold", "bubble"])
@pytest.mark.parametrize("habit", [0, -1])
def test_no_habit_fills_a_steps_meter(context, name, habit):
    drill = sit(context, name, lambda problem: problem.spot.moves[habit].label)
    assert 0 < drill.source.standing.right < 10 and len(drill.answers) == 20


def solver(problem):
    if isinstance(problem, RangeProblem):
        return problem.text(problem.spot.chances.round())
    return problem.mark("f").rolled(problem.question.roll).action.label


@pytest.mark.slow
@pytest.mark.parametrize("name", ["push-fold", "bubble"])
def test_a_step_is_passed_by_its_solution(context, name):
    assert sit(context, name, solver).source.standing.is_pass
    assert context.store.stats.passed_decks() == {name}


@pytest.mark.slow
def test_a_drawn_test_is_not_passed_by_the_last_solution_shown(context):
    name, shown = "push-fold", ["all"]

    def copier(problem):
        shown.append(solver(problem))
        return shown[-2]

    missed = sit(context, name, copier, tests_only=True)
    assert [answer.is_correct for answer in missed.answers] == [False] * 3
    assert len({answer.drill.game for answer in missed.answers}) == 3


@pytest.mark.slow
def test_the_shipped_solution_is_what_the_solver_finds_today():
    shipped = solved("bubble").solution
    fresh = solve(shipped.game)
    for node in (spot.node for spot in solved("bubble").spots() if spot.chance > 0.005):
        assert fresh.evs(node) == pytest.approx(shipped.evs(node), abs=0.02), "rebuild the decks"
