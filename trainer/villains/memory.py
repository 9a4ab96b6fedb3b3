"""What the shark remembers of the player in one seat."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Iterator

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

_Pool = tuple[int, tuple[str, ...]]  # a street, and the actions so far on it


class Memory:
    """Counts of each class's actions, by node on the menu tree. Older hands count for less.

    After a card, nodes are pooled by the street and its own betting, whatever came before.
    """

    def __init__(self, start: State, seat: int, deal: Deal, past: Iterable[HandRecord]) -> None:
        self._start, self.seat, self._deal = start, seat, deal
        self.buckets, self._names = Buckets(deal[seat]), [holding.name for holding in deal[seat]]
        self.counts: dict[State, dict[Action, Floats]] = {}
        self._later: dict[tuple[_Pool, Action, str], float] = {}  # The str is the hand's class.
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
        later = {key: n * _KEPT_A_HAND for key, n in self._later.items() if n >= _FORGOTTEN}
        holding = self._deal[self.seat][self._names.index(ending.hand)]
        for state, action in self._choices(ending):
            if state.cards:
                key = _pool_of(state), action, self._deal.class_on(holding, state.board)
                later[key] = later.get(key, 0) + 1
                continue
            counts = self.counts.setdefault(state, {})
            is_class = self.buckets.total(np.equal(self._names, ending.hand))
            counts[action] = counts.get(action, 0) + is_class
        self._later = later

    def on(self, start: State, deal: Deal) -> Memory:
        """Return the counts for a later street, mapped onto that street's nodes and classes."""
        street = Memory(start, self.seat, deal, ())
        street._later = self._later
        nodes = {_pool_of(state): state for state in start.walk() if state.is_choice}
        for (pool, action, name), times in self._later.items():
            if pool in nodes and name in street.buckets.names:
                counts = street.counts.setdefault(nodes[pool], {})
                is_class = np.equal(street.buckets.names, name)
                counts[action] = counts.get(action, 0) + times * is_class
        return street

    def frozen(self) -> Memory:
        """Return a copy that later hands do not change."""
        still = copy.copy(self)
        still.counts = {state: dict(counts) for state, counts in self.counts.items()}
        return still

    def _choices(self, ending: HandRecord) -> Iterator[tuple[State, Action]]:
        """The player's choices in the hand, with each street translated from its own start."""
        end = read_line(self._start, ending.line)
        for start in dict.fromkeys(state.street_start for state in end.history()):
            yield from choices(end, self.seat, ending.scripted, start)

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


def _pool_of(state: State) -> _Pool:
    return state.street, tuple(each.label for each in state.line[len(state.street_start.line) :])


def similarity(first: Action, second: Action) -> float:
    if first.kind != second.kind or not first.is_wager:
        return float(first.kind == second.kind)
    return max(
        0.0, 1 - (np.log(apart(first.percent, second.percent)) / np.log(_BLURRED_RATIO)) ** 2
    )
