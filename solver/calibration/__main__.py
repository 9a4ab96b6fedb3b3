"""Make the shipped realisation again, in about five minutes.

    python -m solver.calibration FOLDER

Each round solves some preflop games with the fit so far, solves flops from their ranges, and fits
again to every flop. The first round takes a flop to be worth its equity. The folder keeps the
solved flops, so that a run can be resumed.
"""

from __future__ import annotations

import argparse
from pathlib import Path

import msgspec
import numpy as np

from solver.calibration.fit import WEIGHT_COUNT, fit
from solver.calibration.sample import Luck, Measured, Spot, count_bands, draw, measure, spots_of
from solver.preflop.game import PreflopGame
from solver.preflop.payoffs import Payoffs
from solver.preflop.realisation import KINDS, SHIPPED, Realisation
from solver.preflop.solve import Cfr
from solver.preflop.tree import Tree

_ROUNDS = (18, 30, 92)  # flops in each
_KINDS_IN_TURN = (1, 2, 3, 4, 0, 1)
_ROUGH_ITERATIONS = 60
_USUAL = (2.5, "3.5x", "2.3x")
_GAMES = (
    PreflopGame((100,) * 6, raises=_USUAL, rake=0.05, rake_cap=3),
    PreflopGame((150,) * 4, raises=(3, "3.5x", "2.3x")),
    PreflopGame((50,) * 4, raises=_USUAL),
    PreflopGame((22,) * 4, ante=0.2, raises=(2, "3x")),
    PreflopGame((80, 80), raises=_USUAL),
)


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if not (bands := folder / "bands.npy").exists():
        np.save(bands, count_bands())
    luck, measured = Luck(np.load(bands)), []
    realisation = Realisation((0.0,) * WEIGHT_COUNT, 0.0, (0.0,) * len(KINDS))
    for number, flops in enumerate(_ROUNDS):
        games: list[list[Spot]] = []
        for count in range(flops):
            if not (path := folder / f"{number}-{count}.msgpack").exists():
                # Six seats take longest to solve, so they wait for the last round.
                wanted = _GAMES if number == len(_ROUNDS) - 1 else _GAMES[1:]
                games = games or [_spots(game, realisation) for game in wanted]
                rng = np.random.default_rng([number, count])
                spot = draw(rng, games, _KINDS_IN_TURN[count % len(_KINDS_IN_TURN)])
                path.write_bytes(msgspec.msgpack.encode(measure(rng, spot, luck)))
            measured.append(msgspec.msgpack.decode(path.read_bytes(), type=Measured))
        realisation, errors = fit(measured)
        print(f"After round {number + 1}, the error on unseen flops, as a share of the pot:")
        for name, error in zip(("limped or raised", "re-raised"), errors, strict=True):
            print(
                f"  {name}, {error.flops} flops: {error.net:.1%}, or {error.raw:.1%} with the"
                f" test's own noise; equity alone misses by {error.equity_alone:.1%}",
                flush=True,
            )
    SHIPPED.write_bytes(msgspec.json.encode(realisation) + b"\n")


def _spots(game: PreflopGame, realisation: Realisation) -> list[Spot]:
    cfr = Cfr(Payoffs(Tree(game), realisation=realisation))
    for _ in range(_ROUGH_ITERATIONS):
        cfr.iterate()
    return spots_of(cfr.solution())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    main(parser.parse_args().folder)
