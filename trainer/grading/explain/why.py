"""Writes a verdict's one-line explanation: what to do, and then one reason."""

from __future__ import annotations

from typing import Protocol

from trainer.grading.explain import early_reasons, reasons
from trainer.grading.explain.contrast import Contrast
from trainer.grading.explain.gap import outs_of
from trainer.records.decision import Option
from trainer.records.wording import card_name, of_pot

_DOING = {
    "check": "checking",
    "fold": "folding",
    "call": "calling",
    "bet": "betting",
    "raise": "raising",
}


class _Reasons(Protocol):
    def for_call(self, contrast: Contrast) -> str: ...
    def for_fold(self, contrast: Contrast) -> str: ...
    def for_tie(self, contrast: Contrast) -> str: ...
    def for_wager(self, contrast: Contrast, wager: Option, passive: Option) -> str: ...
    def against_wager(self, contrast: Contrast, wager: Option, passive: Option) -> str: ...
    def for_size(self, contrast: Contrast, good: Option, bad: Option) -> str: ...


def _reasons_for(contrast: Contrast) -> _Reasons:
    if contrast.has_cards_to_come:
        return early_reasons
    return reasons


def line_of_why(contrast: Contrast) -> str:
    verdict, chosen, other = contrast.verdict, contrast.chosen, contrast.other
    if verdict.grade != "correct":
        return _advice(contrast, other, chosen)
    if verdict.mix and {chosen.kind, other.kind} <= {each.kind for each in verdict.mixed}:
        return _mix(contrast)
    if chosen.ev - other.ev > contrast.tolerance:
        return _advice(contrast, chosen, other)
    if other.ev - chosen.ev > contrast.tolerance:
        gap = of_pot(other.ev - chosen.ev, verdict.starting_pot)
        return f"Close enough: {_DOING[other.kind]} earns only {gap} more."
    return _tie(contrast)


def _advice(contrast: Contrast, good: Option, bad: Option) -> str:
    reasons = _reasons_for(contrast)
    if good.action.is_wager and bad.action.is_wager:
        way = "big" if bad.chips > good.chips else "small"
        do = "go all-in" if good.all_in else f"{good.kind} {_size(good)}"
        return f"Too {way}: {do}. {reasons.for_size(contrast, good, bad)}."
    if good.action.is_wager:
        return f"{_wager(contrast, good)}: {reasons.for_wager(contrast, good, bad)}."
    if bad.action.is_wager:
        do = "Just call" if good.kind == "call" else _with_card(contrast, good.kind)
        return f"{do}: {reasons.against_wager(contrast, bad, good)}."
    if good.kind == "fold":
        return f"{_with_card(contrast, 'fold')}: {reasons.for_fold(contrast)}."
    if contrast.verdict.grade_for(good.ev) != "correct":
        return f"Don't fold: {reasons.for_call(contrast)}. Raising is better still."
    return f"{_with_card(contrast, 'call')}: {reasons.for_call(contrast)}."


def _size(wager: Option) -> str:
    return f"{wager.percent:.0f}% of the pot"


def _with_card(contrast: Contrast, verb: str) -> str:
    if contrast.buckets.is_bucketed:
        return verb.capitalize()
    joined = f"{verb} with" if verb in ("call", "raise", "bluff", "bluff-raise") else verb
    return f"{joined.capitalize()} your {card_name(contrast.mine.name)}"


def _wager(contrast: Contrast, wager: Option) -> str:
    """Advise the bet. Its size is named unless the player chose it or there is only one."""
    verb: str = wager.kind
    if contrast.is_bluff(wager):
        verb = _bluff(contrast, wager)
    sizes = sum(each.action.is_wager for each in contrast.verdict.options)
    if wager.all_in and verb in ("bet", "raise"):
        return "Go all-in"
    if wager is contrast.chosen or sizes == 1:
        return _with_card(contrast, verb)
    return f"{verb.capitalize()} {'all-in' if wager.all_in else _size(wager)}"


def _bluff(contrast: Contrast, wager: Option) -> str:
    semi = "semi-" * bool(contrast.has_cards_to_come and outs_of(contrast))
    return f"{semi}bluff" + "-raise" * (wager.kind == "raise")


def _mix(contrast: Contrast) -> str:
    chosen, other = contrast.chosen, contrast.other
    kinds = {chosen.kind, other.kind}
    same = "the same" if abs(chosen.ev - other.ev) <= contrast.tolerance else "nearly the same"
    if kinds == {"fold", "call"}:
        return (
            f"Call some of the time: it earns {same} as folding. Always fold and the villain can "
            "bluff freely; always call and its good hands get paid."
        )
    assert contrast.wager is not None
    wager, passive = contrast.wager, other if chosen.action.is_wager else chosen
    if contrast.has_cards_to_come:
        verb = _bluff(contrast, wager) if contrast.is_bluff(wager) else wager.kind
        merits = early_reasons.merits(contrast, wager, passive)
        return f"{verb.capitalize()} some of the time: {merits}, and they earn {same}."
    if not contrast.is_bluff(wager):
        first, second = sorted(kinds)
        return (
            f"{first.capitalize()} some of the time and {second} the rest: they earn {same}, "
            "and doing both keeps the villain from reading your hand."
        )
    verb = _bluff(contrast, wager).capitalize()
    return (
        f"{verb} some of the time: it earns {same} as {_DOING[passive.kind]}. Never bluff and "
        "your good hands go unpaid; always bluff and you get called."
    )


def _tie(contrast: Contrast) -> str:
    """The two earn the same, but the equilibrium does not mix them."""
    chosen, other, usual = contrast.chosen, contrast.other, contrast.verdict.usual
    if usual and usual.kind != chosen.kind and contrast.verdict.grade_for(usual.ev) == "correct":
        return (
            f"That is fine{' against this villain' * (not contrast.is_assumed)}, "
            f"but prefer {_DOING[usual.kind]}: "
            f"an opponent who adapts could punish a habit of {_DOING[chosen.kind]} here."
        )
    doing, instead = _DOING[chosen.kind].capitalize(), _DOING[other.kind]
    reason = _reasons_for(contrast).for_tie(contrast)
    return f"{doing} is fine: {reason}, so {instead} earns the same."
