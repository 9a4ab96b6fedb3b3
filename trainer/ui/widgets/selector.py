"""One setting with a few choices in a row, changed by a key or a click."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from textual.message import Message

from trainer.ui.widgets.canvas import CHOSEN, KEY, MUTED, PLAIN, Canvas, Drawing


class Selector(Drawing):
    @dataclass
    class Changed(Message):
        selector: Selector

    def __init__(
        self, name: str, key: str, caption: str, labels: Mapping[str, str], chosen: str
    ) -> None:
        """`labels` maps each choice to what is shown for it."""
        super().__init__(id=name)
        self._key, self._caption, self._labels, self._usual = key, caption, labels, labels
        self.chosen, self._is_players_choice = chosen, False
        self._fit()

    def suggest(self, choice: str) -> None:
        """Set a default. It has no effect once the player has picked a choice."""
        if not self._is_players_choice:
            self.chosen = choice
            self._labels = {**self._usual, choice: self._usual.get(choice, choice)}
            self._fit()

    def _fit(self) -> None:
        labels = sum(len(label) + 2 for label in self._labels.values())
        self.styles.width = len(self._caption) + 5 + labels
        self.repaint()

    def choose(self, choice: str) -> None:
        self.chosen, self._is_players_choice = choice, True
        self.repaint()
        self.post_message(self.Changed(self))

    def cycle(self) -> None:
        choices = list(self._labels)
        self.choose(choices[(choices.index(self.chosen) + 1) % len(choices)])

    def paint(self, canvas: Canvas) -> None:
        x = canvas.link(0, 0, [(self._key, KEY), (f" {self._caption} ", MUTED)], self.cycle)
        for choice, label in self._labels.items():
            span = (f"[{label}]", CHOSEN) if choice == self.chosen else (f" {label} ", PLAIN)
            x = canvas.link(x, 0, [span], partial(self.choose, choice))
