"""Players with known habits, and their hands against a villain."""

import random
from collections import Counter
from functools import cache

import numpy as np

from solver.game.best_response import BestResponse
from tests.helpers import prepared
from trainer.drill.dealing import draw_hands
from trainer.records.leaks import Observation

BLUFFERS = {"clairvoyance": "Q", "akq": "Q", "akqjt9": "9", "kuhn": "Q"}


def with_flaw(grader, seat, flaw, part=1.0):
    """The shipped solution, moved `part` of the way to the flaw."""
    equilibrium = grader.equilibrium
    bluffer = np.array(
        [each.name == BLUFFERS[grader.deck.name] for each in grader.deck.game.deal[seat]]
    )

    @cache
    def policy(state):
        gto = equilibrium.strategy(state)
        flawed = gto.copy()
        if state.is_choice and state.to_call and flaw in ("folds", "calls"):
            catchers = abs(equilibrium.responses[seat].evs(state, state.menu)[1]) < 1e-5
            flawed[:, catchers] = [[flaw == "folds"], [flaw == "calls"]]
        elif state.is_choice and not state.to_call and flaw in ("never bluffs", "always bluffs"):
            flawed[np.ix_((np.arange(len(gto)) > 0) == (flaw == "never bluffs"), bluffer)] = 0
            flawed /= flawed.sum(0)
        return gto + part * (flawed - gto)

    return policy


def exact_price(grader, seat, policy):
    best = BestResponse.against(policy, grader.equilibrium.payoffs, 1 - seat).value(grader.start)
    return best - grader.equilibrium.responses[1 - seat].value(grader.start)


def one_hand(grader, seat, player, villain, rng):
    """`player` gives the chances over the menu, or else the action that it types."""
    deal, state = grader.deck.game.deal, grader.start
    places = draw_hands(deal, rng)
    while not state.is_over:
        chances = (player if state.seat == seat else villain)(state)
        if callable(chances):
            state = prepared(grader, state.after(chances(deal[seat][places[seat]].name, rng)))
        else:
            state = rng.choices(state.children, chances[:, places[state.seat]].tolist())[0]
    return seat, deal[seat][places[seat]].name, state.key


def observations_of(grader, seat, player, hands, seed):
    rng = random.Random(seed)
    seen = Counter(one_hand(grader, seat, player, grader.villain, rng) for _ in range(hands))
    return [Observation(*key, times) for key, times in seen.items()]


def sizer(**sizes):
    """IP in AKQJT9: each hand named bets one of its sizes, where 0 checks; the others check."""

    def policy(state):
        def choose(hand, rng):
            size = rng.choice(sizes.get("nine" if hand == "9" else hand, [0]))
            return state.wager(float(size)) if size else state.menu[0]

        return choose

    return policy
