"""The list of the player's own hands, with their totals."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList, Static

from solver.errors import InputError
from solver.progress import Report
from trainer.decks.preflop_ranges import load_ranges
from trainer.drill.context import Context
from trainer.features.hands import telling
from trainer.features.hands.files import Text
from trainer.features.hands.grading import Backlog
from trainer.features.hands.gradings import SavedHand
from trainer.features.hands.overview import Loss, Overview, whole_overview
from trainer.features.hands.reading import Reading, read_into
from trainer.features.hands.records import HandHistory
from trainer.features.hands.spots import NOT_JUDGED
from trainer.features.hands.store import HandStore
from trainer.features.hands.ui.dialogs import AddDialog, texts_of
from trainer.features.hands.ui.who import ask_who
from trainer.features.review.ui.mistakes import drill_from
from trainer.records.answer import Mistake
from trainer.ui.background import complain, in_background
from trainer.ui.destinations import Destination
from trainer.ui.dialogs.reading import ReadingDialog, definitions, section
from trainer.ui.dialogs.waiting import wait_for
from trainer.ui.screen import TrainerScreen, go
from trainer.ui.widgets.bars import KeyBar, TitleBar
from trainer.ui.widgets.theme import GRADE_MARKS

_PAGE = 200  # More are listed as the cursor nears the end.
_MOST_SKIPPED_SHOWN = 200
_COLUMNS = f"  {'Cards':<6}{'Board':<14}{'Pot':>8}{'Result':>9}  Grade"
# At 80 columns, this is the room that a row leaves. Enter shows the whole reason.
_WIDEST_STANDING = 33
_WELCOME = (
    "Grade the hands that you really played, and drill the mistakes.\n\n"
    "Press a to add a PokerStars or GGPoker hand history: a file, a folder or a zip. "
    "Or paste one here."
)


class _HandList(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select", "step through", tooltip="Open the hand.")
    ]


class YourHandsScreen(TrainerScreen):
    DEFAULT_CSS = """
    YourHandsScreen {
        #columns { color: $muted; }
        #totals { margin: 0 1; }
        #welcome { height: 1fr; padding: 0 8; content-align: center middle; text-align: center; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a", "add", "add hands", tooltip="Add a file, a folder or pasted hands."),
        Binding("s", "grade", "grade all", tooltip="Solve and grade them, largest pot first."),
        Binding("d", "drill", "drill", tooltip="Deal new hands at its costliest decision."),
    ]

    def __init__(self, context: Context, one_hand: Callable[[SavedHand], Destination]) -> None:
        super().__init__(context)
        self._one_hand = one_hand
        self._store, self._overview = HandStore(context.store), Overview()
        self._keys: list[str] = []
        self._hands: list[SavedHand] = []  # those listed so far
        self._key: str | None = None  # of the hand to highlight when the list is next shown
        self._list, self._totals = _HandList(), Static(id="totals")
        self._columns, self._welcome = (
            Static(_COLUMNS, id="columns"),
            Static(_WELCOME, id="welcome"),
        )

    def compose(self) -> ComposeResult:
        self._welcome.display = self._columns.display = False
        yield TitleBar("Your hands")
        yield from (self._welcome, self._columns, self._list, self._totals)
        yield KeyBar()

    @property
    def _chosen(self) -> SavedHand | None:
        return None if self._list.highlighted is None else self._hands[self._list.highlighted]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "drill":
            return bool(self._chosen and self._chosen.is_graded and self._chosen.standing)
        return action != "grade" or bool(self._overview.waiting)

    def on_screen_resume(self) -> None:
        def work() -> tuple[list[str], Overview]:
            return self._store.listed(), whole_overview(self._store)

        in_background(self, "list", work, lambda found: self._show(*found))

    def on_paste(self, event: events.Paste) -> None:
        try:
            self._read(texts_of(event.text))
        except InputError as error:
            complain(self, error)

    def on_option_list_option_highlighted(self, moved: OptionList.OptionHighlighted) -> None:
        if moved.option_index >= len(self._hands) - _PAGE // 4:
            self._list_more(_PAGE)
        if self._chosen:
            hand = self._chosen.hand
            self._key, self._list.border_subtitle = hand.key, Content(telling.setting(hand))
        self.refresh_bindings()

    def on_option_list_option_selected(self, selected: OptionList.OptionSelected) -> None:
        hand = (saved := self._hands[selected.option_index]).hand
        if hand.reason and isinstance(hand, HandHistory):
            parts = [
                *section(telling.setting(hand), f"Not graded: {hand.reason}."),
                *definitions("The action", dict(telling.story(hand))),
            ]
            self.app.push_screen(ReadingDialog(hand.title, parts))
        else:
            go(self, self._one_hand(saved))

    def action_add(self) -> None:
        self.app.push_screen(AddDialog(), self._read)

    def action_grade(self) -> None:
        def work(report: Report) -> int:
            named = load_ranges(self.context.folders.ranges)
            backlog = Backlog(self._store.hands(self._store.gradable()), named, self.context)
            while backlog.grade_next(report):
                pass
            return backlog.done

        def from_top(*_: object) -> None:
            self._key = None

        title = "Largest pots first. Each is saved as it is done."
        wait_for(self, title, work, from_top, from_top)

    def action_drill(self) -> None:
        assert self._chosen and self._chosen.grading
        answers = self._store.answers(self._chosen.grading)
        costliest = max(answers, key=lambda each: each.verdict.pots_lost or 0, default=None)
        if costliest and (play := drill_from(Mistake(costliest, None, put_right=False))):
            go(self, play)

    def _read(self, texts: Iterable[Text] | None) -> None:
        if texts is not None:
            wait_for(self, "Your hands", partial(read_into, self._store, texts), self._ask)

    def _ask(self, reading: Reading) -> None:
        ask_who(self, reading.question, self._store, partial(self._tell, reading))

    def _tell(self, reading: Reading) -> None:
        self._key = next(iter(reading.keys)) if len(reading.keys) == 1 else None
        if not reading.skipped:
            self.notify(reading.text, markup=False)
            return
        rows = [each.text for each in reading.skipped[:_MOST_SKIPPED_SHOWN]]
        if more := len(reading.skipped) - len(rows):
            rows.append(f"…and {more:,} more. `akq hands PATH` lists them all.")
        self.app.push_screen(ReadingDialog("Add hands", section(reading.text, "\n".join(rows))))

    def _show(self, keys: list[str], overview: Overview) -> None:
        key = self._key
        self._keys, self._overview, self._hands = keys, overview, []
        index = self._keys.index(key) if key in self._keys[: 10 * _PAGE] else 0
        self._list.clear_options()
        self._list_more(index + _PAGE)
        self._welcome.display = not self._hands
        self._list.display = self._columns.display = bool(self._hands)
        self._list.highlighted = index if self._hands else None
        self.set_focus(self._list if self._hands else None)
        self._totals.update(_totals(self._overview))
        self.query_one(TitleBar).show_title("Your hands", self._overview.counts * bool(self._hands))
        self.refresh_bindings()

    def _list_more(self, most: int) -> None:
        more = list(self._store.hands(self._keys[len(self._hands) : len(self._hands) + most]))
        self._hands += more
        self._list.add_options([*map(_row, more)])


def _row(saved: SavedHand) -> Content:
    hand, mark, style = saved.hand, "", "$muted"
    if saved.grading and saved.is_graded:
        grade = saved.worst.grade if saved.worst else "correct"
        mark, style = f"{GRADE_MARKS[grade]:<3}", f"${grade}"
    cards = f"{hand.cards[:2]} {hand.cards[2:]}" if hand.cards else ""
    figures = f"{' '.join(hand.board):<14}{hand.pot_text:>8}{hand.result_text:>9}  "
    return Content.assemble(
        (f"{cards:<6}", "bold"),
        figures,
        (mark + _standing(saved, _WIDEST_STANDING - len(mark)), style),
    )


def _standing(saved: SavedHand, room: int) -> str:
    if len(told := telling.standing(saved)) <= room:
        return told
    if saved.lacks_ranges:
        return "too far from 100bb deep"
    return "could not be graded" if saved.reason else told.partition(":")[0]


def _totals(overview: Overview) -> Content:
    def listed(losses: list[Loss]) -> str:
        return ", ".join(f"{each.name} {each.big_blinds:,.2f}bb" for each in losses)

    rows: dict[str, str] = {}
    for totals in overview.totals:
        rows[f"{totals.name}, lost by street"] = listed(totals.by_street)
        rows[f"{totals.name}, lost by kind"] = listed(totals.by_kind)
    rows["Left out"] = overview.left_out
    rows["Cannot be graded"] = ", ".join(f"{why} ({n:,})" for why, n in overview.not_graded)
    lines = [Content.assemble((f"{name}: ", "bold"), text) for name, text in rows.items() if text]
    return Content("\n").join([*lines, Content.styled(NOT_JUDGED, "$muted")])
