"""The puzzle rating over time, and by theme."""

from __future__ import annotations

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from trainer.features.puzzles.rating import CAVEAT, Ratings
from trainer.records.wording import count
from trainer.ui.widgets.canvas import MUTED, PLAIN, STRONG, Canvas, Picture
from trainer.ui.widgets.trend import Bar, Bars

_LEFT, _LEAST_SPAN, _WIDEST_COLUMN = 6, 100, 3


class RatingChart(Picture[Sequence[int]]):
    """Plots the rating at the start and after each puzzle, ending with the present one."""

    def draw(self, canvas: Canvas, history: Sequence[int]) -> None:
        room, floor = canvas.width - _LEFT, canvas.height - 2
        if room < 2 or floor < 1:
            return
        low = 50 * (min(history) // 50)
        high = max(-50 * (-max(history) // 50), low + _LEAST_SPAN)
        canvas.write(0, 0, f"{high:>5}", MUTED)
        canvas.write(0, floor, f"{low:>5}", MUTED)
        columns = min(room, _WIDEST_COLUMN * len(history))
        for x in range(columns):
            rating = history[round(x * (len(history) - 1) / (columns - 1))]
            eighths = 1 + round((8 * floor + 7) * (rating - low) / (high - low))
            canvas.column(_LEFT + x, floor, eighths, "primary")
        caption = f"{count(len(history) - 1, 'puzzle')}, starting from {history[0]}"
        canvas.write(_LEFT, floor + 1, caption, MUTED)


class RatingPanel(Vertical):
    DEFAULT_CSS = """
    RatingPanel RatingChart { height: 6; }
    """

    has_news = False

    def __init__(self, classes: str) -> None:
        super().__init__(classes=classes)
        self._chart, self._advice, self._themes = RatingChart(), Static(), Bars()

    def compose(self) -> ComposeResult:
        yield from (self._chart, self._advice, self._themes)
        yield Static(Content.styled(CAVEAT, "$muted"))

    def show(self, ratings: Ratings, rush_best: int) -> None:
        self.has_news = bool(ratings.rated or rush_best)
        self.border_title = f"Puzzle rating {ratings.overall}"
        self.border_subtitle = f"best rush {rush_best}" if rush_best else ""
        self._chart.show(ratings.history)
        self._chart.display = bool(ratings.rated)
        weakest, themes = ratings.weakest, sorted(ratings.themes, key=lambda each: -each.rating)
        advice = Content.assemble(
            "Work on ", (weakest or "", "bold"), ": press ", ("z", "bold $primary"), "."
        )
        self._advice.update(advice if weakest else "")
        low, high = (pick((t.rating for t in themes), default=0) for pick in (min, max))
        low -= _LEAST_SPAN
        self._themes.show(
            [
                Bar(
                    f"{name:<15}{rating:>4} ",
                    (rating - low) / (high - low),
                    "mistake" if name == weakest else "secondary",
                    f"{correct} of {puzzles} right",
                    STRONG if name == weakest else PLAIN,
                )
                for name, rating, puzzles, correct in themes
            ]
        )
        self._themes.styles.height = len(themes)  # It has no border here.
