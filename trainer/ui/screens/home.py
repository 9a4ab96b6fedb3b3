"""Home: the course, the progress on each deck, and the next useful thing."""

from __future__ import annotations

from contextlib import closing
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.geometry import Region
from textual.widgets import Static

from trainer.decks.deck import Deck, own_decks
from trainer.drills.course import ladder, next_step
from trainer.drills.options import Context
from trainer.records import wording
from trainer.records.decision import LeakReport
from trainer.records.tally import DrillTally, total
from trainer.store.store import Store
from trainer.ui.background import in_background, stop_if_cancelled
from trainer.ui.screens.base import Page, pane
from trainer.ui.screens.deck_list import DeckList, deck_row
from trainer.ui.screens.entries import Entry, entry_of
from trainer.ui.screens.settings import Settings
from trainer.ui.widgets.bars import HELP, Hint, KeyBar
from trainer.ui.widgets.canvas import Canvas, Drawing, Pen
from trainer.ui.widgets.cards import LARGE, SMALL, draw_card
from trainer.ui.widgets.selector import Selector

_FIRST_DECK = "akq"
_SECONDS_BEFORE_LEAKS = 0.2  # so as not to compete with the first frame


class Banner(Drawing):
    record = up_next = ""

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(Region(0, 0, canvas.width, canvas.height), "felt")
        card = LARGE if canvas.height >= LARGE.height else SMALL
        x, middle = 2, canvas.height // 2
        for rank, ink in zip("AKQ", ("card-ink", "card-red", "card-ink"), strict=True):
            draw_card(canvas, Region(x, middle - card.height // 2, *card), rank, ink)
            x += card.width + 1
        canvas.write(x + 2, middle - 1, "Poker theory, one card at a time", Pen("gold", bold=True))
        canvas.write(x + 2, middle, self.record, Pen("felt-muted"))
        offer = [
            (" n ", Pen("card-ink", "gold", True)),
            (f" {self.up_next}", Pen("felt-text", bold=True)),
        ]
        end = canvas.spans(x + 2, middle + 1, offer)
        canvas.on_click(Region(x, middle + 1, end - x, 1), lambda: self.app.simulate_key("n"))


class HomeScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        ("s", "cycle('seat')", "Seat"),
        ("h", "cycle('hands')", "Hands"),
        ("f", "cycle('strength')", "Flaw"),
        ("m", "cycle('roll')", "Roll"),
        ("o", "cycle('focus')", "Focus"),
        ("v", "villain", "Villain"),
        ("n", "next", "Next"),
        ("l", "lesson", "Lesson"),
        ("e", "explore", "Explore"),
        ("y", "spot", "Your own spot"),
        ("r", "review", "Review"),
        ("p", "progress", "Progress"),
    ]

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._given = context
        self._entries = self._built_in = [entry_of(source, step) for step, source in ladder()]
        self._problems: list[str] = []
        self._draft: dict[str, str] = {}
        self._list, self._about, self._settings = DeckList(), Static(), Settings()
        self._described: object = None
        self._drills: list[DrillTally] = []
        self._due = 0

    @property
    def deck_in_view(self) -> Deck | None:
        return self._entry.deck

    @property
    def _entry(self) -> Entry:
        return self._entries[self._list.highlighted or 0]

    def compose(self) -> ComposeResult:
        self._list.border_title = "Decks"
        yield Banner()
        yield Horizontal(self._list, pane("", self._about, "about"))
        yield self._settings
        yield KeyBar(
            Hint("enter", "play", "enter"),
            Hint("l", "lesson", "l"),
            Hint("e", "explore", "e"),
            Hint("r", "review", "r"),
            Hint("p", "progress", "p"),
            Hint("y", "spot", "y"),
            HELP,
            Hint("q", "quit", "q"),
        )

    def on_screen_resume(self) -> None:
        self._load_own_decks()
        drills = self._drills = self._given.store.stats.tallies()
        self._due = self._given.store.due_count(self._given.clock())
        names, place = [each.source.name for each in self._entries], self._list.highlighted
        if place is None:
            recent = (drill.deck for drill in reversed(drills) if drill.deck in names)
            place = names.index(next(recent, _FIRST_DECK))
        self._list.set_options(self._row(entry) for entry in self._entries)
        self._list.highlighted = min(place, len(names) - 1)
        banner, overall, step = self.query_one(Banner), total(drills), self._next_step()
        banner.record = "Press Enter to be dealt in, or follow the course."
        if overall.accuracy is not None:
            hands = wording.count(overall.hands, "hand")
            if not overall.hands and drills[-1].is_quiz:
                hands = wording.count(overall.decisions, "question")
            banner.record = (
                f"{hands} played, {wording.share(overall.accuracy)} of decisions correct."
            )
        banner.up_next = f"Next: step {step.step}, {step.source.title}"
        if self._due:
            banner.up_next = f"Next: review {wording.count(self._due, 'card')} now due"
        banner.repaint()
        self.set_timer(_SECONDS_BEFORE_LEAKS, self._find_leaks)

    def on_option_list_option_highlighted(self) -> None:
        entry = self._entry
        if entry.source is self._described:
            return
        self._described = entry.source
        entry.suit(self._settings)
        self.query_one("#about").border_title = Content(entry.source.title)
        self._about.update(entry.about())

    def on_option_list_option_selected(self) -> None:
        if self.is_active:
            self._entry.start(self.trainer, self._settings)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.is_active  # so that a held key opens one screen

    def action_cycle(self, setting: str) -> None:
        if self.deck_in_view or setting == "hands":
            self.query_one(f"#{setting}", Selector).cycle()

    def action_villain(self) -> None:
        if deck := self.deck_in_view:
            self.trainer.with_grader(deck, self._settings.choose_villain)

    def action_next(self) -> None:
        if self._due:
            self.trainer.deal_due_cards()
            return
        entry = self._next_step()
        self._list.highlighted = self._entries.index(entry)
        preface = None if entry.played(self._drills) else entry.lesson()
        entry.start_step(self.trainer, self._settings, preface)

    def action_lesson(self) -> None:
        self.app.push_screen(self._entry.lesson())

    def action_explore(self) -> None:
        if deck := self.deck_in_view:
            self.trainer.explore(deck)
        else:
            self.notify("A quiz has no betting tree to explore.")

    def action_spot(self) -> None:
        from trainer.ui.screens.spot_form import SpotForm

        self.app.push_screen(SpotForm(self._draft))

    def action_review(self) -> None:
        self.trainer.open_review(None, deals_due=True)

    def action_progress(self) -> None:
        from trainer.ui.screens.progress import ProgressScreen

        self.app.push_screen(ProgressScreen(self._drills))

    def action_leave(self) -> None:
        """Escape leads here from everywhere, and one too many should not quit."""

    def key_q(self) -> None:
        self.app.exit()

    def _load_own_decks(self) -> None:
        own, problems = own_decks(self._given.folders.decks)
        for problem in problems:
            if problem not in self._problems:
                self.complain(problem)
        self._entries, self._problems = [*self._built_in, *map(entry_of, own)], problems

    def _next_step(self) -> Entry:
        course = [entry for entry in self._built_in if entry.step]
        due = next_step([entry.source for entry in course], self._drills)
        return next(entry for entry in course if entry.source is due)

    def _row(self, entry: Entry, leaks: LeakReport | None = None) -> Content:
        return deck_row(entry, entry.played(self._drills), leaks)

    def _find_leaks(self) -> None:
        folders, played = self._given.folders, [e.played(self._drills) for e in self._entries]
        latest = {
            at: drills[-1].id
            for at, drills in enumerate(played)
            if drills and not drills[-1].is_quiz
        }

        def work() -> dict[int, LeakReport]:
            from trainer.drills.history import leaks_over
            from trainer.drills.review import deck_of

            with closing(Store(folders.data)) as store:
                decks = {at: deck_of(store.drill(drill)) for at, drill in latest.items()}
                return {
                    at: leaks_over(deck, store, folders, lambda _: stop_if_cancelled())
                    for at, deck in decks.items()
                }

        def show(reports: dict[int, LeakReport]) -> None:
            for at, report in reports.items():
                self._list.replace_option_prompt_at_index(at, self._row(self._entries[at], report))

        if latest and self.is_active:
            in_background(self, "leaks", work, show, self.complain)
