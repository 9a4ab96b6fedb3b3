"""What comes before a step's hands in the app: its discovery, and then its lesson."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from trainer.decks.topic import Topic
from trainer.features.discoveries.dial import Dial
from trainer.features.discoveries.discovery import dials_of
from trainer.features.discoveries.done import mark_done
from trainer.features.discoveries.ui.screen import DiscoveryScreen
from trainer.ui.destinations import Host
from trainer.ui.dialogs.reading import ReadingDialog, lesson_parts


def discover(app: Host, topic: Topic, dials: Sequence[Dial], then: Callable[[], object]) -> None:
    """Play the dials. `then` follows, whether the player finishes them or skips them."""

    def done() -> None:
        mark_done(app.context.folders.data, topic.name)
        then()

    app.push_screen(DiscoveryScreen(app.context, topic.title, dials, done))


class StepLesson(ReadingDialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "close", "start"),
        Binding("escape,q,space", "close"),
        Binding("d,D", "discover", "find it out again"),
    ]

    def __init__(self, host: Host, topic: Topic) -> None:
        super().__init__(topic.title, lesson_parts(topic))
        self._host, self._topic = host, topic

    def action_discover(self) -> None:
        host, topic = self._host, self._topic
        work = partial(dials_of, topic.name, host.context)
        host.load(topic.title, work, partial(discover, host, topic, then=lambda: None))
