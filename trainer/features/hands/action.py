"""Replaying a real hand's betting, from a history's steps or from text as people type it.

The game's rules gain each size that was played, so that the hand can be graded as it was.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from solver.errors import InputError
from solver.game.betting import ALL_IN, IP, OOP, Rules, State, format_percent
from solver.game.lines import read_action, read_line, sized_action
from solver.game.sizes import Relative, Size, read_size
from solver.holdem.card_text import RANK, SUIT, quoted, read_board, tidy
from solver.holdem.cards import STREET_NAMES, streets_left
from trainer.decks.game_keys import percent_at, with_sizes
from trainer.records.wording import SEAT_LABELS, chips

MOST_ACTIONS = 60
_MOST_LETTERS = 2_000
_NEXT_STREET = "/"
_SPELLINGS = (
    (r"and is all[ -]?in", " "),
    (r"\ball[ _-]?in\b|\b(?:shove|jam|push)(?:e?s|m?e?d)?\b", " a "),
    (r"\b(?:check|re)[ -]?(?=raise)|\bcheck-(?=call|fold)|\bc-?(?=bet)", ""),
    (r"\b[3-9]-?bets?\b", "raise"),
    (r"\b(?:lead|donk)s?\b", "bet"),
    (r"\b(check|fold|call|bet|raise)(?:s|e?d)\b", r"\1"),
    (r"\bhalf[ -]?(?:the )?pot\b", "1/2"),
    (r"(?<=\d) (?=(?:bbs?|chips?)\b|%|[x×] ?pot|\$(?! ?\d))|(?<![\d.]\$)(?<=\$) (?=\d)", ""),
    (r"(?<=\d)bbs\b", "bb"),
    (r"(?<=\d[x×]) (?=pot)", ""),
    (r"(%|/\d+) ?(?:of )?(?:the )?pot\b", r"\1"),
    (r"(?<!\d)/|/(?!\d)|/(?=\d+[shdc♠♥♦♣])|\|", f" {_NEXT_STREET} "),
    (r"[,.](?!\d)|(?<!\d),|[;:!()\[\]>→]|-(?!\d)", " "),
    (r"\b(?:and|then|goes|go|went|back|behind|for|on|the)\b", " "),
)
_KINDS = {"x": "check", "f": "fold", "c": "call", "b": "bet", "r": "raise", "a": "all-in"}
_WORD = re.compile(r"(check|fold|call|bet|raise)|([xfca])|(bet|raise|b|r)([-\d.$].*|pot|e.*|a|)")
_CARDS = re.compile(f"(?:{RANK}{SUIT})+", re.IGNORECASE)
_AMOUNT = re.compile(r"[\d.$].*|pot|e[\d.%]*")
_BARE_NUMBER = re.compile(r"[\d.,]+")
_PLAYER, _VILLAIN = ("i", "we", "me", "hero", "you"), ("he", "she", "they", "villain", "opponent")


class Step(NamedTuple):
    """One action, or in typed text a card, or the name of a street or of a player."""

    kind: str  # the kind of action, or else "card", "street" or "actor"
    value: str = ""  # the size or the name, as it was typed
    is_total: bool = False  # whether the size followed "to"
    written: str = ""  # for messages
    size: Size | None = None  # It stands for `value` in a step that was not typed.


def read_played(
    start: State, text: str, cards: Sequence[str] = (), seat: int | None = None
) -> State:
    """Read typed action and replay it.

    If the player's `seat` is given, the text may say who acts, and a bare number that could be
    either an amount or a percentage is refused.
    """
    if len(text) > _MOST_LETTERS:
        raise InputError(f"the action has over {_MOST_LETTERS:,} characters")
    return replay(start, _steps(text), cards, seat)


def replay(
    start: State, steps: Iterable[Step], cards: Sequence[str] = (), seat: int | None = None
) -> State:
    """Take the steps, and return the last state, whose rules have gained each size played.

    `cards` is the whole board, from which a card is dealt wherever the steps name none.
    """
    state, acted = start, 0
    for step in steps:
        is_action = step.kind not in ("card", "street", "actor")
        acted += is_action
        if acted > MOST_ACTIONS:
            raise InputError(f"a hand has at most {MOST_ACTIONS} actions")
        try:
            if step.kind == "card":
                state = _with_card(state, step.value, cards)
            elif step.kind == "street":
                _check_street(state, step.value)
            else:
                state = _dealt_on(state, cards)
                if is_action:
                    state = _after(state, step, seat is not None)
                else:
                    _check_actor(state, step.value, seat)
        except InputError as error:
            where = f"action {acted + (not is_action)} ({quoted(step.written)})"
            raise InputError(f"{where}: {error}") from None
    return read_line(State(state.rules), state.key)


def _steps(text: str) -> Iterator[Step]:
    plain = " ".join(tidy(text).lower().split())
    for pattern, usual in _SPELLINGS:
        plain = re.sub(pattern, usual, plain)
    words = plain.split()[::-1]
    while words:
        word = words.pop()
        if word in (_NEXT_STREET, *STREET_NAMES):
            yield Step("street", word, written=word)
        elif word in (*_PLAYER, *_VILLAIN, "oop", "ip"):
            yield Step("actor", word, written=word)
        elif _CARDS.fullmatch(word):
            yield from (Step("card", card, written=card) for card in read_board(word))
        elif found := _WORD.fullmatch(word):
            kind = _KINDS.get(verb := found[1] or found[2] or found[3], verb)
            yield _with_size(Step(kind, found[4] or "", written=word), words)
        else:
            kind = "wager" if _AMOUNT.fullmatch(word) and not _BARE_NUMBER.fullmatch(word) else ""
            yield Step(kind, word, written=word)


def _with_size(step: Step, words: list[str]) -> Step:
    """Take the step's size from `words`, a stack of the words still to read.

    Of "raises $4 to $6", the size is the last amount.
    """
    if step.kind in ("check", "fold") or step.written == "c":
        return step
    is_wager = step.kind in ("bet", "raise")
    while words:
        is_total = words[-1] == "to" and len(words) > 1
        size = words[-1 - is_total]
        is_size = _AMOUNT.fullmatch(size) or (is_wager and size == "a")
        is_card = _CARDS.fullmatch(size) and not is_wager
        if not is_size or is_card or (step.value and not is_total):
            break
        written = " ".join([step.written, *words[: -2 - is_total : -1]])
        step = Step(step.kind, size, is_total, written)
        del words[-1 - is_total :]
    return step


def _after(state: State, step: Step, may_be_amount: bool) -> State:
    """Take one action, or raise an error that says why it cannot be taken."""
    if not step.kind:
        raise InputError("that is not an action; write check, bet, call, raise, fold or all-in")
    if state.is_over:
        raise InputError("the hand is already over")
    owed = f"there is {chips(state.to_call, state.rules)} to call" if state.wagers else ""
    if step.kind in (("check", "bet") if owed else ("fold", "call", "raise")):
        raise InputError(f"{SEAT_LABELS[state.seat]} is to act, and {owed or 'nobody has bet'}")
    if step.kind in ("check", "fold", "call"):
        return state.after(read_action(state, step.kind))
    percent = percent_at(state, _size(state, step, may_be_amount))
    if state.behind(1 - state.seat) <= 0:  # Raising an all-in is only a call.
        return state.after(read_action(state, "call"))
    if step.kind == "all-in" and not state.wager(percent).all_in:
        left = chips(state.rules.stack - state.spent_before_street, state.rules)
        raise InputError(f"the stack leaves {left} on this street; give the shorter of the stacks")
    is_short = format_percent(percent) != format_percent(state.min_percent)
    if state.wagers and percent < state.min_percent and is_short:
        least = state.spent[state.seat] - state.spent_before_street + state.wager(0).chips
        raise InputError(f"the minimum raise is to {chips(least, state.rules)}")
    state = replace(state, rules=_listing(state, percent))
    return state.after(sized_action(state, percent))


def _size(state: State, step: Step, may_be_amount: bool) -> Size:
    if step.size is not None:
        return step.size
    text, unit = step.value, state.rules.unit
    if not text:
        if step.kind == "all-in":
            return ALL_IN
        raise InputError(f"a {step.kind} needs its size")
    if _BARE_NUMBER.fullmatch(text):
        amount = str(Relative("chips", 0, unit=unit)).replace("0", text)
        if step.is_total or step.kind == "all-in":
            text = amount
        # The short form `b75` always means per cent, unless the chips have a unit.
        elif may_be_amount and (unit or step.written != step.kind[0] + text):
            raise InputError(f"write {amount} for that amount, or {text}% for a share of the pot")
    return read_size(text, unit_known=True)


def _listing(state: State, percent: float) -> Rules:
    """The rules with this size added to the node's menu, unless it is there already."""
    listed = replace(state, rules=with_sizes(state.rules, state.key, [percent]))
    if listed.menu[-1].label in [action.label for action in state.menu]:
        return state.rules
    return with_sizes(state.rules, state.key, [*state.listed_sizes, percent])


def _dealt_on(state: State, cards: Sequence[str]) -> State:
    """Deal the board's next card if the last street's betting is over."""
    if not state.awaits_card:
        return state
    if len(cards) <= len(state.board):
        street = streets_left(state.board)[1]
        raise InputError(f"that is on the {street}, and no {street} card is given")
    return state.dealt(cards[len(state.board)])


def _with_card(state: State, card: str, cards: Sequence[str]) -> State:
    if card in state.board and state.street_start is state:  # It only names the street.
        return state
    if not state.cards_left:
        raise InputError(_no_street_ends(state))
    if (known := cards[len(state.board) :]) and card != known[0]:
        raise InputError(f"the board's next card is {known[0]}")
    return state.dealt(card)


def _check_street(state: State, name: str) -> None:
    if state.is_over:
        return
    if state.parent and state.street == state.parent.street and not state.line[-1].card:
        raise InputError(_no_street_ends(state))
    if name != _NEXT_STREET and state.board:
        street = streets_left(state.board)[state.awaits_card]
        if name != street:
            raise InputError(f"the hand is on the {street} there")


def _no_street_ends(state: State) -> str:
    if state.is_over:
        return "the hand is already over"
    return (
        f"the betting is not over, as {SEAT_LABELS[state.seat]} is to act; give both seats' actions"
    )


def _check_actor(state: State, name: str, seat: int | None) -> None:
    if name in ("oop", "ip"):
        actor = OOP if name == "oop" else IP
    elif seat is None:
        raise InputError("name the seat, as oop or ip")
    else:
        actor = seat if name in _PLAYER else 1 - seat
    if not state.is_over and actor != state.seat:
        who = "" if seat is None else " (you)" if state.seat == seat else " (the villain)"
        raise InputError(f"{SEAT_LABELS[state.seat]}{who} is to act there; give every check too")
