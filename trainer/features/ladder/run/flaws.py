"""A made-up villain's flaws, and the showdowns that give them away.

The game has thirteen cards. The first seat checks, and the second checks, bets small or bets big.
Every flaw plays some cards in a way that the equilibrium never does. A showdown with one of those
cards therefore proves that flaw, however weak it is, and fits no other.
"""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import NamedTuple

from solver.equilibrium import Equilibrium
from solver.game.betting import State
from solver.words import listing
from trainer.decks.ladder_spots import RUN_CARDS
from trainer.features.ladder.run.records import FlawName, Showdown, Watched, in_words
from trainer.records.villain import Fix, VillainSpec
from trainer.records.wording import share

_FOLD_OR_CHECK, _CALL, _SMALL, _BIG = 0, 1, 1, 2  # Places on a menu.
_SHOWDOWNS = 3  # At each decision.
_NEVER = 1e-6


class Flaw(NamedTuple):
    name: FlawName
    state: State  # The villain's decision.
    action: int  # What it does too much there, as a place on the menu.
    telling: str  # The cards with which the equilibrium never does that.
    mixed: str  # The flaw changes these too, but the equilibrium sometimes plays them so.


class Flaws:
    """Every flaw that a villain could have in one game, each `depth` cards deep."""

    def __init__(self, equilibrium: Equilibrium, depth: int) -> None:
        self._equilibrium = equilibrium
        (self._betting,) = equilibrium.start.children
        _, small, big = self._betting.children
        self._decisions = small, big, self._betting
        checks, sometimes, bets = self._split(self._betting)
        bluffs = "".join(
            card for card in bets if RUN_CARDS.index(card) > RUN_CARDS.index(checks[-1])
        )
        self._bluffs, self._value = bluffs, bets.removesuffix(bluffs)
        flaws = [
            *self._facing(small, "folds-small", "calls-small", depth),
            *self._facing(big, "folds-big", "calls-big", depth),
            Flaw("bluffs-small", self._betting, _SMALL, checks[-depth:], ""),
            Flaw("bluffs-big", self._betting, _BIG, checks[-depth:], ""),
            Flaw("bluffs-little", self._betting, _FOLD_OR_CHECK, bluffs, sometimes),
        ]
        self.named = {flaw.name: flaw for flaw in flaws}

    def _facing(self, state: State, folding: FlawName, calling: FlawName, depth: int) -> list[Flaw]:
        folds, sometimes, calls = self._split(state)
        return [
            Flaw(folding, state, _FOLD_OR_CHECK, calls[-depth:], sometimes),
            Flaw(calling, state, _CALL, folds[:depth], sometimes),
        ]

    def _sound(self, state: State, card: str) -> list[float]:
        chances: list[float] = self._equilibrium.strategy(state)[:, RUN_CARDS.index(card)].tolist()
        return chances

    def _split(self, state: State) -> list[str]:
        """Return the cards that always, sometimes and never fold or check, each best first."""
        groups = ["", "", ""]
        for card in RUN_CARDS:
            passive = self._sound(state, card)[_FOLD_OR_CHECK]
            groups[(passive < 1 - _NEVER) + (passive < _NEVER)] += card
        return groups

    def villain(self, nickname: str, flaws: Sequence[Flaw], strength: float) -> VillainSpec:
        """Write the flaws as fixes, so that a saved mistake can be asked again."""
        fixes = []
        for flaw in flaws:
            line = tuple(action.label for action in flaw.state.line)
            for card in flaw.telling + flaw.mixed:
                chances = [(1 - strength) * each for each in self._sound(flaw.state, card)]
                chances[flaw.action] += strength
                labels = (action.label for action in flaw.state.menu)
                fixes.append(Fix(line, (card,), tuple(zip(labels, chances, strict=True))))
        blurb = in_words(tuple(flaw.name for flaw in flaws))
        return VillainSpec(nickname, fixes=tuple(fixes), blurb=blurb)

    def truth(self, flaws: Sequence[Flaw], strength: float) -> str:
        """Say exactly what each flaw is, since the hands that follow are graded against it."""
        said = []
        for flaw in flaws:
            verb, _ = self._verbs(flaw.state)[flaw.action]
            held = f"{self._where(flaw.state)} with {listing([*flaw.telling])}"
            does = f"{verb} {share(strength)} of the time" if strength < 1 else f"always {verb}"
            said.append(f"{held}, it {does}. Sound play never does.")
            if flaw.mixed:
                said.append(f"It also {verb} more often with {listing([*flaw.mixed])}.")
        return " ".join(said)

    def watched(self, flaws: Sequence[Flaw], rng: random.Random) -> tuple[Watched, ...]:
        """Show a card that would give away each possible flaw, if the villain had it."""
        return tuple(
            Watched(self._heading(state), self._rule(state), self._showdowns(state, flaws, rng))
            for state in self._decisions
        )

    def _showdowns(
        self, state: State, flaws: Sequence[Flaw], rng: random.Random
    ) -> tuple[Showdown, ...]:
        tells = dict.fromkeys(each.telling for each in self.named.values() if each.state is state)
        cards = [rng.choice(each) for each in tells]
        others = [card for card in RUN_CARDS if card not in "".join(tells) + self._split(state)[1]]
        cards += rng.sample(others, _SHOWDOWNS - len(cards))
        shown = []
        for card in rng.sample(cards, _SHOWDOWNS):
            flaw = next((f for f in flaws if f.state is state and card in f.telling), None)
            sound = rng.choices(range(len(state.menu)), self._sound(state, card))[0]
            _, did = self._verbs(state)[flaw.action if flaw else sound]
            shown.append(Showdown(card, did, flaw.name if flaw else None))
        return tuple(shown)

    def _verbs(self, state: State) -> list[tuple[str, str]]:
        """Each action on the menu, in the present and the past."""
        if state.to_call:
            return [("folds", "folded"), ("calls", "called")]
        return [("checks", "checked"), ("bets small", "bet small"), ("bets big", "bet big")]

    def _where(self, state: State) -> str:
        if not state.to_call:
            return "When checked to"
        return f"Facing a {'small' if state is self._decisions[0] else 'big'} bet"

    def _heading(self, state: State) -> str:
        size = f" ({state.line[-1].percent:.0f}%)" if state.to_call else ""
        return self._where(state) + size

    def _rule(self, state: State) -> str:
        _, sometimes, always = self._split(state)
        maybe = f" and sometimes {listing([*sometimes])}" if sometimes else ""
        if state.to_call:
            return f"calls with {always[-1]} or better{maybe}"
        bluffs = listing([*self._bluffs])
        return f"bets {self._value[-1]} or better, and always bluffs with {bluffs}{maybe}"
