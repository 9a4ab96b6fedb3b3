"""Grading each decision of a hand that was really played."""

from __future__ import annotations

import uuid
from collections import Counter

from solver.chain.assumed import AssumedRanges
from solver.game.betting import SEAT_NAMES, State
from solver.holdem.cards import streets_left
from solver.progress import Progress, Report, counting, quiet
from solver.words import listing
from trainer.drill.context import Context
from trainer.drill.source import new_record
from trainer.features.hands.gradings import GradedDecision, Grading
from trainer.features.hands.played_deck import decisions_of, is_outside, played_deck
from trainer.features.hands.spots import Assumptions
from trainer.grading.decision_problem import DecisionProblem
from trainer.grading.grader import Grader
from trainer.records.answer import Answer, DecisionAnswer
from trainer.records.tally import REAL
from trainer.records.villain import GTO
from trainer.records.wording import action_name, share
from trainer.villains.roster import named

_CLASSES_NAMED, _LEAST_NAMED = 3, 0.05


def grade_spot(
    spot: Assumptions, number: int, context: Context, report: Report = quiet
) -> tuple[Grading, list[DecisionAnswer]]:
    """Solve the spot, and return its grading and an answer for each decision. Nothing is saved.

    `number` counts the hand's gradings, this one included. `report` may raise to cancel it.
    """
    hand = spot.played
    deck, end = played_deck(hand, spot.steps)
    if not (decisions := decisions_of(end, hand.seat)):
        return spot.grading(number, line=end.key), []

    def on_first_street(progress: Progress) -> None:
        stage = f"Solving the {hand.street}" if progress.stage == "Solving" else progress.stage
        report(Progress(stage, progress.done, progress.detail))

    gto, answers, streets = context.grader(deck, on_first_street), [], []
    record = new_record(deck, context, 0, 1, named(deck, GTO), SEAT_NAMES[hand.seat], REAL)
    for state, action in decisions:
        streets.append(streets_left(state.board)[0])
        grader = gto.reach(state, hand.seat, counting(report, f"Solving the {streets[-1]}"))
        problem = DecisionProblem(grader, state, grader.locate(state, hand.cards))
        problem.prepare(action.exact_label, counting(report, f"Grading the {streets[-1]}"))
        answers.append(
            Answer(
                id=uuid.uuid4().hex,
                drill=record,
                hand_number=1,
                answered_at=(now := context.clock()),
                utc_offset=context.utc_offset(now),
                question=problem.question,
                answer=action.exact_label,
                verdict=problem.mark(action.exact_label),
            )
        )
    notes = notes_on(gto, decisions[-1][0], answers[-1].question.hand)
    graded = tuple(map(_in_brief, answers, streets))
    grading = spot.grading(number, id=record.id, decisions=graded, line=end.key, notes=tuple(notes))
    return grading, answers


def _in_brief(answer: DecisionAnswer, street: str) -> GradedDecision:
    verdict = answer.verdict
    return GradedDecision(
        answer_id=answer.id,
        street=street,
        concept=verdict.concept,
        action=verdict.chosen.action.label,
        best=verdict.best.action.label,
        ev_lost=None if verdict.bounds else verdict.ev_lost,
        grade=verdict.grade,
        bounds=verdict.bounds,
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
