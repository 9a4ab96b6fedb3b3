"""The weight of each term: `AKs:0.5`, `AKs@50`, `[50]AKs[/50]`, `0.5(AKs)` or `50:AKs`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from solver.errors import InputError
from solver.holdem.card_text import quoted, tidy
from solver.holdem.range_pieces import NUMBER, Piece, between, is_number, pieces_of


class Term(NamedTuple):
    hands: str
    weight: float


def terms_of(text: str) -> Iterator[Term]:
    text = tidy(text).rstrip().removesuffix(".")  # A range may end a sentence.
    has_tags = re.search(r"\[ ?/", text) is not None
    scope: Piece | None = None  # the `[50]`, `0.5(` or `50:` whose weight is in force
    weight = 1.0
    for piece in pieces_of(text):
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
                if "(" in between(scope, piece):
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
            + (f", or put a space before {decimals} if it is a hand" * is_number(decimals))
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
    if not NUMBER.fullmatch(number):
        raise InputError(f"{token}: the weight must be a decimal number from 0 to 1, as in AKs:0.5")
    weight = Decimal(number)
    if written.endswith("%"):
        weight /= 100
    elif 2 <= weight <= 100:
        meant = quoted(form.format(weight / 100))
        raise InputError(f"{token}: a weight runs from 0 to 1; did you mean {meant}?")
    return _checked(weight, f"{token}: a weight runs from 0 to 1, as in AKs:0.5")


def _percentage(written: str, problem: str) -> float:
    if not NUMBER.fullmatch(number := written.removesuffix("%").strip()):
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
