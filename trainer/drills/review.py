"""Going over a saved mistake: its hand step by step, and another try at it."""

from __future__ import annotations

import uuid

import msgspec

from solver.game.betting import Action, State
from solver.game.lines import read_line
from trainer.analysis.explain import explained
from trainer.analysis.grading import Grader
from trainer.decks.deck import Deck, saved_deck
from trainer.drills.options import Context
from trainer.drills.villain_source import VillainSource
from trainer.records.decision import DrillRecord, HandRecord, Record


def deck_of(drill: DrillRecord) -> Deck:
    return saved_deck(drill.deck, drill.title, drill.game)


def steps_of(record: Record, ending: HandRecord | None) -> list[State]:
    """Each state of the hand, from the deal to as far as it was played. Needs no solution."""
    line = ending.line if ending else f"{record.question.line} {record.answer}"
    return read_line(State(deck_of(record.drill).game.rules), line).history()


class Retry:
    """A saved question, asked again. The answer is saved apart from first attempts."""

    def __init__(self, first: Record, gto: Grader, context: Context) -> None:
        villain_source = VillainSource(gto, first.drill, context.store, first.hand_number)
        self.first, self._context = first, context
        self.grader = grader = villain_source.grader(first.question.seat)
        self.state = read_line(grader.start, first.question.line)
        grader.equilibrium.prepare(self.state)
        self.place = grader.locate(self.state, first.question.hand)

    def answer(self, action: Action) -> Record:
        self.grader.equilibrium.prepare(self.state.after(action))
        record = msgspec.structs.replace(
            self.first,
            id=uuid.uuid4().hex,
            answered_at=self._context.clock(),
            answer=action.exact_label,
            verdict=explained(self.grader, self.state, self.place, action),
            retry_of=self.first.id,
        )
        self._context.store.save(record.drill, record)
        return record
