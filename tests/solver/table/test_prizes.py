import pytest

from solver.table.pots import prizes


def test_prizes_follow_the_independent_chip_model():
    second = 0.3 * 5 / 7 + 0.2 * 5 / 8
    found = prizes([50, 30, 20], [50, 30, 20], [1, 1, 1])
    assert found[0] == pytest.approx(25 + 30 * second + 20 * (0.5 - second))
    assert sum(found) == pytest.approx(100)


def test_of_two_who_go_out_the_larger_stack_places_higher_and_equals_share():
    assert prizes([0, 9, 0], [50, 30, 20], [2, 4, 3]) == [20, 50, 30]
    assert prizes([0, 9, 0], [70, 30], [3, 3, 3]) == [15, 70, 15]
