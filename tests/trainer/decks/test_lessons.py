"""Every figure in a toy deck's lesson is checked here, against the deck's solution."""

import re
from fractions import Fraction

import pytest

from solver.game.lines import read_line
from tests.helpers import deck_of, fresh_grader, grade_line, grader_of, prepared
from trainer.decks.catalogue import built_in_decks, load_deck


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

    def value(self, seat):
        return self.grader.best_value(seat) / self.rules.pot


def per_cent(share):
    return f"{round(100 * share, 4):.0f}%"


def odds(share, joiner=" in "):
    near = Fraction(share).limit_denominator(20)
    assert float(near) == pytest.approx(share, abs=1e-4)
    return f"{near.numerator}{joiner}{near.denominator}"


def clairvoyance(s):
    bluffs = s.plays("Q", "x b50")
    yield f"K needs {per_cent(1 / 4)} equity"
    assert s.ev("K", "x b50 c") == pytest.approx(0, abs=1e-6)
    yield f"Q bluffs {odds(bluffs)}, which makes {odds(bluffs / (1 + bluffs))} bets"
    yield f"K calls {odds(s.plays('K', 'x b50 c'))}"


def price(_):
    for deck in {deck.solution_hash: deck for deck in load_deck("price").variants()}.values():
        s = Solution(fresh_grader(deck))
        (percent,) = s.rules.bets[1]
        b, bluffs = percent / 100, s.plays("Q", f"x b{percent}")
        assert (bluffs, bluffs / (1 + bluffs)) == pytest.approx((b / (1 + b), b / (1 + 2 * b)))
        assert s.plays("K", f"x b{percent} c") == pytest.approx(1 / (1 + b))
    yield from ("bluffs b/(1+b)", "make up b/(1+2b)", "calls 1/(1+b)")


def akq(s):
    assert s.plays("K", "x b100 c") == pytest.approx(0, abs=1e-6) and s.plays("K", "x b75 c") > 0.1
    assert s.plays("K", "x x") == 1 and 0 < s.plays("Q", f"x b{s.size('A')}") < 0.5
    yield "At the size of the pot, K need never call"


def akqjt9(s):
    assert s.size("A") > 100 > 50 > s.size("K")
    assert all(s.plays(hand, "x x") == 1 for hand in "QJT")
    assert all(s.plays("9", f"x b{s.size(hand)}") > 0.2 for hand in "AK")
    assert all(s.ev("Q", f"x b{size}") <= s.ev("Q", "x x") + 1e-6 for size in range(5, 300, 15))
    yield f"a check wins {per_cent(s.ev('T', 'x x') / s.rules.pot)} of the pot"
    yield "The 9 has"


def akqjt9_raises(s):
    assert s.plays("A", "b30") > 0.05 and s.plays("K", "b30") > 0.05
    forced_check = deck_of(
        cards="AKQJT9",
        pot=100,
        stack=1000,
        max_raises=1,
        oop={"raises": [100]},
        ip={"bets": [30, 125]},
    )
    assert Solution(fresh_grader(forced_check)).plays("K", "x x") == pytest.approx(1)
    yield "bet {:.0f}% or {:.0f}%".format(*s.rules.bets[0])


def kuhn(s):
    yield f"OOP loses {odds(1 - 2 * s.value(0), '/')} of a chip"
    yield f"Q bluffs {odds(s.plays('Q', 'b50') / s.plays('A', 'b50'), '/')} as often"
    assert s.plays("K", "x b50 c") == pytest.approx(s.plays("Q", "b50") + 1 / 3)


def traps(s):
    assert s.plays("K", "x b500 c") == pytest.approx(0, abs=1e-6) and s.plays("K", "x b480 c") > 0
    yield "At 500% of the pot"
    yield f"falls to {s.size('A'):.0f}%"


def thirteen(s):
    yield "A bets {:.0f}% of the pot, K {:.0f}%, Q {:.0f}%, J {:.0f}% and T {:.0f}%".format(
        *map(s.size, "AKQJT")
    )
    assert all(s.plays(hand, "x x") == pytest.approx(1) for hand in "987654")
    assert s.plays("2", "x x") == pytest.approx(0) and 0 < s.plays("3", "x x") < 0.5
    yield from ("From the 9 down", "The 2 always bluffs and the 3 mostly does")


def streets(s):
    ace, queen = (each.weight for each in s.grader.deck.game.deal[1])
    yield f"just {per_cent(ace / (ace + queen))} of the time, with {s.rules.stack / 100:g} pots"
    lines = ["x b100", "x b100 c x b100", "x b100 c x b100 c x a"]
    assert [s.plays("A", line) for line in lines] == pytest.approx([1] * 3)
    yield f"here, {read_line(s.grader.start, lines[-1]).line[-1].percent:.0f}% each time"
    yield f"bluffing {per_cent(s.plays('Q', lines[0]))} of the time"
    (calls,) = {per_cent(s.plays("K", f"{line} c")) for line in lines}
    yield f"K calls {calls} on each round"
    shove = deck_of(
        cards="AKQ",
        pot=100,
        stack=1300,
        oop={"range": "K"},
        ip={"range": "A:0.2,Q:0.8", "bets": ["all-in"]},
    )
    yield f"win IP {per_cent(Solution(fresh_grader(shove)).value(1))} of the pot"
    yield f"bets win {s.value(1):.1%}"


def hunted(s):
    yield f"bluff {odds(s.plays('Q', 'x b100'))}, and K call {odds(s.plays('K', 'x b100 c'))}"


CHECKS = [clairvoyance, price, akq, akqjt9, akqjt9_raises, kuhn, traps, thirteen, streets, hunted]


def assert_only_these_figures(lesson, phrases):
    for phrase in phrases:
        assert phrase in lesson
        lesson = lesson.replace(phrase, "")
    assert not re.findall(r"\S*\d\S*", lesson), "these figures are not checked"


@pytest.mark.parametrize(
    "deck",
    [deck for deck in built_in_decks() if not deck.game.deal.board],
    ids=lambda deck: deck.name,
)
def test_every_figure_comes_from_the_solution(deck):
    check = {each.__name__: each for each in CHECKS}.get(deck.name.replace("-", "_"), lambda _: [])
    assert_only_these_figures(deck.lesson, check(Solution(grader_of(deck.name))))
