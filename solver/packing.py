"""A solution as bytes. There is one format for every kind of game.

It holds the strategies of the first street, and for a turn or a flop the counterfactual values
wherever a card is due. A solution can be read back for the same game with its suits renamed.
"""

from __future__ import annotations

import itertools
import lzma
from dataclasses import replace
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from solver.engines import engine_for
from solver.equilibrium import Equilibrium
from solver.game.betting import SEATS, State
from solver.game.game import Game
from solver.game.payoffs import Floats
from solver.holdem.cards import CARDS, SUITS, Board, Swap, swap_to, swapped
from solver.postflop.runout_payoffs import RunoutPayoffs

_STEPS_A_POT = 1_000  # EVs are rounded to this many steps of the pot when the card is dealt.


class _Packed(msgspec.Struct):
    board: Board
    weights: list[dict[str, float]]  # for each seat, in the order of the tables' hands
    found_bets: tuple[float, ...]
    error: float
    nodes: list[tuple[str, int, int]]  # the key, actions and hands of each table of `chances`
    chances: bytes
    exits: list[str]  # the keys of the states where a card is due
    evs: bytes  # for each exit and seat, a [card, hand] table
    shortfalls: bytes  # likewise: how far each EV lies below its bound


def pack(equilibrium: Equilibrium) -> bytes:
    payoffs, strategies = equilibrium.payoffs, equilibrium.strategies
    exits, evs, shortfalls = _exits(equilibrium.start), [], []
    for end, seat in itertools.product(exits, SEATS):
        assert isinstance(payoffs, RunoutPayoffs)
        values = payoffs.counterfactual_values[seat][end.key]
        steps, bounds = (_in_steps(end, each) for each in (values.evs, values.bounds))
        # Hands stand in order of strength, so the differences along them are small.
        evs.append(np.diff(steps, prepend=0))
        shortfalls.append(bounds - steps)
    packed = _Packed(
        board=payoffs.deal.board,
        weights=[{hand.name: hand.weight for hand in hands} for hands in payoffs.deal],
        found_bets=equilibrium.start.rules.found_bets,
        error=equilibrium.error,
        nodes=[(key, len(each), each.shape[1]) for key, each in strategies.items()],
        chances=_to_bytes(_joined([*strategies.values()]).astype(equilibrium.engine.precision)),
        exits=[end.key for end in exits],
        evs=_whole_to_bytes(evs),
        shortfalls=_whole_to_bytes(shortfalls),
    )
    return lzma.compress(msgspec.msgpack.encode(packed))


def unpack(game: Game, data: bytes) -> Equilibrium:
    """Read a solution of this game. Raises ValueError if the data is anything else."""
    try:
        packed = msgspec.msgpack.decode(lzma.decompress(data), type=_Packed)
    except (lzma.LZMAError, msgspec.MsgspecError) as error:
        raise ValueError("the solution is damaged") from error
    engine, start = engine_for(game), State(replace(game.rules, found_bets=packed.found_bets))
    masses = _split(
        _from_bytes(packed.chances, engine.precision).astype(float),
        [(actions, hands) for _, actions, hands in packed.nodes],
    )
    strategies = {node[0]: m / m.sum(0) for node, m in zip(packed.nodes, masses, strict=True)}
    equilibrium = Equilibrium(engine, start, strategies, packed.error)
    if game.deal.has_cards_to_come:
        _fit_to_suits(packed, equilibrium)
    return equilibrium


def _fit_to_suits(packed: _Packed, equilibrium: Equilibrium) -> None:
    """Put the strategies in the order of the game's hands, and load the counterfactual values."""
    game, payoffs, exits = equilibrium.engine.game, equilibrium.payoffs, _exits(equilibrium.start)
    assert isinstance(payoffs, RunoutPayoffs)
    swap = _swap_into(packed, game)
    if swap is None or packed.exits != [end.key for end in exits]:
        raise ValueError("the solution is of another game")
    indices = [{name: at for at, name in enumerate(names)} for names in packed.weights]
    hands = [[indices[s][swapped(hand.name, swap)] for hand in game.deal[s]] for s in SEATS]
    cards = [CARDS.index(swap[card]) for card in CARDS]
    equilibrium.strategies = {
        node.key: equilibrium.strategies[node.key][:, hands[node.seat]]
        for node in equilibrium.start.walk()
        if node.menu
    }
    ends = list(itertools.product(exits, SEATS))
    shapes = [(len(CARDS), len(hands[seat])) for _, seat in ends]
    tables = (_split(_whole_from_bytes(each), shapes) for each in (packed.evs, packed.shortfalls))
    for (end, seat), differences, shortfalls in zip(ends, *tables, strict=True):
        steps, order = differences.cumsum(1), np.ix_(cards, hands[seat])
        evs, bounds = (each[order] * end.pot / _STEPS_A_POT for each in (steps, steps + shortfalls))
        payoffs.set_evs(seat, end, evs, equilibrium.responses[seat].opponent_reach(end), bounds)


def _exits(start: State) -> list[State]:
    return [each for each in start.walk() if each.awaits_card] if start.rules.board else []


def _in_steps(end: State, chips: Floats) -> Floats:
    return (chips / end.pot * _STEPS_A_POT).round()


def _swap_into(packed: _Packed, game: Game) -> Swap | None:
    """The renaming of suits that turns the game's cards into those of the solution, if any."""
    for swap in map(swap_to, itertools.permutations(SUITS)):
        if {swap[card] for card in game.deal.board} == {*packed.board} and packed.weights == [
            {swapped(name, swap): weight for name, weight in hands} for hands in game.deal.weights
        ]:
            return swap
    return None


def _joined(tables: list[NDArray[Any]]) -> Floats:
    return np.concatenate([[], *(table.ravel() for table in tables)])


def _split(numbers: NDArray[Any], shapes: list[tuple[int, int]]) -> list[NDArray[Any]]:
    ends = np.cumsum([rows * hands for rows, hands in shapes], dtype=int)
    tables = np.split(numbers, ends)[:-1]
    return [table.reshape(shape) for table, shape in zip(tables, shapes, strict=True)]


def _to_bytes(numbers: NDArray[Any]) -> bytes:
    """Write all the numbers' first bytes, then all their second, and so on. That packs better."""
    return bytes(numbers.view("u1").reshape(-1, numbers.itemsize).T.tobytes())


def _from_bytes(data: bytes, kind: str) -> NDArray[Any]:
    by_position = np.frombuffer(data, "u1").reshape(np.dtype(kind).itemsize, -1)
    return by_position.T.copy().view(kind).ravel()


def _whole_to_bytes(tables: list[NDArray[Any]]) -> bytes:
    """Zigzag-encode integers: with the sign in the lowest bit, a small one's high bytes are 0."""
    numbers = _joined(tables).round().astype("<i4")
    return _to_bytes(((numbers << 1) ^ (numbers >> 31)).astype("<i4"))


def _whole_from_bytes(data: bytes) -> NDArray[Any]:
    coded = _from_bytes(data, "<i4")
    return np.asarray((coded >> 1) ^ -(coded & 1))
