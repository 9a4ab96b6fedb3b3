"""Every step's drawn tests, tried with typed answers that take no skill."""

import pytest

from solver.progress import quiet
from tests.helpers import answer, mostly_slow, retry
from tests.trainer.features.course.test_steps import DECK_STEPS, by_class, passed, step
from trainer.decks.catalogue import load_deck, steps
from trainer.features.builds.draft import Draft
from trainer.features.builds.range_build import build_problem
from trainer.features.course.exam import node_of
from trainer.features.course.shortcuts import solution_of
from trainer.grading.observations import nearest


def copied(plan, problem):
    """Another game's solution, typed with the nearest sizes that this one has."""
    menu, groups = problem.state.menu, []
    for name in set(plan) & set(problem.classes):
        shares = dict.fromkeys(menu, 0.0)
        for action, share in plan[name].items():
            shares[nearest(action, menu) or menu[-1]] += share
        play = (f"{action.exact_label}:{min(share, 1):.4f}" for action, share in shares.items())
        groups.append(f"{name} = {' '.join(play)}")
    return "; ".join(groups)


def passes(problem, typed):
    problem.prepare(typed)
    return problem.mark(typed).grade == "correct"


@pytest.mark.parametrize("name", mostly_slow(DECK_STEPS, "clairvoyance", "akqjt9"))
def test_only_its_own_solution_passes_a_drawn_test(context, name):
    """Each test is missed once, and its second draw is met in another sitting."""
    for line in steps()[name].tests:
        lesson = build_problem(*node_of(context.grader(load_deck(name)), line, quiet))
        first = step(context, name, tests_only=True)
        first.begin(first.draw())
        missed = first.exercise.problem
        assert not answer(first, Draft(missed.held, missed.first_actions).text).is_correct

        second = step(context, name, tests_only=True)  # The same seed would draw the same again.
        second.begin(second.draw())
        test = second.exercise.problem
        shortcuts = [
            *(
                "; ".join(f"{each} = {action.exact_label}" for each in test.classes)
                for action in test.state.menu
            ),
            copied(solution_of(lesson), test),
            copied(solution_of(missed), test),
        ]
        assert [typed for typed in shortcuts if passes(test, typed)] == []
        assert not passed(context)
        assert answer(second, by_class(test)).is_correct
    assert passed(context) == {name}


@pytest.mark.parametrize("name", mostly_slow(["traps", "flop-865"], "traps"))
def test_review_asks_a_missed_test_again(context, name):
    drill = step(context, name, tests_only=True)
    drill.begin(drill.draw())
    test = drill.exercise.problem
    answer(drill, f"{test.classes[0]} = x")
    (due,) = context.store.due(context.clock())
    context.graders.clear()
    again = retry(context, due.record, by_class(test))
    assert again.is_correct and again.question.allowed == test.question.allowed
