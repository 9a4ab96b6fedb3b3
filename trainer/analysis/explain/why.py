"""The one line of why."""

from __future__ import annotations

from solver.words import listing
from trainer.analysis.explain.contrast import Answers, Contrast
from trainer.records.decision import Option
from trainer.records.grades import NOISE
from trainer.records.wording import action_name, percent, share

_SMALLEST_EFFECT = 0.01


def line_of_why(contrast: Contrast) -> str:
    chosen, wager = contrast.chosen, contrast.wager
    is_right_defence = contrast.state.to_call and not contrast.verdict.falls_short
    if wager is None or (is_right_defence and not chosen.action.is_wager):
        return _call_or_fold(contrast)
    if chosen.action.is_wager and contrast.other.action.is_wager:
        return _size_against_size(contrast, chosen, contrast.other)
    return _wager_or_not(contrast, wager)


def _call_or_fold(contrast: Contrast) -> str:
    equity = percent(contrast.equity)
    if not contrast.call_ends_hand:
        worth = contrast.chips(contrast.call_ev)
        return f"You have {equity} equity, and with bets to come a call is worth {worth}."
    needs = f"A call needs {percent(contrast.pot_odds)} equity and you have {equity}"
    unblocked = contrast.but_for_blockers((1 + contrast.against_each) / 2)
    if aside := _blockers_aside(contrast, contrast.equity, unblocked, contrast.pot_odds):
        return f"{needs}{aside}."
    beaten = (contrast.lead > 0) & (contrast.held > 0)
    wins = float(contrast.held @ beaten)
    if splits := float(contrast.held @ (contrast.lead == 0)):
        won = f"win {percent(wins)} of the time" if wins else "never win outright"
        return f"{needs}: you {won}, and split {percent(splits)}."
    if not wins or wins > 1 - NOISE:
        return f"{needs}: you beat {'everything' if wins else 'nothing here'}."
    if contrast.buckets.is_bucketed:
        most = contrast.buckets.names[contrast.buckets.total(contrast.held * beaten).argmax()]
        return f"{needs}: what you beat most often is {most}."
    return f"{needs}: you beat {contrast.hands(beaten, 'and')}."


def _size_against_size(contrast: Contrast, chosen: Option, best: Option) -> str:
    mine, theirs = contrast.answers(chosen), contrast.answers(best)
    size = action_name(best.action).split()[-1]
    if not (mine.better or theirs.better or mine.ties or theirs.ties):
        if not mine.worse:
            return f"Every worse hand folds to that; against {size}, {share(theirs.worse)} stay in."
        first, second = (contrast.chips(option.chips) for option in (chosen, best))
        paid = f"{first} chips get paid {share(mine.worse)} of the time"
        return f"Nothing beats you: {paid}; {second} get paid {share(theirs.worse)}."
    needs, best_needs = (contrast.folds_to_tie(option) for option in (chosen, best))
    if _is_bluff(contrast, mine) and _is_bluff(contrast, theirs) and needs and best_needs:
        instead = f"{size} gets {percent(theirs.folds)} and needs {percent(best_needs)}"
        return f"It gets {percent(mine.folds)} folds and needs {percent(needs)}; {instead}."
    has_ties = bool(mine.ties or theirs.ties)
    stay = f"{share(mine.worse)} of the time, better {share(mine.better)}"
    stay += f", ties {share(mine.ties)}" * has_ties
    instead = listing(
        [*map(share, (theirs.worse, theirs.better, theirs.ties)[: 2 + has_ties])], "and"
    )
    return f"Worse hands stay in {stay}; at {size}, {instead}."


def _wager_or_not(contrast: Contrast, wager: Option) -> str:
    answers, name = contrast.answers(wager), action_name(wager.action).capitalize()
    instead = f"a {contrast.passive.kind} is worth {contrast.chips(contrast.passive.ev)}"
    if answers.folds > 1 - 1e-9:
        return f"{name} makes every hand fold, and wins {contrast.chips(wager.ev)}; {instead}."
    if _is_bluff(contrast, answers) and (needs := contrast.folds_to_tie(wager)):
        unblocked = contrast.but_for_blockers(contrast.folds_to(wager))
        gets = percent(answers.folds) + _blockers_aside(contrast, answers.folds, unblocked, needs)
        level = f"{percent(needs)} folds to match a {contrast.passive.kind}"
        return f"{name} needs {level}; it gets {gets}."
    if not (answers.worse or answers.ties):
        beaten = f"meets better hands {share(answers.better)} of the time"
        return f"{name} folds out all you beat, and {beaten}."
    ties = f", ties {share(answers.ties)}" * bool(answers.ties)
    if not answers.better:
        return f"{name} keeps worse hands in {share(answers.worse)} of the time{ties}; {instead}."
    raised = f", and is raised {share(answers.raises)}" if answers.raises else ""
    meets = f"{share(answers.worse)} of the time, better {share(answers.better)}{ties}"
    return f"{name} meets worse hands {meets}{raised}."


def _is_bluff(contrast: Contrast, answers: Answers) -> bool:
    """Whether it is folds that the bet is after."""
    is_seldom_paid = answers.worse <= (answers.better + answers.ties) / 10
    return is_seldom_paid and (contrast.equity < 0.5 or bool(answers.ties))


def _blockers_aside(contrast: Contrast, actual: float, unblocked: float, needed: float) -> str:
    """Worth saying on a river, where the blockers make up most of the margin."""
    is_telling = abs(actual - unblocked) > max(abs(unblocked - needed), _SMALLEST_EFFECT)
    is_told = is_telling and contrast.buckets.is_bucketed
    return f" ({percent(unblocked)} but for your blockers)" if is_told else ""
