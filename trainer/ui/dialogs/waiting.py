"""Loading or solving a deck. It shows nothing unless the wait is long enough to notice."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import ProgressBar, Static

from solver.progress import Progress
from trainer.decks.deck import Deck
from trainer.folders import Folders
from trainer.ui.background import in_background, stop_if_cancelled
from trainer.ui.widgets.bars import Hint, KeyBar

if TYPE_CHECKING:
    from trainer.analysis.grading import Grader

_SECONDS_BETWEEN_UPDATES = 0.3


class WaitingScreen(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [("escape,q", "dismiss", "Cancel")]

    def __init__(self, deck: Deck, folders: Folders, then: Callable[[Grader], object]) -> None:
        super().__init__()
        self._deck, self._folders, self._then = deck, folders, then
        self._progress = Progress("Loading")
        self._warnings: list[str] = []
        # Held rather than looked up, since a tick can come while the screen is closing.
        self._news, self._bar = Static(), ProgressBar(show_eta=False, show_percentage=False)
        cancel = KeyBar(Hint("esc", "cancel", "escape"))
        self._box = Vertical(self._news, self._bar, cancel, id="waiting")

    def compose(self) -> ComposeResult:
        yield self._box

    def on_mount(self) -> None:
        self.set_interval(_SECONDS_BETWEEN_UPDATES, self._show_progress)
        self.call_after_refresh(in_background, self, "load", self._load, self._ready, self._failed)

    def _load(self) -> Grader:
        from trainer.drills.drill import (
            load_grader,  # numpy is kept off the path to the first frame.
        )

        return load_grader(self._deck, self._folders, self._report, self._warnings.append)

    def _report(self, progress: Progress) -> None:
        stop_if_cancelled()
        self._progress = progress

    def _show_progress(self) -> None:
        progress, self._box.display = self._progress, True
        self._news.update(
            Content.assemble(
                (self._deck.title, "bold"), f"\n{progress.stage}…\n", (progress.detail, "$muted")
            )
        )
        total = None if progress.done is None else 1
        self._bar.update(total=total, progress=progress.done or 0)

    def _ready(self, grader: Grader) -> None:
        for warning in self._warnings:
            self.notify(warning, severity="warning", markup=False, timeout=10)
        self.dismiss()
        self.app.call_later(self._then, grader)  # This screen cannot take callbacks once gone.

    def _failed(self, message: str) -> None:
        self.notify(message, severity="error", markup=False, timeout=10)
        self.dismiss()
