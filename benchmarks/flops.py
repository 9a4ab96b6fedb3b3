"""The shipped flops: how exact and how large each is, and how long it takes to load."""

import time

from solver.holdem.flop_classes import texture_of
from trainer.decks.flops import flops
from trainer.decks.solutions import FLOPS_FOLDER, shipped_equilibrium, shipped_path


def report() -> None:
    total = 0
    for flop in flops().values():
        began = time.process_time()
        found = shipped_equilibrium(flop.deck)
        seconds = time.process_time() - began
        total += (size := shipped_path(flop.deck, FLOPS_FOLDER).stat().st_size)
        print(
            f"{flop.name} ({flop.pot_name}, {texture_of(flop.board)}): exploitable by "
            f"{found.error:.3%}, {size / 1e3:.0f} kB, loaded in {seconds:.2f} s of processor time"
        )
    print(f"{len(flops())} flops, {total / 1e6:.1f} MB")


if __name__ == "__main__":
    report()
