"""Villains that deviate from the equilibrium, by a built-in flaw or by a deck's own fixes."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from solver.equilibrium import Equilibrium
from solver.game.betting import State
from solver.game.deal import Deal
from solver.game.payoffs import Floats, per_match
from trainer.decks.villain_keys import matches
from trainer.grading import hand_strength
from trainer.grading.hand_strength import HandMask
from trainer.records.villain import Fix, VillainSpec

# Facing a bet, the menu opens with fold and call; otherwise with check.
_FOLD_OR_CHECK, _CALL = 0, 1
_STATION_SHRUGS_UP_TO = 1.5  # Against a bet of more pots than this, a station adds fewer calls.


def equilibrium_play(equilibrium: Equilibrium, state: State) -> Floats:
    """The equilibrium's strategy, with a fallback for hands that only a flawed villain has here."""
    absent = equilibrium.own_reach(state) == 0
    # If the player's equilibrium range gets here, the solution has a best reply for every hand.
    is_charted = equilibrium.responses[state.seat].opponent_reach(state).any()
    if is_charted or not absent.any():
        return equilibrium.strategy(state)
    plain = hand_strength.plain_play(equilibrium, state)
    return plain if absent.all() else np.where(absent, plain, equilibrium.strategy(state))


class Flawed:
    def __init__(self, spec: VillainSpec, equilibrium: Equilibrium, deal: Deal) -> None:
        self._spec, self._equilibrium, self._deal = spec, equilibrium, deal
        self._known: dict[str, Floats] = {}
        flaws: dict[str, Callable[[State, Floats], None]] = {
            "nit": self._fold_more,
            "station": self._call_more,
            "maniac": self._bluff_more,
            "honest": self._bluff_less,
        }
        self._bend = flaws.get(spec.name, self._apply_fixes)

    def on(self, equilibrium: Equilibrium) -> Flawed:
        """The same villain on a later street."""
        return Flawed(self._spec, equilibrium, equilibrium.payoffs.deal)

    def __call__(self, state: State) -> Floats:
        if state.key not in self._known:
            chances = equilibrium_play(self._equilibrium, state).copy()
            self._bend(state, chances)
            self._known[state.key] = chances
        return self._known[state.key]

    def _fold_more(self, state: State, chances: Floats) -> None:
        if state.to_call:
            beatable = ~hand_strength.nuts(self._equilibrium, state)
            folds = self._in_order(state, chances[_CALL:].sum(0), beatable, best_first=False)
            chances[_FOLD_OR_CHECK] += folds * chances[_CALL:].sum(0)
            chances[_CALL:] *= 1 - folds

    def _call_more(self, state: State, chances: Floats) -> None:
        if state.to_call:
            size = state.to_call / (state.pot - state.to_call)
            eagerness = min(1, ((1 + _STATION_SHRUGS_UP_TO) / (1 + size)) ** 2)
            can_win = ~hand_strength.hopeless(self._equilibrium, state)
            calls = self._in_order(state, chances[_FOLD_OR_CHECK], can_win, True, eagerness)
            chances[_CALL] += calls * chances[_FOLD_OR_CHECK]
            chances[_FOLD_OR_CHECK] *= 1 - calls

    def _bluff_more(self, state: State, chances: Floats) -> None:
        sizes = (chances @ self._equilibrium.own_reach(state)) * _wagers(state)
        if sizes.any():
            bluffs = self._spec.strength * hand_strength.weak(self._equilibrium, state)
            chances += np.outer(sizes / sizes.sum(), bluffs * chances[_FOLD_OR_CHECK])
            chances[_FOLD_OR_CHECK] *= 1 - bluffs

    def _bluff_less(self, state: State, chances: Floats) -> None:
        gives_up = self._spec.strength * hand_strength.weak(self._equilibrium, state)
        chances[_FOLD_OR_CHECK] += gives_up * chances[_wagers(state)].sum(0)
        chances[_wagers(state)] *= 1 - gives_up

    def _in_order(
        self, state: State, chance: Floats, hands: HandMask, best_first: bool, scale: float = 1
    ) -> Floats:
        """Return the part of each hand's `chance` that the flaw moves to another action.

        Hands are taken in order of strength until the flaw's share of the total has moved.
        """
        share = self._spec.strength * scale
        mass = chance * hands * self._equilibrium.own_reach(state)
        order = np.argsort(hand_strength.raw_equity(self._equilibrium, state) * (-1) ** best_first)
        before = np.empty_like(mass)
        before[order] = np.cumsum(mass[order]) - mass[order]
        moved = per_match(np.clip(share * mass.sum() - before, 0, mass), mass, otherwise=share)
        return moved.round(9) * hands

    def _apply_fixes(self, state: State, chances: Floats) -> None:
        names, usual = [holding.name for holding in self._deal[state.seat]], chances.copy()
        usage = usual @ self._equilibrium.own_reach(state)
        for fix in self._spec.fixes:
            if len(fix.line) == len(state.line) and all(
                matches(pattern, action.label, action.kind)
                for pattern, action in zip(fix.line, state.line, strict=True)
            ):
                for hand in map(names.index, fix.hands):
                    shift = _fixed(fix, state, usual[:, hand], usage) - usual[:, hand]
                    chances[:, hand] = usual[:, hand] + self._spec.strength * shift


def _wagers(state: State) -> HandMask:
    return np.array([action.is_wager for action in state.menu])


def _fixed(fix: Fix, state: State, own: Floats, usage: Floats) -> Floats:
    """Apply a fix to one hand.

    Frequency that it leaves open follows the hand's or range's own mix.
    """

    def shared(among: HandMask) -> Floats:
        guides = (own * among, usage * among, np.eye(len(among))[among.argmax()] * among)
        guide = next((each for each in guides if each.any()), guides[-1])
        return per_match(guide, np.array(guide.sum()))

    mix, rest, left = 0 * own, np.ones(len(own), dtype=bool), 1.0
    for pattern, chance in fix.play:
        among = np.array([matches(pattern, action.label, action.kind) for action in state.menu])
        mix += chance * shared(among)
        rest, left = rest & ~among, left - chance * among.any()
    mix += max(left, 0) * shared(rest)
    return mix / mix.sum() if mix.any() else own
