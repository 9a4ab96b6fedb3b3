"""Where a drill's questions come from. A new way to practise is a new source."""

from __future__ import annotations

import uuid
from abc import ABC, abstractmethod
from collections.abc import Mapping

from solver.errors import InputError
from solver.progress import Report
from trainer.decks.topic import Topic
from trainer.drill.context import Context
from trainer.drill.exercise import Exercise
from trainer.drill.standing import HINTED, Credit, StepStanding
from trainer.drill.summary import Summary
from trainer.records.answer import AnyAnswer, DrillRecord, HandRecord
from trainer.records.villain import VillainSpec


class CannotAskError(InputError):
    """One exercise cannot be dealt, but the drill can go on."""


class Source(ABC):
    """Deals a drill's exercises. Making one may solve a deck, so the app does that in a worker."""

    title: str
    length: int | None  # None if it is endless
    topic: Topic | None = None  # Set if the course should show this topic's lesson first.
    noun = "Question"  # What one exercise is called.
    detail = ""  # Shown beside the title.
    how_to = ""  # The line modes say this once, after the opening.
    pot: float | None = None  # Set if all its exercises start from the same pot.
    is_slow = False  # If so, the app draws in a worker.

    def __init__(self, context: Context) -> None:
        self.context = context

    @abstractmethod
    def draw(self, position: int, report: Report) -> Exercise:
        """Return the exercise at a position, from 1. Any thread may call it, so change nothing."""

    @property
    def draws_ahead(self) -> bool:
        """Whether to draw the next exercise early. If so, no answer may affect a draw."""
        return self.is_slow

    def has_next(self, position: int) -> bool:
        """Whether another exercise follows that one."""
        return self.length is None or position < self.length

    def note(self, answer: AnyAnswer) -> None:  # noqa: B027
        """Called with each answer, once it is saved."""

    def credit_for(self, answer: AnyAnswer) -> Credit:
        """What the answer that was noted last did toward a pass."""
        return HINTED if answer.is_hinted else Credit()

    def learn(self, ending: HandRecord) -> None:  # noqa: B027
        """Called with each hand that is played to its end, once it is saved."""

    @property
    def opening(self) -> list[str]:
        """What the line modes say first."""
        return []

    def detail_at(self, position: int) -> str:
        return self.detail

    def setting_at(self, position: int) -> str:
        """What to keep in mind during that exercise, where the table does not show it."""
        return ""

    def news_at(self, position: int) -> str:
        """What to tell the player once that exercise is over, such as that the drill goes on."""
        return ""

    def heading(self, position: int) -> str:
        return f"{self.noun} {position}" + (f" of {self.length}" if self.length else "")

    @property
    def standing(self) -> StepStanding | None:
        """How near a pass is, if that can be told after each answer."""
        return None

    @property
    def scoreline(self) -> str:
        """The score so far, in a few words, if the source keeps one of its own."""
        return ""

    @property
    def score_facts(self) -> Mapping[str, object]:
        """The same score, as more keys of each `grade` event. It must give no secret away."""
        return {}

    def reads(self, position: int) -> list[str]:
        """What either side has noticed of the other, as it bears on that exercise."""
        return []

    def aside(self, reads: list[str]) -> str:
        """Word the reads as one line to show with a question."""
        return " ".join(reads)

    @property
    def suspects(self) -> Mapping[str, str]:
        """Each villain that a mystery could be, with how it plays. Empty if there is no secret."""
        return {}

    def guess(self, name: str) -> None:  # noqa: B027
        """Name the villain, or pass with an empty name. Either ends the secret."""

    def describe(self, summary: Summary) -> Summary:
        """Add the parts of the summary that are quick to work out."""
        return summary

    def judge(self, summary: Summary) -> Summary:
        """Add what is slow to find, and save any pass. Any thread may call it."""
        return summary


def new_record(
    topic: Topic,
    context: Context,
    seed: int,
    hands: int,
    villain: VillainSpec,
    seat: str = "",
    mode: str = "play",
) -> DrillRecord:
    return DrillRecord(
        id=uuid.uuid4().hex,
        started_at=context.clock(),
        deck=topic.name,
        title=topic.title,
        game_hash=topic.game_hash,
        game=topic.definition,
        opponent=villain,
        seat=seat,
        planned_hands=hands,
        seed=str(seed),
        kind=topic.kind,
        mode=mode,
        unit=topic.unit,
    )
