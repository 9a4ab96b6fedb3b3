import random
from itertools import islice, pairwise

import pytest

from benchmarks.builds import following_advice, random_strategy
from solver.node_lock import NodeLock
from tests.helpers import grader_of, mostly_slow
from tests.trainer.features.builds.test_builder import answers, go
from trainer.decks.catalogue import load_deck
from trainer.features.builds.entry import Build
from trainer.features.builds.range_build import build_problem
from trainer.features.builds.source import build_at
from trainer.features.builds.strategy_text import write_groups
from trainer.features.review.entry import Review

NODES = [
    *(("clairvoyance", "x"), ("clairvoyance", "x b50"), ("kuhn", ""), ("akqjt9", "x")),
    *(("akqjt9-raises", "x"), ("streets", None), ("river-catch", None), ("river-block", None)),
    *(("turn-draw", None), ("flop-k84", None)),
]


def leak_of(problem, play):
    return NodeLock(problem.gto.equilibrium, problem.state, problem.chances(play)).gain


@pytest.mark.parametrize(("deck", "line"), mostly_slow(NODES, *NODES[:3]))
def test_following_the_advice_lowers_the_leak_until_the_build_is_correct(deck, line):
    problem, rng = build_at(grader_of(deck), line), random.Random(deck)
    for _ in range(5 if len(problem.reach) <= 3 else 1):
        verdicts = list(islice(following_advice(problem, random_strategy(problem, rng)), 20))
        assert verdicts[-1].grade == "correct"
        for before, after in pairwise(verdicts):
            assert after.leak < before.leak
            promised = float(before.why.split()[-1].rstrip("%."))
            assert 100 * after.leak / after.starting_pot == pytest.approx(promised, abs=0.06)


@pytest.mark.parametrize("deck", mostly_slow(["akqjt9", "akqjt9-raises"], "akqjt9"))
def test_no_hand_does_better_by_one_action_or_by_copying_the_equilibrium(deck):
    problem = build_at(grader_of(deck), "x")
    play = random_strategy(problem, random.Random(3))
    first, advised = islice(following_advice(problem, play), 2)
    for row in first.rows:
        pure = [{part.action: 1} for part in (*row.yours, *row.equilibrium)]
        for mix in (*pure, {part.action: part.chance for part in row.equilibrium}):
            other = f"{play}; {write_groups([(row.hand, mix)])}"
            assert advised.leak <= leak_of(problem, other) + 0.01 * first.leak


def test_a_wrong_size_is_changed_for_every_hand_at_once():
    problem = build_at(grader_of("akq"), "x")
    first, advised = following_advice(problem, "A = b150; Q = b150:0.3")
    assert first.why.startswith("Wherever you bet 150%, bet 41% instead.")
    assert advised.grade == "correct"


@pytest.mark.slow
def test_advice_to_play_more_like_the_solver_never_adds_to_the_loss():
    free = build_at(grader_of("turn-draw"), None)
    problem = build_problem(free.gto, free.state, allowed=1.0, alike=0.99)
    verdicts = list(islice(following_advice(problem, random_strategy(free, random.Random(0))), 20))
    assert verdicts[0].fault == "another plan" and verdicts[-1].grade == "correct"
    assert all(after.leak <= before.leak + 1e-6 for before, after in pairwise(verdicts))


def test_the_json_advice_is_a_whole_strategy_that_play_reads(akq_json):
    (wrong,) = akq_json("build", "clairvoyance", "--play", "A = b50")
    assert wrong["advice"]["text"].startswith("With Q, bet 50% about 1 time in 3.")
    (right,) = akq_json("build", "clairvoyance", "--play", wrong["advice"]["play"])
    assert (right["grade"], right["advice"]) == ("correct", None)


def test_typing_a_applies_the_advice_in_practice_but_not_in_a_test(akq):
    said = akq("build", "clairvoyance", "--plain", typed="a\nA = b50\na\n").stdout
    assert said.index("no advice to apply") < said.index("Type a to") < said.index("Correct")
    said = akq("course", "clairvoyance", "--test", "--plain", typed="A = x\na\n").stdout
    assert "Type a to" not in said and "Not graded" in said


@pytest.mark.slow
async def test_a_key_applies_the_advice_but_not_in_a_retry(launch, context):
    async with launch() as player:
        await go(player, Build(load_deck("clairvoyance")))
        await player.press("x", "enter")
        assert "apply the advice" in player.sees
        await player.press("a", "enter")
        assert "CORRECT" in player.sees and "apply the advice" not in player.sees
        assert answers(context)[-1] == "A = b50; Q = b50:0.333333"
        await go(player, Review(context.store.mistakes()))
        await player.press("enter", "a")
        assert "It leaks" in player.sees and "apply the advice" not in player.sees
