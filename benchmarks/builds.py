"""A build's time, and the steps that its advice takes: `python benchmarks/builds.py`.

Each shipped deck is built at every node of its first three actions, with seeded random shares
over the deck's sizes and one typed size. That is harder than what a player sets. From one
such build in each deck, the advice is then followed until the build is correct.
"""

from __future__ import annotations

import random
import statistics
import tempfile
import time
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from solver.game.toy_deal import ToyDeal
from trainer.decks.catalogue import built_in_decks
from trainer.features.builds.problem import BuildProblem, has_hands
from trainer.features.builds.records import BuildVerdict
from trainer.features.builds.source import build_at
from trainer.features.builds.strategy_text import write_groups
from trainer.grading.grader import load_grader

_DEEPEST = 2


def random_strategy(problem: BuildProblem, rng: random.Random) -> str:
    state = problem.state
    actions = list(state.menu if len(state.menu) < len(problem.classes) else state.menu[:3])
    if problem.takes_any_size:
        actions.append(state.wager(rng.randrange(60, 140) + 0.5))
    groups = []
    for name in problem.classes:
        weights = [rng.random() ** 3 for _ in actions]
        groups.append((name, {a: w / sum(weights) for a, w in zip(actions, weights, strict=True)}))
    return write_groups(groups)


def following_advice(problem: BuildProblem, answer: str | None) -> Iterator[BuildVerdict]:
    """The verdict on the answer, and on each strategy that the advice then leads to."""
    while answer is not None:
        problem.prepare(problem.read(answer))
        yield (verdict := problem.mark(answer))
        answer = problem.advised(verdict)


def report(folder: Path) -> None:
    rng, found = random.Random(0), dict[str, list[tuple[float, float, str]]]()
    steps: dict[str, list[int]] = {}
    for deck in (deck for deck in built_in_decks() if not deck.game.deal.has_cards_to_come):
        gto = load_grader(deck, folder)
        kind = "toy decks" if isinstance(deck.game.deal, ToyDeal) else "rivers"
        for state in gto.start.walk():
            if state.is_choice and len(state.line) <= _DEEPEST and has_hands(gto, state):
                problem = BuildProblem(gto, state)
                answer = random_strategy(problem, rng)
                clock, cpu = time.perf_counter(), time.process_time()
                problem.prepare(answer)
                taken = time.process_time() - cpu, time.perf_counter() - clock
                found.setdefault(kind, []).append((*taken, f"{deck.name} at {state.text!r}"))
        problem = build_at(gto, None)
        verdicts = [*following_advice(problem, random_strategy(problem, rng))]
        assert all(after.leak < before.leak for before, after in pairwise(verdicts))
        steps.setdefault(kind, []).append(len(verdicts) - 1)
    for kind, times in found.items():
        middle = statistics.median(cpu for cpu, _, _ in times)
        print(f"{kind}: {len(times)} builds, median {middle:.3f} s of processor time. Slowest:")
        for cpu, clock, where in sorted(times, reverse=True)[:3]:
            print(f"  {cpu:.2f} s ({clock:.2f} s by the clock): {where}")
        usual, most = statistics.median(steps[kind]), max(steps[kind])
        print(f"  Steps of advice to a correct build: median {usual:g}, most {most}.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        report(Path(scratch))
