"""Maps the actions that the player took, at any size, onto the deck's tree of listed sizes."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator

from solver.game.betting import Action, State

SAME_SIZE_RATIO = 1.35  # A player treats sizes within this ratio as the same size.


def apart(first: float, second: float) -> float:
    """How far apart two sizes are, as a ratio of at least 1."""
    return max(first / second, second / first)


def nearest(action: Action, among: Iterable[Action], within: float = math.inf) -> Action | None:
    """Return the action of the same kind that is closest in size, if its ratio is `within`."""
    alike = [each for each in among if each.kind == action.kind]
    if not (alike and action.is_wager):
        return next(iter(alike), None)
    best = min(alike, key=lambda each: apart(each.percent, action.percent))
    return best if apart(best.percent, action.percent) <= within else None


def translations(state: State, start: State | None = None) -> Iterator[tuple[State, State]]:
    """Pair each state of the line with its node on the menu tree, until a size has no match.

    With a `start`, the pairing begins at that node instead of at the start of the hand.
    """
    history = state.history()[len(start.line) if start else 0 :]
    translated = start or history[0]
    yield history[0], translated
    for actual in history[1:]:
        if (action := nearest(actual.line[-1], translated.menu, SAME_SIZE_RATIO)) is None:
            return
        translated = translated.after(action)
        yield actual, translated


def choices(
    end: State, seat: int, scripted: int, start: State | None = None
) -> Iterator[tuple[State, Action]]:
    """Yield the seat's choices on the way to `end`: each node on the menu tree, and the action."""
    for actual, translated in translations(end, start):
        is_own = actual.is_choice and actual.seat == seat and len(actual.line) >= scripted
        if is_own and actual is not end and nearest(end.line[len(actual.line)], translated.menu):
            yield translated, end.line[len(actual.line)]
