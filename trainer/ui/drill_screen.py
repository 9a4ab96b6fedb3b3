"""The one screen that runs a drill. It swaps in a view for each kind of question."""

from __future__ import annotations

import asyncio
from functools import partial
from pkgutil import resolve_name
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.reactive import Reactive
from textual.widget import Widget
from textual.widgets import ContentSwitcher, Static

from solver.errors import InputError
from solver.progress import Report, counting
from trainer.decks.topic import Topic
from trainer.drill.drill import Drill
from trainer.drill.exercise import Exercise
from trainer.drill.kind import kind_tagged
from trainer.drill.source import Source
from trainer.grading.problem import AnyProblem
from trainer.ui.background import complain, ends_within, in_background, stop_if_cancelled
from trainer.ui.destinations import DrillEnd, Played
from trainer.ui.dialogs.chooser import Chooser
from trainer.ui.dialogs.reading import lesson_of
from trainer.ui.dialogs.waiting import wait_for
from trainer.ui.screen import TrainerScreen, go, leave
from trainer.ui.table.view import TableView
from trainer.ui.view import View
from trainer.ui.widgets.bars import KeyBar, TitleBar

_ONWARD = (
    "play on",
    "next card",
    "see the result",
    "next hand",
    "next question",
    "next puzzle",
    "next attempt",
    "name the villain",
    "see the summary",
)
_HINT_HELP = "Read the lesson. An answer given with it does not count toward a pass."
_SECONDS_BEFORE_NOTICE = 0.05  # Most sizes are priced sooner, and the notice would flicker.
_SECONDS_TO_GATHER = 0.002
_ANSWERS_LISTED = 40


def going_on(*labels: str) -> list[Binding]:
    """Bind Space once for each label. Only the label in `DrillScreen.onward` is active."""
    return [Binding("space,n,N", f"go_on({label!r})", label, tooltip="Go on.") for label in labels]


class DrillScreen(TrainerScreen):
    DEFAULT_CSS = """
    DrillScreen {
        #views { width: 1fr; height: 100%; }
        #side { display: none; width: 35; }
        &.wide.with-side #side { display: block; }
        #coach { padding: 0 1; background: $panel; border-left: thick $secondary; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *going_on(*_ONWARD),
        Binding("enter", "enter_on"),
        Binding("l,L", "hint", "hint", tooltip=_HINT_HELP),
        Binding("l,L", "lesson"),
        leave("end drill"),
    ]
    # Every answer moves the focus, which by default paints the whole screen again.
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)

    def __init__(self, source: Source, played: Played | None = None) -> None:
        """`played` started the drill. Without it, the drill ends with no summary."""
        super().__init__(source.context)
        self.drill, self._played = Drill(source), played
        self.view: View | None = None
        self.onward: str | None = None  # where Space leads, while there is no question
        self.title_bar = TitleBar(source.title, source.detail)
        self.notes = Static(id="notes", classes="pane")
        self._switcher, self._coach = ContentSwitcher(id="views"), Static(id="coach")
        self._coach.display = False
        self._views: dict[str, View] = {}
        self._drawn_ahead: dict[int, Exercise] = {}
        self._reads: list[str] = []
        self._awaits_solve = self._solve_failed = False  # Both refer to the next street's solve.
        self._is_ending_due = False  # Whether the exercise's `ending_view` has yet to be shown.

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield self._coach
        with Horizontal():
            yield self._switcher
            with Vertical(id="side"):
                self.notes.border_title = "This drill"
                yield self.notes
        yield KeyBar()

    async def on_mount(self) -> None:
        await self.deal()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "enter_on":
            return bool(self.onward and self.view and not self.view.ENTER_ANSWERS)
        if action in ("hint", "lesson"):
            has_lesson = bool(self.topic and self.topic.lesson)
            return has_lesson and (action == "hint") == bool(self.view and self.view.problem)
        return action != "go_on" or parameters[0] == self.onward

    async def action_go_on(self, label: str) -> None:
        exercise = self.drill.exercise
        if exercise and self._is_ending_due:
            await self._show_ending(exercise)
        elif self.drill.is_finished:
            self.action_leave()
        elif exercise and not exercise.is_ready:
            await self._next_street(exercise)
        elif exercise and exercise.problem:
            self.ask(exercise)
        else:
            await self.deal()

    async def action_enter_on(self) -> None:
        await self.action_go_on("")

    def action_hint(self) -> None:
        self.drill.hint()
        self.action_lesson()

    def action_lesson(self) -> None:
        assert self.topic is not None
        self.app.push_screen(lesson_of(self.topic))

    def action_leave(self) -> None:
        drill = self.drill
        if not (self._played and (drill.answers or drill.endings)):
            super().action_leave()
        elif drill.is_secret:
            chooser = Chooser("Who was it?", " ".join(drill.reads()), drill.source.suspects)
            self.app.push_screen(chooser, partial(self._guess, self._played))
        else:
            go(self, DrillEnd(drill, self._played))

    async def deal(self) -> None:
        drill, self.onward = self.drill, None
        if drawn := self._drawn_ahead.pop(drill.position + 1, None):
            await self.begin(drawn)
        elif drill.source.is_slow:
            wait_for(self, drill.source.title, drill.draw, self.begin, self.not_dealt)
        else:
            await self.begin(drill.draw())

    async def not_dealt(self) -> None:
        """Called if the draw failed, or the player cancelled it."""
        self.action_leave()

    async def begin(self, exercise: Exercise) -> None:
        await self.show_view(exercise.kind, exercise.topic)
        try:
            self.drill.begin(exercise)
        except InputError as error:
            complain(self, error)
            self.action_leave()
            return
        self._reads = self.reads()
        self.show_title()
        news = self.drill.source.news_at(self.drill.position - 1)
        self._say(exercise.coaching.before if exercise.coaching else news)
        self._ask_if_any("in this hand.")
        self._draw_ahead()

    async def show_view(self, kind: str, topic: Topic, view: str = "") -> View:
        if kind not in self._views:
            self._views[kind] = resolve_name(view or kind_tagged(kind).view)()
            await self._switcher.add_content(self._views[kind], id=kind)
        self._switcher.current, self.view = kind, self._views[kind]
        self.notes.border_subtitle = "lost, of the pot" if isinstance(self.view, TableView) else ""
        self.set_class(self.view.LEAVES_ROOM, "with-side")
        self.topic = topic
        return self.view

    def ask(self, exercise: Exercise) -> None:
        assert self.view is not None
        source = self.drill.source
        setting = exercise.setting or source.setting_at(self.drill.position)
        self.view.ask(exercise, source.aside(self._reads) or setting)
        self.lead_on(None)

    def pause(self) -> None:
        """Wait for the player to go on."""
        drill = self.drill
        if self._is_ending_due:
            self.lead_on("see the result")
        elif drill.is_finished:
            self.lead_on("name the villain" if drill.is_secret else "see the summary")
            # Judge now, which saves any pass, as the player may quit before the summary.
            in_background(self, "judge", partial(drill.source.judge, drill.summary()))
        elif drill.exercise and not drill.exercise.is_ready:
            self.lead_on("next card")
        elif drill.exercise and drill.exercise.problem:
            self.lead_on("play on")
        else:
            self.lead_on(f"next {drill.source.noun.lower()}")

    def lead_on(self, onward: str | None) -> None:
        self.onward = onward
        self.show_score()
        self.refresh_bindings()

    def reads(self) -> list[str]:
        return self.drill.reads()

    def show_title(self) -> None:
        source = self.drill.source
        self.title_bar.show_title(source.title, source.detail_at(self.drill.position))

    def _draw_ahead(self) -> None:
        source, position = self.drill.source, self.drill.position + 1
        if source.draws_ahead and (source.length is None or position <= source.length):
            work = partial(source.draw, position, stop_if_cancelled)
            keep = partial(self._drawn_ahead.__setitem__, position)
            # A failure is reported when the question is due, and is drawn again.
            in_background(self, "ahead", work, keep, failed=lambda _: None)

    async def on_view_answered(self, message: View.Answered) -> None:
        exercise, answer = self.drill.exercise, message.answer
        assert exercise and exercise.problem
        problem = exercise.problem
        if problem.is_prepared(answer):
            await self._grade(problem, answer)
            return
        if problem.is_slow_to_prepare(answer):
            self._price_with_progress(problem, answer)
            return
        work = partial(problem.prepare, answer, stop_if_cancelled)
        grade, reopen = partial(self._grade, problem, answer), partial(self._reopen, problem)
        pricing = in_background(self, "price", work, lambda _: grade(), reopen)
        with self.app.batch_update():  # A frame now would only hold up the verdict's.
            if not await ends_within(_SECONDS_BEFORE_NOTICE, pricing) and self.view:
                self.view.tell("pricing…")

    def _price_with_progress(self, problem: AnyProblem, answer: str) -> None:
        def price(report: Report) -> str:
            problem.prepare(answer, counting(report, "Finding the villain's reply"))
            return answer

        def ask_again() -> None:
            assert self.view and self.drill.exercise
            self.ask(self.drill.exercise)
            self.view.tell("Not played. Choose again.")

        title = f"Pricing your {problem.preview(answer)}"
        wait_for(self, title, price, partial(self._grade, problem), ask_again)

    def show_score(self) -> None:
        drill, source, rate = self.drill, self.drill.source, self.drill.tally.pots_per_100
        scores = {source.noun: f"{drill.position}" + f"/{source.length}" * bool(source.length)}
        if source.standing:
            done, needed = source.standing.meter
            scores = {"Pass": f"{'■' * done}{'·' * (needed - done)} {done}/{needed}"}
        elif source.scoreline:
            scores = (scores if source.length else {}) | {"": source.scoreline}
        elif rate is not None and not (drill.exercise and drill.exercise.coaching):
            scores["EV lost a hand"] = "?" if drill.is_secret else f"{rate:.1f}% of pot"
        elif drill.tally.decisions and not drill.endings and source.pot is None:
            scores["Correct"] = str(drill.tally.correct)
        self.show_status(scores)
        self.call_after_refresh(self._list_answers)  # Listing them now would slow the verdict.

    def _list_answers(self) -> None:
        drill = self.drill
        rows = [
            Content.styled(f"{each.hand_number:>2} ", "$muted")
            + self._views[each.question.kind].row(each, drill.is_secret)
            for each in drill.answers[: -_ANSWERS_LISTED - 1 : -1]
        ] or [Content.styled("Your answers will be listed here.", "$muted")]
        reads = [] if drill.is_secret else self._reads
        rows[:0] = [Content.styled(f"{read}\n", "$secondary") for read in reads]
        self.notes.update(Content("\n").join(rows), layout=False)

    def show_status(self, scores: dict[str, str]) -> None:
        parts = [] if self.context.store.is_saving else [Content.styled("NOT SAVED", "bold $error")]
        parts += (Content.assemble((f"{k} ", "$muted"), (v, "bold")) for k, v in scores.items())
        self.title_bar.show_status(Content("   ").join(parts))

    async def _grade(self, problem: AnyProblem, typed: str) -> None:
        try:
            answer = self.drill.answer(typed)
        except InputError as error:
            self._reopen(problem, error)
            return
        assert self.view and self.drill.exercise
        coaching = self.drill.exercise.coaching
        if self.drill.is_secret:
            self._reads = self.drill.reads()
            self._show_note("Saved", "Grades wait until you have named the villain.")
        elif coaching and not coaching.shows_verdict:
            self._show_note("", "Press Space for the next hand.")
        else:
            self.view.show_verdict(answer, self.drill.exercise)
        remark = self.drill.source.credit_for(answer).remark
        self._say(f"{remark} {coaching.on(answer) if coaching else ''}".strip())
        self._is_ending_due = bool(self.drill.exercise.ending_view)
        self.pause()
        if not self.drill.exercise.is_ready:
            self._solve_next()  # It solves while the player reads the verdict.
        # The screen paints once idle: let the widgets ask for their layout first, to paint once.
        await asyncio.sleep(_SECONDS_TO_GATHER)

    async def _show_ending(self, exercise: Exercise) -> None:
        self._is_ending_due = False
        await self.show_view("ending", exercise.topic, exercise.ending_view)
        self._show_note("", "")
        self.pause()

    def _solve_next(self) -> None:
        work = partial(self.drill.prepare_next, stop_if_cancelled)
        in_background(self, "street", work, self._solved, self._not_solved)

    async def _next_street(self, exercise: Exercise) -> None:
        """Show the card at once, and its question as soon as that is solved."""
        if self.drill.can_play_on:
            await self._play_on()
            return
        if exercise.long_wait:
            wait_for(self, exercise.long_wait, self._wait_for_solve, lambda _: self._play_on())
            return
        self._awaits_solve = True
        self._show_note("Solving this street…", "It takes a moment.")
        self.lead_on(None)
        if self._solve_failed:
            self._solve_failed = False
            self._solve_next()

    def _wait_for_solve(self, report: Report) -> Drill:
        self.drill.prepare_next(counting(report, "Solving it"))
        return self.drill

    async def _solved(self, _: None) -> None:
        if self._awaits_solve:
            await self._play_on()

    def _not_solved(self, error: Exception) -> None:
        self._awaits_solve, self._solve_failed = False, True
        complain(self, error)
        self.pause()

    async def _play_on(self) -> None:
        self._awaits_solve = False
        try:
            self.drill.play_on()
        except InputError as error:
            self._not_solved(error)
        else:
            exercise = self.drill.exercise
            assert exercise is not None
            await self.show_view(exercise.kind, exercise.topic)
            self._ask_if_any("in the rest of this hand.")

    def _ask_if_any(self, when: str) -> None:
        if (exercise := self.drill.exercise) and exercise.problem:
            self.ask(exercise)
        else:
            self._show_note("Nothing to decide", when)
            self.pause()

    def _reopen(self, problem: AnyProblem, error: Exception) -> None:
        assert self.view is not None
        self.view.reopen(problem)
        complain(self, error)

    def _say(self, words: str) -> None:
        if words or self._coach.display:
            self._coach.display = bool(words)
            self._coach.update(Content(words))

    def _show_note(self, news: str, detail: str) -> None:
        assert self.view and self.drill.exercise
        aside = (f"\n\n{self.drill.source.aside(self._reads)}", "$secondary")
        note = Content.assemble((news, "bold"), (f"\n{detail}", "$muted"), aside)
        self.view.show_note(note, self.drill.exercise)

    def _guess(self, played: Played, name: str | None) -> None:
        try:
            self.drill.source.guess(name or "")
        except InputError as error:
            complain(self, error)
        go(self, DrillEnd(self.drill, played))
