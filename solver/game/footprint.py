"""How large a game is to solve. Plain Python, so that checking a deck needs no numpy."""

from __future__ import annotations

import math
from typing import NamedTuple

from solver.errors import InputError
from solver.game.betting import SEATS, State
from solver.game.game import Game
from solver.game.streets import streets_from
from solver.holdem.cards import CARDS, runouts_by_street
from solver.progress import iterations_to
from solver.words import duration, megabytes

MOST_NODES = 20_000  # Only betting nodes count, so the cards to come do not multiply them.
_MOST_BYTES, _MOST_BYTES_WITH_CARDS_TO_COME = 1_000_000_000, 8_000_000_000
_BYTES_A_NODE = 2_000
_BYTES_A_NODE_AND_HAND = 64
_BYTES_A_BOARD_AND_HAND = 48  # for the tables that put the hands in order
_BYTES_AN_EXIT_AND_HAND = 100  # on their way between streets
_BYTES_A_VALUE = 12  # one counterfactual value for each first-street exit, hand and next card
_PADDING = 8  # hands, on average, that fill the last block of a board
_SECONDS_A_REGRET = 2e-9  # in an iteration, on one core


class LowMemoryError(InputError):
    """Too little memory is free just now."""


class Footprint(NamedTuple):
    bytes: int  # about the most that a solve holds
    regrets: int  # one for each action and hand on each board

    def seconds(self, target: float, threads: int) -> float:
        """A very rough estimate of the time that a solve to this target takes."""
        return iterations_to(target) * self.regrets * _SECONDS_A_REGRET / threads


def footprint_of(game: Game, bytes_a_number: int = 2) -> Footprint:
    """Estimate the size of a solve. A game past the limits is refused, with advice to cut it."""
    start, hands = State(game.rules), [len(each) for each in game.deal.weights]
    nodes = count_nodes(start)
    if nodes > MOST_NODES:
        raise InputError(
            f"these make a tree of over {MOST_NODES:,} nodes; cut sizes, raises or streets"
        )
    if game.deal.has_cards_to_come:
        most, (held, regrets) = _MOST_BYTES_WITH_CARDS_TO_COME, _over_runouts(game, start)
        footprint = Footprint(nodes * _BYTES_A_NODE + held + 2 * regrets * bytes_a_number, regrets)
    else:
        most, each = _MOST_BYTES, _BYTES_A_NODE + _BYTES_A_NODE_AND_HAND * max(hands)
        footprint = Footprint(nodes * each, nodes * max(hands))
    if footprint.bytes > most:
        time = ""
        if game.deal.has_cards_to_come:
            time = (
                f" and about {duration(footprint.seconds(game.deal.default_target, 1))} of a core"
            )
        raise InputError(
            f"solving these {nodes:,} nodes would take {megabytes(footprint.bytes)}{time}, and the "
            f"most is {megabytes(most)}; {_what_to_cut(game, bytes_a_number)}"
        )
    return footprint


def check_free_memory(game: Game, bytes_a_number: int = 2) -> Footprint:
    import psutil

    footprint, free = footprint_of(game, bytes_a_number), psutil.virtual_memory().available
    if footprint.bytes > free:
        raise LowMemoryError(
            f"solving this deck would take {megabytes(footprint.bytes)}, and only "
            f"{megabytes(free)} of memory is free; {_what_to_cut(game, bytes_a_number)}"
        )
    return footprint


def _what_to_cut(game: Game, bytes_a_number: int) -> str:
    if not game.deal.has_cards_to_come:
        return "cut sizes, raises or the ranges"
    advice = "cut sizes or raises, on the river first, or the ranges"
    if bytes_a_number > 2:
        advice += "; a fine target, very deep stacks and tiny weights also take more memory"
    return advice


def count_nodes(start: State, most: int = MOST_NODES) -> int:
    """Count the betting nodes breadth first, and stop as soon as there are too many."""
    states = [start]
    for state in states:
        states += state.past_card.children
        if len(states) > most:
            break
    return len(states)


def _over_runouts(game: Game, start: State) -> tuple[int, int]:
    """The bytes that are not regrets or their averages, and the number of regrets."""
    deal, unseen = game.deal, len(CARDS) - len(game.deal.board)
    by_street = runouts_by_street(deal.board, [dict(each) for each in deal.weights])
    widest = max(map(len, deal.weights)) + _PADDING
    held = regrets = 0.0
    for dealt, (street, runouts) in enumerate(zip(streets_from(start), by_street, strict=True)):
        unblocked = math.comb(unseen - dealt, 2) / math.comb(unseen, 2)
        held += widest * len(runouts) * _BYTES_A_BOARD_AND_HAND
        held += widest * len(street.exits) * _BYTES_AN_EXIT_AND_HAND
        for seat in SEATS:
            actions = sum(len(n.menu) for n in street.nodes if n.seat == seat and n.is_choice)
            regrets += len(runouts) * actions * (len(deal.weights[seat]) * unblocked + _PADDING)
    held += widest * len(streets_from(start)[0].exits) * len(CARDS) * _BYTES_A_VALUE
    return round(held), round(regrets)
