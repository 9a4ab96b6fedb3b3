"""No-limit betting among 2 to 10 seats: whose turn it is, what is legal, and what is put in.

Amounts are whole numbers, so every sum is exact. A hand history counts in cents, and a game in
big blinds can count in thousandths of one. Seats are numbered clockwise.

There are two ways to move on. A game tree calls `after`, which enforces every rule and returns a
new table. A hand history calls `post`, `record` and `next_street`, which change the table and
check only the money, since real players do fold out of turn.
"""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import Literal

from solver.errors import InputError

MOST_SEATS = 10
_LATE = ("LJ", "HJ", "CO", "BTN")

Kind = Literal["fold", "check", "call", "bet", "raise"]

_WHEN = ("before the flop", "on the flop", "on the turn", "on the river")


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


class BettingError(InputError):
    pass


class Table:
    """One hand at a point in its betting. Each list has an entry for every seat."""

    def __init__(self, stacks: Sequence[int], big_blind: int, button: int = 0) -> None:
        """Make a table at which nobody has posted yet. `new_hand` also posts the blinds."""
        self.stacks, self.big_blind, self.button = tuple(stacks), big_blind, button
        self.put_in = [0] * len(stacks)  # over the whole hand, dead money included
        self.dead = [0] * len(stacks)  # antes and missed blinds, which count toward no bet
        self.wagered = [0] * len(stacks)  # on this street
        self.added = 0  # dead money that came from no seat, such as a site's promotion
        self.dealt_in: set[int] = set()  # Posting or acting deals a seat in.
        self.folded: set[int] = set()
        self.street = 0  # 0 is before the flop
        self.bet = big_blind  # the total to match, even if the big blind is all-in for less
        self._full_raise = big_blind  # the least by which the next raise must go up
        self._faced: dict[int, int] = {}  # the bet when each seat last acted on this street
        self._last = button  # The turn passes clockwise from this seat.

    @classmethod
    def new_hand(
        cls,
        stacks: Sequence[int],
        small_blind: int,
        big_blind: int,
        *,
        ante: int = 0,
        big_blind_ante: int = 0,
        straddle: int = 0,
    ) -> Table:
        """Post the forced bets. `stacks` are in the order of `positions`, the big blind's last.

        A short stack posts what it has: first its ante, then its blind, then a big blind's ante.
        """
        table = cls(stacks, big_blind, button=positions(len(stacks)).index("BTN"))
        last = len(stacks) - 1
        for seat, stack in enumerate(stacks):
            table.post(seat, dead=min(ante, stack))
        blinds = [(last - 1, small_blind), (last, big_blind)]
        if straddle:
            if len(stacks) == 2 or not 2 * big_blind <= straddle <= table.behind(0):
                raise BettingError("a straddle needs a third seat that can double the big blind")
            blinds.append((0, straddle))
        for seat, blind in blinds:
            table.post(seat, live=min(blind, table.behind(seat)))
            table._last, table._full_raise = seat, blind
        table.post(last, dead=min(big_blind_ante, table.behind(last)))
        return table

    def copy(self) -> Table:
        twin = copy.copy(self)
        twin.put_in, twin.dead, twin.wagered = self.put_in[:], self.dead[:], self.wagered[:]
        twin.dealt_in, twin.folded, twin._faced = {*self.dealt_in}, {*self.folded}, {**self._faced}
        return twin

    @property
    def pot(self) -> int:
        return self.added + sum(self.put_in)

    @property
    def in_hand(self) -> list[int]:
        """The seats that were dealt in and have not folded."""
        return sorted(self.dealt_in - self.folded)

    def behind(self, seat: int) -> int:
        return self.stacks[seat] - self.put_in[seat]

    def highest_besides(self, seat: int) -> int:
        """The most that any other seat has wagered on this street."""
        return max(self.wagered[:seat] + self.wagered[seat + 1 :])

    def matched(self, seat: int) -> int:
        """How much of everyone's bets this seat has matched, and so can win."""
        live = [total - dead for total, dead in zip(self.put_in, self.dead, strict=True)]
        return sum(min(each, live[seat]) for each in live)

    @property
    def to_act(self) -> int | None:
        """The seat whose turn it is, or None if this street's betting is over."""
        in_hand = self.in_hand
        able = [seat for seat in in_hand if self.behind(seat)]
        if len(in_hand) < 2:
            return None
        for seat in sorted(able, key=lambda seat: (seat - self._last - 1) % len(self.stacks)):
            if self.to_call(seat) or (len(able) > 1 and seat not in self._faced):
                return seat
        return None

    def to_call(self, seat: int) -> int:
        """The chips that a call would put in."""
        # A big blind that is all-in for less must be called in full only if others can bet on.
        can_bet_on = any(self.behind(other) for other in self.in_hand if other != seat)
        bet = self.bet if can_bet_on else self.highest_besides(seat)
        return max(min(bet - self.wagered[seat], self.behind(seat)), 0)

    def raise_limits(self, seat: int) -> tuple[int, int] | None:
        """The least and most that the seat may bet or raise to, or None if it may not.

        The most is all-in. A seat that has acted may raise again only after a full raise.
        """
        totals = {each: self.wagered[each] + self.behind(each) for each in self.in_hand}
        all_in = totals.pop(seat)
        is_open = seat not in self._faced or self.bet - self._faced[seat] >= self._full_raise
        if not is_open or min(all_in, max(totals.values(), default=0)) <= self.bet:
            return None
        return min(self.bet + self._full_raise, all_in), all_in

    @property
    def legal(self) -> tuple[Kind, ...]:
        """What the seat to act may do. Nobody folds when a check is free."""
        if (seat := self.to_act) is None:
            return ()
        passive: tuple[Kind, ...] = ("fold", "call") if self.to_call(seat) else ("check",)
        if not self.raise_limits(seat):
            return passive
        return (*passive, "raise" if self.bet else "bet")

    def after(self, kind: Kind, total: int = 0) -> Table:
        """A new table, on which the seat to act has acted. A bet or raise is to `total`."""
        if (seat := self.to_act) is None or kind not in self.legal:
            raise self._fault(f"no {kind} is allowed here")
        chips = self.to_call(seat) if kind == "call" else 0
        if kind in ("bet", "raise") and (limits := self.raise_limits(seat)):
            if not limits[0] <= total <= limits[1]:
                raise self._fault(f"a {kind} must be to between {limits[0]:,} and {limits[1]:,}")
            chips = total - self.wagered[seat]
        table = self.copy()
        table.record(seat, kind, chips)
        return table

    def post(self, seat: int, live: int = 0, dead: int = 0) -> None:
        """Put in a forced bet. Only its live part counts toward a call."""
        self._put(seat, live + dead)
        self.dead[seat] += dead
        self.wagered[seat] += live
        self.bet = max(self.bet, self.wagered[seat])

    def record(self, seat: int, kind: Kind, chips: int = 0) -> None:
        """Note an action that puts in `chips`. Raises BettingError if the money does not fit."""
        if seat in self.folded:
            raise self._fault("a player acts after folding")
        self._put(seat, chips)
        self.wagered[seat] = total = self.wagered[seat] + chips
        if kind == "fold":
            self.folded.add(seat)
        elif kind in ("bet", "raise"):
            if total <= self.highest_besides(seat) or (kind == "bet" and self.bet):
                raise self._fault(f"a {kind} does not fit the bet before it")
            self._full_raise = max(self._full_raise, total - self.bet)
            self.bet = max(self.bet, total)
        elif total != self.bet:
            # A call may be all-in for less, or level with a big blind that is.
            may_be_short = not self.behind(seat) or total >= self.highest_besides(seat)
            if total > self.bet or not may_be_short:
                raise self._fault(f"a {kind} does not match the bet")
        self._faced[seat], self._last = self.bet, seat

    def take_back(self, seat: int, chips: int) -> None:
        self.wagered[seat] = max(self.wagered[seat] - chips, 0)
        self.put_in[seat] -= chips

    def end_street(self) -> tuple[int, int]:
        """Give back the part of a bet that nobody called. Returns its seat and its amount."""
        top = self.wagered.index(max(self.wagered))
        uncalled = self.wagered[top] - self.highest_besides(top)
        self.take_back(top, uncalled)
        for seat in self.dealt_in - self.folded:
            if self.wagered[seat] < self.wagered[top] and self.behind(seat):
                raise self._fault("a player neither calls nor folds")
        return top, uncalled

    def next_street(self) -> tuple[int, int]:
        """End this street and start the next. Returns what `end_street` does."""
        uncalled = self.end_street()
        self.street += 1
        self.wagered = [0] * len(self.stacks)
        self.bet, self._full_raise, self._faced, self._last = 0, self.big_blind, {}, self.button
        return uncalled

    @property
    def when(self) -> str:
        """The street as a message names it, such as "on the flop"."""
        return _WHEN[self.street]

    def _put(self, seat: int, chips: int) -> None:
        self.dealt_in.add(seat)
        self.put_in[seat] += chips
        if self.put_in[seat] > self.stacks[seat]:
            raise self._fault("a player puts in more than their stack")

    def _fault(self, what: str) -> BettingError:
        return BettingError(f"{self.when}, {what}")
