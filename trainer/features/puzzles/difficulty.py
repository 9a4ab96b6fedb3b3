"""How hard a puzzle is, from its own features, on the scale of the rating.

The weights are a model's judgement. No players' answers have been fitted to them.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

from trainer.features.puzzles.node import Node

_EASIEST = 600
_WIDEST_GAP = 0.5  # of the pot: a wider one is no easier
_FOR_EACH_HALVING = 140  # of the gap to the best wrong choice
_IF_THUMB_FAILS = 300
_FOR_EACH_CHOICE = 80  # beyond two
_FOR_EACH_DOUBLING = 40  # of the hands in the villain's range
_IF_BETTING_GOES_ON = 80
# The rule of thumb, by equity against the villain's range:
_STRONG, _GOOD, _HOPELESS = 0.9, 0.65, 0.1


def difficulty_of(node: Node, index: int, right: int, choices: Sequence[int]) -> int:
    gap = min(node.losses[at, index] for at in choices if at != right)
    seat, afters = node.state.seat, [node.state.children[at] for at in choices]
    acts_again = any(
        each.is_choice and each.seat == seat for after in afters for each in after.children
    )
    points = (
        _EASIEST
        + _FOR_EACH_HALVING * math.log2(_WIDEST_GAP / min(gap, _WIDEST_GAP))
        + _IF_THUMB_FAILS * (rule_of_thumb(node, index, sorted(choices)) != right)
        + _FOR_EACH_CHOICE * (len(choices) - 2)
        + _FOR_EACH_DOUBLING * math.log2((node.theirs > 0).sum())
        + _IF_BETTING_GOES_ON * (acts_again or not node.is_last_street)
    )
    return 10 * round(points / 10)


def rule_of_thumb(node: Node, index: int, choices: Sequence[int]) -> int:
    """Bet strong hands big and good ones small, and bluff the hopeless.

    Facing a bet, raise strong hands, and call with as much of the range as minimum defence asks.
    """
    state, equity = node.state, node.equity[index]
    if equity >= _STRONG:
        return choices[-1]
    if state.to_call:
        defends = node.share_above[index] < 1 - state.to_call / state.pot
        return choices[int(equity >= _GOOD or defends)]
    return choices[int(not _HOPELESS < equity < _GOOD)]
