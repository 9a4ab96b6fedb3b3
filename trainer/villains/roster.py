"""Which villains a deck offers in a seat, and choosing one of them."""

from __future__ import annotations

import random
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from solver.equilibrium import Equilibrium
from solver.errors import InputError
from solver.game.betting import SEATS
from solver.game.lines import read_line
from trainer.decks.deck import Deck, seats_of
from trainer.records.villain import BLURBS, FLAWLESS, FLAWS, GTO, MYSTERY, SHARK, VillainSpec
from trainer.villains.flawed import Flawed

_SAME = 1e-6


def named(deck: Deck, name: str, strength: float | None = None) -> VillainSpec:
    name = deck.villain_named(name)
    own = {villain.name: villain for villain in deck.villains}
    spec = own.get(name) or VillainSpec(name, FLAWS.get(name, 1.0), blurb=BLURBS[name])
    if strength is None:
        return spec
    if name in (GTO, SHARK):
        raise InputError(f"{name} has no flaw, so it takes no strength")
    return replace(spec, strength=strength)


def flawed_on_offer(deck: Deck, equilibrium: Equilibrium, seats: Sequence[int]) -> list[str]:
    """The villains whose play differs from the equilibrium against a player in these seats."""
    return [
        name
        for name in (*FLAWS, *(villain.name for villain in deck.villains))
        if any(_differs(named(deck, name), deck, equilibrium, 1 - seat) for seat in seats)
    ]


def on_offer(deck: Deck, equilibrium: Equilibrium, seats: Sequence[int]) -> list[str]:
    flawed = flawed_on_offer(deck, equilibrium, seats)
    return [GTO, *flawed, *([MYSTERY] if len(flawed) > 1 else []), SHARK]


def seats_meeting(deck: Deck, equilibrium: Equilibrium, name: str) -> list[int]:
    """The player's seats in which that villain is on offer."""
    return [
        seat for seat in SEATS if name in FLAWLESS or name in on_offer(deck, equilibrium, [seat])
    ]


def choose(
    deck: Deck,
    equilibrium: Equilibrium,
    name: str,
    strength: float | None,
    seat: str,
    rng: random.Random,
) -> VillainSpec:
    """Return the named villain, or pick a mystery one. `seat` is the player's."""
    if name in FLAWLESS:
        return named(deck, name, strength)
    if name not in (offered := on_offer(deck, equilibrium, seats_of(seat))):
        why = "has too few flaws to choose from" if name == MYSTERY else "would play just like gto"
        raise InputError(
            f"{name} {why} in {deck.title} when your seat is {seat}; "
            f"change the seat, or choose from {', '.join(offered)}"
        )
    if name != MYSTERY:
        return named(deck, name, strength)
    hidden = rng.choice(flawed_on_offer(deck, equilibrium, seats_of(seat)))
    return replace(named(deck, hidden, strength), is_mystery=True)


def _differs(spec: VillainSpec, deck: Deck, equilibrium: Equilibrium, seat: int) -> bool:
    villain = Flawed(spec, equilibrium, deck.game.deal)
    nodes = [state for state in equilibrium.start.walk() if state.is_choice and state.seat == seat]
    # A fix may be for a size that only a player would type.
    nodes += [
        state
        for fix in spec.fixes
        if not {"b", "r"} & {*fix.line}
        and (state := read_line(equilibrium.start, " ".join(fix.line))).seat == seat
    ]
    for state in nodes:
        equilibrium.prepare(state)
    return any(
        (reach := equilibrium.own_reach(state)).any()
        and np.abs(villain(state) - equilibrium.strategy(state))[:, reach > 0].max() > _SAME
        for state in nodes
    )
