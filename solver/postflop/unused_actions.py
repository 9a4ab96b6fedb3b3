"""Replies to the listed flop actions that no hand takes.

CFR stops improving its reply to an action once no hand gains by it, so that reply pays most hands
far too much. Such an action is therefore answered in the way that a typed size is.
"""

from __future__ import annotations

import numpy as np

from solver.game.best_response import BestResponse, Reach, Strategies, as_policy
from solver.game.betting import State
from solver.game.engine import Engine, Step
from solver.game.payoffs import Floats, per_match
from solver.game.reply_rule import Subgame
from solver.postflop.runout_payoffs import RunoutPayoffs

_MOST_LOWERINGS = 12
_MOST_GAIN = 1e-3  # of the pot, for any hand: an unused action must not come to look the best


def reply_to_unused(engine: Engine, start: State, strategies: Strategies, on_step: Step) -> None:
    """Put the new replies in `strategies`, and their values in the engine's payoffs."""
    payoffs, policy = engine.payoffs, as_policy(strategies)
    assert isinstance(payoffs, RunoutPayoffs)
    for state in (state for state in start.walk() if state.is_choice):
        response = BestResponse.against(policy, payoffs, state.seat)
        own, reach = Reach.of(payoffs, state.seat, policy), response.opponent_reach(state)
        if not (own(state).any() and reach.any()):
            continue
        for after in (each for each in state.children if each.is_choice and not own(each).any()):
            allowed, before = response.values(state), payoffs.detached()
            reply = engine.reply_to(after, reach, allowed, on_step)
            del payoffs.reply_errors[after.key]
            subgame = Subgame(payoffs, state.seat, after, reach)
            _hold_to(subgame, reply, allowed)
            if subgame.gains(subgame.pays(reply), allowed).max() <= _MOST_GAIN:
                strategies.update(reply)
            else:  # After an all-in there are no later values to lower, so CFR's reply stays.
                payoffs.counterfactual_values = before.counterfactual_values


def _hold_to(subgame: Subgame, reply: Strategies, allowed: Floats) -> None:
    """Lower the later values of any hand that the reply pays more than it is `allowed`.

    No hand gains by an unused action in equilibrium, so such a gain is the error of the reply.
    """
    payoffs, player = subgame.payoffs, subgame.player
    assert isinstance(payoffs, RunoutPayoffs)
    villain = Reach(subgame.reach, 1 - player, as_policy(reply), subgame.root.key)
    exits = [state for state in subgame.root.walk() if state.awaits_card]
    for _ in range(_MOST_LOWERINGS):  # Folds are not lowered, so one round takes off only a part.
        gain = per_match(np.maximum(subgame.pays(reply) - allowed, 0), subgame.matches)
        for due in exits:
            evs = payoffs.counterfactual_values[player][due.key].evs
            payoffs.set_evs(player, due, evs - gain, villain(due))
