"""A line that was really played, with a range behind each action that the solution never takes."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from solver.equilibrium import Equilibrium, fill_unreached
from solver.errors import InputError
from solver.game.betting import State
from solver.game.engine import Engine, ForcedAction, Step
from solver.game.game import Played
from solver.game.payoffs import Floats, per_match
from solver.game.reply_rule import Subgame
from solver.holdem.cards import CARDS
from solver.postflop.runout_payoffs import RunoutPayoffs


class _Shares(NamedTuple):
    """Two shares of a seat's range at a node."""

    rare: float  # An action that less of the range takes may be only the solve's residue.
    assumed: float  # This much of the range is then assumed to take it.


_LAST_STREET, _CARDS_TO_COME = _Shares(0.002, 0.01), _Shares(0.02, 0.05)
_NEVER = 1e-5
# A range counts as blocked if the player's cards leave less than this times the `rare` share.
_BLOCKED = 0.1


class AssumedRanges:
    """Assumes a range for each villain's action that the solution lacks, and solves on from it."""

    def __init__(self, played: Played) -> None:
        self._played, self._player = played, played.seat

    def assumes_at(self, part: Equilibrium, state: State, seat: int) -> bool:
        if seat != self._player or not f"{self._played.line} ".startswith(f"{state.key} "):
            return False
        if state.line[-1].card:
            due = _before(state)
            return self.is_assumed(part, due) or not self._meets(part, due, state.cards[-1])
        return not state.awaits_card and self.is_assumed(part, state)

    def is_assumed(self, part: Equilibrium, after: State) -> bool:
        """Whether the villain's range is assumed for an action on the street that `part` covers."""
        return _before(after).seat != self._player and self._lacks_range(part, after)

    def solve(self, part: Equilibrium, start: State, on_step: Step) -> Equilibrium:
        after = _before(start) if start.line[-1].card else start
        known = self._with_players_range(part, on_step)
        # What the villain's hands lose depends on the player's, so those must be known too.
        for each in part.history(after)[1:]:
            if not each.awaits_card and self._lacks_range(known, each):
                known = self._after_deviation(known, each, on_step)
        if start is not after:
            return self._after_card(known, start, on_step)
        if known.start is start:
            return known
        engine = _engine_from(known, start, known.reaches(start))
        return type(part)(engine, start, known.strategies, known.error)

    def _lacks_range(self, part: Equilibrium, after: State) -> bool:
        actor, rare = _before(after).seat, _shares(part).rare
        before, taking = (part.reaches(state)[actor] for state in (_before(after), after))
        if taking.sum() < rare * before.sum():
            return True
        if actor == self._player:
            return False
        unblocked = self._unblocked(part)
        return bool(taking @ unblocked < _BLOCKED * rare * (before @ unblocked))

    def _unblocked(self, part: Equilibrium, card: str = "") -> Floats:
        """Mark with 1 each villain's hand that holds neither the player's cards nor `card`."""
        payoffs = part.payoffs
        names = [hand.name for hand in payoffs.deal[self._player]]
        left = (~payoffs.blocked(self._player, names.index(self._played.hand))).astype(float)
        if card and isinstance(payoffs, RunoutPayoffs):
            left *= payoffs.unblocked[1 - self._player][CARDS.index(card)]
        return left

    def _meets(self, part: Equilibrium, due: State, card: str) -> bool:
        return bool(part.reaches(due)[1 - self._player] @ self._unblocked(part, card))

    def _with_players_range(self, part: Equilibrium, on_step: Step) -> Equilibrium:
        """If the player left the solution on an earlier street, solve with their last range."""
        reaches = list(part.payoffs.arriving)
        if reaches[self._player].any():
            return part
        reaches[self._player] = next(
            filter(np.any, part.reaches_back_from(part.start, self._player))
        )
        return part.solved_from(part.start, reaches, self._player, on_step)

    def _after_deviation(self, part: Equilibrium, after: State, on_step: Step) -> Equilibrium:
        actor, reaches = _before(after).seat, part.reaches(_before(after))
        is_blocked = part.reaches(after)[actor].sum() >= _shares(part).rare * reaches[actor].sum()
        if not is_blocked:
            found = _least_loss(part, after, reaches, on_step)
            taking = found.payoffs.arriving[actor]
            if actor == self._player or taking @ self._unblocked(part) > _BLOCKED * taking.sum():
                return found
        reaches[actor] = reaches[actor] * self._unblocked(part)
        return _least_loss(part, after, reaches, on_step)

    def _after_card(self, part: Equilibrium, start: State, on_step: Step) -> Equilibrium:
        """Solve the next street after the villain's call or check.

        An action that ends the street has no reply, so the solution already tells what it loses.
        """
        due, villain = _before(start), 1 - self._player
        reaches, left = part.reaches(due), self._unblocked(part, start.cards[-1])
        if self.is_assumed(part, due):
            reaches[villain] = _closing_range(part, due, self._unblocked(part))
        if not reaches[villain] @ left:
            on_the_way = (each for each in part.reaches_back_from(due, villain) if each @ left)
            if (wider := next(on_the_way, None)) is None:
                raise InputError("your cards and the board leave no hand of the villain's range")
            reaches[villain] = wider
        return part.solved_from(start, reaches, self._player, on_step)


def _least_loss(
    part: Equilibrium, after: State, reaches: Sequence[Floats], on_step: Step
) -> Equilibrium:
    before, engine = _before(after), _engine_from(part, after, reaches)
    actor, payoffs = before.seat, engine.payoffs
    other_evs = _other_evs(part, after) - before.spent[actor]
    forced = ForcedAction(payoffs, actor, after, other_evs, _shares(part).assumed)
    taking, strategies, error = engine.least_loss(forced, on_step)
    payoffs.begin_at(
        after, [each * taking if s == actor else each for s, each in enumerate(reaches)]
    )
    fill_unreached(after, payoffs, strategies)
    found = type(part)(engine, after, strategies, error)
    if payoffs.deal.has_cards_to_come:
        return found
    # As in any solution, a bet that the other seat never makes is answered by the reply rule.
    subgame = Subgame(payoffs, 1 - actor, after, payoffs.arriving[actor])
    for choice, allowed in subgame.choices(strategies):
        made = Equilibrium(engine, after, strategies).reaches(choice.root)[1 - actor].sum()
        if choice.root.line[-1].is_wager and made < _NEVER * payoffs.arriving[1 - actor].sum():
            strategies |= engine.reply_to(choice.root, choice.reach, allowed, on_step)
    return type(part)(engine, after, strategies, error)


def _closing_range(part: Equilibrium, due: State, unblocked: Floats) -> Floats:
    before = _before(due)
    reach = part.reaches(before)[before.seat]
    own_evs = part.responses[before.seat].evs(before, due.line[-1:])[0]
    losses = np.nan_to_num(_other_evs(part, due) - own_evs, nan=np.inf)
    order = losses.argsort()
    held = per_match(live := (reach * unblocked)[order], live.sum(keepdims=True))
    last = losses[order[held.cumsum().searchsorted(_CARDS_TO_COME.assumed)]]
    # The solve cannot tell apart the hands that lose less than its error.
    return np.where(losses <= max(last, part.error * before.grading_pot), reach, 0)


def _other_evs(part: Equilibrium, after: State) -> Floats:
    before = _before(after)
    others = [action for action in before.menu if action != after.line[-1]]
    evs: Floats = np.nan_to_num(part.responses[before.seat].evs(before, others)).max(0)
    return evs


def _engine_from(part: Equilibrium, start: State, reaches: Sequence[Floats]) -> Engine:
    engine = copy.copy(part.engine)
    payoffs = part.payoffs.with_arriving(reaches, start)
    engine.payoffs = payoffs.detached() if isinstance(payoffs, RunoutPayoffs) else payoffs
    return engine


def _shares(part: Equilibrium) -> _Shares:
    return _CARDS_TO_COME if part.payoffs.deal.has_cards_to_come else _LAST_STREET


def _before(state: State) -> State:
    assert state.parent is not None
    return state.parent
