"""Villains that deviate from the equilibrium, by a built-in flaw or by a deck's own fixes."""

from __future__ import annotations

from functools import partial

import numpy as np

from solver.equilibrium import Equilibrium
from solver.game.betting import State
from solver.game.deal import Deal
from solver.game.matchups import Ints
from solver.game.payoffs import Floats, per_match
from solver.game.situation import Bend, Situation, Strength
from solver.holdem.cards import CARDS
from trainer.decks.villain_keys import matches
from trainer.grading import hand_strength
from trainer.grading.hand_strength import HandMask
from trainer.records.villain import Fix, VillainSpec

# Facing a bet, the menu opens with fold and call; otherwise with check.
_FOLD_OR_CHECK, _CALL = 0, 1
_STATION_SHRUGS_UP_TO = 1.5  # A station adds fewer calls against a bet of more pots than this.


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
        flaws: dict[str, Bend] = {
            "nit": self._fold_more,
            "station": self._call_more,
            "maniac": self._bluff_more,
            "honest": self._bluff_less,
        }
        self._flaw = flaws.get(spec.name)

    def on(self, equilibrium: Equilibrium) -> Flawed:
        """Return the same villain for a later street."""
        return Flawed(self._spec, equilibrium, equilibrium.payoffs.deal)

    @property
    def later_bend(self) -> Bend | None:
        """The flaw to apply on every later board, or None if a fix names a card still to come."""
        dealt = len(self._equilibrium.start.cards)
        if any(sum(each in CARDS for each in fix.line) > dealt for fix in self._spec.fixes):
            return None
        return self._flaw or (lambda situation, chances: None)

    def __call__(self, state: State) -> Floats:
        if state.key not in self._known:
            equilibrium = self._equilibrium
            chances = equilibrium_play(equilibrium, state).copy()
            if self._flaw:
                strength = Strength(hand_strength.raw_equity(equilibrium, state))
                equity = partial(hand_strength.equity, equilibrium, state)
                self._flaw(
                    Situation(state, equilibrium.own_reach(state), strength, equity), chances
                )
            else:
                self._apply_fixes(state, chances)
            self._known[state.key] = chances
        return self._known[state.key]

    def _fold_more(self, at: Situation, chances: Floats) -> None:
        if at.state.to_call:
            beatable, stays = ~hand_strength.is_nuts(at.strength.raw_equity), chances[_CALL:].sum(0)
            folds = self._in_order(at.strength.weakest_first, stays * at.reach, beatable)
            chances[_FOLD_OR_CHECK] += folds * stays
            chances[_CALL:] *= 1 - folds

    def _call_more(self, at: Situation, chances: Floats) -> None:
        if to_call := at.state.to_call:
            size = to_call / (at.state.pot - to_call)
            eagerness = min(1, ((1 + _STATION_SHRUGS_UP_TO) / (1 + size)) ** 2)
            can_win = ~hand_strength.is_hopeless(at.strength.raw_equity)
            folding = chances[_FOLD_OR_CHECK] * at.reach
            calls = self._in_order(at.strength.strongest_first, folding, can_win, eagerness)
            chances[_CALL] += calls * chances[_FOLD_OR_CHECK]
            chances[_FOLD_OR_CHECK] *= 1 - calls

    def _bluff_more(self, at: Situation, chances: Floats) -> None:
        wagers = _wagers(at.state)
        if (sizes := (chances[wagers] * at.reach).sum(-1, keepdims=True)).any():
            bluffs = self._spec.strength * hand_strength.is_weak(at.equity()) * sizes.any(0)
            chances[wagers] += per_match(sizes, sizes.sum(0)) * (bluffs * chances[_FOLD_OR_CHECK])
            chances[_FOLD_OR_CHECK] *= 1 - bluffs

    def _bluff_less(self, at: Situation, chances: Floats) -> None:
        if (wagers := _wagers(at.state)).any():
            gives_up = self._spec.strength * hand_strength.is_weak(at.equity())
            chances[_FOLD_OR_CHECK] += gives_up * chances[wagers].sum(0)
            chances[wagers] *= 1 - gives_up

    def _in_order(self, order: Ints, mass: Floats, hands: HandMask, scale: float = 1) -> Floats:
        """Return the part of each hand's `mass` that the flaw moves to another action.

        The `hands` are taken in order until the flaw's share of their total mass has moved.
        """
        share, mass = self._spec.strength * scale, mass * hands
        in_order, before = np.take_along_axis(mass, order, -1), np.empty_like(mass)
        np.put_along_axis(before, order, in_order.cumsum(-1) - in_order, -1)
        to_move = np.clip(share * mass.sum(-1, keepdims=True) - before, 0, mass)
        return per_match(to_move, mass, otherwise=share).round(9) * hands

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
    """Apply a fix to one hand. Any frequency left over follows its own mix, or else the range's."""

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
