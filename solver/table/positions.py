"""The names of the seats at a table."""

from __future__ import annotations

from solver.errors import InputError

MOST_SEATS = 10
_LATE = ("LJ", "HJ", "CO", "BTN")


def positions(seats: int) -> tuple[str, ...]:
    """The names in the order of action before the flop. Of two, the button is the small blind."""
    if not 2 <= seats <= MOST_SEATS:
        raise InputError(f"a table has 2 to {MOST_SEATS} players, and this has {seats}")
    return ("BTN", "BB") if seats == 2 else (*before_blinds(seats - 2), "SB", "BB")


def before_blinds(seats: int) -> tuple[str, ...]:
    """The names of this many seats that post no blind, ending with the button."""
    if seats < len(_LATE):
        return _LATE[len(_LATE) - seats :]
    early = [f"UTG+{number}" for number in range(1, seats - len(_LATE))]
    return ("UTG", *early, *_LATE[-(seats - 1) :])
