"""The form for a spot of the player's own, and for one hand that was played in it."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Input, Static

from solver.errors import InputError
from solver.game.betting import SEAT_NAMES, SEATS
from solver.holdem.cards import Board
from solver.holdem.ranges import without
from solver.words import duration
from trainer.decks.preflop_ranges import load_ranges
from trainer.drill.context import Context
from trainer.features.hands.entry import OneHand
from trainer.features.hands.grading import grade_typed
from trainer.features.spots.fields import LABELS, Fields, SpotDeck
from trainer.features.spots.typed_hand import typed_hand
from trainer.features.spots.ui.story import story_of
from trainer.records.wording import SEAT_LABELS, share
from trainer.ui.background import complain, in_background
from trainer.ui.destinations import Play
from trainer.ui.dialogs.chooser import Chooser
from trainer.ui.dialogs.waiting import wait_for
from trainer.ui.range_grids import NamedRange, RangeGrids
from trainer.ui.screen import TrainerScreen, go
from trainer.ui.widgets.bars import KeyBar, TitleBar

_SIZES = ("oop.bets", "ip.bets", "raises")
_HAND = ("cards", "seat", "street", "action")
_ROWS = (
    ("board", "title"),
    ("oop.range",),
    ("ip.range",),
    ("pot", "stack"),
    _SIZES,
    _HAND[:-1],
    _HAND[-1:],
)
_START = {"pot": "100", "stack": "300", "oop.bets": "33, 75", "ip.bets": "50, 100", "raises": "100"}
_AMOUNTS = ("pot", "stack")
_TITLE, _SUBTITLE = "Your own spot", "play it, or grade a hand that you played"
_ABOUT_NAMES = "Each range's share of all hands. For another depth, type the stack in big blinds."
_EXAMPLES = {
    "board": "Kh 7d 3h 9d 4d",
    "title": "optional",
    "oop.range": "↓ for a named range, or paste one: TT-77, KQs-K9s, KQo:0.5",
    "ip.range": "↓ for a named range, or paste one: JJ+, AQs+, [50]T8s[/50]",
    "pot": "100, 12.5bb or $27.50",
    "stack": "behind each seat",
    **dict.fromkeys(_SIZES, "none"),
    "cards": "optional",
    "seat": "OOP or IP",
    "street": "the flop?",
    "action": "to grade a hand: check, bet 4bb, call / check, check / …",
}
_HINTS = {
    "board": "Three, four or five cards. To grade a hand that you played, give every card that "
    "you saw, and fill in the last two rows. Without them, you are dealt hands here.",
    "title": "The name to list it under.",
    "oop.range": "The hands of the player who acts first on each street, such as the big blind.",
    "ip.range": "The hands of the player who acts last on each street, such as the button.",
    "pot": "At the start of the first street that you give, in big blinds, money or chips. "
    "Until you type your own, named ranges set the pot and the stack as they are on the flop.",
    "stack": "What the shorter stack has left at the start of that street. Give it in big blinds, "
    "such as 37.5bb, and named ranges come from the solved game nearest to that depth.",
    **dict.fromkeys(
        _SIZES,
        "Sizes for the hands that you are dealt. After a flop, the turn and the river have a 75% "
        "bet. A hand that you played brings its own sizes.",
    ),
    "cards": "Your two cards, such as AhKh, to grade a hand that you played.",
    "seat": "OOP if you acted first on each street, and IP if you acted last.",
    "street": "Flop, turn or river: where the pot, the stack, the ranges and the action start.",
    "action": "Both players' actions in order, with every check. A size is 4bb, $2.50, 300c for "
    "chips, 75% of the pot, or all-in. Write a raise as its total: raise to 12bb.",
}


class Field(Input):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "app.focus_next", "next field"),
        Binding("enter", "screen.solve", "solve and play"),
        Binding("enter", "screen.grade", "grade the hand"),
        Binding("down", "screen.pick_range", "named ranges", tooltip="Pick a named range."),
    ]

    def on_paste(self, event: events.Paste) -> None:
        # Input keeps only the first line of a paste, and ranges often come a hand a line.
        event.text = re.sub(r"\s*[\r\n]+\s*", " ", event.text).replace("\t", " ").strip()


class SpotForm(TrainerScreen):
    DEFAULT_CSS = """
    SpotForm {
        .fields { height: 1; margin-right: 1; }
        &.tall .fields { margin-top: 1; }
        .label { width: 12; padding-right: 1; text-align: right; color: $muted; }
        Field { width: 1fr; padding: 0 1; background: $panel; }
        Field:focus { background: $rule; }
        RangeGrids { height: 1fr; }
        &.tall RangeGrids { margin-top: 1; }
        #message { height: auto; max-height: 3; margin: 0 1; }
        #story { height: 1fr; margin: 1 1 0 1; padding: 0 1; border: round $rule; }
    }
    """

    def __init__(self, context: Context, draft: dict[str, str]) -> None:
        """`draft` keeps what has been typed, for when the form is opened again."""
        super().__init__(context)
        self._draft, self._named = draft, load_ranges(context.folders.ranges)
        self._grids, self._message = RangeGrids(), Static(id="message")
        self._story, self._warnings, self._at_fault = Static(id="story"), "", ""
        self._title_bar = TitleBar(_TITLE, _SUBTITLE)

    def compose(self) -> ComposeResult:
        yield self._title_bar
        for row in _ROWS:
            with Horizontal(classes="fields"):
                for key in row:
                    yield Static(LABELS[key], classes="label")
                    value = self._draft.setdefault(key, _START.get(key, ""))
                    yield Field(value, _EXAMPLES[key], name=key, compact=True)
        yield self._message
        yield self._grids
        yield self._story
        yield KeyBar()

    @property
    def _fields(self) -> Fields:
        return Fields(self._draft, self._named)

    @property
    def _key(self) -> str:
        return (self.focused and self.focused.name) or "board"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("solve", "grade"):
            return self._fields.has_hand == (action == "grade")
        return action != "pick_range" or self._key.endswith(".range")

    def on_input_changed(self, changed: Input.Changed) -> None:
        assert changed.input.name is not None
        name = changed.input.name
        if name in _AMOUNTS and changed.value != self._draft[name]:
            self._draft[f"typed {name}"] = changed.value.strip()
        self._draft[name], self._at_fault = changed.value, ""
        if name in ("board", "oop.range", "ip.range", *_AMOUNTS):
            self._fill_amounts(name)
            self._show_ranges()
        self._estimate_time()
        for key in _SIZES:
            self._field(key).disabled = self._fields.has_hand
        self.refresh_bindings()
        self._show_help()

    def on_descendant_focus(self) -> None:
        self._show_help()

    def action_pick_range(self) -> None:
        field, fields = self._field(self._key), self._fields

        def picked(name: str | None) -> None:
            field.value = name or field.value

        named = fields.named
        blurbs = {each.name: f"{share(each.share):>4}, {each.source}" for each in named.all}
        present = named.find(field.value) or named.all[0]
        self.app.push_screen(Chooser(LABELS[self._key], _ABOUT_NAMES, blurbs, present.name), picked)

    def action_solve(self) -> None:
        if not self.is_active:
            return
        try:
            if self._fields.has_hand:
                grade = partial(grade_typed, typed_hand(self._fields), self.context)
                wait_for(self, "Grading your hand", grade, lambda saved: go(self, OneHand(saved)))
            else:
                spot = SpotDeck(self._draft, self._named)
                solve = partial(self.context.grader, spot.deck)
                wait_for(self, spot.deck.title, solve, lambda _: self._play(spot))
        except InputError as error:
            self._refuse(error)

    action_grade = action_solve  # Enter has two bindings, so that the key bar can name each.

    def _field(self, key: str) -> Field:
        return next(field for field in self.query(Field) if field.name == key)

    def _fill_amounts(self, edited: str) -> None:
        """Fill in the pot and the stack that the ranges imply, unless the player typed them."""
        typed = {key: self._draft.get(f"typed {key}", "") for key in _AMOUNTS}
        amounts = _START | Fields(self._draft | typed, self._named).implied_amounts
        for key in _AMOUNTS:
            if key != edited and not self._draft.get(f"typed {key}"):
                with (field := self._field(key)).prevent(Input.Changed):
                    field.value = self._draft[key] = amounts[key]

    def _estimate_time(self) -> None:
        typed = dict(self._draft)

        def estimate() -> str:
            with suppress(InputError):  # Enter says what is wrong with the form.
                return (
                    f"solving takes about {duration(SpotDeck(typed, self._named).seconds_to_solve)}"
                )
            return ""

        def show(wait: str) -> None:
            if typed == self._draft:
                self._title_bar.show_title(_TITLE, "" if wait else _SUBTITLE)
                self._title_bar.show_status(Content.styled(wait, "bold $primary"))

        if self._fields.has_hand:
            show("")
        else:  # Sizing up a flop's tree is too slow to do between keys.
            in_background(self, "estimate", estimate, show)

    def _show_ranges(self) -> None:
        fields, ranges, warnings = self._fields, [], []
        board: Board = ()
        with suppress(InputError):
            board = fields.board
        for seat in SEATS:
            weights: dict[str, float] = {}
            label = LABELS[f"{SEAT_NAMES[seat]}.range"]
            try:
                if fields.range_text(seat):
                    parsed = fields.range(seat)
                    weights = without(parsed.weights, board)
                    warnings += [f"{label}: {each}" for each in parsed.warnings]
            except InputError as error:
                warnings.append(f"{label}: {error.cause}")
            source = (
                f" ({named.game or named.source})" if (named := fields.named_range(seat)) else ""
            )
            ranges.append(NamedRange(SEAT_LABELS[seat] + source, weights))
        if fields.are_seats_swapped:
            first, last = map(fields.position, SEATS)
            warnings.append(f"{last} acts before {first} after the flop, so swap the ranges")
        self._grids.board, self._warnings = board, "; ".join(warnings)
        self._grids.show(ranges)

    def _show_help(self) -> None:
        """Show the field's hint. In the hand's fields, show the hand in place of the ranges."""
        is_in_hand = self._key in _HAND
        self._grids.display, self._story.display = not is_in_hand, is_in_hand
        if is_in_hand:
            self._story.update(story_of(self._fields))
        if self._at_fault == self._key:
            return
        if self._warnings and self._key not in ("street", "action"):
            self._message.update(Content.styled(self._warnings, "$warning"))
        else:
            self._message.update(Content.styled(_HINTS[self._key], "$muted"))

    def _refuse(self, error: InputError) -> None:
        label = LABELS.get(error.key, "This spot")
        self._message.update(Content.styled(f"{label}: {error.cause}", "bold $error"))
        self._at_fault = error.key if error.key in LABELS else self._key
        self._field(self._at_fault).focus()

    def _play(self, spot: SpotDeck) -> None:
        folder, deck = self.context.folders.decks, spot.deck
        try:
            deck = spot.save(folder)
            self.notify(f"Saved as {deck.name}", markup=False, timeout=2)
        except InputError as error:
            complain(self, error)
        go(self, Play(deck), leaves=True)
