"""A strategy at one node, as text: `A = b125; K = b30; 9 = b125:0.55 b30:1/4`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

import numpy as np

from solver.errors import InputError, located
from solver.game.betting import Action, State
from solver.game.deal import Deal
from solver.game.lines import read_action
from solver.game.payoffs import Floats
from solver.words import trimmed

MOST_SIZES, MOST_LENGTH = 16, 100_000
_ROUNDING = 0.011  # thirds written as 0.33 or 0.34
_NUMBER = r"(\d+(?:\.\d*)?|\.\d+)"
_SPELLINGS = (
    (r"\s*([:/])\s*", r"\1"),
    (r"\s+%", "%"),
    (r"(?<=\d)\s+in\s+(?=\d)", "/"),
    (r"\ball in\b", "a"),
    (r"\b(bet|raise|b|r) (?=[\d.$]|e\b|pot|half)", r"\1"),
    (r"(?<=\d) (?=bb\b)", ""),
)

Mix = dict[Action, float]  # adds up to 1
Hands = TypeVar("Hands")


@dataclass(frozen=True)
class Notation(Generic[Hands]):
    """How one node's hands and actions are read."""

    hands: Callable[[str], Hands]
    action: Callable[[str], Action]
    rest: Action  # It takes whatever share a group leaves.
    example: str


def read_groups(deal: Deal, state: State, text: str) -> list[tuple[tuple[str, ...], Mix]]:
    """Each group's hands and their mix, in the order written."""
    hands, action = partial(deal.select, state.seat), partial(read_action, state)
    return read_groups_in(Notation(hands, action, state.menu[0], example(deal, state)), text)


def read_groups_in(notation: Notation[Hands], text: str) -> list[tuple[Hands, Mix]]:
    if len(text) > MOST_LENGTH:
        raise InputError(f"a strategy may be at most {MOST_LENGTH:,} characters long")
    groups = []
    for group in filter(None, (" ".join(each.split()) for each in re.split(r"[;\n]", text))):
        with located(key=repr(group if len(group) <= 40 else f"{group[:37]}...")):
            hands, _, play = (part.strip() for part in group.partition("="))
            if "=" in play:
                raise InputError("put a semicolon between one group and the next")
            if not (hands and play):
                raise InputError(f"write hands, = and what they do, as in {notation.example}")
            groups.append((notation.hands(hands), _read_mix(notation, play)))
    if len({action for _, mix in groups for action in mix if action.is_wager}) > MOST_SIZES:
        raise InputError(f"a strategy may use at most {MOST_SIZES} sizes")
    return groups


def read_chances(deal: Deal, state: State, text: str) -> dict[Action, Floats]:
    """Return, for each action that the text names, how often each hand of the seat takes it."""
    indices = {each.name: at for at, each in enumerate(deal[state.seat])}
    chances = {state.menu[0]: np.ones(len(indices))}
    for hands, mix in read_groups(deal, state, text):
        named = [indices[hand] for hand in hands]
        for action in (*chances, *mix):
            chances.setdefault(action, np.zeros(len(indices)))[named] = mix.get(action, 0.0)
    return dict(sorted(chances.items(), key=lambda each: each[0].chips))


def read_chance(text: str) -> float:
    """Read a share written as `0.25`, `25%` or `1/4`."""
    found = re.fullmatch(rf"{_NUMBER}(?:/{_NUMBER}|(%))?", text.replace(",", "."))
    if not found or not (whole := 100 if found[3] else float(found[2] or 1)):
        raise InputError(f"{text!r} is not a share; write 0.25, 25% or 1/4")
    if not (chance := float(found[1]) / whole) <= 1:
        hint = f"; for per cent, write {text}%" if whole == 1 and chance <= 100 else ""
        raise InputError(f"a share is at most 1, not {text}{hint}")
    return chance


def write_groups(groups: Iterable[tuple[str, Mapping[Action, float]]]) -> str:
    written = []
    for hands, mix in groups:
        parts = [
            action.exact_label + ("" if chance >= 1 else f":{trimmed(chance, 6)}")
            for action, chance in mix.items()
            if chance > 0 and (action.chips or chance >= 1)
        ]
        written.append(f"{hands} = {' '.join(parts)}")
    return "; ".join(written)


def example(deal: Deal, state: State) -> str:
    """Show the notation with this game's own hands and actions, without hinting at the answer."""
    hands, action = deal[state.seat], state.offered[len(state.offered) // 2].label
    best, worst = hands[0].hand_class, hands[-1].hand_class
    return f"{best} = {action}:0.9" + (f"; {worst} = {action}:1/10" if worst != best else "")


def _read_mix(notation: Notation[Hands], text: str) -> Mix:
    text = text.lower()
    for pattern, plain in _SPELLINGS:
        text = re.sub(pattern, plain, text)
    mix: Mix = {}
    bare = []
    for token in filter(None, re.split(r"\s|,(?!\d)", text)):
        name, has_share, share = token.partition(":")
        if (action := notation.action(name)) in mix:
            raise InputError(f"{action.label} is given twice")
        mix[action] = read_chance(share) if has_share else 0.0
        bare += [] if has_share else [action]
    if len(bare) > 1:
        first, second = (action.label for action in bare[:2])
        raise InputError(f"say how often each is taken, as in {first}:0.5 {second}:0.5")
    if (total := sum(mix.values())) > 1 + _ROUNDING:
        raise InputError(f"the shares add up to {total:g}, which is more than 1")
    rest = bare[0] if bare else notation.rest
    # The margin keeps the rounding error of shares that add up to 1 from becoming a check.
    mix[rest] = mix.get(rest, 0.0) + (1 - total if total < 1 - 1e-12 else 0.0)
    return {action: chance / max(total, 1) for action, chance in mix.items()}
