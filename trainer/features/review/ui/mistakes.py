"""Mistakes, costliest first, and the screen that lists them. It never shows the right answer."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import ClassVar

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from trainer.decks.deck import deck_of
from trainer.decks.preflop import preflop_deck_of
from trainer.drill.context import Context, Options
from trainer.features.builds.records import BuildVerdict
from trainer.records.answer import Mistake
from trainer.records.tally import PUZZLES
from trainer.records.villain import GTO
from trainer.store.store import Store
from trainer.ui.destinations import Destination, Play
from trainer.ui.screen import TrainerScreen, go
from trainer.ui.widgets.bars import KeyBar, TitleBar
from trainer.ui.widgets.theme import GRADE_MARKS

# Takes the mistakes, the index of the first to show, and whether to retry it at once.
ReviewOf = Callable[[Sequence[Mistake], int, bool], Destination]
DRILL_FROM_HERE = Binding(
    "d", "drill", "drill from here", tooltip="Deal new hands at that decision."
)


def drill_from(mistake: Mistake) -> Play | None:
    """Return a drill from the mistake's node, with the same villain. None if it has no deck."""
    drill, line = mistake.record.drill, getattr(mistake.record.question, "line", None)
    if drill.kind == "preflop":
        return Play(preflop_deck_of(drill), Options(line=line))
    if line is None or drill.kind != "deck" or drill.deck == PUZZLES:
        return None
    villain = replace(drill.opponent, is_mystery=False)
    return Play(deck_of(drill), Options(line=line, own_villain=villain))


class MistakeList(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select", "step through", tooltip="Open the mistake."),
        Binding("t", "retry", "try again", tooltip="Try it again, with the answer hidden."),
        DRILL_FROM_HERE,
    ]

    def __init__(self, store: Store, drill_id: str | None, review: ReviewOf) -> None:
        super().__init__()
        self._store, self._drill_id, self._review = store, drill_id, review
        self.mistakes: list[Mistake] = []

    def reload(self) -> None:
        """Retries change the marks, so a screen calls this whenever it comes back into view."""
        self.mistakes = self._store.mistakes(self._drill_id, by_kind=True)
        index = self.highlighted or 0
        self.border_title = "Mistakes: % of pot lost"
        self.set_options([self._describe(mistake) for mistake in self.mistakes])
        if self.mistakes:
            self.highlighted = min(index, len(self.mistakes) - 1)
        else:
            self.add_option(Option(Content.styled("No mistakes.", "$correct"), disabled=True))
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self.mistakes)

    def on_option_list_option_selected(self) -> None:
        self.action_retry(at_once=False)

    def action_retry(self, at_once: bool = True) -> None:
        if self.highlighted is not None:
            go(self, self._review(self.mistakes, self.highlighted, at_once))

    def action_drill(self) -> None:
        if self.highlighted is not None and (play := drill_from(self.mistakes[self.highlighted])):
            go(self, play)
        else:
            self.notify("That question is in no deck to drill from.")

    def _describe(self, mistake: Mistake) -> Content:
        record = mistake.record
        verdict, subject, where = record.verdict, record.question.subject, record.question.where
        lost = "" if verdict.pots_lost is None else f"{verdict.pots_lost:.1%}"
        did = verdict.did
        if isinstance(verdict, BuildVerdict):
            lost, did = f"{verdict.leak / verdict.starting_pot:.1%}", "leaks"
        if (villain := record.drill.opponent).name not in ("", GTO):
            where += f" · {villain.true_name}"
        if self._drill_id is None:
            where += f" · {record.drill.title} · {record.answered_at.astimezone():%d %b}"
        return Content.assemble(
            (f"{GRADE_MARKS[verdict.grade]:<2}{lost:>8}", f"bold ${verdict.grade}"),
            (f"  {subject} ", "bold"),
            did,
            (f"  ×{mistake.times:,}" if mistake.times > 1 else "", "bold $secondary"),
            (f"\n{'✓ put right' if mistake.put_right else '':<12}", "$correct"),
            (where, "$muted"),
        )


class MistakesScreen(TrainerScreen):
    def __init__(self, context: Context, drill_id: str | None, review: ReviewOf) -> None:
        super().__init__(context)
        self._drill_id, self._review = drill_id, review

    def compose(self) -> ComposeResult:
        yield TitleBar("Review", "all drills" if self._drill_id is None else "one drill")
        yield MistakeList(self.context.store, self._drill_id, self._review)
        yield KeyBar()

    def on_screen_resume(self) -> None:
        listed = self.query_one(MistakeList)
        listed.reload()
        right = sum(mistake.put_right for mistake in listed.mistakes)
        status = Content.assemble(
            (f"{right}/{len(listed.mistakes)}", "bold"), (" put right", "$muted")
        )
        self.query_one(TitleBar).show_status(status)
