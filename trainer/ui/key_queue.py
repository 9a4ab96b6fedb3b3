"""Keys, taken one at a time.

Textual sends a key to the focused widget at once, but runs its binding only when it has bubbled
back to the app. So in a burst such as `x 62⏎`, text could be typed before the keys ahead of it had
acted. Here each key is followed by a marker, and the next key waits until that has come back.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial

from textual import events
from textual.app import App
from textual.message import Message
from textual.timer import Timer

_SECONDS_UNTIL_LOST = 0.5  # A marker never comes back from a screen that its key has closed.


class Marker(Message):
    pass


class KeyQueue:
    def __init__(self, app: App[None], send: Callable[[events.Event], Awaitable[None]]) -> None:
        self._app, self._send = app, send
        self._waiting: deque[events.Event] = deque()
        self._awaited: tuple[Marker, Timer] | None = None

    async def add(self, event: events.Event) -> None:
        self._waiting.append(event)
        if self._awaited is None:
            await self._send_next()

    async def came_back(self, marker: Marker) -> None:
        if self._awaited and self._awaited[0] is marker:
            self._awaited[1].stop()
            self._awaited = None
            if self._waiting:
                await self._send_next()

    async def _send_next(self) -> None:
        app, marker = self._app, Marker()
        self._awaited = marker, app.set_timer(_SECONDS_UNTIL_LOST, partial(self.came_back, marker))
        await self._send(self._waiting.popleft())
        if app.screen_stack:
            (app.focused or app.screen).post_message(marker)
