"""How a site lays out its hands as lines of text, and the lines of one hand."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from trainer.features.hands.sites.notation import HandError
from trainer.features.hands.unclaimed import Read

MOST_LINES = 1000  # of a hand, without its chat


class Layout(NamedTuple):
    site: str
    mark: str  # These words are in every first line, and are quicker to look for than `opening`.
    opening: re.Pattern[str]  # It finds a hand's first line. Its group `id` is the hand's number.
    summary: str  # the line that ends the play
    read: Callable[[Block], Read]  # It may raise HandError or BettingError.
    number: re.Pattern[str] | None = None  # It finds the number, if that is on the second line.


@dataclass
class Block:
    """The text of one hand. Its lines are stripped, and none is blank."""

    line: int  # where it starts
    id: str | None  # None if its first line does not give it
    site: str | None = None  # None if its heading is missing, or in a layout that is not read
    heading: str = ""  # the rest of its first line
    lines: list[str] = field(default_factory=list)
    layout: Layout | None = None  # None for the layout of PokerStars, which many rooms write

    @property
    def number(self) -> str | None:
        if self.layout and self.layout.number and self.lines:
            return found[1] if (found := self.layout.number.match(self.lines[0])) else None
        return self.id

    def split_at(self, summary: str) -> tuple[list[str], list[str]]:
        """The lines before the one that starts the summary, and those after it."""
        if summary not in self.lines:
            is_long = len(self.lines) > MOST_LINES
            raise HandError(f"it is over {MOST_LINES:,} lines" if is_long else "it is cut short")
        end = self.lines.index(summary)
        return self.lines[:end], self.lines[end + 1 :]
