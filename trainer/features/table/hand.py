"""A hand from the blinds. It is a `TableHand` until the flop comes, and then a `FlopHand`."""

from __future__ import annotations

import random
import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

import msgspec

from solver.game.betting import State
from solver.game.engine import Step
from solver.holdem.cards import FLOP_CARDS, cell_of
from solver.preflop.all_ins import PRIOR
from solver.preflop.nodes import Node
from solver.progress import Progress, Report, counting, sharing, waiting_for
from solver.words import listing
from trainer.drill.context import Context
from trainer.drill.exercise import Exercise
from trainer.drill.hand import Hand
from trainer.drill.source import new_record
from trainer.features.preflop.problem import PreflopProblem
from trainer.features.preflop.spot import Solved
from trainer.features.table import telling
from trainer.features.table.cards import Cards
from trainer.features.table.flop_deck import flop_deck, seats_after_the_flop, solved_range
from trainer.grading.grader import load_grader
from trainer.records.answer import AnyAnswer, HandRecord
from trainer.records.villain import GTO
from trainer.villains.roster import named

_LEAST_RANGE = 1e-3  # of all hands. A smaller range is what the solve left behind, not a strategy.
_SHARE_OF_THE_WAIT = 0.8  # A solve goes on for a while after the iterations that it expected.


class End(StrEnum):
    """How a hand ended before the flop was played. The values are those of `ended` in the JSON."""

    FOLD = "fold"
    ALL_IN = "all-in"
    MULTIWAY = "multiway"
    UNSOLVED = "unsolved"
    FLOP = "flop"


_WHY_NOT_PLAYED = {
    End.MULTIWAY: "Three players see the flop, and the solver can grade a flop only between two.",
    End.UNSOLVED: "The solution almost never takes this line, so it has no ranges to grade it by.",
    End.FLOP: "The flop comes next, and this drill asks only what comes before it.",
}


class _FlopSolve:
    """One solve, shared by the worker that began it and by a player who is waiting for it."""

    def __init__(self) -> None:
        self._lock, self._done = threading.Lock(), 0.0
        self._hand: Hand | None = None

    def result(self, solve: Callable[[Report], Hand], on_step: Step) -> Hand:
        step = sharing(on_step, lambda: self._done)

        def report(progress: Progress) -> None:
            self._done = max(self._done, _SHARE_OF_THE_WAIT * (progress.done or 0.0))
            step()

        with waiting_for(self._lock, step):
            self._hand = self._hand or solve(report)
            return self._hand


@dataclass(frozen=True, kw_only=True)
class TableHand(Exercise):
    kind = "preflop"

    context: Context
    solved: Solved
    cards: Cards
    seat: int  # the player's
    first: Node  # the player's first decision
    node: Node
    expected: float  # as in `HandRecord`
    rolls: bool
    plays_flop: bool
    _flop_solve: _FlopSolve = field(default_factory=_FlopSolve, init=False)

    @property
    def hand(self) -> str:
        return self.cards.hands[self.seat]

    @cached_property
    def end(self) -> End | None:
        """How the hand has ended. It is None at a decision, and while a flop is due."""
        node, solution = self.node, self.solved.solution
        if self.seat not in node.in_hand or len(node.in_hand) == 1:
            return End.FOLD
        if not node.is_over:
            return None if solution.has_grounds(node) else End.UNSOLVED
        if not node.sees_flop:
            return End.ALL_IN
        if not self.plays_flop:
            return End.FLOP
        if len(node.in_hand) > 2:
            return End.MULTIWAY
        narrowest = min(solution.reach(node, seat) @ PRIOR for seat in node.in_hand)
        return End.UNSOLVED if narrowest < _LEAST_RANGE else None

    @cached_property
    def problem(self) -> PreflopProblem | None:
        if self.end or self.node.is_over:
            return None
        roll = random.Random(f"{self.cards.seed} preflop roll {self.node.key}").randint(1, 100)
        return PreflopProblem(self.solved.at(self.node), self.hand, roll if self.rolls else None)

    def after(self, answer: AnyAnswer) -> TableHand:
        assert self.problem is not None
        node = self.problem.after(answer.answer)
        node = self.cards.played_on(self.solved.solution, node, self.seat)
        return replace(self, node=node, expected=self.expected - answer.any_verdict.signed_loss)

    @property
    def is_ready(self) -> bool:
        return bool(self.end or self.problem)

    @property
    def long_wait(self) -> str:
        return f"The flop is {' '.join(self.cards.board[:FLOP_CARDS])}"

    def readied(self, on_step: Step) -> Exercise:
        return self if self.is_ready else self._flop_solve.result(self._on_the_flop, on_step)

    def _on_the_flop(self, report: Report) -> Hand:
        cards, context, seats = self.cards, self.context, seats_after_the_flop(self.node)
        deck = flop_deck(self.solved.solution, self.node, cards.hands, cards.board[:FLOP_CARDS])
        # This game will hardly come again, so its grader is not kept in the context.
        grader = load_grader(deck, context.folders.cache, report, context.warn)
        held = [grader.deal.index_of(side, cards.hands[seat]) for side, seat in enumerate(seats)]
        side = seats.index(self.seat)
        hand = FlopHand(
            topic=deck,
            record=new_record(deck, context, int(self.record.seed), 1, named(deck, GTO)),
            number=self.number,
            grader=grader,
            seat=side,
            index=held[side],
            villain_index=held[1 - side],
            state=grader.start,
            seed=cards.seed,
            expected=self.expected,
            preflop=replace(self),  # A copy has no solve, which would hold this hand in a cycle.
        )
        # If the villain checks behind a forced check, the player's first decision is on the turn.
        return hand.played_on(self.rolls).readied(counting(report, "Solving the turn"))

    @property
    def story(self) -> list[str]:
        return PreflopProblem(self.solved.at(self.first), self.hand).story

    @property
    def moves(self) -> list[str]:
        return telling.moves(self.first, self.node, self.seat)

    @cached_property
    def won(self) -> float | None:
        """The result of the whole hand, if it was played to its end before the flop."""
        is_settled = self.end in (End.FOLD, End.ALL_IN)
        return self.cards.won_at(self.node, self.seat) if is_settled else None

    @property
    def shown(self) -> dict[str, str]:
        """The hands that the other seats show, by position."""
        others = [each for each in self.node.in_hand if each != self.seat]
        hands = {self.node.game.positions[each]: self.cards.hands[each] for each in others}
        return hands if self.end == End.ALL_IN else {}

    @cached_property
    def ending(self) -> HandRecord | None:
        if self.end is None:
            return None
        return HandRecord(
            number=self.number,
            seat=self.seat,
            hand=self.hand,
            villain_hand=" ".join(self.shown.values()),
            line=self.node.key,
            won=self.won or 0.0,
            expected=0.0 if self.won is None else self.expected,
            on_offer=0.0,
        )

    @property
    def ending_view(self) -> str:
        is_news = self.end and self.seat in self.node.in_hand
        return "trainer.features.table.ui:ResultView" if is_news else ""

    @property
    def outcome(self) -> str:
        if self.end is None:
            return ""
        if self.won is None:
            return f"{_WHY_NOT_PLAYED[self.end]} The hand ends here, and no chips change hands."
        if self.end == End.FOLD:
            return f"{telling.result(self.won)}."
        board, hands = self.cards.board, self.shown | {"you": self.hand}
        shown = [f"{who} had {hand} ({telling.made(hand, board)})" for who, hand in hands.items()]
        result = telling.result(self.won) + " after rake" * (self.won > 0)
        return f"The board comes {' '.join(board)}. {listing(shown, 'and')}. {result}."

    @property
    def result_facts(self) -> dict[str, object]:
        position = self.node.game.positions[self.seat]
        return {
            "won": self.won,
            "seat": position,
            "hand": self.hand,
            "villain_hand": " ".join(self.shown.values()) or None,
            "line": self.node.key,
            "board": "".join(self.cards.board) if self.end == End.ALL_IN else "",
            "expected": None if self.won is None else self.expected,
            "position": position,
            "preflop": self.node.key,
            "ended": self.end,
            "note": _WHY_NOT_PLAYED.get(self.end) if self.end else None,
        }


@dataclass(frozen=True, kw_only=True)
class FlopHand(Hand):
    """The rest of a hand that two seats take to the flop. Its result is that of the whole hand."""

    preflop: TableHand

    def next_card(self, state: State, villain_index: int) -> str:
        return self.preflop.cards.board[len(state.board)]

    @property
    def setting(self) -> str:
        return f"{telling.recap(self.preflop.node, self.preflop.seat)} {self._warning}".strip()

    @property
    def _warning(self) -> str:
        before, name = self.preflop, cell_of(self.preflop.hand)
        is_inside = name in solved_range(before.solved.solution, before.node, before.seat)
        return "" if is_inside else f"{name} is outside your solved range."

    @property
    def moves(self) -> list[str]:
        flop = self.deal.on(self.deal.first_board)
        dealt = (
            f"The flop is {' '.join(flop.board)}, and you have {flop.describe(self.preflop.hand)}"
        )
        warning = self._warning and f"{self._warning} It is graded against the villain's range"
        return [*self.preflop.moves, dealt, *filter(None, [warning]), *super().moves]

    @cached_property
    def ending(self) -> HandRecord | None:
        ending, before = super().ending, self.preflop
        put_in = before.node.put_in(before.seat)
        return ending and msgspec.structs.replace(ending, won=ending.won - put_in)

    @property
    def result_facts(self) -> dict[str, object]:
        ended = "showdown" if self.state.is_showdown else End.FOLD
        return self.preflop.result_facts | super().result_facts | {"ended": ended}
