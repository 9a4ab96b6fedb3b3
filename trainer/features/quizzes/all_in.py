"""Call or fold against an all-in before the flop, graded by exact equity.

The price and the right answer are drawn first, and then a hand and a range whose equity is 1 to 8
points from that price.
"""

from __future__ import annotations

import random
from functools import cache
from typing import NamedTuple

from solver.errors import InputError
from solver.holdem.cards import VALUES, cards_of
from solver.holdem.ranges import read_range, without
from trainer.features.quizzes.problem import QuizProblem
from trainer.features.quizzes.records import AllIn, Marking
from trainer.records import wording
from trainer.records.grades import Working, grade_of
from trainer.records.wording import amount

CONCEPT = "calling all-in"
_RANGES = (
    "QQ+, AK",
    "JJ+, AK",
    "TT+, AQ+",
    "TT+, AQs+, A5s-A4s, AKo",
    "99+, AJs+, KQs, AQo+",
    "77+, ATs+, KJs+, AJo+, KQo",
    "44+, A8s+, A5s, KTs+, QJs, ATo+, KQo",
    "22+, A2s+, K9s+, QTs+, JTs, A8o+, KJo+",
)
_HANDS = "22-QQ, A2s+, K9s+, Q9s+, J9s+, T9s-65s, A8o+, KTo+, QTo+, JTo"
_BLINDS = 1.5
# What the player has raised to, and the all-ins that it may meet.
_STACKS = {2.5: (10, 12, 15, 20), 3: (10.5, 14, 18, 25), 9: (30, 40, 50), 11: (36, 45, 60, 75)}
_MARGINS = (0.01, 0.08)  # the gap between equity and price: neither a toss-up nor obvious
_ACTIONS = {"f": "fold", "fold": "fold", "c": "call", "call": "call"}


class Matchup(NamedTuple):
    name: str
    combos: int
    equity: float


def draw_all_in(seed: str, number: int) -> AllIn:
    """Draw the price and the right answer first, so that the price is no clue to it."""
    rng = random.Random(f"{seed} {number}")
    raised = rng.choice(list(_STACKS))
    (pot, to_call), side = _price(raised, rng.choice(_STACKS[raised])), rng.choice((-1, 1))
    hands = list(read_range(_HANDS).weights)
    while True:
        hand, against = rng.choice(hands), rng.choice(_RANGES)
        if _side_of(asked := AllIn(hand, against, pot, to_call)) == side:
            return asked


def draw_two_way_all_in(seed: str, number: int) -> AllIn:
    """Draw a spot for the course, where a list of good hands must do no better than a coin.

    Most hands are a call against one range and a fold against another, or a call at one price and a
    fold at another, and are asked either way as often. The rest are drawn as in the plain quiz, so
    that neither the range nor the price tells the answer by itself.
    """
    rng = random.Random(f"{seed} {number} two ways")
    if (varied := rng.choice(("range", "price", ""))) == "":
        return draw_all_in(seed, number)
    hands = list(read_range(_HANDS).weights)
    prices = [_price(raised, stack) for raised, stacks in _STACKS.items() for stack in stacks]
    while True:
        hand, against, price = rng.choice(hands), rng.choice(_RANGES), rng.choice(prices)
        if varied == "range":
            spots = [AllIn(hand, each, *price) for each in _RANGES]
        else:
            spots = [AllIn(hand, against, *each) for each in prices]
        calls, folds = ([each for each in spots if _side_of(each) == side] for side in (1, -1))
        if calls and folds:
            return rng.choice(rng.choice([calls, folds]))


def _price(raised: float, stack: float) -> tuple[float, float]:
    """Return the pot, and the amount to call."""
    return float(stack + raised + _BLINDS), float(stack - raised)


def _side_of(asked: AllIn) -> int:
    """Return 1 for a call, -1 for a fold, and 0 for a spot too close or too obvious to ask."""
    equity = _equity_against(_in_usual_suits(asked.hand), asked.against)
    margin = equity - asked.to_call / (asked.pot + asked.to_call)
    return (1 if margin > 0 else -1) if _MARGINS[0] <= abs(margin) <= _MARGINS[1] else 0


def _in_usual_suits(hand: str) -> str:
    """The ranges that are drawn treat all suits alike, so one combo can stand for its class."""
    return f"{hand[0]}s{hand[2]}{'s' if hand[1] == hand[3] else 'h'}"


@cache
def _equity_against(hand: str, against: str) -> float:
    return _equity(hand, read_range(against).weights)


class AllInProblem(QuizProblem[AllIn]):
    ask = "Call or fold?"
    how_to = "Type c to call or f to fold."

    def __init__(self, question: AllIn) -> None:
        super().__init__(question)
        hand, groups = question.hand, dict[str, dict[str, float]]()
        # The villain's range, less what the player's cards rule out.
        self.live = without(read_range(question.against).weights, cards_of(hand))
        for combo, weight in self.live.items():
            groups.setdefault(_relation(hand, combo), {})[combo] = weight
        found = [Matchup(name, len(group), _equity(hand, group)) for name, group in groups.items()]
        self.matchups = sorted(found, key=lambda each: each.equity)  # the worst first

    @property
    def situation(self) -> str:
        asked = self.question
        return (
            f"You hold {asked.hand} before the flop, and Villain is all-in. "
            f"It costs {amount(asked.to_call)} to win {amount(asked.pot)}."
        )

    @property
    def details(self) -> list[str]:
        return [f"Villain has {self.question.against}: {len(self.live)} combos beside your cards."]

    @property
    def own_facts(self) -> dict[str, object]:
        return {"actions": ["f", "c"], "range": self.question.against}

    def preview(self, answer: str) -> str:
        if (action := _ACTIONS.get(answer.strip().lower())) is None:
            raise InputError(f"{answer.strip()[:30]!r} is not an answer: c calls and f folds")
        return action

    def mark(self, answer: str) -> Marking:
        asked, chosen = self.question, self.preview(answer)
        pot, call, final = asked.pot, asked.to_call, asked.pot + asked.to_call
        equity = sum(each.combos * each.equity for each in self.matchups) / len(self.live)
        needed, evs = call / final, {"fold": 0.0, "call": equity * final - call}
        best = "call" if evs["call"] > 0 else "fold"
        lost = evs[best] - evs[chosen]
        grade, worth = grade_of(lost / pot), f"{evs['call']:+.2f}"
        rows = [
            f"{each.name} ({wording.count(each.combos, 'combo')}): {each.equity:.1%}"
            for each in self.matchups
        ]
        cost = f" EV lost {wording.of_pot(lost, pot)} ({lost:.2f} chips)." if lost else ""
        return Marking(
            grade=grade,
            headline=f"It is a {best}.{cost}",
            why=_why(best, equity, needed),
            working=(
                Working(
                    "Price", f"{amount(call)} / ({amount(call)} + {amount(pot)}) = {needed:.2%}"
                ),
                Working(
                    "EV of a call",
                    f"{equity:.2%} x {amount(final)} - {amount(call)} = {worth} chips; "
                    "a fold is worth 0",
                ),
                Working("Equity", f"{'; '.join(rows)}."),
            ),
            given=chosen,
            best=best,
            concept=CONCEPT,
            spot=f"{_shape(asked.hand)} that should {best}",
            slip="" if grade == "correct" else f"{chosen}ed",
            figures={"equity": equity, "needed": needed, "ev": evs[chosen], "best_ev": evs[best]},
            ev_lost=lost,
            pots_lost=lost / pot,
        )


def _why(best: str, equity: float, needed: float) -> str:
    has, needs = wording.shares_apart(equity, needed)
    if best == "call":
        return f"Call: you win {has} of the time, and at this price you need only {needs}."
    return f"Fold: you win only {has} of the time, and at this price a call needs {needs}."


def _equity(hand: str, against: dict[str, float]) -> float:
    from solver.equity.all_in import equity  # Imported late, as it loads numba.

    return equity({hand: 1.0}, against, ()).equity


def _shape(hand: str) -> str:
    if hand[0] == hand[2]:
        return "a pair"
    if hand[0] == "A":
        return "an ace"
    return "two high cards" if VALUES[hand[2]] >= VALUES["T"] else "a low suited hand"


def _relation(hand: str, other: str) -> str:
    mine, theirs = ((VALUES[combo[0]], VALUES[combo[2]]) for combo in (hand, other))
    if mine == theirs:
        return "the same ranks"
    if theirs[0] == theirs[1]:
        if theirs[0] in mine:
            return other[0] * 2
        if theirs[0] > mine[0]:
            return "higher pairs"
        return "lower pairs" if theirs[0] < mine[1] else "pairs between"
    if mine[0] == mine[1]:
        overcards = sum(value > mine[0] for value in theirs)
        return ("no overcard", "one overcard", "two overcards")[overcards]
    if set(mine) & set(theirs):
        return "dominates you" if sum(theirs) > sum(mine) else "you dominate"
    return "a higher card" if theirs > mine else "lower cards"
