"""The answers that take no skill, and the pass mark that tells a test's solution from them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from solver.game.betting import Action
from solver.node_lock import NodeLock
from trainer.features.builds.problem import BuildProblem
from trainer.features.builds.range_build import RangeBuild
from trainer.features.builds.records import BuildAnswer
from trainer.grading.observations import nearest

Plan = Mapping[str, Mapping[Action, float]]  # How often each class of hands takes each action.

_STEPS = 20  # A person states a share in steps of 5%.
_CLEARANCE = 0.85  # A shortcut must miss the mark clearly, since a copy of it is never exact.
_ALIKE_CLEARANCE = 0.02  # The same, for the share of the range that plays as the solver does.


class Mark(NamedTuple):
    """A pass mark, or how a strategy does by the same two measures."""

    loss: float  # The leak or, with cards to come, the EV lost, as a share of the pot.
    alike: float  # The share of the range that plays as the solver plays its class.


def solution_of(problem: BuildProblem) -> Plan:
    """The equilibrium by class, as a verdict shows it."""
    mixes = problem.buckets.mean(problem.gto.equilibrium.strategy(problem.state), problem.reach)
    return {
        name: dict(zip(problem.state.menu, mix.tolist(), strict=True))
        for name, mix in zip(problem.buckets.names, mixes.T, strict=True)
        if name in problem.classes
    }


def as_stated(plan: Plan) -> Plan:
    """Round a plan as a person would state it."""
    rounded = {}
    for name, mix in plan.items():
        edges = np.round(_STEPS * np.cumsum([0, *mix.values()]))
        rounded[name] = dict(zip(mix, (np.diff(edges) / _STEPS).tolist(), strict=True))
    return rounded


def habits(problem: BuildProblem) -> list[Plan]:
    """One action with every hand. The first of these is what untouched sliders do."""
    return [{name: {action: 1.0} for name in problem.classes} for action in problem.state.menu]


def shown_in(answer: BuildAnswer) -> Plan:
    """The solution that the answer's verdict showed."""
    return {row.hand: {p.action: p.chance for p in row.equilibrium} for row in answer.verdict.rows}


def given_in(answer: BuildAnswer) -> Plan:
    return {row.hand: {p.action: p.chance for p in row.yours} for row in answer.verdict.rows}


def copies(plans: Iterable[Plan], problem: BuildProblem) -> Iterator[Plan]:
    """Other games' plans, with their sizes moved to the nearest here, or matched in order."""
    menu = problem.state.menu
    offered = [each for each in menu if each.is_wager]
    for plan in plans:
        used = dict.fromkeys(a for mix in plan.values() for a, share in mix.items() if share)
        sizes = sorted((each for each in used if each.is_wager), key=lambda each: each.percent)
        by_size = {action: nearest(action, menu) or menu[-1] for action in used}
        in_order = by_size | dict(zip(sizes, offered, strict=False))
        is_other = len(sizes) == len(offered) and in_order != by_size
        for move in [by_size, in_order] if is_other else [by_size]:
            yield {
                name: {to: sum(mix.get(a, 0.0) for a in used if move[a] == to) for to in menu}
                for name, mix in plan.items()
            }


def score_of(plan: Plan, problem: BuildProblem) -> Mark:
    """Measure a plan as its verdict would. A class that it leaves out checks or folds."""
    state, buckets = problem.state, problem.buckets
    mixes = [plan.get(name, {state.menu[0]: 1.0}) for name in buckets.names]
    chances = np.array([[mix.get(a, 0.0) for mix in mixes] for a in state.menu])[:, buckets.of]
    if isinstance(problem, RangeBuild):
        loss = float(problem.losses(chances).sum()) / state.grading_pot
        return Mark(loss, 1 - float(problem.unlike(chances).sum()))
    lock = NodeLock(problem.gto.equilibrium, state, dict(zip(state.menu, chances, strict=True)))
    return Mark(lock.gain / state.rules.pot, 1.0)


def fair_mark(problem: BuildProblem, usual: Mark, shortcuts: Iterable[Plan]) -> Mark | None:
    """Return a mark that the stated solution meets and no shortcut does, or None if there is none.

    It is the step's usual mark, with the loss that it allows cut down if a shortcut would meet it.
    """
    stated, loss = score_of(as_stated(solution_of(problem)), problem), usual.loss
    for plan in shortcuts:
        score = score_of(plan, problem)
        if score.alike >= usual.alike - _ALIKE_CLEARANCE:
            loss = min(loss, math.floor(1000 * _CLEARANCE * score.loss) / 1000)
        if loss <= max(stated.loss, 0):
            return None
    return Mark(loss, usual.alike) if stated.loss <= loss and stated.alike >= usual.alike else None
