"""Rivers get the same grades, villains, leaks, explanations and review as the toy games."""

import random
from collections import Counter
from datetime import timedelta
from functools import cache

import numpy as np
import pytest

from solver.errors import InputError
from solver.game.best_response import BestResponse, FixedResponse, exploitability
from solver.game.lines import read_line
from tests.helpers import deck_of, grade_line, grader_of, play
from tests.trainer.decks.test_river_lessons import RIVERS
from tests.trainer.grading.test_explain import assert_adds_up, explain, part
from tests.trainer.simulated import exact_price, observations_of, one_hand
from trainer.drill.dealing import draw_hands
from trainer.features.explorer.explorer import Explorer, NodeRows
from trainer.grading import hand_strength
from trainer.grading.buckets import Buckets
from trainer.grading.explain import explained
from trainer.grading.leaks.report import leak_report
from trainer.records.answer import HandRecord
from trainer.villains.memory import Memory
from trainer.villains.shark import Shark

RIVER = {"board": "Kh7d3h9d4d", "pot": 100, "stack": 300}
FILE = """
board = "kh 7d, 3♥ 9D 4d"
pot = 100
stack = 300
[oop]
range = "AsKs, 88"
[ip]
range = "AsAh, KsKc, AsKs, KsKc:0.5"
bets = [50]
[[villains.meek.fix]]
line = "x b"
hands = "low pocket pair"
play = { f = 1 }
"""


@pytest.mark.parametrize("name", RIVERS)
def test_a_shipped_villain_is_all_but_unexploitable(name):
    grader = grader_of(name)
    assert exploitability(grader.start, grader.equilibrium.payoffs, grader.villain) < 1e-4


@pytest.mark.parametrize("line", ["x b100", "x b50", "x b37.3", "x x"])
def test_the_full_house_river_grades_as_akqjt9(line):
    for rank in "AKQJT9":
        toy = grade_line(grader_of("akqjt9"), rank, line)
        river = grade_line(grader_of("river-akqjt9"), f"{rank}h{rank}s", line)
        assert river.ev_lost == pytest.approx(toy.ev_lost, abs=1e-4)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"board": "Kh7d"}, "board: a board has three, four or five cards"),
        ({"board": "Kh7d3h9dKh"}, "board: .*Kh"),
        ({"cards": "AKQ"}, "not both"),
        ({"streets": 2}, "streets"),
        ({"oop": {"range": "T9s+"}}, r"oop.range: 'T9s\+' is ambiguous"),
        ({"oop": {"range": "KhQh"}}, "oop.range: every hand"),
        ({"oop": {"range": "AsKs"}, "ip": {"range": "AsAh, AsQs"}}, "no hand can be dealt"),
    ],
)
def test_a_broken_river_is_named(change, named):
    with pytest.raises(InputError, match=named):
        deck_of(**RIVER | change)


def test_a_hand_that_cannot_be_dealt_shows_as_such(akq, akq_json, deck_file):
    path = deck_file(FILE.replace("AsKs, 88", "AsKs, AsQs").replace('"low pocket pair"', '"AQs"'))
    node = akq_json("solve", path)[0]["nodes"]["x"]
    assert node["ev"]["AsAh"] == [None, None] and None not in node["ev"]["KsKc"]
    for hand, cause in (("AsAh", "never dealt"), ("KhQh", "Kh is on the board"), ("Q", "hand: ")):
        refusal = akq("grade", path, "--hand", hand, "--line", "x x")
        assert (refusal.exit_code, cause in refusal.stderr) == (2, True), refusal.stderr
    assert "KsKc" in refusal.stderr.partition("Warning")[2]  # It was given two weights.


def test_a_deck_villain_takes_a_class(akq_json, deck_file):
    (graded,) = akq_json(
        "grade", deck_file(FILE), "--hand", "ksas", "--line", "x b50", "--villain", "meek"
    )
    assert graded["ev"] == pytest.approx(100)  # AsKs blocks AsKs, and 88 folds.


def test_hands_are_dealt_with_card_removal():
    deal = deck_of(**RIVER, oop={"range": "AsAh, QsQh:0.5"}, ip={"range": "AsKs, JsJh"}).game.deal
    rng = random.Random(1)
    dealt = Counter(draw_hands(deal, rng) for _ in range(4000))
    named = {(deal[0][a].name, deal[1][b].name): times / 4000 for (a, b), times in dealt.items()}
    expected = {("AsAh", "JsJh"): 0.5, ("QsQh", "AsKs"): 0.25, ("QsQh", "JsJh"): 0.25}
    assert named == pytest.approx(expected, abs=0.025)


@pytest.mark.parametrize("villain", ["gto", "station", "maniac"])
@pytest.mark.parametrize("name", ["river-paired", "river-split"])
def test_the_arithmetic_adds_up_on_a_river(name, villain):
    grader, rng = grader_of(name, villain), random.Random(1)
    for state in (state for state in grader.start.walk() if state.is_choice):
        reach = grader.responses[state.seat].opponent_reach(state)
        hands = np.flatnonzero(grader.equilibrium.payoffs.matches(state.seat, reach)).tolist()
        for hand in rng.sample(hands, min(len(hands), 5)):
            assert_adds_up(explained(grader, state, hand, rng.choice(state.menu)))


def test_the_blocker_that_matters_is_named():
    verdict = explain("river-catch", "AhQs", "x a f")
    assert "your Ah blocks hands that beat you" in verdict.why
    assert "Ah matters most: it blocks nut flush" in part(verdict, "Blocker")


def test_no_action_of_a_rivers_mix_is_told_of_a_better_one():
    grader = grader_of("river-four-flush")
    node = grader.start.children[0]
    verdicts = [
        grader.verdict(node, hand, node.menu[action])
        for action, hand in np.argwhere(grader.villain(node) > 0).tolist()
    ]
    assert any(verdict.ev_lost for verdict in verdicts)
    assert not [verdict for verdict in verdicts if "Best is" in verdict.comparison]


def test_ties_are_told_as_ties():
    assert "better" not in explain("river-check-raise", "9h8h", "x b66 c").why
    assert "you can at best split" in explain("river-split", "8s7s", "x b50 f").why


def test_mistakes_and_cards_group_by_class(context):
    drill = play(context, grader_of("river-overbet"), lambda _: "x", seat="ip", hands=60, seed=1)
    missed = [each.question for each in drill.answers if each.verdict.grade != "correct"]
    classes = {asked.hand_class for asked in missed}
    cards = context.store.due_count(context.clock() + timedelta(days=1))
    assert cards == len(classes) < len({asked.hand for asked in missed})
    assert "you checked with top pair (IP, after check)" in str(context.store.stats.habits(None))


def never_bluffs(grader):
    @cache
    def policy(state):
        chances = grader.villain(state).copy()
        if state.is_choice and not state.to_call:
            chances[:, hand_strength.weak(grader.equilibrium, state)] = np.eye(len(chances))[:, :1]
        return chances

    return policy


def test_a_leak_is_named_by_class_and_priced():
    grader = grader_of("river-paired")
    gto, timid = (
        [leak_report(observations_of(grader, 1, p, 200, n), grader.equilibrium) for n in range(5)]
        for p in (grader.villain, never_bluffs(grader))
    )
    assert [(report.leaks, report.is_enough) for report in gto] == [((), True)] * 5
    for report in timid:
        assert "you never bluffed with ace high, king high or no pair" in report.leaks[0].text
        assert report.price == pytest.approx(exact_price(grader, 1, never_bluffs(grader)), rel=0.2)


def test_the_shark_learns_by_class():
    grader, rng = grader_of("river-polar"), random.Random(1)
    payoffs, player = grader.equilibrium.payoffs, never_bluffs(grader)
    memory = Memory(grader.start, 1, grader.deal, [])
    for _ in range(80):
        _, hand, line = one_hand(grader, 1, player, grader.villain, rng)
        memory.learn(HandRecord(0, 1, hand, "", line, 0, 0, 0))
    shark = Shark(grader.equilibrium, memory.frozen())
    gain = FixedResponse(payoffs, 0, shark, player).value(grader.start) - grader.best_value(0)
    assert gain > 0.8 * exact_price(grader, 1, player)
    assert BestResponse.against(shark, payoffs, 1).value(grader.start) > grader.best_value(1)


def test_bending_a_class_gives_it_the_frequency_asked_for():
    grader = grader_of("river-catch")
    node = read_line(grader.start, "x a")
    buckets, reach = Buckets(grader.deck.game.deal[0]), grader.equilibrium.own_reach(node)
    wanted = np.tile([[0.8], [0.2]], len(buckets.names))
    bent = buckets.spread(grader.villain(node), reach, wanted)
    assert buckets.mean(bent, reach) == pytest.approx(wanted)
    assert bent.sum(0) == pytest.approx(1)
    assert not bent[1, grader.villain(node)[1] == 0].any()


def test_the_explorer_goes_down_to_combos():
    rows = NodeRows(Explorer(grader_of("river-polar")))
    assert {row.name: row.absence for row in rows.combos("A9s")} == {
        "As9s": "",
        "Ah9h": "",
        "Ac9c": "not in the range",
        "Ad9d": "cannot be dealt",
    }
    assert rows.cells()["A9s"][1] == pytest.approx(1)
    assert (rows.classes()[0].name, rows.classes()[0].chances[-1]) == (
        "nut flush",
        pytest.approx(1),
    )
