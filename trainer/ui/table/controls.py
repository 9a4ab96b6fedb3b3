"""The player's controls: a button for each action, and the size to bet."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Region
from textual.message import Message
from textual.timer import Timer
from textual.widgets import Input, Static

from solver.errors import InputError
from solver.game.betting import Action, State
from solver.game.lines import sized_action
from solver.game.sizes import read_size
from trainer.records import wording
from trainer.ui.widgets.canvas import (
    CHOSEN,
    MUTED,
    PLAIN,
    STRONG,
    Canvas,
    Pen,
    Picture,
    Span,
    width_of,
)
from trainer.ui.widgets.figure_input import FigureInput
from trainer.ui.widgets.theme import colour_of

HEIGHT = 7
_BUTTON_WIDTH, _WAGER_WIDTH, _BOX_WIDTH = 16, 30, 18
_SECONDS_FOR_SECOND_B = 0.8
_Clickable = tuple[Span, Callable[[], None]]
_OPENING_PERCENT = 50
_FIRST_CHARACTER = r"[0-9.,pPeE$-]"  # What a typed size can start with.
_HALF_OF_BB = re.compile(r"[\d.,]+ *b", re.IGNORECASE)


def _may_become_bb(typed: str) -> bool:
    return _HALF_OF_BB.fullmatch(typed) is not None


class SizePicker:
    """The size to bet, which is chosen by stepping through quick sizes, nudging, or typing."""

    def __init__(self, state: State, on_pick: Callable[[], None]) -> None:
        """The seat to act must have a bet or raise."""
        self.state, self._on_pick = state, on_pick
        self.quick = [action for action in state.offered if action.is_wager]
        self.picked = min(self.quick, key=lambda each: abs(each.percent - _OPENING_PERCENT))
        self.typed = ""
        self.is_touched = False

    @property
    def has_choice(self) -> bool:
        return len(self.quick) > 1 or self.state.takes_any_size

    def action(self) -> Action:
        """Return the chosen action. Raise `InputError` if the typed text is not a legal size."""
        typed = self.typed[:-1] if _may_become_bb(self.typed) else self.typed
        return sized_action(self.state, read_size(typed)) if typed else self.picked

    def pick(self, action: Action) -> None:
        self.picked, self.typed, self.is_touched = action, "", True
        self._on_pick()

    def step(self, direction: int) -> None:
        """Move to the next quick size up or down."""
        now = self.legal_action() or self.picked
        onward = [a for a in self.quick[::direction] if (a.chips - now.chips) * direction > 0]
        self.pick(onward[0] if onward else now)

    def nudge(self, points: int) -> None:
        if not self.state.takes_any_size:
            self.step(1 if points > 0 else -1)
            return
        now = self.legal_action() or self.picked
        percent = max(round(now.percent) + points, self.state.min_percent)
        self.pick(sized_action(self.state, float(percent)))

    def legal_action(self) -> Action | None:
        try:
            return self.action()
        except InputError:
            return None


class Controls(Vertical):
    DEFAULT_CSS = """
    Controls {
        align-vertical: middle;
        _Buttons { height: 4; }
        #sizes { height: 1; margin-top: 1; align-horizontal: center; }
        &.roomy _Buttons { height: 5; }
        &.roomy #sizes { margin-top: 2; }
        #typed { width: auto; margin-left: 2; }
        .nudge { width: 3; color: $primary; background: $panel; text-style: bold; }
        FigureInput { width: 10; }
        #notice { height: 1; text-align: center; text-wrap: nowrap; }
    }
    """

    @dataclass
    class SizeChosen(Message):
        action: Action

    @dataclass
    class Bet(Message):
        """The size shown is to be bet."""

        then: events.Key | None = None  # A key typed just after the size, held back until the bet.

    def __init__(self) -> None:
        super().__init__(id="controls")
        self.state: State | None = None
        self.picker: SizePicker | None = None
        self.roll: int | None = None
        self.box = FigureInput(_FIRST_CHARACTER, self._is_key)
        self._pause: Timer | None = None  # Runs after `62b`, in case a second `b` follows.
        self._buttons, self._quick = _Buttons(), _QuickSizes()
        self._typed = Horizontal(_Nudge(-1), self.box, _Nudge(1), id="typed")
        self._notice, self._aside = Static(id="notice"), ""

    def compose(self) -> ComposeResult:
        yield self._buttons
        yield Horizontal(self._quick, self._typed, id="sizes")
        yield self._notice

    def ask(self, state: State, roll: int | None, aside: str) -> None:
        self._end_pause()
        self.state, self.roll, self._aside = state, roll, aside
        self.picker = SizePicker(state, self._size_changed) if state.listed_sizes else None
        self._quick.display = bool(self.picker and self.picker.has_choice)
        self._typed.display = state.takes_any_size
        self._show_size()

    def tell(self, notice: str, style: str) -> None:
        """Show a notice under the buttons, until the size changes or another notice comes."""
        self._notice.update(Content.styled(notice, style), layout=False)

    def _size_changed(self) -> None:
        self._end_pause()
        self._show_size()
        if self.picker and (action := self.picker.legal_action()):
            self.post_message(self.SizeChosen(action))

    def on_input_changed(self, changed: Input.Changed) -> None:
        changed.stop()
        if self.picker and self.picker.typed != self.box.value:
            is_added = self.box.value[:-1] == self.picker.typed
            self.picker.typed, self.picker.is_touched = self.box.value, True
            self._size_changed()
            if not _may_become_bb(self.box.value):
                return
            if self.picker.state.rules.unit == "bb":  # A second b is likely, so wait for a key.
                self.tell("Type b again for big blinds, or Enter for per cent.", "bold $primary")
            elif is_added:
                self._pause = self.set_timer(_SECONDS_FOR_SECOND_B, self._bet)

    def on_key(self, event: events.Key) -> None:
        """After `62b`, any other key bets first and then acts, so no one binding can serve."""
        if self._pause and (event.is_printable or event.key == "enter"):
            event.stop()
            self._bet(event if event.is_printable else None)

    def press(self, key: str) -> None:
        """Act on a clicked button. Bet and raise are not sent as keys, which the box might take."""
        if key in ("b", "r"):
            self._bet()
        else:
            self.app.simulate_key(key)

    def _is_key(self, character: str) -> bool:
        """Whether a character is a command and not part of a size.

        `b` and `r` bet, unless the `b` may be part of `bb`. Any other key after `62b` also bets.
        """
        typed = self.box.value
        if character in "bB":
            return not (_may_become_bb(typed) or _may_become_bb(typed + character))
        return character in "rR" or self._pause is not None

    def _bet(self, then: events.Key | None = None) -> None:
        self._end_pause()
        self.post_message(self.Bet(then))

    def _end_pause(self) -> None:
        if self._pause:
            self._pause.stop()
            self._pause = None

    def on_resize(self) -> None:
        self.set_class(self.size.height >= HEIGHT + 4, "roomy")
        self._show_size()

    def _show_size(self) -> None:
        self.tell(self._aside, "$secondary")
        if self.picker:
            self.box.value = self.picker.typed
            self.box.placeholder = f" {wording.size(self.picker.picked.percent)}%"
            width = self.size.width or self.app.size.width
            room = width - 2 - _BOX_WIDTH * self.picker.state.takes_any_size
            sizes = _quick_sizes(self.picker, room)
            self._quick.styles.width = width_of([span for span, _ in sizes])
            self._quick.show([(span, partial(self.picker.pick, size)) for span, size in sizes])
        self._buttons.show(self)


class _Buttons(Picture[Controls]):
    def draw(self, canvas: Canvas, controls: Controls) -> None:
        state, picker, roll = controls.state, controls.picker, controls.roll
        if state is None:
            return
        price = wording.price_of_call(state) if state.to_call else "Your turn."
        if state.rules.is_raked and not state.to_call:
            price += f" The rake is {wording.rake_in_words(state.rules)}."
        rolled = [("  ", PLAIN), (f" Roll {roll} ", Pen("ink", "secondary", True))]
        canvas.centre(canvas.width // 2, 0, (price, STRONG), *(rolled if roll else ()))
        buttons = []
        for action in state.offered:
            if not action.is_wager:
                amount = f" {wording.at_table(action.chips, state.rules)}" if action.chips else ""
                label = action.kind.capitalize() + amount
                buttons.append((action.label, label, colour_of(action), _BUTTON_WIDTH))
        if picker:
            key = picker.quick[0].kind[0]
            buttons.append((key, _wager_label(picker), "aggressive", _WAGER_WIDTH))
        canvas.buttons(Region(0, canvas.height - 3, canvas.width, 3), buttons, controls.press)


class _Nudge(Static):
    def __init__(self, points: int) -> None:
        super().__init__(" + " if points > 0 else " − ", classes="nudge")
        self._points = points

    def on_click(self) -> None:
        if picker := self.query_ancestor(Controls).picker:
            picker.nudge(self._points)


class _QuickSizes(Picture[list[_Clickable]]):
    def draw(self, canvas: Canvas, sizes: list[_Clickable]) -> None:
        x = 0
        for span, pick in sizes:
            x = canvas.link(x, 0, [span], pick)


def _wager_label(picker: SizePicker) -> str:
    if (action := picker.legal_action()) is None:
        return f"{picker.quick[0].kind.capitalize()} …"
    return wording.move(picker.state.after(action), "You").removeprefix("You ").capitalize()


def _quick_sizes(picker: SizePicker, room: int) -> list[tuple[Span, Action]]:
    """Return as many sizes as fit around the current one. `‹` and `›` lead to the rest."""
    current = picker.legal_action()

    def cell(action: Action) -> Span:
        name = "all-in" if action.all_in else wording.size(action.percent)
        if action == current:
            return f"[{name}]", CHOSEN
        return f" {name} ", PLAIN

    quick, near = picker.quick, current.chips if current else 0
    first, last = 0, len(quick) - 1
    centre = min(range(len(quick)), key=lambda at: abs(quick[at].chips - near))
    while first < last and width_of([cell(each) for each in quick[first : last + 1]]) > room - 6:
        first, last = (first + 1, last) if centre - first > last - centre else (first, last - 1)
    cells = [(cell(a), a) for a in quick[first : last + 1]]
    if first:
        cells.insert(0, ((" ‹ ", MUTED), quick[first - 1]))
    if last < len(quick) - 1:
        cells.append(((" › ", MUTED), quick[last + 1]))
    return cells
