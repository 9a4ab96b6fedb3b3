"""A table: one spot against one villain, and what each action costs there."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from solver.game.betting import SEAT_NAMES, State
from solver.game.payoffs import Floats
from solver.progress import Report, quiet
from trainer.decks.ladder_spots import Spot
from trainer.drill.context import Context
from trainer.drill.deck_source import DeckSource
from trainer.drill.hand import Hand
from trainer.drill.options import Options
from trainer.drill.start import starts_of
from trainer.drill.villain_source import fixed_grader
from trainer.records.villain import VillainSpec


class Stakes(NamedTuple):
    """What is at stake in a decision against one villain."""

    state: State
    chances: Floats  # [hand]: how often the player holds it here
    losses: Floats  # [action, hand]: the EV lost, in pots
    usual: Floats  # [action, hand]: the equilibrium's strategy

    @property
    def on_offer(self) -> Floats:
        """For each hand, what the best action gains on equilibrium play."""
        gains: Floats = (self.losses * self.usual).sum(0)
        return gains


class Table(DeckSource):
    def __init__(
        self,
        spot: Spot,
        villain: VillainSpec,
        context: Context,
        seed: int,
        hands: int,
        mode: str,
        report: Report = quiet,
    ) -> None:
        """`hands` is the length of the whole match or round that this table is a part of."""
        options = Options(SEAT_NAMES[spot.seat], hands, seed=seed, own_villain=villain)
        super().__init__(spot.load(), options, context, report, mode)
        (self._start,) = starts_of(self.gto, [spot.seat], spot.line, None, report)

    def stakes(self, villain: VillainSpec) -> Stakes:
        grader, state = fixed_grader(self.gto, villain), self._start.state
        evs = np.nan_to_num(grader.responses[state.seat].evs(state, state.menu))
        usual = self.gto.equilibrium.strategy(state)
        return Stakes(state, self._start.chances(grader), (evs.max(0) - evs) / self.pot, usual)

    def hand_with(self, index: int, position: int) -> Hand:
        only = 1.0 * (np.arange(len(self._start.reach)) == index)
        return self.hand_from(replace(self._start, reach=only), position)

    @property
    def pack(self) -> str:
        """The cards of a one-card game, best first. It is empty in hold'em."""
        deal = self.deck.game.deal
        return "" if deal.board else " ".join(each.name for each in deal[self._start.seat])
