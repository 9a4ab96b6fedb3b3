"""What the dialogs have in common."""

from __future__ import annotations

from typing import TypeVar

from textual.screen import ModalScreen

Result = TypeVar("Result")


class Dialog(ModalScreen[Result]):
    DEFAULT_CSS = """
    Dialog { align: center middle; }
    """

    def action_close(self, result: Result | None = None) -> None:
        if self.is_active:  # A key, a click and a worker can each try to close it.
            self.dismiss(result)
