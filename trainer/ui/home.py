"""Home: the decks, the progress on each, and the shape of the next drill."""

from __future__ import annotations

from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.geometry import Region
from textual.widgets import OptionList, Static

from trainer import wording
from trainer.decks import Deck, built_in_decks
from trainer.manual import rules_of
from trainer.records import LeakReport, grade_of
from trainer.tally import DrillTally, by_game, total
from trainer.ui.background import in_background
from trainer.ui.bars import HELP, Hint, KeyBar
from trainer.ui.canvas import Canvas, Drawing, Pen
from trainer.ui.cards import LARGE, SMALL, draw_card
from trainer.ui.page import Page
from trainer.ui.selector import Selector
from trainer.ui.settings import Settings

_FIRST_DECK = "akq"
_SECONDS_BEFORE_LEAKS = 0.2  # so as not to compete with the first frame
_DRILLS_IN_TREND = 10
_LEVELS = "▁▂▃▄▅▆▇█"


class Banner(Drawing):
    record = ""

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(Region(0, 0, canvas.width, canvas.height), "felt")
        card = LARGE if canvas.height >= LARGE.height else SMALL
        x, middle = 2, canvas.height // 2
        for rank, ink in zip("AKQ", ("card-ink", "card-red", "card-ink"), strict=True):
            draw_card(canvas, Region(x, middle - card.height // 2, *card), rank, ink)
            x += card.width + 1
        canvas.write(x + 2, middle - 1, "Poker theory, one card at a time", Pen("gold", bold=True))
        canvas.write(
            x + 2, middle, "Play the equilibrium. See what each choice costs.", Pen("felt-text")
        )
        canvas.write(x + 2, middle + 1, self.record, Pen("felt-muted"))


class DeckList(OptionList):
    """A click picks a deck to read about, and a second click plays it."""

    async def _on_click(self, event: events.Click) -> None:
        event.prevent_default()
        clicked = event.style.meta.get("option")
        if clicked == self.highlighted:
            self.action_select()
        elif clicked is not None:
            self.highlighted = clicked


class HomeScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        ("s", "cycle('seat')", "Seat"),
        ("h", "cycle('hands')", "Hands"),
        ("f", "cycle('strength')", "Flaw"),
        ("m", "cycle('roll')", "Roll"),
        ("v", "villain", "Villain"),
        ("r", "review", "Review"),
        ("p", "progress", "Progress"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._decks = built_in_decks()
        self._list, self._about = DeckList(), Static()
        self._settings = Settings()
        self._described: Deck | None = None

    @property
    def deck_in_view(self) -> Deck:
        return self._decks[self._list.highlighted or 0]

    def compose(self) -> ComposeResult:
        yield Banner()
        with Horizontal():
            yield self._list
            yield VerticalScroll(self._about, classes="pane", id="about")
        yield self._settings
        yield KeyBar(
            Hint("enter", "play", "enter"),
            Hint("↑↓", "deck", "down"),
            Hint("r", "review", "r"),
            Hint("p", "progress", "p"),
            HELP,
            Hint("q", "quit", "q"),
        )

    def on_screen_resume(self) -> None:
        drills = self.trainer.world.store.tallies()
        played, names = by_game(drills), [deck.name for deck in self._decks]
        place = self._list.highlighted
        if place is None:
            recent = (drill.deck for drill in reversed(drills) if drill.deck in names)
            place = names.index(next(recent, _FIRST_DECK))
        self._list.border_title = "Decks"
        self._list.set_options(
            row
            for deck in self._decks
            for row in (_describe(deck, played.get(deck.game_hash, []), None), None)
        )
        self._list.highlighted = place
        banner, overall = self.query_one(Banner), total(drills)
        if overall.accuracy is None:
            banner.record = "Press Enter to be dealt in."
        else:
            hands = wording.count(overall.hands, "hand")
            banner.record = (
                f"{hands} played, {wording.share(overall.accuracy)} of decisions correct."
            )
        banner.repaint()
        self.set_timer(_SECONDS_BEFORE_LEAKS, partial(self._find_leaks, played))

    def _find_leaks(self, played: dict[str, list[DrillTally]]) -> None:
        world = self.trainer.world
        decks = {at: deck for at, deck in enumerate(self._decks) if deck.game_hash in played}
        if not (decks and self.is_active):
            return
        sightings = {at: world.store.sightings(deck.game_hash) for at, deck in decks.items()}

        def work() -> dict[int, LeakReport]:
            from trainer.history import leaks_over

            return {
                at: leaks_over(sightings[at], deck, world.folders) for at, deck in decks.items()
            }

        def show(reports: dict[int, LeakReport]) -> None:
            for at, deck in decks.items():
                row = _describe(deck, played[deck.game_hash], reports[at])
                self._list.replace_option_prompt_at_index(at, row)

        in_background(self, "leaks", work, show, self.complain)

    def on_option_list_option_highlighted(self) -> None:
        deck = self.deck_in_view
        if deck is not self._described:
            self._described = deck
            self._settings.suit(deck)
        self.query_one("#about").border_title = Content(deck.title)
        self._about.update(
            Content.assemble(
                (deck.tagline, "bold $primary"),
                f"\n\n{deck.lesson}\n\n",
                ("Rules\n", "bold $muted"),
                ("\n".join(rules_of(deck.game)), "$muted"),
            )
        )

    def on_option_list_option_selected(self) -> None:
        if self.is_active:
            self.trainer.start_drill(self.deck_in_view, self._settings.plan)

    def action_cycle(self, setting: str) -> None:
        self.query_one(f"#{setting}", Selector).cycle()

    def action_villain(self) -> None:
        if self.is_active:
            self.trainer.with_grader(self.deck_in_view, self._settings.choose_villain)

    def action_progress(self) -> None:
        from trainer.ui.progress import ProgressScreen

        if self.is_active:
            self.app.push_screen(ProgressScreen())

    def action_review(self) -> None:
        if self.is_active:
            self.trainer.open_review(None)

    def action_leave(self) -> None:
        """Escape leads here from everywhere, and one too many should not quit."""

    def key_q(self) -> None:
        self.app.exit()


def _describe(deck: Deck, drills: list[DrillTally], leaks: LeakReport | None) -> Content:
    tally = total(drills)
    if tally.pots_per_100 is None:
        return Content.assemble((deck.title, "bold"), ("\nNot played yet", "$muted"))
    rates = [drill.tally.pots_per_100 or 0 for drill in drills[-_DRILLS_IN_TREND:]]
    trend = [
        (_LEVELS[round(7 * rate / max(*rates, 2))], f"${grade_of(rate / 100)}") for rate in rates
    ]
    return Content.assemble(
        (f"{deck.title:<20}", "bold"),
        *trend,
        (f"\n{wording.count(tally.hands, 'hand')} · lost ", "$muted"),
        (f"{tally.pots_per_100:.1f}%", f"${grade_of(tally.pots_per_100 / 100)}"),
        (" · leak ", "$muted"),
        (
            wording.leak_score(leaks) if leaks else "…",
            "$blunder" if leaks and leaks.leaks else "$muted",
        ),
    )
