"""What is asked of the solver for one real hand, and what it answers.

Both go between processes, so they hold plain data, and reading them needs no numpy.
"""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from trainer.decks.deck import Deck
from trainer.features.hands.gradings import GradedDecision
from trainer.features.hands.spots import Assumptions
from trainer.records.decision import Decision, Verdict


class Job(NamedTuple):
    key: str  # the hand's
    spot: Assumptions  # with its rake
    notes: tuple[str, ...]  # how the real hand differs from the spot
    is_quick: bool
    cache: Path


class Marked(NamedTuple):
    question: Decision
    answer: str
    verdict: Verdict
    in_brief: GradedDecision


class Judged(NamedTuple):
    deck: Deck
    line: str
    decisions: list[Marked]
    notes: list[str]  # what had to be assumed in solving it
    warnings: list[str]


class Unsolved(NamedTuple):
    cause: str
    is_lasting: bool = True  # False if another try may well succeed
