"""The player's counts at each node of the tree, with typed sizes grouped."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from solver.equilibrium import Equilibrium
from solver.game.betting import Action, State
from solver.game.lines import read_line
from solver.game.payoffs import Floats, per_match
from trainer.grading.buckets import Buckets
from trainer.grading.leaks.significance import at_least
from trainer.grading.observations import SAME_SIZE_RATIO, apart, choices, nearest, translations
from trainer.records.grades import GRADE_LIMITS
from trainer.records.leaks import Observation

_BY_CHANCE = 0.005
_WIDEST_GROUP = 1.5  # the most that a group's largest size may be, as a multiple of its smallest

Counts = dict[Action, Floats]  # times that each hand took each action


@dataclass
class NodeCounts:
    state: State
    buckets: Buckets
    dealt: Floats  # times that the seat was dealt each hand
    counts: Counts = field(default_factory=dict)

    @property
    def seen(self) -> Floats:
        return self.total(self.counts)

    def total(self, actions: Iterable[Action]) -> Floats:
        return sum((self.counts[action] for action in actions), 0 * self.dealt)


@dataclass(frozen=True)
class SizeGroup:
    action: Action  # stands for the group
    members: tuple[Action, ...]  # smallest first


def counts_by_node(
    observations: Iterable[Observation], equilibrium: Equilibrium
) -> list[NodeCounts]:
    nodes: dict[str, NodeCounts] = {}
    deal = equilibrium.payoffs.deal
    dealt = [np.zeros(len(holdings)) for holdings in deal]
    buckets = [Buckets(holdings) for holdings in deal]
    indices = [{each.name: index for index, each in enumerate(holdings)} for holdings in deal]
    for seat, hand, line, times, scripted in observations:
        index = indices[seat][hand]
        dealt[seat][index] += times / _arrives(equilibrium, seat, index, line.split()[:scripted])
        for state, action in choices(read_line(equilibrium.start, line), seat, scripted):
            counts = nodes.setdefault(
                state.key, NodeCounts(state, buckets[seat], dealt[seat])
            ).counts
            counts.setdefault(action, 0 * dealt[seat])[index] += times
    return [nodes[key] for key in sorted(nodes)]


def _arrives(equilibrium: Equilibrium, seat: int, index: int, script: list[str]) -> float:
    """How often a hand takes a scripted line. One such hand counts as 1 / this many deals."""
    if not script:
        return 1.0
    *_, (_, node) = translations(read_line(equilibrium.start, " ".join(script)))
    reach = equilibrium.responses[1 - seat].opponent_reach(node)[index]
    return float(reach / equilibrium.payoffs.weights[seat][index]) or 1.0


def sizes_in_use(equilibrium: Equilibrium, state: State) -> list[Action]:
    usage = equilibrium.strategy(state) @ equilibrium.own_reach(state)
    return [a for a, used in zip(state.menu, usage, strict=True) if used and a.is_wager]


def size_groups(node: NodeCounts, anchors: list[Action]) -> list[SizeGroup]:
    """Group each typed size with a nearby equilibrium size, or else with other typed sizes."""
    anchored: dict[Action, list[Action]] = {}
    others: list[list[Action]] = []
    for action in sorted((a for a in node.counts if a.is_wager), key=lambda a: a.percent):
        if anchor := nearest(action, anchors, SAME_SIZE_RATIO):
            anchored.setdefault(anchor, []).append(action)
        elif others and apart(action.percent, others[-1][0].percent) <= _WIDEST_GROUP:
            others[-1].append(action)
        else:
            others.append([action])
    groups = [SizeGroup(anchor, tuple(members)) for anchor, members in anchored.items()]
    groups += [group_at_mean(node, members) for members in others]
    return sorted(groups, key=lambda group: group.action.percent)


def mean_size(node: NodeCounts, members: Iterable[Action]) -> float:
    sizes, times = zip(*((a.percent, node.counts[a].sum()) for a in members), strict=True)
    return float(np.average(sizes, weights=times))


def group_at_mean(node: NodeCounts, members: Iterable[Action]) -> SizeGroup:
    members = tuple(members)
    action = node.state.wager(round(mean_size(node, members), 2))
    return SizeGroup(next((a for a in node.state.menu if a.label == action.label), action), members)


def observed_mix(equilibrium: Equilibrium, node: NodeCounts, groups: list[SizeGroup]) -> Counts:
    """The chance of each action. A class that was never seen here plays as in equilibrium."""
    state = node.state
    # Combos with a clear best play get their own bucket, so close combos' errors stay out of it.
    evs = np.nan_to_num(equilibrium.responses[state.seat].evs(state, state.menu))
    edge = (evs[1:].max(0) - evs[0]) / (GRADE_LIMITS["inaccuracy"] * state.rules.pot)
    buckets = Buckets(node.buckets.holdings, np.trunc(np.clip(edge, -1, 1)).tolist())
    passive = [SizeGroup(nearest(a, state.menu) or a, (a,)) for a in node.counts if not a.is_wager]
    actions = list(dict.fromkeys([*state.menu, *(group.action for group in groups)]))
    usual, times = np.zeros((2, len(actions), len(node.seen)))
    usual[: len(state.menu)] = equilibrium.strategy(state)
    for group in (*passive, *groups):
        times[actions.index(group.action)] += node.total(group.members)
    reach, times = equilibrium.own_reach(state), buckets.total(times)
    by_class, is_size = buckets.mean(usual, reach), np.array([each.is_wager for each in actions])
    times[is_size] = _evened_out(times[is_size], by_class[is_size])
    wanted = np.where(times.any(0), per_match(times, times.sum(0)), by_class)
    return dict(zip(actions, buckets.spread(usual, reach, wanted), strict=True))


def _evened_out(times: Floats, usual: Floats) -> Floats:
    """Use the usual split among sizes for each class whose own split could be luck."""
    split = per_match(usual, usual.sum(0))
    for bucket, counts in enumerate(times.round().astype(int).T.tolist()):
        tails = zip(counts, split[:, bucket], strict=True)
        if all(at_least(k, sum(counts), chance) > _BY_CHANCE for k, chance in tails):
            times[:, bucket] = sum(counts) * split[:, bucket]
    return times
