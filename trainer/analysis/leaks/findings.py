"""From the checks that a node fails to one leak, in a player's words."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from solver.equilibrium import Equilibrium
from solver.game.betting import Kind, State
from solver.game.deal import Deal
from solver.game.payoffs import Floats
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
# Where the opponent's gain does not come mainly from one change of play after this node.
_PUNISHMENTS: dict[LeakKind, str] = {
    "size tell": "knows when to call",
    "under-bluffing": "stops paying off your bets",
    "over-bluffing": "calls you more",
    "missing value": "gets to showdown cheaply",
    "betting too thin": "gets paid with the hands that beat you",
}
_MOST_OF_IT = 0.5  # of the opponent's gain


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
    evidence = f"{_where(node.observed.state)}: you {'; you '.join(habits)}."
    hands = np.logical_or.reduce([check.hands for check in told])
    return Finding(_KINDS[told[0].topic, told[0].is_low], evidence, " ".join(fixes), groups, hands)


def _leans_both_ways(node: NodeChecks) -> bool:
    return len({check.is_low for check in node.checks if check.topic == "balance"}) > 1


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
    did, chances = (
        f"{did}{'' if did in ('folded', 'bet') else ' with'} {hands}",
        count(check.trials, "chance"),
    )
    evidence = f"{did} {count(times, 'time')} in {check.trials:,}"
    if times in (0, check.trials):
        evidence = f"{'always' if times else 'never'} {did}, in {chances}"
    them = "those hands" if hands.endswith("others") else hands
    if check.is_pure:
        return evidence, f"{'Always' if target > 0.5 else 'Never'} {verb.lower()} here with {them}."
    is_ordered = check.topic == "defence" and int(check.hands.sum()) > 1
    order = ", choosing the best of them" * is_ordered
    return evidence, f"{verb} with {them} about {how_often(target)}{order}."


def _describe_balance(check: Check, node: NodeChecks) -> tuple[str, str]:
    assert check.group is not None
    evidence = f"{_where(node.observed.state)}: {_share_of_bluffs(node, check.group)}."
    return evidence, f"Aim for about {odds(check.target)} to be bluffs."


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
    verdict = "was a bluff" if bluffs == 1 else "were bluffs"
    return f"{bluffs:,} of your {wagers} of about {size:.0f}% {verdict}"


def punished(
    finding: Finding, state: State, counter: CounterPlay, equilibrium: Equilibrium, deal: Deal
) -> tuple[Finding, str]:
    """The finding, named for what the best response does about it, and that in words."""
    if finding.kind not in _PUNISHMENTS:
        return finding, _changed_bluffs(state, counter, equilibrium, deal) or "adjusts its bets"
    gains = _adjustments(state, counter, equilibrium)
    main = max(gains, key=lambda change: gains[change].sum(), default=None)
    if main is None or finding.kind == "size tell":
        return finding, _PUNISHMENTS[finding.kind]
    (met, answer), gain = main, gains[main]
    if gain.sum() < _MOST_OF_IT * counter.gain:
        return finding, _PUNISHMENTS[finding.kind]
    hands = Buckets(deal[1 - state.seat]).spoken(gain * (gain > gain.max() / 20), "and")
    if (met, answer) == ("check", "bet") and finding.kind == "betting too thin":
        evidence = f"{finding.evidence} That leaves too few strong hands among your checks."
        finding = replace(
            finding,
            kind="weak checking range",
            evidence=evidence,
            fix=f"{finding.fix} Check the rest.",
        )
    if met == "check":
        told = "attacks your checks with" if answer == "bet" else "checks behind you with"
        return finding, f"{told} {hands}"
    if answer == "fold":
        return finding, f"folds {hands} to your {met}s"
    return finding, f"{answer}s your {met}s with {hands}"


def _adjustments(
    state: State, counter: CounterPlay, equilibrium: Equilibrium
) -> dict[tuple[Kind, Kind], Floats]:
    """What each hand of the opponent's gains by a new answer, by the player's action and that answer."""
    gains: dict[tuple[Kind, Kind], Floats] = {}
    for action, after in zip(state.menu, state.children, strict=True):
        if (options := counter.options.get(after.key)) is None or after.street != state.street:
            continue
        usual = (equilibrium.strategy(after) * options).sum(0)
        gain = equilibrium.own_reach(after) * (options.max(0) - usual)
        for at, answer in enumerate(after.menu):
            change = action.kind, answer.kind
            gains[change] = gains.get(change, 0 * gain) + gain * (options.argmax(0) == at)
    return gains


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
        return f"bluffs more with {Buckets(deal[before.seat]).spoken(more, 'and')}"
    this = before.menu.index(state.line[-1])
    if (weak & (equilibrium.strategy(before)[this] > 0) & (options[this] < options.max(0))).any():
        return "stops bluffing with this bet"
    return ""
