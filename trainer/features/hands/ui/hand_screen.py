"""One of the player's own hands at a glance: its action, and the grade of each decision."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from solver.errors import InputError
from solver.progress import Report
from trainer.decks.catalogue import preflop_deck
from trainer.decks.preflop import PreflopDeck
from trainer.drill.context import Context, Options
from trainer.features.hands import telling
from trainer.features.hands.backlog import Backlog
from trainer.features.hands.decisions import PREFLOP, Decision
from trainer.features.hands.gradings import SavedHand
from trainer.features.hands.records import HandHistory
from trainer.features.hands.store import HandStore
from trainer.features.hands.turns import PlayedDeck, turn_of
from trainer.features.hands.ui.table_screen import DRILL, EXPLORE, TableScreen
from trainer.features.hands.verdicts import reasons_for
from trainer.features.preflop.ui.explorer import ExploreTable
from trainer.records.grades import MISTAKES
from trainer.ui.background import complain, in_background
from trainer.ui.destinations import Play
from trainer.ui.dialogs.waiting import wait_for
from trainer.ui.screen import PickList, TrainerScreen, go
from trainer.ui.widgets.bars import KeyBar, TitleBar
from trainer.ui.widgets.theme import GRADE_MARKS


def screen_of(context: Context, saved: SavedHand, number: int | None = None) -> TrainerScreen:
    """A typed hand has no more to show than its table."""
    if isinstance(saved.hand, HandHistory):
        return OneHandScreen(context, saved, number)
    return TableScreen(context, saved)


class _DecisionList(PickList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select", "at the table", tooltip="Step through it from the flop on.")
    ]
    has_table = False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "select" or self.has_table


class OneHandScreen(TrainerScreen):
    DEFAULT_CSS = """
    OneHandScreen {
        #story { margin: 0 1; max-height: 8; }
        &.tall #story { margin: 1; max-height: 14; }
        _DecisionList#decisions { height: auto; max-height: 8; }
        &.tall _DecisionList#decisions { max-height: 12; }
        VerticalScroll { height: 1fr; padding: 0 1; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        EXPLORE,
        DRILL,
        Binding("s", "grade", "grade", tooltip="Grade this hand's decisions."),
    ]

    def __init__(self, context: Context, saved: SavedHand, number: int | None) -> None:
        """`number` is the decision to start on. Without it, that is the costliest."""
        super().__init__(context)
        assert isinstance(saved.hand, HandHistory)
        self._saved, self._hand, self._rows = saved, saved.hand, saved.rows
        costliest = max(self._rows, key=lambda each: each.lost or 0.0, default=None)
        self._first = costliest.number if costliest and number is None else number
        self._list, self._reasons = _DecisionList(id="decisions"), Static()
        self._list.border_title, self._list.has_table = "Your decisions", not self._hand.reason
        self._list.border_subtitle = Content(telling.setting(self._hand))

    def compose(self) -> ComposeResult:
        yield TitleBar(self._hand.title)
        yield from (Static(_story(self._hand), id="story"), self._list)
        yield from (VerticalScroll(self._reasons), KeyBar())

    def on_screen_resume(self) -> None:
        """The hand may have been graded since it was last shown."""
        (self._saved,) = HandStore(self.context.store).hands([self._hand.key])
        self._rows, at = self._saved.rows, self._list.highlighted
        self._list.set_options([*map(_row, self._rows)])
        self._list.highlighted = self._first if at is None else at
        self._list.display = bool(self._rows)

    @property
    def _decision(self) -> Decision | None:
        return None if self._list.highlighted is None else self._rows[self._list.highlighted]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("explore", "drill"):
            return bool(self._decision and not self._decision.reason)
        return action != "grade" or not all(each.grade or each.reason for each in self._rows)

    def on_option_list_option_highlighted(self) -> None:
        def show(sentences: list[str]) -> None:
            first, *rest = sentences
            self._reasons.update(Content.assemble((first, "bold"), *(f"\n{e}" for e in rest)))

        if decision := self._decision:
            work = partial(reasons_for, self._saved, decision, self.context)
            in_background(self, "reasons", work, show)
        self.refresh_bindings()

    def on_option_list_option_selected(self) -> None:
        assert self._decision is not None
        if self._list.has_table:
            self._attempt(self._open_table)

    def action_grade(self) -> None:
        def work(report: Report) -> None:
            Backlog(self.context, [self._hand.key]).run(report)

        wait_for(self, self._hand.title, work, lambda _: None)

    def action_explore(self) -> None:
        self._attempt(self._explore)

    def action_drill(self) -> None:
        self._attempt(self._drill)

    def _attempt(self, action: Callable[[Decision], None]) -> None:
        assert self._decision is not None
        try:
            action(self._decision)
        except InputError as error:
            complain(self, error)

    def _open_table(self, decision: Decision) -> None:
        turn = None if decision.street == PREFLOP else turn_of(self._saved, decision.number)
        self.app.push_screen(TableScreen(self.context, self._saved, turn))

    def _explore(self, decision: Decision) -> None:
        if decision.street == PREFLOP:
            go(self, ExploreTable(*_solved(decision), decision.cards))
        else:
            go(
                self,
                PlayedDeck(self._saved, self.context).explore(
                    turn_of(self._saved, decision.number)
                ),
            )

    def _drill(self, decision: Decision) -> None:
        if decision.street == PREFLOP:
            deck, line = _solved(decision)
            go(self, Play(deck, Options(line=line)))
        else:
            go(
                self,
                PlayedDeck(self._saved, self.context).drill(turn_of(self._saved, decision.number)),
            )


def _solved(decision: Decision) -> tuple[PreflopDeck, str]:
    """The solved game of a decision before the flop, and its line there."""
    if decision.game is None:
        raise InputError("Grade the hand first, with s.")
    if decision.line is None:
        raise InputError("No solved game has this decision: nobody there plays the hand this way.")
    return preflop_deck(decision.game), decision.line


def _story(hand: HandHistory) -> Content:
    lines = [Content.assemble((f"{at}: ", "bold"), f"{told}.") for at, told in telling.story(hand)]
    return Content("\n").join([Content.styled(telling.holdings(hand), "bold $primary"), *lines])


def _row(decision: Decision) -> Content:
    against = f" ({decision.opponent})" if decision.price and decision.opponent else ""
    did = f"{decision.street.capitalize():<8}{decision.action:<6}{decision.situation + against:<33}"
    if (grade := decision.grade) is None:
        return Content.assemble(
            "   ", did, ("not graded" + " yet" * (not decision.reason), "$muted")
        )
    if decision.is_close and grade == "correct":
        return Content(f"{'≈':<3}{did}too close to call")
    told = grade + f", lost {decision.lost or 0:,.2f}bb" * (grade in MISTAKES)
    return Content.assemble((f"{GRADE_MARKS[grade]:<3}", f"${grade}"), did, (told, f"${grade}"))
