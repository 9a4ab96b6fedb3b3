"""An entry in the table of question kinds, and the entry for a decision in a hand.

A feature adds kinds by listing them as `KINDS` in its `kind.py`. The store loads every such module
to read an answer, so each imports whatever needs numpy inside its functions.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING, Any, Literal

import msgspec

from solver.errors import InputError
from solver.game.betting import SEATS, State
from solver.game.game import Played
from solver.game.lines import read_line
from solver.progress import Report, solving_line
from trainer.decks.deck import deck_of
from trainer.discovery import kinds
from trainer.drill.context import Context
from trainer.records.answer import AnyAnswer, DecisionAnswer, DrillRecord
from trainer.records.decision import Decision, Verdict
from trainer.records.question import Asked
from trainer.records.villain import GTO

if TYPE_CHECKING:
    from trainer.drill.exercise import Exercise

LARGEST_NUMBER = 1e18  # SQLite's whole numbers end just above it.
_LINES_HELD = 512


@dataclass(frozen=True)
class Kind:
    question: type[Asked]  # The saved record, which gives the tag and the type of the verdict.
    view: str  # Its `View`, as "module:Class", so that the line modes load no Textual.
    # Pose a saved answer's question again, for review. It may have to solve. The number is the
    # variant: 0 asks it as it was, and any other changes what does not matter, such as the pot.
    pose_again: Callable[[Any, int, Context, Report], Exercise]
    # Raise `InputError` if an imported answer makes no sense. It is given the drill's deck:
    # a `SavedDeck`, a `PreflopDeck`, or None for a quiz.
    check: Callable[[Any, Any], None]
    asked_in: Literal["deck", "quiz", "preflop"] = "deck"

    @property
    def tag(self) -> str:
        return str(self.question.__struct_config__.tag)


def kind_tagged(tag: str) -> Kind:
    kind: Kind = kinds()[tag]
    return kind


def as_retry(first: AnyAnswer) -> dict[str, Any]:
    """The fields that make an `Exercise` a retry of this answer."""
    return {
        "record": first.drill,
        "number": first.hand_number,
        "weight": first.weight,
        "retry_of": first.id,
    }


class SavedDeck:
    """The deck of an imported drill, to check its answers against."""

    def __init__(self, drill: DrillRecord) -> None:
        msgspec.json.decode(drill.game, type=dict)
        game = deck_of(drill).game
        self.deal = game.deal
        self._hands = [frozenset(dict(game.deal.weights[seat])) for seat in SEATS]
        # An export repeats the same lines many times, so each is read only once.
        self.state_after = lru_cache(_LINES_HELD)(partial(read_line, State(game.rules)))

    def check_hand(self, seat: int, hand: str) -> None:
        if seat not in SEATS or hand not in self._hands[seat]:
            raise InputError(f"{hand!r} is not a hand of its seat")

    def check_choice(self, seat: int, line: str) -> None:
        state = self.state_after(line)
        if not state.is_choice or state.seat != seat:
            raise InputError("its seat has no choice after its line")


def check_numbers(*parts: Any) -> None:
    """Refuse any of these structs that holds a number too large to save."""
    for part in parts:
        for name in _number_fields(part.__class__):
            if abs(getattr(part, name) or 0) >= LARGEST_NUMBER:
                raise InputError(f"its {name} is too large")


@cache
def _number_fields(struct: Any) -> list[str]:
    numbers = {int, float, int | None, float | None}
    return [field.name for field in msgspec.structs.fields(struct) if field.type in numbers]


def check_decision(record: DecisionAnswer, deck: SavedDeck) -> None:
    asked, verdict = record.question, record.verdict
    deck.check_hand(asked.seat, asked.hand)
    deck.check_choice(asked.seat, asked.line)
    deck.state_after(f"{asked.line} {record.answer}")
    if len(asked.positions) not in (0, len(SEATS)):
        raise InputError("its positions are not one for each seat")
    check_verdict(asked, verdict)


def check_verdict(asked: Decision, verdict: Verdict) -> None:
    if not {verdict.chosen_index, verdict.best_index} <= {*range(len(verdict.options))}:
        raise InputError("its verdict names an action that it does not list")
    if min(verdict.starting_pot, asked.pot) <= 0 or asked.to_call < 0:
        raise InputError("its pot, weight or EV lost is out of range")


def other_roll(roll: int | None, variant: int) -> int | None:
    """A retry's roll is never the first attempt's, and is far from that of the variant before."""
    shift = 1 + 37 * variant % 99 if variant else 0
    return roll and 1 + (roll - 1 + shift) % 100


def _pose_decision_again(
    first: DecisionAnswer, variant: int, context: Context, report: Report
) -> Exercise:
    from trainer.drill.hand import Hand
    from trainer.drill.variation import varied_node
    from trainer.drill.villain_source import VillainSource
    from trainer.grading.grader import NeverTakenError

    asked = first.question
    # Another villain may know hands by name, or break ties between them by suit.
    renames_suits = first.drill.opponent.name == GTO
    gto, state, variation = varied_node(first, asked.line, variant, renames_suits, context, report)
    villains = VillainSource(gto, first.drill, context.store, first.hand_number)
    grader = villains.grader(asked.seat).reach(state, asked.seat, solving_line(report))
    hand = variation.hand(asked.hand)
    try:
        index = grader.locate(state, hand)
    except NeverTakenError:
        if not gto.deck.game.deal.has_cards_to_come:
            raise
        # An earlier release's solution took this line, so assume a range for it, as in a real hand.
        game = replace(gto.deck.game, played=Played(asked.seat, hand, state.key))
        gto = context.grader(replace(gto.deck, game=game), report)
        state = read_line(gto.start, state.key)
        grader = gto.reach(state, asked.seat, solving_line(report))
        index = grader.locate(state, hand)
    return Hand(
        topic=gto.deck,
        grader=grader,
        seat=asked.seat,
        index=index,
        state=state,
        roll=other_roll(asked.roll, variant),
        read=asked.read,
        saved_as={"hand": asked.hand, "line": asked.line},
        **as_retry(first),
    )


DECISION = Kind(Decision, "trainer.ui.table.view:TableView", _pose_decision_again, check_decision)
