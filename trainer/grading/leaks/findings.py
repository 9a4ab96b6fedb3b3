"""Turns the checks that fail at a node into one leak, described for the player."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from solver.game.betting import State
from solver.words import listing
from trainer.grading.hand_strength import HandMask
from trainer.grading.leaks.checks import Check, NodeChecks
from trainer.grading.leaks.counts import SizeGroup, mean_size
from trainer.records import wording
from trainer.records.leaks import LeakKind
from trainer.records.wording import count, how_often, odds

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


@dataclass(frozen=True)
class Finding:
    kind: LeakKind
    evidence: str
    fix: str
    groups: list[SizeGroup]  # the sizes that an opponent can tell apart
    hands: HandMask  # the hands that are played wrongly
    weak_checks: Finding | None = None  # the wording to use if the opponent attacks the checks


def finding_at(node: NodeChecks, level: float) -> Finding | None:
    failed = sorted((c for c in node.checks if c.p_value() < level), key=Check.p_value)
    if (finding := _finding(node, failed, level)) is None:
        return None
    # Strong hands lose nothing by betting too often. The harm is that the checks become weak.
    overplayed = [c for c in failed if c.topic == "value" and not (c.is_low or c.is_pure)]
    if not overplayed or node.observed.state.to_call:
        return finding
    habit, fix = _describe_frequency(overplayed[0], node)
    evidence = f"{_where(node.observed.state)}: you {habit}, so your checks are too weak."
    fix = f"{fix.removesuffix('.')}, and check the rest."
    if finding.kind == "size tell":
        fix += f" {finding.fix}"
    renamed = replace(finding, kind="weak checking range", evidence=evidence, fix=fix)
    return replace(finding, weak_checks=renamed)


def _finding(node: NodeChecks, failed: list[Check], level: float) -> Finding | None:
    groups = list(node.groups)
    for split in node.splits:
        if split.p_value < level:
            at = groups.index(split.whole)
            groups[at : at + 1] = split.parts
    balances = [check for check in failed if check.topic == "balance"]
    overall = {check.is_low for check in failed if check.topic == "bluffs"}
    is_unexplained = any(check.is_low not in overall for check in balances)
    leans_both_ways = len({check.is_low for check in node.checks if check.topic == "balance"}) > 1
    if len(groups) > len(node.groups) or (is_unexplained and leans_both_ways):
        return _size_tell(node, groups)
    if not failed:
        return None
    # A frequency is easier to act on than a share of bets, so it is reported first.
    told = [check for check in failed if check.topic != "balance"][:_MOST_TOLD]
    if not told:
        check, everyone = failed[0], np.ones_like(node.weak)
        assert check.group is not None
        evidence = f"{_where(node.observed.state)}: {_share_of_bluffs(node, check.group)}."
        fix = f"Aim for about {odds(check.target)} to be bluffs."
        return Finding(_KINDS[check.topic, check.is_low], evidence, fix, groups, everyone)
    habits, fixes = zip(*(_describe_frequency(check, node) for check in told), strict=True)
    evidence = f"{_where(node.observed.state)}: you {'; you '.join(habits)}."
    hands = np.logical_or.reduce([check.hands for check in told])
    return Finding(_KINDS[told[0].topic, told[0].is_low], evidence, " ".join(fixes), groups, hands)


def _where(state: State) -> str:
    return f"{wording.SEAT_LABELS[state.seat]}, {wording.situation(state.key, places=0)}"


def _describe_frequency(check: Check, node: NodeChecks) -> tuple[str, str]:
    state, target = node.observed.state, check.target
    buckets, times = node.observed.buckets, check.times
    hands = buckets.spoken(node.observed.seen * check.hands)
    if check.topic == "defence":
        verb, did = (
            ("Call or raise", "called or raised") if state.listed_sizes else ("Call", "called")
        )
        if check.is_low:
            did, times = "folded", check.trials - check.times
    elif check.topic == "bluffs":
        verb, did = ("Bluff-raise", "bluff-raised") if state.to_call else ("Bluff", "bluffed")
    else:
        verb, did = ("Raise", "raised") if state.to_call else ("Bet", "bet")
    did = f"{did}{'' if did in ('folded', 'bet') else ' with'} {hands}"
    evidence = counted(did, times, check.trials)
    them = "those hands" if hands.endswith("others") else hands
    if check.is_pure:
        return evidence, f"{'Always' if target > 0.5 else 'Never'} {verb.lower()} here with {them}."
    is_ordered = check.topic == "defence" and int(check.hands.sum()) > 1
    order = ", choosing the best of them" * is_ordered
    return evidence, f"{verb} with {them} about {how_often(target)}{order}."


def counted(did: str, times: int, trials: int) -> str:
    if times in (0, trials):
        return f"{'always' if times else 'never'} {did}, in {count(trials, 'chance')}"
    return f"{did} {count(times, 'time')} in {trials:,}"


def _size_tell(node: NodeChecks, groups: list[SizeGroup]) -> Finding:
    most_used = sorted(groups, key=lambda group: -node.observed.total(group.members).sum())[:3]
    shares = listing([_share_of_bluffs(node, g) for g in groups if g in most_used], "and")
    evidence = (
        f"{_where(node.observed.state)}: your size gives your hand away. {shares.capitalize()}."
    )
    fix = "Bluff with the same sizes that you bet your good hands with."
    return Finding("size tell", evidence, fix, groups, np.ones_like(node.weak))


def _share_of_bluffs(node: NodeChecks, group: SizeGroup) -> str:
    taken, size = node.observed.total(group.members), mean_size(node.observed, group.members)
    bluffs, wagers = int(taken @ node.weak), count(int(taken.sum()), group.action.kind)
    verdict = "was a bluff" if bluffs <= 1 else "were bluffs"
    some = "none" if not bluffs else "all" if 1 < bluffs == taken.sum() else f"{bluffs:,}"
    return f"{some} of your {wagers} of about {size:.0f}% {verdict}"
