"""The table, with the player's controls or the verdict under it."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import ClassVar, cast

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.timer import Timer
from textual.widgets import ContentSwitcher, Static

from solver.errors import InputError
from solver.game.betting import State
from solver.game.game import Game
from solver.game.payoffs import per_match
from trainer.decks.deck import Deck, deck_asked_in
from trainer.decks.flops import with_caveat
from trainer.drill.exercise import Exercise
from trainer.drill.hand import Hand, steps_of
from trainer.grading.decision_problem import DecisionProblem
from trainer.records import wording
from trainer.records.answer import AnyAnswer, DecisionAnswer, Mistake
from trainer.ui.background import in_background, stop_if_cancelled
from trainer.ui.destinations import Explore
from trainer.ui.dialogs.reading import ReadingDialog
from trainer.ui.range_grids import RangesDialog, ranges_of
from trainer.ui.screen import go
from trainer.ui.table import controls, felt
from trainer.ui.table.controls import Controls
from trainer.ui.table.felt import Felt, Scene
from trainer.ui.table.verdict_panel import VerdictPanel, rows_needed, working_dialog
from trainer.ui.view import View
from trainer.ui.widgets.size_plot import Curve
from trainer.ui.widgets.theme import GRADE_MARKS

_SECONDS_BEFORE_PRICING = 0.05  # so that a size which is only passed through is not priced
_BAR_ROWS = 2
_ROOMY_FELT = 15
_SIZE_HELP = "Type any size, such as 62.5, 2/3, 2.5x or 20c, then Enter."
_NUDGE_HELP = "Adjust the size by 1; with Shift, or Page Up and Down, by 10."


class TableView(View):
    DEFAULT_CSS = """
    TableView {
        Felt { height: 1fr; }
        #note { height: 100%; content-align: center middle; text-align: center; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("x,X", "play('x')", tooltip="Check."),
        Binding("f,F", "play('f')", tooltip="Fold."),
        Binding("c,C", "play('c')", tooltip="Call."),
        Binding("b,r,B,R", "bet", key_display="b r", tooltip="Bet or raise the size shown."),
        Binding("enter", "bet_chosen"),
        Binding("right", "quick(1)", "quick sizes", key_display="←→", tooltip="Pick a quick size."),
        Binding("left", "quick(-1)"),
        Binding("insert", "type", "type a size", key_display="0-9", tooltip=_SIZE_HELP),
        Binding("a,A", "submit('a')", "all-in", tooltip="Go all-in."),
        Binding("e,E", "explore", "explore", tooltip="After a verdict, open it in the explorer."),
        Binding("g", "ranges", "ranges", tooltip="In hold'em, show both ranges on the grid."),
        Binding("up", "nudge(1)", "adjust", key_display="↑↓", tooltip=_NUDGE_HELP),
        Binding("down", "nudge(-1)"),
        Binding("shift+up,pageup", "nudge(10)"),
        Binding("shift+down,pagedown", "nudge(-10)"),
        Binding("right", "step(1)", "step", key_display="←→", tooltip="In a review, step along."),
        Binding("left", "step(-1)"),
        Binding("down", "scroll_verdict(1)", "scroll", key_display="↑↓"),
        Binding("up", "scroll_verdict(-1)"),
    ]
    ENTER_ANSWERS = REPLAYS_BY_ASKING = False

    def __init__(self) -> None:
        super().__init__()
        self._felt, self._controls = Felt(), Controls()
        self._verdict_panel, self._note = VerdictPanel(), Static(id="note")
        self._panel = ContentSwitcher(self._controls, self._verdict_panel, self._note)
        self._deck: Deck | None = None
        self._asked: DecisionProblem | None = None  # It stays set after the answer.
        self._ahead_timer: Timer | None = None
        self._rows_wanted, self._overflows = controls.HEIGHT, False
        self._recent = ""  # the last few characters typed
        self._steps: list[State] = []  # In a review, each state of the hand.
        self._step = 0

    def compose(self) -> ComposeResult:
        yield self._felt
        yield self._panel

    def ask(self, exercise: Exercise, aside: str = "") -> None:
        super().ask(exercise, aside)
        self._asked = asked = cast("DecisionProblem", exercise.problem)
        self._show_hand(exercise)
        self._controls.ask(asked.state, asked.question.roll, aside)
        self._show_panel("controls", controls.HEIGHT)
        if asked.state.takes_any_size:
            self.screen.set_focus(self._controls.box, scroll_visible=False)
            self._price_curve(asked)  # It is priced while the player thinks.

    def show_verdict(self, answer: AnyAnswer, after: Exercise) -> None:
        if isinstance(after, Hand) and after.is_waiting:
            # The verdict speaks of the board as it was, so the new card waits until it is read.
            after = replace(after, state=after.state.history()[-2])
        self._show_hand(after)
        self._show_verdict(cast("DecisionAnswer", answer))

    def show_note(self, note: Content, exercise: Exercise) -> None:
        self._show_hand(exercise)
        self._show_note(note)

    def replay(self, mistake: Mistake) -> None:
        super().replay(mistake)
        first = cast("DecisionAnswer", mistake.record)
        self._deck, self._steps = with_caveat(deck_asked_in(first)), steps_of(first, mistake.ending)
        self._step = len(first.question.line.split())
        self._show_step(mistake)

    def tell(self, notice: str, is_error: bool = False) -> None:
        self._controls.tell(notice, "bold $error" if is_error else "bold $primary")

    def working(self) -> ReadingDialog:
        return working_dialog(cast("DecisionAnswer", self.graded).verdict)

    def row(self, answer: AnyAnswer, is_secret: bool) -> Content:
        hand, verdict = answer.question.subject, cast("DecisionAnswer", answer).verdict
        played = Content.assemble((f"{hand} ", "bold"), verdict.given.ljust(15 - len(hand)))
        lost = (
            "depends" if verdict.bounds else wording.in_pots(verdict.ev_lost, verdict.starting_pot)
        )
        mark = "≈" if verdict.sound_mix or verdict.is_too_close else GRADE_MARKS[verdict.grade]
        grade = Content.styled(f"{mark:<2}{lost:>8}", f"${verdict.grade}")
        return played if is_secret else played + grade

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        picker = self._controls.picker if self.problem else None
        takes_any = bool(picker and picker.state.takes_any_size)
        has_grid = bool(self._deck and self._deck.game.deal.board)
        allowed = {
            "bet": picker,
            # Enter also means "next hand", so it bets only a size that was just chosen.
            "bet_chosen": picker and picker.is_touched,
            "quick": picker and len(picker.quick) > 1,
            "nudge": picker and picker.has_choice,
            "type": takes_any,
            "submit": takes_any or (picker and picker.quick[-1].all_in),
            "explore": self.graded and self._asked,
            "ranges": has_grid,
            "step": self.mistake and self._panel.current != "controls",
            "scroll_verdict": self.graded and self._overflows,
        }
        return bool(allowed.get(action, super().check_action(action, parameters)))

    def on_key(self, event: events.Key) -> None:
        """Swallow the rest of a typed `b75⏎` or `all in⏎`, which would dismiss the verdict.

        The first letter has already answered. A binding cannot do this, as it depends on the keys
        that came before.
        """
        typed = "\r" if event.key == "enter" else event.character or "\0"
        self._recent = self._recent[-8:] + typed.lower()
        if self.problem:
            self._recent = self._recent[-1]
        elif re.search(r"al(l[ -]?(in?\r?)?)?$", self._recent):
            event.stop()
        elif re.search(r"\d(bb|[%xc])?\r$", self._recent):
            event.stop()
            self.notify("b bets at once. Type the size first, then Enter.")

    def action_play(self, label: str) -> None:
        assert self._asked is not None
        if label in self._asked.question.actions:
            self.submit(label)
        else:
            self._controls.tell(_why_not(label, self._asked.state), "$muted")

    def action_bet(self) -> None:
        assert self._controls.picker is not None
        try:
            self.submit(self._controls.picker.action().exact_label)
        except InputError as error:
            self.refuse(error)

    action_bet_chosen = action_bet

    def action_quick(self, direction: int) -> None:
        assert self._controls.picker is not None
        self._controls.picker.step(direction)

    def action_nudge(self, points: int) -> None:
        assert self._controls.picker is not None
        self._controls.picker.nudge(points)

    def action_type(self) -> None:
        self._controls.box.focus()

    def action_explore(self) -> None:
        if asked := self._asked:
            go(self, Explore(asked.grader.deck, (asked.state, asked.index)))

    def action_ranges(self) -> None:
        assert self._deck is not None
        deal, shares, when = self._deck.game.deal, [], "as dealt"
        if (asked := self._asked) and asked.state.cards:
            payoffs, deal = asked.grader.equilibrium.payoffs, asked.grader.deal
            pairs = zip(payoffs.arriving, payoffs.weights, strict=True)
            shares = [per_match(*pair).tolist() for pair in pairs]
            when = f"as the solution brings them to the {asked.question.street}"
        ranges = ranges_of(deal, shares, self._deck.positions)
        self.app.push_screen(RangesDialog(deal.board, ranges, when, self._deck.caveat))

    def action_step(self, by: int) -> None:
        assert self.mistake is not None
        self._step = min(max(self._step + by, 0), len(self._steps) - 1)
        self._show_step(self.mistake)

    def action_scroll_verdict(self, rows: int) -> None:
        self._verdict_panel.scroller.scroll_relative(y=rows, animate=False)

    def on_controls_bet(self, bet: Controls.Bet) -> None:
        if self.problem:
            self.action_bet()
        if bet.then and not self.problem:
            self.post_message(bet.then.stop(False))

    def on_controls_size_chosen(self, chosen: Controls.SizeChosen) -> None:
        """Price a size while it is still being looked at, so that its verdict is ready."""
        chosen.stop()
        if self._ahead_timer:
            self._ahead_timer.stop()
        if self.problem and not self.problem.is_slow_to_prepare(chosen.action.exact_label):
            work = partial(self.problem.prepare, chosen.action.exact_label, stop_if_cancelled)
            # A failure is reported if the size is bet, when it is priced again.
            price = partial(in_background, self, "ahead", work, failed=lambda _: None)
            self._ahead_timer = self.set_timer(_SECONDS_BEFORE_PRICING, price)

    def on_resize(self) -> None:
        self._fit_panel()

    def _show_hand(self, exercise: Exercise) -> None:
        hand = cast("Hand", exercise)
        self._deck = hand.grader.deck
        names_seats = hand.coaching is None or hand.coaching.names_seats
        held, names = hand.holding.name, self._deck.seat_names if names_seats else ()
        self._felt.show(Scene(self._deck.game, hand.state, hand.seat, held, hand.ending, names))

    def _show_step(self, mistake: Mistake) -> None:
        assert self._deck is not None
        first, state = cast("DecisionAnswer", mistake.record), self._steps[self._step]
        asked, last, self._asked = first.question, len(self._steps) - 1, None
        ending = mistake.ending if self._step == last else None
        moves = wording.moves(state, asked.seat)
        names = self._deck.seat_names
        self._felt.show(Scene(self._deck.game, state, asked.seat, asked.hand, ending, names))
        self.post_message(self.Noted(Content("\n".join(moves))))
        from_mistake = self._step - len(asked.line.split())
        if from_mistake == 1:
            self._show_verdict(first)
            return
        if from_mistake == 0:
            news, prompt = "This is where it went wrong.", "t tries again; → shows what you did."
        elif moves:
            news, prompt = f"{moves[-1]}.", f"Step {self._step} of {last}"
        else:
            news, prompt = "The cards are dealt.", "→ steps through the hand."
        self._show_note(Content.assemble((news, "bold"), (f"\n{prompt}", "$muted")))

    def _show_note(self, note: Content) -> None:
        self.problem = self.graded = None
        self._note.update(note)
        self._show_panel("note", controls.HEIGHT)

    def _show_verdict(self, answer: DecisionAnswer) -> None:
        self.problem, self.graded = None, answer
        verdict, asked = answer.verdict, self._asked
        sizes = asked and asked.grader.equilibrium.engine.curve_actions(asked.state)
        is_sized = bool(sizes) and verdict.chosen.action.is_wager
        has_plot = bool(verdict.curve) or is_sized
        self._verdict_panel.show(verdict, answer.question.roll, has_plot)
        self._show_panel("verdict", rows_needed(len(verdict.options), has_plot))
        if asked and is_sized and not verdict.curve:
            self._price_curve(asked, partial(self._verdict_panel.plot.show_priced, verdict))

    def _price_curve(
        self, asked: DecisionProblem, then: Callable[[Curve], object] = lambda _: None
    ) -> None:
        work = partial(asked.grader.curve, asked.state, asked.index, stop_if_cancelled)
        in_background(self, "curve", work, then)

    def _show_panel(self, name: str, rows: int) -> None:
        self.screen.set_focus(self, scroll_visible=False)
        self._panel.current, self._rows_wanted = name, rows
        self._fit_panel()

    def _fit_panel(self) -> None:
        """On a tall screen the table keeps one size; on a short one it gives way to a verdict."""
        if self._deck is None:
            return
        room = self.size.height or self.app.size.height - _BAR_ROWS
        steady = max(_usual_verdict_rows(self._deck.game) + 2, controls.HEIGHT + 4)
        is_roomy = room - steady >= _ROOMY_FELT
        width = self.size.width or self.app.size.width
        extra = self._verdict_panel.fit(width) if self.graded else 0
        rows = max(self._rows_wanted + extra, steady if is_roomy else controls.HEIGHT)
        self._panel.styles.height = rows = max(min(rows, room - felt.LEAST_HEIGHT), 0)
        self._overflows = rows < self._rows_wanted + extra
        self.refresh_bindings()


def _usual_verdict_rows(game: Game) -> int:
    """Return the rows for a check, the bets, a typed size, and two sizes that a search found."""
    is_typable = not game.rules.fixed_sizes
    options = 1 + max(map(len, game.rules.bets)) + is_typable + 2 * game.any_size
    return rows_needed(options, is_typable)


def _why_not(key: str, state: State) -> str:
    if state.to_call:
        return "You face a bet, so you cannot check: f folds and c calls."
    return f"There is no bet to {'fold to' if key == 'f' else 'call'}: x checks."
