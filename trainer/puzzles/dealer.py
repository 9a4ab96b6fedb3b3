"""Choosing the next puzzle: near a difficulty, new to the player, and proof against any habit."""

from __future__ import annotations

import random
from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from trainer.analysis.grading import Grader
from trainer.decks.deck import Deck
from trainer.puzzles import games
from trainer.puzzles.search import Candidate, candidates
from trainer.records.puzzle import Theme
from trainer.records.villain import FLAWS, GTO
from trainer.villains.roster import named

# A candidate's cost is its distance from the difficulty wanted, and these, in the same points:
_FOR_A_HABIT, _FOR_A_REPEAT = 2_000, 10_000
_FOR_ITS_FAMILY, _FOR_ITS_GAME, _AT_RANDOM = 300, 200, 80
_GOOD_ENOUGH, _BEARABLE = 100, 250
_FAMILY_RESTS, _GAME_RESTS = 200, 8  # puzzles
_HABIT_SLACK = 2  # right answers over half. With none, the next answer could be foretold.
_SPREAD = 50  # of the difficulty wanted
_THEMES_TRIED, _GAMES_TRIED, _GAMES_KEPT = 2, 10, 150
_SHARE_SHIPPED = 0.35


class Wish(NamedTuple):
    weight: float  # how often the theme should come
    difficulty: float


@dataclass(frozen=True)
class _Game:
    found: Mapping[Theme, list[Candidate]]
    key: str


class Dealer:
    """What it deals follows from the seed, what was seen, and the wishes so far."""

    def __init__(self, seed: int, seen: Mapping[str, int], load: Callable[[Deck], Grader]) -> None:
        """`seen` is as in `Ratings`."""
        self._rng, self._load, self._seen = random.Random(f"{seed} puzzles"), load, dict(seen)
        self._now = max(seen.values(), default=0)
        self._last: dict[str, int] = {}  # when each family and game was dealt
        self._habits: Counter[tuple[Theme | None, str]] = Counter()  # right answers, and "all"
        self._made_up: deque[_Game] = deque(maxlen=_GAMES_KEPT)
        self._shipped: list[_Game] = []
        self._unopened: dict[bool, list[tuple[Deck, str]]] = {}  # by whether they are flawed

    def deal(self, wishes: Mapping[Theme, Wish]) -> Candidate:
        rng, tried = self._rng, list[tuple[float, Candidate]]()
        while len(tried) < _THEMES_TRIED or tried[0][0] >= _FOR_A_HABIT > 10 * len(tried) ** 2:
            (theme,) = rng.choices(list(wishes), [wish.weight for wish in wishes.values()])
            tried += self._cheapest(theme, rng.gauss(wishes[theme].difficulty, _SPREAD))
            tried.sort(key=_cost)
            if tried and tried[0][0] <= _BEARABLE:
                break
        self._remember(dealt := tried[0][1])
        return dealt

    def _cheapest(self, theme: Theme, difficulty: float) -> list[tuple[float, Candidate]]:
        """The best on the shelf, which grows until that is good enough. It may have none."""
        shelf = [*self._shipped, *self._made_up]
        priced = [each for game in shelf for each in self._priced(game, theme, difficulty)]
        for _ in range(_GAMES_TRIED):
            priced += self._priced(self._open_game(theme), theme, difficulty)
            if priced and min(map(_cost, priced)) <= _GOOD_ENOUGH:
                break
        return sorted(priced, key=_cost)[:1]

    def _priced(
        self, game: _Game, theme: Theme, difficulty: float
    ) -> Iterator[tuple[float, Candidate]]:
        """Chance goes by the game, so that a river's many hands do not crowd out a toy's few."""
        if not (found := game.found.get(theme)):
            return
        base = self._rng.uniform(0, _AT_RANDOM)
        base += _FOR_ITS_GAME * self._is_resting(game.key, _GAME_RESTS)
        tired = {habit for habit in HABITS if self._is_paying(theme, habit)}
        for each in self._rng.sample(found, len(found)):
            cost = base + abs(each.difficulty - difficulty)
            cost += _FOR_A_HABIT * (bool(tired) and not tired.isdisjoint(habits_right(each)))
            cost += _FOR_ITS_FAMILY * self._is_resting(each.family, _FAMILY_RESTS)
            if each.id in self._seen:  # If one must come again, it is the longest ago.
                cost += _FOR_A_REPEAT * (1 + self._seen[each.id] / self._now)
            yield cost, each

    def _is_resting(self, key: str, puzzles: int) -> bool:
        return key in self._last and self._now - self._last[key] < puzzles

    def _is_paying(self, theme: Theme, habit: str) -> bool:
        return any(
            self._habits[scope, habit] >= self._habits[scope, "all"] / 2 + _HABIT_SLACK
            for scope in (theme, None)
        )

    def _remember(self, dealt: Candidate) -> None:
        self._now += 1
        self._seen[dealt.id] = self._last[dealt.family] = self._now
        self._last[dealt.node.grader.deck.game_hash] = self._now
        for scope in (dealt.theme, None):
            self._habits.update((scope, habit) for habit in ("all", *habits_right(dealt)))

    def _open_game(self, theme: Theme) -> _Game:
        rng, is_flawed = self._rng, theme == "exploiting"
        villains = list(FLAWS) if is_flawed else [GTO]
        if is_flawed not in self._unopened:
            pairs = [(deck, name) for deck in games.shipped() for name in villains]
            self._unopened[is_flawed] = rng.sample(pairs, len(pairs))
        if self._unopened[is_flawed] and rng.random() < _SHARE_SHIPPED:
            deck, villain = self._unopened[is_flawed].pop()
            game = _Game(candidates(self._load(deck), named(deck, villain)), deck.game_hash)
            self._shipped.append(game)
            return game
        deck = (games.made_up_river if theme == "blockers" else games.made_up)(rng)
        found = candidates(games.solved(deck), named(deck, rng.choice(villains)))
        if deck.game.deal.board:  # Its ranges are scattered hands, fit for nothing else.
            found = {theme: found.get(theme, [])}
        self._made_up.append(game := _Game(found, deck.game_hash))
        return game


HABITS = ("first", "second", "third", "last", "check or call")


def habits_right(found: Candidate) -> list[str]:
    """The blind ways of answering that get it right. With two choices, "third" takes the last."""
    at, last = found.choices.index(found.right), len(found.choices) - 1
    is_passive = found.node.state.menu[found.right].kind in ("check", "call")
    are_right = (at == 0, at == 1, at == min(2, last), at == last, is_passive)
    return [habit for habit, is_right in zip(HABITS, are_right, strict=True) if is_right]


def _cost(priced: tuple[float, Candidate]) -> float:
    return priced[0]
