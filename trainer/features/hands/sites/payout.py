"""What came out of a hand's pot, and the check that it is what went in. Amounts are in cents.

A win can stand among the actions, in the summary, or in both. Insurance and cash-outs are deals
with the house: they change a player's result, and not the pot.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping

from solver.words import trimmed
from trainer.features.hands.sites.heading import MONEY, cents
from trainer.features.hands.sites.pot import HandError, Pot, Seated

_TOTAL = re.compile(rf"Total pot ?:? ?{MONEY}", re.I)
_FEE = re.compile(rf"[|,] ?(?!STP|(?:Main|Side) pot)[a-z][a-z ]{{0,20}}?:? {MONEY}", re.I)
_TAX = re.compile(rf"\| Tax {MONEY}", re.I)
_SEAT = re.compile(r"Seat (\d{1,2}): (.+)", re.I)
_WON = re.compile(rf"\b(?:won|wins|collected) (?:\({MONEY}\)|{MONEY}(?!\S*\w))", re.I)
_SUMMARY_DEAL = re.compile(rf"(EV Cashout|Cashout Risk) \({MONEY}\)", re.I)
_DEAL = re.compile(
    r"(?:(?P<pays>pays?|paid)|gets?|got|receive[sd]?) (?:\w+ ){0,2}?"
    r"(?:(?P<cash_out>cash ?out)|premium|compensation|insurance (?:premium|payout|compensation))"
    rf"[a-z -]*? \(?{MONEY}\)?",
    re.I,
)
_INSURED = re.compile(r"gets? an all-in insurance", re.I)
# Money that moves outside the pot, in words that are not known. No sum could show its absence.
_OTHER_DEAL = re.compile(
    r"\b(?:pays?|paid|gets?|receive[sd]?|insur\w+|cash(?:e[sd])? ?out|premium|compensation|fee)\b"
    r".*[$€£₮¥₹(]\d",
    re.I,
)


class Payout:
    def __init__(self, pot: Pot) -> None:
        self._pot = pot
        self.rake = 0
        self._collected: Counter[Seated] = Counter()
        self._cash_outs: Counter[Seated] = Counter()  # It is negative if the player pays.
        self._insurance: Counter[Seated] = Counter()
        self._sold_share: set[Seated] = set()  # Whatever they win stays with the house.
        self._insured: set[Seated] = set()
        self._in_doubt: set[Seated] = set()

    def collect(self, player: Seated, amount: int) -> None:
        self._collected[player] += amount

    def sell_share(self, player: Seated, price: int) -> None:
        """A cash-out as PokerStars makes it."""
        self._cash_outs[player] += price
        self._sold_share.add(player)

    def read_deal(self, player: Seated, said: str) -> None:
        """From the rest of a player's line that is no action."""
        if _INSURED.match(said):
            self._insured.add(player)
        elif found := _DEAL.fullmatch(said):
            deals = self._cash_outs if found["cash_out"] else self._insurance
            deals[player] += cents(found[3]) * (-1 if found["pays"] else 1)
        elif _OTHER_DEAL.search(said):
            self._in_doubt.add(player)

    def result(self, player: Seated) -> int:
        """What the player took out, less what they put in."""
        if player in self._in_doubt:
            raise HandError("it has a payment to or from you that cannot be read")
        if player in self._insured and player not in self._insurance:
            raise HandError("it does not add up: your insurance is neither paid for nor paid out")
        deals = self._cash_outs[player] + self._insurance[player]
        return self._collected[player] + deals - player.put_in

    def settle(self, summary: list[str], seats: Mapping[Seated, str]) -> None:
        """`seats` has what the summary says of each player."""
        if not (total := next(filter(None, map(_TOTAL.match, summary)), None)):
            raise HandError("it is cut short")
        pot, stated = self._pot, cents(total[1])
        self.rake = sum(map(cents, _FEE.findall(total.string, total.end())))
        kept = sum(self._read_seat(player, said) for player, said in seats.items())
        won = self._collected.total() + kept

        # Old files and converters leave an uncalled bet in the pot, or return a whole blind.
        written = pot.total - sum(player.returned_early for player in pot.players)
        unlisted = sum(player.unlisted for player in pot.players)
        if (tax := _TAX.search(total.string)) and won + self.rake - cents(tax[1]) == written:
            self.rake -= cents(tax[1])  # GGPoker lists a tax even if it is not taken from the pot.
        if unlisted and won + self.rake == written + unlisted:
            written += unlisted
            self._collected.subtract({player: player.unlisted for player in pot.players})
        # Some state the pot after the rake.
        if stated != written and not stated == won == written - self.rake:
            raise _fault(f"its actions make a pot of {_text(written)}, and it says {_text(stated)}")
        if won > written or self.rake > pot.total:
            raise _fault("more is collected than the pot holds")
        missing = written - won - self.rake
        if missing and not (missing > 0 and self._may_be_kept(seats)):
            raise _fault(
                f"its pot is {_text(written)}, but {_text(won)} is won and {_text(self.rake)} raked"
            )
        for player in pot.players:
            self._collected[player] += player.returned_early
            self._check_share(player)

    def _read_seat(self, player: Seated, said: str) -> int:
        """Returns what the player won but did not get, having cashed out."""
        for kind, figure in _SUMMARY_DEAL.findall(said):
            amount = cents(figure) * (-1 if "risk" in kind.lower() else 1)
            if self._cash_outs.setdefault(player, amount) != amount:
                raise _fault("its summary gives another cash-out than its actions do")
        won = sum(cents(bracketed or bare) for bracketed, bare in _WON.findall(said))
        if player in self._sold_share:
            return max(won - self._collected[player], 0)
        if "cashed out" in said.lower() and player not in self._cash_outs:
            self._in_doubt.add(player)
        if won and self._collected.setdefault(player, won) != won:
            raise _fault("its summary gives another win than its actions do")
        return 0

    def _may_be_kept(self, seats: Mapping[Seated, str]) -> bool:
        """Whether the house may have kept the win of a player who cashed out, without saying so."""
        return any(
            amount > 0 and not self._collected[player] and player not in seats
            for player, amount in self._cash_outs.items()
        )

    def _check_share(self, player: Seated) -> None:
        if not (won := self._collected[player]) and not self._cash_outs[player]:
            return
        if player.has_folded or not player.is_dealt_in:
            raise _fault("a player who is out of the hand is paid")
        stake = player.put_in - player.dead
        matched = (each.dead + min(each.put_in - each.dead, stake) for each in self._pot.players)
        most = self._pot.dropped + sum(matched)
        if not 0 <= won <= most or abs(self._cash_outs[player]) > most:
            raise _fault("a player's win does not fit the pots that they played for")


def seats_in(summary: list[str], named: Mapping[str, Seated]) -> dict[Seated, str]:
    """What a summary says of each player, after their name."""
    seats: dict[Seated, str] = {}
    for found in filter(None, map(_SEAT.match, summary)):
        text = f"{found[2]} "
        if names := [name for name in named if text.startswith(f"{name} ")]:
            # One name can begin another, and then the seat's number tells them apart.
            name = max(names, key=lambda name: (named[name].seat == int(found[1]), len(name)))
            seats[named[name]] = seats.get(named[name], "") + text[len(name) :]
    return seats


def _text(amount: int) -> str:
    return trimmed(amount / 100, 2, ",")


def _fault(what: str) -> HandError:
    return HandError(f"it does not add up: {what}")
