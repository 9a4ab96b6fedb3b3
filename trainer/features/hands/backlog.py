"""Grading all the hands that wait: before the flop, then quickly after it, and then fully.

Each hand is saved as soon as it is done, so a run can stop anywhere, and the next goes on.
"""

from __future__ import annotations

import math
import zlib
from collections.abc import Callable, Collection, Generator, Iterator
from contextlib import closing, suppress

from solver.cores import usable_cores
from solver.progress import Progress, Report, quiet
from solver.words import duration
from trainer.decks.preflop_ranges import load_ranges
from trainer.drill.context import Context
from trainer.features.hands.grading import is_same_spot, job_for, save_judged, save_unsolved
from trainer.features.hands.gradings import SavedHand
from trainer.features.hands.jobs import Job, Judged, Unsolved
from trainer.features.hands.records import HandHistory
from trainer.features.hands.spots import Assumptions, assumptions_of, by_position
from trainer.features.hands.store import HandStore
from trainer.features.hands.workers import attempt, solve_apart

# A hand is solved fully if that could move the report by this many big blinds per 100 hands.
_WORTH_A_FULL_SOLVE = 0.01


class _OutOfTimeError(Exception):
    pass


class Backlog:
    """One run over the saved hands, or over those with these keys.

    `again` adds the hands whose ranges have changed since they were graded. `quick` stops the run
    after the first pass.
    """

    def __init__(
        self,
        context: Context,
        keys: Collection[str] | None = None,
        *,
        minutes: float = math.inf,
        again: bool = False,
        quick: bool = False,
        preflop_only: bool = False,
        cores: int | None = None,
    ) -> None:
        self._context, self._store, self._keys = context, HandStore(context.store), keys
        self._minutes, self._again, self._quick = minutes, again, quick
        self._preflop_only, self._cores = preflop_only, cores or usable_cores()
        self._named, self._began = load_ranges(context.folders.ranges), context.clock()
        self.done: dict[str, str] = {}  # the ids of the hands solved in this run, by key
        self._has_ended_one = False

    def run(
        self, report: Report = quiet, on_graded: Callable[[SavedHand], object] = lambda _: None
    ) -> None:
        """Grade until nothing is left or the time is up. Either callback may raise to stop it.

        Both are called on this thread. The first hand is always finished, however late it is.
        """
        if not self._minutes:
            return
        self._grade_preflop(report)
        if self._preflop_only:
            return
        with suppress(_OutOfTimeError):
            report(Progress("Listing the hands to solve"))
            self._solve(self.first_pass(), True, report, on_graded)
            if not self._quick:
                self._solve(self.full_pass(), False, report, on_graded)

    def first_pass(self) -> list[str]:
        """The keys of the hands that need a grade, by their pot on the flop.

        The final pot would not do. It is large because the player bet or called, so a report on
        part of the hands would find that they do so too often.
        """
        due = [(-_flop_pot(e), e.hand.key) for e in self._gradable() if self._is_due(e)]
        return [key for _, key in sorted(due, key=lambda e: (e[0], zlib.crc32(e[1].encode())))]

    def full_pass(self) -> list[str]:
        """The keys of the hands whose full solve could change the report, most in doubt first."""
        least = _WORTH_A_FULL_SOLVE * self._store.count() / 100
        doubts = [(saved.doubt, saved.hand.key) for saved in self._gradable()]
        return [key for doubt, key in sorted(doubts, reverse=True) if doubt > least]

    def _grade_preflop(self, report: Report) -> None:
        from trainer.features.hands.preflop_grading import grade_preflop  # It loads numpy.

        def tell(progress: Progress) -> None:
            if progress.done and self._is_late:
                raise _OutOfTimeError
            report(progress)

        with suppress(_OutOfTimeError):
            grade_preflop(self._context, self._keys, tell, self._again)

    def _solve(
        self,
        keys: list[str],
        is_quick: bool,
        report: Report,
        on_graded: Callable[[SavedHand], object],
    ) -> None:
        stage = "First pass" if is_quick else "Solving the doubtful hands fully"
        began, done = self._context.clock(), 0
        seconds_a_hand = 0.0

        def tick(inner: Progress | None = None) -> None:
            if self._has_ended_one and self._is_late:
                raise _OutOfTimeError
            told = [f"{done:,} of {len(keys):,} done"]
            if seconds_a_hand:
                told.append(f"about {duration(seconds_a_hand * (len(keys) - done))} left")
            elif inner:
                told.append(inner.stage.lower())
            report(Progress(stage, done / len(keys), ", ".join(told)))

        with closing(self._outcomes(keys, is_quick, tick)) as outcomes:
            for job, outcome in outcomes:
                (saved,) = self._store.hands([job.key])
                if isinstance(outcome, Judged):
                    saved = save_judged(saved, job, outcome, self._context)
                    self.done[job.key] = saved.hand.id
                else:
                    saved = save_unsolved(saved, job, outcome, self._context)
                self._has_ended_one, done = True, done + 1
                if done >= self._cores or done == len(keys):  # Until then, most are under way.
                    seconds_a_hand = (self._context.clock() - began).total_seconds() / done
                on_graded(saved)

    def _outcomes(
        self, keys: list[str], is_quick: bool, tick: Callable[..., None]
    ) -> Generator[tuple[Job, Judged | Unsolved], None, None]:
        jobs = (
            job_for(saved, self._spot(saved, is_quick), is_quick, self._context)
            for saved in self._store.hands(keys)
        )
        if (cores := min(self._cores, len(keys))) > 1:
            yield from solve_apart(jobs, cores, tick)
            return
        for job in jobs:
            tick()
            yield job, attempt(job, tick)

    @property
    def _is_late(self) -> bool:
        return (self._context.clock() - self._began).total_seconds() >= 60 * self._minutes

    def _gradable(self) -> Iterator[SavedHand]:
        keys = self._store.gradable()
        return self._store.hands(key for key in keys if self._keys is None or key in self._keys)

    def _spot(self, saved: SavedHand, is_quick: bool) -> Assumptions:
        """A full solve keeps the first pass's ranges, and either keeps those the player chose."""
        if is_quick and (saved.grading is None or saved.grading.is_by_position):
            return by_position(saved.hand, self._named)
        return assumptions_of(saved, self._named)

    def _is_due(self, saved: SavedHand) -> bool:
        if saved.lacks_ranges:
            return False
        if (last := saved.grading) is None or saved.withheld:
            return True
        if not (self._again and last.is_by_position):
            return False
        today = by_position(saved.hand, self._named)
        return bool(last.failure) or not is_same_spot(last.played, today.played)


def _flop_pot(saved: SavedHand) -> float:
    """In big blinds. Typed hands come last."""
    hand = saved.hand
    return round(hand.flop_pot / hand.big_blind, 2) if isinstance(hand, HandHistory) else 0.0
