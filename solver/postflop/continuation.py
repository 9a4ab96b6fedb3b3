"""The best play that can follow a locked node on a large river.

Each locked action leads to a subgame that `Cfr` solves. The opponent's hands choose whether to come
to the node at all, which ties those subgames together. So they are solved side by side, behind one
re-solving gadget (Burch, Johanson and Bowling, 2014).

The run stops once the leak is proved to be within 0.005% of the pot, or after 3,000 iterations.
Either way the leak is an exact best response to the play that was found.
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from solver.game.best_response import Strategies
from solver.game.betting import OOP, SEATS
from solver.game.engine import Locked, Step
from solver.game.payoffs import Floats
from solver.game.reply_rule import Subgame, has_choice
from solver.postflop.cfr import Cfr, no_step
from solver.postflop.kernels import UPDATE
from solver.postflop.layout import Layout

TARGET_GAP = 5e-5  # of the pot, for each hand dealt: the most that the leak may be overstated by
_MOST_ITERATIONS, _BETWEEN_CHECKS = 3_000, 25
_LEAST_REGRET = 1e-30


class _Branch(Cfr):
    """The subgame after one locked action. Its player is the locked seat's opponent."""

    def __init__(self, subgame: Subgame) -> None:
        self.subgame, self._whole = subgame, subgame.payoffs.weights[subgame.player]
        reaches = (self._whole, subgame.reach)
        in_order = reaches if subgame.player == OOP else reaches[::-1]
        super().__init__(Layout(subgame.root, subgame.payoffs, in_order, np.float32))

    def enter(self, coming: Floats) -> None:
        """Set the chance that each of the opponent's hands comes to the node."""
        self.layout.weigh(self.subgame.player, coming * self._whole, self._whole.sum())

    def update(self, seat: int, iteration: int, on_step: Step) -> None:
        """Run that seat's half of an iteration."""
        self._passes.run(UPDATE, (2 * iteration + seat, 2 * iteration + seat + 1), on_step)


def best_continuation(
    subgame: Subgame, locked: Locked, elsewhere: Floats, on_step: Step
) -> Strategies:
    """See `Engine.best_continuation`. The subgame's player is the opponent of the locked seat."""
    root, opponent, branches = subgame.root, subgame.player, []
    # `Cfr` counts values from an even split of the pot. This is what the branches must pay a hand,
    # in those terms, to make coming to the node as good as staying away.
    needed = elsewhere.copy()
    for action, chances in locked.items():
        after = replace(subgame, root=root.after(action), reach=subgame.reach * chances)
        if has_choice(after.root, root.seat):
            branches.append(_Branch(after))
            needed -= after.matches * root.rules.pot / 2
        else:
            needed -= after.pays(_forced_play(after))

    regrets = np.full((2, len(needed)), _LEAST_REGRET)  # for coming, and for staying away
    coming, coming_sum, total = np.full(len(needed), 0.5), np.zeros(len(needed)), 0.0
    for iteration in range(_MOST_ITERATIONS):
        for seat in SEATS:
            for branch in branches:
                if seat != opponent:
                    branch.enter(coming)
                branch.update(seat, iteration, no_step)
            if seat == opponent:
                gain = sum(branch.layout.values(opponent) for branch in branches) - needed
                regrets *= iteration**1.5 / (iteration**1.5 + 1.5)
                regrets = np.maximum(regrets + gain * [1 - coming, -coming], _LEAST_REGRET)
                coming = regrets[0] / regrets.sum(0)
            else:  # This pass adds the opponent's play to its average, with this weight.
                coming_sum += (weight := (iteration + 1.0) ** 4) * coming
                total += weight
        if (iteration + 1) % _BETWEEN_CHECKS == 0:
            on_step()
            if _gap(branches, coming_sum / total, needed) <= TARGET_GAP * root.rules.pot:
                break
    return {
        key: chances
        for branch in branches
        for key, chances in branch.layout.strategies(root.seat).items()
    }


def _gap(branches: list[_Branch], coming: Floats, needed: Floats) -> float:
    """What the two seats' best responses gain over the average strategies, in chips a hand."""
    opponent, best, average, gap = branches[0].subgame.player, -needed, -needed, 0.0
    for branch in branches:
        branch.enter(coming)
        best = best + branch.best_values(opponent, no_step)
        average = average + branch.average_values(opponent, no_step)
        own_best = branch.best_values(1 - opponent, no_step)
        own_average = branch.average_values(1 - opponent, no_step)
        gap += float(branch.subgame.reach @ (own_best - own_average))
    weights = branches[0].subgame.payoffs.weights[opponent]
    return gap + float(weights @ (np.maximum(best, 0) - coming * average))


def _forced_play(subgame: Subgame) -> Strategies:
    """The strategy of a locked seat that has no choice left."""
    only_action = np.ones((1, len(subgame.reach)))
    return {state.key: only_action for state in subgame.root.walk()}
