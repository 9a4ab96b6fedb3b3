"""Finding IP's best bet sizes in a half-street game.

Add the size that gains most against the villain's best reply to it, move all sizes uphill in the
value of the game, and repeat until no size gains. Sizes are kept to two decimals, as they print.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from solver.best_response import BestResponse, Strategies, as_policy
from solver.betting import IP, OOP, Rules, State
from solver.cfr import Cfr
from solver.payoffs import Floats, Payoffs
from solver.progress import Progress, Report
from solver.replies import Replier, Subgame
from solver.tree import build_tree

_WORTH_ADDING = 2e-8  # of the pot
_GAP = 1e-13  # the value is flat near a best size: 0.01 off costs about 1e-10
_RESIDUE_GAP = 1e-9
_MOST_ITERATIONS = 20_000
_MOST_ROUNDS = 40
_PROBE_RATIO = 1.1
_NEAR_RATIOS = (0.96, 0.99, 0.998, 1.002, 1.01, 1.04)
_FIRST_STEP = 0.16  # of a size
_SMALLEST_STEP = 0.01  # per cent of the pot


class SizeSearch:
    def __init__(self, rules: Rules, payoffs: Payoffs, report: Report) -> None:
        self._rules, self._payoffs, self._report = rules, payoffs, report
        self._turn = State(rules).children[0]
        self._replier = Replier(payoffs, IP)
        self._can_be_dealt = payoffs.matches(IP, payoffs.weights[OOP]) > 0
        self.iterations = 0

    def run(self) -> tuple[Rules, Strategies]:
        """The rules with the sizes found, and an equilibrium over their menu."""
        # An unused size stays in: it may be what keeps the villain's other replies honest.
        sizes: list[float] = []
        for _ in range(_MOST_ROUNDS):
            used, solved = self._equilibrium(sizes)
            addition = self._most_gainful(sizes, self._values(sizes, solved))
            if addition is None:
                break
            sizes.append(addition)
            sizes = self._climb(sizes, self._equilibrium(sizes)[0])
        else:
            used, solved = self._equilibrium(sizes)
        rules = replace(self._rules, found_bets=tuple(sorted(used)))
        return rules, self._over_menu(rules, sizes, solved)

    def _start(self, sizes: Iterable[float]) -> State:
        return State(replace(self._rules, bets=((), tuple(sizes))))

    def _solve(self, sizes: list[float]) -> Cfr:
        shown = ", ".join(f"{size:.1f}%" for size in sorted(sizes))
        self._report(Progress("Searching for sizes", detail=shown))
        cfr = Cfr(build_tree(self._start(sizes), self._payoffs)).run(_GAP, _MOST_ITERATIONS)
        self.iterations += cfr.iterations
        return cfr

    def _equilibrium(self, sizes: list[float]) -> tuple[list[float], Strategies]:
        """The sizes that are used, and the strategies."""
        strategies = self._solve(sizes).strategies(_RESIDUE_GAP)
        turn = self._start(sizes).children[0]
        chances = dict(zip(turn.menu, strategies[turn.key], strict=True))
        used = [size for size in sizes if chances[turn.wager(size)][self._can_be_dealt].any()]
        return used, strategies

    def _values(self, sizes: list[float], strategies: Strategies) -> Floats:
        response = BestResponse.against(as_policy(strategies), self._payoffs, IP)
        return response.values(self._start(sizes))

    def _subgame(self, after: State) -> Subgame:
        return Subgame(self._replier, after, self._payoffs.weights[OOP])

    def _legal(self, size: float) -> float:
        return self._turn.wager(round(size, 2)).percent

    def _most_gainful(self, sizes: list[float], values: Floats) -> float | None:
        def gain(size: float) -> float:
            subgame = self._subgame(self._turn.after(self._turn.wager(size)))
            return subgame.gain(subgame.safest(values), values)

        steps = np.arange(np.log(self._turn.max_percent) / np.log(_PROBE_RATIO) + 1)
        probes = [
            *(float(size) for size in _PROBE_RATIO**steps),
            *self._turn.listed_sizes,
            *(size * ratio for size in sizes for ratio in _NEAR_RATIOS),
        ]
        gains = {size: gain(size) for size in sorted({*map(self._legal, probes)} - {*sizes})}
        best = max(gains, key=gains.__getitem__, default=None)
        return best if best is not None and gains[best] > _WORTH_ADDING else None

    def _climb(self, sizes: list[float], movable: list[float]) -> list[float]:
        """A compass search: unlike a bracketing one, it is not lost where a size goes unused."""
        best = self._solve(sizes)
        steps = {sizes.index(size): size * _FIRST_STEP for size in movable}
        while steps:
            for place, step in list(steps.items()):
                for size in (self._legal(sizes[place] + step), self._legal(sizes[place] - step)):
                    if size in sizes:
                        continue
                    moved = [*sizes[:place], size, *sizes[place + 1 :]]
                    trial = self._solve(moved)
                    if trial.value() + trial.gap + _GAP < best.value() - best.gap:
                        sizes, best = moved, trial
                        break
                else:
                    steps[place] = max(step / 2, _SMALLEST_STEP)
                    if step <= _SMALLEST_STEP:
                        del steps[place]
        return sizes

    def _over_menu(self, rules: Rules, sizes: list[float], solved: Strategies) -> Strategies:
        start = State(rules)
        turn, values = start.children[0], self._values(sizes, solved)
        chances = dict(zip(self._start(sizes).children[0].menu, solved[turn.key], strict=True))
        mix = np.array([chances.get(action, np.zeros_like(values)) for action in turn.menu])
        mix[0, ~self._can_be_dealt] = 1 - mix[1:, ~self._can_be_dealt].sum(0)
        strategies = {start.key: solved[start.key], turn.key: mix}
        for after in turn.children[1:]:
            if after.key in solved:
                strategies[after.key] = solved[after.key]
            else:
                strategies.update(self._subgame(after).safest(values).strategies)
        return strategies
