"""Cutting a file's lines into hands, whichever sites wrote them.

Only one hand's text is held at a time.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from trainer.features.hands.sites.layout import MOST_LINES, Block, Layout
from trainer.features.hands.sites.pokerstars.headings import DEAL, SUMMARY, headings_in

_LONGEST_LINE = 4000  # A longer line is cut to this length.
# This matches just enough of other sites' headings, and translated ones, to find a hand's number.
# A tournament's summary has its own number and that of the last hand, and neither starts a hand.
_OTHER_HEADING = re.compile(
    r"(?:.{0,160}?(?:(?<!eliminated at )hand|game|stage|history for (?:hand|game)"
    r"|PokerStars (?!to?urn|torne|toern|турнир)\S+)"
    r" ?(?:id|n[or]\.?|№)?[ :#]+|#|<(?:hand|game|history) (?:.{0,80}? )?(?:id|gamecode)=\")"
    r"(?P<id>[A-Z]{0,4}\d[\dA-F-]{4,40}|(?<= #)\d+(?=:))",
    re.IGNORECASE,
)
_CHAT = re.compile(' said,? "', re.IGNORECASE)
_SEAT = re.compile(r"Seat \d+: (.+) \(", re.IGNORECASE)
# Some languages put special spaces in amounts, and word processors change hyphens to dashes.
_PLAIN = {"\xa0": " ", "\udca0": " ", "\u202f": " ", " \u2013 ": " - ", " \u2014 ": " - "}
_TYPESET = re.compile("|".join(_PLAIN))
_PADDING = " \t\r\n\xa0\ufeff\x00\x1a"


def blocks(lines: Iterable[str], layouts: Sequence[Layout]) -> Iterator[Block]:
    """Yield each hand's text. One in none of these layouts is taken to be in PokerStars'."""
    block: Block | None = None
    # A hand has this line only once, so a second one belongs to a hand that has lost its heading.
    once, has_had_it = DEAL, False
    is_after_gap = is_foreign = True  # A foreign block is one that is not in PokerStars' layout.
    for number, padded in enumerate(lines, 1):
        if not (line := padded[:_LONGEST_LINE].strip(_PADDING)):
            is_after_gap = True
            continue
        if not line.isascii():
            line = _TYPESET.sub(lambda found: _PLAIN[found[0]], line)
        if line[-1] == '"' and _CHAT.search(line):
            continue
        if line[0] == "*" and line.upper() in (DEAL, SUMMARY):
            line = line.upper()
        begun: Sequence[Block] = ()
        if line == once:
            if has_had_it or block is None:
                begun = [Block(number, None)]
        elif is_after_gap or is_foreign or "#" in line:
            begun = _begun_at(line, number, layouts)
            if not begun and (is_after_gap or not (block and block.site)):
                begun = _other_heading(line, number, block)
        for each in begun:
            if block and each.layout and not block.site and block.id == each.id:
                each.line = block.line  # 888 gives the number on a line before the heading too.
            elif block:
                yield block
            block, has_had_it, is_foreign = each, False, bool(each.layout or not each.site)
            if each.site or each.id:
                once = each.layout.summary if each.layout else DEAL
        if not begun and block and block.site and len(block.lines) <= MOST_LINES:
            block.lines.append(line)
        has_had_it, is_after_gap = has_had_it or line == once, False
    if block:
        yield block


def _begun_at(line: str, number: int, layouts: Sequence[Layout]) -> list[Block]:
    """The hands that start in this line. A heading can follow a line that was cut short."""
    for layout in layouts:
        if layout.mark in line and (found := layout.opening.search(line)):
            hand = found.groupdict().get("id")
            return [Block(number, hand, layout.site, line[found.end() :], layout=layout)]
    return headings_in(line, number) if "#" in line else []


def _other_heading(line: str, number: int, block: Block | None) -> list[Block]:
    if not (found := _OTHER_HEADING.match(line)):
        return []
    if block and block.site:  # Pasted text can have a blank line after every line.
        is_same = _is_about(block, line)
    else:  # Some sites give a hand two numbers, or the same one twice.
        is_same = block is not None and (block.id == found["id"] or number - block.line < 3)
    return [] if is_same else [Block(number, found["id"])]


def _is_about(block: Block, line: str) -> bool:
    """Whether a line looks like a heading only because of a player's or a table's name."""
    if block.layout and len(block.lines) < 2:
        return True
    names = (seat[1] for seat in map(_SEAT.match, block.lines[:15]) if seat)
    said = line.removeprefix("*").removeprefix("Player ") if block.layout else line
    is_named = any(said.startswith(name) or said.endswith(name) for name in names)
    return is_named or line.startswith(("Seat ", "Table '", "Dealt to "))
