"""The grade of one decision in a real hand, in words."""

from __future__ import annotations

from typing import cast

from solver.words import listing
from trainer.drill.context import Context
from trainer.features.hands.decisions import PREFLOP, Decision
from trainer.features.hands.gradings import SavedHand
from trainer.features.hands.preflop_verdicts import explain
from trainer.features.hands.records import HandHistory
from trainer.features.hands.store import HandStore
from trainer.features.hands.turns import turn_of
from trainer.records.answer import DecisionAnswer
from trainer.records.grades import DEPENDS, MISTAKES
from trainer.records.wording import share


def reasons_for(saved: SavedHand, decision: Decision, context: Context) -> list[str]:
    """The verdict first, and then its grounds. It may have to load a solution."""
    if decision.grade is None:
        return in_brief(decision)
    if decision.street == PREFLOP:
        told = explain(cast("HandHistory", saved.hand), decision.number)
        return [f"{told.headline}.", told.reason, *told.notes] if told else in_brief(decision)
    assert saved.grading is not None
    answer_id = saved.grading.decisions[turn_of(saved, decision.number)].answer_id
    answers = cast("list[DecisionAnswer]", HandStore(context.store).answers(saved.grading))
    verdict, *grounds = in_brief(decision)
    why = [each.verdict.why for each in answers if each.id == answer_id]
    return [verdict, *filter(None, why), *grounds, *saved.grading.notes]


def in_brief(decision: Decision) -> list[str]:
    """What the decision's own row can tell."""
    if decision.grade is None:
        return [f"Not graded: {decision.reason}." if decision.reason else "It is not graded yet."]
    first_pass = "This grade is from the first pass, which solves roughly." * decision.is_quick
    return [*filter(None, (_verdict(decision), _mix(decision), first_pass))]


def is_near(decision: Decision) -> bool:
    """Whether it shows a loss, but one too small to count as a mistake."""
    return decision.grade == "correct" and (decision.lost or 0) > 0.005


def _verdict(decision: Decision) -> str:
    if decision.grade == DEPENDS:
        return "It depends on how the villain plays."
    lost = f"{decision.lost or 0:,.2f}bb"
    margin = f", give or take {decision.margin:,.2f}" if round(decision.margin or 0, 2) else ""
    if decision.grade in MISTAKES:
        best = "Another size" if decision.best == decision.action else f"A {decision.best}"
        return f"{best} is better. Your {decision.action} lost {lost}{margin}."
    if is_near(decision) and margin:
        return f"Too close to call: your {decision.action} lost {lost}{margin}."
    if decision.is_close:
        return f"Too close to call: this solve may be out by {decision.margin or 0:,.2f}bb."
    return f"Your {decision.action} is right."


def _mix(decision: Decision) -> str:
    if decision.grade == DEPENDS:
        return ""
    is_free = decision.price is None
    wager = "bets" if is_free and decision.street != PREFLOP else "raises"
    verbs = "folds", "checks" if is_free else "calls", wager
    chances = zip(verbs, (decision.folds, decision.calls, decision.raises), strict=True)
    mix = [f"{verb} {share(chance)}" for verb, chance in chances if chance and chance >= 0.005]
    return f"With this hand the solver {listing(mix, 'and')} of the time." if mix else ""
