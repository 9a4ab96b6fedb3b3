"""A solved preflop deck, and one decision in it, as the trainer's questions need them."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from solver.errors import InputError
from solver.game.payoffs import Floats
from solver.preflop.all_ins import PRIOR
from solver.preflop.nodes import Action, Node, read_action
from solver.preflop.solution import Solution
from solver.progress import Report, quiet
from solver.words import listing
from trainer.decks.preflop import PreflopDeck, bb
from trainer.decks.solutions import load_preflop
from trainer.drill.context import Context
from trainer.features.preflop.records import Move
from trainer.features.preflop.telling import steps_to
from trainer.records.grades import GRADE_LIMITS, NOISE
from trainer.records.wording import share

_RAREST = 2e-5  # of hands. A rarer decision is drilled only if its line is asked for.
_TRACE = 0.02  # of the reach of the class that gets there most


class Solved:
    def __init__(
        self, deck: PreflopDeck, solution: Solution, for_chips: Solved | None = None
    ) -> None:
        self.deck, self.solution, self.for_chips = deck, solution, for_chips
        self._spots: dict[float, list[Spot]] = {}

    def at(self, node: Node) -> Spot:
        return Spot(self, node)

    def reached(self, node: Node) -> Spot:
        """Like `at`, but it refuses a node at which there is no range to grade against."""
        if not self.solution.has_grounds(node):
            raise InputError(f"the solution never plays {node.key!r}, so it has no grades there")
        return self.at(node)

    def spots(self, least: float = _RAREST) -> list[Spot]:
        """Every decision that can be graded, and that at least this share of hands comes to."""
        if least not in self._spots:
            nodes = filter(self.solution.has_grounds, self.solution.choices(least))
            self._spots[least] = [*map(self.at, nodes)]
        return self._spots[least]


def load_solved(
    deck: PreflopDeck, cache: Path, report: Report, warn: Callable[[str], object]
) -> Solved:
    """A deck with prizes is also solved for chips, so that reasons can say what they change."""
    solution = load_preflop(deck, cache, report, warn)
    twin = load_solved(deck.for_chips, cache, report, warn) if deck.game.payouts else None
    return Solved(deck, solution, twin)


def solved_in(context: Context, deck: PreflopDeck, report: Report = quiet) -> Solved:
    """The first call for a deck loads its solution, or solves it."""
    if deck not in context.preflop and not deck.game.payouts:
        # A review or a puzzle knows the same game under another name, and need not load it again.
        for known in [each for each in [*context.preflop.values()] if each.deck.game == deck.game]:
            context.preflop[deck] = Solved(deck, known.solution)
    if deck not in context.preflop:
        context.preflop[deck] = load_solved(deck, context.folders.cache, report, context.warn)
    solved: Solved = context.preflop[deck]
    return solved


class Spot:
    """One decision. Arrays are [action, class] or [class], ordered like `moves` and the grid."""

    def __init__(self, solved: Solved, node: Node) -> None:
        self.solved, self.node, self.actions = solved, node, node.actions
        self.deck, self.solution = solved.deck, solved.solution

    @cached_property
    def moves(self) -> list[Move]:
        return [self.move_of(action) for action in self.actions]

    def move_of(self, action: Action) -> Move:
        node = self.node
        posted = node.table.wagered[node.seat] / node.table.big_blind
        chips = max(action.total - posted, 0.0) if action.kind in ("call", "raise") else 0.0
        percent = 100 * chips / node.pot if action.kind == "raise" else 0.0
        return Move(action.kind, chips, percent, action.label == "a", total=action.total)

    def with_raise(self, action: Action) -> Spot:
        """The same decision with one more raise, which no hand takes. This solves its replies."""
        spot, price = Spot(self.solved, self.node), self.solution.price(self.node, action)
        at = sum(each.kind != "raise" or each.total < action.total for each in self.actions)
        spot.actions = (*self.actions[:at], action, *self.actions[at:])
        spot.chances = np.insert(self.chances, at, 0, axis=0)
        spot.evs = np.insert(self.evs, at, price.evs + self.sunk, axis=0)
        spot.margins = np.insert(self.margins, at, price.margins, axis=0)
        self.solution.reach(self.node.after(action))  # The reasons will need the replies too.
        return spot

    @cached_property
    def chances(self) -> Floats:
        return self.solution.strategy(self.node)

    @cached_property
    def evs(self) -> Floats:
        """EVs in chips from this decision on, so a fold is 0. With prizes, the expected prize."""
        return self.solution.evs(self.node) + self.sunk

    @property
    def sunk(self) -> float:
        """What to add to a result of the whole hand, to compare it with `evs`."""
        return 0.0 if self.deck.game.payouts else self.node.put_in(self.node.seat)

    @cached_property
    def margins(self) -> Floats:
        """How far each action's loss against the class's best action may be out."""
        return self.solution.margins(self.node)

    @cached_property
    def losses(self) -> Floats:
        evs = np.nan_to_num(self.evs)
        losses: Floats = evs.max(0) - evs
        return losses

    @cached_property
    def clear_losses(self) -> Floats:
        """What each action loses beyond its margin."""
        losses: Floats = np.maximum(self.losses - self.margins, 0)
        return losses

    @cached_property
    def is_decided(self) -> NDArray[np.bool_]:
        """For each class, whether either the first action is wrong, or all the others are."""
        is_wrong = self.clear_losses > (GRADE_LIMITS["correct"] + NOISE) * self.deck.pot
        decided: NDArray[np.bool_] = is_wrong[0] | is_wrong[1:].all(0)
        return decided

    def multiway_chance(self, move: Move, hand: int) -> float:
        """The chance of a three-way flop. An unlisted raise is given the nearest listed one's."""
        listed = self.node.actions
        row = min(
            range(len(listed)),
            key=lambda at: (listed[at].kind != move.kind, abs(listed[at].total - move.total)),
        )
        return float(self.solution.multiway_chances(self.node)[row, hand])

    @cached_property
    def equities(self) -> Floats | None:
        return self.solution.equities(self.node)

    @cached_property
    def reach(self) -> Floats:
        return self.solution.reach(self.node)

    @cached_property
    def is_held(self) -> NDArray[np.bool_]:
        """For each class, whether more than a trace of it gets here."""
        held: NDArray[np.bool_] = self.reach > _TRACE * self.reach.max()
        return held

    @cached_property
    def chance(self) -> float:
        """How often a hand comes to this decision."""
        return float(self.solution.present(self.node).sum())

    @cached_property
    def present(self) -> Floats:
        """The chance that the seat holds each class, given that it gets here."""
        return self.solution.present(self.node) / self.chance if self.chance else PRIOR * 0

    def shares_of(self, chances: Floats) -> Floats:
        """The share of the seat's range, by combos, that a strategy gives to each action."""
        held = PRIOR * self.reach
        shares: Floats = chances @ held / (held.sum() or 1)
        return shares

    @cached_property
    def frequencies(self) -> Floats:
        return self.shares_of(self.chances)

    @property
    def for_chips(self) -> Spot | None:
        twin = self.solved.for_chips
        return twin.at(self.node) if twin and twin.solution.has_grounds(self.node) else None

    def index_of(self, move: Move) -> int:
        return [each.label for each in self.moves].index(move.label)

    def after(self, move: Move) -> Node:
        return self.node.after(self.actions[self.index_of(move)])

    def read(self, typed: str) -> Move:
        return self.move_of(read_action(self.node, typed))

    def gain(self, move: Move, hand: int) -> float:
        """What the move gains over the most passive one."""
        return float(self.evs[self.index_of(move), hand] - self.evs[0, hand])

    @property
    def concept(self) -> str:
        """The idea that Progress counts the decision under."""
        raises = [
            after.line[-1] for _, after in steps_to(self.node) if after.line[-1].kind == "raise"
        ]
        if raises:
            return "calling all-ins" if raises[-1].all_in else "facing a raise"
        return "opening" if self.deck.game.raises else "pushing"

    @property
    def opposition(self) -> str:
        """What an equity here is measured against: "CO's range (27% of hands)"."""
        node = self.node
        names = [node.game.positions[seat] for seat in node.opponents]
        if len(names) != 1:
            return f"{listing(names, 'and')} together" if names else "any two cards"
        width = float(PRIOR @ self.solution.reach(node, node.opponents[0]))
        hands = "any two cards" if width > 0.995 else f"{share(width)} of hands"
        return f"{names[0]}'s range ({hands})"

    def who_you_are(self, amount: Callable[[float], str] = bb) -> str:
        return f"You are {self.node.position} with {amount(self.deck.game.stacks[self.node.seat])}"

    @property
    def facts(self) -> dict[str, object]:
        """The JSON keys that every question here has."""
        game = self.deck.game
        return {
            "seat": self.node.position,
            "stacks": dict(zip(game.positions, game.stacks, strict=True)),
            "payouts": game.payouts,
            "unit": "bb",
            "ev_unit": self.deck.unit,
        }
