"""Solving the rest of a hand again, safely (Brown and Sandholm, 2017).

The villain's range is known. The player's is the one that the solution brings, with a trace of
every other hand, and a gadget adds more of any hand that would win more than its bound. The
bound is the counterfactual value that the earlier solve gave the hand.
"""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

import numpy as np

from solver.game.best_response import Reach, Strategies, as_policy
from solver.game.betting import OOP, SEATS
from solver.game.engine import Step
from solver.game.payoffs import Floats, Payoffs, per_match
from solver.game.reply_rule import Subgame
from solver.holdem.cards import CARDS, FULL_BOARD, Runout
from solver.postflop.arrays import Rows
from solver.postflop.boards import Boards, boards_of
from solver.postflop.cfr import Cfr
from solver.postflop.gadget import Gadget
from solver.postflop.lanes import WIDTH
from solver.postflop.layout import Layout
from solver.postflop.pruning import prunings
from solver.postflop.runout_payoffs import RunoutPayoffs
from solver.progress import sharing

# The work to spend, in the units of `Cfr.work`, and the fewest and the most iterations. Both are
# listed by the number of streets that are left.
_WORK = {1: 16_000_000, 2: 60_000_000, 3: 800_000_000}
_ITERATIONS = {1: (300, 3_000), 2: (120, 600), 3: (120, 300)}
# A river's error in chips grows with its pot, so it gets these iterations for each pot that the
# turn began with, up to a limit.
_SETTLING_ITERATIONS, _MOST_SETTLING = 70, 600
_TRACE = 0.01  # of the player's range
_VILLAINS_TRACE = 1e-9  # so that a hand which only a flawed villain brings here has a strategy
_SHARE_WITHOUT_GADGET = 0.2  # of the iterations, since a hand's early gains are only noise
_PULL = {1: 300.0, 2: 300.0, 3: 1_500.0}  # the gadget's step times the iterations
_PRUNING_MAY_ADD = {1: 1e-5, 2: 1e-4, 3: 1e-4}  # of the pot


class _Run:
    """CFR under the gadget.

    `allowed` holds the bounds, in the units of `BestResponse.values`. With None there is no gadget.
    `base` is the range that the solution gives the player, which may be empty.
    """

    def __init__(
        self,
        kind: type[Layout],
        subgame: Subgame,
        base: Floats,
        allowed: Floats | None,
        threads: int,
    ) -> None:
        root, payoffs, player = subgame.root, subgame.payoffs, subgame.player
        self.pot = root.pot - root.to_call
        self.range = _scaled(_scaled(base) + _TRACE * _scaled(payoffs.weights[player]))
        trace = _VILLAINS_TRACE * subgame.reach.sum() * _scaled(payoffs.weights[1 - player])
        villains = subgame.reach + trace
        reaches = (self.range, villains) if player == OOP else (villains, self.range)
        self._gadget = None if allowed is None else Gadget(subgame, allowed, 0.0, self.range)
        self.cfr = Cfr(kind(root, payoffs, reaches, np.float32, self._gadget), threads)

    def iterate(self, times: int, on_step: Step) -> None:
        self.cfr.iterate(int(_SHARE_WITHOUT_GADGET * times), on_step)
        if gadget := self._gadget:
            root = gadget.subgame.root
            step = _PULL[root.rules.streets - root.street] / times * root.rules.pot / self.pot
            self.cfr.layout.load(replace(gadget, step=step))
        self.cfr.iterate(times - self.cfr.iterations, on_step)


class Resolve:
    """A subgame, which is solved as this object is made. `_Run` explains the arguments."""

    def __init__(
        self,
        subgame: Subgame,
        base: Floats,
        allowed: Floats | None,
        threads: int,
        on_step: Step,
        iterations: int | None = None,
    ) -> None:
        self._subgame, self._base, self._allowed = subgame, base, allowed
        self._threads, self._on_step = threads, on_step
        self._streets = subgame.root.rules.streets - subgame.root.street
        run = _Run(Layout, subgame, base, allowed, threads)
        self._cfr, self._range, self._pot = run.cfr, run.range, run.pot
        affordable = _WORK[self._streets] / run.cfr.work
        iterations = iterations or int(np.clip(affordable, *_ITERATIONS[self._streets]))
        run.iterate(iterations, sharing(on_step, lambda: run.cfr.iterations / iterations))
        self.strategies = self._pruned()
        self.error = run.cfr.measure(on_step) * subgame.root.rules.pot / run.pot

    def keep_values(self, seat: int, opponents: Floats, effort: int = 1) -> None:
        """Leave the seat's counterfactual values in the payoffs, if cards are to come."""
        subgame, on_step = self._subgame, self._on_step
        if isinstance(payoffs := subgame.payoffs, RunoutPayoffs):
            self._cfr.layout.weigh(1 - seat, opponents)
            values = self._cfr.values_by_card(seat, on_step)
            reach = Reach(opponents, 1 - seat, as_policy(self.strategies), subgame.root.key)
            payoffs.set_totals(seat, values, reach)
            if seat == subgame.player and effort:
                settle_rivers(subgame, self._base, self.strategies, self._threads, on_step, effort)

    def _pruned(self) -> Strategies:
        layout, found = self._cfr.layout, self._cfr.strategies()
        most = self._paid() + _PRUNING_MAY_ADD[self._streets] * self._pot
        for strategies in prunings(self._subgame.root, found):
            layout.adopt(strategies)
            if self._paid() <= most:
                return strategies
        layout.adopt(found)
        return found

    def _paid(self) -> float:
        """The chips that the villain pays the player's range, plus what hands gain over bounds."""
        subgame = self._subgame
        pays = self._cfr.best_values(subgame.player, self._on_step)
        pays += subgame.matches * subgame.root.rules.pot / 2
        gain = 0.0 if self._allowed is None else subgame.mean_gain(pays, self._allowed)
        return float(self._range @ pays / subgame.reach.sum()) + gain * subgame.root.rules.pot


def settle_rivers(
    subgame: Subgame,
    base: Floats,
    strategies: Strategies,
    threads: int,
    on_step: Step,
    effort: int = 1,
) -> None:
    """On a turn, set the player's EVs to what the rivers will pay once they are solved again.

    The turn's own solve leaves its rivers loose for the hands that never get there, and would
    pay those far more. So each river is given a short run of the solve that play will give it. The
    bounds stay as they were, or that run and play would not be solving the same game.
    """
    root, payoffs, player = subgame.root, subgame.payoffs, subgame.player
    if not isinstance(payoffs, RunoutPayoffs) or len(payoffs.deal.board) != FULL_BOARD - 1:
        return
    own = Reach(base, player, as_policy(strategies), root.key)
    villains = Reach(subgame.reach, 1 - player, as_policy(strategies), root.key)
    for due in (state for state in root.walk() if state.awaits_card and villains(state).any()):
        rivers = EveryRiver(payoffs, player, due.past_card, villains(due))
        bounds = payoffs.counterfactual_values[player][due.key].bounds
        allowed = (bounds - due.spent[player]) * rivers.matches
        run = _Run(EveryRiverLayout, rivers, own(due), allowed, threads)
        pots = due.pot / root.grading_pot
        run.iterate(effort * min(round(_SETTLING_ITERATIONS * pots), _MOST_SETTLING), on_step)
        payoffs.set_totals(player, {due: run.cfr.best_values(player, on_step)}, villains, bounds)


def _scaled(reach: Floats) -> Floats:
    return per_match(reach, reach.sum(keepdims=True))


class EveryRiver(Subgame):
    """A river subgame for every card at once. Its root names no card. Its payoffs are a turn's."""

    @cached_property
    def matches(self) -> Floats:
        """How much of the villain's range each hand can meet after each card, as [card, hand]."""
        assert isinstance(self.payoffs, RunoutPayoffs)
        return self.payoffs.matches_by_card(self.player, self.reach)


class EveryRiverLayout(Layout):
    """A layout whose weights and values are by [card, hand], where one river's are by hand."""

    def values(self, seat: int) -> Floats:
        cards, hands, indices = self._live_hands(seat)
        values = np.zeros((len(CARDS), len(self._reaches[seat])))
        values[cards, hands] = self.stages[0].sides[seat].values.flat[indices]
        return values * (self._pot * self._totals[1 - seat])

    def _fill(self, seat: int, blocks: Rows, by_hand: Floats) -> None:
        cards, hands, indices = self._live_hands(seat)
        blocks.flat[indices] = by_hand[hands] if by_hand.ndim == 1 else by_hand[cards, hands]

    def _live_hands(self, seat: int) -> tuple[Rows, Rows, Rows]:
        """List each card with each hand that it leaves, and that pair's index in the blocks."""
        stage = self.stages[0]
        indices, first_blocks = stage.indices[seat], stage.sides[seat].boards[:, 1]
        boards, hands = np.nonzero(indices < self._stride - 1)
        flat = first_blocks[boards] * WIDTH + indices[boards, hands]
        return self._cards[boards], self._present[seat][hands], flat

    def _boards(self, payoffs: Payoffs, streets: int) -> list[Boards]:
        turn = payoffs.deal.board
        self._cards = np.flatnonzero(~np.isin(CARDS, turn))
        rivers = [Runout((*turn, CARDS[card]), at, 1, []) for at, card in enumerate(self._cards)]
        return [boards_of(rivers, [self._names[seat] for seat in SEATS])]
