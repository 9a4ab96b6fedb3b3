"""Reading actions and lines before the flop, such as `f r3bb f r10.5bb f f c`."""

from __future__ import annotations

import re

from solver.errors import InputError
from solver.holdem.card_text import quoted
from solver.preflop.game import MOST_IN_A_POT, PreflopGame, read_raise
from solver.preflop.nodes import Action, Node, start_of

_KINDS = {"f": "fold", "x": "check", "c": "call", "limp": "call", "r": "raise"}
_ALL_IN = re.compile(r"a|all[ _-]?in|push|shove|jam")
_SIZED = re.compile(r"(?:(?:raise|r)\s*(?:to\s*)?)?([\d.].*)")
_SAME_SIZE = 0.005


def read_action(node: Node, text: str) -> Action:
    """One action, as a line writes it (`f`, `r2.5bb`) or in words (`fold`, `raise to 2.5`)."""
    if node.is_over:
        raise InputError("the betting before the flop is already over")
    plain = text.strip().lower()
    if _ALL_IN.fullmatch(plain):
        # A call of an all-in may leave chips behind, but is still the most that can be staked.
        can_raise = node.table.raise_limits(node.seat)
        found = [a for a in node.actions if a.all_in or (a.kind == "call" and not can_raise)]
        fault = "cannot go all-in here"
    elif sized := _SIZED.fullmatch(plain):
        size, faced = read_raise(sized[1]), node.table.bet / node.table.big_blind
        total = size.amount * (faced if size.kind == "multiple" else 1)
        raises = [action for action in node.actions if action.kind == "raise"]
        found = [action for action in raises if abs(action.total - total) <= _SAME_SIZE + 1e-9]
        fault = f"cannot raise to {total:g} in this game"
    elif (kind := _KINDS.get(plain, plain)) in _KINDS.values():
        found = [action for action in node.actions if action.kind == kind]
        fault = "must say which raise" if found else f"cannot {kind} here"
    else:
        raise InputError(f"{quoted(text.strip())} is not an action; {_choices(node)}")
    if len(found) != 1:
        raise InputError(f"{node.position} {fault}; {_choices(node)}")
    return found[0]


def read_line(game: PreflopGame, text: str) -> Node:
    node, text = start_of(game), re.sub(r"(?i)\ball\s+in\b", "a", text)
    for place, token in enumerate(re.sub(r"(?i)(?<=\d)\s+(?=bb\b)", "", text).split(), 1):
        try:
            node = node.after(read_action(node, token))
        except InputError as error:
            raise InputError(f"action {place} ({quoted(token)}): {error}") from None
    return node


def _choices(node: Node) -> str:
    choices = f"choose from {', '.join(action.label for action in node.actions)}"
    if len(node.opponents) >= MOST_IN_A_POT or not node.is_choice:
        return f"at most {MOST_IN_A_POT} players may share a pot, so {choices}"
    return choices
