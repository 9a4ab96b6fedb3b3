"""A pasted range cut into terms, each with its weight: `AKs:0.5`, `[50]AKs, AQs[/50]`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from solver.errors import InputError
from solver.holdem.card_text import RANK, SUIT, quoted, tidy

_SEPARATORS = r"\s,;|/&·•(){}\[\]"
_WORD = f"[^{_SEPARATORS}:]"
_PIECE = re.compile(
    rf"""
    (?P<tag> \[\ ?(?P<closing>/)?\ ?(?P<percent>[-+]?[\d.]+(?:,\d+)?(?:e-\d+)?)\ ?%?\ ?\] )
    | (?P<hands>
        any\ (?:two|2)(?:\ cards)?(?!{_WORD})
        # Kept whole so as to be refused whole: the 75 of "AKs (75)" is hardly seven-five.
        | top\ [\d.]+\ ?% | {_WORD}+\ ?\([\d.]+%?\)
        # Two cards with a space between, unless more cards make the pairing a guess.
        | (?:{RANK}{SUIT}\ (?={RANK}{SUIT}(?!{_WORD})(?!\ {RANK}{SUIT}(?!{_WORD}))))?
          {_WORD}+ (?:(?:\ -\ ?|(?<=-)\ ){_WORD}+)?
          # In "QQ + AK" the plus may mean "and".
          (?:\ [+%](?!\ ?{_WORD}))?
      )
      (?:\ ?:\ ?(?P<weight>
        (?:0,\d+|1,0+|\d+,\d+(?=\ ?%)|\d+/\d+)(?:\ ?%)?(?!{_WORD}|\ ?:)
        | [^{_SEPARATORS}]*(?:\ %)?
      ))?
    | [^{_SEPARATORS}]+
    """,
    re.IGNORECASE | re.ASCII | re.VERBOSE,
)
_NUMBER = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d{1,4})?", re.IGNORECASE | re.ASCII)


class Term(NamedTuple):
    hands: str
    weight: float


def terms_of(text: str) -> Iterator[Term]:
    text = tidy(text).rstrip().removesuffix(".")  # A range may end a sentence.
    has_tags = re.search(r"\[ ?/", text) is not None
    tag: re.Match[str] | None = None
    tag_weight = 1.0
    for piece in _PIECE.finditer(text):
        if piece["hands"]:
            if piece["weight"] is None:
                yield Term(piece["hands"], tag_weight)
            elif tag:
                raise InputError(
                    f"{quoted(piece[0])} has a weight of its own inside {quoted(tag[0])};"
                    " keep one of the two"
                )
            else:
                yield Term(piece["hands"], _weight_after_colon(piece))
        elif not piece["tag"]:
            raise InputError(f"{quoted(piece[0])} has no hand before it; write it like AKs:0.5")
        elif not has_tags and re.fullmatch(r"[2-9]{2},[2-9]{2}", piece["percent"]):
            yield from (Term(hands, 1.0) for hands in piece["percent"].split(","))  # a list
        elif piece["closing"]:
            _check_closes(piece, tag)
            tag, tag_weight = None, 1.0
        elif tag:
            raise _unclosed(tag)
        else:
            tag, tag_weight = piece, _weight_of_tag(piece)
    if tag:
        raise _unclosed(tag)


def _weight_after_colon(piece: re.Match[str]) -> float:
    token, hands, written = quoted(piece[0]), piece["hands"], piece["weight"]
    if "," in written:
        whole, decimals = written.split(",")
        may_be_hand = re.fullmatch("[2-9]{2}", decimals)
        raise InputError(
            f"{token} seems to have a decimal comma: write {quoted(f'{hands}:{whole}.{decimals}')}"
            + (f", or put a space before {decimals} if it is a hand" if may_be_hand else "")
        )
    number = written.removesuffix("%").strip()
    if not _NUMBER.fullmatch(number):
        raise InputError(f"{token}: the weight must be a decimal number from 0 to 1, as in AKs:0.5")
    weight = Decimal(number)
    if written.endswith("%"):
        weight /= 100
    elif 2 <= weight <= 100:
        meant = quoted(f"{hands}:{weight / 100}")
        raise InputError(f"{token}: a weight runs from 0 to 1; did you mean {meant}?")
    return _checked(weight, f"{token}: a weight runs from 0 to 1, as in AKs:0.5")


def _weight_of_tag(tag: re.Match[str]) -> float:
    problem = f"{quoted(tag[0])}: a weight tag holds a percentage from 0 to 100, as in [50]AKs[/50]"
    number = tag["percent"].replace(",", ".")
    if not _NUMBER.fullmatch(number):
        raise InputError(problem)
    return _checked(Decimal(number) / 100, problem)


def _checked(weight: Decimal, problem: str) -> float:
    """A weight too small for a float is refused too, or its hands would vanish."""
    if not 0 <= weight <= 1 or (weight and not float(weight)):
        raise InputError(problem)
    return float(weight)


def _check_closes(closing: re.Match[str], tag: re.Match[str] | None) -> None:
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


def _unclosed(tag: re.Match[str]) -> InputError:
    return InputError(
        f"the weight tag {quoted(tag[0])} is not closed; put [/{tag['percent']}] after its hands"
    )
