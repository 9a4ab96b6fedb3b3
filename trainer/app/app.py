"""The full-screen app: it routes keys, and leads from one screen to the next."""

from __future__ import annotations

import importlib
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType

from solver.errors import InputError
from solver.progress import Report
from trainer.app.decks import DecksScreen
from trainer.app.home import HomeScreen
from trainer.app.key_queue import KeyQueue, Marker, is_text
from trainer.drill.context import Context
from trainer.features.course.steps import OPENING, steps
from trainer.ui import destinations as to
from trainer.ui.background import complain
from trainer.ui.dialogs.reading import lesson_of
from trainer.ui.dialogs.waiting import wait_for
from trainer.ui.widgets.theme import DARK, LIGHT, prefers_light, remember
from trainer.ui.widgets.too_small import cover_if_too_small, is_too_small

if TYPE_CHECKING:
    from trainer.drill.source import Source

_Loaded = to.Play | to.TakeStep | to.Match  # whose source is made in a worker
_SECONDS_FOR_BAD_NEWS = 20
_SECONDS_BEFORE_WARM_UP = 0.2  # so as not to compete with the first frame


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
        self._spot_draft: dict[str, str] = {}
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self.theme = (LIGHT if prefers_light(context.folders.data) else DARK).name

    def get_default_screen(self) -> HomeScreen:
        return HomeScreen(self.context)

    def on_mount(self) -> None:
        self.context.store.listen(self.context.warn)
        self.screen_change_signal.subscribe(self, lambda _: self._check_size())
        if self._opening is not None:
            self.go(self._opening)
        # The engine loads while the player is choosing what to play.
        load = partial(importlib.import_module, "trainer.ui.drill_screen")
        self.set_timer(_SECONDS_BEFORE_WARM_UP, lambda: self.run_worker(load, thread=True))

    def on_go(self, message: to.Go) -> None:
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

    def _open(self, destination: to.Destination) -> None:
        """Each screen is imported when it is wanted, as all but Home need numpy."""
        context = self.context
        match destination:
            case to.Play(topic):
                self._play(destination, topic.title)
            case to.TakeStep():
                self._play(destination, "The course")
            case to.Today(seed):
                from trainer.features.today.source import TodaySource
                from trainer.features.today.ui import TodayScreen

                wait_for(
                    self,
                    "Today",
                    partial(TodaySource, context, seed),
                    lambda source: self.push_screen(TodayScreen(source, destination)),
                )
            case to.Match(rung):
                self._play(destination, rung.full_title)
            case to.Opponents():
                from trainer.features.ladder.ui import LadderScreen

                self.push_screen(LadderScreen(context))
            case to.Puzzles():
                from trainer.features.puzzles.ui.screen import screen_for

                self.push_screen(screen_for(destination, context))
            case to.DrillEnd(drill, to.TakeStep(name)) if name == OPENING:
                self.pop_screen()
                if drill.is_finished:
                    self._open(to.TakeStep(next(iter(steps()))))
            case to.DrillEnd(drill, played):
                from trainer.app.summary import SummaryScreen

                self.switch_screen(SummaryScreen(drill, played))
            case to.Mistakes(drill_id, asks_due):
                from trainer.features.review.ui.mistakes import MistakesScreen

                self.push_screen(MistakesScreen(context, drill_id))
                if asks_due:
                    self._open(to.Review())
            case to.Review(mistakes, first, retries_at_once):
                from trainer.features.review.ui.screen import ReviewScreen

                if mistakes := mistakes or context.store.due(context.clock()):
                    self.push_screen(ReviewScreen(context, mistakes, first, retries_at_once))
            case to.Explore(deck, node):
                from trainer.features.explorer.ui.screen import ExplorerScreen

                near, hand = node or (None, None)
                wait_for(
                    self,
                    deck.title,
                    partial(ExplorerScreen.load, context, deck, near),
                    lambda found: self.push_screen(ExplorerScreen(context, found, near, hand)),
                )
            case to.Build(deck, line):
                from trainer.features.builds.source import BuildSource
                from trainer.ui.drill_screen import DrillScreen

                wait_for(
                    self,
                    deck.title,
                    partial(BuildSource, deck, line, context),
                    lambda source: self.push_screen(DrillScreen(source)),
                )
            case to.History(drills):
                from trainer.features.progress.ui import ProgressScreen

                self.push_screen(ProgressScreen(context, drills or context.store.stats.tallies()))
            case to.Decks(action):
                if not self.is_screen_installed("decks"):
                    self.install_screen(DecksScreen(context), "decks")
                self.get_screen("decks", DecksScreen).first_action = action
                self.push_screen("decks")
            case to.WholeHands():
                from trainer.features.holdem.ui import HoldemScreen

                self.push_screen(HoldemScreen(context))
            case to.OwnSpot():
                from trainer.features.spots.ui.screen import SpotForm

                self.push_screen(SpotForm(context, self._spot_draft))
            case to.YourHands():
                from trainer.features.hands.ui.list_screen import YourHandsScreen

                self.push_screen(YourHandsScreen(context))
            case to.OneHand(saved):
                from trainer.features.hands.ui.hand_screen import OneHandScreen

                self.push_screen(OneHandScreen(context, saved))

    def _play(self, play: _Loaded, title: str) -> None:
        wait_for(self, title, partial(self._source_of, play), partial(self._start_drill, play))

    def _source_of(self, play: _Loaded, report: Report) -> Source:
        from trainer.app.sources import source_for, step_source
        from trainer.features.ladder.source import MatchSource

        match play:
            case to.Play(topic, options):
                return source_for(topic, options, self.context, report)
            case to.TakeStep(name, seed):
                return step_source(name, self.context, seed, report)
            case to.Match(rung, seed):
                return MatchSource(rung, self.context, seed, report)

    def _start_drill(self, play: _Loaded, source: Source) -> None:
        from trainer.ui.drill_screen import DrillScreen

        self.push_screen(DrillScreen(source, play))
        if isinstance(play, to.TakeStep) and source.topic:
            self.push_screen(lesson_of(source.topic, is_preface=True))

    async def _send_key(self, event: events.Event) -> None:
        if not (isinstance(event, events.Key) and self._ignores(event)):
            await super().on_event(event)

    def _ignores(self, key: events.Key) -> bool:
        if is_too_small(self.size):  # Nothing may be answered unseen.
            return key.key != "ctrl+c"
        if is_text(key, self) or key.key not in ("escape", "q"):
            return False
        # Held down, it would run back through every screen and out of the app.
        since, self._last_back = key.time - self._last_back, key.time
        return since < self.seconds_between_backs

    def _check_size(self) -> None:
        if self.screen_stack and self.screen.is_attached:
            cover_if_too_small(self.screen, self.size)
