"""Whole hands from a quick flop, against the same hands from a flop that is solved for play.

    python benchmarks/quick_hands.py [--tuning] [--keep FOLDER]

Both seats play loosely, as people do: a quarter of the time they pick any action at random. Each
decision counts as often as such play reaches it, and all its actions count alike. The margins were
chosen on the flops of `--tuning`. `--keep` names a folder in which to keep the full results.
"""

from __future__ import annotations

import argparse
import pickle
import random
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from quick_flop import games

from solver.equilibrium import Equilibrium
from solver.game.betting import SEATS, State, StreetSizes
from solver.game.game import Game
from solver.game.lines import read_line
from solver.game.payoffs import Floats, per_match
from solver.holdem.cards import STREET_NAMES
from solver.quick_flop import QuickFlop, quick_flop
from solver.solve import solve_for_play

_LOOSENESS = 0.25
_TURNS_A_FLOP, _RIVERS_A_TURN = 4, 2
_MEASURED, _TUNING = (0, 1, 2, 11, 12, 19, 20), (0, 2, 3, 5)  # places in `quick_flop.games`
# The turn and the river are played with the sizes that a real hand gets.
_PLAYED = tuple(
    StreetSizes((bets, bets), ((60.0,), (60.0,))) for bets in ((33.0, 75.0), (33.0, 75.0, 150.0))
)


class Decision(NamedTuple):
    line: str
    chance: float  # that loose play gets here from the start of the street
    evs: Floats  # [action, hand]
    present: Floats  # [hand]: how often the solution brings it here


class Street(NamedTuple):
    line: str  # up to its card
    player: int
    seconds: float
    decisions: list[Decision]


def flops(is_tuning: bool) -> Iterator[tuple[str, Game]]:
    for at, (name, game) in enumerate(games(is_tuning)):
        if at in (_TUNING if is_tuning else _MEASURED):
            lookahead = game.rules.later_sizes
            rules = replace(game.rules, later_sizes=_PLAYED, lookahead_sizes=lookahead)
            yield f"{name} {''.join(game.deal.board)}", replace(game, rules=rules)


def loose_chances(part: Equilibrium) -> dict[State, float]:
    """How often loose play gets to each state of a street, if both ranges can get there at all."""
    chances = {part.start: 1.0}
    for state in part.start.walk():
        if state in chances and state.children and (reach := part.own_reach(state)).any():
            usual = part.strategy(state) @ reach / reach.sum()
            for child, share in zip(state.children, usual, strict=True):
                loose = (1 - _LOOSENESS) * share + _LOOSENESS / len(usual)
                chances[child] = chances[state] * loose
    return chances


def street_of(part: Equilibrium, player: int, seconds: float) -> Street:
    response, decisions = part.responses[player], []
    for state, chance in loose_chances(part).items():
        if state.is_choice and state.seat == player and response.opponent_reach(state).any():
            matches = part.payoffs.matches(player, response.opponent_reach(state))
            evs, present = response.evs(state, state.menu), part.own_reach(state) * matches
            decisions.append(Decision(state.key, chance, evs, present))
    return Street(part.start.key, player, seconds, decisions)


def dealt_on(part: Equilibrium, player: int, rng: random.Random) -> Iterator[Street]:
    """Play loosely to a next street, solve it, and go on from there to some rivers."""
    exits = {
        state: chance
        for state, chance in loose_chances(part).items()
        if state.awaits_card and part.reaches(state)[1 - player].any()
    }
    if exits:
        (due,) = rng.choices(list(exits), list(exits.values()))
        start, began = due.dealt(rng.choice(due.cards_left)), time.process_time()
        later = part.reach(start, player)
        yield street_of(later, player, time.process_time() - began)
        for _ in range(_RIVERS_A_TURN):
            yield from dealt_on(later, player, rng)


def full_streets(name: str, game: Game, folder: Path | None) -> list[Street]:
    path = folder and folder / f"{name}.pickle"
    if path and path.exists():
        kept = map(Street._make, pickle.loads(path.read_bytes()))
        return [s._replace(decisions=[*map(Decision._make, s.decisions)]) for s in kept]
    rng, began = random.Random(name), time.process_time()
    flop = solve_for_play(game).equilibrium
    streets = [street_of(flop, seat, time.process_time() - began) for seat in SEATS]
    for turn in range(_TURNS_A_FLOP):
        streets += dealt_on(flop, turn % 2, rng)
    if path:
        path.write_bytes(pickle.dumps([(*s[:-1], [*map(tuple, s.decisions)]) for s in streets]))
    return streets


def figures_of(part: Equilibrium, state: State, full: Decision) -> dict[str, float]:
    """A margin is the one that a grade would get, and amounts are shares of the street's pot."""
    assert isinstance(part, QuickFlop)
    evs = part.responses[state.seat].evs(state, state.menu)
    errors = np.abs((evs.max(0) - evs) - (full.evs.max(0) - full.evs))
    margins = np.maximum.outer(
        [part.reply_tolerance(after) for after in state.children],
        np.maximum(part.margins(state), part.tolerance(state)),
    )
    alike = np.isfinite(full.evs[0]).astype(float)
    played = full.present if full.present.any() else alike
    figures = {}
    for name, weights in (("as played", played), ("every hand alike", alike)):
        shares = per_match(weights, weights.sum(keepdims=True))
        figures[f"within the margin, {name}"] = (errors <= margins).mean(0) @ shares
        figures[f"error in EV lost, {name}"] = (
            np.nan_to_num(errors).mean(0) @ shares / state.grading_pot
        )
        figures[f"margin, {name}"] = margins.mean(0) @ shares / state.grading_pot
    return figures


def compared(quick: QuickFlop, street: Street) -> tuple[float, dict[str, float]]:
    """The time that a street takes to solve, and the mean of each figure over its decisions."""
    start, began = read_line(quick.start, street.line), time.process_time()
    part = quick.reach(start, street.player)
    seconds = time.process_time() - began
    found = [figures_of(part, read_line(quick.start, d.line), d) for d in street.decisions]
    chances = [each.chance for each in street.decisions]
    return seconds, {n: float(np.average([f[n] for f in found], weights=chances)) for n in found[0]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true")
    parser.add_argument("--keep", type=Path, metavar="FOLDER")
    options, rows = parser.parse_args(), defaultdict(list)
    for name, game in flops(options.tuning):
        streets, began = full_streets(name, game, options.keep), time.process_time()
        quick = quick_flop(game)
        flop_seconds = time.process_time() - began
        for street in (street for street in streets if street.decisions):
            seconds, figures = compared(quick, street)
            row = (seconds if street.line else flop_seconds, street.seconds, figures)
            rows[STREET_NAMES[read_line(quick.start, street.line).street]].append(row)
    for name, found in rows.items():
        times, full_times, by_street = zip(*found, strict=True)
        seconds, full_seconds = statistics.median(times), statistics.median(full_times)
        print(f"{len(found)} {name}s: {seconds:.2f} s, against {full_seconds:.2f} s in full")
        for figure in by_street[0]:
            each = [figures[figure] for figures in by_street]
            print(
                f"  {figure}: {statistics.mean(each):.1%}, from {min(each):.1%} to {max(each):.1%}"
            )


if __name__ == "__main__":
    main()
