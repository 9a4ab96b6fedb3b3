"""The combos that one term of a range names: `AKs`, `AhKh`, `22+`, `T9s-65s`, `random`."""

from __future__ import annotations

import re
from typing import NamedTuple

from solver.errors import InputError
from solver.holdem.card_text import RANK, SUIT, quoted, rank_letter, suit_letter
from solver.holdem.cards import CELLS, COMBOS, RANKS, combo_of

_FLAGS = re.IGNORECASE | re.ASCII
EVERYTHING = re.compile(r"random|all|any( ?(two|2)( cards)?)?|100(\.0+)? ?%", _FLAGS)
_CELL = re.compile(f"({RANK})({RANK})([so]?)", _FLAGS)
_COMBO = re.compile(f"({RANK})({SUIT}) ?({RANK})({SUIT})", _FLAGS)
_COMBO_NAMES = frozenset(COMBOS)
_SPAN_EXAMPLES = "as in QQ-88, A5s-A2s or T9s-65s"
# What an unknown term was probably meant to be. The first that fits is offered.
_ADVICE = (
    (r"(top ?)?[\d.]+ ?%", "tools order hands differently, so paste the hands it stands for"),
    (f"{RANK}{SUIT}", "a hand has two cards, as in AhKh or AKs"),
    (r"[\d.]+|[^(@=*]+[(@=*][\d.]+%?\)?", "a weight follows its hand after a colon, as in AKs:0.5"),
    (r"([3-9TJQKA])[x*]([so]?)\+?", r"for every lower kicker write \g<1>2\2+"),
    (rf"({RANK})({RANK})({SUIT})({SUIT})", r"did you mean \1\3\2\4?"),
    (rf"({RANK})({RANK})({SUIT})", r"did you mean \1\3\2\3?"),
    (rf"({RANK}{SUIT}?{RANK}[shdco]?[+.]?){{2,9}}", "put commas between hands"),
)


class _Hand(NamedTuple):
    high: int  # indices in RANKS, so the ace is 0
    low: int
    suits: str  # "" for any, "s", "o", or the suit of each card

    def __str__(self) -> str:
        if len(self.suits) == 2:
            return combo_of(RANKS[self.high] + self.suits[0], RANKS[self.low] + self.suits[1])
        return RANKS[self.high] + RANKS[self.low] + self.suits

    @property
    def gap(self) -> int:
        return self.low - self.high

    @property
    def combos(self) -> tuple[str, ...]:
        name = str(self)
        if len(self.suits) == 2:
            return (name,)
        return CELLS.get(name) or CELLS[name + "s"] + CELLS[name + "o"]


def combos_named(term: str) -> tuple[str, ...]:
    if term in _COMBO_NAMES:
        return (term,)
    if EVERYTHING.fullmatch(term):
        return COMBOS
    if "-" in term:
        hands = _span(term)
    elif term.endswith("+"):
        hands = _and_better(term)
    else:
        hands = [_read_hand(term, term)]
    return tuple(combo for hand in hands for combo in hand.combos)


def _read_hand(text: str, term: str) -> _Hand:
    if found := _CELL.fullmatch(text):
        high, low = sorted(RANKS.index(rank_letter(rank)) for rank in found.group(1, 2))
        if high == low and found[3]:
            raise InputError(
                f"{quoted(term)}: a pair is neither suited nor offsuit; write {RANKS[high] * 2}"
            )
        return _Hand(high, low, found[3].lower())
    if found := _COMBO.fullmatch(text):
        first, second = (rank_letter(found[at]) + suit_letter(found[at + 1]) for at in (1, 3))
        if first == second:
            raise InputError(f"{quoted(term)} has {first} twice; change one card")
        combo = combo_of(first, second)
        return _Hand(RANKS.index(combo[0]), RANKS.index(combo[2]), combo[1] + combo[3])
    raise InputError(f"{quoted(term)} is not a hand: {_advice(term)}")


def _advice(term: str) -> str:
    for pattern, advice in _ADVICE:
        if found := re.fullmatch(pattern, term, _FLAGS):
            return found.expand(advice)
    return "write hands like AA, AKs, AhKh, 22+, A2s+ or T9s-65s"


def _and_better(term: str) -> list[_Hand]:
    hand = _read_hand(term[:-1].strip(), term)
    if hand.gap == 0:
        return [hand._replace(high=rank, low=rank) for rank in range(hand.high + 1)]
    if hand.gap == 1 and hand.high > 0:
        raise InputError(
            f"{quoted(term)} is ambiguous, as tools read it differently: write {hand} for that"
            f" hand alone, or {hand}-{hand._replace(high=0, low=1)} for the connectors from it up"
        )
    return [hand._replace(low=low) for low in range(hand.high + 1, hand.low + 1)]


def _span(term: str) -> list[_Hand]:
    ends = [end.strip() for end in term.split("-")]
    if len(ends) != 2 or not all(_CELL.fullmatch(end) or _COMBO.fullmatch(end) for end in ends):
        raise InputError(f"{quoted(term)}: a span needs a hand at each end, {_SPAN_EXAMPLES}")
    first, last = (_read_hand(end, term) for end in ends)
    if first.gap and not first.suits and last.suits in ("s", "o"):  # QJ-98s
        first = first._replace(suits=last.suits)
    top, bottom = sorted((first, last))
    if (top.gap == 0) != (bottom.gap == 0):
        raise InputError(
            f"{quoted(term)}: a span cannot join a pair to another kind of hand; list them"
            f" apart, or write it {_SPAN_EXAMPLES}"
        )
    if top.gap != bottom.gap and top.high != bottom.high:
        raise InputError(
            f"{quoted(term)}: the ends of a span must share their high card, as in A5s-A2s, or"
            " their gap, as in T9s-65s"
        )
    if top.suits != bottom.suits:
        suits = top.suits or bottom.suits
        raise InputError(
            f"{quoted(term)}: the ends of a span must be suited alike; did you mean"
            f" {top._replace(suits=suits)}-{bottom._replace(suits=suits)}?"
        )
    lows = range(top.low, bottom.low + 1)
    if top.high == bottom.high:
        return [top._replace(low=low) for low in lows]
    return [top._replace(high=low - top.gap, low=low) for low in lows]
