"""What is kept of a solved preflop game, and its bytes.

Reading it builds no tree. It has the strategy at every choice, but the outlook only at the *trunk*:
the choices with so much tree after them that it would be slow to work out again.
"""

from __future__ import annotations

import hashlib
import itertools
import lzma
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

from solver.game.payoffs import Floats
from solver.preflop.all_ins import Singles
from solver.preflop.game import CLASSES, PreflopGame
from solver.preflop.outlook import Outlook, outlooks
from solver.preflop.payoffs import Payoffs, Ranges
from solver.preflop.realisation import Realisation
from solver.preflop.regrets import STEPS
from solver.preflop.tree import Tree

Steps = NDArray[np.uint16]
Number = TypeVar("Number", bound=np.generic)

_LARGEST_BRANCH = 150  # nodes. A choice with more after it is in the trunk.


class _Packed(msgspec.Struct, array_like=True):
    grounds: bytes
    gains: list[float]
    values: list[float]
    widths: dict[str, int]  # the number of actions at each choice
    trunk: list[str]
    steps: bytes
    outlooks: bytes


class Stored(NamedTuple):
    steps: dict[str, Steps]  # by a choice's key, its strategy in `STEPS`, as [action, class]
    trunk: dict[str, Singles]  # by a choice's key, its outlook as [figure, action, class]
    gains: list[float]  # what each seat's best response wins a hand, over its strategy
    values: list[float]  # each seat's EV

    @classmethod
    def of(cls, payoffs: Payoffs, strategies: Sequence[Floats]) -> Stored:
        tree = payoffs.tree
        ranges = Ranges.played(tree, strategies, np.ones(len(strategies)))
        found = outlooks(payoffs, ranges, strategies)
        trunk = {key: found[key] for key in _trunk_of(tree)}
        for figures in trunk.values():
            # Only the EVs need all their digits, and the other figures pack far better without.
            fractions, exponents = np.frexp(figures[1:])
            figures[1:] = np.ldexp(fractions.astype(np.float16).astype(np.float32), exponents)
        gains, values = payoffs.gains(ranges, strategies), payoffs.expected(ranges).tolist()
        return cls(in_steps(tree, strategies), trunk, gains, values)

    def to_bytes(self, game: PreflopGame, realisation: Realisation) -> bytes:
        widths = {key: len(rows) for key, rows in self.steps.items()}
        steps = b"".join(rows.astype("<u2").tobytes() for rows in self.steps.values())
        figures = b"".join(each.astype("<f4").tobytes() for each in self.trunk.values())
        grounds, trunk = _grounds(game, realisation), [*self.trunk]
        packed = _Packed(grounds, self.gains, self.values, widths, trunk, steps, figures)
        return lzma.compress(msgspec.msgpack.encode(packed), preset=3)

    @classmethod
    def from_bytes(cls, game: PreflopGame, realisation: Realisation, data: bytes) -> Stored:
        try:
            packed = msgspec.msgpack.decode(lzma.decompress(data), type=_Packed)
        except (lzma.LZMAError, msgspec.DecodeError) as error:
            raise ValueError("the stored solution is damaged") from error
        if packed.grounds != _grounds(game, realisation):
            raise ValueError("the stored solution is of another game")
        rows = np.frombuffer(packed.steps, "<u2").reshape(-1, len(CLASSES))
        steps = dict(zip(packed.widths, _cut(rows, [*packed.widths.values()]), strict=True))
        figures = np.frombuffer(packed.outlooks, "<f4").reshape(-1, len(CLASSES))
        count = len(Outlook._fields)
        parts = _cut(figures, [count * packed.widths[key] for key in packed.trunk])
        shaped = (part.reshape(count, -1, len(CLASSES)) for part in parts)
        return cls(steps, dict(zip(packed.trunk, shaped, strict=True)), packed.gains, packed.values)


def in_steps(tree: Tree, strategies: Sequence[Floats]) -> dict[str, Steps]:
    by_key = tree.by_key(strategies)
    return {key: np.rint(rows * STEPS).astype(np.uint16) for key, rows in by_key.items()}


def _trunk_of(tree: Tree) -> list[str]:
    sizes: dict[str, int] = {}
    for node in reversed(tree.nodes):
        sizes[node.key] = 1 + sum(sizes[child.key] for child in node.children)
    return [key for key in tree.index if sizes[key] > _LARGEST_BRANCH]


def _grounds(game: PreflopGame, realisation: Realisation) -> bytes:
    """A digest of what the solution rests on. A new fit of the flops makes an old one stale."""
    table = game.new_table()
    sizes = [game.raise_total(earlier, 1000) for earlier in range(len(game.raises))]
    money = [float(each) for each in (*sizes, game.rake, game.rake_cap, *game.payouts)]
    facts = (table.stacks, table.put_in, money, realisation if game.raises else None)
    return hashlib.sha256(msgspec.msgpack.encode(facts)).digest()


def _cut(rows: NDArray[Number], counts: Sequence[int]) -> list[NDArray[Number]]:
    bounds = itertools.pairwise(itertools.accumulate(counts, initial=0))
    return [rows[first:last] for first, last in bounds]
