"""Each decision that the player made in a hand: where it was, what they did, and its grade.

A `Decision` is a row of the store and part of an export, so its fields keep their names.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import msgspec

from solver.holdem.cards import STREET_NAMES, cell_of
from solver.table.table import Kind
from trainer.features.hands.records import HandHistory, Move
from trainer.records.decision import Role
from trainer.records.grades import Grade

PREFLOP = "preflop"
STREETS = (PREFLOP, *STREET_NAMES)
POTS = ("unopened", "limped", "single-raised", "three-bet", "four-bet")


class Decision(msgspec.Struct, frozen=True, omit_defaults=True):
    """Amounts are in big blinds. One with neither a grade nor a reason waits to be graded."""

    number: int  # from 0, in the order of play
    street: str
    position: str
    pot: str  # one of `POTS`, as it stood when the player's turn came
    situation: str
    opponent: str | None  # the position of the last to bet or raise, or of the only other player
    cards: str  # the class, such as "AKs"
    action: Kind
    pot_size: float  # with any bet that the player faces
    price: float | None = None  # a call's share of the pot that it could win
    won: float | None = None  # for a call on the river: 1, 0, or a half for a split pot
    role: Role | None = None
    # How often the solver folds, checks or calls, and bets or raises, with this very hand.
    folds: float | None = None
    calls: float | None = None
    raises: float | None = None
    best: Kind | None = None
    lost: float | None = None  # None where the grade is `depends`, which has these two bounds
    least_lost: float | None = None
    most_lost: float | None = None
    margin: float | None = None
    grade: Grade | None = None
    reason: str | None = None  # why it has no grade
    is_quick: bool = False  # whether the grade is from the first pass
    is_close: bool = False  # whether a `correct` is only too close to call
    # Before the flop: the solved game that it is graded against, and the nearest line there.
    game: str | None = None
    line: str | None = None


def decisions_in(hand: HandHistory) -> list[Decision]:
    """The player's decisions as the history shows them, with no grades."""
    if hand.hero is None or hand.cards is None:
        return []
    hero, players, found = hand.hero, hand.players, list[Decision]()
    cards = cell_of(hand.cards)
    put_in = [player.blind + player.dead for player in players]
    in_hand, raiser = set(range(len(players))), None
    for street, moves in zip(STREETS, hand.streets, strict=False):
        wagered = [player.blind * (street == PREFLOP) for player in players]
        raiser_before, raiser = raiser, None
        for turn, move in enumerate(moves):
            if move.player == hero:
                others = in_hand - {hero}
                against = min(others) if raiser is None and len(others) == 1 else raiser
                if street == PREFLOP:
                    situation = _preflop_situation(moves[:turn], hero)
                else:
                    situation = later_situation(moves[:turn], hero, raiser_before)
                call = min(max(wagered) - wagered[hero], players[hero].stack - put_in[hero])
                is_river_call = (street, move.kind) == (STREETS[-1], "call")
                decision = Decision(
                    number=len(found),
                    street=street,
                    position=players[hero].position,
                    pot=_pot_after(moves[:turn] if street == PREFLOP else hand.streets[0]),
                    situation=situation,
                    opponent=None if against is None else players[against].position,
                    cards=cards,
                    action=move.kind,
                    pot_size=round((sum(put_in) + hand.dropped) / hand.big_blind, 2),
                    price=_price(call, put_in, hero, hand.dropped),
                    won=_share_won(hand, hero) if is_river_call else None,
                )
                found.append(decision)
            put_in[move.player] += move.chips
            wagered[move.player] += move.chips
            if move.kind == "fold":
                in_hand.discard(move.player)
            elif move.kind in ("bet", "raise"):
                raiser = move.player
    return found


def pot_kind(hand: HandHistory) -> str:
    """The kind of pot that the player last acted in before the flop."""
    moves = hand.streets[0]
    last = max((at for at, move in enumerate(moves) if move.player == hand.hero), default=-1)
    return _pot_after(moves[: last + 1])


def _pot_after(moves: Sequence[Move]) -> str:
    kinds = [move.kind for move in moves]
    if raises := kinds.count("raise"):
        return POTS[min(1 + raises, len(POTS) - 1)]
    return POTS["call" in kinds]


def _preflop_situation(earlier: Sequence[Move], hero: int) -> str:
    raises = sum(move.kind == "raise" for move in earlier)
    entered = [move for move in earlier if move.kind != "fold"]
    is_in = any(move.player == hero for move in entered)
    if not raises:
        return "facing limpers" if entered else "opening"
    if raises == 1:
        if is_in:
            return "facing a raise after limping"
        return "facing an open" if entered[-1].kind == "raise" else "squeezing"
    if not is_in:
        return "facing two raises"
    return f"facing a {('three', 'four', 'five')[min(raises - 2, 2)]}-bet"


def later_situation(earlier: Sequence[Move], hero: int, raiser_before: int | None) -> str:
    """`raiser_before` is the last player to bet or raise on the street before."""
    wagers = [move.player for move in earlier if move.kind in ("bet", "raise")]
    if len(wagers) > 1:
        return "facing a raise"
    if wagers:
        return "facing a continuation bet" if wagers[0] == raiser_before else "facing a bet"
    if hero == raiser_before:
        return "continuation bet"
    return "checked to" if earlier else "first to act"


def _price(call: float, put_in: Sequence[float], hero: int, dropped: float) -> float | None:
    if round(call, 2) <= 0:
        return None
    matched = sum(min(chips, put_in[hero] + call) for chips in put_in)
    return round(call / (matched + call + dropped), 4)


def _share_won(hand: HandHistory, hero: int) -> float:
    """The player's share of the pot, to the nearest half, which the rake does not change."""
    totals = [*_totals_put_in(hand)]
    staked = min(totals[hero], sorted(totals)[-2:][0])  # An uncalled bet is returned.
    playable = hand.dropped + sum(min(total, staked) for total in totals)
    return min(max(round(2 * (hand.won + staked) / playable) / 2, 0.0), 1.0) if playable else 0.0


def _totals_put_in(hand: HandHistory) -> Iterator[float]:
    for seat, player in enumerate(hand.players):
        moves = (move.chips for street in hand.streets for move in street if move.player == seat)
        yield player.blind + player.dead + sum(moves)
