"""Why a verdict is what it is, worked out from the same numbers as the grade."""

from __future__ import annotations

from msgspec.structs import replace

from solver.game.betting import Action, State
from trainer.grading.explain.contrast import Contrast, concept_of
from trainer.grading.explain.why import line_of_why
from trainer.grading.explain.working import working
from trainer.grading.grader import Grader
from trainer.grading.mixes import mix_of
from trainer.records.decision import Verdict


def explained(grader: Grader, state: State, hand: int, action: Action) -> Verdict:
    """The verdict on an action, with its line of why and the arithmetic behind it."""
    return with_reasons(grader, state, hand, grader.verdict(state, hand, action))


def with_reasons(
    grader: Grader, state: State, hand: int, verdict: Verdict, premise: str = ""
) -> Verdict:
    """Add the explanation to a verdict. It mentions only the actions that the verdict lists.

    A real villain's range is an assumption, so the reason then opens by saying so, or with
    `premise` if one is given.
    """
    verdict = replace(verdict, concept=concept_of(grader, state, hand, verdict))
    verdict = replace(verdict, mix=mix_of(verdict))
    contrast = Contrast(grader, state, hand, verdict)
    why = line_of_why(contrast)
    if contrast.is_assumed:
        why = f"{premise or 'Against the assumed range'}, {why[0].lower()}{why[1:]}"
    return replace(verdict, why=why, working=tuple(working(contrast)))
