"""The table of a toy game: a card and a range for each seat."""

from __future__ import annotations

import textwrap

from textual.geometry import Region

from solver.game.toy_deal import weighted_names
from trainer.records import wording
from trainer.ui.table import scene as parts
from trainer.ui.table.scene import FULL_HEIGHT, Scene
from trainer.ui.widgets.canvas import FELT_BOLD, FELT_FAINT, FELT_TEXT, GOLD, Canvas, Span, width_of
from trainer.ui.widgets.cards import LARGE, SMALL, draw_card


def paint_full(canvas: Canvas, scene: Scene) -> None:
    middle, top = canvas.width // 2, parts.paint_cloth(canvas)
    spare, offset = canvas.height - FULL_HEIGHT, min(canvas.width * 11 // 40, 30)
    for seat, centre in ((scene.seat, middle - offset), (1 - scene.seat, middle + offset)):
        draw_card(
            canvas, Region(centre - LARGE.width // 2, top + 1, *LARGE), scene.shown_hand(seat)
        )
        name, rows = (
            _name(scene, seat),
            _range(scene, seat, min(2 * offset, middle - offset) * 2 - 4, 2),
        )
        if len(rows) == 1:
            rows.insert(0, parts.stack(scene, seat))
        else:
            name += [(" · ", FELT_FAINT), *parts.stack(scene, seat)]
        for y, spans in zip((top, top + 10, top + 11), (name, *rows), strict=True):
            canvas.centre(centre, y, *spans)
    canvas.centre(middle, top + 3, ("POT", FELT_FAINT))
    canvas.centre(middle, top + 4, (parts.chips(scene, scene.state.pot), GOLD))
    parts.paint_bets(canvas, scene, top + 6, offset - LARGE.width // 2 - 2)
    parts.paint_outcome(canvas, scene, top + 8)
    parts.paint_moves(canvas, scene, top + 12 + (spare >= 4), canvas.width - 10)


def paint_compact(canvas: Canvas, scene: Scene) -> None:
    middle, top, inner = canvas.width // 2, parts.paint_strip(canvas), 12
    room = middle - inner - SMALL.width - 4
    for seat in (scene.seat, 1 - scene.seat):
        is_left = seat == scene.seat
        x = middle - inner - SMALL.width if is_left else middle + inner
        draw_card(canvas, Region(x, top, *SMALL), scene.shown_hand(seat))
        rows = [_name(scene, seat), parts.stack(scene, seat), *_range(scene, seat, room, 3)]
        for row, spans in enumerate(rows, top + (len(rows) < 5)):
            canvas.spans(x - 2 - width_of(spans) if is_left else x + SMALL.width + 2, row, spans)
    canvas.centre(middle, top + 1, *parts.pot(scene))
    parts.paint_bets(canvas, scene, top + 2, inner - 1)
    parts.paint_outcome(canvas, scene, top + 3)
    parts.paint_moves(canvas, scene, top + 5, canvas.width - 4)


def _name(scene: Scene, seat: int) -> list[Span]:
    label = f" · {wording.SEAT_LABELS[seat]}"
    if seat == scene.seat:
        return [("You", FELT_BOLD), (label, FELT_FAINT), (" · ", FELT_FAINT), (scene.hand, GOLD)]
    shown = [(" · ", FELT_FAINT), (scene.ending.villain_hand, GOLD)] if scene.ending else []
    return [("Villain", FELT_BOLD), (label, FELT_FAINT), *shown]


def _range(scene: Scene, seat: int, width: int, most_rows: int) -> list[list[Span]]:
    words = weighted_names(scene.game.deal[seat])
    text = " ".join(words)
    if len(text) + len("range ") > width * most_rows and all(len(word) == 1 for word in words):
        text = "".join(words)
    elif len(text) + len("range ") > width:
        text = text.replace(":0.", ":.")
    rows = textwrap.wrap(f"range {text}", max(width, 8), max_lines=most_rows, placeholder=" …")
    first: list[Span] = [("range", FELT_FAINT), (rows[0].removeprefix("range"), FELT_TEXT)]
    return [first, *([(row, FELT_TEXT)] for row in rows[1:])]
