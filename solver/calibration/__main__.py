"""Make the shipped realisation and surprise again, in about 20 minutes.

    python -m solver.calibration FOLDER

Each round solves some preflop games with the fit so far, solves flops from their ranges, and fits
again to every flop. The first round takes a flop to be worth its equity. The folder keeps the
solved flops, so that a run can be resumed.
"""

from __future__ import annotations

import argparse
import functools
import itertools
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec
import numpy as np

from solver.calibration.absent import Cover, fit_surprise
from solver.calibration.fit import WEIGHT_COUNT, Error, Miss, error_of, errors_by_group, fit
from solver.calibration.luck import Luck, count_bands
from solver.calibration.sample import Measured, Spot, deal_flops, draw, measure, spots_of
from solver.preflop import surprise
from solver.preflop.game import PreflopGame
from solver.preflop.payoffs import Payoffs
from solver.preflop.realisation import KINDS, SHIPPED, Realisation
from solver.preflop.solution import Solution
from solver.preflop.solve import Cfr
from solver.preflop.tree import Tree

_ROUNDS = (0, 24, 54, 90, 108, 132)  # Each measures the pots from one of these numbers to the next.
# The pots that are measured in turn, each as its index in `KINDS` and its number of raises.
_SERIES = (
    *((1, 1), (3, 2), (4, 2), (2, 1), (3, 3), (1, 1), (4, 2)),
    *((3, 2), (0, 0), (4, 3), (1, 1), (3, 2), (2, 1), (4, 2)),
)
_ITERATIONS = 200  # After 60, the early seats still open far too few hands.
_CASH, _TOURNAMENT, _SHORT = (2.5, "3.5x", "2.3x"), (2.2, "3x", "2.2x"), (2, "3x")
# Four seats meet in much the same pots as six, and are far quicker to solve.
_GAMES = (
    PreflopGame((100,) * 6, raises=_CASH, rake=0.05, rake_cap=3),
    PreflopGame((150,) * 4, raises=(3, "3.5x", "2.3x")),
    *(PreflopGame((stack,) * 4, raises=_CASH, rake=0.05, rake_cap=3) for stack in (60, 40)),
    *(PreflopGame((stack,) * 4, big_blind_ante=1, raises=_TOURNAMENT) for stack in (50, 30)),
    *(PreflopGame((stack,) * 4, big_blind_ante=1, raises=_SHORT) for stack in (20, 12)),
    PreflopGame((100, 100), raises=_CASH),
)


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    luck, measured = Luck(count_bands()), []
    realisation = Realisation((0.0,) * WEIGHT_COUNT, 0.0, (0.0,) * len(KINDS))
    for first, end in itertools.pairwise(_ROUNDS):
        for number in range(first, end):
            if not (path := folder / f"{number}.msgpack").exists():
                found = _measure(number, _spots(realisation), luck)
                path.write_bytes(msgspec.msgpack.encode(found, enc_hook=np.ndarray.tolist))
            measured.append(_read(path))
        realisation, misses = fit(measured)
        _print_errors(misses)
    SHIPPED.write_bytes(msgspec.json.encode(realisation) + b"\n")
    fitted, covers = fit_surprise([each.spot for each in measured], misses, realisation)
    _print_table("Absent classes", Cover._fields, covers.items())
    surprise.SHIPPED.write_bytes(msgspec.json.encode(fitted) + b"\n")


def _read(path: Path) -> Measured:
    return msgspec.msgpack.decode(
        path.read_bytes(), type=Measured, dec_hook=lambda _, rows: np.array(rows)
    )


def _measure(number: int, spots: Sequence[Spot], luck: Luck) -> Measured:
    *earlier, series = itertools.islice(itertools.cycle(_SERIES), number + 1)
    rng = np.random.default_rng(number)
    # An early fit may leave no pot of some kind.
    spot = draw(rng, [each for each in spots if (each.flop.kind, each.raises) == series] or spots)
    return measure(rng, spot, deal_flops(series, earlier.count(series)), luck)


@functools.lru_cache(1)
def _spots(realisation: Realisation) -> list[Spot]:
    """The pots of every game. Those of the first count twice, as it is the one most played."""
    solutions = [_solved(game, realisation) for game in _GAMES]
    _print_opens(solutions[0])
    return [spot for solution in (solutions[0], *solutions) for spot in spots_of(solution)]


def _solved(game: PreflopGame, realisation: Realisation) -> Solution:
    cfr = Cfr(Payoffs(Tree(game), realisation=realisation))
    for _ in range(_ITERATIONS):
        cfr.iterate()
    return cfr.solution()


def _print_opens(solution: Solution) -> None:
    """These show from round to round whether the ranges have settled."""
    node, shares = solution.start, []
    while not node.is_over:
        shares.append(f"{node.position} {1 - solution.shares(node)[0]:.1%}")
        node = node.children[0]
    print("First in, each seat plays:", ", ".join(shares), flush=True)


def _print_errors(misses: Sequence[Miss]) -> None:
    rows = list(errors_by_group(misses))
    for at, kind in enumerate(KINDS):
        if same := [each for each in misses if each.kind == at]:
            rows.append((kind.name, error_of(same)))
    _print_table("Error in unseen pots", Error._fields, rows)


def _print_table(
    title: str, columns: Sequence[str], rows: Iterable[tuple[str, Error | Cover]]
) -> None:
    print(f"{title:26}", *(f"{name:>14}" for name in columns))
    for name, (pots, *shares) in rows:
        print(f"{name:26} {pots:14}", *(f"{share:14.1%}" for share in shares), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    main(parser.parse_args().folder)
