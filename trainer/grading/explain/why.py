"""Writes a verdict's one-line explanation: what to do, and then one reason."""

from __future__ import annotations

from typing import Protocol

from trainer.grading.explain import causes, early_reasons, reasons
from trainer.grading.explain.contrast import Contrast
from trainer.grading.explain.gap import outs_of
from trainer.records.decision import Option
from trainer.records.grades import NOISE, grade_of
from trainer.records.wording import card_name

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
    def merits(self, contrast: Contrast, wager: Option, passive: Option) -> str: ...
    def for_size(self, contrast: Contrast, good: Option, bad: Option) -> str: ...


def _reasons_for(contrast: Contrast) -> _Reasons:
    if contrast.has_cards_to_come:
        return early_reasons
    return reasons


def line_of_why(contrast: Contrast) -> str:
    verdict, chosen, other = contrast.verdict, contrast.chosen, contrast.other
    if verdict.grade != "correct":
        return _advice(contrast, other, chosen)
    is_apart = grade_of(abs(chosen.ev - other.ev) / verdict.starting_pot) != "correct"
    if verdict.is_too_close and is_apart:
        good, bad = (chosen, other) if chosen.ev > other.ev else (other, chosen)
        return f"{_advice(contrast, good, bad)} That is likely, but not proved."
    if verdict.mix and {chosen.kind, other.kind} <= {each.kind for each in verdict.mixed}:
        return _mix(contrast)
    if chosen.ev - other.ev > contrast.tolerance:
        return _advice(contrast, chosen, other)
    if other.ev - chosen.ev > contrast.tolerance:
        return f"Close enough, but {other.kind}: {_reason(contrast, other, chosen)}."
    if verdict.is_exploit and verdict.margin and is_apart:
        return "It is too close to call: the gap is less than the error in pricing later streets."
    return _tie(contrast)


def _advice(contrast: Contrast, good: Option, bad: Option) -> str:
    if good.action.is_wager and bad.action.is_wager:
        way = "big" if bad.chips > good.chips else "small"
        do = "go all-in" if good.all_in else f"{good.kind} {_size(good)}"
        return f"Too {way}: {do}. {_reasons_for(contrast).for_size(contrast, good, bad)}."
    reason = _reason(contrast, good, bad)
    if good.action.is_wager:
        return f"{_wager(contrast, good)}: {reason}."
    if good.kind == "call" and bad.action.is_wager:
        return f"Just call: {reason}."
    if good.kind == "call" and contrast.verdict.grade_for(good.ev) != "correct":
        return f"Don't fold: {reason}. Raising is better still."
    return f"{_with_card(contrast, good.kind)}: {reason}."


def _reason(contrast: Contrast, good: Option, bad: Option) -> str:
    """Why one kind of action beats another."""
    reasons = _reasons_for(contrast)
    if good.action.is_wager:
        return reasons.for_wager(contrast, good, bad)
    if bad.action.is_wager:
        return reasons.against_wager(contrast, bad, good)
    return reasons.for_fold(contrast) if good.kind == "fold" else reasons.for_call(contrast)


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
    if (wager := contrast.wager) is None:
        if contrast.has_cards_to_come:
            return f"Call some of the time: {early_reasons.for_tie(contrast)}."
        return (
            f"Call some of the time: {causes.what_it_beats(contrast)}. Always fold and the villain "
            "can bluff freely; always call and its good hands get paid."
        )
    is_bluff, passive = contrast.is_bluff(wager), contrast.counterpart(wager)
    verb = (_bluff(contrast, wager) if is_bluff else wager.kind).capitalize()
    if is_bluff and not contrast.has_cards_to_come:
        return (
            f"{verb} some of the time: {causes.for_some_bluffs(contrast, wager)}. Never bluff and "
            "your good hands go unpaid; always bluff and you get called."
        )
    merits = _reasons_for(contrast).merits(contrast, wager, passive)
    same = "the same" if abs(wager.ev - passive.ev) <= contrast.tolerance else "nearly the same"
    return f"{verb} some of the time: {merits}, and they earn {same}."


def _tie(contrast: Contrast) -> str:
    """The two earn the same, but the equilibrium does not mix them."""
    chosen, other, usual = contrast.chosen, contrast.other, contrast.verdict.usual
    doing = _DOING[chosen.kind]
    if usual and usual.kind != chosen.kind and contrast.verdict.grade_for(usual.ev) == "correct":
        prefer = f"That is fine here, but prefer {_DOING[usual.kind]}"
        if others := causes.who_takes(contrast, chosen.kind):
            return f"{prefer}. Leave {doing} to {others}, or an opponent who adapts can punish it."
        return f"{prefer}: {causes.for_usual(contrast, usual)}."
    if (wager := contrast.wager) and contrast.answers(wager).folds > 1 - NOISE:
        reason = f"the villain always folds to a {wager.kind}"
    else:
        reason = _reasons_for(contrast).for_tie(contrast)
    return f"{doing.capitalize()} is fine, and so is {_DOING[other.kind]}: {reason}."
