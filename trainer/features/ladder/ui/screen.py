"""The ladder of opponents, with the medal won against each, and the endless run below it."""

from __future__ import annotations

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from trainer.drill.context import Context
from trainer.features.ladder.opponents import Opponent, finished_matches, ladder, next_opponent
from trainer.features.ladder.run.rules import ABOUT, TERMS, TITLE, best_run
from trainer.records.tally import MatchTally
from trainer.records.wording import count
from trainer.ui.destinations import Destination
from trainer.ui.screen import PickList, TrainerScreen, go, pane
from trainer.ui.widgets.bars import KeyBar, TitleBar

_MEDAL_COLOURS = {"gold": "$primary", "silver": "$foreground", "bronze": "$mistake"}


class OpponentList(PickList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select", "play", tooltip="Play this match, or start the run.")
    ]


class LadderScreen(TrainerScreen):
    DEFAULT_CSS = """
    LadderScreen {
        OpponentList { width: 42; }
        &.wide OpponentList { width: 56; }
        &.wide #about { padding: 1 3; }
    }
    """

    def __init__(
        self, context: Context, match_against: Callable[[Opponent], Destination], run: Destination
    ) -> None:
        super().__init__(context)
        self._match_against, self._run = match_against, run
        self._best_run: int | None = None
        self._opponents, self._matches = list(ladder().values()), list[MatchTally]()
        self._list, self._about = OpponentList(), Static()

    def compose(self) -> ComposeResult:
        yield TitleBar("Opponents", "easiest first")
        yield Horizontal(self._list, pane("", self._about, "about"))
        yield KeyBar()

    def on_screen_resume(self) -> None:
        index, self._matches = self._list.highlighted, finished_matches(self.context.store)
        following = next_opponent(self._matches)
        self._best_run = best_run(self.context.store)
        rows = [self._row(opponent, opponent is following) for opponent in self._opponents]
        self._list.set_options([*rows, self._run_row()])
        self._list.highlighted = self._opponents.index(following) if index is None else index

    def on_option_list_option_highlighted(self, event: OpponentList.OptionHighlighted) -> None:
        if event.option_index < len(self._opponents):
            self._show_match(self._opponents[event.option_index])
            return
        best = self._best_run
        record = "" if best is None else f"Your best run is {count(best, 'point')}."
        self._show(TITLE, "How far can you climb?", ABOUT, TERMS, record)

    def on_option_list_option_selected(self, event: OpponentList.OptionSelected) -> None:
        is_match = event.option_index < len(self._opponents)
        go(
            self,
            self._match_against(self._opponents[event.option_index]) if is_match else self._run,
        )

    def _show_match(self, opponent: Opponent) -> None:
        record = f"A match is {opponent.length} hands."
        if (best := opponent.best(self._matches)) is not None:
            times = len(opponent.among(self._matches))
            played = count(times, "time") if times > 1 else "once"
            record += f" You have played it {played}. At your best, {opponent.told(best)}."
        self._show(
            opponent.full_title, f"It {opponent.plays}.", opponent.spot, opponent.terms, record
        )

    def _show(self, title: str, lead: str, about: str, terms: str, record: str) -> None:
        parts = [
            Content.styled(lead, "bold $primary"),
            Content(about),
            Content.styled(
                f"{terms} Only your decisions count, not who wins the pot.", "$secondary"
            ),
            Content.styled(record, "$muted"),
        ]
        self.query_one("#about").border_title = Content(title)
        self._about.update(Content("\n\n").join(parts))

    def _run_row(self) -> Content:
        best = "" if self._best_run is None else f"  best {self._best_run:,}"
        return Content.assemble(
            ("∞ ", "$muted"),
            (TITLE, "bold"),
            (best, "bold $primary"),
            ("\n  Read made-up villains, one by one", "$muted"),
        )

    def _row(self, opponent: Opponent, is_next: bool) -> Content:
        medal = opponent.medal(opponent.best(self._matches))
        return Content.assemble(
            (f"{self._opponents.index(opponent) + 1} ", "$muted"),
            (opponent.title, "bold"),
            f", {opponent.game}",
            (f"  ● {medal}", f"bold {_MEDAL_COLOURS[medal]}") if medal else "",
            (" ◀ next" * (is_next and not medal), "$primary"),
            (f"\n  {opponent.habit}", "$muted"),
        )
