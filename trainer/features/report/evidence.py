"""Whether a sample shows a habit, or only chance and the solver's own error."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from trainer.features.hands.decisions import PREFLOP
from trainer.features.report.tallies import Cell, RiverCall
from trainer.grading.leaks.significance import LEEWAY, at_least_of_unlike

# A sound player's frequency may differ from ours, since solves have errors and a game has many
# equilibria. The leeway is a fixed part, and a tenth of the frequency or of its complement.
_LEEWAY_BEFORE_THE_FLOP, _LEEWAY_SHARE = 0.025, 0.1
# The share of a sound player's decisions that may be graded as mistakes, when a margin fails.
_FALSE_MISTAKES_BEFORE_THE_FLOP, _FALSE_MISTAKES = 0.02, 0.05


class Count(NamedTuple):
    """How often something happened, beside how often it would for the solver."""

    times: float
    trials: int
    mean: float
    variance: float
    leeway: float  # for each trial

    @property
    def share(self) -> float:
        return self.times / max(self.trials, 1)

    @property
    def solver_share(self) -> float:
        return self.mean / max(self.trials, 1)

    @property
    def chance(self) -> float:
        """At most how often a sound player's count is this high."""
        # Raising a trial's chance by the leeway adds no more than that to its variance.
        allowed = self.leeway * self.trials
        return at_least_of_unlike(
            self.times, self.trials, self.mean + allowed, self.variance + allowed
        )


def moves(cells: Sequence[Cell], move: int) -> Count:
    trials = sum(cell.compared for cell in cells)
    mean = sum(cell.means[move] for cell in cells)
    least = _LEEWAY_BEFORE_THE_FLOP if _is_preflop(cells) else LEEWAY
    return Count(
        sum(cell.compared for cell in cells if cell.move == move),
        trials,
        mean,
        sum(cell.variances[move] for cell in cells),
        least + _LEEWAY_SHARE * min(mean, trials - mean) / max(trials, 1),
    )


def mistakes(cells: Sequence[Cell]) -> Count:
    """Count the decisions that lost more than their margins. Smaller losses are no evidence."""
    leeway = _FALSE_MISTAKES_BEFORE_THE_FLOP if _is_preflop(cells) else _FALSE_MISTAKES
    return Count(sum(c.mistakes for c in cells), sum(c.times for c in cells), 0.0, 0.0, leeway)


def lost_calls(calls: Sequence[RiverCall]) -> Count:
    """Count the calls that lost, beside how many may lose if each just breaks even."""
    return Count(
        sum(1 - call.won for call in calls),
        len(calls),
        sum(1 - call.price for call in calls),
        sum(call.price * (1 - call.price) for call in calls),
        0.0,
    )


def _is_preflop(cells: Sequence[Cell]) -> bool:
    return bool(cells) and cells[0].place.street == PREFLOP
