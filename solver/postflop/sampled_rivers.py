"""A flop game with every turn card, but only a few river cards after each.

Taken alone, such a sample would let both seats see the river coming: a flush draw would have no
outs on one turn, and twice its share on the next. So two control variates are paid wherever the
turn's betting ends. Each is the mean of something over all the rivers, less that over the sample:

- The stake times the hand's *lead*, which is 1 for a win and -1 for a loss. This makes every all-in
  exact, and leaves the sample to estimate only what the river's betting adds.
- The hand's *bonus* less the opponent's. That is a rough model of what the betting adds, which is
  most for the very best hands. It takes away about a quarter of the error that is left.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.game.betting import OOP, SEATS, State
from solver.game.payoffs import Floats, Payoffs
from solver.game.streets import streets_from
from solver.holdem.cards import CARDS, RANKS, SUITS, Board, Runout, runouts_by_street
from solver.jit.kernel import inlined, kernel
from solver.postflop.arrays import CARD_ROWS, Links, Precision, Rows, Side
from solver.postflop.boards import BLOCKED, Int16s, can_meet, hand_ranks_on, weighted_leads
from solver.postflop.kernels import UP, UPDATE, Span
from solver.postflop.lanes import (
    WIDTH,
    Cursor,
    Lanes,
    add_to,
    fields,
    load,
    rows_from,
    spread,
    store,
)
from solver.postflop.layout import Layout, Stage
from solver.postflop.passes import Passes
from solver.postflop.sequences import showdown_stake

Int8s = NDArray[np.int8]

# Each turn card gets as many of these rivers as the work allows. Each choice must divide the
# number of cards that can come.
_RIVERS = (4, 6, 8, 12)
_UNSEEN = len(CARDS) - 4
# A hand that beats a share q of both ranges has a bonus of 0.6 q^7 - 0.09 q - 0.03 pots, which is
# about 0 on average. These figures gave the least error on the benchmark's flops for tuning.
_BONUS_TOP, _BONUS_POWER, _BONUS_SLOPE, _BONUS_MEAN = 0.6, 7, 0.09, 0.03
_ITERATIONS_A_CORRECTION = 4  # It changes slowly, and costs about as much as an iteration.
_HANDS_AT_ONCE = 64


class Shortfall(NamedTuple):
    """On one turn, the sum over all its rivers less the weighted sum over its sampled rivers.

    The hands are in the kernels' order, which leaves out those that the turn card blocks.
    """

    leads: Int8s  # [OOP's hand, IP's hand], for OOP
    bonuses: Floats  # [seat, hand]


class SampledLayout(Layout):
    """A flop's layout with the sampled rivers, and the figures that correct for them."""

    def __init__(
        self,
        start: State,
        payoffs: Payoffs,
        reaches: tuple[Floats, Floats],
        precision: Precision,
        work: int,
    ) -> None:
        """`work` sets the sample's size. It counts hands times betting nodes, on all the rivers."""
        self._river_nodes, self._most_work = len(streets_from(start)[-1].nodes), work
        super().__init__(start, payoffs, reaches, precision)
        exits, batches = self.stages[1].street.exits, len(self.stages[1].links.stakes)
        # [batch]: what a lead and a bonus are worth at each exit of the turn, in starting pots.
        self.per_lead, self.per_bonus = self._rows(batches), self._rows(batches)
        for lane, end in enumerate(exits):
            self.per_lead.flat[lane] = showdown_stake(end)
            self.per_bonus.flat[lane] = min(end.pot, end.behind(OOP)) / end.rules.pot
        self.shortfalls = self._shortfalls()

    def _runouts(self, board: Board, ranges: Sequence[Mapping[str, object]]) -> list[list[Runout]]:
        flops, turns, _ = runouts_by_street(board, ranges)
        work = len(turns) * sum(map(len, self._names)) * self._river_nodes
        count = max(
            (each for each in _RIVERS if each * work <= self._most_work), default=_RIVERS[0]
        )
        return [flops, turns, sample_rivers(flops[0], turns, count)]

    def _shortfalls(self) -> list[Shortfall]:
        turns, meets, found = self.runouts[1], can_meet(self._names), []
        rivers = [(*turn.board, card) for turn in turns for card in CARDS if card not in turn.board]
        copies = {river.board: river.copies for river in self.runouts[2]}
        weights = np.array([1 - copies.get(river, 0) for river in rivers], np.int16)
        shares = np.concatenate(
            [self._reaches[s][self._present[s]] / self._totals[s] for s in SEATS]
        )
        by_turn = (np.vsplit(each, len(turns)) for each in hand_ranks_on(rivers, self._names))
        for oop, ip, weight in zip(*by_turn, np.split(weights, len(turns)), strict=True):
            rows, columns = live = [np.flatnonzero(each.min(0) != BLOCKED) for each in (oop, ip)]
            leads = weighted_leads(oop.take(rows, 1), ip.take(columns, 1), weight).astype(np.int8)
            leads *= meets.take(rows, 0).take(columns, 1)
            both = _weighted_bonuses(np.hstack([oop, ip]), shares, weight)
            bonuses = np.zeros((len(SEATS), self._stride))
            for seat, by_hand in enumerate(np.split(both, [oop.shape[1]])):
                bonuses[seat, : len(live[seat])] = by_hand[live[seat]]
            found.append(Shortfall(leads, bonuses))
        return found


class CorrectedPasses(Passes):
    """Passes that add the control variates to the values that the sampled rivers hand up."""

    def __init__(self, layout: SampledLayout, threads: int) -> None:
        super().__init__(layout, threads)
        self._layout, self._turn = layout, layout.stages[1]
        self._corrections = [np.zeros_like(self._turn.links.exit_values) for _ in SEATS]
        self._is_for_average = [False, False]  # whether a seat's correction is against the average

    def _visit_street(self, job: int, number: int, stage: Stage, halves: int) -> None:
        if stage is self._turn and halves == UP:
            iteration, seat = divmod(number, 2)
            is_due = job != UPDATE or iteration % _ITERATIONS_A_CORRECTION == 0
            if is_due or self._is_for_average[seat]:
                self._correct(seat)
            self._is_for_average[seat] = job != UPDATE
            np.add(stage.links.exit_values, self._corrections[seat], out=stage.links.exit_values)
        super()._visit_street(job, number, stage, halves)

    def _correct(self, seat: int) -> None:
        """Work out the seat's correction against the reach that the opponent now has."""
        layout, values, links = self._layout, self._corrections[seat], self._turn.links
        own, other = self._turn.sides[seat], self._turn.sides[1 - seat]
        per_lead = layout.per_lead * (1 if seat == OOP else -1)
        values[:] = 0
        for turn, (leads, bonuses) in enumerate(layout.shortfalls):
            _add_leads(values, leads, seat, per_lead, own, links, turn)
            mine, theirs = bonuses[seat], bonuses[1 - seat]
            _add_bonuses(values, mine, theirs, layout.per_bonus, own, other, links, turn)


def sample_rivers(flop: Runout, turns: list[Runout], count: int) -> list[Runout]:
    """Choose `count` rivers for each turn, so that the sample has its fair share of every kind.

    This is herding (Welling, 2009): each river is the one whose kinds have so far come least often,
    against what dealing every card would give. Nothing is random.
    """
    ranks, suits = np.divmod(np.arange(len(CARDS)), len(SUITS))
    # Interchangeable suits count as one kind, since the kernels average over them.
    alike = [min(CARDS.index(swap[card]) for swap in flop.swaps) for card in CARDS]
    kinds_of_suit, rivers = suits[alike], []
    by_card, by_rank = np.zeros(len(CARDS)), np.zeros(len(RANKS))
    by_suits, by_gap = np.zeros(2 * len(SUITS) ** 2), np.zeros(len(RANKS))
    for parent, turn in enumerate(turns):
        dealt = CARDS.index(turn.board[-1])
        is_left = ~np.isin(CARDS, turn.board)
        both_suits = 2 * (kinds_of_suit[dealt] * len(SUITS) + kinds_of_suit) + (
            suits == suits[dealt]
        )
        # Each entry has the surplus of every kind, the kind of each card, and how much it matters.
        features = (
            (by_card, np.array(alike), 1.0),
            (by_rank, ranks, 1.0),
            (by_suits, both_suits, 1.0),
            (by_gap, np.abs(ranks - ranks[dealt]), 0.5),
            (np.zeros(len(RANKS)), ranks, 4.0),  # These last two spread one turn's own rivers.
            (np.zeros(len(SUITS)), suits, 2.0),
        )
        for surplus, kinds, _ in features:
            np.subtract.at(surplus, kinds[is_left], turn.copies * count / _UNSEEN)
        for _ in range(count):
            costs = sum(weight * surplus[kinds] for surplus, kinds, weight in features)
            card = int(np.where(is_left, costs, np.inf).argmin())
            is_left[card] = False
            for surplus, kinds, _ in features:
                surplus[kinds[card]] += turn.copies
            rivers.append(Runout((*turn.board, CARDS[card]), parent, _UNSEEN // count, []))
    return rivers


@kernel
def _weighted_bonuses(hand_ranks: Int16s, shares: Floats, weights: Int16s) -> Floats:
    """[hand]: its bonus on each board, times that board's weight, summed over the boards."""
    bonuses, not_above = np.zeros(len(shares)), np.empty(BLOCKED + 1)
    for board in range(len(weights)):
        top = 0
        for hand_rank in hand_ranks[board]:
            top = max(top, hand_rank + 1 if hand_rank != BLOCKED else 0)
        # Entry r + 1 becomes the share of the hands whose rank is at most r.
        for entry in range(top + 1):
            not_above[entry] = 0.0
        for hand in range(len(shares)):
            if hand_ranks[board, hand] != BLOCKED:
                not_above[hand_ranks[board, hand] + 1] += shares[hand]
        running = 0.0
        for entry in range(top + 1):
            running += not_above[entry]
            not_above[entry] = running
        for hand in range(len(shares)):
            hand_rank = hand_ranks[board, hand]
            if hand_rank != BLOCKED:
                beaten = (not_above[hand_rank] + not_above[hand_rank + 1]) / (2 * running)
                bonus = _BONUS_TOP * beaten**_BONUS_POWER - _BONUS_SLOPE * beaten - _BONUS_MEAN
                bonuses[hand] += weights[board] * bonus
    return bonuses


@kernel
def _add_leads(
    values: Rows, leads: Int8s, seat: int, stakes: Rows, own: Side, links: Links, turn: int
) -> None:
    """Add the product of `leads` and the opponent's reach to the values on one turn."""
    count, others = leads.shape if seat == OOP else leads.shape[::-1]
    # The leads of some hands as floats, in whichever order is quick to copy from `leads`.
    factors = np.zeros(_HANDS_AT_ONCE * others, values.dtype)
    steps = (others, 1) if seat == OOP else (1, _HANDS_AT_ONCE)
    for top in range(0, count, _HANDS_AT_ONCE):
        hands = min(_HANDS_AT_ONCE, count - top)
        for row in range(hands if seat == OOP else others):
            source = leads[top + row] if seat == OOP else leads[row, top : top + hands]
            target = factors[row * (others if seat == OOP else _HANDS_AT_ONCE) :]
            for column in range(len(source)):
                target[column] = source[column]
        for batch in range(len(stakes)):
            at = (turn * len(stakes) + batch) * links.stride
            reach = rows_from(links.exit_reach, at)
            for first in range(0, hands, 4):
                sums = _four_products(factors[first * steps[0] :], steps, reach, others)
                for hand in range(first, min(first + 4, hands)):
                    canonical = fields(own.canonical, turn * links.stride + top + hand)[0]
                    add_to(values, at + canonical, load(stakes, batch) * sums[hand - first])


@inlined
def _four_products(factors: Floats, steps: Span, reach: Cursor, others: int) -> tuple[Lanes, ...]:
    """Four hands' sums proceed side by side, so that no addition waits for the one before."""
    first = second = third = fourth = spread(reach, 0.0)
    hand = np.uintp(steps[0])  # Unsigned indices need no check for a negative one.
    for other in range(others):
        mass, at = load(reach, other), np.uintp(other * steps[1])
        first = first + mass * spread(reach, factors[at])
        second = second + mass * spread(reach, factors[at + hand])
        third = third + mass * spread(reach, factors[at + hand + hand])
        fourth = fourth + mass * spread(reach, factors[at + hand + hand + hand])
    return first, second, third, fourth


@kernel
def _add_bonuses(
    values: Rows,
    mine: Floats,
    theirs: Floats,
    stakes: Rows,
    own: Side,
    other: Side,
    links: Links,
    turn: int,
) -> None:
    """Add each hand's bonus less the opponent's, over the hands that it meets, on one turn."""
    # The opponent's reach by card, plain and times its bonus. The last row of each is the total.
    sums = np.empty((2, CARD_ROWS + 1, WIDTH), values.dtype)
    plain, paid, first = sums[0], sums[1], turn * links.stride
    for batch in range(len(stakes)):
        at = (turn * len(stakes) + batch) * links.stride
        reach = rows_from(links.exit_reach, at)
        for card in range(CARD_ROWS + 1):
            store(plain, card, spread(values, 0.0))
            store(paid, card, spread(values, 0.0))
        for hand in range(fields(other.boards, turn)[0]):
            high, low, _, _ = fields(other.hands, first + hand)
            for card in (high, low, CARD_ROWS):
                add_to(plain, card, load(reach, hand))
                add_to(paid, card, load(reach, hand) * spread(values, theirs[hand]))
        for hand in range(fields(own.boards, turn)[0]):
            high, low, twin, _ = fields(own.hands, first + hand)
            met = load(plain, CARD_ROWS) - load(plain, high) - load(plain, low)
            lost = load(paid, CARD_ROWS) - load(paid, high) - load(paid, low)
            # The opponent's copy of this hand was taken away twice, once for each card.
            lost = lost + load(reach, twin) * spread(values, theirs[twin])
            won = (met + load(reach, twin)) * spread(values, mine[hand])
            canonical = fields(own.canonical, first + hand)[0]
            add_to(values, at + canonical, load(stakes, batch) * (won - lost))
