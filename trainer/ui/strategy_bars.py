"""Each hand's strategy at one turn, as stacked bars."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from textual.geometry import Region

from solver.betting import State
from solver.payoffs import Floats
from trainer import wording
from trainer.ui.canvas import MUTED, PLAIN, STRONG, Canvas, Drawing, Pen
from trainer.ui.theme import colour_of


@dataclass(frozen=True)
class Strategy:
    state: State
    names: Sequence[str]
    chances: Floats  # [action, hand], as are the EVs
    evs: Floats
    arrives: Floats
    hand: int  # the one picked, as is the action
    action: int


class StrategyBars(Drawing):
    _shown: Strategy | None = None

    def __init__(self, pick: Callable[[int | None, int | None], None]) -> None:
        """`pick` takes the hand and the action that were clicked."""
        super().__init__()
        self._pick = pick

    def show(self, strategy: Strategy) -> None:
        self._shown = strategy
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        if (shown := self._shown) is None:
            return
        self._paint_actions(canvas, shown)
        pot = shown.state.rules.pot
        evs = ["–" if np.isnan(ev) else wording.ev(ev, pot) for ev in shown.evs[shown.action]]
        tail = max(6, *map(len, evs)) + 7
        canvas.write(canvas.width - tail + 1, 1, f"freq{'EV':>{tail - 5}}", MUTED)
        room = canvas.height - 2
        pitch = 2 if room >= 2 * len(shown.names) else 1
        first = min(max(shown.hand - room // 2, 0), max(len(shown.names) - room, 0))
        for hand in range(first, len(shown.names)):
            y, is_picked = 2 + pitch * (hand - first), hand == shown.hand
            pen = STRONG if is_picked else PLAIN if shown.arrives[hand] else MUTED
            canvas.write(0, y, f"{'▶' if is_picked else ' '}{shown.names[hand]}", pen)
            if shown.arrives[hand]:
                self._paint_bar(canvas, shown, hand, Region(3, y, canvas.width - tail - 3, 1))
            else:
                canvas.write(3, y, "never gets here", MUTED)
            chance = wording.share(shown.chances[shown.action, hand])
            canvas.write(canvas.width - tail, y, f"{chance:>5}{evs[hand]:>{tail - 5}}", pen)
            canvas.on_click(Region(0, y, canvas.width, 1), partial(self._pick, hand, None))

    def _paint_actions(self, canvas: Canvas, shown: Strategy) -> None:
        labels = [wording.action_name(action) for action in shown.state.menu]
        first = 0
        while (
            first < shown.action
            and sum(len(a) + 4 for a in labels[first : shown.action + 1]) > canvas.width - 3
        ):
            first += 1
        x = canvas.write(0, 0, "‹" if first else "", MUTED)
        for at in range(first, len(labels)):
            if x + len(labels[at]) + 4 > canvas.width and at > shown.action:
                canvas.write(x, 0, "›", MUTED)
                break
            label = (
                (f"[{labels[at]}]", Pen("ink", "primary", True))
                if at == shown.action
                else (f" {labels[at]} ", PLAIN)
            )
            end = canvas.spans(x, 0, [("■", Pen(colour_of(shown.state.menu[at]))), label])
            canvas.on_click(Region(x, 0, end - x, 1), partial(self._pick, None, at))
            x = end + 1

    def _paint_bar(self, canvas: Canvas, shown: Strategy, hand: int, area: Region) -> None:
        chances = shown.chances[:, hand]
        edges = np.round(np.cumsum([0, *chances]) * area.width).astype(int).tolist()
        for at, action in enumerate(shown.state.menu):
            if (width := edges[at + 1] - edges[at]) <= 0:
                continue
            name, chance = wording.action_name(action), wording.share(chances[at])
            labels = (f"{name}: {chance}", f"{action.label} {chance}", action.label, "")
            text = next(label for label in labels if len(label) < width)
            canvas.write(
                area.x + edges[at], area.y, f"▏{text}".ljust(width), Pen("ink", colour_of(action))
            )
            canvas.on_click(
                Region(area.x + edges[at], area.y, width, 1), partial(self._pick, hand, at)
            )
