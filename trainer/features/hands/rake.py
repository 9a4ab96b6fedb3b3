"""The rake that a real hand is solved with.

A hand history shows only the amount that was taken from its own final pot. Solving needs a rate and
a cap for every pot that the hand could have had. The rate comes from the player's other hands at
the same site and stakes, and the result always takes from this hand's pot what its file shows.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from solver.words import trimmed
from trainer.features.hands.records import HandHistory, Spot, in_big_blinds
from trainer.records.wording import count

_USUAL_RATE = 0.05
_LEAST_USUAL_RATE = 0.034  # A lone hand that paid a smaller share is taken to have hit the cap.
_MOST_RATE = 0.5  # as in a deck
_RATES_TRIED = 20
_CLEARLY_CAPPED = 0.9  # of what the rate alone would take


class Paid(NamedTuple):
    """A final pot and its rake, in the file's money."""

    pot: float
    rake: float


class Rake(NamedTuple):
    rate: float  # a share of the pot
    cap: float = math.inf  # in the file's money


def with_rake(spot: Spot, hand: HandHistory, others: Sequence[Paid]) -> tuple[Spot, str]:
    """Return the spot with its rake, and a note that says what was used, if any is needed.

    `others` are raked hands of the same site and stakes.
    """
    if hand.is_tournament or hand.rake == 0:
        return without_rake(spot), ""
    if hand.rake is None and not others:
        note = "This hand was saved without its rake, so it is solved with none. Reading its file "
        return without_rake(spot), note + "again adds the rake."
    rate, cap = estimate(Paid(hand.pot, hand.rake) if hand.rake else None, others)
    percent = round(100 * rate, 4)
    big_blinds = round(cap / hand.big_blind, 8) if math.isfinite(cap) else None

    terms = f"a rake of {trimmed(percent, 2)}%"
    terms += f", capped at {in_big_blinds(big_blinds)}" if big_blinds else " and no cap"
    sources = [f"the {hand.money(hand.rake)} taken from this pot"] if hand.rake else []
    if others:
        sources.append(f"{count(len(others), 'other hand')} at these stakes")
    note = f"It is solved with {terms}, as worked out from {' and '.join(sources)}."
    return replace(spot, rake=percent, rake_cap=big_blinds), note


def without_rake(spot: Spot) -> Spot:
    return replace(spot, rake=0.0, rake_cap=None)


def estimate(own: Paid | None, others: Sequence[Paid]) -> Rake:
    """The rate and cap that fit the hands best, and that fit `own` to within its rounding."""
    hands = [*others, own] if own else list(others)
    # Sites round the rake to a cent, or to a whole chip in play money.
    rounding = 1.0 if all(each.pot % 1 == 0 and each.pot > 100 for each in hands) else 0.01
    rate = _rate(hands, rounding)
    capped = [h.rake for h in hands if h.rake < _CLEARLY_CAPPED * rate * h.pot - rounding]
    cap = max(capped, default=math.inf)
    if own is None:
        return Rake(rate, cap)
    if own.rake < rate * own.pot - rounding:  # The cap can depend on how many were dealt in.
        return Rake(rate, own.rake)
    if own.rake > rate * own.pot + rounding:  # This pot also paid a fee, such as for a jackpot.
        rate = min(own.rake / own.pot, _MOST_RATE)
    return Rake(rate, max(cap, own.rake))


def _rate(hands: Sequence[Paid], rounding: float) -> float:
    """The rate that fits most of the hands under the cap. Of equals, it is the roundest."""
    largest = max(each.rake for each in hands)
    uncapped = [each for each in hands if each.rake < largest]
    uncapped = uncapped or [each for each in hands if each.rake >= _LEAST_USUAL_RATE * each.pot]
    if not uncapped:
        return _USUAL_RATE
    # The largest rakes show the rate best, as rounding counts for least in them.
    telling = sorted(uncapped, key=lambda each: -each.rake)[:_RATES_TRIED]
    shown = [min(each.rake / each.pot, _MOST_RATE) for each in telling]
    rounded = (max(round(rate / step), 1) * step for step in (0.005, 0.0005) for rate in shown)

    def hands_fitted(rate: float) -> int:
        return sum(abs(each.rake - rate * each.pot) < rounding for each in uncapped)

    return max((_USUAL_RATE, *rounded, *shown), key=hands_fitted)
