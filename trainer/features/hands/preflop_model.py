"""A quick model of what a call or raise is worth before the flop, at any table and any size.

It looks one round ahead. Each player still to act folds, calls or raises by their price, and a
flop is valued as the solved games value it. That is rough, so a grade uses it for the difference
between the real table and the solved one, and by itself only where no solved game has the action.
"""

from __future__ import annotations

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from solver.preflop.all_ins import PRIOR
from solver.preflop.game import PreflopGame
from solver.preflop.realisation import KINDS, FlopPot, shipped
from trainer.features.hands.preflop_ranges import Range

SAME_CHIPS = 1e-6
_RERAISE = 3  # times the bet
_RERAISE_EQUITY, _RERAISE_BLUFFS = 0.56, 0.15  # Of the other hands that go on, this share raises.
# With others still to act, a call needs this much more than its price, or if all-in this much.
_CAUTION, _ALL_IN_CAUTION = 0.07, 0.02
# Players who are in defend against a raise so that a bluff gains nothing. Once it is called, it
# takes this share of the pot, or if all-in this share.
_BLUFF_SHARE, _ALL_IN_BLUFF_SHARE = 0.27, 0.33
_SOFTNESS = 0.02  # A hand this far over its price goes on three times in four.
# How far the model may be out, as a share of a pot with a flop to play, of one that three or more
# share, and of the pot as it stands while others have yet to reply.
_FLOP_ERROR, _MULTIWAY_ERROR, _REPLY_ERROR = 0.06, 0.03, 0.08
_KINDS = {kind[1:]: index for index, kind in enumerate(KINDS)}


class Seat(NamedTuple):
    order: int  # of acting after the flop
    wagered: float
    most: float  # the largest total that it can bet
    range: Range
    has_acted: bool


class Scene(NamedTuple):
    """A decision. Amounts are in big blinds, or in straddles."""

    own: Seat
    others: tuple[Seat, ...]  # those still in, in the order in which they act next
    lost: tuple[float, ...]  # the bets of those who have folded
    dead: float  # antes, and any other chips that are no bet
    bet: float
    raises: int
    raiser: int | None  # the `order` of the last to raise
    house: PreflopGame  # a game with this table's rake

    @property
    def pot(self) -> float:
        return self.dead + sum(self.lost) + sum(s.wagered for s in (self.own, *self.others))

    @property
    def call(self) -> float:
        """The player's whole bet after a call."""
        return min(self.bet, self.own.most)

    @property
    def most(self) -> float:
        """The largest bet that the player can make and have called."""
        return min(self.own.most, max(other.most for other in self.others))

    def size_of(self, total: float) -> float:
        """A raise as a share of all the bets after a call. Antes do not count."""
        return (min(total, self.most) - self.bet) / self._called

    def total_of(self, size: float) -> float:
        """The reverse of `size_of`."""
        return min(self.bet + size * self._called, self.most)

    @property
    def _called(self) -> float:
        return self.pot - self.dead + self.bet - self.own.wagered


class Worth(NamedTuple):
    ev: float  # over a fold
    error: float
    pot: float  # what is played for at the end, on average


def worth(scene: Scene, hand: int, total: float, shown: Range) -> Worth:
    """The worth of calling or raising to `total`. The others put the player on `shown`."""
    own = scene.own._replace(wagered=total, range=shown)
    paid = total - scene.own.wagered
    defence = 0.0
    if total > scene.bet + SAME_CHIPS:
        defence = _least_defence(scene, total)
        scene = scene._replace(bet=total, raises=scene.raises + 1, raiser=own.order)
    scene = scene._replace(own=own)
    waiting = [other for other in scene.others if _is_to_act(other, scene.bet)]
    settled = [other for other in scene.others if other not in waiting]
    outcomes, calls, unraised = list[tuple[float, Worth]](), list[tuple[float, Seat]](), 1.0
    for other in waiting:
        calling, raising = _reply(scene, other, settled, defence, other is waiting[-1])
        call, reraise = (each.seen[hand] / other.range.seen[hand] for each in (calling, raising))
        if (reraise := min(reraise, 0.999)) > 0.001:
            raiser = other._replace(range=raising)
            outcomes.append((unraised * reraise, _reraised(scene, hand, raiser, settled)))
            unraised *= 1 - reraise
        caller = other._replace(wagered=min(scene.bet, other.most), range=calling)
        calls.append((min(call / (1 - reraise), 1), caller))
    # Only one more player joins the pot. The first chance goes to whoever would stake most, and
    # then to the likeliest, so that a short stack's call never shields the player from a deep one.
    for call, caller in sorted(calls, key=lambda each: (-each[1].wagered, -each[0])):
        outcomes.append((unraised * call, _ending(scene, hand, [*settled, caller])))
        unraised *= 1 - call
    outcomes.append((unraised, _ending(scene, hand, settled)))
    ev = sum(chance * each.ev for chance, each in outcomes) - paid
    error = sum(chance * each.error for chance, each in outcomes)
    pot = sum(chance * each.pot for chance, each in outcomes)
    return Worth(float(ev), float(error + _REPLY_ERROR * scene.pot * bool(waiting)), float(pot))


def _least_defence(scene: Scene, total: float) -> float:
    """The share of their range with which each player who is in must meet a raise."""
    entered = [seat for seat in scene.others if seat.has_acted]
    if not entered or any(seat.most <= seat.wagered + SAME_CHIPS for seat in entered):
        return 0.0
    last = max(entered, key=lambda seat: seat.wagered)
    called = min(total, last.most)
    risk, is_all_in = called - scene.own.wagered, called >= min(scene.own.most, last.most)
    share = _ALL_IN_BLUFF_SHARE if is_all_in else _BLUFF_SHARE
    loss = max(risk - share * (scene.pot + risk + called - last.wagered), 0)
    return round(1 - math.pow(loss / (loss + scene.pot), 1 / len(entered)), 2)


def _is_to_act(seat: Seat, bet: float) -> bool:
    has_chips = seat.most > seat.wagered + SAME_CHIPS
    return has_chips and (seat.wagered < bet - SAME_CHIPS or not seat.has_acted)


def _kind(scene: Scene, seat: Seat, other: Seat) -> tuple[int, bool]:
    """The kind of pot that two seats play, and whether the first has position."""
    early, late = sorted((seat.order, other.order))
    raiser = -1 if scene.raiser == early else int(scene.raiser == late)
    return _KINDS[raiser, bool(raiser) and scene.raises > 1], seat.order == late


def _ending(scene: Scene, hand: int, staying: list[Seat]) -> Worth:
    """What the player takes from the pot if the betting ends with these others still in."""
    own, now = scene.own, {seat.order: seat.wagered for seat in (*scene.others, *staying)}
    bets = [*scene.lost, own.wagered, *now.values()]
    pot = scene.dead + sum(min(bet, own.wagered) for bet in bets)
    if not staying:
        called = sorted(bets)[-2]
        return Worth(pot, 0.0, scene.dead + sum(min(bet, called) for bet in bets))
    figures = [seat.range.met_by(*_kind(scene, own, seat))[:, hand].tolist() for seat in staying]
    won, counted, contested = 0.0, 0.0, 0.0
    for level in sorted({min(seat.wagered, own.wagered) for seat in staying}):
        contested = scene.dead + sum(min(bet, level) for bet in bets)
        # The odds against beating several hands are close to the sum of the odds against each.
        met = (f for f, seat in zip(figures, staying, strict=True) if seat.wagered >= level)
        won += (contested - counted) / (1 + sum(1 / equity - 1 for equity, _, _ in met))
        counted = contested
    rake, error = min(scene.house.rake * contested, scene.house.rake_cap), 0.0
    gained = 0.0
    for (_, soon, late), seat in zip(figures, staying, strict=True):
        if (behind := min(own.most - own.wagered, seat.most - seat.wagered)) > SAME_CHIPS:
            flop = FlopPot((0, 1), 0, pot, behind)
            depths = flop.depths
            gained += (soon * depths[0] + late * depths[1]) * pot / len(staying)
            rake = max(rake, shipped().rake(flop, scene.house))
            error = max(error, _FLOP_ERROR * depths[0])
    error += _MULTIWAY_ERROR * (len(staying) > 1)
    return Worth(won * (1 - rake / contested) + gained + pot - contested, error * pot, contested)


def _reraised(scene: Scene, hand: int, raiser: Seat, settled: list[Seat]) -> Worth:
    """What the player still gets after a raise behind them, by the better of a fold and a call."""
    own, bet = scene.own, min(_RERAISE * scene.bet + (not scene.raises), raiser.most)
    total = min(bet, own.most)
    after = scene._replace(
        own=own._replace(wagered=total), raises=scene.raises + 1, raiser=raiser.order
    )
    all_in = [seat for seat in settled if seat.most <= seat.wagered + SAME_CHIPS]
    called = _ending(after, hand, [*all_in, raiser._replace(wagered=bet)])
    ev = called.ev - (total - own.wagered)
    return called._replace(ev=ev) if ev > 0 else Worth(0.0, 0.0, scene.pot)


def _reply(
    scene: Scene, seat: Seat, settled: list[Seat], defence: float, is_last: bool
) -> tuple[Range, Range]:
    """The hands with which a seat calls, and those with which it raises."""
    total, own = min(scene.bet, seat.most), scene.own
    bets = (*scene.lost, own.wagered, *(other.wagered for other in scene.others))
    cost = total - seat.wagered
    pot = scene.dead + sum(min(bet, total) for bet in bets) + cost
    behind = max(min(seat.most, max(each.most for each in (own, *settled))) - total, 0)
    price = cost / (pot - min(scene.house.rake * pot, scene.house.rake_cap))
    if cost > SAME_CHIPS and not is_last:
        price += _CAUTION if behind > cost else _ALL_IN_CAUTION
    met = tuple((each.range, *_kind(scene, seat, each)) for each in (own, *settled))
    # The figures are rounded so that similar tables share a reply.
    depth = math.ceil(3 * math.log2(1 + behind / pot) - SAME_CHIPS) / 3
    return _split(seat.range, met, round(price, 2), defence * seat.has_acted, depth)


@lru_cache(2048)
def _split(
    held: Range,
    met: tuple[tuple[Range, int, bool], ...],
    price: float,
    defence: float,
    depth: float,
) -> tuple[Range, Range]:
    figures = np.array([other.met_by(kind, in_position) for other, kind, in_position in met])
    equities, depths = figures[:, 0], FlopPot((0, 1), 0, 1, 2**depth - 1).depths
    share = 1 / (1 + (1 / equities - 1).sum(0)) + depths @ figures[:, 1:].mean(0)
    if defence:
        order = np.argsort(-share)
        widths = np.cumsum((held.weights * PRIOR)[order])
        price = min(price, np.interp(defence * widths[-1], widths, share[order]))
    going_on = held.weights * (1 / (1 + np.exp((price - share) / _SOFTNESS)) if price else 1)
    strong = 1 / (1 + np.exp((_RERAISE_EQUITY - equities.min(0)) / _SOFTNESS))
    raising = going_on * (strong + _RERAISE_BLUFFS * (1 - strong)) * (depth > 0)
    return Range(going_on - raising), Range(raising)
