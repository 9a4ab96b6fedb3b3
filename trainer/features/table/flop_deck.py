"""The deck in which two seats play on from the flop, with the ranges that their line gives them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from solver.holdem.cards import CELLS, Board, cell_of
from solver.holdem.ranges import write_range
from solver.preflop.game import CLASSES
from solver.preflop.nodes import Node
from solver.preflop.solution import Solution
from trainer.decks.deck import Deck, deck_from_table
from trainer.decks.holdem import FULL_TABLE

# A class with less than this share of the heaviest one's weight is left out. It would slow the
# solve as much as any other, and change almost nothing.
_LEAST_WEIGHT = 0.02
_TRACE = 1e-4  # The weight of a hand that is outside its range: too little to move the solution.
_MANY_COMBOS = 800  # in both ranges. Where both seats bet, a second size then takes too long.
_DEEP = 6  # With more pots than this behind, the largest river bet is an overbet and not all-in.


def seats_after_the_flop(end: Node) -> list[int]:
    """The seats still in, in the order that they act from the flop on: the blinds first."""
    return sorted(end.in_hand, key=lambda seat: (seat + 2) % len(end.game.stacks))


def solved_range(solution: Solution, end: Node, seat: int) -> dict[str, float]:
    """The weight of each class that the solution brings to this flop. The heaviest has 1."""
    reach = solution.reach(end, seat)
    weights = zip(CLASSES, (reach / reach.max()).round(2).tolist(), strict=True)
    return {name: weight for name, weight in weights if weight >= _LEAST_WEIGHT}


def flop_deck(solution: Solution, end: Node, hands: Sequence[str], flop: Board) -> Deck:
    """Make the deck of a two-way flop. Each seat's range is sure to hold its entry in `hands`."""
    game, (oop, ip) = end.game, seats_after_the_flop(end)
    stack = min(end.behind(oop), end.behind(ip))
    is_deep = stack > _DEEP * end.pot
    sizes = {
        "raises": [60],
        "turn": {"bets": [33, 75], "lookahead": [75]},
        "river": {"bets": [33, 75, 150 if is_deep else "all-in"], "lookahead": [75]},
    }
    raiser = end.raisers[-1] if end.raisers else None
    ranges = {seat: _weights(solution, end, seat, hands[seat]) for seat in (oop, ip)}

    def keys_of(seat: int) -> dict[str, object]:
        if seat == oop and raiser == ip:
            bets = []  # The caller checks to the raiser, as on the shipped flops.
        elif seat == raiser and (seat == ip or sum(map(len, ranges.values())) < _MANY_COMBOS):
            bets = [33, 75]
        else:
            bets = [50]
        return {"range": write_range(ranges[seat]), "flop": {"bets": bets}, **sizes}

    table = {
        "title": FULL_TABLE.title,
        "lesson": FULL_TABLE.lesson,
        "board": "".join(flop),
        "unit": "bb",
        "pot": end.pot,
        "stack": stack,
        "rake": 100 * game.rake,
        "rake_cap": game.rake_cap,
        "max_raises": 1,
        "oop": keys_of(oop),
        "ip": keys_of(ip),
    }
    deck = deck_from_table(table, FULL_TABLE.name, FULL_TABLE.name)
    return replace(deck, positions=(game.positions[oop], game.positions[ip]))


def _weights(solution: Solution, end: Node, seat: int, hand: str) -> dict[str, float]:
    weights = {cell_of(hand): _TRACE} | solved_range(solution, end, seat)
    return {combo: weights[name] for name in weights for combo in CELLS[name]}
