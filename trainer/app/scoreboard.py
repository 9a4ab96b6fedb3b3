"""A drill's headline figure and grades, and its frequencies beside the equilibrium's."""

from __future__ import annotations

from collections.abc import Sequence

from textual.geometry import Region

from trainer.drill.summary import Summary
from trainer.grading.frequencies import HandFrequencies
from trainer.records import wording
from trainer.records.grades import GRADES
from trainer.ui.widgets.canvas import KEY, MUTED, STRONG, Canvas, Drawing, Pen, Picture, Span
from trainer.ui.widgets.theme import GRADE_MARKS


class Scoreboard(Picture[Summary]):
    def draw(self, canvas: Canvas, summary: Summary) -> None:
        width, (lead, details) = canvas.width, _headline(summary)
        canvas.slab(Region(0, 0, width, 4), "panel", bevel=0)
        canvas.centre(width // 2, 1, *lead)
        canvas.centre(width // 2, 2, (details, MUTED))
        tally, counted, legend = summary.tally, 0, []
        for grade in GRADES:
            times = tally.grades[grade]
            if times and canvas.height > 5:
                start = round(width * counted / tally.decisions)
                counted += times
                canvas.write(start, 4, "━" * (width - start), Pen(grade))
            pen = Pen(grade) if times else MUTED
            legend.append((f"  {GRADE_MARKS[grade]} {grade} {times:,}  ", pen))
        canvas.centre(width // 2, canvas.height - 1, *legend)


def _headline(summary: Summary) -> tuple[list[Span], str]:
    """Return one figure to lead with, and to go under it what the drill was made of."""
    tally, score = summary.tally, summary.score
    retries = sum(bool(each.retry_of) for each in summary.answers)  # The tally leaves them out.
    # One hand of a step may ask several questions, and the grades below count each of them.
    played = len(summary.answers) if summary.noun == "Question" else summary.completed
    details = [wording.count(played - retries, summary.noun.lower())]
    lead: list[Span]
    if summary.figures:
        (figure, caption), *others = summary.figures
        lead = [(figure, KEY), (f"  {caption}", MUTED)]
        details += (f"{caption}: {figure}" for figure, caption in others)
    elif summary.off_mixes and tally.correct == tally.decisions and score == summary.ev_score:
        lead = [("No mistakes, but your mixes are off", Pen("mistake", bold=True))]
    elif score:
        pen = Pen(score.grade, bold=True) if score.grade else KEY
        lead = [(f"{score.name}  ", MUTED), (score.value, pen)]
    elif tally.accuracy is None:
        lead = [("No answers", STRONG)]
    else:
        lead = [(f"{wording.share(tally.accuracy)} correct", STRONG)]
    if summary.standing and not summary.villain:
        details.append("step passed" if summary.standing.is_pass else "step not passed yet")
    return lead, " · ".join(details)


class FrequencyTable(Drawing):
    def __init__(self, rows: Sequence[HandFrequencies], seat_names: Sequence[str]) -> None:
        super().__init__()
        self._rows, self._seat_names = rows, seat_names
        nodes = len({row.where(seat_names) for row in rows})
        self._has_long_names = any(len(row.hand) > 1 for row in rows)
        lines = sum(len(row.actions) + self._has_long_names for row in rows)
        self.styles.height = max(2 * nodes + lines, 1)

    def paint(self, canvas: Canvas) -> None:
        if not self._rows:
            canvas.write(0, 0, "No decisions to compare.", MUTED)
            return
        column = max((canvas.width - 19) // 2, 6)
        yours, theirs, y, node = 19, 19 + column, 0, None
        canvas.write(yours + 1, 0, "You", Pen("primary"))
        canvas.write(theirs, 0, "Equilibrium" if column >= 11 else "Equil.", Pen("secondary"))
        for row in self._rows:
            if node != (where := row.where(self._seat_names)):
                node, y = where, y + 2
                canvas.write(0, y - 1, node, STRONG)
            canvas.spans(0, y, [(row.hand, STRONG), (f" ×{row.times}", MUTED)])
            y += self._has_long_names
            for action in row.actions:
                canvas.write(2 if self._has_long_names else 7, y, action.name)
                for x, share, colour in (
                    (yours, action.player, "primary"),
                    (theirs, action.equilibrium, "secondary"),
                ):
                    pen = Pen(colour) if share else MUTED
                    canvas.write(x, y, f"{wording.share(share):>4}", pen)
                    canvas.bar(x + 5, y, column - 6, share, colour)
                y += 1
