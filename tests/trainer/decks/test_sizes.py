import pytest

from solver.errors import InputError
from solver.game.betting import State
from solver.game.lines import read_line
from tests.helpers import NOTATION, as_saved, deck_of, drill_of, fresh_grader, grade_line, play_out
from trainer.features.builds.strategy_text import read_groups
from trainer.features.review.source import topic_of

TOY = {"cards": "AKQ", "pot": 6.5, "stack": 97, "max_raises": 1}
MIXED = {"oop": {"raises": ["3x", "a"]}, "ip": {"bets": ["4c", "2e75%", 33]}}


def offered(deck, line):
    return [action.label for action in read_line(State(deck.game.rules), line).offered]


@pytest.mark.parametrize("known", [each for each in NOTATION if "deck" in each])
def test_sizes_as_other_tools_list_them(known):
    deck = deck_of(**known["deck"])
    assert offered(deck, known["line"]) == known["actions"]
    assert as_saved(deck).game == deck.game


def test_each_street_of_a_flop_works_its_sizes_out_anew():
    oop = {"range": "AA", "bets": ["e"], "turn": {"bets": ["e", "60c"]}}
    ip = {"range": "QQ", "river": {"raises": ["2x"]}}
    deck = deck_of(board="Kc8s4h", pot=100, stack=1300, oop=oop, ip=ip)
    assert offered(deck, "") == ["x", "b100"]
    assert offered(deck, "b100 c 2d") == ["x", "b20", "b100"]
    assert offered(deck, "x x 2d") == ["x", "b60", "b209.81"]
    assert offered(deck, "e c 2d e c 3d") == ["x", "a"]
    assert offered(deck, "x x 2d x x 3d b100") == ["f", "c", "r33.33"]
    assert as_saved(deck).game == deck.game


def test_a_game_in_such_sizes_is_graded_as_the_same_game_in_per_cent():
    in_per_cent = {"oop": {"raises": [50]}, "ip": {"bets": [50]}}
    relative = {"oop": {"raises": ["3x"]}, "ip": {"bets": ["3.25c"]}}
    first, second = (fresh_grader(deck_of(**TOY, **each)) for each in (in_per_cent, relative))
    assert grade_line(first, "K", "x b50 r50") == grade_line(second, "K", "x b3.25c r3x")


def test_decks_that_list_the_same_chips_in_different_pots_share_no_solution():
    small, large = (
        deck_of(cards="AKQ", pot=pot, stack=10 * pot, ip={"bets": ["20c"]}) for pot in (40, 80)
    )
    assert small.solution_hash != large.solution_hash


@pytest.mark.parametrize(("unit", "size"), [("bb", "4bb"), ("$", "$4.00")])
def test_the_unit_changes_no_hash(unit, size):
    plain = deck_of(**TOY, **MIXED)
    named = deck_of(**TOY, **MIXED | {"ip": {"bets": [33, "2e75%", size]}}, unit=unit.upper())
    assert (named.game_hash, named.solution_hash) == (plain.game_hash, plain.solution_hash)
    assert deck_of(**TOY, unit=unit).solution_hash == deck_of(**TOY).solution_hash


def test_a_saved_hand_keeps_its_unit_though_its_game_was_first_played_without(context):
    for unit in ({}, {"unit": "bb"}):
        grader = fresh_grader(deck_of(**TOY, **MIXED, **unit))
        play_out(drill_of(context, grader, seat="ip", hands=1), lambda _: "x")
    assert [topic_of(record.drill).unit for record, _ in context.store.records()] == ["", "bb"]


def test_a_strategy_a_villain_and_a_start_take_them_too():
    fix = {"line": "x b4bb", "play": {"r3x": 1}}
    deck = deck_of(**TOY, **MIXED, **{"from": "x b4c"}, unit="bb", villains={"odd": {"fix": [fix]}})
    assert deck.villains[0].fixes[0].play == (("r55.17", 1),)
    node = read_line(State(deck.game.rules), "x")
    ((_, mix),) = read_groups(deck.game.deal, node, "A = b13 bb:0.5 2e75%:1/4 bet e")
    assert {action.label: share for action, share in mix.items()} == {
        "b200": 0.5,
        "b75": 0.25,
        "a": 0.25,
    }


def test_the_rules_put_them_in_words():
    rules = " ".join(deck_of(**TOY, **MIXED, unit="$").rules)
    assert "may raise to 3 times the bet or all-in" in rules
    assert "33% of the pot, $4 or the equal share" in rules
    assert "over 2 streets (at most 75%)" in rules and "$6.50" in rules


@pytest.mark.parametrize(
    ("keys", "named"),
    [
        ({"ip": {"bets": ["2.5x"]}}, "ip.bets: 2.5x is a size for a raise"),
        ({"ip": {"bets": ["18bb"]}}, "ip.bets: 18bb is no size here, as this deck has no unit"),
        ({"ip": {"bets": ["0.01c"]}}, "ip.bets: the minimum bet is 1%"),
        ({"ip": {"bets": [2e75]}}, "write 2e75%"),
        ({"unit": "eur"}, "unit: 'eur' is unknown; choose from bb, $"),
        ({"ip": {"bets": [50]}, "draw": {"pots": [9], "bets": ["e"]}}, "draw.bets: must be"),
    ],
)
def test_a_size_with_no_meaning_in_its_deck_is_refused(keys, named):
    with pytest.raises(InputError) as refusal:
        deck_of(**TOY, **keys)
    assert named in str(refusal.value)
