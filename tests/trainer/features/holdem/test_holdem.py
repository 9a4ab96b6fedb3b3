"""`holdem`, and the named ranges that it stands on."""

import pytest

from solver.progress import quiet
from tests.helpers import costs_the_same, play_out
from trainer.decks.flops import flop_of
from trainer.drill.context import Options
from trainer.drill.drill import Drill
from trainer.features.holdem.source import HoldemSource
from trainer.records.tally import by_deck


def source_of(context, **options):
    return HoldemSource(Options(pot="three-bet", seed=1, **options), context)


def passive(problem):
    return "c" if problem.state.to_call else "x"


@pytest.mark.slow
def test_a_seed_fixes_the_flops_their_suits_and_the_cards(context):
    hands = [source_of(context, seat="oop").draw(position, quiet) for position in (1, 2, 3, 1)]
    deals = [(hand.state.board, hand.holding.name) for hand in hands]
    assert deals[3] == deals[0] and len(set(deals)) == 3
    shipped = [flop_of(hand.grader.deck) for hand in hands]
    assert {(flop.pot.kind, hand.seat) for flop, hand in zip(shipped, hands, strict=True)} == {
        ("three-bet", 0)
    }
    assert any(flop.suits != "shdc" for flop in shipped)
    assert not context.graders


@pytest.mark.slow
def test_hands_count_as_one_deck_and_a_mistake_is_retried_in_its_suits(context):
    drill = play_out(Drill(source_of(context, seat="ip", hands=2, villain="maniac")), _gives_up)
    (played,) = by_deck(context.store.stats.tallies())
    assert [(part.deck, part.tally.hands) for part in played] == [("holdem", 1)] * 2
    first = drill.answers[0]
    assert costs_the_same(context, first)
    assert drill.summary().facts["won"] == sum(ending.won for ending in drill.endings)


def _gives_up(problem):
    return problem.state.menu[0].label


@pytest.mark.slow
@pytest.mark.parametrize(("street", "cards"), [("flop", 0), ("turn", 1), ("river", 2)])
def test_a_street_is_all_that_is_asked_and_the_hand_still_ends(context, street, cards):
    asked = []

    def choose(problem):
        asked.append(len(problem.state.cards))
        return passive(problem)

    drill = play_out(Drill(source_of(context, street=street, hands=1)), choose)
    assert set(asked) == {cards} and len(drill.endings) == 1
    assert [score.name for score in drill.summary().scores] == [street]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("play holdem --pot threebet", "did you mean 'three-bet'"),
        ("play holdem --villain shark", "such as flop-k73"),
        ("play holdem --only AA", "--only is for decks of one game"),
        ("play kuhn --street turn", "--street is for holdem"),
        ("solve holdem", "name one of them"),
        ("ranges BTN-opens", "did you mean 'BTN open'"),
    ],
)
def test_bad_commands(akq, arguments, message):
    result = akq(*arguments.split(), "--json")
    assert result.exit_code == 2 and message in result.stderr


def test_the_ranges_are_those_of_the_nearest_game_and_say_where_they_come_from(akq, akq_json):
    (deep,), (short,) = (akq_json("ranges", "BTN open", "--depth", bb) for bb in ("95", "22bb"))
    assert (deep["game"], short["game"]) == ("preflop", "tournament-20")
    assert deep["ranges"][0]["range"] != short["ranges"][0]["range"]
    assert akq_json("ranges", "--depth", "45", "--antes")[0]["game"] == "tournament-50"
    assert "(solved in preflop)" in (told := akq("ranges", "BTN open").stdout)
    assert "model-written" not in told and "(model-written)" in akq("ranges", "limp").stdout
    for depth in ("0", "nan", "$40", "deep"):
        assert "a number of big blinds" in akq("ranges", "--depth", depth).stderr


def test_a_copy_of_the_ranges_replaces_them_and_is_never_overwritten(akq, akq_json, home):
    akq("ranges", "--copy", "--depth", "40")
    assert not any(row["own"] for row in akq_json("ranges")[0]["ranges"])
    (copy := home / "preflop-ranges.toml").write_text('"btn open" = "AA"')
    assert akq("ranges", "--copy").exit_code == 2 and "AA" in copy.read_text()
    (listed,) = akq_json("ranges")
    assert [(row["name"], row["range"]) for row in listed["ranges"] if row["own"]] == [
        ("BTN open", "AA")
    ]
