"""A list of the player's own hands, and the screen that shows a chosen few."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList, Static

from trainer.drill.context import Context
from trainer.features.hands import telling
from trainer.features.hands.decisions import Decision
from trainer.features.hands.gradings import SavedHand
from trainer.features.hands.records import HandHistory
from trainer.features.hands.store import HandStore
from trainer.features.hands.ui.hand_screen import screen_of
from trainer.features.hands.verdicts import is_near
from trainer.records.grades import DEPENDS, MISTAKES
from trainer.records.wording import count
from trainer.ui.screen import TrainerScreen
from trainer.ui.widgets.bars import KeyBar, TitleBar
from trainer.ui.widgets.theme import GRADE_MARKS

_PAGE = 100  # More are listed as the cursor nears the end.
_FURTHEST_KEPT = 2000  # The cursor follows its hand to a new place, unless that is further down.


class HandList(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select", "open", tooltip="Show the hand, and each decision's grade.")
    ]

    def __init__(self, context: Context, id: str | None = None) -> None:
        super().__init__(id=id)
        self._game_context = context
        self._keys: Sequence[str] = ()
        self._hands: list[SavedHand] = []  # those listed so far
        self._numbers: Mapping[str, int] = {}
        self._key: str | None = None  # of the highlighted hand
        self.border_title = "Cards, seat, board, pot, result and grade"

    def show(self, keys: Sequence[str], numbers: Mapping[str, int] | None = None) -> None:
        """`numbers` names the decision that matters in each hand. Otherwise it is the costliest."""
        self._keys, self._numbers, self._hands = keys, numbers or {}, []
        index = keys.index(self._key) if self._key in keys[:_FURTHEST_KEPT] else 0
        self.clear_options()
        self._list_more(index + _PAGE)
        self.highlighted = index if self._hands else None

    def on_option_list_option_highlighted(self, moved: OptionList.OptionHighlighted) -> None:
        if (index := self.highlighted) is None:
            return
        if index >= len(self._hands) - _PAGE // 4:
            self._list_more(_PAGE)
        hand = self._hands[index].hand
        self._key, self.border_subtitle = hand.key, Content(telling.setting(hand))

    def on_option_list_option_selected(self, selected: OptionList.OptionSelected) -> None:
        key = self._keys[selected.option_index]
        (saved,) = HandStore(self._game_context.store).hands(
            [key]
        )  # It may have been graded since.
        self.app.push_screen(screen_of(self._game_context, saved, self._numbers.get(key)))

    def _list_more(self, most: int) -> None:
        keys = self._keys[len(self._hands) : len(self._hands) + most]
        more = list(HandStore(self._game_context.store).hands(keys))
        self._hands += more
        self.add_options([_row(saved, self._numbers.get(saved.hand.key)) for saved in more])


def _row(saved: SavedHand, number: int | None) -> Content:
    hand, rows = saved.hand, saved.rows
    cards = f"{hand.cards[:2]} {hand.cards[2:]}" if hand.cards else ""
    position = rows[0].position if rows else ""
    figures = f"{position:<6}{' '.join(hand.board):<14}{hand.pot_text:>8}{hand.result_text:>9}  "
    if number is not None:
        standing = _grade_of(rows[number])
    elif isinstance(hand, HandHistory):
        standing = _standing(rows)
    else:
        grade = saved.worst.grade if saved.worst else "correct"
        standing = Content.styled(f"{GRADE_MARKS[grade]:<3}{telling.standing(saved)}", f"${grade}")
    return Content.assemble((f"{cards:<6}", "bold"), figures, standing)


def _standing(rows: Sequence[Decision]) -> Content:
    """The costliest mistake, or else how far the grading has come."""
    if doubtful := [each for each in rows if each.grade in (*MISTAKES, DEPENDS)]:
        return _grade_of(max(doubtful, key=lambda each: each.lost or 0.0))
    graded = sum(each.grade is not None for each in rows)
    if rows and graded == len(rows):
        if any(each.is_close for each in rows):
            return Content(f"{'≈':<3}no clear mistake")
        return Content.styled(f"{GRADE_MARKS['correct']:<3}no mistake", "$correct")
    told = f"{graded} of {len(rows)} graded" if rows else "no decision of yours"
    return Content.styled(f"{'':<3}{told}", "$muted")


def _grade_of(decision: Decision) -> Content:
    grade, did = decision.grade, f"{decision.street} {decision.action}"
    if grade is None:
        return Content.styled(f"{'':<3}{did}, not graded", "$muted")
    if grade in MISTAKES:
        did += f" lost {decision.lost:,.2f}bb"
    elif is_near(decision):
        return Content(f"{'≈':<3}{did} may lose {decision.lost:,.2f}bb")
    return Content.styled(
        f"{GRADE_MARKS[grade]:<3}{did}{' depends' * (grade == DEPENDS)}", f"${grade}"
    )


class HandsScreen(TrainerScreen):
    DEFAULT_CSS = """
    HandsScreen #lead { margin: 0 1; }
    """

    def __init__(self, context: Context, lead: str, numbers: Mapping[str, int]) -> None:
        """`numbers` has each hand's key, with the number of the decision that matters."""
        super().__init__(context)
        self._lead, self._numbers, self._list = lead, numbers, HandList(context)

    def compose(self) -> ComposeResult:
        yield TitleBar("Your hands", f"{count(len(self._numbers), 'hand')}, costliest first")
        yield from (Static(Content(self._lead), id="lead"), self._list, KeyBar())

    def on_screen_resume(self) -> None:
        self._list.show(list(self._numbers), self._numbers)
