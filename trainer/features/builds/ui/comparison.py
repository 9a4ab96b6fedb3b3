"""A build's verdict: the leak, the advice, and each hand's play beside the equilibrium's."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence

from textual.geometry import Region

from solver.game.betting import Action
from trainer.features.builds.records import (
    LEAST_SHOWN,
    BuildVerdict,
    HandRow,
    Play,
    leak_share,
    rough_name,
)
from trainer.records.wording import count, share
from trainer.ui.widgets.canvas import KEY, MUTED, PLAIN, STRONG, Canvas, Pen
from trainer.ui.widgets.theme import badge_of, colour_of

_LABEL, _COST, _GAP = 6, 11, 2
_NARROWEST, _WITH_BAR, _WIDEST = 7, 11, 18  # of a column
_HEADINGS = 2


def paint_verdict(canvas: Canvas, area: Region, verdict: BuildVerdict, aim: str) -> None:
    x = canvas.write(area.x, area.y, *badge_of(verdict.grade)) + 1
    x = canvas.write(
        x, area.y, f"It {verdict.verb}s {verdict.cost}.", Pen(verdict.grade, bold=True)
    )
    if x + len(aim) < area.right:
        canvas.write(x + 1, area.y, aim, MUTED)
    told = [("Try" if verdict.fault else "", verdict.why, STRONG)]
    told += [("Why", " ".join(verdict.counter), PLAIN)] if verdict.fault else []
    told += [("Cost", verdict.who_pays, PLAIN)] if verdict.fault else []
    indent = _LABEL if verdict.fault else 0
    wrapped = [
        (label, textwrap.wrap(text, max(area.width - indent, 1)), pen) for label, text, pen in told
    ]
    needed = sum(len(lines) for _, lines, _ in wrapped) + len(verdict.rows) + _HEADINGS + 2
    y = area.y + 1 + (needed < area.height)
    for label, lines, pen in wrapped:
        canvas.write(area.x, y, label * bool(lines), MUTED)
        for line in lines:
            canvas.write(area.x + indent, y, line, pen)
            y += 1
    _paint_table(canvas, Region(area.x, y + 1, area.width, area.bottom - y - 1), verdict)


def _paint_table(canvas: Canvas, area: Region, verdict: BuildVerdict) -> None:
    rows, room = list(verdict.rows), area.height - _HEADINGS
    if len(rows) > room:
        kept = sorted(rows, key=lambda row: -_interest(row, verdict))[: max(room - 1, 0)]
        more = f" shows {count(len(rows) - len(kept), 'more hand')}."
        canvas.spans(area.x, area.bottom - 1, [("w", KEY), (more, MUTED)])
        rows = [row for row in rows if row in kept]
    left = area.x + max(4, *(len(row.hand) for row in verdict.rows)) + 1
    width = area.right - left - _COST - _GAP
    sides = {
        "You": [row.yours for row in rows],
        "Equilibrium": [row.equilibrium for row in rows],
    }
    columns = [_columns(plays, width // 2 // _NARROWEST) for plays in sides.values()]
    each = min(width // sum(map(len, columns)), _WIDEST) if rows else 0
    is_short = any(len(_heading(action, False)) >= each for side in columns for action in side)
    top = area.y + _HEADINGS
    canvas.write(area.x, top - 1, "Hand", MUTED)
    for (title, plays), actions in zip(sides.items(), columns, strict=True):
        span = max(each * len(actions), len(title) + 2)
        canvas.write(left, area.y, f"{title} ".ljust(span - 1, "─"), MUTED)
        canvas.write(left, area.y, title, STRONG)
        for x, action in zip(range(left, left + span, each or 1), actions, strict=False):
            canvas.write(x, top - 1, _heading(action, is_short), Pen(colour_of(action)))
            for y, play in enumerate(plays, top):
                chance = sum(part.chance for part in play if part.action == action)
                _paint_share(canvas, Region(x, y, each - 1, 1), action, chance)
        left += span + 1
    for y, row in enumerate(rows, top):
        canvas.write(area.x, y, row.hand, STRONG)
        part = leak_share(abs(row.loses) / verdict.starting_pot)
        # In a correct build the hands' losses and gains cancel, so showing them would only alarm.
        if verdict.fault and part != "0%":
            canvas.write(left, top - 1, "Of the pot", MUTED)
            verb, pen = ("loses", Pen("blunder")) if row.loses > 0 else ("gains", MUTED)
            canvas.write(left, y, f"{verb} {part}", pen)


def _interest(row: HandRow, verdict: BuildVerdict) -> float:
    """Rank the hand that the advice names first, and then those that lose or gain most."""
    return abs(row.loses) + verdict.starting_pot * (f"With {row.hand}," in verdict.why)


def _columns(plays: Sequence[Play], most: int) -> list[Action]:
    """The commonest actions. If not all fit, the check or fold is the first to go."""
    totals: dict[Action, float] = {}
    for part in (part for play in plays for part in play if part.chance >= LEAST_SHOWN):
        totals[part.action] = totals.get(part.action, 0) + part.chance
    kept = sorted(totals, key=lambda action: (not action.chips, -totals[action]))[: max(most, 1)]
    return sorted(kept, key=lambda action: action.chips)


def _heading(action: Action, is_short: bool) -> str:
    if action.all_in:
        return "all-in"
    is_sized = is_short and action.is_wager
    return f"{action.kind[0]}{action.percent:.0f}%" if is_sized else rough_name(action)


def _paint_share(canvas: Canvas, area: Region, action: Action, chance: float) -> None:
    is_taken = chance >= LEAST_SHOWN
    canvas.write(
        area.x, area.y, (share(chance) if is_taken else "·").rjust(4), PLAIN if is_taken else MUTED
    )
    if is_taken and area.width >= _WITH_BAR:
        canvas.bar(area.x + 5, area.y, area.width - 6, chance, colour_of(action))
