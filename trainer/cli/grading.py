"""`akq grade`."""

from __future__ import annotations

from dataclasses import replace

import click

from solver.errors import InputError
from solver.game.betting import Action
from solver.game.game import QUICK_SIZES, Game
from solver.progress import Report, solving_line
from trainer.decks.deck import Deck
from trainer.drill.villain_source import fixed_grader
from trainer.features.hands.as_played import notes_on
from trainer.features.hands.played_deck import deck_with_line
from trainer.folders import Folders
from trainer.grading.decision_problem import DecisionProblem, grade_keys
from trainer.grading.grader import Grader, NeverTakenError, load_grader
from trainer.lines.output import print_json, showing_progress, warn
from trainer.records.villain import GTO, MYSTERY, SHARK, VillainSpec
from trainer.villains.roster import named

_Found = tuple[DecisionProblem, Action, list[str]]  # The list has notes on what was assumed.


def grade_and_print(
    deck: Deck,
    villain: str,
    strength: float | None,
    hand: str,
    line: str,
    as_played: bool,
    as_json: bool,
) -> None:
    if villain in (MYSTERY, SHARK):
        raise InputError(f"{villain} has no fixed strategy to grade against; play it instead")
    spec, grade = named(deck, villain, strength), _as_played if as_played else _in_deck
    with showing_progress() as report:
        try:
            problem, action, notes = grade(deck, spec, hand, line, report)
        except NeverTakenError as error:
            hint = "; add --as-played to grade it against a guess at that range" * (not as_played)
            raise InputError(f"{error}{hint}") from None
    notes = [*notes, *filter(None, [deck.caveat])] if as_played else []
    verdict = problem.mark(action.exact_label)
    if as_json:
        print_json(grade_keys(verdict) | ({"notes": notes} if as_played else {}))
    else:
        told = problem.told(verdict, in_full=True, is_counted=False)
        click.echo("\n".join([*told, *(f"Note: {note}" for note in notes)]))


def _in_deck(deck: Deck, spec: VillainSpec, hand: str, line: str, report: Report) -> _Found:
    grader = fixed_grader(_load(deck, report), spec)
    state, index, action = grader.last_decision(hand, line, solving_line(report))
    problem = DecisionProblem(grader.at(state, state.seat), state, index)
    return problem, action, notes_on(grader, state, problem.question.hand)


def _as_played(deck: Deck, spec: VillainSpec, hand: str, line: str, report: Report) -> _Found:
    if deck.game.any_size:  # The sizes that the search finds stay, beside those that were played.
        rules = _load(deck, report).start.rules
        bets = (), tuple(sorted({*rules.found_bets, *QUICK_SIZES}))
        deck = replace(deck, game=Game(replace(deck.game.rules, bets=bets), deck.game.deal))
    deck, end = deck_with_line(deck, hand, line)
    if spec.name == GTO:
        return _in_deck(deck, spec, hand, end.key, report)
    try:
        unassumed = replace(deck, game=replace(deck.game, played=None))
        return _in_deck(unassumed, spec, hand, end.key, report)
    except NeverTakenError:
        problem, action, notes = _in_deck(deck, named(deck, GTO), hand, end.key, report)
        instead = f"{spec.name} never takes this line, so the grade is against the equilibrium."
        return problem, action, [instead, *notes]


def _load(deck: Deck, report: Report) -> Grader:
    return load_grader(deck, Folders.from_environment().cache, report, warn)
