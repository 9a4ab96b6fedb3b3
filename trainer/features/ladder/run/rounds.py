"""A round of the run: a read on one villain, and then some hands in which to use it."""

from __future__ import annotations

import random
import uuid
from dataclasses import replace

import msgspec

from trainer.decks.ladder_spots import RUN_BETS, RUN_CARDS, Spot
from trainer.drill.context import Context
from trainer.drill.exercise import Exercise, LoneQuestion
from trainer.features.ladder.dealing import Table, deal
from trainer.features.ladder.run.flaws import Flaw, Flaws
from trainer.features.ladder.run.problem import LESSON, ReadProblem
from trainer.features.ladder.run.records import READS, FlawName, Read
from trainer.features.ladder.run.rules import HANDS, TITLE
from trainer.records.grades import GRADE_LIMITS
from trainer.records.tally import RUN
from trainer.records.villain import VillainSpec

FIRST_WITH_TWO_FLAWS, FIRST_TO_FIGHT_BACK = 3, 4
_POTS = 100, 200, 300, 400  # Every bet is then a whole number of chips.
_WEAKEST, _FADING, _LAST_TO_WEAKEN = 0.3, 0.9, 25
_LEAST_GAIN = GRADE_LIMITS["inaccuracy"]
# A nickname describes how a villain looks, so that it gives no flaw away.
_LOOKS = "Green", "Dusty", "Velvet", "Crooked", "Shiny", "Faded", "Striped", "Lucky", "Enormous"
_THINGS = "Visor", "Hoodie", "Bow Tie", "Top Hat", "Scarf", "Raincoat", "Waistcoat", "Headphones"
# What a villain turns to, once a flaw has been used against it.
_COUNTERS: dict[FlawName, tuple[FlawName, ...]] = {
    "folds-small": ("calls-small",),
    "calls-small": ("folds-small",),
    "folds-big": ("calls-big",),
    "calls-big": ("folds-big",),
    "bluffs-small": ("bluffs-little",),
    "bluffs-big": ("bluffs-little",),
    "bluffs-little": ("bluffs-small", "bluffs-big"),
}


def depth_at(level: int) -> int:
    """How many cards a flaw misplays."""
    return 3 if level <= 3 else 2 if level <= 9 else 1


def strength_at(level: int) -> float:
    """How often it misplays them, to the nearest 5%."""
    return (
        round(20 * (_WEAKEST + (1 - _WEAKEST) * _FADING ** (min(level, _LAST_TO_WEAKEN) - 1))) / 20
    )


class Round:
    """The seed and the level alone decide it, so the player's answers change no villain."""

    def __init__(self, context: Context, seed: int, level: int, fights_back: bool = False) -> None:
        self.level, self.fights_back = level, fights_back
        rng = random.Random(f"{seed} villain {level}")
        self.nickname = _nickname(seed, level)
        game = Spot(rng.choice(_POTS), cards=RUN_CARDS, ip=rng.choice(RUN_BETS))
        deck = game.load()
        equilibrium = context.grader(deck).equilibrium
        possible = Flaws(equilibrium, depth_at(level))
        names = _draw_flaws(possible, level, rng)
        if fights_back:
            names[0] = rng.choice(_COUNTERS[names[0]])
        names = [name for name in READS if name in names]
        lines = dict.fromkeys(_line_against(possible.named[name], rng) for name in names)
        spots = [msgspec.structs.replace(game, line=line) for line in lines]
        # A flaw so weak that missing it is graded correct would make the score seem unjust, so
        # such a villain takes the strength of an earlier level.
        for like in range(min(level, _LAST_TO_WEAKEN), 0, -1):
            possible, strength = Flaws(equilibrium, depth_at(like)), strength_at(like)
            flaws = [possible.named[name] for name in names]
            self.villain = possible.villain(self.nickname, flaws, strength)
            tables = [Table(spot, self.villain, context, seed, HANDS, RUN) for spot in spots]
            stakes = [table.stakes(self.villain) for table in tables]
            if all(each.on_offer[each.chances > 0].max() >= _LEAST_GAIN for each in stakes):
                break
        watched, truth = possible.watched(flaws, rng), possible.truth(flaws, strength)
        self.read = Read(self.nickname, watched, tuple(names), truth)
        dealt = deal([[each] for each in stakes], HANDS // len(tables), rng).hands
        self._deals = [(t, index) for t, held in zip(tables, dealt, strict=True) for index in held]
        self.on_offer = [
            float(each.on_offer[index])
            for each, held in zip(stakes, dealt, strict=True)
            for index in held
        ]
        self._topic = replace(deck, title=TITLE, tagline="Read it, then use it", lesson=LESSON)
        self._record = tables[0].record
        # A review names a record's villain and its flaws, which would answer the read.
        self._read_record = msgspec.structs.replace(
            self._record, id=uuid.uuid4().hex, opponent=VillainSpec(self.nickname), planned_hands=0
        )

    def exercise(self, place: int, number: int) -> Exercise:
        """Return the read at place 0, and a hand after that. All the hands share one record."""
        if place == 0:
            posed = ReadProblem(self.read)
            return LoneQuestion(
                topic=self._topic, record=self._read_record, number=number, posed=posed
            )
        table, index = self._deals[place - 1]
        return replace(table.hand_with(index, number), topic=self._topic, record=self._record)


def _nickname(seed: int, level: int) -> str:
    rng = random.Random(f"{seed} nicknames")
    looks, things = (rng.sample(words, len(words)) for words in (_LOOKS, _THINGS))
    return f"{looks[level % len(looks)]} {things[level % len(things)]}"


def _draw_flaws(possible: Flaws, level: int, rng: random.Random) -> list[FlawName]:
    first = rng.choice([*possible.named.values()])
    elsewhere = [each.name for each in possible.named.values() if each.state is not first.state]
    has_two = level >= FIRST_WITH_TWO_FLAWS and rng.random() < 0.5
    return [first.name, *rng.sample(elsewhere, has_two)]


def _line_against(flaw: Flaw, rng: random.Random) -> str:
    """Return the line after which the player can use the flaw. Too few bluffs show in any size."""
    if flaw.state.to_call:
        return "x"
    return flaw.state.children[flaw.action or rng.randint(1, 2)].text
