"""Progress over the whole history, a game at a time."""

from __future__ import annotations

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import OptionList, Static

from trainer import wording
from trainer.history import leaks_over
from trainer.records import LeakReport
from trainer.review import deck_of
from trainer.tally import by_game, total
from trainer.ui.background import in_background, stop_if_cancelled
from trainer.ui.bars import BACK, HELP, Hint, KeyBar, TitleBar
from trainer.ui.page import Page, pane
from trainer.ui.results_chart import ResultsChart


class ProgressScreen(Page):
    def compose(self) -> ComposeResult:
        self._games = list(by_game(self.trainer.world.store.tallies()).values())
        self._findings, self._chart = Static(), ResultsChart()
        self._chart.border_title = "Winnings"
        yield TitleBar("Progress")
        with Horizontal():
            yield OptionList(*(Content(played[-1].title) for played in self._games), id="games")
            yield Vertical(pane("EV lost and leaks", self._findings), self._chart)
        yield KeyBar(Hint("↑↓", "deck", "down"), HELP, BACK)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        played, world = self._games[event.option_index], self.trainer.world
        deck = deck_of(world.store.drill(played[-1].id))
        self._chart.show(world.store.results(deck.game_hash), deck.game.rules.pot)
        sightings = world.store.sightings(deck.game_hash)
        work = partial(leaks_over, sightings, deck, world.folders, lambda _: stop_if_cancelled())
        lost = f"EV lost: {total(played).pots_per_100 or 0:.1f}% of the pot a hand."

        def show(report: LeakReport) -> None:
            self._findings.update(Content("\n".join([lost, *wording.leak_lines(report)])))

        in_background(self, "leaks", work, show, self.complain)
