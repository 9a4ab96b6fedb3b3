"""Words the main reason for a gap in EV when no cards are to come, in at most two figures."""

from __future__ import annotations

import numpy as np

from solver.game.betting import Kind
from trainer.grading.explain import causes
from trainer.grading.explain.causes import SMALLEST_EFFECT
from trainer.grading.explain.contrast import Contrast
from trainer.grading.explain.gap import LEADS, Cause, Side, chance_of, gap_by_cause
from trainer.records.decision import Option
from trainer.records.grades import NOISE
from trainer.records.wording import card_name, how_often, share, shares_apart

_HANDS: dict[Side, str] = {"worse": "worse hands", "tied": "equal hands", "better": "better hands"}


def for_call(contrast: Contrast) -> str:
    if contrast.is_assumed and not contrast.held @ (contrast.lead < 0):
        return "none of its hands that play this way beats you"
    if contrast.equity > 1 - NOISE:
        return "you beat every hand that the villain plays this way"
    if not contrast.held @ (contrast.lead < 0):
        return "nothing that the villain plays this way beats you"
    if contrast.equity <= contrast.state.pot_odds and not contrast.call_ends_hand:
        return f"{causes.what_it_beats(contrast)}, but the later betting makes up for the price"
    return causes.for_catching(contrast, is_call=True)


def for_fold(contrast: Contrast) -> str:
    if contrast.equity < NOISE:
        if contrast.is_assumed:
            return "all of its hands that play this way beat you"
        return "every hand that the villain plays this way beats you"
    if contrast.equity >= contrast.state.pot_odds and not contrast.call_ends_hand:
        return f"{causes.what_it_beats(contrast)}, and more bets are coming, which cost too much"
    return causes.for_catching(contrast, is_call=False)


def for_wager(contrast: Contrast, wager: Option, passive: Option) -> str:
    cause = _main(gap_by_cause(contrast, wager, passive))
    side, answer = cause
    if answer == "fold":
        if contrast.is_bluff(wager) and (told := causes.for_bluff(contrast, wager, passive)):
            return told
        if side != "worse":
            return f"{_does(contrast, wager, cause)}, and you take the whole pot"
        if passive.kind == "fold":
            return f"{_does(contrast, wager, cause)}, and you take the pot"
        return "worse hands fold now, and lose their chance to bluff you out of the pot"
    if side == "worse":
        gain = "and then you win a big pot" if answer == "raise" else "so you get paid"
        return f"{_does(contrast, wager, cause)}, {gain}"
    if passive.kind == "check" and contrast.state.street == contrast.state.rules.streets - 1:
        return f"it keeps the price low, since {_HANDS[side]} would cost you more after a check"
    return f"{_HANDS[side]} cost you less this way than if you {passive.kind} and play on"


def against_wager(contrast: Contrast, wager: Option, passive: Option) -> str:
    parts = gap_by_cause(contrast, passive, wager)
    side, answer = cause = _main(parts)
    answers, noun = contrast.answers(wager), wager.kind
    if side == "worse" and answer != "raise":
        if passive.kind == "check":
            now = "a bet would only make them fold" if answer == "fold" else "a bet wins less"
            return f"give worse hands the chance to bet into you, since {now}"
        return "keep worse hands in, since they pay you more later than they would to a raise"
    if side == "tied" and answer != "raise":
        return f"a {noun} wins less from equal hands than waiting does"
    if contrast.is_bluff(wager) and (told := causes.against_bluff(contrast, wager, passive)):
        return told
    paid = -parts[Cause("worse", "call")]
    raised = sum(gain for each, gain in parts.items() if each.answer == "raise")
    if answer == "raise" and raised > paid > NOISE * contrast.state.pot:
        return f"worse hands do call a {noun}, but being raised costs you more than they pay"
    if answer == "raise" and (side != "better" or answers.worse):
        return f"a {noun} gets raised {share(answers.raises)} of the time, which costs too much"
    if answers.worse < NOISE:
        return f"no worse hand calls a {noun}, so you would only lose more to better ones"
    if answers.better > answers.worse:
        better, worse = shares_apart(answers.better, answers.worse)
        return (
            f"it is too weak to {noun} for value. Better hands stay in {better} of the time, "
            f"and worse ones only {worse}"
        )
    return f"{_does(contrast, wager, cause)} if you {noun}, which costs more than you gain"


def for_size(contrast: Contrast, good: Option, bad: Option) -> str:
    """Return a sentence on why the good size is better. The caller has already named the size."""
    parts = gap_by_cause(contrast, good, bad)
    # A hand that is ahead either folds or stays, and the player cares little how it stays.
    parts[Cause("better", "call")] += parts.pop(Cause("better", "raise"), 0.0)
    side, answer = _main(parts)
    is_smaller = good.chips < bad.chips
    answers: tuple[Kind, ...] = (answer,)
    if side == "better" and answer == "call":
        if is_smaller:
            stays = chance_of(contrast, bad, side, "call", "raise")
            return f"Your size loses more to better hands, which stay in {share(stays)} of the time"
        answers = ("fold",)
    with_good, with_bad = (chance_of(contrast, each, side, *answers) for each in (good, bad))
    hands, verb = _HANDS[side].capitalize(), answers[0]
    if with_good > with_bad + SMALLEST_EFFECT / 10 and (side == "worse" or verb == "fold"):
        gain = ", and those raises pay you" * (verb == "raise")
        return f"{hands} {reply_by_size(verb, with_good, with_bad)}{gain}"
    if side == "worse" and with_good > NOISE and not is_smaller:
        return f"{hands} still {verb} {share(with_good)} of the time, and they pay more"
    if side == "worse" and is_smaller and with_good > NOISE and verb == "call":
        return "Worse hands then pay you more over the rest of the hand"
    raises = [contrast.answers(each).raises for each in (bad, good)]
    if raises[0] > raises[1] + SMALLEST_EFFECT:
        return f"Your size gets raised more, {share(raises[0])} of the time"
    if answer == "raise":
        return "You then do better when the villain raises"
    return f"It does better against {_HANDS[side]} in the betting that follows"


def reply_by_size(reply: Kind, to_good: float, to_bad: float) -> str:
    """Say how much more often the better size gets a reply than the player's does."""
    (more, less), to = shares_apart(to_good, to_bad), " to" * (reply == "fold")
    yours = f"but{to} yours only {less}" if to_bad > NOISE else f"but never{to} yours"
    return f"{reply}{to} that size {more} of the time, {yours}"


def for_tie(contrast: Contrast) -> str:
    if (wager := contrast.wager) is None:
        return f"{causes.what_it_beats(contrast)}, and a call just breaks even"
    if not contrast.is_bluff(wager):
        return merits(contrast, wager, contrast.counterpart(wager))
    return f"{causes.for_some_bluffs(contrast, wager)}, and the folds just pay for a bluff"


def merits(contrast: Contrast, wager: Option, passive: Option) -> str:
    """Name the main advantage of each of two actions that earn the same."""
    parts = gap_by_cause(contrast, wager, passive)
    gain, loss = _main(parts), min(parts, key=parts.__getitem__)
    if min(parts[gain], -parts[loss]) < NOISE * contrast.state.pot:
        return "each kind of hand pays you the same either way"
    if gain.answer == "fold":
        gains = f"folds out {_HANDS[gain.side]}"
    elif gain.side == "worse":
        gains = f"gets {'raised' if gain.answer == 'raise' else 'called'} by worse hands"
    else:
        gains = f"costs less against {_HANDS[gain.side]}"
    if passive.kind == "fold":
        waits = "risks nothing"
    elif loss.side != "worse":
        waits = (
            "loses less to better hands" if loss.side == "better" else "wins more from equal hands"
        )
    elif loss.answer == "raise":
        waits = "avoids a bluff-raise"
    elif contrast.chance_of(passive.action, "bet") @ (contrast.lead > 0) > NOISE:
        waits = "lets worse hands bet"
    else:
        waits = "keeps worse hands in"
    return f"a {wager.kind} {gains}, a {passive.kind} {waits}"


def _main(parts: dict[Cause, float]) -> Cause:
    return max(parts, key=lambda cause: parts[cause])


def _does(contrast: Contrast, wager: Option, cause: Cause) -> str:
    """Say how the villain replies: one toy card by name, or several as a share of its range."""
    side, answer = cause
    chances = contrast.chance_of(wager.action, answer) * (contrast.lead == LEADS[side])
    indices = np.flatnonzero(chances > NOISE)
    if len(indices) == 1 and not contrast.buckets.is_bucketed:
        takes = float(chances[indices[0]] / contrast.held[indices[0]])
        return f"the {card_name(contrast.theirs[indices[0]].name)} {answer}s {how_often(takes)}"
    told = f"{_HANDS[side]} {answer} {share(float(chances.sum()))} of the time"
    is_named = side != "tied" and chances.any()
    return f"{told}, above all {contrast.example(chances)}" if is_named else told
