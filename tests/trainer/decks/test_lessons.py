"""Every figure in a toy deck's lesson is checked here, against the deck's solution."""

import re
from fractions import Fraction

import pytest

from solver.game.lines import read_line
from tests.helpers import deck_of, fresh_grader, grade_line, grader_of, prepared
from trainer.decks.catalogue import built_in_decks, load_deck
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

    def often(self, hand, line):
        return per_cent(self.plays(hand, line))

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


def odds(share):
    near = Fraction(share).limit_denominator(20)
    assert float(near) == pytest.approx(share, abs=1e-4)
    return f"{count(near.numerator, 'time')} in {near.denominator}"


def clairvoyance(s):
    assert s.plays("A", "x b50") == pytest.approx(1)
    yield f"queen {odds(s.plays('Q', 'x b50'))}"
    yield f"call {odds(s.plays('K', 'x b50 c'))}"


def price(_):
    for deck in {deck.solution_hash: deck for deck in load_deck("price").variants()}.values():
        s = Solution(fresh_grader(deck))
        (percent,) = s.rules.bets[1]
        assert s.plays("A", f"x b{percent}") == pytest.approx(1)
        assert s.plays("Q", f"x b{percent}") == pytest.approx(percent / (100 + percent))
        assert s.plays("K", f"x b{percent} c") == pytest.approx(100 / (100 + percent))
    pot, bet = 60, 15
    assert (pot, 100 * bet / pot) in load_deck("price").draws
    bluffs, calls = per_cent(bet / (pot + bet)), per_cent(pot / (pot + bet))
    yield f"the pot is {pot} and the bet is {bet}, which makes {pot + bet}"
    yield f"The bet is {bluffs} of that, so bluff {bluffs}"
    yield f"The pot is {calls} of it, so call {calls}"


def akq(s):
    assert s.plays("K", "x b100 c") == pytest.approx(0, abs=1e-6) and s.plays("K", "x b75 c") > 0.1
    assert s.plays("K", "x x") == 1
    yield f"about {s.size('A'):.0f}% of the pot with the ace"
    yield f"queen about {s.often('Q', 'x b' + str(s.size('A')))}"


def akqjt9(s):
    big, small = s.size("A"), s.size("K")
    assert all(s.plays(hand, "x x") == 1 and s.ev(hand, "x x") > 0 for hand in "QJT")
    yield f"ace, about {big:.0f}% of the pot"
    yield f"king, about {small:.0f}%"
    yield f"big {s.often('9', f'x b{big}')} of the time and small {s.often('9', f'x b{small}')}"


def akqjt9_raises(s):
    assert s.rules.bets[0] == s.rules.bets[1]
    yield "small ({:.0f}% of the pot) or big ({:.0f}%)".format(*s.rules.bets[0])
    assert all(s.plays(hand, line) > 0.999 for hand in "QJT" for line in ("x", "x x"))
    assert s.plays("A", "x b125") > 0.999 and s.plays("K", "b125") < 0.001
    yield f"check the ace {s.often('A', 'x')}"
    yield f"it big {s.often('A', 'b125')} of the time and small {s.often('A', 'b30')}"
    yield f"king small {s.often('K', 'b30')}"
    yield f"nine big {s.often('9', 'b125')} of the time and small {s.often('9', 'b30')}"
    yield f"it small {s.often('K', 'x b30')} of the time and big {s.often('K', 'x b125')}"
    yield f"nine big {s.often('9', 'x b125')} of the time and small {s.often('9', 'x b30')}"


def kuhn(s):
    assert s.value(0) < 0.5 and s.plays("A", "b50") == pytest.approx(3 * s.plays("Q", "b50"))
    assert min(s.plays("K", "x"), s.plays("A", "b50 c"), s.plays("Q", "b50 f")) > 0.999
    yield f"ace about {s.often('A', 'b50')}"
    yield f"queen about {s.often('Q', 'b50')}"
    yield f"just {odds(s.plays('K', 'b50 c'))}"


def traps(s):
    assert s.plays("K", "x b500 c") == pytest.approx(0, abs=1e-6) and s.plays("K", "x b480 c") > 0
    yield "At 500% of the pot"
    yield f"about {s.size('A'):.0f}% of the pot"
    yield f"queen {s.often('Q', 'x b' + str(s.size('A')))}"


def thirteen(s):
    sizes = [s.size(hand) for hand in "AKQJT"]
    yield (
        "{:.0f}% of the pot. The king bets {:.0f}%, the queen {:.0f}%, "
        "the jack {:.0f}% and the ten {:.0f}%"
    ).format(*sizes)
    assert all(s.plays(hand, "x x") == pytest.approx(1) for hand in "987654")
    assert s.plays("2", "x x") == pytest.approx(0) and 0 < s.plays("3", "x x") < 0.5
    bluffs = (sum(s.plays(hand, f"x b{size}") for hand in "32") for size in sizes)
    yield "about {}, {}, {}, {} and {}".format(*map(per_cent, bluffs))


def streets(s):
    ace, queen = (each.weight for each in s.grader.deck.game.deal[1])
    yield f"only {per_cent(ace / (ace + queen))} of the time, and has {s.rules.stack / 100:g} times"
    lines = ["x b100", "x b100 c x b100", "x b100 c x b100 c x a"]
    assert [s.plays("A", line) for line in lines] == pytest.approx([1] * 3)
    yield f"bet {read_line(s.grader.start, lines[-1]).line[-1].percent:.0f}% of the pot on each"
    yield f"queen {per_cent(s.plays('Q', lines[0]))} of the time"
    (calls,) = {per_cent(s.plays("K", f"{line} c")) for line in lines}
    yield f"call {calls} of the time on each street"
    shove = deck_of(
        cards="AKQ",
        pot=100,
        stack=1300,
        oop={"range": "K"},
        ip={"range": "A:0.2,Q:0.8", "bets": ["all-in"]},
    )
    yield f"wins IP {per_cent(Solution(fresh_grader(shove)).value(1))} of the pot"
    yield f"bets win {s.value(1):.1%}"


def hunted(s):
    yield f"queen {odds(s.plays('Q', 'x b100'))}"
    yield f"call {odds(s.plays('K', 'x b100 c'))}"


def exploit(s):
    assert min(s.plays("A", "x b75"), s.plays("Q", "x x")) > 0.999
    yield f"king {s.often('K', 'x b75')}"
    yield f"jack {s.often('J', 'x b75')}"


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


@pytest.mark.parametrize(
    "deck",
    [deck for deck in built_in_decks() if not deck.game.deal.board],
    ids=lambda deck: deck.name,
)
def test_every_figure_comes_from_the_solution(deck):
    check = {each.__name__: each for each in CHECKS}[deck.name.replace("-", "_")]
    assert_only_these_figures(deck.lesson, check(Solution(grader_of(deck.name))))
