"""Cutting a pasted range into terms, each with its weight. Text that has two readings is refused.

A weight is written as `AKs:0.5`, `AKs@50`, `[50]AKs[/50]`, `0.5(AKs)` or `50:AKs`.
"""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from solver.errors import InputError
from solver.holdem.card_text import RANK, SUIT, quoted, tidy
from solver.holdem.range_hands import EVERYTHING

_SEPARATORS = r"\s,;|/&·•(){}\[\]"
_WORD = f"[^{_SEPARATORS}:@]"
_HAND_AHEAD = rf"(?={RANK}{SUIT}|{RANK}{RANK}(?![\d.e]|\ ?%)|random|any|all)"
_PIECE = re.compile(
    rf"""
    (?P<tag> \[\ ?(?P<closing>/)?\ ?(?P<percent>[-+]?[\d.]+(?:,\d+)?(?:e-\d+)?)\ ?%?\ ?\] )
    | (?P<group>[\d.]+(?:\ ?%)?) \ ?\((?=\s*{_HAND_AHEAD})
    | (?P<held>[\d.]+(?:\ ?%)?) \ ?:\s*{_HAND_AHEAD}
    | (?P<hands>
        any\ (?:two|2)(?:\ cards)?(?!{_WORD})
        # These are one piece so that they are refused. In "AKs (75)", 75 is hardly a hand.
        | top\ [\d.]+\ ?% | {_WORD}+\ ?\([\d.]+%?\)
        # Two cards with a space between, unless more cards make the pairing a guess.
        | (?:{RANK}{SUIT}\ (?={RANK}{SUIT}(?!{_WORD})(?!\ {RANK}{SUIT}(?!{_WORD}))))?
          {_WORD}+ (?:(?:\ -\ ?|(?<=-)\ ){_WORD}+)?
          # In "QQ + AK" the plus may mean "and".
          (?:\ [+%](?!\ ?{_WORD}))?
      )
      (?:\ ?(?P<sign>[:@])\ ?(?P<weight>
        (?:0,\d+|1,0+|\d+,\d+(?=\ ?%)|\d+/\d+)(?:\ ?%)?(?!{_WORD}|\ ?[:@(])
        | [^{_SEPARATORS}]*(?:\ %)?
      ))?
    | (?P<end>\))
    | [^{_SEPARATORS}]+
    """,
    re.IGNORECASE | re.ASCII | re.VERBOSE,
)
_NUMBER = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d{1,4})?", re.IGNORECASE | re.ASCII)
_HAND_OR_NUMBER = re.compile("[2-9]{2}")
Piece = re.Match[str]


class Term(NamedTuple):
    hands: str
    weight: float


def terms_of(text: str) -> Iterator[Term]:
    text = tidy(text).rstrip().removesuffix(".")  # A range may end a sentence.
    has_tags = re.search(r"\[ ?/", text) is not None
    scope: Piece | None = None  # the `[50]`, `0.5(` or `50:` whose weight is in force
    weight = 1.0
    for piece in _pieces_of(text):
        if piece["hands"]:
            if piece["weight"] is None:
                yield Term(piece["hands"], weight)
            elif scope:
                raise InputError(
                    f"{quoted(piece[0])} has a weight of its own inside {quoted(scope[0])};"
                    " keep one of the two"
                )
            else:
                yield Term(piece["hands"], _own_weight(piece))
        elif piece["end"]:
            if scope and scope["group"]:
                if "(" in _between(scope, piece):
                    raise InputError(f"{quoted(scope[0])} has brackets inside it; take them out")
                scope, weight = None, 1.0
        elif not (piece["tag"] or piece["group"] or piece["held"]):
            raise InputError(f"{quoted(piece[0])} has no hand before it; write it like AKs:0.5")
        elif not has_tags and re.fullmatch(r"[2-9]{2},[2-9]{2}", piece["percent"] or ""):
            yield from (Term(hands, weight) for hands in piece["percent"].split(","))  # a list
        elif piece["closing"]:
            _check_closes(piece, scope if scope and scope["tag"] else None)
            scope, weight = None, 1.0
        elif scope and not scope["held"]:
            raise _unclosed(scope)
        elif scope and not piece["held"]:
            raise InputError(
                f"{quoted(piece[0])} comes while {quoted(scope[0])} holds; write all the weights"
                " in one way"
            )
        else:
            scope, weight = piece, _weight_of_scope(piece)
    if scope and not scope["held"]:
        raise _unclosed(scope)


def _own_weight(piece: Piece) -> float:
    token, hands, sign, written = quoted(piece[0]), *piece.group("hands", "sign", "weight")
    if "," in written:
        whole, decimals = written.split(",")
        meant = quoted(f"{hands}{sign}{whole}.{decimals}")
        raise InputError(
            f"{token} seems to have a decimal comma: write {meant}"
            + (f", or put a space before {decimals} if it is a hand" * _is_number(decimals))
        )
    if sign == "@":
        return _percentage(written, f"{token}: a weight after @ runs from 0 to 100, as in AKs@50")
    return _share(written, token, hands + ":{}")


def _weight_of_scope(piece: Piece) -> float:
    token = quoted(piece[0])
    if piece["held"]:
        problem = f"{token}: a weight before its hands runs from 0 to 100, as in 50:AKs"
        return _percentage(piece["held"], problem)
    return _share(piece["group"], token, "{}(") if piece["group"] else _weight_of_tag(piece)


def _share(written: str, token: str, form: str) -> float:
    """Read a weight from 0 to 1, or in per cent. `form` is the token with `{}` for the weight."""
    number = written.removesuffix("%").strip()
    if not _NUMBER.fullmatch(number):
        raise InputError(f"{token}: the weight must be a decimal number from 0 to 1, as in AKs:0.5")
    weight = Decimal(number)
    if written.endswith("%"):
        weight /= 100
    elif 2 <= weight <= 100:
        meant = quoted(form.format(weight / 100))
        raise InputError(f"{token}: a weight runs from 0 to 1; did you mean {meant}?")
    return _checked(weight, f"{token}: a weight runs from 0 to 1, as in AKs:0.5")


def _percentage(written: str, problem: str) -> float:
    if not _NUMBER.fullmatch(number := written.removesuffix("%").strip()):
        raise InputError(problem)
    return _checked(Decimal(number) / 100, problem)


def _weight_of_tag(tag: Piece) -> float:
    problem = f"{quoted(tag[0])}: a weight tag holds a percentage from 0 to 100, as in [50]AKs[/50]"
    return _percentage(tag["percent"].replace(",", "."), problem)


def _checked(weight: Decimal, problem: str) -> float:
    """Refuse a weight outside 0 to 1, or so small that as a float it would be 0."""
    if not 0 <= weight <= 1 or (weight and not float(weight)):
        raise InputError(problem)
    return float(weight)


def _check_closes(closing: Piece, tag: Piece | None) -> None:
    if tag is None:
        raise InputError(
            f"{quoted(closing[0])} closes a weight tag that was never opened; write it like"
            " [50]AKs[/50]"
        )
    if _weight_of_tag(closing) != _weight_of_tag(tag):
        raise InputError(
            f"the weight tags {quoted(tag[0])} and {quoted(closing[0])} do not match; give both"
            " the same number"
        )


def _unclosed(scope: Piece) -> InputError:
    if scope["group"]:
        return InputError(f"{quoted(scope[0])} is not closed; put ) after its hands")
    return InputError(
        f"the weight tag {quoted(scope[0])} is not closed; put [/{scope['percent']}] after its"
        " hands"
    )


def _pieces_of(text: str) -> list[Piece]:
    """Cut a range into pieces. The text must have been through `tidy`."""
    pieces = list(_PIECE.finditer(text))
    for check in (_check_per_cents, _check_held_weights, _check_columns, _check_everything):
        check(pieces)
    return pieces


def _is_number(text: str) -> bool:
    """Whether the text, such as "75", could be either a hand or a weight in per cent."""
    return _HAND_OR_NUMBER.fullmatch(text) is not None


def _between(first: Piece, second: Piece) -> str:
    return first.string[first.end() : second.start()]


def _check_per_cents(pieces: list[Piece]) -> None:
    """Refuse `0.5:AA` or `AA@0.5`, which are in per cent, if no such weight is above 1."""
    written = {p: p["held"] or p["weight"] for p in pieces if p["held"] or p["sign"] == "@"}
    numbers = {piece: float(text) for piece, text in written.items() if _NUMBER.fullmatch(text)}
    if 0 < max(numbers.values(), default=0) <= 1:
        piece = max(numbers, key=numbers.__getitem__)
        raise InputError(
            f"{quoted(piece[0])} is ambiguous, as such a weight is in per cent; write"
            f" {100 * numbers[piece]:g} or {numbers[piece]:g}%"
        )


def _check_held_weights(pieces: list[Piece]) -> None:
    """Refuse text such as `75:99`, where the weight before the hands looks like a hand."""
    held = [(piece, after) for piece, after in itertools.pairwise(pieces) if piece["held"]]
    if held and all(_is_number(piece["held"]) and _is_number(after[0]) for piece, after in held):
        left, right = held[0][0]["held"], held[0][1][0]
        raise InputError(
            f"'{left}:{right}' is ambiguous: write {right}:0.{left} for {right} at {left}%, or"
            f" {left}:0.{right} for {left} with a weight of {right}%"
        )
    for before, piece in itertools.pairwise(pieces):
        if piece["held"] and _is_number(before[0]) and _between(before, piece) == ",":
            is_pair = before[0][0] == before[0][1]
            if before is pieces[0] or not is_pair:
                raise InputError(
                    f"{quoted(f'{before[0]},{piece[0]}')} seems to have a decimal comma: write a"
                    f" point, or put a space after the comma if {before[0]} is a hand"
                )


def _check_columns(pieces: list[Piece]) -> None:
    """Refuse a column of weights beside one of hands, if 25 or 75 could pass for a hand."""
    pieces = [piece for piece in pieces if not piece["end"]]
    rows = list(zip(pieces[::2], pieces[1::2], strict=False))
    is_table = 2 * len(rows) == len(pieces) and all(
        hands["hands"] and not hands["sign"] and _is_number(number[0]) for hands, number in rows
    )
    if not is_table or not (doubtful := [row for row in rows if row[1][0] in ("25", "75")]):
        return
    inside = "".join(_between(*row) for row in rows)
    is_a_row_a_line = len(rows) > 1 and "\n" not in inside and "\n" in pieces[0].string.strip()
    if is_a_row_a_line or not re.search("[,;\n]", inside):
        hands, number = (piece[0] for piece in doubtful[0])
        raise InputError(
            f"{number} after {quoted(hands)} may be a weight or a hand: write"
            f" {quoted(f'{hands}:{number}%')}, or {number}s, {number}o for the hand"
        )


def _check_everything(pieces: list[Piece]) -> None:
    """Refuse `100%` or `any` beside other hands, where it may not mean every hand."""
    for first, second in itertools.pairwise(piece for piece in pieces if not piece["end"]):
        if not (first["hands"] and second["hands"]):
            continue
        words = [each["hands"] for each in (first, second) if EVERYTHING.fullmatch(each["hands"])]
        is_weighted = first["sign"] or second["sign"]
        if words and words[-1] == second[0] and "%" in second[0]:
            is_doubtful = True
        else:
            is_apart = re.search("[,;|\n]", _between(first, second))
            is_doubtful = bool(words) and not is_weighted and ("%" in words[0] or not is_apart)
        if is_doubtful:
            raise InputError(
                f"{quoted(first.string[first.start() : second.end()])} is ambiguous, as"
                f" {words[-1]} on its own is every hand: leave it out, or write a weight after a"
                " colon, as in AKs:100%"
            )
