"""Finding the first line of a hand, and reading the game that it gives."""

from __future__ import annotations

import re
from functools import lru_cache

from trainer.features.hands.sites.layout import Block
from trainer.features.hands.sites.ledger import Heading
from trainer.features.hands.sites.notation import (
    MONEY,
    SIGN,
    TIME,
    HandError,
    cents,
    currency_of,
    other_game,
    time_in,
)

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


def headings_in(line: str, number: int) -> list[Block]:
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


def read_heading(text: str) -> Heading:
    """Read the part of the first line that follows the hand's number."""
    if not (time := TIME.search(text)):
        raise HandError("its first line is cut short, or has no date")
    before = text[: time.start()]
    game = _read_game(before if "/" in before else TIME.sub("", text))
    return Heading(time_in(time[0]), *game)


@lru_cache(256)
def _read_game(text: str) -> tuple[str, bool, int, int | None]:
    """Return the fields of a `Heading` that follow its time."""
    stakes = [*_STAKES.finditer(text)] or [*_BARE_STAKES.finditer(text)]
    game = stakes and (
        _GAME_BEFORE.search(text[: stakes[-1].start()]) or _GAME_AFTER.match(text, stakes[-1].end())
    )
    if not game or game["variant"]:
        if others := _OTHER_GAME.findall(text):
            raise other_game(others[-1])
        raise HandError("its first line does not name no-limit hold'em and its blinds")
    before, after, blind, cap = stakes[-1].groups()
    if not cents(blind):
        raise HandError("its big blind is 0")
    currency = currency_of(before or after)
    return currency, bool(_TOURNAMENT.search(text)), cents(blind), cents(cap) if cap else None
