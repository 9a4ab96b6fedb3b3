"""Home: the course, the progress on each deck, and the next useful thing."""

from __future__ import annotations

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.geometry import Region
from textual.widgets import Static

from solver.errors import InputError
from trainer.decks.catalogue import Entry, course, mark_text, own_entries
from trainer.decks.deck import Deck
from trainer.decks.steps import OPENING, opening
from trainer.drills.context import Context
from trainer.drills.course import next_step
from trainer.records import wording
from trainer.records.leaks import LeakReport
from trainer.records.tally import DrillTally, total
from trainer.ui.background import complain, in_background, stop_if_cancelled
from trainer.ui.destinations import Explore, History, Mistakes, OwnSpot, Play, Review, TakeStep, go
from trainer.ui.dialogs.reading import lesson_of
from trainer.ui.dialogs.waiting import wait_for
from trainer.ui.screens.base import TrainerScreen, pane
from trainer.ui.screens.deck_list import DeckList, deck_row
from trainer.ui.screens.settings import Settings
from trainer.ui.widgets.bars import KeyBar
from trainer.ui.widgets.canvas import FELT_BOLD, FELT_FAINT, GOLD, Canvas, Pen, Picture
from trainer.ui.widgets.cards import LARGE, SMALL, draw_card
from trainer.ui.widgets.course_map import Route
from trainer.ui.widgets.selector import Selector

_SECONDS_BEFORE_LEAKS = 0.2  # so as not to compete with the first frame


class Banner(Picture[tuple[str, str, Route]]):
    """It is shown the record so far, the next useful thing, and the course."""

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
        canvas.spans(x, middle, route.spans(FELT_BOLD, FELT_FAINT, chosen))
        end = canvas.spans(x, middle + 2, [(" n ", chosen), (f" {up_next}", FELT_BOLD)])
        canvas.on_click(Region(x, middle + 2, end - x, 1), lambda: self.app.simulate_key("n"))


class HomeScreen(TrainerScreen):
    DEFAULT_CSS = """
    HomeScreen {
        Banner { height: 5; }
        &.tall Banner { height: 11; }
        DeckList { width: 40; }
        &.wide DeckList { width: 56; }
        &.wide #about { padding: 1 3; }
        Settings { height: 2; padding: 0 1; }
        &.tall Settings { height: 4; padding: 1; }
        VillainLabel { width: 29; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "next", tooltip="Retry the mistakes that are due, or play the next step."),
        Binding("space", "step", "step", tooltip="Take this step of the course."),
        Binding("l", "lesson", tooltip="Read this deck's lesson."),
        Binding("e", "explore", "explore", tooltip="Walk through this deck's solution."),
        Binding("r", "review", "review", tooltip="Go over your mistakes."),
        Binding("p", "progress", "progress", tooltip="See your progress."),
        Binding("y", "spot", "spot", tooltip="Solve and play a hold'em spot of your own."),
        Binding("s", "cycle('seat')", tooltip="Change your seat."),
        Binding("h", "cycle('hands')", tooltip="Change the length of a drill."),
        Binding("v", "villain", tooltip="Choose the villain."),
        Binding("f", "cycle('strength')", tooltip="Change how far the villain's flaw goes."),
        Binding("m", "cycle('roll')", tooltip="Show a random number to mix by, or not."),
        Binding("o", "cycle('focus')", tooltip="Deal more of the hard hands, or not."),
        Binding("q", "app.quit", "quit", tooltip="Quit."),
    ]

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._course, (deck, _) = course(), opening()
        self._built_in = [
            Entry(deck.name, deck.title, deck.tagline, deck.kind, lambda: deck),
            *self._course,
        ]
        self._entries, self._route = self._built_in, Route(self._course, (), self._course[0])
        self._has_opened = False  # the opening or a step
        self._problems: list[str] = []
        self._list, self._about, self._settings = DeckList(), Static(), Settings()
        self._drills: list[DrillTally] = []
        self._due = 0

    @property
    def _entry(self) -> Entry:
        return self._entries[self._list.highlighted or 0]

    def compose(self) -> ComposeResult:
        self._list.border_title = "Decks"
        yield Banner()
        yield Horizontal(self._list, pane("", self._about, "about"))
        yield self._settings
        yield KeyBar()

    def on_screen_resume(self) -> None:
        self.workers.cancel_group(self, "leaks")  # Their rows may be about to move.
        self._load_own_decks()
        drills = self._drills = self.context.store.stats.tallies()
        self._due = self.context.store.due_count(self.context.clock())
        passed = {drill.deck for drill in drills if drill.passed}
        route = self._route = Route(self._course, passed, next_step(self._course, drills))
        names, place = [each.name for each in self._entries], self._list.highlighted
        if place is None:
            recent = (drill.deck for drill in reversed(drills) if drill.deck in names)
            place = names.index(next(recent, OPENING))
        if names[min(place, len(names) - 1)] == OPENING and (drills or self._has_opened):
            place = names.index(route.next.name)
        self._list.set_options(self._row(entry) for entry in self._entries)
        self._list.highlighted = min(place, len(names) - 1)
        record = "New here? Press Enter for five guided hands."
        if drills or self._has_opened:
            done, hands = sum(route.steps.values()), wording.count(total(drills).hands, "hand")
            record = f"{done} of {len(route.steps)} steps passed, {hands} played."
        up_next = f"Next: step {route.next.step}, {route.next.title}"
        if self._due:
            up_next = f"Retry {wording.count(self._due, 'mistake')}"
        self.query_one(Banner).show((record, up_next, route))
        self.set_timer(_SECONDS_BEFORE_LEAKS, self._find_leaks)

    def on_option_list_option_highlighted(self) -> None:
        if self.topic == self._entry.topic:
            return
        self.topic = topic = self._entry.topic
        self._settings.suit(topic)
        self._settings.visible = topic.name != OPENING
        self.query_one("#about").border_title = Content(topic.title)
        parts = [
            Content.styled(topic.tagline, "bold $primary"),
            Content(topic.lesson),
            Content.styled(mark_text(topic), "$secondary"),
            Content.styled("\n".join(topic.rules), "$muted"),
        ]
        self._about.update(Content("\n\n").join(filter(None, parts)))

    def on_option_list_option_selected(self) -> None:
        if self._entry.name == OPENING:
            self.action_step()
        else:
            go(self, Play(self._entry.topic, self._settings.options()))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "step":
            return self._entry in self._built_in
        if action == "cycle":
            return self._settings.visible and parameters[0] in self._entry.topic.options
        return action != "leave"  # Escape leads here, and one too many should not quit.

    def action_cycle(self, setting: str) -> None:
        self.query_one(f"#{setting}", Selector).cycle()

    def action_villain(self) -> None:
        if isinstance(deck := self._entry.topic, Deck):
            load = partial(self.context.grader, deck)
            wait_for(self, deck.title, load, self._settings.choose_villain)

    def action_next(self) -> None:
        if self._due:
            go(self, Review())
            return
        self._list.highlighted = self._entries.index(self._route.next)
        self.action_step()

    def action_step(self) -> None:
        self._has_opened = True
        go(self, TakeStep(self._entry.name))

    def action_lesson(self) -> None:
        self.app.push_screen(lesson_of(self._entry.topic))

    def action_explore(self) -> None:
        if isinstance(deck := self._entry.topic, Deck):
            go(self, Explore(deck))
        else:
            self.notify("A quiz has no betting tree to explore.")

    def action_spot(self) -> None:
        go(self, OwnSpot())

    def action_review(self) -> None:
        go(self, Mistakes(asks_due=True))

    def action_progress(self) -> None:
        go(self, History(self._drills))

    def _load_own_decks(self) -> None:
        own, problems = own_entries(self.context.folders.decks)
        for problem in problems:
            if problem not in self._problems:
                complain(self, InputError(problem))
        self._entries, self._problems = [*self._built_in, *own], problems

    def _row(self, entry: Entry, leaks: LeakReport | None = None) -> Content:
        return deck_row(entry, entry.played(self._drills), entry is self._route.next, leaks)

    def _find_leaks(self) -> None:
        played = [entry.played(self._drills) for entry in self._entries]
        rows = {at: drills for at, drills in enumerate(played) if drills}

        def work() -> dict[int, LeakReport | None]:
            from trainer.drills.history import leaks_of_deck  # Home opens without numpy.

            return {
                at: leaks_of_deck(drills, self.context, stop_if_cancelled)
                for at, drills in rows.items()
            }

        def show(reports: dict[int, LeakReport | None]) -> None:
            for at, report in reports.items():
                self._list.replace_option_prompt_at_index(at, self._row(self._entries[at], report))

        if rows and self.is_active:
            in_background(self, "leaks", work, show)
