import random

import pytest

from tests.helpers import grader_of, mostly_slow
from tests.trainer.features.puzzles.enumerated import exploitability, reference_of, worked_out
from trainer.features.puzzles import games
from trainer.features.puzzles.problem import PuzzleProblem
from trainer.features.puzzles.search import candidates
from trainer.records.villain import FLAWS
from trainer.villains.roster import named


def found_in(gto, villain="gto"):
    by_theme = candidates(gto, named(gto.deck, villain))
    return [each for found in by_theme.values() for each in found]


def check(found):
    """One choice is the best action of the game, and each other loses 2% and is marked so."""
    problem = PuzzleProblem.of(found)
    asked, (evs, theirs) = problem.question, worked_out(problem)
    right = found.node.state.menu[found.right].label
    assert asked.actions == tuple(action.label for action in found.actions)
    for label in asked.actions:
        verdict, loss = problem.mark(problem.read(label)), max(evs.values()) - evs[label]
        assert loss <= 0.0005 * asked.pot if label == right else loss >= 0.02 * asked.pot
        assert (verdict.grade == "correct") == (label == right)
        assert verdict.best.action.label == right
        assert verdict.ev_lost == pytest.approx(loss, abs=1e-5 * asked.pot)
    game = reference_of(problem.grader.deck, problem.grader.start.rules.found_bets)
    if asked.hand != asked.hand_class or game.deck["streets"] == 1:
        wins = (
            1 - game._oop_share((hand, asked.hand))
            if asked.seat
            else game._oop_share((asked.hand, hand))
            for hand in theirs
        )
        shown = sum(rung.unblocked * (1 + rung.lead) / 2 for rung in asked.ranges)
        equity = sum(win * share for win, share in zip(wins, theirs.values(), strict=True))
        assert shown == pytest.approx(equity, abs=2e-3)


@pytest.mark.parametrize("seed", mostly_slow(range(6), 0))
def test_made_up_games_are_solved_and_their_puzzles_have_one_right_answer(seed):
    rng, checked = random.Random(seed), 0
    for make in (games.made_up, games.made_up, games.made_up, games.made_up_river):
        gto = games.solved(make(rng))
        assert exploitability(gto) < 1e-6
        for found in found_in(gto) + found_in(gto, rng.choice(list(FLAWS))):
            check(found)
            checked += 1
    assert checked >= 10


@pytest.mark.parametrize(
    ("deck", "villain"),
    mostly_slow(
        [("akqjt9", "gto"), ("streets", "gto"), ("river-catch", "gto"), ("river-thin", "station")],
        ("akqjt9", "gto"),
    ),
)
def test_shipped_solutions_give_puzzles_with_one_right_answer(deck, villain):
    found = found_in(grader_of(deck), villain)
    assert found
    for each in found[:: 1 + len(found) // 12]:
        check(each)


def test_a_mix_is_no_puzzle_until_a_flaw_decides_it():
    gto = grader_of("clairvoyance")

    def answers(villain):
        after_the_check = (each for each in found_in(gto, villain) if each.node.state.line)
        return {
            PuzzleProblem.of(each).question.hand: each.node.state.menu[each.right].kind
            for each in after_the_check
        }

    assert answers("gto") == {}
    assert answers("nit") == {"Q": "bet"} and answers("station") == {"Q": "check"}
    assert answers("maniac") == {"K": "call"} and answers("honest") == {"K": "fold"}
