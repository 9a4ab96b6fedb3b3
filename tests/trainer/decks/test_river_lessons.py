"""Every figure and claim in a river's lesson is checked here, against the deck's solution."""

import pytest

from tests.trainer.decks.lesson import Lesson
from trainer.decks.catalogue import built_in_decks

RIVERS = [deck.name for deck in built_in_decks() if len(deck.game.deal.board) == 5]


def minimum_defence(size):
    return pytest.approx(100 * 100 / (100 + size), abs=8)


def akqjt9(s):
    small, large = s.grader.start.rules.found_bets
    s.says("big, about #% of the pot", large, within=2.5)
    s.says("small, about #%", small, within=2.5)
    assert min(s.plays(f"x b{large}", "AA"), s.plays(f"x b{small}", "KK")) > 99
    assert s.plays("x x", "QQ-TT") > 99
    for size in (small, large):
        assert s.plays(f"x b{size}", "99") == pytest.approx(100 * size / (100 + size), abs=1)


def polar(s):
    assert s.plays("x b150", "nut flush, flush") > 60 and s.plays("x b100", "top pair") > 80
    assert s.gain("Ah9h", 25) > 5 > 0 > s.gain("Ah9h", 150)
    for size in (100, 150):
        assert s.share(f"x b{size}", "ace high, no pair") == pytest.approx(100 / 3, abs=6)
    assert s.gain("AdQh", 150) > s.gain("AsQh", 150) + 5


def block(s):
    assert 10 < s.plays("b20", "JJ-TT") < 90 and s.plays("b75", "JJ-TT") < 10
    assert s.share("b20", "set") > 3 and s.plays("b20 r100 c", "set") > 95
    assert s.plays("b75", "straight, two pair") > 80 and s.share("b75", "no pair, king high") > 10


def overbet(s):
    assert s.grader.deck.game.deal[0][0].name[::2] == "AJ"
    assert s.plays("x a", "AJs, AQ, AK, AA, KK, 77") > 85 and s.plays("x x", "QQ") > 95
    assert 40 < s.share("x a", "no pair") < 50


def paired(s):
    assert min(s.plays("x"), s.plays("x", "trips"), s.plays("x b50", "overpair")) > 50
    assert s.plays("x b125", "full house") > 80
    assert s.ev("QsQh", "x b50 r100 c") == pytest.approx(0, abs=3)


def four_flush(s):
    assert s.plays("x x", "set") > 95 and s.plays("x x", "TsTh, TsTd, TsTc") > 90
    assert min(s.plays("x b150", each) for each in ("nut flush", "second-nut flush")) > 50
    assert s.plays("x b75", "AhJs, QhJs, JsJh, KsJs, JsTs") > 40
    assert s.share("x b150", "nut flush, second-nut flush, high flush, ace high, no pair") > 95


def catch(s):
    assert s.share("x a", "nut flush, flush, king high, no pair") == pytest.approx(100)
    hearts = [each.name for each in s.grader.deck.game.deal[0] if "h" in each.name]
    assert s.plays("x a c", ",".join(hearts)) > 90 and s.plays("x a f", "KsQc") > 90
    assert s.plays("x a c") == minimum_defence(100)


def missed(s):
    assert s.ev("QsQh", "x b75 c") < -5 and s.ev("8s7s", "x b75 c") > 2
    assert s.ev("6s6d", "x b75 c") == pytest.approx(s.ev("QsQd", "x b75 c"), abs=0.5)
    assert s.plays("x b75 c") == minimum_defence(75)


def big_bluff(s):
    assert min(s.plays("x b250 c", "nut flush, flush"), s.plays("x b250", "AcQs")) > 95
    held = [each.name for each in s.grader.deck.game.deal[1] if "Ac" in each.cards]
    assert s.share("x b250", ",".join(held)) > 80 and s.gain("AcQs", 250) > 0 > s.gain("AsQh", 250)
    assert s.plays("x b250", "AsQh, AsJh, QsJs, 8s7s") < 1
    assert s.plays("x b50", "99, K9s, AsKs, AsAh") > 70


def split(s):
    assert s.plays("x x", "TT, ATs, KTs, JTs") < 1 and 20 < s.plays("x x", "board-only hands") < 80
    assert s.plays("x b150 f", "board-only hands") > 100 * 150 / (100 + 150) + 5


def thin(s):
    assert s.plays("x x", "AJ") < 50 and s.plays("x x", "A9, KK") > 95 and s.plays("x b150") < 2
    assert s.equity("x x", "A9") > 50 and s.plays("x b75", "set") > 80


def check_raise(s):
    assert s.plays("x b66 a", "nut straight, straight") > 90
    assert s.plays("x b66 f", "no pair") > 95 and s.plays("x b66 a", "top pair") < 5
    assert s.share("x b66 a", "87") > 0.8 * s.share("x b66 a", "second pair, no pair") > 15
    assert -5 < s.ev("8s7c", "x b66 c") < 0


def short(s):
    rules = s.grader.start.rules
    s.says("only #% equity", 100 * rules.stack / (rules.pot + 2 * rules.stack))
    assert s.plays("x a", "top pair, overpair, set") > 95
    assert s.plays("x a c") == minimum_defence(100 * rules.stack / rules.pot)
    assert s.share("x a", "ace high, king high, no pair") < 25
    assert s.plays("x a c", "third pair") > 50 > s.plays("x a c", "88, 66")


def test_there_are_at_least_twelve():
    assert len(RIVERS) >= 12


@pytest.mark.parametrize("name", RIVERS)
def test_every_figure_comes_from_the_solution(name):
    lesson = Lesson(name)
    globals()[name.removeprefix("river-").replace("-", "_")](lesson)
    assert not lesson.unchecked_figures
