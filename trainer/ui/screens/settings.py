"""The shape of the next drill: seat, length, villain, and whether to roll."""

from __future__ import annotations

from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Region

from trainer.decks.deck import ALTERNATE, DEFAULT_HANDS, Deck
from trainer.drills.options import Options
from trainer.records.villain import BLURBS, FLAWLESS, FLAWS, GTO, MYSTERY
from trainer.ui.widgets.canvas import MUTED, Canvas, Drawing, Pen
from trainer.ui.widgets.selector import Selector

if TYPE_CHECKING:
    from trainer.analysis.grading import Grader

_SEATS = {"ip": "IP", "oop": "OOP", ALTERNATE: "alternate"}
_LENGTHS = {str(hands): str(hands) for hands in (10, DEFAULT_HANDS, 50, 100)}
_SWITCH = {"off": "off", "on": "on"}
_STRENGTHS = {str(percent): str(percent) for percent in (25, 50, 75, 100)}


class VillainLabel(Drawing):
    villain = GTO

    def paint(self, canvas: Canvas) -> None:
        chosen = (f"[{self.villain}]", Pen("ink", "primary", True))
        end = canvas.spans(0, 0, [("v", Pen("primary", bold=True)), (" Villain ", MUTED), chosen])
        canvas.on_click(Region(0, 0, end, 1), lambda: self.app.simulate_key("v"))


class Settings(Vertical):
    def __init__(self) -> None:
        super().__init__()
        self._seat = Selector("seat", "s", "Seat", _SEATS, ALTERNATE)
        self._hands = Selector("hands", "h", "Hands", _LENGTHS, str(DEFAULT_HANDS))
        self._strength = Selector("strength", "f", "Flaw %", _STRENGTHS, "50")
        self._roll = Selector("roll", "m", "Roll", _SWITCH, "off")
        self._focus = Selector("focus", "o", "Focus", _SWITCH, "off")
        self._villain = VillainLabel()
        self._strength.display = False

    def compose(self) -> ComposeResult:
        yield Horizontal(self._seat, self._hands, self._roll)
        yield Horizontal(self._villain, self._focus, self._strength)

    @property
    def hands(self) -> int:
        return int(self._hands.chosen)

    def options(self, deck: Deck) -> Options:
        return Options(
            seat=self._seat.chosen,
            hands=self.hands,
            villain=self._villain.villain,
            seed=deck.seed,
            strength=int(self._strength.chosen) / 100 if self._strength.display else None,
            rolls=self._roll.chosen == "on",
            focus=self._focus.display and self._focus.chosen == "on",
        )

    def suit(self, deck: Deck) -> None:
        self._offer_table(True)
        self._focus.display = deck.seed is None  # It would change a homework's deals.
        self._seat.suggest(deck.seat)
        self._hands.suggest(str(deck.hands))
        self._set_villain(deck.villain)

    def suit_quiz(self, questions: int) -> None:
        self._offer_table(False)
        self._hands.suggest(str(questions))

    def on_selector_changed(self, changed: Selector.Changed) -> None:
        # Another seat may not offer the flaw.
        if changed.selector is self._seat and self._villain.villain in FLAWS:
            self._set_villain(GTO)

    def choose_villain(self, grader: Grader) -> None:
        from trainer.ui.dialogs.chooser import VillainChooser
        from trainer.villains.roster import named, on_offer

        names = on_offer(grader.deck, grader.equilibrium, self.options(grader.deck).seats)
        blurbs = {name: BLURBS.get(name) or named(grader.deck, name).blurb for name in names}
        lead = "A flawed villain is offered only where your seat lets it show its flaw."
        self.app.push_screen(VillainChooser("Villain", lead, blurbs, "back"), self._set_villain)

    def _offer_table(self, is_offered: bool) -> None:
        for setting in (self._seat, self._roll, self._villain, self._focus, self._strength):
            setting.display = is_offered

    def _set_villain(self, name: str | None) -> None:
        if name:
            self._villain.villain = name
            self._villain.repaint()
            self._strength.display = name not in (*FLAWLESS, MYSTERY)
            self._strength.suggest(f"{100 * FLAWS.get(name, 1):.0f}")
