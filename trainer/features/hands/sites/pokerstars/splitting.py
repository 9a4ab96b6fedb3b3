"""Cutting a file's lines into hands by their headings, and reading the game that a heading gives.

Only one hand's text is held at a time.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache

from trainer.features.hands.sites.ledger import Heading
from trainer.features.hands.sites.notation import MONEY, SIGN, HandError, cents

MOST_LINES = 1000  # of a hand, without its chat
_LONGEST_LINE = 4000  # A longer line is cut to this length.
DEAL, SUMMARY = "*** HOLE CARDS ***", "*** SUMMARY ***"
STARS, GG = "PokerStars", "GGPoker"

_HEADING = re.compile(
    r"(?:(?P<stars>PokerStars (?:[a-z]{1,10} ){0,2}?(?:Hand|Game))|^(?:GG ?)?Poker Hand"
    r"|Poker Hand(?= #[A-Z])) #(?P<id>[A-Z]{0,4}\d{1,30}):",
    re.IGNORECASE,
)
# Any room's name, or none, can stand before the number. The hand's lines show if the layout fits.
_ROOM_HEADING = re.compile(
    r"(?P<room>(?:[\w.'&!+()-]{1,30} ){0,5}?)(?:Hand|Game)(?: ID| No\.?)? ?# ?"
    r"(?P<id>[A-Z_]{0,8}\d[\w-]{0,40})(?: ?:|,| -| (?=[A-Z]))",
    re.IGNORECASE,
)
_DATE = re.compile(r"\d{4}[/.-]\d\d?[/.-]\d")
_VERB = re.compile(r" (?:folds|checks|calls|bets|raises|posts|shows|mucks|doesn't)", re.IGNORECASE)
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
_SEAT = re.compile(r"Seat \d+: (.+) \(.* in chips", re.IGNORECASE)
_PADDING = " \t\r\n\xa0\ufeff\x00\x1a"

_TIME = re.compile(r"(\d{4})[/.-](\d\d?)[/.-](\d\d?)[ ,T-]+(\d\d?):(\d\d)(?::(\d\d))?")
_BLINDS = rf"(?P<sign>{SIGN})[\d,.]+(?P<after>{SIGN}) ?/ ?{MONEY}"
# An ante or a straddle can follow the blinds, in brackets or after another slash.
_THIRD = r"(?: ?\([^()/]{1,30}\)| ?/[^()/ ]{1,30}){0,2}"
_STAKES = re.compile(rf"[(,] ?{_BLINDS}{_THIRD}(?: - {MONEY} Cap)?[^()/]*\)", re.I)
_BARE_STAKES = re.compile(rf"(?<!\S){_BLINDS}{_THIRD}(?: - {MONEY} Cap)?(?: USD| EUR| GBP)?", re.I)
_VARIANT = r"(?:6\+|Six Plus|Short ?Deck|Split|Swap|Showtime|Deep Water|Tempest)"
_HOLDEM, _NO_LIMIT = r"(?:Texas )?Hold.?em", r"(?:No[ -]?Limit|NL)"
_GAME = (
    rf"(?P<variant>{_VARIANT} )?"
    rf"(?:{_HOLDEM}[ ,(-]{{1,3}}{_NO_LIMIT}|\b{_NO_LIMIT} {_HOLDEM}|\bNLHE?)\)?"
)
# A tournament's title comes first and can name any game, so this is sought next to the stakes.
_GAME_BEFORE = re.compile(rf"{_GAME}[ ,-]*(?:(?:Match )?Round \w+, *)?(?:Level *\w+)?[ -]*$", re.I)
_GAME_AFTER = re.compile(rf"[ ,-]*{_GAME} *(?:[,-]|$)", re.I)
_TOURNAMENT = re.compile(r"Tournament ?(?:#|\d)", re.I)
_OTHER_GAME = re.compile(
    r"(?:\d Card )?(?:Omaha|PLO|Stud|Draw)|Short ?Deck|Razz|Badugi|Courchevel|Fusion"
    rf"|{_VARIANT} (?:Hold.?em|NLH)|Hold.?em (?:Pot |Fixed )?Limit"
    r"|(?<!No.)(?:Pot |Fixed )?Limit Hold.?em",
    re.I,
)
# These are the signs as they arrive from an old Windows file that is read as UTF-8.
_WINDOWS_SIGNS = {sign.encode("cp1252").decode(errors="surrogateescape"): sign for sign in "€£¥"}


@dataclass
class Block:
    """The text of one hand."""

    line: int  # where it starts
    id: str | None  # None if its heading is missing
    site: str | None = None  # None if its heading is in another layout
    heading: str = ""  # what follows its number
    lines: list[str] = field(default_factory=list)


def blocks(lines: Iterable[str]) -> Iterator[Block]:
    block: Block | None = None
    is_dealt, is_after_gap = False, True
    for number, padded in enumerate(lines, 1):
        if not (line := padded[:_LONGEST_LINE].strip(_PADDING)):
            is_after_gap = True
            continue
        if not line.isascii():
            line = line.replace("\xa0", " ").replace("\udca0", " ")
        if line[-1] == '"' and _CHAT.search(line):
            continue
        if line[0] == "*" and line.upper() in (DEAL, SUMMARY):
            line = line.upper()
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
    """Start a hand at each heading in the line.

    A heading can stand in the middle of a line, after a hand that was cut short. But a player's
    name can look like one too.
    """
    begun, found = [], [*_HEADING.finditer(line)]
    for each, end in zip(found, [*(later.start() for later in found[1:]), None], strict=False):
        rest = line[each.end() : end]
        if _DATE.search(rest) or not (each.start() or _VERB.match(rest)):
            site = STARS if each["stars"] else GG
            begun.append(Block(number, each["id"].upper(), site, rest))
    if not begun and (room := _ROOM_HEADING.match(line)) and _DATE.search(line, room.end()):
        return [Block(number, room["id"].upper(), _site_of(room["room"]), line[room.end() :])]
    return begun


def _site_of(room: str) -> str:
    name = room.strip()
    letters = name.lower().replace(" ", "")
    if "pokerstars" in letters:
        return STARS
    if letters in ("poker", "ggpoker"):
        return GG
    if name.isupper() or name.islower():
        return name.title().replace("poker", "Poker")
    return name or "Unnamed room"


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
    names = (seat[1] for seat in map(_SEAT.match, block.lines[:11]) if seat)
    is_named = any(line.startswith(name) or line.endswith(name) for name in names)
    return is_named or line.startswith(("Seat ", "Table '", "Dealt to "))


def read_heading(text: str) -> Heading:
    """Read the part of the first line that follows the hand's number."""
    if not (time := _TIME.search(text)):
        raise HandError("its first line is cut short, or has no date")
    before = text[: time.start()]
    game = _read_game(before if "/" in before else _TIME.sub("", text))
    try:
        when = datetime(*map(int, time.groups("0")))  # type: ignore[arg-type]
    except ValueError:
        raise HandError("its date is not a real one") from None
    return Heading(when.isoformat(" "), *game)


@lru_cache(256)
def _read_game(text: str) -> tuple[str, bool, int, int | None]:
    """Return the fields of a `Heading` that follow its time."""
    stakes = [*_STAKES.finditer(text)] or [*_BARE_STAKES.finditer(text)]
    game = stakes and (
        _GAME_BEFORE.search(text[: stakes[-1].start()]) or _GAME_AFTER.match(text, stakes[-1].end())
    )
    if not game or game["variant"]:
        if others := _OTHER_GAME.findall(text):
            raise HandError(f"it is another game than no-limit hold'em: {others[-1]}")
        raise HandError("its first line does not name no-limit hold'em and its blinds")
    before, after, blind, cap = stakes[-1].groups()
    if not cents(blind):
        raise HandError("its big blind is 0")
    sign = _WINDOWS_SIGNS.get(before or after, before or after)
    currency = sign if sign.isprintable() else "¤"
    return currency, bool(_TOURNAMENT.search(text)), cents(blind), cents(cap) if cap else None
