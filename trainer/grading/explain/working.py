"""The arithmetic behind a verdict."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

import numpy as np

from solver.game.betting import Action
from solver.holdem.cards import CARDS, FULL_BOARD
from trainer.grading.explain.contrast import Branch, Contrast
from trainer.grading.explain.gap import checked_down, equity_against, hit_at, outs_of
from trainer.records.decision import Option
from trainer.records.grades import NOISE, Outcome, Working
from trainer.records.wording import action_name, after_rake, percent, rake_in_words, share

_WIDEST_EVENT = 42  # so that its sum fits 80 columns
_GIVING_UP = (Outcome("You give up the pot", 1.0, 0.0),)
_SIDES = {1: "Worse", 0: "Equal", -1: "Better"}


def working(contrast: Contrast) -> Iterator[Working]:
    held, wager = contrast.buckets.total(contrast.held), contrast.wager
    names = contrast.buckets.names
    shares = ", ".join(f"{names[at]} {percent(held[at])}" for at in np.flatnonzero(held))
    is_early = contrast.has_cards_to_come
    standing = f"Your equity (share of the pot at a showdown) is {percent(contrast.equity)}."
    if is_early:
        standing = (
            f"You are ahead now {percent(float(contrast.held @ (contrast.lead > 0)))} of the time. "
            "Your equity (share of the pot, if the cards were dealt out with no more betting) is "
            f"{percent(contrast.equity)}."
        )
    holds = "is assumed to hold" if contrast.is_assumed else "holds"
    yield Working(f"The villain {holds}", f"{shares}. {standing}")
    for option in (contrast.chosen, contrast.other):
        marked = contrast.verdict.marks(option)
        heading = action_name(option.action).capitalize() + (f" ({marked})" if marked else "")
        outcomes = (_early_outcomes if is_early else _outcomes)(contrast, option.action)
        yield Working(heading, outcomes=_GIVING_UP if option.kind == "fold" else tuple(outcomes))
    flip = _flip_of_wager(contrast, wager) if wager else _flip_of_call(contrast)
    # The price matters to a hand that can lose, and a rate of folds to one that wants them.
    has_price = contrast.state.to_call and NOISE < contrast.equity < 1 - NOISE
    parts = {
        "Rake": _rake(contrast),
        "Your draw": _draw(contrast) if is_early else "",
        "Pot odds": _pot_odds(contrast) if has_price else "",
        "Later betting": _later_betting(contrast) if is_early else "",
        "Break-even": _break_even(contrast, wager) if wager and contrast.is_bluff(wager) else "",
        "Blocker": _blocker(contrast),
        "What would change it": f"{flip} {_flip_by_size(contrast)}".strip(),
    }
    yield from (Working(heading, text) for heading, text in parts.items() if text)


def _outcomes(contrast: Contrast, action: Action) -> Iterator[Outcome]:
    for branch in contrast.branches(action):
        alike = np.array([branch.worth / contrast.state.rules.pot, branch.takes]).round(7).T
        if contrast.buckets.is_bucketed:
            alike = contrast.lead[:, None]
        groups: dict[tuple[float, ...], list[int]] = {}
        for at in np.flatnonzero(branch.chance).tolist():
            groups.setdefault(tuple(alike[at]), []).append(at)
        for indices in groups.values():
            chance = float(branch.chance[indices].sum())
            worth = float(branch.chance[indices] @ branch.worth[indices]) / chance
            yield Outcome(_event(contrast, branch, indices), chance, worth)


def _event(contrast: Contrast, branch: Branch, indices: list[int]) -> str:
    among, answer = np.zeros(len(branch.takes), dtype=bool), branch.answer
    among[indices] = True
    size = f" {action_name(answer).split()[-1]}" if answer and answer.is_wager else ""
    if contrast.buckets.is_bucketed:
        kind = ("A tie", "Worse", "Better")[int(contrast.lead[indices[0]])]
        did = f" {answer.kind}s{size}" if answer else ""
        texts = (f"{kind}{did}: {contrast.hands(among, most=most)}" for most in (3, 2, 1))
        return next((text for text in texts if len(text) <= _WIDEST_EVENT), kind + did)
    hands = contrast.hands(among)
    if answer is None:
        return f"It has {hands}"
    takes = float(branch.takes[indices[0]])
    how_often = f" ({share(takes)} of the time)" if takes < 1 - NOISE else ""
    return f"{hands} {answer.kind}s{size}{how_often}"


def _pot_odds(contrast: Contrast) -> str:
    state = contrast.state
    return (
        f"You pay {contrast.chips(state.to_call)} for a pot of "
        f"{contrast.chips(state.pot_to_win + state.to_call)}{after_rake(state.rules)}, "
        f"so you need {percent(state.pot_odds)} equity. You have {percent(contrast.equity)}."
    ) + ("" if contrast.call_ends_hand else " With bets to come, that is only a guide.")


def _rake(contrast: Contrast) -> str:
    if not (rules := contrast.state.rules).is_raked:
        return ""
    return f"The house takes {rake_in_words(rules)}. Every amount here is after that rake."


def _break_even(contrast: Contrast, wager: Option) -> str:
    state = contrast.state
    return (
        f"{action_name(wager.action).capitalize()} risks {contrast.chips(wager.chips)} to win "
        f"{contrast.chips(state.pot_to_win)}{after_rake(state.rules)}, so as a pure bluff it needs "
        f"{percent(wager.chips / (wager.chips + state.pot_to_win))} folds. "
        f"It gets {percent(contrast.answers(wager).folds)}."
    ) + (_when_called(contrast, wager) if contrast.has_cards_to_come else "")


def _blocker(contrast: Contrast) -> str:
    if not (removed := contrast.but_for_blockers(contrast.blocked.astype(float))):
        return ""
    if contrast.wager and contrast.is_bluff(contrast.wager):
        effect, counted = "it folds {} of the time", contrast.folds_to(contrast.wager)
    elif contrast.has_cards_to_come:
        effect, counted = "you are ahead {} of the time", contrast.against_each.clip(0)
    else:
        effect, counted = "your equity is {}", (1 + contrast.against_each) / 2
    unblocked = contrast.but_for_blockers(counted)
    now, otherwise = percent(float(contrast.held @ counted)), percent(unblocked)
    if now == otherwise or contrast.equity > 1 - NOISE:
        return ""
    told = (
        f"Holding {contrast.mine.name} rules out {percent(removed)} of the villain's hands, "
        f"so {effect.format(now)} instead of {otherwise}."
    )
    if len(contrast.mine.cards) == 1:
        return told
    taken = {card: contrast.blocked_by(card) for card in contrast.mine.cards}
    card = max(taken, key=lambda each: abs(taken[each] @ (counted - unblocked)))
    return f"{told} {card} matters most: it blocks {contrast.buckets.words(taken[card], 'and')}."


def _flip_of_wager(contrast: Contrast, wager: Option) -> str:
    folds, passive = contrast.answers(wager).folds, contrast.passive
    if folds > 1 - NOISE:
        return ""
    if (tie := contrast.folds_to_tie(wager, passive)) is None:
        if wager.ev < passive.ev:
            return ""
        doing = "Betting" if wager.kind == "bet" else "Raising"
        return (
            f"{doing} is never worse than {passive.kind}ing here, however often the villain folds."
        )
    way = "more" if wager.ev < contrast.state.pot_to_win else "less"
    return (
        f"{action_name(wager.action).capitalize()} beats a {passive.kind} if the villain folds "
        f"{way} than {percent(tie)} of the time (with the same hands staying in). "
        f"It folds {percent(folds)}."
    )


def _flip_of_call(contrast: Contrast) -> str:
    equity, state = contrast.equity, contrast.state
    if not contrast.call_ends_hand or not NOISE < equity < 1 - NOISE:
        return ""
    rules, before = state.rules, state.pot - state.to_call
    if equity >= 0.5 and rules.is_raked and rules.rake_cap > before:
        return ""  # The rake grows with the bet, so that some sizes could make a fold right.
    if equity >= 0.5:
        return "While you have at least 50% equity, no size of bet could make a fold right."
    # The call breaks even either at the full rate of rake or at its cap, whichever allows more.
    kept = equity * (1 - rules.rake)
    at_cap = equity / (1 - 2 * equity) * (before - rules.rake_cap)
    most = contrast.chips(max(kept / (1 - 2 * kept) * before, at_cap))
    price = contrast.chips(state.to_call)
    return f"Against this range, a call is right up to a price of {most}. It costs {price}."


def _flip_by_size(contrast: Contrast) -> str:
    curve, passive = contrast.verdict.curve, contrast.passive
    level = passive.ev + 10 * NOISE * contrast.state.rules.pot
    if not curve or curve[-1][1] > level:
        return ""
    ends = [
        x0 + (x1 - x0) * (y0 - level) / (y0 - y1)
        for (x0, y0), (x1, y1) in itertools.pairwise(curve)
        if y0 > level >= y1
    ]
    sizes = f"above about {ends[-1]:.0f}% of the pot " if ends else ""
    return f"No size {sizes}does better than a {passive.kind}."


# With cards to come


def _early_outcomes(contrast: Contrast, action: Action) -> Iterator[Outcome]:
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


def _draw(contrast: Contrast) -> str:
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


def _later_betting(contrast: Contrast) -> str:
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


def _when_called(contrast: Contrast, wager: Option) -> str:
    if not (calls := contrast.chance_of(wager.action, "call")).any():
        return ""
    equity = percent(equity_against(contrast, calls))
    return f" With cards to come it can do with fewer: when called, you have {equity} equity."
