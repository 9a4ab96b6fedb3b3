"""The games that puzzles come from: the shipped solutions, and toy games made up on the spot.

A player is ready for the puzzles of the steps of the course that they have reached.
"""

from __future__ import annotations

import math
import random
from collections.abc import Collection, Iterable
from functools import cache

from solver.game.holdem_deal import river_range
from solver.holdem.cards import COMBOS, RANKS, SUITS
from solver.solve import solve_exactly
from trainer.decks.catalogue import built_in_decks, steps
from trainer.decks.deck import Deck, deck_from_table
from trainer.decks.flops import flops
from trainer.decks.preflop import BUILT_IN as PREFLOP
from trainer.decks.topic import quizzes
from trainer.features.puzzles.records import THEMES, Attempt, Theme
from trainer.grading.grader import Grader

# The deck that first teaches each theme, and each kind of game.
_TAUGHT_BY: dict[Theme, str] = {
    "bluffing": "clairvoyance",
    "bluff-catching": "clairvoyance",
    "value sizing": "akq",
    "raising": "akqjt9-raises",
    "thin value": "thirteen",
    "exploiting": "exploit",
    "blockers": "river-catch",
    "opening": "defend-preflop",
    "facing a raise": "defend-preflop",
    "re-raised pots": "defend-preflop",
    "all-in or fold": "push-fold",
}
MANY_CARDS, RAISES, HOLDEM, CARDS_TO_COME = "akqjt9", "akqjt9-raises", "river-akqjt9", "turn-draw"
_STEPS_A_MISS_COSTS = 2  # Guessing is right half the time, and so gets nowhere.

_CARDS = "AKQJT987"
_POTS = (20, 40, 60, 80, 100, 120, 160, 200)
_POTS_BEHIND = (1, 1.5, 2, 3, 4, 5, 10)
_BETS = ((25, 30), (50, 75), (100, 150, 200))  # A seat has at most one of each kind.
_RAISES = (50, 75, 100)
_WEIGHTS = (0.25, 0.5, 0.75, 1.0)
_SHARE_OF_LEADS = _SHARE_OF_RAISES = 0.5
_COMBOS_RANKED = 120


def step_of(deck: str) -> int:
    return steps()[deck].step


def step_teaching(theme: Theme) -> int:
    return step_of(_TAUGHT_BY[theme])


def themes_at(step: int, passed: Collection[str] = ()) -> list[Theme]:
    """A pass before the flop reaches no step, since it skips the others, but opens its themes."""
    return [t for t in THEMES if step_teaching(t) <= step or _TAUGHT_BY[t] in passed]


def step_reached(passed: Collection[str], attempts: Iterable[Attempt]) -> int:
    """The step after the furthest deck passed or, if later, the furthest that puzzles have earned.

    Each right answer earns a step, so a strong player need not take the course.
    """
    decks = (name for name in passed if name in steps() and name not in (*quizzes(), *PREFLOP))
    reached, earned = 1 + max(map(step_of, decks), default=0), 1
    for attempt in attempts:
        earned = earned + 1 if attempt.is_right else max(earned - _STEPS_A_MISS_COSTS, 1)
        reached = max(reached, earned)
    return reached


def what_is_to_come(step: int) -> str:
    if step >= step_of(HOLDEM):
        return ""
    return "Hold'em puzzles come as you pass steps of the course, or keep answering well here."


@cache
def shipped() -> tuple[Deck, ...]:
    """One deck for each solution of a toy game or a river: the first in the course."""
    variants = (each for deck in built_in_decks() for each in deck.variants())
    variants = (each for each in variants if not each.game.deal.has_cards_to_come)
    earliest: dict[str, Deck] = {}
    for each in variants:
        earliest.setdefault(each.solution_hash, each)
    return tuple(earliest.values())


def shipped_with_cards_to_come() -> list[Deck]:
    turns = [deck for deck in built_in_decks() if deck.game.deal.has_cards_to_come]
    return turns + [flop.plain_deck for flop in flops().values()]


def made_up(rng: random.Random, step: float = math.inf) -> Deck:
    """Make a toy game, with no more cards or raises than the course has shown by that step."""
    cards = _CARDS[: rng.randint(4, len(_CARDS) if step >= step_of(MANY_CARDS) else 5)]
    share_of_raises = _SHARE_OF_RAISES * (step >= step_of(RAISES))
    oop, ip = (
        {
            "range": _range(cards, rng),
            "bets": [rng.choice(kind) for kind in rng.sample(_BETS, rng.randint(1, most))],
            "raises": [rng.choice(_RAISES)] * (rng.random() < share_of_raises),
        }
        for most in (2, 3)
    )
    if rng.random() > _SHARE_OF_LEADS:
        oop["bets"] = []
    return _deck({"cards": cards, "oop": oop, "ip": ip}, rng)


def made_up_river(rng: random.Random) -> Deck:
    """Make a small river with IP polarised. Blocker puzzles need hands of two cards."""
    suit, board = rng.choice(SUITS), rng.sample(RANKS, 5)
    others = [each for each in SUITS if each != suit]
    suits = rng.sample([suit] * 3 + rng.sample(others, 2), 5)
    cards = tuple(rank + each for rank, each in zip(board, suits, strict=True))
    drawn = dict.fromkeys(rng.sample(COMBOS, _COMBOS_RANKED), 1.0)
    ranked = [holding.name for holding in river_range(cards, drawn)]
    middle = ranked[len(ranked) // 8 : len(ranked) // 2]
    oop = {"range": ",".join(rng.sample(middle, 14))}
    polar = ranked[: rng.randint(4, 7)] + rng.sample(ranked[-len(ranked) // 3 :], 8)
    ip = {"range": ",".join(polar), "bets": [rng.choice(rng.choice(_BETS[1:]))]}
    return _deck({"board": "".join(cards), "oop": oop, "ip": ip}, rng)


def solved(deck: Deck) -> Grader:
    """Solve a made-up game. The result is the same each time, so a review shows the same ranges."""
    return Grader(deck, solve_exactly(deck.game))


def _deck(keys: dict[str, object], rng: random.Random) -> Deck:
    pot = rng.choice(_POTS)
    rules = {"pot": pot, "stack": pot * rng.choice(_POTS_BEHIND), "max_raises": 1}
    return deck_from_table(keys | rules | {"fixed_sizes": True}, "", "a made-up game")


def _range(cards: str, rng: random.Random) -> str:
    shapes = (
        cards,
        cards,
        cards[1:],  # capped
        cards[1:-1],  # condensed
        cards[:-1],  # strong
        cards[: rng.randint(1, 2)] + cards[-rng.randint(1, 2) :],  # polarised
        "".join(rng.sample(cards, len(cards) - 1)),
    )
    weights = rng.choice([(1.0,), _WEIGHTS, _WEIGHTS])
    return ",".join(f"{card}:{rng.choice(weights)}" for card in rng.choice(shapes))
