import numpy as np
import pytest

from tests.helpers import costs_the_same, grader_of, judged, play_out, retry
from trainer.drill.deck_source import DeckSource
from trainer.drill.drill import Drill
from trainer.features.explorer.explorer import Explorer, NodeRows
from trainer.records.answer import against


@pytest.fixture
def facing_a_bet():
    explorer = Explorer(grader_of("clairvoyance"))
    assert explorer.go(0) and explorer.go(1)
    assert explorer.state.text == "x b50"
    return explorer


def test_it_walks_the_tree_with_both_ranges(facing_a_bet):
    ace, queen = facing_a_bet.reach(1)
    assert queen / ace == pytest.approx(1 / 3)
    assert facing_a_bet.evs()[:, 0] == pytest.approx([0, 0], abs=1e-6)
    assert not facing_a_bet.go(1)
    assert (facing_a_bet.back(), facing_a_bet.state.text) == (1, "x")


@pytest.mark.parametrize(
    ("calls", "gain", "answer"), [(0.8, (0.8 - 2 / 3) / 2, "x"), (0, 2 / 3, "b50")]
)
def test_a_supposed_frequency_meets_its_best_response(facing_a_bet, calls, gain, answer):
    facing_a_bet.suppose(0, 1, calls)
    assert facing_a_bet.gain == pytest.approx(gain)
    node, hand, action = facing_a_bet.biggest_change()
    assert (node.text, hand, action.label) == ("x", 1, answer)
    facing_a_bet.reset()
    assert (facing_a_bet.gain, facing_a_bet.biggest_change()) == (0, None)
    assert facing_a_bet.strategy(facing_a_bet.state)[1, 0] == pytest.approx(2 / 3)


def test_a_node_gives_the_whole_ranges_frequencies_and_each_equity(facing_a_bet):
    (king,) = NodeRows(facing_a_bet).classes()
    assert king.equity == pytest.approx(1 / 4)  # One bet in four is a bluff.
    facing_a_bet.suppose(0, 1, 0)
    facing_a_bet.back()
    assert NodeRows(facing_a_bet).overall() == pytest.approx([0, 1], abs=1e-6)
    facing_a_bet.reset()
    assert NodeRows(facing_a_bet).overall() == pytest.approx([1 / 3, 2 / 3])


def test_solve_gives_the_same_figures(akq_json):
    nodes = akq_json("solve", "clairvoyance")[0]["nodes"]
    assert nodes["x"]["frequencies"] == pytest.approx([1 / 3, 2 / 3], abs=1e-3)
    assert nodes["x b50"]["equity"] == pytest.approx({"K": 1 / 4}, abs=1e-3)


def drill_from(explorer, context):
    context.graders[explorer.gto.deck] = explorer.gto
    return Drill(DeckSource(explorer.gto.deck, explorer.drill_options(), context))


@pytest.mark.parametrize("name", ["kuhn", "akqjt9", "river-polar"])
def test_a_supposed_villain_plays_exactly_as_supposed(context, name):
    explorer = Explorer(grader_of(name))
    seat, first = explorer.state.seat, explorer.state
    explorer.suppose(0, 0, 0.35, whole_class=True)
    explorer.suppose(1, len(first.menu) - 1, 0.6)
    if explorer.go(0) and explorer.go(1):
        explorer.suppose(1, 1, 0.15)
    grader = drill_from(explorer, context).draw().grader
    assert not np.allclose(grader.villain(first), explorer.gto.villain(first))
    for state in first.walk():
        if state.is_choice and state.seat == seat:
            assert grader.villain(state) == pytest.approx(explorer.strategy(state), abs=1e-12)
    extra = grader.best_value(1 - seat) - explorer.gto.best_value(1 - seat)
    assert extra == pytest.approx(explorer.gain)


def test_mistakes_against_a_supposed_villain_are_retried_against_it(context, facing_a_bet):
    facing_a_bet.suppose(0, 1, 0)  # The king always folds, so a bluff wins the pot of 2.
    facing_a_bet.back()
    drill = play_out(drill_from(facing_a_bet, context), lambda _: "x")
    assert judged(drill).exploit.on_offer > 0
    first = context.store.mistakes()[0].record
    assert (first.question.hand, first.verdict.ev_lost) == ("Q", pytest.approx(2))
    assert "against supposed" in against(first.drill)
    assert costs_the_same(context, first)
    assert retry(context, first, "b50").is_correct
