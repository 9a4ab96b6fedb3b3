"""Every figure in a toy deck's lesson is checked here, against the deck's solution."""

import re
from fractions import Fraction
from itertools import pairwise

import pytest

from solver.game.lines import read_line
from tests.helpers import deck_of, fresh_grader, grade_line, grader_of, prepared
from tests.trainer.decks.lesson import figures_in
from trainer.decks.catalogue import built_in_decks, load_deck, load_topic, steps
from trainer.records.wording import count


class Solution:
    def __init__(self, grader):
        self.grader, self.rules = grader, grader.start.rules

    def names(self, seat):
        return [each.name for each in self.grader.deck.game.deal[seat]]

    def plays(self, hand, line):
        """The chance of the line's last action."""
        end = prepared(self.grader, read_line(self.grader.start, line))
        node = end.parent
        chances = self.grader.equilibrium.strategy(node)[node.menu.index(end.line[-1])]
        return chances[self.names(node.seat).index(hand)]

    def ev(self, hand, line):
        return grade_line(self.grader, hand, line).chosen.ev

    def size(self, hand):
        node = self.grader.start.children[0]
        chances = self.grader.equilibrium.strategy(node)[:, self.names(1).index(hand)]
        assert chances.max() == pytest.approx(1, abs=1e-4)
        return node.menu[chances.argmax()].percent

    def bluffs_by_the_price(self, bluffs, value):
        size = self.size(value)
        bluffed = sum(self.plays(hand, f"x b{size}") for hand in bluffs)
        return bluffed == pytest.approx(size / (100 + size), abs=1e-3)


def about(per_cent, step=5):
    return f"{step * round(per_cent / step)}%"


def odds(share):
    near = Fraction(share).limit_denominator(20)
    assert float(near) == pytest.approx(share, abs=1e-4)
    return f"{count(near.numerator, 'time')} in {near.denominator}"


def clairvoyance(s):
    assert s.plays("A", "x b50") == pytest.approx(1)
    yield f"half the pot, that is {odds(s.plays('Q', 'x b50'))}"
    yield f"this bet, that is {odds(s.plays('K', 'x b50 c'))}"


def price(_):
    for deck in {deck.solution_hash: deck for deck in load_deck("price").variants()}.values():
        s = Solution(fresh_grader(deck))
        (percent,) = s.rules.bets[1]
        assert s.plays("A", f"x b{percent}") == pytest.approx(1)
        assert s.plays("Q", f"x b{percent}") == pytest.approx(percent / (100 + percent))
        assert s.plays("K", f"x b{percent} c") == pytest.approx(100 / (100 + percent))
    yield f"20 into 60, that is {odds(20 / (60 + 20))}"


def akq(s):
    assert s.plays("K", "x b100 c") == pytest.approx(0, abs=1e-6)
    assert s.plays("K", "x b100 c") < s.plays("K", "x b75 c") < s.plays("K", "x b25 c")
    assert s.plays("K", "x x") == 1 and s.bluffs_by_the_price("Q", "A")
    yield f"about {about(s.size('A'))} of the pot"


def akqjt9(s):
    assert all(s.plays(hand, "x x") == 1 and s.ev(hand, "x x") > 0 for hand in "QJT")
    assert s.bluffs_by_the_price("9", "A") and s.bluffs_by_the_price("9", "K")
    yield f"here, about {about(s.size('A'))} of the pot"
    yield f"bets about {about(s.size('K'))}"


def akqjt9_raises(s):
    assert all(s.plays(hand, line) > 0.999 for hand in "QJT" for line in ("x", "x x"))
    assert s.plays("A", "x") == pytest.approx(0.5, abs=0.05) and s.plays("K", "x") > 0.85
    assert s.plays("A", "b125") > 3 * s.plays("A", "b30") and s.plays("A", "x b125") > 0.999
    assert s.ev("K", "x b30") == pytest.approx(s.ev("K", "x x"), abs=0.01)
    yield "about half the time"


def kuhn(s):
    assert s.plays("A", "b50") == pytest.approx(3 * s.plays("Q", "b50"))
    assert min(s.plays("K", "x"), s.plays("A", "b50 c"), s.plays("A", "x b50")) > 0.999
    assert (1 + s.plays("K", "b50 c")) / 2 == pytest.approx(100 / (100 + 50))
    yield f"that is {odds(s.plays('K', 'b50 c'))}"


def traps(s):
    assert s.plays("K", "x b500 c") == pytest.approx(0, abs=1e-6)
    assert s.bluffs_by_the_price("Q", "A")
    yield f"about {about(s.size('A'), 25)} of the pot"
    ranges = {"oop": {"range": "A:0.25,K:0.75"}, "ip": {"range": "A,Q", "bets": [75, 100, 125]}}
    more = Solution(fresh_grader(deck_of(cards="AKQ", pot=100, stack=1000, **ranges)))
    assert more.size("A") == 100
    yield f"At {odds(0.25)}, bet the pot"


def thirteen(s):
    sizes = [s.size(hand) for hand in "AKQJT"]
    assert all(0.38 < lower / higher < 0.55 for higher, lower in pairwise(sizes))
    assert all(s.plays(hand, "x x") == pytest.approx(1) for hand in "987654")
    assert s.plays("2", "x x") == pytest.approx(0) and 0 < s.plays("3", "x x") < 0.5
    assert all(s.bluffs_by_the_price("32", hand) for hand in "AKQJT")
    yield f"about {about(sizes[0], 10)} of the pot"


def streets(s):
    lines = ["x b100", "x b100 c x b100", "x b100 c x b100 c x a"]
    assert [s.plays("A", line) for line in lines] == pytest.approx([1] * 3)
    assert [s.plays("K", f"{line} c") for line in lines] == pytest.approx([0.5] * 3, abs=1e-4)
    # Counted backwards, each street adds half as many bluffs as there are bets on the next.
    ace, queen = (each.weight for each in s.grader.deck.game.deal[1])
    assert s.plays("Q", lines[0]) == pytest.approx(ace * (1.5**3 - 1) / queen, abs=1e-4)
    yield f"it is {read_line(s.grader.start, lines[-1]).line[-1].percent:.0f}% of the pot"
    yield f"about {about(100 * s.plays('Q', lines[0]))} of the time"


def hunted(s):
    assert s.plays("Q", "x b100") == pytest.approx(s.plays("K", "x b100 c"))
    yield f"both are {odds(s.plays('Q', 'x b100'))}"


def exploit(s):
    assert min(s.plays("A", "x b75"), s.plays("Q", "x x")) > 0.999 and s.plays("K", "x x") > 0.75
    assert s.plays("J", "x b75") == pytest.approx(75 / 175, abs=0.1)
    yield from ()


CHECKS = [
    clairvoyance,
    price,
    akq,
    akqjt9,
    akqjt9_raises,
    kuhn,
    traps,
    thirteen,
    streets,
    exploit,
    hunted,
]


def assert_only_these_figures(lesson, phrases):
    for phrase in phrases:
        assert phrase in lesson
        lesson = lesson.replace(phrase, "")
    assert not re.findall(r"\S*\d\S*", lesson), "these figures are not checked"


@pytest.mark.parametrize("name", [d.name for d in built_in_decks() if not d.game.deal.board])
def test_every_figure_comes_from_the_solution(name):
    check = {each.__name__: each for each in CHECKS}[name.replace("-", "_")]
    assert_only_these_figures(load_deck(name).lesson, check(Solution(grader_of(name))))


@pytest.mark.parametrize("name", steps())
def test_a_lesson_has_at_most_three_figures_and_all_are_round(name):
    lesson = load_topic(name).lesson
    assert len(figures_in(lesson)) <= 3
    assert not re.search(r"\d\.\d|\w:\d|\d combos", lesson)


def test_figures_are_counted_in_words_too():
    text = "Bet 40% with AsQh or a third pair, bluff 1 time in 3, and call half or a third."
    assert figures_in(text) == ["40", "1 time in 3", "half", "a third"]
