"""The way into whole hands of hold'em."""

from __future__ import annotations

from dataclasses import dataclass

from trainer.ui.destinations import Host, MenuItem


@dataclass(frozen=True)
class WholeHands:
    def open(self, app: Host) -> None:
        from trainer.features.holdem.ui import HoldemScreen

        app.push_screen(HoldemScreen(app.context))


WHOLE_HANDS = MenuItem(
    "w",
    "Hold'em",
    "Whole hands, flop to river, against the solver",
    "Real hands on solved flops, with every decision graded. You can narrow them to a "
    "street, a seat or a kind of pot.",
    WholeHands(),
)
