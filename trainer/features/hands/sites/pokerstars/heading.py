"""A hand's first line, which gives its game, stakes and time."""

from __future__ import annotations

import re
from datetime import datetime
from functools import lru_cache

from trainer.features.hands.sites.ledger import Heading
from trainer.features.hands.sites.notation import MONEY, SIGN, HandError, cents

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
