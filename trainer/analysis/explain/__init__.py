"""Why a verdict is what it is, worked out from the same numbers as the grade."""

from __future__ import annotations

from msgspec.structs import replace

from solver.game.betting import Action, State
from trainer.analysis.explain.contrast import Contrast
from trainer.analysis.explain.why import line_of_why
from trainer.analysis.explain.working import working
from trainer.analysis.grading import Grader
from trainer.analysis.mixes import mix_of
from trainer.records.decision import Verdict


def explained(grader: Grader, state: State, hand: int, action: Action) -> Verdict:
    """The verdict on an action, with its line of why and the arithmetic behind it."""
    verdict = grader.verdict(state, hand, action)
    contrast = Contrast(grader, state, hand, verdict)
    why, parts = line_of_why(contrast), tuple(working(contrast))
    verdict = replace(verdict, concept=contrast.concept, why=why, working=parts)
    return replace(verdict, mix=mix_of(verdict))
