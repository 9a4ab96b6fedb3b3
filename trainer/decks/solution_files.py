"""The bytes of a stored solution. They read back only if whole, current and of that game."""

from __future__ import annotations

import hashlib
from dataclasses import replace

from solver.equilibrium import Equilibrium
from solver.packing import pack, unpack
from trainer.decks.deck import Deck
from trainer.decks.flops import flop_of, flops

# Raise one when a change to the solver alters what it finds: cached solutions are then redone.
METHOD = 6  # for toy games and rivers
STREETS_METHOD = 2  # for turns and flops, which take far longer to redo
_DIGEST_BYTES = hashlib.sha256().digest_size


def file_name(deck: Deck) -> str:
    return f"{_hash_on_file(deck)}.bin"


def encode(deck: Deck, equilibrium: Equilibrium) -> bytes:
    packed = pack(equilibrium)
    return _seal(deck, packed) + packed


def decode(deck: Deck, content: bytes) -> Equilibrium:
    """Raises ValueError unless the content is this solver's solution of this deck's game."""
    packed = content[_DIGEST_BYTES:]
    if content[:_DIGEST_BYTES] != _seal(deck, packed):
        raise ValueError("it is damaged, or out of date")
    return unpack(deck.game, packed)


def _hash_on_file(deck: Deck) -> str:
    """A shipped flop has one solution, whatever its suits have become."""
    deck = replace(deck, game=deck.game.as_first_solved)
    flop = flop_of(deck) if deck.game.deal.has_cards_to_come else None
    return (flops()[flop.name].deck if flop else deck).solution_hash


def _seal(deck: Deck, packed: bytes) -> bytes:
    method = STREETS_METHOD if deck.game.deal.has_cards_to_come else METHOD
    return hashlib.sha256(f"{method} {_hash_on_file(deck)} ".encode() + packed).digest()
