"""The player's own hands, from a history or typed in, and the spot in which one is graded.

These records are saved, so their fields keep their names. None of them holds a player's name.
"""

from __future__ import annotations

import zlib
from itertools import cycle

import msgspec

from solver.holdem.cards import Board
from solver.table.table import Kind
from solver.words import trimmed

MOST_HANDS = 1_000_000  # in one reading or import

# The reasons why a hand is not graded. Each is worded to follow a count, as in a table.
WATCHED = "your cards are not shown"
FOLDED = "you folded before the flop"
NO_FLOP = "won before the flop"
MULTIWAY = "three or more saw the flop"
ALL_IN = "all-in before the flop"
NO_CHOICE = "over before your turn on the flop"
OUT_OF_TURN = "someone acted out of turn"


class Spot(msgspec.Struct, frozen=True, kw_only=True):
    """The heads-up game in which a hand is graded, with the action that was played.

    The pot, the stack, the ranges and the action all start on `street`.
    """

    board: str  # every card that was seen
    street: str = "flop"
    pot: float
    stack: float  # the effective one
    unit: str = ""
    ranges: tuple[str, str]  # as text, by seat
    seat: int  # the player's
    cards: str
    action: str  # both seats' actions, as in a line; it may leave out the cards dealt
    raiser: int | None = None  # the seat that raised last before the flop, if that is known
    title: str = ""
    rake: float = 0.0  # per cent of the pot; this and the cap are as in a deck
    rake_cap: float | None = None


class Player(msgspec.Struct, frozen=True, array_like=True):
    position: str  # "CO". With two at the table, they are "BTN" and "BB".
    stack: float  # at the start of the hand
    blind: float  # or straddle
    dead: float  # antes and missed blinds
    cards: str | None  # if they were seen


class Move(msgspec.Struct, frozen=True, array_like=True):
    player: int  # an index into the hand's `players`
    kind: Kind
    chips: float  # what it puts in


class HandHistory(msgspec.Struct, frozen=True, tag="history", tag_field="kind"):
    """A hand as any site's reader gives it. Amounts are in the file's money."""

    site: str
    id: str
    played_at: str  # "2025-08-09 04:23:19", by the file's own clock; empty if it gives none
    currency: str  # its sign; none for tournament chips and play money
    is_tournament: bool
    big_blind: float
    players: tuple[Player, ...]  # those dealt in, in the order in which they act after the flop
    hero: int | None  # the player's own index in `players`; None in a hand that was only watched
    board: Board  # the first board, if it was run more than once
    streets: tuple[tuple[Move, ...], ...]  # from preflop on
    pot: float  # before rake, and without uncalled bets
    won: float  # what the player took out, less what they put in
    dropped: float = 0.0  # what the site added to the pot
    is_straddled: bool = False
    # All that the house took from the pot. It is None in a hand saved before rake was kept.
    rake: float | None = None
    # The end of the key, for a hand whose file does not name the player. It is fixed when the hand
    # is read, so that it stays the same once the player is known.
    digest: str | None = None
    # Whether the player's cards are known only because they were shown. Such hands lack the folds,
    # so they are no sample of how the player plays.
    is_shown_only: bool = False

    @property
    def key(self) -> str:
        """What identifies the hand in the store.

        Converters reuse numbers, so the key includes the cards, the pot and the stacks. It leaves
        out the time, which can differ by time zone.
        """
        stacks = [player.stack for player in self.players]
        digest = self.digest or digest_of(self.cards, self.board, self.pot, stacks)
        return f"{self.site}:{self.id}:{digest}"

    @property
    def title(self) -> str:
        return f"{self.site} #{self.id}"

    @property
    def cards(self) -> str | None:
        return None if self.hero is None else self.players[self.hero].cards

    @property
    def big_blinds(self) -> float:
        """The pot in big blinds."""
        return self.pot / self.big_blind

    @property
    def pot_text(self) -> str:
        return in_big_blinds(self.big_blinds)

    @property
    def result_text(self) -> str:
        return "" if self.hero is None else in_big_blinds(self.won / self.big_blind, "+")

    @property
    def stakes(self) -> str:
        """The big blind of a cash game, such as "$0.10". A tournament has no stakes."""
        return "" if self.is_tournament else self.money(self.big_blind)

    @property
    def on_flop(self) -> list[int]:
        """The indices of the players who had not folded before the flop."""
        folded = {move.player for move in self.streets[0] if move.kind == "fold"}
        return [seat for seat in range(len(self.players)) if seat not in folded]

    @property
    def reason(self) -> str | None:
        """Why the hand can never be graded, or None if it can be."""
        if self.cards is None:
            return WATCHED
        if self.hero not in (seats := self.on_flop):
            return FOLDED
        if len(seats) != 2:
            return MULTIWAY if len(seats) > 2 else NO_FLOP
        if min(map(self.behind, seats)) <= 0:
            return ALL_IN
        for street in self.streets[1:]:
            if any(m.player != turn and m.kind != "fold" for m, turn in zip(street, cycle(seats))):
                return OUT_OF_TURN
        return None if any(move.player == self.hero for move in self.betting()[0]) else NO_CHOICE

    def put_in_preflop(self, seat: int) -> float:
        moves = (move.chips for move in self.streets[0] if move.player == seat)
        return self.players[seat].blind + self.players[seat].dead + sum(moves)

    @property
    def flop_pot(self) -> float:
        return self.dropped + sum(map(self.put_in_preflop, range(len(self.players))))

    def behind(self, seat: int) -> float:
        """The seat's stack when the flop is dealt."""
        return round(self.players[seat].stack - self.put_in_preflop(seat), 2)

    def betting(self) -> list[list[Move]]:
        """Each street's moves from the flop on.

        They stop short of a fold with no bet to call, since no game tree has that action.
        """
        streets: list[list[Move]] = [[]]
        for street in self.streets[1:]:
            for move in street:
                if move.kind == "fold" and not (streets[-1] and streets[-1][-1].chips):
                    return streets
                streets[-1].append(move)
            streets.append([])
        return streets

    def money(self, amount: float) -> str:
        figure = f"{abs(amount):,.2f}".removesuffix(".00")
        return f"{'-' * (amount < 0)}{self.currency}{figure}"


class TypedHand(msgspec.Struct, frozen=True, tag="typed", tag_field="kind"):
    """A hand from the spot form. It has the properties of a `HandHistory` that a list needs."""

    played: Spot
    played_at: str  # when it was typed
    board: Board
    pot: float  # at the end, in the unit that it was typed in
    pot_text: str

    site = property(lambda _: "typed")
    reason = property(lambda _: None)
    result_text = property(lambda _: "")

    @property
    def id(self) -> str:
        hand = self.played
        facts = hand.board, hand.street, hand.cards, hand.seat, hand.action
        return f"T{digest_of(*facts, float(hand.pot), float(hand.stack)).upper()}"

    @property
    def key(self) -> str:
        return f"typed:{self.id}"

    @property
    def title(self) -> str:
        return self.played.title or "A typed hand"

    @property
    def cards(self) -> str:
        return self.played.cards

    @property
    def big_blind(self) -> float | None:
        return 1.0 if self.played.unit == "bb" else None

    @property
    def big_blinds(self) -> float:
        return self.pot if self.big_blind else 0.0


Hand = HandHistory | TypedHand


def in_big_blinds(amount: float, plus: str = "") -> str:
    figure = trimmed(amount, 2 if abs(amount) < 10 else 1, ",")
    return f"{plus * (amount > 0)}{figure}bb"


def digest_of(*facts: object) -> str:
    return f"{zlib.crc32(msgspec.msgpack.encode(facts)):08x}"
