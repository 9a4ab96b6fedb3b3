"""The bytes of a stored solution, which read back only if whole, current and of that game."""

from __future__ import annotations

import hashlib
import zlib
from collections.abc import Callable
from dataclasses import replace
from typing import Literal, NamedTuple

import msgspec
import numpy as np

from solver.chain.packing import pack, unpack
from solver.engines import engine_for
from solver.equilibrium import Equilibrium
from solver.game.best_response import Strategies
from solver.game.betting import State
from trainer.decks.deck import Deck
from trainer.decks.flops import flop_of, flops

# Raise one when a change to the solver alters what it finds: cached solutions are then redone.
METHOD = 6  # for toy games and rivers
STREETS_METHOD = 1  # for turns and flops, which take far longer to redo
_DIGEST_BYTES = hashlib.sha256().digest_size


class Format(NamedTuple):
    suffix: str
    encode: Callable[[Deck, Equilibrium], bytes]
    decode: Callable[[Deck, bytes], Equilibrium]  # raises ValueError


def format_of(deck: Deck) -> Format:
    return _FIRST_STREET if deck.game.deal.has_cards_to_come else _WHOLE_TREE


def hash_on_file(deck: Deck) -> str:
    """A shipped flop has one solution, whatever its suits have become."""
    deck = replace(deck, game=deck.game.as_first_solved)
    flop = flop_of(deck) if deck.game.deal.has_cards_to_come else None
    return (flops()[flop.name].deck if flop else deck).solution_hash


class _Solution(msgspec.Struct):
    method: int
    solution_hash: str
    found_bets: tuple[float, ...]
    exploitability: float
    shapes: dict[str, tuple[int, int]]  # of each node's strategy
    precision: Literal["<f4", "<f8"]
    chances: bytes  # all the strategies, end to end and compressed

    def strategies(self) -> Strategies:
        chances = np.frombuffer(zlib.decompress(self.chances), self.precision).astype(float)
        found, first = {}, 0
        for key, (actions, hands) in self.shapes.items():
            mass = chances[first : first + actions * hands].reshape(actions, hands)
            found[key], first = mass / mass.sum(0), first + mass.size
        return found


class _File(msgspec.Struct):
    checksum: str
    solution: msgspec.Raw


def _encode_tree(deck: Deck, equilibrium: Equilibrium) -> bytes:
    strategies, precision = equilibrium.strategies, equilibrium.engine.precision
    chances = np.concatenate([each.ravel() for each in strategies.values()]).astype(precision)
    solution = _Solution(
        method=METHOD,
        solution_hash=deck.solution_hash,
        found_bets=equilibrium.start.rules.found_bets,
        exploitability=equilibrium.error,
        shapes={key: (len(each), each.shape[1]) for key, each in strategies.items()},
        precision=precision,
        chances=zlib.compress(chances.tobytes()),
    )
    body = msgspec.json.encode(solution)
    return msgspec.json.encode(_File(hashlib.sha256(body).hexdigest(), msgspec.Raw(body))) + b"\n"


def _decode_tree(deck: Deck, content: bytes) -> Equilibrium:
    try:
        file = msgspec.json.decode(content, type=_File)
        solution = msgspec.json.decode(file.solution, type=_Solution)
    except msgspec.MsgspecError as error:
        raise ValueError("it is damaged") from error
    is_whole = file.checksum == hashlib.sha256(bytes(file.solution)).hexdigest()
    if not is_whole or (solution.method, solution.solution_hash) != (METHOD, deck.solution_hash):
        raise ValueError("it is damaged, or out of date")
    start = State(replace(deck.game.rules, found_bets=solution.found_bets))
    return Equilibrium(engine_for(deck.game), start, solution.strategies(), solution.exploitability)


def _seal(deck: Deck, packed: bytes) -> bytes:
    return hashlib.sha256(f"{STREETS_METHOD} {hash_on_file(deck)} ".encode() + packed).digest()


def _encode_street(deck: Deck, equilibrium: Equilibrium) -> bytes:
    packed = pack(equilibrium)
    return _seal(deck, packed) + packed


def _decode_street(deck: Deck, content: bytes) -> Equilibrium:
    packed = content[_DIGEST_BYTES:]
    if content[:_DIGEST_BYTES] != _seal(deck, packed):
        raise ValueError("it is damaged, or out of date")
    return unpack(deck.game, packed)


_WHOLE_TREE = Format(".json", _encode_tree, _decode_tree)
_FIRST_STREET = Format(".bin", _encode_street, _decode_street)
