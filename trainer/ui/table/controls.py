"""The player's turn: a button for each action, and the size to bet."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

from textual.geometry import Region
from textual.message import Message

from solver.game.betting import Action, State, format_percent
from trainer.records import wording
from trainer.ui.table.size_picker import SizePicker
from trainer.ui.widgets.canvas import MUTED, PLAIN, STRONG, Canvas, Drawing, Pen, Span, width_of
from trainer.ui.widgets.theme import colour_of

HEIGHT = 7
_BUTTON_WIDTH, _WAGER_WIDTH = 16, 30


class Controls(Drawing):
    @dataclass
    class SizeChosen(Message):
        state: State
        action: Action

    state: State | None = None
    picker: SizePicker | None = None
    _notice: Span | None = None
    _roll: int | None = None
    _aside = ""

    def ask(self, state: State, roll: int | None, aside: str) -> None:
        self._roll, self._aside = roll, aside
        self.state, self.picker = state, SizePicker(state) if state.listed_sizes else None
        self._notice = None
        self.repaint()

    def tell(self, notice: Span) -> None:
        """Shown under the buttons until the next key."""
        self._notice = notice
        self.repaint()

    @property
    def is_telling(self) -> bool:
        return self._notice is not None

    def clear_notice(self) -> None:
        if self._notice:
            self._notice = None
            self.repaint()

    def size_changed(self) -> None:
        self._notice = None
        self.repaint()
        if self.picker and (action := self.picker.legal_action()):
            self.post_message(self.SizeChosen(self.picker.state, action))

    def paint(self, canvas: Canvas) -> None:
        if (state := self.state) is None:
            return
        middle, gap = canvas.width // 2, int(canvas.height >= HEIGHT + 4)
        top = (canvas.height - HEIGHT - 2 * gap) // 2
        price = wording.price_of_call(state) if state.to_call else "Your turn."
        roll = [("  ", PLAIN), (f" Roll {self._roll} ", Pen("ink", "secondary", True))]
        canvas.centre(middle, top, (price, STRONG), *(roll if self._roll else ()))
        self._paint_buttons(canvas, state, top + 1 + gap)
        if self.picker and self.picker.has_choice:
            self._paint_sizes(canvas, self.picker, top + 4 + 2 * gap)
        text, pen = self._notice or (self._aside, Pen("secondary"))
        canvas.centre(middle, top + 6 + 2 * gap, (text[: canvas.width], pen))

    def _paint_buttons(self, canvas: Canvas, state: State, y: int) -> None:
        buttons = []
        for action in state.offered:
            if not action.is_wager:
                amount = f" {wording.chips(action.chips, state.rules.pot)}" if action.chips else ""
                label = action.kind.capitalize() + amount
                buttons.append((action.label, label, colour_of(action), _BUTTON_WIDTH))
        if self.picker:
            key = self.picker.quick[0].kind[0]
            buttons.append((key, self._wager_label(self.picker), "aggressive", _WAGER_WIDTH))
        widths = [max(least, len(label) + 7) for _, label, _, least in buttons]
        x = (canvas.width - sum(widths) - 2 * (len(buttons) - 1)) // 2
        for (key, label, colour, _), width in zip(buttons, widths, strict=True):
            area = Region(x, y, width, 3)
            canvas.slab(area, colour, bevel=0)
            spans = [(f" {key} ", Pen(colour, "ink", True)), (f" {label}", Pen("ink", bold=True))]
            canvas.spans(x + (width - width_of(spans)) // 2, y + 1, spans)
            canvas.on_click(area, partial(self.app.simulate_key, key))
            x += width + 2

    def _wager_label(self, picker: SizePicker) -> str:
        if (action := picker.legal_action()) is None:
            return f"{picker.quick[0].kind.capitalize()} …"
        return wording.move(picker.state.after(action), "You").removeprefix("You ").capitalize()

    def _paint_sizes(self, canvas: Canvas, picker: SizePicker, y: int) -> None:
        field: list[tuple[Span, Action | int | None]] = []
        if picker.state.takes_any_size:
            box = f"{picker.text + ('▏' if picker.typed else '%'):>8} "
            field = [
                ((" − ", Pen("primary", "panel", True)), -1),
                ((box, Pen("foreground", "rule", True)), None),
                ((" + ", Pen("primary", "panel", True)), 1),
                (("  ", PLAIN), None),
            ]
        room = canvas.width - 2 - width_of([span for span, _ in field])
        row = [*_quick_sizes(picker, room), (("  ", PLAIN), None), *field[:-1]]
        x = (canvas.width - width_of([span for span, _ in row])) // 2
        for (text, pen), target in row:
            if target is not None:
                canvas.on_click(Region(x, y + 1, len(text), 1), partial(self._set, picker, target))
            x = canvas.write(x, y + 1, text, pen)

    def _set(self, picker: SizePicker, target: Action | int) -> None:
        if isinstance(target, int):
            picker.nudge(target)
        else:
            picker.pick(target)
        self.size_changed()


def _quick_sizes(picker: SizePicker, room: int) -> list[tuple[Span, Action | int | None]]:
    """As many as fit, around the current one; `‹` and `›` lead to the rest."""
    current = picker.legal_action()

    def cell(action: Action) -> Span:
        name = "all-in" if action.all_in else format_percent(action.percent)
        if action == current:
            return f"[{name}]", Pen("ink", "primary", True)
        return f" {name} ", PLAIN

    quick, near = picker.quick, current.chips if current else 0
    first, last = 0, len(quick) - 1
    centre = min(range(len(quick)), key=lambda at: abs(quick[at].chips - near))
    while first < last and width_of([cell(each) for each in quick[first : last + 1]]) > room - 6:
        first, last = (first + 1, last) if centre - first > last - centre else (first, last - 1)
    cells: list[tuple[Span, Action | int | None]] = [(cell(a), a) for a in quick[first : last + 1]]
    if first:
        cells.insert(0, ((" ‹ ", MUTED), quick[first - 1]))
    if last < len(quick) - 1:
        cells.append(((" › ", MUTED), quick[last + 1]))
    return cells
