"""A table, which is one spot against one villain, and deals there that only skill can score with.

Every other hand is one whose play the flaw changes. The rest are those where the player must not
overdo it. A deal is thrown back if one action, equilibrium play or random play could score with it.
"""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from solver.game.betting import SEAT_NAMES, State
from solver.game.payoffs import Floats
from solver.progress import Report, quiet
from trainer.decks.ladder_spots import Spot
from trainer.drill.context import Context, Options
from trainer.drill.deck_source import DeckSource
from trainer.drill.hand import Hand
from trainer.drill.start import starts_of
from trainer.drill.villain_source import fixed_grader
from trainer.records.grades import GRADE_LIMITS
from trainer.records.villain import VillainSpec

_CLEAR_GAIN, _LARGE_GAIN, _LARGE_LOSS = GRADE_LIMITS["correct"], 0.25, 1.0  # In pots.
_MOST_WITHOUT_SKILL = 0.4  # Of the best play's gain. The lowest medal takes 0.5.
_TRIES, _SAMPLES = 120, 1000
_REPEAT = 0.2  # A hand's weight is multiplied by this each time that it is dealt at a table.
_TRACE = 1e-6


class Stakes(NamedTuple):
    """What is at stake in a decision against one villain."""

    state: State
    chances: Floats  # [hand]: how often the player holds it here
    losses: Floats  # [action, hand]: the EV lost, in pots
    usual: Floats  # [action, hand]: the equilibrium's strategy

    @property
    def on_offer(self) -> Floats:
        """For each hand, what the best action gains on equilibrium play."""
        gains: Floats = (self.losses * self.usual).sum(0)
        return gains


class Table(DeckSource):
    def __init__(
        self,
        spot: Spot,
        villain: VillainSpec,
        context: Context,
        seed: int,
        hands: int,
        mode: str,
        report: Report = quiet,
    ) -> None:
        """`hands` is the length of the whole match or round that this table is a part of."""
        options = Options(SEAT_NAMES[spot.seat], hands, seed=seed, own_villain=villain)
        super().__init__(spot.load(), options, context, report, mode)
        (self._start,) = starts_of(self.gto, [spot.seat], spot.line, None, report)

    def stakes(self, villain: VillainSpec) -> Stakes:
        grader, state = fixed_grader(self.gto, villain), self._start.state
        evs = np.nan_to_num(grader.responses[state.seat].evs(state, state.menu))
        usual = self.gto.equilibrium.strategy(state)
        return Stakes(state, self._start.chances(grader), (evs.max(0) - evs) / self.pot, usual)

    def hand_with(self, index: int, position: int) -> Hand:
        only = 1.0 * (np.arange(len(self._start.reach)) == index)
        return self.hand_from(replace(self._start, reach=only), position)

    @property
    def pack(self) -> str:
        """The cards of a one-card game, best first. It is empty in hold'em."""
        deal = self.deck.game.deal
        return "" if deal.board else " ".join(each.name for each in deal[self._start.seat])


class Dealt(NamedTuple):
    hands: list[list[int]]  # Their indices, for each table.
    risk: float  # The chance that play without skill scores, or over 1 if a single action does.


def deal(tables: Sequence[Sequence[Stakes]], hands: int, rng: random.Random) -> Dealt:
    """Deal `hands` hands at each table.

    A table has its stakes against each villain that the player might be facing, so that the hands
    tell nothing of a mystery. One table at a time is dealt again, and kept if that is safer, until
    play without skill cannot score or the tries run out.
    """
    weights = [_weights(table) for table in tables]
    dice = np.random.default_rng(rng.getrandbits(64)).random((len(tables), hands, _SAMPLES))
    safest, least = [_draw(*pair, hands, rng) for pair in weights], math.inf
    for attempt in range(_TRIES):
        dealt, at = list(safest), attempt % len(tables)
        dealt[at] = _draw(*weights[at], hands, rng)
        risk = max(_risk(stakes, dealt, dice) for stakes in zip(*tables, strict=True))
        if risk < least:
            safest, least = dealt, risk
        if not risk:
            break
    return Dealt(safest, least)


def _weights(table: Sequence[Stakes]) -> tuple[Floats, Floats]:
    """Return the weights of the hands that a flaw changes, and of those that it does not."""
    chances = np.min([each.chances for each in table], axis=0)
    changed, plain = np.zeros((2, len(chances)))
    for each in table:
        # A hand that the equilibrium only sometimes misplays would reward a lucky mix.
        misplayed = ((each.losses > _TRACE) * each.usual).sum(0)
        # Missing a smaller gain than this is graded correct, so the score must not rest on one.
        clear = np.minimum(each.on_offer, _LARGE_GAIN) * (each.on_offer > _CLEAR_GAIN)
        gains = chances * (clear * misplayed**3 + _TRACE**2)
        changed += gains
        # Half of the plain hands punish the action that suits the changed hands best.
        tempting = each.losses[(each.losses @ gains).argmin()]
        for loss in (tempting, each.losses.max(0)):
            traps = chances * (
                np.minimum(loss, _LARGE_LOSS) * (each.on_offer < _CLEAR_GAIN) + _TRACE
            )
            plain += traps / traps.sum()
    return changed, plain


def _draw(changed: Floats, plain: Floats, hands: int, rng: random.Random) -> list[int]:
    dealt, fresh = [], np.ones_like(changed)
    for place in range(hands):
        weights = fresh * (plain if place % 2 else changed)
        dealt += rng.choices(range(len(weights)), weights.tolist())
        fresh[dealt[-1]] *= _REPEAT
    return rng.sample(dealt, hands)


def _risk(tables: Sequence[Stakes], dealt: Sequence[list[int]], dice: Floats) -> float:
    pairs = list(zip(tables, dealt, strict=True))
    on_offer = max(sum(stakes.on_offer[held].sum() for stakes, held in pairs), _TRACE)
    habit = min(
        sum(_habit_loss(stakes, held, kinds) for stakes, held in pairs)
        for kinds in itertools.product(("check", "bet"), ("fold", "call", "raise"))
    )
    if (score := 1 - habit / on_offer) >= _MOST_WITHOUT_SKILL:
        return 1 + float(score)
    lost = np.zeros((2, _SAMPLES))  # by equilibrium play, and by random play
    for (stakes, held), rolls in zip(pairs, dice, strict=True):
        by_mix = (rolls > stakes.usual[:-1, held].cumsum(0)[..., None]).sum(0)
        by_chance = (rolls * len(stakes.losses)).astype(int)
        lost += stakes.losses[np.array([by_mix, by_chance]), np.array(held)[:, None]].sum(1)
    return float((1 - lost / on_offer >= _MOST_WITHOUT_SKILL).mean(1).max())


def _habit_loss(stakes: Stakes, held: list[int], kinds: tuple[str, ...]) -> float:
    """Return what one kind of action loses with all these hands, at its best single size."""
    menu = stakes.state.menu
    rows = [row for row, action in enumerate(menu) if action.kind in kinds]
    return float(stakes.losses[rows or range(len(menu))][:, held].sum(1).min())
