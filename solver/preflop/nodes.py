"""The points in a preflop game's betting, the actions at each, and reading a line of them.

The table decides what is legal. This module narrows that to a tree small enough to solve.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from solver.errors import InputError
from solver.holdem.card_text import quoted
from solver.preflop.game import (
    BIG_BLIND,
    MOST_IN_A_POT,
    MOST_SEATS,
    PreflopGame,
    in_units,
    read_raise,
)
from solver.table.table import Table
from solver.words import trimmed

# A raise of more than this share of the stack could hardly fold, so only all-in is offered.
_COMMITTING = 0.5
# Before a three-bet, all-in is offered only if it is at most this many times the pot.
_LARGEST_EARLY_ALL_IN = 12

_KINDS = {"f": "fold", "x": "check", "c": "call", "limp": "call", "r": "raise"}
_ALL_IN = re.compile(r"a|all[ _-]?in|push|shove|jam")
_SIZED = re.compile(r"(?:(?:raise|r)\s*(?:to\s*)?)?([\d.].*)")
_SAME_SIZE = 0.005 + 1e-9


class Action(NamedTuple):
    label: str  # as a line writes it: f, x, c, a or r2.5bb
    kind: Literal["fold", "check", "call", "raise"]
    total: float  # the seat's whole bet after it, without antes
    all_in: bool = False


@dataclass(frozen=True, eq=False)
class Node:
    """Get the first from `start_of`. Within a game, `key` tells nodes apart."""

    game: PreflopGame = field(repr=False)
    table: Table = field(repr=False)
    parent: Node | None = field(default=None, repr=False)
    line: tuple[Action, ...] = field(default=(), repr=False)
    key: str = ""  # the line as text
    raisers: tuple[int, ...] = ()  # the seat that made each raise so far
    entered: frozenset[int] = frozenset()  # the seats that have chosen to put chips in
    room: int = MOST_SEATS  # Once this many seats have entered, the others must fold.

    @cached_property
    def _to_act(self) -> int | None:
        return self.table.to_act

    @property
    def is_over(self) -> bool:
        return self._to_act is None

    @property
    def is_choice(self) -> bool:
        """False once the betting is over, and for a seat that must fold as the pot is full."""
        return len(self.actions) > 1

    @property
    def seat(self) -> int:
        """The seat to act."""
        assert self._to_act is not None
        return self._to_act

    @property
    def position(self) -> str:
        return self.game.positions[self.seat]

    @property
    def pot(self) -> float:
        return self.table.pot / BIG_BLIND

    @property
    def to_call(self) -> float:
        return self.table.to_call(self.seat) / BIG_BLIND

    def behind(self, seat: int) -> float:
        return self.table.behind(seat) / BIG_BLIND

    def put_in(self, seat: int) -> float:
        return self.table.put_in[seat] / BIG_BLIND

    @cached_property
    def in_hand(self) -> list[int]:
        """The seats that have not folded."""
        return self.table.in_hand

    @property
    def playing(self) -> list[int]:
        """The seats still in that have chosen to play, or that are all-in."""
        return [s for s in self.in_hand if s in self.entered or not self.table.behind(s)]

    @property
    def opponents(self) -> list[int]:
        """Those of `playing` that are not to act."""
        return [seat for seat in self.playing if seat != self.seat]

    @property
    def sees_flop(self) -> bool:
        """Whether the betting is over here, with more of it to come after the flop."""
        return self.is_over and sum(self.table.behind(seat) > 0 for seat in self.in_hand) > 1

    @cached_property
    def actions(self) -> tuple[Action, ...]:
        """From the most passive to the most aggressive. There are none once the betting is over."""
        if self.is_over:
            return ()
        table, seat = self.table, self.seat
        wagered = table.wagered[seat] / BIG_BLIND
        passive = Action("f", "fold", wagered) if self.to_call else Action("x", "check", wagered)
        if sum(not table.behind(other) for other in self.in_hand) >= MOST_IN_A_POT:
            return (passive,)
        if self.game.raises:
            # Once three seats have entered, a fourth may squeeze, but not join a re-raised pot.
            is_crowded = len(self.entered) >= MOST_IN_A_POT and len(self.raisers) > 1
            if (is_crowded or len(self.entered) >= self.room) and seat not in self.entered:
                return (passive,)
            return (passive, *self._calls(), *self._raises())
        if not table.raise_limits(seat):
            return (passive, *self._calls())
        # Here a call of an all-in stakes the whole stack against the seats still to act.
        push = self._all_in()
        return passive, push._replace(label="c", kind="call") if self.raisers else push

    @property
    def takes_any_size(self) -> bool:
        """Whether the seat may raise to a size that is not listed."""
        return bool(self.game.raises) and any(each.kind == "raise" for each in self.actions)

    @property
    def raise_limits(self) -> tuple[float, float]:
        """The least and the most that the seat may raise to. It must be able to raise."""
        limits = self.table.raise_limits(self.seat)
        assert limits
        return limits[0] / BIG_BLIND, limits[1] / BIG_BLIND

    def raise_to(self, total: float) -> Action:
        """The listed raise of this size, or else an unlisted one, to a hundredth of a big blind."""
        for action in self.actions:
            if action.kind == "raise" and abs(action.total - total) <= _SAME_SIZE:
                return action
        fault = f"{self.position} cannot raise to {total:g}"
        if not self.takes_any_size:
            raise InputError(f"{fault} here; {_choices(self)}")
        least, most = self.raise_limits
        if not least - _SAME_SIZE <= total <= most + _SAME_SIZE:
            legal = f"from {least:g} to {most:g}" if least < most else f"all-in, to {most:g}"
            raise InputError(f"{fault}; a raise here is {legal}")
        total = max(round(total, 2), least)
        return self._all_in() if total >= most - _SAME_SIZE else _sized(total)

    def after(self, action: Action) -> Node:
        """The next node. The tree after an unlisted raise is smaller, so that it solves quickly."""
        if action in self.actions:
            return self.children[self.actions.index(action)]
        return self.child(action, MOST_IN_A_POT)

    @cached_property
    def children(self) -> tuple[Node, ...]:
        return tuple(self.child(action, self.room) for action in self.actions)

    def path(self) -> list[Node]:
        """The nodes from the start of the hand to this one."""
        return [*self.parent.path(), self] if self.parent else [self]

    def walk(self) -> Iterator[Node]:
        """This node and all that follow it, each before its children."""
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending += reversed(node.children)

    def child(self, action: Action, room: int) -> Node:
        """A new node after the action, past which only `room` seats in all may enter the pot."""
        table, seat, total = self.table.copy(), self.seat, in_units(action.total)
        is_raise = total > table.bet
        table.record(seat, "raise" if is_raise else action.kind, total - table.wagered[seat])
        return Node(
            self.game,
            table,
            self,
            (*self.line, action),
            f"{self.key} {action.label}".lstrip(),
            (*self.raisers, seat) if is_raise else self.raisers,
            self.entered if action.kind == "fold" else self.entered | {seat},
            room,
        )

    def _call(self) -> Action:
        chips = self.table.to_call(self.seat)
        total = (self.table.wagered[self.seat] + chips) / BIG_BLIND
        return Action("c", "call", total, chips == self.table.behind(self.seat))

    def _all_in(self) -> Action:
        total = self.table.wagered[self.seat] + self.table.behind(self.seat)
        return Action("a", "raise", total / BIG_BLIND, all_in=True)

    def _calls(self) -> list[Action]:
        table, seat = self.table, self.seat
        others, top = (each for each in self.in_hand if each != seat), max(table.wagered)
        staying = sum(table.wagered[each] == top or not table.behind(each) for each in others)
        if not self.to_call or staying >= MOST_IN_A_POT:
            return []
        if not table.raise_limits(seat):
            is_offered = True
        elif not self.raisers:
            is_offered = seat == len(table.stacks) - 2  # Only the small blind limps.
        else:
            is_cold = len(self.raisers) > 1 and seat not in self.entered
            is_offered = not is_cold or not table.behind(self.raisers[-1])
        return [self._call()] if is_offered else []

    def _raises(self) -> list[Action]:
        table, seat, earlier = self.table, self.seat, len(self.raisers)
        if not (limits := table.raise_limits(seat)):
            return []
        deepest = max(table.wagered[s] + table.behind(s) for s in self.in_hand if s != seat)
        stack = min(limits[1], deepest)
        if earlier >= len(self.game.raises):
            return [self._all_in()]
        total = max(in_units(self.game.raise_total(earlier, table.bet / BIG_BLIND)), limits[0])
        if total > _COMMITTING * stack:
            return [self._all_in()]
        sized = _sized(total / BIG_BLIND)
        if earlier < 2 and stack > _LARGEST_EARLY_ALL_IN * table.pot:
            return [sized]
        return [sized, self._all_in()]


def _sized(total: float) -> Action:
    return Action(f"r{trimmed(total, 2)}bb", "raise", total)


@lru_cache(16)
def start_of(game: PreflopGame) -> Node:
    return Node(game, game.new_table())


def read_action(node: Node, text: str, any_size: bool = False) -> Action:
    """One action, as a line writes it (`f`, `r2.5bb`) or in words (`fold`, `raise to 2.5`).

    With `any_size`, a game with raises takes every legal one, listed or not.
    """
    if node.is_over:
        raise InputError("the betting before the flop is already over")
    plain, any_size = text.strip().lower(), any_size and node.takes_any_size
    if _ALL_IN.fullmatch(plain):
        if any_size:
            return node.raise_to(node.raise_limits[1])
        # A call of an all-in may leave chips behind, but is still the most that can be staked.
        can_raise = node.table.raise_limits(node.seat)
        found = [a for a in node.actions if a.all_in or (a.kind == "call" and not can_raise)]
        fault = "cannot go all-in here"
    elif sized := _SIZED.fullmatch(plain):
        size, faced = read_raise(sized[1]), node.table.bet / node.table.big_blind
        total = size.amount * (faced if size.kind == "multiple" else 1)
        if any_size:
            return node.raise_to(total)
        raises = [action for action in node.actions if action.kind == "raise"]
        found = [action for action in raises if abs(action.total - total) <= _SAME_SIZE]
        fault = f"cannot raise to {total:g} in this game"
    elif (kind := _KINDS.get(plain, plain)) in _KINDS.values():
        found = [action for action in node.actions if action.kind == kind]
        fault = "must say which raise" if found else f"cannot {kind} here"
    else:
        raise InputError(f"{quoted(text.strip())} is not an action; {_choices(node)}")
    if len(found) != 1:
        raise InputError(f"{node.position} {fault}; {_choices(node)}")
    return found[0]


def read_line(game: PreflopGame, text: str) -> Node:
    """Read a line such as `f r3bb f r10.5bb f f c`. Its raises may be of any legal size."""
    node, text = start_of(game), re.sub(r"(?i)\ball\s+in\b", "a", text)
    for place, token in enumerate(re.sub(r"(?i)(?<=\d)\s+(?=bb\b)", "", text).split(), 1):
        try:
            node = node.after(read_action(node, token, any_size=True))
        except InputError as error:
            raise InputError(f"action {place} ({quoted(token)}): {error}") from None
    return node


def _choices(node: Node) -> str:
    choices = f"choose from {', '.join(action.label for action in node.actions)}"
    if len(node.opponents) >= MOST_IN_A_POT or not node.is_choice:
        return f"at most {MOST_IN_A_POT} players may share a pot, so {choices}"
    return choices
