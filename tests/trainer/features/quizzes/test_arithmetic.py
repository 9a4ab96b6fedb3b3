import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.errors import InputError
from trainer.features.quizzes.arithmetic import TOPICS, SumProblem, draw_sum, ratio_of, read_share
from trainer.features.quizzes.records import Sum, Wager

HALF_POT = Wager(100, 50)
DRAWN = [draw_sum("7", number) for number in range(1, 401)]


@pytest.mark.parametrize(
    ("topic", "wager", "share"),
    [
        ("pot odds", HALF_POT, 1 / 4),
        ("break-even bluff", HALF_POT, 1 / 3),
        ("minimum defence", HALF_POT, 2 / 3),
        ("break-even bluff", Wager(1.5, 3, 10.5), 0.7),
        ("pot odds", Wager(1.5, 3, 10.5), 1 / 3),
        ("minimum defence", Wager(6, 4), 0.6),
        ("share of bluffs", Wager(200, 50), 1 / 6),
        ("share of bluffs", Wager(200, 300), 3 / 8),
    ],
)
def test_known_figures(topic, wager, share):
    assert SumProblem(Sum(topic, wager)).mark("50").figures["right"] == pytest.approx(share)


def test_each_answer_leaves_somebody_indifferent():
    for question in DRAWN:
        pot, bet, raised = question.wager.pot, question.wager.bet, question.wager.raise_to
        last, before = (raised, bet) if raised else (bet, 0)
        share = ratio_of(question.topic, question.wager).share
        if question.topic in ("pot odds", "share of bluffs"):
            ev = share * (pot + 2 * last) - (last - before)
        else:
            folds = share if question.topic == "break-even bluff" else 1 - share
            ev = folds * (pot + before) - (1 - folds) * last
        assert ev == pytest.approx(0, abs=1e-9)
        assert last >= 2 * before
        assert share > 0.05, "a bare number under 5 is refused as ambiguous"


def test_a_point_from_the_figure_shown_is_correct():
    problem = SumProblem(Sum("pot odds", Wager(60, 30, 75)))
    assert problem.mark("20").headline == "It is 21.4%. You said 20%."
    assert [problem.mark(typed).grade for typed in ("20.4", "20.3")] == ["correct", "inaccuracy"]


def test_questions_vary_and_come_from_the_seed():
    assert len(set(DRAWN)) > 300
    assert {question.topic for question in DRAWN[4:8]} == set(TOPICS)
    assert draw_sum("7", 3) == DRAWN[2] != draw_sum("8", 3)


@pytest.mark.parametrize(
    ("typed", "grade"),
    [
        ("25", "correct"),
        ("26", "correct"),
        ("27", "inaccuracy"),
        ("33", "mistake"),
        ("50", "blunder"),
    ],
)
def test_grades_have_no_ev(typed, grade):
    verdict = SumProblem(Sum("pot odds", HALF_POT)).mark(typed)
    assert (verdict.grade, verdict.ev_lost, verdict.pots_lost) == (grade, None, None)
    assert verdict.working[0].text == "50 / (50 + 150) = 50 / 200 = 25%"


@pytest.mark.parametrize(
    ("topic", "typed", "slip"),
    [
        ("pot odds", "33", "gave the call over the pot without the call"),
        ("minimum defence", "1/3", "gave the break-even fold rate"),
        ("share of bluffs", "33", "gave the bluffs per value bet"),
        ("break-even bluff", "50", "gave risk over reward"),
        ("break-even bluff", "12", "too low"),
    ],
)
def test_a_mix_up_is_named(topic, typed, slip):
    assert SumProblem(Sum(topic, HALF_POT)).mark(typed).slip == slip


@pytest.mark.parametrize(
    "typed",
    ["25", " 25 % ", "1/4", "0.25", ",25", "0,25", "3:1", "3 to 1", "1:3", "1 in 4", "¼", "50/200"],
)
def test_ways_to_write_a_quarter(typed):
    assert read_share(typed, is_under_half=True) == 0.25


@pytest.mark.parametrize("typed", ["33,3", "33.33%", "33 1/3", "33⅓%", "1/3"])
def test_ways_to_write_a_third(typed):
    assert read_share(typed, is_under_half=False) == pytest.approx(1 / 3, abs=4e-4)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("1", "1% or 100%"),
        ("3", "3% or odds of 3:1"),
        ("2:1", "33.3% or 66.7%"),
        ("3/1", "type 3:1"),
        ("150", "over 100%"),
        ("1/0", "divides by 0"),
        ("0:0", "not odds"),
        ("-25", "not a share"),
        ("nan", "not a share"),
        ("", "type a share"),
    ],
)
def test_what_is_unclear_is_refused(typed, message):
    with pytest.raises(InputError, match=message):
        read_share(typed, is_under_half=False)


@given(st.text("0123456789.,:/% toin½²٣", max_size=12))
def test_any_text_is_a_share_or_is_refused(typed):
    try:
        share = read_share(typed, is_under_half=True)
    except InputError:
        return
    assert 0 <= share <= 1
