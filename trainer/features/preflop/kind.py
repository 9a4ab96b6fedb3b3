"""The entries of preflop decks in the table of question kinds."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from solver.errors import InputError
from solver.holdem.cards import CELLS, cell_of
from solver.preflop.nodes import Node, read_action
from solver.progress import Report
from trainer.decks.preflop import PreflopDeck, preflop_deck_of
from trainer.drill.context import Context
from trainer.drill.kind import Kind, as_retry, check_verdict, other_roll
from trainer.features.preflop.records import (
    PreflopBuild,
    PreflopDecision,
    PreflopVerdict,
    RangeVerdict,
)
from trainer.records.answer import Answer, AnyAnswer

if TYPE_CHECKING:
    from trainer.drill.exercise import Exercise
    from trainer.features.preflop.spot import Spot

_BIG_BLINDS = (100, 200, 1000)  # in chips, for a build that is asked again


def dealt_again(
    first: AnyAnswer, variant: int, context: Context, report: Report
) -> tuple[Spot, str]:
    """The decision of a saved answer, and its hand. Any variant but 0 has other suits."""
    from trainer.features.preflop.spot import solved_in

    asked, deck = cast("PreflopDecision", first.question), preflop_deck_of(first.drill)
    spot = solved_in(context, deck, report).reached(deck.choice_after(asked.line))
    others = [combo for combo in CELLS[cell_of(asked.hand)] if combo != asked.hand]
    return spot, others[variant % len(others)] if variant else asked.hand


def _pose_decision_again(
    first: Answer[PreflopDecision, PreflopVerdict], variant: int, context: Context, report: Report
) -> Exercise:
    from trainer.features.preflop.problem import PreflopHand, PreflopProblem

    spot, combo = dealt_again(first, variant, context, report)
    posed = PreflopProblem(spot, combo, other_roll(first.question.roll, variant))
    return PreflopHand(posed=posed, topic=spot.deck, **as_retry(first))


def _pose_build_again(
    first: Answer[PreflopBuild, RangeVerdict], variant: int, context: Context, report: Report
) -> Exercise:
    from trainer.drill.exercise import LoneQuestion
    from trainer.features.preflop.build import RangeProblem
    from trainer.features.preflop.spot import solved_in

    asked, deck = first.question, preflop_deck_of(first.drill)
    spot = solved_in(context, deck, report).reached(deck.choice_after(asked.line))
    big_blind = _BIG_BLINDS[variant % len(_BIG_BLINDS)] if variant else asked.big_blind
    posed = RangeProblem(spot, asked.allowed, big_blind)
    return LoneQuestion(posed=posed, topic=deck, **as_retry(first))


def check_decision(record: Answer[PreflopDecision, PreflopVerdict], deck: PreflopDeck) -> None:
    asked = record.question
    node = _check_node(asked, deck)
    if asked.hand not in CELLS.get(asked.hand_class, ()):
        raise InputError(f"{asked.hand!r} is not a hand of its class")
    if read_action(node, record.answer, any_size=True).label != record.answer:
        raise InputError("its answer is not an action after its line")
    check_verdict(asked, record.verdict)


def _check_build(record: Answer[PreflopBuild, RangeVerdict], deck: PreflopDeck) -> None:
    asked, verdict = record.question, record.verdict
    _check_node(asked, deck)
    if min(verdict.starting_pot, asked.pot) <= 0 or min(verdict.leak, asked.allowed) < 0:
        raise InputError("its pot or loss is out of range")


def _check_node(asked: PreflopDecision | PreflopBuild, deck: PreflopDeck) -> Node:
    node = deck.choice_after(asked.line)
    if (node.key, node.seat, node.position) != (asked.line, asked.seat, asked.position):
        raise InputError("its seat has no choice after its line")
    return node


_UI = "trainer.features.preflop.ui"
VIEW = f"{_UI}.view:PreflopView"
KINDS = [
    Kind(PreflopDecision, VIEW, _pose_decision_again, check_decision, "preflop"),
    Kind(PreflopBuild, f"{_UI}.build_view:GridView", _pose_build_again, _check_build, "preflop"),
]
