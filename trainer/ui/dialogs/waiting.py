"""The dialog for loading or solving. It stays blank unless the wait is long enough to notice."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.dom import DOMNode
from textual.widgets import ProgressBar, Static

from solver.progress import Progress, Report
from trainer.ui.background import complain, in_background, stop_if_cancelled
from trainer.ui.dialogs.dialog import Dialog, Result
from trainer.ui.widgets.bars import KeyBar

_SECONDS_BETWEEN_UPDATES = 0.3


def wait_for(
    node: DOMNode,
    title: str,
    work: Callable[[Report], Result],
    then: Callable[[Result], object],
    otherwise: Callable[[], object] = lambda: None,
) -> None:
    """Do the work in a thread. `otherwise` follows if it fails, or the player cancels it."""

    def closed(result: Result | None) -> Any:
        return otherwise() if result is None else then(result)

    node.app.push_screen(WaitingDialog(title, work), closed)


class WaitingDialog(Dialog[Result]):
    DEFAULT_CSS = """
    WaitingDialog { background: transparent; }
    #waiting {
        display: none;
        width: 56;
        height: auto;
        padding: 1 2;
        border: round $primary;
        background: $panel;
        ProgressBar { margin: 1 0; }
        Bar { width: 1fr; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q", "close", "cancel")]

    def __init__(self, title: str, work: Callable[[Report], Result]) -> None:
        super().__init__()
        self._heading, self._work, self._progress = title, work, Progress("Loading")
        # Keep these widgets, since a query would fail if a tick came while the dialog is closing.
        self._news, self._bar = Static(), ProgressBar(show_eta=False, show_percentage=False)
        self._box = Vertical(self._news, self._bar, KeyBar(), id="waiting")

    def compose(self) -> ComposeResult:
        yield self._box

    def on_mount(self) -> None:
        self.set_interval(_SECONDS_BETWEEN_UPDATES, self._show_progress)
        work = partial(self._work, self._report)
        in_background(self, "wait", work, self.action_close, self._failed)

    def _report(self, progress: Progress) -> None:
        stop_if_cancelled()
        self._progress = progress

    def _show_progress(self) -> None:
        progress, self._box.display = self._progress, True
        self._news.update(
            Content.assemble(
                (self._heading, "bold"), f"\n{progress.stage}…\n", (progress.detail, "$muted")
            )
        )
        total = None if progress.done is None else 1
        self._bar.update(total=total, progress=progress.done or 0)

    def _failed(self, error: Exception) -> None:
        complain(self, error)
        self.action_close()
