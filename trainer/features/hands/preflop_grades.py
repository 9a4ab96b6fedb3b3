"""Grading one real decision before the flop, against the nearest solved game.

An action is worth what it is worth in the solved game, plus the difference that the quick model
finds between the real table and the solved one. Its margin grows with that difference.
"""

from __future__ import annotations

import math
from functools import lru_cache
from typing import NamedTuple

import msgspec

from solver.game.payoffs import Floats
from solver.holdem.cards import cell_of
from solver.preflop.game import CLASS_INDEX
from solver.preflop.nodes import Action, Node
from solver.preflop.solution import Solution
from solver.table.table import Kind
from trainer.decks.preflop import PreflopDeck
from trainer.features.hands.decisions import Decision
from trainer.features.hands.preflop_lines import (
    FURTHEST_SIZE,
    Walk,
    depth_at,
    is_played,
    nearest_raise,
    solved_range,
    solved_scene,
    unit_of,
)
from trainer.features.hands.preflop_model import SAME_CHIPS, Scene, Worth, worth
from trainer.features.hands.preflop_ranges import GUESSES, Range, guesses
from trainer.features.hands.records import HandHistory, Move
from trainer.features.preflop.records import grade_beyond
from trainer.records.grades import DEPENDS, GRADE_LIMITS, Grade, grade_of

# The reasons why a decision is not graded. Each is worded to follow a count, as in a table.
TOO_SHORT = "far shorter than any solved game"
TOO_DEEP = "far deeper than any solved game"
TOO_MUCH_DEAD = "far more in blinds and antes than any solved game"
NO_CHOICE = "there was no other choice"

_FURTHEST_DEPTH = 5  # times deeper or shorter than the nearest solved game
_MOST_DEAD = 4  # big blinds of antes and the like, beyond those of the solved game
_USUAL_RAISE = 0.9  # of the pot, where no solved game gives a size
_SAME_SIZE = 0.45  # as a logarithm. The model cannot tell nearer sizes apart.
_MOST_SCALE = 1.5
_COMMITTING = 0.5  # A raise of more than this share of the stack is taken as all-in.
# An EV's doubt is made of these shares: of the model's correction, of the change in the model's own
# error, and of the chips at stake for each unit of `Walk.gap` and of the logarithm of the player's
# own size. `benchmarks/real_preflop.py` tests them.
_CORRECTION_DOUBT, _ERROR_DOUBT, _GAP_DOUBT, _SIZE_DOUBT = 0.4, 0.5, 0.25, 0.1
# The EVs miss much of what a strong hand wins by only calling, as the others do not expect it. That
# may be this share of a raise's EV: for a call that is solved, and for one that the model prices.
_SOLVED_TRAP_DOUBT, _TRAP_DOUBT = 0.3, 0.6
_VALUE_EQUITY = 0.55  # With no solution to ask, a hand with less than this raises as a bluff.
# An action leaves the solver's mix as it falls behind by about this share of the pot.
_LEAVES_MIX = 0.03
_PLAYED = 0.05
_WIDE = 0.1  # of the pot
_COLUMNS = {"fold": 0, "check": 1, "call": 1, "raise": 2}
_PLACES = 4


class Choice(NamedTuple):
    """One thing that the player could do. Amounts are in the solved game's big blinds."""

    kind: Kind
    total: float
    evs: tuple[float, ...]  # over a fold, against the likely, the strong and the weak ranges
    doubt: float = 0.0  # how far the step from the solved game may have put its EV out
    # In the solved game: the action, its margin and loss, and how often this hand takes it.
    solved: Action | None = None
    margin: float = 0.0
    solved_loss: float = 0.0
    chance: float = 0.0

    @property
    def ev(self) -> float:
        return self.evs[0]


class Graded(NamedTuple):
    """A decision's grade and what it rests on. Amounts are in the solved game's big blinds."""

    deck: PreflopDeck
    node: Node | None  # None if the solved game has no decision like it
    scene: Scene
    scale: float  # real big blinds in one of the solved game's
    guessed: tuple[str, ...]  # the positions of the villains whose range is a guess
    choices: list[Choice]
    chosen: Choice
    best: Choice
    lost: float  # Against a guessed range, this is the least loss.
    margin: float
    bounds: tuple[float, float]  # the least and the most that it loses, over the ranges tried
    grade: Grade

    @property
    def chances(self) -> tuple[float, float, float] | None:
        """How often the solver folds, checks or calls, and raises, at the real price."""
        if self.guessed or self.node is None:
            return None
        kept = [0.0, 0.0, 0.0]
        top = max(self.choices, key=lambda each: (round(each.ev, 6), each.chance))
        for each in self.choices:
            behind = max(top.ev - each.ev - each.solved_loss, 0) / self.scene.pot
            kept[_COLUMNS[each.kind]] += each.chance * math.exp(-((behind / _LEAVES_MIX) ** 2))
        kept[_COLUMNS[top.kind]] += max(1 - sum(kept), 0)
        return kept[0], kept[1], kept[2]

    @property
    def is_close(self) -> bool:
        """Whether it is correct only because the margin is too wide to tell."""
        if self.grade != "correct":
            return False
        chosen, chances = self.chosen, self.chances
        others = [each for each in self.choices if each.kind != chosen.kind]
        # The solver's own action has grounds, unless the real table is far enough to change it.
        is_played = chances is not None and chances[_COLUMNS[chosen.kind]] >= _PLAYED
        is_mixed = is_played and chosen.chance >= _PLAYED
        if not is_mixed and self.lost > GRADE_LIMITS["correct"] * self.deck.pot:
            return True
        for each in others:
            lead = chosen.ev - each.ev
            if is_played:  # Only a range that favours the other choice counts against this one.
                least = min(own - theirs for own, theirs in zip(chosen.evs, each.evs, strict=True))
                doubt = math.hypot(chosen.doubt, each.doubt, lead - least)
                if doubt > max(lead, _WIDE * self.scene.pot):
                    return True
            elif _apart(chosen, each, bool(self.guessed)) > lead:
                return True
        return False

    def filled(self, made: Decision) -> Decision:
        chances = self.chances
        folds, calls, raises = (round(each, 3) for each in chances) if chances else (None,) * 3
        bounds = (round(each * self.scale, _PLACES) for each in self.bounds)
        least, most = bounds if self.grade == DEPENDS else (None, None)
        return msgspec.structs.replace(
            made,
            folds=folds,
            calls=calls,
            raises=raises,
            best=self.best.kind,
            lost=None if self.grade == DEPENDS else round(self.lost * self.scale, _PLACES),
            least_lost=least,
            most_lost=most,
            margin=round(self.margin * self.scale, _PLACES),
            grade=self.grade,
            is_close=self.is_close,
            game=self.deck.name,
            line=self.node.key if self.node else None,
        )


def grade_decision(hand: HandHistory, number: int) -> Graded | str:
    """Grade one of the player's decisions before the flop, or say why it cannot be graded."""
    assert hand.hero is not None and hand.cards
    moves = hand.streets[0]
    turn = [at for at, move in enumerate(moves) if move.player == hand.hero][number]
    if (depth := depth_at(hand, moves[:turn])) <= 0:
        return NO_CHOICE
    walk = Walk(hand, depth)
    if walk.depth_gap > math.log(_FURTHEST_DEPTH):
        return TOO_DEEP if depth > walk.deck.game.stacks[0] else TOO_SHORT
    for move in moves[:turn]:
        walk.play(move)
    if any(move.player == hand.hero and move.kind == "fold" for move in moves[:turn]):
        return NO_CHOICE
    scenes = [walk.scene(hand.hero, guess) for guess in range(GUESSES)]
    if scenes[0].dead > _MOST_DEAD + walk.deck.game.big_blind_ante:
        return TOO_MUCH_DEAD
    node = walk.turn_of(hand.hero)
    if node and not (node.is_choice and _has_grounds(walk.solution, node)):
        node = None
    pricer = _Pricer(walk, node, scenes, CLASS_INDEX[cell_of(hand.cards)])
    choices, chosen = pricer.choices(moves[turn])
    if len(choices) < 2:
        return NO_CHOICE
    guessed = tuple(hand.players[at].position for at in sorted(walk.guessed - {hand.hero}))
    others = [each for each in choices if each is not chosen]
    # Of the better choices, the loss is measured against the one that is most surely better.
    if better := [each for each in others if each.ev > chosen.ev + SAME_CHIPS]:
        rival = max(better, key=lambda each: each.ev - _doubt(chosen, each, bool(guessed)))
    else:
        rival = max(others, key=lambda each: each.ev)
    level = (e for e in (chosen, *others) if abs(e.ev - max(chosen.ev, rival.ev)) <= SAME_CHIPS)
    best = max(level, key=lambda each: each.chance)
    losses = [max(e.evs[at] for e in choices) - chosen.evs[at] for at in range(GUESSES)]
    margin, pot = _apart(chosen, rival, bool(guessed)), walk.deck.pot
    lost = max(best.ev - chosen.ev, 0)
    lost = min(lost, *losses) if guessed else lost
    grade = grade_beyond(lost, margin, pot)
    if guessed and grade == "correct":
        worst = max(
            theirs - own - _apart(chosen, each, True)
            for each in choices
            for own, theirs in zip(chosen.evs, each.evs, strict=True)
        )
        grade = grade if grade_of(worst / pot) == grade else DEPENDS
    return Graded(
        deck=walk.deck,
        node=node,
        scene=scenes[0],
        scale=unit_of(hand) / hand.big_blind,
        guessed=guessed,
        choices=choices,
        chosen=chosen,
        best=best,
        lost=lost,
        margin=margin,
        bounds=(min(losses), max(losses)),
        grade=grade,
    )


def _apart(one: Choice, other: Choice, is_guessed: bool) -> float:
    """How far the difference between two choices may be out."""
    return max(one.margin, other.margin) + _doubt(one, other, is_guessed)


def _doubt(one: Choice, other: Choice, is_guessed: bool) -> float:
    """The part of that which comes from the real table being unlike the solved one.

    Guessed ranges are no part of it, since a grade must hold against each of them.
    """
    gaps = [own - theirs for own, theirs in zip(one.evs, other.evs, strict=True)]
    by_range = 0.0 if is_guessed else max(abs(gap - gaps[0]) for gap in gaps)
    return math.hypot(one.doubt, other.doubt, by_range)


class _Pricer:
    """Prices the choices at one real decision. `scenes` has the table for each guess."""

    def __init__(self, walk: Walk, node: Node | None, scenes: list[Scene], hand: int) -> None:
        self._walk, self._solution, self._node = walk, walk.solution, node
        self._scenes, self._hand = scenes, hand

    def choices(self, move: Move) -> tuple[list[Choice], Choice]:
        """What the player could do, and which of those they did."""
        scene, listed = self._scenes[0], self._node.actions if self._node else ()
        if not scene.others:
            return [], Choice(move.kind, 0, ())
        is_free = scene.call <= scene.own.wagered + SAME_CHIPS
        passive: dict[Kind, Action] = {
            action.kind: action for action in listed if action.kind != "raise"
        }
        fold = self._solved(
            Choice("fold", scene.own.wagered, (0.0,) * GUESSES), passive.get("fold")
        )
        stay: Kind = "check" if is_free else "call"
        call = self._priced(stay, scene.call, passive.get(stay))
        raises, total = self._raises(), min(self._walk.total_after(move), scene.most)
        choices = [fold] * (not is_free or move.kind == "fold")
        # The solved games leave out limps and cold calls because they gain next to nothing.
        is_left_out = self._node and not (call.solved or is_free or self._walk.guessed)
        raises = self._without_bluffs(raises, [fold] if is_left_out else [fold, call])
        if is_left_out and raises:
            call = _at_most(call, [fold, *raises])
        if move.kind == "call":
            call = self._as_trap(call, raises)
        choices += [call] * (not (is_left_out and raises) or move.kind == "call") + raises
        if move.kind != "raise" or not raises or total <= scene.bet + SAME_CHIPS:
            return choices, fold if move.kind == "fold" else call
        gaps = {e: abs(math.log(scene.size_of(total) / scene.size_of(e.total))) for e in raises}
        near = min(gaps, key=gaps.__getitem__)
        chosen = self._own_raise(total, near, gaps[near], choices)
        if gaps[near] < _SAME_SIZE:
            choices.remove(near)
        return [*choices, chosen], chosen

    def _raises(self) -> list[Choice]:
        """The solved raises at this table's scale, or else one of the usual size."""
        scene, node = self._scenes[0], self._node
        if scene.most <= scene.bet + SAME_CHIPS:
            return []
        found: dict[float, Choice] = {}
        for action in node.actions if node else ():
            if node and action.kind == "raise":
                size = solved_scene(self._solution, node).size_of(action.total)
                if not scene.raises and any(other.has_acted for other in scene.others):
                    size = max(size, _USUAL_RAISE)  # An open's size would price limpers in.
                total = scene.most if action.all_in else scene.total_of(size)
                found[total] = self._priced("raise", total, action)
        if found:
            return [*found.values()]
        total = scene.total_of(_USUAL_RAISE)
        total = scene.most if total > _COMMITTING * scene.most else total
        return [self._priced("raise", total, None)]

    def _without_bluffs(self, raises: list[Choice], passive: list[Choice]) -> list[Choice]:
        """Take out what the model thinks that a bluff wins or loses against players who are in.

        They would defend so that bluffs break even, whatever the sizes. The model's replies are too
        rough to do that, and left alone it finds a profit in raising with almost any hand.
        """
        scene = self._scenes[0]
        entered = [other for other in scene.others if other.has_acted]
        if not entered:
            return raises
        equity = min(other.range.met_by(0, True)[0, self._hand] for other in entered)
        sound = [*passive, *(each for each in raises if each.chance >= _PLAYED)]

        def settled(choice: Choice) -> Choice:
            if choice.solved is None:
                if equity >= _VALUE_EQUITY:
                    return choice
                held = _at_most(choice, passive)
                return held._replace(doubt=math.hypot(choice.doubt, choice.ev - held.ev))
            if choice.solved.all_in:
                return choice
            if choice.chance < _PLAYED:
                return choice if equity >= _VALUE_EQUITY else _at_most(choice, sound)
            # One of the solver's own raises stays level with a fold, unless it is clearly worse.
            lift = -choice.ev if -2 * choice.doubt < choice.ev < 0 else 0.0
            return choice._replace(evs=tuple(ev + lift for ev in choice.evs))

        return [*map(settled, raises)]

    def _as_trap(self, call: Choice, raises: list[Choice]) -> Choice:
        """Widen the doubt of a call with a hand that is strong enough to raise for value."""
        if call.chance >= _PLAYED or not raises:
            return call
        # Against a single raise, the solved game's own margin is enough.
        share = _SOLVED_TRAP_DOUBT * (self._scenes[0].raises > 1) if call.solved else _TRAP_DOUBT
        hidden = share * max(0.0, *(each.ev for each in raises))
        return call._replace(doubt=math.hypot(call.doubt, hidden))

    def _own_raise(self, total: float, near: Choice, gap: float, choices: list[Choice]) -> Choice:
        """The player's raise. Its size can lose EV, but is never taken to beat the solved ones.

        `gap` is the logarithm of its ratio to the nearest of those.
        """
        scene, node = self._scenes[0], self._node
        by_size = _SIZE_DOUBT * gap * (scene.pot + scene.bet + abs(near.ev))
        if gap < _SAME_SIZE:
            return near._replace(total=total, doubt=math.hypot(near.doubt, by_size))
        if node and node.takes_any_size and gap > math.log(FURTHEST_SIZE):
            action, _ = nearest_raise(self._solution, node, scene, total)
            least, most = node.raise_limits
            size = solved_scene(self._solution, node).total_of(scene.size_of(total))
            size = most if total >= scene.most - SAME_CHIPS else min(max(size, least), most)
            if (far := node.raise_to(size)) not in node.actions:
                return _at_most(self._priced("raise", total, far, action), choices)
        own = self._priced("raise", total, near.solved)
        doubt = math.hypot(own.doubt, own.ev - near.ev, by_size)
        return _at_most(own, [near])._replace(doubt=doubt, chance=0.0)

    def _priced(
        self, kind: Kind, total: float, action: Action | None, like: Action | None = None
    ) -> Choice:
        """`action` is the solved one. If that is unlisted, `like` is the nearest that is listed."""
        node, scenes, hand = self._node, self._scenes, self._hand
        shown = guesses(kind == "raise", scenes[0].raises)[0]
        if node and action and is_played(self._solution, node, like or action):
            shown = solved_range(self._solution, node.after(like or action), node.seat, 0)
        likely = worth(scenes[0], hand, total, shown)
        others = (
            likely if each.others == scenes[0].others else worth(each, hand, total, shown)
            for each in scenes[1:]
        )
        evs = (likely.ev, *(each.ev for each in others))
        # A player can always give up later, so no action loses more than it puts in.
        least = scenes[0].own.wagered - total
        if node is None or action is None:
            return Choice(kind, total, tuple(max(ev, least) for ev in evs), likely.error)
        there = _solved_worth(self._solution, node, hand, action.total, shown)
        solved = float(_figures(self._solution, node, action)[0][hand])
        # What the model misses at the solved table, it misses here in proportion to the pot.
        offset = (solved - there.ev) * min(likely.pot / there.pot, _MOST_SCALE)
        doubt = math.hypot(
            _CORRECTION_DOUBT * (likely.ev + offset - solved),
            _ERROR_DOUBT * (likely.error - there.error),
            _GAP_DOUBT * self._walk.gap * (likely.error + abs(likely.ev + offset)),
        )
        evs = tuple(max(ev + offset, least) for ev in evs)
        return self._solved(Choice(kind, total, evs, doubt), action)

    def _solved(self, choice: Choice, action: Action | None) -> Choice:
        """Add what the solved game says of the choice."""
        if self._node is None or action is None:
            return choice
        figures = _figures(self._solution, self._node, action)
        _, margin, loss, chance = (float(each[self._hand]) for each in figures)
        return choice._replace(solved=action, margin=margin, solved_loss=loss, chance=chance)


def _at_most(choice: Choice, solved: list[Choice]) -> Choice:
    """Hold a choice that the solution does not make to the best EV of these."""
    evs = (min(ev, max(each.evs[at] for each in solved)) for at, ev in enumerate(choice.evs))
    return choice._replace(evs=tuple(evs))


@lru_cache(2048)
def _has_grounds(solution: Solution, node: Node) -> bool:
    return solution.has_grounds(node)


@lru_cache(16384)
def _solved_worth(solution: Solution, node: Node, hand: int, total: float, shown: Range) -> Worth:
    scene = solved_scene(solution, node)
    return worth(scene, hand, min(total, max(scene.most, scene.call)), shown)


@lru_cache(2048)
def _figures(solution: Solution, node: Node, action: Action) -> tuple[Floats, ...]:
    """Each class's EV over a fold, margin, loss and chance, for one action of a solved game."""
    evs, margins = solution.price(node, action)
    is_listed = action in node.actions
    chances = solution.strategy(node)[node.actions.index(action)] if is_listed else 0 * evs
    return evs + node.put_in(node.seat), margins, solution.evs(node).max(0) - evs, chances
