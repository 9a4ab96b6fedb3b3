"""The games that the ladder's matches and the endless run are played in."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import msgspec

from trainer.decks.catalogue import load_deck
from trainer.decks.deck import Deck, deck_from_table
from trainer.decks.file import read_table
from trainer.decks.topic import BUILT_IN_FOLDER
from trainer.records.tally import OPPONENTS

RUN_CARDS = "AKQJT98765432"
RUN_BETS = ((25.0, 75.0), (33.0, 100.0), (50.0, 100.0), (33.0, 150.0))  # A small bet and a big one.
_POTS_IN_A_STACK = 10


class Spot(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A game, and the line after which the player has one decision in it.

    The game is a built-in `deck`, or else one of `cards` with each seat's bets and no raise.
    """

    pot: float
    line: str = ""
    deck: str = ""
    cards: str = ""
    oop: tuple[float, ...] = ()
    ip: tuple[float, ...] = ()

    @property
    def seat(self) -> int:
        return len(self.line.split()) % 2

    def load(self) -> Deck:
        """Return the game at this pot. A change of pot alone needs no new solution."""
        deck = load_deck(self.deck) if self.deck else self._of_cards()
        rules = deck.game.rules
        rules = replace(rules, pot=self.pot, stack=rules.stack * self.pot / rules.pot)
        game = replace(deck.game, rules=rules)
        return replace(deck, name=OPPONENTS, title="Opponents", game=game, line=None, only=None)

    def _of_cards(self) -> Deck:
        table = {
            "cards": self.cards,
            "pot": self.pot,
            "stack": _POTS_IN_A_STACK * self.pot,
            "max_raises": 0,
            "fixed_sizes": True,
            "oop": {"bets": list(self.oop)},
            "ip": {"bets": list(self.ip)},
        }
        return deck_from_table(table, OPPONENTS, "the ladder")


def ladder_tables() -> dict[str, dict[str, Any]]:
    return msgspec.convert(read_table(BUILT_IN_FOLDER / "ladder.toml"), dict[str, dict[str, Any]])


def ladder_games() -> list[Deck]:
    """The games that no built-in deck has. Their solutions ship too, so that nobody waits."""
    listed = [spot for table in ladder_tables().values() for spot in table.get("spots", ())]
    spots = msgspec.convert(listed, list[Spot])
    spots += [Spot(100, cards=RUN_CARDS, ip=bets) for bets in RUN_BETS]
    decks = (spot.load() for spot in spots if not spot.deck)
    return list({deck.solution_hash: deck for deck in decks}.values())
