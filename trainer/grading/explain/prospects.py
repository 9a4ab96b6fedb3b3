"""Before the river: where an action's EV comes from, beyond a showdown for the pot as it stands.

A solve knows what the later streets are worth to a hand against the villain's whole range, and not
against each of its hands. So they are one part, beside those that equity alone accounts for.
"""

from __future__ import annotations

from typing import Literal, NamedTuple

import numpy as np

from solver.game.betting import State
from solver.game.payoffs import Floats
from solver.holdem.draws import draws_of
from trainer.grading.explain.contrast import Breakdown, Contrast
from trainer.records.decision import Option

# Better hands fold; worse hands fold, with their outs; the bet is called; it is raised; and what
# the betting to come adds to a showdown.
Part = Literal["bluff", "protection", "called", "raised", "later"]
PARTS: tuple[Part, ...] = ("bluff", "protection", "called", "raised", "later")


class Hit(NamedTuple):
    chance: float  # that the next card is an out
    worth: float  # in chips from the decision on, if it is


def checked_down(hand: Breakdown) -> float:
    """The EV of a check or call, were there no more betting."""
    return hand.equity * (hand.state.pot + hand.state.to_call) - hand.state.to_call


def parts_of(hand: Breakdown, option: Option) -> dict[Part, float]:
    """In chips. With `checked_down`, they add up to the EV."""
    state, parts = hand.state, dict.fromkeys(PARTS, 0.0)
    pot = state.pot + state.to_call
    for branch in hand.branches(option.action):
        gains = branch.chance * (branch.worth - (hand.shares * pot - state.to_call))
        answer = branch.answer.kind if branch.answer and option.action.is_wager else None
        if answer == "fold":
            parts["bluff"] += float(gains @ (hand.lead <= 0))
            parts["protection"] += float(gains @ (hand.lead > 0))
        elif answer == "call":
            parts["called"] += (option.chips - state.to_call) * float(
                branch.chance @ (2 * hand.shares - 1)
            )
        elif answer == "raise":
            parts["raised"] += float(gains.sum())
    parts["later"] = option.ev - checked_down(hand) - sum(parts.values())
    return parts


def gap_by_part(hand: Breakdown, good: Option, bad: Option) -> dict[Part, float]:
    """What `good` gains on `bad`. The parts add up to the gap."""
    gains, losses = parts_of(hand, good), parts_of(hand, bad)
    return {part: gains[part] - losses[part] for part in PARTS}


def main_part(hand: Breakdown, good: Option, bad: Option) -> Part:
    gap = gap_by_part(hand, good, bad)
    return max(gap, key=gap.__getitem__)


def outs_of(contrast: Contrast) -> tuple[str, ...]:
    """The cards that make the hand's straight or flush."""
    return draws_of(contrast.mine.name, contrast.state.board).outs


def equity_against(hand: Breakdown, chances: Floats) -> float:
    """Against the villain's hands in these amounts; against all of them, if there are none."""
    return float(chances @ hand.shares / chances.sum()) if chances.any() else hand.equity


def hit_at(contrast: Contrast, due: State, chances: Floats) -> Hit | None:
    """Where a card is due, and the villain comes with `chances`. None for a hand with no draw, and
    against a flawed villain, as a solve knows each card's worth only against the equilibrium.
    """
    outs, seat = outs_of(contrast), contrast.state.seat
    if not (outs and due.awaits_card) or contrast.verdict.is_exploit:
        return None
    evs = contrast.grader.equilibrium.card_evs(due, seat)
    live = np.array([[card not in held.cards for held in contrast.theirs] for card in outs])
    each = live @ chances / chances.sum() / (len(due.cards_left) - 4)
    if not each.any():
        return None
    worth = each @ np.nan_to_num([evs[card][contrast.hand] for card in outs]) / each.sum()
    return Hit(float(each.sum()), float(worth) - (due.spent[seat] - contrast.state.spent[seat]))
