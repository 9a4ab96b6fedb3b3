"""The full-screen app. Only Home is imported before the first frame."""

from __future__ import annotations

import gc
import importlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import Screen

from solver.errors import InputError
from solver.game.betting import State
from trainer.decks.catalogue import Quiz
from trainer.decks.deck import Deck
from trainer.drills.options import Context, Options, settled
from trainer.ui.screens.home import HomeScreen
from trainer.ui.theme_choice import prefers_light, remember
from trainer.ui.widgets.theme import DARK, LIGHT
from trainer.ui.widgets.too_small import cover_if_too_small, is_too_small

if TYPE_CHECKING:
    from trainer.analysis.grading import Grader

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
        Binding("ctrl+c", "quit", "Quit", priority=True),
        Binding("ctrl+t", "swap_theme", "Light or dark", priority=True),
    ]

    def __init__(
        self, context: Context, opening: Callable[[TrainerApp], object] | None = None
    ) -> None:
        """`opening` goes from Home to wherever the command line asked for."""
        super().__init__()
        self.context, self._opening = context, opening
        self.seconds_between_backs = self._last_back = 0.0
        self._graders: dict[Deck, Grader] = {}
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self.theme = (LIGHT if prefers_light(context.folders.data) else DARK).name

    def get_default_screen(self) -> HomeScreen:
        return HomeScreen(self.context)

    def on_mount(self) -> None:
        warn = partial(self.notify, severity="warning", markup=False, timeout=_SECONDS_FOR_BAD_NEWS)
        self.context.store.health.listen(warn)
        self.screen_change_signal.subscribe(self, lambda _: self._check_size())
        if self._opening:
            self._load_other_styles()
            self._opening(self)
        else:  # Parsing them would delay Home.
            self.call_after_refresh(self._load_other_styles)
        self.set_timer(_SECONDS_BEFORE_WARM_UP, lambda: self.run_worker(self._warm_up, thread=True))

    def refresh_css(self, animate: bool = True) -> None:
        if self.screen_stack:
            super().refresh_css(animate)
        else:  # The first screen has it all parsed anyway, and twice would slow the launch.
            self.stylesheet.set_variables(self.get_css_variables())

    def on_resize(self) -> None:
        self.call_later(self._check_size)

    async def on_event(self, event: events.Event) -> None:
        if not (isinstance(event, events.Key) and self._ignores(event)):
            await super().on_event(event)

    def _ignores(self, key: events.Key) -> bool:
        if is_too_small(self.size):  # Nothing may be answered unseen.
            return key.key != "ctrl+c"
        is_typed = (
            key.key == "q"
            and self.screen.focused
            and self.screen.focused.check_consume_key("q", "q")
        )
        if key.is_forwarded or is_typed or key.key not in ("escape", "q"):
            return False
        # Held down, it would run back through every screen and out of the app.
        since, self._last_back = key.time - self._last_back, key.time
        return since < self.seconds_between_backs

    def action_swap_theme(self) -> None:
        self.theme = (LIGHT if self.current_theme.dark else DARK).name
        remember(self.context.folders.data, not self.current_theme.dark)

    def _load_other_styles(self) -> None:
        self.stylesheet.read(Path(__file__).with_name("screens.tcss"))
        self.stylesheet.parse()
        if len(self.screen_stack) > 1:  # A key got here first.
            self.stylesheet.update(self.screen)

    def _check_size(self) -> None:
        if self.screen_stack and self.screen.is_attached:
            cover_if_too_small(self.screen, self.size)

    def with_grader(self, deck: Deck, then: Callable[[Grader], object]) -> None:
        from trainer.ui.dialogs.waiting import WaitingScreen

        def keep(grader: Grader) -> None:
            self._graders[deck] = grader
            then(grader)

        if grader := self._graders.get(deck):
            then(grader)
        else:
            self.push_screen(WaitingScreen(deck, self.context.folders, keep))

    def start_drill(
        self, deck: Deck, options: Options, preface: Screen[None] | None = None
    ) -> None:
        """`preface` is shown over the first hand."""
        drawn, options = settled(deck, options, self.context)

        def sit_down(grader: Grader) -> None:
            from trainer.drills.drill import Drill
            from trainer.ui.screens.drill import DrillScreen

            try:
                self.push_screen(DrillScreen(Drill(grader, options, self.context), deck))
                if preface:
                    self.push_screen(preface)
            except InputError as error:
                self.notify(str(error), severity="error", markup=False, timeout=10)

        self.with_grader(drawn, sit_down)

    def start_quiz(
        self,
        quiz: Quiz,
        hands: int | None = None,
        seed: int | None = None,
        preface: Screen[None] | None = None,
    ) -> None:
        from trainer.drills.quiz_source import QuizDrill
        from trainer.ui.screens.quiz_drill import QuizScreen

        self.push_screen(QuizScreen(QuizDrill(quiz, self.context, hands, seed)))
        if preface:
            self.push_screen(preface)

    def open_review(self, drill_id: str | None, deals_due: bool = False) -> None:
        """With `deals_due`, the cards that are due are asked before the list shows."""
        from trainer.ui.screens.mistakes import ReviewScreen

        self.push_screen(ReviewScreen(drill_id))
        if deals_due:
            self.deal_due_cards()

    def deal_due_cards(self) -> None:
        from trainer.ui.screens.replay import screen_of

        try:
            if due := self.context.store.due(self.context.clock()):
                self.push_screen(screen_of(due, 0, retry_at_once=True))
        except InputError as error:
            self.notify(str(error), severity="error", markup=False)

    def explore(self, deck: Deck, node: tuple[State, int] | None = None) -> None:
        """`node` is a state to start at, and the place of the hand to pick there."""

        def open_explorer(grader: Grader) -> None:
            from trainer.ui.screens.explorer import ExplorerScreen

            self.push_screen(ExplorerScreen(grader, node))

        self.with_grader(deck, open_explorer)

    def _warm_up(self) -> None:
        """Load the engine that prices typed sizes while the player is choosing a deck."""
        importlib.import_module("trainer.ui.screens.drill")
        importlib.import_module("trainer.store.scheduler")
        if not gc.isenabled():
            gc.freeze()  # Going over all that has been imported would hold up a verdict.
            gc.enable()
