"""Finds what it is about this hand that decides a close action, and words it as a clause.

That a bluff gets too few folds, or a call too few wins, only restates the verdict. The cause is the
villain's flaw, what the hand beats, what its cards block, or which other hands do the job better.
Each function returns "" unless its cause holds.

A flaw or a blocker is named only if it moves the deciding figure by more than a point, and accounts
for most of the margin.
"""

from __future__ import annotations

import numpy as np

from solver.game.betting import Kind
from solver.game.payoffs import Floats, per_match
from solver.holdem.hand_names import class_step
from trainer.grading import hand_strength
from trainer.grading.buckets import Buckets
from trainer.grading.explain.contrast import Contrast
from trainer.grading.explain.gap import equity_against, outs_of
from trainer.grading.hand_strength import HandMask
from trainer.records.decision import Option
from trainer.records.grades import NOISE
from trainer.records.wording import share

SMALLEST_EFFECT = 0.01  # A change in a frequency or an equity that is worth naming.
_CLEAR_EFFECT = 0.03
_SELDOM = 0.2
_NEARLY_ALL = 0.9
# A hand must be ahead this often to want a showdown: on the river, and with cards to come.
_SHOWDOWN_VALUE, _EARLY_SHOWDOWN_VALUE = 0.05, 0.25


# Bluffs


def for_bluff(contrast: Contrast, wager: Option, passive: Option) -> str:
    """Why this hand bluffs. It is empty if no better hand folds."""
    folding = contrast.chance_of(wager.action, "fold") * (contrast.lead < 0)
    if folding.sum() < NOISE:
        return ""
    example = contrast.example(folding)
    if _flaw_in_folds(contrast, wager, passive) > 0:
        return f"this villain folds too often, even with {contrast.buckets.strongest(folding)}"
    if blocker := _blocker_of_bluff(contrast, wager, passive, 1):
        return f"{blocker}, so the villain folds more often"
    folds_out = f"a {wager.kind} can fold out {example}"
    if weakness := _weakness(contrast):
        return f"{weakness}, and {folds_out}"
    return f"{folds_out}, which beats you"


def for_some_bluffs(contrast: Contrast, wager: Option) -> str:
    """Why this hand is one of those that bluff part of the time, in a few words."""
    if weakness := _weakness(contrast):
        return weakness
    if card := _blocking_card(contrast, contrast.folds_to(wager), 1):
        return f"your {card} blocks hands that call"
    if contrast.chance_of(wager.action, "fold") @ (contrast.lead < 0) > NOISE:
        return f"a {wager.kind} folds out better hands"
    return f"a {wager.kind} wins only from folds"


def against_bluff(contrast: Contrast, wager: Option, passive: Option) -> str:
    staying = contrast.chance_of(wager.action, "call", "raise")
    if contrast.answers(wager).folds < NOISE:
        return "the villain never folds here, so a bluff cannot work"
    if _flaw_in_folds(contrast, wager, passive) < 0:
        weakest = contrast.buckets.weakest(staying)
        return f"this villain folds too seldom to be bluffed, and stays in even with {weakest}"
    found = (
        _beats_too_much(contrast, wager, passive)
        or _better_draws(contrast, wager)
        or _blocker_of_bluff(contrast, wager, passive, -1)
        or _better_blockers(contrast, wager)
    )
    if found or not (better := staying * (contrast.lead < 0)).any():
        return found
    example = contrast.example(better)
    return f"the villain too often has a hand that will not fold, such as {example}"


def _weakness(contrast: Contrast) -> str:
    if contrast.equity < NOISE:
        return "this hand never wins a showdown"
    return "this hand seldom wins a showdown" if contrast.equity < _SELDOM else ""


def _flaw_in_folds(contrast: Contrast, wager: Option, passive: Option) -> int:
    """Return 1 if a flawed villain's folds make the bluff, -1 if its calls break it, or 0."""
    if not contrast.verdict.is_exploit or contrast.is_assumed:
        return 0
    usual = contrast.grader.equilibrium.strategy(contrast.state.after(wager.action))[0]
    usual_folds, folds = float(contrast.held @ usual), contrast.answers(wager).folds
    way = 1 if folds > usual_folds else -1
    return way * _is_decisive(usual_folds, folds, contrast.folds_to_tie(wager, passive), way)


def _is_decisive(without: float, actual: float, needed: float | None, way: int) -> bool:
    """Whether a cause moves a figure in that way, and explains most of its margin over `needed`."""
    effect = way * (actual - without)
    return needed is not None and effect > max(way * (without - needed), SMALLEST_EFFECT)


def _beats_too_much(contrast: Contrast, wager: Option, passive: Option) -> str:
    """The hand's showdown value, if giving that up is most of what the bluff costs."""
    beaten = contrast.held * (contrast.lead > 0)
    least = _EARLY_SHOWDOWN_VALUE if contrast.has_cards_to_come else _SHOWDOWN_VALUE
    if beaten.sum() < least or passive.ev <= max(-wager.ev, contrast.tolerance):
        return ""
    if contrast.buckets.is_bucketed:
        ahead = f"{share(float(beaten.sum()))} of the villain's hands"
    else:
        ahead = contrast.buckets.spoken(beaten, "and")
    told = f"it beats too much to bluff, as it is already ahead of {ahead}"
    bluffs = _bluffs(contrast, wager)
    weaker = bluffs * (_strength(contrast) < _strength(contrast)[contrast.hand])
    if weaker.sum() <= bluffs.sum() / 2:
        return told
    if contrast.buckets.is_bucketed:
        return f"{told}. Bluff with weaker hands"
    return f"{told}. Bluff with {_own(contrast).commonest(weaker)}"


def _better_draws(contrast: Contrast, wager: Option) -> str:
    """With cards to come: the solution's bluffs win more often than this hand when called."""
    if not contrast.has_cards_to_come or not (bluffs := _bluffs(contrast, wager)).any():
        return ""
    state, staying = contrast.state, contrast.unblocked * (1 - contrast.folds_to(wager))
    called = np.nan_to_num(
        contrast.grader.equilibrium.payoffs.equity(state.seat, state.street, staying)
    )
    mine = equity_against(contrast, contrast.chance_of(wager.action, "call", "raise"))
    if bluffs @ called / bluffs.sum() < mine + _CLEAR_EFFECT:
        return ""
    lacks = "your draw is too weak" if outs_of(contrast) else "this hand improves too seldom"
    example = _own(contrast).commonest(bluffs * (called > mine + _CLEAR_EFFECT))
    if example.endswith(contrast.mine.hand_class):
        return f"{lacks}. The right bluffs win more often when they are called"
    return f"{lacks}. Better bluffs, such as {example}, win more often when called"


def _blocker_of_bluff(contrast: Contrast, wager: Option, passive: Option, way: int) -> str:
    """The card that blocks calls (`way` is 1) or folds (-1), if the bluff turns on it."""
    folds = contrast.folds_to(wager)
    without, needed = contrast.but_for_blockers(folds), contrast.folds_to_tie(wager, passive)
    if not _is_decisive(without, float(contrast.held @ folds), needed, way):
        return ""
    if not (card := _blocking_card(contrast, folds, way)):
        return ""
    blocked = contrast.blocked_by(card) * (1 - folds if way > 0 else folds)
    does = "call" if way > 0 else "fold"
    return f"your {card} blocks hands that would {does}, such as {contrast.example(blocked)}"


def _blocking_card(contrast: Contrast, measure: Floats, way: int) -> str:
    """The hold'em card that does most to move the villain's average `measure` in that way."""
    without = contrast.but_for_blockers(measure)
    is_moved = way * (contrast.held @ measure - without) > SMALLEST_EFFECT
    if not (contrast.buckets.is_bucketed and is_moved):
        return ""
    return max(
        contrast.mine.cards, key=lambda c: way * contrast.blocked_by(c) @ (without - measure)
    )


def _better_blockers(contrast: Contrast, wager: Option) -> str:
    """The solution's bluffs get more folds than this hand, which only their cards can cause."""
    if not (contrast.buckets.is_bucketed and (bluffs := _bluffs(contrast, wager)).any()):
        return ""
    payoffs, seat = contrast.grader.equilibrium.payoffs, contrast.state.seat
    folds = per_match(
        payoffs.matches(seat, contrast.unblocked * contrast.folds_to(wager)),
        payoffs.matches(seat, contrast.unblocked),
    )
    is_better = folds > folds[contrast.hand] + SMALLEST_EFFECT
    if bluffs @ is_better <= bluffs.sum() / 2:
        return ""
    example = contrast.grader.deal[seat][int(np.argmax(bluffs * is_better))].name
    return f"your cards block too few calls. A bluff with {example} gets more folds"


# Calls and folds, with no cards to come


def for_catching(contrast: Contrast, is_call: bool) -> str:
    """Why a hand that can both win and lose should call, or fold."""
    held, lead, needs = contrast.held, contrast.lead, contrast.state.pot_odds
    is_bluff = _villains_bluffs(contrast)
    if not held @ (lead > 0):
        often = "but you split it often enough" if is_call else "and you lose too often"
        return f"you can at best split the pot, {often} for this price"
    if flaw := _flaw_in_bluffs(contrast, is_bluff, is_call):
        return flaw
    value_beaten, bluffs_ahead = held * ~is_bluff * (lead > 0), held * is_bluff * (lead < 0)
    if is_call and value_beaten.sum() > SMALLEST_EFFECT:
        example = contrast.example(value_beaten)
        return f"you beat even some hands that bet for value, such as {example}"
    if not is_call and bluffs_ahead.sum() > max((needs - contrast.equity) / 2, SMALLEST_EFFECT):
        return f"you lose even to some bluffs, such as {contrast.example(bluffs_ahead)}"
    if blocker := _blocker_of_call(contrast, is_bluff, is_call):
        return blocker
    if is_call and (held * ~is_bluff) @ (lead == 0) > SMALLEST_EFFECT:
        return "you beat bluffs, and split the pot with some value bets"
    if value_beaten.sum() > SMALLEST_EFFECT:
        example = contrast.example(held * (lead < 0))
        return f"too many hands beat you, above all {example}"
    enough = "enough" if is_call else "too few"
    return f"{what_it_beats(contrast)}, and the villain has {enough} of them for this price"


def what_it_beats(contrast: Contrast) -> str:
    """Place a hand that faces a bet among the villain's hands, in a few words."""
    beaten = contrast.held * (contrast.lead > 0)
    if not beaten.any():
        return "you can at best split"
    if beaten @ ~_villains_bluffs(contrast) <= SMALLEST_EFFECT:
        return "you beat only bluffs"
    return "you beat only the weaker bets"


def _villains_bluffs(contrast: Contrast) -> HandMask:
    return hand_strength.weak_in_other_seat(contrast.grader.equilibrium, contrast.state)


def _flaw_in_bluffs(contrast: Contrast, is_bluff: HandMask, is_call: bool) -> str:
    if not contrast.verdict.is_exploit or contrast.is_assumed:
        return ""
    way, state = 1 if is_call else -1, contrast.state
    usual = contrast.grader.equilibrium.responses[state.seat].opponent_reach(state)
    if not (usual := usual * ~contrast.blocked).any():
        return ""
    usual = usual / usual.sum()
    without, needed = float(usual @ contrast.shares), contrast.state.pot_odds
    if not contrast.call_ends_hand and contrast.verdict.options[not is_call].frequency:
        needed = without  # With bets to come, the equilibrium's own choice shows where the line is.
    is_changed = _is_decisive(without, contrast.equity, needed, way)
    if not is_changed or way * (contrast.held - usual) @ is_bluff <= SMALLEST_EFFECT:
        return ""
    if is_call:
        example = contrast.example(contrast.held * (contrast.lead > 0))
        return f"this villain bluffs here too often, and you beat hands such as {example}"
    return f"this villain bluffs here too seldom, and {what_it_beats(contrast)}"


def _blocker_of_call(contrast: Contrast, is_bluff: HandMask, is_call: bool) -> str:
    way, needs = 1 if is_call else -1, contrast.state.pot_odds
    if not contrast.buckets.is_bucketed:  # A toy hand blocks only the villain's copy of itself.
        without = contrast.but_for_blockers(is_bluff.astype(float))
        if not _is_decisive(without, float(contrast.held @ is_bluff), needs, way):
            return ""
        use, more = ("bet for value", "more") if is_call else ("bluff with", "fewer")
        return f"you hold a card that the villain would {use}, so {more} of its bets are bluffs"
    wins = (1 + contrast.against_each) / 2
    is_decisive = _is_decisive(contrast.but_for_blockers(wins), contrast.equity, needs, way)
    if not (is_decisive and (card := _blocking_card(contrast, wins, way))):
        return ""
    if not (blocked := contrast.blocked_by(card) * (contrast.against_each == -way)).any():
        return ""
    hands = "beat you" if is_call else "you beat"
    left = "worse" if is_call else "better"
    return (
        f"your {card} blocks hands that {hands}, such as {contrast.example(blocked)}, "
        f"so more of the rest are {left}"
    )


# Ties


def for_usual(contrast: Contrast, usual: Option) -> str:
    """Why the equilibrium's action is safer with this hand than the chosen one, which ties it."""
    chosen = contrast.chosen
    if usual.action.is_wager and contrast.is_bluff(usual):
        return f"{for_some_bluffs(contrast, usual)}, and without bluffs your good hands go unpaid"
    if usual.action.is_wager:
        return "this hand is strong, so it gains whenever a villain calls too much"
    if chosen.action.is_wager and contrast.is_bluff(chosen):
        return f"this {chosen.kind} needs folds, so it loses once the villain calls a little more"
    if chosen.action.is_wager:
        return f"you need some hands this good when you {usual.kind}, or the villain can attack"
    holds = "this hand is a close one" if contrast.has_cards_to_come else what_it_beats(contrast)
    if chosen.kind == "fold":
        return f"{holds}, and if you fold such hands the villain can bluff freely"
    return f"{holds}, so a call loses once the villain bluffs a little less"


# The player's other hands


def who_takes(contrast: Contrast, kind: Kind) -> str:
    """The hands with which the equilibrium takes that kind of action, as they compare with this."""
    takers, strength = _takers(contrast, kind), _strength(contrast)
    if not takers.any():
        return ""
    weaker, stronger = (
        float(takers @ (way * (strength - strength[contrast.hand]) > 0) / takers.sum())
        for way in (-1, 1)
    )
    if max(weaker, stronger) >= _NEARLY_ALL:
        return "weaker hands" if weaker > stronger else "stronger hands"
    is_polar = kind in ("bet", "raise") and weaker + stronger >= _NEARLY_ALL
    return "stronger hands and weaker bluffs" if is_polar else ""


def _takers(contrast: Contrast, kind: Kind) -> Floats:
    """How often the player has each hand here and takes that kind of action, in equilibrium."""
    equilibrium, state = contrast.grader.equilibrium, contrast.state
    if not (reach := equilibrium.own_reach(state)).any():
        return reach
    rows = [action.kind == kind for action in state.menu]
    takers: Floats = reach * equilibrium.strategy(state)[rows].sum(0)
    return takers * (takers > NOISE * reach)


def _bluffs(contrast: Contrast, wager: Option) -> Floats:
    is_bluff = hand_strength.weak(contrast.grader.equilibrium, contrast.state)
    if contrast.has_cards_to_come:
        is_bluff = is_bluff & [class_step(each.hand_class) > 0 for each in _own(contrast).holdings]
    return _takers(contrast, wager.kind) * is_bluff


def _strength(contrast: Contrast) -> Floats:
    """A figure for each of the player's hands that is higher for the stronger."""
    state = contrast.state
    if contrast.has_cards_to_come:
        return hand_strength.equity(contrast.grader.equilibrium, state)
    return np.array([float(h.hand_rank[state.street]) for h in contrast.grader.deal[state.seat]])


def _own(contrast: Contrast) -> Buckets:
    return Buckets(contrast.grader.deal[contrast.state.seat])
