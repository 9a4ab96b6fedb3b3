"""What only a whole PokerNow log can tell: whose it is, and whether it is of a tournament.

The log gives "your hand" with no name. The player is known once they show one of those cards, or
once everyone else has shown other cards or has played a hand in which the log gives none.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import pairwise

from solver.holdem.cards import CARDS
from trainer.features.hands.sites.notation import HandError, cents
from trainer.features.hands.sites.pokernow.entries import (
    BIG_BLIND,
    END,
    NEW_ID,
    OWN_CARDS,
    cards_of,
    said_by,
    seats_of,
)
from trainer.features.hands.sites.pokernow.rows import STACKS, Row

_OF_TOURNAMENT = re.compile(
    r'" (?:is in the tournament|will start to play in this table|was moved to table|rebought\.)'
    r"[^\"]*$|^Game entering in a break"
)
_LEVELS_OF_A_TOURNAMENT = 4  # Hosts also run tournaments as cash games whose blinds keep rising.
_CARDS = frozenset(CARDS)


class Survey:
    def __init__(self, hands: Iterable[list[Row]]) -> None:
        self.names: defaultdict[str, dict[str, None]] = defaultdict(dict)  # all of an id's names
        self.is_tournament = False
        self._own: set[str] = set()  # the ids that showed the player's cards
        self._others: set[str] = set()  # the ids that showed other cards
        self._without_cards: set[str] = set()  # the ids in hands that give no "your hand"
        self._changes: list[tuple[str, str]] = []  # of id
        self._big_blinds: list[int] = []  # each new one after the first hand
        self._has_begun = False
        for rows in hands:
            self._note(rows)
        for pair in [*self._changes, *reversed(self._changes)]:
            for ids in (self._own, self._others):
                if ids.intersection(pair):
                    ids.update(pair)
        blinds = self._big_blinds
        rises = sum(before < after for before, after in pairwise(blinds))
        self.is_tournament |= min(rises + 1, len({*blinds})) >= _LEVELS_OF_A_TOURNAMENT

    def candidates(self, seated: Collection[str]) -> list[str]:
        """The ids that may be the player's, in a hand in which the player was dealt cards."""
        possible = [each for each in seated if each not in self._others]
        always_dealt = [each for each in possible if each not in self._without_cards]
        return self.own_among(possible) or always_dealt or possible

    def own_among(self, seated: Collection[str]) -> list[str]:
        return [each for each in seated if each in self._own]

    def _note(self, rows: list[Row]) -> None:
        own: set[str] = set()
        seated: list[str] = []
        for row in rows:
            entry = row.entry
            if entry.startswith(OWN_CARDS):
                own = {*cards_of(entry.removeprefix(OWN_CARDS))} & _CARDS
            elif entry.startswith(STACKS):
                self._has_begun = True
                for _, name, player, _ in seats_of(entry):
                    self.names[player][name] = None
                    seated.append(player)
            elif " shows a " in entry:
                player, said = said_by(entry)
                shown = {*cards_of(said.removeprefix("shows a "))}
                if own and shown and shown <= _CARDS:
                    (self._own if shown <= own else self._others).add(player)
            elif entry.startswith(("The ", "Game ")):
                if found := NEW_ID.match(entry):
                    self._changes.append((found[1], found[2]))
                elif (found := BIG_BLIND.match(entry)) and self._has_begun:
                    with suppress(HandError):
                        self._big_blinds.append(cents(found[1]))
                self.is_tournament |= bool(_OF_TOURNAMENT.search(entry))
        entries = [row.entry for row in rows]
        if any(map(END.match, entries)) and not any(each.startswith(OWN_CARDS) for each in entries):
            self._without_cards.update(seated)
