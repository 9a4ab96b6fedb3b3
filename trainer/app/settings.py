"""The settings of the next drill: seat, length, villain, and whether to roll."""

from __future__ import annotations

from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from trainer.decks.deck import ALTERNATE, DEFAULT_HANDS, Deck, seats_of
from trainer.decks.preflop import PreflopDeck, bb
from trainer.decks.topic import Topic
from trainer.drill.context import Options
from trainer.features.preflop.situations import SITUATIONS, situations_in
from trainer.records.villain import BLURBS, FLAWLESS, FLAWS, GTO, MYSTERY
from trainer.ui.dialogs.chooser import Chooser
from trainer.ui.widgets.canvas import CHOSEN, KEY, MUTED, Canvas, Picture
from trainer.ui.widgets.selector import Selector

if TYPE_CHECKING:
    from trainer.grading.grader import Grader

_ANY = "any"
_SEATS = {"ip": "IP", "oop": "OOP", ALTERNATE: "alternate"}
_LENGTHS = {str(hands): str(hands) for hands in (10, DEFAULT_HANDS, 50, 100)}
_SWITCH = {"off": "off", "on": "on"}
_STRENGTHS = {str(percent): str(percent) for percent in (25, 50, 75, 100)}


class Choice(Picture[str]):
    """A setting whose key opens a list to choose from."""

    def __init__(self, name: str, key: str, caption: str, chosen: str) -> None:
        super().__init__(id=name)
        self._key, self._caption, self.shown = key, caption, chosen

    def draw(self, canvas: Canvas, chosen: str) -> None:
        spans = [(self._key, KEY), (f" {self._caption} ", MUTED), (f"[{chosen}]", CHOSEN)]
        canvas.link(0, 0, spans, lambda: self.app.simulate_key(self._key))


class Settings(Vertical):
    def __init__(self) -> None:
        super().__init__()
        self._seat = Selector("seat", "s", "Seat", _SEATS, ALTERNATE)
        self._hands = Selector("hands", "h", "Hands", _LENGTHS, str(DEFAULT_HANDS))
        self._strength = Selector("strength", "f", "Flaw %", _STRENGTHS, "50")
        self._roll = Selector("roll", "m", "Roll", _SWITCH, "off")
        self._focus = Selector("focus", "o", "Focus", _SWITCH, "off")
        self._villain = Choice("villain", "v", "Villain", GTO)
        self._position = Choice("position", "s", "Seat", _ANY)
        self._situation = Choice("situation", "i", "Situation", _ANY)
        self._strength.display = False

    def compose(self) -> ComposeResult:
        yield Horizontal(self._seat, self._position, self._hands, self._roll)
        yield Horizontal(self._situation, self._villain, self._focus, self._strength)

    def options(self) -> Options:
        """Return the options from the settings that are showing. Hidden ones are ignored."""
        seat, strength = self._seat, self._strength
        position, situation = (
            each.shown if each.display and each.shown != _ANY else None
            for each in (self._position, self._situation)
        )
        return Options(
            seat=seat.chosen if seat.display else position,
            situation=situation,
            hands=int(self._hands.chosen),
            villain=self._villain.shown if self._villain.display else None,
            strength=int(strength.chosen) / 100 if strength.display else None,
            rolls=self._roll.display and self._roll.chosen == "on",
            focus=self._focus.display and self._focus.chosen == "on",
        )

    def suit(self, topic: Topic) -> None:
        for setting in (self._seat, self._roll, self._villain, self._focus, self._strength):
            setting.display = setting.id in topic.options
        self._position.display = self._situation.display = isinstance(topic, PreflopDeck)
        if isinstance(topic, PreflopDeck):
            self._seat.display = False  # Its seats are not IP and OOP.
            if self._position.shown not in topic.game.positions:
                self._position.show(_ANY)
            if self._situation.shown not in situations_in(topic.game):
                self._situation.show(_ANY)
        self._hands.suggest(str(topic.hands))
        if isinstance(topic, Deck):
            self._focus.display = topic.seed is None  # It would change a homework's deals.
            self._seat.suggest(topic.seat)
            self._set_villain(topic.villain)

    def on_selector_changed(self, changed: Selector.Changed) -> None:
        # Another seat may not offer the flaw.
        if changed.selector is self._seat and self._villain.shown in FLAWS:
            self._set_villain(GTO)

    def choose_position(self, deck: PreflopDeck) -> None:
        stacks = zip(deck.game.positions, map(bb, deck.game.stacks), strict=True)
        self._choose(self._position, "Seat", "The seats are in the order of play.", dict(stacks))

    def choose_situation(self, deck: PreflopDeck) -> None:
        blurbs = {name: SITUATIONS[name] for name in situations_in(deck.game)}
        self._choose(self._situation, "Situation", "Every hand is dealt in this one.", blurbs)

    def _choose(self, choice: Choice, title: str, lead: str, blurbs: dict[str, str]) -> None:
        def show(name: str | None) -> None:
            if name:
                choice.show(name)

        chooser = Chooser(title, lead, {_ANY: "As the deck deals them"} | blurbs, choice.shown)
        self.app.push_screen(chooser, show)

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
