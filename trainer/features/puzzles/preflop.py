"""Puzzles before the flop: play the hand or give it up, where the solution leaves no doubt.

Each offers two choices. Between a call and a raise the solution is often too close to call, and a
third choice that came only when it was clear would give the answer away.
"""

from __future__ import annotations

import hashlib
import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

import msgspec

from solver.errors import InputError
from solver.holdem.cards import CELLS
from solver.preflop.game import CLASSES
from solver.words import listing
from trainer.decks.catalogue import preflop_deck
from trainer.decks.preflop import PreflopDeck
from trainer.features.preflop.problem import PreflopProblem
from trainer.features.preflop.records import Move, PreflopVerdict
from trainer.features.preflop.situations import situations_of
from trainer.features.preflop.spot import Solved, Spot
from trainer.features.puzzles.rating import Ratings
from trainer.features.puzzles.records import PreflopPuzzle, Theme

_CASH = ("cash-60", "preflop", "cash-150")
# Each theme's decks, and the situations in them that it asks about.
_SOURCES: dict[Theme, tuple[tuple[str, ...], set[str]]] = {
    "opening": (_CASH, {"opening"}),
    "facing a raise": (_CASH, {"facing an open", "squeezing"}),
    "re-raised pots": (_CASH, {"facing a three-bet", "facing a four-bet"}),
    "all-in or fold": (("push-fold", "bubble"), {"opening", "facing an open"}),
}
_RAREST_NODE = 0.002  # of hands. A solution is less settled on rarer lines.
_RAREST_HAND = 0.1  # of the times that it is dealt
_LEAST_USE = 0.25  # The solution must take the right action at least this often with the hand.
# The wrong choice must lose this share of the blinds and antes, and this many times its margin.
_CLEAR, _ERRORS_APART = 0.03, 1.5
_KEPT_OF_A_SIDE, _SPOTS_KEPT = 12, 200

# The weights of a difficulty are a model's judgement, as those of the other puzzles are.
_EASIEST, _FOR_EACH_HALVING, _IF_THUMB_FAILS, _FOR_EACH_RAISE = 700, 140, 300, 60
_WIDEST_GAP = 0.5  # of the pot: a wider one is no easier

_deck_named = cache(preflop_deck)


@dataclass(frozen=True, eq=False)
class TableCandidate:
    spot: Spot
    hand: int  # its class
    play: int  # the index of the action that is offered beside the fold
    is_played: bool  # whether that action is the right one
    theme: Theme
    difficulty: int

    @cached_property
    def habits(self) -> frozenset[str]:
        """The fixed habits that would get it right, under the names that other puzzles use."""
        is_call, plays = self.spot.moves[self.play].kind == "call", self.is_played
        are_right = {
            "first": not plays,
            **dict.fromkeys(("second", "third, or else the last", "last"), plays),
            **dict.fromkeys(("check or call", "call or bet big"), plays == is_call),
            "raise or else fold": plays != is_call,
        }
        return frozenset(filter(are_right.get, are_right))

    @property
    def game(self) -> str:
        return f"{self.spot.deck.game_hash}|{self.spot.node.key}"

    @property
    def family(self) -> str:
        return f"{self.game}|{CLASSES[self.hand]}"

    @cached_property
    def id(self) -> str:
        return hashlib.sha256(self.family.encode()).hexdigest()[:12]


def table_candidates(
    theme: Theme, rng: random.Random, load: Callable[[PreflopDeck], Solved]
) -> list[TableCandidate]:
    """Some of the puzzles at one decision of the theme, with as many on each side as there are."""
    decks, situations = _SOURCES[theme]
    spots = [
        spot
        for spot in load(_deck_named(rng.choice(decks))).spots(_RAREST_NODE)
        if situations.intersection(situations_of(spot.node))
    ]
    (spot,) = rng.choices(spots, [math.sqrt(each.chance) for each in spots])
    sides = _both_sides(spot, theme)
    return [each for side in sides for each in rng.sample(side, min(len(side), _KEPT_OF_A_SIDE))]


@lru_cache(_SPOTS_KEPT)
def _both_sides(spot: Spot, theme: Theme) -> list[list[TableCandidate]]:
    """The decision's puzzles that are folded, and those that are played."""
    found = [each for hand in range(len(CLASSES)) if (each := _candidate(spot, hand, theme))]
    sides = [[each for each in found if each.is_played == side] for side in (False, True)]
    # An action that was only ever offered when it is right, or wrong, would give the answer away.
    fair = {each.play for each in sides[0]} & {each.play for each in sides[1]}
    return [[each for each in side if each.play in fair] for side in sides]


def _candidate(spot: Spot, hand: int, theme: Theme) -> TableCandidate | None:
    losses, chances = spot.losses[:, hand], spot.chances[:, hand]
    is_wrong = losses >= _CLEAR * spot.deck.pot + _ERRORS_APART * spot.margins[:, hand]
    is_played = bool(is_wrong[0])
    play = 1 + int(chances[1:].argmax() if is_played else losses[1:].argmin())
    right, wrong = (play, 0) if is_played else (0, play)
    is_sound = chances[right] >= _LEAST_USE and not spot.clear_losses[right, hand]
    if spot.reach[hand] < _RAREST_HAND or not (is_sound and is_wrong[wrong]):
        return None
    gap = min(
        losses[wrong] / spot.deck.pot * spot.deck.game.blinds_and_antes / spot.node.pot, _WIDEST_GAP
    )
    points = (
        _EASIEST
        + _FOR_EACH_HALVING * math.log2(_WIDEST_GAP / gap)
        + _IF_THUMB_FAILS * (_rule_of_thumb(spot, hand) != is_played)
        + _FOR_EACH_RAISE * len(spot.node.raisers)
    )
    return TableCandidate(spot, hand, play, is_played, theme, 10 * round(points / 10))


def _rule_of_thumb(spot: Spot, hand: int) -> bool:
    """Play as much of the range as the solution does, taking the hands with the most equity."""
    equities = spot.equities
    assert equities is not None
    return bool(spot.present[equities > equities[hand]].sum() < 1 - spot.frequencies[0])


class PreflopPuzzleProblem(PreflopProblem):
    question: PreflopPuzzle
    tells_rating = True

    def __init__(
        self,
        spot: Spot,
        combo: str,
        actions: tuple[str, ...],
        tags: tuple[str, Theme, int],
        ratings: Ratings | None = None,
    ) -> None:
        """`tags` are the id, theme and difficulty. The caller keeps `ratings` up to date."""
        super().__init__(spot, combo)
        self.ratings, asked = ratings, msgspec.structs.replace(self.question, actions=actions)
        self.question = PreflopPuzzle(
            **msgspec.structs.asdict(asked), puzzle=tags[0], theme=tags[1], difficulty=tags[2]
        )

    @classmethod
    def of(cls, found: TableCandidate, ratings: Ratings | None = None) -> PreflopPuzzleProblem:
        actions = tuple(found.spot.moves[at].label for at in (0, found.play))
        combo = random.Random(found.id).choice(CELLS[CLASSES[found.hand]])
        return cls(found.spot, combo, actions, (found.id, found.theme, found.difficulty), ratings)

    @property
    def takes_any_size(self) -> bool:
        return False

    def move(self, typed: str) -> Move:
        if (move := super().move(typed)).label not in self.question.actions:
            raise InputError(f"this puzzle offers only {listing(self.question.actions, 'and')}")
        return move

    @property
    def story(self) -> list[str]:
        asked = self.question
        heading = f"Theme: {asked.theme}. Difficulty {asked.difficulty}."
        return [heading, *self.spot.deck.rules[:-1], *super().story]

    @property
    def aside(self) -> str:
        """What the answer did to the rating."""
        return self.ratings.news if self.ratings and self.tells_rating else ""

    def told(self, verdict: PreflopVerdict, in_full: bool, is_counted: bool = True) -> list[str]:
        return [*super().told(verdict, in_full, is_counted), self.aside * (not in_full)]

    def verdict_facts(self, verdict: PreflopVerdict) -> dict[str, object]:
        ratings = self.ratings
        rated = {"rating": ratings and ratings.overall, "rating_change": ratings and ratings.change}
        return super().verdict_facts(verdict) | rated
