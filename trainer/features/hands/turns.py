"""The player's turns after the flop, as places to explore or drill from."""

from __future__ import annotations

from typing import cast

from solver.errors import InputError
from solver.game.betting import State
from solver.game.lines import read_line
from trainer.decks.deck import deck_of
from trainer.decks.preflop_ranges import load_ranges
from trainer.drill.context import Context, Options
from trainer.features.hands.decisions import PREFLOP
from trainer.features.hands.gradings import SavedHand
from trainer.features.hands.played_deck import decisions_of, played_deck
from trainer.features.hands.spots import assumptions_of
from trainer.features.hands.store import HandStore
from trainer.records.answer import DecisionAnswer
from trainer.ui.destinations import Explore, Play


class PlayedDeck:
    """The game in which a hand is graded after the flop. A turn counts the player's decisions."""

    def __init__(self, saved: SavedHand, context: Context) -> None:
        """Raises InputError if the game cannot be made."""
        self.spot = assumptions_of(saved, load_ranges(context.folders.ranges))
        answers = HandStore(context.store).answers(saved.grading) if saved.grading else []
        self.answers = cast("list[DecisionAnswer]", answers[: len(saved.standing)])
        if self.answers and saved.grading:
            self.deck = deck_of(answers[0].drill)
            self.end = read_line(State(self.deck.game.rules), saved.grading.line)
        else:
            self.deck, self.end = played_deck(self.spot.played, self.spot.steps)
        self.turns = [state for state, _ in decisions_of(self.end, self.spot.played.seat)]

    def explore(self, turn: int) -> Explore:
        index = self.deck.game.deal.index_of(self.spot.played.seat, self.spot.played.cards)
        return Explore(self.deck, (self._state(turn), index))

    def drill(self, turn: int) -> Play:
        return Play(self.deck, Options(line=self._state(turn).key))

    def _state(self, turn: int) -> State:
        if turn >= len(self.turns):
            raise InputError("that decision is in no game that can be solved")
        return self.turns[turn]


def turn_of(saved: SavedHand, number: int) -> int:
    """How many decisions the player made between the flop and the one with this number."""
    return number - sum(each.street == PREFLOP for each in saved.rows)
