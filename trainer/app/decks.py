"""Every deck, with its lesson, the progress on it, and the settings of the next drill."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from solver.errors import InputError
from trainer.app.settings import Settings
from trainer.decks.catalogue import Entry, course, mark_text, other_flops, other_tables, own_entries
from trainer.decks.deck import Deck
from trainer.decks.preflop import PreflopDeck
from trainer.drill.context import Context
from trainer.features.course.entry import TakeStep
from trainer.features.course.steps import OPENING, next_step, opening
from trainer.features.course.ui.course_map import skip_key
from trainer.records import wording
from trainer.records.grades import grade_of
from trainer.records.leaks import LeakReport
from trainer.records.tally import DrillTally, total
from trainer.ui.background import complain, in_background, stop_if_cancelled
from trainer.ui.destinations import Explore, Host, MenuItem, Play
from trainer.ui.dialogs.reading import lesson_of
from trainer.ui.dialogs.waiting import wait_for
from trainer.ui.screen import PickList, TrainerScreen, go, pane
from trainer.ui.widgets.bars import KeyBar, TitleBar
from trainer.ui.widgets.selector import Selector
from trainer.ui.widgets.trend import colour_of_accuracy

DECK_KEYS = [
    Binding("l", "lesson", "lesson", tooltip="Read the deck's lesson."),
    Binding("e", "explore", "explore", tooltip="Walk through the deck's solution."),
    Binding("s", "cycle('seat')", tooltip="Change your seat."),
    Binding("h", "cycle('hands')", tooltip="Change the length of a drill."),
    Binding("v", "villain", tooltip="Choose the villain."),
    Binding("f", "cycle('strength')", tooltip="Change how far the villain's flaw goes."),
    Binding("m", "cycle('roll')", tooltip="Show a random number to mix by, or not."),
    Binding("o", "cycle('focus')", tooltip="Deal more of the hard hands, or not."),
]


class DecksScreen(TrainerScreen):
    """The app keeps one of these, so the chosen deck and the settings last until it quits."""

    DEFAULT_CSS = """
    DecksScreen {
        DeckList { width: 40; }
        &.wide DeckList { width: 56; }
        &.wide #about { padding: 1 3; }
        Settings { height: 2; padding: 0 1; }
        &.tall Settings { height: 4; padding: 1; }
        Choice { width: 29; }
        #position { width: 16; }
        #situation { width: 36; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "step", "course step", tooltip="Take this step of the course."),
        skip_key("tests"),
        *DECK_KEYS,
        Binding("i", "situation", tooltip="Before the flop, choose the situation to drill."),
    ]

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.first_action: str | None = None  # To run on opening, if a key on Home asked for it.
        self._course, (deck, _) = course(), opening()
        self._built_in = [
            Entry(deck.name, deck.title, deck.tagline, deck.kind, lambda: deck),
            *self._course,
        ]
        self._entries, self._next = self._built_in, self._course[0]
        self._others = [*other_tables(), *other_flops()]
        self._problems: list[str] = []
        self._list, self._about, self._settings = DeckList(), Static(), Settings()
        self._drills: list[DrillTally] = []

    @property
    def _entry(self) -> Entry:
        return self._entries[self._list.highlighted or 0]

    def compose(self) -> ComposeResult:
        yield TitleBar("Decks", "the course, more decks, and then your own")
        yield Horizontal(self._list, pane("", self._about, "about"))
        yield self._settings
        yield KeyBar()

    async def on_screen_resume(self) -> None:
        self.workers.cancel_group(self, "leaks")  # Their rows may be about to move.
        self._load_own_decks()
        known = len(self._drills)
        drills = self._drills = self.context.store.stats.tallies()
        self._next = next_step(self._course, drills)
        names, index = [each.name for each in self._entries], self._list.highlighted
        since = [drill.deck for drill in drills[known:] if drill.deck in names[1:]]
        if since or index is None:
            index = names.index(since[-1] if since else self._next.name)
        self._list.set_options(self._row(entry) for entry in self._entries)
        self._list.highlighted = min(index, len(names) - 1)
        self.on_option_list_option_highlighted()
        self.call_after_refresh(self._find_leaks)
        action, self.first_action = self.first_action, None
        if action:
            await self.run_action(action)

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
        if action == "tests":
            return self._entry in self._course
        if action == "cycle":
            return self._settings.visible and parameters[0] in self._entry.topic.options
        return True

    def action_cycle(self, setting: str) -> None:
        if setting == "seat" and isinstance(deck := self._entry.topic, PreflopDeck):
            self._settings.choose_position(deck)
        else:
            self.query_one(f"#{setting}", Selector).cycle()

    def action_situation(self) -> None:
        if isinstance(deck := self._entry.topic, PreflopDeck):
            self._settings.choose_situation(deck)

    def action_villain(self) -> None:
        if isinstance(deck := self._entry.topic, Deck):
            load = partial(self.context.grader, deck)
            wait_for(self, deck.title, load, self._settings.choose_villain)

    def action_step(self) -> None:
        go(self, TakeStep(self._entry.name))

    def action_tests(self) -> None:
        go(self, TakeStep(self._entry.name, tests_only=True))

    def action_lesson(self) -> None:
        self.app.push_screen(lesson_of(self._entry.topic))

    def action_explore(self) -> None:
        if isinstance(deck := self._entry.topic, Deck | PreflopDeck):
            go(self, Explore(deck))
        else:
            self.notify("A quiz has no betting tree to explore.")

    def _load_own_decks(self) -> None:
        own, problems = own_entries(self.context.folders.decks)
        for problem in problems:
            if problem not in self._problems:
                complain(self, InputError(problem))
        self._entries, self._problems = [*self._built_in, *self._others, *own], problems

    def _row(self, entry: Entry, leaks: LeakReport | None = None) -> Content:
        return deck_row(entry, entry.played(self._drills), entry is self._next, leaks)

    def _find_leaks(self) -> None:
        played = [entry.played(self._drills) for entry in self._entries]
        rows = {at: drills for at, drills in enumerate(played) if drills}

        def work() -> dict[int, LeakReport | None]:
            from trainer.features.progress.history import leaks_of_deck  # Home opens without numpy.

            return {
                at: leaks_of_deck(drills, self.context, stop_if_cancelled)
                for at, drills in rows.items()
            }

        def show(reports: dict[int, LeakReport | None]) -> None:
            for at, report in reports.items():
                self._list.replace_option_prompt_at_index(at, self._row(self._entries[at], report))

        if rows and self.is_active:
            in_background(self, "leaks", work, show)


@dataclass(frozen=True)
class Decks:
    action: str | None = None  # The action of one of its keys, to run once it is open.

    def open(self, app: Host) -> None:
        assert isinstance(app, App)
        if not app.is_screen_installed("decks"):
            app.install_screen(DecksScreen(app.context), "decks")
        app.get_screen("decks", DecksScreen).first_action = self.action
        app.push_screen("decks")


DECKS = MenuItem(
    "d",
    "Decks",
    "Any game, in the seat and against the villain you choose",
    "Drill any deck of the course, or one of your own. You can also read its lesson, and "
    "walk through its solution.",
    Decks(),
)


class DeckList(PickList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "enter", "select", "play", tooltip="Play a drill of this deck, with the settings below."
        )
    ]


def deck_row(
    entry: Entry, drills: Sequence[DrillTally], is_next: bool, leaks: LeakReport | None = None
) -> Content:
    is_passed, tally = any(drill.passed for drill in drills), total(drills)
    heading = Content.assemble(
        (f"{entry.step or '':>2} ", "$muted"),
        (entry.title, "bold"),
        (" ✓", "bold $correct") if is_passed else (" ◀ next" if is_next else "", "$primary"),
        "\n   ",
    )
    if (rate := tally.pots_per_100) is not None and entry.name != OPENING:
        lost = (f"{rate:.1f}%", f"${grade_of(rate / 100)}")
        leak = [(", leak ", "$muted"), (leaks.score, "$blunder")] if leaks and leaks.leaks else []
        return Content.assemble(
            heading, ("lost ", "$muted"), lost, *leak, (" of the pot", "$muted")
        )
    if entry.kind == "quiz" and tally.accuracy is not None:
        right = (wording.share(tally.accuracy), f"${colour_of_accuracy(tally.accuracy)}")
        asked = wording.count(tally.decisions, "question")
        return Content.assemble(heading, right, (f" correct in {asked}", "$muted"))
    return heading + Content.styled(entry.tagline or "Not played yet", "$muted")
