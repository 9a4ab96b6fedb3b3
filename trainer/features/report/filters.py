"""Which of the player's hands and decisions a report covers."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import date

from solver.errors import InputError, suggest
from solver.table.table import MOST_SEATS, positions
from solver.words import listing
from trainer.features.hands.decisions import POTS, STREETS

# In the order in which they act before the flop.
POSITIONS = positions(MOST_SEATS)
_POT_NAMES = {"srp": "singleraised", "raised": "singleraised", "limp": "limped"}
_AMOUNT = re.compile(r"\d*[.,]?\d+")
_THOUSANDS = re.compile(r",(?=\d{3}\b)")
_SIGN = re.compile(r"[^\w\s.,/()-]")


@dataclass(frozen=True)
class Filters:
    """The first three choose the hands that were played, and rates are per 100 of those.

    The rest only narrow the view, so that a leak costs the same in every view that shows it.
    """

    is_tournament: bool = False
    stakes: str | None = None
    since: str | None = None  # "2025-08-01"
    position: str | None = None
    pot: str | None = None
    street: str | None = None

    @property
    def values(self) -> dict[str, object]:
        """The parameters of the conditions below."""
        return asdict(self)

    @property
    def played(self) -> str:
        """An SQL condition on `results`."""
        always = "results.position NOT NULL AND is_tournament = :is_tournament"
        stakes, since = " AND stakes = :stakes", " AND played_at >= :since"
        return always + stakes * bool(self.stakes) + since * bool(self.since)

    @property
    def narrowing(self) -> str:
        """An SQL condition on `decisions`."""
        names = [name for name in ("position", "pot", "street") if getattr(self, name)]
        return " AND ".join(f"decisions.{name} = :{name}" for name in names) or "TRUE"

    @property
    def shown(self) -> str:
        """An SQL condition on `results`: the hands with a decision in view, or else all."""
        if self.pot or self.street:
            return f"hand_key IN (SELECT hand_key FROM decisions WHERE {self.narrowing})"
        return "results.position = :position" if self.position else "TRUE"

    @property
    def text(self) -> str:
        game = "tournaments" if self.is_tournament else "cash games"
        since, pot = self.since and f"since {self.since}", self.pot and f"{self.pot} pots"
        stakes = self.stakes and f"big blind {self.stakes}"
        return ", ".join(filter(None, (game, stakes, since, self.position, pot, self.street)))


def position_named(text: str) -> str:
    return _named(text, "position", POSITIONS, {"button": "btn", "bu": "btn"})


def street_named(text: str) -> str:
    return _named(text, "street", STREETS, {})


def pot_named(text: str) -> str:
    return _named(text, "kind of pot", POTS, _POT_NAMES)


def _named(text: str, what: str, names: Sequence[str], others: dict[str, str]) -> str:
    """Find a name, ignoring case, spaces and hyphens. `3bet` will do for "three-bet"."""

    def letters(name: str) -> str:
        return re.sub(r"[\s_-]", "", name.lower()).replace("3b", "threeb").replace("4b", "fourb")

    known = {letters(name): name for name in names}
    if found := known.get(others.get(letters(text), letters(text))):
        return found
    raise InputError(f"no {what} is named {text[:40]!r}; {suggest(text, names)}")


def stakes_named(text: str, played: Sequence[str]) -> str:
    """Find stakes among the big blinds played: `$0.05/$0.10`, `0.1` and `NL10` are all "$0.10"."""

    def big_blind(stakes: str) -> float | None:
        amounts = _AMOUNT.findall(_THOUSANDS.sub("", stakes))[:2]
        if not amounts:
            return None
        is_buy_in = "nl" in stakes.lower() and len(amounts) == 1  # of 100 big blinds
        return round(float(amounts[-1].replace(",", ".")) / (100 if is_buy_in else 1), 4)

    found = [each for each in played if big_blind(each) == big_blind(text)]
    if sign := _SIGN.search(text):
        found = [each for each in found if sign[0] in each]
    if text in found or len(found) == 1:
        return text if text in found else found[0]
    if found:
        raise InputError(f"{text[:40]!r} could be {listing(found)}, so give the currency's sign")
    known = f"your big blinds are {listing(played, 'and')}" if played else "none is saved"
    raise InputError(f"no cash hand has the stakes {text[:40]!r}; {known}")


def date_named(text: str) -> str:
    """Read a day or a month, year first."""
    try:
        year, month, *day = map(int, re.split(r"[-/.]", text.strip()))
        if year > 999 and len(day) < 2:
            return date(year, month, *(day or [1])).isoformat()
    except (ValueError, OverflowError):
        pass
    raise InputError(f"{text[:40]!r} is not a date; write it as 2025-08-31")
