"""Where the gap between two actions' EVs comes from. The parts add up to the gap."""

from __future__ import annotations

from collections import defaultdict
from typing import Literal, NamedTuple

from solver.game.betting import Kind
from trainer.grading.explain.contrast import Breakdown
from trainer.records.decision import Option

Side = Literal["worse", "tied", "better"]
LEADS: dict[Side, int] = {"worse": 1, "tied": 0, "better": -1}


class Cause(NamedTuple):
    """Some of the villain's hands, beside the player's, and how they meet a bet or raise."""

    side: Side
    answer: Kind


def gap_by_cause(hand: Breakdown, good: Option, bad: Option) -> dict[Cause, float]:
    """What `good` gains on `bad`, in chips. At least one of them is a bet or raise."""
    passive = next((each for each in (good, bad) if not each.action.is_wager), None)
    # Two sizes are each measured from a showdown for the pot as it stands.
    level = hand.worth_by_hand(passive.action) if passive else hand.state.pot * (1 + hand.lead) / 2
    parts: dict[Cause, float] = defaultdict(float)
    for option, sign in ((good, 1), (bad, -1)):
        for branch in hand.branches(option.action) if option is not passive else ():
            assert branch.answer is not None
            gains = sign * branch.chance * (branch.worth - level)
            for side, lead in LEADS.items():
                parts[Cause(side, branch.answer.kind)] += float(gains @ (hand.lead == lead))
    return parts


def chance_of(hand: Breakdown, wager: Option, side: Side, *answers: Kind) -> float:
    """That the villain holds such a hand and meets the bet in one of these ways."""
    return float(hand.chance_of(wager.action, *answers) @ (hand.lead == LEADS[side]))
