"""Make the data of `all_ins.py` again, in about a minute.

python -m solver.preflop.make_all_ins
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from solver.equity.evaluator import Int32s, flush_hand_ranks, plain_hand_ranks
from solver.equity.showdowns import count_showdowns
from solver.holdem.cards import CARDS, CELLS, COMBOS, FULL_BOARD, VALUES, cards_of, cell_of
from solver.holdem.ranges import read_range
from solver.jit.kernel import kernel
from solver.preflop.all_ins import BOARDS, DATA, GROUPS, OUTCOMES, STEPS
from solver.preflop.game import CLASS_INDEX, CLASSES, COMBO_COUNTS
from solver.progress import quiet

Int64s = NDArray[np.int64]

_BATCHES, _BATCH = 120, 2500  # boards in the three-way sample
_RANKS = np.array([VALUES[card[0]] - 2 for card in CARDS], np.int32)
HOLES = np.array([[CARDS.index(card) for card in cards_of(combo)] for combo in COMBOS])
CARD_BITS = (1 << HOLES).sum(1)  # [combo]
CLASS_OF = np.array([CLASS_INDEX[cell_of(combo)] for combo in COMBOS])


def hand_ranks_on(boards: Int64s) -> Int32s:
    """Rank every combo on each board of five indices in `CARDS`. A blocked combo gets -1."""
    holes, columns = np.unique(_RANKS[HOLES], axis=0, return_inverse=True)
    ranks = plain_hand_ranks(_RANKS[boards], holes)[:, columns.ravel()]
    for suit in range(4):
        bits = np.where(np.arange(len(CARDS)) % 4 == suit, 1 << _RANKS, 0)
        rows = np.flatnonzero((bits[boards] > 0).sum(1) >= 3)
        suited = bits[boards[rows]].sum(1)[:, None] | bits[HOLES].sum(1)
        ranks[rows] = np.maximum(ranks[rows], flush_hand_ranks()[suited])
    ranks[(1 << boards).sum(1)[:, None] & CARD_BITS != 0] = -1
    return ranks


def random_boards(rng: np.random.Generator, count: int) -> Int64s:
    return rng.random((count, len(CARDS))).argsort(1)[:, :FULL_BOARD]


def count_heads_up() -> tuple[Int64s, Int64s]:
    """For one combo of each class: the combos of each class that it can meet, and its wins."""
    firsts = [combos[0] for combos in CELLS.values()]
    wins, _, total = count_showdowns(firsts, COMBOS, (), quiet)
    can_meet = CARD_BITS[[COMBOS.index(combo) for combo in firsts], None] & CARD_BITS == 0
    by_class = np.eye(len(CLASSES), dtype=np.int64)[CLASS_OF]
    return can_meet @ by_class, (wins * can_meet) @ by_class // (total // BOARDS)


def sample_three_way(batches: int = _BATCHES) -> NDArray[np.float64]:
    """The chance of each [outcome, class, pair of groups], counting a clash of cards as none."""
    rng = np.random.default_rng(0)
    groups = [list(read_range(text).weights) for text in GROUPS]
    assert sum(map(len, groups)) == len({*itertools.chain(*groups)}) == sum(COMBO_COUNTS)
    # The kernel knows an outcome by three comparisons: own with first, own with second, and
    # first with second. Each is 0 for a loss, 1 for a tie and 2 for a win, or 3 for a clash.
    counts = np.zeros((len(GROUPS) * (len(GROUPS) + 1) // 2, len(CLASSES), 4, 4, 4), np.int32)
    for _ in range(batches):
        ranks = hand_ranks_on(random_boards(rng, _BATCH))
        own, first, second = (_draw(rng, each) for each in (list(CELLS.values()), groups, groups))
        _tally(
            _compare(ranks, own, first),
            _compare(ranks, own, second),
            _compare(ranks, first, second),
            counts.reshape(len(counts), len(CLASSES), -1),
        )
    chances = [
        counts[:, :, 1 + np.sign(b - a), 1 + np.sign(c - a), 1 + np.sign(c - b)].T
        for a, b, c in OUTCOMES[3]
    ]
    misses_board = math.comb(len(CARDS) - 6, FULL_BOARD) / math.comb(len(CARDS), FULL_BOARD)
    return np.array(chances) / (batches * _BATCH * misses_board)


def _draw(rng: np.random.Generator, sets: Sequence[Sequence[str]]) -> Int64s:
    """One combo from each set for each board, as [set, board]."""
    index = {combo: at for at, combo in enumerate(COMBOS)}
    return np.array([rng.choice([index[combo] for combo in each], _BATCH) for each in sets])


def _compare(ranks: Int32s, some: Int64s, others: Int64s) -> NDArray[np.uint8]:
    boards = np.arange(len(ranks))
    mine, theirs = ranks[boards, some][:, None], ranks[boards, others][None]
    clash = (CARD_BITS[some][:, None] & CARD_BITS[others] != 0) | (mine < 0) | (theirs < 0)
    return np.where(clash, 3, 1 + np.sign(mine - theirs)).astype(np.uint8)


@kernel
def _tally(
    with_first: NDArray[np.uint8],
    with_second: NDArray[np.uint8],
    between: NDArray[np.uint8],
    counts: Int32s,
) -> None:
    """Add to `counts`, [pair of groups, class, outcome]. The others are [hand, hand, board]."""
    pair = 0
    for first in range(len(between)):
        for second in range(first, len(between)):
            for own in range(len(with_first)):
                one, two = with_first[own, first], with_second[own, second]
                three, row = between[first, second], counts[pair, own]
                for board in range(len(one)):
                    row[np.uint8(16 * one[board] + 4 * two[board] + three[board])] += 1
            pair += 1


def main() -> None:
    pairs, wins = count_heads_up()
    np.savez_compressed(DATA / "heads_up.npz", pairs=pairs.astype("u1"), wins=wins.astype("<u4"))
    chances = np.rint(sample_three_way() * STEPS).astype("<u2")
    np.savez_compressed(DATA / "three_way.npz", chances=chances)


if __name__ == "__main__":
    main()
