"""Drills, reasons and puzzles with deep stacks. These hold for any sound solution of the deck."""

import random
import re
from collections import Counter

import pytest

from solver.errors import InputError
from solver.holdem.cards import CELLS
from solver.preflop.game import CLASS_INDEX, CLASSES
from solver.progress import quiet
from tests.trainer.features.preflop.test_problems import solved, spot_of, why
from trainer.features.preflop.build import RangeProblem
from trainer.features.preflop.dealer import Dealer
from trainer.features.preflop.entry import spot_drill
from trainer.features.preflop.figures import chance_of_a_raise, flop_call_of, steal_of
from trainer.features.preflop.problem import PreflopProblem
from trainer.features.preflop.situations import situation_named, situations_of
from trainer.features.preflop.source import PreflopSource
from trainer.features.preflop.telling import situation, stakes
from trainer.features.puzzles.dealer import Dealer as PuzzleDealer
from trainer.features.puzzles.dealer import Wish
from trainer.features.puzzles.games import themes_at
from trainer.features.puzzles.preflop import PreflopPuzzleProblem

DECK = "preflop-three-bet"


def node_at(line):
    return solved(DECK).deck.choice_after(line)


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("f f", ["opening"]),
        ("f f f f", ["opening", "blind against blind"]),
        ("r3 f", ["facing an open"]),
        ("f f f f r3", ["facing an open", "blind against blind"]),
        ("f f f f c", ["blind against blind"]),
        ("r3 c f", ["squeezing"]),
        ("r3 r", []),
        ("f r3 f r f f", ["facing a three-bet"]),
        ("f r3 f r f f r2.3x", ["facing a four-bet"]),
    ],
)
def test_a_decision_is_named_as_players_name_it(line, names):
    assert situations_of(node_at(line)) == names


def test_a_situation_is_read_as_it_is_typed():
    for typed in ("Facing a three-bet", "facing-3bet", "facing_3-bet"):
        assert situation_named(typed) == "facing a three-bet"
    assert situation_named("blind vs blind") == situation_named("BvB") == "blind against blind"
    with pytest.raises(InputError, match="squeezing"):
        situation_named("sqeezing")


def test_a_re_raise_is_told_by_its_name_and_its_raiser_is_not_still_to_act():
    node = node_at("f r3 f r f f")
    assert situation(node) == "facing BTN's three-bet"
    assert stakes(node) == "A call costs 7.5bb to win 15bb."


def test_a_drill_keeps_to_its_spot():
    dealer = Dealer(solved(DECK), "bb", situation="facing an open", against="CO")
    assert {dealer.deal("seed", n)[0].node.key for n in range(1, 9)} == {"f f r3bb f f"}
    with pytest.raises(InputError, match="no decision for UTG that is squeezing"):
        Dealer(solved(DECK), "UTG", situation="squeezing")


def test_most_hands_can_be_got_wrong_and_no_habit_gets_most_right():
    dealer, right, hands = Dealer(solved(DECK), "alternate"), Counter(), 120
    for number in range(1, hands + 1):
        problem = PreflopProblem(*dealer.deal("seed", number))
        sound = [m.kind for m in problem.offered if problem.mark(m.label).grade == "correct"]
        right.update({*sound} if len(sound) < len(problem.offered) else ["any"])
    assert right["any"] < 0.2 * hands and max(right.values()) < 0.6 * hands


def test_a_reason_agrees_with_the_evs_and_fits_the_screen():
    rng = random.Random(0)
    for spot in solved(DECK).spots(0.005):
        for name in rng.sample(CLASSES, 2):
            problem = PreflopProblem(spot, CELLS[name][0])
            for move in spot.moves:
                verdict, gains = problem.mark(move.label), spot.gain(move, problem.hand) > 0
                assert len(verdict.why) <= 330 and "% " in verdict.why + " "
                if move.kind == "call" and (call := flop_call_of(spot, problem.hand, move)):
                    assert (call.wins > call.price) == gains
                is_raise = move.is_wager and spot.moves[0].kind == "fold"
                if is_raise and (steal := steal_of(spot, problem.hand, move)):
                    assert (steal.folds > steal.needs) == gains


def test_the_figures_of_a_reason_are_the_solutions():
    spot, hand = spot_of(DECK, "f f f f"), CLASS_INDEX["A5s"]
    after, raises = spot.after(spot.moves[-1]), spot.moves[-1]
    chances = [spot.solution.chance_of(each, spot.node)[hand] for each in after.children]
    assert steal_of(spot, hand, raises).folds == pytest.approx(chances[0], abs=1e-3)
    assert chance_of_a_raise(spot, hand, raises) == pytest.approx(sum(chances[2:]), abs=1e-3)
    assert (
        steal_of(spot, hand, raises).blocks > 0 > steal_of(spot, CLASS_INDEX["32o"], raises).blocks
    )
    defence = spot_of(DECK, "r3 f f f f")
    aces, weak = (flop_call_of(defence, CLASS_INDEX[n], defence.moves[1]) for n in ("AA", "A2o"))
    assert aces.dominated == 0 < 0.3 < weak.dominated and aces.price == pytest.approx(2 / 6.5)


def test_reasons_name_the_players_behind_and_three_way_flops():
    assert re.match(r"Fold\. All 5 players behind you fold only .*dominate", why(DECK, "", "K4o"))
    crowded = PreflopProblem(spot_of(DECK, "f f r3 c f"), "7s2h").mark("c")
    assert "three-way flops" in crowded.why and "three-way" not in why(DECK, "r3 f f f f", "72o")


def test_a_loss_inside_the_margin_is_too_close_to_call():
    spot = spot_of(DECK, "f r3 f r f f")
    inside = (spot.losses > 0.05) & (spot.losses < spot.margins) & (spot.chances == 0)
    inside &= spot.chances.max(0) == 1  # A hand that mixes is told as a mix.
    row, hand = (int(each[0]) for each in inside.nonzero())
    problem = PreflopProblem(spot, CELLS[CLASSES[hand]][0])
    verdict = problem.mark(spot.moves[row].label)
    assert verdict.grade == "correct"
    assert problem.told(verdict, in_full=False)[0].startswith("Too close to call")


def test_a_builds_leak_adds_what_the_others_gain_by_adapting():
    problem = RangeProblem(spot_of("push-fold", "f f f f a"))
    facts = problem.verdict_facts(problem.mark(problem.read("QQ+")))
    assert facts["leak"] > facts["ev_lost"] > 0


@pytest.mark.parametrize("theme", ["opening", "facing a raise", "re-raised pots", "all-in or fold"])
def test_a_puzzle_has_one_right_answer_and_no_habit_finds_it(theme):
    dealer = PuzzleDealer(0, {}, pytest.fail, lambda d: solved(DECK if d.game.raises else d.name))
    dealt, right = [dealer.deal({theme: Wish(1, 1100)}) for _ in range(24)], Counter()
    for problem in map(PreflopPuzzleProblem.of, dealt):
        actions = problem.question.actions
        (answer,) = (each for each in actions if problem.mark(each).grade == "correct")
        calls_or_folds = answer == ("c" if "c" in actions else "f")
        right.update([("folds", answer == "f"), ("calls or else folds", calls_or_folds)])
    assert len({each.id for each in dealt}) == 24 and max(right.values()) <= 14


def test_the_course_opens_the_preflop_puzzles():
    assert "opening" not in themes_at(13) and "opening" in themes_at(14)
    assert "all-in or fold" in set(themes_at(1, {"push-fold"})) - set(themes_at(22))


@pytest.mark.slow
def test_a_typed_size_is_priced_saved_and_imported(akq, akq_json, tmp_path, monkeypatch):
    spot = ("--from", "f f f f r3", "--only", "72o", "--hands", 1)
    asked, *events = akq_json("play", DECK, *spot, typed="3.5\n12x\n")
    assert asked["any_size"] and any("from 5 to 100" in str(event) for event in events)
    (grade,) = (event for event in events if event["event"] == "grade")
    assert (grade["action"], grade["best"], grade["grade"]) == ("r36bb", "f", "blunder")
    (alone,) = akq_json("grade", DECK, "--hand", "72o", "--line", "f f f f r3 r36")
    assert alone["ev"] == pytest.approx(grade["ev"])
    (file := tmp_path / "mine.json").write_text(exported := akq("export", "--json").stdout)
    monkeypatch.setenv("AKQ_HOME", str(tmp_path / "other"))
    akq_json("import", file)
    assert akq("export", "--json").stdout == exported


def test_one_spot_is_drilled_from_the_command_line_or_by_another_feature(akq, akq_json, context):
    spot = ("--seat", "sb", "--situation", "facing-an-open", "--against", "utg")
    asked, *_ = akq_json("play", DECK, *spot, typed="")
    assert asked["line"] == "r3bb f f f"  # The choice replaces the deck's own starting line.
    play = spot_drill(solved(DECK).deck, "SB", "facing an open", "UTG")
    source = PreflopSource(play.topic, play.options, context)
    assert source.draw(1, quiet).posed.question.line == asked["line"]
    assert "for preflop decks" in akq("play", "kuhn", "--situation", "opening", "--plain").stderr


def test_the_three_bet_lesson_says_what_the_solution_does():
    spot = spot_of(DECK, solved(DECK).deck.line)
    fold, four_bet = spot.chances[0], spot.chances[2:].sum(0)
    stated = [float(each) / 100 for each in re.findall(r"(\d+)%", spot.deck.lesson)]
    goes_on, calls = 1 - spot.frequencies[0], spot.frequencies[1]
    assert stated == pytest.approx([goes_on, 4.5 / 15, calls, goes_on - calls], abs=0.04)
    assert fold[CLASS_INDEX["AQs"]] < 0.05
    assert min(four_bet[CLASS_INDEX[name]] for name in ("AA", "KK", "QQ", "AKs", "AKo")) > 0.5
    bluffs = spot.present * four_bet * (spot.equities < 0.5)
    assert bluffs @ [name[0] in "AK" for name in CLASSES] > 0.8 * bluffs.sum() > 0


@pytest.mark.parametrize(
    ("line", "combo", "answer", "is_mistake"),
    [
        ("", "7h6h", "r2.5", False),
        ("", "5h5d", "r2.5", False),
        ("", "7h2d", "r2.5", True),
        ("", "Jh4d", "r2.5", True),
        ("", "AhAd", "f", True),
        ("r f f f f", "7h2d", "c", True),
        ("f f f r f", "7h2d", "c", True),
    ],
)
def test_a_hand_outside_the_range_is_forgiven_only_its_surprise(line, combo, answer, is_mistake):
    game = solved("preflop")
    problem = PreflopProblem(game.at(game.deck.choice_after(line)), combo, 50)
    assert (problem.mark(answer).grade != "correct") == is_mistake


def test_a_call_into_a_three_way_flop_is_judged_with_care():
    spot = spot_of("preflop", "r2.5bb c f f f")
    node, evs, margins = spot.node, spot.evs, spot.margins
    losses = evs.max(0) - evs[1]
    assert (evs[0] - evs[1]).max() == pytest.approx(node.to_call)
    assert losses[CLASS_INDEX["76s"]] < margins[1, CLASS_INDEX["76s"]]
    assert losses[CLASS_INDEX["72o"]] > margins[1, CLASS_INDEX["72o"]]
