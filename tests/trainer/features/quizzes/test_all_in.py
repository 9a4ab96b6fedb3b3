import pytest

from solver.equity.all_in import equity
from solver.errors import InputError
from solver.holdem.ranges import read_range
from trainer.features.course.entry import TakeStep
from trainer.features.quizzes.all_in import AllInProblem, draw_all_in
from trainer.features.quizzes.records import AllIn

ACE_QUEEN = AllInProblem(AllIn("AsQs", "JJ+, AK", 15, 7.5))


def test_ace_queen_is_a_narrow_fold():
    call, fold = ACE_QUEEN.mark("c"), ACE_QUEEN.mark(" Fold ")
    assert call.figures["equity"] == pytest.approx(0.3206, abs=5e-5)
    assert call.ev_lost == pytest.approx(7.5 - 0.320628 * 22.5, abs=1e-5)
    assert call.pots_lost == call.ev_lost / 15
    assert (call.grade, call.best) == ("inaccuracy", "fold")
    assert (fold.grade, fold.ev_lost) == ("correct", 0)


def test_the_hand_blocks_combos():
    combos = {each.name: each.combos for each in ACE_QUEEN.matchups}
    assert combos == {"AA": 3, "pairs between": 6, "QQ": 3, "lower pairs": 6, "dominates you": 12}


@pytest.mark.slow
def test_drawn_spots_are_close_and_go_both_ways():
    best = []
    for number in range(1, 11):
        asked = draw_all_in("1", number)
        whole = equity({asked.hand: 1}, read_range(asked.against).weights, ()).equity
        call, fold = (AllInProblem(asked).mark(answer) for answer in "cf")
        worth = whole * asked.pot - (1 - whole) * asked.to_call
        assert fold.ev_lost - call.ev_lost == pytest.approx(worth)
        assert 0.01 <= abs(whole - call.figures["needed"]) <= 0.08
        assert (call.grade == "correct") != (fold.grade == "correct")
        best.append(call.best)
    assert set(best) == {"call", "fold"}


@pytest.mark.slow
def test_in_the_course_a_list_of_strong_hands_does_no_better_than_a_coin(context):
    step, strong = TakeStep("all-in", seed=1).source(context), read_range("88+, AJs+, AQo+").weights
    asked = [step.question_at(number) for number in range(1, 151)]
    marks = [AllInProblem(each).mark("c" if each.hand in strong else "f") for each in asked]
    assert sum(each.grade == "correct" for each in marks) < 0.57 * len(marks)


def test_only_a_call_or_a_fold_is_an_answer():
    with pytest.raises(InputError, match="c calls and f folds"):
        ACE_QUEEN.mark("x")
