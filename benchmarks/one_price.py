"""Whether an action on a river has one price: `python benchmarks/one_price.py`.

It covers every hand at every node of the shipped rivers and the reference rivers, and prints the
worst of three errors, in per cent of the starting pot:

- how far an EV from a solve at the default target lies from the one that grades use;
- how far the EV of a size typed 0.1% to either side of a listed one lies from the listed one's;
- the most that any hand loses by an action that it takes.

After a few raises, 0.1% of the pot is itself more than 0.5% of the starting pot. So the second
error is given at each seat's first decisions, and then at every node as a share of the pot there.
"""

from __future__ import annotations

import json
import tempfile
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from solver.equilibrium import Equilibrium
from solver.game.betting import State
from solver.postflop.pruning import Profile
from solver.solve import solve
from trainer.decks.catalogue import built_in_decks
from trainer.decks.deck import Deck, deck_from_table
from trainer.decks.solutions import load_equilibrium

_REFERENCES = Path(__file__).parent.parent / "tests" / "solver" / "rivers.json"


def rivers() -> Iterable[Deck]:
    for deck in built_in_decks():
        if deck.game.deal.board and not deck.game.deal.has_cards_to_come:
            yield deck
    for known in json.loads(_REFERENCES.read_text()):
        yield deck_from_table(known["deck"], known["name"], known["name"])


def apart_from_a_solve(deck: Deck, graded: Equilibrium) -> float:
    """In chips."""
    solved = solve(deck.game, deck.game.deal.default_target).equilibrium
    worst = 0.0
    for state in filter(lambda each: each.is_choice, graded.start.walk()):
        one, other = (e.responses[state.seat].evs(state, state.menu) for e in (solved, graded))
        worst = max(worst, np.nan_to_num(abs(one - other)).max())
    return worst


def jump_beside_listed_sizes(found: Equilibrium, state: State) -> float:
    """In chips."""
    worst = 0.0
    for listed in state.menu if state.takes_any_size else ():
        for step in (-0.1, 0.1) if listed.is_wager else ():
            typed = state.wager(listed.percent + step)
            found.prepare(state.after(typed))
            one, other = found.responses[state.seat].evs(state, [listed, typed])
            worst = max(worst, np.nan_to_num(abs(one - other)).max())
    return worst


def report(deck: Deck, cache: Path) -> None:
    found, pot = load_equilibrium(deck, cache), deck.game.rules.pot
    jumps = {state: jump_beside_listed_sizes(found, state) for state in found.start.walk()}
    first = max(jump for state, jump in jumps.items() if len(state.line) < 2) / pot
    anywhere = max(jump / (state.pot + state.to_call) for state, jump in jumps.items())
    loss = Profile(found.start, found.payoffs, found.strategies).worst_loss
    print(
        f"{deck.name}: solve against grade {apart_from_a_solve(deck, found) / pot:.3%}; "
        f"typed against listed {first:.2%} at first, {anywhere:.2%} anywhere; "
        f"an action that is taken loses {loss:.2%}",
        flush=True,
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for river in rivers():
            report(river, Path(folder))
