"""The rule of `solver.game.reply_rule` on a large river, where linear programs are too slow.

What follows the action is solved again by CFR, with the player's range set by a `Gadget`.

On each iteration a hand enters with its deck weight times the sum of two terms. One is the slope of
the rule's second step. The other is a Lagrange multiplier, which grows while the hand gains and
shrinks to nothing while it does not. So one run meets both steps.

A reply to an unused action may give the range and each hand only a little, so that an unused size
cannot come to look the best. If it would give more, only a share of it is mixed into CFR's own. A
reply to an action that is taken needs thousands of iterations, so only the first few get one. It is
kept if the whole is at most 1.5 times as exploitable (or 0.0003% of the pot, for play) and, for
play, no contradiction comes of it.
"""

from __future__ import annotations

import heapq
import itertools
from collections.abc import Iterator

import numpy as np

from solver.game.best_response import Reach, Strategies, as_policy
from solver.game.betting import OOP, SEATS
from solver.game.engine import Step
from solver.game.payoffs import Floats
from solver.game.reply_rule import Choice, Subgame
from solver.postflop.blending import mixed
from solver.postflop.cfr import Cfr
from solver.postflop.gadget import Gadget
from solver.postflop.lanes import WIDTH
from solver.postflop.layout import Layout
from solver.postflop.pruning import CLEAR_LOSS, Profile, prunings

# Work is in the units of `Cfr.work`. Each amount is shared among all the replies of its kind.
_TYPED_WORK, _AFTER_TYPED_WORK = 8_000_000, 2_000_000
_UNUSED_WORK = {False: 4_000_000, True: 24_000_000}  # by whether the solution is for play
_FEWEST_ITERATIONS, _MOST_ITERATIONS = 300, 10_000
# A new reply to an action that is taken must be nearly as precise as the one that it replaces.
_TAKEN_WORK_AND_ITERATIONS = {False: (4_000_000, 2_000), True: (7_000_000, 5_000)}
_MOST_TAKEN = 8  # Each one costs a check of the whole tree.
# The pull is the gadget's step times the iterations. A stronger pull leaves the hands less gain,
# but settles their prices less well. Where some gain cannot be avoided, the first step of the rule
# needs the stronger pull to outweigh the second.
_PULL, _PULL_AGAINST_GAIN = 2e5, 2e6
_MINIMAX_GAP = 5e-4
# These shares of the pot keep an unused action from coming to look the best, even for one hand.
_MOST_GAIN, _MOST_GAIN_FOR_ONE_HAND = 1e-4, 1e-3
_PRUNING_MAY_ADD = 2e-7


def reply_to(subgame: Subgame, allowed: Floats, on_step: Step) -> Strategies:
    """The villain's whole strategy after an action that is not on the menu."""
    strategies, _ = _by_the_rule(subgame, allowed, _iterations([subgame], _TYPED_WORK), on_step)
    iterations = _iterations([each for each, _ in subgame.choices(strategies)], _AFTER_TYPED_WORK)
    for later, its_allowance in subgame.choices(strategies):
        reply, pays = resolve(later, its_allowance, iterations, on_step)
        share = _harmless_share(later, pays, its_allowance)
        strategies.update(mixed(later.root, reply, strategies, share))
    return strategies


def minimax(subgame: Subgame, on_step: Step) -> Strategies:
    """A strategy of the villain's that holds the player's whole range to the least."""
    cfr = _cfr(subgame, None).run(_MINIMAX_GAP, _MOST_ITERATIONS, on_step)
    return cfr.layout.strategies(1 - subgame.player)


def replying_to_taken(
    profile: Profile, most_exploitable: float, on_step: Step, *, for_play: bool = False
) -> Profile:
    """Apply the reply rule to the first few actions in use, where that does no harm."""
    work, iterations = _TAKEN_WORK_AND_ITERATIONS[for_play]
    strategies = dict(profile.strategies)
    choices = _choices(profile, strategies, taken=True)
    for subgame, allowed in itertools.islice(choices, _MOST_TAKEN):
        if (cost := iterations * _work(subgame)) > work:
            continue
        work -= cost
        tried = profile.updated(resolve(subgame, allowed, iterations, on_step)[0])
        if for_play and tried.exploitability <= most_exploitable:
            tried = tried.mended(most_exploitable)
            if tried.worst_loss > max(CLEAR_LOSS, profile.worst_loss):
                continue
        if tried.exploitability <= most_exploitable:
            profile = tried
            strategies.update(tried.strategies)
    return profile


def replying_to_unused(
    profile: Profile, most_exploitable: float, on_step: Step, *, for_play: bool = False
) -> Profile:
    """Apply the reply rule to each action that no hand takes.

    Where that reply would give a hand too much, only a harmless share of it is mixed in.
    """
    strategies, spare = dict(profile.strategies), most_exploitable - profile.exploitability
    subgames = [subgame for subgame, _ in _choices(profile, strategies, taken=False)]
    iterations = _iterations(subgames, _UNUSED_WORK[for_play])
    for subgame, allowed in _choices(profile, strategies, taken=False):
        reply, pays = _by_the_rule(subgame, allowed, iterations, on_step)
        gained = profile.payoffs.weights[subgame.player] @ np.maximum(pays - allowed, 0)
        cost = float(gained) / profile.start.rules.pot / 2  # the most exploitability it can add
        # Each reply may use half of what is left, so that the later ones have some too.
        share = min(_harmless_share(subgame, pays, allowed), _share_within(spare / 2, cost))
        strategies.update(mixed(subgame.root, reply, strategies, share))
        spare -= share * cost
    return profile.updated(strategies)


def resolve(
    subgame: Subgame, allowed: Floats, iterations: int, on_step: Step, pull: float = _PULL
) -> tuple[Strategies, Floats]:
    """Find the villain's strategies by the rule, and return them with what they pay.

    They are pruned as far as that adds nothing to the player's gain.
    """
    cfr = _cfr(subgame, Gadget(subgame, allowed, pull / iterations))
    cfr.iterate(iterations, on_step)
    found = cfr.layout.strategies(1 - subgame.player)
    pays = subgame.pays(found)
    most = subgame.mean_gain(pays, allowed) + _PRUNING_MAY_ADD
    for pruned in prunings(subgame.root, found):
        its_pays = subgame.pays(pruned)
        if subgame.mean_gain(its_pays, allowed) <= most:
            return pruned, its_pays
    return found, pays


def _by_the_rule(
    subgame: Subgame, allowed: Floats, iterations: int, on_step: Step
) -> tuple[Strategies, Floats]:
    """Like `resolve`, after a short trial that chooses the pull."""
    _, rough = resolve(subgame, allowed, iterations // 5, on_step)
    pull = _PULL if subgame.mean_gain(rough, allowed) <= _MOST_GAIN else _PULL_AGAINST_GAIN
    return resolve(subgame, allowed, iterations, on_step, pull)


def _choices(profile: Profile, strategies: Strategies, *, taken: bool) -> Iterator[Choice]:
    """Yield both seats' `Subgame.choices`, for the actions that are taken or for the rest."""
    payoffs, start = profile.payoffs, profile.start
    reaches = [Reach(payoffs.weights[seat], seat, as_policy(profile.strategies)) for seat in SEATS]
    games = (Subgame(payoffs, seat, start, payoffs.weights[1 - seat]) for seat in SEATS)
    by_seat = (game.choices(strategies) for game in games)
    for subgame, allowed in heapq.merge(*by_seat, key=lambda choice: len(choice[0].root.line)):
        if reaches[subgame.player](subgame.root).any() == taken:
            yield subgame, allowed


def _harmless_share(subgame: Subgame, pays: Floats, allowed: Floats) -> float:
    """How much of a reply may be mixed into one that gives no gain."""
    gains = subgame.gains(pays, allowed)
    return min(
        _share_within(_MOST_GAIN, float(subgame.shares @ gains)),
        _share_within(_MOST_GAIN_FOR_ONE_HAND, float(gains.max())),
    )


def _share_within(limit: float, amount: float) -> float:
    limit = max(limit, 0.0)
    return 1.0 if amount <= limit else limit / amount


def _iterations(subgames: list[Subgame], work: float) -> int:
    """How many iterations each subgame may have, if they share the work."""
    affordable = work / max(sum(map(_work, subgames)), 1)
    return int(np.clip(affordable, _FEWEST_ITERATIONS, _MOST_ITERATIONS))


def _work(subgame: Subgame) -> int:
    """Estimate the `Cfr.work` of one iteration on the subgame."""
    nodes = sum(1 for _ in subgame.root.walk())
    hands = len(subgame.matches) + int(np.count_nonzero(subgame.reach))
    return hands * (nodes + WIDTH) // WIDTH


def _cfr(subgame: Subgame, gadget: Gadget | None) -> Cfr:
    own = subgame.payoffs.weights[subgame.player]
    reaches = (own, subgame.reach) if subgame.player == OOP else (subgame.reach, own)
    return Cfr(Layout(subgame.root, subgame.payoffs, reaches, np.float32, gadget))
