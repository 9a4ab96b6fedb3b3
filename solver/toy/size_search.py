"""Finding IP's best bet sizes in a half-street game.

Add the size that gains most against the villain's best reply to it, move all sizes uphill in the
value of the game, and repeat until no size gains. Trial sizes have two decimals, as they print.
The value is so flat near a best size that each trial is a linear program: CFR would take too long
to tell neighbours apart.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from solver.game.best_response import Strategies
from solver.game.betting import IP, OOP, Rules, State
from solver.game.payoffs import Floats, Payoffs
from solver.game.reply_rule import Subgame
from solver.progress import Progress, Report
from solver.toy.reply_program import ReplyProgram

_WORTH_ADDING = 2e-8  # of the pot
_WORTH_MOVING = 1e-13  # a best size that is 0.01 off costs about 1e-10
_MOST_ROUNDS = 60
_PROBE_RATIO = 1.1
_NEAR_RATIOS = (0.96, 0.99, 0.998, 1.002, 1.01, 1.04)
_FIRST_STEP = 0.16  # of a size
_SMALLEST_STEP = 0.01  # per cent of the pot

_TWINS_WITHIN = 0.015


def _without_twins(usage: dict[float, float], quick: set[float]) -> list[float]:
    """Merge each pair of sizes that are one printable step apart.

    A best size that lies between two printable ones is found as a mix of both, at their mean.
    """
    sizes: list[float] = []
    for size in usage:
        last = sizes[-1] if sizes else math.nan
        if size - last < _TWINS_WITHIN and last in usage and quick.isdisjoint((last, size)):
            sizes[-1] = round(
                float(np.average([last, size], weights=[usage[last], usage[size]])), 6
            )
        else:
            sizes.append(size)
    return sizes


class SizeSearch:
    def __init__(self, rules: Rules, payoffs: Payoffs, report: Report) -> None:
        self._rules, self._payoffs, self._report = rules, payoffs, report
        self._node = State(rules).children[0]
        # An unused size stays in, since the threat of it may shape the replies to the others.
        self._sizes: list[float] = []

    def run(self) -> State:
        """Search, and return the start of the game in which IP has only the sizes it needs."""
        for _ in range(_MOST_ROUNDS):
            if (addition := self._most_gainful()) is None:
                break
            self._sizes.append(addition)
            self._climb()
        quick = {self._legal(size) for size in self._node.listed_sizes}
        self._sizes = sorted({*self._sizes, *quick})
        return self._start(_without_twins(self._used(), quick))

    def over_menu(self, found: State, solved: Strategies) -> tuple[State, Strategies]:
        """Widen an equilibrium of the game that `run` gave, to take in the quick sizes."""
        start = State(replace(self._rules, found_bets=found.children[0].listed_sizes))
        node, values = start.children[0], self._values(self._sizes)
        chances = dict(zip(found.children[0].menu, solved[node.key], strict=True))
        strategies = {
            start.key: solved[start.key],
            node.key: np.array([chances.get(action, 0 * values) for action in node.menu]),
        }
        for after in node.children[1:]:
            strategies.update(ReplyProgram(self._subgame(after, IP)).safest(values))
        return start, strategies

    def _start(self, sizes: Iterable[float]) -> State:
        return State(replace(self._rules, bets=((), tuple(sizes))))

    def _subgame(self, root: State, player: int) -> Subgame:
        return Subgame(self._payoffs, player, root, self._payoffs.weights[1 - player])

    def _values(self, sizes: list[float]) -> Floats:
        shown = ", ".join(f"{size:.1f}%" for size in sorted(sizes))
        self._report(Progress("Searching for sizes", detail=shown))
        subgame = self._subgame(self._start(sizes), IP)
        return subgame.pays(ReplyProgram(subgame).minimax())

    def _value(self, sizes: list[float]) -> float:
        return float(self._payoffs.weights[IP] @ self._values(sizes)) / self._rules.pot

    def _used(self) -> dict[float, float]:
        """How often each size is bet, smallest first."""
        start, weights = self._start(self._sizes), self._payoffs.weights
        node = start.children[0]
        chances = ReplyProgram(self._subgame(start, OOP)).minimax()[node.key]
        dealt = weights[IP] * self._payoffs.matches(IP, weights[OOP])
        usage = dict(zip(node.menu, (chances @ dealt).tolist(), strict=True))
        return {size: share for size in sorted(self._sizes) if (share := usage[node.wager(size)])}

    def _legal(self, size: float) -> float:
        return self._node.wager(round(size, 2)).percent

    def _most_gainful(self) -> float | None:
        values = self._values(self._sizes)

        def gain(size: float) -> float:
            subgame = self._subgame(self._node.after(self._node.wager(size)), IP)
            return subgame.mean_gain(subgame.pays(ReplyProgram(subgame).safest(values)), values)

        steps = np.arange(np.log(self._node.max_percent) / np.log(_PROBE_RATIO) + 1)
        probes = [
            *(float(size) for size in _PROBE_RATIO**steps),
            *self._node.listed_sizes,
            *(size * ratio for size in self._sizes for ratio in _NEAR_RATIOS),
        ]
        gains = {size: gain(size) for size in sorted({*map(self._legal, probes)} - {*self._sizes})}
        best = max(gains, key=gains.__getitem__, default=None)
        return best if best is not None and gains[best] > _WORTH_ADDING else None

    def _climb(self) -> None:
        """Move each size uphill in the value of the game, by a compass search.

        A bracketing search would be lost wherever a size goes unused, as the value is flat there.
        """
        best = self._value(self._sizes)
        steps = {self._sizes.index(size): size * _FIRST_STEP for size in self._used()}
        while steps:
            for index, step in list(steps.items()):
                now = self._sizes[index]
                for size in sorted(
                    {self._legal(now - step), self._legal(now + step)} - {*self._sizes}
                ):
                    moved = [*self._sizes[:index], size, *self._sizes[index + 1 :]]
                    if (value := self._value(moved)) > best + _WORTH_MOVING:
                        self._sizes, best = moved, value
                        steps[index] = 1.5 * step
                        break
                else:
                    steps[index] = max(step / 3, _SMALLEST_STEP)
                    if step <= _SMALLEST_STEP:
                        del steps[index]
