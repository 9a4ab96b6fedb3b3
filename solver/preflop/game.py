"""A preflop game and the 169 classes of starting hand. Listing decks uses this, so no numpy."""

from __future__ import annotations

import itertools
import math
from dataclasses import dataclass
from functools import cached_property

from solver.errors import InputError, located
from solver.game.sizes import Relative, read_size
from solver.holdem.card_text import quoted
from solver.holdem.cards import CELLS, cell_of
from solver.holdem.range_hands import combos_named
from solver.table.table import Table, positions

CLASSES = tuple(CELLS)  # in the order of the 13×13 grid
CLASS_INDEX = {name: index for index, name in enumerate(CLASSES)}
COMBO_COUNTS = tuple(len(combos) for combos in CELLS.values())

BIG_BLIND = 1_000_000  # A table counts in whole numbers, so a big blind is this many.
MOST_SEATS = 9
MOST_IN_A_POT = 3
_LEAST_STACK, _MOST_STACK = 0.01, 1000
_MOST_PAYOUT = 1e12
# These keep a tree to about 13,000 nodes, which can be solved in a minute.
_MOST_RAISES, _MOST_SEATS_WITH_RAISES = 3, 6
# Larger antes, in big blinds for the table, make most pots three-way, and those settle slowly.
_MOST_ANTES, _MOST_SEATS_WITH_ANY_ANTES = 6, 4


def read_class(text: str) -> str:
    """The class of a hand that is written as a class (`AKs`) or as two cards (`AhKh`)."""
    with located(key="hand"):
        named = sorted({cell_of(combo) for combo in combos_named(text.strip())}, reverse=True)
        if len(named) > 1:
            raise InputError(f"{quoted(text)} is more than one hand; write one, such as {named[0]}")
    return named[0]


@dataclass(frozen=True)
class PreflopGame:
    """Chips are big blinds. Making a game checks it, and an error names the key to change."""

    stacks: tuple[float, ...]  # before posting, from the first to act to the big blind
    ante: float = 0.0  # from each seat
    big_blind_ante: float = 0.0
    # The open, three-bet and four-bet: a total, or a multiple of the bet faced such as "3.5x".
    # With none, the game is all-in or fold.
    raises: tuple[float | str, ...] = ()
    rake: float = 0.0  # the house's share of a pot that sees a flop, from 0 to 1
    rake_cap: float = math.inf
    payouts: tuple[float, ...] = ()  # With these, every EV is prize money.

    def __post_init__(self) -> None:
        self._check_chips()
        with located(key="payouts"):
            self._check_payouts()
        with located(key="raises"):
            self._check_raises()

    @property
    def seats(self) -> range:
        return range(len(self.stacks))

    @property
    def positions(self) -> tuple[str, ...]:
        return ("SB", "BB") if len(self.stacks) == 2 else positions(len(self.stacks))

    @property
    def blinds_and_antes(self) -> float:
        return self.new_table().pot / BIG_BLIND

    @property
    def chip_value(self) -> float:
        """What an average big blind is worth in the unit of the EVs."""
        return sum(self.payouts) / sum(self.stacks) if self.payouts else 1.0

    def new_table(self) -> Table:
        return Table.new_hand(
            [in_units(stack) for stack in self.stacks],
            BIG_BLIND // 2,
            BIG_BLIND,
            ante=in_units(self.ante),
            big_blind_ante=in_units(self.big_blind_ante),
        )

    def raise_total(self, earlier_raises: int, faced: float) -> float:
        """What the listed raise is to, after this many others and against a bet of `faced`."""
        size = self._sizes[earlier_raises]
        return round(size.amount * (faced if size.kind == "multiple" else 1), 2)

    @cached_property
    def _sizes(self) -> list[Relative]:
        return [read_raise(str(size)) for size in self.raises]

    def _check_chips(self) -> None:
        if not 2 <= len(self.stacks) <= MOST_SEATS:
            raise InputError(
                f"list 2 to {MOST_SEATS} stacks, not {len(self.stacks):,}", key="stacks"
            )
        for stack in self.stacks:
            if not _LEAST_STACK <= stack <= _MOST_STACK:
                raise InputError(
                    f"a stack is from {_LEAST_STACK} to {_MOST_STACK:,} big blinds, not {stack:g}",
                    key="stacks",
                )
        for key, ante in (("ante", self.ante), ("big_blind_ante", self.big_blind_ante)):
            if not 0 <= ante < max(self.stacks):
                raise InputError("must be 0 or more, and less than the largest stack", key=key)
        if self.ante and self.big_blind_ante:
            raise InputError("give either this or ante, not both", key="big_blind_ante")
        if not 0 <= self.rake < 1:
            raise InputError("must be 0 or more, and less than the whole pot", key="rake")
        if not self.rake_cap >= 0:
            raise InputError("must be 0 or more", key="rake_cap")
        table = self.new_table()
        if sum(not table.behind(seat) for seat in self.seats) > 1:
            raise InputError("the blinds and antes may put only one seat all-in", key="stacks")
        if table.to_act is None:
            raise InputError("nobody has a decision, as a blind is already all-in", key="stacks")

    def _check_payouts(self) -> None:
        if not self.payouts:
            return
        if len(self.payouts) > len(self.stacks):
            raise InputError(
                f"there are {len(self.payouts):,} prizes for {len(self.stacks)} players; the table"
                " is the whole field, so list only the prizes that are still to be won"
            )
        if not all(0 <= payout <= _MOST_PAYOUT for payout in self.payouts):
            raise InputError(f"a prize is from 0 to {_MOST_PAYOUT:,.0f}")
        if any(lower > higher for higher, lower in itertools.pairwise(self.payouts)):
            raise InputError("list the prizes from first place down")
        last = self.payouts[-1] if len(self.payouts) == len(self.stacks) else 0
        if self.payouts[0] == last:
            raise InputError("every place pays the same, so there is nothing to play for")
        if self.rake:
            raise InputError("a tournament's pots pay no rake; remove rake or payouts")

    def _check_raises(self) -> None:
        if not self.raises:
            return
        if len(self.raises) > _MOST_RAISES:
            raise InputError("list at most three sizes: the open, the three-bet and the four-bet")
        before, faced = 0.0, 1.0
        for earlier in range(len(self.raises)):
            total, least = self.raise_total(earlier, faced), round(2 * faced - before, 2)
            if total < least:
                raise InputError(f"a raise of {faced:g} is to at least {least:g}, not {total:g}")
            before, faced = faced, total
        if len(self.stacks) > _MOST_SEATS_WITH_RAISES:
            raise InputError(
                f"with raises, at most {_MOST_SEATS_WITH_RAISES} seats can be solved; list fewer,"
                " or remove raises to play all-in or fold",
                key="stacks",
            )
        antes = self.big_blind_ante + self.ante * len(self.stacks)
        if antes > _MOST_ANTES and len(self.stacks) > _MOST_SEATS_WITH_ANY_ANTES:
            raise InputError(
                f"with raises and over {_MOST_SEATS_WITH_ANY_ANTES} seats, antes of {antes:g} big"
                f" blinds in all cannot be solved in a minute; make them {_MOST_ANTES} or less",
                key="ante" if self.ante else "big_blind_ante",
            )
        if self.payouts:
            raise InputError(
                "what a flop is worth is measured only in chips; remove this or payouts"
            )


def in_units(big_blinds: float) -> int:
    return round(big_blinds * BIG_BLIND)


def read_raise(text: str) -> Relative:
    """Read a total in big blinds (`2.5`, `2.5bb`) or a multiple of the bet faced (`3x`)."""
    text = text.strip()
    try:
        size = read_size(f"{text}bb" if text[-1:].isdigit() else text)
    except InputError:
        size = 0.0
    if not isinstance(size, Relative) or size.kind == "geometric" or size.unit == "$":
        raise InputError(
            f"{text[:20]!r} is not a size before the flop; write the total in big blinds, such as"
            " 2.5, or a multiple of the bet faced, such as 3x"
        )
    return size
