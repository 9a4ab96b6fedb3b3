"""A step's meter: which decisions count toward a pass, and which are still missing."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from solver.game.betting import State
from solver.words import listing
from trainer.decks.catalogue import RIGHT_NEEDED, Play, Step
from trainer.decks.deck import Deck, choice_after
from trainer.decks.preflop import PreflopDeck
from trainer.grading.observations import SAME_SIZE_RATIO, nearest
from trainer.records.answer import DecisionAnswer
from trainer.records.decision import Option, Verdict
from trainer.records.wording import count


class Need(NamedTuple):
    """A play that the player must make at one of the step's deals."""

    line: str
    hands: str
    play: Play


class Meter:
    """Some places are kept for the plays that the step needs, so that no fixed habit fills it.

    It depends on nothing but the answers, so the saved ones give the same meter after a restart.
    """

    def __init__(
        self, deck: Deck | PreflopDeck, step: Step, earlier: Iterable[DecisionAnswer] = ()
    ) -> None:
        self._deck = deck
        self.needs = [
            Need(line, hands, play) for line, hands, plays in step.needs for play in plays
        ]
        self.free = RIGHT_NEEDED - len(self.needs)  # The places that any right decision fills.
        for answer in earlier:
            self.add(answer)

    @property
    def right(self) -> int:
        return RIGHT_NEEDED - self.free - len(self.needs)

    @property
    def is_full(self) -> bool:
        return self.right == RIGHT_NEEDED

    @property
    def missing(self) -> str:
        """The plays that are still needed, as in "2 bluffs and 1 fold"."""
        nouns = {
            "value": "value bet",
            "raise": "all-in" if self._deck.kind == "preflop" else "raise",
        }
        names = Counter(nouns.get(each.play, each.play) for each in self.needs)
        return listing([count(times, name) for name, times in names.items()], "and")

    def add(self, answer: DecisionAnswer) -> bool:
        """Count the answer if it earns a place, and return whether it did."""
        if answer.is_hinted or not answer.is_correct or fault_of(answer):
            return False
        if met := next((need for need in self.needs if self._meets(answer, need)), None):
            self.needs.remove(met)
        elif self.free:
            self.free -= 1
        else:
            return False
        return True

    def _meets(self, answer: DecisionAnswer, need: Need) -> bool:
        asked, verdict = answer.question, answer.verdict
        if isinstance(self._deck, PreflopDeck):
            return (verdict.chosen.kind, asked.line) == (need.play, need.line)
        game = self._deck.game
        state = choice_after(State(game.rules), need.line)
        return (
            play_of(verdict, verdict.chosen) == need.play
            and shape_of(asked.line) == shape_of(state.key)
            and (not need.hands or asked.hand in game.deal.select(state.seat, need.hands))
        )


def fault_of(answer: DecisionAnswer) -> str:
    """Say why a decision that lost no EV still does not show the skill, or return ""."""
    verdict, roll = answer.verdict, answer.question.roll
    chosen, rolled = verdict.chosen, verdict.rolled(roll) if roll and verdict.mix else None
    if rolled and rolled.kind != chosen.kind:
        return "in a mix, you must follow the roll"
    if not chosen.action.is_wager or (verdict.is_exploit and not rolled):
        return ""
    sizes = [each.action for each in verdict.options if each.frequency and each.kind == chosen.kind]
    sizes = sizes or [each.action for each in verdict.options if each.in_equilibrium]
    if (size := nearest(chosen.action, sizes, SAME_SIZE_RATIO)) is None:
        return "that is the wrong size"
    return "the roll picked another size" if rolled and size != rolled.action else ""


def play_of(verdict: Verdict, option: Option) -> str:
    if option.kind != "bet":
        return option.kind
    return "bluff" if verdict.concept == "bluffing" else "value"


def shape_of(line: str) -> str:
    """Return a line without its sizes and cards, which change from one draw to the next."""
    actions = re.sub(r"\b[2-9TJQKA][shdc]\b", "", line).split()
    return "".join("b" if action[0] in "bra" else action[0] for action in actions)
