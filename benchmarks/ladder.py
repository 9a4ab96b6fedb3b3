"""What each way of playing earns in matches and runs: `python benchmarks/ladder.py [SEEDS]`.

Runs, the shark and the best response are played through the real drill and store. Against a flaw no
answer changes the later hands, so the other ways of playing are scored from the EVs in the best
response's verdicts. That allows thousands of tries at each deal.
"""

from __future__ import annotations

import random
import statistics
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np

from solver.game.betting import Action
from solver.game.payoffs import Floats
from trainer.drill.context import Context
from trainer.drill.drill import Drill
from trainer.drill.hand import Hand
from trainer.drill.summary import Summary
from trainer.features.ladder.opponents import MEDALS, Opponent, ladder, points
from trainer.features.ladder.run.records import READS
from trainer.features.ladder.run.source import RunSource
from trainer.features.ladder.special_matches import match_against
from trainer.folders import Folders
from trainer.records.villain import SHARK
from trainer.store.store import Store

MOST_VILLAINS, TRIES = 20, 1000
Player = Callable[[Hand, random.Random], Action]


def _mixing(hand: Hand, chances: Floats, rng: random.Random) -> Action:
    return rng.choices(hand.state.menu, chances[:, hand.index].tolist())[0]


def best_response(hand: Hand, rng: random.Random) -> Action:
    return _mixing(hand, hand.grader.best_play(hand.state), rng)


def equilibrium(hand: Hand, rng: random.Random) -> Action:
    """By the roll, where there is one."""
    if hand.roll:
        verdict = hand.grader.verdict(hand.state, hand.index, hand.state.menu[0])
        if rolled := verdict.rolled(hand.roll):
            return next(each for each in hand.state.menu if each.label == rolled.action.label)
    return _mixing(hand, hand.grader.equilibrium.strategy(hand.state), rng)


def at_random(hand: Hand, rng: random.Random) -> Action:
    return rng.choice(hand.state.menu)


def habit(bet: int, answer: int) -> Player:
    """Whatever its hand: that place on the menu when not facing a bet, and the other when it is."""
    return lambda hand, _: hand.state.menu[
        min(answer if hand.state.to_call else bet, len(hand.state.menu) - 1)
    ]


def played(opponent: Opponent, player: Player, context: Context, seed: int) -> Summary:
    drill, rng = Drill(match_against(opponent, context, seed)), random.Random(seed)
    while not drill.is_finished:
        drill.begin(drill.draw())
        while isinstance(hand := drill.exercise, Hand) and hand.problem:
            drill.answer(player(hand, rng).label)
    return drill.summary()


def play(opponent: Opponent, player: Player, context: Context, seed: int) -> dict[str, Any]:
    result = played(opponent, player, context, seed).facts["match"]
    assert isinstance(result, dict)
    return result


# The smallest bets, the largest and a check, each with a fold, a call and the largest raise.
PLACES = [(bet, answer) for bet in (0, 1, 2, 99) for answer in (0, 1, 99)]
HABITS = [habit(*places) for places in PLACES]


def play_run(
    player: Player, context: Context, seed: int, reads: bool = True, most: int = MOST_VILLAINS
) -> dict[str, Any]:
    """Play until the run ends, or `most` villains are past. Without `reads`, it guesses them."""
    source, rng = RunSource(context, seed), random.Random(seed)
    drill = Drill(source)
    while not drill.is_finished and source.rounds[-1].level <= most:
        drill.begin(exercise := drill.draw())
        if isinstance(exercise, Hand):
            drill.answer(player(exercise, rng).label)
        else:
            flaws = source.rounds[-1].read.flaws
            drill.answer(" ".join(flaws if reads else rng.sample([*READS], len(flaws))))
    result = drill.summary().facts["run"]
    assert isinstance(result, dict)
    return result


def slipping(hand: Hand, rng: random.Random) -> Action:
    """The best play, except for one hand in ten, which it plays at random."""
    return (at_random if rng.random() < 0.1 else best_response)(hand, rng)


def spread_of(figures: list[float]) -> str:
    return f"{min(figures):g} / {statistics.median(figures):g} / {max(figures):g}"


def runs(context: Context, seeds: int) -> None:
    print(f"\nThe run, stopped after {MOST_VILLAINS} villains: least / median / most")
    for name, players, each, reads in (
        ("best response", [best_response], max(seeds // 5, 1), True),
        ("one slip in ten", [slipping], max(seeds // 2, 1), True),
        ("best, guessed reads", [best_response], seeds, False),
        ("equilibrium", [equilibrium], seeds, True),
        ("at random", [at_random], seeds, True),
        ("every habit", HABITS, max(seeds // len(HABITS), 1), True),
    ):
        results = [play_run(one, context, n, reads) for n, one in enumerate(players * each)]
        reached, scores = (spread_of([r[key] for r in results]) for key in ("villain", "score"))
        print(f"{name:<21}villain {reached:<16}points {scores}", flush=True)


def scores_without_skill(opponent: Opponent, best: Summary, seed: int) -> dict[str, list[float]]:
    """Score equilibrium play, random play and every habit, in the hands of a finished match."""
    verdicts = [each.any_verdict for each in best.answers if each.hand_number > opponent.watch]
    endings, rng = best.endings[opponent.watch :], np.random.default_rng(seed)
    on_offer = sum(e.on_offer / v.starting_pot for e, v in zip(endings, verdicts, strict=True))
    lost: defaultdict[str, Any] = defaultdict(float)
    for verdict in verdicts:
        losses = np.array([verdict.best_ev - each.ev for each in verdict.options])
        losses /= verdict.starting_pot
        usual = np.array([each.frequency or 0 for each in verdict.options])
        places = [pair[verdict.options[0].kind == "fold"] for pair in PLACES]
        lost["equilibrium"] += rng.choice(losses, TRIES, p=usual / usual.sum())
        lost["at random"] += rng.choice(losses, TRIES)
        lost["every habit"] += losses[np.minimum(places, len(losses) - 1)]
    return {name: [points(on_offer - x, on_offer) for x in each] for name, each in lost.items()}


def scores_against(opponent: Opponent, context: Context, seeds: int) -> dict[str, list[float]]:
    if opponent.villain == SHARK:
        ways: dict[str, list[Player]] = {
            "best response": [best_response],
            "equilibrium": [equilibrium],
        }
        ways |= {"at random": [at_random], "every habit": [habit(0, 0), habit(1, 0)]}
        few = range(max(seeds // 5, 1))
        return {
            name: [play(opponent, one, context, n)["score"] for one in players for n in few]
            for name, players in ways.items()
        }
    scores: defaultdict[str, list[float]] = defaultdict(list)
    for seed in range(seeds):
        best: Any = played(opponent, best_response, context, seed)
        scores["best response"].append(best.facts["match"]["score"])
        for name, each in scores_without_skill(opponent, best, seed).items():
            scores[name] += each
    return scores


def matches(context: Context, seeds: int) -> None:
    print(f"{'':<30}{''.join(f'{each:>8}' for each in (*MEDALS, 'none'))}  least / median / most")
    for opponent in ladder().values():
        for name, scores in scores_against(opponent, context, seeds).items():
            medals = Counter(map(opponent.medal, scores))
            counts = "".join(f"{medals[medal]:>8}" for medal in (*MEDALS, None))
            print(f"{opponent.name:<15}{name:<15}{counts}  {spread_of(scores)}", flush=True)


def main(seeds: int) -> None:
    for measure in (matches, runs):
        with tempfile.TemporaryDirectory() as home, closing(Store(Path(home))) as store:
            measure(Context(Folders.under(Path(home)), store), seeds)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 50)
