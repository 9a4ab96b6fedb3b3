"""A solved game, ready to be played. Looking up never solves: only `prepare` does."""

from __future__ import annotations

import threading

from solver.game.best_response import BestResponse, FixedResponse, Strategies
from solver.game.betting import SEATS, State
from solver.game.engine import Engine, Step
from solver.game.payoffs import Floats

_SECONDS_BETWEEN_STEPS = 0.05


class NotPreparedError(LookupError):
    """A strategy was looked up on a line that `prepare` has not been given."""


class Equilibrium:
    """`strategies` holds both seats over the menu, and the replies to other sizes found so far.
    On a turn or a flop it holds the first street, and its payoffs the values of the rest.

    Any thread may use it. A strategy is never changed once it is there, so what `responses` have
    worked out from it stays true.
    """

    def __init__(
        self, engine: Engine, start: State, strategies: Strategies, error: float = 0.0
    ) -> None:
        """`error` is the exploitability, as a share of the pot, where that is worth knowing."""
        self.engine, self.payoffs = engine, engine.payoffs
        self.start, self.strategies, self.error = start, strategies, error
        self.responses = [BestResponse.against(self.strategy, self.payoffs, s) for s in SEATS]
        self._lock = threading.Lock()  # over the two tables
        self._solving: dict[str, threading.Lock] = {}  # by action, so that each is solved once

    def strategy(self, state: State) -> Floats:
        """For any prepared line in which the seat to act has kept to the menu."""
        with self._lock:
            if state.key not in self.strategies:
                raise NotPreparedError(state.key)
            return self.strategies[state.key]

    def value(self, seat: int) -> float:
        """What the seat wins on average, where both follow the strategies."""
        own, other = (
            FixedResponse(self.payoffs, each, self.strategy, self.strategy).value(self.start)
            for each in (seat, 1 - seat)
        )
        # Later streets are valued at best play, which flatters both seats about alike.
        return (own + self.start.rules.pot - other) / 2

    def own_reach(self, state: State) -> Floats:
        """Of the seat to act."""
        return self.responses[1 - state.seat].opponent_reach(state)

    def is_prepared(self, state: State) -> bool:
        return not any(map(self._lacks_reply, state.history()[1:]))

    def prepare(self, state: State, on_step: Step = lambda: None) -> None:
        """Find the reply to each action of the line that has none. It can take seconds."""
        for after in filter(self._lacks_reply, state.history()[1:]):
            with self._lock:
                solving = self._solving.setdefault(after.key, threading.Lock())
            while not solving.acquire(timeout=_SECONDS_BETWEEN_STEPS):
                on_step()
            try:
                if self._lacks_reply(after):
                    self._find_reply(after, on_step)
            finally:
                solving.release()

    def _lacks_reply(self, after: State) -> bool:
        # The villain always acts next after a bet or raise, and only those can be off the menu.
        with self._lock:
            if not after.line[-1].is_wager or after.key in self.strategies:
                return False
        return bool(self.own_reach(after).any())  # If it never gets here, it needs no reply.

    def _find_reply(self, after: State, on_step: Step) -> None:
        before = after.parent
        assert before is not None
        # A response of its own, so that a worker fills no cache that the screen is reading.
        response = BestResponse.against(self.strategy, self.payoffs, before.seat)
        reach, allowed = response.opponent_reach(before), response.values(before)
        found = self.engine.reply_to(after, reach, allowed, on_step)
        with self._lock:
            self.strategies.update(found)
