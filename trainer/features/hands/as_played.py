"""Grading each decision of a hand that was really played."""

from __future__ import annotations

import uuid
from collections import Counter

from solver.chain.assumed import AssumedRanges
from solver.game.betting import State
from solver.holdem.cards import streets_left
from solver.progress import Progress, Report, counting, quiet
from solver.words import listing
from trainer.features.hands.gradings import GradedDecision
from trainer.features.hands.jobs import Job, Judged, Marked
from trainer.features.hands.played_deck import decisions_of, is_outside, played_deck
from trainer.grading.decision_problem import DecisionProblem
from trainer.grading.grader import Grader, load_grader
from trainer.grading.hand_strength import roles
from trainer.records.decision import Verdict
from trainer.records.wording import action_name, share

_CLASSES_NAMED, _LEAST_NAMED = 3, 0.05


def judge(job: Job, report: Report = quiet) -> Judged:
    """Solve the job's spot, and grade each decision. Nothing is saved. `report` may cancel it."""
    hand, warnings = job.spot.played, list[str]()
    deck, end = played_deck(hand, job.spot.steps, job.is_quick)
    if not (decisions := decisions_of(end, hand.seat)):
        return Judged(deck, end.key, [], [], warnings)

    def on_first_street(progress: Progress) -> None:
        stage = f"Solving the {hand.street}" if progress.stage == "Solving" else progress.stage
        report(Progress(stage, progress.done, progress.detail))

    gto, marked = load_grader(deck, job.cache, on_first_street, warnings.append), []
    for state, action in decisions:
        street, answer = streets_left(state.board)[0], action.exact_label
        grader = gto.reach(state, hand.seat, counting(report, f"Solving the {street}"))
        problem = DecisionProblem(grader, state, grader.locate(state, hand.cards))
        problem.prepare(answer, counting(report, f"Grading the {street}"))
        verdict = problem.mark(answer)
        marked.append(Marked(problem.question, answer, verdict, _in_brief(problem, verdict)))
    notes = notes_on(gto, decisions[-1][0], marked[-1].question.hand)
    return Judged(deck, end.key, marked, notes, warnings)


def _in_brief(problem: DecisionProblem, verdict: Verdict) -> GradedDecision:
    equilibrium, state = problem.grader.equilibrium, problem.state
    return GradedDecision(
        answer_id=uuid.uuid4().hex,
        street=streets_left(state.board)[0],
        concept=verdict.concept,
        action=verdict.chosen.action.label,
        best=verdict.best.action.label,
        ev_lost=None if verdict.bounds else verdict.ev_lost,
        grade=verdict.grade,
        bounds=verdict.bounds,
        margin=verdict.margin,
        # Against a guessed range, the frequencies would only repeat the guess.
        chances=None if equilibrium.is_guessed else verdict.chances_by_kind,
        role=roles(equilibrium, state)[problem.index],
        # Even a part of the quick solve's mix can turn out to be a mistake.
        too_close=verdict.grade == "correct" and verdict.doubt > 0,
        doubt=verdict.doubt,
    )


def notes_on(gto: Grader, decision: State, hand: str) -> list[str]:
    """Say what had to be assumed on the way to a decision. The grader must have solved that far."""
    seat, notes, ranges = decision.seat, [], gto.equilibrium.assumer
    if is_outside(gto.deck.game.deal, seat, hand):
        notes.append(
            f"{hand} is outside the range assumed for you. It is graded all the same, against a "
            "villain who does not expect it."
        )
    states = decision.history()
    for before, after, following in zip(states, states[1:], [*states[2:], None], strict=False):
        if not isinstance(ranges, AssumedRanges) or after.line[-1].card:
            continue
        if ranges.is_assumed(gto.equilibrium.at(before, seat), after):
            start = following if after.awaits_card and following else after
            notes.append(_assumed(gto.at(start, seat), before, after))
    return notes


def _assumed(grader: Grader, before: State, after: State) -> str:
    """Say which hands the villain is assumed to take an unexpected action with."""
    deal, payoffs, classes = grader.deal, grader.equilibrium.payoffs, Counter[str]()
    reach = payoffs.arriving[before.seat]
    for hand, weight in zip(deal[before.seat], (reach / reach.sum()).tolist(), strict=True):
        if weight:
            classes[deal.class_on(hand, before.board)] += weight
    most = [
        f"{name} ({share(weight)})"
        for name, weight in classes.most_common(_CLASSES_NAMED)
        if weight >= _LEAST_NAMED
    ]
    street = f" on the {streets_left(before.board)[0]}" if before.board else ""
    return (
        f"The solution never or hardly ever takes the villain's action{street} "
        f"({action_name(after.line[-1])}). It is assumed to be taken with the hands that lose "
        f"least by it{': ' * bool(most)}{listing(most, 'and') if most else ''}."
    )
