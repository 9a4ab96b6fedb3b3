"""The way into a step of the course."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from solver.errors import InputError
from solver.progress import Report, quiet
from trainer.decks.catalogue import course, load_deck, load_topic, preflop_deck, steps
from trainer.decks.preflop import BUILT_IN as PREFLOP
from trainer.decks.topic import Topic
from trainer.drill.context import Context, Options
from trainer.features.course.steps import OPENING, next_step, step_named
from trainer.records.tally import DrillTally
from trainer.ui.destinations import Host, MenuItem

if TYPE_CHECKING:
    from trainer.drill.source import Source
    from trainer.features.discoveries.dial import Dial


@dataclass(frozen=True)
class TakeStep:
    name: str | None = None  # A step or the opening. None is the first step not passed.
    seed: int | None = None
    tests_only: bool = False  # Whether to skip the lesson and the hands.
    discovers: bool | None = None  # Whether to play the discovery. None plays it if it is new.

    def source(self, context: Context, report: Report = quiet) -> Source:
        from trainer.features.course.opening import OpeningSource
        from trainer.features.course.preflop import PreflopStep
        from trainer.features.course.source import QuizStep, StepSource

        name = step_named(self.name or next_step(course(), context.store.stats.tallies()).name)
        if name == OPENING and self.tests_only:
            raise InputError("the opening has no test; for step 1's, try `akq course --test`")
        if name == OPENING:
            return OpeningSource(context, report)
        if name in PREFLOP:
            return PreflopStep(preflop_deck(name), context, self.seed, report, self.tests_only)
        if steps()[name].tests:
            return StepSource(load_deck(name), context, self.seed, report, self.tests_only)
        return QuizStep(load_topic(name), Options(seed=self.seed), context)

    def open(self, app: Host) -> None:
        def start(source: Source) -> None:
            from trainer.features.course.ui.opening import OpeningScreen
            from trainer.features.discoveries.ui.screen import StepLesson
            from trainer.ui.drill_screen import DrillScreen

            if self.name == OPENING:
                app.push_screen(OpeningScreen(source, then=TakeStep(next(iter(steps())))))
            else:
                app.push_screen(DrillScreen(source, self))
            if source.topic and not self.tests_only:
                app.push_screen(StepLesson(app, source.topic))

        def discover_first(loaded: tuple[Source, list[Dial]]) -> None:
            from trainer.features.discoveries.ui.screen import DiscoveryScreen

            source, dials = loaded
            if source.topic and dials:
                then = partial(start, source)
                app.push_screen(DiscoveryScreen(app.context, source.topic, dials, then))
            else:
                start(source)

        app.load("The course", partial(self._load, app.context), discover_first)

    def _load(self, context: Context, report: Report) -> tuple[Source, list[Dial]]:
        from trainer.features.discoveries.discovery import dials_of, is_due

        source = self.source(context, report)
        topic = None if self.tests_only else source.topic
        if topic and is_due(context.folders.data, topic.name, self.discovers):
            return source, dials_of(topic.name, context, report)
        return source, []

    def again(self, topic: Topic | None) -> TakeStep:
        return TakeStep(topic.name if topic else None, tests_only=self.tests_only)


def _course_news(context: Context, drills: Sequence[DrillTally]) -> str:
    step = next_step(course(), drills)
    return f"Step {step.step}, {step.title}: {step.tagline}" if drills else ""


COURSE = MenuItem(
    "c",
    "Course",
    "From a three-card game to hold'em, one idea a step",
    "Each step is a short lesson, some hands to practise it on, and a test. Nothing is locked: "
    "to take another step, pick it under Decks.",
    TakeStep(),
    _course_news,
)
