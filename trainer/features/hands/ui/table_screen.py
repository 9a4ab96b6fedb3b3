"""Stepping through a hand from the flop on, with its verdicts and the ranges behind them."""

from __future__ import annotations

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from solver.errors import InputError
from solver.game.betting import State
from trainer.decks.deck import positions_named
from trainer.decks.preflop_ranges import load_ranges
from trainer.drill.context import Context
from trainer.features.hands import telling
from trainer.features.hands.decisions import PREFLOP
from trainer.features.hands.grading import grade
from trainer.features.hands.gradings import SavedHand
from trainer.features.hands.records import HandHistory
from trainer.features.hands.spots import Assumptions, assumptions_of, ranges_text
from trainer.features.hands.turns import PlayedDeck
from trainer.features.hands.ui.dialogs import RangesForm
from trainer.features.hands.verdicts import in_brief
from trainer.records import wording
from trainer.records.answer import HandRecord
from trainer.ui.background import complain
from trainer.ui.dialogs.waiting import wait_for
from trainer.ui.screen import TrainerScreen, go
from trainer.ui.table.felt import Scene
from trainer.ui.table.view import TableView
from trainer.ui.widgets.bars import KeyBar, TitleBar

EXPLORE = Binding("e", "explore", "explore", tooltip="Open the explorer at this decision.")
DRILL = Binding("d", "drill", "drill", tooltip="Deal new hands at this decision.")


class PlayedView(TableView):
    def show_played(self, saved: SavedHand, played: PlayedDeck, turn: int | None) -> None:
        """Show the hand from its start, or just after one of the player's turns."""
        self._saved, self._played = saved, played.spot.played
        self._deck, self._steps = played.deck, played.end.history()
        hand, positions = saved.hand, positions_named(played.spot.range_names)
        if isinstance(hand, HandHistory):
            positions = tuple(hand.players[at].position for at in hand.on_flop)
        self._seat_names = positions or wording.SEAT_LABELS
        # A verdict shows once its action has been taken.
        self._turn_steps = [len(state.line) + 1 for state in played.turns]
        asked = {each.question.line: each for each in played.answers}
        self._answers = {
            len(state.line) + 1: asked[state.key] for state in played.turns if state.key in asked
        }
        # A grade from the first pass has no saved answer, and so only its row to show.
        rows = (each for each in saved.rows if each.street != PREFLOP)
        self._rows = dict(zip(self._turn_steps, rows, strict=False))
        self.go_to(0 if turn is None else next(iter(self._turn_steps[turn:]), 0))

    @property
    def next_verdict(self) -> int | None:
        return next((step for step in self._turn_steps if step > self._step), None)

    @property
    def turn(self) -> int:
        """The player's decision that is in view, or else the next, or else the last."""
        steps = self._turn_steps
        return min(sum(step < self._step for step in steps), max(len(steps) - 1, 0))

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
        elif row := self._rows.get(step):
            verdict, *grounds = in_brief(row)
            self._show_note(Content.assemble((verdict, "bold"), "\n", " ".join(grounds)))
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


class TableScreen(TrainerScreen):
    DEFAULT_CSS = """
    TableScreen {
        #assumed { height: 1; padding: 0 1; text-wrap: nowrap; text-overflow: ellipsis; }
        PlayedView { height: 1fr; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,n", "next_verdict", "next verdict", tooltip="Go to your next decision."),
        Binding("s", "grade", "grade", tooltip="Solve this hand in full, and grade it."),
        EXPLORE,
        DRILL,
        Binding("o", "change", "other ranges", tooltip="Assume other ranges, and grade again."),
    ]

    def __init__(self, context: Context, saved: SavedHand, turn: int | None = None) -> None:
        """Raises InputError if the player's own file of ranges is faulty."""
        super().__init__(context)
        self._turn = turn
        self._saved, self._named = saved, load_ranges(context.folders.ranges)
        self._title_bar = TitleBar(saved.hand.title)
        self._view, self._assumed = PlayedView(), Static(id="assumed")
        self._played: PlayedDeck | None = None

    def compose(self) -> ComposeResult:
        yield from (self._title_bar, self._assumed, self._view, KeyBar())

    def on_mount(self) -> None:
        self._show(self._saved)

    @property
    def _spot(self) -> Assumptions:
        return assumptions_of(self._saved, self._named)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        grading = self._saved.grading
        allowed = {
            "next_verdict": self._played and self._view.next_verdict,
            "explore": self._played and self._played.turns,
            "drill": self._played and self._played.turns,
            "grade": not self._saved.is_graded or (grading and grading.is_quick),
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

    def action_explore(self) -> None:
        assert self._played is not None
        go(self, self._played.explore(self._view.turn))

    def action_drill(self) -> None:
        assert self._played is not None
        go(self, self._played.drill(self._view.turn))

    def _grade(self, spot: Assumptions | None) -> None:
        if spot:
            work = partial(grade, self._saved, spot, self.context)
            wait_for(self, self._saved.hand.title, work, self._show)

    def _show(self, saved: SavedHand) -> None:
        self._saved = saved
        try:
            self._played = PlayedDeck(saved, self.context)
        except InputError as error:
            complain(self, error)
            self.call_later(self.action_leave)
            return
        self._view.show_played(saved, self._played, self._turn)
        self._assumed.update(
            Content.assemble(("Assumed ranges: ", "$muted"), ranges_text(self._spot))
        )
        self._title_bar.show_status(Content(telling.standing(saved) if saved.is_graded else ""))
