"""The ladder of opponents, with the medal won against each."""

from __future__ import annotations

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from trainer.drill.context import Context
from trainer.features.ladder.rungs import Rung, ladder, next_rung
from trainer.features.ladder.stats import finished_matches
from trainer.records.tally import MatchTally
from trainer.records.wording import count
from trainer.ui.destinations import Destination
from trainer.ui.screen import PickList, TrainerScreen, go, pane
from trainer.ui.widgets.bars import KeyBar, TitleBar

_MEDAL_COLOURS = {"gold": "$primary", "silver": "$foreground", "bronze": "$mistake"}


class RungList(PickList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select", "play the match", tooltip="Play a match against this opponent.")
    ]


class LadderScreen(TrainerScreen):
    DEFAULT_CSS = """
    LadderScreen {
        RungList { width: 42; }
        &.wide RungList { width: 56; }
        &.wide #about { padding: 1 3; }
    }
    """

    def __init__(self, context: Context, match_against: Callable[[Rung], Destination]) -> None:
        super().__init__(context)
        self._match_against = match_against
        self._rungs, self._matches = list(ladder().values()), list[MatchTally]()
        self._list, self._about = RungList(), Static()

    def compose(self) -> ComposeResult:
        yield TitleBar("Opponents", "easiest first")
        yield Horizontal(self._list, pane("", self._about, "about"))
        yield KeyBar()

    def on_screen_resume(self) -> None:
        index, self._matches = self._list.highlighted, finished_matches(self.context.store)
        following = next_rung(self._matches)
        self._list.set_options(self._row(rung, rung is following) for rung in self._rungs)
        self._list.highlighted = self._rungs.index(following) if index is None else index

    def on_option_list_option_highlighted(self, event: RungList.OptionHighlighted) -> None:
        rung = self._rungs[event.option_index]
        record = f"A match is {rung.length} hands."
        if (best := rung.best(self._matches)) is not None:
            played = (
                count(times, "time") if (times := len(rung.among(self._matches))) > 1 else "once"
            )
            record += f" You have played it {played}. At your best, {rung.told(best)}."
        parts = [
            Content.styled(f"It {rung.plays}.", "bold $primary"),
            Content(rung.spot),
            Content.styled(
                f"{rung.terms} Only your decisions count, not who wins the pot.", "$secondary"
            ),
            Content.styled(record, "$muted"),
        ]
        self.query_one("#about").border_title = Content(rung.full_title)
        self._about.update(Content("\n\n").join(parts))

    def on_option_list_option_selected(self, event: RungList.OptionSelected) -> None:
        go(self, self._match_against(self._rungs[event.option_index]))

    def _row(self, rung: Rung, is_next: bool) -> Content:
        medal = rung.medal(rung.best(self._matches))
        return Content.assemble(
            (f"{self._rungs.index(rung) + 1} ", "$muted"),
            (rung.title, "bold"),
            f", {rung.game}",
            (f"  ● {medal}", f"bold {_MEDAL_COLOURS[medal]}") if medal else "",
            (" ◀ next" * (is_next and not medal), "$primary"),
            (f"\n  {rung.habit}", "$muted"),
        )
