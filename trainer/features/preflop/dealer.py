"""Chooses a drill's decisions and hands: near the edge of a range, and where a grade can tell."""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence

import numpy as np

from solver.errors import InputError, located
from solver.game.payoffs import Floats
from solver.holdem.cards import CELLS
from solver.preflop.game import CLASSES
from trainer.decks.preflop import hands_named
from trainer.features.preflop.situations import opponent_at, situation_named, situations_of
from trainer.features.preflop.spot import Solved, Spot

_EDGE = 0.08  # A hand's weight falls by a factor of e for each 8% of hands with closer EVs.
_PLAIN = 0.02  # Every hand keeps this weight, so that an easy one is dealt now and then.
_SELDOM = 0.005  # An action that less of the range takes is not singled out for dealing.
# With deep stacks, this share of the hands is drawn from those that are too close to call.
_SHARE_TOO_CLOSE = 0.12


class Dealer:
    """Goes round the seats that were asked for. Each meets its situations as often as in play."""

    def __init__(
        self,
        solved: Solved,
        seat: str,
        line: str | None = None,
        only: str | None = None,
        situation: str | None = None,
        against: str | None = None,
    ) -> None:
        deck = solved.deck
        deck.check_drill(seat, line, only)
        chosen, self._combos = deck.seat_named(seat), CELLS if only is None else hands_named(only)
        if line is None:
            spots = solved.spots()
        else:
            with located(key="from"):
                spots = [solved.reached(deck.choice_after(line))]
        if situation is not None:
            situation = situation_named(situation)
            spots = [spot for spot in spots if situation in situations_of(spot.node)]
        with located(key="against"):
            opponent = None if against is None else deck.seat_named(against)
        if opponent is not None:
            spots = [spot for spot in spots if opponent_at(spot.node) == opponent]
        dealt = np.array([name in self._combos for name in CLASSES])
        by_seat: dict[int, list[Spot]] = {}
        for spot in spots:
            if chosen in (None, spot.node.seat) and spot.present[dealt].any():
                by_seat.setdefault(spot.node.seat, []).append(spot)
        if not by_seat:
            positions = deck.game.positions
            wanted = [
                "" if chosen is None else f"for {positions[chosen]}",
                f"that is {situation}" if situation else "",
                "" if opponent is None else f"against {positions[opponent]}",
                "" if only is None else "with those hands",
            ]
            raise InputError(" ".join(["the solution has no decision", *filter(None, wanted)]))
        self._seats = [by_seat[each] for each in sorted(by_seat)]

    def deal(self, seed: str, number: int) -> tuple[Spot, str]:
        """Every seat comes once in each orbit, in an order that the seed fixes."""
        orbit, turn = divmod(number - 1, len(self._seats))
        spots = random.Random(f"{seed} orbit {orbit}").sample(self._seats, len(self._seats))[turn]
        rng = random.Random(f"{seed} {number} cards")
        (spot,) = rng.choices(spots, [each.chance or 1 for each in spots])
        return spot, draw_combo(spot, rng, self._combos)


def draw_combo(
    spot: Spot,
    rng: random.Random,
    combos: Mapping[str, Sequence[str]] = CELLS,
    kind: str = "",
    edge: float = _EDGE,
) -> str:
    """Draw an action, of this kind if one is given, and then a close hand that takes it.

    A fold is as likely as all the other actions together, so no habit is right much over half
    the time.
    """
    dealt = spot.present * [len(combos.get(name, ())) / len(CELLS[name]) for name in CLASSES]
    taking = spot.chances * dealt / dealt.sum()
    if spot.deck.game.raises:
        wanted = taking * (spot.is_decided != (rng.random() < _SHARE_TOO_CLOSE))
        taking = wanted / wanted.sum() if wanted.any() else taking
    rows = [row for row, each in enumerate(taking) if each.sum() >= _SELDOM]
    if rows[0] == 0 and len(rows) > 2:
        rows = [0] * (len(rows) - 2) + rows
    row = rng.choice([row for row in rows if spot.moves[row].kind == kind] or rows)
    (name,) = rng.choices(CLASSES, (taking[row] * _nearness(spot, taking[row], edge)).tolist())
    return rng.choice(combos[name])


def _nearness(spot: Spot, shares: Floats, edge: float) -> Floats:
    """Weigh each hand by how few of these hands are nearer the edge between folding and playing."""
    evs = np.nan_to_num(spot.evs)
    order = np.argsort(abs(evs[1:].max(0) - evs[0]), kind="stable")
    closer = np.empty_like(shares)
    closer[order] = np.cumsum(shares[order]) - shares[order]
    weights: Floats = np.exp(-closer / edge) + _PLAIN
    return weights
