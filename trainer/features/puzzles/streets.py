"""Puzzles from the shipped flops and their turns. Each takes a second or two to get ready."""

from __future__ import annotations

import random
from collections.abc import Iterator
from concurrent import futures
from contextlib import suppress
from functools import partial

from solver.errors import InputError
from solver.game.betting import SEATS, State
from solver.jit.waiting import while_compiling
from solver.progress import Progress
from trainer.decks.solutions import shipped_equilibrium
from trainer.features.puzzles import games
from trainer.features.puzzles.node import Node
from trainer.features.puzzles.search import Found, candidates
from trainer.grading.grader import Grader
from trainer.records.villain import VillainSpec

# These count puzzles dealt. The first street is ordered once the player has a puzzle to work on.
_FIRST_ORDERED, FIRST_DUE, _DUE_EVERY = 2, 6, 12


class Streets:
    """Prepares puzzles in a thread: from a flop, then one of its turns, then another flop."""

    def __init__(self, seed: int, waits: bool) -> None:
        """Unless `waits` is set, a street that is not ready is put off, so no puzzle is delayed."""
        self._rng, self._waits = random.Random(f"{seed} streets"), waits
        self._solver, self._streets = futures.ThreadPoolExecutor(1, "streets"), self._in_turn()
        self._ordered: futures.Future[Found] | None = None
        self._is_closed = False

    def due(self, position: int) -> Found:
        """The new candidates that are due at this position. At most positions there are none."""
        if position not in (_FIRST_ORDERED, FIRST_DUE) and position % _DUE_EVERY:
            return {}
        if self._ordered and not (self._waits or self._ordered.done()):
            return {}
        found = self._ordered.result() if self._ordered else {}
        self._ordered = self._solver.submit(next, self._streets, Found())
        return found

    def close(self) -> None:
        self._is_closed = True
        self._solver.shutdown(wait=False, cancel_futures=True)

    def _in_turn(self) -> Iterator[Found]:
        rng, decks = self._rng, games.shipped_with_cards_to_come()
        while decks:
            for deck in rng.sample(decks, len(decks)):
                try:
                    equilibrium = while_compiling(partial(shipped_equilibrium, deck), self._go_on)
                except InputError:  # Its file is damaged, which playing that deck will report.
                    decks.remove(deck)
                    continue
                yield candidates(first := Grader(deck, equilibrium), VillainSpec())
                while_compiling(equilibrium.engine.warm_up_for_play, self._go_on)
                with suppress(InputError):  # No hands are left on that card.
                    yield self._next_street(first)

    def _next_street(self, first: Grader) -> Found:
        rng, exits = self._rng, [state for state in first.start.walk() if state.awaits_card]
        (due,) = rng.choices(exits, [Node(first, state).chances.sum() for state in exits])
        start: State = due.dealt(rng.choice(due.cards_left))
        street = first.reach(start, rng.choice(SEATS), self._go_on)
        return candidates(street, VillainSpec())

    def _go_on(self, progress: Progress | None = None) -> None:
        if self._is_closed:
            raise futures.CancelledError
