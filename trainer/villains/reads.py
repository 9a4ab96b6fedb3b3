"""What each side has noticed of the other, in words."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from solver.equilibrium import Equilibrium
from solver.game.best_response import Policy, Reach
from solver.game.betting import Action, State
from solver.game.deal import Deal
from solver.game.lines import read_line
from solver.game.payoffs import Floats
from solver.holdem.hand_names import class_step
from trainer.grading import hand_strength
from trainer.grading.buckets import Buckets
from trainer.records.answer import HandRecord
from trainer.records.wording import count, share
from trainer.villains.flawed import equilibrium_play
from trainer.villains.memory import Memory

SHARK_SEES = "The shark is shown your card after each hand, never during one."
_WORTH_SAYING = 0.25  # a change in a hand's frequency
_FEWEST_OBSERVATIONS = 3.0
_MOST_READS = 3


def shark_reads(shark: Policy, memory: Memory, equilibrium: Equilibrium, deal: Deal) -> list[str]:
    """Describe how the shark has adjusted to the player's commonest habits, and why."""
    seat = 1 - memory.seat
    reach = Reach(equilibrium.payoffs.weights[seat], seat, shark)
    own = Buckets(deal[seat])
    reads: list[tuple[float, str]] = []
    for node, counts in memory.counts.items():
        sizes = sorted((a for a in counts if a.is_wager), key=lambda a: -counts[a].sum())
        for action in sizes[:_MOST_READS]:
            alike, after = memory.like(node, action)[0], node.after(action)
            if alike.sum() < _FEWEST_OBSERVATIONS or not equilibrium.is_prepared(after):
                continue
            folds = shark(after)[0] - equilibrium_play(equilibrium, after)[0]
            if change := _change(folds, reach(after), ("folds", "calls"), own):
                is_weak = hand_strength.weak(equilibrium, node)
                weak = memory.buckets.mean(is_weak, equilibrium.own_reach(node))
                bluffs = share(alike @ weak / alike.sum())
                habit = f"{bluffs} of your {_sized(action)} were bluffs"
                reads.append((alike.sum(), f"{habit}, so it {change}."))
        taken = memory.by_menu(node, node.menu).sum(1)
        if node.to_call and node.parent and taken.sum() >= _FEWEST_OBSERVATIONS:
            before, action = node.parent, node.line[-1]
            wagers = np.array([each.is_wager for each in before.menu])
            bets = wagers @ (shark(before) - equilibrium_play(equilibrium, before))
            verbs = (f"{action.kind}s", f"{action.kind}s")
            if change := _change(bets, reach(before), verbs, own):
                folds = f"{share(taken[0] / taken.sum())} of" if taken[0] else "none of"
                habit = f"You folded to {folds} its {_sized(action)}"
                reads.append((taken.sum(), f"{habit}, so it {change}."))
    return [*dict.fromkeys(text for _, text in sorted(reads, reverse=True))][:_MOST_READS]


def _sized(action: Action) -> str:
    return "all-ins" if action.all_in else f"{action.percent:.0f}%-pot {action.kind}s"


def _change(shift: Floats, reach: Floats, verbs: tuple[str, str], buckets: Buckets) -> str:
    shift = buckets.mean(shift, reach)[buckets.of] * (reach > 0)
    way = int(-shift.min() > shift.max())
    hands = shift * (-1) ** way >= _WORTH_SAYING
    how = "less" if way and verbs[0] == verbs[1] else "more"
    return f"{verbs[way]} {how} with {buckets.spoken(hands, 'and')}" if hands.any() else ""


def _is_weak(equilibrium: Equilibrium, state: State, hand: int) -> bool:
    """On a later street, whose solution may be gone, a hand counts as weak if it has no pair."""
    if not state.cards:
        return bool(hand_strength.weak(equilibrium, state)[hand])
    deal = equilibrium.payoffs.deal
    return class_step(deal.class_on(deal[state.seat][hand], state.board)) > 0


def seen_of_villain(
    endings: Iterable[HandRecord], equilibrium: Equilibrium, deal: Deal
) -> list[str]:
    """Count what the player has seen the villain do, using only what was shown at the table."""
    faced = folded = chances = wagers = bluffs = 0
    for ending in endings:
        seat, end = 1 - ending.seat, read_line(equilibrium.start, ending.line)
        hand = [holding.name for holding in deal[seat]].index(ending.villain_hand)
        for state, action in zip(end.history(), end.line, strict=False):
            if state.seat == seat and len(state.line) >= ending.scripted:
                faced += state.to_call > 0
                folded += action.kind == "fold"
                chances += bool(state.listed_sizes)
                wagers += action.is_wager
                bluffs += action.is_wager and _is_weak(equilibrium, state, hand)
    return [
        *([f"folded to {folded} of {count(faced, 'bet')}"] if faced else []),
        *([f"bet {count(wagers, 'time')} in {count(chances, 'chance')}"] if chances else []),
        *([f"bluffed {count(bluffs, 'time')}"] if wagers else []),
    ]
