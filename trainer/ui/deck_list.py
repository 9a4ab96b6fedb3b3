"""The decks on Home: the course in order, and then the player's own."""

from __future__ import annotations

from collections.abc import Sequence

from textual import events
from textual.content import Content
from textual.widgets import OptionList

from trainer import wording
from trainer.decks import Deck
from trainer.records import LeakReport, grade_of
from trainer.tally import DrillTally, total
from trainer.ui.canvas import LEVELS

_DRILLS_IN_TREND = 8


class DeckList(OptionList):
    """A click picks a deck to read about, and a second click plays it."""

    async def _on_click(self, event: events.Click) -> None:
        event.prevent_default()
        clicked = event.style.meta.get("option")
        if clicked == self.highlighted:
            self.action_select()
        elif clicked is not None:
            self.highlighted = clicked


def deck_row(
    deck: Deck, step: int | None, drills: Sequence[DrillTally], leaks: LeakReport | None = None
) -> Content:
    heading = Content.assemble(
        (f"{step or '':>2} ", "$muted"),
        (deck.title, "bold"),
        (" ✓" if any(drill.passed for drill in drills) else "", "bold $correct"),
    )
    tally = total(drills)
    if tally.pots_per_100 is None:
        return heading + Content.styled(f"\n   {deck.tagline or 'Not played yet'}", "$muted")
    rates = [drill.tally.pots_per_100 or 0 for drill in drills[-_DRILLS_IN_TREND:]]
    trend = [(LEVELS[round(7 * r / max(*rates, 2))], f"${grade_of(r / 100)}") for r in rates]
    return Content.assemble(
        heading,
        " " * max(26 - heading.cell_length, 1),
        *trend,
        (f"\n   {wording.count(tally.hands, 'hand')} · lost ", "$muted"),
        (f"{tally.pots_per_100:.1f}%", f"${grade_of(tally.pots_per_100 / 100)}"),
        (" · leak ", "$muted"),
        (
            wording.leak_score(leaks) if leaks else "…",
            "$blunder" if leaks and leaks.leaks else "$muted",
        ),
    )
