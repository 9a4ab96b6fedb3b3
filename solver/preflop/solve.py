"""Solving a whole preflop game.

With more than two seats CFR has no guarantee, so a solution says what each best response gains.
"""

from __future__ import annotations

from solver.preflop.game import PreflopGame
from solver.preflop.payoffs import Payoffs
from solver.preflop.regrets import Regrets
from solver.preflop.solution import Solution
from solver.preflop.stored import Stored
from solver.preflop.tree import Tree
from solver.progress import Progress, Report, quiet

# A solve runs on past its planned iterations until no seat gains this many big blinds a hand.
PROMISED_GAP = 0.005
# Work is iterations times the tree's choices, and a million take about 12 seconds. The most work
# counts the three-way payoffs too, so that any solve ends within a minute.
_PLANNED_WORK, _MOST_WORK = 1_150_000, 4_200_000
_ITERATIONS_A_REFRESH = 3.5  # Working out the three-way payoffs takes as long as this many.
_MOST_OVERRUN = 4


def solve(game: PreflopGame, report: Report = quiet, target: float = PROMISED_GAP) -> Solution:
    """Solve as finely as the tree's size allows, and on to a gap of `target` big blinds if it can.

    The result says how near it came. `report` may raise to cancel. The same game always gives the
    same solution.
    """

    def on_step() -> None:
        report(Progress("Building the tree"))

    cfr = Cfr(Payoffs(Tree(game, on_step), on_step))
    choices = len(cfr.tree.index) + 1
    work = choices * (1 + _ITERATIONS_A_REFRESH / cfr.between_refreshes)
    # This is more than the promised gap needs, so that rare nodes settle too.
    planned = min(1000 if choices <= 21 else 500, _PLANNED_WORK // choices)
    most = min(_MOST_OVERRUN * planned, int(_MOST_WORK / work))
    best = None
    for last in range(planned, most + 1, planned // 2):
        while (done := cfr.iterations) < last:
            report(Progress("Solving", min(done / planned, 1), f"iteration {done:,}"))
            cfr.iterate()
        solution = cfr.solution()
        if best is None or solution.gap < best.gap:
            best = solution
        if best.gap <= min(target, PROMISED_GAP) * game.chip_value:
            break
    assert best
    return best


class Cfr(Regrets):
    """The iterations on a game's whole tree."""

    def solution(self) -> Solution:
        stored = Stored.of(self.payoffs, self.settled())
        return Solution(self.tree.game, stored, self.payoffs.realisation)
