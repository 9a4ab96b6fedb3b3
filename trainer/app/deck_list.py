"""The list of decks: the course in order, the other flops, and then the player's own."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList

from trainer.decks.catalogue import Entry
from trainer.features.course.steps import OPENING
from trainer.records import wording
from trainer.records.grades import grade_of
from trainer.records.leaks import LeakReport
from trainer.records.tally import DrillTally, total
from trainer.ui.widgets.trend import colour_of_accuracy


class PickList(OptionList):
    """A click picks a line to read about, and a second click plays it."""

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        clicked = event.style.meta.get("option")
        if clicked == self.highlighted:
            self.action_select()
        elif clicked is not None:
            self.highlighted = clicked


class DeckList(PickList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "enter", "select", "play", tooltip="Play a drill of this deck, with the settings below."
        )
    ]


def deck_row(
    entry: Entry, drills: Sequence[DrillTally], is_next: bool, leaks: LeakReport | None = None
) -> Content:
    is_passed, tally = any(drill.passed for drill in drills), total(drills)
    heading = Content.assemble(
        (f"{entry.step or '':>2} ", "$muted"),
        (entry.title, "bold"),
        (" ✓", "bold $correct") if is_passed else (" ◀ next" if is_next else "", "$primary"),
        "\n   ",
    )
    if (rate := tally.pots_per_100) is not None and entry.name != OPENING:
        lost = (f"{rate:.1f}%", f"${grade_of(rate / 100)}")
        leak = [(", leak ", "$muted"), (leaks.score, "$blunder")] if leaks and leaks.leaks else []
        return Content.assemble(
            heading, ("lost ", "$muted"), lost, *leak, (" of the pot", "$muted")
        )
    if entry.kind == "quiz" and tally.accuracy is not None:
        right = (wording.share(tally.accuracy), f"${colour_of_accuracy(tally.accuracy)}")
        asked = wording.count(tally.decisions, "question")
        return Content.assemble(heading, right, (f" correct in {asked}", "$muted"))
    return heading + Content.styled(entry.tagline or "Not played yet", "$muted")
