"""A pasted range cut into hands, weights and tags. Text that has two readings is refused."""

from __future__ import annotations

import itertools
import re

from solver.errors import InputError
from solver.holdem.card_text import RANK, SUIT, quoted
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
NUMBER = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d{1,4})?", re.IGNORECASE | re.ASCII)
_HAND_OR_NUMBER = re.compile("[2-9]{2}")
Piece = re.Match[str]


def pieces_of(text: str) -> list[Piece]:
    """Cut a range into pieces. The text must have been through `tidy`."""
    pieces = list(_PIECE.finditer(text))
    for check in (_check_per_cents, _check_held_weights, _check_columns, _check_everything):
        check(pieces)
    return pieces


def is_number(text: str) -> bool:
    """Whether the text, such as "75", could be either a hand or a weight in per cent."""
    return _HAND_OR_NUMBER.fullmatch(text) is not None


def between(first: Piece, second: Piece) -> str:
    return first.string[first.end() : second.start()]


def _check_per_cents(pieces: list[Piece]) -> None:
    """Refuse `0.5:AA` or `AA@0.5`, which are in per cent, if no such weight is above 1."""
    written = {p: p["held"] or p["weight"] for p in pieces if p["held"] or p["sign"] == "@"}
    numbers = {piece: float(text) for piece, text in written.items() if NUMBER.fullmatch(text)}
    if 0 < max(numbers.values(), default=0) <= 1:
        piece = max(numbers, key=numbers.__getitem__)
        raise InputError(
            f"{quoted(piece[0])} is ambiguous, as such a weight is in per cent; write"
            f" {100 * numbers[piece]:g} or {numbers[piece]:g}%"
        )


def _check_held_weights(pieces: list[Piece]) -> None:
    """Refuse text such as `75:99`, where the weight before the hands looks like a hand."""
    held = [(piece, after) for piece, after in itertools.pairwise(pieces) if piece["held"]]
    if held and all(is_number(piece["held"]) and is_number(after[0]) for piece, after in held):
        left, right = held[0][0]["held"], held[0][1][0]
        raise InputError(
            f"'{left}:{right}' is ambiguous: write {right}:0.{left} for {right} at {left}%, or"
            f" {left}:0.{right} for {left} with a weight of {right}%"
        )
    for before, piece in itertools.pairwise(pieces):
        if piece["held"] and is_number(before[0]) and between(before, piece) == ",":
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
        hands["hands"] and not hands["sign"] and is_number(number[0]) for hands, number in rows
    )
    if not is_table or not (doubtful := [row for row in rows if row[1][0] in ("25", "75")]):
        return
    inside = "".join(between(*row) for row in rows)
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
            is_apart = re.search("[,;|\n]", between(first, second))
            is_doubtful = bool(words) and not is_weighted and ("%" in words[0] or not is_apart)
        if is_doubtful:
            raise InputError(
                f"{quoted(first.string[first.start() : second.end()])} is ambiguous, as"
                f" {words[-1]} on its own is every hand: leave it out, or write a weight after a"
                " colon, as in AKs:100%"
            )
