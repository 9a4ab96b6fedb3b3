"""The action so far, in the room that the table has for it. In hold'em it is told by street."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from solver.game.betting import Action, State
from solver.holdem.cards import streets_left
from trainer.records import wording
from trainer.ui.widgets.canvas import FELT_BOLD, FELT_FAINT, FELT_TEXT, Span, width_of

_GAP: Span = ("   ", FELT_FAINT)


def line_rows(state: State, seat: int, width: int, most_rows: int) -> list[list[Span]]:
    """Tell the present street in full, and shorten the earlier ones until they fit."""
    first = state.history()[0]
    if not first.board or len(streets_left(first.board)) == 1:
        return [_latest(wording.moves(state, seat), state, seat, width)]
    *earlier, present = _by_street(state)
    name = (f"{_street_name(present[0] if present else state)}  ", FELT_BOLD)
    told = [wording.move(after, _actor(after, seat)) for after in present]
    row = [name, *_latest(told, state, seat, width - len(name[0]))]
    room = width if most_rows > 1 else width - width_of([*row, _GAP])
    before = next(each for each in _summaries(earlier) if width_of(each) <= room or not each)
    if not before:
        return [row]
    return [before, row] if most_rows > 1 else [[*before, _GAP, *row]]


def _by_street(state: State) -> list[list[State]]:
    """Group the states after each action by street. A runout after an all-in starts no street."""
    streets: list[list[State]] = [[]]
    for after in state.history()[1:]:
        if after.line[-1].kind != "card":
            streets[-1].append(after)
        elif not after.is_over:
            streets.append([])
    return streets


def _street_name(state: State) -> str:
    return streets_left(state.board)[0].capitalize()


def _actor(after: State, seat: int) -> str:
    return "You" if after.parent and after.parent.seat == seat else "Villain"


def _summaries(streets: list[list[State]]) -> Iterator[list[Span]]:
    """Return ways to sum up the earlier streets, from the longest down to an empty one."""
    styles: tuple[tuple[Callable[[Action], str], str], ...] = ((_in_words, ", "), (_short, " "))
    for first in range(len(streets)):
        for name_of, gap in styles:
            spans: list[Span] = []
            for street in filter(None, streets[first:]):
                actions = gap.join(name_of(after.line[-1]) for after in street)
                spans += [_GAP, (f"{_street_name(street[0])} ", FELT_TEXT), (actions, FELT_FAINT)]
            yield spans[1:]
    yield []


def _in_words(action: Action) -> str:
    is_sized = action.is_wager and not action.all_in
    return f"{action.kind} {action.percent:.0f}%" if is_sized else wording.action_name(action)


def _short(action: Action) -> str:
    is_sized = action.is_wager and not action.all_in
    return f"{action.kind[0]}{action.percent:.0f}" if is_sized else action.label


def _latest(told: list[str], state: State, seat: int, width: int) -> list[Span]:
    """Return as many of the latest moves as fit."""
    *earlier, last = told or ["You act first" if state.seat == seat else "Villain acts first"]
    before = "".join(f"{move} › " for move in earlier)
    while earlier and len(before) + len(last) > width:
        del earlier[0]
        before = "".join(f"{move} › " for move in ("…", *earlier))
    return [(before, FELT_FAINT), (last, FELT_TEXT)]
