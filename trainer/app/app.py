"""The full-screen app, which routes keys, opens destinations and restores the terminal."""

from __future__ import annotations

import asyncio
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, ClassVar, NoReturn

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.widgets import Static

from solver.errors import InputError
from solver.progress import Report
from trainer.app.home import HomeScreen
from trainer.app.key_queue import KeyQueue, Marker, is_text
from trainer.app.sources import source_for
from trainer.decks.deck import Deck
from trainer.decks.preflop import PreflopDeck
from trainer.drill.context import Context
from trainer.folders import Folders
from trainer.store.store import Store
from trainer.ui import destinations as to
from trainer.ui.background import complain
from trainer.ui.dialogs.waiting import wait_for
from trainer.ui.screen import Go
from trainer.ui.widgets.theme import DARK, LIGHT, prefers_light, remember

if TYPE_CHECKING:
    from trainer.drill.source import Source

_SECONDS_BETWEEN_BACKS = 0.12  # A held key repeats faster than this; separate presses do not.
LEAST = Size(80, 24)
_SECONDS_FOR_BAD_NEWS = 20


class TrainerApp(App[None]):
    TITLE = "akq"
    CSS_PATH = "styles.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (116, "wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "short"), (32, "tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", priority=True, tooltip="Quit. Every answer is already saved."),
        Binding("ctrl+t", "swap_theme", priority=True, tooltip="Change between dark and light."),
    ]

    def __init__(self, context: Context, opening: to.Destination | None = None) -> None:
        """`opening` is where the command line asked to go from Home."""
        super().__init__()
        warn = partial(self.notify, severity="warning", markup=False, timeout=_SECONDS_FOR_BAD_NEWS)
        self.context, self._opening = replace(context, warn=warn), opening
        self.seconds_between_backs = self._last_back = 0.0
        self._key_queue = KeyQueue(self, self._send_key)
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self.theme = (LIGHT if prefers_light(context.folders.data) else DARK).name

    def get_default_screen(self) -> HomeScreen:
        return HomeScreen(self.context)

    def on_mount(self) -> None:
        self.context.store.database.listen(self.context.warn)
        self.screen_change_signal.subscribe(self, lambda _: self._check_size())
        if self._opening is not None:
            self.go(self._opening)

    def on_go(self, message: Go) -> None:
        if message.origin.is_active:  # A second click can come before the first has acted.
            if message.leaves:
                self.pop_screen()
            self.go(message.destination)

    def go(self, destination: to.Destination) -> None:
        try:
            self._open(destination)
        except InputError as error:
            complain(self, error)

    def on_resize(self) -> None:
        self.call_later(self._check_size)

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.Paste):
            await super().on_event(event)
        elif not event.is_forwarded:
            await self._key_queue.add(event)
        elif self.screen_stack:  # A key can still be on its way back as the app closes.
            await super().on_event(event)

    async def on_marker(self, marker: Marker) -> None:
        await self._key_queue.came_back(marker)

    def action_swap_theme(self) -> None:
        self.theme = (LIGHT if self.current_theme.dark else DARK).name
        remember(self.context.folders.data, not self.current_theme.dark)

    load = wait_for

    def start_drill(
        self, title: str, make: Callable[[Context, Report], Source], played: to.Played | None = None
    ) -> None:
        def start(source: Source) -> None:
            from trainer.ui.drill_screen import DrillScreen

            self.push_screen(DrillScreen(source, played))

        self.load(title, partial(make, self.context), start)

    def _open(self, destination: to.Destination) -> None:
        """Each screen is imported when it is wanted, because all but Home need numpy."""
        match destination:
            case to.Play(topic, options):
                self.start_drill(topic.title, partial(source_for, topic, options), destination)
            case to.DrillEnd(drill, played):
                from trainer.app.summary import SummaryScreen

                self.switch_screen(SummaryScreen(drill, played))
            case to.Explore(PreflopDeck() as table):
                from trainer.features.preflop.ui.explorer import ExploreTable

                ExploreTable(table).open(self)
            case to.Explore(Deck() as deck, node):
                from trainer.features.explorer.ui.screen import ExplorerScreen

                context, (near, hand) = self.context, node or (None, None)
                self.load(
                    deck.title,
                    partial(ExplorerScreen.load, context, deck, near),
                    lambda found: self.push_screen(ExplorerScreen(context, found, near, hand)),
                )
            case _:
                assert not isinstance(destination, to.Explore)
                destination.open(self)

    async def _send_key(self, event: events.Event) -> None:
        if not (isinstance(event, events.Key) and self._ignores(event)):
            await super().on_event(event)

    def _ignores(self, key: events.Key) -> bool:
        if self._is_too_small:  # The player must not answer a question that they cannot see.
            return key.key != "ctrl+c"
        if is_text(key, self) or key.key not in ("escape", "q"):
            return False
        # Ignore a held back key, which would otherwise close every screen and then the app.
        since, self._last_back = key.time - self._last_back, key.time
        return since < self.seconds_between_backs

    @property
    def _is_too_small(self) -> bool:
        return self.size.width < LEAST.width or self.size.height < LEAST.height

    def _check_size(self) -> None:
        """Cover the screen with a notice while the window is too small."""
        if not (self.screen_stack and self.screen.is_attached):
            return
        if self._is_too_small and not self.screen.query_children(".too-small"):
            self.screen.mount(Static(classes="too-small"))
        for notice in self.screen.query_children(".too-small").results(Static):
            notice.display = self._is_too_small
            notice.update(
                f"This window is {self.size.width}×{self.size.height}, and akq needs "
                f"{LEAST.width}×{LEAST.height}.\nEnlarge it to go on. Ctrl-C quits."
            )


def run_app(opening: to.Destination | None) -> NoReturn:
    """Run the app so that the terminal is restored and the process ends, however it is stopped."""
    folders = Folders.from_environment()
    app = TrainerApp(Context(folders, Store(folders.data)), opening)
    loop = asyncio.new_event_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # on Windows
            loop.add_signal_handler(number, app.exit, None, 128 + number)
    if hasattr(signal, "SIGHUP"):  # The terminal has gone, so there is nothing to put back.
        loop.add_signal_handler(signal.SIGHUP, _end, app, 128 + signal.SIGHUP)
    app.seconds_between_backs = _SECONDS_BETWEEN_BACKS
    app.run(loop=loop)
    app.context.store.database.listen(lambda news: print(f"Warning: {news}", file=sys.stderr))
    sys.stdout.flush()
    _end(app, app.return_code or 0)


def _end(app: TrainerApp, status: int) -> NoReturn:
    app.context.store.close()
    os._exit(status)  # A thread that is compiling the solver cannot be told to stop.
