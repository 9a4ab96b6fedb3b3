import random

import pytest

from solver.errors import InputError
from solver.game.betting import Action
from solver.holdem.card_text import read_board
from solver.holdem.flop_classes import texture_of
from solver.holdem.ranges import read_range
from tests.helpers import grade_line, grader_of
from trainer.decks.flops import flop_in_turn, flops
from trainer.features.builds.draft import Draft
from trainer.features.builds.held_range import write_selection
from trainer.features.builds.source import build_at
from trainer.features.quizzes.flop_defence import FIRST, draw_flop
from trainer.features.quizzes.records import Defence, Wager
from trainer.features.quizzes.source import pose
from trainer.features.quizzes.three_bet_defence import draw_three_bet

FLOP, THREE_BET = pose(draw_flop("", 1)), pose(draw_three_bet("", 1))


def as_first_released(board):
    """A question on any dealt flop, which names no shipped one."""
    return Defence("TT-22, AJs-A2s, K2s+, AJo-A2o", read_board(board), Wager(6.0, 4.0))


def test_the_first_spots_are_fixed_and_later_ones_are_drawn():
    assert draw_flop("a", 1).board == draw_flop("b", 1).board == ("Kc", "8s", "4h")
    assert draw_flop("a", 2) == draw_flop("a", 2) != draw_flop("b", 2)
    assert THREE_BET.question.brief == "HJ's open, three-bet by BTN"
    assert len({draw_three_bet("a", number).line for number in range(1, 16)}) == 15
    assert FLOP.width == "48% of hands"


def test_pairs_alone_fall_short_and_the_solver_stands_beside_the_minimum():
    verdict = FLOP.mark("pairs")
    assert (verdict.grade, verdict.slip) == ("inaccuracy", "defended too little")
    assert verdict.why.startswith("Keep your gutshots")
    assert "keeps 52%, and minimum defence is 60%" in verdict.working[0].text


def test_folding_one_combo_costs_its_ev_as_often_as_it_is_held():
    enough = "pairs, gutshots, AQ, AJ"
    more_lost = FLOP.mark(f"{enough} except 7s6s").pots_lost - FLOP.mark(enough).pots_lost
    fold = grade_line(grader_of("flop-k84"), "7s6s", "x b67 f")
    assert more_lost == pytest.approx(fold.pots_lost / FLOP.held.whole, rel=0.1)


def test_open_enders_go_on_and_a_weak_ace_folds_on_king_nine_eight():
    problem = pose(as_first_released("Kc9h8d"))
    assert problem.question.flop == "flop-k98"
    by_rule_of_thumb = problem.mark("pairs, ace high")
    assert by_rule_of_thumb.grade in ("mistake", "blunder")
    assert "Keep your open-enders" in by_rule_of_thumb.why
    assert "As4c" in problem.faults(problem.selection("all").kept).kept


@pytest.mark.parametrize("number", range(1, 5))
def test_the_solvers_defence_is_correct_and_all_or_none_is_not(number):
    problem = pose(draw_flop("3", number))
    assert problem.mark(write_selection(problem.solver, problem.held.classes)).grade == "correct"
    assert problem.mark("all").slip == "defended too much"
    assert problem.mark("none").grade == "blunder"


def test_a_strategy_with_calls_and_raises_is_priced_as_it_is_stated():
    made = "set, two pair, top pair, high pocket pair, second pair, third pair, gutshot"
    assert FLOP.mark(f"{made} = r60").ev_lost > FLOP.mark(f"{made} = c; set = r60").ev_lost
    with pytest.raises(InputError, match="r100 is not solved here"):
        FLOP.mark("set = r100")


def test_a_defence_loses_what_the_same_strategy_loses_as_a_build():
    strategy, build = "set = r60; top pair = c", build_at(grader_of("flop-k84"), "x b67")
    build.prepare(strategy)
    verdict = build.mark(strategy)
    assert FLOP.mark(strategy).pots_lost == pytest.approx(verdict.leak / verdict.starting_pot)


@pytest.mark.slow
def test_no_defence_is_asked_against_a_bet_that_the_solver_never_makes():
    flop = flops()["flop-642"]  # The raiser checks its whole range.
    saved = Defence(flop.range_text(1), flop.board, Wager(5.5, 3.7), flop.name, "b67")
    drawn = next(
        draw_flop("3", number)
        for number in range(2, len(flops()) + 1)
        if flop_in_turn([f for f in flops().values() if f.name != FIRST], "3", number - 2) == flop
    )
    for problem in (pose(saved), pose(drawn)):
        assert problem.mark("none").pots_lost > 0.1


@pytest.mark.slow
@pytest.mark.parametrize("board", ["Td6s2c", "Td6d2c", "Td6d2d", "TdTs2c"])
def test_a_question_from_before_the_solver_gives_way_to_a_flop_of_its_texture(board):
    old = as_first_released(board)
    new = pose(old)
    assert texture_of(new.question.board) == texture_of(old.board) and new.question.flop
    assert new.mark("none").spot == f"a {texture_of(old.board)} flop"  # the same review card
    assert pose(new.question).question == new.question


@pytest.mark.parametrize("number", [1, 2, 3])
def test_a_three_bet_is_graded_by_the_solution(number):
    problem = pose(draw_three_bet("seed", number))
    solved = write_selection({c: round(s, 2) for c, s in problem.solver.items() if s > 0.01}, {})
    assert problem.mark(solved).grade == "correct"
    no_aces = problem.mark(f"{solved} except AA")
    assert no_aces.grade != "correct" and no_aces.why.startswith("Keep A") and no_aces.ev_lost > 0.1
    assert problem.mark("all").slip == "defended too much"
    assert problem.mark("premiums").slip == "defended too little"


def test_a_blind_risks_less_by_a_three_bet_since_it_has_posted():
    asked = next(q for n in range(16) if "BB" in (q := draw_three_bet("", n)).where)
    assert (asked.wager.risk, asked.wager.reward, asked.wager.to_call) == (9.5, 4.5, 7.5)


def test_a_three_bet_saved_under_the_rule_of_thumb_is_asked_again_from_the_solution():
    old = Defence("22+, A2s+, KTs+, AJo+", (), Wager(1.5, 2.5, 9.0))
    assert old.brief == "raise to 2.5, three-bet to 9"
    assert pose(old).question == THREE_BET.question
    assert pose(old).mark("none").spot == "a three-bet"  # the same review card


def test_what_is_marked_reads_back():
    rng = random.Random(0)
    for problem in (FLOP, THREE_BET, *(pose(draw("3", 2)) for draw in (draw_flop, draw_three_bet))):
        marks = Draft(problem.held, [Action("fold"), Action("call")])
        for combos in problem.held.classes.values():
            marks.toggle(combos if rng.random() < 0.6 else combos[::3])
        assert (
            problem.selection(write_selection(marks.kept, problem.held.classes)).kept == marks.kept
        )


def test_a_named_class_takes_every_hand_that_fits_but_drops_only_its_own():
    assert "KsQs" in FLOP.selection("Backdoor Draws").kept
    assert "KsQs" in FLOP.selection("all except backdoors").kept
    assert "AsKs" in THREE_BET.selection("suited aces").kept
    assert {"AsAh", "TsTh"} <= set(THREE_BET.selection("pairs").kept)


def test_weights_and_hands_outside_the_range_are_counted_honestly():
    assert THREE_BET.preview("AA, KK:0.5").startswith("9 of ")
    assert "12 of the combos named are not in your range" in THREE_BET.preview("AA, 72o")


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("", "name some hands"),
        ("pairs, wraps", "'wraps'.*The classes are pairs or better"),
        ("AA", "none of those hands is in your range"),
        ("pairs except", "name some hands"),
    ],
)
def test_refusals(answer, message):
    with pytest.raises(InputError, match=message):
        FLOP.mark(answer)


def test_marking_a_hand_and_those_above_it():
    assert set(THREE_BET.held.and_better("ATs")) == set(read_range("ATs+").weights)
    assert set(THREE_BET.held.and_better("77")) == set(read_range("77+").weights)
