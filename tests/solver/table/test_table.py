import random

import pytest

from solver.errors import InputError
from solver.table.pots import Pot, pots, winnings
from solver.table.table import BettingError, Table, positions


def played(table, line):
    """`line` has f, x, c, a number to raise to, and / for the next street."""
    for word in line.split():
        if word == "/":
            assert table.to_act is None
            (table := table.copy()).next_street()
        elif word.isdigit():
            table = table.after(table.legal[-1], int(word))
        else:
            table = table.after({"f": "fold", "x": "check", "c": "call"}[word])
    return table


def test_positions_are_named_back_from_the_big_blind():
    assert [" ".join(positions(seats)) for seats in (2, 3, 5, 6, 7, 10)] == [
        "BTN BB",
        "BTN SB BB",
        "HJ CO BTN SB BB",
        "UTG HJ CO BTN SB BB",
        "UTG LJ HJ CO BTN SB BB",
        "UTG UTG+1 UTG+2 UTG+3 LJ HJ CO BTN SB BB",
    ]
    with pytest.raises(InputError, match="2 to 10"):
        Table.new_hand([100] * 11, 1, 2)


def test_the_big_blind_has_its_option_and_the_button_is_last_after_the_flop():
    for seats, limps, first in ((2, "c", 1), (4, "c c c", 2)):
        table = played(Table.new_hand([200] * seats, 1, 2), limps)
        assert (table.to_act, table.legal) == (seats - 1, ("check", "raise"))
        flop = played(table, "x /")
        assert (flop.to_act, flop.legal) == (first, ("check", "bet"))
        assert flop.raise_limits(first) == (2, 198)


def test_a_straddler_acts_last_and_sets_the_least_raise():
    table = Table.new_hand([200] * 4, 1, 2, straddle=4)
    assert (table.to_act, table.raise_limits(1)) == (1, (8, 200))
    assert played(table, "c c c").to_act == 0


def test_a_short_all_in_does_not_reopen_the_betting():
    start = Table.new_hand([200, 13, 200], 1, 2)
    table = played(start, "10 13")
    assert table.raise_limits(2) == (21, 200)
    assert played(table, "c").legal == ("fold", "call")
    assert played(table, "21").raise_limits(0) == (29, 200)
    with pytest.raises(BettingError, match="between 21 and 200"):
        table.after("raise", 20)
    assert (start.pot, start.to_act) == (3, 0)


def test_a_short_big_blind_is_called_in_full_only_while_others_can_bet():
    table = Table.new_hand([100, 100, 7], 5, 10)
    assert table.to_call(0) == 10
    assert (played(table, "f").to_call(1), played(table, "f").legal) == (2, ("fold", "call"))
    assert played(Table.new_hand([100, 100, 3], 5, 10), "f").to_act is None


def test_side_pots_go_to_the_best_hand_that_paid_for_them():
    table = played(Table.new_hand([21, 51, 101, 81], 1, 2, ante=1), "20 50 100 c")
    assert pots(table) == [Pot(84, (0, 1, 2, 3)), Pot(90, (1, 2, 3)), Pot(60, (2, 3))]
    assert winnings(table, [[0], [1, 3], [2]]) == [63, -6, -81, 24]
    raked = winnings(table, [[0], [1, 3], [2]], rake=0.5, rake_cap=23.4)
    assert raked == pytest.approx([54.6, -10.5, -81, 13.5])


def test_an_ante_of_the_big_blind_is_dead_and_a_part_ante_wins_its_part():
    table = played(Table.new_hand([5, 100, 100], 1, 2, big_blind_ante=2), "5 f c")
    assert pots(table) == [Pot(13, (0, 2))]
    table = played(Table.new_hand([1, 100, 100], 5, 10, ante=3), "c x")
    assert pots(table) == [Pot(3, (0, 1, 2)), Pot(24, (1, 2))]


def test_neither_an_uncalled_bet_nor_a_hand_without_a_flop_is_raked():
    table = Table.new_hand([200] * 3, 1, 2)
    assert winnings(played(table, "6 f f"), rake=0.1) == [3, -1, -2]
    assert winnings(played(table, "6 f c / 50 f"), rake=0.1) == pytest.approx([-6, -1, 5.7])


def test_any_legal_hand_ends_and_keeps_every_chip():
    rng = random.Random(1)
    for _ in range(300):
        stacks = [rng.choice([1, 3, 8, 25, 60, 200]) for _ in range(rng.randint(2, 10))]
        antes = {rng.choice(["ante", "big_blind_ante"]): rng.choice([0, 2])}
        table = Table.new_hand(stacks, 2, 4, **antes)
        for _ in range(4):
            while (seat := table.to_act) is not None:
                least, most = table.raise_limits(seat) or (0, 0)
                table = table.after(rng.choice(table.legal), rng.choice([least, least, most]))
            table.next_street()
        order = [[seat] for seat in rng.sample(table.in_hand, len(table.in_hand))]
        net = winnings(table, order)
        assert sum(net) == pytest.approx(0) and net[order[0][0]] >= 0
        assert all(won >= -stack for won, stack in zip(net, stacks, strict=True))
        assert all(net[seat] <= 0 for seat in table.folded)
