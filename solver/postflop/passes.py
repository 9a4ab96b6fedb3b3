"""Passes over all the boards of a layout, with the rivers shared among threads."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from concurrent import futures

import numpy as np

from solver.game.engine import Step
from solver.game.payoffs import Floats
from solver.postflop.street_kernels import DOWN, UP, traverse
from solver.postflop.street_layout import Layout, Scratch

Span = tuple[int, int]  # of a street's boards

_WORK_A_SPAN = 2_000_000  # a few hundredths of a second, after which a pass can be cancelled


class Passes:
    def __init__(self, layout: Layout, threads: int) -> None:
        self._stages = layout.stages
        boards = self._stages[-1].links.boards
        slots = np.flatnonzero(boards[:, 3]).tolist()  # where each begins
        self.threads = threads = min(threads, len(slots))
        count = min(threads * math.ceil(layout.work / threads / _WORK_A_SPAN), len(slots))
        firsts = [slots[span * len(slots) // count] for span in range(count)]
        self._spans = list(itertools.pairwise([*firsts, len(boards)]))
        self._scratch = [layout.scratch() for _ in range(threads)]
        self._pool = futures.ThreadPoolExecutor(threads - 1) if threads > 1 else None

    def run(self, seat: int, job: int, rates: Floats, on_step: Step) -> None:
        """One pass for each row of `rates`, the seats taking turns from `seat`."""
        *earlier, river = range(len(self._stages))
        scratch = self._scratch[0]

        def visit(street: int, halves: int, span: Span | None, scratch: Scratch) -> None:
            _, _, sides, links, _ = self._stages[street]
            first, last = span or (0, len(links.boards))
            traverse(sides[seat], sides[1 - seat], links, scratch, first, last, halves, job, now)

        def visit_rivers(spans: Iterator[Span], scratch: Scratch, on_step: Step) -> None:
            for span in spans:
                visit(river, DOWN | UP, span, scratch)
                on_step()

        if not earlier:  # The kernel makes all the passes itself.
            now = rates
            visit(river, DOWN | UP, None, scratch)
            return
        for now in rates[:, None]:
            for street in earlier:
                visit(street, DOWN, None, scratch)
            spans = iter(self._spans)
            helpers = [
                self._pool.submit(visit_rivers, spans, its_own, lambda: None)
                for its_own in self._scratch[1:]
                if self._pool
            ]
            try:
                visit_rivers(spans, scratch, on_step)
            finally:
                list(spans)  # If it was cancelled, the helpers must find nothing left.
                for helper in helpers:
                    helper.result()
            for street in reversed(earlier):
                visit(street, UP, None, scratch)
            seat = 1 - seat
