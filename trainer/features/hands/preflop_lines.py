"""Following a real hand's betting before the flop through the nearest solved game.

Seats are matched back from the big blind, and each raise with the nearest solved size. A call that
the solution never makes, such as a limp, counts there as a fold, and its range is guessed. After a
raise that it never makes, the solved line is lost and every later range is guessed.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from statistics import median_high
from typing import NamedTuple

from solver.preflop.all_ins import PRIOR
from solver.preflop.game import BIG_BLIND, PreflopGame
from solver.preflop.nodes import Action, Node
from solver.preflop.solution import Solution
from trainer.decks.preflop import PreflopDeck
from trainer.decks.solutions import shipped_preflop
from trainer.decks.solved_games import nearest_game
from trainer.features.hands.preflop_model import SAME_CHIPS, Scene, Seat
from trainer.features.hands.preflop_ranges import GUESSES, Range, band, guesses, resized
from trainer.features.hands.records import HandHistory, Move

# A history shows no rake until a flop, so every cash game is taken to have the usual one.
_CASH, _TOURNAMENT = PreflopGame((100, 100), rake=0.05, rake_cap=3), PreflopGame((100, 100))
FURTHEST_SIZE = 3  # A raise this many times the solved share of the pot is another action.
# An action is one that the solution never takes if less than this share of the range takes it, or
# less than this share of all hands.
_NEVER = (0.01, 0.001)
_RARELY = (0.05, 0.015)  # Likewise, a call this rare says little about what a real caller holds.
# A raiser's range narrows as these powers of the size, of the number of players behind, and of the
# number who are in over those on the solved line. It widens as this power of the blinds and antes.
_BY_SIZE, _BY_PLAYERS, _BY_STRAYS, _BY_ANTES = 0.35, 0.9, 0.6, 0.6
# The logarithm of its width may be out by this share of that change, and this share of the `gap`.
_CHANGE_DOUBT, _GAP_DOUBT = 0.7, 0.35
_STRADDLE_GAP = 0.4
_WIDTH_STEP = 0.05


class FlopLine(NamedTuple):
    deck: PreflopDeck
    solution: Solution
    end: Node
    seats: tuple[int, ...]  # the solved seat of each of `hand.on_flop`


class Walk:
    """The real table after some of its moves, and the node of the solved game that matches it."""

    def __init__(self, hand: HandHistory, depth: float) -> None:
        players, unit = hand.players, unit_of(hand)
        self._hand, self._unit, self._order = hand, unit, _order_of(hand)
        self._dead = (sum(player.dead for player in players) + hand.dropped) / unit
        self.deck = nearest_game(len(players), depth, self._dead >= 0.5, not hand.is_tournament)
        self.solution, game = shipped_preflop(self.deck), self.deck.game
        self.node: Node | None = self.solution.start
        self.seats: dict[int, int] = {}  # each player's solved seat, once they have one
        self.strays: set[int] = set()  # the players whose range is guessed
        self.depth_gap = abs(math.log(depth / game.stacks[0]))
        self._wagered = [player.blind / unit for player in players]
        self._antes = math.log((max(sum(self._wagered), 1) + self._dead) / game.blinds_and_antes)
        # How unlike the solved game the hand is so far. It grows with the logarithm of each ratio
        # between them: of the depth, of the blinds and antes, and of each raise.
        self.gap = math.hypot(self.depth_gap, self._antes, _STRADDLE_GAP * hand.is_straddled)
        self._most = [(player.stack - player.dead) / unit for player in players]
        # Each player's likely range, a stronger one and a weaker one.
        self._ranges: list[tuple[Range, ...]] = [(band(0, 1),) * GUESSES] * len(players)
        self._acted, self._folded = set[int](), set[int]()
        self._raisers: list[int] = []

    def scene(self, player: int, guess: int = 0) -> Scene:
        """The real table as a player finds it, with each range's likely, strong or weak form."""
        turn = self._order.index(player)
        own, *others = (
            Seat(at, self._wagered[at], self._most[at], self._ranges[at][guess], at in self._acted)
            for at in self._order[turn:] + self._order[:turn]
            if at not in self._folded
        )
        return Scene(
            own,
            tuple(others),
            tuple(self._wagered[at] for at in self._folded),
            self._dead,
            max(*self._wagered, 1.0),
            len(self._raisers),
            self._raisers[-1] if self._raisers else None,
            _TOURNAMENT if self._hand.is_tournament else _CASH,
        )

    def total_after(self, move: Move) -> float:
        return self._wagered[move.player] + move.chips / self._unit

    def turn_of(self, player: int) -> Node | None:
        """The solved node where a player acts next, if those before them there fold."""
        if (node := self.node) is None:
            return None
        if (seat := self.seats.get(player)) is None:
            # A longer table's early players take the first solved seats that are free.
            own, seats = self._own_seat(player), len(node.game.stacks)
            if (seat := max(own, len(node.line))) > max(own, seats - 3):
                return None
        while not node.is_over and seat in node.in_hand and node.seat != seat:
            node = node.children[0]
        return node if not node.is_over and node.seat == seat else None

    def play(self, move: Move) -> None:
        player = move.player
        if move.kind == "fold":
            self._folded.add(player)
        else:
            self._follow(move)
            self._wagered[player] = self.total_after(move)
            self._raisers += [player] * (move.kind == "raise")
        self._acted.add(player)

    @property
    def guessed(self) -> set[int]:
        """The players still in whose range is a guess."""
        return self.strays - self._folded

    def _follow(self, move: Move) -> None:
        player, node, is_raise = move.player, self.turn_of(move.player), move.kind == "raise"
        action, size = None, 1.0
        if node and is_raise:
            scene = self.scene(player)
            action, size = nearest_raise(self.solution, node, scene, self.total_after(move))
        elif node and (node.raisers or not self.guessed):  # A limp behind another is no solved one.
            action = next((each for each in node.actions if each.kind == move.kind), None)
        is_near = 1 / FURTHEST_SIZE <= size <= FURTHEST_SIZE
        if not (node and action and is_near and is_played(self.solution, node, action)):
            self.strays.add(player)
            if is_raise:
                self.node = None
            # A player who raised and now calls keeps their range, as do the guesses at it.
            if is_raise or player not in self._raisers:
                self._ranges[player] = guesses(is_raise, len(self._raisers))
            return
        self.seats[player], self.node = node.seat, node.after(action)
        change = doubt = 0.0
        if is_raise:
            change = _BY_ANTES * self._antes - _BY_SIZE * math.log(size)
            on_line = len(self.seats.keys() - self._folded - self.strays - {player})
            change -= _BY_STRAYS * math.log(1 + len(self.guessed - {player}) / max(on_line, 1))
            if not self._raisers:
                last = len(node.game.stacks) - 1
                behind = max(last - node.seat, 1) / max(last - self._own_seat(player), 1)
                change += _BY_PLAYERS * math.log(behind)
            doubt = _CHANGE_DOUBT * abs(change) + _GAP_DOUBT * self.gap
            self.gap = math.hypot(self.gap, math.log(size))
        self._ranges[player] = tuple(
            solved_range(self.solution, self.node, node.seat, round(each / _WIDTH_STEP))
            for each in (change, change - doubt, change + doubt)
        )
        if not is_raise and not is_played(self.solution, node, action, _RARELY):
            usual = guesses(False, len(self._raisers))[0]
            self._ranges[player] = (*self._ranges[player][:-1], usual)

    def _own_seat(self, player: int) -> int:
        """A player's solved seat by their place before the big blind. It may be below 0."""
        later = len(self._order) - 1 - self._order.index(player)
        has_no_small_blind = len(self._order) > 2 and self._hand.players[0].position == "BB"
        return len(self.deck.game.stacks) - 1 - later - (has_no_small_blind and later > 0)


def unit_of(hand: HandHistory) -> float:
    """What stands for the solved game's big blind: the real one, or the last straddle."""
    return max(hand.big_blind, max(player.blind for player in hand.players) * hand.is_straddled)


def _order_of(hand: HandHistory) -> list[int]:
    """The players in the order in which they first act."""
    seats, players = range(len(hand.players)), hand.players
    if hand.is_straddled:
        last = max(seats, key=lambda at: players[at].blind)
    else:
        last = next((at for at in seats if players[at].position == "BB"), 0)
    return [*seats[last + 1 :], *seats[: last + 1]]


def depth_at(hand: HandHistory, earlier: Sequence[Move]) -> float:
    """The player's effective stack: against the last to raise, or else a typical one still in."""
    assert hand.hero is not None
    out = {move.player for move in earlier if move.kind == "fold"} | {hand.hero}
    raisers = [move.player for move in earlier if move.kind == "raise" and move.player not in out]
    others = raisers[-1:] or [at for at in range(len(hand.players)) if at not in out]
    theirs = median_high([hand.players[at].stack for at in others] or [0.0])
    return min(hand.players[hand.hero].stack, theirs) / unit_of(hand)


def nearest_raise(
    solution: Solution, node: Node, scene: Scene, total: float
) -> tuple[Action | None, float]:
    """The solved raise most like a real one, and how many times its size the real one is."""
    size, solved = scene.size_of(total), solved_scene(solution, node)
    sizes = {a: size / solved.size_of(a.total) for a in node.actions if a.kind == "raise"}
    if not sizes or size <= 0:
        return None, 1.0
    nearest = min(sizes, key=lambda action: abs(math.log(sizes[action])))
    if total >= scene.most - SAME_CHIPS and node.actions[-1].all_in:
        nearest = node.actions[-1]
    return nearest, sizes[nearest]


@lru_cache(4096)
def is_played(
    solution: Solution, node: Node, action: Action, least: tuple[float, float] = _NEVER
) -> bool:
    """Whether enough of the range takes an action for the solution to say which hands do."""
    before, after = (
        float(solution.reach(at, node.seat) @ PRIOR) for at in (node, node.after(action))
    )
    return after >= max(least[0] * before, least[1])


@lru_cache(2048)
def solved_range(solution: Solution, node: Node, seat: int, steps: int = 0) -> Range:
    """A seat's range at a node. `steps` widens or narrows that of the seat that has just acted."""
    reach = solution.reach(node, seat)
    if not steps or node.parent is None:
        return Range(reach)
    passive = solution.reach(node.parent.children[0], seat)
    return resized(reach, passive, math.exp(steps * _WIDTH_STEP))


@lru_cache(2048)
def solved_scene(solution: Solution, node: Node) -> Scene:
    """A solved decision in the form of a real one."""
    table, count = node.table, len(node.game.stacks)

    def order(seat: int) -> int:
        return (seat - table.button - 1) % count

    def seat_at(seat: int) -> Seat:
        acts = [each for each in node.path()[1:] if each.parent and each.parent.seat == seat]
        held = solved_range(solution, acts[-1], seat, 0) if acts else band(0, 1)
        most = (table.stacks[seat] - table.dead[seat]) / BIG_BLIND
        return Seat(order(seat), table.wagered[seat] / BIG_BLIND, most, held, bool(acts))

    own, *others = map(seat_at, sorted(node.in_hand, key=lambda seat: (seat - node.seat) % count))
    return Scene(
        own,
        tuple(others),
        tuple(table.wagered[seat] / BIG_BLIND for seat in table.folded),
        sum(table.dead) / BIG_BLIND,
        table.bet / BIG_BLIND,
        len(node.raisers),
        order(node.raisers[-1]) if node.raisers else None,
        node.game,
    )


def line_to_flop(hand: HandHistory) -> FlopLine | None:
    """The solved line by which a hand's players reach the flop, if the solution plays one."""
    depth = min(hand.players[at].stack for at in hand.on_flop) / unit_of(hand)
    if depth <= 0:
        return None
    walk = Walk(hand, depth)
    for move in hand.streets[0]:
        walk.play(move)
    if (end := walk.node) is None or walk.guessed or not {*hand.on_flop} <= walk.seats.keys():
        return None
    seats = tuple(walk.seats[at] for at in hand.on_flop)
    while not end.is_over and end.seat not in seats:
        end = end.children[0]
    is_same = end.is_over and sorted(seats) == end.in_hand
    return FlopLine(walk.deck, walk.solution, end, seats) if is_same else None
