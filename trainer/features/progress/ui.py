"""Progress over the whole history: of all decks, or of one."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from trainer.drill.context import Context
from trainer.features.progress.history import Study, study
from trainer.features.puzzles.entry import Puzzles
from trainer.features.puzzles.rating import Ratings, puzzle_attempts, rush_best
from trainer.features.puzzles.ui.rating_chart import RatingPanel
from trainer.features.review.entry import Mistakes
from trainer.records import wording
from trainer.records.grades import grade_of
from trainer.records.tally import PUZZLES, DrillTally, Tally, by_deck, total, whole_drills
from trainer.ui.background import in_background, stop_if_cancelled
from trainer.ui.screen import NEXT_PANE, TrainerScreen, go
from trainer.ui.widgets.bars import KeyBar, TitleBar
from trainer.ui.widgets.results_chart import ResultsChart
from trainer.ui.widgets.trend import UNIT, Bars, Trend, colour_of_accuracy, concept_bars, score_bar

_DRILLS_AT_A_TIME = 100


class ProgressScreen(TrainerScreen):
    DEFAULT_CSS = """
    ProgressScreen {
        #lists { width: 31; }
        &.wide #lists { width: 36; }
        .pane, OptionList { border-subtitle-color: $muted; }
        #games { height: auto; max-height: 50%; }
        Trend.pane { height: 8; }
        #concepts { height: 6; }
        .pane.box { height: auto; max-height: 100; }
        ResultsChart { height: 12; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        NEXT_PANE,
        Binding("enter", "open", "review a drill", tooltip="List its mistakes.", priority=True),
        Binding("z", "work_on", "work on it", tooltip="Solve puzzles of your weakest theme."),
    ]

    def __init__(self, context: Context, drills: Sequence[DrillTally]) -> None:
        super().__init__(context)
        self._games = [list(drills), *by_deck(drills)]
        self._listed: list[DrillTally] = []  # newest first
        self._drills, self._trend = OptionList(id="drills"), Trend(classes="pane")
        self._concepts, self._chart = Bars(id="concepts", classes="pane"), ResultsChart()
        self._habits, self._leaks = Static(classes="pane box"), Static(classes="pane box")
        self._scores, self._slips = Bars(classes="pane box"), Static(classes="pane box")
        self._scores.display = self._slips.display = False
        self._rating, self._weakest = RatingPanel(classes="pane box"), ""

    def compose(self) -> ComposeResult:
        titles = ["All decks", *(played[-1].deck_title for played in self._games[1:])]
        games = OptionList(*map(_row, titles, self._games), id="games")
        for widget, title in (
            (games, "Decks"),
            (self._drills, "Drills"),
            (self._concepts, "EV lost by concept"),
            (self._habits, "Costliest habits"),
            (self._scores, "Questions answered correctly"),
            (self._slips, "Commonest slips"),
            (self._leaks, "Leaks"),
        ):
            widget.border_title = title
        for widget in (games, self._drills):
            widget.border_subtitle = f"lost, {UNIT}"
        self._concepts.border_subtitle = self._habits.border_subtitle = UNIT
        yield TitleBar("Progress")
        with Horizontal():
            yield Vertical(games, self._drills, id="lists")
            yield VerticalScroll(
                *(self._rating, self._trend, self._leaks, self._concepts, self._habits),
                *(self._scores, self._slips, self._chart),
            )
        yield KeyBar()

    def on_screen_resume(self) -> None:
        ratings = Ratings(puzzle_attempts(self.context.store))
        self._rating.show(ratings, rush_best(self.context.store))
        self._weakest = ratings.weakest or ""
        self._show_rating()
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "work_on" or bool(self._weakest)

    def action_work_on(self) -> None:
        go(self, Puzzles(self._weakest))

    def _show_rating(self) -> None:
        """Show the puzzle rating while all decks or the puzzles are selected."""
        at = self.query_one("#games", OptionList).highlighted
        is_wanted = not at or self._games[at][-1].deck == PUZZLES
        self._rating.display = is_wanted and self._rating.has_news

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if event.option_list is self._drills:
            return
        played = self._games[event.option_index]
        self._show_rating()
        self._listed = whole_drills(played)[::-1]
        self._trend.show(self._listed[::-1])
        self._drills.clear_options()
        self._list_more()
        is_one_deck = event.option_index > 0
        work = partial(study, played if is_one_deck else None, self.context, stop_if_cancelled)
        in_background(self, "study", work, partial(self._show, total(played), is_one_deck))

    def action_open(self) -> None:
        if isinstance(self.focused, OptionList):
            self.focused.action_select()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        # A quick second Enter is still sent by the list of decks, so go by the focus instead.
        if self.focused is not self._drills:
            self.set_focus(self._drills)
        elif event.option_id == "more":
            self._drills.remove_option("more")
            self._list_more()
        elif (at := self._drills.highlighted) is not None:
            go(self, Mistakes(self._listed[at].id))

    def _list_more(self) -> None:
        start = self._drills.option_count
        for drill in self._listed[start : start + _DRILLS_AT_A_TIME]:
            when = datetime.fromisoformat(drill.started_at).astimezone()
            villain = drill.villain * (drill.deck != PUZZLES)  # Each puzzle has its own.
            self._drills.add_option(_row(f"{when:%d %b} {drill.deck_title}", [drill], villain))
        if self._drills.option_count < len(self._listed):
            self._drills.add_option(Option("Older drills…", id="more"))
        self._drills.highlighted = start if self._listed else None

    def _show(self, tally: Tally, is_one_game: bool, found: Study) -> None:
        has_hands = not is_one_game or found.leaks is not None
        self._leaks.display = has_hands
        self._concepts.display = self._habits.display = bool(tally.hands) or has_hands
        self._scores.show([score_bar(score) for score in found.scores])
        self._scores.display = bool(found.scores)
        slips = [Content.assemble(name, (f"  ×{times:,}", "$muted")) for name, times in found.slips]
        self._slips.update(Content("\n").join(slips))
        self._slips.display = bool(slips)
        self._concepts.show(concept_bars(found.concepts, tally))
        habits = [
            Content.assemble(
                (f"{wording.rate(tally.per_100(each.pots_lost))}  ", "bold"),
                each.text,
                (f"  ×{each.times:,}", "$muted"),
            )
            for each in found.habits
        ]
        self._habits.update(Content("\n").join(habits) or "None so far.")
        self._chart.display = bool(found.results)
        if found.leaks:
            self._leaks.update(Content("\n".join(found.leaks.lines)))
            self._chart.show(found.results, pot=1.0)
        else:
            self._leaks.update(Content.styled("Pick a deck to see its leaks.", "$muted"))


def _row(title: str, drills: list[DrillTally], villain: str = "") -> Content:
    tally = total(drills)
    rate, right = tally.pots_per_100, tally.accuracy
    if rate is None and right is not None:
        return Content.assemble(
            (title, "bold"),
            (f"\n{wording.share(right)}", f"${colour_of_accuracy(right)}"),
            (f" right of {wording.count(tally.decisions, 'question')}", "$muted"),
        )
    return Content.assemble(
        (title, "bold"),
        ("\n–" if rate is None else f"\n{wording.rate(rate)}", f"${grade_of((rate or 0) / 100)}"),
        (f" in {wording.count(tally.hands, 'hand')}" + f" · {villain}" * bool(villain), "$muted"),
    )
