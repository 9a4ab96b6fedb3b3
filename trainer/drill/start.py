"""Where a hand starts, if a drill begins after a line or deals only some hands."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from solver.errors import InputError, located
from solver.game.betting import SEAT_NAMES, State
from solver.game.payoffs import Floats
from solver.progress import Report, quiet, solving_line
from trainer.decks.deck import choice_after, hands_by_seat
from trainer.grading.grader import Grader
from trainer.records.grades import GRADE_LIMITS

_PLAIN_SHARE = 0.1


@dataclass(frozen=True)
class Start:
    seat: int  # the player's
    state: State
    reach: Floats  # The weights with which the player's hands are dealt.

    def chances(self, grader: Grader) -> Floats:
        """Return how often the player holds each hand here, against the grader's villain.

        All are 0 if the villain never takes the line. Every method here needs the grader for the
        start's own street.
        """
        villains = grader.responses[self.seat].opponent_reach(self.state)
        return self.reach * grader.equilibrium.payoffs.matches(self.seat, villains)

    def draw(self, grader: Grader, rng: random.Random, weights: Floats) -> tuple[int, int]:
        """Draw the indices of the player's hand and the villain's. `weights` scale the player's."""
        index = _pick(self.chances(grader) * weights, rng)
        villains = grader.responses[self.seat].opponent_reach(self.state)
        return index, _pick(villains * ~grader.equilibrium.payoffs.blocked(self.seat, index), rng)

    def at_close_decisions(self, gto: Grader) -> Start:
        """Return a start that deals fewer hands with an obvious play, as they teach little."""
        gto = gto.reach(self.state, self.seat)
        evs = np.nan_to_num(gto.responses[self.seat].evs(self.state, self.state.menu))
        is_wager = np.array([action.is_wager for action in self.state.menu])
        bets = (gto.equilibrium.strategy(self.state)[is_wager] > 0).any(0)
        second, best = np.sort(evs, axis=0)[-2:]
        is_close = best - second <= GRADE_LIMITS["mistake"] * self.state.grading_pot
        return replace(self, reach=self.reach * np.where(bets | is_close, 1, _PLAIN_SHARE))

    def best_value(self, grader: Grader) -> float:
        values = grader.responses[self.seat].values(self.state)
        return float(self.reach @ values / self.chances(grader).sum())


def starts_of(
    gto: Grader, seats: Sequence[int], line: str | None, only: str | None, report: Report = quiet
) -> list[Start]:
    """Return a start for each seat that can play the line. This may have to solve its sizes."""
    state = gto.start
    if line is not None:
        with located(key="from"):
            state = choice_after(state, line)
        if state.seat not in seats:
            raise InputError(f"{SEAT_NAMES[state.seat]} acts there, so play that seat", key="from")
        seats = [state.seat]
        gto = gto.reach(state, state.seat, solving_line(report))
    deal = gto.deal
    with located(key="only"):
        named = hands_by_seat(deal, seats, only) if only is not None else dict.fromkeys(seats, ())
    starts = []
    for seat, hands in named.items():
        dealt = np.array([not hands or each.name in hands for each in deal[seat]])
        dealt &= gto.equilibrium.payoffs.weights[seat] > 0
        # If none of these hands gets here in equilibrium, use the last node that one reaches.
        reaches = gto.equilibrium.reaches_back_from(state, seat)
        starts.append(Start(seat, state, next(r * dealt for r in reaches if (r * dealt).any())))
    return starts


def _pick(chances: Floats, rng: random.Random) -> int:
    return rng.choices(range(len(chances)), chances.tolist())[0]
