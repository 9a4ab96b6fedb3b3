"""Chooses the next puzzle: near a difficulty, new to the player, and not rewarding a habit."""

from __future__ import annotations

import math
import random
from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from trainer.decks.deck import Deck
from trainer.decks.preflop import PreflopDeck
from trainer.features.preflop.spot import Solved
from trainer.features.puzzles import games
from trainer.features.puzzles.games import CARDS_TO_COME, step_of
from trainer.features.puzzles.preflop import TableCandidate, table_candidates
from trainer.features.puzzles.records import POSTFLOP_THEMES, Theme
from trainer.features.puzzles.search import Candidate, Found, candidates
from trainer.features.puzzles.streets import Streets
from trainer.grading.grader import Grader
from trainer.records.villain import FLAWS, GTO
from trainer.villains.roster import named

# A habit may be right this many times more than half. With no slack, an answer could be foretold.
_SLACK = 1.5

# A candidate's cost is its distance from the difficulty wanted, and these, in the same points:
_FOR_A_HABIT, _FOR_A_REPEAT = 2_000, 10_000
_AGAINST_THE_COIN, _FOR_ITS_FAMILY, _FOR_ITS_GAME, _AT_RANDOM = 500, 300, 200, 80
_GOOD_ENOUGH, _BEARABLE = 100, 250
_FAMILY_RESTS, _GAME_RESTS = 200, 8  # puzzles
_SPREAD = 50  # of the difficulty wanted
_USUAL_TRIES, _MOST_TRIES, _GAMES_A_TRY = 2, 15, 10
_MADE_UP_KEPT, _STREETS_KEPT, _KEPT_OF_A_FAMILY = 150, 8, 2
_SHARE_SHIPPED = 0.35  # of the games opened

AnyCandidate = Candidate | TableCandidate
_Shelved = Mapping[Theme, Sequence[AnyCandidate]]


class Habits:
    """Keeps each fixed way of answering right only about half the time, overall and by theme."""

    def __init__(self) -> None:
        self._dealt, self._right = Counter[Theme | None](), Counter[tuple[Theme | None, str]]()

    def add(self, dealt: AnyCandidate) -> None:
        for scope in (dealt.theme, None):
            self._dealt[scope] += 1
            self._right.update((scope, habit) for habit in dealt.habits)

    def paying(self, theme: Theme) -> set[str]:
        """The habits that have won too often, which the theme's next puzzle must not reward."""
        return {
            habit
            for (scope, habit), right in self._right.items()
            if scope in (theme, None) and right >= self._dealt[scope] / 2 + _SLACK
        }


_cost = attrgetter("cost")


class Wish(NamedTuple):
    weight: float  # how often the theme should come
    difficulty: float


class _Order(NamedTuple):
    theme: Theme
    difficulty: float
    paying: set[str]  # habits
    # A coin toss for whether the second choice is right. It holds every habit to about half, even
    # in a drill that is too short for the counts in `Habits` to act.
    is_second: bool
    step: float


class _Priced(NamedTuple):
    cost: float
    candidate: AnyCandidate


class Dealer:
    """The puzzles that it deals depend only on the seed, `seen` and the wishes so far."""

    def __init__(
        self,
        seed: int,
        seen: Mapping[str, int],
        load: Callable[[Deck], Grader],
        load_table: Callable[[PreflopDeck], Solved],
        streets: Streets | None = None,
    ) -> None:
        """`seen` maps each puzzle's id to the count of answers when it was last asked."""
        self._rng, self._load, self._seen = random.Random(f"{seed} puzzles"), load, dict(seen)
        self._load_table, self._streets, self._habits = load_table, streets, Habits()
        self._began = self._now = max(seen.values(), default=0)
        self._last: dict[str, int] = {}  # when each family and game was dealt
        self._shipped: list[Found] = []
        self._made_up = deque[Found](maxlen=_MADE_UP_KEPT)
        self._boards = deque[Found](maxlen=_STREETS_KEPT)
        self._unopened: dict[bool, list[tuple[Deck, str]]] = {}  # by whether they are flawed

    def deal(self, wishes: Mapping[Theme, Wish], step: float = math.inf) -> AnyCandidate:
        """Deal from the games of the course up to `step`, which must never fall between calls."""
        streets = self._streets if step >= step_of(CARDS_TO_COME) else None
        if streets and (found := streets.due(self._now - self._began + 1)):
            self._boards.append(self._thinned(found))
        rng, tried, is_second = self._rng, list[_Priced](), self._rng.random() < 1 / 2
        while not _will_do(tried):
            (theme,) = rng.choices(list(wishes), [wish.weight for wish in wishes.values()])
            difficulty = rng.gauss(wishes[theme].difficulty, _SPREAD)
            tried += self._cheapest(
                _Order(theme, difficulty, self._habits.paying(theme), is_second, step)
            )
        self._remember(dealt := min(tried, key=_cost).candidate)
        return dealt

    def _cheapest(self, order: _Order) -> list[_Priced]:
        """Open games until a candidate is good enough, and return the cheapest, if any."""
        shelf = [*self._shipped, *self._made_up, *self._boards]
        priced = [each for game in shelf for each in self._priced(game, order)]
        for _ in range(_GAMES_A_TRY):
            priced += self._priced(self._open_game(order.theme, order.step), order)
            if priced and min(map(_cost, priced)) <= _GOOD_ENOUGH:
                break
        return [min(priced, key=_cost)] if priced else []

    def _priced(self, game: _Shelved, order: _Order) -> Iterator[_Priced]:
        """The random part of the cost is drawn once a game, so a river cannot crowd out a toy."""
        if not (found := game.get(order.theme)):
            return
        base = self._rng.uniform(0, _AT_RANDOM)
        base += _FOR_ITS_GAME * self._is_resting(found[0].game, _GAME_RESTS)
        for each in found:
            cost = base + abs(each.difficulty - order.difficulty)
            if order.paying:
                cost += _FOR_A_HABIT * (not order.paying.isdisjoint(each.habits))
            else:
                cost += _AGAINST_THE_COIN * (("second" in each.habits) != order.is_second)
            cost += _FOR_ITS_FAMILY * self._is_resting(each.family, _FAMILY_RESTS)
            if each.id in self._seen:  # If a puzzle must repeat, prefer the one seen longest ago.
                cost += _FOR_A_REPEAT * (1 + self._seen[each.id] / self._now)
            yield _Priced(cost, each)

    def _is_resting(self, key: str, puzzles: int) -> bool:
        return key in self._last and self._now - self._last[key] < puzzles

    def _remember(self, dealt: AnyCandidate) -> None:
        self._now += 1
        self._seen[dealt.id] = self._last[dealt.family] = self._last[dealt.game] = self._now
        self._habits.add(dealt)

    def _open_game(self, theme: Theme, step: float) -> _Shelved:
        rng, is_flawed = self._rng, theme == "exploiting"
        if theme not in POSTFLOP_THEMES:  # These are quick to find again, so they are not kept.
            return {theme: table_candidates(theme, rng, self._load_table)}
        villains = list(FLAWS) if is_flawed else [GTO]
        if is_flawed not in self._unopened:
            pairs = [(deck, name) for deck in games.shipped() for name in villains]
            self._unopened[is_flawed] = rng.sample(pairs, len(pairs))
        unopened = self._unopened[is_flawed]
        ready = [at for at, (deck, _) in enumerate(unopened) if step_of(deck.name) <= step]
        if ready and rng.random() < _SHARE_SHIPPED:
            deck, villain = unopened.pop(ready[-1])
            self._shipped.append(self._thinned(candidates(self._load(deck), named(deck, villain))))
            return self._shipped[-1]
        deck = games.made_up_river(rng) if theme == "blockers" else games.made_up(rng, step)
        found = candidates(games.solved(deck), named(deck, rng.choice(villains)))
        if deck.game.deal.board:  # Its ranges are scattered hands, fit for nothing else.
            found = {theme: found.get(theme, [])}
        self._made_up.append(self._thinned(found))
        return self._made_up[-1]

    def _thinned(self, game: Found) -> Found:
        """Shuffle the candidates, and keep a few of each family, preferring unseen ones."""
        kept = Found()
        for theme, found in game.items():
            families: dict[str, list[Candidate]] = {}
            shuffled = self._rng.sample(found, len(found))
            for each in sorted(shuffled, key=lambda each: each.id in self._seen):
                families.setdefault(each.family, []).append(each)
            kept[theme] = [c for family in families.values() for c in family[:_KEPT_OF_A_FAMILY]]
        return kept


def _will_do(tried: list[_Priced]) -> bool:
    """Whether to stop searching. A repeat, or a puzzle that rewards a habit, gets more tries."""
    if not tried:
        return False
    cost: float = min(map(_cost, tried))
    return cost <= _BEARABLE or len(tried) >= (_USUAL_TRIES if cost < _FOR_A_HABIT else _MOST_TRIES)
