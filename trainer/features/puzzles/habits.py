"""Keeping every blind way of answering to about half right, overall and in each theme."""

from __future__ import annotations

from collections import Counter

from trainer.features.puzzles.records import Theme
from trainer.features.puzzles.search import Candidate

_SLACK = 1.5  # right answers over half. With none, the next answer could be foretold.


class Habits:
    def __init__(self) -> None:
        self._dealt, self._right = Counter[Theme | None](), Counter[tuple[Theme | None, str]]()

    def add(self, dealt: Candidate) -> None:
        for scope in (dealt.theme, None):
            self._dealt[scope] += 1
            self._right.update((scope, habit) for habit in dealt.habits)

    def paying(self, theme: Theme) -> set[str]:
        """Those that the next puzzle of the theme must not reward."""
        return {
            habit
            for (scope, habit), right in self._right.items()
            if scope in (theme, None) and right >= self._dealt[scope] / 2 + _SLACK
        }
