"""The record that a site's reader fills in, line by line, to get a checked `HandHistory`.

Amounts are in cents. A seat is an index into the list of stacks, whatever the site numbers it.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from solver.errors import printable
from solver.holdem.cards import CARDS, FULL_BOARD, Board, combo_of
from solver.table.table import MOST_SEATS, Kind, Table, before_blinds
from trainer.features.hands.records import HandHistory, Move, Player
from trainer.features.hands.sites.notation import HandError, does_not_add_up
from trainer.features.hands.sites.payout import Payout
from trainer.features.hands.unclaimed import Claimant, Read, Unclaimed

Post = Literal["small blind", "big blind", "both blinds", "missed blinds", "straddle", "dead"]

_CARDS = frozenset(CARDS)
_BOARD_SIZES = {"flop": 3, "turn": 4, "river": 5}


class Found(NamedTuple):
    """A hand that a reader has found in a file."""

    line: int  # where it starts
    id: str | None
    read: Callable[[], Read]  # It may raise HandError or BettingError.


class Heading(NamedTuple):
    played_at: str
    currency: str
    is_tournament: bool
    big_blind: int
    cap: int | None = None  # the most that a player can put in


class Ledger:
    """Enter the posts, cards and actions, call `end_betting`, check `payout`, and `finish`."""

    def __init__(self, heading: Heading, seats: Sequence[tuple[int, int]]) -> None:
        """`seats` has the site's number for each seat, and its stack."""
        if not 2 <= len(seats) <= MOST_SEATS:
            raise HandError(f"it does not list from 2 to {MOST_SEATS} seats with their chips")
        self._heading, self.seat_numbers = heading, [number for number, _ in seats]
        stacks = [min(stack, heading.cap or stack) for _, stack in seats]
        self.table = Table(stacks, heading.big_blind)
        self.payout = Payout(self.table)
        self._cards: dict[int, str] = {}
        self._shown_only: set[int] = set()  # the seats whose cards were not dealt face up
        self.board: Board = ()
        self._streets: list[list[tuple[int, Kind, int]]] = [[]]
        self._blinds = [0] * len(seats)
        self._small_blind: int | None = None
        self._big_blind: int | None = None
        self._is_straddled = False

    def post(self, seat: int, kind: Post, amount: int) -> None:
        """Enter a forced bet. A straddle's amount is its total, as for a raise."""
        live, big_blind = 0, self._heading.big_blind
        if kind == "straddle":
            live = amount = max(amount - self.table.wagered[seat], 0)
            self._is_straddled = True
        elif kind == "big blind":
            live = amount
            if self._big_blind is None:
                self._big_blind = seat
            else:  # Some converters write a straddle as one more big blind, of a larger size.
                self._is_straddled |= amount > big_blind
        elif kind == "both blinds":
            live = min(amount, big_blind)
        elif kind == "missed blinds":  # A small blind alone is dead.
            live = big_blind if amount >= big_blind else 0
        elif kind == "small blind" and self._is_due_small_blind(seat):
            live, self._small_blind = amount, seat
        self.table.post(seat, live, dead=amount - live)
        self._blinds[seat] += live

    def act(self, seat: int, kind: Kind, chips: int = 0) -> None:
        """Enter an action that puts in `chips`."""
        self.table.record(seat, kind, chips)
        self._streets[-1].append((seat, kind, chips))

    def raise_to(self, seat: int, total: int) -> None:
        if total <= self.table.wagered[seat]:
            raise does_not_add_up(f"{self.table.when}, a raise does not fit the bet before it")
        self.act(seat, "raise", total - self.table.wagered[seat])

    def go_all_in(self, seat: int, chips: int) -> None:
        """Enter chips put in, for a site that does not say if they are a call, bet or raise."""
        total, bet = self.table.wagered[seat] + chips, self.table.bet
        self.act(seat, "call" if total <= bet else "raise" if bet else "bet", chips)

    def muck(self, seat: int) -> None:
        """Give up the hand. That counts as a fold only if there is a bet to call."""
        if self.table.wagered[seat] < self.table.highest_besides(seat):
            self.act(seat, "fold")
        self.table.folded.add(seat)

    def give_back(self, seat: int, amount: int) -> None:
        """Enter a line that returns an uncalled bet. If there is none, the street's end does it."""
        table = self.table
        uncalled = table.wagered[seat] - table.highest_besides(seat)
        most_put_in = max(table.put_in[:seat] + table.put_in[seat + 1 :])
        if amount not in (uncalled, table.put_in[seat] - most_put_in):
            if amount == self.payout.unlisted[seat]:  # The line comes after the rest of the board.
                del self.payout.unlisted[seat]
                return
            is_won = {*table.in_hand} <= {seat}
            if not (is_won and amount == table.wagered[seat] and uncalled > 0):
                cause = "the bet returned is not the part that was uncalled"
                raise does_not_add_up(f"{table.when}, {cause}")
            self.payout.overreturned[seat], amount = amount - uncalled, uncalled
        table.take_back(seat, amount)

    def deal(self, seat: int, cards: Sequence[str]) -> None:
        self._cards[seat] = _two_cards(cards)
        self._shown_only.discard(seat)
        self.table.dealt_in.add(seat)

    def show(self, seat: int, cards: Sequence[str]) -> None:
        """Enter two cards that a player shows. They are passed over if they cannot be read."""
        if seat not in self._cards and len(cards) == 2 and _CARDS.issuperset(cards):
            self._cards[seat] = combo_of(*cards)
            self._shown_only.add(seat)

    def next_street(self, street: str, board: Board) -> None:
        """Start the "flop", "turn" or "river". `board` has every card so far."""
        size = _BOARD_SIZES[street]
        before = board[: size - 1] if size > 3 else ()
        if len(board) != size or {*before} != {*self.board} or not _CARDS.issuperset(board):
            raise HandError(f"the cards of its {street} cannot be read")
        self._note_unlisted(*self.table.next_street())
        self._streets.append([])
        self.board += board[len(before) :]  # GGPoker shuffles the earlier cards.

    def end_betting(self) -> None:
        self._note_unlisted(*self.table.end_street())

    def finish(self, site: str, number: str, hero: int | None) -> HandHistory:
        """Make the hand. `hero` is the player's own seat, or None if they only watched."""
        table, heading = self.table, self._heading
        if len(table.in_hand) > 1 and len(self.board) < FULL_BOARD:
            raise does_not_add_up("it ends before the river with no fold")
        positions = self._positions()
        held = [cards for seat in positions if (cards := self._cards.get(seat))]
        seen = [*self.board, *(card for cards in held for card in (cards[:2], cards[2:]))]
        if len({*seen}) < len(seen):
            raise HandError("it has the same card twice")
        index = {seat: index for index, seat in enumerate(positions)}
        return HandHistory(
            site=site,
            id=number,
            played_at=heading.played_at,
            currency=heading.currency,
            is_tournament=heading.is_tournament,
            big_blind=heading.big_blind / 100,
            players=tuple(map(self._player, positions, positions.values())),
            hero=None if hero is None else index[hero],
            board=self.board,
            streets=tuple(
                tuple([Move(index[seat], kind, chips / 100) for seat, kind, chips in street])
                for street in self._streets
            ),
            pot=table.pot / 100,
            won=0.0 if hero is None else self.payout.result(hero) / 100,
            dropped=table.added / 100,
            is_straddled=self._is_straddled,
            rake=self.payout.rake / 100,
            is_shown_only=hero in self._shown_only,
        )

    def unclaimed(
        self, site: str, number: str, names: Mapping[int, Sequence[str]], own: Sequence[str] = ()
    ) -> Unclaimed:
        """Make a hand that does not say which seat is the player's.

        `names` are those of each seat that may be. `own` are the player's cards, if they are given.
        """
        hand, cards = self.finish(site, number, None), _two_cards(own) if own else None
        seen = {
            each[at : at + 2] for each in self._cards.values() if each != cards for at in (0, 2)
        }
        if len({*own} - seen - {*self.board}) < len(own):
            raise HandError("it has the same card twice")
        claimants = []
        for index, seat in enumerate(self._positions()):
            held = self._cards.get(seat, cards)
            if names.get(seat) and cards in (None, held):
                with suppress(HandError):  # A seat whose result cannot be read stays unclaimed.
                    won, called = self.payout.result(seat) / 100, (*map(printable, names[seat]),)
                    is_shown_only = seat in self._shown_only and not own
                    claimants.append(Claimant(index, called, won, held, is_shown_only))
        return Unclaimed(hand, tuple(claimants), is_played=bool(own))

    def _player(self, seat: int, position: str) -> Player:
        stack, blind, dead = self.table.stacks[seat], self._blinds[seat], self.table.dead[seat]
        return Player(position, stack / 100, blind / 100, dead / 100, self._cards.get(seat))

    def _note_unlisted(self, seat: int, uncalled: int) -> None:
        if uncalled:
            self.payout.unlisted[seat] += uncalled

    def _is_due_small_blind(self, seat: int) -> bool:
        """Whether a small blind is live. Any other makes up for a missed one, and is dead."""
        if self._small_blind is not None:
            return False
        return self._big_blind is None or seat == (self._big_blind - 1) % len(self._blinds)

    def _positions(self) -> dict[int, str]:
        """The name of each seat that was dealt in, in the order of action after the flop."""
        table, small, big = self.table, self._small_blind, self._big_blind
        dealt = sorted(sorted(table.dealt_in), key=self.seat_numbers.__getitem__)
        if len(dealt) < 2:
            raise HandError("it has only one player")
        if big is None:  # The ante may have put that player all-in.
            after = 0 if small is None else dealt.index(small) + 1
            broke = (s for s in dealt[after:] + dealt[:after] if table.dead[s] == table.stacks[s])
            if (big := next(broke, None)) is None or big == small:
                raise HandError("nobody posts a big blind")
        # With two at the table the small blind has the button, and acts last.
        first = dealt.index(big if small is None or len(dealt) == 2 else small)
        order = dealt[first:] + dealt[:first]
        blinds = {small: "SB" if len(order) > 2 else "BTN", big: "BB"}
        others = iter(before_blinds(sum(seat not in blinds for seat in order)))
        return {seat: blinds.get(seat) or next(others) for seat in order}


def _two_cards(cards: Sequence[str]) -> str:
    if len(cards) != 2 or not _CARDS.issuperset(cards):
        raise HandError("the cards dealt are not two cards of hold'em")
    return combo_of(*cards)
