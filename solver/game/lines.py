"""Reading actions, sizes and lines. Buttons, typed input and `akq grade` all pass through here."""

from __future__ import annotations

import math
import re

from solver.errors import InputError
from solver.game.betting import ALL_IN, Action, State, format_percent

_NUMBER = r"(?:\d+\.?\d*|\.\d+)"
_WORDS = {"x": "check", "f": "fold", "c": "call", "b": "bet", "r": "raise"}
_SMALLEST_BARE_SIZE = 5


def read_size(text: str, *, unit_known: bool = False) -> float:
    """A size in per cent of the pot, from `75`, `75%`, `62,5`, `3/4`, `pot` or `all-in`."""
    plain = text.strip().lower()
    if re.fullmatch(r"all[ _-]?in", plain):
        return ALL_IN
    plain = re.sub(
        r"(%|/\s*\d+)\s*(of )?(the )?pot$", r"\1", re.sub(r"^half[ -]?pot$", "1/2", plain)
    )
    if plain == "pot":
        return 100.0
    # Three digits after a comma could be thousands, so only one or two are taken as decimals.
    plain = re.sub(r"^(\d+),(\d{1,2}\s*%?)$", r"\1.\2", plain)
    if fraction := re.fullmatch(rf"({_NUMBER})\s*/\s*({_NUMBER})", plain):
        top, bottom = map(float, fraction.groups())
        percent, unit_known = 100 * top / bottom if bottom else math.nan, True
    elif number := re.fullmatch(rf"(-?{_NUMBER}(?:e[+-]?\d+)?)\s*(%?)", plain):
        percent, unit_known = float(number[1]), unit_known or bool(number[2])
    else:
        percent = math.nan
    if not math.isfinite(percent):
        raise InputError(f"{text!r} is not a size; write per cent of the pot, such as 75")
    if percent <= 0:
        raise InputError(f"a size must be above 0, not {text.strip()}")
    if percent < _SMALLEST_BARE_SIZE and not unit_known:
        raise InputError(
            f"{plain} is ambiguous, as sizes are per cent of the pot; "
            f'write {percent * 100:g} or "{plain}%"'
        )
    return percent


def sized_action(state: State, percent: float) -> Action:
    """The bet or raise of this size, if the rules allow it."""
    if not state.listed_sizes:
        verb = "raise" if state.wagers else "bet"
        raise InputError(f"no {verb} is allowed here; {_choices(state)}")
    printed = format_percent(percent)
    for size in state.listed_sizes:
        if format_percent(size) == printed:
            percent = size
            break
    else:
        least = format_percent(state.min_percent)
        if percent < state.min_percent and printed != least:
            verb = "raise" if state.wagers else "bet"
            raise InputError(f"the minimum {verb} is {least}% of the pot, not {percent:g}%")
    action = state.wager(percent)
    for listed in state.menu:
        if listed.label == action.label:
            return listed
    if state.rules.fixed_sizes:
        raise InputError(f"this deck has fixed sizes; {_choices(state)}")
    return action


def read_action(state: State, text: str) -> Action:
    """One action, as a line writes it (`x`, `b75`, `a`) or in words (`check`, `bet 75`)."""
    if state.is_over:
        raise InputError("the hand is already over")
    plain = text.strip().lower()
    if re.fullmatch(r"a|all[ _-]?in", plain):
        return sized_action(state, ALL_IN)
    parts = re.fullmatch(
        r"(check|fold|call|x|f|c)|(bet|raise|b|r)\s*([-\d.].*|pot|half.*|all.*|)", plain
    )
    if parts is None:
        raise InputError(f"{text.strip()!r} is not an action; {_choices(state)}")
    word = parts[1] or parts[2]
    kind = _WORDS.get(word, word)
    matching = [action for action in state.offered if action.kind == kind]
    if not matching:
        raise InputError(f"no {kind} is allowed here; {_choices(state)}")
    if parts[3]:
        return sized_action(state, read_size(parts[3], unit_known=True))
    if len(matching) > 1 or (matching[0].is_wager and state.takes_any_size):
        raise InputError(f"a {kind} needs a size; {_choices(state)}")
    return matching[0]


def read_line(start: State, text: str) -> State:
    state = start
    for position, token in enumerate(re.sub(r"(?i)\ball\s+in\b", "a", text).split(), 1):
        try:
            state = state.after(read_action(state, token))
        except InputError as error:
            raise InputError(f"action {position} ({token!r}): {error}") from None
    return state


def _choices(state: State) -> str:
    labels = ", ".join(action.label for action in state.offered)
    return f"choose from {labels}" + (", or another size" if state.takes_any_size else "")
