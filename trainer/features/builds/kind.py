"""A build's entry in the table of question kinds."""

from __future__ import annotations

from typing import TYPE_CHECKING

from solver.errors import InputError
from solver.progress import Report
from trainer.drill.context import Context
from trainer.drill.kind import Kind, SavedDeck, as_retry
from trainer.features.builds.records import Build, BuildAnswer

if TYPE_CHECKING:
    from trainer.drill.exercise import Exercise


def _pose_again(first: BuildAnswer, variant: int, context: Context, report: Report) -> Exercise:
    from trainer.drill.exercise import LoneQuestion
    from trainer.drill.variation import varied_node
    from trainer.features.builds.range_build import build_problem

    asked = first.question
    # The suits stay, since the answer names combos and is saved under the first attempt's board.
    gto, state, _ = varied_node(first, asked.line, variant, False, context, report)
    problem = build_problem(gto.at(state, state.seat), state, asked.allowed, asked.alike)
    return LoneQuestion(posed=problem, topic=gto.deck, **as_retry(first))


def _check(record: BuildAnswer, deck: SavedDeck) -> None:
    from trainer.features.builds.strategy_text import read_groups

    asked, verdict = record.question, record.verdict
    deck.check_choice(asked.seat, asked.line)
    read_groups(deck.deal, deck.state_after(asked.line), record.answer)
    if min(verdict.starting_pot, asked.pot) <= 0 or min(verdict.leak, asked.allowed) < 0:
        raise InputError("its pot or leak is out of range")


KINDS = [Kind(Build, "trainer.features.builds.ui.view:BuildView", _pose_again, _check)]
