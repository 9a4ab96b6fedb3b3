"""The end of any drill: its headline figure, its grades, and its frequencies."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Region
from textual.widgets import Static

from trainer.decks.catalogue import course, steps
from trainer.drill.drill import Drill
from trainer.drill.summary import Summary
from trainer.features.course.entry import TakeStep
from trainer.features.course.steps import next_step
from trainer.features.course.ui.course_map import PassedDialog, Route
from trainer.features.progress.entry import History
from trainer.features.progress.history import leaks_over
from trainer.features.review.entry import Review
from trainer.features.review.ui.mistakes import MistakeList
from trainer.grading.frequencies import HandFrequencies
from trainer.records import wording
from trainer.records.grades import GRADES
from trainer.records.leaks import LeakReport
from trainer.ui.background import in_background, stop_if_cancelled
from trainer.ui.destinations import Played
from trainer.ui.screen import NEXT_PANE, TrainerScreen, go, pane
from trainer.ui.widgets.bars import KeyBar, TitleBar
from trainer.ui.widgets.canvas import KEY, MUTED, STRONG, Canvas, Drawing, Pen, Picture, Span
from trainer.ui.widgets.results_chart import ResultsChart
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


class SummaryScreen(TrainerScreen):
    DEFAULT_CSS = """
    SummaryScreen {
        Scoreboard { height: 5; margin: 0 1; }
        &.tall Scoreboard { height: 6; margin: 0 1 1 1; }
        #left { width: 5fr; }
        #right { width: 3fr; }
        #right.split { width: 6fr; }
        .split #findings { height: auto; max-height: 50%; }
        ResultsChart { height: 45%; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        NEXT_PANE,
        *(
            Binding(
                "d", f"again({name!r})", name, tooltip="Play again, with new deals.", priority=True
            )
            for name in ("drill again", "rematch", "new run")
        ),
        Binding("p", "progress", "progress", tooltip="See your progress."),
    ]

    def __init__(self, drill: Drill, played: Played) -> None:
        super().__init__(drill.context)
        self._drill, self._played, self._summary = drill, played, drill.summary()
        self._scoreboard = Scoreboard()
        self._scoreboard.show(self._summary)
        self._findings = Static(Content.styled("Adding it up…", "$muted"))
        self.topic = drill.exercise.topic if drill.exercise else None

    def compose(self) -> ComposeResult:
        summary, villain = self._summary, self._summary.villain
        is_match = summary.again == "rematch"  # A match has its villain's name in its title.
        against = f"against {villain.true_name} · " if villain and not is_match else ""
        yield TitleBar(self._drill.source.title, f"{against}summary")
        yield self._scoreboard
        with Horizontal():
            with Vertical(id="left"):
                yield MistakeList(self.context.store, self._drill.id, Review)
                # A shark that has adapted can be beaten, so winnings would flatter a poor drill.
                if summary.pot and summary.endings and not summary.is_against_shark:
                    yield (chart := ResultsChart())
                    chart.show(summary.results, summary.pot)
            with Vertical(id="right", classes="" if summary.frequencies is None else "split"):
                heading = "Exploit" if summary.is_against_flaw else "Leaks"
                has_more = is_match or summary.scores or not villain
                yield pane("How it went" if has_more else heading, self._findings, "findings")
                if summary.frequencies is not None:
                    table = FrequencyTable(summary.frequencies, summary.seat_names)
                    yield pane("Frequencies", table)
        yield KeyBar()

    def on_mount(self) -> None:
        in_background(self, "judge", self._judge, self._show)

    def on_screen_resume(self) -> None:
        self.query_one(MistakeList).reload()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "again" or parameters == (self._summary.again,)

    def action_again(self, name: str) -> None:
        go(self, self._played.again(self.topic), leaves=True)

    def action_progress(self) -> None:
        go(self, History())

    def _celebrate(self) -> None:
        drills, entries = self.context.store.stats.tallies(), course()
        passed = {each.deck for each in drills if each.passed}
        route = Route(entries, passed, next_step(entries, drills))

        def closed(goes_on: str | None) -> None:
            if goes_on:
                go(self, TakeStep(route.next.name, tests_only=goes_on == "tests"), leaves=True)

        self.app.push_screen(PassedDialog(self._drill.source.title, route), closed)

    def _judge(self) -> tuple[Summary, LeakReport | None]:
        drill, summary = self._drill, self._drill.source.judge(self._summary)
        if not (drill.id and summary.leaks):
            return summary, None
        return summary, leaks_over(drill.id, self.context, stop_if_cancelled)

    def _show(self, judged: tuple[Summary, LeakReport | None]) -> None:
        summary, ever = judged
        self._scoreboard.show(summary)
        parts = [Content.styled(summary.reveal, "bold")] if summary.reveal else []
        parts += (Content.styled(f"{note}\n", "bold") for note in summary.notes)
        if summary.off_mixes:
            parts.append(Content.styled("Your mixes are off.", "bold $mistake"))
            parts += map(Content, summary.mix_lines)
        widest = max((len(score.name) for score in summary.scores), default=0)
        for name, times, correct in summary.scores:
            right = f"{correct} of {times}" + " right" * bool(summary.villain)
            parts.append(Content.assemble(f"{name:<{widest}}  ", (right, "bold")))
        parts += map(Content, [*summary.exploit_lines, *summary.leak_lines])
        if summary.is_against_shark:
            parts += (Content.styled(f"Shark: {read}", "$muted") for read in self._drill.reads())
        parts += map(Content, filter(None, [summary.hint_note]))
        if (standing := summary.standing) and standing.is_pass:
            parts.insert(0, Content.styled(standing.text, "bold $correct"))
            if self.topic and self.topic.name in steps() and self.is_active:
                self._celebrate()
        elif standing:
            parts.insert(0, Content.styled(standing.text, "bold $secondary"))
        parts += (
            Content.assemble(slip, (f"  ×{times}", "$muted")) for slip, times in summary.slips
        )
        is_news = ever and (ever.leaks or summary.leak_lines)
        if ever and is_news and summary.leaks and ever.hands > summary.leaks.hands:
            heading = f"Leaks in all {ever.hands:,} hands of this deck"
            parts += [Content.styled(heading, "bold $muted"), *map(Content, ever.lines)]
        if summary.footnote:
            parts.append(Content.styled(f"\n{summary.footnote}", "$muted"))
        self._findings.update(Content("\n").join(parts))
