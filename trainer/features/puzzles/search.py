"""Finding the decisions of a solved game that have one clear answer, a theme and a difficulty.

A puzzle's difficulty comes from its own features, and is on the scale of the rating.
The weights are a model's judgement. No players' answers have been fitted to them.
"""

from __future__ import annotations

import hashlib
import math
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from solver.game.betting import Action
from trainer.drill.villain_source import fixed_grader
from trainer.features.puzzles.node import Node
from trainer.features.puzzles.records import Theme
from trainer.features.puzzles.themes import theme_of
from trainer.grading.grader import Grader
from trainer.records.grades import GRADE_LIMITS
from trainer.records.villain import VillainSpec

_EASIEST = 600
_WIDEST_GAP = 0.5  # of the pot: a wider one is no easier
_FOR_EACH_HALVING = 140  # of the gap to the best wrong choice
_IF_THUMB_FAILS = 300
_FOR_EACH_CHOICE = 80  # beyond two
_FOR_EACH_DOUBLING = 40  # of the hands in the villain's range
_IF_BETTING_GOES_ON = 80
# The rule of thumb, by equity against the villain's range:
_STRONG, _GOOD, _HOPELESS = 0.9, 0.65, 0.1

CLEAR = 0.02  # of the pot: the least that each wrong choice loses
_LEVEL = 0.0005  # of the pot: the most that the right one may lose
_MARGIN = 1.01  # so that no loss is so near the line that rounding decides
# Solves are rougher before the river, so a wrong choice must lose more, plus twice their error.
_CLEAR_BEFORE_THE_RIVER, _ERRORS_APART = 0.03, 2
_RAREST_NODE = 0.02  # of deals. A solution is less settled on rarer lines.
_RAREST_HAND = 0.1  # of the times that it is dealt
_LEAST_USE = 0.25  # The equilibrium must take the right action at least this often with the hand.
_MOST_WRONG_SIZES = 2
_SIZE_RATIOS = (1.4, 6.5)  # A wrong size is far enough to tell apart, yet near enough to tempt.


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


@dataclass(frozen=True, eq=False)
class Candidate:
    node: Node
    villain: VillainSpec
    index: int  # of the hand
    choices: tuple[int, ...]  # indices into the node's menu
    right: int  # the index of the right action in that menu
    theme: Theme
    difficulty: int

    @property
    def actions(self) -> tuple[Action, ...]:
        return tuple(self.node.state.menu[each] for each in self.choices)

    @cached_property
    def habits(self) -> frozenset[str]:
        """The fixed habits, such as always picking the first choice, that would get it right."""
        at, last = self.choices.index(self.right), len(self.choices) - 1
        kind = self.node.state.menu[self.right].kind
        are_right = {
            "first": at == 0,
            "second": at == 1,
            "third, or else the last": at == min(2, last),
            "last": at == last,
            "check or call": kind in ("check", "call"),
            "call or bet big": kind == "call" or (kind == "bet" and at == last),
        }
        return frozenset(filter(are_right.get, are_right))

    @property
    def game(self) -> str:
        return self.node.grader.deck.game_hash

    @cached_property
    def family(self) -> str:
        """A key shared by the puzzles that differ only by a suit or a kicker."""
        node = self.node
        held = node.deal[node.state.seat][self.index].hand_class
        return f"{self.game}|{self.villain.true_name}|{node.state.key}|{held}"

    @cached_property
    def id(self) -> str:
        held = self.node.deal[self.node.state.seat][self.index].name
        return hashlib.sha256(f"{self.family}|{held}".encode()).hexdigest()[:12]


Found = dict[Theme, list[Candidate]]  # in one game, or one street of it


def candidates(gto: Grader, villain: VillainSpec) -> Found:
    """Find a game's puzzles. Against a flawed villain, keep those that its flaw decides."""
    grader, found = fixed_grader(gto, villain), defaultdict[Theme, list[Candidate]](list)
    for state in gto.start.walk():
        if gto.equilibrium.player not in (None, state.seat):
            continue  # A later street is solved for one seat to play.
        if state.is_choice and (node := Node(grader, state)).chances.sum() >= _RAREST_NODE:
            usual = None if grader is gto else Node(gto, state)
            for each in _at(node, usual, villain):
                found[each.theme].append(each)
    return dict(found)


def _at(node: Node, usual: Node | None, villain: VillainSpec) -> Iterator[Candidate]:
    """`usual` is the same node against the equilibrium, if the villain is flawed."""
    state, losses = node.state, node.losses
    use = node.grader.equilibrium.strategy(state)
    best = np.where(losses <= _LEVEL, use - losses, -1).argmax(0)
    is_common = node.shares_left[state.seat] >= _RAREST_HAND
    for index in np.flatnonzero(is_common & (node.chances > 0)).tolist():
        right = int(best[index])
        if not (usual or use[right, index] >= _LEAST_USE):
            continue
        if not (choices := _choices(node, index, right)):
            continue
        theme: Theme | None = None
        if usual is None:
            sizes = _wrong_sizes(node, index, right)
            theme = theme_of(node, index, right, choices, bool(sizes))
            choices += sizes * (theme == "value sizing")
        elif _flaw_decides(usual, index, right, choices):
            theme = "exploiting"
        if theme:
            difficulty = difficulty_of(node, index, right, choices)
            yield Candidate(node, villain, index, tuple(sorted(choices)), right, theme, difficulty)


def _choices(node: Node, index: int, right: int) -> list[int]:
    """Offer the passive actions and the best bet or raise, or nothing if the answer is unclear."""
    menu, losses = node.state.menu, node.losses[:, index].tolist()
    choices = [at for at, action in enumerate(menu) if not action.is_wager]
    if menu[right].is_wager:
        choices.append(right)
    elif sizes := range(len(choices), len(menu)):
        choices.append(min(sizes, key=losses.__getitem__))
    return choices if all(_is_wrong(node, index, at) for at in choices if at != right) else []


def _is_wrong(node: Node, index: int, action: int) -> bool:
    least = _CLEAR_BEFORE_THE_RIVER if node.deal.has_cards_to_come else CLEAR * _MARGIN
    spare, state = node.losses[action, index] - least, node.state
    return bool(
        spare >= 0 and spare * state.pot >= _ERRORS_APART * node.grader.margin(state, index)
    )


def _wrong_sizes(node: Node, index: int, right: int) -> list[int]:
    menu, (nearest, furthest) = node.state.menu, _SIZE_RATIOS
    if menu[right].kind != "bet":
        return []
    sizes = [at for at in range(1, len(menu)) if _is_wrong(node, index, at)]
    if len(sizes) > _MOST_WRONG_SIZES:  # At random, so that the right one is not always between.
        random.Random(f"{node.state.key} {index} {right}").shuffle(sizes)
    kept = [right]
    for at in sizes:
        ratios = [max(r := menu[at].chips / menu[each].chips, 1 / r) for each in kept]
        if min(ratios) >= nearest and ratios[0] <= furthest:
            kept.append(at)
    return kept[1 : 1 + _MOST_WRONG_SIZES]


def _flaw_decides(usual: Node, index: int, right: int, choices: list[int]) -> bool:
    """Whether one of the wrong choices would be right against the equilibrium."""
    losses = usual.losses[:, index]
    is_excused = any(losses[at] <= GRADE_LIMITS["correct"] for at in choices if at != right)
    return is_excused and bool(usual.chances[index])
