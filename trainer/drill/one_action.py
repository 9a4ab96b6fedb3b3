"""Plays that ignore the cards, such as calling every bet. A pass must clearly beat each of them."""

from __future__ import annotations

import itertools
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from solver.game.best_response import Reach
from solver.game.betting import Kind, State
from solver.game.payoffs import Floats
from trainer.drill.start import Start
from trainer.grading.grader import Grader
from trainer.records.decision import Option, Verdict
from trainer.records.grades import GRADE_LIMITS

CLEAR_LOSS = GRADE_LIMITS["correct"]  # of the pot

_DOING = {
    "check": "always checking",
    "bet": "always betting",
    "fold": "folding to every bet",
    "call": "calling every bet",
    "raise": "raising every bet",
}


class OneAction(NamedTuple):
    """A play that always takes the first of its kinds of action that is legal."""

    kinds: tuple[Kind, ...]

    def option(self, verdict: Verdict) -> Option:
        """Return what the play does in a graded decision.

        It bets the player's size if the player bet, and otherwise the best size, so that sizing
        alone cannot beat it. If none of its kinds is legal, it does as the player did.
        """
        kind = self._kind_among({each.kind for each in verdict.options})
        if kind in (None, verdict.chosen.kind):
            return verdict.chosen
        return max((each for each in verdict.options if each.kind == kind), key=lambda o: o.ev)

    def pots_lost(self, verdict: Verdict) -> float:
        return pots_lost_by(self.option(verdict), verdict)

    def name(self, verdicts: Collection[Verdict]) -> str:
        """Name the play by what it does in these decisions: "calling every bet"."""
        taken = {self._kind_among({each.kind for each in v.options}) for v in verdicts}
        doing = [words for kind, words in _DOING.items() if kind in taken]
        if "raise" in taken:  # Where it may not raise it calls or folds, which goes unsaid.
            doing = [_DOING[kind] for kind in (*_UNOPENED, "raise") if kind in taken]
        return " and ".join(doing) or "one action with every hand"

    def error_rate(self, grader: Grader, start: Start) -> float:
        """How many clear errors it makes a hand, in the decisions that the best play meets."""
        response = grader.responses[start.seat]

        def losses(state: State) -> Floats:
            evs = np.nan_to_num(response.evs(state, state.menu))
            behind: Floats = (evs.max(0) - evs) / state.grading_pot
            return behind

        def sound_play(state: State) -> Floats:
            is_sound = losses(state) <= CLEAR_LOSS
            chances: Floats = is_sound / is_sound.sum(0)
            return chances

        reach, errors = Reach(start.reach, start.seat, sound_play, start.state.key), 0.0
        for state in start.state.walk():
            if state.is_choice and state.seat == start.seat:
                kind = self._kind_among({action.kind for action in state.menu})
                if kind is not None:
                    loss = losses(state)[[action.kind == kind for action in state.menu]].min(0)
                    met = response.payoffs.matches(start.seat, response.opponent_reach(state))
                    errors += float((reach(state) * met) @ (loss > CLEAR_LOSS))
        dealt = float(start.chances(grader).sum())
        return errors / dealt if dealt else 0.0

    def _kind_among(self, kinds: Collection[Kind]) -> Kind | None:
        return next((kind for kind in self.kinds if kind in kinds), None)


def pots_lost_by(option: Option, verdict: Verdict) -> float:
    """Return the pots that an option loses, beyond what may be the solve's error."""
    return max(0.0, verdict.best_ev - option.ev - verdict.margin) / verdict.starting_pot


_UNOPENED: tuple[Kind, ...] = ("check", "bet")
_FACING: tuple[tuple[Kind, ...], ...] = (("call",), ("fold",), ("raise", "call"), ("raise", "fold"))
WHOLE_PLAYS = tuple(OneAction((a, *b)) for a, b in itertools.product(_UNOPENED, _FACING))
# These say only how to meet a bet. They must be beaten only where the deals show them to be wrong.
REPLIES = (OneAction(("call",)), OneAction(("fold",)))
