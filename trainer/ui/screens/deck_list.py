"""The decks on Home: the course in order, and then the player's own."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList

from trainer.decks.catalogue import Entry
from trainer.records import wording
from trainer.records.grades import grade_of
from trainer.records.leaks import LeakReport
from trainer.records.tally import DrillTally, total
from trainer.ui.widgets.canvas import LEVELS
from trainer.ui.widgets.trend import colour_of_accuracy

_DRILLS_IN_TREND = 8


class DeckList(OptionList):
    """A click picks a deck to read about, and a second click plays it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select", "play", tooltip="Play a drill of this deck.")
    ]

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        clicked = event.style.meta.get("option")
        if clicked == self.highlighted:
            self.action_select()
        elif clicked is not None:
            self.highlighted = clicked


def deck_row(
    entry: Entry, drills: Sequence[DrillTally], leaks: LeakReport | None = None
) -> Content:
    heading = Content.assemble(
        (f"{entry.step or '':>2} ", "$muted"),
        (entry.title, "bold"),
        (" ✓" if any(drill.passed for drill in drills) else "", "bold $correct"),
    )
    tally, latest = total(drills), [drill.tally for drill in drills[-_DRILLS_IN_TREND:]]
    gap, is_deck = " " * max(26 - heading.cell_length, 1), entry.kind == "deck"
    if tally.pots_per_100 is not None:
        rates = [each.pots_per_100 or 0 for each in latest]
        leak = (
            leaks.score if leaks else "…",
            "$blunder" if leaks and leaks.leaks else "$muted",
        )
        return Content.assemble(
            heading,
            gap,
            *((LEVELS[round(7 * r / max(*rates, 2))], f"${grade_of(r / 100)}") for r in rates),
            (f"\n   {wording.count(tally.hands, 'hand')} · lost ", "$muted"),
            (f"{tally.pots_per_100:.1f}%", f"${grade_of(tally.pots_per_100 / 100)}"),
            *(((" · leak ", "$muted"), leak) if is_deck else ()),
        )
    if is_deck or tally.accuracy is None:
        return heading + Content.styled(f"\n   {entry.tagline or 'Not played yet'}", "$muted")
    shares = [each.accuracy or 0 for each in latest]
    return Content.assemble(
        heading,
        gap,
        # Of the answers missed, so that low is good in every row.
        *((LEVELS[round(7 * (1 - share))], f"${colour_of_accuracy(share)}") for share in shares),
        (f"\n   {wording.count(tally.decisions, 'question')} · correct ", "$muted"),
        (wording.share(tally.accuracy), f"${colour_of_accuracy(tally.accuracy)}"),
    )
