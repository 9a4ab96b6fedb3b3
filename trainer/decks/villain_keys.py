"""Reading the villains that a deck file defines."""

from __future__ import annotations

import re
from collections.abc import Mapping

from solver.game.betting import IllegalActionError, State
from solver.game.lines import read_action
from solver.holdem.card_text import CardTextError
from solver.holdem.ranges import read_range
from trainer.decks.game_spec import SEAT_NAMES, GameSpec
from trainer.decks.keys import Keys
from trainer.records.villain import BLURBS, Fix, VillainSpec

_FIX_KEYS = ("line", "hands", "play")
_ROUNDING = 0.011  # thirds written as 0.33 or 0.34


def read_villains(deck: Keys, game: GameSpec) -> tuple[VillainSpec, ...]:
    table = deck.raw("villains", {})
    names = [name.strip().lower() for name in table] if isinstance(table, Mapping) else []
    villains = deck.table("villains", names)
    return tuple(_read_villain(villains, name, game) for name in names)


def _read_villain(villains: Keys, name: str, game: GameSpec) -> VillainSpec:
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


def _read_fix(keys: Keys, game: GameSpec) -> Fix:
    state, labels = State(game.rules), []
    for token in keys.text("line").split():
        label, state = _step(keys, "line", state, token, is_menu_only=False)
        labels.append(label)
    if not state.is_choice:
        keys.fail("line", "nobody has a choice after this line")
    read_hands = _read_combos if game.board else _read_cards
    return Fix(tuple(labels), read_hands(keys, game, state.seat), _read_play(keys, state))


def _read_cards(keys: Keys, game: GameSpec, seat: int) -> tuple[str, ...]:
    held = [name for name, _ in game.ranges[seat]]
    hands = re.findall(r"[^\s,]", keys.text("hands", "".join(held)).upper().replace("10", "T"))
    if not hands or not set(hands) <= set(held):
        keys.fail("hands", f"{SEAT_NAMES[seat]} acts here, and holds {', '.join(held)}")
    return tuple(hands)


def _read_combos(keys: Keys, game: GameSpec, seat: int) -> tuple[str, ...]:
    """From a range, or from a list of hand classes."""
    held, text = game.game.deal[seat], keys.text("hands", "random")
    classes = dict.fromkeys(holding.hand_class for holding in held)
    if (named := {" ".join(name.lower().split()) for name in text.split(",")}) <= classes.keys():
        return tuple(holding.name for holding in held if holding.hand_class in named)
    try:
        weights = read_range(text).weights
    except CardTextError as error:
        keys.fail("hands", f"{error}; or list classes from: {', '.join(classes)}")
    if min(weights.values()) < 1:
        keys.fail("hands", "takes no weights; the frequencies go in play")
    if not (combos := tuple(holding.name for holding in held if holding.name in weights)):
        keys.fail("hands", f"{SEAT_NAMES[seat]} acts here, and holds none of these")
    return combos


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
    return pattern == label or (
        pattern in ("b", "r") and kind == {"b": "bet", "r": "raise"}[pattern]
    )


def _step(keys: Keys, key: str, state: State, token: str, is_menu_only: bool) -> tuple[str, State]:
    if any_size := [a for a in state.menu if a.is_wager and a.kind[0] == token.lower()]:
        return token.lower(), state.after(any_size[0])
    try:
        action = read_action(state, token)
    except IllegalActionError as error:
        keys.fail(key, f"{token!r}: {error}")
    if is_menu_only and action not in state.menu:
        keys.fail(key, f"{token!r}: a villain bets only the deck's sizes")
    return action.label, state.after(action)
