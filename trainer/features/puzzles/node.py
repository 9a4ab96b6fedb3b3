"""One node of a solved game, with the figures for each hand that the puzzle search needs."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from solver.game.betting import State
from solver.game.payoffs import Floats, per_match
from trainer.grading.grader import Grader


class Node:
    """Arrays are [hand] or [action, hand], over the seat to act and its menu.

    Losses are shares of the present pot, which is never smaller than the pot that grades use.
    """

    def __init__(self, grader: Grader, state: State) -> None:
        self.grader, self.state = grader, state
        self.payoffs = grader.equilibrium.payoffs
        self.deal = self.payoffs.deal
        self.mine = grader.equilibrium.own_reach(state)
        self.theirs = grader.responses[state.seat].opponent_reach(state)

    @cached_property
    def chances(self) -> Floats:
        """For each hand, the chance that a deal reaches this node with it."""
        return self.mine * self.payoffs.matches(self.state.seat, self.theirs)

    @property
    def shares_left(self) -> list[Floats]:
        """For each seat, the share of each hand's dealt weight that reaches this node."""
        reaches = (self.mine, self.theirs)[:: -1 if self.state.seat else 1]
        # A later street rescales its reaches, so measure against the hand that arrives most often.
        return [
            per_match(reach, dealt) / per_match(arriving, dealt).max()
            for reach, arriving, dealt in zip(
                reaches, self.payoffs.arriving, self.payoffs.weights, strict=True
            )
        ]

    @cached_property
    def losses(self) -> Floats:
        evs = self.grader.responses[self.state.seat].evs(self.state, self.state.menu)
        return self._behind(np.nan_to_num(evs))

    @cached_property
    def equity(self) -> Floats:
        return self.payoffs.equity(self.state.seat, self.state.street, self.theirs)

    @cached_property
    def equity_when_met(self) -> Floats:
        """Equity against the hands that do not fold to each action, or 0 if they all fold."""
        state = self.state
        folds = (self.grader.villain(at)[0] if at.line[-1].is_wager else 0 for at in state.children)
        stays = (self.theirs * (1 - each) for each in folds)
        return np.array([self.payoffs.equity(state.seat, state.street, each) for each in stays])

    @cached_property
    def share_above(self) -> Floats:
        """How much of the player's own range is stronger."""
        above: Floats = (self.equity[None] > self.equity[:, None]) @ self.mine / self.mine.sum()
        return above

    @property
    def is_last_street(self) -> bool:
        return self.state.street == self.state.rules.streets - 1

    @cached_property
    def has_blockers(self) -> bool:
        """Whether hands have two cards, and no draws are left to confuse with blocker effects."""
        return len(self.deal[0][0].cards) > 1 and self.is_last_street

    @cached_property
    def losses_without_blockers(self) -> Floats:
        """The losses on the last street if the player's cards blocked none of the villain's."""
        seat, street = self.state.seat, self.state.street
        mine, theirs = (self.payoffs.hands[each].hand_rank[street] for each in (seat, 1 - seat))
        wins = (1 + np.sign(mine[:, None] - theirs)) / 2
        reach_at = self.grader.responses[seat].opponent_reach

        def value(state: State) -> Floats:
            reach = reach_at(state)
            if state.is_over or not reach.any():
                won = wins @ reach if state.is_showdown else reach.sum() * (state.seat == seat)
                return np.full(len(mine), won * state.raked_pot - reach.sum() * state.spent[seat])
            options = np.array([value(child) for child in state.children])
            best: Floats = options.max(0) if state.seat == seat else options.sum(0)
            return best

        values = np.array([value(child) for child in self.state.children])
        return self._behind(per_match(values, self.theirs.sum(keepdims=True)))

    def _behind(self, evs: Floats) -> Floats:
        losses: Floats = (evs.max(0) - evs) / self.state.pot
        return losses
