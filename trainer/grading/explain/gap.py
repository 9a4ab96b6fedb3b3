"""Splits the gap between two actions' EVs into parts that add up to it.

With no cards to come, the parts are the villain's hands and replies (`Cause`). On a flop or turn, a
solve gives the value of later streets only against the villain's whole range. So they form one
`Part`, and equity accounts for the others.
"""

from __future__ import annotations

from collections import defaultdict
from typing import Literal, NamedTuple

import numpy as np

from solver.game.betting import Kind, State
from solver.game.payoffs import Floats
from solver.holdem.draws import draws_of
from trainer.grading.explain.contrast import Breakdown, Contrast
from trainer.records.decision import Option

Side = Literal["worse", "tied", "better"]
LEADS: dict[Side, int] = {"worse": 1, "tied": 0, "better": -1}

# "bluff" is the gain when better hands fold, and "protection" the gain when worse hands fold and
# give up their outs. "later" is what the betting on later streets adds to a showdown.
Part = Literal["bluff", "protection", "called", "raised", "later"]
PARTS: tuple[Part, ...] = ("bluff", "protection", "called", "raised", "later")


class Cause(NamedTuple):
    """The villain's worse, tied or better hands, and one way that they reply to a bet or raise."""

    side: Side
    answer: Kind


def gap_by_cause(hand: Breakdown, good: Option, bad: Option) -> dict[Cause, float]:
    """What `good` gains on `bad`, in chips. At least one of them is a bet or raise."""
    passive = next((each for each in (good, bad) if not each.action.is_wager), None)
    # When both actions are bets, each is measured against a showdown for the present pot.
    showdown = hand.state.pot_to_win * (1 + hand.lead) / 2
    level = hand.worth_by_hand(passive.action) if passive else showdown
    parts: dict[Cause, float] = defaultdict(float)
    for option, sign in ((good, 1), (bad, -1)):
        for branch in hand.branches(option.action) if option is not passive else ():
            assert branch.answer is not None
            gains = sign * branch.chance * (branch.worth - level)
            for side, lead in LEADS.items():
                parts[Cause(side, branch.answer.kind)] += float(gains @ (hand.lead == lead))
    return parts


def chance_of(hand: Breakdown, wager: Option, side: Side, *answers: Kind) -> float:
    """The chance that the villain holds a hand on that side and gives one of these replies."""
    return float(hand.chance_of(wager.action, *answers) @ (hand.lead == LEADS[side]))


class Hit(NamedTuple):
    chance: float  # that the next card is an out
    worth: float  # the EV after an out, in chips from the decision on


def checked_down(hand: Breakdown) -> float:
    """The EV of a check or call if there were no more betting."""
    return hand.equity * (hand.state.pot_to_win + hand.state.to_call) - hand.state.to_call


def parts_of(hand: Breakdown, option: Option) -> dict[Part, float]:
    """Split an option's EV into parts, in chips. They and `checked_down` add up to the EV."""
    state, parts = hand.state, dict.fromkeys(PARTS, 0.0)
    pot = state.pot_to_win + state.to_call
    for branch in hand.branches(option.action):
        gains = branch.chance * (branch.worth - (hand.shares * pot - state.to_call))
        answer = branch.answer.kind if branch.answer and option.action.is_wager else None
        if answer == "fold":
            parts["bluff"] += float(gains @ (hand.lead <= 0))
            parts["protection"] += float(gains @ (hand.lead > 0))
        elif answer == "call":
            after, extra = state.after(option.action), option.chips - state.to_call
            growth = after.pot_to_win + after.to_call - pot
            parts["called"] += float(branch.chance @ (hand.shares * growth - extra))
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
    """Equity against the villain's hands weighted by `chances`, or its whole range if all are 0."""
    return float(chances @ hand.shares / chances.sum()) if chances.any() else hand.equity


def hit_at(contrast: Contrast, due: State, chances: Floats) -> Hit | None:
    """Return the chance and EV of hitting an out at `due`, against hands weighted by `chances`.

    Returns None for a hand with no draw. It also does against a flawed villain, because a solve
    gives each card's EV only against the equilibrium.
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
