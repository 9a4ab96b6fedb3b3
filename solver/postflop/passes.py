"""Passes over all the boards of a layout, with the rivers shared among threads."""

from __future__ import annotations

import copy
import itertools
import math
from collections.abc import Callable
from concurrent import futures
from functools import partial

import numpy as np

from solver.game.engine import Step
from solver.postflop.kernels import DOWN, UP, Span, traverse
from solver.postflop.layout import Layout, Stage

_WORK_A_SPAN = 3_000_000  # a few hundredths of a second, after which a pass can be cancelled


class Passes:
    def __init__(self, layout: Layout, threads: int) -> None:
        self._stages = layout.stages
        boards = self._stages[-1].links.boards
        slots = np.flatnonzero(boards[:, 3]).tolist()  # the first board of each slot
        threads = min(threads, len(slots))
        count = min(threads * math.ceil(layout.work / threads / _WORK_A_SPAN), len(slots))
        firsts = [slots[span * len(slots) // count] for span in range(count)]
        self._spans = list(itertools.pairwise([*firsts, len(boards)]))
        self._scratch = [layout.scratch() for _ in range(threads)]
        self._pool = futures.ThreadPoolExecutor(threads)  # It starts a thread only when needed.

    def over(self, stages: list[Stage]) -> Passes:
        """Passes over other stages of the same shape, with these threads and this working space."""
        other = copy.copy(self)
        other._stages = stages
        return other

    def run(self, job: int, passes: Span, on_step: Step) -> None:
        """Make the passes with these numbers. The even ones are OOP's, and the odd ones IP's."""
        if len(self._stages[-1].links.boards) == len(self._stages) == 1:  # a single river
            self._visit(job, passes, self._stages[0], DOWN | UP)
            return
        if len(self._stages) == 1:
            self._share_rivers(partial(self._visit_in_turn, job, passes), on_step)
            return
        for number in range(*passes):
            for stage in self._stages[:-1]:
                self._visit_street(job, number, stage, DOWN)
            self._share_rivers(partial(self._visit, job, (number, number + 1)), on_step)
            for stage in self._stages[-2::-1]:
                self._visit_street(job, number, stage, UP)

    def revisit(self, job: int, number: int, stage: Stage) -> None:
        """Carry one street's values up again. That pass must have been the last one made."""
        self._visit_street(job, number, stage, DOWN | UP if stage.links.is_last else UP)

    def _visit_street(self, job: int, number: int, stage: Stage, halves: int) -> None:
        """Make one pass over a whole street. Subclasses alter the streets before the river here."""
        self._visit(job, (number, number + 1), stage, halves)

    def _share_rivers(self, visit: Callable[..., None], on_step: Step) -> None:
        if len(self._spans) == 1:  # Sharing would cost a small game a tenth of its time.
            visit(self._stages[-1], DOWN | UP, self._spans[0], 0)
            on_step()
            return
        spans = iter(self._spans)

        def work(thread: int) -> None:
            for span in spans:
                visit(self._stages[-1], DOWN | UP, span, thread)
                if thread == 0:
                    on_step()

        helpers = [self._pool.submit(work, thread) for thread in range(1, len(self._scratch))]
        try:
            work(0)
        finally:
            list(spans)  # If it was cancelled, the helpers must find nothing left.
            for helper in helpers:
                helper.result()

    def _visit_in_turn(
        self, job: int, passes: Span, stage: Stage, halves: int, boards: Span, thread: int
    ) -> None:
        """Make all the passes over each river in turn, so that it stays in the cache."""
        for board in range(*boards):
            self._visit(job, passes, stage, halves, (board, board + 1), thread)

    def _visit(
        self,
        job: int,
        passes: Span,
        stage: Stage,
        halves: int,
        boards: Span | None = None,
        thread: int = 0,
    ) -> None:
        (oop, ip), scratch = stage.sides, self._scratch[thread]
        boards = boards or (0, len(stage.links.boards))
        traverse(oop, ip, stage.links, scratch, boards, passes, halves, job)
