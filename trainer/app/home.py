"""Home: what there is to do, and the course as a map."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from itertools import chain
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Region
from textual.widgets import OptionList, Static

from trainer.app.decks import DECK_KEYS, DECKS, Decks
from trainer.decks.catalogue import course
from trainer.drill.context import Context
from trainer.features.course.entry import COURSE, TakeStep
from trainer.features.course.steps import OPENING, next_step
from trainer.features.course.ui.course_map import Route, skip_key
from trainer.features.holdem.entry import WHOLE_HANDS
from trainer.features.ladder.entry import OPPONENTS
from trainer.features.progress.entry import PROGRESS, History
from trainer.features.puzzles.entry import PUZZLE_RUSH, RATED_PUZZLES
from trainer.features.report.entry import YOUR_HANDS
from trainer.features.review.entry import Mistakes, Review
from trainer.features.review.sitting import portion
from trainer.features.spots.entry import OwnSpot
from trainer.features.table.entry import FROM_THE_BLINDS
from trainer.features.today.entry import TODAY
from trainer.records.tally import DrillTally
from trainer.ui.background import in_background, stop_if_cancelled
from trainer.ui.destinations import MenuItem
from trainer.ui.screen import TrainerScreen, go
from trainer.ui.widgets.bars import KeyBar
from trainer.ui.widgets.canvas import FELT_BOLD, FELT_FAINT, GOLD, Canvas, Pen, Picture
from trainer.ui.widgets.cards import LARGE, SMALL, draw_card

# A line is drawn between the groups.
MENU = [
    [TODAY, COURSE],
    [RATED_PUZZLES, PUZZLE_RUSH, OPPONENTS],
    [FROM_THE_BLINDS, WHOLE_HANDS, DECKS, YOUR_HANDS],
    [PROGRESS],
]
_ITEMS = list(chain.from_iterable(MENU))
_TITLE_WIDTH = max(len(item.title) for item in _ITEMS) + 2


class Banner(Picture[tuple[str, str, Route]]):
    """The top of Home: the player's record, the next thing to do, and the map of the course."""

    def draw(self, canvas: Canvas, shown: tuple[str, str, Route]) -> None:
        record, up_next, route = shown
        canvas.fill(Region(0, 0, canvas.width, canvas.height), "felt")
        card = LARGE if canvas.height >= LARGE.height else SMALL
        x, middle = 2, canvas.height // 2
        for rank, ink in zip("AKQ", ("card-ink", "card-red", "card-ink"), strict=True):
            draw_card(canvas, Region(x, middle - card.height // 2, *card), rank, ink)
            x += card.width + 1
        x, chosen = x + 2, Pen("card-ink", "gold", True)
        canvas.write(x, middle - 2, "Poker theory, one card at a time", GOLD)
        canvas.write(x, middle - 1, record, FELT_FAINT)
        canvas.spans(x, middle, route.spans(FELT_BOLD, FELT_FAINT, chosen, canvas.width - x))
        offer = [(" n ", chosen), (f" {up_next}", FELT_BOLD)]
        canvas.link(x, middle + 2, offer, lambda: self.app.simulate_key("n"))


class Menu(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select", "open", tooltip="Open the line that is picked.")
    ]


class HomeScreen(TrainerScreen):
    DEFAULT_CSS = """
    HomeScreen {
        Banner { height: 5; }
        &.tall Banner { height: 11; }
        #menu { height: auto; margin: 1 1 0 1; border: none; }
        #about { height: 1fr; padding: 1 2 0 2; color: $muted; }
        &.wide #menu { margin: 1 4 0 4; }
        &.wide #about { max-width: 90; padding: 1 5; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *(
            Binding(item.key, f"open({index})", tooltip=f"{item.title}. {item.tagline}.")
            for index, item in enumerate(_ITEMS)
        ),
        Binding("n", "next", tooltip="Retry the mistakes that are due, or play the next step."),
        skip_key("tests"),
        Binding("r", "review", "review mistakes", tooltip="Go over your mistakes."),
        Binding("y", "spot", "your own spot", tooltip="Solve and play a hold'em spot of your own."),
        *(
            replace(
                key, action=f"decks({key.action!r})", show=False, tooltip=f"In Decks: {key.tooltip}"
            )
            for key in DECK_KEYS
            if key.key != "f"  # A flaw's strength is set only after a villain is chosen, in Decks.
        ),
        Binding("q", "app.quit", "quit", tooltip="Quit."),
    ]

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._course, self._about = course(), Static(id="about")
        rows = ([None, *map(_row, group)] for group in MENU)
        self._menu = Menu(*list(chain.from_iterable(rows))[1:], id="menu")
        self._is_new = context.store.stats.is_empty()  # Until they try the opening or a step.
        self._spot = OwnSpot()  # It holds the draft until the player quits.
        self._drills: list[DrillTally] | None = None  # None until they have been read.

    def compose(self) -> ComposeResult:
        yield Banner()
        yield self._menu
        yield self._about
        yield KeyBar()

    def on_mount(self) -> None:
        self._menu.highlighted = _ITEMS.index(COURSE) if self._is_new else 0

    def on_screen_resume(self) -> None:
        self._is_new = self._is_new and self.context.store.stats.is_empty()
        self._drills = None
        self._show_banner()
        self.call_after_refresh(self._find_news)  # Totalling a long history takes half a second.

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self._about.update(Content(_ITEMS[event.option_index].about))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_open(event.option_index)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "leave"  # Escape leads here, and one too many should not quit.

    def action_open(self, index: int) -> None:
        self._menu.highlighted, destination = index, _ITEMS[index].destination
        if _ITEMS[index] is COURSE and self._is_new:
            self._is_new, destination = False, TakeStep(OPENING)
        elif isinstance(destination, History):
            destination = History(self._drills)
        go(self, destination)

    def action_next(self) -> None:
        self._is_new = False
        go(self, Review() if self.context.store.due_count(self.context.clock()) else TakeStep())

    def action_tests(self) -> None:
        self._is_new = False
        go(self, TakeStep(tests_only=True))

    def action_decks(self, action: str) -> None:
        go(self, Decks(action))

    def action_spot(self) -> None:
        go(self, self._spot)

    def action_review(self) -> None:
        go(self, Mistakes(asks_due=True))

    def _show_banner(self) -> None:
        store = self.context.store
        passed = store.stats.passed_decks()
        waiting = [entry for entry in self._course if entry.name not in passed]
        route = Route(self._course, passed, next_step(waiting or self._course, self._drills or ()))
        record = f"{sum(route.steps.values())} of {len(route.steps)} steps passed."
        if self._is_new:
            record = "New here? Press Enter for five guided hands."
        up_next = f"Next: step {route.next.step}, {route.next.title}"
        if due := store.due_count(self.context.clock()):
            up_next = f"Retry {portion(due)}"
        self.query_one(Banner).show((record, up_next, route))

    def _find_news(self) -> None:
        def work() -> tuple[list[DrillTally], dict[int, str]]:
            drills, news = self.context.store.stats.tallies(), {}
            for index, item in enumerate(_ITEMS):
                stop_if_cancelled()
                news[index] = item.news(self.context, drills) if item.news else ""
            return drills, news

        if self.is_active:
            in_background(self, "news", work, lambda found: self._show_news(*found))

    def on_screen_suspend(self) -> None:
        self.workers.cancel_group(self, "news")

    def _show_news(self, drills: list[DrillTally], news: Mapping[int, str]) -> None:
        self._drills = drills
        self._show_banner()
        for index, text in news.items():
            self._menu.replace_option_prompt_at_index(index, _row(_ITEMS[index], text))


def _row(item: MenuItem, news: str = "") -> Content:
    return Content.assemble(
        (f"{item.key}  ", "bold $primary"),
        (item.title.ljust(_TITLE_WIDTH), "bold"),
        news or (item.tagline, "$muted"),
    )
