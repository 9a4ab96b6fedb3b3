"""Reading actions and lines. Buttons, typed input and `akq grade` all pass through here."""

from __future__ import annotations

import re

from solver.errors import InputError
from solver.game.betting import ALL_IN, Action, State, format_percent
from solver.game.sizes import Relative, Size, fitted, read_size
from solver.holdem.card_text import read_card
from solver.holdem.cards import streets_left
from solver.words import trimmed

_WORDS = {"x": "check", "f": "fold", "c": "call", "b": "bet", "r": "raise"}
_ACTION = re.compile(
    r"(check|fold|call|x|f|c)|(bet|raise|b|r)\s*(to\s+)?([-\d.$].*|pot|half.*|all.*|a|e[\d.%]*|)"
)
# With no letter before it, a size must say what it is. `4c` is a card.
_BARE_SIZE = re.compile(r"(?!(?:[2-9]|10)c$)(?:\$.+|[\d.,]+\s*(?:[x×c$]|bb|chips)|\d*e(?:.+%)?)")


def sized_action(state: State, size: Size) -> Action:
    """The bet or raise of this size, if the rules allow it."""
    verb = "raise" if state.wagers else "bet"
    if not state.listed_sizes:
        raise InputError(f"no {verb} is allowed here; {_choices(state)}")
    percent = state.percent_of(fitted(size, state.rules.unit, is_raise=bool(state.wagers)))
    printed = format_percent(percent)
    for offered in state.listed_sizes:
        if format_percent(offered) == printed:
            percent = offered
            break
    else:
        if percent < state.min_percent and printed != format_percent(state.min_percent):
            raise InputError(f"the minimum {verb} is {_least_beside(state, size)}")
    action = state.wager(percent)
    for listed in state.menu:
        if listed.label == action.label:
            return listed
    if state.rules.fixed_sizes:
        raise InputError(f"this deck has fixed sizes; {_choices(state)}")
    return action


def read_action(state: State, text: str) -> Action:
    """One action or card, as a line writes it (`x`, `b75`, `9d`) or in words (`bet 75`)."""
    card = read_card(text) if state.rules.board else None
    if card and state.cards_left:
        return state.dealt(card).line[-1]
    if state.is_over:
        raise InputError("the hand is already over")
    if state.awaits_card:
        street, example = streets_left(state.board)[1], state.cards_left[0]
        raise InputError(f"the {street} card comes here, written like {example}")
    if card:
        raise InputError(f"no card is dealt here, as the betting is not over; {_choices(state)}")
    plain = text.strip().lower()
    if re.fullmatch(r"a|all[ _-]?in", plain):
        return sized_action(state, ALL_IN)
    if _BARE_SIZE.fullmatch(plain):
        return sized_action(state, read_size(plain))
    parts = _ACTION.fullmatch(plain)
    if parts is None:
        raise InputError(f"{text.strip()!r} is not an action; {_choices(state)}")
    word = parts[1] or parts[2]
    kind = _WORDS.get(word, word)
    matching = [action for action in state.offered if action.kind == kind]
    if not matching:
        raise InputError(f"no {kind} is allowed here; {_choices(state)}")
    if parts[4]:
        size = read_size(parts[4], unit_known=True)
        if parts[3] and not isinstance(size, Relative):
            raise InputError(f'say what to {kind} to, as in "{kind} to 120c" for chips')
        return sized_action(state, size)
    if len(matching) > 1 or (matching[0].is_wager and state.takes_any_size):
        raise InputError(f"a {kind} needs a size; {_choices(state)}")
    return matching[0]


def read_line(start: State, text: str) -> State:
    state, text = start, re.sub(r"(?i)\ball\s+in\b", "a", text)
    for position, token in enumerate(re.sub(r"(?i)(?<=\d)\s+(?=bb\b)", "", text).split(), 1):
        try:
            state = state.after(read_action(state, token))
        except InputError as error:
            raise InputError(f"action {position} ({token!r}): {error}") from None
    return state


def _least_beside(state: State, size: Size) -> str:
    least = f"{format_percent(state.min_percent)}% of the pot"
    if not isinstance(size, Relative):
        return f"{least}, not {size:g}%"
    total = state.spent[state.seat] - state.spent_before_street + state.wager(0).chips
    return f"{'to ' * bool(state.wagers)}{trimmed(total, 4)} ({least}), and {size} is less"


def _choices(state: State) -> str:
    labels = ", ".join(action.label for action in state.offered)
    return f"choose from {labels}" + (", or another size" if state.takes_any_size else "")
