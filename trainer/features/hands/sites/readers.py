"""The table of readers. To read another site, write its module and add a line to `READERS`.

A reader takes the lines of one file, be they text, CSV or JSON. It enters each hand in a `Ledger`,
which checks the money and makes the same `HandHistory` for every site.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from trainer.features.hands.sites.ledger import Found
from trainer.features.hands.sites.pokerstars import reader as pokerstars

_LINES_TO_RECOGNISE = 20


class Reader(NamedTuple):
    name: str
    recognises: Callable[[Sequence[str]], bool]  # from the first lines of a file
    hands: Callable[[Iterable[str]], Iterator[Found]]


READERS = (
    # This one is last and takes any file, since it also lists the hands of unknown sites.
    Reader("PokerStars or GGPoker", lambda _: True, pokerstars.hands),
)
LAYOUTS = ", ".join(reader.name for reader in READERS)


def find_hands(lines: Iterator[str]) -> Iterator[Found]:
    """Find the hands in a file, with the first reader that recognises it."""
    start = list(islice(lines, _LINES_TO_RECOGNISE))
    return next(each for each in READERS if each.recognises(start)).hands(chain(start, lines))
