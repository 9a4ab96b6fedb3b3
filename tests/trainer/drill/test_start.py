"""Practising one thing: `--from` and `--only`."""

from collections import Counter

import pytest

from tests.helpers import drill_of, grader_of, judged, play


def dealt(context, name, many, **options):
    source = drill_of(context, grader_of(name), seed=1, **options).source
    return [source.draw(position, None) for position in range(1, many + 1)]


def test_hands_come_as_often_as_they_get_there(context):
    hands = dealt(context, "clairvoyance", 1200, line="x b50")
    assert {(hand.seat, hand.state.key) for hand in hands} == {(0, "x b50")}
    held = Counter(hand.deal[1][hand.villain_index].name for hand in hands)
    assert held["Q"] / 1200 == pytest.approx(1 / 4, abs=0.03)


def test_card_removal_and_the_players_own_line_count(context):
    hands = dealt(context, "akq", 1500, line="x b41.42")
    bluffs = 1 - 2**-0.5  # OOP's ace meets only those, its queen only aces, and its king both
    expected = {"A": bluffs, "K": 1 + bluffs, "Q": 1}
    for name, times in Counter(hand.holding.name for hand in hands).items():
        assert times / 1500 == pytest.approx(expected[name] / (2 + 2 * bluffs), abs=0.03)
    raised = dealt(context, "akqjt9-raises", 40, line="x b30 r100")
    assert {hand.holding.name for hand in raised} == {"K", "9"}


@pytest.mark.parametrize(
    ("deck", "only", "classes"),
    [("akqjt9", "k, 9", {"K", "9"}), ("river-polar", "top pair", {"top pair"})],
)
def test_only_those_hands_are_dealt(context, deck, only, classes):
    hands = dealt(context, deck, 20, only=only, seat="ip")
    assert {hand.holding.hand_class for hand in hands} == classes


def test_only_keeps_to_the_decks_seat_or_finds_the_one_that_holds_them(context):
    assert {hand.seat for hand in dealt(context, "akqjt9", 4, only="K")} == {1}
    assert {hand.seat for hand in dealt(context, "clairvoyance", 4, only="K")} == {0}


def test_scripted_actions_count_toward_no_leak(context):
    """Every hand starts with a check, which would be a leak if the player had chosen it."""
    drill = play(
        context, grader_of("kuhn"), lambda _: "c", line="x b50", only="A", hands=40, seed=1
    )
    assert not judged(drill).leaks.leaks
    drill = play(
        context, grader_of("kuhn"), lambda _: "f", line="x b50", only="K", hands=40, seed=1
    )
    assert [leak.line for leak in judged(drill).leaks.leaks] == ["x b50"]


def test_a_line_with_a_typed_size_is_played_saved_and_reviewed(akq_json):
    arguments = ("play", "akqjt9-raises", "--from", "b37 r100", "--only", "A", "--hands", 2)
    first, grade, *_ = akq_json(*arguments, typed="f\nf\n")
    assert (first["line"], first["hand"], grade["grade"]) == ("b37 r100", "A", "blunder")
    assert akq_json("review", typed="c\n")[1]["grade"] == "correct"


def test_both_are_deck_keys(akq_json, deck_file):
    path = deck_file('from = "x"\nonly = "Q"\ncards = "AKQ"\npot = 1\nstack = 9\n[ip]\nbets = [50]')
    events = akq_json("play", path, "--hands", 3, typed="x\n" * 3)
    assert {(e["seat"], e["hand"]) for e in events if e["event"] == "decision"} == {("ip", "Q")}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--from", "x b50 c"], "nothing is left to decide"),
        (["--from", "x b50", "--seat", "ip"], "oop acts there"),
        (["--from", "b50"], "the villain never takes the line"),
        (["--from", "x z"], "from: action 2"),
        (["--only", "J"], "only: "),
    ],
)
def test_what_cannot_be_dealt_is_refused(akq, arguments, cause):
    result = akq("play", "clairvoyance", *arguments, "--json")
    assert result.exit_code == 2 and cause in result.stderr
