"""The reply rule on a large river, where a linear program is too slow.

What follows the action is solved again by CFR. Each of the player's hands may go on, or leave with
the value that it had before; a further mass of each strong hand has to go on.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from solver.game.best_response import BestResponse, Reach, Strategies, as_policy
from solver.game.betting import OOP, State
from solver.game.payoffs import Floats, Payoffs, per_match
from solver.postflop.cfr import RiverCfr
from solver.postflop.layout import Gadget, Layout
from solver.postflop.pruning import prunings

TOLERANCE = 1e-4  # of the pot: what paying strong hands less may add to the player's gain
TYPED_WORK = 8_000_000  # for one reply, in the units of `RiverCfr.work`
_FORCED_MASSES = (0.1, 0.03, 0.01, 0.003)
# An action that is on the menu but unused must not come to look the best, even for one hand.
_MOST_FOR_ONE_HAND = 1e-3
_ROUGH_GAP, _FINE_GAP = 1e-5, 1e-7
_ROUGH_SHARE, _LATER_SHARE = 0.2, 0.25  # of the work
_FEWEST_ITERATIONS, _MOST_ITERATIONS = 250, 20_000
_MINIMAX_GAP = 5e-4
_PRUNING_MAY_ADD = 1e-5
_CLEAR_SAVING = 5e-4


@dataclass(frozen=True)
class RiverReplier:
    """Finds the replies to one seat, the player's."""

    payoffs: Payoffs
    player: int
    on_step: Callable[[], None]
    tolerance: float = TOLERANCE
    work: float = TYPED_WORK

    def reply_to(self, after: State, reach: Floats, allowed: Floats) -> Strategies:
        """The villain's whole strategy after an action that is not on the menu."""
        subgame = _Subgame(self, after, reach, allowed)
        return self._completed(subgame.to_typed_size(), after, reach)

    def minimax(self, root: State, reach: Floats) -> Strategies:
        """A strategy of the villain's that holds the player's whole range to the least."""
        cfr = RiverCfr(Layout(root, self.payoffs, self.reaches(reach), np.float32))
        cfr.run(_MINIMAX_GAP, _MOST_ITERATIONS, self.on_step)
        return cfr.layout.strategies(1 - self.player)

    def replies(self, strategies: Strategies, root: State, reach: Floats) -> Strategies:
        """To each action from `root` on that the player, as `strategies` has it, never takes."""
        found: Strategies = {}
        response = self.response(strategies, root, reach)
        for after in self.unused(strategies, root, reach):
            assert after.parent is not None
            arriving = response.opponent_reach(after)
            subgame = _Subgame(self, after, arriving, response.values(after.parent))
            if both := subgame.to_unused_action():
                found |= self._completed(both, after, arriving)
        return found

    def cheaper_reply(self, strategies: Strategies, start: State, after: State) -> Strategies:
        """To an action that is taken; empty unless it pays the strong hands clearly less."""
        assert after.parent is not None
        response = self.response(strategies, start, self.payoffs.weights[1 - self.player])
        reach = response.opponent_reach(after)
        subgame = _Subgame(self, after, reach, response.values(after.parent))
        found = subgame.paying_less_than(strategies)
        return self._villains_part(found, after) if found else {}

    def unused(self, strategies: Strategies, root: State, reach: Floats) -> Iterator[State]:
        """Where such an action leads, if the villain gets there and has a choice to make."""
        pending = [(root, self.payoffs.weights[self.player], reach)]
        for state, own, villains in pending:
            if state.is_over or not villains.any():
                continue
            if not own.any():
                if any(later.is_choice and later.seat != self.player for later in state.walk()):
                    yield state
                continue
            for child, chance in zip(state.children, strategies[state.key], strict=True):
                if state.seat == self.player:
                    pending.append((child, own * chance, villains))
                else:
                    pending.append((child, own, villains * chance))

    def response(self, strategies: Strategies, root: State, reach: Floats) -> BestResponse:
        villain = Reach(reach, 1 - self.player, as_policy(strategies), start=root.key)
        return BestResponse(self.payoffs, self.player, villain)

    def reaches(self, villains: Floats) -> tuple[Floats, Floats]:
        """Every hand of the player's counts at its deck weight, even one that never gets here."""
        own = self.payoffs.weights[self.player]
        return (own, villains) if self.player == OOP else (villains, own)

    def _completed(self, both: Strategies, root: State, reach: Floats) -> Strategies:
        """The villain's part of `both`, with the rule applied to the player's later choices."""
        found = both | replace(self, work=self.work * _LATER_SHARE).replies(both, root, reach)
        return self._villains_part(found, root)

    def _villains_part(self, both: Strategies, root: State) -> Strategies:
        nodes = (state for state in root.walk() if not state.is_over and state.seat != self.player)
        return {state.key: both[state.key] for state in nodes}


class _Subgame:
    def __init__(self, replier: RiverReplier, root: State, reach: Floats, allowed: Floats) -> None:
        self._replier, self._root, self._reach, self._allowed = replier, root, reach, allowed
        payoffs, player = replier.payoffs, replier.player
        self._matches = payoffs.matches(player, reach)
        self._stress = np.maximum(2 * payoffs.equity(player, root.street, reach) - 1, 0)
        # Scaled so that gains are per time that the villain gets here, however seldom that is.
        met = payoffs.weights[player] * self._matches
        self._shares = per_match(met, met.sum(keepdims=True))

    def to_typed_size(self) -> Strategies:
        safest = self._run(self._cfr(0.0), _ROUGH_GAP, _ROUGH_SHARE)
        gains = self._gains(safest.strategies())
        on_average = float(self._shares @ gains) + self._replier.tolerance
        found = self._paying_least(on_average, float(gains.max()) + 2 * _MOST_FOR_ONE_HAND)
        return found or self._settled(safest)

    def to_unused_action(self) -> Strategies | None:
        """Here no gain need be given. None if the search does no better than the standing reply."""
        if found := self._paying_least(self._replier.tolerance, _MOST_FOR_ONE_HAND):
            return found
        safest = self._settled(self._cfr(0.0))
        return safest if self._allows(safest, self._replier.tolerance, _MOST_FOR_ONE_HAND) else None

    def paying_less_than(self, standing: Strategies) -> Strategies | None:
        found = self._paying_least(self._replier.tolerance, _MOST_FOR_ONE_HAND)
        if found is None:
            return None
        saved = per_match(self._pays(standing) - self._pays(found), self._matches)
        strong = self._shares * self._stress
        is_clear = strong @ saved > _CLEAR_SAVING * self._root.rules.pot * strong.sum()
        return found if is_clear else None

    def _paying_least(self, on_average: float, for_one_hand: float) -> Strategies | None:
        for mass in _FORCED_MASSES if self._stress.any() else ():
            cfr = self._run(self._cfr(mass), _ROUGH_GAP, _ROUGH_SHARE)
            # Part of a rough solution's gain is only its roughness.
            doubt = 2 * cfr.gap
            if self._allows(cfr.strategies(), on_average + doubt, for_one_hand + 100 * doubt):
                found = self._settled(cfr)
                if self._allows(found, on_average, for_one_hand):
                    return found
        return None

    def _cfr(self, mass: float) -> RiverCfr:
        replier = self._replier
        gadget = Gadget(replier.player, self._allowed, mass * self._stress)
        reaches = replier.reaches(self._reach)
        return RiverCfr(Layout(self._root, replier.payoffs, reaches, np.float32, gadget))

    def _run(self, cfr: RiverCfr, gap: float, share: float) -> RiverCfr:
        affordable = np.clip(self._replier.work / cfr.work, _FEWEST_ITERATIONS, _MOST_ITERATIONS)
        return cfr.run(gap, int(share * affordable), self._replier.on_step)

    def _settled(self, cfr: RiverCfr) -> Strategies:
        """Solved as far as the work allows, and pruned as far as is harmless."""
        found = self._run(cfr, _FINE_GAP, 1.0).strategies()
        gains = self._gains(found)
        on_average = float(self._shares @ gains) + _PRUNING_MAY_ADD
        for_one_hand = float(gains.max()) + 10 * _PRUNING_MAY_ADD
        candidates = prunings(self._root, found)
        return next(each for each in candidates if self._allows(each, on_average, for_one_hand))

    def _allows(self, strategies: Strategies, on_average: float, for_one_hand: float) -> bool:
        gains = self._gains(strategies)
        return bool(self._shares @ gains <= on_average and gains.max() <= for_one_hand)

    def _gains(self, strategies: Strategies) -> Floats:
        """What each of the player's hands gets above its allowance, in pots."""
        above = np.maximum(self._pays(strategies) - self._allowed, 0)
        return per_match(above, self._matches) / self._root.rules.pot

    def _pays(self, strategies: Strategies) -> Floats:
        return self._replier.response(strategies, self._root, self._reach).values(self._root)
