"""Groups a seat's hands by class, because in hold'em the same combo is seldom dealt twice."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from solver.game.deal import Range
from solver.game.payoffs import Floats, per_match
from solver.holdem.hand_names import class_step
from solver.words import listing
from trainer.grading.hand_strength import HandMask
from trainer.records.wording import card_name, class_name

_FAINT = 1e-9
_TRACE = 0.1  # of the largest class


class Buckets:
    """The last axis of every array is the hands or the classes. The best class comes first."""

    def __init__(self, holdings: Range, apart: Sequence[object] = ()) -> None:
        """`apart` splits a class: hands with different values in it get separate buckets."""
        keys = [(h.hand_class, apart[at] if apart else None) for at, h in enumerate(holdings)]
        self.is_bucketed = any(holding.hand_class != holding.name for holding in holdings)
        # A later street's range keeps the order of the first, so its classes need sorting too.
        by_rank = sorted(range(len(keys)), key=lambda at: holdings[at].hand_rank, reverse=True)
        in_order = dict.fromkeys([keys[at] for at in by_rank] if self.is_bucketed else keys)
        indices = {
            key: at for at, key in enumerate(sorted(in_order, key=lambda k: class_step(k[0])))
        }
        self.holdings, self.names = holdings, [name for name, _ in indices]
        self.of = np.array([indices[key] for key in keys])  # each hand's bucket
        self._dealt = np.array([holding.weight for holding in holdings])
        self._members = np.eye(len(self.names))[self.of]

    def total(self, amounts: Floats | HandMask) -> Floats:
        totals: Floats = amounts @ self._members
        return totals

    def mean(self, amounts: Floats | HandMask, weights: Floats) -> Floats:
        """Average each class by `weights`, or by the dealt weights where those are all zero."""
        weights = np.where(self.total(weights)[self.of] > 0, weights, self._dealt)
        return self.total(amounts * (weights / self.total(weights)[self.of]))

    def whole(self, hands: HandMask, among: HandMask) -> HandMask:
        """Keep those of `hands` whose whole class, within `among`, is in `hands`."""
        unmixed: HandMask = hands & (self.total(among & ~hands) == 0)[self.of]
        return unmixed

    def spread(self, usual: Floats, weights: Floats, wanted: Floats) -> Floats:
        """Adjust `usual[action, hand]` until each class plays `wanted[action, ..., class]`.

        Every combo of a class gives up an action in the same proportion. This keeps as much as
        possible of the solution's choice of which combos take it.
        """
        if len(self.names) == len(self.of):
            return wanted
        padding = (slice(None), *(None,) * (wanted.ndim - 2))
        mean = self.mean(usual, weights)[padding]
        kept = usual[padding] * np.minimum(per_match(wanted, mean), 1)[..., self.of]
        surplus = np.maximum(wanted - mean, 0) + _FAINT * wanted
        freed = np.maximum(1 - kept.sum(0), 0)
        bent: Floats = kept + freed * per_match(surplus, surplus.sum(0))[..., self.of]
        return bent

    def spoken(self, amounts: Floats | HandMask, joiner: str = "or") -> str:
        """Name the same classes as `words`, but as a player says them: "the ace or king"."""
        if self.is_bucketed:
            return listing([class_name(name) for name in self._chief(amounts, 3)], joiner)
        indices = np.flatnonzero(self.total(amounts))
        cards = [card_name(self.names[at]) for at in indices]
        if len(indices) > 3 and np.ptp(indices) + 1 == len(indices):
            return f"the {cards[0]} down to the {cards[-1]}"
        return f"the {listing(cards, joiner)}"

    def commonest(self, amounts: Floats) -> str:
        """Name the class with the largest amount, as a player says it: "the ace", "a set"."""
        return self._said(int(np.argmax(self.total(amounts))))

    def weakest(self, amounts: Floats) -> str:
        """Name the weakest class that has more than a trace of the amounts."""
        totals = self.total(amounts)
        return self._said(int(np.flatnonzero(totals >= _TRACE * totals.max())[-1]))

    def strongest(self, amounts: Floats) -> str:
        """Name the strongest class that has more than a trace of the amounts."""
        totals = self.total(amounts)
        return self._said(int(np.flatnonzero(totals >= _TRACE * totals.max())[0]))

    def _said(self, bucket: int) -> str:
        name = self.names[bucket]
        if name == "no pair":
            return "an unpaired hand"
        return class_name(name) if self.is_bucketed else f"the {card_name(name)}"

    def words(self, amounts: Floats | HandMask, joiner: str = "or", most: int = 3) -> str:
        """List the classes whose amount is not zero. In hold'em, list at most `most` names."""
        return listing(self._chief(amounts, most), joiner)

    def _chief(self, amounts: Floats | HandMask, most: int) -> list[str]:
        totals = self.total(amounts)
        indices = np.flatnonzero(totals)
        if not self.is_bucketed or len(indices) <= most:
            return [self.names[at] for at in indices]
        largest = sorted(np.argsort(-totals, kind="stable")[: max(most - 1, 1)])
        return [*(self.names[at] for at in largest), "others"]
