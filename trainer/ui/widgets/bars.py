"""The line at the top of every screen, and the keys at the bottom."""

from __future__ import annotations

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.keys import format_key
from textual.widgets import Static

from trainer.ui.widgets.canvas import KEY, MUTED, Canvas, Drawing, Span, width_of

_KEY_NAMES = {"enter": "enter", "backspace": "bksp"}
_ORDER = {"space": -1, "question_mark": 1, "escape": 2, "q": 2}  # Other keys keep their order.


def key_name(binding: Binding) -> str:
    first = binding.key.partition(",")[0]
    return binding.key_display or _KEY_NAMES.get(first) or format_key(first)


class KeyBar(Drawing):
    """The bindings that can act now. Textual's Footer mounts a widget a key, which is too slow."""

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.repaint())

    def paint(self, canvas: Canvas) -> None:
        shown: dict[str, Binding] = {}  # A binding of several keys is shown by its first.
        for active in self.screen.active_bindings.values():
            if active.binding.show:
                shown.setdefault(active.binding.action, active.binding)
        listed = sorted(shown.values(), key=lambda binding: _ORDER.get(binding.key, 0))
        x, gap = 1, 3 if canvas.width >= 100 else 2
        # What does not fit is left to the help, so the keys for help and for leaving always stay.
        spare = [binding for binding in listed if binding.key not in _ORDER]
        while spare and sum(width_of(_spans(each)) + gap for each in listed) > canvas.width + 1:
            listed.remove(spare.pop())
        for binding in listed:
            press = partial(self.app.simulate_key, binding.key)
            x = canvas.link(x, 0, _spans(binding), press) + gap


def _spans(binding: Binding) -> list[Span]:
    return [(key_name(binding), KEY), (f" {binding.description}", MUTED)]


class TitleBar(Horizontal):
    def __init__(self, title: str, detail: str = "") -> None:
        super().__init__()
        self._title, self._status = Static(id="title"), Static(id="status")
        self.show_title(title, detail)

    def compose(self) -> ComposeResult:
        yield self._title
        yield self._status

    def show_title(self, title: str, detail: str) -> None:
        badge = (" akq ", "bold $ink on $primary")
        self._title.update(Content.assemble(badge, " ", (title, "bold"), (f"  {detail}", "$muted")))

    def show_status(self, status: Content) -> None:
        self._status.update(status)
