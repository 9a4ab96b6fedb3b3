"""The course's steps, played by programs that know the answer, or do not."""

from itertools import pairwise

import pytest

from tests.helpers import answer, judged, mostly_slow, play_out
from trainer.decks.catalogue import RIGHT_NEEDED, load_deck, steps
from trainer.drill.drill import Drill
from trainer.features.course.entry import TakeStep

DECK_STEPS = [name for name, step in steps().items() if step.tests]


def step(context, name=None, seed=1):
    return Drill(TakeStep(name, seed).source(context))


def best(problem):
    """The action that the roll picks or, where that loses EV, the best one."""
    verdict = problem.grader.verdict(problem.state, problem.index, problem.state.menu[0])
    rolled = verdict.rolled(problem.question.roll)
    is_sound = rolled and verdict.grade_for(rolled.ev) == "correct"
    return (rolled if is_sound else verdict.best).action.exact_label


def by_class(problem):
    """The equilibrium as a person could state it: by class, and to the nearest 5%."""
    equilibrium, state = problem.gto.equilibrium, problem.state
    buckets = problem.buckets
    mixes = buckets.mean(equilibrium.strategy(state), equilibrium.own_reach(state))
    groups = []
    for name, mix in zip(buckets.names, mixes.T, strict=True):
        edges = (20 * mix.cumsum()).round().astype(int).tolist()
        shares = zip(state.menu, edges, [0, *edges], strict=False)
        play = [f"{action.label}:{end - start}/20" for action, end, start in shares if end > start]
        groups += [f"{name} = {' '.join(play)}"] * (name in problem.classes)
    return "; ".join(groups)


def player(build=by_class, decide=best):
    return lambda problem: (build if problem.question.kind == "build" else decide)(problem)


def passed(context):
    return {drill.deck for drill in context.store.stats.tallies() if drill.passed}


@pytest.mark.parametrize("name", mostly_slow(DECK_STEPS, "clairvoyance", "price", "akqjt9-raises"))
def test_a_player_who_knows_the_answer_passes_within_25_questions(context, name):
    drill = play_out(step(context, name), player())
    assert passed(context) == {name}  # with no summary asked for
    assert len(drill.answers) <= 25
    assert judged(drill).standing.is_pass


@pytest.mark.sweep
@pytest.mark.parametrize("name", mostly_slow(DECK_STEPS, "clairvoyance", "akqjt9"))
@pytest.mark.parametrize("action", [0, -1])
def test_one_action_with_every_hand_passes_no_step(context, name, action):
    def always(problem):
        classes = problem.classes
        return "; ".join(f"{each} = {problem.state.offered[action].label}" for each in classes)

    play_out(step(context, name), player(always))
    assert not passed(context)


@pytest.mark.parametrize(
    ("name", "strategy"),
    [
        ("clairvoyance", "A = b50"),
        ("clairvoyance", "A = b50; Q = b50:0.5"),
        ("akq", "A = b41"),
        ("akq", "A = b100; Q = b100:0.5"),
        ("akqjt9", "A = b124; 9 = b124:0.55"),
        ("akqjt9", "A, K = b50; 9 = b50:2/3"),
    ],
)
def test_the_wrong_frequencies_or_sizes_do_not_pass(context, name, strategy):
    drill = play_out(step(context, name), player(lambda _: strategy))
    assert [each.is_correct for each in drill.answers] == [True] * RIGHT_NEEDED + [False] * 3
    assert not passed(context)


@pytest.mark.parametrize("seed", range(3))
def test_price_changes_its_bet_so_that_the_numbers_of_step_1_fail(context, seed):
    def step_1(problem):
        return "K = c:2/3" if problem.state.to_call else "A = b; Q = b:1/3"

    drill = play_out(step(context, "price", seed), player(step_1))
    bets = [load_bet(each) for each in drill.answers[:RIGHT_NEEDED]]
    assert all(this != following for this, following in pairwise(bets))
    assert not any(each.is_correct for each in drill.answers[RIGHT_NEEDED:])


def load_bet(answered):
    return max(option.percent for option in answered.verdict.options) or answered.question.line


def test_early_slips_cost_only_themselves(context):
    drill, slips = step(context, "akq"), iter(range(6))
    play_out(drill, player(decide=lambda p: best(p) if next(slips, None) is None else "b300"))
    assert passed(context) == {"akq"}
    assert len(drill.answers) == 6 + RIGHT_NEEDED + 1


def test_right_answers_add_up_across_sittings_and_games(context):
    first = step(context, "price")
    for _ in range(4):
        first.begin(first.draw())
        answer(first, best(first.exercise.problem))
    second = step(context, "price", seed=2)
    assert second.source.standing.meter == (4, RIGHT_NEEDED + 2)
    assert len(play_out(second, player()).answers) == RIGHT_NEEDED - 4 + 2
    assert step(context, "price").source.standing.meter[0] == 0  # A passed step starts afresh.
    assert passed(context) == {"price"}


def test_an_answer_given_with_the_hint_does_not_count(context):
    drill = step(context)

    def peeking(problem):
        if problem.question.kind == "build" or len(drill.answers) < 2:
            assert drill.hint() == load_deck("clairvoyance").lesson
        return player()(problem)

    play_out(drill, peeking)
    assert all(each.is_correct for each in drill.answers)
    assert not passed(context)
    assert step(context).source.standing.meter == (RIGHT_NEEDED, RIGHT_NEEDED + 2)


def test_an_ordinary_drill_passes_no_step(akq_json, context):
    *_, summary = akq_json("play", "akq", "--seat", "oop", "--hands", 3, typed="f\n" * 3)
    assert summary["passed"] is None and not passed(context)


def test_the_command_plays_the_next_step_to_its_end(akq_json, akq):
    *events, summary = akq_json(
        "course", "--test", typed="hint\nA = b\nA = b; Q = b:1/3\nK = c:2/3\n"
    )
    assert summary["passed"] is True
    assert [each["event"] for each in events[:3]] == ["decision", "hint", "decision"]
    assert [each["passed"] for each in events if each["event"] == "grade"] == [False, True, True]
    assert akq_json("course")[0]["deck"] == "price"
    assert akq_json("course", "arithmetic")[0]["kind"] == "arithmetic"
    assert "did you mean 'kuhn'" in akq("course", "khun", "--plain").stderr


def test_the_opening_brings_in_one_idea_at_a_time(akq):
    told = akq("course", "opening", "--plain", typed="x\nx\nb\nc\nb\n").stdout
    hands = told.split("\nHand ")[1:]
    assert len(hands) == 5 and "a bet could have won more" in hands[0]
    for word, first in {
        "OOP.": 1,
        "EV": 2,
        "quilibrium": 2,
        "equity": 3,
        "mix": 3,
        "roll": 4,
    }.items():
        assert [word in hand for hand in hands].index(True) == first, word
    assert "IP" not in hands[0]
