"""A strategy while the player is setting it: a share for each hand and action, and a cursor."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from solver.game.betting import Action
from solver.game.payoffs import Floats
from trainer.features.builds.held_range import HeldRange
from trainer.features.builds.strategy_text import write_groups

# A slider stops at the shares that come up most, so "1 in 3" is four presses from never.
STOPS = (0, 0.1, 0.2, 1 / 4, 1 / 3, 0.4, 1 / 2, 0.6, 2 / 3, 3 / 4, 0.8, 0.9, 1)
_ROUNDING = 1e-5


class Draft:
    """The first action, a check or fold, is the `rest`: it takes what the other `actions` leave.

    The cursor is on one action, `column`, and on a class, a cell of the grid or a single combo.
    """

    def __init__(self, held: HeldRange, actions: Sequence[Action], on_grid: bool = False) -> None:
        self.held, self.is_on_grid, self.column = held, on_grid, 0
        self.rest, *self.actions = actions
        self.hand_class, self.cell = next(iter(held.classes)), next(iter(held.cells), "")
        self.combo: int | None = None  # an index into the cell's combos
        self._shares = np.zeros((len(self.actions), len(held.hands)))
        self._index = {hand: at for at, hand in enumerate(held.hands)}

    @property
    def action(self) -> Action:
        return self.actions[self.column]

    @property
    def name(self) -> str:
        """The name of the class or cell under the cursor."""
        return self.cell if self.is_on_grid else self.hand_class

    @property
    def cell_combos(self) -> list[str]:
        return self.held.cells.get(self.cell, [])

    @property
    def selected(self) -> list[str]:
        """The hands under the cursor."""
        if not self.is_on_grid:
            return self.held.classes[self.hand_class]
        return self.cell_combos if self.combo is None else [self.cell_combos[self.combo]]

    @property
    def share(self) -> float:
        return float(self.shares(self.selected)[self.column])

    def shares(self, hands: Sequence[str]) -> Floats:
        """How often those hands take each action, weighted by how often each is held."""
        weights = np.array([self.held.weights[hand] for hand in hands])
        shares: Floats = self._shares[:, self._indices(hands)] @ weights / (weights.sum() or 1)
        return shares

    @property
    def kept(self) -> dict[str, float]:
        """The share of each hand that does not check or fold, where that is above 0."""
        shares = zip(self.held.hands, self._shares.sum(0).tolist(), strict=True)
        return {hand: share for hand, share in shares if share}

    def set_share(self, share: float, hands: Sequence[str] | None = None) -> None:
        """Set the cursor's action, taking from the check or fold before the other actions."""
        indices = self._indices(self.selected if hands is None else hands)
        share, block = min(max(share, 0), 1), self._shares[:, indices]
        block[self.column] = 0
        block *= np.minimum((1 - share) / np.maximum(block.sum(0), _ROUNDING), 1)
        block[self.column] = share
        self._shares[:, indices] = block

    def toggle(self, hands: Sequence[str]) -> None:
        """Make the hands always take the cursor's action, or never if they all do already."""
        self.set_share(float(any(self._shares[self.column, self._indices(hands)] < 0.999)), hands)

    def slide(self, way: int) -> None:
        ahead = (stop for stop in STOPS[::way] if way * (stop - self.share) > _ROUNDING)
        self.set_share(next(ahead, self.share))

    def set_size(self, action: Action, replaces: bool) -> None:
        """Add a size, or move the shares of the cursor's size to it. The cursor follows."""
        by_action = dict(zip(self.actions, self._shares, strict=True))
        moved = by_action.pop(self.action) if replaces else np.zeros(len(self._index))
        self._keep(by_action | {action: by_action.get(action, 0) + moved}, action)

    def load(self, chances: Mapping[Action, Floats]) -> None:
        """Replace the strategy. Each array has an entry for each of `held.hands`."""
        stated = {action: each for action, each in chances.items() if action != self.rest}
        self._keep(dict.fromkeys(self.actions, np.zeros(len(self._index))) | stated, self.action)

    @property
    def text(self) -> str:
        """Write each class as most of its combos play, followed by the combos that differ."""
        groups = []
        for name, hands in self.held.classes.items():
            mixes = {hand: tuple(self._shares[:, self._index[hand]].tolist()) for hand in hands}
            usual, *others = (mix for mix, _ in Counter(mixes.values()).most_common())
            groups.append((name, usual))
            groups += ((",".join(h for h in mixes if mixes[h] == mix), mix) for mix in others)
        return write_groups(
            (hands, dict(zip(self.actions, mix, strict=True)) if any(mix) else {self.rest: 1})
            for hands, mix in groups
        )

    def _indices(self, hands: Sequence[str]) -> list[int]:
        return [self._index[hand] for hand in hands]

    def _keep(self, by_action: dict[Action, Floats], cursor: Action) -> None:
        self.actions = sorted(by_action, key=lambda action: action.chips)
        self._shares = np.array([by_action[action] for action in self.actions])
        self.column = self.actions.index(cursor)
