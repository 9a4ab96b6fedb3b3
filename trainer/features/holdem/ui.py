"""Setting up a drill of whole hands from the shipped flops."""

from __future__ import annotations

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from trainer.decks.deck import ALTERNATE
from trainer.decks.flops import flops_of
from trainer.decks.holdem import ALL_FLOPS, PREFLOP, STREETS, VILLAINS
from trainer.drill.context import Context, Options
from trainer.records.villain import BLURBS, GTO
from trainer.records.wording import count
from trainer.ui.destinations import Play
from trainer.ui.screen import TrainerScreen, go, pane
from trainer.ui.widgets.bars import KeyBar, TitleBar
from trainer.ui.widgets.selector import Selector

_ANY = ""
_BEFORE_THE_FLOP = (
    "You play every position of a six-handed table in turn, and each hand stops at the flop. "
    "The pot, seat and villain above do not apply."
)


def _as_named(*choices: object) -> dict[str, str]:
    return {str(each): str(each) for each in choices}


class HoldemScreen(TrainerScreen):
    DEFAULT_CSS = """
    HoldemScreen {
        #choices { height: auto; padding: 1 1 0 1; }
        Selector { height: 1; }
        &.tall Selector { margin-bottom: 1; }
        &.wide #about { padding: 1 3; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "deal", "deal", tooltip="Start the drill.", priority=True),
        Binding("t", "cycle('street')", tooltip="Play whole hands, or only one street of each."),
        Binding("p", "cycle('pot')", tooltip="Change the kind of pot."),
        Binding("s", "cycle('seat')", tooltip="Change your seat."),
        Binding("h", "cycle('hands')", tooltip="Change the length of the drill."),
        Binding("v", "cycle('villain')", tooltip="Change the villain."),
        Binding("m", "cycle('roll')", tooltip="Show a random number to mix by, or not."),
    ]

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.topic, self._about = ALL_FLOPS, Static()
        pots = {flop.pot_name: flop.pot.seats for flop in flops_of(None)}
        seats = {ALTERNATE: ALTERNATE, "ip": "IP", "oop": "OOP"}
        hands = _as_named(5, ALL_FLOPS.hands, 20, 50)
        self._selectors = [
            Selector("street", "t", "Street ", {_ANY: "all"} | _as_named(*STREETS, PREFLOP), _ANY),
            Selector("pot", "p", "Pot    ", {_ANY: "any"} | pots, _ANY),
            Selector("seat", "s", "Seat   ", seats, ALTERNATE),
            Selector("hands", "h", "Hands  ", hands, str(ALL_FLOPS.hands)),
            Selector("villain", "v", "Villain", _as_named(*VILLAINS), GTO),
            Selector("roll", "m", "Roll   ", {_ANY: "off", "on": "on"}, _ANY),
        ]

    def compose(self) -> ComposeResult:
        yield TitleBar(ALL_FLOPS.title, ALL_FLOPS.tagline.lower())
        yield Vertical(*self._selectors, id="choices")
        yield pane("", self._about, "about")
        yield KeyBar()

    def on_mount(self) -> None:
        self.on_selector_changed()

    def on_selector_changed(self) -> None:
        if (options := self._options()).street == PREFLOP:
            self._about.update(Content.styled(_BEFORE_THE_FLOP, "bold $primary"))
            return
        flops, villain = flops_of(options.pot), options.villain or GTO
        stories = dict.fromkeys(flop.pot.story for flop in flops)
        dealt = (
            f"{count(len(flops), 'flop')}, in new suits each time. The villain {BLURBS[villain]}."
        )
        if options.street:
            dealt += f" You play the {options.street}, and the solver your other streets."
        parts = [
            Content(ALL_FLOPS.lesson),
            Content.styled(dealt, "bold $primary"),
            Content.styled("\n".join(stories), "$muted"),
        ]
        self._about.update(Content("\n\n").join(parts))

    def action_cycle(self, setting: str) -> None:
        self.query_one(f"#{setting}", Selector).cycle()

    def action_deal(self) -> None:
        go(self, Play(ALL_FLOPS, self._options()))

    def _options(self) -> Options:
        street, pot, seat, hands, villain, roll = (each.chosen for each in self._selectors)
        if street == PREFLOP:
            return Options(hands=int(hands), rolls=bool(roll), street=street)
        return Options(
            seat, int(hands), villain, rolls=bool(roll), street=street or None, pot=pot or None
        )
