"""A strategy while it is being set: a share for each hand and action, and a cursor over them."""

from __future__ import annotations

from collections import Counter

import numpy as np

from solver.game.betting import Action
from solver.game.payoffs import Floats
from solver.holdem.cards import CELLS
from trainer.features.builds.problem import BuildProblem
from trainer.features.builds.strategy_text import write_groups

# Where a slider stops. They are the shares that come up, so "1 in 3" is four presses from never.
STOPS = (0, 0.1, 0.2, 1 / 4, 1 / 3, 0.4, 1 / 2, 0.6, 2 / 3, 3 / 4, 0.8, 0.9, 1)
_FIRST_SIZE = 100.0  # where the deck suggests none, as finding one is the question
_ROUNDING = 1e-5


class Draft:
    """`actions` leaves out the check or fold, which is `rest` and takes whatever is left."""

    def __init__(self, problem: BuildProblem) -> None:
        state, self._problem = problem.state, problem
        self._hands = problem.deal[state.seat]
        self.rest, *self.actions = state.offered
        if state.rules.found_bets and state.takes_any_size and not state.wagers:
            self.actions = [state.wager(_FIRST_SIZE)]
        self._shares = np.zeros((len(self.actions), len(self._hands)))
        here = {each.name: at for at, each in enumerate(self._hands) if problem.reach[at]}
        self.classes: dict[str, list[int]] = {name: [] for name in problem.classes}
        for at in here.values():
            self.classes[self._hands[at].hand_class].append(at)
        cells = {name: [here[c] for c in combos if c in here] for name, combos in CELLS.items()}
        self.cells = {name: indices for name, indices in cells.items() if indices}
        self.hand, self.cell = next(iter(self.classes)), next(iter(self.cells), "")
        self.column, self.is_on_grid = 0, False

    @property
    def action(self) -> Action:
        return self.actions[self.column]

    @property
    def name(self) -> str:
        """Of the hands under the cursor, as `indices` are their places."""
        return self.cell if self.is_on_grid else self.hand

    @property
    def indices(self) -> list[int]:
        return self.cells.get(self.cell, []) if self.is_on_grid else self.classes[self.hand]

    @property
    def share(self) -> float:
        return float(self.shares(self.indices)[self.column])

    def shares(self, indices: list[int]) -> Floats:
        """Of each action, over those hands as they get here."""
        reach = self._problem.reach[indices]
        shares: Floats = self._shares[:, indices] @ reach / (reach.sum() or 1)
        return shares

    def part_of_range(self, indices: list[int]) -> float:
        return float(self._problem.reach[indices].sum() / self._problem.reach.sum())

    def set_share(self, share: float) -> None:
        """It takes from the check or fold first, and then from the other actions alike."""
        share, block = min(max(share, 0), 1), self._shares[:, self.indices]
        block[self.column] = 0
        block *= np.minimum((1 - share) / np.maximum(block.sum(0), _ROUNDING), 1)
        block[self.column] = share
        self._shares[:, self.indices] = block

    def slide(self, way: int) -> None:
        ahead = (stop for stop in STOPS[::way] if way * (stop - self.share) > _ROUNDING)
        self.set_share(next(ahead, self.share))

    def set_size(self, action: Action, replaces: bool) -> None:
        """Add a size, or move the cursor's shares to it. The cursor follows."""
        by_action = dict(zip(self.actions, self._shares, strict=True))
        moved = by_action.pop(self.action) if replaces else np.zeros(len(self._hands))
        self._keep(by_action | {action: by_action.get(action, 0) + moved})
        self.column = self.actions.index(action)

    def load(self, answer: str) -> None:
        stated = self._problem.chances(answer)
        del stated[self.rest]
        action = self.action
        self._keep(dict.fromkeys(self.actions, np.zeros(len(self._hands))) | stated)
        self.column = self.actions.index(action)

    @property
    def text(self) -> str:
        """Each class as most of its combos play, and then the combos that differ."""
        groups = []
        for name, indices in self.classes.items():
            mixes = {self._hands[at].name: tuple(self._shares[:, at].tolist()) for at in indices}
            usual, *others = (mix for mix, _ in Counter(mixes.values()).most_common())
            groups.append((name, usual))
            groups += ((",".join(h for h in mixes if mixes[h] == mix), mix) for mix in others)
        return write_groups(
            (hands, dict(zip(self.actions, mix, strict=True)) if any(mix) else {self.rest: 1})
            for hands, mix in groups
        )

    def _keep(self, by_action: dict[Action, Floats]) -> None:
        self.actions = sorted(by_action, key=lambda action: action.chips)
        self._shares = np.array([by_action[action] for action in self.actions])
