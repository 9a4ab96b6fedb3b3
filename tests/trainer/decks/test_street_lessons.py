"""Every figure and claim in a turn's or a flop's lesson is checked here, against its solution."""

import pytest

from solver.game.lines import read_line
from solver.holdem.ranges import read_range
from tests.helpers import mostly_slow
from tests.trainer.decks.lesson import Lesson
from trainer.decks.catalogue import steps
from trainer.decks.flops import flops
from trainer.features.builds.range_build import build_problem

PAIRS = "set, two pair, top pair, high pocket pair, second pair, low pocket pair, third pair"


def turn_draw(s):
    s.says("a bet wins # chips", s.mean_ev("x b50"))
    s.says("free card only #", s.mean_ev("x x"))
    faced = read_line(s.grader.start, "x b50")
    s.says("you need #%", 100 * faced.to_call / (faced.pot + faced.to_call))
    best = s.equity("x b50 c", "JhTh")
    s.says("# outs in # cards, or #%", 0.44 * best, 52 - 4 - 2 - 2, best)
    s.says("gutshot has #%", s.equity("x b50 c", "gutshot"))
    assert s.plays("x b50 c", "JhTh") > 99 and s.plays("x b50 f", "gutshot") > 99
    s.says("JsTs has only #%", s.equity("x b50 c", "JsTs"))
    s.says("a call wins # chips", s.ev("JsTs", "x b50 c"))
    place = s.grader.deal.index_of(0, "JsTs")
    evs = s.grader.equilibrium.card_evs(faced.children[1], 0)
    assert max(evs[f"{rank}h"][place] for rank in "A6543") > 50 > 1 > evs["3c"][place]
    s.says("Ah5h has #%", s.equity("x b50 c", "Ah5h"))
    assert 0 < s.ev("Ah5h", "x b50 c") < 3


def flop_k84(s):
    rules, faced = s.grader.start.rules, read_line(s.grader.start, "x b67")
    s.says("#% of hands", 100 * len(read_range(flops()["flop-k84"].range_text(0)).weights) / 1326)
    s.says("a bet of #%", 100 * faced.to_call / rules.pot)
    s.says("to keep #%", 100 * rules.pot / faced.pot)
    s.says("are only #%", 100 * s.equities("x b67 c")[1] @ (s.equities("x b67 c", PAIRS)[1] > 0))
    assert s.plays("x b67 f", "gutshot") < 1
    s.says("wins # chips and a raise #", s.ev("7s6s", "x b67 c"), s.ev("7s6s", "x b67 r60"))
    s.says("the pot was #", rules.pot)
    assert s.plays("x b67 f", "AQs, AJs, QcJc") < 50 and s.plays("x b67 f", "22") > 80
    s.says("stops at #%", 100 - s.plays("x b67 f"))
    s.says("win # chips by checking", s.mean_ev("x x", "air"))
    assert s.mean_ev("x b67", "air") == pytest.approx(s.mean_ev("x x", "air"), abs=0.5)
    assert s.mean_ev("x b67 c", "air") < 0


def flop_k73(s):
    turn = "x b25 c 9d x"
    river = f"{turn} b75 c 4d x"

    def middling(line):
        equities, shares = s.equities(line)
        return 100 * shares @ ((equities >= 25) & (equities <= 75))

    assert s.plays(f"{turn} b75", "set, two pair, overpair") > 95
    assert s.plays(f"{turn} b75", "combo draw, nut flush draw, gutshot") > 60
    assert s.plays(f"{turn} x", "second pair, third pair, low pocket pair") > 80
    s.says(
        "#% of its hands have under #% or over #%", 100 - middling(f"{river} x"), 25, 75, within=2
    )
    assert s.plays("x b25 r60", "set") > 95 and s.plays(f"{turn} b75 f", "ace high") > 95
    s.says("#% of its hands lie", middling(river), within=2)
    assert s.plays("x x", "Ah9h") < 20 and s.plays(f"{turn} b75", "Ah9h") > 95
    assert s.plays(f"{river} x", "Ah9h") > 95
    s.says("wins # big blinds, and a bet #", *(s.ev("Ah9h", f"{river} {a}") for a in ("x", "b75")))
    assert s.plays("x b25", "AdQh") > 60 and s.plays(f"{turn} x", "AdQh") > 95
    assert s.ev("AdQh", f"{river} b75") > s.ev("AdQh", f"{river} x")
    assert s.ev("AsQh", f"{river} b75") < s.ev("AsQh", f"{river} x") - 0.5


def flop_ak4(s):
    s.says("you have #% equity", s.equity("x"))
    s.says("bets #% of its hands", 100 - s.plays("x"))
    s.says("#% of the pot, #% of the time", s.grader.start.menu[1].percent, s.plays("b25"))
    s.says("it folds #%", s.plays("b25 f"))
    s.says("fold only #%", 100 * 0.25 / 1.25)
    assert min(s.plays("b67", "two pair"), s.plays("b67", "gutshot")) > 50
    problem = build_problem(s.grader, s.grader.start)
    problem.prepare(all_small := "random = b25")
    lost = 100 * problem.mark(all_small).mean_ev_lost / s.grader.start.pot
    s.says("under #% of the pot", int(lost) + 1)


def flop_865(s):
    s.says("is only #%", s.equity("x x"))
    s.says("check #% of your hands", s.plays("x x"))
    large = s.grader.start.children[0].menu[-1].percent
    s.says("#% of the pot, with #%", large, s.plays("x b67"))
    s.says("small with only #%", s.plays("x b25"))
    assert s.plays("x b67", "nut straight, set") > 85 and s.plays("x b67", "combo draw") > 70
    weak = "flush draw, open-ender, gutshot, overcards, backdoor draw, air"
    assert s.plays("x b67", weak) == pytest.approx(33, abs=4)
    s.says("checks #% of the time", s.plays("x x", "second pair"))


STEPS = [name for name in steps() if name.startswith(("turn-", "flop-"))]


@pytest.mark.parametrize("name", mostly_slow(STEPS, "turn-draw", "flop-k84", "flop-ak4"))
def test_every_figure_comes_from_the_solution(name):
    lesson = Lesson(name)
    globals()[name.replace("-", "_")](lesson)
    assert not lesson.unchecked_figures
