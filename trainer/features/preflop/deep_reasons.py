"""Reasons for the decisions that can lead to a flop, as a coach would give them.

Each function returns sentences, the most important first. The first sets what the play needs
beside what it gets. The others say what about this hand, seat or game makes it so, and each is
said only where its figure is large and points the way that the solution goes.
"""

from __future__ import annotations

from solver.preflop.game import CLASS_INDEX, CLASSES
from solver.words import listing
from trainer.decks.preflop import bb
from trainer.features.preflop.figures import (
    FlopCall,
    Steal,
    acts_last,
    chance_of_a_raise,
    flop_call_of,
    steal_of,
)
from trainer.features.preflop.records import Move, worth
from trainer.features.preflop.spot import Spot
from trainer.features.preflop.telling import who_must_fold
from trainer.records.wording import share, shares_apart

_OFTEN_DOMINATED, _SELDOM_DOMINATED = 0.25, 0.1
_OFTEN_RAISED, _OFTEN_FOLDS = 0.1, 0.3
_BLOCKS = 0.025  # The hand's cards must add this much to the chance that everyone folds.
_NOTABLE = 0.025  # Two shares of the pot must differ by this much to be contrasted.
_AHEAD = 0.5  # equity


def causes(spot: Spot, hand: int, right: Move, wrong: Move) -> list[str]:
    """Why `right` is at least as good as `wrong`. It is empty if no figure here describes them."""
    passive, active = sorted((right, wrong), key=lambda move: move.chips)
    if active.kind == "call":
        call = flop_call_of(spot, hand, active)
        return _call_or_fold(spot, hand, active, call) if call else []
    if not (steal := steal_of(spot, hand, active)):
        return []
    if passive.kind == "fold":
        return _raise_or_fold(spot, hand, active, steal)
    if passive.is_wager:
        smaller = steal_of(spot, hand, passive)
        told = _two_sizes(hand, passive, smaller, active, steal, right) if smaller else []
        return told if spot.clear_losses[spot.index_of(wrong), hand] else told[:1]
    if right == active:
        return _raise_not_call(spot, hand, passive, active, steal)
    return _call_not_raise(spot, hand, passive, active, steal)


def _call_or_fold(spot: Spot, hand: int, move: Move, call: FlopCall) -> list[str]:
    node, pays, is_short = spot.node, call.wins > call.price, call.wins < call.equity
    wins, price = shares_apart(max(call.wins, 0), call.price)
    has = f"Your {CLASSES[hand]} has {share(call.equity)} equity against {spot.opposition}"
    if not pays and call.equity < call.price - _NOTABLE and is_short:
        told = [f"{has}, which is below the {price} that the price asks for."]
    else:
        only = "only " * (is_short and not pays)
        result = f"wins {only}{wins} of the pot" if call.wins > 0 else "wins nothing on average"
        joint = "but" if (call.equity > call.price) != pays else "and"
        told = [f"{has}, {joint} after the later betting it {result}. The price asks for {price}."]
    others = node.opponents or [seat for seat in node.in_hand if seat != node.seat]
    is_last = acts_last(node, node.seat, others)
    if pays:
        helps = {
            "you have position": is_last,
            "nobody can raise behind you": bool(node.raisers) and spot.after(move).is_over,
            f"only {share(call.dominated)} of the raiser's hands dominate it": (
                0 < call.dominated < _SELDOM_DOMINATED
            ),
        }
        if named := [text for text, applies in helps.items() if applies]:
            told.append(f"It helps that {listing(named, 'and')}.")
        return told
    hurts = {
        "you are out of position": not is_last,
        f"it is dominated by {share(call.dominated)} of the raiser's hands": (
            call.dominated >= _OFTEN_DOMINATED
        ),
        f"a player behind you raises {share(call.raised)} of the time": call.raised
        >= _OFTEN_RAISED,
    }
    if named := [text for text, applies in hurts.items() if applies]:
        text = listing(named, "and")
        told.append(f"{text[0].upper()}{text[1:]}.")
    # The player pays their equity's share of the rake, if they get to the flop.
    if call.equity * call.rake * (1 - call.raised) > -spot.gain(move, hand):
        told.append(f"The rake, about {worth(call.rake, spot.deck.pot * 10, 'bb')}, tips it.")
    return told + _if_suited(spot, hand)


def _raise_or_fold(spot: Spot, hand: int, move: Move, steal: Steal) -> list[str]:
    name, node, play = CLASSES[hand], spot.node, _name_of(spot, move)
    pays, who = spot.gain(move, hand) > 0, who_must_fold(node)
    if steal.if_met >= 0:
        return [
            f"Your {name} has {share(steal.equity)} equity even against the hands that go on, so "
            f"{play} gains whether or not anyone folds."
        ]
    gets, needs = shares_apart(steal.folds, steal.needs)
    behind = " behind you" * (not node.entered and len(node.in_hand) > 2)
    folds = f"{who[0].upper()}{who[1:]}{behind} fold{'s' * (len(node.in_hand) == 2)}"
    if gets == needs:
        told = [f"{folds} {gets} of the time, which is just what {play} with {name} needs."]
    else:
        only, joint = ("", "and") if pays else ("only " * (steal.folds > 0), "but")
        told = [f"{folds} {only}{gets} of the time, {joint} {play} with {name} needs {needs}."]
    if not pays:
        return [
            *told,
            _when_met(spot, hand, move, steal),
            *_from_later(spot, hand),
            *_if_suited(spot, hand),
        ]
    position = ", and you will have position" * acts_last(node, node.seat, node.in_hand)
    equity = f"It has {share(steal.equity)} equity against the hands that go on{position}."
    return [*told, *_blockers(steal), equity]


def _raise_not_call(spot: Spot, hand: int, passive: Move, move: Move, steal: Steal) -> list[str]:
    name, play = CLASSES[hand], _name_of(spot, move)
    equity = f"{share(steal.equity)} equity"
    if steal.equity >= _AHEAD:
        told = [f"Your {name} has {equity} even against the hands that go on, so build the pot."]
    else:
        told = [
            f"{play.capitalize()} wins at once {share(steal.folds)} of the time, and your {name} "
            f"still has {equity} against the hands that go on.",
            *_blockers(steal),
        ]
    if passive.kind == "call" and (call := flop_call_of(spot, hand, passive)):
        if call.raised >= _OFTEN_RAISED:
            told.append(f"If you just call, someone raises {share(call.raised)} of the time.")
        if 0 < call.wins < call.equity - _NOTABLE:
            told.append(
                f"As a call it wins only {share(call.wins)} of the pot, with "
                f"{share(call.equity)} equity."
            )
    return told


def _call_not_raise(spot: Spot, hand: int, passive: Move, move: Move, steal: Steal) -> list[str]:
    name, play = CLASSES[hand], _name_of(spot, move)
    if (equities := spot.equities) is None:
        return []
    now, then = share(equities[hand]), share(steal.equity)
    told = [f"Your {name} has {now} equity against {spot.opposition}"]
    if steal.equity >= _AHEAD:
        told[0] += f". {play.capitalize()} ends the hand {share(steal.folds)} of the time, "
        told[0] += "which wastes that lead." if steal.folds >= _OFTEN_FOLDS else "and adds little."
    elif steal.equity < equities[hand] - _NOTABLE:
        told[0] += f", but only {then} against the hands that go on after {play}."
    else:
        told[0] += f". {play.capitalize()} wins at once {share(steal.folds)} of the time, and "
        told[0] += "otherwise builds a pot in which you are behind."
    if (raised := chance_of_a_raise(spot, hand, move)) >= _OFTEN_RAISED:
        told.append(f"You would be raised again {share(raised)} of the time.")
    if passive.kind == "check":
        told.append("A check sees the flop for nothing.")
    elif (call := flop_call_of(spot, hand, passive)) and call.wins > call.price:
        wins, price = shares_apart(call.wins, call.price)
        told.append(f"A call wins {wins} of the pot, at a price of {price}.")
    return told


def _two_sizes(
    hand: int, small: Move, by_small: Steal, large: Move, by_large: Steal, right: Move
) -> list[str]:
    def effect(move: Move, steal: Steal) -> str:
        size = "Going all-in" if move.all_in else f"A raise to {bb(move.total)}"
        return (
            f"{size} wins at once {share(steal.folds)} of the time, and leaves "
            f"{CLASSES[hand]} with {share(steal.equity)} equity when it does not."
        )

    both = f"{effect(small, by_small)} {effect(large, by_large)}"
    if right == large:
        gains = "extra folds are" if by_large.folds > by_small.folds else "larger pot is"
        return [both, f"The {gains} worth the risk."]
    if by_small.equity >= _AHEAD and by_small.folds < by_large.folds:
        return [both, "The smaller raise keeps worse hands in."]
    return [both, f"That is not worth risking {bb(large.chips - small.chips)} more."]


def _name_of(spot: Spot, move: Move) -> str:
    node = spot.node
    if move.all_in:
        return "a push"
    name = {1: "a three-bet", 2: "a four-bet"}.get(len(node.raisers), "a raise")
    if len(node.raisers) == 1 and len(node.opponents) > 1:
        name = "a squeeze"
    is_listed = any(action.label == move.label for action in node.actions)
    return name if is_listed else f"{name} to {bb(move.total)}"


def _when_met(spot: Spot, hand: int, move: Move, steal: Steal) -> str:
    text = f"It has {share(steal.equity)} equity against the hands that go on"
    if steal.dominated >= _OFTEN_DOMINATED:
        text += f", and {share(steal.dominated)} of them dominate it"
    if (raised := chance_of_a_raise(spot, hand, move)) >= _OFTEN_RAISED:
        return f"{text}. You are raised again {share(raised)} of the time."
    return f"{text}."


def _blockers(steal: Steal) -> list[str]:
    if steal.blocks < _BLOCKS:
        return []
    usual = share(steal.folds - steal.blocks)
    return [f"Your cards block good hands: any two would get only {usual} folds."]


def _if_suited(spot: Spot, hand: int) -> list[str]:
    name = CLASSES[hand]
    twin = CLASS_INDEX[f"{name[:2]}s"] if name.endswith("o") else hand
    return ["Suited, it would play."] * bool(twin != hand and spot.chances[0, twin] < 0.5)


def _from_later(spot: Spot, hand: int) -> list[str]:
    """For a hand that does not open here, name the first seat that does open it."""
    node = spot.node
    while not node.entered and (node := node.children[0]).is_choice:
        if spot.solution.strategy(node)[0, hand] < 0.5:
            return [f"The first seat to play it is {node.position}."]
    return []
