"""Maps the actions that the player took, at any size, onto the deck's tree of listed sizes."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator

from solver.game.betting import Action, State
from solver.game.lines import read_line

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
    start: State, seat: int, line: str, scripted: int = 0
) -> Iterator[tuple[State, Action]]:
    """The seat's choices in a line: the node on the menu tree, and the action really taken."""
    end = read_line(start, line)
    for (actual, translated), action in zip(translations(end), end.line, strict=False):
        is_own = actual.seat == seat and len(actual.line) >= scripted
        if is_own and actual.is_choice and nearest(action, translated.menu):
            yield translated, action
