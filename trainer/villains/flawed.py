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
# After a card, a maniac adds fewer bluffs where less than this share of the range bets or raises.
# A solve's residue would otherwise decide between all of its bluffs and none.
_MANIAC_FOLLOWS_FROM = 0.15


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
        """The flaw to apply on every later board, or None if it plays the equilibrium there."""
        dealt = len(self._equilibrium.start.cards)
        is_fixed = any(sum(each in CARDS for each in fix.line) > dealt for fix in self._spec.fixes)
        return self._flaw or (self._apply_fixes if is_fixed else None)

    def __call__(self, state: State) -> Floats:
        if state.key not in self._known:
            equilibrium = self._equilibrium
            chances = equilibrium_play(equilibrium, state).copy()
            at = Situation(
                state,
                equilibrium.own_reach(state),
                Strength(hand_strength.raw_equity(equilibrium, state)),
                partial(hand_strength.equity, equilibrium, state),
                [state.board],
                [holding.name for holding in self._deal[state.seat]],
            )
            (self._flaw or self._apply_fixes)(at, chances)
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
            eagerness = sizes.any(0)
            if at.state.cards:
                usage = per_match(sizes.sum(0), at.reach.sum(-1, keepdims=True))
                eagerness = np.minimum(usage / _MANIAC_FOLLOWS_FROM, 1)
            bluffs = self._spec.strength * hand_strength.is_weak(at.equity()) * eagerness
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

    def _apply_fixes(self, at: Situation, chances: Floats) -> None:
        state, indices = at.state, {name: index for index, name in enumerate(at.hands)}
        by_board = chances.reshape(len(chances), len(at.boards), -1)  # a view
        usual, reaches = by_board.copy(), at.reach.reshape(len(at.boards), -1)
        for fix in self._spec.fixes:
            if len(fix.line) != len(state.line) or not all(
                pattern in CARDS if action.card else matches(pattern, action.label, action.kind)
                for pattern, action in zip(fix.line, state.line, strict=True)
            ):
                continue
            named = (*state.rules.board, *(each for each in fix.line if each in CARDS))
            for board in (row for row, each in enumerate(at.boards) if each == named):
                usage = usual[:, board] @ reaches[board]
                for hand in (indices[name] for name in fix.hands if name in indices):
                    own = usual[:, board, hand]
                    shift = _fixed(fix, state, own, usage) - own
                    by_board[:, board, hand] = own + self._spec.strength * shift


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
