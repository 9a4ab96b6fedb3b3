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
from trainer.drill.standing import StepStanding
from trainer.drill.summary import Summary
from trainer.records.answer import AnyAnswer, DrillRecord, HandRecord
from trainer.records.villain import VillainSpec


class CannotAskError(InputError):
    """One exercise cannot be dealt, but the drill can go on."""


class Source(ABC):
    """Making one may have to load or solve a deck, so the app does it in a worker."""

    title: str
    length: int | None  # None if it is endless
    topic: Topic | None = None  # if it teaches one, whose lesson comes first in the course
    noun = "Question"  # for one exercise
    detail = ""  # beside the title
    how_to = ""  # said once, after the opening
    pot: float | None = None  # if all its exercises start from the same one
    is_slow = False  # to draw from

    def __init__(self, context: Context) -> None:
        self.context = context

    @abstractmethod
    def draw(self, position: int, report: Report) -> Exercise:
        """`position` counts from 1. It changes nothing, so any thread may call it."""

    @property
    def draws_ahead(self) -> bool:
        """Whether to draw while the last exercise is open. If so, no answer may bear on a draw."""
        return self.is_slow

    def has_next(self, position: int) -> bool:
        """Whether another exercise follows that one."""
        return self.length is None or position < self.length

    def note(self, answer: AnyAnswer) -> None:  # noqa: B027
        """Told of each answer, once it is saved."""

    def learn(self, ending: HandRecord) -> None:  # noqa: B027
        """Told of each hand that is played to its end, once that is saved."""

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

    def reads(self, position: int) -> list[str]:
        """What either side has noticed of the other, as it bears on that exercise."""
        return []

    def aside(self, reads: list[str]) -> str:
        """The same, as one line to show with a question."""
        return " ".join(reads)

    @property
    def suspects(self) -> Mapping[str, str]:
        """While the villain is a secret: each that it could be, with how that one plays."""
        return {}

    def guess(self, name: str) -> None:  # noqa: B027
        """Name the villain, or pass with an empty name. Either ends the secret."""

    def describe(self, summary: Summary) -> Summary:
        """Add what is quick to say of the drill."""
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
