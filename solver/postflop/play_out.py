"""Playing out the later streets against a villain that departs from the equilibrium.

A stored street has no strategies for the cards to come. So those are solved roughly, from the
ranges that the equilibrium brings, and the villain's flaw is applied to them on every board. The
player's best response is then valued twice: against the flawed villain, and against the rough
equilibrium. The difference is added to the stored values, so most of the roughness cancels.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.cores import solving_threads
from solver.game.best_response import Reach
from solver.game.betting import SEATS, State
from solver.game.engine import Step
from solver.game.matchups import Ints
from solver.game.payoffs import Floats, per_match
from solver.game.situation import Bend, Situation, Strength, plain_play
from solver.game.streets import streets_from
from solver.holdem.cards import CARDS, FLOP_CARDS, SUITS, Board, Runout, cards_of, swap_to
from solver.jit.kernel import kernel
from solver.postflop.boards import BLOCKED, hand_ranks_on
from solver.postflop.cfr import Cfr
from solver.postflop.kernels import DOWN
from solver.postflop.lanes import WIDTH, packed, unpacked
from solver.postflop.layout import Layout, Stage
from solver.postflop.passes import Passes
from solver.postflop.runout_payoffs import RunoutPayoffs
from solver.progress import sharing, waiting_for

_DECK = len(CARDS)


class Effort(NamedTuple):
    # A flop deals every river if its hands times its river nodes are at most this many.
    most_for_every_river: int
    # Otherwise each turn card is followed by the cards that stand this many places further on in
    # the pack. Every card is then the river equally often, and no two runouts have the same cards.
    river_offsets: tuple[int, ...]
    work: int  # in the units of `Cfr.work`


USUAL = Effort(20_000, (2, 7, 12, 13, 18, 23, 28, 29, 34, 39, 44, 45), 150_000_000)
QUICK = Effort(2_000, (2, 13, 28, 39), 10_000_000)
_ITERATIONS = 30, 200  # the fewest and the most
_TRACE = 0.01  # of the player's range, as in play
# Play prunes its solutions. Here a hand that comes less than this many times as often as the range
# counts as absent, and an action that less than this share of the range takes counts as unused.
_ABSENT, _UNUSED = 0.02, 0.005


class BoardEquity:
    """Showdowns on a list of rivers. The rivers of each turn must be next to each other."""

    def __init__(self, rivers: Sequence[Board], ranges: Sequence[Sequence[str]]) -> None:
        self._ranks = hand_ranks_on(rivers, ranges)
        self._orders = [np.argsort(each, kind="stable") for each in self._ranks]
        self._cards = [
            np.array([[CARDS.index(card) for card in cards_of(combo)] for combo in each])
            for each in ranges
        ]
        indices = [{combo: index for index, combo in enumerate(each)} for each in ranges]
        self._twins = [np.array([indices[1 - s].get(c, -1) for c in ranges[s]]) for s in SEATS]

    def against(self, seat: int, reach: Floats) -> Floats:
        """Return [board, hand], given the opponent's reach on each river, or else on each turn."""
        own, other = ((self._ranks[s], self._orders[s], self._cards[s]) for s in (seat, 1 - seat))
        won, met = np.zeros((2, len(reach), len(self._twins[seat])))
        _add_showdowns(own, other, self._twins[seat], reach.astype(float), won, met)
        return per_match(won, met * (met > 1e-9 * reach.sum(1, keepdims=True)), otherwise=0.5)


@kernel
def _add_showdowns(
    own: Any, other: Any, twins: NDArray[np.intp], reaches: Floats, won: Floats, met: Floats
) -> None:
    """Add up the reach that each hand beats, with half of what it ties, and all that it meets."""
    (ranks, orders, cards), (their_ranks, their_orders, their_cards) = own, other
    for river in range(len(ranks)):
        board = river * len(reaches) // len(ranks)
        reach = reaches[board]
        # The three sweeps count the hands below each hand, those not above it, and all of them.
        for sweep in range(3):
            by_card, total, counted = np.zeros(_DECK), 0.0, 0
            for hand in orders[river]:
                if ranks[river, hand] == BLOCKED:
                    break
                limit = BLOCKED if sweep == 2 else ranks[river, hand] + sweep
                while counted < len(reach):
                    theirs = their_orders[river, counted]
                    if their_ranks[river, theirs] >= limit:
                        break
                    total += reach[theirs]
                    by_card[their_cards[theirs, 0]] += reach[theirs]
                    by_card[their_cards[theirs, 1]] += reach[theirs]
                    counted += 1
                left = total - by_card[cards[hand, 0]] - by_card[cards[hand, 1]]
                if sweep and twins[hand] >= 0:  # The same two cards were taken away twice.
                    left += reach[twins[hand]]
                if sweep == 2:
                    met[board, hand] += left
                else:
                    won[board, hand] += left / 2


class PlayOut:
    """The streets after `root` as the villain plays them, which can value any range of its own.

    `usual` has each seat's reach in the equilibrium. `stand_in` is the villain's range for the
    solve, which play takes from earlier in the line where the equilibrium brings none.
    """

    def __init__(
        self,
        root: State,
        payoffs: RunoutPayoffs,
        player: int,
        usual: Sequence[Reach],
        stand_in: Callable[[State], Floats],
        bend: Bend | None,
        effort: Effort,
        on_step: Step,
    ) -> None:
        self._payoffs, self._player, villain = payoffs, player, 1 - player
        self._exits = [state for state in root.walk() if state.awaits_card]
        self._lock = threading.Lock()
        layout = _LaterStreets(root, payoffs, effort)
        self._passes = passes = _GivenRanges(layout, solving_threads())
        self._cfr = cfr = Cfr(layout, passes=passes)
        real_parts = {}
        for due in layout.stages[0].street.exits:
            own = _scaled(usual[player](due))
            traced = own + _TRACE * _scaled(payoffs.weights[player])
            real_parts[due.key] = per_match(own, traced)[layout.present[player]]
            passes.give(player, due, traced)
            passes.give(villain, due, stand_in(due))
        iterations = int(np.clip(effort.work / cfr.work, *_ITERATIONS))
        cfr.iterate(iterations, sharing(on_step, lambda: cfr.iterations / iterations))
        self._corrections = {
            due: np.nan_to_num(payoffs.evs_by_card(player, due, usual[villain](due)) - rough)
            for due, rough in self._best_evs(on_step).items()
        }
        for street in range(1, len(layout.stages)):
            _Street(layout, street, real_parts).settle(villain, bend, on_step)

    def evs(self, villain: Reach, on_step: Step) -> dict[State, Floats]:
        """The player's EVs by [card, hand] wherever a card is due, against this reach."""
        with waiting_for(self._lock, on_step):
            for due in self._exits:
                self._passes.give(1 - self._player, due, villain(due))
            found = self._best_evs(on_step)
        return {due: evs + self._corrections[due] for due, evs in found.items()}

    def _best_evs(self, on_step: Step) -> dict[State, Floats]:
        player, given = self._player, self._passes.given[1 - self._player]
        totals = self._cfr.values_by_card(player, on_step)
        return {
            due: self._payoffs.evs_of(player, due, totals[due], given[due]) for due in self._exits
        }


def _size(root: State, payoffs: RunoutPayoffs) -> int:
    """The number of hands, times the number of nodes on the river."""
    return sum(map(len, payoffs.weights)) * len(streets_from(root)[-1].nodes)


class _LaterStreets(Layout):
    """Every hand on every next card, with no suits merged, as a flaw may tell them apart."""

    def __init__(self, root: State, payoffs: RunoutPayoffs, effort: Effort) -> None:
        oop, ip = map(_scaled, payoffs.weights)
        is_flop = len(root.board) == FLOP_CARDS
        is_sampled = _size(root, payoffs) > effort.most_for_every_river
        self._offsets = effort.river_offsets if is_sampled else ()
        super().__init__(root, payoffs, (oop, ip), np.uint16 if is_flop else np.float32)
        self.weights, self.present, self.names = (oop, ip), self._present, self._names
        self.equity = BoardEquity([runout.board for runout in self.runouts[-1]], self._names)

    def _runouts(self, board: Board, ranges: Sequence[Mapping[str, object]]) -> list[list[Runout]]:
        left, same = [card for card in CARDS if card not in board], [swap_to(SUITS)]
        streets = [[Runout(board, 0, 1, same)], [Runout((*board, c), 0, 1, same) for c in left]]
        if len(board) == FLOP_CARDS:
            offsets = self._offsets or range(1, len(left))
            copies = (len(left) - 1) // len(offsets)
            rivers = [
                Runout((*board, card, left[(turn + offset) % len(left)]), turn, copies, same)
                for turn, card in enumerate(left)
                for offset in offsets
            ]
            streets.append(rivers)
        return streets


class _GivenRanges(Passes):
    """Passes over the later streets alone, from the ranges that are given at the first's exits."""

    def __init__(self, layout: _LaterStreets, threads: int) -> None:
        super().__init__(layout, threads)
        self._layout, self._first = layout, layout.stages[0]
        self._reach = [np.zeros_like(self._first.links.exit_reach) for _ in SEATS]
        self.given: list[dict[State, Floats]] = [{}, {}]

    def give(self, seat: int, due: State, reach: Floats) -> None:
        """Set the seat's reach at an exit, scaled up to the deck's weights to suit packing."""
        first, layout = self._first, self._layout
        reach = per_match(reach, per_match(reach, layout.weights[seat]).max(keepdims=True))
        batch, lane = divmod(first.street.exits.index(due), WIDTH)
        rows = batch * first.links.stride + first.indices[seat][0].astype(int)
        self._reach[seat][rows, lane], self.given[seat][due] = reach[layout.present[seat]], reach

    def _visit_street(self, job: int, number: int, stage: Stage, halves: int) -> None:
        if not stage.links.is_first:
            super()._visit_street(job, number, stage, halves)
        elif halves == DOWN:
            stage.links.exit_reach[:] = self._reach[1 - number % 2]


class _Street:
    """One later street's average strategies, read and written as [action, board, hand]."""

    def __init__(self, layout: _LaterStreets, street: int, real_parts: dict[str, Floats]) -> None:
        """`real_parts` has the share of each player's hand that is no trace, by the first exits."""
        self._layout, self._stage, self._real_parts = layout, layout.stages[street], real_parts
        self._boards = [runout.board for runout in layout.runouts[street]]
        self._is_live, self._cells = [], []
        for side, indices in zip(self._stage.sides, self._stage.indices, strict=True):
            self._is_live.append(is_live := indices < self._stage.links.stride - 1)
            blocks, lanes = np.divmod(indices.astype(int), WIDTH)
            cells = (side.boards[:, 1:2] + blocks) * side.actions * WIDTH + lanes
            self._cells.append(cells * is_live)  # where each hand's first action is stored

    def settle(self, seat: int, bend: Bend | None, on_step: Step) -> None:
        """Make each of the villain's decisions as play would, and apply its flaw to them."""
        layout, side = self._layout, self._stage.sides[seat]
        dealt = self._weights(1 - seat) * self._is_live[1 - seat]
        strength = Strength(layout.equity.against(seat, dealt))
        for state in self._stage.street.nodes:
            if state.seat != seat or not state.is_choice:
                continue
            mass = _pruned(self._read(side.strategy_sum, state))
            reach, weights = mass.sum(0), self._weights(seat)
            is_here = reach > _ABSENT * weights * reach.sum(-1, keepdims=True) / weights.sum()
            # A hand that never comes has no average, but its regrets still show its best play.
            mass = np.where(is_here, mass, self._read(side.regret, state) + 1e-30)
            chances, facing = mass / mass.sum(0), self._players_range(state, dealt)
            is_charted = facing.any(-1, keepdims=True)
            if not is_charted.all():
                plain = plain_play(state, strength.raw_equity)
                chances = np.where(is_here | is_charted, chances, plain)
            if bend:
                facing = np.where(is_charted, facing, dealt)
                equity = partial(layout.equity.against, seat, facing)
                names = layout.names[seat]
                bend(
                    Situation(state, reach * is_here, strength, equity, self._boards, names),
                    chances,
                )
            is_live, cells = self._is_live[seat], self._cells_at(state)
            values = np.maximum(chances[:, is_live], 1e-18)
            is_packed = side.strategy_sum.dtype == np.uint16
            side.strategy_sum.ravel()[cells[:, is_live]] = packed(values) if is_packed else values
            on_step()

    def _weights(self, seat: int) -> Floats:
        return self._layout.weights[seat][self._layout.present[seat]].astype(np.float32)

    def _players_range(self, state: State, dealt: Floats) -> Floats:
        """The player's equilibrium range at a villain's decision, without the trace or residue."""
        due = next(each for each in state.history() if each.key in self._real_parts)
        seat, real_part, after = 1 - state.seat, self._real_parts[due.key], state
        sums = self._stage.sides[seat].strategy_sum
        while (before := after.parent) and not before.awaits_card:
            if before.seat == seat and before.is_choice:
                mass = _pruned(self._read(sums, before) * real_part)
                return np.asarray(mass[before.children.index(after)])
            after = before
        # The player has yet to act on this street, so its first choice shows what it brought.
        choices = (each for each in state.walk() if each.seat == seat and each.is_choice)
        return np.asarray(next((self._read(sums, c).sum(0) for c in choices), dealt) * real_part)

    def _read(self, rows: Floats, state: State) -> Floats:
        stored = rows.ravel()[self._cells_at(state)]
        floats = unpacked(stored) if stored.dtype == np.uint16 else stored
        return np.asarray(floats * self._is_live[state.seat])

    def _cells_at(self, state: State) -> Ints:
        rows = self._stage.sequences[state.seat].of_node[state.key]
        actions = np.arange(rows.start, rows.stop)[:, None, None]
        return np.asarray(self._cells[state.seat] + WIDTH * actions)


def _pruned(mass: Floats) -> Floats:
    """Drop from [action, board, hand] each action that hardly any of the range takes."""
    return np.asarray(
        mass * (mass.sum(-1, keepdims=True) >= _UNUSED * mass.sum((0, -1), keepdims=True))
    )


def _scaled(reach: Floats) -> Floats:
    return per_match(reach, reach.sum(keepdims=True))
