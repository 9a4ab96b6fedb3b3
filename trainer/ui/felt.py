"""The table: both seats, the pot and the action so far."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass

from textual.geometry import Region

from solver.betting import State
from solver.game import Deal
from trainer import wording
from trainer.records import HandRecord
from trainer.ui.canvas import Canvas, Drawing, Pen, Span, width_of
from trainer.ui.cards import LARGE, SMALL, draw_card

LEAST_HEIGHT = 6
_FULL_HEIGHT = 15
_TEXT, _BOLD, _FAINT = Pen("felt-text"), Pen("felt-text", bold=True), Pen("felt-muted")
_GOLD = Pen("gold", bold=True)


@dataclass(frozen=True)
class Scene:
    deal: Deal
    state: State
    seat: int  # the player's
    hand: str
    ending: HandRecord | None = None  # given only once the hand is over


class Felt(Drawing):
    _scene: Scene | None = None

    def show(self, scene: Scene) -> None:
        self._scene = scene
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        if self._scene is None:
            return
        if canvas.height >= _FULL_HEIGHT:
            _paint_full(canvas, self._scene)
        else:
            _paint_compact(canvas, self._scene)


def _paint_full(canvas: Canvas, scene: Scene) -> None:
    whole, middle = Region(0, 0, canvas.width, canvas.height), canvas.width // 2
    canvas.slab(whole.shrink((0, 1, 0, 1)), "felt-shade", bevel=2)
    spare = canvas.height - _FULL_HEIGHT
    if spare >= 2:
        canvas.slab(whole.shrink((1, 4, 1, 4)), "felt", bevel=2)
    else:
        canvas.slab(whole.shrink((0, 1, 0, 1)), "felt", bevel=2)
    top, offset = 1 + spare // 2, min(canvas.width * 11 // 40, 30)
    for seat, centre in ((scene.seat, middle - offset), (1 - scene.seat, middle + offset)):
        draw_card(canvas, Region(centre - LARGE.width // 2, top + 1, *LARGE), _rank(scene, seat))
        name, rows = (
            _name(scene, seat),
            _range(scene, seat, min(2 * offset, middle - offset) * 2 - 4, 2),
        )
        if len(rows) == 1:
            rows.insert(0, _stack(scene, seat))
        else:
            name += [(" · ", _FAINT), *_stack(scene, seat)]
        for y, spans in zip((top, top + 10, top + 11), (name, *rows), strict=True):
            canvas.centre(centre, y, *spans)
    canvas.centre(middle, top + 3, ("POT", _FAINT))
    canvas.centre(middle, top + 4, (_chips(scene, scene.state.pot), _GOLD))
    _paint_bets(canvas, scene, top + 6, offset - LARGE.width // 2 - 2)
    _paint_outcome(canvas, scene, top + 8)
    _paint_moves(canvas, scene, top + 12 + (spare >= 4), canvas.width - 10)


def _paint_compact(canvas: Canvas, scene: Scene) -> None:
    whole, middle = Region(0, 0, canvas.width, canvas.height), canvas.width // 2
    if canvas.height >= LEAST_HEIGHT + 2:
        canvas.slab(whole.shrink((0, 1, 0, 1)), "felt", bevel=2)
    else:
        canvas.fill(whole, "felt")
    top, inner = (canvas.height - LEAST_HEIGHT) // 2, 12
    room = middle - inner - SMALL.width - 4
    for seat in (scene.seat, 1 - scene.seat):
        is_left = seat == scene.seat
        x = middle - inner - SMALL.width if is_left else middle + inner
        draw_card(canvas, Region(x, top, *SMALL), _rank(scene, seat))
        rows = [_name(scene, seat), _stack(scene, seat), *_range(scene, seat, room, 3)]
        for row, spans in enumerate(rows, top + (len(rows) < 5)):
            canvas.spans(x - 2 - width_of(spans) if is_left else x + SMALL.width + 2, row, spans)
    canvas.centre(middle, top + 1, ("POT ", _FAINT), (_chips(scene, scene.state.pot), _GOLD))
    _paint_bets(canvas, scene, top + 2, inner - 1)
    _paint_outcome(canvas, scene, top + 3)
    _paint_moves(canvas, scene, top + 5, canvas.width - 4)


def _chips(scene: Scene, amount: float) -> str:
    return wording.chips(amount, scene.state.rules.pot)


def _rank(scene: Scene, seat: int) -> str | None:
    if seat == scene.seat:
        return scene.hand
    return scene.ending.villain_hand if scene.ending else None


def _name(scene: Scene, seat: int) -> list[Span]:
    label = f" · {wording.SEAT_LABELS[seat]}"
    if seat == scene.seat:
        return [("You", _BOLD), (label, _FAINT), (" · ", _FAINT), (scene.hand, _GOLD)]
    shown = [(" · ", _FAINT), (scene.ending.villain_hand, _GOLD)] if scene.ending else []
    return [("Villain", _BOLD), (label, _FAINT), *shown]


def _stack(scene: Scene, seat: int) -> list[Span]:
    return [("stack ", _FAINT), (_chips(scene, scene.state.behind(seat)), _TEXT)]


def _range(scene: Scene, seat: int, width: int, most_rows: int) -> list[list[Span]]:
    words = wording.range_words(scene.deal[seat])
    text = " ".join(words)
    if len(text) + len("range ") > width * most_rows and all(len(word) == 1 for word in words):
        text = "".join(words)
    elif len(text) + len("range ") > width:
        text = text.replace(":0.", ":.")
    rows = textwrap.wrap(f"range {text}", max(width, 8), max_lines=most_rows, placeholder=" …")
    first: list[Span] = [("range", _FAINT), (rows[0].removeprefix("range"), _TEXT)]
    return [first, *([(row, _TEXT)] for row in rows[1:])]


def _paint_bets(canvas: Canvas, scene: Scene, y: int, reach: int) -> None:
    """Each seat's chips on this street, `reach` cells either side of the middle."""
    state, middle = scene.state, canvas.width // 2
    for seat in (scene.seat, 1 - scene.seat):
        if (amount := state.spent[seat] - state.spent_before_street) > 0:
            spans = [("● ", Pen("gold")), (_chips(scene, amount), _BOLD)]
            x = middle - reach if seat == scene.seat else middle + reach - width_of(spans)
            canvas.spans(x, y, spans)


def _paint_outcome(canvas: Canvas, scene: Scene, y: int) -> None:
    rules = scene.state.rules
    if scene.ending:
        canvas.centre(canvas.width // 2, y, (wording.result(scene.ending, rules.pot), _BOLD))
    elif rules.streets > 1:
        street = f"street {scene.state.street + 1} of {rules.streets}"
        canvas.centre(canvas.width // 2, y, (street, _FAINT))


def _paint_moves(canvas: Canvas, scene: Scene, y: int, width: int) -> None:
    told = wording.moves(scene.state, scene.seat)
    if not told:
        told = ["You act first" if scene.state.seat == scene.seat else "Villain acts first"]
    *earlier, last = told
    before = "".join(f"{move} › " for move in earlier)
    if (room := width - len(last)) < len(before):
        before = "…" + before[len(before) - max(room - 1, 0) :]
    canvas.centre(canvas.width // 2, y, (before, _FAINT), (last, _TEXT))
