"""Whether the streets agree, and how long each takes to be ready.

    python benchmarks/streets.py [turn] [flop] [shipped] [waits] [--only TEXT]

The first three deal every card after every line, and solve each street just as play does: `turn`
for the reference turns, `flop` for the small reference flop, and `shipped` for some turns of the
shipped flops. `waits` is by the clock, so the machine must be otherwise idle.
"""

from __future__ import annotations

import argparse
import json
import random
import statistics
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from solver.equilibrium import Equilibrium
from solver.game.best_response import BestResponse, Reach
from solver.game.betting import SEAT_NAMES, SEATS, State
from solver.game.payoffs import Floats, Payoffs
from solver.solve import solve_for_play
from trainer.decks.deck import deck_from_table
from trainer.decks.flops import flops
from trainer.decks.solutions import decode, encode, shipped_equilibrium

_KNOWN = Path(__file__).parent.parent / "tests" / "solver"
_TYPED_PERCENT = 45.0  # on no menu here


class Error(NamedTuple):
    """Of the EVs shown for one action: the mean over the whole range, in the street's pot."""

    size: float
    seat: int
    line: str


class EveryCard(BestResponse, ABC):
    """A best response that deals every card, where a grade's would use the stored values."""

    def __init__(self, payoffs: Payoffs, seat: int, opponent_reach: Reach) -> None:
        super().__init__(payoffs, seat, opponent_reach)
        self._after_cards: dict[str, Floats] = {}

    def values(self, state: State) -> Floats:
        if not (state.awaits_card and self.opponent_reach(state).any()):
            return super().values(state)
        if state.key not in self._after_cards:
            seat, total = self.seat, np.zeros_like(self.payoffs.weights[self.seat])
            for card in state.cards_left:
                is_live = [
                    np.array([card not in h.cards for h in each]) for each in self.payoffs.deal
                ]
                villains = self.opponent_reach(state) * is_live[1 - seat]
                if (self.payoffs.matches(seat, villains) * is_live[seat]).any():
                    total += self._after(state.dealt(card), villains) * is_live[seat]
            self._after_cards[state.key] = total / (len(state.cards_left) - 4)
        return self._after_cards[state.key]

    @abstractmethod
    def _after(self, start: State, villains: Floats) -> Floats:
        """The values at the start of the next street, totalled over this reach of the villain's."""


class Enumerated(EveryCard):
    """The best response to the villain as it really plays. It solves every later street."""

    def __init__(self, street: Equilibrium, seat: int, villains: Floats) -> None:
        reach = Reach(villains, 1 - seat, street.strategy, street.start.key)
        super().__init__(street.payoffs, seat, reach)
        self.street = street
        self.later_errors: list[Error] = []  # on the turns that follow a flop

    def errors(self, root: State | None = None) -> Iterator[Error]:
        """For each action of the seat's, with every hand at its weight in the deck."""
        for state in (root or self.street.start).walk():
            if state.is_choice and state.seat == self.seat:
                yield from filter(None, map(self.error_of, state.children))

    def error_of(self, after: State) -> Error | None:
        """None where the villain never comes."""
        state, action, seat = after.parent, after.line[-1:], self.seat
        assert state is not None
        held = self.payoffs.weights[seat] * self.payoffs.matches(seat, self.opponent_reach(state))
        if not held.any():
            return None
        gaps = self.evs(state, action)[0] - self.street.responses[seat].evs(state, action)[0]
        mean = np.average(np.abs(gaps[held > 0]), weights=held[held > 0])
        return Error(float(mean) / state.grading_pot, seat, after.text)

    def _after(self, start: State, villains: Floats) -> Floats:
        later = Enumerated(self.street.reach(start, self.seat), self.seat, villains)
        values = later.values(later.street.start)
        if later.payoffs.deal.has_cards_to_come:
            self.later_errors += later.errors()
        return values


def responses_to(first: Equilibrium) -> list[Enumerated]:
    return [Enumerated(first, seat, first.payoffs.arriving[1 - seat]) for seat in SEATS]


def exploitability(responses: list[Enumerated]) -> float:
    start = responses[0].street.start
    return (sum(each.value(start) for each in responses) / start.rules.pot - 1) / 2


def typed_errors(response: Enumerated) -> list[Error]:
    """For a typed size at the seat's first chance of one, and for its decisions after that."""
    if (after := _typed(response.street.start, response.seat)) is None:
        return []
    response.street.prepare(after)
    return [*filter(None, [response.error_of(after)]), *response.errors(after)]


def _typed(start: State, seat: int) -> State | None:
    nodes = (each for each in start.walk() if each.seat == seat and each.takes_any_size)
    return next((node.after(node.wager(_TYPED_PERCENT)) for node in nodes), None)


def _told(errors: list[Error]) -> str:
    worst, mean = max(errors), statistics.fmean(each.size for each in errors)
    return (
        f"{len(errors)} turn actions out by {mean:.3%} on average, and at worst {worst.size:.3%} "
        f"({SEAT_NAMES[worst.seat]}, {worst.line})"
    )


def reference(street: str, only: str) -> Iterator[str]:
    known = json.loads((_KNOWN / f"{street}s.json").read_text())
    for each in known if street == "turn" else known[:1]:
        if only not in each["name"]:
            continue
        deck = deck_from_table(each["deck"], "benchmark", "benchmark")
        stored = encode(deck, solve_for_play(deck.game).equilibrium)
        first = decode(deck, stored)
        responses = responses_to(first)
        played = exploitability(responses)
        errors = [error for response in responses for error in _turn_errors(response)]
        solved = f"exploitable by {played:.3%} as played, {first.error:.3%} as solved"
        yield f"{street}, {each['name']}: {solved}; {_told(errors)}"


def _turn_errors(response: Enumerated) -> list[Error]:
    return response.later_errors or [*response.errors(), *typed_errors(response)]


def shipped(only: str) -> Iterator[str]:
    """One turn of each flop, after a line and for a seat that are drawn by lot."""
    for name, first, rng in _shipped_flops(only):
        start, seat = _next_start(first, rng), rng.choice(SEATS)
        turn = first.reach(start, seat)
        errors = _turn_errors(Enumerated(turn, seat, turn.payoffs.arriving[1 - seat]))
        yield f"{name}, {start.text}: {_told(errors)}"


def waits(only: str) -> Iterator[str]:
    """For each seat, after the flop's cheapest line and after one that is drawn by lot."""
    taken: dict[str, list[tuple[float, float, str]]] = {"turn": [], "typed size": [], "river": []}
    for name, first, rng in _shipped_flops(only):
        first.engine.warm_up_for_play()
        for seat in SEATS:
            for is_checked in (True, False):
                street = first
                for step, times in taken.items():
                    if step != "typed size":
                        start = _next_start(street, rng, is_checked)
                    elif typed := _typed(street.start, seat):
                        start = typed
                    else:
                        continue
                    began = time.perf_counter(), time.process_time()
                    street = street.reach(start, seat)
                    clock, cpu = time.perf_counter() - began[0], time.process_time() - began[1]
                    times.append((clock, cpu, f"{name}, {start.text}"))
    for name, times in taken.items():
        clocks, cpus, _ = zip(*times, strict=True)
        yield (
            f"{len(times)} {name}s: median {statistics.median(clocks):.2f} s by the clock, and at "
            f"most {max(clocks):.2f} s ({max(times)[2]}); {statistics.median(cpus):.2f} and "
            f"{max(cpus):.2f} CPU s"
        )


def _shipped_flops(only: str) -> Iterator[tuple[str, Equilibrium, random.Random]]:
    for name, flop in flops().items():
        if only in name:
            yield name, shipped_equilibrium(flop.deck), random.Random(name)


def _next_start(street: Equilibrium, rng: random.Random, is_checked: bool = False) -> State:
    """After a line that both ranges take. Two checks leave the most to bet, and so to solve."""
    exits = [
        state
        for state in street.start.walk()
        if state.awaits_card and all(each.opponent_reach(state).any() for each in street.responses)
    ]
    due = exits[0] if is_checked else rng.choice(exits)
    return due.dealt(rng.choice(due.cards_left))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["turn", "flop", "shipped", "waits"])
    parser.add_argument("--only", default="", metavar="TEXT", help="that a game's name must hold")
    options = parser.parse_args()
    for part in options.parts:
        run = {"shipped": shipped, "waits": waits}.get(part)
        for line in run(options.only) if run else reference(part, options.only):
            print(line, flush=True)


if __name__ == "__main__":
    main()
