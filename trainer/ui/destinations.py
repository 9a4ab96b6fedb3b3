"""Where a screen can ask to go. Only the app knows which screen that is."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from textual.dom import DOMNode
from textual.message import Message
from textual.screen import Screen

from solver.game.betting import State
from trainer.decks.deck import Deck
from trainer.decks.topic import Topic
from trainer.drills.options import Options
from trainer.records.answer import Mistake
from trainer.records.tally import DrillTally

if TYPE_CHECKING:  # Home opens without numpy.
    from trainer.drills.drill import Drill


@dataclass(frozen=True)
class Play:
    topic: Topic
    options: Options = field(default_factory=Options)
    shows_lesson: bool = False  # over the first question


@dataclass(frozen=True)
class DrillEnd:
    drill: Drill
    played: Play


@dataclass(frozen=True)
class Mistakes:
    drill_id: str | None = None  # None lists those of all drills
    asks_due: bool = False  # before the list shows


@dataclass(frozen=True)
class Review:
    mistakes: Sequence[Mistake] | None = None  # None is those that are due
    first: int = 0
    retries_at_once: bool = True


@dataclass(frozen=True)
class Explore:
    deck: Deck
    node: tuple[State, int] | None = None  # to start at, with the place of the hand to pick


@dataclass(frozen=True)
class History:
    drills: Sequence[DrillTally]


@dataclass(frozen=True)
class OwnSpot:
    pass


Destination = Play | DrillEnd | Mistakes | Review | Explore | History | OwnSpot


@dataclass
class Go(Message):
    origin: Screen[object]
    destination: Destination
    leaves: bool  # whether the origin closes first


def go(node: DOMNode, destination: Destination, leaves: bool = False) -> None:
    node.app.post_message(Go(node.screen, destination, leaves))
