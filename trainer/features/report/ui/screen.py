"""The report on the player's own hands. It fills in while they are graded."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import ContentSwitcher, OptionList, Static
from textual.worker import Worker

from solver.errors import InputError
from solver.progress import Progress
from trainer.drill.context import Context
from trainer.features.hands.backlog import Backlog
from trainer.features.hands.files import Text
from trainer.features.hands.store import HandStore
from trainer.features.hands.ui.adding import add_hands
from trainer.features.hands.ui.dialogs import AddDialog, texts_of
from trainer.features.hands.ui.hand_list import HandList, HandsScreen
from trainer.features.hands.ui.hand_screen import screen_of
from trainer.features.report import telling
from trainer.features.report.filters import Filters
from trainer.features.report.leaks import Leak
from trainer.features.report.report import HandsReport, usual_filters
from trainer.features.report.ui.charts import ErrorGrid, LossTable, TimeChart
from trainer.features.report.ui.filter_menu import ask_for_filter
from trainer.records.wording import count
from trainer.ui.background import complain, in_background, stop_if_cancelled
from trainer.ui.destinations import Destination
from trainer.ui.screen import PickList, TrainerScreen, go
from trainer.ui.widgets.bars import KeyBar, TitleBar
from trainer.ui.widgets.selector import Selector

_PAGES = {
    "leaks": "Leaks",
    "table": "Positions",
    "grid": "Preflop",
    "time": "Over time",
    "hands": "Hands",
}
_SECONDS_BETWEEN_TICKS = 0.5
# While hands are graded, the report is made again after this many times as long as it last took.
_PATIENCE, _LEAST_SECONDS = 20, 3.0
_BAR_WIDTH = 8
_MOST_LEAKS = 30  # A filter shows the smaller ones.
_WELCOME = (
    "Find the leaks in the hands that you really played, and drill them.\n\n"
    "Press a to add hand histories: a file, a folder or a zip. Or paste some here."
)


class LeakList(PickList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select", "its hands", tooltip="List the hands that show this leak.")
    ]


class ReportScreen(TrainerScreen):
    DEFAULT_CSS = """
    ReportScreen {
        Selector { height: 1; margin-left: 1; }
        ContentSwitcher { height: 1fr; }
        Picture { height: 1fr; margin-top: 1; }
        LeakList { text-wrap: wrap; }
        #notes { height: auto; max-height: 3; padding: 0 1; }
        #empty { height: 1fr; padding: 0 8; content-align: center middle; text-align: center; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("d", "drill", "drill", tooltip="Practise the leak's spot with fresh cards."),
        Binding("s", "grade", "grade", tooltip="Grade all that waits. The report fills in."),
        Binding("s", "stop", "stop grading", tooltip="What is graded so far stays saved."),
        Binding("f", "filter", "filter", tooltip="By position, pot, street, stakes, date or game."),
        Binding("a", "add", "add hands", tooltip="Add a file, a folder or pasted hands."),
        Binding("tab,right", "turn(1)", priority=True, tooltip="Go to the next page."),
        Binding("shift+tab,left", "turn(-1)", priority=True),
    ]

    def __init__(self, context: Context, drill: Callable[[Leak], Destination]) -> None:
        super().__init__(context)
        self._drill = drill
        self._filters: Filters | None = None  # None until the player sets one.
        self._report: HandsReport | None = None
        self._leaks: list[Leak] = []
        self._grading: Worker[None] | None = None
        self._progress, self._stale_at, self._saved = Progress("Grading"), 0.0, 0
        self._title_bar, self._notes = TitleBar("Your hands"), Static(id="notes")
        self._page = Selector("page", "tab", "", _PAGES, "leaks")
        self._leak_list, self._hand_list = LeakList(id="leaks"), HandList(context, id="hands")
        self._pictures = LossTable(id="table"), ErrorGrid(id="grid"), TimeChart(id="time")
        self._empty = Static(id="empty")
        self._switcher = ContentSwitcher(
            self._leak_list, *self._pictures, self._hand_list, self._empty, initial="empty"
        )

    def compose(self) -> ComposeResult:
        yield from (self._title_bar, self._page, self._switcher, self._notes, KeyBar())

    def on_mount(self) -> None:
        self.set_interval(_SECONDS_BETWEEN_TICKS, self._tick)

    def on_screen_resume(self) -> None:
        self._load()

    @property
    def _leak(self) -> Leak | None:
        at = self._leak_list.highlighted
        return self._leaks[at] if self._switcher.current == "leaks" and at is not None else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        allowed = {
            "drill": self._leak,
            "grade": self._saved and not self._grading,
            "stop": self._grading,
            "filter": self._saved,
            "turn": self._saved,
        }
        return bool(allowed.get(action, True))

    def on_paste(self, event: events.Paste) -> None:
        try:
            self._read(texts_of(event.text))
        except InputError as error:
            complain(self, error)

    def on_selector_changed(self) -> None:
        self._load()

    def on_option_list_option_selected(self, selected: OptionList.OptionSelected) -> None:
        if selected.option_list is self._leak_list and (leak := self._leak):
            self.app.push_screen(HandsScreen(self.context, telling.text(leak), leak.numbers))

    def action_turn(self, by: int) -> None:
        pages = list(_PAGES)
        self._page.choose(pages[(pages.index(self._page.chosen) + by) % len(pages)])

    def action_drill(self) -> None:
        assert self._leak is not None
        go(self, self._drill(self._leak))

    def action_filter(self) -> None:
        def use(filters: Filters) -> None:
            self._filters = filters
            self._load()

        assert self._report is not None
        ask_for_filter(self, self._report, use)

    def action_add(self) -> None:
        self.app.push_screen(AddDialog(), self._read)

    def action_grade(self) -> None:
        def note(progress: Progress) -> None:
            stop_if_cancelled()
            self._progress = progress

        def work() -> None:
            Backlog(self.context).run(note)

        def failed(error: Exception) -> None:
            complain(self, error)
            self.action_stop()

        def ended(_: object) -> None:
            self.notify("All that can be graded is graded.")
            self.action_stop()

        self._progress = Progress("Grading")
        self._grading = in_background(self, "grading", work, ended, failed)
        self._show_notes()

    def action_stop(self) -> None:
        self.workers.cancel_group(self, "grading")
        self._grading = None
        self._load()

    def _read(self, texts: Iterable[Text] | None) -> None:
        if texts is not None:
            add_hands(self, texts, self._added)

    def _added(self, keys: list[str]) -> None:
        """A hand that was added alone is the one that the player wants to see."""
        if len(keys) == 1:
            (saved,) = HandStore(self.context.store).hands(keys)
            self.app.push_screen(screen_of(self.context, saved))
        self._load()

    def _tick(self) -> None:
        if self._grading and self.is_active:
            self._show_notes()
            # The list of hands is left alone, so that it does not move under the cursor.
            if time.monotonic() > self._stale_at and self._page.chosen != "hands":
                self._load()

    def _load(self) -> None:
        """Work out the page in view, from a new report if the hands or the filters have changed."""
        store, page, filters, began = (
            self.context.store,
            self._page.chosen,
            self._filters,
            time.monotonic(),
        )
        self._stale_at = float("inf")

        def work() -> tuple[HandsReport, int, list[str]]:
            report = self._report
            if not (report and report.is_current and filters in (None, report.filters)):
                report = HandsReport(store, filters or usual_filters(store))
            # These are slow and kept once found, so find them here and not while drawing.
            if page == "leaks":
                list(map(telling.advice, report.leaks[:_MOST_LEAKS]))
            getattr(report, {"grid": "preflop_errors", "time": "periods"}.get(page, "losses"))
            keys = report.tallies.keys() if page == "hands" else []
            return report, HandStore(store).count(), keys

        in_background(self, "report", work, partial(self._show, page, began))

    def _show(self, page: str, began: float, found: tuple[HandsReport, int, list[str]]) -> None:
        is_first, now = self._report is None, time.monotonic()
        self._report, self._saved, keys = report, saved, _ = found
        self._stale_at = now + max(_PATIENCE * (now - began), _LEAST_SECONDS)
        if is_first and saved and not report.hands:  # Only typed or watched hands are saved.
            self._page.choose("hands")
        self._title_bar.show_title("Your hands", report.counts * bool(report.hands))
        self._title_bar.show_status(Content.styled(report.filters.text * bool(saved), "$primary"))
        self._page.display = bool(saved)
        self._page.repaint()
        if page == "leaks":
            self._show_leaks(report.leaks[:_MOST_LEAKS])
        elif page == "hands":
            self._hand_list.show(keys)
        else:
            next(each for each in self._pictures if each.id == page).show(report)
        has_content = {"leaks": self._leaks, "hands": keys}.get(page, report.hands)
        self._empty.update(Content(self._why_empty(report)))
        self._switcher.current = page if has_content else "empty"
        lists = {"leaks": self._leak_list, "hands": self._hand_list}
        self.set_focus(lists.get(page) if has_content else None)
        self._show_notes()

    def _why_empty(self, report: HandsReport) -> str:
        if not self._saved:
            return _WELCOME
        told = [report.no_leak_note, report.loss_note, report.river_note]
        if report.waiting and not self._grading:
            told.append(f"Press s to grade {count(report.waiting, 'decision')}.")
        return "\n\n".join(filter(None, told))

    def _show_leaks(self, leaks: list[Leak]) -> None:
        before, listed = self._leak, self._leak_list
        if leaks == self._leaks:
            return
        self._leaks = leaks
        most = max((leak.cost for leak in leaks), default=0) or 1
        rows = (_leak_row(rank, leak, most) for rank, leak in enumerate(leaks, 1))
        listed.set_options([part for row in rows for part in (row, None)][:-1])
        same = (
            at
            for at, leak in enumerate(leaks)
            if before and (leak.spot, leak.move) == (before.spot, before.move)
        )
        listed.highlighted = next(same, 0) if leaks else None

    def _show_notes(self) -> None:
        report, progress, rows = self._report, self._progress, []
        if report and self._page.chosen != "hands":
            notes = f"{report.rate_note} {report.estimate_note}".strip()
            rows += [Content.styled(notes, "$muted")] * bool(notes)
        if self._grading:
            done = "" if progress.done is None else f" {progress.done:.0%}"
            detail = f": {progress.detail}" * bool(progress.detail)
            rows.insert(0, Content.assemble((f"{progress.stage}{done}", "bold $primary"), detail))
        self._notes.display = bool(rows)
        self._notes.update(Content("\n").join(rows))
        self.refresh_bindings()


def _leak_row(rank: int, leak: Leak, most: float) -> Content:
    bar, least = "━" * round(_BAR_WIDTH * leak.cost / most), telling.least(leak)
    return Content.assemble(
        (f"{rank}. {telling.figure(leak.cost)}bb per 100 ".ljust(19), "bold $mistake"),
        (bar.ljust(_BAR_WIDTH + 1), "$mistake"),
        (telling.sample(leak) + f"; it costs at least {least}" * bool(least), "$muted"),
        "\n",
        (telling.habit(leak), "bold"),
        f" {telling.comparison(leak)} {telling.price(leak)}\n",
        (telling.advice(leak), "$correct"),
    )
