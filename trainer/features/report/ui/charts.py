"""The report's pictures: losses by position and street, by preflop hand, and over time."""

from __future__ import annotations

import bisect
import itertools

from textual.geometry import Region

from trainer.features.hands.decisions import STREETS
from trainer.features.report.report import HandsReport
from trainer.features.report.tallies import Errors
from trainer.features.report.telling import figure
from trainer.records.wording import count
from trainer.ui.lone_view import paragraph
from trainer.ui.widgets.canvas import MUTED, PLAIN, STRONG, Canvas, Pen, Picture
from trainer.ui.widgets.grid import Cell, draw_grid
from trainer.ui.widgets.results_chart import HEAVY, LIGHT, draw_line

_SIDE_WIDTH, _WIDEST = 24, 118
_FAINT = 0.05  # A hand that lost less than this share of the costliest one's loss is not coloured.
_TIGHT, _LOOSE = ("folding", "-", "Mostly by folding"), ("aggressive", "+", "Mostly by playing")


class LossTable(Picture[HandsReport]):
    def draw(self, canvas: Canvas, report: HandsReport) -> None:
        if not report.losses:
            canvas.write(1, 0, report.no_leak_note, MUTED)
            return
        width = min(canvas.width - 2, _WIDEST)
        canvas.write(1, 0, "EV lost, in big blinds per 100 hands", STRONG)
        headings, *rows = report.table
        last = max(len(row[-1]) for row in report.table) + 1
        column, step = (
            (width - 6 - last) // (len(STREETS) + 1),
            1 + (canvas.height > 2 * len(rows) + 9),
        )
        most = max(loss.per_100 for key, loss in report.losses.items() if None not in key) or 1
        for y, row in zip(itertools.count(2, step), [headings, *rows], strict=False):
            pen = MUTED if row is headings else STRONG if row is rows[-1] else PLAIN
            canvas.write(1, y, row[0], STRONG)
            canvas.write(1 + width - len(row[-1]), y, row[-1], MUTED)
            for at, (street, text) in enumerate(zip([*STREETS, None], row[1:-1], strict=True)):
                x = 7 + at * column
                canvas.write(x, y, text.rjust(5), pen if street or row is headings else STRONG)
                if street and (loss := report.losses.get((row[0], street))):
                    part = loss.per_100 / most
                    canvas.bar(x + 6, y, column - 7, part * (part > _FAINT), "mistake")
        below = Region(1, y + 2, width, max(canvas.height - y - 2, 0))
        paragraph(canvas, below, below.y, f"{report.loss_note} {report.river_note}")


class ErrorGrid(Picture[HandsReport]):
    def draw(self, canvas: Canvas, report: HandsReport) -> None:
        if not (errors := report.preflop_errors):
            canvas.write(1, 0, "No decision before the flop is graded here.", MUTED)
            return
        canvas.write(1, 0, "EV lost before the flop, where you left the solver's chart", STRONG)
        most = max(each.lost for each in errors.values()) or 1
        cells = {name: _cell(each, most) for name, each in errors.items()}
        room = Region(1, 2, min(canvas.width, _WIDEST) - _SIDE_WIDTH - 3, canvas.height - 2)
        grid = draw_grid(canvas, room, cells)
        x = grid.right + 2
        for y, (colour, mark, meaning) in enumerate((_TIGHT, _LOOSE), grid.y):
            canvas.spans(x, y, [(f" {mark} ", Pen("ink", colour)), (f" {meaning}", PLAIN)])
        canvas.write(x, grid.y + 3, f"{'Hand':<5}{'Lost':>7}{'Off chart':>12}", MUTED)
        costliest = sorted(errors.items(), key=lambda each: -each[1].lost)
        for y, (name, each) in zip(range(grid.y + 4, grid.bottom), costliest, strict=False):
            if each.lost:
                sample = f"{each.off_chart:,} of {each.times:,}"
                canvas.write(x, y, f"{name:<4}{figure(each.lost):>6}bb{sample:>12}")


def _cell(errors: Errors, most: float) -> Cell:
    if errors.lost < _FAINT * most:
        return Cell()
    colour, mark, _ = _TIGHT if 2 * errors.too_tight > errors.lost else _LOOSE
    return Cell([(colour, (errors.lost / most) ** 0.5)], mark)


class TimeChart(Picture[HandsReport]):
    """Running totals, with the hands spread evenly from left to right."""

    def draw(self, canvas: Canvas, report: HandsReport) -> None:
        if not (periods := report.periods):
            canvas.write(1, 0, "These hands have no dates.", MUTED)
            return
        hands, won, lost = (
            [0, *itertools.accumulate(column)]
            for column in zip(*((p.hands, p.won, -p.lost) for p in periods), strict=True)
        )
        lines = [
            (won, LIGHT, Pen("secondary"), f"You {'lost' if won[-1] < 0 else 'won'}"),
            (lost, HEAVY, Pen("mistake"), "EV lost in graded decisions:"),
        ]
        x = 1
        for values, strokes, pen, name in lines:
            x = canvas.write(x, 0, f"{strokes[0] * 2} {name} {abs(values[-1]):,.0f}bb", pen) + 4
        low, high, top, floor = min(*won, *lost), max(won), 2, canvas.height - 2

        def row_of(amount: float) -> int:
            return top + round((high - amount) / max(high - low, 1e-9) * (floor - top))

        def after(values: list[float], played: float) -> float:
            at = min(bisect.bisect(hands, played), len(hands) - 1)
            part = (played - hands[at - 1]) / (hands[at] - hands[at - 1])
            return float(values[at - 1] + part * (values[at] - values[at - 1]))

        labels = {row_of(each): f"{each:+,.0f}bb" if each else "0" for each in (high, low, 0)}
        left = 2 + max(map(len, labels.values()))
        columns = canvas.width - left - 1
        for y, label in labels.items():
            canvas.write(left - 1 - len(label), y, label, MUTED)
        canvas.write(left, row_of(0), "╌" * columns, Pen("rule"))
        for values, strokes, pen, _ in lines:
            totals = (after(values, hands[-1] * at / columns) for at in range(columns + 1))
            draw_line(canvas, left, [*map(row_of, totals)], strokes, pen)
        canvas.write(left, floor + 1, periods[0].start[:10], MUTED)
        canvas.centre(left + columns // 2, floor + 1, (count(hands[-1], "hand"), MUTED))
        canvas.write(left + columns - 10, floor + 1, periods[-1].start[:10], MUTED)
