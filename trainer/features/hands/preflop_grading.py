"""Grading the saved hands' decisions before the flop, and choosing those that go to the review."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from solver.progress import Progress, Report, quiet
from trainer.decks.solutions import shipped_preflop
from trainer.drill.context import Context
from trainer.drill.source import new_record
from trainer.features.hands.decisions import PREFLOP, Decision
from trainer.features.hands.gradings import SavedHand
from trainer.features.hands.preflop_grades import Graded, grade_decision
from trainer.features.hands.records import HandHistory
from trainer.features.hands.store import HandStore
from trainer.features.preflop.problem import PreflopProblem
from trainer.features.preflop.spot import Solved
from trainer.records.answer import Answer, AnyAnswer
from trainer.records.grades import MISTAKES
from trainer.records.tally import REAL
from trainer.records.villain import VillainSpec

_AT_ONCE = 1000
_BETWEEN_REPORTS = 50
_ID = 32  # characters
MOST_REVIEWED = 10  # of a run's habits


def grade_preflop(
    context: Context, keys: Iterable[str] | None = None, report: Report = quiet, again: bool = False
) -> int:
    """Grade the decisions that wait, or with `again` all of them. Returns how many hands that was.

    `keys` narrows it to those hands. `report` may raise to stop, and what is done stays saved.
    """
    store = HandStore(context.store)
    store.catch_up(report)
    waiting = store.with_preflop(is_waiting=not again)
    if keys is not None:
        waiting = [*filter(frozenset(keys).__contains__, waiting)]
    habits, graded = _Habits(), dict[str, list[Decision]]()
    try:
        for done, saved in enumerate(store.hands(waiting)):
            if done % _BETWEEN_REPORTS == 0:
                which = f"hand {done + 1:,} of {len(waiting):,}"
                report(Progress("Grading before the flop", done / len(waiting), which))
            graded[saved.hand.key] = _graded(saved, habits, again)
            if len(graded) == _AT_ONCE:
                store.save_preflop(graded)
                graded = {}
    finally:
        if (answers := habits.answers(context)) or graded:
            store.save_preflop(graded, answers)
    return len(waiting)


def _graded(saved: SavedHand, habits: _Habits, again: bool) -> list[Decision]:
    hand, found = saved.hand, []
    assert isinstance(hand, HandHistory)
    for made in (SavedHand(hand) if again else saved).rows:
        if made.street != PREFLOP or made.grade or made.reason:
            continue
        if isinstance(graded := grade_decision(hand, made.number), str):
            found.append(msgspec.structs.replace(made, reason=graded))
            continue
        found.append(graded.filled(made))
        habits.add(hand, graded)
    return found


class _Example(NamedTuple):
    cost: float
    hand: HandHistory
    graded: Graded


@dataclass
class _Habits:
    """A run's mistakes, by the wrong action at each decision of a solved game.

    A habit goes to the review only once. Its key is a digest, from which its answer takes its id.
    """

    costs: dict[str, float] = field(default_factory=dict)
    examples: dict[str, _Example] = field(default_factory=dict)

    def add(self, hand: HandHistory, graded: Graded) -> None:
        """The review asks at the solved table, so it takes only what is a mistake there too."""
        node, chosen = graded.node, graded.chosen
        if graded.grade not in MISTAKES or graded.guessed or not node:
            return
        if chosen.solved not in node.actions or chosen.solved_loss <= chosen.margin:
            return
        named = f"{graded.deck.game_hash} {node.key} {chosen.kind}"
        habit, cost = hashlib.sha256(named.encode()).hexdigest(), graded.lost * graded.scale
        self.costs[habit] = self.costs.get(habit, 0) + cost
        if habit not in self.examples or cost > self.examples[habit].cost:
            self.examples[habit] = _Example(cost, hand, graded)

    def answers(self, context: Context) -> list[AnyAnswer]:
        """The costliest example of each of the costliest habits that are new."""
        new = (each for each in self.costs if not context.store.has_first_attempt(each[:_ID]))
        costliest = sorted(new, key=self.costs.__getitem__, reverse=True)[:MOST_REVIEWED]
        answers = (_answer(each, self.examples[each], context) for each in costliest)
        return [each for each in answers if each.is_mistake]


def _answer(habit: str, example: _Example, context: Context) -> AnyAnswer:
    _, hand, graded = example
    assert graded.node and graded.chosen.solved and hand.cards
    deck = graded.deck
    problem = PreflopProblem(Solved(deck, shipped_preflop(deck)).at(graded.node), hand.cards)
    label = problem.read(graded.chosen.solved.label)
    record = new_record(deck, context, 0, 1, VillainSpec(), graded.node.position, REAL)
    return Answer(
        id=habit[:_ID],
        drill=msgspec.structs.replace(record, id=habit[_ID:], title=hand.title),
        hand_number=1,
        answered_at=(now := context.clock()),
        utc_offset=context.utc_offset(now),
        question=problem.question,
        answer=label,
        verdict=problem.mark(label),
    )
