"""A solved turn or flop as bytes: its first street's strategies, and what the next one promises."""

from __future__ import annotations

import itertools
import lzma
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from solver.equilibrium import Equilibrium
from solver.game.betting import SEATS, State
from solver.game.game import Game
from solver.game.payoffs import Floats
from solver.holdem.cards import CARDS, SUITS, Board
from solver.holdem.suits import Swap, swap_to, swapped
from solver.postflop.engine import PostflopEngine
from solver.postflop.runout_payoffs import RunoutPayoffs

_STEPS_A_CHANCE = 2**24
_STEPS_A_POT = 1_000  # of an EV, in the pot where the card is dealt


class _Packed(msgspec.Struct):
    board: Board
    weights: list[dict[str, float]]  # by seat, in the order of the tables' hands
    keys: list[str]  # of the nodes and then of the exits, in the order of the tables
    error: float
    chances: bytes
    evs: bytes
    caps: bytes = b""  # A flop's are its EVs.


def pack(equilibrium: Equilibrium) -> bytes:
    payoffs, (nodes, exits) = equilibrium.payoffs, _street(equilibrium.start)
    assert isinstance(payoffs, RunoutPayoffs)
    chances = [equilibrium.strategy(node) * _STEPS_A_CHANCE for node in nodes]
    ends = [(end, payoffs.promises[seat][end.key]) for end in exits for seat in SEATS]
    evs = _to_bytes([_steps(end, promise.evs) for end, promise in ends])
    caps = _to_bytes([_steps(end, promise.caps) for end, promise in ends])
    packed = _Packed(
        board=payoffs.deal.board,
        weights=[{hand.name: hand.weight for hand in hands} for hands in payoffs.deal],
        keys=[state.key for state in nodes + exits],
        error=equilibrium.error,
        chances=_to_bytes(chances),
        evs=evs,
        caps=caps * (caps != evs),
    )
    return lzma.compress(msgspec.msgpack.encode(packed))


def unpack(game: Game, data: bytes) -> Equilibrium:
    """The game may have its suits renamed. Raises ValueError if the data is not its solution."""
    try:
        packed = msgspec.msgpack.decode(lzma.decompress(data), type=_Packed)
    except (lzma.LZMAError, msgspec.MsgspecError) as error:
        raise ValueError("the solution is damaged") from error
    start = State(game.rules)
    swap, (nodes, exits) = _swap_into(packed, game), _street(start)
    if swap is None or packed.keys != [state.key for state in nodes + exits]:
        raise ValueError("the solution is of another game")
    places = [{name: at for at, name in enumerate(names)} for names in packed.weights]
    hands = [[places[s][swapped(hand.name, swap)] for hand in game.deal[s]] for s in SEATS]
    cards = [CARDS.index(swap[card]) for card in CARDS]

    shapes = [(len(node.menu), len(hands[node.seat])) for node in nodes]
    strategies = {
        node.key: (mass / mass.sum(0))[:, hands[node.seat]]
        for node, mass in zip(nodes, _from_bytes(packed.chances, shapes), strict=True)
    }
    equilibrium = Equilibrium(PostflopEngine(game), start, strategies, packed.error)
    payoffs, ends = equilibrium.payoffs, list(itertools.product(exits, SEATS))
    assert isinstance(payoffs, RunoutPayoffs)
    shapes = [(len(CARDS), len(hands[seat])) for _, seat in ends]
    tables = (_from_bytes(each, shapes) for each in (packed.evs, packed.caps or packed.evs))
    for (end, seat), *both in zip(ends, *tables, strict=True):
        order = np.ix_(cards, hands[seat])
        evs, caps = (steps.cumsum(1)[order] * end.pot / _STEPS_A_POT for steps in both)
        payoffs.promise(seat, end, evs, equilibrium.responses[seat].opponent_reach(end), caps)
    return equilibrium


def _steps(end: State, evs: Floats) -> Floats:
    """Hands stand in order of strength, so the differences along them are small."""
    return np.diff((evs / end.pot * _STEPS_A_POT).round(), prepend=0)


def _street(start: State) -> tuple[list[State], list[State]]:
    states = list(start.walk())
    return [each for each in states if each.menu], [each for each in states if each.awaits_card]


def _swap_into(packed: _Packed, game: Game) -> Swap | None:
    """The one that makes the game's cards those of the solution."""
    for swap in map(swap_to, itertools.permutations(SUITS)):
        if {swap[card] for card in game.deal.board} == {*packed.board} and packed.weights == [
            {swapped(name, swap): weight for name, weight in hands} for hands in game.deal.weights
        ]:
            return swap
    return None


def _to_bytes(tables: list[NDArray[Any]]) -> bytes:
    """Whole numbers with the sign in the lowest bit, and all their first bytes first."""
    numbers = np.concatenate([[], *(table.ravel() for table in tables)]).round().astype("<i4")
    coded = ((numbers << 1) ^ (numbers >> 31)).astype("<i4")
    return bytes(coded.view("u1").reshape(-1, 4).T.tobytes())


def _from_bytes(data: bytes, shapes: list[tuple[int, int]]) -> list[NDArray[Any]]:
    coded = np.frombuffer(data, "u1").reshape(4, -1).T.copy().view("<i4").ravel()
    ends = np.cumsum([rows * hands for rows, hands in shapes], dtype=int)
    tables = np.split((coded >> 1) ^ -(coded & 1), ends)[:-1]
    return [table.reshape(shape) for table, shape in zip(tables, shapes, strict=True)]
