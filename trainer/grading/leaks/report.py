"""The leak report on some hands of one game."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from solver.equilibrium import Equilibrium
from solver.game.betting import SEATS, State
from trainer.grading.hand_strength import HandMask
from trainer.grading.leaks.checks import Check, NodeChecks
from trainer.grading.leaks.counts import (
    Counts,
    counts_by_node,
    observed_mix,
    size_groups,
    sizes_in_use,
)
from trainer.grading.leaks.findings import finding_at
from trainer.grading.leaks.pricing import CounterPlay, punished
from trainer.grading.leaks.significance import FALSE_ALARMS
from trainer.records import wording
from trainer.records.leaks import Leak, LeakReport, Observation

_ENOUGH_WITHOUT_MIXING = 50  # hands, when the player has met no decision that needs a mix
_WORTH_TELLING = 0.001  # of the pot a hand


def leak_report(observations: Sequence[Observation], equilibrium: Equilibrium) -> LeakReport:
    nodes = counts_by_node(observations, equilibrium)
    sets = {
        seat: equilibrium.engine.all_equilibria(equilibrium.start, seat, equilibrium.strategy)
        for seat in {node.state.seat for node in nodes}
    }
    checked = [NodeChecks(equilibrium, sets[node.state.seat], node) for node in nodes]
    risky = [check for node in checked for check in node.checks if check.can_misfire]
    tails = 2 * (len(risky) + sum(len(node.splits) for node in checked))
    level = FALSE_ALARMS / max(tails, 2)
    leaks, price, hands = [], 0.0, sum(observation.times for observation in observations)
    for seat in SEATS:
        in_seat = [node for node in checked if node.observed.state.seat == seat]
        found, joint = _leaks_in_seat(in_seat, seat, level, equilibrium)
        leaks += found
        price += joint * _share_in_seat(observations, seat)
    leaks.sort(key=lambda leak: -leak.cost)
    is_enough = any(_is_telling(check, level) for check in risky) or (
        not risky and hands >= _ENOUGH_WITHOUT_MIXING
    )
    return LeakReport(hands, tuple(leaks), price, equilibrium.start.rules.pot, is_enough)


def price_as_played(observations: Sequence[Observation], equilibrium: Equilibrium) -> float:
    """What the observed frequencies would lose a hand, whether they are habit or luck."""
    mixes = {}
    for node in counts_by_node(observations, equilibrium):
        groups = size_groups(node, sizes_in_use(equilibrium, node.state))
        mixes[node.state.key] = observed_mix(equilibrium, node, groups)
    return sum(
        _share_in_seat(observations, seat) * CounterPlay(equilibrium, seat, mixes).gain
        for seat in SEATS
    )


def _share_in_seat(observations: Sequence[Observation], seat: int) -> float:
    in_seat = sum(each.times for each in observations if each.seat == seat)
    return in_seat / max(sum(each.times for each in observations), 1)


def _is_telling(check: Check, level: float) -> bool:
    """Whether there were enough trials to detect a wrong "never" or a wrong "always"."""
    ends = [
        end
        for end, bound in ((0, check.span[0]), (check.trials, 1 - check.span[2]))
        if bound > 0.03
    ]
    return all(check.p_value(end) < level for end in ends)


def _leaks_in_seat(
    nodes: list[NodeChecks], seat: int, level: float, equilibrium: Equilibrium
) -> tuple[list[Leak], float]:
    findings = {node.observed.state: finding_at(node, level) for node in nodes}
    if not any(findings.values()):
        return [], 0.0
    mixes = {
        node.observed.state.key: observed_mix(equilibrium, node.observed, (finding or node).groups)
        for node, finding in zip(nodes, findings.values(), strict=True)
    }
    tight = [state.key for state, finding in findings.items() if finding is None]

    named_only = {
        state.key: _only_for(finding.hands, mixes[state.key], equilibrium, state)
        for state, finding in findings.items()
        if finding
    }

    def counter_to(keys: list[str]) -> CounterPlay:
        # Play outside the leak may follow another equilibrium, or be noise. So price the leak with
        # and without that play, at other nodes and for other hands, and charge the lowest price.
        readings = [{key: mixes[key] for key in keys + rest} for rest in ([], tight)]
        readings.append({key: named_only[key] for key in keys})
        return min(
            (CounterPlay(equilibrium, seat, each) for each in readings), key=lambda c: c.gain
        )

    leaks, told, pot = [], [], equilibrium.start.rules.pot
    for state, finding in findings.items():
        if finding and (counter := counter_to([state.key])).gain >= _WORTH_TELLING * pot:
            named, answer = punished(finding, state, counter, equilibrium)
            price = f"{wording.pot_share(counter.gain / pot)} of the pot a hand"
            threat = f"An opponent who notices {answer}, and wins {price} from you."
            text = f"{named.evidence} {threat} {named.fix}"
            leaks.append(Leak(named.kind, seat, state.text, text, counter.gain))
            told.append(state.key)
    return leaks, counter_to(told).gain if told else 0.0


def _only_for(hands: HandMask, mix: Counts, equilibrium: Equilibrium, state: State) -> Counts:
    usual = dict(zip(state.menu, equilibrium.strategy(state), strict=True))
    return {action: np.where(hands, chance, usual.get(action, 0)) for action, chance in mix.items()}
