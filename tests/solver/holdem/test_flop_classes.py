import pytest

from solver.holdem.card_text import read_board, read_combo
from solver.holdem.flop_classes import classes_of, texture_of


@pytest.mark.parametrize(
    ("combo", "flop", "classes"),
    [
        ("7s6s", "Kc8s4h", ("gutshots", "backdoor draws")),
        ("7d5c", "Kc8s4h", ("gutshots",)),
        ("2d2c", "Kc8s4h", ("pairs or better",)),
        ("Ad9c", "Kc8s4h", ("ace high",)),
        ("Qs2s", "Kc8s4h", ("backdoor draws",)),
        ("Qd2d", "Kc8s4h", ("air",)),
        ("QdJh", "Kc8s4h", ("backdoor draws",)),
        ("Ah9h", "Kh8h4c", ("flush draws", "ace high")),
        ("Qh2c", "Kh8h4h", ("flush draws",)),
        ("Qd2c", "Kh8h4h", ("air",)),
        ("Qh2h", "Kh8h4h", ("pairs or better",)),
        ("Td9c", "Jh8s2c", ("open-enders",)),
        ("9d7c", "Jh8s5d", ("open-enders",)),  # a double gutshot
        ("AdKc", "QhJs2d", ("gutshots", "ace high")),  # four in a row, open at one end
        ("Ad2c", "9h4s3d", ("gutshots", "ace high")),
        ("6d5c", "9h8s7d", ("pairs or better",)),
        ("Qd2c", "8h8s4d", ("air",)),  # the pair is the board's
        ("Ad2c", "8h8s8d", ("ace high",)),
    ],
)
def test_classes(combo, flop, classes):
    assert classes_of(read_combo(combo), read_board(flop)) == classes


def test_textures():
    flops = ("Kc8s4h", "Kc8c4h", "Kc8c4c", "KcKs4c")
    found = [texture_of(read_board(flop)) for flop in flops]
    assert found == ["rainbow", "two-tone", "monotone", "paired"]
