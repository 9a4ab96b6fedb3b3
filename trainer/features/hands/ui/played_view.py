"""The table, stepping through a hand that was really played."""

from __future__ import annotations

from collections.abc import Sequence
from typing import cast

from textual.content import Content

from solver.game.betting import State
from solver.game.lines import read_line
from trainer.decks.deck import deck_of, positions_named
from trainer.features.hands import telling
from trainer.features.hands.gradings import SavedHand
from trainer.features.hands.played_deck import played_deck
from trainer.features.hands.records import HandHistory
from trainer.features.hands.spots import Assumptions
from trainer.records import wording
from trainer.records.answer import AnyAnswer, DecisionAnswer, HandRecord
from trainer.ui.table.felt import Scene
from trainer.ui.table.view import TableView


class PlayedView(TableView):
    def show_played(
        self, saved: SavedHand, spot: Assumptions, answers: Sequence[AnyAnswer]
    ) -> None:
        """Show the hand from its start. Raises InputError if its game cannot be made."""
        if answers and saved.grading:
            deck = deck_of(answers[0].drill)
            end = read_line(State(deck.game.rules), saved.grading.line)
        else:
            deck, end = played_deck(spot.played, spot.steps)
        self._saved, self._played, self._deck, self._steps = saved, spot.played, deck, end.history()
        hand, positions = saved.hand, positions_named(spot.range_names)
        if isinstance(hand, HandHistory):
            positions = tuple(hand.players[at].position for at in hand.on_flop)
        self._seat_names = positions or wording.SEAT_LABELS
        asked = {each.question.line: each for each in cast("Sequence[DecisionAnswer]", answers)}
        # A verdict shows once its action has been taken.
        self._answers = {
            step: asked[state.key]
            for step, state in enumerate(self._steps, 1)
            if state.key in asked
        }
        self.go_to(0)

    @property
    def next_verdict(self) -> int | None:
        return next((step for step in self._answers if step > self._step), None)

    @property
    def decision(self) -> DecisionAnswer | None:
        """The decision that is in view, or else the costliest."""
        answers = self._answers
        costliest = max(answers.values(), key=lambda each: each.verdict.ev_lost, default=None)
        return answers.get(self._step) or answers.get(self._step + 1) or costliest

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action == "step" or super().check_action(action, parameters)

    def action_step(self, by: int) -> None:
        self.go_to(min(max(self._step + by, 0), len(self._steps) - 1))

    def go_to(self, step: int) -> None:
        assert self._deck is not None
        self._step, state, played = step, self._steps[step], self._played
        is_last = step == len(self._steps) - 1
        ending = self._ending(state) if is_last else None
        scene = Scene(self._deck.game, state, played.seat, played.cards, ending, self._seat_names)
        self._felt.show(scene)
        if answer := self._answers.get(step):
            self._show_verdict(answer)
        else:
            self._show_note(self._news(state, is_last))
        self.post_message(self.Noted(Content("\n".join(wording.moves(state, played.seat)))))

    def _news(self, state: State, is_last: bool) -> Content:
        hand, grading = self._saved.hand, self._saved.grading
        detail = f"Step {self._step} of {len(self._steps) - 1}"
        if self._step:
            news = f"{wording.moves(state, self._played.seat)[-1]}."
        else:
            news = telling.opening(hand)
            notes = grading.notes if grading and self._saved.is_graded else ()
            detail = " ".join([telling.outcome(self._saved), *notes])
        if is_last and hand.result_text:
            detail = f"The hand is over. Your result: {hand.result_text}."
        return Content.assemble((news, "bold"), (f"\n{detail}", "$muted"))

    def _ending(self, state: State) -> HandRecord | None:
        """The showdown, or None if the villain's cards were not shown."""
        hand, played = self._saved.hand, self._played
        if not isinstance(hand, HandHistory):
            return None
        shown, won = hand.players[hand.on_flop[1 - played.seat]].cards, hand.won / hand.big_blind
        if shown is None:
            return None
        return HandRecord(1, played.seat, played.cards, shown, state.key, won, won, 0.0)
