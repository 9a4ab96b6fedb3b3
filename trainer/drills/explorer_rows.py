"""The explorer's node as rows: one a hand class, or one a combo of a cell of the grid."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from solver.game.payoffs import Floats
from solver.holdem.cards import CELLS, cell_of, live_combos
from trainer.analysis.buckets import Buckets
from trainer.drills.explorer import Explorer


class Row(NamedTuple):
    name: str
    hand: int | None  # its place in the range; of a class, that of its likeliest hand
    chances: Floats  # by action, as are the EVs, which are NaN where they have no meaning
    evs: Floats
    absence: str = ""  # why it is not here, if it is not


class NodeRows:
    def __init__(self, explorer: Explorer) -> None:
        state, game = explorer.state, explorer.gto.deck.game
        payoffs = explorer.gto.equilibrium.payoffs
        self._board, self._holdings = game.deal.board, game.deal[state.seat]
        self._chances, self._evs = explorer.strategy(state), explorer.evs()
        self._reach = explorer.reach(state.seat)
        self._is_dealt = payoffs.matches(state.seat, payoffs.weights[1 - state.seat]) > 0

    def classes(self) -> list[Row]:
        buckets, has_ev = Buckets(self._holdings), np.isfinite(self._evs[0])
        chances = buckets.mean(self._chances, self._reach)
        weights = (
            np.where(buckets.total(self._reach * has_ev)[buckets.of] > 0, self._reach, 1) * has_ev
        )
        evs = buckets.mean(np.nan_to_num(self._evs), weights)
        evs[:, buckets.total(has_ev) == 0] = np.nan
        rows = []
        for bucket, name in enumerate(buckets.names):
            hand = int(np.where(buckets.of == bucket, self._reach * self._is_dealt, -1).argmax())
            rows.append(Row(name, hand, chances[:, bucket], evs[:, bucket], self._absence(hand)))
        return rows

    def combos(self, cell: str) -> list[Row]:
        places = {holding.name: place for place, holding in enumerate(self._holdings)}
        nothing, rows = np.zeros(len(self._chances)), []
        live = live_combos(cell, self._board)
        for combo in CELLS[cell]:
            if (hand := places.get(combo)) is not None:
                absence = self._absence(hand)
                rows.append(Row(combo, hand, self._chances[:, hand], self._evs[:, hand], absence))
            else:
                absence = "not in the range" if combo in live else "cannot be dealt"
                rows.append(Row(combo, None, nothing, nothing + np.nan, absence))
        return sorted(rows, key=lambda row: bool(row.absence))

    def cells(self) -> dict[str, Floats]:
        """How often each cell that gets here takes each action."""
        totals: dict[str, Floats] = {}
        masses = (self._chances * self._reach * self._is_dealt).T
        for holding, mass in zip(self._holdings, masses, strict=True):
            totals[cell_of(holding.name)] = totals.get(cell_of(holding.name), 0) + mass
        return {cell: mass / mass.sum() for cell, mass in totals.items() if mass.any()}

    def _absence(self, hand: int) -> str:
        if not self._is_dealt[hand]:
            return "cannot be dealt"
        return "" if self._reach[hand] else "never gets here"
