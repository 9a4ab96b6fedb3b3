"""What a table shows, and the parts that toy games and rivers draw alike."""

from __future__ import annotations

from dataclasses import dataclass

from textual.geometry import Region

from solver.game.betting import State
from solver.game.game import Game
from trainer.records import wording
from trainer.records.answer import HandRecord
from trainer.ui.widgets.canvas import (
    FELT_BOLD,
    FELT_FAINT,
    FELT_TEXT,
    GOLD,
    Canvas,
    Pen,
    Span,
    width_of,
)

LEAST_HEIGHT, FULL_HEIGHT = 6, 15


@dataclass(frozen=True)
class Scene:
    game: Game
    state: State
    seat: int  # the player's
    hand: str
    ending: HandRecord | None = None  # given only once the hand is over

    def shown_hand(self, seat: int) -> str | None:
        if seat == self.seat:
            return self.hand
        return self.ending.villain_hand if self.ending else None


def paint_cloth(canvas: Canvas, margin: bool = True) -> int:
    """Of a table at least FULL_HEIGHT high. Returns the first row to draw on."""
    whole, spare = Region(0, 0, canvas.width, canvas.height), canvas.height - FULL_HEIGHT
    canvas.slab(whole.shrink((0, 1, 0, 1)), "felt-shade", bevel=2)
    inset = (1, 4 if margin else 1) if spare >= 2 else (0, 1)
    canvas.slab(whole.shrink(inset * 2), "felt", bevel=2)
    return 1 + spare // 2


def paint_strip(canvas: Canvas) -> int:
    """The same for a lower table."""
    whole = Region(0, 0, canvas.width, canvas.height)
    if canvas.height >= LEAST_HEIGHT + 2:
        canvas.slab(whole.shrink((0, 1, 0, 1)), "felt", bevel=2)
    else:
        canvas.fill(whole, "felt")
    return (canvas.height - LEAST_HEIGHT) // 2


def pot(scene: Scene) -> list[Span]:
    return [("POT ", FELT_FAINT), (chips(scene, scene.state.pot), GOLD)]


def chips(scene: Scene, amount: float) -> str:
    return wording.chips(amount, scene.state.rules.pot)


def stack(scene: Scene, seat: int) -> list[Span]:
    return [("stack ", FELT_FAINT), (chips(scene, scene.state.behind(seat)), FELT_TEXT)]


def paint_bets(canvas: Canvas, scene: Scene, y: int, reach: int) -> None:
    """Each seat's chips on this street, `reach` cells either side of the middle."""
    state, middle = scene.state, canvas.width // 2
    for seat in (scene.seat, 1 - scene.seat):
        if (amount := state.spent[seat] - state.spent_before_street) > 0:
            spans = [("● ", Pen("gold")), (chips(scene, amount), FELT_BOLD)]
            x = middle - reach if seat == scene.seat else middle + reach - width_of(spans)
            canvas.spans(x, y, spans)


def paint_outcome(canvas: Canvas, scene: Scene, y: int) -> None:
    rules = scene.state.rules
    if scene.ending:
        canvas.centre(canvas.width // 2, y, (scene.ending.result(rules.pot), FELT_BOLD))
    elif rules.streets > 1:
        street = f"street {scene.state.street + 1} of {rules.streets}"
        canvas.centre(canvas.width // 2, y, (street, FELT_FAINT))


def paint_moves(canvas: Canvas, scene: Scene, y: int, width: int) -> None:
    told = wording.moves(scene.state, scene.seat)
    if not told:
        told = ["You act first" if scene.state.seat == scene.seat else "Villain acts first"]
    *earlier, last = told
    before = "".join(f"{move} › " for move in earlier)
    if (room := width - len(last)) < len(before):
        before = "…" + before[len(before) - max(room - 1, 0) :]
    canvas.centre(canvas.width // 2, y, (before, FELT_FAINT), (last, FELT_TEXT))
