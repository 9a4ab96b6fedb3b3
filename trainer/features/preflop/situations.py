"""The named situations before the flop, by which a drill can be narrowed. This needs no numpy."""

from __future__ import annotations

import re

from solver.errors import InputError, suggest
from solver.preflop.game import PreflopGame
from solver.preflop.nodes import Node

SITUATIONS = {
    "opening": "Everyone before you has folded",
    "facing an open": "One player has raised",
    "squeezing": "One has raised, and another has called",
    "facing a three-bet": "You are in, and someone re-raises",
    "facing a four-bet": "You are in, and a third raise comes",
    "blind against blind": "Everyone but the blinds has folded",
}
# Other words that players use, each with the word that stands for it in a situation's name.
_SYNONYMS = {"3": "three", "4": "four", "vs": "against", "versus": "against", "v": "against"}
_SHORT_NAMES = {
    "open": "opening",
    "rfi": "opening",
    "firstin": "opening",
    "squeeze": "squeezing",
    "bvb": "blind against blind",
}


def situation_named(text: str) -> str:
    """Find a situation by name, ignoring case, hyphens and articles: `facing-3bet` will do."""
    known = {_letters(name): name for name in SITUATIONS} | _SHORT_NAMES
    if name := known.get(_letters(text)):
        return name
    raise InputError(f"no situation is named {text[:40]!r}; {suggest(text, [*SITUATIONS])}")


def _letters(text: str) -> str:
    words = re.findall(r"\d|[^\W\d_]+", text.lower())
    return "".join(_SYNONYMS.get(word, word) for word in words if word not in ("a", "an"))


def situations_of(node: Node) -> list[str]:
    """The situations that a decision belongs to, with "blind against blind" last.

    There are none for a rare one, such as facing two raises with nothing yet in the pot.
    """
    raises, is_in, small_blind = (
        len(node.raisers),
        node.seat in node.entered,
        len(node.game.stacks) - 2,
    )
    can_raise = node.actions[-1].kind == "raise"
    applies = {
        "opening": not node.entered,
        "facing an open": raises == 1 and not is_in and len(node.entered) == 1,
        "squeezing": raises == 1 and not is_in and len(node.entered) > 1 and can_raise,
        "facing a three-bet": raises == 2 and is_in,
        "facing a four-bet": raises == 3 and is_in,
        "blind against blind": min([*node.in_hand, *node.entered]) == small_blind,
    }
    return [name for name in SITUATIONS if applies[name]]


def situations_in(game: PreflopGame) -> list[str]:
    """The situations that the game's rules allow."""
    is_deep, seats = bool(game.raises), len(game.stacks)
    barred = {
        "squeezing": not is_deep or seats < 3,
        "facing a three-bet": not is_deep,
        "facing a four-bet": len(game.raises) < 2,
    }
    return [name for name in SITUATIONS if not barred.get(name)]


def opponent_at(node: Node) -> int | None:
    """The seat that a decision is against: the last to raise, or else the only other one left."""
    others = [seat for seat in node.in_hand if seat != node.seat]
    if node.raisers:
        return node.raisers[-1]
    return others[0] if len(others) == 1 else None
