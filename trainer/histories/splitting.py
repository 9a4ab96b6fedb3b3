"""Cutting a file's lines into hands. Only one hand's text is held at a time."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

MOST_LINES = 1000  # of a hand, without its chat
DEAL = "*** HOLE CARDS ***"

_HEADING = re.compile(
    r"(?:(?P<stars>PokerStars (?:[a-z]{1,10} ){0,2}?(?:Hand|Game))|^(?:GG ?)?Poker Hand"
    r"|Poker Hand(?= #[A-Z])) #(?P<id>[A-Z]{0,4}\d{1,30}):",
    re.IGNORECASE,
)
_DATE = re.compile(r"\d{4}[/-]\d\d?[/-]\d")
_VERB = re.compile(r" (?:folds|checks|calls|bets|raises|posts|shows|mucks|doesn't)")
# Enough of other sites' headings, and of translated ones, to list their hands by number.
_OTHER_HEADING = re.compile(
    r"(?:.{0,160}?(?:hand|game|stage|history for (?:hand|game)|PokerStars \S+)"
    r" ?(?:id|n[or]\.?|№)?[ :#]+|#|<(?:hand|game|history) (?:.{0,80}? )?(?:id|gamecode)=\")"
    r"(?P<id>[A-Z]{0,4}\d[\dA-F-]{4,40}|(?<= #)\d+(?=:))",
    re.IGNORECASE,
)
_CHAT = ' said, "'
_SEAT = re.compile(r"Seat \d+: (.+) \(.* in chips")
_PADDING = " \t\r\n\xa0\ufeff\x00\x1a"


@dataclass
class Block:
    """The text of one hand."""

    line: int  # where it starts
    id: str | None  # None if its heading is missing
    site: str | None = None  # None is any other than the two
    heading: str = ""  # what follows its number
    lines: list[str] = field(default_factory=list)


def blocks(lines: Iterable[str]) -> Iterator[Block]:
    block: Block | None = None
    is_dealt, is_after_gap = False, True
    for number, padded in enumerate(lines, 1):
        if not (line := padded.strip(_PADDING)):
            is_after_gap = True
            continue
        if not line.isascii():
            line = line.replace("\xa0", " ").replace("\udca0", " ")
        if line[-1] == '"' and _CHAT in line:
            continue
        begun = _headings(line, number) if "#" in line else []
        if line == DEAL and (is_dealt or block is None):
            begun = [Block(number, None)]
        elif not begun and (is_after_gap or not (block and block.site)):
            begun = _other_heading(line, number, block)
        for each in begun:
            if block:
                yield block
            block, is_dealt = each, False
        if not begun and block and block.site and len(block.lines) <= MOST_LINES:
            block.lines.append(line)
        is_dealt, is_after_gap = is_dealt or line == DEAL, False
    if block:
        yield block


def _headings(line: str, number: int) -> list[Block]:
    """One in the middle of a line follows a hand that was cut short, or is in a name."""
    begun, found = [], [*_HEADING.finditer(line)]
    for each, end in zip(found, [*(later.start() for later in found[1:]), None], strict=False):
        rest = line[each.end() : end]
        if _DATE.search(rest) or not (each.start() or _VERB.match(rest)):
            site = "PokerStars" if each["stars"] else "GGPoker"
            begun.append(Block(number, each["id"].upper(), site, rest))
    return begun


def _other_heading(line: str, number: int, block: Block | None) -> list[Block]:
    if not (found := _OTHER_HEADING.match(line)):
        return []
    if block and block.site:  # Pasted text can have a blank line after every line.
        is_same = _is_about(block, line)
    else:  # Some sites give a hand two numbers, or the same one twice.
        is_same = block is not None and (block.id == found["id"] or number - block.line < 3)
    return [] if is_same else [Block(number, found["id"])]


def _is_about(block: Block, line: str) -> bool:
    """Whether a line that looks like a heading only holds the name of a player or table."""
    names = (seat[1] for seat in map(_SEAT.match, block.lines[:11]) if seat)
    is_named = any(line.startswith(name) or line.endswith(name) for name in names)
    return is_named or line.startswith(("Seat ", "Table '", "Dealt to "))
