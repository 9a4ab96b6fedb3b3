"""What came out of a hand's pot, and the check that it is what went in. Amounts are in cents.

Insurance and cash-outs are deals with the house: they change a player's result, and not the pot.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Container

from solver.table.table import Table
from solver.words import trimmed
from trainer.features.hands.sites.notation import HandError, does_not_add_up


class Payout:
    """A reader fills in the counters and sets, by seat, and then calls `check`."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.rake = 0  # all that the house took from the pot
        self.collected: Counter[int] = Counter()
        self.kept = 0  # what was won by players who had cashed out, and so stayed with the house
        self.cash_outs: Counter[int] = Counter()  # It is negative if the player pays.
        self.insurance: Counter[int] = Counter()  # It too is negative if the player pays.
        self.insured: set[int] = set()
        self.in_doubt: set[int] = set()  # the seats with a payment that could not be read
        self.unlisted: Counter[int] = Counter()  # uncalled bets for which the file has no line
        self.overreturned: Counter[int] = Counter()  # called chips that the file returns as well

    def result(self, seat: int) -> int:
        """What the player took out, less what they put in."""
        if seat in self.in_doubt:
            raise HandError("it has a payment to or from you that cannot be read")
        if seat in self.insured and seat not in self.insurance:
            raise does_not_add_up("your insurance is neither paid for nor paid out")
        deals = self.cash_outs[seat] + self.insurance[seat]
        return self.collected[seat] + deals - self._table.put_in[seat]

    def check(self, stated: int | None, tax: int = 0, summarised: Container[int] = ()) -> None:
        """Raise HandError unless the wins and the rake make the pot, and each win is possible.

        `stated` is the pot that the file gives, if it gives one. `tax` is a part of the rake that
        may not have come from the pot. `summarised` are the seats whose outcome the file states.
        """
        won = self.collected.total() + self.kept
        # Old files and converters leave an uncalled bet in the pot, or return a whole blind.
        pot, unlisted = self._table.pot - self.overreturned.total(), self.unlisted.total()
        if won + self.rake - tax == pot:
            self.rake -= tax
        if unlisted and won + self.rake == pot + unlisted:
            pot += unlisted
            self.collected.subtract(self.unlisted)
        # Some sites state the pot after the rake.
        if stated is not None and stated != pot and not stated == won == pot - self.rake:
            raise does_not_add_up(
                f"its actions make a pot of {_text(pot)}, and it says {_text(stated)}"
            )
        if won > pot or self.rake > self._table.pot:
            raise does_not_add_up("more is collected than the pot holds")
        missing = pot - won - self.rake
        if missing and not (missing > 0 and self._may_be_kept(summarised)):
            raise does_not_add_up(
                f"its pot is {_text(pot)}, but {_text(won)} is won and {_text(self.rake)} raked"
            )
        self.collected.update(self.overreturned)
        for seat in sorted({*self.collected, *self.cash_outs}):
            self._check_share(seat)

    def _may_be_kept(self, summarised: Container[int]) -> bool:
        """Whether the house may have kept the win of a player who cashed out, without saying so."""
        return any(
            amount > 0 and not self.collected[seat] and seat not in summarised
            for seat, amount in self.cash_outs.items()
        )

    def _check_share(self, seat: int) -> None:
        table, won, cash_out = self._table, self.collected[seat], self.cash_outs[seat]
        if not (won or cash_out):
            return
        if seat not in table.in_hand:
            raise does_not_add_up("a player who is out of the hand is paid")
        most = table.added + sum(table.dead) + table.matched(seat)
        if not 0 <= won <= most or abs(cash_out) > most:
            raise does_not_add_up("a player's win does not fit the pots that they played for")


def _text(amount: int) -> str:
    return trimmed(amount / 100, 2, ",")
