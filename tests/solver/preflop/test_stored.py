import msgspec
import numpy as np
import pytest

from solver.preflop import nodes
from solver.preflop.all_ins import PRIOR, chances_seen, heads_up
from solver.preflop.game import PreflopGame
from solver.preflop.outlook import outlooks
from solver.preflop.payoffs import Payoffs, Ranges
from solver.preflop.realisation import shipped
from solver.preflop.solution import Solution
from solver.preflop.solve import Cfr
from solver.preflop.stored import Stored
from solver.preflop.tree import Tree

GAME = PreflopGame((40, 25, 60), ante=0.1, raises=(2, "3x", "2x"), rake=0.05, rake_cap=2)


@pytest.fixture(scope="module")
def cfr():
    cfr = Cfr(Payoffs(Tree(GAME)))
    for _ in range(30):
        cfr.iterate()
    return cfr


def test_evs_found_a_branch_at_a_time_are_those_of_the_whole_tree(cfr):
    strategies, tree = cfr.settled(), cfr.tree
    whole = outlooks(cfr.payoffs, Ranges.played(tree, strategies, cfr.firsts), strategies)
    loaded = Solution.from_bytes(GAME, cfr.solution().to_bytes())
    for node in filter(lambda node: node.is_choice, tree.nodes):
        giving_up = [[-child.put_in(node.seat)] for child in node.children]
        expected = np.maximum(whole[node.key][0], giving_up)
        assert loaded.evs(node) == pytest.approx(expected, abs=1e-4)


def test_the_first_decision_of_a_stored_game_needs_no_tree(cfr):
    data = cfr.solution().to_bytes()
    nodes.start_of.cache_clear()
    loaded = Solution.from_bytes(GAME, data)
    assert loaded.margins(loaded.start).any()
    assert "children" not in vars(loaded.start)


def test_a_new_fit_of_the_flops_makes_a_stored_game_stale(cfr):
    refitted = msgspec.structs.replace(shipped(), rake_growth=0.123)
    with pytest.raises(ValueError, match="another game"):
        Stored.from_bytes(GAME, refitted, cfr.solution().to_bytes())


def test_choices_are_those_that_enough_hands_reach(cfr):
    solution = cfr.solution()
    common = [n.key for n in cfr.tree.nodes if n.is_choice and solution.present(n).sum() >= 0.01]
    assert [node.key for node in solution.choices(0.01)] == common


def test_the_short_way_to_remove_cards_is_exact():
    reach = PRIOR.cumsum()
    assert chances_seen(reach) == pytest.approx(heads_up().meets @ reach, abs=1e-12)
