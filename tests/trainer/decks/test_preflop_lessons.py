"""The claims in the lessons of the solved games are checked here, against their solutions."""

from functools import cache

import pytest

from solver.preflop.nodes import read_line
from tests.trainer.decks.test_solved_games import solved

pytestmark = pytest.mark.slow
solved = cache(solved)
OPENS = ("", "f", "f f", "f f f")


def plays(game, line, hand=None):
    """Per cent of the range, or of aces, that takes the last action. `r` is the listed raise."""
    solution = solved(game)
    node = read_line(solution.game, "")
    for letter in line.split():
        before, index = node, [action.label[0] for action in node.actions].index(letter)
        node = node.children[index]
    return 100 * (
        solution.strategy(before)[index, 0] if hand == "AA" else solution.shares(before)[index]
    )


def test_cash():
    four_bet = "f f f r f r"
    assert plays("cash-40", f"{four_bet} a") > plays("cash-40", f"{four_bet} r")
    assert plays("preflop", f"{four_bet} a") < 1
    assert min(plays("cash-60", f"{four_bet} {action}") for action in "cra") > 5
    for folds in OPENS:
        assert abs(plays("cash-60", f"{folds} r") - plays("preflop", f"{folds} r")) < 4
    assert plays("cash-150", "f f f r") > plays("preflop", "f f f r") > plays("cash-40", "f f f r")
    assert plays("cash-150", "f f f r c") < 1


def test_tournaments():
    assert all(plays("tournament-10", f"{folds} r") < 2 for folds in OPENS)
    assert (
        plays("tournament-10", "f f f f c") > 10 and plays("tournament-10", "f f f f c", "AA") > 50
    )
    all_ins = [plays("tournament-15", f"{folds} a") for folds in OPENS]
    assert all_ins == sorted(all_ins)
    assert all(plays("tournament-15", f"{folds} r", "AA") > 90 for folds in OPENS)
    for folds in OPENS:
        assert plays("tournament-20", f"{folds} r") > plays("tournament-20", f"{folds} a")
        assert plays("tournament-50", f"{folds} r") > plays("cash-60", f"{folds} r") + 4
    for opened in ("r f f f f", "f f f r f"):
        assert plays("tournament-20", f"{opened} a") > plays("tournament-20", f"{opened} r")
        assert plays("tournament-20", f"{opened} c") > 50
        assert plays("tournament-50", f"{opened} c") > 2 * plays("cash-60", f"{opened} c")
    assert plays("tournament-30", "f f f r f f") < 15 and plays("tournament-30", "f f f f c") > 50


def test_heads_up():
    for game in ("heads-up", "heads-up-50"):
        assert plays(game, "r") > plays(game, "c") > plays(game, "f")
    assert plays("heads-up", "r f") < 40 and plays("heads-up-50", "r r c") > 20
    assert plays("heads-up-10", "r") < 2 and plays("heads-up-10", "c", "AA") > 50
    assert plays("heads-up-15", "c") > 50 and plays("heads-up-15", "r a") > 25
    assert plays("heads-up-25", "f") < 10 and min(plays("heads-up-25", each) for each in "cr") > 30
    assert plays("heads-up-25", "r c") > 50
