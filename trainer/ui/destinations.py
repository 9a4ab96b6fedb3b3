"""Where a screen or a command can ask the app to go.

A feature defines its own destinations and its rows on Home in its `entry.py`. Commands and Home
import those modules, so a destination imports its screen only when it opens.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from solver.game.betting import State
from solver.progress import Report
from trainer.decks.deck import Deck
from trainer.decks.preflop import PreflopDeck
from trainer.decks.topic import Topic
from trainer.drill.context import Context, Options
from trainer.records.tally import DrillTally

if TYPE_CHECKING:
    from textual.screen import Screen

    from trainer.drill.drill import Drill
    from trainer.drill.source import Source

Loaded = TypeVar("Loaded")


class Host(Protocol):
    """What a destination may ask of the app."""

    context: Context

    def push_screen(self, screen: Screen[Any]) -> object: ...

    def load(
        self, title: str, work: Callable[[Report], Loaded], then: Callable[[Loaded], object]
    ) -> None:
        """Do slow work behind a dialog that can cancel it, and pass the result to `then`."""

    def start_drill(
        self, title: str, make: Callable[[Context, Report], Source], played: Played | None = None
    ) -> None:
        """Make a source, and run it on the drill screen. With `played` it ends in a summary."""


class Opens(Protocol):
    """A destination that opens its own screen."""

    def open(self, app: Host) -> None: ...


class Replayable(Opens, Protocol):
    """A destination that starts a drill, which its summary offers to play again."""

    def again(self, topic: Topic | None) -> Played:
        """Return the same drill with new deals. `topic` is that of its last exercise."""


# The core asks for the next three, and the app chooses the feature that serves each.
@dataclass(frozen=True)
class Play:
    topic: Topic
    options: Options = field(default_factory=Options)

    def again(self, topic: Topic | None) -> Play:
        return Play(self.topic, replace(self.options, seed=None))


class DrillEnd(NamedTuple):
    drill: Drill
    played: Played


class Explore(NamedTuple):
    deck: Deck | PreflopDeck
    node: tuple[State, int] | None = None  # Where to start, and the index of the hand to pick.


Played = Play | Replayable
Destination = Play | DrillEnd | Explore | Opens


class MenuItem(NamedTuple):
    """A row on Home."""

    key: str
    title: str
    tagline: str
    about: str
    destination: Destination
    # Returns text to show in place of the tagline, or "". Home calls it after its first frame.
    news: Callable[[Context, Sequence[DrillTally]], str] | None = None
