"""Stepping through one of the player's own hands, with its verdicts and the ranges behind them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import ClassVar, cast

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from solver.errors import InputError
from solver.game.betting import State
from solver.game.lines import read_line
from trainer.decks.deck import deck_of, positions_named
from trainer.decks.preflop_ranges import load_ranges
from trainer.drill.context import Context
from trainer.features.hands import telling
from trainer.features.hands.grading import grade
from trainer.features.hands.gradings import SavedHand
from trainer.features.hands.played_deck import played_deck
from trainer.features.hands.records import HandHistory
from trainer.features.hands.spots import Assumptions, assumptions_of, ranges_text
from trainer.features.hands.store import HandStore
from trainer.features.hands.ui.dialogs import RangesForm
from trainer.features.review.ui.mistakes import drill_from
from trainer.records import wording
from trainer.records.answer import AnyAnswer, DecisionAnswer, HandRecord, Mistake
from trainer.ui.background import complain
from trainer.ui.dialogs.waiting import wait_for
from trainer.ui.screen import TrainerScreen, go
from trainer.ui.table.felt import Scene
from trainer.ui.table.view import TableView
from trainer.ui.widgets.bars import KeyBar, TitleBar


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


class OneHandScreen(TrainerScreen):
    DEFAULT_CSS = """
    OneHandScreen {
        #assumed { height: 1; padding: 0 1; text-wrap: nowrap; text-overflow: ellipsis; }
        PlayedView { height: 1fr; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,n", "next_verdict", "next verdict", tooltip="Go to your next decision."),
        Binding("s", "grade", "grade", tooltip="Solve this hand, and grade it."),
        Binding(
            "d", "drill", "drill", tooltip="Deal new hands at this decision, or the costliest."
        ),
        Binding("o", "change", "other ranges", tooltip="Assume other ranges, and grade again."),
    ]

    def __init__(self, context: Context, saved: SavedHand) -> None:
        """Raises InputError if the player's own file of ranges is faulty."""
        super().__init__(context)
        self._saved, self._named = saved, load_ranges(context.folders.ranges)
        self._title_bar = TitleBar(saved.hand.title)
        self._view, self._assumed = PlayedView(), Static(id="assumed")
        self._is_shown = False

    def compose(self) -> ComposeResult:
        yield from (self._title_bar, self._assumed, self._view, KeyBar())

    def on_mount(self) -> None:
        self._show(self._saved)

    @property
    def _spot(self) -> Assumptions:
        return assumptions_of(self._saved, self._named)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        allowed = {
            "next_verdict": self._is_shown and self._view.next_verdict,
            "drill": self._is_shown and self._view.decision,
            "grade": not self._saved.is_graded,
        }
        return bool(allowed.get(action, True))

    def action_next_verdict(self) -> None:
        self._view.go_to(self._view.next_verdict or 0)

    def action_grade(self) -> None:
        if self._spot.lacks_ranges:
            self.action_change()
        else:
            self._grade(self._spot)

    def action_change(self) -> None:
        self.app.push_screen(RangesForm(self._spot, self._named), self._grade)

    def action_drill(self) -> None:
        answer = self._view.decision
        if answer and (play := drill_from(Mistake(answer, None, put_right=False))):
            go(self, play)

    def _grade(self, spot: Assumptions | None) -> None:
        if spot:
            work = partial(grade, self._saved, spot, self.context)
            wait_for(self, self._saved.hand.title, work, self._show)

    def _show(self, saved: SavedHand) -> None:
        self._saved = saved
        answers = HandStore(self.context.store).answers(saved.grading) if saved.grading else []
        answers = answers[: len(saved.standing)]
        try:
            self._view.show_played(saved, self._spot, answers)
        except InputError as error:
            complain(self, error)
            self.call_later(self.action_leave)
            return
        self._is_shown = True
        self._assumed.update(
            Content.assemble(("Assumed ranges: ", "$muted"), ranges_text(self._spot))
        )
        self._title_bar.show_status(Content(telling.standing(saved) if saved.is_graded else ""))
