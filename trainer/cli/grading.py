"""`akq grade`."""

from __future__ import annotations

import click

from solver.errors import InputError
from solver.progress import solving_line
from trainer.analysis.decision_problem import DecisionProblem, grade_keys
from trainer.analysis.grading import load_grader
from trainer.cli.output import print_json, showing_progress, warn
from trainer.decks.deck import Deck
from trainer.drills.villain_source import fixed_grader
from trainer.folders import Folders
from trainer.records.villain import MYSTERY, SHARK
from trainer.villains.roster import named


def grade_and_print(
    deck: Deck, villain: str, strength: float | None, hand: str, line: str, as_json: bool
) -> None:
    if villain in (MYSTERY, SHARK):
        raise InputError(f"{villain} has no fixed strategy to grade against; play it instead")
    spec = named(deck, villain, strength)
    with showing_progress() as report:
        gto = load_grader(deck, Folders.from_environment().cache, report, warn)
        grader = fixed_grader(gto, spec)
        state, place, action = grader.last_decision(hand, line, solving_line(report))
    problem = DecisionProblem(grader.at(state, state.seat), state, place)
    verdict = problem.mark(action.exact_label)
    if as_json:
        print_json(grade_keys(verdict))
    else:
        click.echo("\n".join(problem.told(verdict, in_full=True, is_counted=False)))
