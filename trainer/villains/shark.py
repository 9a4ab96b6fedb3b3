"""The shark's strategy for one hand, based on what it remembers of the player.

It samples many strategies that the player might have, from a prior at the equilibrium and its
counts. At each node, the more the samples agree that the best reply gains, the further it moves
from the equilibrium towards that reply.
"""

from __future__ import annotations

import zlib
from functools import partial

import numpy as np

from solver.equilibrium import Equilibrium
from solver.game.best_response import Policy
from solver.game.betting import State
from solver.game.payoffs import Floats, per_match
from trainer.grading import hand_strength
from trainer.grading.observations import nearest, translations
from trainer.villains.flawed import equilibrium_play
from trainer.villains.memory import Memory, similarity

_PRIOR_HANDS = 5.0
_PRIOR_FOR_THE_UNHEARD_OF = 0.2  # the prior count of an action that the equilibrium never takes
_DRAWS = 64
# The shark starts to deviate at a gain of `_DOUBT` standard deviations, and fully at `_CERTAINTY`.
_DOUBT, _CERTAINTY = 0.8, 2.0
_OBSERVATIONS_TO_BELIEVE = 3.0  # It must see an off-equilibrium action this often to trust it.


class Shark:
    later_bend = None

    def __init__(self, equilibrium: Equilibrium, memory: Memory) -> None:
        self._equilibrium, self._memory = equilibrium, memory
        self._player, self._payoffs = memory.seat, equilibrium.payoffs
        self._known: dict[str, Floats] = {}

    def on(self, equilibrium: Equilibrium) -> Policy:
        """After a card it plays the equilibrium, as no grade could price what it might do there."""
        return partial(equilibrium_play, equilibrium)

    def __call__(self, state: State) -> Floats:
        if state.key not in self._known:
            chances = equilibrium_play(self._equilibrium, state)
            if state.is_choice and self._memory.counts:
                reach, belief = self._players_range(state)
                if belief:
                    chances = _lean(chances, self._options(state, reach), belief)
            self._known[state.key] = chances
        return self._known[state.key]

    def _players_range(self, state: State) -> tuple[Floats, float]:
        """Sample the player's range, [hand, draw], and say from 0 to 1 how far to trust it."""
        reach, belief = np.outer(self._payoffs.arriving[self._player], np.ones(_DRAWS)), 1.0
        start = self._equilibrium.start
        nodes, line = dict(translations(state, start)), state.line[len(start.line) :]
        for before, action in zip(self._equilibrium.history(state), line, strict=False):
            if before.seat != self._player or not before.is_choice:
                continue
            if (node := nodes.get(before)) is None:
                return reach, 0.0
            alike, other = self._memory.like(node, action)
            weights = np.array([similarity(listed, action) for listed in node.menu])
            usual = weights @ self._equilibrium.strategy(node)
            if not (usual * self._equilibrium.own_reach(node)).any():
                belief = min(belief, alike.sum() / _OBSERVATIONS_TO_BELIEVE)
                usual = usual + _PRIOR_FOR_THE_UNHEARD_OF / _PRIOR_HANDS
            prior = np.clip([usual, 1 - usual], 0, 1)
            reach = reach * self._draw(prior, np.array([alike, other]), before, node)[0]
        return reach, belief

    def _options(self, state: State, reach: Floats) -> Floats:
        """The shark's values, [action, hand, draw]."""
        return np.array([self._values(child, reach) for child in state.children])

    def _values(self, state: State, reach: Floats) -> Floats:
        if not state.menu:
            return self._payoffs.winnings(1 - self._player, state, reach)
        if not reach.any():
            return self._payoffs.matches(1 - self._player, reach)
        if not state.is_choice:
            return self._values(state.children[0], reach)
        if state.seat == self._player:
            onward = zip(state.children, self._players_play(state), strict=True)
            parts = np.array([self._values(child, reach * chance) for child, chance in onward])
        else:
            options = self._options(state, reach)
            parts = _lean(equilibrium_play(self._equilibrium, state), options)[..., None] * options
        values: Floats = parts.sum(0)
        return values

    def _players_play(self, state: State) -> Floats:
        node = dict(translations(state, self._equilibrium.start)).get(state)
        seen = self._memory.by_menu
        if node is None or not node.is_choice:
            plain = hand_strength.plain_play(self._equilibrium, state)
            return self._draw(plain, 0 * seen(state, state.menu), state, self._equilibrium.start)
        usual = np.zeros((len(state.menu), len(self._payoffs.weights[self._player])))
        for action, chance in zip(node.menu, self._equilibrium.strategy(node), strict=True):
            usual[state.menu.index(nearest(action, state.menu) or state.menu[0])] += chance
        return self._draw(usual, seen(node, state.menu), state, node)

    def _draw(self, usual: Floats, seen: Floats, state: State, node: State) -> Floats:
        """Sample strategies, [action, hand, draw], from each class's Dirichlet, seeded by node."""
        buckets = self._memory.buckets
        reach = self._equilibrium.responses[1 - self._player].opponent_reach(node)
        counts = _PRIOR_HANDS * buckets.mean(usual, reach) + seen
        rng = np.random.default_rng(zlib.crc32(state.key.encode()))
        mass = rng.standard_gamma(counts[..., None], (*counts.shape, _DRAWS))
        drawn = per_match(mass, mass.sum(0)).swapaxes(1, 2)
        return buckets.spread(usual, reach, drawn).swapaxes(1, 2)


def _lean(usual: Floats, options: Floats, belief: float = 1.0) -> Floats:
    """Move `usual` towards each hand's best action, as far as the samples agree that it gains."""
    hands = np.arange(usual.shape[1])
    best = options.mean(2).argmax(0)
    gain = options[best, hands] - (usual[..., None] * options).sum(0)
    rounding = 1e-9 * np.abs(options).max()
    deviations = per_match(gain.mean(1), gain.std(1) + rounding)
    move = belief * np.clip((deviations - _DOUBT) / (_CERTAINTY - _DOUBT), 0, 1)
    chances: Floats = usual * (1 - move)
    chances[best, hands] += move
    return chances
