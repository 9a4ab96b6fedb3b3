"""The tables of readers. To read another site, write its module and add a line to one of them.

A site that writes lines of text has a `Layout`, and one file may mix those. A kind of file that
must be read as a whole, such as CSV or JSON, has a `Reader`. Both enter each hand in a `Ledger`,
which checks the money and makes the same `HandHistory` for every site.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from trainer.features.hands.sites import ignition, open_hand_history, poker888, winamax, wpn
from trainer.features.hands.sites.layout import Layout
from trainer.features.hands.sites.ledger import Found
from trainer.features.hands.sites.pokernow import reader as pokernow
from trainer.features.hands.sites.pokernow.rows import is_log
from trainer.features.hands.sites.pokerstars import reader as pokerstars
from trainer.features.hands.sites.splitting import blocks

_LINES_TO_RECOGNISE = 20


class Reader(NamedTuple):
    name: str
    recognises: Callable[[Sequence[str]], bool]  # from the first lines of a file
    hands: Callable[[Iterable[str]], Iterator[Found]]


LAYOUTS: tuple[Layout, ...] = (
    winamax.LAYOUT,
    poker888.LAYOUT,
    wpn.LAYOUT,
    wpn.OLD_LAYOUT,
    *ignition.LAYOUTS,
)
READERS = (
    Reader("PokerNow", is_log, pokernow.hands),
    Reader("Open Hand History", open_hand_history.is_standard, open_hand_history.hands),
)
_NAMES = ["PokerStars", "GGPoker", *dict.fromkeys(layout.site for layout in LAYOUTS)]
_NAMES += [reader.name for reader in READERS]
SITES = f"{', '.join(_NAMES[:-1])} or {_NAMES[-1]}"


def find_hands(lines: Iterator[str]) -> Iterator[Found]:
    """Find the hands in a file, with the first reader that recognises it or else line by line."""
    start = list(islice(lines, _LINES_TO_RECOGNISE))
    hands = next((each.hands for each in READERS if each.recognises(start)), _hands_in_text)
    return hands(chain(start, lines))


def _hands_in_text(lines: Iterable[str]) -> Iterator[Found]:
    for block in blocks(_cut_short(lines), LAYOUTS):
        read = block.layout.read if block.layout else pokerstars.read
        yield Found(block.line, block.number, partial(read, block))


def _cut_short(pieces: Iterable[str]) -> Iterator[str]:
    """Keep only the first piece of a line that comes in several."""
    is_start = True
    for piece in pieces:
        if is_start:
            yield piece
        is_start = piece.endswith("\n")
