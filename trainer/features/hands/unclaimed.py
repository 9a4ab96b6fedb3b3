"""Hands that do not say which seat is the player's, and giving them to the player by name.

Such a hand is saved as watched. Its key stays the same once it is claimed, so it is never saved
twice. The names are held in memory, and only until the reading is over.
"""

from __future__ import annotations

import unicodedata
from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import replace

from solver.errors import printable
from trainer.features.hands.records import HandHistory, digest_of


class Claimant(NamedTuple):
    """A seat that may be the player's."""

    player: int  # an index into the hand's `players`
    names: tuple[str, ...]  # The first is the one to show.
    won: float
    cards: str | None
    is_shown_only: bool


class Unclaimed(NamedTuple):
    hand: HandHistory  # as if it were only watched
    claimants: tuple[Claimant, ...]
    is_played: bool  # whether the file shows that the player is one of them


Read = HandHistory | Unclaimed  # what a reader makes of a hand


def stamped(unclaimed: Unclaimed) -> Unclaimed:
    """Key a hand by its time and its play, for a format whose numbers start again in each file."""
    hand = unclaimed.hand
    digest = digest_of(hand.played_at, hand.streets, [player.stack for player in hand.players])
    return unclaimed._replace(hand=replace(hand, digest=digest))


def named(claimants: Collection[Claimant], names: Collection[str]) -> Claimant | None:
    """The one seat that goes by any of these names. Case counts only if it has to."""
    for form in (printable, _folded) if names else ():
        wanted = {*map(form, names)}
        found = [each for each in claimants if wanted.intersection(map(form, each.names))]
        if found:
            return found[0] if len(found) == 1 else None
    return None


def claimed(hand: HandHistory, claimant: Claimant) -> HandHistory:
    players = [*hand.players]
    players[claimant.player] = replace(players[claimant.player], cards=claimant.cards)
    return replace(
        hand,
        hero=claimant.player,
        won=claimant.won,
        players=tuple(players),
        digest=hand.key.rpartition(":")[2],
        is_shown_only=claimant.is_shown_only,
    )


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", printable(name)).strip().casefold()
