import random

import pytest

from solver.equity.all_in import equity
from solver.errors import InputError
from solver.holdem.ranges import read_range
from trainer.quiz.defence import DefenceProblem
from trainer.quiz.defence_spots import FIRST_FLOP, FIRST_THREE_BET, draw_flop, draw_three_bet
from trainer.quiz.selection import Marks, write_selection

FLOP, THREE_BET = DefenceProblem(FIRST_FLOP), DefenceProblem(FIRST_THREE_BET)
DRAWN = [DefenceProblem(draw("3", n)) for draw in (draw_flop, draw_three_bet) for n in range(1, 13)]


def test_the_first_spots_are_fixed_and_later_ones_are_drawn():
    assert draw_flop("a", 1).board == draw_flop("b", 1).board == ("Kc", "8s", "4h")
    assert draw_flop("a", 2) == draw_flop("a", 2) != draw_flop("b", 2)
    widths = [len(read_range(each.range).weights) / 1326 for each in (FIRST_THREE_BET, FIRST_FLOP)]
    assert widths == pytest.approx([0.16, 0.48], abs=0.005)


def test_pairs_alone_fall_far_short():
    verdict = FLOP.mark("pairs")
    share = verdict.figures["defended"]
    assert (verdict.grade, verdict.slip, verdict.ev_lost) == (
        "mistake",
        "defended too little",
        None,
    )
    assert verdict.figures["minimum"] == 0.6
    assert verdict.figures["bluff_earns"] == pytest.approx((1 - share) * 6 - share * 4)
    assert "not a solved equilibrium" in verdict.working[-1].text


@pytest.mark.parametrize(
    ("problem", "answer", "grade", "slip"),
    [
        (FLOP, "pairs, gutshots, ace high", "correct", ""),  # 70%
        (FLOP, "pairs, gutshots, AJ, AT, A9, QJs, JTs, T9s", "correct", ""),
        (FLOP, "all", "mistake", "defended too much"),
        (FLOP, "none", "blunder", "defended too little"),
        (FLOP, "pairs, gutshots, ace high except 88, 44", "mistake", "folded strong hands"),
        (FLOP, "K2+, 88, 44, 84s, backdoors, air, AJ", "mistake", "kept the wrong hands"),
        (THREE_BET, "99+, AQ+", "correct", ""),
        (THREE_BET, "77+, ATs+, KTs+, QJs, JTs, A5s, A4s, AKo", "correct", ""),  # 49%
        (THREE_BET, "JJ+, AK", "mistake", "defended too little"),
        (THREE_BET, "77+, AK, AJs, KQs", "mistake", "folded strong hands"),  # AQs
    ],
)
def test_grades(problem, answer, grade, slip):
    verdict = problem.mark(answer)
    assert (verdict.grade, verdict.slip) == (grade, slip)


def test_strong_hands_folded_are_named_beside_weaker_ones_kept():
    assert (
        "You fold AQs, 99, 88 and more, yet keep the weaker 76s"
        in THREE_BET.mark("TT+, AK, 76s").why
    )
    assert "You fold 8h8d, yet" in FLOP.mark("pairs, ace high except 8h8d").why


def test_four_bets_are_named_before_the_flop_only():
    assert THREE_BET.mark("all").working[0].text.startswith("QQ+, AK for value; A5s-A2s as bluffs")
    assert all("Four-bet" not in part.heading for part in FLOP.mark("all").working)


def test_classes_from_the_top_are_never_out_of_order():
    for problem in DRAWN:
        names = list(problem.classes)
        assert sorted(c for each in problem.classes.values() for c in each) == sorted(
            problem.combos
        )
        assert not any(card in combo for combo in problem.combos for card in problem.question.board)
        for end in range(1, len(names) + 1):
            assert not problem.inversion(problem.selection(", ".join(names[:end])).kept).folded


@pytest.mark.slow
def test_a_hand_called_plainly_better_is_not_behind_in_equity():
    bettor = read_range("22+, A2s+, K5s+, Q8s+, J8s+, T8s+, 97s+, 86s+, 65s, A7o+, KTo+, QTo+")
    rng, compared = random.Random(0), 0
    for problem in DRAWN[:6]:
        board, hands = problem.question.board, rng.sample(problem.combos, 25)
        equities = {hand: equity({hand: 1}, bettor.weights, board).equity for hand in hands}
        for kept in hands:
            for folded in problem.inversion({kept: 1}).folded.keys() & equities.keys():
                assert equities[folded] > equities[kept] - 0.02, (board, folded, kept)
                compared += 1
    assert compared > 500


def test_what_is_marked_reads_back():
    rng = random.Random(0)
    for problem in DRAWN[::3]:
        marks = Marks(problem.combos)
        for combos in problem.classes.values():
            marks.toggle(combos if rng.random() < 0.6 else combos[::3])
        assert problem.selection(write_selection(marks.kept, problem.classes)).kept == marks.kept


def test_a_named_class_takes_every_hand_that_fits_but_drops_only_its_own():
    assert "KsQs" in FLOP.selection("Backdoor Draws").kept
    assert "KsQs" in FLOP.selection("all except backdoors").kept
    assert "AsKs" in THREE_BET.selection("suited aces").kept
    assert len(THREE_BET.selection("pairs").kept) == 78


def test_weights_and_hands_outside_the_range_are_counted_honestly():
    assert THREE_BET.preview("AA, KK:0.5") == "9 of 214 combos, 4.2%"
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
    marks = Marks(THREE_BET.combos)
    assert set(marks.and_better("ATs")) == set(read_range("ATs+").weights)
    assert set(marks.and_better("77")) == set(read_range("77+").weights)
