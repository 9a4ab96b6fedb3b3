"""The guided opening: a few scripted hands, each with a coach's words."""

from __future__ import annotations

from dataclasses import replace

from solver.game.lines import read_line
from solver.progress import Report, quiet
from trainer.decks.deck import ALTERNATE
from trainer.drill.context import Context
from trainer.drill.exercise import Coaching
from trainer.drill.hand import Hand
from trainer.drill.source import Source, new_record
from trainer.drill.summary import Summary
from trainer.features.course.steps import OPENING, opening
from trainer.grading.decision_problem import HOW_TO
from trainer.records.villain import VillainSpec


class OpeningSource(Source):
    noun, how_to = "Hand", HOW_TO

    def __init__(self, context: Context, report: Report = quiet) -> None:
        super().__init__(context)
        self._deck, self._script = opening()
        self.title, self.length = self._deck.title, len(self._script)
        self._gto = context.grader(self._deck, report)
        villain = VillainSpec()
        self._record = new_record(self._deck, context, 0, self.length, villain, ALTERNATE, OPENING)

    def draw(self, position: int, report: Report) -> Hand:
        script, deal = self._script[position - 1], self._deck.game.deal
        state = read_line(self._gto.start, script.line)
        index = deal.index_of(state.seat, script.cards[0])
        evs = self._gto.responses[state.seat].evs(state, state.menu)
        return Hand(
            topic=self._deck,
            record=self._record,
            number=position,
            coaching=Coaching(
                script.before,
                script.after,
                script.if_wrong,
                script.shows_verdict,
                script.names_seats,
            ),
            grader=self._gto,
            seat=state.seat,
            index=index,
            villain_index=deal.index_of(1 - state.seat, script.cards[1]),
            state=state,
            scripted=len(state.line),
            villain_acts=script.villain_acts,
            roll=script.roll,
            expected=float(evs[:, index].max()),
        )

    def describe(self, summary: Summary) -> Summary:
        headline = "That is all you need to begin. For step 1: akq course --plain"
        return replace(summary, headline=headline, is_brief=True)
