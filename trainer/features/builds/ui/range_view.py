"""The view in which a player states what a range does at one node, by editing a draft.

The builder and the defence quizzes both extend it. Each binds its own keys, and lays out its parts.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial

from textual.geometry import Region

from trainer.features.builds.draft import Draft
from trainer.ui.lone_view import LoneView, Posed
from trainer.ui.widgets.canvas import MUTED, PLAIN, STRONG, Canvas, Pen
from trainer.ui.widgets.grid import moved

KEPT, _PARTLY = "✓", "~"


class RangeView(LoneView[Posed]):
    draft: Draft

    def begin_edit(self) -> bool:
        """Call this before any change to the draft, and make none if it returns False."""
        if self.problem:
            self.touched()
        return bool(self.problem)

    def mark(self, hands: Sequence[str]) -> None:
        if self.begin_edit():
            self.draft.toggle(hands)

    def action_move(self, columns: int, rows: int) -> None:
        """Move the cursor. In the list of classes, left and right move the slider instead."""
        draft, names = self.draft, list(self.draft.held.classes)
        if not self.begin_edit():
            return
        if draft.combo is not None and columns:
            draft.combo = (draft.combo + columns) % len(draft.cell_combos)
        elif draft.is_on_grid:
            draft.cell, draft.combo = moved(draft.cell, columns, rows), None
        elif columns:
            draft.slide(columns)
        else:
            draft.hand_class = names[(names.index(draft.hand_class) + rows) % len(names)]

    def action_mark(self) -> None:
        self.mark(self.draft.selected)

    def action_mark_and_up(self) -> None:
        self.mark(self.draft.held.and_better(self.draft.cell))

    def action_mark_class(self, index: int) -> None:
        for hands in list(self.draft.held.classes.values())[index : index + 1]:
            self.mark(hands)

    def action_mark_all(self) -> None:
        self.mark(self.draft.held.hands)

    def action_suits(self) -> None:
        """Move the cursor from a cell to its combos, or back."""
        if self.begin_edit():
            self.draft.combo = 0 if self.draft.combo is None and self.draft.cell_combos else None

    def mark_cell(self, cell: str) -> None:
        self.draft.cell, self.draft.combo = cell, None
        self.action_mark()

    def paint_classes(self, canvas: Canvas, area: Region) -> None:
        held, kept, is_wide = self.draft.held, self.draft.kept, area.width >= 36
        for y, (name, combos) in enumerate(held.classes.items(), area.y):
            marked, size = held.size(kept, combos), held.sizes[name]
            key = Pen("primary" if combos else "muted", bold=True)
            pen = STRONG if marked else PLAIN if combos else MUTED
            count = f"{marked:>5.0f}/{size:<3.0f}" if is_wide else f"{size:>4.0f}"
            tick = (f" {tick_for(combos, kept):1} ", Pen("passive", bold=True))
            spans = [(str(y - area.y + 1), key), tick, (f"{name:<16}{count}", pen)]
            x = canvas.spans(area.x, y, spans)
            if is_wide and combos:
                canvas.bar(x + 1, y, area.right - x - 2, marked / size, "passive")
            canvas.on_click(Region(area.x, y, area.width, 1), partial(self.mark, combos))

    def paint_combos(self, canvas: Canvas, area: Region) -> None:
        draft, kept, x, y = self.draft, self.draft.kept, area.x, area.y
        if not draft.cell_combos:
            canvas.write(x, y, f"{draft.cell} is not in your range.", MUTED)
        for index, combo in enumerate(draft.cell_combos):
            if x + 6 > area.right:
                x, y = area.x, y + 1
            pen = Pen("ink", "passive") if combo in kept else Pen("foreground", "panel")
            canvas.write(x, y, "▶" if index == draft.combo else " ", STRONG)
            canvas.write(x + 1, y, combo + (KEPT if combo in kept else " "), pen)
            canvas.on_click(Region(x, y, 6, 1), partial(self.mark, [combo]))
            x += 6


def tick_for(combos: Sequence[str], kept: Mapping[str, float]) -> str:
    marked = sum(kept.get(combo, 0) for combo in combos)
    return "" if not marked else KEPT if marked == len(combos) else _PARTLY
