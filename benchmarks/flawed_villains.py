"""Whether an EV against a flawed villain is what the later streets really pay.

    python benchmarks/flawed_villains.py [turn] [flop] [--only VILLAIN] [--sampled]

The truth deals every card after every line, and solves each street just as play does. It is set
against the EVs that are played out, and against the estimate from equity that a shark still gets.
"""

from __future__ import annotations

import argparse
import time
from collections.abc import Iterator

import numpy as np

import solver.equilibrium
from solver.game.best_response import BestResponse
from solver.game.betting import SEATS, State
from solver.game.payoffs import Floats, per_match
from solver.postflop import play_out
from solver.solve import solve_for_play
from trainer.decks.deck import Deck, deck_from_table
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


class Dealt(BestResponse):
    """The best response to a grader's villain, which solves every next card as play does."""

    def __init__(self, grader: Grader, seat: int) -> None:
        shown = grader.responses[seat]
        super().__init__(shown.payoffs, seat, shown.opponent_reach)
        self._grader, self._after_cards = grader, dict[str, Floats]()

    def values(self, state: State) -> Floats:
        if not (state.awaits_card and self.opponent_reach(state).any()):
            return super().values(state)
        if state.key not in self._after_cards:
            total = sum(self._after(state, card) for card in state.cards_left)
            self._after_cards[state.key] = np.asarray(total) / (len(state.cards_left) - 4)
        return self._after_cards[state.key]

    def _after(self, due: State, card: str) -> Floats:
        later = self._grader.reach(due.dealt(card), self.seat)
        response = later.responses[self.seat]
        met = response.payoffs.matches(self.seat, response.opponent_reach(later.start))
        is_live = [np.array([card not in h.cards for h in hands]) for hands in self.payoffs.deal]
        villains = self.opponent_reach(due) * is_live[1 - self.seat]
        matches = self.payoffs.matches(self.seat, villains) * is_live[self.seat]
        return np.asarray(per_match(response.values(later.start), met) * matches)


def errors(shown: BestResponse, truth: BestResponse, start: State) -> Floats:
    """How far each loss that could change a grade is out, for each hand and action, in pots."""
    found = []
    for state in start.walk():
        if state.is_choice and state.seat == shown.seat and shown.opponent_reach(state).any():
            own, true = (each.evs(state, state.menu) / state.grading_pot for each in (shown, truth))
            own, true = own.max(0) - own, true.max(0) - true
            is_close = (np.minimum(own, true) < 0.08) & (np.maximum(own, true) > 0)
            found.append(np.abs(own - true)[is_close])
    return np.concatenate(found)


def deck_for(street: str) -> Deck:
    return deck_from_table(GAMES[street] | {"max_raises": 0}, street, "benchmark")


def report(street: str, only: str) -> Iterator[str]:
    deck = deck_for(street)
    gto = Grader(deck, solve_for_play(deck.game).equilibrium)
    for name in (each for each in FLAWS if only in each):
        played, estimated, seconds = [], [], 0.0
        for seat in SEATS:
            grader = fixed_grader(gto, named(deck, name))
            estimate, began = grader.responses[seat], time.process_time()
            shown = grader.reach(grader.start, seat).responses[seat]
            seconds = max(seconds, time.process_time() - began)
            truth = Dealt(grader, seat)
            played.append(errors(shown, truth, grader.start))
            estimated.append(errors(estimate, truth, grader.start))
        yield (
            f"{street}, {name}: played out in {seconds:.1f} s, {_told(np.concatenate(played))}; "
            f"estimated, {_told(np.concatenate(estimated))}"
        )


def _told(found: Floats) -> str:
    mean, most_of, most = found.mean(), np.quantile(found, 0.95), found.max()
    return f"out by {mean:.2%} on average, 95% within {most_of:.2%}, at worst {most:.2%}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("streets", nargs="*", default=list(GAMES))
    parser.add_argument("--only", default="", metavar="VILLAIN")
    parser.add_argument("--sampled", action="store_true", help="deal 12 rivers, as on a large flop")
    options = parser.parse_args()
    if options.sampled:
        play_out.MOST_FOR_EVERY_RIVER = 0
    solver.equilibrium.STREETS_KEPT = 1_000  # Every villain then meets the same solved streets.
    for street in options.streets:
        for line in report(street, options.only):
            print(line, flush=True)
