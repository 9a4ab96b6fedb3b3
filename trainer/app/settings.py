"""The settings of the next drill: seat, length, villain, and whether to roll."""

from __future__ import annotations

from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from trainer.decks.deck import ALTERNATE, DEFAULT_HANDS, Deck, seats_of
from trainer.decks.topic import Topic
from trainer.drill.context import Options
from trainer.records.villain import BLURBS, FLAWLESS, FLAWS, GTO, MYSTERY
from trainer.ui.dialogs.chooser import Chooser
from trainer.ui.widgets.canvas import CHOSEN, KEY, MUTED, Canvas, Picture
from trainer.ui.widgets.selector import Selector

if TYPE_CHECKING:
    from trainer.grading.grader import Grader

_SEATS = {"ip": "IP", "oop": "OOP", ALTERNATE: "alternate"}
_LENGTHS = {str(hands): str(hands) for hands in (10, DEFAULT_HANDS, 50, 100)}
_SWITCH = {"off": "off", "on": "on"}
_STRENGTHS = {str(percent): str(percent) for percent in (25, 50, 75, 100)}


class VillainLabel(Picture[str]):
    shown = GTO

    def draw(self, canvas: Canvas, villain: str) -> None:
        spans = [("v", KEY), (" Villain ", MUTED), (f"[{villain}]", CHOSEN)]
        canvas.link(0, 0, spans, lambda: self.app.simulate_key("v"))


class Settings(Vertical):
    def __init__(self) -> None:
        super().__init__()
        self._seat = Selector("seat", "s", "Seat", _SEATS, ALTERNATE)
        self._hands = Selector("hands", "h", "Hands", _LENGTHS, str(DEFAULT_HANDS))
        self._strength = Selector("strength", "f", "Flaw %", _STRENGTHS, "50")
        self._roll = Selector("roll", "m", "Roll", _SWITCH, "off")
        self._focus = Selector("focus", "o", "Focus", _SWITCH, "off")
        self._villain = VillainLabel(id="villain")
        self._strength.display = False

    def compose(self) -> ComposeResult:
        yield Horizontal(self._seat, self._hands, self._roll)
        yield Horizontal(self._villain, self._focus, self._strength)

    def options(self) -> Options:
        """Return the options from the settings that are showing. Hidden ones are ignored."""
        seat, strength = self._seat, self._strength
        return Options(
            seat=seat.chosen if seat.display else None,
            hands=int(self._hands.chosen),
            villain=self._villain.shown if self._villain.display else None,
            strength=int(strength.chosen) / 100 if strength.display else None,
            rolls=self._roll.display and self._roll.chosen == "on",
            focus=self._focus.display and self._focus.chosen == "on",
        )

    def suit(self, topic: Topic) -> None:
        for setting in (self._seat, self._roll, self._villain, self._focus, self._strength):
            setting.display = setting.id in topic.options
        self._seat.display &= topic.kind != "preflop"  # Its seats are not IP and OOP.
        self._hands.suggest(str(topic.hands))
        if isinstance(topic, Deck):
            self._focus.display = topic.seed is None  # It would change a homework's deals.
            self._seat.suggest(topic.seat)
            self._set_villain(topic.villain)

    def on_selector_changed(self, changed: Selector.Changed) -> None:
        # Another seat may not offer the flaw.
        if changed.selector is self._seat and self._villain.shown in FLAWS:
            self._set_villain(GTO)

    def choose_villain(self, grader: Grader) -> None:
        from trainer.villains.roster import named, on_offer  # Home opens without numpy.

        names = on_offer(grader.deck, grader.equilibrium, seats_of(self._seat.chosen))
        blurbs = {name: BLURBS.get(name) or named(grader.deck, name).blurb for name in names}
        lead = "A flawed villain is offered only where your seat lets it show its flaw."
        chooser = Chooser("Villain", lead, blurbs, self._villain.shown)
        self.app.push_screen(chooser, self._set_villain)

    def _set_villain(self, name: str | None) -> None:
        if name:
            self._villain.show(name)
            self._strength.display = name not in (*FLAWLESS, MYSTERY)
            self._strength.suggest(f"{100 * FLAWS.get(name, 1):.0f}")
