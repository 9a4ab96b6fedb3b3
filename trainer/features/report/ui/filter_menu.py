"""Changing one of the report's filters: first which, and then to what."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from textual.screen import Screen

from trainer.features.hands.decisions import POTS, STREETS
from trainer.features.report.filters import POSITIONS, Filters
from trainer.features.report.report import HandsReport
from trainer.records.wording import count
from trainer.ui.dialogs.chooser import Chooser

_ANY, _CLEAR, _GAME = "any", "Clear all", "Game"
_FIELDS = {
    "Position": "position",
    "Kind of pot": "pot",
    "Street": "street",
    "Stakes": "stakes",
    "Since": "since",
}
_MOST_DAYS = 45  # A longer history is offered by the month.


def ask_for_filter(
    screen: Screen[Any], report: HandsReport, then: Callable[[Filters], object]
) -> None:
    filters = report.filters

    def value_chosen(field: str, value: str | None) -> None:
        if value:
            change: dict[str, Any] = {field: None if value == _ANY else value}
            then(replace(filters, **change))

    def field_chosen(name: str | None) -> None:
        if name in (_CLEAR, _GAME):
            then(Filters(filters.is_tournament != (name == _GAME)))
        elif name:
            field = _FIELDS[name]
            choices, present = {_ANY: "", **_choices(report, field)}, getattr(filters, field)
            screen.app.push_screen(
                Chooser(name, "Show only:", choices, present or _ANY),
                partial(value_chosen, field),
            )

    other = "cash games" if filters.is_tournament else "tournaments"
    rows = {name: getattr(filters, field) or _ANY for name, field in _FIELDS.items()}
    rows |= {_GAME: f"change to {other} ({count(report.in_other_game, 'hand')})", _CLEAR: ""}
    if filters.is_tournament:
        del rows["Stakes"]
    screen.app.push_screen(
        Chooser("Filter", "Narrow the report by:", rows, "Position"), field_chosen
    )


def _choices(report: HandsReport, field: str) -> dict[str, str]:
    """Each value that the field can take, with a few words about it."""
    if field in ("pot", "street"):
        return dict.fromkeys(POTS if field == "pot" else STREETS, "")
    if field == "since":
        hands = report.tallies.choices("substr(played_at, 1, 10)")
        if len(hands) > _MOST_DAYS:
            hands = report.tallies.choices("substr(played_at, 1, 8) || '01'")
        days = sorted((day for day in hands if "-" in day), reverse=True)
        hands = dict(zip(days, itertools.accumulate(hands[day] for day in days), strict=True))
    else:
        hands = report.tallies.choices(field)
    order = [name for name in POSITIONS if name in hands] if field == "position" else hands
    return {value: count(hands[value], "hand") for value in order}
