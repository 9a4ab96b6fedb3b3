"""What the shark remembers of the player in one seat."""

from __future__ import annotations

import copy
from collections.abc import Iterable

import numpy as np

from solver.game.betting import Action, State
from solver.game.deal import Deal
from solver.game.lines import read_line
from solver.game.payoffs import Floats
from trainer.grading.buckets import Buckets
from trainer.grading.observations import apart, choices, nearest
from trainer.records.answer import HandRecord

_KEPT_A_HAND = 0.98
HANDS_REMEMBERED = 400  # A hand this old has only 0.0003 of its first weight.
_FORGOTTEN = _KEPT_A_HAND**HANDS_REMEMBERED
_BLURRED_RATIO = 1.2  # sizes further apart than this say nothing about each other


class Memory:
    """Counts of each class's actions, by node on the menu tree. Older hands count for less.

    In a turn or flop deck, only the first street is counted.
    """

    def __init__(self, start: State, seat: int, deal: Deal, past: Iterable[HandRecord]) -> None:
        self._start, self.seat = start, seat
        self.buckets, self._names = Buckets(deal[seat]), [holding.name for holding in deal[seat]]
        self.counts: dict[State, dict[Action, Floats]] = {}
        for ending in past:
            self.learn(ending)

    def learn(self, ending: HandRecord) -> None:
        if ending.seat != self.seat:
            return
        for counts in self.counts.values():
            for action, times in list(counts.items()):
                counts[action] = times * _KEPT_A_HAND
                if times.max() < _FORGOTTEN:
                    del counts[action]
        end, is_class = read_line(self._start, ending.line), np.equal(self._names, ending.hand)
        for state, action in choices(end, self.seat, ending.scripted, self._start):
            counts = self.counts.setdefault(state, {})
            counts[action] = counts.get(action, 0) + self.buckets.total(is_class)

    def frozen(self) -> Memory:
        """Return a copy that later hands do not change."""
        still = copy.copy(self)
        still.counts = {state: dict(counts) for state, counts in self.counts.items()}
        return still

    def by_menu(self, node: State, menu: tuple[Action, ...]) -> Floats:
        """Return counts shaped [action, class], with each size counted as the nearest on `menu`."""
        table = np.zeros((len(menu), len(self.buckets.names)))
        for action, times in self.counts.get(node, {}).items():
            if listed := nearest(action, menu):
                table[menu.index(listed)] += times
        return table

    def like(self, node: State, action: Action) -> tuple[Floats, Floats]:
        """How often each class did something like this action, and how often something else."""
        alike, other = np.zeros((2, len(self.buckets.names)))
        for seen, times in self.counts.get(node, {}).items():
            weight = similarity(seen, action)
            alike += weight * times
            other += (1 - weight) * times
        return alike, other


def similarity(first: Action, second: Action) -> float:
    if first.kind != second.kind or not first.is_wager:
        return float(first.kind == second.kind)
    return max(
        0.0, 1 - (np.log(apart(first.percent, second.percent)) / np.log(_BLURRED_RATIO)) ** 2
    )
