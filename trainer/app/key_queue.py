"""Keys, taken one at a time.

Textual sends a key to the focused widget at once, but runs its binding only when it has bubbled
back to the app. So in a burst such as `x 62⏎`, text could be typed before the keys ahead of it had
acted. Here each key is followed by a marker, and the next key waits until that has come back.
Nothing is painted between the characters of such a burst.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial

from textual import events
from textual.app import App
from textual.message import Message
from textual.timer import Timer

_SECONDS_UNTIL_LOST = 0.5  # A marker never comes back from a screen that its key has closed.


@dataclass
class Marker(Message):
    follows_text: bool


def is_text(key: events.Key, app: App[None]) -> bool:
    """Whether the focused input would take the key as text."""
    focused = app.focused if app.screen_stack else None
    return bool(focused and focused.check_consume_key(key.key, key.character))


def _is_figure(event: events.Event) -> bool:
    return isinstance(event, events.Key) and event.character in tuple("0123456789.")


class KeyQueue:
    def __init__(self, app: App[None], send: Callable[[events.Event], Awaitable[None]]) -> None:
        self._app, self._send = app, send
        self._waiting: deque[events.Event] = deque()
        self._awaited: tuple[Marker, Timer] | None = None
        self._batch = ExitStack()

    async def add(self, event: events.Event) -> None:
        self._waiting.append(event)
        if self._awaited is None:
            await self._send_next()

    async def came_back(self, marker: Marker) -> None:
        if self._awaited and self._awaited[0] is marker:
            self._awaited[1].stop()
            self._awaited = None
            if not (marker.follows_text and self._waiting):
                self._batch.close()
            if self._waiting:
                await self._send_next()

    async def _send_next(self) -> None:
        app, event = self._app, self._waiting.popleft()
        marker = Marker(isinstance(event, events.Key) and is_text(event, app))
        if marker.follows_text:
            self._batch.callback(app.screen.check_idle)  # Ending a batch does not repaint.
            self._batch.enter_context(app.batch_update())
        self._awaited = marker, app.set_timer(_SECONDS_UNTIL_LOST, partial(self.came_back, marker))
        await self._send(event)
        # The rest of the number goes into the same box.
        if marker.follows_text and _is_figure(event):
            while self._waiting and _is_figure(self._waiting[0]):
                await self._send(self._waiting.popleft())
        if app.screen_stack:
            (app.focused or app.screen).post_message(marker)
