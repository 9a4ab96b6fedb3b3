"""Tests the player's frequencies at one node against the range that all equilibria allow.

The checks count how often a group continues against a bet, how often weak and strong hands bet or
raise, and the share of bluffs in each size. Each is an exact binomial test. Fisher's exact test
then asks whether bluffs and value differ within one group of sizes, which would be a size tell.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from solver.equilibrium import Equilibrium
from solver.game.betting import Action
from solver.game.engine import AllEquilibria
from solver.game.payoffs import Floats, per_match
from trainer.grading import hand_strength
from trainer.grading.hand_strength import HandMask
from trainer.grading.leaks.counts import (
    NodeCounts,
    SizeGroup,
    group_at_mean,
    size_groups,
    sizes_in_use,
)
from trainer.grading.leaks.significance import LEEWAY, at_least, at_most, fisher
from trainer.grading.observations import nearest
from trainer.records.grades import GRADE_LIMITS

Subject = Literal["defence", "bluffs", "value", "balance"]
Span = tuple[float, float, float]  # a frequency's minimum, our solution's value, and its maximum

_SLIP = 0.03  # A check for "never" or "always" forgives this share of slips.
_FEWEST_SLIPS = 3
_OPEN_RANGE = 0.05  # a frequency with a wider range than this does not pin the balance down


@dataclass(frozen=True)
class Check:
    """One frequency under test: `times` out of `trials`.

    For "defence" it counts the hands that continued, for "bluffs" and "value" the hands that bet,
    and for "balance" the bets that were bluffs.
    """

    topic: Subject
    hands: HandMask
    times: int
    trials: int
    span: Span
    target: float  # our solution's frequency, with the hands in their long-run proportions
    group: SizeGroup | None = None  # the sizes that a "balance" check is about

    @property
    def is_low(self) -> bool:
        return self.times < self.span[1] * self.trials

    @property
    def is_pure(self) -> bool:
        return self.span[2] < _SLIP or self.span[0] > 1 - _SLIP

    @property
    def can_misfire(self) -> bool:
        """Whether an equilibrium player could fail it by chance."""
        return not self.is_pure and (self.span[0] > _SLIP or self.span[2] < 1 - _SLIP)

    def p_value(self, times: int | None = None) -> float:
        times = self.times if times is None else times
        slips = times if self.span[2] < _SLIP else self.trials - times
        if self.is_pure and slips < _FEWEST_SLIPS:
            return 1.0
        least, most = min(self.span[0], 1 - _SLIP), max(self.span[2], _SLIP)
        return min(at_most(times, self.trials, least), at_least(times, self.trials, most))


@dataclass(frozen=True)
class Split:
    """The division of a group of sizes that best separates the player's bluffs from value bets."""

    whole: SizeGroup
    parts: tuple[SizeGroup, SizeGroup]
    p_value: float


class NodeChecks:
    def __init__(
        self, equilibrium: Equilibrium, all_equilibria: AllEquilibria | None, node: NodeCounts
    ) -> None:
        """`all_equilibria` is None where the ranges are too large for it."""
        self.observed, self._equilibrium, self._all_equilibria = node, equilibrium, all_equilibria
        state = self._state = node.state
        self.weak = hand_strength.weak(equilibrium, state)
        self._anchors = sizes_in_use(equilibrium, state)
        self.groups = size_groups(node, self._anchors)
        self._evs = equilibrium.responses[state.seat].evs(state, state.menu)
        self._weights = self._hand_weights()
        self.checks = [*self._frequencies()]
        self.checks += self._balances()
        self.splits = [self._best_split(group) for group in self.groups if len(group.members) > 1]

    def _hand_weights(self) -> Floats:
        """How often each hand was here: counted at a seat's first choice, estimated later on."""
        state, equilibrium = self._state, self._equilibrium
        if not any(s.is_choice and s.seat == state.seat for s in state.history()[:-1]):
            return self.observed.seen
        at_deal = equilibrium.payoffs.matches(
            state.seat, equilibrium.payoffs.weights[1 - state.seat]
        )
        return self.observed.dealt * per_match(self._matches(), at_deal)

    def _frequencies(self) -> Iterator[Check]:
        menu, everyone = self._state.menu, np.ones_like(self.weak)
        wagers = np.array([action.is_wager for action in menu])
        if self._state.to_call:
            yield from self._by_need(
                "defence", everyone, np.array([a.kind != "fold" for a in menu])
            )
        if wagers.any():
            yield from self._by_need("bluffs", self.weak, wagers)
            yield from self._by_need("value", ~self.weak, wagers)

    def _by_need(self, topic: Subject, hands: HandMask, counted: HandMask) -> Iterator[Check]:
        """Make three checks: for the hands that must take the actions, must not, and may."""
        state, node = self._state, self.observed
        edge = np.nan_to_num(self._evs[counted].max(0) - self._evs[~counted].max(0))
        close = GRADE_LIMITS["correct"] * state.rules.pot
        kinds = {action.kind for action, counts in zip(state.menu, counted, strict=True) if counts}
        taken = node.total(action for action in node.counts if action.kind in kinds)
        arrives = (node.seen > 0) | (self._equilibrium.own_reach(state) * self._matches() > 0)
        hands = hands & (arrives if node.buckets.is_bucketed else node.seen > 0)
        must, must_not = (
            node.buckets.whole(hands & (way * edge > close), hands) for way in (1, -1)
        )
        for members, only in ((must, 1.0), (must_not, 0.0), (hands & ~must & ~must_not, None)):
            if not (trials := int(node.seen @ members)):
                continue
            each = np.ones_like(self._evs) * members
            if span := self._span(each * counted[:, None], each) if only is None else (only,) * 3:
                target = self._shipped(each * counted[:, None], each) if only is None else only
                yield Check(topic, members, int(taken @ members), trials, span, target)

    def _shipped(self, above: Floats, below: Floats) -> float:
        equilibrium, state = self._equilibrium, self._state
        arriving = equilibrium.own_reach(state) * self._matches()
        mass = equilibrium.strategy(state) * arriving
        return float((above * mass).sum() / max((below * mass).sum(), 1e-300))

    def _matches(self) -> Floats:
        payoffs, seat = self._equilibrium.payoffs, self._state.seat
        reach = self._equilibrium.responses[seat].opponent_reach(self._state)
        return payoffs.matches(seat, reach if reach.any() else payoffs.weights[1 - seat])

    def _balances(self) -> Iterator[Check]:
        """Check the share of bluffs in each size, unless the other checks already determine it."""
        is_open = any(
            check.topic != "defence" and check.span[2] - check.span[0] > _OPEN_RANGE
            for check in self.checks
        )
        is_plain = len(self._anchors) == 1 and [g.action for g in self.groups] == self._anchors
        if is_plain and not is_open:
            return
        for group in self.groups:
            taken = self.observed.total(group.members)
            if span := self._balance_span(group.action):
                times, trials, target = int(taken @ self.weak), int(taken.sum()), span[1]
                if group.action in self._anchors:
                    bets = np.outer([a == group.action for a in self._state.menu], 1 + 0 * taken)
                    target = self._shipped(bets * self.weak, bets)
                yield Check("balance", self.weak, times, trials, span, target, group)

    def _balance_span(self, action: Action) -> Span | None:
        anchor = nearest(action, self._anchors)
        if anchor is None:
            return None  # The equilibrium never bets here, and the frequencies say so.
        menu = self._state.menu
        alike = [each.is_wager and nearest(each, self._anchors) == anchor for each in menu]
        below = np.outer(alike, np.ones_like(self._weights))
        span = self._span(below * self.weak, below)
        if span is None or anchor == action:
            return span
        # No equilibrium uses this size, so allow any share from the nearest size's to the pot odds.
        odds = action.percent / (100 + 2 * action.percent)
        return min(span[0], odds), odds, max(span[2], odds)

    def _span(self, above: Floats, below: Floats) -> Span | None:
        state, equilibrium, weights = self._state, self._equilibrium, self._weights
        if self._all_equilibria:
            return self._all_equilibria.ratio_range(state, above * weights, below * weights)
        arrives = equilibrium.own_reach(state) / equilibrium.payoffs.weights[state.seat]
        as_dealt = equilibrium.strategy(state) * arrives * weights
        if not (total := float((below * as_dealt).sum())):
            return None
        ratios = float((above * as_dealt).sum()) / total, self._shipped(above, below)
        return max(min(ratios) - LEEWAY, 0), ratios[1], min(max(ratios) + LEEWAY, 1)

    def _best_split(self, group: SizeGroup) -> Split:
        counts = np.array([self.observed.counts[member] for member in group.members])
        bluffs, bets = np.cumsum(counts @ self.weak), np.cumsum(counts.sum(1))
        # Try only a few evenly spaced cuts, because the p-value is multiplied by their number.
        cuts = sorted({*np.linspace(0, len(bets) - 2, 9).round().astype(int).tolist()})
        p_value, cut = min(
            (fisher(*map(int, (bluffs[c], bets[c], bluffs[-1] - bluffs[c], bets[-1] - bets[c]))), c)
            for c in cuts
        )
        small, large = (
            group_at_mean(self.observed, part)
            for part in (group.members[: cut + 1], group.members[cut + 1 :])
        )
        return Split(group, (small, large), p_value * len(cuts))
