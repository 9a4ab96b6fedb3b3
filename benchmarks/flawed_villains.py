"""Whether an EV against a flawed villain is what the later streets really pay.

    python benchmarks/flawed_villains.py [turn] [flop] [shipped] [--only VILLAIN] [--sampled]

The truth deals every next card after every line, and solves that street just as play does. It is
set against the losses that are played out, and against the margin that each grade forgives.
`turn` and `flop` are small games, and `shipped` is one turn of a shipped flop.
"""

from __future__ import annotations

import argparse
import time
from collections.abc import Iterator, Sequence

import numpy as np
from streets import EveryCard

import solver.equilibrium
from solver.game.betting import OOP, SEATS, State
from solver.game.lines import read_line
from solver.game.payoffs import Floats, per_match
from solver.postflop import play_out
from solver.solve import solve_for_play
from trainer.decks.deck import deck_from_table
from trainer.decks.flops import flops
from trainer.decks.solutions import shipped_equilibrium
from trainer.drill.villain_source import fixed_grader
from trainer.grading.grader import Grader
from trainer.records.villain import FLAWS
from trainer.villains.roster import named

_SEATS = {
    "oop": {"range": "88, 55, 22, A9s, K9s, Q8s, T8s, 76s, 54s, KJo, QTo", "bets": [75]},
    "ip": {"range": "AA, QQ, 99, 66, AKs, AJs, A4s, KQs, JTs, 98s, 65s, AQo, QJo", "bets": [75]},
}
GAMES = {
    "turn": {"board": "Js7h2h4c", "pot": 10, "stack": 60, **_SEATS},
    "flop": {
        "board": "Jh7h2h",
        "pot": 10,
        "stack": 40,
        "oop": {"range": "88, 22, K9s, T8s, QTo", "bets": [75], "flop": {"bets": []}},
        "ip": {"range": "AA, 99, AJs, 65s, AQo", "bets": [75], "flop": {"bets": [50]}},
    },
}


class Dealt(EveryCard):
    """The best response to a grader's villain, which values each next street as its grader does."""

    def __init__(self, grader: Grader, seat: int) -> None:
        shown = grader.responses[seat]
        super().__init__(shown.payoffs, seat, shown.opponent_reach)
        self._grader = grader

    def _after(self, start: State, villains: Floats) -> Floats:
        later = self._grader.reach(start, self.seat)
        response = later.responses[self.seat]
        met = response.payoffs.matches(self.seat, response.opponent_reach(later.start))
        return per_match(response.values(later.start), met) * self.payoffs.matches(
            self.seat, villains
        )


def errors_and_margins(grader: Grader, seat: int) -> Floats:
    """A row for each hand's loss that could change a grade: its error and its margin, in pots."""
    truth, found = Dealt(grader, seat), []
    shown = grader.reach(grader.start, seat).responses[seat]
    for state in grader.start.walk():
        if state.is_choice and state.seat == seat and shown.opponent_reach(state).any():
            own, true = (each.evs(state, state.menu) / state.grading_pot for each in (shown, truth))
            own, true = own.max(0) - own, true.max(0) - true
            is_close = (np.minimum(own, true) < 0.08) & (np.maximum(own, true) > 0)
            for row, hand in np.argwhere(is_close & (shown.payoffs.weights[seat] > 0)).tolist():
                margin = grader.margin(state, hand, state.menu[row]) / state.grading_pot
                found.append((abs(own[row, hand] - true[row, hand]), margin))
    return np.array(found).reshape(-1, 2)


def game(name: str) -> tuple[Grader, State, Sequence[int]]:
    """The equilibrium's grader, the start of the street to measure, and the player's seats."""
    if name == "shipped":
        deck = flops()["flop-k73"].deck
        gto = Grader(deck, shipped_equilibrium(deck))
        return gto, read_line(gto.start, "x b25 c Td"), [OOP]
    deck = deck_from_table(GAMES[name] | {"max_raises": 0}, name, "benchmark")
    gto = Grader(deck, solve_for_play(deck.game).equilibrium)
    return gto, gto.start, SEATS


def report(gto: Grader, start: State, seats: Sequence[int], only: str) -> Iterator[str]:
    for name in (each for each in FLAWS if only in each):
        found, seconds = [], 0.0
        for seat in seats:
            gto.reach(start, seat)
            began = time.process_time()
            grader = fixed_grader(gto, named(gto.deck, name)).reach(start, seat)
            seconds = max(seconds, time.process_time() - began)
            found.append(errors_and_margins(grader, seat))
        errors, margins = np.concatenate(found).T
        yield (
            f"{name}: played out in {seconds:.1f} s; {len(errors)} losses out by "
            f"{errors.mean():.2%} on average, at worst {errors.max():.2%}; the margin is "
            f"{margins.mean():.1%} on average, and covers {np.mean(errors <= margins):.1%}"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=[*GAMES, "shipped"])
    parser.add_argument("--only", default="", metavar="VILLAIN")
    parser.add_argument("--sampled", action="store_true", help="deal 12 rivers, as on a large flop")
    options = parser.parse_args()
    if options.sampled:
        play_out.USUAL = play_out.USUAL._replace(most_for_every_river=0)
    solver.equilibrium.STREETS_KEPT = 1_000  # Every villain then meets the same solved streets.
    for name in options.games:
        for line in report(*game(name), options.only):
            print(f"{name}, {line}", flush=True)
