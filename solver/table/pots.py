"""The main pot and side pots of a finished hand, and who is paid what."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from solver.table.table import Table


class Pot(NamedTuple):
    chips: int
    seats: tuple[int, ...]  # those that can win it


def pots(table: Table) -> list[Pot]:
    """The main pot, and then each side pot. An uncalled bet is in none of them."""
    table = _ended(table)
    claims = {seat: _claim(table, seat) for seat in table.in_hand}
    levels = sorted({*claims.values()})
    # Chips that no remaining seat has matched came from folded seats, and join the last pot.
    tops = [*levels[:-1], table.pot]
    return [
        Pot(top - below, tuple(seat for seat, claim in claims.items() if claim >= level))
        for level, below, top in zip(levels, [0, *tops], tops, strict=False)
    ]


def winnings(
    table: Table,
    order: Sequence[Sequence[int]] = (),
    rake: float = 0.0,
    rake_cap: float = math.inf,
) -> list[float]:
    """What each seat takes out of the pot, less what it put in.

    `order` ranks the hands at the showdown, best first, with seats that tie grouped together.
    `rake` is the house's share, from 0 to 1, and every pot pays the same part of it. A hand that
    is won before the flop pays none.
    """
    return next(winnings_by_order(table, [order], rake, rake_cap))


def winnings_by_order(
    table: Table, orders: Iterable[Sequence[Sequence[int]]], rake: float, rake_cap: float
) -> Iterator[list[float]]:
    """The `winnings` for each of several ways that the showdown could go."""
    table = _ended(table)
    sees_flop = table.street > 0 or len(table.in_hand) > 1
    taken = min(rake * table.pot, rake_cap) if sees_flop else 0.0
    paid = [(chips - taken * chips / table.pot, seats) for chips, seats in pots(table)]
    for order in orders:
        net = [float(-chips) for chips in table.put_in]
        for chips, seats in paid:
            ranked = ([seat for seat in tied if seat in seats] for tied in order)
            if not (winners := seats if len(seats) == 1 else next(filter(None, ranked), ())):
                raise ValueError(f"the showdown's order ranks none of the seats {seats}")
            for seat in winners:
                net[seat] += chips / len(winners)
        yield net


def _ended(table: Table) -> Table:
    ended = table.copy()
    ended.end_street()
    return ended


def _claim(table: Table, seat: int) -> int:
    """The most that a seat can win. One that its ante put all-in wins that much of each ante."""
    own = table.dead[seat]
    dead = [min(each, own) for each in table.dead] if own == table.stacks[seat] else table.dead
    return table.added + sum(dead) + table.matched(seat)
