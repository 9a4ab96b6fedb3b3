"""Choosing a bet size by stepping through quick sizes, nudging, or typing."""

from __future__ import annotations

import re
from collections.abc import Callable

from solver.errors import InputError
from solver.game.betting import Action, State
from solver.game.lines import sized_action
from solver.game.sizes import read_size

_OPENING_PERCENT = 50
FIRST_CHARACTER = r"[0-9.,pPeE$-]"  # What a typed size can start with.
_HALF_OF_BB = re.compile(r"[\d.,]+ *b", re.IGNORECASE)


def may_become_bb(typed: str) -> bool:
    return _HALF_OF_BB.fullmatch(typed) is not None


class SizePicker:
    def __init__(self, state: State, on_pick: Callable[[], None]) -> None:
        """The seat to act must have a bet or raise."""
        self.state, self._on_pick = state, on_pick
        self.quick = [action for action in state.offered if action.is_wager]
        self.picked = min(self.quick, key=lambda each: abs(each.percent - _OPENING_PERCENT))
        self.typed = ""
        self.is_touched = False

    @property
    def has_choice(self) -> bool:
        return len(self.quick) > 1 or self.state.takes_any_size

    def action(self) -> Action:
        """Return the chosen action. Raise `InputError` if the typed text is not a legal size."""
        typed = self.typed[:-1] if may_become_bb(self.typed) else self.typed
        return sized_action(self.state, read_size(typed)) if typed else self.picked

    def pick(self, action: Action) -> None:
        self.picked, self.typed, self.is_touched = action, "", True
        self._on_pick()

    def step(self, direction: int) -> None:
        """Move to the next quick size up or down."""
        now = self._current()
        onward = [a for a in self.quick[::direction] if (a.chips - now.chips) * direction > 0]
        self.pick(onward[0] if onward else now)

    def nudge(self, points: int) -> None:
        if not self.state.takes_any_size:
            self.step(1 if points > 0 else -1)
            return
        percent = max(round(self._current().percent) + points, self.state.min_percent)
        self.pick(sized_action(self.state, float(percent)))

    def legal_action(self) -> Action | None:
        try:
            return self.action()
        except InputError:
            return None

    def _current(self) -> Action:
        return self.legal_action() or self.picked
