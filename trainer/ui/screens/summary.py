"""The end of a drill."""

from __future__ import annotations

from contextlib import closing
from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from trainer.analysis.frequencies import frequencies
from trainer.decks.deck import Deck
from trainer.drills.drill import Drill
from trainer.drills.history import leaks_over
from trainer.drills.summary import Debrief, debrief, reveal
from trainer.records import wording
from trainer.records.decision import LeakReport
from trainer.records.villain import FLAWLESS
from trainer.store.store import Store
from trainer.ui.background import in_background
from trainer.ui.screens import mistake_list
from trainer.ui.screens.base import Page, pane
from trainer.ui.screens.mistake_list import MistakeList
from trainer.ui.widgets.bars import HELP, Hint, KeyBar, TitleBar
from trainer.ui.widgets.canvas import STRONG
from trainer.ui.widgets.frequency_table import FrequencyTable
from trainer.ui.widgets.results_chart import ResultsChart
from trainer.ui.widgets.scoreboard import Scoreboard, leak_tile


class SummaryScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [("p", "again", "Play again")]

    def __init__(self, drill: Drill, source: Deck) -> None:
        """`source` is the deck before anything was drawn for this drill."""
        super().__init__()
        self._source = source
        self._drill, self._opponent = drill, drill.record.opponent
        self._scoreboard = Scoreboard(drill.tally, drill.deck.game.rules.pot)
        self._findings = Static(Content.styled("Looking for leaks…", "$muted"))

    @property
    def deck_in_view(self) -> Deck:
        return self._drill.deck

    def compose(self) -> ComposeResult:
        drill, chart = self._drill, ResultsChart()
        chart.show(drill.results, drill.deck.game.rules.pot)
        chart.border_title = "Winnings"
        yield TitleBar(drill.deck.title, f"against {self._opponent.true_name} · summary")
        yield self._scoreboard
        with Horizontal():
            yield Vertical(
                MistakeList(self.trainer.context.store, drill.record.id), chart, id="left"
            )
            yield Vertical(
                pane(
                    "Leaks" if self._opponent.name in FLAWLESS else "Exploit",
                    self._findings,
                    "findings",
                ),
                pane(
                    "Frequencies", FrequencyTable(frequencies(drill.answers, drill.deck.game.deal))
                ),
                id="right",
            )
        has_mistakes = any(record.verdict.grade != "correct" for record in drill.answers)
        yield KeyBar(
            *(mistake_list.HINTS if has_mistakes else ()),
            Hint("tab", "pane", "tab"),
            Hint("p", "play again", "p"),
            HELP,
            Hint("esc", "home", "escape"),
        )

    def on_mount(self) -> None:
        in_background(self, "debrief", self._study, self._show, self.complain)

    def on_screen_resume(self) -> None:
        self.query_one(MistakeList).reload()

    def action_again(self) -> None:
        if self.is_active:
            self.action_leave()
            self.trainer.start_drill(
                self._source, replace(self._drill.options, seed=self._source.seed)
            )

    def _study(self) -> tuple[Debrief, LeakReport]:
        drill, folders = self._drill, self._drill.context.folders
        with closing(Store(folders.data)) as store:
            return debrief(drill, store), leaks_over(drill.deck, store, folders)

    def _show(self, studied: tuple[Debrief, LeakReport]) -> None:
        told, ever = studied
        parts = [Content.styled(reveal(self._drill), "bold")] * self._opponent.is_mystery
        if self._opponent.name in FLAWLESS:
            self._scoreboard.show_second_score(leak_tile(told.leaks))
            parts += map(Content, wording.leak_lines(told.leaks))
            parts += (Content.styled(f"Shark: {read}", "$muted") for read in self._drill.reads())
        elif told.exploit:
            share = told.exploit.share_taken
            figure = "–" if share is None else f"{wording.share(max(share, 0))} taken"
            self._scoreboard.show_second_score(((figure, STRONG), "of the extra profit"))
        parts += map(Content, told.exploit_lines())
        if standing := told.standing:
            style = "bold $correct" if standing.is_pass else "$secondary"
            parts.insert(
                0 if standing.is_pass else len(parts), Content.styled(standing.text, style)
            )
        if ever.hands > told.leaks.hands:
            heading = Content.styled(
                f"Leaks in all {ever.hands:,} hands of this deck", "bold $muted"
            )
            parts += [heading, *map(Content, wording.leak_lines(ever))]
        self._findings.update(Content("\n").join(parts))
