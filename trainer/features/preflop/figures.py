"""The figures that reasons are made of: what a call or a raise needs, and what it gets.

What a play needs is derived from the EVs that grade it, so a reason cannot disagree with the grade.
"""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import numpy as np

from solver.game.payoffs import Floats
from solver.holdem.cards import VALUES
from solver.preflop.all_ins import OUTCOMES, PRIOR, heads_up
from solver.preflop.game import CLASSES
from solver.preflop.nodes import Node
from solver.preflop.payoffs import results_of
from solver.table.pots import winnings
from trainer.features.preflop.records import Move
from trainer.features.preflop.spot import Spot


class Call(NamedTuple):
    """A call that ends in a showdown. The amounts compare with a fold, in the unit of the EVs."""

    equity: float
    needs: float  # the equity at which it would break even
    pot_odds: float  # the same, in chips and if nobody else calls
    wins: float
    loses: float


class Steal(NamedTuple):
    """A raise that takes the pot if everyone folds. The amounts are as in `Call`."""

    folds: float  # the chance that everyone does
    equity: float  # against the first player who does not
    wins: float
    if_met: float  # what it gains, on average, when someone does not fold
    dominated: float  # the share of that player's hands that dominate this one
    blocks: float  # how much the hand's own cards add to `folds`

    @property
    def needs(self) -> float:
        """How often everyone must fold for it to break even."""
        return -self.if_met / (self.wins - self.if_met) if self.if_met < 0 < self.wins else 0.0


class FlopCall(NamedTuple):
    """A call after which a flop comes. The shares are of the pot if nobody else puts chips in."""

    equity: float
    price: float  # the share that the call costs
    wins: float  # the share that the hand wins back, after all later betting and the rake
    pot: float
    rake: float  # in big blinds
    dominated: float  # the share of the last raiser's range that dominates the hand
    raised: float  # the chance that a player behind raises


def call_of(spot: Spot, hand: int, move: Move) -> Call | None:
    """Describe the call, or return None unless it ends in a showdown once those behind fold."""
    node, end = spot.node, _if_all_give_up(spot.after(move))
    others, equities = [s for s in end.in_hand if s != node.seat], spot.equities
    if end.sees_flop or not others or others != node.opponents or equities is None:
        return None
    outcomes, results = OUTCOMES[len(end.in_hand)], results_of(end)[:, node.seat] + spot.sunk
    won, lost = (
        float(results[outcomes.index(tuple(int((s == node.seat) == loses) for s in end.in_hand))])
        for loses in (False, True)
    )
    if won <= lost:
        return None
    orders = [[node.seat], others], [others, [node.seat]]
    most, least = (winnings(end.table, order)[node.seat] for order in orders)
    pot_odds = (-node.table.put_in[node.seat] - least) / (most - least)
    fold, equity = float(spot.evs[0, hand]), float(equities[hand])
    needs = equity - spot.gain(move, hand) / (won - lost)
    return Call(equity, needs, pot_odds, won - fold, fold - lost)


def flop_call_of(spot: Spot, hand: int, move: Move) -> FlopCall | None:
    """Describe the call, or return None unless a flop comes once those behind fold or check."""
    node, end = spot.node, _if_all_give_up(spot.after(move))
    if not end.sees_flop or (equities := spot.equities) is None:
        return None
    raiser = spot.solution.reach(node, node.raisers[-1]) if node.raisers else PRIOR * 0
    return FlopCall(
        equity=float(equities[hand]),
        price=node.to_call / end.pot,
        wins=(spot.gain(move, hand) + node.to_call) / end.pot,
        pot=end.pot,
        rake=max(-float(results_of(end)[0].sum()), 0.0),
        dominated=_dominated(hand, heads_up().meets[hand] * raiser),
        raised=chance_of_a_raise(spot, hand, move),
    )


def steal_of(spot: Spot, hand: int, move: Move) -> Steal | None:
    """Describe the raise, or return None if it cannot win at once because someone is all-in."""
    node, tables, solution = spot.after(move), heads_up(), spot.solution
    folds, met = np.ones(len(CLASSES)), np.zeros(len(CLASSES))
    while not node.is_over:
        held = tables.meets * solution.reach(node)
        if node.is_choice and held[hand].any():
            goes_on = held * (1 - solution.strategy(node)[0])
            met += folds[hand] * goes_on[hand] / held[hand].sum()
            folds *= 1 - goes_on.sum(1) / np.maximum(held.sum(1), 1e-300)
        node = node.children[0]
    if len(node.in_hand) > 1 or not met.any():
        return None
    wins = float(results_of(node)[0, spot.node.seat] + spot.sunk - spot.evs[0, hand])
    own = float(folds[hand])
    return Steal(
        folds=own,
        equity=float(met @ tables.equities[hand] / met.sum()),
        wins=wins,
        if_met=(spot.gain(move, hand) - own * wins) / (1 - own),
        dominated=_dominated(hand, met),
        blocks=own - float(PRIOR @ folds),
    )


def chance_of_a_raise(spot: Spot, hand: int, move: Move) -> float:
    """The chance that someone raises after this move, before the flop."""

    def from_node(node: Node) -> float:
        if node.is_over:
            return 0.0
        held = heads_up().meets[hand] * spot.solution.reach(node)
        if not held.any():
            return 0.0
        shares = (spot.solution.strategy(node) @ held / held.sum()).tolist()
        return sum(
            share * (1.0 if after.raisers != node.raisers else from_node(after))
            for share, after in zip(shares, node.children, strict=True)
            if share
        )

    return from_node(spot.after(move))


def acts_last(node: Node, seat: int, others: list[int]) -> bool:
    """Whether the seat acts after all of these others, once the flop has come."""
    count, button = len(node.game.stacks), node.table.button
    return max([seat, *others], key=lambda each: (each - button - 1) % count) == seat


def _dominated(hand: int, opposing: Floats) -> float:
    return float(opposing @ _dominators(CLASSES[hand]) / (opposing.sum() or 1))


@cache
def _dominators(name: str) -> Floats:
    """1 for each class that shares a rank with a better kicker, or is a pair that it cannot top."""
    high, low = VALUES[name[0]], VALUES[name[1]]

    def dominates(top: int, bottom: int) -> bool:
        if top == bottom:
            return top > high or top == high > low
        return high > low and (
            (top == high and bottom > low) or (bottom in (high, low) and top > high)
        )

    return np.array([dominates(VALUES[each[0]], VALUES[each[1]]) for each in CLASSES], float)


def _if_all_give_up(node: Node) -> Node:
    while not node.is_over:
        node = node.children[0]
    return node
