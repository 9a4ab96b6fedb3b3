"""A point in the betting before the flop, in words."""

from __future__ import annotations

from collections.abc import Callable
from itertools import groupby

from solver.preflop.nodes import Node
from solver.words import listing
from trainer.decks.preflop import bb

Amount = Callable[[float], str]
_RERAISES = {1: "three-bet", 2: "four-bet", 3: "five-bet"}  # by the raises that came before


def steps_to(node: Node) -> list[tuple[Node, Node]]:
    """The nodes before and after each action of the line."""
    return [*steps_to(node.parent), (node.parent, node)] if node.parent else []


def situation(node: Node) -> str:
    """What the seat to act faces: "first in", or "facing CO's all-in and SB's call"."""
    latest = {before.position: _noun(before, after) for before, after in steps_to(node)}
    faced = [f"{who}'s {did}" for who, did in latest.items() if who != node.position and did]
    return f"facing {listing(faced, 'and')}" if faced else "first in"


def _noun(before: Node, after: Node) -> str:
    """What players call the action between these nodes. It is empty for a fold."""
    action, raises = after.line[-1], len(before.raisers)
    if action.kind == "fold" or action.label == "a":
        return "all-in" * (action.kind != "fold")
    if action.kind == "raise":
        return _RERAISES.get(raises, "raise")
    return "limp" if action.kind == "call" and not raises and before.game.raises else action.kind


def story(node: Node, amount: Amount = bb) -> str:
    """The action so far: "UTG and HJ fold. CO goes all-in for 10bb." """
    told = []
    for is_fold, run in groupby(steps_to(node), lambda step: step[1].line[-1].kind == "fold"):
        steps = list(run)
        if is_fold:
            who = listing([before.position for before, _ in steps], "and")
            told.append(f"{who} fold{'s' * (len(steps) == 1)}.")
        else:
            told += (move(before, after, node.seat, amount) for before, after in steps)
    if node.line and all(action.kind == "fold" for action in node.line):
        return "Everyone folds to you."
    return " ".join(told) or "You are first to act."


def stakes(node: Node, amount: Amount = bb) -> str:
    """The pot or the price of a call, and who is still to act."""
    table, told = node.table, f"The pot is {amount(node.pot)}"
    if node.raisers and any(action.kind == "call" for action in node.actions):
        # The part of a bet that the player's stack cannot match is not theirs to win.
        matched = table.wagered[node.seat] + table.to_call(node.seat)
        beyond = sum(max(each - matched, 0) for each in table.wagered) / table.big_blind
        told = f"A call costs {amount(node.to_call)} to win {amount(node.pot - beyond)}"
    others = (seat for seat in node.in_hand if seat != node.seat and node.behind(seat))
    behind = sum(seat not in node.entered or table.wagered[seat] < table.bet for seat in others)
    players = "1 player is" if behind == 1 else f"{behind} players are"
    return f"{told}, and {players} still to act." if behind else f"{told}."


def who_must_fold(node: Node) -> str:
    others = [node.game.positions[seat] for seat in node.in_hand if seat != node.seat]
    return {1: others[0], 2: "both players"}.get(len(others), f"all {len(others)} players")


def move(before: Node, after: Node, player: int, amount: Amount) -> str:
    action, is_player = after.line[-1], before.seat == player
    who, ending = ("You", "") if is_player else (before.position, "s")
    if action.label == "a":
        return f"{who} {'go' if is_player else 'goes'} all-in for {amount(action.total)}."
    total = f" to {amount(action.total)}" if action.kind == "raise" else ""
    return f"{who} {action.kind}{ending}{total}."
