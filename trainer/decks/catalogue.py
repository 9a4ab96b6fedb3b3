"""The quizzes, their lessons and their pass marks. Home reads this, so it imports little."""

from __future__ import annotations

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[2] / "decks" / "quizzes"
_NAMES = ("arithmetic", "all-in", "defend-preflop", "defend-flop")


@dataclass(frozen=True)
class Quiz:
    name: str
    step: int  # of the course
    title: str
    tagline: str
    lesson: str
    hands: int  # questions in a drill, and the latest that a pass is judged on
    # A pass is by one of these two:
    least_correct: int = 0
    most_lost: float | None = None  # per cent of the pot a hand

    @property
    def mark_text(self) -> str:
        if self.most_lost is None:
            return f"To pass: get {self.least_correct} of your last {self.hands} answers correct."
        return (
            f"To pass: over {self.hands} hands, "
            f"lose at most {self.most_lost:g}% of the pot a hand in EV."
        )


@cache
def quizzes() -> dict[str, Quiz]:
    """By name, in the order of the course."""
    texts = {name: (FOLDER / f"{name}.toml").read_text(encoding="utf-8") for name in _NAMES}
    return {name: Quiz(name, **tomllib.loads(text.strip())) for name, text in texts.items()}
