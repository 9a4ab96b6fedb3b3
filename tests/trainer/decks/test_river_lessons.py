"""Every figure and claim in a river's lesson is checked here, against the deck's solution."""

import pytest

from tests.trainer.decks.lesson import Lesson
from trainer.decks.catalogue import built_in_decks

RIVERS = [deck.name for deck in built_in_decks() if len(deck.game.deal.board) == 5]


def akqjt9(s):
    small, large = s.grader.start.rules.found_bets
    s.says("Aces bet #% of the pot and kings bet #%", large, small)
    assert min(s.plays(f"x b{large}", "AA"), s.plays(f"x b{small}", "KK")) > 99
    assert s.plays("x x", "QQ-TT") > 99
    s.says("big #% of the time and small #%", *(s.plays(f"x b{b}", "99") for b in (large, small)))


def polar(s):
    assert s.plays("x b150", "nut flush") > 95 and s.plays("x b150", "flush") > 60
    assert s.plays("x b100", "top pair") > 95 and s.plays("x b25", "Ah9h") > 95
    s.says("Bet #% of the pot with most flushes, and #% with top pair", 150, 100)
    s.says("bets #% for thin value, and wins # chips", 25, s.gain("Ah9h", 25))
    assert s.plays("x b50") < 1 and s.plays("x b150", "AdQh") > 99
    for size in (100, 150):
        assert s.share(f"x b{size}", "ace high, no pair") == pytest.approx(100 / 3, abs=5)
    s.says("always bets #%", 150)
    s.says("gains # chips over a check", s.gain("AdQh", 150))
    s.says("AsQh would gain only #", s.gain("AsQh", 150))


def block(s):
    s.says("a bet of #% of the pot. A block bet of #%", *s.grader.start.rules.bets[0][::-1])
    s.says("tens about #%", s.plays("b20", "JJ-TT"), within=1)
    s.says("raises it #%", s.plays("b20 r100"), within=1)
    assert s.share("b20", "set") > 5 and s.plays("b20 r100 c", "set") > 99
    assert s.ev("JsJd", "b20") - s.ev("JsJd", "x") < 0.5
    assert s.plays("b75", "straight, two pair") > 99 and s.plays("x", "set") < 1
    assert s.plays("b75", "JJ-TT") < 5 and s.share("b75", "no pair, king high") > 10


def overbet(s):
    assert s.grader.deck.game.deal[0][0].name[::2] == "AJ"
    assert s.plays("x a", "AJs, AQ, AK, AA, KK, 77") > 90 and s.plays("x x", "KQ, QQ") > 99
    s.says("make up #%", s.share("x a", "no pair"), within=1)
    s.says("fold #%", s.plays("x a f"), within=1)
    assert s.plays("x a f", "top pair") > 50


def paired(s):
    s.says("check #%", s.plays("x"), within=1)
    assert s.plays("x", "second pair, third pair, low pocket pair") > 99
    assert s.plays("x", "trips") > 50 and s.plays("x b50", "overpair") > 60
    assert s.plays("x b125", "full house") > 90 and s.plays("x b50 r100 f", "overpair") > 55


def four_flush(s):
    assert s.plays("x x", "set") > 99 and s.plays("x b75", "AhJs, QhJs, JsJh, KsJs, JsTs") > 50
    assert s.plays("x x", "TsTh, TsTd, TsTc") > 99
    assert min(s.plays("x b150", each) for each in ("nut flush", "second-nut flush")) > 60
    assert s.share("x b150", "nut flush, second-nut flush, high flush, ace high, no pair") > 98
    s.says("bet #% of the pot", s.chips(150))
    s.says("bet #%", s.chips(75))
    s.says("fold #%", s.plays("x b150 f", "low flush"), within=3)


def catch(s):
    assert s.share("x a", "nut flush, flush, king high, no pair") == pytest.approx(100)
    s.says("AhQs wins # chips", s.ev("AhQs", "x a c"))
    s.says("wins only #", s.ev("AsQc", "x a c"))
    s.says("KsQc loses #", -s.ev("KsQc", "x a c"))
    s.says("call about #%", s.plays("x a c"), within=1)
    assert s.plays("x a c", "AQo") > 99 and s.plays("x a f", "KsQc, QsJd, QsTd") > 90
    hearts = [each.name for each in s.grader.deck.game.deal[0] if "h" in each.name]
    assert s.plays("x a c", ",".join(hearts)) > 90


def missed(s):
    s.says("QsQh loses #", -s.ev("QsQh", "x b75 c"))
    assert s.ev("6s6d", "x b75 c") == pytest.approx(0, abs=0.05)
    s.says("8s7s wins #", s.ev("8s7s", "x b75 c"))
    s.says("call about #%", s.plays("x b75 c"), within=1)


def big_bluff(s):
    s.says("bet #% of the pot or #%", *s.grader.start.rules.bets[1])
    assert min(s.plays("x b250 c", "nut flush, flush"), s.plays("x b250", "AcQs")) > 99
    held = [each.name for each in s.grader.deck.game.deal[1] if "Ac" in each.cards]
    assert s.share("x b250", ",".join(held)) > 85 and s.plays("x b250", "AcAs, AcKs") > 80
    s.says("gains # chips", s.gain("AcQs", 250))
    s.says("would lose #", -s.gain("AsQh", 250))
    assert s.plays("x b250", "AsQh, AsJh, QsJs, 8s7s") == 0
    assert s.plays("x b50", "99, K9s, AsKs, AsAh") > 80


def split(s):
    assert s.plays("x x", "TT, ATs, KTs, JTs") < 1
    s.says("board, bet #%", 100 - s.plays("x x", "board-only hands"), within=1)
    s.says(
        "a bet of #% of the pot, fold about #%",
        s.chips(150),
        s.plays("x b150 f", "board-only hands"),
        within=1,
    )


def thin(s):
    assert s.plays("x x", "AJ") < 1 and s.plays("x x", "AT") > 90 and s.plays("x b150") < 0.5
    s.says("lose # chips", -s.gain("As9s", 33))
    s.says("would lose #", -s.gain("KsKh", 33))
    assert s.ev("8h8d", "x b150") <= s.ev("8h8d", "x b75") + 0.05
    assert s.plays("x b75", "set") > 99
    assert min(s.plays(f"x b{size}", "AK, AQ, AJ") for size in (33, 75)) > 40
    s.says(
        "Bet #% of the pot with sets, and split your good aces between that size and #%",
        s.chips(75),
        s.chips(33),
    )
    s.says("Don't bet #%", s.chips(150))


def check_raise(s):
    assert s.plays("x b66 a", "nut straight, straight") > 95 and s.plays("x b66 f", "no pair") > 99
    assert s.share("x b66 a", "87") == pytest.approx(s.share("x b66 a", "second pair, no pair"))
    assert s.share("x b66 a", "87") > 25 and -5 < s.ev("8s7c", "x b66 c") < 0
    calls, folds = s.plays("x b66 c"), s.plays("x b66 f")
    s.says("raise #% of the time, call #% and fold #%", 100 - calls - folds, calls, folds, within=1)


def short(s):
    rules = s.grader.start.rules
    s.says("# chips are left to bet, and the pot is #", rules.stack, rules.pot)
    s.says("only #% equity", 100 * rules.stack / (rules.pot + 2 * rules.stack))
    assert s.plays("x a", "top pair, overpair, set") > 99
    s.says("about #%", s.plays("x a c"), within=1)
    s.says("until #%", s.share("x a", "ace high, king high, no pair"), within=2)
    assert s.plays("x a c", "third pair") > 60 and s.plays("x a f", "88, 66") > 60


def test_there_are_at_least_twelve():
    assert len(RIVERS) >= 12


@pytest.mark.parametrize("name", RIVERS)
def test_every_figure_comes_from_the_solution(name):
    lesson = Lesson(name)
    globals()[name.removeprefix("river-").replace("-", "_")](lesson)
    assert not lesson.unchecked_figures
