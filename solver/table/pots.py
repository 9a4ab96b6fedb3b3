"""Who is paid what from the main and side pots, and what stacks are worth in prize money (ICM)."""

from __future__ import annotations

import functools
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from solver.table.table import Table


def prizes(stacks: Sequence[float], payouts: Sequence[float], before: Sequence[int]) -> list[float]:
    """Each seat's expected prize, by the independent chip model. `payouts` begin with first place.

    Seats with no chips left take the last places, in the order of their stacks `before` the hand.
    Those that began level share their places' prizes.
    """
    places = [*payouts, *[0.0] * len(stacks)]
    left = tuple(sorted(stack for stack in stacks if stack > 0))
    worth = dict(zip(left, _by_chips(left, tuple(payouts[: len(left)])), strict=True))
    out = sorted((was for was, now in zip(before, stacks, strict=True) if now <= 0), reverse=True)

    def prize_when_out(was: int) -> float:
        first, level = len(left) + out.index(was), out.count(was)
        return sum(places[first : first + level]) / level

    return [
        worth[now] if now > 0 else prize_when_out(was)
        for was, now in zip(before, stacks, strict=True)
    ]


@functools.lru_cache(4096)
def _by_chips(stacks: tuple[float, ...], payouts: tuple[float, ...]) -> list[float]:
    """Each place goes to one of the seats not yet placed, with a chance in proportion to chips."""
    worth = [0.0] * len(stacks)
    chances = {0: 1.0}  # of each set of seats, as bits, taking the places so far
    for payout in payouts:
        following: dict[int, float] = defaultdict(float)
        for placed, chance in chances.items():
            rest = [seat for seat in range(len(stacks)) if not placed >> seat & 1]
            per_chip = chance / sum([stacks[seat] for seat in rest])
            for seat in rest:
                takes_place = per_chip * stacks[seat]
                worth[seat] += takes_place * payout
                following[placed | 1 << seat] += takes_place
        chances = following
    return worth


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
