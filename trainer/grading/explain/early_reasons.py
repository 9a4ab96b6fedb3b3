"""The reasons for a verdict on a flop or turn. `reasons.py` has the same functions for a river.

Here a "worse hand" is one that is behind now, whatever it is drawing to.
"""

from __future__ import annotations

from solver.game.betting import Kind
from trainer.grading.explain import causes
from trainer.grading.explain.causes import SMALLEST_EFFECT
from trainer.grading.explain.contrast import Contrast
from trainer.grading.explain.gap import (
    Side,
    chance_of,
    checked_down,
    equity_against,
    gap_by_part,
    hit_at,
    main_part,
    outs_of,
    parts_of,
)
from trainer.grading.explain.reasons import reply_by_size
from trainer.records.decision import Option
from trainer.records.grades import NOISE
from trainer.records.wording import share

_STRONG = 0.7  # equity, at which a hand wants a big pot
_OFTEN = 0.15


def for_call(contrast: Contrast) -> str:
    you_have = _strength(contrast)
    if contrast.call_ends_hand:
        return f"{you_have}, and with no more betting you win often enough for this price"
    direct = checked_down(contrast)
    later = contrast.verdict.options[1].ev - direct
    when = "when you hit" if _is_paid_by_outs(contrast, direct) else "in the later betting"
    if direct <= 0:
        return f"{you_have}. That is short of the price, but you make it up {when}"
    if later > direct:
        return f"{you_have}. The price is right, and you win still more {when}"
    return f"{you_have}, and you win often enough for this price"


def for_fold(contrast: Contrast) -> str:
    if contrast.equity < NOISE:
        if contrast.is_assumed:
            return "you are drawing dead against all of its hands that play this way"
        return "you are drawing dead against every hand that the villain plays this way"
    weakness = _weakness(contrast)
    if not contrast.call_ends_hand and checked_down(contrast) >= 0:
        return f"{weakness}. The price is fair, but the bets to come cost you too much"
    if not contrast.call_ends_hand and outs_of(contrast):
        return f"{weakness}. Hitting does not win enough to cover this price"
    return f"{weakness}, so you win too seldom for this price"


def _strength(contrast: Contrast) -> str:
    """Where the equity of a hand that should call comes from."""
    beaten = contrast.held * (contrast.lead > 0)
    if beaten.sum() > 0.5:
        return "you are ahead of most of the villain's hands"
    if beaten.sum() > contrast.equity / 2 and not (outs_of(contrast) and contrast.is_behind):
        return f"you are still ahead of hands such as {contrast.example(beaten)}"
    if outs := len(outs_of(contrast)):
        return f"you have a draw with {outs} outs"
    if contrast.held @ (contrast.lead < 0) <= 0.5:
        return "most of the villain's hands do not beat you"
    return "you are behind now but can still improve"


def _weakness(contrast: Contrast) -> str:
    """What is wrong with a hand that should fold."""
    ahead = contrast.held * (contrast.lead < 0)
    if ahead.sum() <= 0.5:
        example = contrast.example(contrast.held * (1 - contrast.shares))
        return f"hands such as {example} often beat you by the river"
    outs = len(outs_of(contrast))
    draw = f"only {outs} outs" if outs else "no real draw"
    return f"you are usually behind, with {draw}"


def _is_paid_by_outs(contrast: Contrast, direct: float) -> bool:
    """Whether hitting the draw is where the later betting's gain comes from."""
    call = contrast.verdict.options[1]
    if (hit := hit_at(contrast, contrast.state.after(call.action), contrast.held)) is None:
        return bool(outs_of(contrast)) and contrast.is_behind
    return hit.chance * (hit.worth - contrast.state.pot_to_win) > (call.ev - direct) / 2


def for_wager(contrast: Contrast, wager: Option, passive: Option) -> str:
    answers, outs = contrast.answers(wager), len(outs_of(contrast))
    is_bluff, part = contrast.is_bluff(wager), main_part(contrast, wager, passive)
    if passive.kind == "fold" and not is_bluff:
        return f"{_strength(contrast)}, which is too much to give up"
    if part == "bluff" or (is_bluff and answers.folds > NOISE and passive.kind == "fold"):
        better = chance_of(contrast, wager, "better", "fold")
        folds = f"better hands fold {share(better)} of the time"
        if 2 * better < answers.folds:
            folds = f"the villain folds {share(answers.folds)} of the time"
        if is_bluff and outs and answers.folds < 1 - NOISE:
            return f"{folds}, and when called you still have {outs} outs"
        if is_bluff and (told := causes.for_bluff(contrast, wager, passive)):
            return told
        return f"{folds}, and you take the whole pot"
    if part == "protection":
        folding = contrast.chance_of(wager.action, "fold") * (contrast.lead > 0)
        aim = "deny free cards" if contrast.is_unmade else "protect your hand"
        return (
            f"{aim}. Worse hands fold {share(float(folding.sum()))} of the time, and they would "
            f"outdraw you {share(1 - equity_against(contrast, folding))} of the time"
        )
    if part == "called":
        if answers.worse <= answers.better:
            called = equity_against(contrast, contrast.chance_of(wager.action, "call"))
            return f"even when you are called you have {share(called)} equity"
        calls = contrast.chance_of(wager.action, "call") * (contrast.lead > 0)
        return (
            f"worse hands call {share(float(calls.sum()))} of the time, "
            f"above all {contrast.example(calls)}, so you get paid"
        )
    if part == "raised":
        return f"it gets raised {share(answers.raises)} of the time, and then you win a big pot"
    return _for_later(contrast, wager, passive)


def _for_later(contrast: Contrast, wager: Option, passive: Option) -> str:
    gained, lost = parts_of(contrast, wager)["later"], -parts_of(contrast, passive)["later"]
    if lost > gained:
        return (
            f"if you only {passive.kind}, the villain's bets often push you off your "
            f"{share(contrast.equity)} equity"
        )
    if not contrast.is_behind:
        return "build the pot now, so that your bets on later streets are bigger"
    if outs := len(outs_of(contrast)):
        return f"it builds a pot that pays you well when one of your {outs} outs comes"
    return "even when it is called, it sets up good bluffs on later cards"


def against_wager(contrast: Contrast, wager: Option, passive: Option) -> str:
    answers, noun = contrast.answers(wager), wager.kind
    gap = gap_by_part(contrast, passive, wager)
    if passive.kind == "fold":
        del gap["later"]  # A fold has no later betting to prefer.
    part = max(gap, key=gap.__getitem__)
    if part == "raised":
        raised = f"a {noun} gets raised {share(answers.raises)} of the time"
        if not _folds_to_raise(contrast, wager):
            return f"{raised}, which costs too much"
        return f"{raised}, and then you must give up your {'draw' if outs_of(contrast) else 'hand'}"
    if part == "later":
        return _for_waiting(contrast, wager, passive)
    if contrast.is_bluff(wager) and (told := causes.against_bluff(contrast, wager, passive)):
        return told
    stay = contrast.chance_of(wager.action, "call", "raise")
    example = contrast.example(stay * (1 - contrast.shares))
    return (
        f"the hands that stay in after a {noun}, such as {example}, leave you only "
        f"{share(equity_against(contrast, stay))} equity"
    )


def _for_waiting(contrast: Contrast, wager: Option, passive: Option) -> str:
    """Why the later betting goes better after a check or call."""
    outs, folds = len(outs_of(contrast)), contrast.answers(wager).folds
    if parts_of(contrast, passive)["later"] < -parts_of(contrast, wager)["later"]:
        if contrast.is_behind:
            return f"when a {wager.kind} is called, you seldom win the bigger pot later"
        return "keep the pot small, since your hand cannot stand big bets on later streets"
    bets = float(contrast.chance_of(passive.action, "bet").sum())
    if contrast.is_behind:
        is_free = passive.kind == "check" and contrast.state.after(passive.action).awaits_card
        see = "take the free card" if is_free else "see the next card cheaply"
        if outs:
            return f"{see}, and get paid when one of your {outs} outs comes"
        return f"{see}, since this hand does better by waiting for a good card to bet"
    play = "slow-play" if contrast.equity > _STRONG else "keep worse hands in"
    if bets > _OFTEN:
        return (
            f"{play}. The villain bets {share(bets)} of the time if you check, and that pays more"
        )
    if folds > _OFTEN:
        return (
            f"{play}. A {wager.kind} makes the villain fold {share(folds)} of the time, "
            "and those hands would pay you later"
        )
    return f"{play}, since the villain puts in more on later streets if you wait"


def _folds_to_raise(contrast: Contrast, wager: Option) -> bool:
    after = contrast.state.after(wager.action)
    raises = (each for each in contrast.branches(wager.action) if each.answer)
    commonest = max(raises, key=lambda b: b.chance.sum() * bool(b.answer and b.answer.is_wager))
    assert commonest.answer is not None
    return contrast.best_at(after.after(commonest.answer)).is_fold


def for_size(contrast: Contrast, good: Option, bad: Option) -> str:
    """Return a sentence on why the good size is better. The caller has already named the size."""
    part, is_smaller = main_part(contrast, good, bad), good.chips < bad.chips

    def more_often(side: Side, answer: Kind) -> str:
        with_good, with_bad = (chance_of(contrast, each, side, answer) for each in (good, bad))
        is_more = with_good >= with_bad + SMALLEST_EFFECT
        return reply_by_size(answer, with_good, with_bad) if is_more else ""

    if part == "bluff" and (told := more_often("better", "fold")):
        return f"Better hands {told}"
    if part == "protection" and (told := more_often("worse", "fold")):
        return f"Hands that could outdraw you {told}"
    if part == "raised":
        raises = [contrast.answers(each).raises for each in (bad, good)]
        if parts_of(contrast, good)["raised"] > 0 and raises[1] > raises[0]:
            return f"That size gets raised {share(raises[1])} of the time, and those raises pay you"
        if raises[0] > raises[1] + SMALLEST_EFFECT:
            return f"Your size gets raised more, {share(raises[0])} of the time"
        return "You then do better when the villain raises"
    if part == "called":
        gains, losses = (parts_of(contrast, each)["called"] for each in (good, bad))
        if gains < -losses:
            calls = contrast.chance_of(bad.action, "call")
            against = f"only {share(equity_against(contrast, calls))} equity"
            if is_smaller:
                return f"Your size risks more, and when it is called you have {against}"
            return f"Your size is called {share(float(calls.sum()))} of the time, with {against}"
        if told := more_often("worse", "call"):
            return f"Worse hands {told}"
        if not is_smaller and (calls_it := chance_of(contrast, good, "worse", "call")) > NOISE:
            return f"Worse hands still call {share(calls_it)} of the time, and they pay more"
        return "You then do better against the hands that call"
    if contrast.is_behind:
        return "That leaves you better placed for the betting on later cards"
    if not is_smaller:
        is_built = parts_of(contrast, good)["later"] > 0
        return (
            "That builds the pot for your bets on later streets"
            if is_built
            else "That leaves the villain fewer chances to push you off your hand later"
        )
    if contrast.equity > _STRONG:
        return "That keeps worse hands in, to pay you on later streets"
    return "That keeps the pot small for the streets to come"


def for_tie(contrast: Contrast) -> str:
    if (wager := contrast.wager) is None:
        return f"{_strength(contrast)}, yet a call only breaks even"
    return merits(contrast, wager, contrast.counterpart(wager))


def merits(contrast: Contrast, wager: Option, passive: Option) -> str:
    """Name the main advantage of each of the two actions in a mix."""
    is_strong, is_behind = contrast.equity > _STRONG, contrast.is_behind
    gains = {
        "bluff": "folds out better hands",
        "protection": "denies free cards" if contrast.is_unmade else "protects your hand",
        "called": "gets value",
        "raised": "invites a raise",
        "later": "takes the lead" if not is_strong else "builds the pot",
    }[main_part(contrast, wager, passive)]
    waits = "keeps worse hands in" if is_strong else "keeps the pot small"
    if is_behind:
        waits = "sees the next card cheaply"
    if passive.kind == "fold":
        waits = "risks nothing"
    elif main_part(contrast, passive, wager) == "raised":
        waits = "avoids a raise"
    return f"a {wager.kind} {gains}, a {passive.kind} {waits}"
