"""What comes before a step's hands in the app: its discovery, and then its lesson."""

from __future__ import annotations

from collections.abc import Sequence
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


def show_preface(app: Host, topic: Topic, dials: Sequence[Dial] = ()) -> None:
    """Play the dials, if there are any, and then show the lesson."""

    def read_on() -> None:
        mark_done(app.context.folders.data, topic.name)
        show_preface(app, topic)

    if dials:
        app.push_screen(DiscoveryScreen(app.context, topic.title, dials, read_on))
    else:
        app.push_screen(_Lesson(app, topic))


class _Lesson(ReadingDialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "close", "start"),
        Binding("escape,q,space", "close"),
        Binding("d,D", "discover", "find it out again"),
    ]

    def __init__(self, host: Host, topic: Topic) -> None:
        super().__init__(topic.title, lesson_parts(topic))
        self._host, self._topic = host, topic

    def action_discover(self) -> None:
        def start(dials: Sequence[Dial]) -> None:
            self.action_close()
            show_preface(self._host, self._topic, dials)

        work = partial(dials_of, self._topic.name, self._host.context)
        self._host.load(self._topic.title, work, start)
