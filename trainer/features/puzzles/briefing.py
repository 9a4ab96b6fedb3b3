"""The facts that a puzzle gives the player: both ranges, and what can still happen."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

import numpy as np

from solver.game.betting import Action, State
from solver.game.deal import Holding
from solver.game.payoffs import Floats
from solver.holdem.hand_names import class_step
from solver.words import listing
from trainer.features.puzzles.node import Node
from trainer.features.puzzles.records import RangeRow
from trainer.records.villain import GTO, VillainSpec
from trainer.records.wording import chips, share

_TRACE = 5e-4  # A smaller share of a range is only the solver's rounding error.
_NOTICEABLE = 0.02  # of the villain's range


def range_rows(node: Node, index: int) -> tuple[RangeRow, ...]:
    """List both ranges by class, splitting the player's own class into better, equal and worse.

    With cards to come, no hand is simply better than another, so classes are not split.
    """
    seat, street = node.state.seat, node.state.street
    own = node.deal[seat][index]
    left = node.theirs * ~node.payoffs.blocked(seat, index)
    classes = list(
        dict.fromkeys(
            each.hand_class
            for each in sorted(
                (each for hands in node.deal for each in hands if each.weight),
                key=lambda each: (class_step(each.hand_class), -each.hand_rank[street]),
            )
        )
    )

    def strength(holding: Holding) -> int:
        if node.deal.has_cards_to_come:
            return -classes.index(holding.hand_class)
        return holding.hand_rank[street]

    shares: defaultdict[tuple[Literal[-1, 0, 1], str], Floats] = defaultdict(lambda: np.zeros(3))
    tops: dict[tuple[int, str], int] = {}
    for column, (who, reach) in enumerate(
        ((seat, node.mine), (1 - seat, node.theirs), (1 - seat, left))
    ):
        for holding, weight in zip(node.deal[who], (reach / reach.sum()).tolist(), strict=True):
            if weight:
                rank, mine = strength(holding), strength(own)
                lead: Literal[-1, 0, 1] = 0 if rank == mine else 1 if rank < mine else -1
                key = lead, holding.hand_class
                shares[key][column] += weight
                tops[key] = max(tops.get(key, rank), rank)
    return tuple(
        RangeRow(name, lead, *shares[lead, name].round(6).tolist())
        for lead, name in sorted(shares, key=lambda key: (key[0], -tops[key]))
        if shares[lead, name].max() >= _TRACE or (lead, name) == (0, own.hand_class)
    )


def outlook(state: State, actions: Sequence[Action]) -> str:
    passive = actions[bool(state.to_call)]
    wager = next((each for each in actions if each.is_wager), passive)
    after, told, villain = state.after(passive), list[str](), "The villain"
    if after.is_over:
        told.append(f"A {passive.kind} goes to showdown.")
    elif after.street == state.street and after.is_choice:
        told.append(f"If you check, the villain may bet {_sizes(after)}.")
        villain = "If you bet, it"
    if wager.is_wager and not wager.all_in:
        may = "may" if state.after(wager).menu[-1].is_wager else "cannot"
        told.append(f"{villain} {may} {'re-raise' if state.to_call else 'raise'}.")
    left = state.rules.streets - 1 - state.street
    if left and not (after.is_over or state.board):
        told.append(f"After this round of betting there will be {left} more.")
    return " ".join(told)


def _sizes(state: State) -> str:
    sizes = ["all-in" if a.all_in else f"{a.percent:.0f}%" for a in state.menu if a.is_wager]
    return listing(sizes) if len(sizes) <= 2 else f"{sizes[0]} to {sizes[-1]}"


def note(node: Node, index: int, villain: VillainSpec, actions: Sequence[Action]) -> str:
    """The one figure that most bears on the answer, and cannot be read off the ranges."""
    if villain.name != GTO:
        return _flaw(node, villain, actions)
    if node.deal.has_cards_to_come:
        to_come = listing(node.deal.street_names[1:], "and")
        equity = share(float(node.equity[index]))
        return f"You have {equity} equity against that range, with the {to_come} to come."
    return _price_of_bet(node.state, actions)


def _price_of_bet(state: State, actions: Sequence[Action]) -> str:
    """State the villain's pot odds, if the choices include exactly one bet."""
    bets = [action for action in actions if action.kind == "bet"]
    if len(bets) != 1:
        return ""
    size, pot = bets[0].chips, state.pot
    return (
        f"A bet of {chips(size, state.rules)} into {chips(pot, state.rules)}: "
        f"the villain needs {share(state.after(bets[0]).pot_odds)} equity to call."
    )


def _flaw(node: Node, villain: VillainSpec, actions: Sequence[Action]) -> str:
    """Describe the flaw, with a figure if it affects the villain's reply and not its range."""
    told = f"This villain {villain.blurb}"
    for after in map(node.state.after, actions):
        if after.is_choice and after.seat != node.state.seat:
            now, sound = (
                float(play(after)[0] @ node.theirs / node.theirs.sum())
                for play in (node.grader.villain, node.grader.equilibrium.strategy)
            )
            if abs(now - sound) < _NOTICEABLE:
                continue
            does = f"folds to this {after.line[-1].kind}"
            if not after.to_call:
                does, now, sound = "bets if you check", 1 - now, 1 - sound
            return f"{told}: it {does} {share(now)} of the time, not {share(sound)}."
    return f"{told}."
