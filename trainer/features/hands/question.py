"""Asking who the player is, once for a whole reading."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import msgspec

from solver.errors import InputError, suggest
from trainer.features.hands.records import HandHistory
from trainer.features.hands.store import HandStore
from trainer.features.hands.unclaimed import Claimant, Unclaimed, claimed, named
from trainer.records.wording import count

_AT_ONCE = 1000
_MOST_NAMES = 200  # to choose from
_MOST_NAMES_IN_A_SENTENCE = 10
_CLAIMANTS = msgspec.msgpack.Decoder(tuple[Claimant, ...])


class _Open(NamedTuple):
    file: str
    is_played: bool
    claimants: bytes  # packed, as there may be a great many such hands


class Question:
    """The hands of a reading that are still nobody's. `players` are the names given beforehand."""

    def __init__(self, players: Sequence[str] = ()) -> None:
        self._players = players
        self._open: dict[str, _Open] = {}  # by the hand's key
        self._own_files: set[str] = set()  # those with a hand that is known to be the player's

    def settle(self, found: HandHistory | Unclaimed, file: str) -> HandHistory:
        """Give a hand to the player if their name is known, or else keep it to ask about."""
        if isinstance(found, HandHistory):
            hand = found
        elif claimant := named(found.claimants, self._players):
            hand = claimed(found.hand, claimant)
        else:
            hand = found.hand
            if found.claimants:
                packed = msgspec.msgpack.encode(found.claimants)
                self._open[hand.key] = _Open(file, found.is_played, packed)
        if hand.hero is not None:
            self._own_files.add(file)
        return hand

    def drop_answered(self, store: HandStore) -> None:
        """Leave out the hands that an earlier reading gave to the player.

        Raises InputError if no hand is the player's, although a name was given.
        """
        for saved in store.hands([*self._open]):
            if isinstance(saved.hand, HandHistory) and saved.hand.hero is not None:
                self._own_files.add(self._open.pop(saved.hand.key).file)
        if self._players and self._open and not self._own_files:
            name, known = self._players[0], [*self.names][:_MOST_NAMES_IN_A_SENTENCE]
            raise InputError(
                f"--player {name!r} fits nobody in those hands; {suggest(name, known)}"
            )

    def answer(self, store: HandStore, name: str) -> int:
        """Give the player the saved hands in which someone has this name. Returns how many."""
        saved_hands, given = store.hands([*self._open]), 0
        while some := list(islice(saved_hands, _AT_ONCE)):
            hands = []
            for hand in (each.hand for each in some if isinstance(each.hand, HandHistory)):
                if claimant := named(_CLAIMANTS.decode(self._open[hand.key].claimants), [name]):
                    hands.append(claimed(hand, claimant))
                    self._own_files.add(self._open.pop(hand.key).file)
            store.add(hands)
            given += len(hands)
        return given

    @property
    def hands(self) -> int:
        return len(self._asked())

    @property
    def names(self) -> dict[str, int]:
        """Who the player may be, with how many of the hands each is in, the most first."""
        claimants = (seat for each in self._asked() for seat in _CLAIMANTS.decode(each.claimants))
        return dict(Counter(seat.names[0] for seat in claimants).most_common(_MOST_NAMES))

    @property
    def lead(self) -> str:
        do = "does" if self.hands == 1 else "do"
        return f"{count(self.hands, 'hand')} {do} not say which player you are."

    @property
    def advice(self) -> str:
        """What to tell someone who cannot be asked."""
        names = [*self.names]
        more = " and others" * (len(names) > _MOST_NAMES_IN_A_SENTENCE)
        listed = ", ".join(names[:_MOST_NAMES_IN_A_SENTENCE])
        return f"{self.lead} To grade your play, give --player NAME. The names are {listed}{more}."

    def as_json(self) -> dict[str, object] | None:
        if not self.hands:
            return None
        return {"hands": self.hands, "names": [*self.names], "text": self.advice}

    def _asked(self) -> list[_Open]:
        """In a file that has hands of the player's, the others were watched unless it shows not."""
        open_hands = self._open.values()
        return [each for each in open_hands if each.is_played or each.file not in self._own_files]
