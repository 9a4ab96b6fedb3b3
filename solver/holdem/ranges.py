"""Hold'em ranges: a weight from 0 to 1 for each combo, read from text and written back."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from solver.errors import InputError
from solver.holdem.card_text import quoted
from solver.holdem.cards import CELLS, COMBOS, RANKS, Board
from solver.holdem.range_hands import combos_named
from solver.holdem.range_terms import Term, terms_of

MOST_CHARACTERS = 100_000
_MOST_COMBOS_NAMED = 200_000  # counting repeats
_MOST_WARNINGS = 5


@dataclass(frozen=True)
class ParsedRange:
    weights: dict[str, float]  # those above 0, in the order of COMBOS
    warnings: tuple[str, ...]


def read_range(text: str) -> ParsedRange:
    if len(text) > MOST_CHARACTERS:
        raise InputError(
            f"the range has {len(text):,} characters, and the limit is {MOST_CHARACTERS:,};"
            " name each hand once"
        )
    given: dict[str, float] = {}
    warnings, named = [], 0
    for term in terms_of(text):
        combos = combos_named(term.hands)
        if (named := named + len(combos)) > _MOST_COMBOS_NAMED:
            raise InputError(
                f"the range names combos more often than the limit of {_MOST_COMBOS_NAMED:,} times;"
                " name each hand once"
            )
        if clashes := [combo for combo in combos if given.get(combo, term.weight) != term.weight]:
            warnings.append(_two_weights(term, clashes, given[clashes[0]]))
        given.update(dict.fromkeys(combos, term.weight))
    weights = {combo: given[combo] for combo in COMBOS if given.get(combo)}
    if not weights:
        cause = "every hand in it has weight 0" if given else "name some hands, as in JJ+, AK"
        raise InputError(f"the range is empty: {cause}")
    if (unlisted := len(warnings) - _MOST_WARNINGS) > 1:
        warnings[_MOST_WARNINGS:] = [f"{unlisted} more terms change a weight; the last one wins"]
    return ParsedRange(weights, tuple(warnings))


def write_range(weights: Mapping[str, float]) -> str:
    """Write short text that reads back as exactly these weights. It is empty if all are 0."""
    shared = {cell: _shared_weight(weights, combos) for cell, combos in CELLS.items()}
    if weight := _shared_weight(weights, COMBOS):
        terms = [Term("random", weight)]
    else:
        terms = list(_runs([rank * 2 for rank in RANKS], shared))
        for index, high in enumerate(RANKS):
            terms += _unpaired([high + low for low in RANKS[index + 1 :]], shared)
        terms += [
            Term(combo, weights[combo])
            for cell, combos in CELLS.items()
            for combo in combos
            if not shared[cell] and weights.get(combo)
        ]
    return ", ".join(
        hands if weight == 1 else f"{hands}:{float(weight)!r}" for hands, weight in terms
    )


def without(weights: Mapping[str, float], cards: Iterable[str]) -> dict[str, float]:
    """The combos that hold none of the cards."""
    dead = set(cards)
    return {
        combo: weight
        for combo, weight in weights.items()
        if combo[:2] not in dead and combo[2:] not in dead
    }


def live_on(weights: Mapping[str, float], board: Board, name: str = "range") -> dict[str, float]:
    """The combos that can be dealt on the board. If there are none, the error uses `name`."""
    present = {combo: weight for combo, weight in weights.items() if weight > 0}
    if not present:
        raise InputError(f"the {name} is empty")
    if live := without(present, board):
        return live
    raise InputError(f"every hand in the {name} holds a card of the board, {' '.join(board)}")


def _two_weights(term: Term, clashes: list[str], earlier: float) -> str:
    others = f" and {len(clashes) - 1} more" if len(clashes) > 1 else ""
    return (
        f"{quoted(term.hands)} gives {clashes[0]}{others} a second weight, {term.weight:.15g}"
        f" after {earlier:.15g}; the last one wins"
    )


def _shared_weight(weights: Mapping[str, float], combos: Iterable[str]) -> float:
    """The weight that all the combos have, or 0 if they differ."""
    found = {weights.get(combo, 0.0) for combo in combos}
    return found.pop() if len(found) == 1 else 0.0


def _runs(cells: list[str], shared: Mapping[str, float]) -> Iterator[Term]:
    """Join neighbouring cells of the same weight into one term. The cells come best first."""
    for weight, group in itertools.groupby(cells, shared.__getitem__):
        first, *rest = group
        if not weight:
            continue
        if not rest:
            yield Term(first, weight)
        else:
            yield Term(f"{rest[-1]}+" if first == cells[0] else f"{first}-{rest[-1]}", weight)


def _unpaired(hands: list[str], shared: Mapping[str, float]) -> list[Term]:
    """The terms for one high card. `AQs+` and `AQo+` of one weight merge into `AQ+`."""
    suited, offsuit = (list(_runs([hand + kind for hand in hands], shared)) for kind in "so")
    terms = []
    for term in suited:
        twin = term._replace(hands=term.hands.replace("s", "o"))
        if twin in offsuit:
            offsuit.remove(twin)
            terms.append(term._replace(hands=term.hands.replace("s", "")))
        else:
            terms.append(term)
    return terms + offsuit
