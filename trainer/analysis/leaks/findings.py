"""From the checks that a node fails to one leak, in a player's words."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from solver.equilibrium import Equilibrium
from solver.game.betting import State
from solver.game.deal import Deal
from solver.words import listing
from trainer.analysis import hand_strength
from trainer.analysis.buckets import Buckets
from trainer.analysis.hand_strength import HandMask
from trainer.analysis.leaks.checks import Check, NodeChecks
from trainer.analysis.leaks.counts import SizeGroup, mean_size
from trainer.analysis.leaks.pricing import CounterPlay
from trainer.records import wording
from trainer.records.grades import NOISE
from trainer.records.leaks import LeakKind
from trainer.records.wording import count, odds

_MOST_TOLD = 3  # habits at one node
_KINDS: dict[tuple[str, bool], LeakKind] = {
    ("defence", True): "under-defending",
    ("defence", False): "over-defending",
    ("bluffs", True): "under-bluffing",
    ("bluffs", False): "over-bluffing",
    ("balance", True): "under-bluffing",
    ("balance", False): "over-bluffing",
    ("value", True): "missing value",
    ("value", False): "betting too thin",
}
_PUNISHMENTS: dict[LeakKind, str] = {  # That of a leak in defence depends on the node.
    "size tell": "knows when to call",
    "under-bluffing": "stops paying off your bets",
    "over-bluffing": "stops folding its bluff-catchers",
    "missing value": "takes the cheap showdowns",
    "betting too thin": "calls with the hands that beat you",
}


@dataclass(frozen=True)
class Finding:
    kind: LeakKind
    evidence: str
    fix: str
    groups: list[SizeGroup]  # the sizes that an opponent can tell apart
    hands: HandMask  # those that it is about


def finding_at(node: NodeChecks, level: float) -> Finding | None:
    failed = sorted((c for c in node.checks if c.p_value() < level), key=Check.p_value)
    groups = list(node.groups)
    for split in node.splits:
        if split.p_value < level:
            at = groups.index(split.whole)
            groups[at : at + 1] = split.parts
    balances = [check for check in failed if check.topic == "balance"]
    overall = {check.is_low for check in failed if check.topic == "bluffs"}
    is_unexplained = any(check.is_low not in overall for check in balances)
    if len(groups) > len(node.groups) or (is_unexplained and _leans_both_ways(node)):
        return _size_tell(node, groups)
    if not failed:
        return None
    # A frequency is easier to act on than a share of bets, so it speaks first.
    told = [check for check in failed if check.topic != "balance"][:_MOST_TOLD]
    if not told:
        kind, everyone = _KINDS[failed[0].topic, failed[0].is_low], np.ones_like(node.weak)
        return Finding(kind, *_describe_balance(failed[0], node), groups, everyone)
    habits, fixes = zip(*(_describe_frequency(check, node) for check in told), strict=True)
    evidence = f"{_where(node.observed.state)}: you {', and '.join(habits)}."
    hands = np.logical_or.reduce([check.hands for check in told])
    return Finding(_KINDS[told[0].topic, told[0].is_low], evidence, " ".join(fixes), groups, hands)


def _leans_both_ways(node: NodeChecks) -> bool:
    return len({check.is_low for check in node.checks if check.topic == "balance"}) > 1


def _where(state: State) -> str:
    return f"{wording.SEAT_LABELS[state.seat]}, {wording.situation(state.key, places=0)}"


def _describe_frequency(check: Check, node: NodeChecks) -> tuple[str, str]:
    state, target = node.observed.state, check.target
    hands, times = node.observed.buckets.words(node.observed.seen * check.hands), check.times
    if check.topic == "defence":
        verb = "Continue" if state.listed_sizes else "Call"
        did = "continued with" if state.listed_sizes else "called with"
        if check.is_low:
            did, times = "folded", check.trials - check.times
    elif check.topic == "bluffs":
        verb, did = "Bluff", "bluff-raised" if state.to_call else "bluffed"
    else:
        verb, did = ("Raise", "raised") if state.to_call else ("Bet", "bet")
    evidence = f"{did} {hands} {count(times, 'time')} in {check.trials:,}"
    if check.is_pure:
        them = "them" if hands.endswith("others") else hands
        return evidence, f"{'Always' if target > 0.5 else 'Never'} {verb.lower()} here with {them}."
    order = (
        ", by strength and blockers"
        if node.observed.buckets.is_bucketed
        else ", better hands first"
    )
    order *= check.topic == "defence" and int(check.hands.sum()) > 1
    return evidence, f"{verb} about {odds(target)}{order}."


def _describe_balance(check: Check, node: NodeChecks) -> tuple[str, str]:
    assert check.group is not None
    evidence = f"{_where(node.observed.state)}: {_share_of_bluffs(node, check.group)}."
    return evidence, f"About {odds(check.target)} of them should be bluffs."


def _size_tell(node: NodeChecks, groups: list[SizeGroup]) -> Finding:
    most_used = sorted(groups, key=lambda group: -node.observed.total(group.members).sum())[:3]
    shares = listing([_share_of_bluffs(node, g) for g in groups if g in most_used], "and")
    evidence = f"{_where(node.observed.state)}: your size gives your hand away, as {shares}."
    fix = "Bluff with each size that you use for value, and with no other."
    return Finding("size tell", evidence, fix, groups, np.ones_like(node.weak))


def _share_of_bluffs(node: NodeChecks, group: SizeGroup) -> str:
    taken, size = node.observed.total(group.members), mean_size(node.observed, group.members)
    bluffs, wagers = int(taken @ node.weak), count(int(taken.sum()), group.action.kind)
    verdict = "was a bluff" if bluffs == 1 else "were bluffs"
    return f"{bluffs:,} of your {wagers} of about {size:.0f}% {verdict}"


def punishment(
    finding: Finding, state: State, counter: CounterPlay, equilibrium: Equilibrium, deal: Deal
) -> str:
    """What the best response does about it, to follow "An opponent who notices"."""
    if finding.kind in _PUNISHMENTS:
        return _PUNISHMENTS[finding.kind]
    return _changed_bluffs(state, counter, equilibrium, deal) or "adjusts its bets"


def _changed_bluffs(
    state: State, counter: CounterPlay, equilibrium: Equilibrium, deal: Deal
) -> str:
    before = state.parent
    assert before is not None
    if (options := counter.options.get(before.key)) is None:
        return ""
    wagers = np.array([action.is_wager for action in before.menu])
    edge = (options[wagers].max(0) - options[~wagers].max(0)) / before.rules.pot
    usual = equilibrium.strategy(before)[wagers].sum(0)
    weak = hand_strength.weak(equilibrium, before) & (equilibrium.own_reach(before) > 0)
    if (more := weak & (edge > NOISE) & (usual < 1)).any():
        buckets = Buckets(deal[before.seat])
        return (
            f"bluffs {'more with' if buckets.is_bucketed else 'every'} {buckets.words(more, 'and')}"
        )
    this = before.menu.index(state.line[-1])
    if (weak & (equilibrium.strategy(before)[this] > 0) & (options[this] < options.max(0))).any():
        return "stops bluffing with this bet"
    return ""
