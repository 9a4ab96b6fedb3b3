"""The parts of the arithmetic that differ with cards to come."""

from __future__ import annotations

from collections.abc import Iterator

from solver.game.betting import Action
from solver.holdem.cards import CARDS, FULL_BOARD
from trainer.grading.explain.contrast import Contrast
from trainer.grading.explain.gap import checked_down, equity_against, hit_at, outs_of
from trainer.records.decision import Option
from trainer.records.grades import NOISE, Outcome
from trainer.records.wording import action_name, after_rake, percent

_SIDES = {1: "Worse", 0: "Equal", -1: "Better"}


def standing(contrast: Contrast) -> str:
    return (
        f"You are ahead now {percent(float(contrast.held @ (contrast.lead > 0)))} of the time. "
        "Your equity (share of the pot, if the cards were dealt out with no more betting) is "
        f"{percent(contrast.equity)}."
    )


def outcomes(contrast: Contrast, action: Action) -> Iterator[Outcome]:
    """List the outcomes by the villain's reply and, for a draw, by whether the next card hits."""
    after = contrast.state.after(action)
    for branch in contrast.branches(action):
        answer, chance = branch.answer, float(branch.chance.sum())
        then, total = after.after(answer) if answer else after, float(branch.chance @ branch.worth)
        event = f"Villain {answer.kind}s" if answer else ""
        if answer and answer.is_wager:
            reply = contrast.best_at(then).line[-1].kind
            event += f" {action_name(answer).split()[-1]}, and you {reply}"
        if answer and answer.kind == "fold":
            for lead, side in _SIDES.items():
                if folds := float(branch.chance @ (contrast.lead == lead)):
                    yield Outcome(f"{side} hands fold", folds, total / chance)
        elif hit := hit_at(contrast, then, branch.chance):
            hits, you = chance * hit.chance, f"{event}, and you" if event else "You"
            yield Outcome(f"{you} hit an out", hits, hit.worth)
            yield Outcome(
                f"{you} miss", chance - hits, (total - hits * hit.worth) / (chance - hits)
            )
        else:
            rest = "The cards are dealt out" if then.is_over else "The hand goes on"
            yield Outcome(event or rest, chance, total / chance)


def draw(contrast: Contrast) -> str:
    if not (outs := len(outs_of(contrast))):
        return ""
    board = contrast.state.board
    unseen = len(CARDS) - len(board) - len(contrast.mine.cards)
    told = (
        f"{outs} of the {unseen} cards that you cannot see make your straight or flush: "
        f"{percent(outs / unseen)} on the next card"
    )
    if len(board) == FULL_BOARD - 1:
        return f"{told}."
    misses = (1 - outs / unseen) * (1 - outs / (unseen - 1))
    return f"{told}, and {percent(1 - misses)} if you get to see both."


def later_betting(contrast: Contrast) -> str:
    """Compare a check or call with a showdown now, to show implied odds or unrealised equity."""
    state = contrast.state
    option = contrast.verdict.options[bool(state.to_call)]
    if state.after(option.action).is_over or contrast.equity < NOISE:
        return ""
    direct, pot = checked_down(contrast), state.pot_to_win + state.to_call
    cost = f", less the {contrast.chips(state.to_call)} that it costs" if state.to_call else ""
    change = "adds" if option.ev >= direct else "costs you"
    return (
        f"With no more betting, a {option.kind} would be worth {contrast.chips(direct)}: "
        f"{percent(contrast.equity)} of {contrast.chips(pot)}{after_rake(state.rules)}{cost}. "
        f"The betting to come {change} "
        f"{contrast.chips(abs(option.ev - direct))}, which makes {contrast.chips(option.ev)}. So "
        f"you realise {max(option.ev + state.to_call, 0) / (contrast.equity * pot):.0%} "
        "of your equity."
    )


def when_called(contrast: Contrast, wager: Option) -> str:
    if not (calls := contrast.chance_of(wager.action, "call")).any():
        return ""
    equity = percent(equity_against(contrast, calls))
    return f" With cards to come it can do with fewer: when called, you have {equity} equity."
