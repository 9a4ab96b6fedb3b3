"""Naming a hand as a player would: by what its two cards add to the board, and by its draws."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import lru_cache

from solver.holdem.cards import FULL_BOARD, RANKS, SUITS, VALUES, Board, cards_of
from solver.holdem.draws import Draw, Draws, draws_of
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
_WEAK_PAIRS = (*_PAIRS[1:], *_POCKET_PAIRS[1:])
_UNIMPROVED = ("ace high", "king high", "no pair", "counterfeited pair", _BOARD_ONLY)
_DRAWS = ("combo draw", "nut flush draw", "flush draw", "open-ender", "gutshot", "low flush draw")
# These classes rank below all the made hands, best first. Those in one tuple rank alike.
_STEPS = (*zip(_DRAWS), _UNIMPROVED, ("overcards",), ("backdoor draw",), ("air",))
_STEP_OF = {name: step for step, names in enumerate(_STEPS, 1) for name in names}
GROUPS = ("top pair or better", "weaker pairs", "draws", "unpaired hands")
_OTHER_NAMES = {
    "oesd": "open-ender",
    "open ended straight draw": "open-ender",
    "open ended": "open-ender",
    "double gutshot": "open-ender",
    "gutshot straight draw": "gutshot",
    "backdoor": "backdoor draw",
    "two overcards": "overcards",
    "middle pair": "second pair",
}


def class_of(combo: str, board: Board, made: Made) -> str:
    """Name the combo's class, given `made`, its best hand. Before the river, draws count too."""
    name = _made_class(combo, board, made)
    if len(board) == FULL_BOARD or name not in _WEAK_PAIRS + _UNIMPROVED:
        return name
    draws = draws_of(combo, board)
    has_flush_draw = draws.flush == Draw.FULL and draws.flush_name != "low flush draw"
    if name in _WEAK_PAIRS:
        return "pair plus draw" if has_flush_draw or draws.straight == Draw.FULL else name
    if has_flush_draw:
        return "combo draw" if draws.straight >= Draw.GUTSHOT else draws.flush_name
    if draws.straight >= Draw.GUTSHOT:
        return "open-ender" if draws.straight == Draw.FULL else "gutshot"
    if draws.flush == Draw.FULL:
        return draws.flush_name
    if name == "ace high":
        return name
    return (
        "overcards" if _has_overcards(combo, board) else "backdoor draw" if draws.names else "air"
    )


def class_step(name: str) -> int:
    """A sort key that puts made hands first, then draws, then the rest.

    All made hands have the key 0, so a stable sort keeps them in the order given.
    """
    return _STEP_OF.get(name, 0)


def group_of(name: str) -> str:
    """The class's group in `GROUPS`. Groups serve where a class has too few hands to count."""
    if class_step(name):
        return GROUPS[2] if name in _DRAWS else GROUPS[3]
    return GROUPS[name in (*_WEAK_PAIRS, "pair plus draw", "king kicker", "low kicker")]


def read_classes(names: Iterable[str], classes: Collection[str]) -> set[str] | None:
    """Find the `classes` that a player has named, plural or not. None if a name is unknown."""
    known = {_loosely(other): name for other, name in _OTHER_NAMES.items() if name in classes}
    known |= {_loosely(name): name for name in classes}
    meant = [_loosely(name) for name in names]
    return {known[name] for name in meant} if known.keys() >= {*meant} else None


def describe(combo: str, board: Board) -> str:
    """Name the made hand and its draws, or on a river its blocker.

    For example: "gutshot, backdoor flush draw", or "second pair, nut-flush blocker".
    """
    made = best_hand(cards_of(combo) + board)
    name = _made_class(combo, board, made).replace(_BOARD_ONLY, "playing the board")
    if len(board) < FULL_BOARD:
        return ", ".join(_with_draws(name, combo, board, made, draws_of(combo, board)))
    return ", ".join(filter(None, (name, _blocker(combo, board, made))))


def _with_draws(name: str, combo: str, board: Board, made: Made, draws: Draws) -> list[str]:
    if name not in _UNIMPROVED:
        if made.category >= Category.FULL_HOUSE:
            return [name]
        # Beside a made hand, a backdoor straight draw is too weak to mention.
        return [name, *(each for each in draws.names if each != "backdoor straight draw")]
    told = ["two backdoor draws"] if draws.flush == draws.straight == Draw.BACKDOOR else draws.names
    if _has_overcards(combo, board) and name != "ace high":
        name = "two overcards"
    return told if draws.outs and name in ("king high", "no pair") else [name, *told]


def _has_overcards(combo: str, board: Board) -> bool:
    return min(_values(cards_of(combo))) > max(_values(board))


def _loosely(name: str) -> str:
    plain = " ".join(name.lower().replace("-", " ").replace("+", " plus ").split())
    return plain.removesuffix("es" if plain.endswith("shes") else "s")


def _made_class(combo: str, board: Board, made: Made) -> str:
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


def _nth(names: tuple[str, ...], index: int) -> str:
    return names[min(index, len(names) - 1)]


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
