"""The bytes of a stored solution. They read back only if whole, current and of that game."""

from __future__ import annotations

import hashlib
from dataclasses import replace

from solver.equilibrium import Equilibrium
from solver.packing import pack, unpack
from solver.preflop.solution import Solution
from trainer.decks.deck import Deck
from trainer.decks.flops import flop_of, flops
from trainer.decks.preflop import PreflopDeck

# Raise one when a change to the solver alters what it finds: cached solutions are then redone.
METHOD = 6  # for toy games and rivers
STREETS_METHOD = 2  # for turns and flops, which take far longer to redo
PREFLOP_METHOD = 1
_DIGEST_BYTES = hashlib.sha256().digest_size

AnyDeck = Deck | PreflopDeck


def file_name(deck: AnyDeck) -> str:
    return f"{_hash_on_file(deck)}.bin"


def encode(deck: AnyDeck, solved: Equilibrium | Solution) -> bytes:
    packed = solved.to_bytes() if isinstance(solved, Solution) else pack(solved)
    return _seal(deck, packed) + packed


def decode(deck: Deck, content: bytes) -> Equilibrium:
    """Raises ValueError unless the content is this solver's solution of this deck's game."""
    return unpack(deck.game, _unsealed(deck, content))


def decode_preflop(deck: PreflopDeck, content: bytes) -> Solution:
    return Solution.from_bytes(deck.game, _unsealed(deck, content))


def _unsealed(deck: AnyDeck, content: bytes) -> bytes:
    packed = content[_DIGEST_BYTES:]
    if content[:_DIGEST_BYTES] != _seal(deck, packed):
        raise ValueError("it is damaged, or out of date")
    return packed


def _hash_on_file(deck: AnyDeck) -> str:
    """A shipped flop has one solution, whatever its suits have become."""
    if isinstance(deck, PreflopDeck):
        return deck.game_hash
    deck = replace(deck, game=deck.game.as_first_solved)
    flop = flop_of(deck) if deck.game.deal.has_cards_to_come else None
    return (flops()[flop.name].deck if flop else deck).solution_hash


def _seal(deck: AnyDeck, packed: bytes) -> bytes:
    if isinstance(deck, PreflopDeck):
        method = PREFLOP_METHOD
    else:
        method = STREETS_METHOD if deck.game.deal.has_cards_to_come else METHOD
    return hashlib.sha256(f"{method} {_hash_on_file(deck)} ".encode() + packed).digest()
