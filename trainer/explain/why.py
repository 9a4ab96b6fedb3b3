"""The one line of why."""

from __future__ import annotations

from trainer.explain.contrast import Contrast, percent
from trainer.records import Option
from trainer.wording import action_name, share

_SMALLEST_EFFECT = 0.01


def line_of_why(contrast: Contrast) -> str:
    chosen, wager = contrast.chosen, contrast.wager
    is_sound_defence = contrast.state.to_call and not contrast.verdict.ev_lost
    if wager is None or (is_sound_defence and not chosen.action.is_wager):
        return _call_or_fold(contrast)
    if chosen.action.is_wager and contrast.other.action.is_wager:
        return _size_against_size(contrast, chosen, contrast.other)
    return _wager_or_not(contrast, wager)


def _call_or_fold(contrast: Contrast) -> str:
    equity = percent(contrast.equity)
    if not contrast.call_ends_hand:
        worth = contrast.chips(contrast.call_ev)
        return f"You have {equity} equity, and with bets to come a call is worth {worth}."
    beaten = (contrast.lead > 0) & (contrast.held > 0)
    if not beaten.any():
        victims = "nothing here"
    else:
        victims = contrast.hands(beaten, "and") if contrast.held[~beaten].any() else "everything"
    needed = percent(contrast.pot_odds)
    if contrast.pools.is_pooled:
        unblocked = contrast.but_for_blockers((1 + contrast.against_each) / 2)
        if aside := _blockers_aside(contrast.equity, unblocked, contrast.pot_odds):
            return f"A call needs {needed} equity and you have {equity}{aside}."
        if beaten.any() and contrast.held[~beaten].any():
            victims = (
                f"hands such as {contrast.pools.words(contrast.held * beaten, 'and', rest=False)}"
            )
    return f"A call needs {needed} equity and you have {equity}: you beat {victims}."


def _size_against_size(contrast: Contrast, chosen: Option, best: Option) -> str:
    mine, theirs = contrast.answers(chosen), contrast.answers(best)
    size = action_name(best.action).split()[-1]
    if not (mine.better or theirs.better):
        if not mine.worse:
            return f"Every worse hand folds to that; against {size}, {share(theirs.worse)} stay in."
        first, second = (contrast.chips(option.chips) for option in (chosen, best))
        paid = f"{first} chips get paid {share(mine.worse)} of the time"
        return f"Nothing beats you: {paid}; {second} get paid {share(theirs.worse)}."
    if not (mine.worse or theirs.worse) and contrast.equity < 0.5:
        first, second = (share(contrast.break_even(option)) for option in (chosen, best))
        instead = f"{size} gets {share(theirs.folds)} and needs {second}"
        return f"It gets {share(mine.folds)} folds and needs {first}; {instead}."
    instead = f"at {size}, {share(theirs.worse)} and {share(theirs.better)}"
    stay = f"{share(mine.worse)} of the time, better {share(mine.better)}"
    return f"Worse hands stay in {stay}; {instead}."


def _wager_or_not(contrast: Contrast, wager: Option) -> str:
    answers, name = contrast.answers(wager), action_name(wager.action).capitalize()
    instead = f"a {contrast.passive.kind} is worth {contrast.chips(contrast.passive.ev)}"
    if answers.folds > 1 - 1e-9:
        return f"{name} makes every hand fold, and wins {contrast.chips(wager.ev)}; {instead}."
    if not answers.worse and contrast.equity < 0.5:
        needs = share(contrast.break_even(wager))
        unblocked = contrast.but_for_blockers(contrast.folds_to(wager))
        aside = _blockers_aside(answers.folds, unblocked, contrast.break_even(wager))
        gets = share(answers.folds) + aside * contrast.pools.is_pooled
        return f"{name} needs {needs} folds and gets {gets}; {instead}."
    if not answers.worse:
        beaten = f"meets better hands {share(answers.better)} of the time"
        return f"{name} folds out all you beat, and {beaten}."
    if not answers.better:
        return f"{name} keeps worse hands in {share(answers.worse)} of the time; {instead}."
    raised = f", and is raised {share(answers.raises)}" if answers.raises else ""
    meets = f"{share(answers.worse)} of the time, better {share(answers.better)}"
    return f"{name} meets worse hands {meets}{raised}."


def _blockers_aside(actual: float, unblocked: float, needed: float) -> str:
    """Worth saying where the blockers make up most of the margin."""
    is_telling = abs(actual - unblocked) > max(abs(unblocked - needed), _SMALLEST_EFFECT)
    return f" ({percent(unblocked)} but for your blockers)" if is_telling else ""
