"""Puzzles against simulated players: `python benchmarks/puzzles.py [skills|habits|waits ...]`.

A player of some skill sees each choice's EV with an error of that size, and takes what looks best.
It knows nothing of the difficulty, so the rating has to find its level.
"""

from __future__ import annotations

import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from statistics import fmean
from typing import NamedTuple, cast

from trainer.decks.catalogue import steps
from trainer.decks.flops import flops
from trainer.drill.context import Context
from trainer.drill.drill import Drill
from trainer.features.puzzles.problem import PuzzleProblem
from trainer.features.puzzles.records import POSTFLOP_THEMES, Puzzle, Theme
from trainer.features.puzzles.source import PuzzleSource
from trainer.folders import Folders
from trainer.records.answer import Answer
from trainer.records.decision import Verdict
from trainer.store.store import Store

Player = Callable[[PuzzleProblem], str]
Answers = Sequence[Answer[Puzzle, Verdict]]

ERRORS = {"weak": 0.30, "middling": 0.12, "strong": 0.05}  # of the pot: one standard deviation
HABITS: dict[str, Callable[[tuple[str, ...]], str]] = {
    "the first action": lambda actions: actions[0],
    "the last action": lambda actions: actions[-1],
    "call or the smallest bet": lambda actions: actions[1],
    "call or the largest bet": lambda actions: "c" if "c" in actions else actions[-1],
    "check or call": lambda actions: "c" if "c" in actions else "x",
}
_LONG, _SHORT, _BRIEF, _SEEDS = 300, 60, 5, 10
_SECONDS_TO_THINK = 1.0


class Run(NamedTuple):
    answers: Answers
    rating: int
    weakest: str | None
    waits: list[float]  # seconds by the clock, from asking for each puzzle until it came

    @property
    def repeats(self) -> int:
        return len(self.answers) - len({each.question.puzzle for each in self.answers})


def skilled(error: float, seed: int, worse: Mapping[str, float] | None = None) -> Player:
    """`worse` gives another error for some themes."""
    rng = random.Random(f"{seed} {error}")

    def choose(problem: PuzzleProblem) -> str:
        asked, node = problem.question, problem.node
        spread = (worse or {}).get(asked.theme, error)
        losses = dict(zip(node.state.menu, node.losses[:, problem.index], strict=True))
        return min(asked.actions, key=lambda each: rng.gauss(losses[problem.action(each)], spread))

    return choose


def habitual(name: str) -> Player:
    return lambda problem: HABITS[name](problem.question.actions)


class AllSteps(PuzzleSource):
    """Deals as to a player who has finished the course."""

    @property
    def step(self) -> int:
        return max(each.step for each in steps().values())

    @property
    def themes(self) -> list[Theme]:
        """The simulated players read the ranges of a two-player game, so they play only those."""
        return [theme for theme in super().themes if theme in POSTFLOP_THEMES]


def play(player: Player, puzzles: int, seed: int | None, theme: str | None = None) -> Run:
    with tempfile.TemporaryDirectory() as home, closing(Store(Path(home))) as store:
        context, waits = Context(Folders.under(Path(home)), store), []
        with closing(AllSteps(context, puzzles, theme, seed)) as source:
            drill = Drill(source)
            while not drill.is_finished:
                began = time.perf_counter()
                drill.begin(exercise := drill.draw())
                waits.append(time.perf_counter() - began)
                problem = cast("PuzzleProblem", exercise.problem)
                drill.answer(problem.read(player(problem)))
        return Run(cast("Answers", drill.answers), source.rating, source.ratings.weakest, waits)


def best_habit(answers: Answers) -> float:
    """The share of these that the best of the habits gets right."""
    return max(
        fmean(habit(each.question.actions) == each.verdict.best.action.label for each in answers)
        for habit in HABITS.values()
    )


def of_theme(runs: Sequence[Run], theme: str | None) -> Answers:
    return [each for run in runs for each in run.answers if theme in (None, each.question.theme)]


def report_skills() -> None:
    short = [
        [play(skilled(e, s), _SHORT, s).rating for s in range(_SEEDS)] for e in ERRORS.values()
    ]
    in_order = sum(low < middle < high for low, middle, high in zip(*short, strict=True))
    print(f"After {_SHORT} puzzles the three are in order with {in_order} of {_SEEDS} seeds")
    runs = [play(skilled(error, seed), _LONG, seed) for seed, error in enumerate(ERRORS.values())]
    for name, ratings, run in zip(ERRORS, short, runs, strict=True):
        print(
            f"{name}: rated {fmean(ratings):.0f} ({min(ratings)} to {max(ratings)}); in {_LONG}, "
            f"{fmean(each.is_correct for each in run.answers):.0%} right, {run.repeats} repeats, "
            f"best habit {best_habit(run.answers):.1%}"
        )
    asked = [each.question for each in of_theme(runs, None)]
    print("Themes:", dict(Counter(each.theme for each in asked)))
    origins = Counter(each.origin for each in asked)
    made_up, streets = origins.pop(""), sum(origins[name] for name in flops())
    print(f"Of {len(asked)}: {made_up} made up, {streets} flops or turns; {len(origins)} decks")
    weak = {
        theme: play(skilled(ERRORS["middling"], seed, {theme: 0.5}), _LONG // 2, seed)
        for seed, theme in enumerate(POSTFLOP_THEMES)
    }
    named = sum(run.weakest == theme for theme, run in weak.items())
    share = fmean(len(of_theme([run], theme)) / len(run.answers) for theme, run in weak.items())
    print(
        f"A weak theme is named in {named} of {len(weak)} runs, and is {share:.0%} of the puzzles"
    )


def report_habits() -> None:
    for seed, name in enumerate(HABITS):
        run = play(habitual(name), _LONG, seed)
        by_theme = max(best_habit(of_theme([run], theme)) for theme in POSTFLOP_THEMES)
        print(
            f"Always {name}: {fmean(each.is_correct for each in run.answers):.1%} of {_LONG}, "
            f"{run.repeats} repeats; the best habit in any of its themes {by_theme:.1%}"
        )
    for seed, theme in enumerate(POSTFLOP_THEMES):
        run = play(skilled(ERRORS["middling"], seed), _LONG, seed, theme)
        print(
            f"Only {theme}: best habit {best_habit(run.answers):.1%}, {run.repeats} repeats, "
            f"{fmean(each.is_correct for each in run.answers):.0%} right"
        )
    runs = [play(skilled(ERRORS["middling"], seed), _BRIEF, seed) for seed in range(_LONG // 2)]
    shares = {
        theme or "all": f"{best_habit(of_theme(runs, theme)):.0%}"
        for theme in (None, *POSTFLOP_THEMES)
    }
    print(f"The best habit over {len(runs)} new players' first {_BRIEF} puzzles: {shares}")


def report_waits() -> None:
    player, began = skilled(ERRORS["strong"], 0), time.process_time()

    def thinking(problem: PuzzleProblem) -> str:
        time.sleep(_SECONDS_TO_THINK)
        return player(problem)

    first, *rest = play(thinking, _SHORT, None).waits
    print(
        f"At {_SECONDS_TO_THINK:g} s a puzzle, the first took {first:.2f} s, and the longest wait "
        f"for the next {len(rest)} was {1000 * max(rest):.0f} ms. "
        f"Processor time: {(time.process_time() - began) / _SHORT:.2f} s a puzzle."
    )


if __name__ == "__main__":
    reports = {"waits": report_waits, "skills": report_skills, "habits": report_habits}
    for part in sys.argv[1:] or reports:
        reports[part]()
