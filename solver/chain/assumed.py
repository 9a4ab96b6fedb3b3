"""A line that was really played, with ranges behind the actions that the solution never takes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from solver.equilibrium import Equilibrium, fill_unreached
from solver.game.best_response import BestResponse, Reach, as_policy
from solver.game.betting import SEATS, State
from solver.game.least_loss import Departure
from solver.game.payoffs import Floats, per_match
from solver.game.reply_rule import Subgame
from solver.progress import Progress, Report, counting

# Of a range. An action that less of it takes is rare, and is assumed to be taken by this much.
# With cards to come the solve is coarser, so it says less about a small share.
RARE, RARE_WITH_CARDS_TO_COME = 0.01, 0.03
_BLOCKED = 0.1  # of that share: with less left by the player's own cards, the range is no use

# Given a name for a solve and the node that it starts from, it may keep the result for next time.
Keep = Callable[[str, State, Callable[[], Equilibrium]], Equilibrium]


def _solve_now(name: str, root: State, solve: Callable[[], Equilibrium]) -> Equilibrium:
    return solve()


@dataclass(frozen=True)
class PlayedLine:
    """`end` is the player's last decision. `place` is that of the player's hand."""

    end: State
    player: int
    place: int
    report: Report
    threads: int = 1
    keep: Keep = _solve_now

    def graft(self, first: Equilibrium) -> None:
        """Make the solution follow the line, with a new subgame after each rare action in it."""
        for after in self._actions():
            if _actor(after) != self.player:
                street = self._reach(first, after.parent)
                if self._is_rare(street, after) or self._is_blocked(street, after):
                    found = self._assuming(self._with_players_range(first, street, after), after)
                    street.graft(found, self.player)

    def _actions(self) -> list[State]:
        return [after for after in self.end.history()[1:] if not after.line[-1].card]

    def _reach(self, solution: Equilibrium, state: State | None) -> Equilibrium:
        assert state is not None
        return solution.reach(state, self.player, counting(self.report, "Solving the next street"))

    def _is_rare(self, street: Equilibrium, after: State) -> bool:
        return _share(street, after) < _rare(street)

    def _is_blocked(self, street: Equilibrium, after: State) -> bool:
        """Whether the villain's hands here are nearly all ruled out by the player's."""
        reach = street.responses[self.player].opponent_reach
        before = max(street.history(after)[:-1], key=lambda state: len(state.line), default=after)
        left, held = (
            street.payoffs.matches(self.player, reach(state))[self.place]
            for state in (after, before)
        )
        return bool(left <= _BLOCKED * _rare(street) * held)

    def _with_players_range(
        self, first: Equilibrium, street: Equilibrium, after: State
    ) -> Equilibrium:
        """What the villain's hands lose depends on the player's, so those must be known too."""
        raise NotImplementedError
