"""Which villains a deck offers in a seat, and choosing one of them."""

from __future__ import annotations

import dataclasses
import random
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from solver.equilibrium import Equilibrium
from solver.errors import InputError
from solver.game.betting import SEAT_NAMES, SEATS
from solver.game.lines import read_line
from trainer.decks.deck import Deck
from trainer.drills.options import Options
from trainer.records.villain import BLURBS, FLAWS, GTO, MYSTERY, SHARK, VillainSpec
from trainer.villains.flawed import Flawed

_SAME = 1e-6


def named(deck: Deck, name: str, strength: float | None = None) -> VillainSpec:
    name = deck.villain_named(name)
    own = {villain.name: villain for villain in deck.villains}
    opponent = own.get(name) or VillainSpec(name, FLAWS.get(name, 1.0), blurb=BLURBS[name])
    if strength is None:
        return opponent
    if name in (GTO, SHARK):
        raise InputError(f"{name} has no flaw, so it takes no strength")
    return replace(opponent, strength=strength)


def flawed_on_offer(deck: Deck, equilibrium: Equilibrium, seats: Sequence[int]) -> list[str]:
    """Those that differ from the equilibrium against a player in any of these seats."""
    return [
        name
        for name in (*FLAWS, *(villain.name for villain in deck.villains))
        if any(_differs(named(deck, name), deck, equilibrium, 1 - seat) for seat in seats)
    ]


def on_offer(deck: Deck, equilibrium: Equilibrium, seats: Sequence[int]) -> list[str]:
    flawed = flawed_on_offer(deck, equilibrium, seats)
    return [GTO, *flawed, *([MYSTERY] if len(flawed) > 1 else []), SHARK]


def suited(deck: Deck, equilibrium: Equilibrium, options: Options) -> Options:
    """The plan, in the one seat that meets the villain's flaw if the player named no seat."""
    if not options.may_change_seat or options.villain in (GTO, SHARK):
        return options
    seats = [seat for seat in SEATS if options.villain in on_offer(deck, equilibrium, [seat])]
    return dataclasses.replace(options, seat=SEAT_NAMES[seats[0]]) if len(seats) == 1 else options


def choose(
    deck: Deck, equilibrium: Equilibrium, options: Options, rng: random.Random
) -> VillainSpec:
    name = deck.villain_named(options.villain)
    if name in (GTO, SHARK):
        return named(deck, name, options.strength)
    if name not in (offered := on_offer(deck, equilibrium, options.seats)):
        why = "has too few flaws to choose from" if name == MYSTERY else "would play just like gto"
        raise InputError(
            f"{name} {why} in {deck.title} when your seat is {options.seat}; "
            f"change the seat, or choose from {', '.join(offered)}"
        )
    if name != MYSTERY:
        return named(deck, name, options.strength)
    hidden = rng.choice(flawed_on_offer(deck, equilibrium, options.seats))
    return replace(named(deck, hidden, options.strength), is_mystery=True)


def _differs(opponent: VillainSpec, deck: Deck, equilibrium: Equilibrium, seat: int) -> bool:
    villain = Flawed(opponent, equilibrium, deck.game.deal)
    nodes = [state for state in equilibrium.start.walk() if state.is_choice and state.seat == seat]
    # A fix may be for a size that only a player would type.
    nodes += [
        state
        for fix in opponent.fixes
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
