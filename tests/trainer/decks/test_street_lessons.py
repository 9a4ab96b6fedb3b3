"""Every figure and claim in a turn's or a flop's lesson is checked here, against its solution."""

import pytest

from solver.game.lines import read_line
from tests.helpers import mostly_slow
from tests.trainer.decks.lesson import Lesson
from trainer.decks.catalogue import steps
from trainer.features.builds.range_build import build_problem


def turn_draw(s):
    assert s.mean_ev("x b50") > s.mean_ev("x x")
    s.says("a little over #% equity", s.equity("x b50 c", "JhTh") / 15 - 0.25, within=0.25)
    faced = read_line(s.grader.start, "x b50")
    needed = 100 * faced.to_call / (faced.pot + faced.to_call)
    assert s.equity("x b50 c", "JsTs") < s.equity("x b50 c", "Ah5h") < needed
    assert s.ev("JsTs", "x b50 c") > s.ev("Ah5h", "x b50 c") + 5
    assert s.plays("x b50 c", "JhTh, JsTs") > 99
    # QTs is indifferent, so how often it calls differs from one equilibrium to another.
    assert s.ev("QsJs", "x b50 c") < -5 and s.ev("QsTs", "x b50 c") < 0.1


def flop_k84(s):
    faced = read_line(s.grader.start, "x b67")
    assert s.plays("x b67 f", "gutshot, top pair, second pair, third pair") < 5
    assert s.plays("x b67 f", "AQs, AJs, QcJc") < 50 and s.plays("x b67 f", "22") > 70
    assert 100 - s.plays("x b67 f") < 100 * faced.rules.pot / faced.pot - 3
    assert s.mean_ev("x x", "air") > 10


def flop_k73(s):
    turn = "x b25 c 9d x"
    river = f"{turn} b75 c 4d x"

    def middling(line):
        equities, shares = s.equities(line)
        return 100 * shares @ ((equities >= 25) & (equities <= 75))

    assert s.plays(f"{turn} b75", "set, two pair, overpair") > 85
    assert s.plays(f"{turn} b75", "combo draw, nut flush draw, gutshot") > 50
    assert s.plays(f"{turn} x", "second pair, third pair, low pocket pair") > 70
    assert middling(f"{river} x") < 25 and middling(river) > 65
    assert s.plays("x b25 r60", "set") > 80 and s.plays(f"{turn} b75 f", "ace high") > 80
    assert s.ev("Ah9h", f"{river} x") > s.ev("Ah9h", f"{river} b75") + 3
    gains = [s.ev(h, f"{river} b75") - s.ev(h, f"{river} x") for h in ("Ad2s", "Ac2s")]
    assert gains[0] > gains[1]


def flop_ak4(s):
    s.says("about #% equity", s.equity("x"), within=2.5)
    assert s.plays("x") < 5 and s.plays("b25") > 55 and s.plays("b25 f") > 100 * 25 / 125 + 15
    problem = build_problem(s.grader, s.grader.start)
    problem.prepare(all_small := "random = b25")
    assert problem.mark(all_small).mean_ev_lost < 0.01 * s.grader.start.pot


def flop_865(s):
    s.says("about #% equity", s.equity("x x"), within=2.5)
    assert s.plays("x x") > 50 and s.plays("x b67", "nut straight") > 50
    assert s.plays("x x", "set") < 50 and s.plays("x x", "combo draw") < 50
    assert 10 < 100 - s.plays("x x", "flush draw, open-ender, gutshot, backdoor draw") < 40
    assert s.plays("x x", "second pair") > 70
    for hands in ("set", "nut straight, straight", "open-ender, combo draw, pair plus draw"):
        assert s.share("x", hands) > s.holds("x x", hands)


STEPS = [name for name in steps() if name.startswith(("turn-", "flop-"))]


@pytest.mark.parametrize("name", mostly_slow(STEPS, "turn-draw", "flop-k84", "flop-ak4"))
def test_every_figure_comes_from_the_solution(name):
    lesson = Lesson(name)
    globals()[name.replace("-", "_")](lesson)
    assert not lesson.unchecked_figures
