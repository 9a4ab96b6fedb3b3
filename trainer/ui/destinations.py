"""Where a screen can ask to go. Only the app knows which screen that is."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from textual.dom import DOMNode
from textual.message import Message
from textual.screen import Screen

from solver.game.betting import State
from trainer.decks.deck import Deck
from trainer.decks.topic import Topic
from trainer.drill.options import Options
from trainer.features.hands.gradings import SavedHand
from trainer.features.ladder.rungs import Rung
from trainer.records.answer import Mistake
from trainer.records.tally import DrillTally

if TYPE_CHECKING:  # Home opens without numpy.
    from trainer.drill.drill import Drill


class Play(NamedTuple):
    topic: Topic
    options: Options = Options()


class TakeStep(NamedTuple):
    name: str | None = None  # of a step or the opening; None is the first step not passed
    seed: int | None = None


class Puzzles(NamedTuple):
    theme: str | None = None
    length: int | None = None
    seed: int | None = None
    is_rush: bool = False


class Today(NamedTuple):
    seed: int | None = None


class Match(NamedTuple):
    rung: Rung
    seed: int | None = None


# What can start a drill that ends in a summary.
Played = Play | TakeStep | Puzzles | Today | Match


def again(played: Played, topic: Topic | None) -> Played:
    """The same, with new deals. `topic` is that of the drill's last exercise."""
    match played:
        case Play():
            return played._replace(options=replace(played.options, seed=None))
        case TakeStep():
            return TakeStep(topic.name if topic else None)
        case _:
            return played._replace(seed=None)


class DrillEnd(NamedTuple):
    drill: Drill
    played: Played


class Mistakes(NamedTuple):
    drill_id: str | None = None  # None lists those of all drills
    asks_due: bool = False  # before the list shows


class Review(NamedTuple):
    mistakes: Sequence[Mistake] | None = None  # None is those that are due
    first: int = 0
    retries_at_once: bool = True


class Explore(NamedTuple):
    deck: Deck
    node: tuple[State, int] | None = None  # to start at, with the place of the hand to pick


class Build(NamedTuple):
    deck: Deck
    line: str | None = None  # None is the first choice that matters


class History(NamedTuple):
    drills: Sequence[DrillTally] | None = None  # if they have been read already


class Decks(NamedTuple):
    action: str | None = None  # of one of its keys, to run once it is open


class Opponents(NamedTuple):
    pass


class WholeHands(NamedTuple):
    pass


class OwnSpot(NamedTuple):
    pass


class YourHands(NamedTuple):
    pass


class OneHand(NamedTuple):
    saved: SavedHand


OwnHands = OwnSpot | YourHands | OneHand
Destination = (
    Played
    | DrillEnd
    | Mistakes
    | Review
    | Explore
    | Build
    | History
    | Decks
    | Opponents
    | OwnHands
    | WholeHands
)


@dataclass
class Go(Message):
    origin: Screen[object]
    destination: Destination
    leaves: bool  # whether the origin closes first


def go(node: DOMNode, destination: Destination, leaves: bool = False) -> None:
    node.app.post_message(Go(node.screen, destination, leaves))
