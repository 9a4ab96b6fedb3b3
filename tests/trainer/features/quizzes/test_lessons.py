"""Every figure in a quiz's lesson, in order, against the code that grades it."""

import math
import re

from solver.holdem.ranges import read_range
from trainer.decks.quizzes import quizzes
from trainer.features.builds.range_build import CORRECT_RANGE
from trainer.features.quizzes.all_in import AllInProblem
from trainer.features.quizzes.arithmetic import LIMITS
from trainer.features.quizzes.flop_defence import draw_flop
from trainer.features.quizzes.records import AllIn, Wager
from trainer.features.quizzes.source import pose
from trainer.features.quizzes.three_bet_defence import FIRST_THREE_BET

THREE_BET = pose(FIRST_THREE_BET)
RAISE = FIRST_THREE_BET.wager


def figures_in(text):
    return re.findall(r"(?<![\w.])\d+(?:[./]\d+)?%?(?!\w)", text)


def check(name, *values):
    """Each is right to the last place shown."""
    figures = figures_in(quizzes()[name].lesson)
    for figure, value in zip(figures, values, strict=True):
        top, _, bottom = figure.rstrip("%").partition("/")
        exact = value * (100 if figure.endswith("%") else 1) * int(bottom or 1)
        places = 9 if bottom else len(top.partition(".")[2])
        assert round(exact, places) == float(top), figure


def share(figure):
    return float(figure.rstrip("%")) / 100


def width(problem):
    return len(read_range(problem.question.range).weights) / 1326


def band(problem):
    return map(share, figures_in(problem.mark("all").best))


def test_arithmetic():
    half = Wager(100, 50)
    check(
        "arithmetic",
        *(half.bet, half.pot, half.to_call, half.middle + half.to_call, *[half.pot_odds] * 2),
        *(half.risk, half.reward, half.break_even, half.minimum_defence),
        *(RAISE.risk, RAISE.reward, RAISE.break_even, 100 * LIMITS[0]),
    )


def test_all_in():
    call = AllInProblem(AllIn("AsQs", "JJ+, AK", RAISE.middle, RAISE.to_call)).mark("c")
    needed, equity = call.figures["needed"], call.figures["equity"]
    check("all-in", RAISE.to_call, RAISE.middle, needed, equity, call.ev_lost)


def test_three_bet():
    whole = THREE_BET.held.whole
    check(
        "defend-preflop",
        *(width(THREE_BET), RAISE.bet, RAISE.raise_to, RAISE.minimum_defence),
        *(math.ceil(whole * RAISE.minimum_defence), whole, RAISE.break_even),
        *(len(THREE_BET.selection(text).kept) for text in ("QQ+, AK", "TT+, AK, AQs")),
        *band(THREE_BET),
    )


def test_flop():
    flop = pose(draw_flop("", 1))
    pairs = flop.mark("pairs").figures
    check(
        "defend-flop",
        *(width(flop), flop.question.wager.bet / flop.question.wager.pot, pairs["minimum"]),
        *(pairs["defended"], pairs["solver"], CORRECT_RANGE),
    )
    assert "7s6s" in flop.held.classes["gutshots"] and flop.solver["7s6s"] == 1
