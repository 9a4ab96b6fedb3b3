"""The lines that pay a player, among the actions and in the summary. A win can stand in both."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from trainer.features.hands.sites.notation import MONEY, HandError, cents, does_not_add_up
from trainer.features.hands.sites.payout import Payout

_TOTAL = re.compile(rf"Total pot ?:? ?{MONEY}", re.I)
_FEE = re.compile(rf"[|,] ?(?!STP|(?:Main|Side) pot)[a-z][a-z ]{{0,20}}?:? {MONEY}", re.I)
_TAX = re.compile(rf"\| Tax {MONEY}", re.I)  # GGPoker lists it even if the pot does not pay it.
_SEAT = re.compile(r"Seat (\d{1,2}): (.+)", re.I)
_WON = re.compile(rf"\b(?:won|wins|collected) (?:\({MONEY}\)|{MONEY}(?!\S*\w))", re.I)
_MAY_PAY = re.compile(r"\d|cash", re.I)  # It spares most seats the slower patterns.
_SUMMARY_DEAL = re.compile(rf"(EV Cashout|Cashout Risk) \({MONEY}\)", re.I)
_DEAL = re.compile(
    r"(?:(?P<pays>pays?|paid)|gets?|got|receive[sd]?) (?:\w+ ){0,2}?"
    r"(?:(?P<cash_out>cash ?out)|premium|compensation|insurance (?:premium|payout|compensation))"
    rf"[a-z -]*? \(?{MONEY}\)?",
    re.I,
)
_INSURED = re.compile(r"gets? an all-in insurance", re.I)
# Money that moves outside the pot, in unknown words. The check of the pot would not notice it.
_OTHER_DEAL = re.compile(
    r"\b(?:pays?|paid|gets?|receive[sd]?|insur\w+|cash(?:e[sd])? ?out|premium|compensation|fee)\b"
    r".*[$€£₮¥₹(]\d",
    re.I,
)


def read_deal(payout: Payout, seat: int, said: str) -> None:
    """Look for insurance or a cash-out in a player's line that is not an action."""
    if _INSURED.match(said):
        payout.insured.add(seat)
    elif found := _DEAL.fullmatch(said):
        deals = payout.cash_outs if found["cash_out"] else payout.insurance
        deals[seat] += cents(found[3]) * (-1 if found["pays"] else 1)
    elif _OTHER_DEAL.search(said):
        payout.in_doubt.add(seat)


def outcomes_in(
    summary: list[str], seats: Mapping[str, int], seat_numbers: Sequence[int]
) -> dict[int, str]:
    """What the summary says of each seat, after the player's name. `seats` is keyed by name."""
    outcomes: dict[int, str] = {}
    starts = [f"{name} " for name in seats]
    for found in filter(None, map(_SEAT.match, summary)):
        text, number = f"{found[2]} ", int(found[1])
        if names := [start[:-1] for start in starts if text.startswith(start)]:
            # One name can begin another, and then the seat's number tells them apart.
            name = max(names, key=lambda name: (seat_numbers[seats[name]] == number, len(name)))
            outcomes[seats[name]] = outcomes.get(seats[name], "") + text[len(name) :]
    return outcomes


def read_summary(
    payout: Payout, summary: list[str], outcomes: Mapping[int, str], sold: set[int]
) -> None:
    """Enter the rake and the wins, and check the money. The house keeps what `sold` seats win."""
    if not (total := next(filter(None, map(_TOTAL.match, summary)), None)):
        raise HandError("it is cut short")
    stated = cents(total[1])
    payout.rake = sum(map(cents, _FEE.findall(total.string, total.end())))
    for seat, said in outcomes.items():
        if not _MAY_PAY.search(said):
            continue
        for kind, figure in _SUMMARY_DEAL.findall(said):
            amount = cents(figure) * (-1 if "risk" in kind.lower() else 1)
            if payout.cash_outs.setdefault(seat, amount) != amount:
                raise does_not_add_up("its summary gives another cash-out than its actions do")
        won = sum(cents(bracketed or bare) for bracketed, bare in _WON.findall(said))
        if seat in sold:
            payout.kept += max(won - payout.collected[seat], 0)
            continue
        if "cashed out" in said.lower() and seat not in payout.cash_outs:
            payout.in_doubt.add(seat)
        if won and payout.collected.setdefault(seat, won) != won:
            raise does_not_add_up("its summary gives another win than its actions do")
    tax = _TAX.search(total.string)
    payout.check(stated, cents(tax[1]) if tax else 0, outcomes)
