"""A river hand as a player would name it: by what its own two cards add to the board."""

from __future__ import annotations

from functools import lru_cache

from solver.holdem.cards import RANKS, SUITS, VALUES, Board, cards_of
from solver.holdem.hand_rank import Category, Made, best_hand, straight_top

_PLURALS = dict(
    enumerate(
        "twos threes fours fives sixes sevens eights nines tens jacks queens kings aces".split(),  # noqa: SIM905
        2,
    )
)
_BOARD_ONLY = "board-only hands"
_PAIRS = ("top pair", "second pair", "third pair", "low pair")
_POCKET_PAIRS = ("overpair", "high pocket pair", "low pocket pair")
_ONE_CARD_FLUSHES = ("nut flush", "second-nut flush", "high flush", "high flush", "low flush")
_FLUSHES = ("nut flush", "flush")


def class_of(combo: str, board: Board, made: Made) -> str:
    """`made` is the combo's best hand on this board."""
    own, shared = [VALUES[card[0]] for card in cards_of(combo)], _board_hand(board)
    if made == shared:
        return _BOARD_ONLY
    match made.category:
        case Category.STRAIGHT_FLUSH:
            return "straight flush"
        case Category.QUADS if shared.category != Category.QUADS:
            return "quads"
        case Category.QUADS:
            return {"A": "ace kicker", "K": "king kicker"}.get(combo[0], "low kicker")
        case Category.FULL_HOUSE if shared.category in (Category.TRIPS, Category.FULL_HOUSE):
            return " full of ".join(_PLURALS[value] for value in made.values)
        case Category.FULL_HOUSE:
            return "full house"
        case Category.FLUSH:
            missing = _flush_cards(board)
            names = _FLUSHES if len(RANKS) - len(missing) == 3 else _ONE_CARD_FLUSHES
            return _nth(names, min(missing.index(c) for c in cards_of(combo) if c in missing))
        case Category.STRAIGHT:
            return "nut straight" if made.values[0] == _best_straight(board) else "straight"
        case Category.TRIPS if shared.category != Category.TRIPS:
            return "set" if own[0] == own[1] else "trips"
        case Category.PAIR | Category.TWO_PAIR:
            pairs = [value for value in made.values[: made.category] if value in own]
            if len(pairs) == 2:
                return "two pair"
            if pairs:
                above = len({card[0] for card in board if VALUES[card[0]] > pairs[0]})
                return _nth(_POCKET_PAIRS if own[0] == own[1] else _PAIRS, above)
    if own[0] == own[1]:
        return "counterfeited pair"
    return {"A": "ace high", "K": "king high"}.get(combo[0], "no pair")


def describe(combo: str, board: Board) -> str:
    """Its class and any blocker worth a word: "second pair, nut-flush blocker"."""
    made = best_hand(cards_of(combo) + board)
    name = class_of(combo, board, made).replace(_BOARD_ONLY, "playing the board")
    return ", ".join(filter(None, (name, _blocker(combo, board, made))))


def _blocker(combo: str, board: Board, made: Made) -> str:
    cards, missing = cards_of(combo), _flush_cards(board)
    if missing and made.category < Category.FLUSH:
        if missing[0] in cards:
            return "nut-flush blocker"
        return "flush blocker" if any(card in missing for card in cards) else ""
    if made.category < Category.STRAIGHT and (top := _best_straight(board)):
        needed = {14 if v == 1 else v for v in range(top - 4, top + 1)} - _values(board)
        return "straight blocker" if needed & _values(cards) else ""
    return ""


def _nth(names: tuple[str, ...], place: int) -> str:
    return names[min(place, len(names) - 1)]


def _values(cards: tuple[str, ...]) -> set[int]:
    return {VALUES[card[0]] for card in cards}


@lru_cache(64)
def _board_hand(board: Board) -> Made:
    return best_hand(board)


@lru_cache(64)
def _flush_cards(board: Board) -> tuple[str, ...]:
    """The cards that could make a flush, highest first."""
    suits = (suit for suit in SUITS if sum(card[1] == suit for card in board) >= 3)
    return tuple(rank + suit for suit in suits for rank in RANKS if rank + suit not in board)


@lru_cache(64)
def _best_straight(board: Board) -> int:
    values = _values(board)
    return max(straight_top({*values, a, b}) for a in range(2, 15) for b in range(2, a))
