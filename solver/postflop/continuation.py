"""The best that can follow a locked node with large ranges, by discounted CFR in plain numpy.

The opponent's choice of whether to come to the node ties all the lines after it together, so they
are solved at once, under a re-solving gadget (Burch, Johanson and Bowling, 2014).
"""

from __future__ import annotations

import numpy as np

from solver.game.best_response import Strategies
from solver.game.betting import State
from solver.game.engine import Locked, Step
from solver.game.matchups import RangeArrays, SweptMatchups
from solver.game.payoffs import Floats, per_match
from solver.game.reply_rule import Subgame

TARGET_GAP = 5e-5  # of the pot, for each hand dealt: the most that the leak may be overstated by
_MOST_ITERATIONS, _BETWEEN_CHECKS = 3_000, 25
_LEAST_REGRET = 1e-30


class _Side:
    """One seat in sequence form. Arrays are [sequence, hand], and a *plan* is their reach."""

    def __init__(self, seat: int, roots: list[tuple[State, int]], first: Floats) -> None:
        """`roots` gives the sequence that leads to each subtree, and `first` is their reach."""
        self.seat, self.count, self._first = seat, len(first), first
        self.nodes: list[tuple[State, int, slice]] = []
        terminals, pending = [], list(roots)
        for state, sequence in pending:
            if state.is_over:
                terminals.append((state, sequence))
            elif state.seat == seat and state.is_choice:
                start, self.count = self.count, self.count + len(state.menu)
                self.nodes.append((state, sequence, slice(start, self.count)))
                pending += zip(state.children, range(start, self.count), strict=True)
            else:
                pending += ((child, sequence) for child in state.children)
        # Both seats meet the terminals in the same order.
        self.ends = np.array([sequence for _, sequence in terminals])
        self._to_sequences = np.eye(self.count)[:, self.ends]
        self._per_margin = np.array([end.is_showdown * end.pot / 2 for end, _ in terminals])
        won = [0.5 if end.is_showdown else end.seat == seat for end, _ in terminals]
        self._per_match = np.array(
            [
                share * end.pot - end.spent[seat]
                for share, (end, _) in zip(won, terminals, strict=True)
            ]
        )
        self.regret = np.full((self.count, first.shape[1]), _LEAST_REGRET)
        self.chances, self.plan_sum = np.ones_like(self.regret), np.zeros_like(self.regret)
        for _, _, rows in self.nodes:
            self.chances[rows] /= rows.stop - rows.start

    def plan(self, entering: Floats | float = 1.0) -> Floats:
        plan = self.chances.copy()
        plan[: len(self._first)] = self._first * entering
        for _, before, rows in self.nodes:
            plan[rows] *= plan[before]
        return plan

    def values(self, matchups: SweptMatchups, other: _Side, its_plan: Floats) -> Floats:
        """What the terminals straight after each sequence pay."""
        matches, margin = matchups.showdown(0, np.ascontiguousarray(its_plan[other.ends].T))
        values: Floats = (
            self._to_sequences @ (matches * self._per_match + margin * self._per_margin).T
        )
        return values

    def learn(self, values: Floats, discount: float) -> Floats:
        """Update the regrets, bottom up. Returns the values with all that follows added in."""
        for _, before, rows in reversed(self.nodes):
            values[before] += _match(self.regret[rows], self.chances[rows], values[rows], discount)
        return values

    def best(self, values: Floats) -> Floats:
        for _, before, rows in reversed(self.nodes):
            values[before] += values[rows].max(0)
        return values[: len(self._first)]


def _match(regret: Floats, chances: Floats, options: Floats, discount: float) -> Floats:
    """One step of regret matching, in place. Returns the node's value before it."""
    value: Floats = (options * chances).sum(0)
    regret *= discount
    regret += options - value
    np.maximum(regret, _LEAST_REGRET, out=regret)
    np.divide(regret, regret.sum(0), out=chances)
    return value


def best_continuation(
    subgame: Subgame, locked: Locked, elsewhere: Floats, on_step: Step
) -> Strategies:
    """As `Engine.best_continuation`. The subgame's player is the opponent."""
    root, payoffs, present = subgame.root, subgame.payoffs, np.flatnonzero(subgame.reach)
    weights, afters = payoffs.weights[subgame.player], [root.after(action) for action in locked]
    arriving = (np.array(list(locked.values())) * subgame.reach)[:, present]
    own = _Side(root.seat, [(after, at) for at, after in enumerate(afters)], arriving)
    other = _Side(subgame.player, [(after, 0) for after in afters], weights[None])
    hands, theirs = payoffs.hands[root.seat], payoffs.hands[subgame.player]
    hands = RangeArrays(hands.cards[present], hands.hand_rank[:, present])
    ours_with, theirs_with = SweptMatchups(hands, theirs), SweptMatchups(theirs, hands)
    gadget, gadget_regret = np.full((2, len(weights)), 0.5), np.zeros((2, len(weights)))

    total = 0.0
    for iteration in range(1, _MOST_ITERATIONS + 1):
        discount, weight = 1 - 1 / (iteration**1.5 + 1), float(iteration) ** 4
        coming = other.learn(other.values(theirs_with, own, plan := own.plan()), discount)[0]
        _match(gadget_regret, gadget, np.array([coming, elsewhere]), discount)
        own.learn(own.values(ours_with, other, its_plan := other.plan(gadget[0])), discount)
        own.plan_sum += weight * plan
        other.plan_sum += weight * its_plan
        total += weight
        if iteration % _BETWEEN_CHECKS:
            continue
        on_step()
        plan, its_plan = own.plan_sum / total, other.plan_sum / total
        paid = other.best(other.values(theirs_with, own, plan))[0]
        kept = (arriving * own.best(own.values(ours_with, other, its_plan))).sum()
        most = weights @ np.maximum(paid, elsewhere)
        least = (
            its_plan[0] @ (subgame.matches * root.rules.pot - elsewhere)
            - kept
            + weights @ elsewhere
        )
        if most - least <= TARGET_GAP * root.rules.pot:
            break

    found = {}
    for state, _, rows in own.nodes:
        mass = np.zeros((len(state.menu), len(subgame.reach)))
        mass[:, present] = own.plan_sum[rows]
        mass[0] += ~mass.any(0)
        found[state.key] = per_match(mass, mass.sum(0))
    return found
