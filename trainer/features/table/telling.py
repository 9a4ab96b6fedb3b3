"""A hand from the blinds, in words."""

from __future__ import annotations

from solver.holdem.cards import Board
from solver.holdem.hand_names import describe
from solver.preflop.nodes import Node
from trainer.decks.preflop import bb
from trainer.features.preflop.records import PAST
from trainer.features.preflop.telling import move, steps_to

_RAISES = ("raised", "three-bet", "four-bet")


def moves(first: Node, last: Node, player: int) -> list[str]:
    """A sentence for each action between two nodes, without its full stop."""
    steps = steps_to(last)[len(first.line) :]
    return [move(before, after, player, bb).removesuffix(".") for before, after in steps]


def recap(end: Node, player: int) -> str:
    """How the betting before the flop ended: "You three-bet, CO called." """
    entries = []
    for before, after in steps_to(end):
        kind, raises = after.line[-1].kind, len(before.raisers)
        did = _RAISES[raises] if kind == "raise" and raises < len(_RAISES) else PAST[kind]
        if kind != "fold":
            who = "you" if before.seat == player else before.position
            entries.append(f"{who} {'limped' if kind == 'call' and not raises else did}")
    told = ", ".join(entries[-2:])
    return f"{told[0].upper()}{told[1:]}."


def made(hand: str, board: Board) -> str:
    """What a hand has at the showdown, where its blockers no longer matter."""
    return describe(hand, board).partition(",")[0]


def result(won: float) -> str:
    return f"You {'win' if won > 0 else 'lose'} {bb(abs(won))}" if won else "You lose nothing"
