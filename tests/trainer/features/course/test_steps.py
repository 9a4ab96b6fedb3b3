"""The course's steps, played by programs that know the answer, or do not."""

from itertools import pairwise

import pytest

from tests.helpers import answer, judged, mostly_slow, play_out
from trainer.decks.catalogue import RIGHT_NEEDED, load_deck, steps
from trainer.decks.deck import deck_of
from trainer.decks.preflop import BUILT_IN as PREFLOP
from trainer.drill.drill import Drill
from trainer.features.course.entry import TakeStep

DECK_STEPS = [name for name, step in steps().items() if step.tests and name not in PREFLOP]


def step(context, name=None, seed=1, tests_only=False):
    return Drill(TakeStep(name, seed, tests_only).source(context))


def best(problem):
    """The action that the roll picks or, where that loses EV, the best one."""
    verdict = problem.grader.verdict(problem.state, problem.index, problem.state.menu[0])
    rolled = problem.question.roll and verdict.rolled(problem.question.roll)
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


@pytest.mark.sweep
@pytest.mark.parametrize("name", mostly_slow(DECK_STEPS, "clairvoyance", "price", "akqjt9-raises"))
def test_a_player_who_knows_the_answer_passes_within_25_questions(context, name):
    drill = play_out(step(context, name), player())
    assert passed(context) == {name}  # with no summary asked for
    assert len(drill.answers) <= 20  # The lesson may ask five more.
    assert judged(drill).standing.is_pass


def habit(**plays):
    """A player who always does the same with each card: its first play if it is checked to."""
    return lambda problem: plays[problem.question.hand][bool(problem.state.to_call)]


@pytest.mark.parametrize("name", ["clairvoyance", "price", "kuhn", "traps", "hunted"])
@pytest.mark.parametrize(("queen", "king"), [("x", "c"), ("b", "f")])
def test_no_fixed_habit_fills_the_meter(context, name, queen, king):
    bet = "b145" if name == "traps" else "b"
    lazy = habit(A=(bet, "c"), K=("x", king), Q=(queen.replace("b", bet), "f"))
    drill = play_out(step(context, name), lazy)
    standing = drill.source.standing
    assert standing.right < RIGHT_NEEDED and "You still need" in standing.text
    assert step(context, name, seed=2).source.standing == standing  # as after a restart


def test_every_need_can_be_dealt():
    for each in steps().values():
        deals = {(dealt.line, dealt.hands) for dealt in each.deals}
        assert {need[:2] for need in each.needs} <= deals
        assert bool(each.tests) <= (2 <= sum(len(need[2]) for need in each.needs) <= RIGHT_NEEDED)


@pytest.mark.parametrize(
    ("typed", "remark"),
    [("b40", ""), ("b75", "wrong size"), ("x", "follow the roll")],
)
def test_a_bluff_counts_only_by_the_roll_and_in_the_right_size(context, typed, remark):
    drill = step(context, "akq")
    while True:
        drill.begin(drill.draw())
        problem = drill.exercise.problem
        if problem.question.hand == "Q" and best(problem) != "x":
            break
        answer(drill, best(problem))
    before, answered = drill.source.standing.right, answer(drill, typed)
    assert answered.is_correct and remark in drill.source.credit_for(answered).remark
    assert drill.source.standing.right == before + (not remark)
    assert step(context, "akq").source.standing == drill.source.standing


def test_price_changes_its_bet_for_every_hand(context):
    drill = play_out(step(context, "price"), player())
    bets = [deck_of(each.drill).game.rules.bets for each in drill.answers[:RIGHT_NEEDED]]
    assert all(this != following for this, following in pairwise(bets))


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


def test_the_tests_alone_pass_a_step(context):
    drill = play_out(step(context, tests_only=True), player())
    assert [each.question.kind for each in drill.answers] == ["build", "build"]
    assert passed(context) == {"clairvoyance"}


def test_the_command_goes_straight_to_the_tests(akq_json, akq):
    *events, summary = akq_json("course", "--test", "--seed", 1, typed="hint\n" + "A = b\n" * 3)
    assert [each["event"] for each in events[:3]] == ["decision", "hint", "decision"]
    grades = [each for each in events if each["event"] == "grade"]
    assert [each["passed"] for each in (*grades, summary)] == [False] * 4
    assert "does not count" in grades[0]["remark"] and grades[1]["remark"] is None
    quiz = akq_json("course", "arithmetic", "--test", typed="99\n")
    assert (quiz[0]["kind"], quiz[1]["passed"]) == ("arithmetic", False)
    assert "did you mean 'kuhn'" in akq("course", "khun", "--plain").stderr
    assert "has no test" in akq("course", "opening", "--test", "--plain").stderr


@pytest.mark.parametrize(
    ("name", "typed"),
    mostly_slow(
        [
            ("arithmetic", "33"),
            ("all-in", "c"),
            ("defend-preflop", "premiums, 88+, AQs, AJs, KQs, AQo"),
            ("defend-flop", "pairs, gutshots"),
        ],
        ("arithmetic", "33"),
        ("defend-preflop", "premiums, 88+, AQs, AJs, KQs, AQo"),
    ),
)
def test_one_answer_passes_no_quiz(context, name, typed):
    assert not judged(play_out(step(context, name), lambda _: typed)).standing.is_pass
    assert not passed(context)


def test_a_question_that_is_asked_again_counts_once_toward_a_quiz(akq_json):
    for _ in range(2):
        *_, summary = akq_json("play", "defend-preflop", "--hands", 1, typed="premiums\n")
    assert "1 of 5 answers" in summary["pass_note"]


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
