"""Explains a build's leak: what the villain does, and which hands pay."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from solver.game.best_response import BestResponse
from solver.game.betting import Action, State
from solver.game.payoffs import Floats
from solver.node_lock import NodeLock
from trainer.features.builds.records import (
    BuildVerdict,
    HandRow,
    Part,
    Play,
    leak_share,
    rough_name,
)
from trainer.grading.buckets import Buckets
from trainer.records.grades import GRADE_LIMITS, NOISE, Grade, grade_of
from trainer.records.wording import situation

_WORTH_TELLING = 0.15  # of the leak
_LEAST_PART = 0.02  # A smaller change in how often the range folds is not named.
_UNSEEN = 5e-5  # of the pot: a leak that prints as 0


class _Reason(NamedTuple):
    worth: float  # to the villain, in chips a hand
    fault: str
    text: str


def verdict_on(lock: NodeLock, allowed: float) -> BuildVerdict:
    """Grade a locked node. The villain's replies to the stated sizes must be solved already.

    A build that is not correct has no `why` yet, since that is its advice.
    """
    state, pot = lock.state, lock.state.rules.pot
    buckets = Buckets(lock.equilibrium.engine.game.deal[state.seat])
    leak = lock.gain if lock.gain > NOISE * pot / 100 else 0.0
    is_correct, lost = leak / pot <= allowed, _ev_lost(lock)
    usual = np.zeros_like(lock.chances)
    usual[: len(state.menu)] = lock.equilibrium.strategy(state)
    is_seen = leak > _UNSEEN * pot
    losses = buckets.total(lock.losses) * is_seen
    rows = rows_of(buckets, lock.actions, (lock.chances, usual), lock.reach, losses)
    reasons = sorted([*_adjustments(lock), *_outright(lock, buckets, lost)], reverse=True)
    reasons = reasons[:1] + [each for each in reasons[1:2] if each.worth >= _WORTH_TELLING * leak]
    if not is_correct:
        advice = ""
    elif lock.gain < -_UNSEEN * pot:
        advice = f"Your sizes beat the deck's, by {leak_share(-lock.gain / pot)} of the pot a hand."
    elif is_seen:
        advice = "That is close enough: a perfect opponent wins little from it."
    else:
        advice = "Even an opponent who knows your strategy can win nothing from it."
    return BuildVerdict(
        grade=grade_of_range(leak / pot, allowed),
        leak=leak,
        mean_ev_lost=float(lost.sum()),
        starting_pot=pot,
        fault="" if is_correct else next((each.fault for each in reasons), "out of balance"),
        why=advice,
        counter=tuple(each.text for each in reasons if is_seen),
        givers=buckets.words((losses * (losses >= 0.2 * losses.max()))[buckets.of], "and"),
        rows=rows,
        allowed=allowed,
    )


def grade_of_range(pots_lost: float, allowed: float) -> Grade:
    """A build sets its own limit for correct. The other grades have their usual limits."""
    if pots_lost <= allowed:
        return "correct"
    return grade_of(max(pots_lost, GRADE_LIMITS["inaccuracy"]))


def rows_of(
    buckets: Buckets,
    actions: Sequence[Action],
    plays: tuple[Floats, Floats],
    reach: Floats,
    losses: Floats,
) -> tuple[HandRow, ...]:
    """Make a row for each class that is held. `plays` are the player's and the equilibrium's."""
    yours, usual = (buckets.mean(chances, reach) for chances in plays)
    rows = zip(buckets.names, yours.T, usual.T, losses.tolist(), buckets.total(reach), strict=True)
    return tuple(
        HandRow(name, _play_of(actions, stated), _play_of(actions, solved), loses)
        for name, stated, solved, loses, held in rows
        if held
    )


def _play_of(actions: Sequence[Action], chances: Floats) -> Play:
    parts = (Part(action, float(chance)) for action, chance in zip(actions, chances, strict=True))
    return tuple(sorted((part for part in parts if part.chance > 0), key=lambda p: p.action.chips))


def _ev_lost(lock: NodeLock) -> Floats:
    """The EV lost against the equilibrium, [action, hand], in chips for each hand dealt."""
    equilibrium, state = lock.equilibrium, lock.state
    response = BestResponse.against(equilibrium.strategy, equilibrium.payoffs, state.seat)
    values = np.array([response.values(state.after(action)) for action in lock.actions])
    behind = response.values(state) - values
    met = equilibrium.payoffs.matches(state.seat, response.opponent_reach(state))
    lost: Floats = lock.reach * lock.chances * behind * (behind > NOISE * state.rules.pot * met)
    return lost


def _outright(lock: NodeLock, buckets: Buckets, lost: Floats) -> Iterator[_Reason]:
    """The action that loses most to a villain who does not adjust at all."""
    if lost.any():
        at = int(lost.sum(1).argmax())
        action, hands = lock.actions[at], _chief(buckets, lost[at], "or")
        named = "going all-in" if action.all_in else f"a {rough_name(action).replace(' ', ' of ')}"
        text = f"With {hands}, {named} loses even if the villain never adjusts."
        yield _Reason(float(lost.sum()), f"the wrong hands {action.kind}", text)


def _adjustments(lock: NodeLock) -> Iterator[_Reason]:
    """At each of the villain's nodes, describe the change of play that wins it most."""
    found, equilibrium = lock.after, lock.equilibrium
    buckets = Buckets(equilibrium.engine.game.deal[1 - lock.state.seat])
    pending = [equilibrium.start]
    for state in pending:
        arriving, facing = found.victim.opponent_reach(state), found.response.opponent_reach(state)
        if not (arriving.any() and facing.any()):
            continue
        pending += (children := found.response.children(state))
        if state.seat == lock.state.seat or len(children) < 2:
            continue
        counter, options = found.counter(state), found.options(state)
        if (usual := found.usual(state)) is None:
            continue
        gains = arriving * ((counter - usual) * options).sum(0)
        by_action = gains * (counter > usual)
        at = int(by_action.sum(1).argmax())
        if gains.sum() <= NOISE * state.rules.pot:
            continue
        equity = equilibrium.payoffs.equity(state.seat, state.street, facing)
        is_weak = by_action[at] @ (equity - 0.5) < 0
        dropped = children[int(((usual - counter) @ gains).argmax())].line[-1]
        action, hands = children[at].line[-1], _chief(buckets, by_action[at], "and")
        fault, text = _told(lock, state, action, dropped, hands, bool(is_weak))
        yield _Reason(float(gains.sum()), fault, text)


def _chief(buckets: Buckets, amounts: Floats, joiner: str) -> str:
    totals = buckets.total(np.maximum(amounts, 0))
    return buckets.words(amounts * (totals >= 0.1 * totals.max())[buckets.of], joiner)


def _defence_fault(lock: NodeLock) -> str:
    usual = lock.equilibrium.strategy(lock.state)
    folds, *_ = more = (lock.chances[:2] - usual[:2]) @ lock.reach / lock.reach.sum()
    if abs(folds) < _LEAST_PART / 2:
        return "defend with the wrong mix"
    if folds > 0:
        return "fold too much"
    return "call too much" if more[1] > -folds / 2 else "raise too much"


def _told(
    lock: NodeLock, state: State, action: Action, dropped: Action, hands: str, is_weak: bool
) -> tuple[str, str]:
    """Name the fault, and say that the villain takes `action` instead of `dropped`."""
    node, verb = lock.state, "bluff" if is_weak and action.kind == "bet" else action.kind
    does = f"{verb}s more with {hands}"
    if len(state.line) < len(node.line):
        comes = action == node.line[len(state.line)]
        is_last = len(state.line) == len(node.line) - 1
        if is_last and node.to_call and (comes or dropped == node.line[-1]):
            fault = _defence_fault(lock)
            if not comes:
                does = f"stops {'bluffing' if is_weak else 'betting'} with {hands}"
            return f"you {fault}", f"You {fault}, so the villain {does}."
        when = situation(state.key, places=0) if state.line else "at the start"
        if action.kind == dropped.kind:
            does = f"prefers to {rough_name(action)} with {hands}"
        return "easy to play around", f"Knowing your plan, the villain {does} {when}."
    if state.parent is None or state.parent.key != node.key:
        when = situation(state.key, places=0)
        return "weak later in the hand", f"Later, {when}, the villain {does}."
    yours = state.line[-1]
    if not yours.is_wager:
        is_attack = action.is_wager and action.chips > dropped.chips
        fault = f"{yours.kind}s hold too {'few' if is_attack else 'many'} strong hands"
        if action.kind == dropped.kind:
            does = f"prefers to {rough_name(action)} with {hands}"
        return f"your {fault}", f"Your {fault}, so the villain {does}."
    if action.kind == "fold":
        fault = "too few bluffs"
    elif action.is_wager:
        fault = "too few hands that can stand a raise"
    else:
        fault = "too many weak hands" if dropped.kind == "fold" else "too few hands worth raising"
    return fault, f"When you {rough_name(yours)} you have {fault}, so the villain {does}."
