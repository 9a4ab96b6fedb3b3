"""A screen with the table on it, which can ask for an action and show the verdict."""

from __future__ import annotations

from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.timer import Timer
from textual.widget import Widget
from textual.widgets import Static

from solver.errors import InputError
from solver.game.betting import ALL_IN, Action, State
from solver.game.game import Game
from solver.game.lines import read_action, sized_action
from trainer.analysis.grading import Grader
from trainer.decks.deck import Deck
from trainer.records.decision import Verdict
from trainer.ui.background import in_background, stop_if_cancelled
from trainer.ui.dialogs.range_grids import RangesScreen, ranges_of
from trainer.ui.dialogs.reading import arithmetic_of
from trainer.ui.screens.base import Page
from trainer.ui.table import controls, scene
from trainer.ui.table.controls import Controls
from trainer.ui.table.felt import Felt
from trainer.ui.table.size_picker import SizePicker
from trainer.ui.table.verdict_panel import VerdictPanel, rows_needed
from trainer.ui.widgets.bars import HELP, Hint, KeyBar, TitleBar
from trainer.ui.widgets.canvas import MUTED, Pen

_NUDGES = {"up": 1, "down": -1, "shift+up": 10, "shift+down": -10, "pageup": 10, "pagedown": -10}
_STEPS = {"left": -1, "right": 1}
_SECONDS_BEFORE_NOTICE = 0.05  # Most sizes are priced sooner, and the notice would flicker.
_B_BETS_AT_ONCE = "bets at once. Type the size first, then Enter."
_RESTS_OF_ALL_IN = ("ll in\r", "ll-in\r", "llin\r")
_BAR_ROWS = 2
_ROOMY_FELT = 15


class TableScreen(Page):
    """Subclasses say what an answer does, in `answer`, and handle the keys between turns."""

    def __init__(self, deck: Deck, detail: str) -> None:
        super().__init__()
        self.deck = deck
        self.title_bar, self.key_bar = TitleBar(deck.title, detail), KeyBar()
        self.felt, self.side_notes = Felt(), Static(id="notes")
        self._controls, self._verdict_panel, self._note = (
            Controls(),
            VerdictPanel(),
            Static(id="note"),
        )
        self._panel = Container(self._controls, self._verdict_panel, self._note, id="panel")
        self._turn: tuple[Grader, State, int] | None = None
        self._graded_turn: tuple[Grader, State, int] | None = None
        self._is_pricing, self._trailing = False, ""  # what was typed after the last answer
        self._verdict: Verdict | None = None
        self._ahead_timer: Timer | None = None
        self._keys_ahead: list[events.Key] = []
        self._rows_wanted = controls.HEIGHT
        self._usual_rows = _usual_verdict_rows(deck.game)

    def answer(self, action: Action) -> None:
        raise NotImplementedError

    def key_between_turns(self, key: str) -> None:
        raise NotImplementedError

    @property
    def deck_in_view(self) -> Deck:
        return self.deck

    def compose(self) -> ComposeResult:
        yield self.title_bar
        with Horizontal():
            yield Vertical(self.felt, self._panel, id="table")
            with Vertical(id="side"):
                if self.deck.lesson:
                    with VerticalScroll(id="lesson", can_focus=False) as lesson:
                        lesson.border_title = "Lesson"
                        yield Static(Content(self.deck.lesson))
                yield self.side_notes
        yield self.key_bar

    def ask(
        self,
        grader: Grader,
        state: State,
        place: int,
        leave: Hint,
        roll: int | None,
        aside: str = "",
    ) -> None:
        self._turn, self._is_pricing = (grader, state, place), False
        self._controls.ask(state, roll, aside)
        self._show_panel(self._controls, controls.HEIGHT)
        hints = []
        if (picker := self._controls.picker) and len(picker.quick) > 1:
            hints.append(Hint("←→", "quick sizes", "right"))
        if state.takes_any_size:
            hints += [Hint("↑↓", "adjust", "up"), Hint("0-9", "type a size")]
        if state.takes_any_size or (picker and picker.quick[-1].all_in):
            hints.append(Hint("a", "all-in", "a"))
        if self.deck.game.deal.board:
            hints = [*hints[:1], *hints[2:], Hint("g", "ranges", "g")]
        self.key_bar.show(*hints, HELP, leave)
        if state.takes_any_size:  # While the player thinks.
            work = partial(grader.curve, state, place, stop_if_cancelled)
            in_background(self, "curve", work, lambda _: None, self.complain)

    def show_verdict(self, verdict: Verdict, roll: int | None, *hints: Hint) -> None:
        turn, self._turn, self._is_pricing = self._turn, None, False
        is_late = bool(turn and turn[1].takes_any_size and verdict.chosen.action.is_wager)
        has_plot = bool(verdict.curve) or is_late
        self._verdict_panel.show(verdict, roll, has_plot)
        self._show_panel(self._verdict_panel, rows_needed(len(verdict.options), has_plot))
        if self._rows_wanted > self.size.height - _BAR_ROWS - scene.LEAST_HEIGHT:
            hints = (*hints, Hint("↑↓", "scroll", "down"))
        self._verdict, self._graded_turn = verdict, turn
        explore = [Hint("e", "explore", "e")] if turn else []
        self.key_bar.show(hints[0], Hint("w", "why", "w"), *explore, *hints[1:])
        if turn and is_late and not verdict.curve:
            grader, state, place = turn
            work = partial(grader.curve, state, place, stop_if_cancelled)
            show = partial(self._verdict_panel.plot.show, verdict)
            in_background(self, "curve", work, show, self.complain)

    def show_note(self, note: Content, *hints: Hint) -> None:
        self._turn, self._is_pricing = None, False
        self._note.update(note)
        self._show_panel(self._note, controls.HEIGHT)
        self.key_bar.show(*hints)

    def on_resize(self) -> None:
        self._fit_panel()

    def on_key(self, event: events.Key) -> None:
        if not self.is_active or event.key in ("question_mark", "f1", "q"):
            return
        picker = self._controls.picker
        if self._is_pricing:
            self._keys_ahead.append(event)
        elif event.key == "g" and (game := self.deck.game).deal.board:
            self.app.push_screen(RangesScreen(game.deal.board, ranges_of(game), "as dealt"))
        elif self._turn is None:
            self._key_off_turn(event)
        elif event.key == "escape" and picker and picker.typed:
            picker.typed = ""
            event.stop()
            self._controls.size_changed()
        else:
            self._controls.clear_notice()
            try:
                self._key_on_turn(event, self._turn[1], picker)
            except InputError as error:
                message = str(error)
                self._controls.tell((message[0].upper() + message[1:], Pen("error", bold=True)))

    def _key_off_turn(self, event: events.Key) -> None:
        # Someone typed "b75" or "all in": the rest of it must not sweep the verdict away.
        typed = self._trailing
        self._trailing += (event.character or "").lower() if event.is_printable else "\r"
        if typed and any(rest.startswith(self._trailing) for rest in _RESTS_OF_ALL_IN):
            return
        if event.key in ("up", "down"):
            self._verdict_panel.scroller.scroll_relative(y=-_NUDGES[event.key], animate=False)
        elif event.key == "w" and self._verdict and self._verdict_panel.display:
            self.app.push_screen(arithmetic_of(self._verdict))
        elif event.key == "e" and self._graded_turn and self._verdict_panel.display:
            self.trainer.explore(self.deck, self._graded_turn[1:])
        elif event.key == "enter" and typed[-1:].isdigit():
            self.key_bar.show(Hint("space", "go on", "space"), Hint("b", _B_BETS_AT_ONCE))
        else:
            self.key_between_turns(event.key.lower())

    def _key_on_turn(self, event: events.Key, state: State, picker: SizePicker | None) -> None:
        key, character = event.key.lower(), event.character or ""
        if picker and picker.typed and event.is_printable and key not in ("b", "r"):
            picker.type(character)  # So that "2x" is a bad size, and not a check.
            self._controls.size_changed()
        elif key in ("x", "f", "c"):
            if key in (action.label for action in state.offered):
                self._play(read_action(state, key))
            else:
                self._controls.tell((_why_not(key, state), MUTED))
        elif picker is None:
            return
        elif key in ("b", "r") or (key == "enter" and picker.is_touched):
            # Enter also means "next hand", so it bets only a size that was just chosen.
            self._play(picker.action())
        elif key == "a":
            self._play(sized_action(state, ALL_IN))
        elif _edit_size(picker, key, character):
            self._controls.size_changed()

    def on_controls_size_chosen(self, chosen: Controls.SizeChosen) -> None:
        """Price a size while it is still being looked at, so that its verdict is ready."""
        if self._ahead_timer:
            self._ahead_timer.stop()
        self._ahead_timer = self.set_timer(
            _SECONDS_BEFORE_NOTICE, partial(self._price_ahead, chosen)
        )

    def _price_ahead(self, chosen: Controls.SizeChosen) -> None:
        if self._turn and self._turn[1] is chosen.state:
            work = partial(self._turn[0].price, chosen.state, [chosen.action], stop_if_cancelled)
            # A failure is reported if the size is bet, when it is priced again.
            in_background(self, "ahead", work, lambda _: None, lambda _: None)

    def _play(self, action: Action) -> None:
        assert self._turn is not None
        grader, state, _ = self._turn
        self._trailing = ""
        if grader.is_priced(state, action):
            self._answer_or_complain(action)
            return
        self._is_pricing = True
        self.set_timer(_SECONDS_BEFORE_NOTICE, self._say_pricing)
        work = partial(grader.price, state, [action], stop_if_cancelled)
        in_background(self, "price", work, lambda _: self._priced(action), self._refuse)

    def _priced(self, action: Action) -> None:
        # Keys from a quick typist still count; those pressed at a "pricing…" notice do not.
        ahead, self._keys_ahead = ([] if self._controls.is_telling else self._keys_ahead), []
        self._answer_or_complain(action)
        for event in ahead:
            self.on_key(event)

    def _say_pricing(self) -> None:
        if self._is_pricing:
            self._controls.tell(("pricing…", Pen("primary", bold=True)))

    def _answer_or_complain(self, action: Action) -> None:
        try:
            self.answer(action)
        except InputError as error:
            self._refuse(str(error))

    def _refuse(self, message: str) -> None:
        self._is_pricing, self._keys_ahead = False, []
        self._controls.clear_notice()
        self.complain(message)

    def _show_panel(self, shown: Widget, rows: int) -> None:
        for part in (self._controls, self._verdict_panel, self._note):
            part.display = part is shown
        self._rows_wanted = rows
        self._fit_panel()

    def _fit_panel(self) -> None:
        """On a tall screen the table keeps one size; on a short one it gives way to a verdict."""
        room = self.app.size.height - _BAR_ROWS
        steady = max(self._usual_rows + 2, controls.HEIGHT + 4)
        is_roomy = room - steady >= _ROOMY_FELT
        extra = 2 * self._verdict_panel.display  # for a long why, or the comparison
        rows = max(self._rows_wanted + extra, steady if is_roomy else controls.HEIGHT)
        self._panel.styles.height = rows = max(min(rows, room - scene.LEAST_HEIGHT), 0)
        width = self.app.size.width - self.query_one("#side").outer_size.width
        self._verdict_panel.fit(width, rows - self._rows_wanted)


def _edit_size(picker: SizePicker, key: str, character: str) -> bool:
    """Whether the key was one that changes the size."""
    if key in _STEPS:
        picker.step(_STEPS[key])
    elif key in _NUDGES:
        picker.nudge(_NUDGES[key])
    elif key == "backspace":
        picker.erase()
    elif character and character in "0123456789.,-p":
        picker.type(character)
    else:
        return False
    return True


def _usual_verdict_rows(game: Game) -> int:
    """Enough for a check, the bets, a typed size, and two sizes that a search has found."""
    is_typable = not game.rules.fixed_sizes
    options = 1 + max(map(len, game.rules.bets)) + is_typable + 2 * game.any_size
    return rows_needed(options, is_typable)


def _why_not(key: str, state: State) -> str:
    if state.to_call:
        return "You face a bet, so you cannot check: f folds and c calls."
    return f"There is no bet to {'fold to' if key == 'f' else 'call'}: x checks."
