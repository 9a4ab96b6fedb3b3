"""Reading the villains that a deck file defines."""

from __future__ import annotations

import re
from collections.abc import Mapping

from solver.errors import InputError
from solver.game.betting import State
from solver.game.game import Game
from solver.game.lines import read_action
from trainer.decks.keys import Keys
from trainer.records.villain import BLURBS, Fix, VillainSpec

_FIX_KEYS = ("line", "hands", "play")
_ROUNDING = 0.011  # thirds written as 0.33 or 0.34


def read_villains(deck: Keys, game: Game) -> tuple[VillainSpec, ...]:
    table = deck.raw("villains", {})
    names = [name.strip().lower() for name in table] if isinstance(table, Mapping) else []
    villains = deck.table("villains", names)
    return tuple(_read_villain(villains, name, game) for name in names)


def _read_villain(villains: Keys, name: str, game: Game) -> VillainSpec:
    if name in BLURBS:
        villains.fail(name, "a built-in villain has this name")
    if not re.fullmatch(r"[a-z][a-z0-9_-]{0,15}", name):
        villains.fail(
            name, "a name is up to 16 letters, digits and hyphens, starting with a letter"
        )
    keys = villains.table(name, ("blurb", "fix"))
    fixes = tuple(_read_fix(entry, game) for entry in keys.tables("fix", _FIX_KEYS))
    blurb = " ".join(keys.text("blurb", "is this deck's own").split())
    return VillainSpec(name, fixes=fixes, blurb=blurb)


def _read_fix(keys: Keys, game: Game) -> Fix:
    state, labels = State(game.rules), []
    for token in keys.text("line").split():
        label, state = _step(keys, "line", state, token, is_menu_only=False)
        labels.append(label)
    if not state.is_choice:
        keys.fail("line", "nobody has a choice after this line")
    with keys.reading("hands"):
        hands = game.deal.select(state.seat, keys.text("hands") if "hands" in keys else None)
    return Fix(tuple(labels), hands, _read_play(keys, state))


def _read_play(keys: Keys, state: State) -> tuple[tuple[str, float], ...]:
    table = keys.raw("play")
    if not isinstance(table, Mapping) or not table:
        keys.fail("play", "must give frequencies, such as { c = 0.2 }")
    tokens = [token.strip().lower() for token in table]
    given = keys.table("play", tokens)
    play = [(_step(keys, "play", state, t, True)[0], given.number(t, 0, 1)) for t in tokens]
    labels = [label for label, _ in play]
    covered = [
        sum(matches(label, action.label, action.kind) for label in labels) for action in state.menu
    ]
    if max(covered) > 1:
        keys.fail("play", "gives the same action twice")
    total = sum(chance for _, chance in play)
    if total > 1 + _ROUNDING or (all(covered) and total < 1 - _ROUNDING):
        keys.fail("play", f"the frequencies add up to {total:g}, not 1")
    return tuple(play)


def matches(pattern: str, label: str, kind: str) -> bool:
    """Whether a fix's action covers this one. A bare "b" or "r" covers every size."""
    return pattern == label or (
        pattern in ("b", "r") and kind == {"b": "bet", "r": "raise"}[pattern]
    )


def _step(keys: Keys, key: str, state: State, token: str, is_menu_only: bool) -> tuple[str, State]:
    if any_size := [a for a in state.menu if a.is_wager and a.kind[0] == token.lower()]:
        return token.lower(), state.after(any_size[0])
    try:
        action = read_action(state, token)
    except InputError as error:
        keys.fail(key, f"{token!r}: {error}")
    if is_menu_only and action not in state.menu:
        keys.fail(key, f"{token!r}: a villain bets only the deck's sizes")
    return action.label, state.after(action)
